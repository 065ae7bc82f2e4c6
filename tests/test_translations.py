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

# Each thing has one name. These are the names in use, with the rivals that they rule out.
TERMS = {
    "离群点": ["异常点", "野点"],
    "误分类": ["错分", "误分了", "判错", "漏判", "错误数"],
    "对偶间隙": ["对偶间隔", "对偶差距"],
    "分离超平面": ["分隔超平面", "分割超平面", "划分超平面"],
    "决策边界": ["分界"],
    "不起作用的约束": ["尚有余地的约束", "非活跃约束", "无效约束"],
    "测试集": ["载入测试点", "移除测试点", "留出测试点", "生成测试点"],
    "验证集": ["载入验证点", "移除验证点", "验证点上"],
    "高斯核": ["RBF", "径向基"],
    "对率回归": ["逻辑回归"],
    "合页损失": ["铰链损失"],
    "松弛变量": ["松弛量", "松弛为"],
    "假正例": ["误报"],
    "最小化": ["极小化"],
    "标签列": ["类别列 ", "是类别列", "除类别列"],
    "圆环": ["圆圈"],
    "单击": ["点击"],
    "载入": ["加载"],
}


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


@pytest.fixture(scope="module")
def chinese(catalogue):
    """Every Chinese text, of the catalogue and of the lessons."""
    texts = [entry.msgstr or entry.msgstr_plural[0] for entry in catalogue]
    for path in built_in():
        texts += [words.by_language["zh"] for words in texts_of(open_lesson(path))]
    return texts


def texts_of(lesson):
    return [lesson.title, *(words for step in lesson.steps for words in (step.text, step.then))]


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
    for words in texts_of(open_lesson(path)):
        assert set(words.by_language) == {"en", "zh"}
        assert re.search("[一-鿿]", words.by_language["zh"])


@pytest.mark.parametrize("term", TERMS)
def test_each_thing_has_one_chinese_name(chinese, term):
    assert any(term in text for text in chinese)
    assert [text for text in chinese if any(rival in text for rival in TERMS[term])] == []


def test_the_cap_on_a_multiplier_is_not_called_a_limit(catalogue):
    about_caps = [entry.msgstr for entry in catalogue if re.search(r"\bcaps?\b", entry.msgid)]
    assert about_caps
    assert [text for text in about_caps if "上限" in text] == []


def test_chinese_words_are_followed_by_chinese_punctuation(chinese):
    assert [text for text in chinese if re.search("[一-鿿][,;?!.]", text)] == []


def test_the_bundled_fonts_have_every_character_that_is_shown():
    known = {
        code
        for path in RESOURCES.glob("fonts/*")
        for code in TTFont(io.BytesIO(path.read_bytes())).getBestCmap()
    }
    texts = [*RESOURCES.glob("translations/*.po"), *RESOURCES.glob("lessons/*.toml")]
    used = set("".join(path.read_text("utf-8") for path in texts)) | set("✓✗●←→↑↓⋮⋯⋱∇∞")
    assert {c for c in used if ord(c) not in known and not c.isspace()} == set()
