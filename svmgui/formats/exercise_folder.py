"""A folder of generated exercises: a scene for each student, the sheet to print, and its key."""

import os
from pathlib import Path

from svmgui.core.progress import ProgressCallback, ignore_progress
from svmgui.formats.errors import FileError
from svmgui.formats.reading import read_bytes
from svmgui.formats.scene_file import SUFFIX, SceneFile, write_scene
from svmgui.formats.writing import write_file
from svmgui.formats.writing.latex_homework import write_key, write_sheet
from svmgui.i18n import _, ngettext
from svmgui.teaching.homework import variants

SHEET, KEY = "sheet.tex", "key.tex"


def write_exercises(
    folder: Path, count: int, seed: int, watch: ProgressCallback = ignore_progress
) -> str:
    """Nothing is written if any file would be changed. The result tells the user what is there."""
    made = variants(count, seed)
    texts = {each.name + SUFFIX: write_scene(SceneFile(each.scene())) for each in made}
    texts |= {SHEET: write_sheet(made), KEY: write_key(made, seed)}
    contents = {folder / name: text.encode() for name, text in texts.items()}
    for path, content in contents.items():
        if os.path.lexists(path) and read_bytes(path, len(content)) != content:
            message = _("“{name}” is there already, and would be lost. Choose another folder.")
            raise FileError(message.format(name=path.name))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = _("The folder cannot be made: {reason}.")
        raise FileError(message.format(reason=error.strerror)) from None
    for done, (path, content) in enumerate(contents.items()):
        watch(done / len(contents))
        if not path.exists():
            write_file(path, content)
    message = ngettext(
        "Wrote {count} exercise, and {sheet} to print. Keep {key} from the students.",
        "Wrote {count} exercises, and {sheet} to print. Keep {key} from the students.",
        count,
    )
    return message.format(count=count, sheet=SHEET, key=KEY)
