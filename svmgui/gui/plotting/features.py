"""How a scene's features are named and measured on screen."""

import re

from svmgui.gui.plotting.text import Text, joined, math_text, plain_text
from svmgui.gui.plotting.viewport import Units
from svmgui.i18n import _
from svmgui.models.fits import Fit
from svmgui.numerals import significant
from svmgui.scene import Scene
from svmgui.teaching.formulas import feature_symbols, is_unnamed, signed_sum
from svmgui.teaching.projection import Components, Features, Projection


def units_of(scene: Scene | Fit) -> Units:
    """From the model's coordinates, in which plots are drawn, to the user's."""
    scaling = scene.model.scaling
    count = len(scene.dataset.features)
    return Units(scaling.mean, scaling.deviation) if scaling else Units((0,) * count, (1,) * count)


def axis_units(projection: Projection) -> Units:
    """From places on the canvas to the numbers on its axes."""
    scaling = projection.scene.model.scaling
    if not (scaling and isinstance(projection, Features)):
        return Units()
    # Neither a regression's target nor the f above a line of points is scaled.
    mean, deviation = (*scaling.mean, 0.0), (*scaling.deviation, 1.0)
    offset = (*(mean[k] for k in projection.axes), 0.0)
    factor = (*(deviation[k] for k in projection.axes), 1.0)
    return Units(offset[:2], factor[:2])


def as_model_sees(scene: Scene | Fit, markup: str) -> str:
    """With a prime on each variable x if the model standardises it."""
    return re.sub(r"(?<!e)([x𝐱])", r"\1′", markup) if scene.model.scaling else markup  # not in exp


def model_symbols(scene: Scene | Fit) -> list[str]:
    return [as_model_sees(scene, symbol) for symbol in feature_symbols(scene.dataset.features)]


def feature_title(scene: Scene, k: int, size: int, most: float) -> Text:
    """The symbol of feature k, after its name if it has one. `most` limits the name's width."""
    symbol = math_text(feature_symbols(scene.dataset.features)[k], size + 2)
    if is_unnamed(scene.dataset.features[k]):
        return symbol
    return joined(plain_text(scene.dataset.features[k], size, most=most), symbol, size / 3)


def axis_title(projection: Projection, axis: int, size: int, length: float) -> Text:
    """Axis 0 runs across, and axis 1 up."""
    dataset = projection.scene.dataset
    if axis == 1 and dataset.response is not None:
        name, symbol = dataset.columns[dataset.response].name, math_text("t", size + 2)
        if is_unnamed(name) or name == "t":
            return symbol
        return joined(plain_text(name, size, most=0.6 * length), symbol, size / 3)
    if isinstance(projection, Components):
        title = _("principal component {number} ({share:.0%} of the variance)")
        text = title.format(number=axis + 1, share=projection.shares[axis])
        return plain_text(text, size, most=length)
    if isinstance(projection, Features):
        if axis < len(projection.axes):
            return _defined_title(projection.scene, projection.axes[axis], size, length)
    elif axis == 1:
        return plain_text(_("the direction of most remaining spread"), size, most=length)
    return math_text("f(𝐱)", size + 2)


def _defined_title(scene: Scene, k: int, size: int, length: float) -> Text:
    """The feature's title and, where a formula uses it, how the model's variable comes from it."""
    if not scene.model.scaling or len(scene.dataset.features) > 2:
        return feature_title(scene, k, size, 0.6 * length)
    units = units_of(scene)
    centred = signed_sum([(1, feature_symbols(scene.dataset.features)[k]), (-units.offset[k], "")])
    markup = f"{model_symbols(scene)[k]} = ({centred}) / {significant(units.factor[k])}"
    definition = math_text(markup, size)
    most = max(0.9 * length - definition.width - 3 * size, 3 * size)
    return joined(feature_title(scene, k, size, most), definition, 1.2 * size)
