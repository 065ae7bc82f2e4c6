"""cvxopt's Windows wheel keeps OpenBLAS in cvxopt/.libs, and looks for it there by name."""

from PyInstaller.utils.hooks import collect_dynamic_libs

binaries = collect_dynamic_libs("cvxopt", search_patterns=["*.dll"])
hiddenimports = ["cvxopt.misc", "cvxopt.misc_solvers"]
excludedimports = [f"cvxopt.{name}" for name in ("dsdp", "fftw", "glpk", "gsl", "msk", "umfpack")]
