import xml.etree.ElementTree as ET

import pytest
from PySide6.QtCore import QCoreApplication, QFileInfo, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QAction, QScreen
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QFileIconProvider,
    QInputDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
    QWidget,
)

from svmgui.formats.lesson_file import built_in, open_lesson
from svmgui.gui.lab import Lab
from svmgui.gui.panels.base import Panel
from svmgui.gui.workspace.tabs import TAB_NAMES
from svmgui.locations import RESOURCES
from svmgui.teaching.views import VIEWS
from svmgui.view import LAYERS, View
from tests.gui.legibility import faults_of, painted_text
from tests.gui.test_legibility import SCALED, plot_share, project
from tests.gui.user import LEFT, PLAIN
from tests.scenes import blobs, li_hang

TEN_NAMES = [f"Malignant neoplasm, stage {k}" for k in range(10)]


def test_tabs_and_the_lab_are_made_when_they_are_asked_for(user):
    workspace = user.window.workspace
    assert (len(workspace.findChildren(Panel)), workspace.findChildren(Lab)) == (1, [])
    assert workspace.panels[-1].title == "Accuracy"
    assert workspace.tabs.currentWidget() is workspace.panels[0]
    bar = workspace.tabs.tabBar()
    QTest.mouseClick(bar, LEFT, PLAIN, bar.tabRect(2).center())
    user.settle()
    assert workspace.tabs.currentWidget().switcher.view.diagram.title == "Plane of w"
    assert (len(workspace.findChildren(Panel)), bar.count()) == (3, 6)


def test_one_key_shows_the_plot_alone(user):
    workspace = user.window.workspace
    user.show(li_hang(), View(2.0, 2.0, 9.0, 8.0))
    before = user.canvas.size()
    for way_back in ("Z", "Esc", None):
        user.key("Z")
        assert faults_of(user) == []
        assert plot_share(user) > 0.7
        assert user.canvas.names_classes
        user.key(way_back) if way_back else QTest.mouseClick(workspace.edge, LEFT)
        assert (faults_of(user), user.canvas.size()) == ([], before)

    user.key("Z")
    user.settle()
    user.press([4, 3])
    user.hover([2, 2])
    user.key("Esc")  # which abandons the drag first
    user.release([2, 2])
    assert (user.view.alone, user.scene.dataset.X[1].tolist()) == (True, [4, 3])

    user.key("Ctrl+L")
    user.key("Z")
    assert faults_of(user) == []
    assert workspace.lab.plane.width() > 0.9 * user.window.width()
    user.key("Esc")
    user.push("Hide answer")
    assert (user.scene.exercise.hidden, workspace.lab.side.isVisible()) == (True, True)


def test_a_hidden_answer_gives_the_plot_the_room(user):
    tabs = user.window.workspace.tabs
    user.show(li_hang())
    for ask in (lambda: user.push("Coordinates"), lambda: user.key("Ctrl+1"), lambda: None):
        user.key("H")
        assert (faults_of(user), tabs.isVisible(), plot_share(user) > 0.5) == ([], False, True)
        user.key("Z")
        user.key("Z")
        assert not tabs.isVisible()
        ask()
        if tabs.isVisible():
            assert [row[2:4] for row in user.table_text()][:1] == [["3", "3"]]
        user.key("H")
        assert tabs.isVisible()
    user.key("H")
    user.key("Ctrl+K")
    assert user.panel.form.isVisible()


def test_the_tabs_stay_for_a_view_that_has_more_than_the_answer(user):
    tabs = user.window.workspace.tabs
    user.show(li_hang())
    for name, k in [("derivation", 0), *((n, k) for n in TAB_NAMES[2:5] for k in range(VIEWS[n]))]:
        user.view.show_tab(name, k)
        user.key("H")
        stayed = tabs.isVisible()
        user.view.show_tab(name)
        user.settle()
        assert stayed == (tabs.currentWidget().switcher.view.diagram is not None), (name, k)
        user.key("H")


def test_a_collapsed_panel_returns_when_it_is_asked_for(user):
    workspace = user.window.workspace
    width, handle = workspace.tabs.width(), workspace.splitter.handle(1)

    def drag_shut():
        QTest.mousePress(handle, LEFT, PLAIN, QPoint(2, 100))
        QTest.mouseMove(handle, QPoint(width, 100))
        QTest.mouseRelease(handle, LEFT, PLAIN, QPoint(2, 100))

    for close, ask in (
        (drag_shut, lambda: user.key("Ctrl+1")),
        (drag_shut, lambda: user.push("Multipliers")),
        (lambda: user.key("T"), lambda: user.key("T")),
        (lambda: user.key("T"), lambda: user.key("Ctrl+3")),
    ):
        close()
        assert (faults_of(user), user.view.panel, workspace.tabs.isVisible()) == ([], False, False)
        ask()
        faults_of(user)
        assert (workspace.tabs.isVisible(), workspace.tabs.width()) == (True, width)


def test_the_first_screen_offers_the_lessons_and_the_card_tops_the_right_column(user):
    workspace, before = user.window.workspace, user.canvas.size()
    card, offer = workspace.lesson_bar, workspace.status.offer
    assert offer.isVisible()
    offer.menu().actions()[0].trigger()
    for lesson in built_in()[:3]:
        user.window.tutor.start(open_lesson(lesson))
        for _closed in (False, True):
            faults_of(user)
            corner = card.mapTo(workspace, card.rect().topRight())
            assert card.isVisible()
            assert (corner.x() > 1250, corner.y() < 60, 360 <= card.width() <= 700) == (True,) * 3
            user.key("T")
    user.session.end_lesson()
    assert (faults_of(user), user.canvas.size(), offer.isVisible()) == ([], before, False)


def test_layers_are_switched_in_a_menu_that_stays_open(user):
    menu = user.window.workspace.commands.layers
    user.key("V")
    for action in menu.actions()[: len(LAYERS)]:
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
    assert (menu.isVisible(), user.view.hidden_layers) == (True, set(LAYERS))
    QTest.keyClick(menu, Qt.Key.Key_V)
    user.key("Shift+V")
    assert (menu.isVisible(), user.view.hidden_layers) == (False, set())


def test_no_two_commands_share_a_key(user):
    keys = [key.toString() for action in user.window.actions() for key in action.shortcuts()]
    assert sorted(keys) == sorted(set(keys))


def test_projector_mode_follows_its_screen(user, monkeypatch):
    screen = user.window.screen()
    user.key("F5")
    user.settle()
    for size, text, announce in (
        ((1920, 1080), 27, lambda: screen.geometryChanged.emit(QRect())),
        ((1024, 768), 17, lambda: user.window.windowHandle().screenChanged.emit(screen)),
    ):
        monkeypatch.setattr(QScreen, "size", lambda _screen, size=size: QSize(*size))
        announce()
        user.settle()
        assert user.window.workspace.toolbar.font().pixelSize() == text


@pytest.mark.parametrize("projector", [False, True])
def test_classes_are_named_on_a_small_screen(user, projector):
    if projector:
        project(user, SCALED, "en")
    for size in ((1100, 600), SCALED):  # as the corner is dragged in
        user.window.resize(*size)
        faults_of(user)
    for names in (["malignant", "benign"], [*"abcdefghij"], TEN_NAMES):
        user.show(blobs(names, 2))
        user.view.set_alone(names == TEN_NAMES and projector)
        faults_of(user)
        workspace = user.window.workspace
        painted = painted_text(workspace)
        lines = (*painted[workspace.class_key], *painted[user.canvas.viewport()])
        shown = {line.words for line in lines}
        shown |= {chip.text() for chip in workspace.toolbar.classes.buttons if chip.isVisible()}
        for name in names:  # whose middle may give way
            assert any(text[:5] == name[:5] and text[-5:] == name[-5:] for text in shown), name
        assert user.window.size().toTuple() == SCALED


def test_qt_speaks_chinese_too(preferences, qtbot, tmp_path):
    preferences.set_language("zh")
    box, number, field = QMessageBox(detailedText="1"), QInputDialog(), QLineEdit()
    files = QFileDialog(directory=str(tmp_path))
    texts = [QFileIconProvider().type(QFileInfo(tmp_path))]
    for widget in (box, number, files, field.createStandardContextMenu()):
        qtbot.addWidget(widget)
        widget.show()
        for kind in (QLabel, QAbstractButton, QAction):
            texts += [each.text() for each in widget.findChildren(kind)]
        texts += [each.toolTip() for each in widget.findChildren(QWidget)]
        widget.hide()
    assert len(texts) > 30
    assert [text for text in texts if text and text.isascii()] == []

    for context in ET.parse(RESOURCES / "translations" / "qt-zh.ts").iter("context"):
        for message in context.iter("message"):
            said = QCoreApplication.translate(context.findtext("name"), message.findtext("source"))
            assert said == message.findtext("translation"), "run pyside6-lrelease"
    preferences.set_language("en")
    assert QApplication.translate("QFileDialog", "&Look in:") == "&Look in:"
