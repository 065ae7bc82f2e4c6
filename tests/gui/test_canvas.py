import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from svmgui.gui.plotting.labels import LabelPlacer
from svmgui.view import View
from tests.gui.user import PLAIN, RIGHT, SHIFT
from tests.scenes import blobs, li_hang, scene

WIDE = View(2.0, 2.0, 9.0, 8.0)


def test_opens_on_the_two_clouds_solved(user):
    assert user.session.frame.solution.w == pytest.approx([0.522883, 0.644629], abs=1e-6)
    assert (user.scene.model.svm.hard, user.window.workspace.status.state.text()) == (
        True,
        "●  Optimal",
    )
    assert not user.document.undo_stack.canUndo()


def test_click_places_and_right_click_places_the_other_class(user):
    user.menu("New")
    user.settle()
    assert user.canvas.banner.headline.text() == "There are no points yet."
    user.click([2, 1])
    user.settle()
    assert user.canvas.banner.headline.text() == "All points are in class +1."
    user.click([-2, -1], RIGHT)
    user.assert_shows_a_fresh_solve()
    assert pytest.approx(np.array([[2, 1], [-2, -1]]), abs=0.03) == user.scene.dataset.X
    assert [user.scene.dataset.classes[k] for k in user.scene.dataset.target] == ["1", "-1"]
    assert user.canvas.banner.isHidden()


def test_the_boundary_follows_during_a_drag_which_is_one_step_of_undo(user):
    user.show(li_hang(), WIDE)
    before, viewport = user.scene, user.view.viewport
    user.press([3, 3])
    for x in (2.5, 2):
        user.hover([x, x])
        assert user.scene.dataset.X[0] == pytest.approx([x, x], abs=0.03)  # at once
        user.settle()
        assert user.session.frame.solution.w == pytest.approx([1 / (x - 1)] * 2, rel=0.06)
    user.release([2, 2])
    assert user.view.viewport == viewport
    user.key("Ctrl+Z")
    assert user.scene is before
    user.key("Ctrl+Shift+Z")
    assert user.scene.dataset.X[0, 0] == pytest.approx(2, abs=0.03)
    user.assert_shows_a_fresh_solve()


def test_escape_abandons_a_drag_without_a_trace(user):
    user.show(li_hang(), WIDE)
    steps = user.document.undo_stack.count()
    user.press([3, 3])
    user.hover([5, 5])
    user.key("Esc")
    user.release([5, 5])
    assert (user.scene.same_as(li_hang()), user.document.undo_stack.count()) == (
        True,
        steps,
    )


def test_dragging_empty_space_pans(user):
    user.show(li_hang(), WIDE)
    user.drag([5, 0], [4, 1])
    viewport = user.view.viewport
    assert (*viewport.centre, len(user.scene)) == pytest.approx((3, 1, 3), abs=0.03)


def test_the_wheel_zooms_about_the_pointer_with_equal_scales(user):
    at, scale = user.pixel([2, 1]), user.view.viewport.scale
    event = QWheelEvent(
        QPointF(at),
        QPointF(at),
        QPoint(),
        QPoint(0, 240),
        Qt.MouseButton.NoButton,
        PLAIN,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(user.canvas.viewport(), event)
    assert user.view.viewport.scale == pytest.approx(1.44 * scale)
    assert (user.pixel([2, 1]) - at).manhattanLength() <= 2
    (left, right), (bottom, top) = user.canvas.plot.vb.viewRange()
    plot = user.canvas.plot.area
    assert (right - left) / (top - bottom) == pytest.approx(plot.width() / plot.height())


def test_select_several_then_move_relabel_deselect_and_delete(user):
    user.show(li_hang(), WIDE)
    user.key("S")
    user.drag([2, 2], [5, 4], SHIFT)
    assert user.view.selection == {1, 2}
    user.drag([3, 3], [3.1, 4.1])
    user.key("Right")
    assert user.scene.dataset.X.tolist() == [[3.5, 4], [4.5, 4], [1, 1]]
    user.key("L")
    assert user.scene.dataset.target.tolist() == [1, 1, 1]
    user.click([0, 4])
    assert (user.view.selection, len(user.scene)) == (frozenset(), 3)
    user.click([1, 1])
    user.key("Del")
    assert user.scene.dataset.ids.tolist() == [1, 2]
    for _ in range(4):
        user.key("Ctrl+Z")
    assert user.scene.same_as(li_hang())


def test_nudges_stay_short_decimals(user):
    user.show(scene([[0.1, 0], [3, 3]], "ab"), WIDE)
    user.click([0.1, 0])
    user.key("Right")
    user.key("Right")
    assert user.scene.dataset.X[0].tolist() == [0.3, 0]


def test_a_vertical_boundary_and_the_shading_are_drawn(user):
    user.show(scene([[1, 2], [3, 2]], [-1, 1], hard=True), WIDE)
    assert user.colour_at([2, -0.4]).lightness() < 80
    cool, warm = user.colour_at([5.3, 0.4]), user.colour_at([-1.3, 0.4])
    assert cool.blue() > cool.red()
    assert warm.red() > warm.blue()


def test_not_separable_shows_the_proof_and_offers_the_soft_margin(user):
    user.click([2, 2.3], RIGHT)
    user.settle()
    assert user.canvas.banner.headline.text().startswith("Not separable")
    assert user.session.frame.picture is None
    assert 40 in user.canvas.snapshot().witnesses
    user.push("Use a soft margin")
    user.assert_shows_a_fresh_solve()
    assert user.session.frame.classifier.status == "optimal"


def test_w_of_zero_draws_no_boundary_and_an_interval_of_b_draws_a_band(user):
    user.show(scene([[0, 0], [-2, 0], [2, 1], [0, -2], [-1, 3]], [1, 0, 0, 0, 0]))
    assert user.session.frame.picture.boundary == []
    assert user.canvas.banner.headline.text() == "w = 0, so no boundary exists."
    user.show(scene([[1, 0], [3, 1], [0, 0], [-2, 1]], [1, 1, 0, 0], C=0.05))
    band = np.concatenate(user.session.frame.picture.band)[:, 0]
    assert (band.min(), band.max()) == pytest.approx((-1 / 3, 4 / 3))


def test_labels_do_not_collide(user, monkeypatch):
    boxes, claim = [], LabelPlacer.claim

    def spy(room, centre, half):
        if granted := claim(room, centre, half):
            boxes.append((centre, half))
        return granted

    user.show(blobs("ab", 12, spread=1.9))
    monkeypatch.setattr(LabelPlacer, "claim", spy)
    user.canvas.redraw()
    user.canvas.grab()
    assert len(boxes) > 3
    for k, (centre, half) in enumerate(boxes):
        assert (np.abs(user.canvas.snapshot().pixels - centre) > half).any(axis=1).all()
        assert all((np.abs(centre - c) >= half + h).any() for c, h in boxes[:k])


@pytest.mark.parametrize(
    ("scale", "offset"), [(1e-6, 0), (1e6, 0), (1, 5e6), (1e-40, 0), (1e40, 0)]
)
def test_any_scale_or_place_is_drawn_and_dragged(user, scale, offset):
    user.show(scene(li_hang().dataset.X * scale + offset, [1, 1, -1], hard=True))
    assert user.colour_at(np.array([2.3, 1.7]) * scale + offset).lightness() < 150
    cool = user.colour_at(np.array([3.9, 2.2]) * scale + offset)
    assert cool.blue() > cool.red() + 10
    user.drag(user.scene.dataset.X[0], np.array([2, 2]) * scale + offset)
    assert (user.scene.dataset.X[0] - offset) / scale == pytest.approx([2, 2], abs=0.02)


def test_hovering_reads_f_and_the_class(user):
    user.show(li_hang(), WIDE)
    user.hover([0, 0])
    user.settle()
    user.canvas.grab()
    value, name = (entry.text for entry in user.canvas.legend.entries)
    assert "".join(run[3] for run in value.runs).startswith(("f(x) = −2", "f(x) = −1.99"))
    assert name.runs[0][3] == "−1"


def test_three_classes(user):
    user.show(blobs("abc", 6, spread=0.4), View())
    frame = user.session.frame
    for x, y in np.concatenate([line[2:-2:25] for line in frame.picture.boundary]):
        around = np.array([x, y]) + 0.03 * np.array([[1, 0], [-1, 0], [0, 1], [0, -1]])
        assert len(set(frame.classifier.predict(around))) > 1
    user.key("3")
    user.click([4, 3])
    user.click([4, -3], RIGHT)
    menu = user.canvas.findChild(QMenu)
    menu.actions()[1].trigger()
    menu.close()
    assert [user.scene.dataset.classes[k] for k in user.scene.dataset.target[-2:]] == ["c", "b"]

    pairs = user.window.workspace.toolbar.pairs
    pairs.activated.emit(pairs.findText("a against c"))
    user.assert_shows_a_fresh_solve()
    assert set(user.session.frame.picture.margins) == {0, 2}
    assert len(user.table_text()) == 13


def test_a_pinch_zooms_about_the_fingers(user):
    at, before = QPointF(user.pixel([1, 1])), user.view.viewport.view.width
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(kind, device, 2, at, at, at, 0.1, QPointF())
    QApplication.sendEvent(user.canvas.viewport(), pinch)
    assert user.view.viewport.view.width == pytest.approx(before / 1.1, rel=0.01)
    assert (user.pixel([1, 1]) - at.toPoint()).manhattanLength() <= 1


def test_a_held_arrow_key_ends_its_gesture_when_the_focus_leaves(user):
    user.show(li_hang())
    user.view.select([1])
    user.activate()
    user.canvas.setFocus()
    QTest.keyPress(user.canvas, Qt.Key.Key_Right)
    assert user.session.document.in_gesture
    user.table.setFocus()
    assert not user.session.document.in_gesture
