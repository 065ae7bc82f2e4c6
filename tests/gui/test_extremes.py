"""Whatever numbers the fields accept, every view draws or says why it cannot."""

import numpy as np
import pytest

from svmgui.dataset import MAX_WEIGHT, Dataset
from svmgui.gui.widgets.switcher import PlotSwitcher
from svmgui.models.model import CSVC, Model
from svmgui.scene import Scene
from tests.core.random_problems import wild_problem
from tests.gui.audit import assert_nothing_is_stale


def extreme_scene(rng):
    problem = wild_problem(rng)
    model = Model(problem.kernel, CSVC(min(problem.C, 1e100), problem.hard))
    dataset = Dataset.of(problem.X, [f"{y:g}" for y in problem.y], ["x1", "x2"])
    if problem.weights is not None:
        dataset = dataset.reweighted(np.arange(len(dataset)), problem.weights.clip(0, MAX_WEIGHT))
    return Scene(dataset, (model,))


@pytest.mark.parametrize("seed", [13, 75, 118, 177, *range(3)])
def test_every_view(user, seed):
    user.show(extreme_scene(np.random.default_rng(seed)))
    for panel in user.window.workspace.panels:
        views = [len(switcher.diagrams) for switcher in panel.findChildren(PlotSwitcher)]
        for view in range(max(views, default=1)):
            user.view.show_tab(panel.title.lower(), view)
            user.settle()
            user.window.repaint()
    assert_nothing_is_stale(user)
