"""Whatever stands beside a number is understood, or harmless, or leaves the answer ungraded."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from geotutor.marking import mark

CASES = list(map(json.loads, (Path(__file__).parents[2] / "cases/answers.jsonl").read_text("utf-8").splitlines()))
COUNT = "7 * 4"
STORY = "7 * 4 | Zoë fills 7 boxes with 4 eggs each, and they are not painted. How many eggs are there at least?"


def forms(table):
    return re.split(r"\s{3,}", table.strip())


HARMLESS = forms("""
    the area is {}   about {}   {} apples   I think it's {}.   answer: {}   she buys {} sheep   ∴ x = {}
    a total of {}   {} more than Tom   {} times   ≈ {}   {} 🙂   it is {}!   {}?   {} square units
    the third side is {}   one side is {}   the area of the square is {}   θ = {}   l × w = {}   +{}   {} units²
    {} points   {} (to the nearest whole number)   2x = 56, so x = {}   AB = {}   {} in all   答：一共有{}个。
    大约{}   {}左右   比乙多{}个   长×宽={}   是原来的{}倍   三角形的面积是{}   半径是{}
""")
CHANGING = forms("""
    half of {}   half the area is {}   a third of {}   twice {}   double {}   minus {}   negative {}   - {}
    log {}   sin({})   sin {}°   cosec {}   f({})   cot {}   the square of {}   √{}   ±{}   |{}|   {}x   {} x   {}k
    {} K   {} bn   {} grand   {} thousnd   {} dozen   {} tenths   {} halves   {} squared   {} square   {} factorial
    {} radians   {} fathoms   {} metrs   {} pairs   {} plus   {} point five   {} or more   {} below zero
    {} recurring   {}‰   {} to the power of 4   {} lots of 4   4 less than {}   under {}   over {}   at least {}
    up to {}   < {}   ≥ {}   not {}   it isn't {}   times {}   twenty {}   4 from {}   {} by 4   4 to {}
    {} out of 4   x² = {}   2x = {}   x + 1 = {}   sin x = {}   ,{}   {}:4   负{}   {}的一半   {}的4倍   {}的平方
    {}的平方根   {}的倒数   不是{}   不到{}   {}多   {}以上   {}千   {}成   {}打   {}点五   大于{}   一半是{}
    {}的相反数   4分之{}   {}又二分之一   零下{}   {}仞
""")


@pytest.mark.parametrize("case", CASES, ids=lambda c: c["answer"])
def test_cases(run, case):
    assert mark(case["answer"], run(case["tree"])).verdict in case["allowed"]


@pytest.mark.parametrize("form", HARMLESS)
def test_harmless_words_leave_the_mark_to_the_number(run, form):
    assert [mark(form.format(value), run(COUNT)).verdict for value in (28, 29)] == ["right", "wrong"]


@pytest.mark.parametrize("form", CHANGING)
def test_a_number_is_never_lifted_out_of_what_changes_it(run, form):
    assert mark(form.format(28), run(COUNT)).verdict != "right"


@pytest.mark.parametrize("typed", ["Zoë has 28", "at least 28 eggs", "the eggs not painted are 28", "7 boxes hold 28"])
def test_the_storys_own_words_are_harmless(run, typed):
    assert mark(typed, run(STORY)).verdict == "right"


@pytest.mark.parametrize(
    "tree, answers",
    [
        (COUNT, ["half of 56", "twice 14", "7 lots of 4", "50% of 56", "56的一半", "14的2倍", "2.8e1", "56 sin 30°"]),
        ("3 - 8", ["minus 5", "负五", "- 5", "it is minus five", "10 × -0.5", "-√25", "-5^1"]),
        ("1 / 6", ["0.1(6)", "1 out of 6"]),
        ("1 / 3", ["0.3 recurring", "0.333..."]),
        ("circle_area(5[cm])", ["25 pie", "25派", "25兀 cm^(2)"]),
        ("circle_area(20[m])", ["1.26 × 10^3"]),
        ("180[deg] - 135[deg]", ["45⁰", "tan⁻¹(1)", "sin x = 0.707, x = 45"]),
    ],
)
def test_what_is_understood_is_right_for_its_own_value(run, tree, answers):
    assert [typed for typed in answers if mark(typed, run(tree)).verdict != "right"] == []


@pytest.mark.parametrize(
    "typed, named",
    [("28k", "“k”"), ("2·5", "“2·5”"), ("10-1/2", "“10-1/2”"), ("±28", "“±”"), ("4!", "“!”"), ("it's foo 28", "“foo”")],
)
def test_an_ungraded_answer_is_told_what_was_unclear(run, typed, named):
    result = mark(typed, run(COUNT))
    assert (result.verdict, named in result.feedback) == ("ungraded", True)


@settings(max_examples=150)
@given(st.integers(13, 9999), st.sampled_from(CHANGING), st.sampled_from(HARMLESS))
def test_harmless_words_never_hide_a_changing_one(run, value, changing, harmless):
    inner = changing.format(value)
    if changing.startswith("{}") or harmless.startswith("{}") or harmless[harmless.index("{") - 1] == " ":
        assert mark(harmless.format(inner), run(f"{value - 4} + 4")).verdict != "right"
