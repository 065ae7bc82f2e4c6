"""The user's work, as one immutable value. Every edit returns a new Scene."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from svmgui.core.arrays import Floats
from svmgui.dataset import Dataset, checked_points
from svmgui.models.dual import Task
from svmgui.models.model import BALANCED, Model
from svmgui.models.scaling import Scaling
from svmgui.view import View

Line = tuple[tuple[float, ...], tuple[float, ...]]
"""Two points of the plane."""


@dataclass(frozen=True)
class Answer:
    """What a learner has worked out, as the text that they typed."""

    alpha: tuple[tuple[int, str], ...] = ()
    """Each point's id with its α, in order. Empty ones are left out."""
    w: tuple[str, ...] = ()
    b: str = ""

    @classmethod
    def of(cls, alpha: Mapping[int, str], w: Sequence[str] = (), b: str = "") -> "Answer":
        given = tuple(sorted((i, text) for i, text in alpha.items() if text))
        length = max((k + 1 for k, text in enumerate(w) if text), default=0)
        return cls(given, tuple(w[:length]), b)

    @property
    def has_line(self) -> bool:
        """Whether b and two components of w are given."""
        return all(text.strip() for text in (self.w_at(0), self.w_at(1), self.b))

    def w_at(self, k: int) -> str:
        return self.w[k] if k < len(self.w) else ""


@dataclass(frozen=True)
class Exercise:
    hidden: bool = False
    """Whether the answer is kept from view."""
    guess: Line | None = None
    """A boundary drawn by hand, in the model's coordinates."""
    question: str = ""
    id: str = ""
    """By which a student's copy is matched with the lecturer's."""
    answer: Answer = Answer()


@dataclass(frozen=True, eq=False)
class Scene:
    dataset: Dataset = field(default_factory=Dataset)
    models: tuple[Model, ...] = (Model(),)
    exercise: Exercise = Exercise()

    def __len__(self) -> int:
        return len(self.dataset)

    def same_as(self, other: "Scene") -> bool:
        same_rest = (self.models, self.exercise) == (other.models, other.exercise)
        return same_rest and self.dataset.same_as(other.dataset)

    @property
    def model(self) -> Model:
        return self.models[0]

    @cached_property
    def points(self) -> Floats:
        """The points in the model's coordinates, in which the canvas draws them.

        In a regression, each is followed by its target, which is never scaled.
        """
        X = self.model.scaled(self.dataset.X)
        return X if self.dataset.response is None else np.column_stack([X, self.dataset.t])

    def in_user_units(self, points: ArrayLike) -> Floats:
        """From the model's coordinates."""
        places, width = np.array(points, dtype=np.float64), len(self.dataset.used)
        if self.model.scaling:
            places[..., :width] = self.model.scaling.invert(places[..., :width])
        return places

    def fitted_view(self) -> View:
        return View.around(self.points)

    def with_dataset(self, dataset: Dataset) -> "Scene":
        """With other points of the same features. The scaling stays, so no other point moves."""
        scene = replace(self, dataset=dataset)
        if self.model.scaling and dataset.X is not self.dataset.X:
            checked_points(scene.points)
        if (answer := self.exercise.answer).alpha:  # a deleted point's id can be given out again
            present = dataset.ids[dataset.rows_of([i for i, _text in answer.alpha])].tolist()
            alpha = tuple((i, text) for i, text in answer.alpha if i in present)
            return scene.with_answer(replace(answer, alpha=alpha))
        return scene

    def with_model(self, model: Model) -> "Scene":
        """If it is for another task, any second model follows it, and so do the points."""
        task = model.svm.task
        others = (m if m.svm.task is task else m.with_svm(model.svm.name) for m in self.models[1:])
        scene = replace(self, models=(model, *others))
        if task is Task.REGRESSION and self.dataset.response is None:
            return scene._with_response(self.dataset.for_regression())
        if task is not Task.REGRESSION and self.dataset.response is not None:
            return scene._with_response(self.dataset.with_response(None))
        return scene if model.scaling == self.model.scaling else scene.with_guess(None)

    def with_svm(self, name: str) -> "Scene":
        """Regression takes the last feature as its target, and any other model gives it back."""
        return self.with_model(self.model.with_svm(name))

    def with_response(self, column: int) -> "Scene":
        """A regression of this column of the dataset on the others that are in use."""
        scene = self._with_response(self.dataset.with_response(column))
        return scene if self.model.svm.task is Task.REGRESSION else scene.with_svm("svr")

    def with_hidden(self, hidden: bool) -> "Scene":
        return replace(self, exercise=replace(self.exercise, hidden=hidden))

    def with_guess(self, guess: Line | None) -> "Scene":
        return replace(self, exercise=replace(self.exercise, guess=guess))

    def with_answer(self, answer: Answer) -> "Scene":
        return replace(self, exercise=replace(self.exercise, answer=answer))

    def standardised(self, on: bool = True) -> "Scene":
        """With the model's scaling fitted to the training points afresh, or switched off."""
        return self.with_model(
            replace(self.model, scaling=Scaling.of(self.dataset) if on else None)
        )

    def held_out(self, share: float, seed: int) -> "Scene":
        """With a new split, to which any scaling is fitted again."""
        scene = replace(self, dataset=self.dataset.held_out(share, seed))
        return scene.standardised() if self.model.scaling else scene

    def with_classes(self, names: Sequence[str]) -> "Scene":
        """With the classes renamed, in order. Further names are new classes."""
        renamed = dict(zip(self.dataset.classes, names, strict=False))
        return self._with_class_names(self.dataset.with_classes(names), renamed)

    def without_class(self, label: int) -> "Scene":
        dataset = self.dataset.without_class(label)
        return self._with_class_names(dataset, {name: name for name in dataset.classes})

    def with_features(self, kept: Sequence[int]) -> "Scene":
        """With only these of the dataset's columns."""
        return self._with_columns(
            self.dataset.with_features(kept), [k for k in kept if k != self.dataset.response]
        )

    def switched(self, on: Collection[int]) -> "Scene":
        """With just these of the dataset's columns in use."""
        dataset = self.dataset.switched(on)
        return self._with_columns(dataset, dataset.used)

    def _with_response(self, dataset: Dataset) -> "Scene":
        return self._with_columns(dataset, dataset.used)

    def _with_columns(self, dataset: Dataset, used: Sequence[int]) -> "Scene":
        """A feature that stays in use keeps its scaling, and a further one gets its own."""
        before, models = self.dataset.used, []
        for model in self.models:
            if model.scaling:
                places = [before.index(k) if k in before else None for k in used]
                model = replace(model, scaling=Scaling.of(dataset).keeping(model.scaling, places))
            models.append(model)
        return Scene(dataset, tuple(models), self.exercise).with_guess(None)

    def _with_class_names(self, dataset: Dataset, renamed: Mapping[str, str]) -> "Scene":
        """Each class keeps its weight under its new name."""
        models = []
        for model in self.models:
            if (weights := model.class_weight) != BALANCED:
                weights = tuple((renamed[name], w) for name, w in weights if name in renamed)
            models.append(replace(model, class_weight=weights))
        return Scene(dataset, tuple(models), self.exercise)
