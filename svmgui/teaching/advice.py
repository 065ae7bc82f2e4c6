"""A good first model for new data, and what to say about a model that suits its data badly."""

import math
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from svmgui.core.kernels import KERNELS
from svmgui.core.progress import ProgressCallback
from svmgui.dataset import Dataset
from svmgui.i18n import _
from svmgui.models.model import BALANCED, Model
from svmgui.models.one_vs_one import Classifier, fit
from svmgui.models.scaling import Scaling
from svmgui.numerals import shortest, significant
from svmgui.scene import Scene
from svmgui.teaching.fixes import Fix

_UNEVEN_SPREADS = 10  # times; beyond this, the widest feature all but decides every distance
_UNEVEN_CLASSES = 4  # times
_LEAST_FOR_BALANCE = 50  # points; fewer are uneven by chance, or by design
_FAR_OFF = 300  # times the natural γ, either way
_ISOLATED = 0.2  # a typical point's kernel value with its nearest neighbour
_SAMPLE = 200  # points whose neighbours are looked for
_MAX_NEIGHBOURS = 20_000  # and among how many
_MAX_TRIED = 2000  # points, up to which a fix is tried before it is offered


class Advice(NamedTuple):
    headline: str
    detail: str
    fixes: tuple[Fix, ...]


def proposed(dataset: Dataset, *, standardise: bool | None = None) -> Scene:
    """With each kernel's γ suited to the data, and by default standardised if that is needed."""
    if standardise is None:
        standardise = has_uneven_spreads(dataset)
    return with_natural_gammas(Scene(dataset).standardised(standardise))


def with_natural_gammas(scene: Scene) -> Scene:
    model = scene.model
    for name, kind in KERNELS.items():
        if "gamma" in kind.parameters():
            model = model.with_kernel(name)
            model = model.tuned(gamma=_rounded(model.natural_gamma(scene.dataset)))
    return scene.with_model(model.with_kernel(scene.model.kernel.name))


def has_uneven_spreads(dataset: Dataset) -> bool:
    X = dataset.X[dataset.is_training]
    spreads = np.array(Scaling.of(dataset).deviation)[np.ptp(X, axis=0) > 0] if len(X) else []
    return len(spreads) > 1 and bool(max(spreads) > _UNEVEN_SPREADS * min(spreads))


def advise(classifier: Classifier, watch: ProgressCallback = lambda _share: None) -> list[Advice]:
    """The most pressing first. It may fit further models, to be sure of the fix that it offers."""
    if classifier.status != "optimal":
        return []
    found = (_spreads(classifier), _gamma(classifier), _balance(classifier))
    advice = [each for each in found if each]
    if len(np.unique(classifier.predictions[classifier.dataset.is_training])) == 1:
        advice.insert(0, _one_class(classifier, [each.fixes[0] for each in advice], watch))
    return advice


def _one_class(classifier: Classifier, others: list[Fix], watch: ProgressCallback) -> Advice:
    dataset, model = classifier.dataset, classifier.model
    C = model.svm.C
    raised = (
        _tuning(_("Raise C to {C}").format(C=significant(C * factor)), C=_rounded(C * factor))
        for factor in (10, 100, 1000, 10_000)
        if C * factor < 1e100
    )

    def helps(fix: Fix) -> bool:
        if len(dataset) > _MAX_TRIED:
            return True
        trial = fit(
            dataset, fix.apply(Scene(dataset, (model,))).model, classifier, final=False, watch=watch
        )
        return trial.status == "optimal" and len(set(trial.predictions[dataset.is_training])) > 1

    offers = [*islice(filter(helps, others), 1), *islice(filter(helps, raised), 1)]
    if not offers and model.kernel.linear:
        offers = [
            *filter(helps, [Fix(_("Use the RBF kernel"), _with_rbf, "--kernel rbf --gamma scale")])
        ]
    label = int(classifier.predictions[dataset.is_training][0])
    return Advice(
        _("Every point is predicted to be {name}.").format(name=dataset.class_title(label)),
        _("Giving up on the other points costs less than any boundary would."),
        tuple(offers),
    )


def _spreads(classifier: Classifier) -> Advice | None:
    if classifier.model.scaling or not has_uneven_spreads(classifier.dataset):
        return None
    return Advice(
        _("The features differ widely in spread."),
        _("The widest all but decides every distance, and the others hardly count."),
        (
            Fix(
                _("Standardise"),
                lambda s: with_natural_gammas(s.standardised()),
                _standardising(classifier.model),
            ),
        ),
    )


def _gamma(classifier: Classifier) -> Advice | None:
    model, dataset = classifier.model, classifier.dataset
    if (gamma := model.values.get("gamma")) is None:
        return None
    natural = _rounded(model.natural_gamma(dataset))
    if gamma * _FAR_OFF < natural:
        detail = _("The kernel sees all points as nearly the same.")
    elif not model.kernel.radial and gamma > _FAR_OFF * natural:
        detail = _("The kernel's highest terms swamp all the others.")
    elif (
        model.kernel.radial and gamma > 3 * natural and _nearest_similarity(classifier) < _ISOLATED
    ):
        detail = _("Each point is alone in its own bell, so new points are only guessed at.")
    else:
        return None
    headline = _("γ = {gamma} is far off the scale of these points.")
    fix = _tuning(_("Set γ to {gamma}").format(gamma=significant(natural)), gamma=natural)
    return Advice(headline.format(gamma=significant(gamma)), detail, (fix,))


def _balance(classifier: Classifier) -> Advice | None:
    dataset, model = classifier.dataset, classifier.model
    totals = dataset.class_totals[list(classifier.labels)]
    rarest = classifier.labels[int(totals.argmin())]
    even = (
        totals.max() < _UNEVEN_CLASSES * totals.min()
        or dataset.is_training.sum() < _LEAST_FOR_BALANCE
    )
    if even or model.class_weight or (recall := classifier.metrics().recall[rarest]) == 1:
        return None
    detail = _("Class {name} has {share:.0%} of the points, and {missed:.0%} of those are missed.")

    def balance(scene: Scene) -> Scene:
        return scene.with_model(replace(scene.model, class_weight=BALANCED))

    return Advice(
        _("The classes are uneven, so accuracy flatters."),
        detail.format(
            name=dataset.class_title(rarest), share=totals.min() / totals.sum(), missed=1 - recall
        ),
        (Fix(_("Balance the weights"), balance, "--class-weight balanced"),),
    )


def _nearest_similarity(classifier: Classifier) -> float:
    """The median, over some points, of the kernel's value with the nearest other place."""
    X = classifier.X[classifier.dataset.is_training]
    K = classifier.model.kernel(
        X[:: math.ceil(len(X) / _SAMPLE)] - X[0], X[:: math.ceil(len(X) / _MAX_NEIGHBOURS)] - X[0]
    )
    return float(np.median(np.where(K < 1 - 1e-9, K, 0).max(axis=1)))


def _tuning(title: str, **values: float) -> Fix:
    options = (
        f"{'-' if len(name) == 1 else '--'}{name} {shortest(v)}" for name, v in values.items()
    )
    return Fix(
        title, lambda scene: scene.with_model(scene.model.tuned(**values)), " ".join(options)
    )


def _standardising(model: Model) -> str:
    return "--standardize --gamma scale" if "gamma" in model.values else "--standardize"


def _with_rbf(scene: Scene) -> Scene:
    return with_natural_gammas(scene.with_model(scene.model.with_kernel("rbf")))


def _rounded(value: float) -> float:
    return float(f"{value:.2g}")
