"""The two pages of help: the mouse and keys, and how our notation maps to other books'."""

import html
from collections.abc import Iterable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QTextBrowser, QWidget

from svmgui.gui.desktop.theme import Theme
from svmgui.gui.dialogs.page import show_page
from svmgui.i18n import N_, _

Rows = Iterable[tuple[str, str]]

_GESTURES = (
    (N_("Click"), N_("Place a point of the chosen class, or select one")),
    (N_("Right-click"), N_("Place a point of another class; on a point, relabel or delete it")),
    (N_("Drag"), N_("Move points; on empty space, pan, or draw a guess if the answer is hidden")),
    (N_("Shift-drag"), N_("Select several points")),
    (N_("Wheel"), N_("Zoom")),
    (N_("Arrow keys"), N_("Nudge the selection; without one, pan, or move and turn the guess")),
    (N_("Escape"), N_("Abandon a drag, clear the selection, or shrink an enlarged view")),
    (N_("Double-click"), N_("In the table, type a coordinate or change a class")),
)
_NOTATION = (
    ("svmgui", N_("f(𝐱) = Σ αᵢyᵢK(𝐱ᵢ, 𝐱) + b, with 0 ≤ αᵢ ≤ C. A larger C punishes slack more.")),
    (
        "𝐱ᵢ",
        N_("Vectors are bold: 𝐱₁ is point 1, while x₁ is the first coordinate of any point."),
    ),
    ("2/‖𝐰‖", N_("The width of the margin. With a kernel, 𝐰 and this width are in feature space.")),
    ("y·f", N_("The functional margin. The geometric margin is the distance y·f/‖𝐰‖.")),
    ("ISL", N_("Its C is a budget for slack, so it runs the other way. β and β₀ are our w and b.")),
    ("ESL", N_("Its C is ours. β and β₀ are our w and b, and its margin M is half of ours.")),
    ("Bishop", N_("aₙ is our αᵢ, tₙ is our yᵢ, and y(x) is our f(x).")),
    (N_("Li Hang, Zhou Zhihua"), N_("α, w, b, ξ and C are ours. Their γ is a margin, not ours.")),
    ("cvxopt", N_("Its argument b is our d, the right side of Aα = d. Our b is the intercept.")),
    ("scikit-learn", N_("dual_coef_ is yᵢαᵢ, for the support vectors only. intercept_ is b.")),
    ("libsvm", N_("ρ is −b, and sv_coef is yᵢαᵢ, where the first label listed has y = +1.")),
    ("RBF", N_("exp(−γ‖x − z‖²) is also written exp(−‖x − z‖²/(2σ²)), so γ = 1/(2σ²).")),
)


def show_shortcuts(parent: QWidget, theme: Theme, actions: Iterable[QAction]) -> None:
    native = QKeySequence.SequenceFormat.NativeText
    keys = [
        (a.shortcut().toString(native), a.iconText()) for a in actions if not a.shortcut().isEmpty()
    ]
    _show(parent, theme, _("Mouse and Keys"), [*_translated(_GESTURES), *keys])


def show_notation(parent: QWidget, theme: Theme) -> None:
    _show(parent, theme, _("Notation"), _translated(_NOTATION))


def _translated(rows: Rows) -> Rows:
    return [(_(name), _(meaning)) for name, meaning in rows]


def _show(parent: QWidget, theme: Theme, title: str, rows: Rows) -> None:
    page = QTextBrowser()
    lines = (
        f"<tr><td><b><nobr>{html.escape(a)}</nobr></b></td><td>{html.escape(b)}</td></tr>"
        for a, b in rows
    )
    page.setHtml(f"<table cellpadding={theme.gap // 2}>{''.join(lines)}</table>")
    show_page(parent, theme, title, [page], (48, 28))
