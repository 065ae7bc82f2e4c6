"""The mathematics, with no files and no Qt.

Read `kernels`, `qp` and `certificate` first: they are the textbook's part. The algorithms are
under `solver`. The other modules make sums fast, or defend them against rounding.
"""
