import numpy as np
import pytest

from svmgui.dataset import Split
from svmgui.models.model import Model
from svmgui.scene import Scene
from tests.scenes import blobs, li_hang, scene


def test_ids_survive_edits():
    edited = li_hang().dataset.removed(np.array([0])).added([0, 0], 1)
    assert edited.ids.tolist() == [2, 3, 4]
    assert edited.rows_of({4, 1, 2}).tolist() == [0, 2]
    assert not edited.X.flags.writeable


def test_classes_sort_as_numbers_only_if_all_are():
    def order(names):
        made = scene([[0, 0]] * len(names), names)
        return [made.dataset.classes[k] for k in made.dataset.class_order]

    assert order(["10", "9", "-1"]) == ["-1", "9", "10"]
    assert order(["10", "9", "a"]) == ["10", "9", "a"]


def test_holding_out_is_seeded_and_fair_to_each_class():
    whole = blobs("abc", 20)
    split = whole.held_out(0.3, seed=1)
    assert np.bincount(split.dataset.target[split.dataset.is_test]).tolist() == [6, 6, 6]
    assert split.same_as(whole.held_out(0.3, seed=1))
    assert not split.same_as(whole.held_out(0.3, seed=2))


def test_standardising_uses_the_training_points_alone():
    whole = blobs("ab", 20)
    for split in (whole.held_out(0.5, 0).standardised(), whole.standardised().held_out(0.5, 0)):
        training = split.points[split.dataset.is_training]
        assert training.mean(axis=0) == pytest.approx([0, 0], abs=1e-12)
        assert training.std(axis=0) == pytest.approx([1, 1])
        assert split.dataset.X is whole.dataset.X


def test_an_edit_keeps_the_scaling_and_the_user_s_units():
    made = scene([[40, 3000], [50, 5000]], "ab").standardised()
    edited = made.with_dataset(made.dataset.added([45, 4500], 0))
    assert edited.points.tolist() == [[-1, -1], [1, 1], [0, 0.5]]
    assert edited.in_user_units([0, 0.5]).tolist() == edited.dataset.X[-1].tolist()


def test_a_class_keeps_its_weight_under_a_new_name():
    made = blobs("abc", 1, class_weight=(("a", 2.0), ("c", 3.0)))
    assert made.with_classes("cde").without_class(2).model.class_weight == (("c", 2.0),)


def test_each_kernel_remembers_its_own_numbers():
    model = Model().with_kernel("rbf").tuned(gamma=7).with_kernel("poly").tuned(gamma=2)
    assert model.with_kernel("linear").with_kernel("rbf").values == {"C": 1, "gamma": 7}
    assert Model().with_kernel("rbf").with_kernel("linear") == Model()


def test_a_constant_feature_standardises_to_zero():
    assert (
        scene([[0.1, 1], [0.1, 2], [0.1, 3]], "aba").standardised().points[:, 0].tolist() == [0] * 3
    )


def test_removing_a_class_keeps_the_others_names():
    rest = blobs("abc", 1).without_class(0)
    assert [rest.dataset.classes[k] for k in rest.dataset.target] == ["b", "c"]


@pytest.mark.parametrize("names", [["a", "a"], ["1", "1.0"], ["a", " "], list("abcdefghijk")])
def test_impossible_classes(names):
    with pytest.raises(ValueError, match="class"):
        Scene().with_classes(names)


def test_regression_takes_the_last_feature_as_its_target_and_gives_it_back():
    before = blobs("abc", C=7)
    curve = before.with_svm("svr")
    assert (curve.dataset.features, curve.points.tolist()) == (("x1",), before.points.tolist())
    assert curve.dataset.t.tolist() == before.points[:, 1].tolist()
    assert curve.with_svm("one-class").with_svm("c-svc").same_as(before)


def test_a_regression_s_points_are_placed_with_their_targets_which_are_never_scaled():
    curve = blobs("ab").standardised().with_svm("svr")
    dataset = curve.dataset.added([7, 8], 0).moved(np.array([0]), [[5, 6]])
    curve = curve.with_dataset(dataset.added([9], 0, Split.UNLABELLED))
    assert curve.points[[0, -2], 1].tolist() == [6, 8]
    assert curve.in_user_units(curve.points[-2]) == pytest.approx([7, 8])
    assert len(curve.with_svm("c-svc").model.scaling.mean) == 2


def test_a_lone_feature_is_regressed_on_the_classes_and_stays_alone():
    line = scene([[0], [1], [2]], [1, -1, 1])
    assert line.with_svm("svr").dataset.t.tolist() == [1, -1, 1]
    again = line.with_svm("svr").with_svm("c-svc")
    assert again.dataset.features == ("x1",)
    assert len(again.with_svm("svr").dataset.columns) == 2


def test_a_second_model_follows_the_first_to_another_task():
    made = blobs("ab")
    pair = Scene(made.dataset, (made.model, made.model.with_kernel("rbf")))
    assert [model.svm.name for model in pair.with_svm("nu-svc").models] == ["nu-svc", "c-svc"]
    assert [model.svm.name for model in pair.with_svm("svr").models] == ["svr", "svr"]
