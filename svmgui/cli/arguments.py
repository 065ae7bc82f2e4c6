"""The options of the commands."""

import argparse
import csv
import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from svmgui import __version__
from svmgui.core.formula_kernels import ALL_KERNELS, Formula
from svmgui.formats.writing import DPI, SUFFIXES
from svmgui.gui.desktop.system import what_is_missing
from svmgui.i18n import LANGUAGES
from svmgui.models.metrics import ALL_SCORERS
from svmgui.models.model import BALANCED, SVMS, ClassWeight
from svmgui.numerals import parse
from svmgui.teaching.homework import COUNT, MAX_COUNT, SEED

SCALE = "scale"


class UsageError(Exception):
    """Bad input or usage. The message is printed as one line."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def for_window() -> argparse.ArgumentParser:
    from svmgui.formats.lesson_file import built_in  # which no other command should wait for

    parser = _Parser(
        prog="svmgui",
        description="Open the window, to learn and teach support vector machines by hand.",
        epilog=(
            "The commands solve, tune, predict, exercises and mark need no window; "
            "see: svmgui solve --help"
        ),
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a scene or data file")
    parser.add_argument("--language", choices=LANGUAGES, help="default: the system's")
    parser.add_argument("--projector", action="store_true", help="full screen, with large type")
    lessons = range(1, len(built_in()) + 1)
    parser.add_argument(
        "--lesson", type=int, choices=lessons, metavar="N", help=f"from 1 to {lessons[-1]}"
    )
    parser.add_argument("--version", action="version", version=f"svmgui {__version__}")
    return parser


def for_solving() -> argparse.ArgumentParser:
    return _for_training("svmgui solve", "Train an SVM exactly and report on it.")


def for_tuning() -> argparse.ArgumentParser:
    parser = _for_training(
        "svmgui tune", "Choose C or nu, and gamma, by cross-validation. -o writes the winner."
    )
    add = parser.add_argument_group("tuning").add_argument
    add("--score", choices=ALL_SCORERS, help="default: accuracy, or rmse for svr")
    add("--validation", type=Path, metavar="FILE", help="points to score on, in place of folds")
    return parser


def for_predicting() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="svmgui predict", description="Predict for new rows with a scene's model."
    )
    parser.add_argument("scene", type=Path, metavar="SCENE", help="a .svm.json file")
    parser.add_argument("file", type=Path, metavar="FILE", help="rows in their original units")
    _add_reading_options(parser.add_argument)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("-o", dest="output", type=Path, metavar="OUT.csv", help="write a table")
    return parser


def for_exercises() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="svmgui exercises",
        description="Write an exercise for each student, with a LaTeX sheet and its worked key.",
    )
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help="it is made if it does not exist")
    usage = f"from 1 to {MAX_COUNT} (default: {COUNT})"
    add("--count", type=_count, default=COUNT, metavar="N", help=usage)
    usage = f"the same seed gives the same exercises (default: {SEED})"
    add("--seed", type=int, default=SEED, metavar="S", help=usage)
    add("--language", choices=LANGUAGES, default="en", help="of the questions (default: en)")
    return parser


def for_marking() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="svmgui mark", description="Mark students' saved copies against your own exercises."
    )
    add = parser.add_argument
    add("exercises", type=Path, metavar="EXERCISES", help="your own copy, or a folder of them")
    add("answers", type=Path, nargs="+", metavar="ANSWER", help="a saved copy, or a folder of them")
    add("-o", dest="output", type=Path, metavar="OUT.csv", help="default: print the table")
    add("--language", choices=LANGUAGES, default="en", help="of the reasons (default: en)")
    return parser


def _for_training(command: str, description: str) -> argparse.ArgumentParser:
    parser = _Parser(prog=command, description=description)
    parser.set_defaults(validation=None)
    # argparse takes `--classes -1,1`, `-C -1e3` and `--kernel-formula -dist` for unknown options
    # (CPython issue 53580).
    parser._negative_number_matcher = re.compile(r"-(\.?\d|\(|[a-z]+\(|dist|dot|gamma\W|[xz]\d)")
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a scene, or a file of data")

    model = parser.add_argument_group("model (a scene brings its own, and these override it)")
    model.add_argument("--model", choices=SVMS, help="default: c-svc")
    kernel = model.add_mutually_exclusive_group()
    names = [name for name in ALL_KERNELS if name != Formula.name]
    kernel.add_argument("--kernel", choices=names, help="default: linear")
    kernel.add_argument(
        "--kernel-formula",
        metavar="TEXT",
        help="your own kernel, in dot, dist, x1, z1, x2, z2, …, gamma and coef0",
    )
    margin = model.add_mutually_exclusive_group()
    for name, usage in parameter_usage().items():
        kind = _gamma if name == "gamma" else float
        if len(name) == 1:
            margin.add_argument(f"-{name}", type=kind, help=usage)
        else:
            model.add_argument(f"--{name}", type=kind, help=usage)
    margin.add_argument("--hard", action="store_true", help="a hard margin")
    model.add_argument(
        "--class-weight",
        type=_class_weight,
        metavar="balanced|NAME=W,…",
        help="multiplies the cap C for each point of a class",
    )

    add = parser.add_argument_group("data (a column is a name or a position from 1)").add_argument
    add("--label", metavar="COLUMN", help="the column of classes, or of targets for svr")
    add("--labels", type=Path, metavar="FILE", help="a file of its own that holds the classes")
    add("--features", type=_names, metavar="A,B,…", help="columns, or ranges such as 3-32")
    add("--classes", type=_names, metavar="A,B,…", help="keep only these classes; A=B joins two")
    add("--weights", metavar="COLUMN", help="how many times each point counts")
    add("--standardize", action="store_true", help="give each feature mean 0 and variance 1")
    add("--test", type=Path, metavar="FILE", help="points to count errors on, never trained on")
    add("--test-labels", type=Path, metavar="FILE", help="as --labels, for the test file")
    _add_reading_options(add)

    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print one JSON object in place of the report")
    add(
        "-o",
        dest="outputs",
        type=Path,
        action="append",
        default=[],
        metavar="OUT",
        help="write a file, by suffix: " + " ".join(SUFFIXES),
    )
    add("--dpi", type=int, default=DPI, help=f"the resolution of a PNG (default: {DPI})")
    return parser


def _add_reading_options(add: Callable[..., object]) -> None:
    add("--sheet", help="a workbook's sheet or a .mat or .npz file's matrix, by name or position")
    add("--encoding", type=_encoding, metavar="NAME", help="of a text file, such as gbk")
    add("--header", action=argparse.BooleanOptionalAction, help="whether a row names the columns")
    add("--decimal", choices=("point", "comma"), help="the decimal mark, if 1,234 is ambiguous")


def parameter_usage() -> dict[str, str]:
    """A line of help for each parameter that any SVM or kernel declares."""
    defaults = defaultdict(list)
    for kind in (*SVMS.values(), *ALL_KERNELS.values()):
        for name, parameter in kind.parameters().items():
            defaults[name].append(f"{parameter.default:g} for {kind.name}")
    usage = {name: "default: " + ", ".join(values) for name, values in defaults.items()}
    return usage | {"gamma": f"a number, or {SCALE} as in scikit-learn; {usage['gamma']}"}


def require_qt(*, needs_screen: bool) -> None:
    """Say what to install, where Qt would abort."""
    if problem := what_is_missing(needs_screen=needs_screen):
        raise UsageError(problem)


def _count(text: str) -> int:
    if not (text.isdecimal() and 1 <= float(text) <= MAX_COUNT):
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 to {MAX_COUNT}")
    return int(text)


def _gamma(text: str) -> float | str:
    try:
        return text if text == SCALE else float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected a number or {SCALE}") from None


def _class_weight(text: str) -> ClassWeight:
    if text == BALANCED:
        return BALANCED
    entries = [entry.rpartition("=") for entry in _names(text)]
    try:
        return tuple((name, parse(weight)) for name, _equals, weight in entries)
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected {BALANCED} or NAME=WEIGHT,…") from None


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"there is no text encoding named {name!r}") from None
    return name


def _names(text: str) -> list[str]:
    """Names between commas. One that holds a comma goes in double quotes."""
    line = re.sub(r"[\r\n]", " ", text)  # at which the reader would end the row
    names = [name.strip() for name in next(csv.reader([line]), [])]
    if not names or not all(names):
        raise argparse.ArgumentTypeError("expected names with commas between them")
    return names
