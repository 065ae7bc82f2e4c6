"""Support vector machines, solved exactly. Importing this package loads no Qt."""

from svmgui.core.kernels import RBF, Linear, Polynomial
from svmgui.core.problem import NoSolution, Problem
from svmgui.core.solution import Solution
from svmgui.core.solve import solve

__all__ = ["RBF", "Linear", "NoSolution", "Polynomial", "Problem", "Solution", "solve"]
__version__ = "0.1.0"
