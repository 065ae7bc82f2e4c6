"""The examples in the manual work, its links lead somewhere, and it has its pictures."""

import re
from pathlib import Path

import pytest

from svmgui.cli import main
from svmgui.formats.lesson_file import built_in, open_lesson, read_lesson
from svmgui.formats.scene_file import read_scene
from svmgui.gui.panels import PANELS
from svmgui.scene import Answer
from svmgui.teaching.checking import is_answered
from svmgui.teaching.conditions import MEASURES
from svmgui.teaching.homework import variants
from svmgui.teaching.views import VIEWS
from tools import screenshots

ROOT = Path(__file__).resolve().parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def links(page):
    """Each file and heading that the page links to or shows. Other sites are left out."""
    found = re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [((page.parent / name).resolve() if name else page, heading) for name, heading in found]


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
    text = (ROOT / "docs" / "lectures.md").read_text("utf-8")
    assert [name for name in (*MEASURES, *VIEWS) if f"`{name}" not in text] == []
    assert [*(panel.title.lower() for panel in PANELS), "lab"] == list(VIEWS)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, heading in links(page):
        assert target.exists(), target
        if heading:
            assert f"# {heading.replace('-', ' ')}\n" in target.read_text("utf-8").lower(), heading


def test_the_readme_links_every_page():
    assert set(ROOT.glob("docs/*.md")) <= {target for target, _heading in links(ROOT / "README.md")}


def test_every_view_has_its_picture_and_every_picture_is_used():
    pictures = set(screenshots.FOLDER.iterdir())
    shown = {target for page in PAGES for target, _heading in links(page)}
    assert pictures == {target for target in shown if target.suffix == ".png"}
    names = {picture.stem for picture in pictures}
    assert names == set(screenshots.shots())
    assert names >= {f"{tab}-{k + 1}" for tab, count in VIEWS.items() for k in range(count)}
    assert sum(picture.stat().st_size for picture in pictures) < 1.5e6


def test_the_lecture_plan_gives_the_right_answers():
    scenes = {
        "Lesson 4, step 1": open_lesson(built_in()[3]).steps[0].scene,
        "The quiz": screenshots.built_in_scene("li-hang-exercise-7-2"),
        "`exercise-001`": variants(30, seed=3)[0].scene(),
    }
    text = (ROOT / "docs" / "lecture-plan.md").read_text("utf-8").replace("−", "-")
    for name, scene in scenes.items():
        alpha, w, b = re.search(rf"\| {name} \| (.*) \| \((.*)\) \| (.*) \|", text).groups()
        answer = Answer.of(dict(enumerate(alpha.split(", "), 1)), w.split(", "), b)
        assert is_answered(scene.with_answer(answer)), name
