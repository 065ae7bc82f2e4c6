"""What the window gains for a lecture: the strip of its steps, and the keys of a clicker."""
