"""All that changes while the window is open. Nothing here is a widget.

A `Session` holds the `Document` (the scene and its undo history), the `ViewModel` (what is being
looked at) and the `Trainer` (which solves in the background), and keeps them in step.
"""
