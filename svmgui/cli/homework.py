"""`svmgui exercises` and `svmgui mark`: set homework, and mark what comes back."""

import sys
from argparse import Namespace

from svmgui.cli.arguments import UsageError
from svmgui.cli.inputs import about
from svmgui.formats.errors import FileError
from svmgui.formats.exercise_folder import write_exercises
from svmgui.formats.marking import check_target, mark_files
from svmgui.i18n import set_language


def generate(options: Namespace) -> int:
    set_language(options.language)
    with about(options.folder):
        outcome = write_exercises(options.folder, options.count, options.seed)
    print(f"{options.folder}: {outcome}", flush=True)
    return 0


def mark(options: Namespace) -> int:
    """The status is 0 whatever the verdicts."""
    set_language(options.language)
    if output := options.output:
        with about(output):
            if output.suffix.lower() != ".csv":
                raise FileError("the name must end in .csv")
            check_target(output)
    try:
        marks = mark_files(options.exercises, options.answers)
    except FileError as error:
        raise UsageError(str(error)) from None
    for warning in marks.warnings:
        print("svmgui:", warning, file=sys.stderr)
    if output:
        with about(output):
            marks.write(output)
        print(marks.summary(), flush=True)
    else:
        print(marks.as_csv().replace("\r\n", "\n"), end="", flush=True)
    return 0
