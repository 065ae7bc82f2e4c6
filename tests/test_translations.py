"""Every text that a user can see has a Chinese translation with the same placeholders."""

import ast
import io
import re
from pathlib import Path

import polib
import pytest
from fontTools.ttLib import TTFont

import svmgui
from svmgui.formats.examples import examples, further_examples
from svmgui.formats.lesson_file import built_in, open_lesson
from svmgui.locations import RESOURCES


def messages():
    found = [example.title for example in (*examples(), *further_examples())]
    for path in sorted(Path(svmgui.__file__).parent.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in (
                "_",
                "N_",
                "ngettext",
            ):
                assert not isinstance(node.args[0], ast.JoinedStr), f"an f-string in {path}"
                if isinstance(node.args[0], ast.Constant):
                    found.append(node.args[0].value)
    return list(dict.fromkeys(found))


@pytest.fixture(scope="module")
def catalogue():
    return polib.pofile(str(RESOURCES / "translations" / "zh.po"))


def test_the_catalogue_has_each_message_and_no_other(catalogue):
    assert {entry.msgid for entry in catalogue.translated_entries()} == set(messages())


def test_placeholders_match(catalogue):
    def placeholders(text):
        return set(re.findall(r"\{[^}]*\}", text))

    for entry in catalogue:
        translation = entry.msgstr or entry.msgstr_plural[0]
        assert placeholders(translation) == placeholders(entry.msgid_plural or entry.msgid), (
            entry.msgid
        )


@pytest.mark.parametrize("path", built_in(), ids=lambda path: path.stem)
def test_lessons_are_in_both_languages(path):
    lesson = open_lesson(path)
    for words in (
        lesson.title,
        *(words for step in lesson.steps for words in (step.text, step.then)),
    ):
        assert set(words.by_language) == {"en", "zh"}
        assert re.search("[一-鿿]", words.by_language["zh"])


def test_the_bundled_fonts_have_every_character_that_is_shown():
    known = {
        code
        for path in RESOURCES.glob("fonts/*")
        for code in TTFont(io.BytesIO(path.read_bytes())).getBestCmap()
    }
    texts = [*RESOURCES.glob("translations/*.po"), *RESOURCES.glob("lessons/*.toml")]
    used = set("".join(path.read_text("utf-8") for path in texts)) | set("✓✗●←→↑↓⋮⋯⋱∇∞")
    assert {c for c in used if ord(c) not in known and not c.isspace()} == set()
