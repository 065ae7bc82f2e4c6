"""The command line: `svmgui [FILE]` opens the window, and the other commands need none."""

import errno
import io
import os
import sys
from collections.abc import Sequence

from threadpoolctl import threadpool_limits

from svmgui.cli import arguments
from svmgui.cli.arguments import UsageError

# The reader, such as `head`, has had enough. Windows calls that an invalid argument.
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


def main(argv: Sequence[str] | None = None) -> int:
    """The exit status is 0 if solved, 1 if there is no solution, 2 for bad input or usage."""
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # A second BLAS thread gains nothing here, and on a busy machine each waits for the other.
    threadpool_limits(1, "blas")
    try:
        status = _run(words)
        if sys.stdout:  # a windowed program has none
            sys.stdout.flush()
        return status
    except UsageError as error:
        print("svmgui:", *str(error).splitlines(), file=sys.stderr)
        return 2
    except OSError as error:
        if error.errno not in _CLOSED_PIPE:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130


def _run(words: list[str]) -> int:
    """Each command imports its own libraries, so that none waits for another's."""
    match words:
        case ["solve", *rest]:
            from svmgui.cli import solving

            return solving.run(arguments.for_solving().parse_args(rest))
        case ["tune", *rest]:
            from svmgui.cli import tuning

            return tuning.run(arguments.for_tuning().parse_args(rest))
        case ["predict", *rest]:
            from svmgui.cli import predicting

            return predicting.run(arguments.for_predicting().parse_args(rest))
        case ["exercises", *rest]:
            from svmgui.cli import homework

            return homework.generate(arguments.for_exercises().parse_args(rest))
        case ["mark", *rest]:
            from svmgui.cli import homework

            return homework.mark(arguments.for_marking().parse_intermixed_args(rest))
    options = arguments.for_window().parse_args(words)
    arguments.require_qt(needs_screen=True)
    from svmgui.gui.app import open_window

    return open_window(options.file, options.language, options.projector, options.lesson)
