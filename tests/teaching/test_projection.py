import numpy as np
import pytest
from sklearn.decomposition import PCA

from svmgui.core.kernels import KERNELS
from svmgui.teaching.projection import Components, Features, Margin, project
from svmgui.teaching.slices import principal_plane
from svmgui.view import View, ViewState
from tests.scenes import scene, train


def cloud(count=60, features=5, **model):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(count, features)) * np.linspace(3, 1, features) + 10
    X[::2] += 2
    return scene(X, "ab" * (count // 2), **model)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("name", ["features", "components"])
@pytest.mark.parametrize("selection", [(), (7,)])
def test_a_slice_has_the_whole_model_s_f_at_the_points_that_it_stands_for(kernel, name, selection):
    made = cloud(kernel=kernel).standardised()
    classifier = train(made)
    state = ViewState(projection=name, axes=(3, 1), selection=frozenset(selection))
    section = project(made, state)
    points = section.points_at(section.readings(made.dataset.X[:9]))
    places = section.place(made.model.scaled(points))
    assert places == pytest.approx(section.places[:9])
    if selection:
        assert points[6] == pytest.approx(made.dataset.X[6])
    xs, ys = np.sort(places, axis=0).T
    grid = section.values(classifier.solutions[0], xs, ys)
    found = grid[np.searchsorted(ys, places[:, 1]), np.searchsorted(xs, places[:, 0])]
    assert found == pytest.approx(classifier.decide(points)[0], abs=1e-8)


@pytest.mark.parametrize("features", [5, 300])
def test_components_are_those_of_scikit_learn(features):
    X = np.random.default_rng(1).normal(size=(400, features)) / np.arange(1, features + 1)
    (plane, shares), pca = principal_plane(X), PCA(2, svd_solver="full").fit(X)
    assert plane.place(X) == pytest.approx(pca.transform(X), abs=1e-6)
    assert shares == pytest.approx(pca.explained_variance_ratio_)


def test_upwards_in_the_margin_view_tells_nothing_of_the_class():
    made = cloud()
    margin = project(made, ViewState())
    assert isinstance(margin, Margin)
    up = margin.places[:, 1]
    assert up[::2].mean() == pytest.approx(up[1::2].mean())
    assert up.std() > 2


def test_components_stand_in_where_there_is_no_f():
    three = scene(cloud().dataset.X, "abc" * 20)
    assert isinstance(project(three, ViewState()), Components)
    assert isinstance(project(three, ViewState(pair=frozenset({0, 2}))), Margin)
    assert isinstance(project(cloud(), ViewState(), solved=False), Components)
    assert isinstance(project(cloud().with_hidden(True), ViewState()), Components)


def test_an_axis_whose_column_is_off_gives_way_to_another():
    section = project(cloud().switched([1, 2, 4]), ViewState(projection="features", axes=(4, 0)))
    assert isinstance(section, Features)
    assert section.axes == (2, 0)


@pytest.mark.parametrize("size", [0, 1e-90, 1e90])
@pytest.mark.parametrize("name", ["margin", "features", "components"])
def test_points_that_coincide_or_lie_far_apart_get_a_view(size, name):
    made = scene(cloud().dataset.X * size, "ab" * 30)
    view = project(made, ViewState(projection=name)).fitted_view()
    assert 0 < min(view.width, view.height) <= max(view.width, view.height) < np.inf


def test_only_a_flat_cloud_is_stretched():
    X = cloud(features=2).dataset.X
    assert not View.around(X).is_stretched
    assert not View.around(X * (1, 0)).is_stretched
    assert not View.around(np.array([[0, 0], [5, 0.1], [9, 0.2]])).is_stretched
    assert View.around(X * (1, 100)).is_stretched
