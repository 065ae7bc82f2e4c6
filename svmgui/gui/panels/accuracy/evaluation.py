"""A model's record on each kind of point. It takes predictions, so it is made in the background."""

from typing import NamedTuple

from svmgui.core.progress import ProgressCallback
from svmgui.dataset import Split
from svmgui.gui.state.session import Session
from svmgui.i18n import N_, _
from svmgui.models.metrics import Metrics
from svmgui.models.one_vs_one import Classifier

SPLITS = {
    Split.TRAINING: N_("Training points"),
    Split.VALIDATION: N_("Validation points"),
    Split.TEST: N_("Test points"),
}
"""From the most flattering judge to the fairest."""


class Evaluation(NamedTuple):
    classifier: Classifier
    metrics: dict[Split, Metrics]

    @classmethod
    def of(cls, classifier: Classifier, _watch: ProgressCallback) -> "Evaluation":
        return cls(classifier, {split: classifier.metrics(split) for split in SPLITS})


def why_no_evaluation(session: Session) -> str:
    hidden = session.scene.exercise.hidden
    return _("The answer is hidden.") if hidden else _("There is no solution yet.")
