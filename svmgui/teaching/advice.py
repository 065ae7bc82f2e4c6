"""A good first model for new data, and what to say about a model that suits its data badly."""

import math
from itertools import islice
from typing import NamedTuple

import numpy as np

from svmgui.core.kernels import KERNELS
from svmgui.core.progress import ProgressCallback, ignore_progress
from svmgui.dataset import Dataset
from svmgui.i18n import _
from svmgui.models.fits import Fit
from svmgui.models.model import Model
from svmgui.models.one_vs_one import Classifier, fit
from svmgui.models.scaling import Scaling
from svmgui.numerals import significant
from svmgui.scene import Scene
from svmgui.teaching.fixes import Fix, balancing, rounded, tuning, using_rbf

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


def proposed(dataset: Dataset, *, standardise: bool | None = None, svm: str = "c-svc") -> Scene:
    """With each kernel's γ suited to the data, and by default standardised if that is needed."""
    scene = Scene(dataset).with_svm(svm)
    if standardise is None:
        standardise = has_uneven_spreads(scene.dataset)
    return with_natural_gammas(scene.standardised(standardise))


def with_natural_gammas(scene: Scene) -> Scene:
    model = scene.model
    for name, kind in KERNELS.items():
        if "gamma" in kind.parameters():
            model = model.with_kernel(name)
            model = model.tuned(gamma=rounded(model.natural_gamma(scene.dataset)))
    return scene.with_model(model.with_kernel(scene.model.kernel.name))


def has_uneven_spreads(dataset: Dataset) -> bool:
    X = dataset.X[dataset.is_training]
    spreads = np.array(Scaling.of(dataset).deviation)[np.ptp(X, axis=0) > 0] if len(X) else []
    return len(spreads) > 1 and bool(max(spreads) > _UNEVEN_SPREADS * min(spreads))


def advise(trained: Fit, watch: ProgressCallback = ignore_progress) -> list[Advice]:
    """The most pressing first. It may fit further models, to be sure of the fix that it offers."""
    if trained.status != "optimal":
        return []
    advice = [each for each in (_spreads(trained), _gamma(trained)) if each]
    if not isinstance(trained, Classifier):
        return advice
    advice += filter(None, [_balance(trained)])
    if len(np.unique(trained.predictions[trained.dataset.is_training])) == 1:
        advice.insert(0, _constant_prediction(trained, [each.fixes[0] for each in advice], watch))
    return advice


def _constant_prediction(
    classifier: Classifier, others: list[Fix], watch: ProgressCallback
) -> Advice:
    dataset, model = classifier.dataset, classifier.model
    C = model.svm.C
    raised = (
        tuning(_("Raise C to {C}").format(C=significant(C * factor)), C=rounded(C * factor))
        for factor in (10, 100, 1000, 10_000)
        if C * factor < 1e100 and "C" in model.values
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
        offers = [*filter(helps, [using_rbf()])]
    label = int(classifier.predictions[dataset.is_training][0])
    return Advice(
        _("Every point is predicted to be {name}.").format(name=dataset.class_title(label)),
        _("Giving up on the other points costs less than any boundary would."),
        tuple(offers),
    )


def _spreads(trained: Fit) -> Advice | None:
    if trained.model.scaling or not has_uneven_spreads(trained.dataset):
        return None
    return Advice(
        _("The features differ widely in spread."),
        _("The widest all but decides every distance, and the others hardly count."),
        (
            Fix(
                _("Standardise"),
                lambda s: with_natural_gammas(s.standardised()),
                _standardising(trained.model),
            ),
        ),
    )


def _gamma(trained: Fit) -> Advice | None:
    model, dataset = trained.model, trained.dataset
    # What γ means in a typed formula is for its author to say.
    if (gamma := model.values.get("gamma")) is None or model.kernel.name not in KERNELS:
        return None
    natural = rounded(model.natural_gamma(dataset))
    if gamma * _FAR_OFF < natural:
        detail = _("The kernel sees all points as nearly the same.")
    elif not model.kernel.radial and gamma > _FAR_OFF * natural:
        detail = _("The kernel's highest terms swamp all the others.")
    elif model.kernel.radial and gamma > 3 * natural and _nearest_similarity(trained) < _ISOLATED:
        detail = _("Each point is alone in its own bell, so new points are only guessed at.")
    else:
        return None
    headline = _("γ = {gamma} is far off the scale of these points.")
    fix = tuning(_("Set γ to {gamma}").format(gamma=significant(natural)), gamma=natural)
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
    return Advice(
        _("The classes are uneven, so accuracy flatters."),
        detail.format(
            name=dataset.class_title(rarest), share=totals.min() / totals.sum(), missed=1 - recall
        ),
        (balancing(),),
    )


def _nearest_similarity(trained: Fit) -> float:
    """The median, over some points, of the kernel's value with the nearest other place."""
    X = trained.X[trained.dataset.is_training]
    K = trained.model.kernel(
        X[:: math.ceil(len(X) / _SAMPLE)] - X[0], X[:: math.ceil(len(X) / _MAX_NEIGHBOURS)] - X[0]
    )
    return float(np.median(np.where(K < 1 - 1e-9, K, 0).max(axis=1)))


def _standardising(model: Model) -> str:
    return "--standardize --gamma scale" if "gamma" in model.values else "--standardize"
