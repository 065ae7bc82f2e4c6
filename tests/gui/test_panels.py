from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.core.kernels import KERNELS
from svmgui.dataset import Generator
from svmgui.gui.panels import PANELS
from svmgui.gui.panels.multipliers import painting
from svmgui.gui.panels.multipliers.rows import COORDINATES, Field
from svmgui.gui.workspace.tabs import TAB_NAMES
from svmgui.models.model import Model
from svmgui.scene import Scene
from svmgui.teaching.generators import generate
from svmgui.teaching.views import VIEWS
from svmgui.view import View
from tests.gui.user import LEFT, PLAIN
from tests.scenes import AWKWARD_NAMES, blobs, li_hang, scene

WIDE = View(2.0, 2.0, 9.0, 8.0)
STATES = [
    Scene(),
    scene([[0, 0]], "a"),
    scene([[0, 0], [0, 0]], "ab", hard=True),
    scene([[0, 0], [0, 0]], "ab"),
    li_hang(),
    scene([[1, 0], [3, 1], [0, 0], [-2, 1]], "aabb", C=0.05),
    scene(1e-30 * li_hang().dataset.X + 1e-27, "aab", hard=True),
    *(blobs("ab", spread=2, kernel=name) for name in KERNELS),
    blobs("ab", 3, spread=2, weights=[0, 1, 2, 0.5, 1, 9], class_weight="balanced").standardised(),
    blobs("ab", 3, spread=0.5, weights=[0, 1, 2, 0.5, 1, 9], hard=True),
    blobs(AWKWARD_NAMES, 3).held_out(0.3, 0),
    scene([[0], [1], [3], [-2]], "aabb", kernel="rbf"),
    scene([[0], [1], [3]], "aab", hard=True),
    scene(np.random.default_rng(0).normal(size=(20, 40)), "ab" * 10).standardised(),
    scene(np.random.default_rng(0).normal(size=(15, 3)), "abc" * 5, kernel="poly"),
]
EVERY_VIEW = [(name, k) for name in TAB_NAMES for k in range(VIEWS[name])]
LOOKS = [(False, "en"), (True, "zh"), (True, "en"), (False, "zh")]


@pytest.mark.parametrize("look", range(len(LOOKS)))
def test_every_panel_copes_with_every_state(preferences, request, look):
    """The states are shared out among the themes and languages."""
    dark, language = LOOKS[look]
    preferences.set_dark(dark)
    preferences.set_language(language)
    user = request.getfixturevalue("user")
    tabs = user.window.workspace.tabs
    for state in STATES[look :: len(LOOKS)]:
        user.show(state)
        user.view.select(state.dataset.ids[:1].tolist())
        for name, k in EVERY_VIEW:
            tabs.setUpdatesEnabled(False)  # so that a view is painted once, when it is ready
            user.view.show_tab(name, k)
            user.settle()
            tabs.setUpdatesEnabled(True)
            image = (panel := tabs.currentWidget()).grab().toImage()
            assert len({image.pixel(x, 20) for x in range(400)}) > 1
            for each in (each for each in panel.switchers if each.isVisible()):
                assert each.caption.text() if each.view.diagram else each.view.unavailable_reason
            assert user.window.size().toTuple() == (1280, 720)


def test_a_hidden_panel_does_no_work(user, monkeypatch):
    refreshed = set()
    for panel in user.window.workspace.panels:
        monkeypatch.setattr(panel, "refresh", partial(refreshed.add, panel.title))
    for k, kind in enumerate(PANELS[:2]):
        user.open_tab(kind.title)
        refreshed.clear()
        user.click([k, 0])
        user.settle()
        assert refreshed == {kind.title}


def test_a_textbook_exercise_is_typed_in_and_read_off(user):
    user.menu("New")
    entry = user.panel.entry
    for x1, x2 in (("3", "3"), ("4", "3"), ("1", "2/2")):
        if x1 == "1":
            QTest.mouseClick(entry.kind, LEFT)
        user.type_into(entry.fields[0], x1)
        user.type_into(QApplication.focusWidget(), x2)
    user.settle()
    assert user.table_text() == [
        ["1", "+1", "3", "3", "1/4 = 0.25", "1.000", "0", "on the margin"],
        ["3", "−1", "1", "1", "1/4 = 0.25", "1.000", "0", "on the margin"],
        ["2", "+1", "4", "3", "0", "1.500", "0", "outside"],
    ]
    certificate = user.panel.certificate
    assert [v.text() for v in certificate.figures.values.values()] == [
        "0.25",
        "0.25",
        "0",
        "0",
        "2 of 3",
        "0",
    ]
    assert "".join(mark.text() for mark, _formula in certificate.conditions) == "✓✓✓✓✓"


def test_a_tiny_multiplier_is_not_shown_as_zero(user):
    user.show(scene(1e11 * li_hang().dataset.X, [1, 1, -1], hard=True))
    assert user.table_text()[0][4] == "2.5e-23"


def test_a_coordinate_is_typed_in_the_table(user):
    user.show(li_hang())
    QTest.mouseClick(user.table.viewport(), LEFT, PLAIN, user.cell(1, 2))
    user.key("-")
    editor = QApplication.focusWidget()
    assert editor.text() == "-"
    user.type_into(editor, "1/3")
    user.wait(lambda: bool(user.scene.dataset.X[2, 0] == 1 / 3))


def test_hover_and_selection_link_table_and_canvas(user):
    user.show(li_hang(), WIDE)
    user.hover([4, 3])
    assert user.view.hover == 2
    user.click([4, 3])
    assert [index.row() for index in user.table.selectionModel().selectedRows()] == [2]
    assert user.panel.headline.text() == "Point 2 is outside the margin, so its α is 0."
    plain = user.colour_at([1.17, 1])
    QTest.mouseMove(user.table.viewport(), user.cell(1, 0))
    assert user.view.hover == 3
    QTest.mouseClick(user.table.viewport(), LEFT, PLAIN, user.cell(1, 0))
    assert user.view.selection == {3}
    assert user.colour_at([1.17, 1]) != plain


def test_rows_hold_still_during_a_drag(user):
    user.show(li_hang(), WIDE)
    user.press([4, 3])
    user.hover([2, 2])
    user.settle()
    assert [(row[0], row[4] != "0") for row in user.table_text()] == [
        ("1", False),
        ("3", True),
        ("2", True),
    ]
    user.release([2, 2])
    assert [row[0] for row in user.table_text()] == ["2", "3", "1"]


def test_sort_and_copy(user):
    user.show(li_hang())
    header = user.table.header
    QTest.mouseClick(header.viewport(), LEFT, PLAIN, QPoint(header.sectionPosition(2) + 15, 10))
    assert [row[2] for row in user.table_text()] == ["1", "3", "4"]
    user.key("Ctrl+C")
    lines = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert [line[0] for line in lines] == ["id", "3", "1", "2"]
    assert float(lines[1][lines[0].index("alpha")]) == pytest.approx(0.25)


def test_no_number_is_cut_short_wherever_the_table_is_scrolled(user):
    user.show(generate(Generator("overlap", 1.0), 400, 0).with_model(Model().tuned(C=12.5)))
    table, theme = user.table, user.session.theme
    table.setFixedWidth(560)
    table.scrollToBottom()
    table.refresh()  # fits the columns to rows with α = 0 and ξ = 0
    table.scrollToTop()
    for field in (field for field in Field if not table.isColumnHidden(field)):
        start, end = painting.text_span(theme, field, 0, table.columnWidth(field))
        text = painting.cell_text(theme, table.lines.rows, table.lines.order[0], field)
        assert text.width <= end - start + painting.PADDING


@pytest.mark.parametrize(
    "edit",
    [
        lambda user: user.click([4, -1]),
        lambda user: user.drag([4, 3], [4.5, 2]),
        lambda user: user.key("Del"),
        lambda user: user.key("Ctrl+Z"),
        lambda user: user.push("Soft"),
    ],
    ids=["add", "drag", "delete", "undo", "soften"],
)
def test_after_an_edit_the_table_shows_the_support_vectors(user, edit):
    user.click([4, 3])
    user.settle()
    assert user.table.rowAt(0) == 0
    user.key("Esc")
    user.click([4, 3])
    assert user.table.rowAt(0) > 0  # a point that is only selected is brought into view
    edit(user)
    user.settle()
    assert user.table.rowAt(0) == 0


def test_the_table_keeps_its_place_while_it_is_edited(user):
    user.table.scrollToBottom()
    QTest.mouseClick(user.table.viewport(), LEFT, PLAIN, user.cell(38, 0))
    user.key("Del")
    user.settle()
    assert (len(user.scene), user.table.rowAt(0) > 20) == (39, True)


@pytest.mark.parametrize("stride", [2, 40])
def test_a_scattered_selection_is_changed_line_by_line_in_the_table(user, stride):
    user.show(blobs("ab", 150, spread=2.2))
    table, lines = user.table, user.table.lines
    chosen = {lines.id_at(line) for line in range(0, 300, stride)}
    user.view.select(chosen)
    assert len(table.selectionModel().selection().toList()) < 10  # Qt is slow with many

    def click(line, keys):
        place = table.visualRect(lines.index(line, 0)).center()
        QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, keys, place)

    for line in (0, 1, 3, 1, 0):
        click(line, Qt.KeyboardModifier.ControlModifier)
        chosen ^= {lines.id_at(line)}
        assert user.view.selection == chosen
    click(3, PLAIN)
    assert user.view.selection == {lines.id_at(3)}


@pytest.mark.parametrize(
    ("state", "banner", "panel"),
    [
        (
            scene([[0, 0], [2, 2], [1, 1]], "aab", hard=True),
            "Not separable: no hard margin exists.",
            "The dual has no maximum, so no α is optimal.",
        ),
        (
            scene([[0, 0], [2, 2]], "aa"),
            "All points are in class a.",
            "There is no solution, so no point has an α.",
        ),
        (
            scene([[0, 0], [2, 2], [1, 1]], "aab"),
            "w = 0, so no boundary exists.",
            "Select a point to see why its α is what it is.",
        ),
    ],
)
def test_the_note_under_the_table_does_not_repeat_the_banner(user, state, banner, panel):
    user.show(state)
    assert (user.canvas.banner.headline.text(), user.panel.headline.text()) == (banner, panel)


def test_enter_takes_a_typed_cell_before_the_focus_can_move_on(user):
    user.show(li_hang())
    table, point = user.table, user.table.lines.id_at(0)
    user.activate()
    table.setFocus()
    table.setCurrentIndex(table.lines.index(0, COORDINATES[0]))
    QTest.keyClick(table, Qt.Key.Key_F2)
    user.type_into(table.focusWidget(), "7.5")
    assert user.scene.dataset.X[point - 1, 0] == 7.5
    user.canvas.setFocus()
    user.settle()  # in which Qt would warn of a second commit
