"""Dialogs. Each returns what the user chose, and changes nothing itself."""
