"""What to train: a kind of SVM, a kernel, weights for the classes, and any scaling."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Final, Literal, TypeVar

import numpy as np

from svmgui.core.arrays import Floats
from svmgui.core.formula_kernels import ALL_KERNELS
from svmgui.core.kernels import Kernel, Linear
from svmgui.core.parameters import Parameter, Parametrised
from svmgui.dataset import Dataset, checked_weights
from svmgui.models.c_svc import CSVC
from svmgui.models.dual import SVM, Task
from svmgui.models.nu_svc import NuSVC
from svmgui.models.one_class import OneClass
from svmgui.models.scaling import Scaling
from svmgui.models.svr import SVR

__all__ = ["BALANCED", "CSVC", "SVMS", "ClassWeight", "Model", "option_for"]

BALANCED: Final = "balanced"
ClassWeight = Literal["balanced"] | tuple[tuple[str, float], ...]
"""A weight for each class so named; any other has weight 1."""

_Part = TypeVar("_Part", bound=Parametrised)


SVMS: dict[str, type[SVM]] = {svm.name: svm for svm in (CSVC, NuSVC, SVR, OneClass)}


@dataclass(frozen=True)
class Model:
    kernel: Kernel = Linear()
    svm: SVM = field(default_factory=CSVC)
    class_weight: ClassWeight = ()
    scaling: Scaling | None = None
    remembered: frozenset[Parametrised] = frozenset()
    """The settings of kernels and SVMs that are not in use, which come back with them."""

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
        own = vars(self.svm).keys()
        if values.get("C") == math.inf and "hard" in own:
            values = {name: value for name, value in values.items() if name != "C"} | {"hard": True}
        elif "C" in values and "hard" in own:
            values.setdefault("hard", False)
        for name in sorted(values.keys() - own - vars(self.kernel).keys()):
            of_an_svm = any(name in vars(kind()) for kind in SVMS.values())
            user = f"{self.svm.name} model" if of_an_svm else f"{self.kernel.name} kernel"
            raise ValueError(f"the {user} does not use {option_for(name)}")
        return replace(self, kernel=_changed(self.kernel, values), svm=_changed(self.svm, values))

    def with_kernel(self, name: str) -> "Model":
        kernel, others = self._recalled("kernel", name, ALL_KERNELS, self.kernel)
        return replace(self, kernel=kernel, remembered=others)

    def with_formula(self, text: str) -> "Model":
        """With the user's own kernel. A text that cannot be read is a `FormulaError`."""
        return self.with_kernel("formula").tuned(text=text)

    def with_svm(self, name: str) -> "Model":
        svm, others = self._recalled("model", name, SVMS, self.svm)
        return replace(self, svm=svm, remembered=others)

    def _recalled(
        self, noun: str, name: str, kinds: Mapping[str, type[_Part]], present: _Part
    ) -> tuple[_Part, frozenset[Parametrised]]:
        """The part so named, as it was last set; and what is then to be remembered."""
        if name not in kinds:
            raise ValueError(f"the {noun} must be one of {', '.join(kinds)}")
        known, kind = self.remembered | {present}, kinds[name]
        chosen = next((part for part in known if isinstance(part, kind)), None) or kind()
        return chosen, frozenset(part for part in known if part not in (chosen, type(part)()))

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
        if not (self.class_weight and self.svm.task is Task.CLASSIFICATION):
            return dataset.weight if dataset.is_weighted else None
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


def option_for(name: str) -> str:
    """The command's option for a parameter, such as -C or --nu."""
    return ("-" if len(name) == 1 else "--") + name


def _changed(part: _Part, values: dict[str, Any]) -> _Part:
    return replace(part, **{name: value for name, value in values.items() if name in vars(part)})
