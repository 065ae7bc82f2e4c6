"""Any formula copies as LaTeX."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from svmgui.formats.lesson_file import built_in, open_lesson
from svmgui.teaching.lagrange.expression import parse
from svmgui.teaching.lagrange.latex import formula_as_latex, with_numbers
from svmgui.teaching.lagrange.presets import PRESETS
from svmgui.teaching.markup import as_latex


@pytest.mark.parametrize(
    ("typed", "latex"),
    [
        ("x^2 + 2y^2", r"x^{2} + 2\,y^{2}"),
        ("x - (y - 1)", r"x - \left(y - 1\right)"),
        ("(-x)^2 - -y", r"\left(-x\right)^{2} - \left(-y\right)"),
        ("(x^2)^y * 3", r"\left(x^{2}\right)^{y} \cdot 3"),
        ("2*(1/2) = (x/y)^pi", r"2 \cdot \frac{1}{2} - \left(\frac{x}{y}\right)^{\pi}"),
        ("sqrt(abs(x)) sin(y)", r"\sqrt{\left|x\right|}\,\operatorname{sin}\left(y\right)"),
        ("1e-20^x", r"\left(1\times10^{-20}\right)^{x}"),
    ],
)
def test_a_typed_formula_keeps_its_meaning(typed, latex):
    assert formula_as_latex(parse(typed).tree) == latex


def test_the_labs_optimum_is_copied_unless_it_is_hidden():
    walk = PRESETS[0].walk()
    assert with_numbers(walk)[-1].startswith("(x, y) = (0.5, 0.5)")
    assert with_numbers(replace(walk, hidden=True)) == with_numbers(walk)[:-1]


def test_the_names_of_functions_stand_upright():
    assert as_latex("max(0, log_2(u))") == r"\max(0, \log_2(u))"


def copied_from(widget):
    place = QPoint(3, 3)
    QApplication.sendEvent(widget, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, place))
    menu = QApplication.activePopupWidget()
    next(action for action in menu.actions() if "as LaTeX" in action.text()).trigger()
    menu.close()
    return QApplication.clipboard().text()


def test_a_right_click_copies_a_condition_the_lab_and_a_steps_formulas(user):
    _mark, condition = user.panel.certificate.conditions[1]
    assert r"\sum  \alpha _i y_i = 0" in copied_from(condition)
    user.window.tutor.start(open_lesson(built_in()[0]))
    user.window.tutor.go(1)
    user.window.tutor.go(1)
    user.settle()
    workspace = user.window.workspace
    assert r"\nabla f = \lambda \nabla g" in copied_from(workspace.lab.plane.view.viewport())
    assert r"\lambda" in copied_from(workspace.lesson_bar.text.viewport())
