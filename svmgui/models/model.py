"""What to train: a kind of SVM, a kernel, weights for the classes, and any scaling."""

import math
from dataclasses import dataclass, replace
from typing import Any, Final, Literal, TypeVar

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.core.kernels import KERNELS, Kernel, Linear
from svmgui.core.parameters import Parameter, Parametrised, declared
from svmgui.dataset import Dataset, checked_weights
from svmgui.i18n import N_
from svmgui.models.c_svc import Problem
from svmgui.models.scaling import Scaling

BALANCED: Final = "balanced"
ClassWeight = Literal["balanced"] | tuple[tuple[str, float], ...]
"""A weight for each class so named; any other has weight 1."""

_Part = TypeVar("_Part", bound=Parametrised)


@dataclass(frozen=True)
class CSVC(Parametrised):
    """The soft-margin SVM, or the hard-margin one, under which C is only remembered."""

    C: float = declared(Parameter("C", 1.0, "log", (1e-3, 1e4), search=(-2, 3)))
    hard: bool = False

    name, title = "c-svc", N_("C-SVM")

    @property
    def cap(self) -> float:
        """The bound on the α of a point of weight 1."""
        return math.inf if self.hard else self.C

    def problem(self, X: Floats, y: Floats, kernel: Kernel, weights: Floats | None) -> Problem:
        return Problem(X, y, kernel, self.cap, weights)


SVMS: dict[str, type[CSVC]] = {svm.name: svm for svm in (CSVC,)}


@dataclass(frozen=True)
class Model:
    kernel: Kernel = Linear()
    svm: CSVC = CSVC()
    class_weight: ClassWeight = ()
    scaling: Scaling | None = None
    remembered: frozenset[Parametrised] = frozenset()
    """The settings of kernels that are not in use, which come back with them."""

    def __post_init__(self) -> None:
        if self.class_weight != BALANCED:
            checked_weights([weight for _name, weight in self.class_weight])

    @property
    def parameters(self) -> dict[str, Parameter]:
        return self.svm.parameters() | self.kernel.parameters()

    @property
    def values(self) -> dict[str, float]:
        return self.svm.values | self.kernel.values

    def tuned(self, **values: Any) -> "Model":
        """With some of the SVM's or the kernel's fields changed. C = ∞ is a hard margin."""
        if values.get("C") == math.inf:
            values = {name: value for name, value in values.items() if name != "C"} | {"hard": True}
        elif "C" in values:
            values.setdefault("hard", False)
        if unused := sorted(values.keys() - vars(self.svm).keys() - vars(self.kernel).keys()):
            raise ValueError(f"the {self.kernel.name} kernel does not use --{unused[0]}")
        return replace(self, kernel=_changed(self.kernel, values), svm=_changed(self.svm, values))

    def with_kernel(self, name: str) -> "Model":
        if name not in KERNELS:
            raise ValueError(f"the kernel must be one of {', '.join(KERNELS)}")
        known = {self.kernel, *self.remembered}
        kind = KERNELS[name]
        kernel = next((part for part in known if isinstance(part, kind)), None) or kind()
        others = frozenset(part for part in known - {kernel} if part != type(part)())
        return replace(self, kernel=kernel, remembered=others)

    def scaled(self, X: Floats) -> Floats:
        """Points as the kernel sees them."""
        return self.scaling.apply(X) if self.scaling else X

    def class_weights(self, dataset: Dataset) -> Floats:
        """For each label. Balanced weights give every class the same total."""
        if self.class_weight != BALANCED:
            given = dict(self.class_weight)
            return np.array([given.get(name, 1.0) for name in dataset.classes])
        totals = dataset.class_totals
        each = totals.sum() / max(np.count_nonzero(totals), 1)
        return np.where(totals > 0, each / np.where(totals > 0, totals, 1), 1.0)

    def weights(self, dataset: Dataset) -> Floats | None:
        """Each point's own weight times its class's, or None if all are 1."""
        if not (self.class_weight or dataset.is_weighted):
            return None
        weights: Floats = dataset.weight * self.class_weights(dataset)[dataset.target]
        return weights if (weights != 1).any() else None

    def natural_gamma(self, dataset: Dataset) -> float:
        """The γ at which the kernel's argument is typically about 1 on the training points."""
        X = self.scaled(dataset.X[dataset.is_training])
        if not len(X):
            return 1.0
        size = float((X.var(axis=0) if self.kernel.ignores_origin else (X**2).mean(axis=0)).sum())
        return float(size ** (-self.kernel.gamma_power / 2)) if 1e-90 < size < 1e90 else 1.0

    def scale_gamma(self, dataset: Dataset) -> float:
        """scikit-learn's `scale`: 1 / (features × the variance of all entries of X)."""
        X, weight = self.scaled(dataset.X), dataset.weight * dataset.is_training
        if not weight.any():
            return 1.0
        mean = np.average(X.mean(axis=1), weights=weight)
        variance = float(np.average(((X - mean) ** 2).mean(axis=1), weights=weight))
        return 1 / (X.shape[1] * variance) if 1e-300 < variance < 1e300 else 1.0


def _changed(part: _Part, values: dict[str, Any]) -> _Part:
    return replace(part, **{name: value for name, value in values.items() if name in vars(part)})
