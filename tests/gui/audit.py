"""All that a window at rest shows, set against a fresh solve of its scene."""

from dataclasses import replace

import numpy as np
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from svmgui.gui.panels.multipliers.rows import Rows
from svmgui.gui.state.frame import make_frame
from svmgui.gui.widgets.switcher import PlotSwitcher
from svmgui.models.training import train
from svmgui.numerals import significant
from svmgui.teaching.context import NotApplicable
from svmgui.teaching.projection import AlongF
from svmgui.view import PROJECTIONS


def assert_nothing_is_stale(user):
    user.settle()
    session, scene, workspace = user.session, user.scene, user.window.workspace
    frame = session.frame
    assert not session.document.in_gesture
    assert session.view.selection <= set(scene.dataset.ids.tolist())
    assert frame.final
    user.assert_shows_a_fresh_solve()

    wanted = _assert_model_is_fresh(user, 0, user.canvas, workspace.controls)
    second = workspace.canvases.second
    if len(scene.models) > 1:
        other = _assert_model_is_fresh(user, 1, second, workspace.second_controls)
        wanted = replace(wanted, second=other)
        assert second.isVisible() == user.canvas.isVisible()
        assert np.allclose(second.plot.viewport.corners, session.view.viewport.corners)
    else:
        assert frame.second is None
        assert not (second and second.isVisible())

    if user.table.isVisible():
        rows, lines = Rows(wanted, user.panel.pager.first), user.table.lines
        assert sorted(lines.order) == list(range(len(rows.ids)))
        assert all(lines.rows.texts(i) == rows.texts(i) for i in lines.order[:60])
    for switcher in workspace.findChildren(PlotSwitcher):
        if switcher.isVisible():
            _assert_diagram_is_fresh(switcher)
    # The display server takes its time, but nothing here would repaint what is stale.
    user.qtbot.waitUntil(lambda: _assert_the_screen_is_painted(user), timeout=3000)


def _assert_model_is_fresh(user, which, canvas, controls):
    """Gives the frame that a fresh solve would have."""
    session, model = user.session, user.scene.models[which]
    frame = session.frame_of(which)
    wanted = make_frame(
        session.projection_of(which),
        train(user.scene.dataset, model),
        session.view.pair,
        session.view.viewport,
        final=True,
        iterate=None if which else session.trainer.iterate,
    )
    assert (frame.picture is None) == (wanted.picture is None)
    if wanted.picture:
        assert np.array_equal(frame.picture.xs, wanted.picture.xs)
        assert np.array_equal(frame.picture.shades, wanted.picture.shades)
        for shown, due in zip(frame.picture.tube, wanted.picture.tube, strict=True):
            assert np.array_equal(shown, due)
    _assert_points_are_in_place(user, canvas.snapshot(), wanted)
    assert controls.svm.currentText() == user.text(model.svm.title)
    for name, parameter in model.svm.parameters().items():
        value = model.svm.cap if name == "C" else model.values[name]
        digits = {"C": 6, "nu": 4, "epsilon": 3}[name]
        assert user.field(parameter.symbol, within=controls).text() == significant(value, digits)
    return wanted


def _assert_points_are_in_place(user, shot, wanted):
    bar = user.window.workspace.projection_bar
    assert shot.scene.dataset is user.scene.dataset
    assert (shot.picture is None) == (wanted.picture is None)
    assert np.array_equal(shot.misclassified, np.flatnonzero(wanted.misclassified))
    if not isinstance(shot.projection, AlongF):
        assert np.isfinite(shot.projection.places).all()
    elif wanted.scene is user.scene or not wanted.failed:  # model B alone may have no f
        known = ~np.isnan(wanted.f)  # a typed kernel may have no value at a test point
        assert np.array_equal(shot.projection.places[known, 0], wanted.f[known])
    if bar.views.isVisible():
        assert bar.views.buttons[PROJECTIONS.index(shot.projection.name)].isChecked()
    assert user.window.workspace.caption.text().startswith(shot.projection.statement)


def _assert_diagram_is_fresh(switcher):
    view, shown = switcher.view, switcher.view.diagram
    try:
        fresh = switcher.diagrams[switcher.index](switcher.context(), lambda _share: None)
    except NotApplicable:
        fresh = None
    assert type(shown) is type(fresh)
    if shown:
        assert shown.caption == fresh.caption
        if not shown.follow(switcher.context()):  # else it rightly keeps its axes from before
            before = view.grab().toImage()
            view.show_diagram(fresh)
            after = view.grab().toImage()
            view.show_diagram(shown)
            assert before == after, shown.title


def _assert_the_screen_is_painted(user):
    """What has reached the screen is what painting everything again would give."""
    window = user.window
    for tip in (w for w in QApplication.topLevelWidgets() if w.inherits("QTipLabel")):
        tip.close()
    QApplication.processEvents()
    screen = window.screen().grabWindow(window.winId())
    for widget in (user.canvas, user.table.viewport()):
        if widget.isVisible() and not widget.visibleRegion().isEmpty():
            area = widget.visibleRegion().boundingRect()
            area.moveTopLeft(widget.mapTo(window, area.topLeft()))
            area &= screen.rect()
            seen, due = (_pixels(each) for each in (screen.copy(area), window.grab(area)))
            assert np.count_nonzero(np.abs(seen - due) > 60) < 200, widget


def _pixels(pixmap):
    image = pixmap.toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint8).astype(np.int16)
