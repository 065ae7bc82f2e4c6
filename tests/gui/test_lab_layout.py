"""How much of the window the lab gives to its map."""

import pytest

from svmgui.formats.lesson_file import built_in, open_lesson
from tests.gui.legibility import come_to_rest, faults_of
from tests.gui.test_legibility import project


def map_share(user):
    come_to_rest(user)
    view, window = user.window.workspace.lab.plane.view, user.window
    area = view.drawn_figure().plots[0].area
    return area.width() * area.height() * view.zoom**2 / (window.width() * window.height())


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720)], ids=str)
def test_the_map_has_over_a_quarter_of_a_projector(user, size):
    project(user, size, "en")
    user.view.show_tab("lab")
    assert map_share(user) > 0.27
    user.window.tutor.start(open_lesson(built_in()[0]))
    assert map_share(user) > 0.27


def test_the_form_stays_in_sight_when_the_map_is_enlarged(user):
    user.view.show_tab("lab")
    lab = user.window.workspace.lab
    assert map_share(user) > 0.25
    assert lab.right_column.indexOf(lab.form) >= 0
    user.push("Enlarge", lab.plane)
    assert (lab.form.isVisible(), lab.side.isVisible()) == (True, False)


def test_the_map_has_45_percent_of_a_projector_and_the_lab_is_whole_afterwards(user):
    project(user, (1280, 720), "en")
    user.window.tutor.start(open_lesson(built_in()[0]))
    lab = user.window.workspace.lab
    assert map_share(user) >= 0.45
    user.key("T")
    assert lab.c_slider.isVisible()
    assert not lab.side.isVisible()

    user.session.end_lesson()
    user.view.show_tab("lab")
    assert faults_of(user) == []
    assert lab.form.isAncestorOf(lab.c_slider)
    assert lab.presets.isVisible()


def test_the_constraint_is_whole_in_a_small_window(user):
    user.window.resize(960, 512)
    user.view.show_tab("lab")
    user.window.workspace.lab.choose(3)
    assert faults_of(user) == []
