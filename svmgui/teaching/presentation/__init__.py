"""All that a view needs to show a fit, so that it never has to ask which model it has."""

from typing import Any

from svmgui.models.fits import AnyPart, Fit
from svmgui.teaching.presentation.base import Figure, KKTLine, Level, Presentation, Tool
from svmgui.teaching.presentation.classification import OfCSVM, OfNuSVM
from svmgui.teaching.presentation.outliers import OfOneClass
from svmgui.teaching.presentation.regression import OfRegression

__all__ = ["AnyPresentation", "Figure", "KKTLine", "Level", "Tool", "kind_of", "present"]

AnyPresentation = Presentation[Any, Any]

_KINDS: dict[str, type[AnyPresentation]] = {
    "c-svc": OfCSVM,
    "nu-svc": OfNuSVM,
    "svr": OfRegression,
    "one-class": OfOneClass,
}


def kind_of(svm: str) -> type[AnyPresentation]:
    """For what is known of a model before it is fitted, such as which tools apply."""
    return _KINDS[svm]


def present(
    fit: Fit, part: AnyPart, selection: frozenset[int] = frozenset(), hidden: bool = False
) -> AnyPresentation:
    return kind_of(fit.model.svm.name)(fit, part, selection, hidden)
