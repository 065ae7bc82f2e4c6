"""What the marks on the canvas mean."""

from typing import cast

from svmgui.dataset import Split
from svmgui.gui.canvas.snapshot import Snapshot
from svmgui.gui.desktop.theme import Theme
from svmgui.gui.plotting.legend import Entry
from svmgui.gui.plotting.markers import (
    SQUARE,
    Marker,
    alarm,
    class_marker,
    cross,
    ring,
    split_marker,
)
from svmgui.gui.plotting.text import math_text, plain_text
from svmgui.gui.state.frame import Frame
from svmgui.i18n import N_, _
from svmgui.numerals import significant
from svmgui.scene import Scene
from svmgui.teaching.explanations import describe_model
from svmgui.teaching.projection import has_classes

_NEUTRAL = 4  # the label whose colour is grey, for a ring that stands for any class
_LONGEST_NAME = 22  # heights of the text
_SPLITS = {
    Split.UNLABELLED: N_("unlabelled, as predicted"),
    Split.TEST: N_("test point"),
    Split.VALIDATION: N_("validation point"),
}


def marks_legend(shot: Snapshot) -> list[Entry]:
    """What the rings and the other marks mean, the most important first."""
    theme, solution, size = shot.theme, shot.solution, shot.theme.text
    legend = []
    if solution and shot.frame.iterate:
        notice = plain_text(_("Not yet optimal: these break KKT"), size, bold=True)
        legend.append(Entry(alarm(theme, theme.marker), notice))
    elif solution:
        least, most = solution.b_range
        if shot.frame.pair and least < most and shot.shows("boundary"):
            band = Marker(SQUARE, theme.marker, theme.ink, None, fill_opacity=0.15)
            legend.append(Entry(band, plain_text(_("range of b"), size)))
        if shot.has_rings:
            legend += _rings_legend(shot.frame, theme)
    if shot.misclassified.size and shot.shows("errors"):
        meaning = _("misclassified") if shot.frame.classifier else _("outlier")
        legend.append(Entry(cross(theme, theme.marker / 2), plain_text(meaning, size)))
    if solution and "nu" in shot.frame.scene.model.parameters:
        legend += _nu_legend(shot.frame, theme)
    legend += _lines_legend(shot.frame, theme)
    for split, meaning in _SPLITS.items():
        if shot.scene.dataset.rows_for(split).any():
            marker = split_marker(theme, split, 0, theme.marker - 1)
            legend.append(Entry(marker, plain_text(_(meaning), size)))
    return legend


def _nu_legend(frame: Frame, theme: Theme) -> list[Entry]:
    """ν between its two shares, and any C that gives the same f."""
    texts = {
        name: significant(float(cast(float, frame.figures[name].value)), 3)
        for name in ("error_share", "support_share", "C")
        if name in frame.figures
    }
    if not texts:
        return []
    lines = [_("outliers {error_share} ≤ ν ≤ support vectors {support_share}")]
    if "C" in texts:
        shares = _("margin errors {error_share} ≤ ν ≤ support vectors {support_share}")
        lines = [shares, _("equivalent C = {C}")]
    return [Entry(None, plain_text(line.format(**texts), theme.text)) for line in lines]


def _lines_legend(frame: Frame, theme: Theme) -> list[Entry]:
    """The lines that are not the model's own."""
    names = {}
    if frame.baselines.run:
        names[theme.heat] = _("perceptron")
    if frame.baselines.logistic:
        names[theme.cold] = _("logistic regression")
    if frame.ghost and frame.ghost_model:
        names[theme.ghost] = _("pinned: {model}").format(model=describe_model(frame.ghost_model, 3))
    return [
        Entry(
            Marker(SQUARE, theme.marker, colour, None),
            plain_text(name, theme.text, most=_LONGEST_NAME * theme.text),
        )
        for colour, name in names.items()
    ]


def _rings_legend(frame: Frame, theme: Theme) -> list[Entry]:
    assert frame.part
    svm = frame.scene.model.svm
    cap = "C" if frame.pair or "C" in svm.values else "1"
    if frame.part.problem.weights is not None:
        cap = "C_i"
    free = ring(theme, _NEUTRAL, theme.marker, 1, capped=False)
    if svm.hard:
        return [Entry(free, math_text("α > 0", theme.text))]
    capped = ring(theme, _NEUTRAL, theme.marker, 1, capped=True)
    return [
        Entry(free, math_text(f"0 < α < {cap}", theme.text)),
        Entry(capped, math_text(f"α = {cap}", theme.text)),
    ]


def class_entry(scene: Scene, theme: Theme, label: int) -> Entry:
    name = plain_text(scene.dataset.class_title(label), theme.text, most=20 * theme.text)
    return Entry(class_marker(theme, label, theme.marker), name)


def class_legend(scene: Scene, theme: Theme) -> list[Entry]:
    """The classes that have points, if the model looks at them."""
    if not has_classes(scene):
        return []
    present = scene.dataset.target[scene.dataset.is_labelled]
    return [class_entry(scene, theme, k) for k in scene.dataset.class_order if k in present]
