"""svmgui's exact solver behind scikit-learn's interface. It needs `pip install ".[sklearn]"`."""

from dataclasses import replace
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from svmgui.core.arrays import Floats
from svmgui.dataset import Dataset, Feature
from svmgui.models.model import BALANCED, Model
from svmgui.models.one_vs_one import fit


class SVC(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """scikit-learn's `SVC`, with a certified optimum and the `laplacian` kernel.

    `C=math.inf` is a hard margin. A sample's weight counts as repeats, also in `gamma="scale"`
    and `class_weight="balanced"`. The solve is exact, so `tol`, `max_iter`, `shrinking`,
    `cache_size`, `verbose` and `random_state` are accepted and have no effect.
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        shrinking: bool = True,
        probability: bool = False,
        tol: float = 1e-3,
        cache_size: float = 200,
        class_weight: dict[Any, float] | str | None = None,
        verbose: bool = False,
        max_iter: int = -1,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
        random_state: object = None,
    ) -> None:
        self.C, self.kernel, self.degree, self.gamma, self.coef0 = C, kernel, degree, gamma, coef0
        self.class_weight, self.probability = class_weight, probability
        self.decision_function_shape, self.break_ties = decision_function_shape, break_ties
        self.shrinking, self.tol, self.cache_size = shrinking, tol, cache_size
        self.verbose, self.max_iter, self.random_state = verbose, max_iter, random_state

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Raises a ValueError that says why, if there is no optimum."""
        if self.probability:
            raise ValueError("probability=True is not offered; use CalibratedClassifierCV")
        if self.decision_function_shape not in ("ovr", "ovo"):
            raise ValueError("decision_function_shape must be 'ovr' or 'ovo'")
        points, labels = validate_data(self, X, y, accept_sparse="csr", dtype=np.float64)
        check_classification_targets(labels)
        weight = _weights(sample_weight, len(labels))
        rows = np.flatnonzero(weight)
        self.classes_, target = np.unique(labels[rows], return_inverse=True)
        dataset = _dataset(_dense(points)[rows], target, weight[rows], len(self.classes_))
        model = self._model(dataset)
        classifier = fit(dataset, model)
        if classifier.failure:
            raise ValueError(str(classifier.failure.outcome))
        if len(classifier.labels) < max(len(self.classes_), 2):
            raise ValueError("each class needs some weight, and there must be more than one class")

        self.classifier_ = classifier
        self.class_weight_ = model.class_weights(dataset)
        self.n_iter_ = np.ones(len(classifier.pairs), dtype=int)  # one exact solve for each pair
        support = classifier.support[np.argsort(target[classifier.support], kind="stable")]
        self.support_, self.support_vectors_ = rows[support], dataset.X[support]
        self.n_support_ = np.bincount(target[support], minlength=len(self.classes_))
        self.dual_coef_ = self._sign * classifier.coefficients()[support].T
        self.intercept_ = self._sign * np.array([solution.b for solution in classifier.solutions])
        return self

    @property
    def coef_(self) -> Floats:
        check_is_fitted(self)
        if not self.classifier_.model.kernel.linear:
            raise AttributeError("coef_ is only available with the linear kernel")
        w: Floats = self._sign * np.array([solution.w for solution in self.classifier_.solutions])
        return w

    def decision_function(self, X: ArrayLike) -> Floats:
        f = self._decide(X)
        if len(f) == 1:
            return f.ravel()
        return -f.T if self.decision_function_shape == "ovo" else self._by_class(f)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        f = self._decide(X)
        by_confidence = self.break_ties and len(f) > 1
        labels = self._by_class(f).argmax(axis=1) if by_confidence else self.classifier_.elect(f)
        predicted: NDArray[Any] = self.classes_[labels]
        return predicted

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    @property
    def _sign(self) -> float:
        """With three or more classes, scikit-learn's f is positive for a pair's first class."""
        return 1.0 if len(self.classes_) == 2 else -1.0

    def _decide(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        points = validate_data(self, X, accept_sparse="csr", dtype=np.float64, reset=False)
        return self.classifier_.decide(_dense(points))

    def _by_class(self, f: Floats) -> Floats:
        """The votes, plus less than a third for the summed f, as scikit-learn breaks ties."""
        confidence = np.zeros((len(self.classes_), f.shape[1]))
        for (first, second), values in zip(combinations(range(len(confidence)), 2), f, strict=True):
            confidence[first] -= values
            confidence[second] += values
        scores: Floats = self.classifier_.votes(f) + confidence / (3 * (np.abs(confidence) + 1))
        return scores.T

    def _model(self, dataset: Dataset) -> Model:
        model = Model().with_kernel(self.kernel)
        named = {"scale": model.scale_gamma(dataset), "auto": 1 / len(dataset.features)}
        values = {name: getattr(self, name) for name in model.parameters}
        if isinstance(gamma := values.get("gamma"), str):
            values["gamma"] = named.get(gamma, gamma)
        model = model.tuned(**values)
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
