"""Support vector machines, solved exactly. Importing this package loads no Qt."""

from svmgui.core.errors import NoSolution
from svmgui.core.formula_kernels import Formula, Sigmoid
from svmgui.core.kernels import RBF, Laplacian, Linear, Polynomial
from svmgui.models.c_svc import Problem, Solution, solve

__all__ = [
    "RBF",
    "Formula",
    "Laplacian",
    "Linear",
    "NoSolution",
    "Polynomial",
    "Problem",
    "Sigmoid",
    "Solution",
    "solve",
]
__version__ = "0.1.0"
