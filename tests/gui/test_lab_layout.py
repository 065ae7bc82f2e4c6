"""The lab in a lesson, where its map is the plot."""

from svmgui.formats.lesson_file import built_in, open_lesson
from tests.gui.legibility import come_to_rest, faults_of
from tests.gui.test_legibility import project


def test_the_map_has_45_percent_of_a_projector_and_the_lab_is_whole_afterwards(user):
    project(user, (1280, 720), "en")
    user.window.tutor.start(open_lesson(built_in()[0]))
    come_to_rest(user)
    lab = user.window.workspace.lab
    area = lab.plane.view.drawn_figure().plots[0].area
    assert area.width() * area.height() * lab.plane.view.zoom**2 >= 0.45 * 1280 * 720
    user.key("T")
    assert lab.c_slider.isVisible()
    assert not lab.side.isVisible()

    user.session.end_lesson()
    user.view.show_tab("lab")
    assert faults_of(user) == []
    assert lab.form.isAncestorOf(lab.c_slider)
    assert lab.presets.isVisible()
