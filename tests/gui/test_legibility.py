import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtTest import QTest

from svmgui.formats.lesson_file import built_in, open_lesson
from svmgui.gui.canvas.widget import Canvas
from svmgui.gui.plotting.text import plain_text
from svmgui.gui.state.view_model import LAB
from svmgui.gui.workspace.tabs import TAB_NAMES
from tests.gui.legibility import come_to_rest, faults_of
from tests.scenes import blobs
from tools.screenshots import built_in_scene

PROJECTORS = [(1024, 768), (1280, 720), (1920, 1080)]
SCALED = (911, 512)  # 1366×768 at 150%


def project(user, size, language):
    user.session.preferences.set_language(language)
    user.session.preferences.set_projector(QSize(*size))
    user.settle()
    user.window.showNormal()
    user.window.resize(*size)


def every_scene_and_tab(user):
    for name, state in {
        "polynomial": blobs("ab", spread=2, kernel="poly"),
        "balanced": blobs("ab", spread=2, kernel="rbf", class_weight="balanced"),
        "not separable": blobs("ab", spread=3, hard=True),
        "three classes": blobs("abc"),
        "soft": blobs("ab", spread=2),
    }.items():
        user.show(state)
        yield name
    for tab in (*TAB_NAMES[1:], LAB):
        user.view.show_tab(tab)
        yield tab


def every_step(user):
    for path in built_in():
        user.window.tutor.start(lesson := open_lesson(path))
        for number in range(1, len(lesson.steps) + 1):
            yield f"{path.stem}/{number}"
            user.window.tutor.go(1)


def plot_share(user):
    area = user.canvas.plot.area
    return area.width() * area.height() / (user.window.width() * user.window.height())


def is_too_small(user):
    """The plot of a lesson has 45% of a window of 1280×720."""
    applies = user.document.in_lesson and user.window.size().toTuple() == (1280, 720)
    return applies and not user.view.in_lab and plot_share(user) < 0.45


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("size", [*PROJECTORS, SCALED], ids=str)
def test_all_text_is_legible_on_a_projector(user, size, language):
    project(user, size, language)
    found = []
    for tour in (every_scene_and_tab, every_step) if size in PROJECTORS else [every_scene_and_tab]:
        for place in tour(user):
            faults = faults_of(user)
            if user.window.size().toTuple() != size:
                faults.append("the window has outgrown the screen")
            if is_too_small(user):
                faults.append(f"the plot has {plot_share(user):.1%}")
            found += [f"{place}: {fault}" for fault in faults]
    assert not found, "\n".join(found)


def test_the_plot_of_every_step_has_45_percent_of_a_desk_window(user):
    too_small = {}
    for place in every_step(user):
        come_to_rest(user)
        assert user.window.size().toTuple() == (1280, 720), place
        if is_too_small(user):
            too_small[place] = plot_share(user)
    assert not too_small


def test_choices_that_have_no_room_in_one_row_are_whole_and_work(user):
    project(user, (1024, 768), "en")
    user.show(built_in_scene("wine").standardised())
    user.view.show_tab("accuracy", 1)
    assert faults_of(user) == []
    bar = user.window.workspace.projection_bar
    assert (bar.views.isVisible(), bar.view_list.currentText()) == (False, "Principal components")
    QTest.keyClick(bar.view_list, Qt.Key.Key_Up)
    assert user.view.projection.name == "features"
    user.window.resize(1600, 768)
    assert faults_of(user) == []
    assert (bar.views.isVisible(), bar.view_list.isVisible()) == (True, False)


def test_each_kind_of_fault_is_found(user, monkeypatch):
    assert faults_of(user) == []
    draw = Canvas.draw

    def draw_badly(canvas, figure):
        draw(canvas, figure)
        overlay = figure.add_overlay()
        for words, size, x in (
            ("over", 15, 90),
            ("lap", 15, 100),
            ("edge", 15, -9),
            ("fine", 7, 150),
        ):
            overlay.text(plain_text(words, size), (x, 100))

    monkeypatch.setattr(Canvas, "draw", draw_badly)
    user.canvas.redraw()
    user.panel.certificate.fold.setFixedWidth(30)
    user.panel.entry.kind.setFixedWidth(900)
    assert set(faults_of(user)) >= {
        "overlap: over | lap",
        "cut: edge",
        "too small: fine",
        "squeezed: ▸ Optimality (KKT)",
        "cut: +1",
    }
