import json
import random
import shutil
from pathlib import Path

import pytest
import torch

from kg.formulas import FORMULAS
from solver.errors import ModelError
from solver.models.grammar import MAX_STEPS, Draft
from solver.models.load import PROBE_TOLERANCE, load_model, model_folder
from solver.models.tutor.checkpoint import Checkpoint
from solver.models.tutor.inputs import network_text, number_features, token_ids
from solver.models.tutor.int8 import Int8Engine
from solver.models.tutor.int8_graphs import Int8Graph, array
from solver.models.tutor.model import TutorModel
from solver.models.tutor.network import Network
from solver.models.tutor.vocabulary import Vocabulary
from solver.reading.reader import read_problem
from solver.trees.parser import parse_tree
from solver.trees.prefix import from_prefix

CASES = Path(__file__).parents[2] / "cases" / "network-inputs.jsonl"
PROBES = [json.loads(line) for line in CASES.read_text(encoding="utf-8").splitlines()]
PROBLEMS = [read_problem(probe["text"]) for probe in PROBES]
PAST_THE_EXPONENT_LIMIT = ("60", "90", "100", "180", "360")
CPU = torch.device("cpu")


@pytest.fixture(scope="module")
def model():
    return load_model()


def test_the_input_is_what_the_weights_were_trained_on(model):
    for probe, problem in zip(PROBES, PROBLEMS, strict=True):
        assert network_text(problem) == probe["masked"]
        assert token_ids(problem, model.tokenizer) == probe["ids"]
        assert list(map(list, number_features(problem))) == probe["features"]


def test_a_batch_single_problems_and_teacher_forcing_agree(model, monkeypatch):
    """The CPU's graphs, with float products: in int8, the order of a sum can tip one number's rounding."""
    monkeypatch.setattr(Int8Graph, "product", lambda graph, x, weight: graph.add("MatMul", x, array(weight.T)))
    model, in_torch = TutorModel.load(model.folder, CPU), TutorModel(Checkpoint.load(model.folder), model.folder, CPU)
    problems = PROBLEMS[:8]
    beams = model.predict(problems, 4)
    forced = model.score(problems, [[prediction.tree for prediction in beam] for beam in beams])
    for problem, beam, scores in zip(problems, beams, forced, strict=True):
        alone = model.predict([problem], 4)[0]
        assert alone[0].tree == beam[0].tree
        assert alone[0].log_probability == pytest.approx(beam[0].log_probability, abs=1e-3)
        assert scores == pytest.approx([prediction.log_probability for prediction in beam], abs=1e-3)
        assert scores == pytest.approx(in_torch.score([problem], [[p.tree for p in beam]])[0], abs=1e-3)


def test_a_problem_s_int8_result_does_not_depend_on_its_batch(model):
    for problem, beam in zip(PROBLEMS[:8], model.predict(PROBLEMS[:8], 4), strict=True):
        alone = model.predict([problem], 4)[0]
        assert alone[0].tree == beam[0].tree
        assert alone[0].log_probability == pytest.approx(beam[0].log_probability, abs=1e-3)


def test_int8_gives_float32_s_probabilities_with_and_without_vnni(model):
    checkpoint, problems = Checkpoint.load(model.folder), PROBLEMS[:6]
    beams = TutorModel(checkpoint, model.folder, CPU).predict(problems, 3)
    trees = [[prediction.tree for prediction in beam] for beam in beams]
    unsigned = TutorModel(checkpoint, model.folder, CPU, Int8Engine(checkpoint.network, has_signed_weights=False))
    for beam, scores, others in zip(beams, model.score(problems, trees), unsigned.score(problems, trees), strict=True):
        assert scores == pytest.approx([prediction.log_probability for prediction in beam], abs=PROBE_TOLERANCE)
        assert others == pytest.approx(scores, abs=1e-3)


def test_any_path_through_the_grammar_is_a_well_formed_tree(model):
    chance, problem = random.Random(0), PROBLEMS[0]
    for _ in range(300):
        draft = Draft()
        while draft.open_slots:
            tokens = [s for s in model.vocabulary.symbols if s not in PAST_THE_EXPONENT_LIMIT]
            tokens += ["#0", "#1", *["solve", "both", "x"] * 5]
            draft = draft.add(chance.choice([token for token in tokens if draft.situation.allows(token)]))
        tree = from_prefix(draft.tokens, problem)
        assert len(draft.tokens) <= MAX_STEPS
        assert parse_tree(str(tree)) == tree


def test_even_an_untrained_network_emits_only_well_formed_trees(model):
    torch.manual_seed(0)
    untrained = TutorModel(Checkpoint(model.vocabulary, model.tokenizer, Network(model.vocabulary)), model.folder, CPU)
    beams = untrained.predict([PROBLEMS[0], read_problem("no numbers here")], 16)
    assert all(beams)
    assert all(parse_tree(str(prediction.tree)) == prediction.tree for beam in beams for prediction in beam)


def test_weights_from_before_a_formula_was_added_load_and_grow(model, tmp_path):
    newest = [symbol for symbol in model.vocabulary.symbols if symbol in FORMULAS][-1]
    symbols = tuple(symbol for symbol in model.vocabulary.symbols if symbol != newest)
    nodes = tuple(node for node in model.vocabulary.nodes if not node.startswith(newest))
    older = Vocabulary(model.vocabulary.pieces, symbols, nodes)
    Checkpoint(older, model.tokenizer, Network(older)).save(tmp_path)
    assert load_model(tmp_path).predict(PROBLEMS[:1], 2)[0]
    loaded = Checkpoint.load(tmp_path)
    grown = loaded.grown()
    assert grown.vocabulary.symbols[: len(symbols)] == symbols and newest in grown.vocabulary.symbols
    assert torch.equal(grown.network.output.weight[: len(symbols)], loaded.network.output.weight)


def test_the_model_loads_once(model):
    assert load_model(model_folder("tutor")) is model


def test_damaged_weights_and_absent_devices_are_named(tmp_path):
    shutil.copy(model_folder("tutor") / "config.json", tmp_path)
    (tmp_path / "weights.safetensors").write_bytes(b"cut short")
    with pytest.raises(ModelError, match="damaged"):
        load_model(tmp_path)
    with pytest.raises(ModelError, match="no device 'abacus'"):
        load_model(device="abacus")
