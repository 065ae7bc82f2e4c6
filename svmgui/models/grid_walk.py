"""The quick way through a grid of models: its order, and the fits along a rising C."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from svmgui.core.errors import NoSolution
from svmgui.core.progress import ProgressCallback
from svmgui.core.solver.path import Path
from svmgui.dataset import Dataset
from svmgui.models.c_svc import CSVC, Problem, Solution
from svmgui.models.dual import DualSolution
from svmgui.models.fits import AnyPart, Fit
from svmgui.models.model import Model
from svmgui.models.one_vs_one import Classifier
from svmgui.models.svr import SVR, RegressionProblem, RegressionSolution
from svmgui.models.training import train

_COARSE = slice(1, None, 4)  # of 11 rows or columns, this takes 3 that are spread evenly


def coarse_to_fine(rows: int, columns: int) -> Iterator[tuple[int, list[int]]]:
    """Each row with some of its columns, in rising order, until every cell has come once.

    A sparse grid comes first. Then the rows are completed, each far from those before it.
    """
    first_rows, first_columns = range(rows)[_COARSE], range(columns)[_COARSE]
    for row in first_rows:
        yield row, list(first_columns)
    waiting, done = list(range(rows)), [-1, rows]
    while waiting:
        row = max(waiting, key=lambda each: min(abs(each - other) for other in done))
        waiting.remove(row)
        done.append(row)
        yield row, [c for c in range(columns) if row not in first_rows or c not in first_columns]


def fits_along(dataset: Dataset, models: Iterable[Model], watch: ProgressCallback) -> Iterator[Fit]:
    """A fit for each model. They differ only in a C that rises, or in ν.

    Each f is certified, but where many α give it, that of least norm is not sought.
    """
    fit: Fit | None = None
    paths: list[Path] = []
    for model in models:
        if fit and fit.status == "optimal" and isinstance(model.svm, CSVC | SVR):
            paths = paths or [Path(solution.dual, watch) for solution in fit.solutions]
            fit = _with_larger_cap(fit, model, paths)
        else:
            fit, paths = train(dataset, model, fit, final=False, watch=watch), []
        yield fit


def _with_larger_cap(fit: Fit, model: Model, paths: list[Path]) -> Fit:
    """If no α is at its cap, a larger C changes nothing. The fit is then the same object."""
    if not any(solution.capped.any() for solution in fit.solutions):
        return fit
    parts = [_solved(part, model.svm.C, path) for part, path in zip(fit.parts, paths, strict=True)]
    changes: dict[str, Any] = (
        {"pairs": tuple(parts)} if isinstance(fit, Classifier) else {"part": parts[0]}
    )
    return replace(fit, model=model, **changes)


def _solved(part: AnyPart, C: float, path: Path) -> AnyPart:
    assert isinstance(part.problem, Problem | RegressionProblem)
    if part.solution and not part.solution.capped.any():
        return part
    problem = replace(part.problem, C=C)
    try:
        dual = path.solve(problem.qp)
    except NoSolution as refusal:
        return replace(part, problem=problem, outcome=refusal)
    solution: DualSolution
    if isinstance(problem, Problem):
        solution = Solution(problem, problem.alpha_of(dual.beta), dual, least_norm=False)
    else:
        solution = RegressionSolution(problem, dual, least_norm=False)
    return replace(part, problem=problem, outcome=solution, final=False, last_solution=solution)
