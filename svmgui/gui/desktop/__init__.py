"""What the window takes from the desktop, and how it looks there: preferences and the theme."""
