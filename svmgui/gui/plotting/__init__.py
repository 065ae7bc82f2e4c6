"""pyqtgraph, set up in our theme, and the few items that we paint ourselves for speed.

A `PlotView` shows a `Figure`, which holds `Plot`s and `Legend`s. Each layer of a plot is an item
in its view box. The screen and exported files are drawn from the same items.
"""
