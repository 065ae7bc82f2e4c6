"""The dialogs and the tabs, with one feature and with many."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.formats.scene_file import SceneFile, write_scene
from svmgui.gui.dialogs.features import FeaturesDialog
from svmgui.gui.panels.multipliers.rows import Field
from tests.gui.test_files import picks  # noqa: F401
from tests.gui.test_views import diagram
from tests.gui.user import LEFT, PLAIN
from tests.scenes import scene, train

X = np.random.default_rng(0).normal(size=(12, 5)).round(2)
BIRDS = "id,bill,wing,mass,island,class\n" + "".join(
    f"{k + 1},{a},{b},{4000 + 500 * c},{['north', 'south', ''][k % 3]},{'ab'[k % 2]}\n"
    for k, (a, b, c) in enumerate(X[:, :3].tolist())
)


@pytest.fixture
def birds(user, picks):  # noqa: F811
    def fill_in(dialog):
        user.wait(dialog.open_button.isEnabled)
        items = dialog.features.items
        assert [items.item(k).text() for k in (0, 4)] == [
            "id  –  row number",
            "island  –  text: one indicator for each value",
        ]
        assert (items.ticked, dialog.standardise.isChecked()) == ([1, 2, 3], True)
        user.push("None", dialog)
        assert not dialog.open_button.isEnabled()
        user.push("All", dialog)
        user.wait(dialog.open_button.isEnabled)
        user.push("Open", dialog)

    picks("birds.csv", BIRDS)
    user.will_answer(fill_in)
    user.key("Ctrl+O")
    user.wait(lambda: len(user.scene) == 12)
    user.settle()


def test_an_import_takes_every_usable_column_and_suits_the_model_to_them(user, birds):
    assert user.scene.dataset.features == ("bill", "wing", "mass")
    assert user.scene.model.scaling
    assert user.scene.model.with_kernel("rbf").values["gamma"] == 0.33


def test_the_features_dialog_warns_of_the_points_that_a_feature_would_cost(user, birds):
    def fill_in(dialog):
        dialog.features.items.item(3).setCheckState(Qt.CheckState.Checked)
        assert dialog.message.text() == "4 points lack a value and will be left out."
        dialog.standardise.setChecked(False)
        user.push("OK", dialog)

    user.will_answer(fill_in)
    chosen = FeaturesDialog(user.window, user.session.theme, user.scene).ask()
    assert (len(chosen), chosen.dataset.features[-1]) == (8, "island=north")
    assert chosen.model.scaling is None


def test_a_file_that_opens_at_once_is_standardised_if_it_needs_that(user, picks):  # noqa: F811
    picks("a.csv", "bill,mass,kind\n40.5,3000,a\n45.5,5000,b\n")
    user.key("Ctrl+O")
    user.settle()
    assert user.scene.points.tolist() == [[-1, -1], [1, 1]]


def test_900_columns_fit_a_small_screen(user, picks):  # noqa: F811
    def fill_in(dialog):
        user.wait(dialog.open_button.isEnabled)
        size = dialog.sizeHint()
        assert (size.width() <= 1366, size.height() <= 700) == (True, True)
        user.push("Open", dialog)

    wide = np.random.default_rng(0).normal(size=(30, 900)).round(3).tolist()
    picks("a.csv", "\n".join(",".join([*map(str, x), "ab"[k % 2]]) for k, x in enumerate(wide)))
    user.will_answer(fill_in)
    user.key("Ctrl+O")
    user.wait(lambda: user.scene.dataset.X.shape == (30, 900))
    user.assert_shows_a_fresh_solve()


def test_a_scene_with_many_features_opens_as_it_is(user, picks):  # noqa: F811
    picks("a.svm.json", write_scene(SceneFile(saved := scene(X, "ab" * 6, C=7.0))))
    user.key("Ctrl+O")
    user.settle()
    assert user.scene.same_as(saved)


def test_the_table_scrolls_through_the_features_and_edits_them_in_their_units(user):
    user.show(scene(X, "ab" * 6).standardised())
    user.push("→", user.panel)
    point = user.table.lines.id_at(0)
    assert float(user.table_text()[0][3].replace("−", "-")) == X[point - 1, 3]
    QTest.mouseClick(user.table.viewport(), LEFT, PLAIN, user.cell(0, Field.X2))
    user.key("7")
    user.type_into(QApplication.focusWidget(), "7.5")
    user.wait(lambda: bool(user.scene.dataset.X[point - 1, 3] == 7.5))


def test_a_point_with_many_features_is_typed_one_after_another(user):
    user.show(scene(X, "ab" * 6).standardised())
    user.panel.entry.fields[0].setFocus()
    for text in ("1", "2", "", "four", "5"):
        user.type_into(QApplication.focusWidget(), text)
    assert (len(user.scene), QApplication.focusWidget().text()) == (12, "four")
    user.type_into(QApplication.focusWidget(), "4")
    user.push("Add")
    assert user.scene.dataset.X[-1].tolist() == pytest.approx([1, 2, X[:, 2].mean(), 4, 5])


def test_points_on_a_line_are_typed_in_and_lifted_onto_a_parabola(user):
    user.menu("New on a Line")
    user.settle()
    for text in ("-2", "2", "0"):
        if text == "0":
            QTest.mouseClick(user.panel.entry.kind, LEFT)
        user.type_into(user.panel.entry.fields[0], text)
    user.settle()
    assert [line[2] for line in user.table_text()] == ["−2", "2", "0"]
    assert "parted by a straight line" in diagram(user, user.open_tab("Kernel").switcher, 1).caption


def test_w_is_shown_by_feature_and_a_plane_says_why_it_cannot_be(user):
    user.show(state := scene(X, "ab" * 6))
    switcher, w = user.open_tab("Geometry").switcher, train(state).solutions[0].w
    assert "exactly two features" in switcher.view.unavailable_reason
    bars = diagram(user, switcher, 3)
    assert dict(zip(bars.names, bars.w, strict=True)) == {f"x{k + 1}": w[k] for k in range(5)}


def test_the_probe_explains_the_selected_point(user):
    user.show(state := scene(X, "ab" * 6, kernel="rbf"))
    user.view.select([3])
    probe = diagram(user, user.open_tab("Kernel").switcher, 3)
    assert sum(probe.terms) == pytest.approx(train(state).decisions[0, 2])
