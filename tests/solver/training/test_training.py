import json
import random
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file

from data.rows import Expected, Row, calibration
from solver import solve
from solver.deciding.decision import decide
from solver.errors import ModelError
from solver.evaluation import Outcome, figures
from solver.models.load import load_model, model_folder
from solver.models.tutor.checkpoint import Checkpoint
from solver.training import loop
from solver.training.calibration import calibrate, gather_cases
from solver.training.lifting import lift
from solver.training.mining import chances
from solver.training.tutor import trainer
from solver.training.tutor.examples import FOREIGN, TREE_LANGUAGE, example_from
from solver.training.tutor.sources import generated
from solver.training.tutor.variation import vary
from solver.trees.nodes import numbers_in

CPU = torch.device("cpu")
ZORP = "Zorp the numbers {} and {}."  # no such operation exists, so only training can teach it


def train(out, epochs, report=lambda progress: None, text=ZORP):
    rows = [Row(text.format(a, a + 7), tree=f"hypotenuse({{{a}}}, {{{a + 7}}})") for a in range(2, 8)]
    settings = trainer.Settings(epochs=epochs, batch=6, rate=3e-4, frozen_layers=11)
    sources = [trainer.WeightedExamples([example_from(row) for row in rows])]
    trainer.train(Checkpoint.load(model_folder("tutor")), sources, settings, out, CPU, report)


def test_training_teaches_a_new_wording_for_new_numbers(tmp_path):
    text = ZORP.format(30, 40)
    assert [answer.value for answer in solve(text).answers] != [50]
    train(tmp_path, epochs=14)
    assert solve(text, tmp_path).answers[0].value == 50
    losses = [json.loads(line)["loss"] for line in (tmp_path / loop.LOG).read_text(encoding="utf-8").splitlines()]
    assert losses[-1] < losses[0]


def test_an_average_lies_halfway_and_needs_the_same_formulas():
    before, after = (Checkpoint.load(model_folder("tutor")) for _ in range(2))
    after.network.output.bias.data += 2
    assert torch.allclose(before.averaged_with(after).network.output.bias, before.network.output.bias + 1, atol=1e-5)
    with pytest.raises(ModelError, match="different formulas"):
        before.averaged_with(replace(after, vocabulary=replace(after.vocabulary, symbols=after.vocabulary.symbols[1:])))


def test_a_stopped_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    def stop(progress):
        if progress.step == 2:
            raise KeyboardInterrupt

    train(tmp_path / "whole", epochs=3)
    monkeypatch.setattr(loop, "SAVE_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "broken", epochs=3, report=stop)
    seen = []
    train(tmp_path / "broken", epochs=3, report=seen.append)
    whole, broken = (load_file(tmp_path / name / "weights.safetensors") for name in ("whole", "broken"))
    assert [progress.step for progress in seen] == [3]
    assert all(torch.equal(whole[name], broken[name]) for name in whole)


@pytest.mark.parametrize(
    "text, equation, answer, tree, style",
    [
        ("有24个苹果，吃了(1/4)，还剩多少个？", "x=24*[1-(1/4)]", 18, "{24} * (1 - {1/4})", TREE_LANGUAGE),
        ("圆的直径是4米，周长是多少米？", "x=3.14*4", 12.56, "pi * {4}[m]", FOREIGN),
        (
            "圆的直径是4米，周长是多少米？",
            "x=circumference_diameter(4)",
            12.56,
            "circumference_diameter({4}[m])",
            TREE_LANGUAGE,
        ),
        ("3米是多少厘米？", "x=3*100", 300, "{3}[m] * 100", FOREIGN),
    ],
)
def test_a_public_equation_keeps_its_own_style_if_it_breaks_ours(text, equation, answer, tree, style):
    example = example_from(Row(text, equation=equation, answers=(Expected(answer),)))
    assert (str(example.tree), example.style) == (tree, style)


@pytest.mark.parametrize("equation", ["x=3*17", "x=3+4", "x=80千米/小时"])
def test_an_equation_that_is_wrong_or_cannot_be_emitted_is_left_out(equation):
    assert example_from(Row("有3盒，每盒4个，共多少个？", equation=equation, answers=(Expected(51),))) is None


def test_variation_keeps_every_leaf_tied_to_a_number_of_the_text(bank_rows):
    chance = random.Random(0)
    examples = [
        *filter(None, map(example_from, bank_rows)),
        *generated("compositions", 0, 200),
        *generated("lettered", 0, 60),
    ]
    varied = [vary(example, chance) for example in examples]
    assert sum(a.problem != b.problem for a, b in zip(examples, varied, strict=True)) > len(examples) / 4
    for example in varied:
        leaves = [given.leaf for given in example.problem.givens]
        assert example.problem.masked.count("<n>") == len(leaves)
        assert all(leaf in leaves for leaf in numbers_in(example.tree) if leaf.given)


def test_lifting_finds_the_formula_tree_for_a_published_answer_and_none_for_a_wrong_one():
    rows = [Row("圆的直径是8米，它的面积是多少平方米？", answers=(Expected(value),)) for value in (50.24, 51.7)]
    found, missed = lift(load_model(), rows)
    assert (found["tree"], missed) == ("circle_area(circle_radius({8}[m]))", None)


def test_mining_tells_a_learned_row_from_a_new_one_and_skips_what_cannot_be_learned():
    known = Row("A square has side 7 cm. Find its area.", tree="square_area({7}[cm])")
    new = Row(ZORP.format(3, 4), tree="hypotenuse({3}, {4})")
    found = dict(chances(load_model(), [new, Row(known.text), Row(known.text, tree="square_area({8})"), known]))
    assert set(found) == {known, new}
    assert found[known] > 0.9 > 0.1 > found[new]


def test_calibration_holds_back_wrong_answers_among_problems_that_it_did_not_see():
    rows = random.Random(0).sample([row for row in calibration() if row.source in ("hard", "varied")], 240)
    cases = gather_cases(load_model(), rows)
    reranker, _ = calibrate(cases[:150], precision=0.97)
    found = figures([Outcome(case.row, decide(case.beam, reranker)) for case in cases[150:]])
    assert found["precision"] >= 0.92 > found["accuracy"]
    assert found["coverage"] >= 0.3


def test_a_run_is_not_resumed_on_other_examples_of_the_same_number(tmp_path, monkeypatch):
    def stop(progress):
        raise KeyboardInterrupt

    monkeypatch.setattr(loop, "SAVE_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path, epochs=2, report=stop)
    with pytest.raises(ModelError, match="other settings or data"):
        train(tmp_path, epochs=2, text="Blarg the numbers {} and {}.")


@pytest.mark.parametrize(
    "text, expected, is_right",
    [
        ("A square has side 50 cm. Find its area.", [Expected(0.25, "m^2")], True),
        ("A square has side 50 cm. Find its area.", [Expected(2504)], False),
        ("A square has side 50 cm. Find its area.", [Expected(25)], False),
        ("A square has side 50 cm. Find its area.", [], False),
        ("A square has side 2.5 cm. Find its area to 1 decimal place.", [Expected(6.3)], True),
        ("What percent of 80 is 20?", [Expected(0.25)], True),
        ("Who won the match?", [], True),
    ],
)
def test_what_counts_as_right(text, expected, is_right):
    assert Outcome(Row(text, answers=tuple(expected)), solve(text)).is_right == is_right
