"""The window's dealings with files: opening and saving, exports, and autosave."""
