"""What a column's heading tells about it."""

import re
from collections.abc import Sequence

from svmgui.formats.reading.cells import tidy

LABEL_NAMES = frozenset(
    {"label", "labels", "class", "classes", "target", "species", "类别", "标签", "分类"}
)
_SPLIT = re.compile(
    r"(k ?|cv )?folds?|(data ?|sub)?set|(train test )?split|partition|(is )?train(ing)?|is test"
    r"|划分|数据集"
)
_IDENTIFIER = re.compile(
    r"(.* )?(ids?|idx|uu?id|identifier|row ?(id|names?|num(ber)?))|id .*"
    r"|unnamed 0( 1)?|(index )?level 0"
    r"|(user|patient|customer|student|subject|sample|record|case|passenger|emp)id"
    r"|.*(编号|序号|学号|工号|行号|索引|编码)"
)
_COUNTER_WORDS = (
    "no|nr|num|number|index|row|line|serial|seq|s|sl|sr|sn|sno|obs|observation|case|record|entry"
    "|instance|sample|subject|patient|participant|student|item|point|person|key|pk|code|样本|序|号"
)
_COUNTER = re.compile(rf"(({_COUNTER_WORDS}) ?)+|s n")
_UNIT = re.compile(
    r"""[(\[（].*[)\]）] | in\ .* | .*[/%°‰℃$€£¥²³^].* | [-–1]?
    | [kMGdcmµμun]?(m|g|s|l|L|V|A|W|J|N|K|Hz|Pa|mol|cal|bar|Wh)[23]?
    | (?i:in|inch(es)?|ft|lbs?|oz|h|hrs?|min|sec|deg|rad|ppm|bpm|rpm|mmHg|dB|px|mph|a\.?u\.?|yrs?
        | (year|month|week|day|hour|minute|second|degree|gram|point|unit|count|dollar|euro)s?
        | (centi|milli|kilo)?(met(re|er)|gram)s? | usd|eur|cny|percent|none|[cf]
        | numeric|number|float(64)?|double|real|int(eger|64)?|continuous)
    | [毫厘分千]?[米克] | 公斤|斤|岁|年|天|秒|元|万元|度|个""",
    re.VERBOSE,
)
_MAX_HEADING = 60  # characters; a longer one is a sentence


def names_label(name: str | None) -> bool:
    return (name or "").casefold() in LABEL_NAMES


def names_split(name: str | None) -> bool:
    return bool(_SPLIT.fullmatch(_words(name)))


def names_identifier(name: str | None) -> bool:
    """Such as `PassengerId`, which no measurement is called."""
    return bool(_IDENTIFIER.fullmatch(_words(name)))


def names_counter(name: str | None) -> bool:
    """Such as `No.` or `index`, which a measurement might be called too."""
    words = _words(name)
    return name in ("#", "№") or (len(words) > 1 and bool(_COUNTER.fullmatch(words)))


def may_name_count(name: str | None) -> bool:
    """Such as `i`, or the `X.1` that R makes of row names. It tells only with a plain count."""
    return bool(re.fullmatch(r"[inN]|X\.\d|\.\.\.\d", name or ""))


def are_coordinates(first: str | None, second: str | None) -> bool:
    """Whether two headings are x and y, or x1 and x2."""
    names = tuple(_words(name).replace(" ", "") for name in (first, second))
    return names in (("x", "y"), ("x1", "x2"), ("x₁", "x₂"), ("x0", "x1"))


def are_units(row: Sequence[str]) -> bool:
    """Whether at least half of these cells give a unit or a type, and so are not names."""
    units = sum(bool(_UNIT.fullmatch(tidy(cell)[:_MAX_HEADING])) for cell in row)
    return 2 * units >= len(row)


def _words(name: str | None) -> str:
    """`PassengerId` and `passenger_id` both become `passenger id`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", (name or "")[:_MAX_HEADING])
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))
