"""How a scene's features are named and measured on screen."""

from svmgui.gui.plotting.text import Text, joined, math_text, plain_text
from svmgui.gui.plotting.viewport import Units
from svmgui.numerals import significant
from svmgui.scene import Scene
from svmgui.teaching.formulas import feature_numbers, feature_symbols, signed_sum

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def units_of(scene: Scene) -> Units:
    """From the model's coordinates, in which plots are drawn, to the user's."""
    return Units(scene.scaling.mean, scene.scaling.deviation) if scene.scaling else Units()


def model_symbols(scene: Scene) -> list[str]:
    """The markup of the model's variables. A prime marks one that is standardised."""
    symbols = feature_symbols(scene.features)
    return [symbol.replace("x", "x′") for symbol in symbols] if scene.scaling else symbols


def as_plain_text(symbol: str) -> str:
    """Such as x₂, for the markup of a symbol."""
    return symbol.replace("_{", "").replace("}", "").translate(_SUBSCRIPTS)


def is_named(scene: Scene, k: int) -> bool:
    return scene.features[k] != f"x{feature_numbers(scene.features)[k]}"


def feature_title(scene: Scene, k: int, size: int, most: float) -> Text:
    """The symbol of feature k, after its name if it has one. `most` limits the name's width."""
    symbol = math_text(feature_symbols(scene.features)[k], size + 2)
    if not is_named(scene, k):
        return symbol
    return joined(plain_text(scene.features[k], size, most=most), symbol, size / 3)


def axis_title(scene: Scene, k: int, size: int, length: float) -> Text:
    """The feature's title, and how the model's variable comes from it if the two differ."""
    if not scene.scaling:
        return feature_title(scene, k, size, 0.6 * length)
    units = units_of(scene)
    centred = signed_sum([(1, feature_symbols(scene.features)[k]), (-units.offset[k], "")])
    markup = f"{model_symbols(scene)[k]} = ({centred}) / {significant(units.factor[k])}"
    definition = math_text(markup, size)
    most = max(0.9 * length - definition.width - 3 * size, 3 * size)
    return joined(feature_title(scene, k, size, most), definition, 1.2 * size)
