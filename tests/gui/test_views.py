from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.dataset import Feature
from svmgui.gui.plotting.text import Text
from svmgui.teaching.lagrange.presets import PRESETS
from svmgui.view import View
from tests.gui.user import LEFT, PLAIN
from tests.scenes import blobs, li_hang


def diagram(user, switcher, index):
    switcher.choose(index)
    user.settle()
    switcher.view.grab()
    return switcher.view.diagram


def drag(view, start, end):
    QTest.mousePress(view.viewport(), LEFT, PLAIN, start)
    QTest.mouseMove(view.viewport(), end)
    QTest.mouseRelease(view.viewport(), LEFT, PLAIN, end)


def test_the_derivation_follows_a_drag(user):
    user.show(li_hang(), View(2, 2, 9, 8))
    user.key("S")
    switcher = user.open_tab("Derivation").switcher
    assert diagram(user, switcher, 6).lines[0] == "α = (1/4, 0, 1/4)"
    user.press([3, 3])
    user.hover([2, 2])
    user.settle()
    assert switcher.view.diagram.lines[0] == "α = (1, 0, 1)"
    user.release([2, 2])


def test_a_point_clicked_in_a_view_is_selected_and_a_lift_turns(user):
    switcher = user.open_tab("Kernel").switcher
    diagram(user, switcher, 0)
    view, camera = switcher.view, switcher.view.camera
    pixels, ids = view.figure.pickable[-1]
    top = pixels[:, 1].argmin()
    QTest.mouseClick(view.viewport(), LEFT, PLAIN, QPointF(*pixels[top] * view.zoom).toPoint())
    assert user.view.selection == {ids[top]}
    drag(view, QPoint(5, 5), QPoint(60, 5))
    assert view.camera.azimuth > camera.azimuth


def test_the_probe_follows_the_pointer(user):
    switcher = user.open_tab("Kernel").switcher
    diagram(user, switcher, 3)
    user.hover([2, -1])
    user.settle()
    assert sum(switcher.view.diagram.terms) == pytest.approx(2 * 0.5229 - 0.6446 + 0.0146, abs=0.03)


def test_the_cursor_on_the_path_sets_c_in_one_step_of_undo(user):
    switcher, before = user.open_tab("Geometry").switcher, user.scene
    path = diagram(user, switcher, 2)
    drag(switcher.view, QPoint(300, 40), QPoint(150, 40))
    user.settle()
    assert (user.scene.model.svm.hard, user.scene.model.svm.C < 0.1) == (False, True)
    assert switcher.view.diagram is path
    user.key("Ctrl+Z")
    assert user.scene is before


def test_500_points_work_and_5000_are_refused_with_a_reason(user):
    switcher = user.open_tab("Kernel").switcher
    user.show(blobs("ab", 250, spread=2))
    assert diagram(user, switcher, 2).K.shape == (500, 500)
    user.show(blobs("ab", 2500, spread=2))
    assert "unreadable" in switcher.view.unavailable_reason


def test_a_view_is_enlarged_and_exported(user):
    switcher = user.open_tab("Geometry").switcher
    user.push("Enlarge", switcher)
    user.wait(lambda: switcher.view.width() > 1200)
    assert not user.canvas.isVisible()
    QApplication.clipboard().setImage(QImage())
    switcher.export.menu().actions()[-1].trigger()
    user.settle()
    assert QApplication.clipboard().image().width() > 1000
    user.key("Esc")
    assert user.canvas.isVisible()


def test_iterates_show_on_the_canvas_and_in_the_table_until_an_edit(user):
    user.show(blobs("ab", 8, spread=2.2))
    panel = user.open_tab("Solver")
    panel.slider.setValue(1)
    user.open_tab("Multipliers")
    assert user.session.frame.solution is panel.trace.iterates[1]
    assert "Not yet optimal" in user.window.workspace.status.state.text()
    assert sum(row[4] != "0" for row in user.table_text()) == 2
    assert len(user.canvas.snapshot().stepped) == 2 < len(user.canvas.snapshot().violators)
    assert "✗" in [mark.text() for mark, _formula in user.panel.certificate.conditions]
    user.click([0, 0])
    user.settle()
    assert user.session.frame.solution.optimal


def test_playing_ends_at_the_optimum(user):
    user.show(li_hang())
    panel = user.open_tab("Solver")
    user.push("Play")
    assert (panel.position, panel.play.text()) == (0, "Pause")
    user.wait(lambda: panel.play.text() == "Play")
    user.settle()
    assert user.session.frame.iterate is None


def test_the_lab(user):
    user.push("Lagrange lab")
    lab, view = user.window.workspace.lab, user.window.workspace.lab.plane.view
    user.settle()
    user.click_in(view, [0.5, 0.5])
    assert "λ = 1, and f = 0.5" in lab.plane.caption.text()

    user.push("g ≥ c")
    user.type_into(lab.c_field, "-1.5")
    user.settle()
    assert "slack" in lab.plane.caption.text()
    user.type_into(lab.fields["f"], "x +")
    assert lab.message.text() == "f: The formula ends too soon."


@pytest.mark.parametrize("side", [0, 1])
def test_every_preset_and_awkward_formula_draws(user, side):
    user.push("Lagrange lab")
    lab = user.window.workspace.lab
    for k in range(len(PRESETS)):
        lab.choose(k)
        assert diagram(user, lab.plane, 0)
        assert diagram(user, lab.side, side) or lab.side.view.unavailable_reason
    for f, g in (("1/x", "y"), ("log(x)", "x^2+y^2-1"), ("3", "x"), ("x", "1"), ("sqrt(-1)", "y")):
        user.type_into(lab.fields["f"], f)
        user.type_into(lab.fields["g"], g)
        assert diagram(user, lab.plane, 0).caption
        assert diagram(user, lab.side, side) or lab.side.view.unavailable_reason


@pytest.mark.parametrize(
    ("features", "numbers"),
    [(("x2", "x3"), "23"), (("age", "mass"), "12"), (("mass", "x1"), "21"), (("x4", "x2"), "42")],
)
def test_formulas_and_axes_name_the_same_variables(user, monkeypatch, features, numbers):
    written, draw = [], Text.draw

    def spy(text, *arguments):
        written.append("".join(run[3] for run in text.runs).replace("\u2009", ""))
        draw(text, *arguments)

    monkeypatch.setattr(Text, "draw", spy)
    user.show(
        li_hang().with_dataset(replace(li_hang().dataset, columns=tuple(map(Feature, features))))
    )
    a, b = (f"x{k}" for k in numbers)
    titles = {name.removeprefix(x) + x for name, x in zip(features, (a, b), strict=True)}
    for widget, expected in (
        (user.canvas, {f"f(x) = 0.5{a} + 0.5{b} − 2", *titles}),
        (user.table.header, titles),
    ):
        written.clear()
        widget.grab()
        assert expected <= set(written)
    for tab, index, expected in (("Geometry", 1, {a, b}), ("Kernel", 1, {a, b, f"{a}2 + {b}2"})):
        switcher = user.open_tab(tab).switcher
        written.clear()
        diagram(user, switcher, index)
        assert expected <= set(written)
