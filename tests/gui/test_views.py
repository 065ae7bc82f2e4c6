from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.dataset import Feature
from svmgui.gui.plotting.sheet import Sheet
from svmgui.gui.plotting.text import Text
from svmgui.teaching.lagrange.presets import PRESETS
from svmgui.view import View
from tests.gui.user import LEFT, PLAIN
from tests.scenes import blobs, li_hang


def diagram(user, switcher, index):
    switcher.choose(index)
    user.settle()
    switcher.view.viewport().repaint()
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
    panel.speed.activated.emit(panel.speed.findText("8×"))
    user.push("Play")
    assert panel.timer.interval() == 88
    assert (panel.position, panel.play.text()) == (0, "Pause")
    user.wait(lambda: panel.play.text() == "Play")
    user.settle()
    assert user.session.frame.iterate is None


def test_the_margin_is_rescaled_and_three_points_are_worked_in_stages(user):
    user.show(li_hang())
    panel, before = user.open_tab("Geometry"), user.scene
    assert "subject to" in diagram(user, panel.switcher, 4).lines[-1]
    QTest.keyClick(panel.scale, Qt.Key.Key_End)
    user.view.select([2])
    user.settle()
    line = panel.switcher.view.diagram.line
    assert (user.view.scale, line.functional_margin, user.scene) == (4, pytest.approx(6), before)
    user.push("Fix at 1")
    assert (user.view.scale, panel.scale.value()) == (1, 10)

    diagram(user, panel.switcher, 5)
    whole = panel.switcher.view.grab().toImage()
    assert (panel.scale.isVisible(), panel.stages.isVisible()) == (False, True)
    user.push("Substitute")
    assert panel.switcher.view.grab().toImage() != whole
    user.push("Answer", panel)
    assert panel.switcher.view.grab().toImage() == whole


def test_a_right_click_copies_the_formulas_as_latex(user):
    user.show(li_hang())
    switcher = user.open_tab("Derivation").switcher
    menu, viewport, place = switcher.export.menu(), switcher.view.viewport(), QPoint(50, 50)
    for title, formula in (
        ("Copy as LaTeX, in General", r"y_i\,(\mathbf{w} \cdot \mathbf{x}_i + b) \ge 1"),
        ("Copy as LaTeX, with Numbers", r"\text{subject to}\;3\,w_1 + 3\,w_2 + b"),
    ):
        QApplication.sendEvent(
            viewport, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, place)
        )
        command = next(each for each in menu.actions() if each.text() == title)
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(command).center())
        assert formula in QApplication.clipboard().text()


def test_the_lift_rises_from_the_plane_and_always_says_whose_plane_it_is(user, monkeypatch):
    notes = []
    monkeypatch.setattr(Sheet, "note", lambda _sheet, text: notes.append(text))
    panel = user.open_tab("Kernel")
    diagram(user, panel.switcher, 1)
    panel.lifting.setDuration(50)
    user.push("Lift")
    figure = panel.switcher.view.drawn_figure()
    pixels, ids = (np.concatenate(parts) for parts in zip(*figure.pickable, strict=True))
    X = user.scene.dataset.X[user.scene.dataset.rows_of(ids.tolist())]
    pixels = pixels[np.argsort(ids)]
    assert [np.corrcoef(X[:, k], pixels[:, k])[0, 1] for k in (0, 1)] == pytest.approx([1, -1])
    user.wait(lambda: panel.switcher.view.progress == 1)
    notes.clear()
    panel.switcher.view.export().image(20)
    assert "not the model on the canvas" in notes[0]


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


def test_every_preset_and_awkward_formula_draws(user):
    user.push("Lagrange lab")
    lab = user.window.workspace.lab

    def assert_all_are_drawn():
        for side in (1, 0):
            assert diagram(user, lab.side, side) or lab.side.view.unavailable_reason
        assert diagram(user, lab.plane, 0).caption

    for k in range(len(PRESETS)):
        lab.choose(k)
        assert_all_are_drawn()
    for f, g in (("1/x", "y"), ("log(x)", "x^2+y^2-1"), ("3", "x"), ("x", "1"), ("sqrt(-1)", "y")):
        user.type_into(lab.fields["f"], f)
        user.type_into(lab.fields["g"], g)
        assert_all_are_drawn()


def test_formulas_and_axes_name_the_same_variables(user, monkeypatch):
    written, draw = [], Text.draw

    def spy(text, *arguments):
        written.append("".join(run[3] for run in text.runs).replace("\u2009", ""))
        draw(text, *arguments)

    def texts_in(widget):
        written.clear()
        widget.grab()
        return set(written)

    monkeypatch.setattr(Text, "draw", spy)
    user.window.resize(1800, 720)  # a narrow table has no room for a symbol beside a name
    for names, numbers in (("x2 x3", "23"), ("age mass", "12"), ("mass x1", "21"), ("x4 x2", "42")):
        features, (a, b) = names.split(), (f"x{k}" for k in numbers)
        dataset = replace(li_hang().dataset, columns=tuple(map(Feature, features)))
        user.open_tab("Multipliers")
        user.show(li_hang().with_dataset(dataset))
        titles = {name.removeprefix(x) + x for name, x in zip(features, (a, b), strict=True)}
        assert {f"f(x) = 0.5{a} + 0.5{b} − 2", *titles} <= texts_in(user.canvas)
        assert titles <= texts_in(user.table.header)
        for tab, expected in (("Geometry", {a, b}), ("Kernel", {a, b, f"{a}2 + {b}2"})):
            switcher = user.open_tab(tab).switcher
            diagram(user, switcher, 1)
            assert expected <= texts_in(switcher.view)


def test_alpha_against_c_is_coarse_only_while_the_hand_moves(user):
    user.show(blobs("ab", 8, spread=2.2))
    switcher = user.open_tab("Geometry").switcher
    at_rest, point = diagram(user, switcher, 2).path, user.scene.dataset.X[0]
    user.session.trainer.rest_timer.setInterval(60_000)
    user.press(point)
    user.hover(point + 1)
    user.wait(lambda: switcher.view.diagram.path is not at_rest)
    assert len(switcher.view.diagram.path.caps) < len(at_rest.caps) / 3
    user.release(point + 1)
    user.settle()
    assert len(switcher.view.diagram.path.caps) == len(at_rest.caps)
