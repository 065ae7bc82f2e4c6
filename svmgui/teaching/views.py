"""The names and numbers by which scenes and lessons refer to the mathematical views."""

VIEWS = {
    "multipliers": 1,
    "derivation": 7,
    "geometry": 6,
    "kernel": 5,
    "solver": 2,
    "accuracy": 5,
    "lab": 2,
}
"""Each tab, and the lab, with the number of its views. A new view goes last in its tab."""
