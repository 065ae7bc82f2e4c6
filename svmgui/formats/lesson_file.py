"""A lesson is a TOML file that holds data only. See docs/lectures.md."""

import re
import tomllib
from pathlib import Path

import tomli_w

from svmgui.formats.errors import MAX_BYTES, FileError
from svmgui.formats.fields import items
from svmgui.formats.lesson_steps import Table, read_step, read_text
from svmgui.formats.reading import read_bytes
from svmgui.formats.scene_file import SceneFile, write_scene
from svmgui.i18n import _
from svmgui.locations import RESOURCES
from svmgui.teaching.conditions import Condition
from svmgui.teaching.lagrange.walk import Walk
from svmgui.teaching.lessons import Lesson, Step, Text

SUFFIX = ".toml"
VERSION = 2
MAX_STEPS = 500

_MAX_STRUCTURE = 500_000  # characters outside strings, of which tomllib reads a million a second
_STRING_OR_COMMENT = re.compile(
    r"'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'[^'\n]*+'?"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|#[^\n]*+",
    re.DOTALL,
)
# tomllib takes time and memory in the square of the number of parts in a key such as a.b.c.
_DEEP_KEY = re.compile(r"(?:\.[ \t]*+[\w-]++[ \t]*+){50}")


def built_in() -> list[Path]:
    """In the order of the numbers that begin their names."""
    paths = (RESOURCES / "lessons").glob("*" + SUFFIX)
    return sorted(paths, key=lambda path: int(path.name.partition("-")[0]))


def title_of(path: Path) -> Text:
    """Of a built-in lesson, without the work of setting up its steps."""
    return read_text(tomllib.loads(path.read_text("utf-8").partition("[[step]]")[0]), "title")


def is_lesson(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


# Reading


def open_lesson(path: Path) -> Lesson:
    content = read_bytes(path, MAX_BYTES)
    _check_size(content)
    try:
        return read_lesson(content.decode("utf-8-sig"))
    except UnicodeError:
        raise FileError(_("A lesson must be saved as UTF-8.")) from None


def read_lesson(text: str) -> Lesson:
    _check_structure(text)
    steps: list[Step] = []
    where = _("The lesson")
    try:
        root = tomllib.loads(text)
        version = _version(root)
        title, parts = read_text(root, "title"), items(root, "step", dict)
        _check_count(len(parts))
        for k, part in enumerate(parts, 1):
            where = _("Step {number}").format(number=k)
            steps.append(read_step(part, steps[-1] if steps else None, version))
    except RecursionError:
        raise FileError(_("The lesson is nested too deeply.")) from None
    except (ValueError, FileError) as error:
        raise FileError(f"{where}: {error}") from None
    return Lesson(title, tuple(steps))


def _version(root: Table) -> int:
    """Format 1 ignored this key, so its author may have put anything else there."""
    version = root.get("version")
    if not isinstance(version, int) or version < 1:
        return 1
    if version > VERSION:
        message = _("It is in format {version}, from a newer svmgui. Update to open it.")
        raise FileError(message.format(version=version))
    return version


def _check_size(content: bytes) -> None:
    if len(content) > MAX_BYTES:
        raise FileError(_("A lesson can be at most {limit} MB.").format(limit=MAX_BYTES // 10**6))


def _check_count(steps: int) -> None:
    if not 0 < steps <= MAX_STEPS:
        raise FileError(_("A lesson has from 1 to {limit} steps.").format(limit=MAX_STEPS))


def _check_structure(text: str) -> None:
    """Refuse what would stall tomllib. A string is quick to read, and counts as a letter."""
    structure = _STRING_OR_COMMENT.sub("s", text, count=_MAX_STRUCTURE)
    if len(structure) > _MAX_STRUCTURE:
        message = _("Apart from its texts and scenes, a lesson can be at most {limit} kB.")
        raise FileError(message.format(limit=_MAX_STRUCTURE // 1000))
    if _DEEP_KEY.search(structure):
        raise FileError(_("The lesson is nested too deeply."))


# Writing


def write_lesson(lesson: Lesson) -> bytes:
    """Each step is written whole. What could not be read again is a FileError."""
    _check_count(len(lesson.steps))
    head = tomli_w.dumps({"version": VERSION}) + _text_as_toml("title", lesson.title)
    text = "\n".join([head, *map(_step_as_toml, lesson.steps)])
    _check_structure(text)
    content = text.encode(errors="replace")  # a clipboard can hold half a surrogate pair
    _check_size(content)
    return content


def _step_as_toml(step: Step) -> str:
    keys: Table = {}
    if step.until:
        keys["until"] = list(map(_condition_as_text, step.until))
    if step.scale != Step.scale:
        keys["scale"] = float(step.scale)
    if len(step.pages) > 1:
        keys["derive_to"] = step.last_page + 1
    if step.enlarged:
        keys["enlarge"] = True
    lines = ["[[step]]\n", _text_as_toml("text", step.text.marked_up())]
    if str(step.then):
        lines.append(_text_as_toml("then", step.then.marked_up()))
    lines += [tomli_w.dumps(keys), _scene_as_toml(SceneFile(step.scene, step.view))]
    if step.walk:
        lines.append("[step.lab]\n" + tomli_w.dumps(_walk_as_table(step.walk)))
    return "".join(lines)


def _text_as_toml(key: str, text: Text) -> str:
    """As `key = …`, or as a line `key.en = …` for each language."""
    if text.by_language.keys() <= {""}:
        return tomli_w.dumps({key: str(text)}, multiline_strings=True)
    return "".join(
        f"{key}." + tomli_w.dumps({code: words}, multiline_strings=True)
        for code, words in text.by_language.items()
    )


def _scene_as_toml(content: SceneFile) -> str:
    """As a literal string, which tomli-w does not write, so that the JSON stays readable."""
    json = write_scene(content).replace("'", r"\u0027").replace("\x7f", r"\u007f")
    return f"scene = '''\n{json}'''\n"


def _condition_as_text(condition: Condition) -> str:
    point = f"[{condition.point}]" if condition.point else ""
    value = repr(condition.value).removesuffix(".0").replace("e+", "e").replace("inf", "1e999")
    return f"{condition.measure}{point} {condition.comparison} {value}"


def _walk_as_table(walk: Walk) -> Table:
    problem, land = walk.problem, walk.problem.landscape
    return {
        "f": land.f.text,
        "g": land.g.text,
        "c": float(problem.c),
        "inequality": problem.inequality,
        "radius": float(land.radius),
        "walker": walk.lead.tolist(),
    }
