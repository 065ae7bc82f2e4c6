"""The strips around the canvas and the tabs."""
