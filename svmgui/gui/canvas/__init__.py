"""The plane with its points: `figure` draws it, `gestures` edits it, `widget` hosts both."""
