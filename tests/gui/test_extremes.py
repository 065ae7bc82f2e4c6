"""Whatever numbers the fields accept, every view draws or says why it cannot."""

import numpy as np
import pytest

from svmgui.gui.switcher import PlotSwitcher
from svmgui.scene import Model, scene_of
from tests.core.random_problems import wild_problem
from tests.gui.audit import assert_nothing_is_stale


def extreme_scene(rng):
    problem = wild_problem(rng)
    model = Model(problem.kernel.name, problem.hard, min(problem.C, 1e100))
    scene = scene_of(problem.X, [f"{y:g}" for y in problem.y], ["x1", "x2"])
    return scene.with_model(model.tuned(**vars(problem.kernel)))


@pytest.mark.parametrize("seed", [13, 75, 118, 177, *range(3)])
def test_every_view(user, seed):
    user.show(extreme_scene(np.random.default_rng(seed)))
    for panel in user.window.workspace.panels:
        views = [len(switcher.diagrams) for switcher in panel.findChildren(PlotSwitcher)]
        for view in range(max(views, default=1)):
            user.document.show_tab(panel.title.lower(), view)
            user.settle()
            user.window.repaint()
    assert_nothing_is_stale(user)
