"""A model's record on each kind of point. It takes predictions, so it is made in the background."""

import math
from typing import Any, NamedTuple

from svmgui.core.progress import ProgressCallback
from svmgui.dataset import Split
from svmgui.gui.state.session import Session
from svmgui.i18n import N_, _
from svmgui.models.dual import Task
from svmgui.models.fits import Fit
from svmgui.models.metrics import Metrics, OutlierMetrics, RegressionMetrics
from svmgui.numerals import fixed, significant

SPLITS = {
    Split.TRAINING: N_("Training points"),
    Split.VALIDATION: N_("Validation points"),
    Split.TEST: N_("Test points"),
}
"""From the most flattering judge to the fairest."""

HEADLINES = {
    Task.CLASSIFICATION: (N_("Training accuracy"), N_("Validation accuracy"), N_("Test accuracy")),
    Task.REGRESSION: (N_("Training RMSE"), N_("Validation RMSE"), N_("Test RMSE")),
    Task.OUTLIER_DETECTION: (
        N_("Training outliers"),
        N_("Validation outliers"),
        N_("Test outliers"),
    ),
}
"""What `headline` measures on each of the splits."""


class Evaluation(NamedTuple):
    fit: Fit
    metrics: dict[Split, Any]
    """Of the kind that suits the model."""

    @classmethod
    def of(cls, fit: Fit, _watch: ProgressCallback) -> "Evaluation":
        return cls(fit, {split: fit.metrics(split) for split in SPLITS})


def headline(metrics: Metrics | RegressionMetrics | OutlierMetrics, *, brief: bool) -> str | None:
    """The one number that sums them up and, unless `brief`, a second. None without points."""
    if isinstance(metrics, RegressionMetrics):
        total, number, aside = metrics.count, significant(metrics.rmse, 3), f"R² {r2_text(metrics)}"
    else:
        count, total = (
            metrics
            if isinstance(metrics, OutlierMetrics)
            else (int(metrics.confusion.trace()), metrics.count)
        )
        number = f"{count / max(total, 1):.1%}"
        aside = _("{count} of {total}").format(count=count, total=total)
    if not total:
        return None
    return number if brief else f"{number}  ({aside})"


def r2_text(metrics: RegressionMetrics) -> str:
    """Targets that are all equal have no variance to explain."""
    return "–" if math.isnan(metrics.r2) else fixed(metrics.r2)


def why_no_evaluation(session: Session) -> str:
    hidden = session.scene.exercise.hidden
    return _("The answer is hidden.") if hidden else _("There is no solution yet.")
