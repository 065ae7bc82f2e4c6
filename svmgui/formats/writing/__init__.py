"""What can be written, by suffix, and the one safe way to write it."""

import contextlib
import errno
import os
import secrets
import shutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from svmgui.dataset import Dataset
from svmgui.formats import scene_file
from svmgui.formats.errors import FileError
from svmgui.formats.writing import alpha_table, latex, libsvm, script
from svmgui.i18n import N_, _
from svmgui.models.fits import Fit
from svmgui.models.model import Model
from svmgui.scene import Scene


@dataclass(frozen=True)
class Export:
    title: str
    write: Callable[[Fit], str]
    needs_solution: bool = True
    check: Callable[[Dataset, Model], None] = lambda _dataset, _model: None
    """Raises a FileError if the format cannot express these, before any long work is done."""


EXPORTS = {
    ".csv": Export(N_("Multipliers as CSV"), alpha_table.write_csv),
    ".tex": Export(N_("Multipliers and derivation as LaTeX"), latex.write_latex),
    ".py": Export(N_("Python script"), script.write_script),
    ".model": Export(N_("libsvm model"), libsvm.write_model, check=libsvm.check_model),
    ".libsvm": Export(N_("libsvm points"), libsvm.write_points, False, libsvm.check_points),
}
FIGURES = {".png": N_("Figure as PNG"), ".svg": N_("Figure as SVG"), ".pdf": N_("Figure as PDF")}
MIN_DPI, DPI, MAX_DPI = 10, 200, 1500
SUFFIXES = (scene_file.SUFFIX, *EXPORTS, *FIGURES)


def suffix_of(path: Path) -> str | None:
    return next((suffix for suffix in SUFFIXES if path.name.lower().endswith(suffix)), None)


def companions(path: Path, scene: Scene) -> dict[Path, str]:
    """The further files that an export needs: a standardised libsvm model needs its ranges."""
    if suffix_of(path) == ".model" and scene.model.scaling:
        ranges = path.with_name(path.name[: -len(".model")] + ".range")
        return {ranges: libsvm.write_range(scene.dataset, scene.model.scaling)}
    return {}


def is_among(path: Path, others: Iterable[Path]) -> bool:
    """Whether it is one of those files, under any name."""
    for other in others:
        with contextlib.suppress(OSError):  # one of the two is absent, or out of reach
            if path.samefile(other):
                return True
    return False


def write_file(path: Path, content: str | bytes) -> None:
    """Write beside the file and then swap, so that a failure leaves the old one whole."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".svmgui-{secrets.token_hex(6)}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("xb") as stream:
            stream.write(content.encode() if isinstance(content, str) else content)
            stream.flush()
            os.fsync(stream.fileno())
        with contextlib.suppress(OSError):  # a new file, or a disk without permissions
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        message = _("The file cannot be written: {reason}.")
        raise FileError(message.format(reason=error.strerror)) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
