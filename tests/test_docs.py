"""The examples in the manual work, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from svmgui.cli import main
from svmgui.formats.lesson_file import read_lesson
from svmgui.formats.scene_file import read_scene
from svmgui.gui.panels import PANELS
from svmgui.teaching.conditions import MEASURES
from svmgui.teaching.views import VIEWS

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("README*.md"), *sorted(ROOT.glob("docs/*.md"))]


def example(page, language, index=0):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.findall(f"```{language}\n(.*?)```", text, re.S)[index]


def test_examples():
    names = {}
    exec(example("scripting.md", "python"), names)
    assert names["curved"].optimal
    exec(example("scripting.md", "python", 1), names)
    assert names["search"].best_estimator_
    assert len(read_scene(example("files.md", "json")).scene) == 3
    assert len(read_lesson(example("lectures.md", "toml")).steps[0].until) == 1


def test_the_command_prints_what_the_manual_shows(capsys, monkeypatch):
    command, _newline, output = example("scripting.md", "console").partition("\n")
    monkeypatch.chdir(ROOT)
    assert main(command.split()[2:]) == 0
    assert capsys.readouterr().out == output


def test_what_lessons_can_name_is_real_and_described():
    for page, names in (("lessons.md", MEASURES), ("lectures.md", VIEWS)):
        text = (ROOT / "docs" / page).read_text("utf-8")
        assert [name for name in names if f"`{name}" not in text] == []
    assert [*(panel.title.lower() for panel in PANELS), "lab"] == list(VIEWS)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for name, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if heading:
            assert f"# {heading.replace('-', ' ')}\n" in target.read_text("utf-8").lower(), heading
