"""Features that were made apart, used at the same time."""

from PySide6.QtWidgets import QApplication

from svmgui.formats.lesson_file import built_in, open_lesson
from svmgui.formats.writing import DPI
from svmgui.gui.storage.exports import Exports
from svmgui.teaching.markup import as_plain
from tests.gui.legibility import come_to_rest
from tests.gui.test_legibility import project
from tests.scenes import li_hang


def test_two_models_are_whole_on_a_small_projector_and_a_tab_names_its_own(user):
    project(user, (1024, 768), "en")
    user.key("D")
    come_to_rest(user)
    workspace = user.window.workspace
    for canvas in (workspace.canvases.first, workspace.canvases.second):
        assert canvas.width() == canvas.parentWidget().width()
    assert not workspace.model_in_tab.isVisible()
    user.open_tab("Kernel")
    assert workspace.model_in_tab.isVisible()
    assert workspace.model_in_tab.text() == "A: C-SVM · Linear"

    user.key("V")
    layers, second = QApplication.activePopupWidget(), workspace.canvases.second
    anchor = second.mapToGlobal(second.rect().topRight()).x()
    assert layers.x() >= min(anchor, layers.screen().geometry().right() - layers.width())
    layers.close()


def test_the_perceptron_says_that_it_is_hidden(user):
    user.menu("Show the Perceptron")
    user.key("H")
    user.settle()
    assert user.window.workspace.perceptron_bar.progress.text() == "The answer is hidden."


def test_a_caption_in_the_strip_has_symbols_for_commands():
    latex = r"\min \frac12 \lVert \mathbf{w} \rVert^2, \alpha_{i} \geq 0"
    assert as_plain(latex) == "min 1/2 ‖ w ‖^2, α_i ≥ 0"


def test_in_the_lab_the_picture_that_is_exported_is_its_map(user):
    user.view.show_tab("lab")
    user.settle()
    exports = user.window.findChild(Exports)
    exports.export_figure("")
    user.wait(lambda: not exports.busy)
    copied = QApplication.clipboard().image()
    wanted = user.window.workspace.lab.plane.view.export().image(DPI)
    assert copied.convertToFormat(wanted.format()) == wanted


def test_asking_again_for_the_answer_form_gives_it_the_keys(user):
    user.show(li_hang())
    user.key("Ctrl+K")
    user.canvas.setFocus()
    user.key("Ctrl+K")
    assert user.panel.form.isAncestorOf(QApplication.focusWidget())


def test_the_choices_for_tuning_fit_beside_a_lesson_on_the_desk(user):
    user.window.tutor.start(open_lesson(built_in()[12]))
    user.window.tutor.go(1)
    come_to_rest(user)
    search = user.window.workspace.tabs.currentWidget().search
    lists = [each for each in (search.scorer, search.method) if each.isVisible()]
    assert lists
    assert all(each.width() >= each.sizeHint().width() for each in lists)
