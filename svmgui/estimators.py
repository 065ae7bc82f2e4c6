"""svmgui's exact solver behind scikit-learn's interface. It needs `pip install ".[sklearn]"`."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, ClassVar, Self, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, OutlierMixin, RegressorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from svmgui.core.arrays import Floats, Indices
from svmgui.core.formula_kernels import ALL_KERNELS
from svmgui.dataset import Dataset, Feature
from svmgui.models.fits import Fit
from svmgui.models.model import BALANCED, Model
from svmgui.models.one_vs_one import Classifier
from svmgui.models.training import train


@dataclass(eq=False, repr=False, kw_only=True)
class _Estimator(BaseEstimator):  # type: ignore[misc]
    """`kernel` may also be "laplacian", or a formula such as "1/(1 + gamma*dist^2)".

    A sample's weight counts as repeats, also in `gamma="scale"`, `class_weight="balanced"` and
    ν. The solve is exact, so `tol`, `max_iter`, `shrinking`, `cache_size`, `verbose` and
    `random_state` are accepted and have no effect. `fit` raises a ValueError that says why, if
    there is no optimum.
    """

    kernel: str = "rbf"
    degree: int = 3
    gamma: float | str = "scale"
    coef0: float = 0.0
    shrinking: bool = True
    tol: float = 1e-3
    cache_size: float = 200
    verbose: bool = False
    max_iter: int = -1

    _svm: ClassVar[str]

    @property
    def coef_(self) -> Floats:
        check_is_fitted(self)
        if not self.fit_.model.kernel.linear:
            raise AttributeError("coef_ is only available with the linear kernel")
        w: Floats = self._sign * np.array([solution.w for solution in self.fit_.solutions])
        return w

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    @property
    def _sign(self) -> float:
        """scikit-learn's f over ours."""
        return 1.0

    def _train(self, dataset: Dataset) -> Fit:
        fit = train(dataset, self._model(dataset))
        if fit.failure:
            raise ValueError(str(fit.failure.outcome))
        return fit

    def _keep(self, fit: Fit, rows: Indices, support: Indices, coefficients: Floats) -> Self:
        """`rows` are the samples in the fit, and `support` counts among those."""
        self.fit_ = fit
        self.support_, self.support_vectors_ = rows[support], fit.dataset.X[support]
        self.n_support_ = np.bincount(
            fit.dataset.target[support], minlength=len(fit.dataset.classes)
        )
        self.dual_coef_ = self._sign * coefficients[support].T
        self.intercept_ = self._sign * np.array([solution.b for solution in fit.solutions])
        self.n_iter_: Any = 1  # one exact solve
        return self

    def _fit_one_problem(self, X: Any, t: Floats | None, sample_weight: ArrayLike | None) -> Self:
        weight = _weights(sample_weight, X.shape[0])
        rows = np.flatnonzero(weight)
        values = _dense(X) if t is None else np.column_stack([_dense(X), t])
        dataset = _dataset(values[rows], np.zeros(len(rows), dtype=np.intp), weight[rows], 1)
        fit = self._train(dataset if t is None else dataset.with_response(X.shape[1]))
        return self._keep(fit, rows, fit.support, fit.solutions[0].beta[:, None])

    def _decide(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        points = validate_data(self, X, accept_sparse="csr", dtype=np.float64, reset=False)
        return self.fit_.decide(_dense(points))

    def _model(self, dataset: Dataset) -> Model:
        model = Model().with_svm(self._svm)
        try:
            is_name = isinstance(self.kernel, str) and self.kernel in ALL_KERNELS
            model = model.with_kernel(self.kernel) if is_name else model.with_formula(self.kernel)
        except ValueError as error:
            names = ", ".join(name for name in ALL_KERNELS if name != "formula")
            raise ValueError(f"kernel must be one of {names}, or a formula. {error}") from None
        named = {"scale": model.scale_gamma(dataset), "auto": 1 / len(dataset.features)}
        values = {name: getattr(self, name) for name in model.parameters}
        if isinstance(gamma := values.get("gamma"), str):
            values["gamma"] = named.get(gamma, gamma)
        return model.tuned(**values)


@dataclass(eq=False, repr=False, kw_only=True)
class _Classifier(ClassifierMixin, _Estimator):  # type: ignore[misc]
    probability: bool = False
    class_weight: dict[Any, float] | str | None = None
    decision_function_shape: str = "ovr"
    break_ties: bool = False
    random_state: object = None

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        if self.probability:
            raise ValueError("probability=True is not offered; use CalibratedClassifierCV")
        if self.decision_function_shape not in ("ovr", "ovo"):
            raise ValueError("decision_function_shape must be 'ovr' or 'ovo'")
        points, labels = validate_data(self, X, y, accept_sparse="csr", dtype=np.float64)
        check_classification_targets(labels)
        weight = _weights(sample_weight, len(labels))
        rows = np.flatnonzero(weight)
        self.classes_, target = np.unique(labels[rows], return_inverse=True)
        fit = self._train(_dataset(_dense(points)[rows], target, weight[rows], len(self.classes_)))
        assert isinstance(fit, Classifier)
        if len(fit.labels) < max(len(self.classes_), 2):
            raise ValueError("each class needs some weight, and there must be more than one class")

        support = fit.support[np.argsort(target[fit.support], kind="stable")]
        self._keep(fit, rows, support, fit.coefficients())
        self.class_weight_ = fit.model.class_weights(fit.dataset)
        self.n_iter_ = np.ones(len(fit.pairs), dtype=int)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        f = self._decide(X)
        if len(f) == 1:
            return f.ravel()
        return -f.T if self.decision_function_shape == "ovo" else self._by_class(f)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        f = self._decide(X)
        by_confidence = self.break_ties and len(f) > 1
        labels = self._by_class(f).argmax(axis=1) if by_confidence else self.fit_.elect(f)
        predicted: NDArray[Any] = self.classes_[labels]
        return predicted

    @property
    def _sign(self) -> float:
        """With three or more classes, scikit-learn's f is positive for a pair's first class."""
        return 1.0 if len(self.classes_) == 2 else -1.0

    def _by_class(self, f: Floats) -> Floats:
        """The votes, plus less than a third for the summed f, as scikit-learn breaks ties."""
        confidence = np.zeros((len(self.classes_), f.shape[1]))
        for (first, second), values in zip(combinations(range(len(confidence)), 2), f, strict=True):
            confidence[first] -= values
            confidence[second] += values
        votes = cast(Classifier, self.fit_).votes(f)
        scores: Floats = votes + confidence / (3 * (np.abs(confidence) + 1))
        return scores.T

    def _model(self, dataset: Dataset) -> Model:
        model = super()._model(dataset)
        if self.class_weight is None:
            return model
        if self.class_weight == BALANCED:
            return replace(model, class_weight=BALANCED)
        if not isinstance(given := self.class_weight, dict):
            raise ValueError("class_weight must be a dict, 'balanced' or None")
        labels = self.classes_.tolist()
        if given.keys() - set(labels) and set(labels) - given.keys():
            raise ValueError(f"class_weight names classes other than {labels}")
        weights = tuple((str(k), float(given.get(label, 1))) for k, label in enumerate(labels))
        return replace(model, class_weight=weights)


@dataclass(eq=False, repr=False, kw_only=True)
class SVC(_Classifier):
    """scikit-learn's `SVC`, with a certified optimum. `C=math.inf` is a hard margin."""

    C: float = 1.0
    _svm = "c-svc"


@dataclass(eq=False, repr=False, kw_only=True)
class NuSVC(_Classifier):
    """scikit-learn's `NuSVC`, with a certified optimum. Here `class_weight` takes effect."""

    nu: float = 0.5
    _svm = "nu-svc"


@dataclass(eq=False, repr=False, kw_only=True)
class SVR(RegressorMixin, _Estimator):  # type: ignore[misc]
    """scikit-learn's `SVR`, with a certified optimum."""

    C: float = 1.0
    epsilon: float = 0.1
    _svm = "svr"

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        points, t = validate_data(self, X, y, accept_sparse="csr", dtype=np.float64, y_numeric=True)
        return self._fit_one_problem(points, t.astype(np.float64), sample_weight)

    def predict(self, X: ArrayLike) -> Floats:
        return self._decide(X).ravel()


@dataclass(eq=False, repr=False, kw_only=True)
class OneClassSVM(OutlierMixin, _Estimator):  # type: ignore[misc]
    """scikit-learn's `OneClassSVM`, with a certified optimum. The boundary itself is inside."""

    nu: float = 0.5
    _svm = "one-class"

    def fit(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None) -> Self:
        points = validate_data(self, X, accept_sparse="csr", dtype=np.float64)
        self._fit_one_problem(points, None, sample_weight)
        self.offset_ = -self.intercept_
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        return self._decide(X).ravel()

    def score_samples(self, X: ArrayLike) -> Floats:
        scores: Floats = self.decision_function(X) + self.offset_
        return scores

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        f = self._decide(X)
        return self.fit_.elect(f)


def _weights(sample_weight: ArrayLike | None, count: int) -> Floats:
    if sample_weight is None or np.isscalar(sample_weight):
        sample_weight = np.full(count, 1.0 if sample_weight is None else sample_weight)
    weight: Floats = check_array(
        sample_weight, ensure_2d=False, dtype=np.float64, input_name="sample_weight"
    )
    if weight.shape != (count,) or weight.min() < 0:
        raise ValueError(f"sample_weight must be {count} numbers that are not negative")
    if not weight.any():
        raise ValueError("sample_weight must not be all zero")
    return weight


def _dense(X: Any) -> Floats:
    dense: Floats = X.toarray() if hasattr(X, "toarray") else X
    return dense


def _dataset(X: Floats, target: NDArray[np.intp], weight: Floats, classes: int) -> Dataset:
    """The classes are named 0, 1, 2, …, and the window's limits do not apply."""
    return Dataset(
        X,
        target,
        weight,
        np.arange(1, len(X) + 1),
        np.zeros(len(X), dtype=np.intp),
        tuple(map(str, range(classes))),
        tuple(Feature(f"x{k + 1}") for k in range(X.shape[1])),
    )
