import json
import os
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file

from data import public
from data.rows import DataError, Expected, Row
from data.sets import fold_of
from solver import solve
from solver.evaluation import matches_published
from solver.models.papers.categories import by_word
from solver.models.papers.design import PAPER_MODELS, Design
from solver.training import loop
from solver.training.papers.examples import paper_example, vocabulary_of
from solver.training.papers.reproduction import run_fold
from solver.training.papers.run import PaperRun, PaperSettings
from solver.trees.parser import parse_tree

CPU = torch.device("cpu")
KINDS = [
    ("长方形的长是{0}米，宽是{1}米，面积是多少？", "rectangle_area({{{0}}}[m], {{{1}}}[m])", 23 * 17),
    ("有{0}个苹果，吃了{1}个，还剩几个？", "{{{0}}} - {{{1}}}", 23 - 17),
    ("正方形的边长是{1}米，编号{0}，周长是多少？", "square_perimeter({{{1}}}[m])", 4 * 17),
]
ROWS = [Row(text.format(a + 5, a), tree=tree.format(a + 5, a)) for a in range(5, 10) for text, tree, _ in KINDS]
needs_public_sets = pytest.mark.skipif(not os.environ.get("GEOTUTOR_DATA"), reason="needs the public sets")


def published_row(segmented, equation, **more):
    return Row(segmented.replace(" ", ""), "zh", equation=equation, segmented=segmented, **more)


@pytest.mark.parametrize("model", PAPER_MODELS)
def test_each_model_learns_a_small_set_and_applies_it_to_new_numbers(model, tmp_path):
    PaperRun(Design(model, width=256), ROWS, PaperSettings(epochs=100, rate=0.002), CPU).train(tmp_path)
    for text, _, answer in KINDS:
        assert [found.value for found in solve(text.format(23, 17), tmp_path).answers] == [answer]


def test_a_stopped_fold_resumes_to_the_same_weights_and_a_finished_one_is_not_run_again(tmp_path, monkeypatch):
    def run(out, report, rows=ROWS):
        file.write_text("".join(json.dumps({"text": row.text, "tree": row.tree}) + "\n" for row in rows), "utf-8")
        return run_fold(str(file), Design("ka-s2t", width=32), 1, PaperSettings(2, 8), tmp_path / out, CPU, report)

    def stop(progress):
        if progress.step == 3:
            raise KeyboardInterrupt

    file, seen = tmp_path / "rows.jsonl", []
    marks = run("whole", lambda progress: None)
    monkeypatch.setattr(loop, "SAVE_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        run("broken", stop)
    assert run("broken", seen.append) == run("broken", seen.append) == marks
    assert [progress.step for progress in seen] == [4]
    whole, broken = (load_file(next(tmp_path.glob(f"{out}/**/weights.safetensors"))) for out in ("whole", "broken"))
    assert all(torch.equal(whole[name], broken[name]) for name in whole)
    run("broken", seen.append, ROWS[::-1])  # other data
    assert len(seen) == 5


@pytest.mark.parametrize(
    "model, row, tree",
    [
        (
            "s2g",
            published_row("直径 4dm", "x=circumference_diameter(4)", arithmetic="x=3.14*4"),
            "circumference_diameter({4})",
        ),
        ("gts", published_row("直径 4dm", "x=circumference_diameter(4)", arithmetic="x=3.14*4"), "pi * {4}"),
        ("s2g", published_row("边长 (3/4) 米", "x=square_area(3/4)"), "square_area({3/4})"),
        ("s2g", published_row("直径 6 分 2 份", "x=circle_area(6/2)"), "circle_area({6} / {2})"),
        ("gts", published_row("有 2(1/2) 吨 用 20%", "x=2(1/2)*[1-20%]"), "{5/2} * (1 - {20%})"),
        ("gts", ROWS[2], "4 * {5}[m]"),
        ("gts", Row("面积是9平方米的正方形，边长是多少？", tree="sqrt({9}[m^2])"), "{9}[m^2] ^ 0.5"),
        ("gts", Row("9个人，每船坐4人，要几条船？", tree="ceil({9} / {4})"), None),
        ("gts", published_row("速度 80", "x=80千米/小时"), None),
    ],
)
def test_the_tree_that_a_model_learns_from_a_row(model, row, tree):
    example = paper_example(row, Design(model))
    assert (example and str(example.tree)) == tree


def test_either_of_two_equal_numbers_will_do_and_a_stray_one_will_not():
    design = Design("gts")
    twice, stray = (paper_example(published_row("有 5 和 5", equation), design) for equation in ("x=5*1", "x=5*17"))
    vocabulary = vocabulary_of([twice, stray], design, {})
    assert [len(outputs) for outputs in vocabulary.target(twice.tree, twice.text, any_copy=True)] == [1, 2, 1]
    assert vocabulary.target(stray.tree, stray.text, any_copy=True) is None
    assert "17" in vocabulary_of([stray] * 5, design, {}).constants


def test_rows_with_nothing_to_learn_are_refused():
    with pytest.raises(DataError, match="no row has a tree"):
        PaperRun(Design("gts"), [replace(ROWS[0], tree=None)], PaperSettings(), CPU)


@pytest.mark.parametrize(
    "tree, answer, is_right",
    [
        ("circle_area(5)", 78.5, True),
        ("circle_area(5)", 78.54, False),
        ("1 / (2 - 2)", 0, False),
        ("1 / 3", 0.33333, True),
    ],
)
def test_the_papers_rule_for_a_right_answer(tree, answer, is_right):
    assert matches_published(parse_tree(tree), [Expected(answer)]) == is_right


@needs_public_sets
def test_geometryqa_s_folds_are_the_published_ones_and_every_label_gives_its_answer():
    for fold in range(5):
        training, testing = fold_of("geometryqa", fold)
        assert testing == public.geometryqa((fold,))
        assert len(training) + len(testing) == 1398
        assert all(matches_published(paper_example(row, Design("s2g")).tree, row.answers) for row in testing)


@needs_public_sets
def test_both_sources_of_categories_are_read():
    categories = by_word(public.word_categories())
    assert "水果" in set(categories["苹果"]) & set(categories["香蕉"])
    assert any(name.startswith("Dc01A") for name in set(categories["正方形"]) & set(categories["长方形"]))
