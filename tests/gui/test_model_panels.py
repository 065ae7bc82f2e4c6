"""The panels with the models other than the C-SVM, and with two models."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.dataset import Generator, Split
from svmgui.gui.panels import PANELS
from svmgui.gui.panels.base import DiagramPanel
from svmgui.gui.panels.multipliers.rows import Field
from svmgui.models.model import SVMS
from svmgui.models.validation import winner
from svmgui.scene import Scene
from svmgui.teaching.generators import generate
from svmgui.teaching.views import VIEWS
from tests.gui.user import LEFT, PLAIN
from tests.scenes import blobs, li_hang, scene

OTHERS = [name for name in SVMS if name != "c-svc"]


def tuned(state, **values):
    return state.with_model(state.model.tuned(**values))


def line():
    """The flattest tube of half-width 1/2 that holds these points has f(x) = x/2 + 1/2."""
    return tuned(scene([[0, 0], [1, 1], [2, 2]], "aab").with_svm("svr"), epsilon=0.5)


def states_of(name):
    typed = blobs("ab", 4)
    rng = np.random.default_rng(0)
    states = [
        Scene(),
        scene([[0, 0], [0, 0]], "ab"),
        blobs("ab", 3, spread=2, kernel="rbf", weights=[0, 1, 2, 0.5, 1, 9]).standardised(),
        blobs("abc", 6).held_out(0.3, 0),
        scene(rng.normal(size=(16, 4)), "ab" * 8, kernel="rbf"),
        typed.with_model(typed.model.with_formula("x1 - 2*z2")),
    ]
    return [state.with_svm(name) for state in states]


def titles(user):
    columns = user.table.lines.rows.columns
    return [columns[k].name for k in Field if not user.table.isColumnHidden(k)]


def shown(figures):
    return {title: value.text() for title, value in figures.values.items()}


def choose(box, text):
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def open_view(user, name, index):
    user.view.show_tab(name, index)
    user.settle()
    return user.window.workspace.tabs.currentWidget()


def each_view(user, tab):
    """The panel, as it shows each of its views in turn."""
    panel = open_view(user, tab, 0)
    yield panel
    for k in range(1, VIEWS[tab]):
        if isinstance(panel, DiagramPanel):  # which spares laying out the window again
            panel.switcher.choose(k)
            user.wait(lambda: not panel.switcher.worker.busy)
        else:
            open_view(user, tab, k)
        yield panel


@pytest.mark.parametrize("name", OTHERS)
def test_every_view_shows_each_model_or_says_why_not(user, name):
    """The regression is seen in Chinese. Its English is read in the tests below."""
    user.session.preferences.set_language("zh" if name == "svr" else "en")
    user.settle()
    for state in states_of(name):
        user.show(state)
        user.view.select(state.dataset.ids[:1].tolist())
        for tab in (kind.title.lower() for kind in PANELS):
            for panel in each_view(user, tab):
                panel.repaint()  # now, so that the event loop does not paint it again
                for switcher in (each for each in panel.switchers if each.isVisible()):
                    view = switcher.view
                    assert switcher.caption.text() if view.diagram else view.unavailable_reason
        assert user.window.size().toTuple() == (1280, 720)


def test_a_regression_is_typed_in_and_read_off(user):
    user.show(tuned(Scene().with_svm("svr"), epsilon=0.5))
    assert titles(user) == ["id", "x1", "target", "alpha", "alpha*", "f(x)", "slack", "position"]
    assert not user.panel.entry.kind.isVisible()
    for number in "012":
        user.type_into(user.panel.entry.fields[0], number)
        user.type_into(QApplication.focusWidget(), number)
    user.settle()
    assert user.table_text() == [
        ["1", "0", "0", "0", "1/4 = 0.25", "0.500", "0", "on the edge"],
        ["3", "2", "2", "1/4 = 0.25", "0", "1.500", "0", "on the edge"],
        ["2", "1", "1", "0", "0", "1.000", "0", "in the tube"],
    ]
    assert user.panel.headline.text().startswith("Point 3 is on the upper edge")
    assert user.panel.certificate.verdict.text() == "✓"
    assert shown(user.panel.certificate.figures)["Outside the tube"] == "0"


def test_a_target_is_typed_in_the_table(user):
    user.show(line())
    QTest.mouseClick(user.table.viewport(), LEFT, PLAIN, user.cell(2, Field.TARGET))
    user.key("7")
    user.type_into(QApplication.focusWidget(), "7/2")
    user.wait(lambda: user.scene.dataset.t.tolist() == [0, 3.5, 2])
    assert user.scene.dataset.X.tolist() == [[0], [1], [2]]


@pytest.mark.parametrize("name", ["nu-svc", "one-class"])
def test_nu_is_shown_between_its_two_shares(user, name):
    user.show(blobs("ab", spread=2, kernel="rbf").with_svm(name))
    errors, nu, support, *others = shown(user.panel.certificate.about_nu).values()
    assert nu == "0.5   ≤"
    assert float(errors.rstrip("≤")) <= 0.5 <= float(support)
    assert ("class" in titles(user)) == bool(others) == (name == "nu-svc")
    user.show(li_hang())
    assert not user.panel.certificate.about_nu.isVisible()


def test_the_conditions_unfold_and_stay_so(user):
    certificate, height = user.panel.certificate, user.table.height()
    assert not certificate.conditions[0][1].isVisible()
    QTest.mouseClick(certificate.fold, LEFT)
    user.wait(lambda: user.table.height() < height)
    user.session.preferences.set_language("zh")  # which builds the panels anew
    user.settle()
    assert user.panel.certificate.conditions[0][1].isVisible()


def test_two_models_share_the_table(user):
    state = li_hang()
    user.show(replace(state, models=(state.model, state.model.tuned(C=0.1))))
    assert titles(user)[-3:] == ["alpha A", "alpha B", "support"]
    assert [(row[0], *row[-3:]) for row in user.table_text()] == [
        ("1", "1/4 = 0.25", "C = 0.1", "both"),
        ("3", "1/4 = 0.25", "C = 0.1", "both"),
        ("2", "0", "0", "neither model"),
    ]
    assert user.panel.headline.text() == "Support vectors that the two models share: 2."
    user.view.select([3])
    assert user.panel.headline.text().startswith("A:  Point 3 is on the margin")
    assert user.panel.detail.text().startswith("B:  Point 3 is")
    user.table.copy()
    assert "alpha A\talpha B" in QApplication.clipboard().text()


def test_a_regression_is_judged_and_tuned(user):
    user.show(generate(Generator("curve", 0.2), 14, 0).held_out(0.3, 0))
    panel = open_view(user, "accuracy", 1)
    metrics, diagram = user.session.frame.fit.metrics(Split.TEST), panel.targets.view.diagram
    assert shown(panel.figures[Split.TEST])["Test RMSE"].startswith(f"{metrics.rmse:.3g}")
    assert np.array_equal(diagram.points[:, 1], metrics.predicted)
    user.click_in(panel.targets.view, diagram.points[0])
    assert user.view.selection == {diagram.ids[0]}
    chart = open_view(user, "accuracy", 0).search.chart
    user.wait(lambda: chart.complete and not panel.search.running)
    assert panel.search.scorer.currentText() == "RMSE"
    user.push("Use the best")
    assert user.scene.model.values == chart.search.model(winner(chart.scores)).values


def test_nu_is_tuned_without_starting_the_search_again(user):
    user.show(blobs("ab", 6, spread=2).with_svm("nu-svc"))
    view = open_view(user, "accuracy", 0).search
    user.wait(lambda: view.chart.complete and not view.running)
    search = view.chart.search
    user.click_in(view.chart, [2, 0.95])
    user.settle()
    assert user.scene.model.values["nu"] == search.caps[2]
    assert (view.chart.search, view.chart.own_cell) == (search, (0, 2))


@pytest.mark.parametrize(
    ("state", "rows", "expected"),
    [
        (line(), "x1\n4\n-1", ["2.5", "0"]),
        (blobs("a", 9, kernel="rbf").with_svm("one-class"), "x1,x2\n50,50", ["outlier"]),
    ],
    ids=["svr", "one-class"],
)
def test_new_rows_are_predicted(user, state, rows, expected):
    user.show(state)
    lines = open_view(user, "accuracy", 3).predictions.lines
    QApplication.clipboard().setText(rows)
    user.push("Paste")
    user.wait(lambda: lines.fit is not None and lines.rowCount() > 0)
    assert [lines.index(k, 1).data() for k in range(lines.rowCount())] == expected


def test_a_point_is_picked_on_the_hinge_and_errors_stay_under_their_bound(user):
    user.show(blobs("ab", spread=2.5))
    switcher, solution = open_view(user, "accuracy", 4).losses, user.session.frame.solution
    worst = int(solution.margins.argmin())
    user.click_in(switcher.view, [solution.margins[worst], solution.slack[worst]])
    assert user.view.selection == {worst + 1}
    user.push("Leave one out")
    user.settle()
    result = switcher.view.diagram.result
    assert worst in result.errors
    assert result.error_rate <= result.bound == len(solution.support) / 24
    user.show(blobs("ab", 501))
    open_view(user, "accuracy", 4).losses.choose(1)
    user.settle()
    assert "would take too long" in switcher.view.unavailable_reason


def test_leaving_points_out_can_be_cancelled(user):
    user.show(blobs("ab", 500, spread=4, kernel="rbf"))
    view = open_view(user, "accuracy", 4).losses
    user.push("Leave one out")
    user.wait(view.progress.isVisible)
    user.push("Cancel", view)
    user.wait(lambda: not view.progress.isVisible())
    assert (view.index, view.view.diagram.title) == (0, "Losses")
