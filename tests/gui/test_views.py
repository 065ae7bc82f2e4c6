from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.gui.drawing.lettering import Lettering
from svmgui.scene import View
from svmgui.teaching.lagrange.presets import PRESETS
from tests.gui.user import LEFT, PLAIN
from tests.scenes import blobs, li_hang


def exhibit(user, gallery, index):
    gallery.choose(index)
    user.settle()
    gallery.stage.repaint()
    return gallery.stage.exhibit


def drag(stage, start, end):
    QTest.mousePress(stage, LEFT, PLAIN, start)
    QTest.mouseMove(stage, end)
    QTest.mouseRelease(stage, LEFT, PLAIN, end)


def test_the_derivation_follows_a_drag(user):
    user.show(li_hang(), View(2, 2, 9, 8))
    user.key("S")
    gallery = user.open_tab("Derivation").gallery
    assert exhibit(user, gallery, 6).lines[0] == "α = (1/4, 0, 1/4)"
    user.press([3, 3])
    user.hover([2, 2])
    user.settle()
    assert gallery.stage.exhibit.lines[0] == "α = (1, 0, 1)"
    user.release([2, 2])


def test_a_point_clicked_in_a_view_is_selected_and_a_lift_turns(user):
    gallery = user.open_tab("Kernel").gallery
    exhibit(user, gallery, 0)
    stage, camera = gallery.stage, gallery.stage.camera
    pixels, ids = stage.easel.spots[-1]
    top = pixels[:, 1].argmin()
    QTest.mouseClick(stage, LEFT, PLAIN, QPointF(*pixels[top] * stage.zoom).toPoint())
    assert user.document.selection == {ids[top]}
    drag(stage, QPoint(5, 5), QPoint(60, 5))
    assert stage.camera.azimuth > camera.azimuth


def test_the_probe_follows_the_pointer(user):
    gallery = user.open_tab("Kernel").gallery
    exhibit(user, gallery, 3)
    user.hover([2, -1])
    user.settle()
    assert sum(gallery.stage.exhibit.terms) == pytest.approx(2 * 0.5229 - 0.6446 + 0.0146, abs=0.03)


def test_the_cursor_on_the_path_sets_c_in_one_step_of_undo(user):
    gallery, before = user.open_tab("Geometry").gallery, user.scene
    path = exhibit(user, gallery, 2)
    drag(gallery.stage, QPoint(300, 40), QPoint(150, 40))
    user.settle()
    assert (user.scene.model.hard, user.scene.model.C < 0.1) == (False, True)
    assert gallery.stage.exhibit is path
    user.key("Ctrl+Z")
    assert user.scene is before


def test_500_points_work_and_5000_are_excused(user):
    gallery = user.open_tab("Kernel").gallery
    user.show(blobs("ab", 250, spread=2))
    assert exhibit(user, gallery, 2).K.shape == (500, 500)
    user.show(blobs("ab", 2500, spread=2))
    assert "unreadable" in gallery.stage.excuse


def test_a_view_is_enlarged_and_exported(user):
    gallery = user.open_tab("Geometry").gallery
    user.push("Enlarge", gallery)
    user.wait(lambda: gallery.stage.width() > 1200)
    assert not user.canvas.isVisible()
    QApplication.clipboard().setImage(QImage())
    gallery.export.menu().actions()[-1].trigger()
    user.settle()
    assert QApplication.clipboard().image().width() > 1000
    user.key("Esc")
    assert user.canvas.isVisible()


def test_iterates_show_on_the_canvas_and_in_the_table_until_an_edit(user):
    user.show(blobs("ab", 8, spread=2.2))
    panel = user.open_tab("Solver")
    panel.slider.setValue(1)
    user.open_tab("Multipliers")
    assert user.document.frame.solution is panel.trace.iterates[1]
    assert "Not yet optimal" in user.window.workspace.status.state.text()
    assert sum(row[4] != "0" for row in user.table_text()) == 2
    assert len(user.canvas.sight().stepped) == 2 < len(user.canvas.sight().violators)
    assert "✗" in [mark.text() for mark, _formula in user.panel.certificate.conditions]
    user.click([0, 0])
    user.settle()
    assert user.document.frame.solution.optimal


def test_playing_ends_at_the_optimum(user):
    user.show(li_hang())
    panel = user.open_tab("Solver")
    user.push("Play")
    assert (panel.position, panel.play.text()) == (0, "Pause")
    user.wait(lambda: panel.play.text() == "Play")
    user.settle()
    assert user.document.frame.iterate is None


def test_the_lab(user):
    user.push("Lagrange lab")
    lab, stage = user.window.workspace.lab, user.window.workspace.lab.plane.stage
    user.settle()
    stage.repaint()
    pixels = np.stack(np.meshgrid(np.arange(0, 700.0, 2), np.arange(0, 500.0, 2)), -1).reshape(
        -1, 2
    )
    target = pixels[np.hypot(*(stage.easel.locate(pixels) - 0.5).T).argmin()]
    QTest.mouseClick(stage, LEFT, PLAIN, QPointF(*target * stage.zoom).toPoint())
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
        assert exhibit(user, lab.plane, 0)
        assert exhibit(user, lab.side, side) or lab.side.stage.excuse
    for f, g in (("1/x", "y"), ("log(x)", "x^2+y^2-1"), ("3", "x"), ("x", "1"), ("sqrt(-1)", "y")):
        user.type_into(lab.fields["f"], f)
        user.type_into(lab.fields["g"], g)
        assert exhibit(user, lab.plane, 0).caption
        assert exhibit(user, lab.side, side) or lab.side.stage.excuse


@pytest.mark.parametrize(
    ("features", "numbers"),
    [(("x2", "x3"), "23"), (("age", "mass"), "12"), (("mass", "x1"), "21"), (("x4", "x2"), "42")],
)
def test_formulas_and_axes_name_the_same_variables(user, monkeypatch, features, numbers):
    written, draw = [], Lettering.draw

    def spy(text, *arguments):
        written.append("".join(run[3] for run in text.runs).replace("\u2009", ""))
        draw(text, *arguments)

    monkeypatch.setattr(Lettering, "draw", spy)
    user.show(replace(li_hang(), features=features))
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
        gallery = user.open_tab(tab).gallery
        written.clear()
        exhibit(user, gallery, index)
        assert expected <= set(written)
