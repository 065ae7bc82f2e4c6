import numpy as np
import pytest

from svmgui.i18n import set_language
from svmgui.numerals import as_coefficient, fixed, listed, parse, significant


@pytest.mark.parametrize(
    ("value", "text"),
    [(0.25, "0.25"), (-0.0, "0"), (6.3e-23, "6.3e-23"), (-2 / 3, "−0.6667"), (123456.7, "123457")],
)
def test_significant(value, text):
    assert significant(value) == text


def test_noise_does_not_decide_the_last_digit():
    assert significant(0.031255 + 1e-17) == significant(0.031255 - 1e-17)


def test_fixed_never_hides_a_small_number():
    assert [fixed(v) for v in (1, 0, 2e-7)] == ["1.000", "0.000", "2e-7"]


def test_parse():
    assert [parse(t) for t in (" 0,5", "−2", "1/4", "１e-3", "½")] == [0.5, -2, 0.25, 1e-3, 0.5]
    assert [parse(t) for t in ("0。5", "－１，５", "1、4")] == [0.5, -1.5, 0.25]


@pytest.mark.parametrize("text", ["", "nan", "inf", "1/0", "1_0", "two", "1e999"])
def test_parse_refuses(text):
    with pytest.raises(ValueError, match=r"number|float"):
        parse(text)


def test_a_list_has_the_comma_of_its_language():
    assert listed([3, 7, 9], 2) == "3, 7, …"
    set_language("zh")
    try:
        assert (listed([3, 7, 9], 2), listed([3, 7], comma=", ")) == ("3、7、…", "3, 7")
    finally:
        set_language("en")


def test_a_coefficient_near_the_end_of_float64_is_written_without_overflow():
    assert as_coefficient(np.float64(1e307)) == significant(1e307)
