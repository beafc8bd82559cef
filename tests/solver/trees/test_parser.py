import contextlib
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.errors import TreeSyntaxError
from solver.reading.reader import read_problem
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind, from_prefix, to_prefix


@pytest.mark.parametrize(
    "text",
    [
        "{5@2}[cm] * {25%} + {49pi}[m^2] / {3/4}",
        "1 - (2 - 3) - 4",
        "2 ^ 3 ^ 2 + (2 ^ 3) ^ 2",
        "square_area(3/2[ft]) * {4}[1/m^2]",
        "both(solve(2 * x, 4), both(pi, sqrt(2)))",
        "none.figure",
    ],
)
def test_a_tree_prints_as_it_was_written(text):
    assert str(parse_tree(text)) == text


@pytest.mark.parametrize(
    "text, complaint, position",
    [
        ("circle_are(5)", "not a formula", 0),
        ("1 + rectangle_area(5)", "takes 2", 4),
        ("5[smoot]", "not a unit", 1),
        ("(1 + 2", "expected ')'", 6),
        ("1 + x", "inside solve", 4),
        ("solve(1, 2)", "needs an x", 0),
        ("solve(solve(x, 1), 2)", "needs an x", 0),
        ("1 + both(1, 2)", "root", 4),
        ("sqrt(none.missing)", "root", 5),
        ("other_root(5)", "needs a solve", 0),
        ("sin(30)", "not a formula", 0),
        ("9^13", "exponent", 2),
        ("{1/0}", "not a number", 0),
        ("9" * 31, "30 digits", 0),
        ("__import__('os')", "not a formula", 0),
    ],
)
def test_an_error_points_at_its_place(text, complaint, position):
    with pytest.raises(TreeSyntaxError) as error:
        parse_tree(text)
    assert complaint in str(error.value)
    assert error.value.position == position
    assert re.fullmatch(rf".*[一-鿿].*（第{position + 1}个字符处）", error.value.say("zh"))


@pytest.mark.parametrize(
    "text, limit", [("(" * 5000, "30"), ("+".join("1" * 40), "30"), ("+".join(["(1*2*3*4*5)"] * 25), "200")]
)
def test_limits(text, limit):
    with pytest.raises(TreeSyntaxError, match=f"limit of {limit}"):
        parse_tree(text)


@given(
    st.lists(st.sampled_from([*"12.+-*/^(){}[],@% x", "pi", "solve(", "sqrt(", "[cm]", "both("]), max_size=14).map(
        "".join
    )
)
def test_any_text_parses_or_is_refused(text):
    with contextlib.suppress(TreeSyntaxError):
        tree = parse_tree(text)
        assert parse_tree(str(tree)) == tree


def test_bank_trees_survive_printing_and_the_prefix_form(bank_rows):
    for row in bank_rows:
        tree, problem = parse_tree(row.tree), read_problem(row.text)
        assert parse_tree(str(tree)) == tree
        assert from_prefix(to_prefix(tree, problem), problem) == bind(tree, problem)
