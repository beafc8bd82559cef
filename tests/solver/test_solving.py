"""The shipped weights, from raw text."""

import json
from pathlib import Path

import pytest

from data.rows import read_rows
from solver import solve, solve_all
from solver.evaluation import Outcome, figures

CASES = Path(__file__).parents[1] / "cases"
READING = [json.loads(line) for line in (CASES / "reading.jsonl").read_text(encoding="utf-8").splitlines()]


def scored(rows):
    return figures(list(map(Outcome, rows, solve_all(row.text for row in rows))))


def test_a_ring_has_an_exact_area():
    solution = solve("The outer and inner radius of a ring are 5 m and 3 m. Find its area.")
    assert (solution.status, str(solution.tree)) == ("solved", "ring_area({5}[m], {3}[m])")
    assert (str(solution.answers[0].exact), str(solution.answers[0].unit)) == ("16*pi", "m^2")


@pytest.mark.parametrize("case", READING, ids=lambda case: case["kind"])
def test_awkward_input(case):
    solution = solve(case["text"])
    assert [answer.value for answer in solution.answers] == pytest.approx(case["answer"] or [])


def test_one_formula_problems():
    assert scored(read_rows(CASES / "one-formula.jsonl"))["accuracy"] >= 0.95


def test_ordinary_homework():
    found = scored(read_rows(CASES / "homework.jsonl"))
    assert found["accuracy"] >= 0.97
    assert found["coverage"] >= 0.8
    assert found["precision"] >= 0.99


@pytest.mark.parametrize("name, right, solved", [("blind-plain", 0.97, 0.9), ("blind-textbook", 0.85, 0.6)])
def test_problems_written_without_sight_of_the_bank(name, right, solved):
    found = scored(read_rows(CASES / f"{name}.jsonl"))
    assert found["accuracy"] >= right
    assert found["coverage"] >= solved
    assert found["precision"] >= 0.97


def test_a_word_a_typo_or_a_second_question_never_gives_a_confident_wrong_answer():
    cases = [json.loads(line) for line in (CASES / "traps.jsonl").read_text(encoding="utf-8").splitlines()]
    wrong, rightly_solved = [], 0
    for case, solution in zip(cases, solve_all(case["text"] for case in cases), strict=True):
        if solution.status == "solved":
            expected = case["answer"] if isinstance(case["answer"], list) else [case["answer"]]
            is_right = case["answer"] is not None and [a.value for a in solution.answers] == pytest.approx(
                expected, 1e-3
            )
            rightly_solved += is_right
            wrong += [] if is_right else [case["text"]]
    assert not wrong
    assert rightly_solved >= 0.7 * len(cases)


def test_results_keep_their_order_around_refusals():
    texts = ["A cube has edge 2 m. Find its volume.", "", "正方形的边长是3米，面积是多少？", "a " * 900]
    assert [[answer.value for answer in solution.answers] for solution in solve_all(texts)] == [[8], [], [9], []]


def test_a_problem_with_too_many_tokens_is_refused_and_not_cut():
    solution = solve("A square has side 2 m. Find its area. " + "It is red. " * 60)
    assert (solution.reason.code, "192" in solution.reason.words.en) == ("too_long", True)


def test_a_paper_s_model_is_never_sure():
    solution = solve("一个长方形的长是8米，宽是5米，面积是多少平方米？", "s2g-kg")
    assert (solution.status, solution.answers[0].value, solution.confidence > 0.99) == ("unsure", 40, True)
