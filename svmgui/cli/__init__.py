"""The command line: `svmgui [FILE]` opens the window, and the other commands need none."""

import io
import os
import sys
from collections.abc import Sequence

from threadpoolctl import threadpool_limits

from svmgui.cli import arguments
from svmgui.cli.arguments import UsageError


def main(argv: Sequence[str] | None = None) -> int:
    """The exit status is 0 if solved, 1 if there is no solution, 2 for bad input or usage."""
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # A second BLAS thread gains nothing here, and on a busy machine each waits for the other.
    threadpool_limits(1, "blas")
    try:
        # Each command imports its own libraries, so that none waits for another's.
        if words[:1] == ["solve"]:
            from svmgui.cli import solving

            return solving.run(arguments.for_solving().parse_args(words[1:]))
        if words[:1] == ["tune"]:
            from svmgui.cli import tuning

            return tuning.run(arguments.for_tuning().parse_args(words[1:]))
        if words[:1] == ["predict"]:
            from svmgui.cli import predicting

            return predicting.run(arguments.for_predicting().parse_args(words[1:]))
        if words[:1] == ["exercises"]:
            from svmgui.cli import homework

            return homework.generate(arguments.for_exercises().parse_args(words[1:]))
        if words[:1] == ["mark"]:
            from svmgui.cli import homework

            return homework.mark(arguments.for_marking().parse_intermixed_args(words[1:]))
        options = arguments.for_window().parse_args(words)
        arguments.require_qt(needs_screen=True)
        from svmgui.gui.app import open_window

        return open_window(options.file, options.language, options.projector, options.lesson)
    except UsageError as error:
        print("svmgui:", *str(error).splitlines(), file=sys.stderr)
        return 2
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
