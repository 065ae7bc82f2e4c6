"""The numbers and sentences behind the views. Nothing here draws."""
