"""The window. Qt lives only here, and importing this package does not yet load it."""
