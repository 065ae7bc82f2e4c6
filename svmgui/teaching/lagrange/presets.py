"""The problems that the lab offers."""

from dataclasses import dataclass

import numpy as np

from svmgui.i18n import N_
from svmgui.teaching.lagrange.expression import parse
from svmgui.teaching.lagrange.problem import LagrangeProblem, landscape
from svmgui.teaching.lagrange.walk import Walk


@dataclass(frozen=True)
class Preset:
    title: str
    f: str
    g: str
    radius: float = 2.4

    def walk(self) -> Walk:
        problem = LagrangeProblem(landscape(parse(self.f), parse(self.g), self.radius))
        return Walk(problem, self.radius * np.array([0.55, -0.1]))


PRESETS = (
    Preset(N_("A bowl and a line"), "x^2 + y^2", "x + y - 1"),
    Preset(N_("A slope and a circle"), "x + y", "x^2 + y^2 - 1"),
    Preset(N_("An oval bowl and a circle"), "x^2 + 2y^2", "x^2 + y^2 - 1"),
    Preset(N_("A saddle and an ellipse"), "xy", "x^2/4 + y^2 - 1", 3.2),
    Preset(N_("Nearest point of a parabola"), "x^2 + (y - 1)^2", "x^2 - y - 0.5"),
    Preset(
        N_("A path past two hills"),
        "exp(-(x+1)^2 - y^2) + 2exp(-(x-1.2)^2 - y^2)",
        "y - 0.3x - 0.4",
        3.0,
    ),
    Preset(N_("A cusp, where the method fails"), "x", "x^3 - y^2"),
)
