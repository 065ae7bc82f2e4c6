import numpy as np
import pytest
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmgui.dataset import Generator, Split
from svmgui.gui.plotting.layers import Layer
from svmgui.models import validation
from svmgui.models.validation import Search, winner
from svmgui.teaching.generators import generate
from tests.gui.test_files import picks  # noqa: F401
from tests.gui.user import LEFT, PLAIN
from tests.scenes import blobs, li_hang, scene, train


@pytest.fixture
def accuracy(user):
    user.show(generate(Generator("overlap", 1.1), 40, seed=0))
    return user.open_tab("Accuracy")


def choose(box, index):
    box.setCurrentIndex(index)
    box.activated.emit(index)


def scores_of(state, scorer):
    trials = Search.of(state.dataset, state.model).trials(lambda _share: None)
    return {cell: trial.score(scorer) for cell, trial in trials}


def test_test_points(user, accuracy):
    for button, count in (("Hold out", 12), ("Train on them too", 0), ("Draw fresh", 100)):
        user.push(button)
        user.settle()
        assert user.scene.dataset.is_test.sum() == count
    right = np.trace(accuracy.confusion.counts)
    shown = accuracy.figures[Split.TEST].values["Test accuracy"]
    assert shown.text() == f"{right}.0%  ({right} of 100)"


def test_the_search_fills_in_can_be_cancelled_and_applies_a_cell(user, accuracy):
    chart = accuracy.search.chart
    user.push("Cancel", accuracy)
    assert not accuracy.search.running
    user.push("Start", accuracy)
    user.wait(lambda: chart.complete)
    user.click_in(chart, [3, 0.95])
    user.settle()
    assert chart.search.caps[3] == user.scene.model.svm.C
    assert chart.complete
    user.click([0.5, -2])
    user.wait(lambda: not chart.complete)


def test_another_scorer_needs_no_refit_and_its_winner_is_a_click_away(user, accuracy):
    view, chart = accuracy.search, accuracy.search.chart
    user.wait(lambda: chart.complete and not view.running)
    search, expected = chart.search, scores_of(user.scene, "auc")
    choose(view.scorer, 3)
    assert (chart.scores, view.running) == (expected, False)
    user.push("Use the best")
    user.settle()
    assert user.scene.model.values == search.model(winner(expected)).values
    assert (chart.search, view.running, view.use_best.isEnabled()) == (search, False, False)


def test_a_model_between_the_cells_shows_its_own_score_and_hovering_moves_nothing(user):
    user.show(blobs("ab", spread=2, kernel="rbf", gamma=5.0, C=2.0))
    view = user.open_tab("Accuracy").search
    chart = view.chart
    user.wait(lambda: chart.complete)
    user.settle()
    own = chart.search.trial(user.scene.model, lambda _share: None).score("accuracy")
    assert chart.own_cell is None
    assert view.own.text() == f"This model, C = 2, γ = 5:  {own.validation:.1%}"
    QTest.qWait(1)
    before = chart.geometry(), chart.drawn_figure().plots[0].area, chart.grab().toImage()
    QTest.mouseMove(chart.viewport(), user.pixel_in(chart, [0, 0]))
    QTest.qWait(1)
    assert (chart.geometry(), chart.drawn_figure().plots[0].area) == before[:2]
    assert chart.grab().toImage() != before[2]


@pytest.mark.parametrize(
    ("C", "gamma", "cells"),
    [(2.0, 5.0, (2, 2)), (1.0, 0.5, (1, 2)), (1100.0, 1.0, (1, 1))],
)
def test_the_dashed_frame_follows_the_edges_of_the_cells(user, monkeypatch, C, gamma, cells):
    user.show(blobs("ab", spread=2, kernel="rbf", gamma=gamma, C=C))
    chart, frames = user.open_tab("Accuracy").search.chart, []
    monkeypatch.setattr(Layer, "dashes", lambda _layer, lines, *_style: frames.extend(lines))
    chart.redraw()
    chart.drawn_figure()
    assert frames[-1] % 1 == pytest.approx(0.5)
    assert np.ptp(frames[-1], axis=0) == pytest.approx(cells)


def test_a_sample_is_owned_up_to(user, monkeypatch):
    monkeypatch.setattr(validation, "MAX_POINTS", 50)
    user.show(blobs("ab", 50))
    assert "a sample of 50 of the 100" in user.open_tab("Accuracy").search.caption.text()


def test_validation_points_are_loaded_used_and_removed(user, accuracy, picks):  # noqa: F811
    view = accuracy.search
    picks("validation.txt", "0 3 1\n-3 -3 -1\n2 2 -1\n")
    choose(view.method, 1)
    user.settle()
    user.wait(lambda: view.chart.complete)
    assert view.chart.scores == scores_of(user.scene, "accuracy")
    assert "3 validation points" in view.caption.text()
    choose(view.method, 0)
    assert view.chart.search.held_out == 40
    choose(view.method, 2)
    assert len(user.scene) == 40


def test_a_cell_of_the_confusion_matrix_selects_its_points(user, accuracy):
    user.push("Hold out")
    user.push("By class")
    user.settle()
    dataset, confusion = user.scene.dataset, accuracy.confusion
    predicted = train(user.scene).predictions
    for index, rows in ((1, dataset.is_test), (0, dataset.is_training)):
        choose(accuracy.points, index)
        confusion.drawn_figure()
        for (true, guess), box in confusion.cells.items():
            QTest.mouseClick(confusion.viewport(), LEFT, PLAIN, box.center().toPoint())
            wanted = rows & (dataset.target == true) & (predicted == guess)
            assert user.view.selection == set(dataset.ids[wanted].tolist())


def test_balanced_weights_find_a_rare_class(user):
    X = np.random.default_rng(0).normal(size=(100, 2))
    X[90:] += 1
    user.show(scene(X, "a" * 90 + "b" * 10))
    confusion, rare = user.open_tab("Accuracy").confusion, user.scene.dataset.classes.index("b")
    user.push("By class")
    found = confusion.counts[rare, rare]
    user.window.workspace.panels[-1].classes.balanced.click()
    user.settle()
    assert confusion.counts[rare, rare] > found


@pytest.mark.parametrize(("index", "corner"), [(0, [1, 1]), (1, [1, 0.5])])
def test_the_threshold_is_dragged_along_a_curve(user, accuracy, index, corner):
    user.push("Curves")
    switcher, before = accuracy.curves.switcher, user.scene
    switcher.choose(index)
    user.settle()
    classifier = train(before)
    recall = classifier.metrics().recall[classifier.labels[1]]
    assert switcher.view.diagram.readout.startswith(f"f ≥ 0:  recall {recall:.1%}")
    user.click_in(switcher.view, corner)
    assert "recall 100.0%,  precision 50.0%,  false alarms 20" in switcher.view.diagram.readout
    QTest.keyClick(switcher.view, Qt.Key.Key_Left)
    assert accuracy.curves.threshold == np.sort(classifier.decisions[0])[1]
    assert user.scene is before


def test_new_rows_are_opened_classified_saved_copied_and_cleared(user, picks):  # noqa: F811
    user.show(li_hang())
    picks("new.csv", "x2,x1\n0,0\n5,3\n")
    user.menu("Classify New Rows…")
    user.settle()
    view = user.window.workspace.panels[-1].predictions
    assert view.isVisible()
    assert [[view.lines.index(i, k).data() for k in range(5)] for i in range(2)] == [
        ["4", "−1", "−2.000", "0", "0"],
        ["5", "+1", "2.000", "3", "5"],
    ]
    user.view.select([5])
    assert [index.row() for index in view.table.selectionModel().selectedRows()] == [1]
    view.table.selectRow(0)
    assert user.view.selection == {4}
    saved = picks("out.csv")
    user.push("Save…", view)
    user.settle()
    lines = [line.split(",") for line in saved.read_text(encoding="utf-8-sig").splitlines()]
    assert [line[3] for line in lines] == ["prediction", "-1", "1"]
    view.table.setFocus()
    user.key("Ctrl+C")
    assert [line.split("\t") for line in QApplication.clipboard().text().splitlines()] == lines
    user.push("Clear", view)
    assert len(user.scene) == 3


def test_pasted_rows_without_labels_are_offered_for_classifying(user):
    user.show(li_hang())
    QApplication.clipboard().setText("0\t0\n3\t5\n")
    user.will_answer("Classify Them")
    user.key("Ctrl+V")
    user.wait(lambda: len(user.scene) == 5)
    user.key("Ctrl+V")  # the predictions are on show now, so there is no doubt
    user.wait(lambda: len(user.scene) == 7)
    assert user.scene.dataset.is_labelled.sum() == 3


def test_the_model_is_copied_as_scikit_learn(user):
    user.show(blobs("ab", kernel="rbf", gamma=2.0).standardised())
    user.menu("Copy as scikit-learn")
    code = QApplication.clipboard().text()
    assert "make_pipeline(StandardScaler(), SVC(kernel='rbf', C=1.0, gamma=2.0))" in code


@pytest.mark.parametrize(("before", "after"), [("nu-svc", "c-svc"), ("c-svc", "nu-svc")])
def test_the_chart_is_drawn_and_clicked_safely_before_it_hears_of_another_svm(user, before, after):
    user.show(blobs("ab", kernel="rbf").with_svm(before))
    chart = user.open_tab("Accuracy").search.chart
    user.wait(lambda: chart.scores)
    picture, changed = chart.grab().toImage(), user.scene.with_svm(after)
    with QSignalBlocker(user.document):
        user.document.edit(changed, "Change the SVM")
        chart.redraw()
        assert chart.grab().toImage() == picture
        chart.use((0, 0))
    assert user.scene is changed


def test_a_model_that_cannot_be_tuned_says_why_in_place_of_the_map(user):
    user.show(blobs("ab").with_svm("one-class"))
    view = user.open_tab("Accuracy").search
    assert "no labels" in view.chart.unavailable_reason
    assert view.caption.text() == ""
