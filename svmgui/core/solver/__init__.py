"""The algorithms, which see only the QP. `solve` puts them together."""
