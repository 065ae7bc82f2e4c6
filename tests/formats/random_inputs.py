"""Sound inputs for each reader, and seeded ways to damage them."""

import io
import json
import math
import re
import tomllib
import zipfile

from svmgui.formats.lesson_file import built_in
from svmgui.locations import RESOURCES
from svmgui.teaching.lagrange.presets import PRESETS
from tests.formats.test_course_files import COURSE_FILES
from tests.formats.test_reading import FORMS
from tests.formats.test_scene_file import VERSION_1, VERSION_2

TABLES = [form for form in FORMS.values() if isinstance(form, str)]
WORKBOOKS = [form for name, form in FORMS.items() if name.startswith("workbook")]
LIBSVM = ["+1 1:0.5 2:2 # note\n\n-1 2:3\n2\n", "a qid:1 0:1e-3 7:NA\nb qid:1 0:-4 3:1\nb 7:2\n"]
SCENES = [VERSION_1, *(p.read_text("utf-8") for p in sorted((RESOURCES / "examples").rglob("*.json")))]
LESSONS = [path.read_text("utf-8") for path in built_in()]
FORMULAS = [text for preset in PRESETS for text in (preset.f, preset.g)]

NUMERALS = [
    *("0", "-0", "1", "-1", "7", "0.5", "1,234", "1.234,5", "12%", "²", "٣", "１", "nan", "inf"),
    *("1e99", "-1e100", "1e101", "1e308", "1e999", "1e-160", "5e-324", "10000", "10001"),
    *(str(2**20), str(2**31), str(2**64), "9" * 400, "9" * 5000),
]
PIECES = [
    *",;|\t \n\r\"'#%:=.-+e()[]{}<>/\\\0\x0b\x1a\x1c\x85\xa0\u2028\u200b\ufeff\ud800，是İ",
    *("label", "id", "NA", "total", "qid:", "@data", "//", "'=", r"\n", r"\u0000", r"\ud800"),
    *(*NUMERALS, "[" * 2000, "," * 300, " " * 300),
]
FORMULA_PIECES = [
    *"xy+-*/^()=e.π²½ \n\0\ud800ﷺ",
    *("sqrt(", "log(", "tan(", "exp(", "abs(", "cosh(", "^x", "^-9", "^99", "/x", "/0", ")^y"),
    *("9^9^9", "1e99", "1e-99", "1e-320", "1e999"),
]
NUMBERS = [
    *(0, 1, -1, 2, 20, 2000, 2**31 - 1, 2**63, 10**400, 0.5, 1e-9),
    *(1e-160, 5e-324, 1e50, 1e100, -1e100, 1e103, 1e308, math.inf, math.nan),
]
VALUES = [
    *(*NUMBERS, None, True, [], {}, [1], [[]], {"": {}}, {"a\nb": 1}, [0, 0], [1e100, -1e100]),
    *("", " ", "a\nb", "\0", "\ud800", "1", "x1", "class", "rbf", "poly", "three", "x" * 3000),
]


def spliced(rng, text, pieces=PIECES):
    """With a few stretches cut, repeated or replaced."""
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(text))
        end, new = start + rng.choice([0, 0, 1, 1, 3, 12]), rng.choice(pieces)
        match rng.choice(["piece"] * 4 + ["number"] * 3 + ["cut", "repeat", "everywhere", "end"]):
            case "number" if numbers := list(re.finditer(r"[\d.]+", text)):
                (start, end), new = rng.choice(numbers).span(), rng.choice(NUMERALS)
            case "cut":
                new = ""
            case "repeat":
                new = text[start:end] * rng.choice([2, 30, 500])
            case "everywhere" if start < end and len(new) < 20:
                text = text.replace(text[start : start + 1], new)
            case "end":
                end, new = len(text), ""
        text = text[:start] + new + text[end:]
    return text


def scrambled(rng, data):
    """With a few bytes changed, or cut short."""
    data = bytearray(data)
    for _ in range(rng.randint(1, 4) if data else 0):
        data[rng.randrange(len(data))] = rng.choice([0, 255, rng.randrange(256)])
    return bytes(data[: rng.randint(0, len(data))] if rng.random() < 0.2 else data)


def grafted(rng, root):
    """The tree with a few values removed, or replaced by wrong or extreme ones."""
    for _ in range(rng.randint(1, 3)):
        places = list(_places(root))
        name = rng.choice(sorted({name for name, _node, _key in places}))
        node, key = rng.choice([place[1:] for place in places if place[0] == name])
        if rng.random() < 0.15:
            del node[key]
        else:
            alike = type(node[key]) in (int, float) and rng.random() < 0.8
            node[key] = json.loads(json.dumps(rng.choice(NUMBERS if alike else VALUES)))
    return root


def _places(node, name=""):
    """Each value's path without list positions, its container, and its key there."""
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield (path := f"{name}/{key if isinstance(node, dict) else ''}"), node, key
        if isinstance(value, dict | list):
            yield from _places(value, path)


def _toml(value):
    match value:
        case dict():
            return "{" + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + "}"
        case list():
            return "[" + ", ".join(map(_toml, value)) + "]"
        case float():
            return repr(value)
    return "1979-05-27" if value is None else json.dumps(value, ensure_ascii=False)


def _saved(rng, text, encodings=("utf-8",)):
    data = text.encode(rng.choice(encodings), "backslashreplace")
    return scrambled(rng, data) if rng.random() < 0.1 else data


def repacked(data, change):
    """The workbook with `change(name, text)` applied to its parts, and without any dates."""
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w") as new:
        for part in old.infolist():
            if not part.filename.startswith("docProps"):
                content = change(part.filename, old.read(part).decode()).encode(errors="replace")
                new.writestr(zipfile.ZipInfo(part.filename), content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def table(rng):
    encodings = ("utf-8",) * 5 + ("utf-16", "gbk", "cp1252")
    return _saved(rng, spliced(rng, rng.choice(TABLES)), encodings)


def libsvm(rng):
    return _saved(rng, spliced(rng, rng.choice(LIBSVM)))


def workbook(rng):
    data = rng.choice(WORKBOOKS)
    if rng.random() < 0.3:
        return scrambled(rng, repacked(data, lambda _name, text: text))
    part = rng.choice(["worksheets/"] * 5 + ["workbook.xml", "sharedStrings", "styles"])
    return repacked(data, lambda name, text: spliced(rng, text) if part in name else text)


def course_file(rng):
    data = rng.choice(list(COURSE_FILES.values()))
    if isinstance(data, str):
        return _saved(rng, spliced(rng, data))
    if data.startswith(b"PK") and b"content.xml" in data and rng.random() < 0.7:
        return repacked(data, lambda name, text: spliced(rng, text) if "content" in name else text)
    return scrambled(rng, data)


def scene(rng):
    text = rng.choice([VERSION_1, VERSION_2, rng.choice(SCENES)])
    if rng.random() < 0.2:
        return _saved(rng, spliced(rng, text))
    return json.dumps(grafted(rng, json.loads(text))).encode()


def lesson(rng):
    text = rng.choice(LESSONS)
    if rng.random() < 0.2:
        return _saved(rng, spliced(rng, text))
    root = tomllib.loads(text)
    root["step"] = rng.sample(root["step"], 2)
    return _saved(rng, "".join(f"{k} = {_toml(v)}\n" for k, v in grafted(rng, root).items()))


def formula(rng):
    return spliced(rng, rng.choice(FORMULAS), FORMULA_PIECES)
