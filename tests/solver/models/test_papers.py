import copy
import json
import math

import pytest
import torch
from torch import nn
from torch.nn.utils.rnn import pack_sequence, unpack_sequence

from data.rows import Row
from kg.formulas import FORMULAS
from solver import solve
from solver.errors import ModelError
from solver.models.grammar import MAX_STEPS
from solver.models.load import load_model
from solver.models.papers.categories import own_categories
from solver.models.papers.checkpoint import load_network, new_network, save_network
from solver.models.papers.design import ABLATIONS, AS_RELEASED, PAPER_MODELS, Design
from solver.models.papers.entities import entity_graph
from solver.models.papers.layers import Additive, Dropout, gathered_gradients
from solver.models.papers.recurrent import GRU, LSTM, Bidirectional
from solver.models.papers.s2g_graph import S2G_FORMULAS, argument_nodes, s2g_graph
from solver.models.papers.words import from_problem
from solver.reading.reader import read_problem
from solver.training.papers.examples import paper_example, vocabulary_of
from solver.trees.nodes import size
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind

ROWS = [
    Row("长方形的长是8米，宽是5米，面积是多少平方米？", tree="rectangle_area({8}[m], {5}[m])"),
    Row("圆环的外半径是5米，内半径是3米，求面积。", tree="circle_area({5}[m]) - circle_area({3}[m])"),
    Row("红色苹果有12个，绿色苹果有7个，吃了4个梨，苹果和梨相差几个？", tree="{12} + {7} - {4}"),
    Row("长方体长6米，宽4米，高2米，它的体积的一半是多少？", tree="cuboid_volume({6}[m], {4}[m], {2}[m]) / 2"),
    Row("一个数的3倍是9，求这个数。", tree="solve({3} * x, {9})"),
]
PROBLEMS = [read_problem(row.text) for row in ROWS] + [read_problem("苹果和梨一共有多少？")]  # one has no number
EVERY_NETWORK = [
    *PAPER_MODELS,
    "s2g-kg+as-released",
    "ka-s2t+as-released",
    "ka-s2t+as-printed",
    "ka-s2t+no-aggregation+no-knowledge",
]
# A word with two categories, of which only the second is shared.
CATEGORIES = {**own_categories(), "梨": ["tree", "fruit"]}


def untrained(name):
    """The network, with the rows' inputs and targets."""
    torch.manual_seed(0)
    design = Design(name.split("+")[0], tuple(name.split("+")[1:]), width=32)
    examples = [paper_example(row, design) for row in ROWS]
    vocabulary = vocabulary_of(examples * 5, design, CATEGORIES)
    inputs = [vocabulary.input(example.text, design) for example in examples]
    targets = [vocabulary.target(example.tree, example.text) for example in examples]
    return new_network(design, vocabulary).eval(), inputs, targets


def objective(network, inputs, targets):
    network.training = True  # for the child loss; its layers stay without dropout
    followed = network.follow(inputs, targets)
    return (followed.log_probability + followed.child_log_probability).sum()


@pytest.fixture(params=EVERY_NETWORK)
def model(request, tmp_path):
    save_network(untrained(request.param)[0], tmp_path)
    return load_model(tmp_path, "cpu")


def test_a_batch_and_single_problems_give_the_same_scores(model):
    for problem, beam in zip(PROBLEMS, model.predict(PROBLEMS, 4), strict=True):
        (alone,) = model.predict([problem], 4)
        assert [f.log_probability for f in alone] == pytest.approx([f.log_probability for f in beam], abs=1e-4)


def test_a_wide_beam_holds_well_formed_trees_that_teacher_forcing_scores_alike(model):
    beams = model.predict(PROBLEMS[2:], 24)
    trees = [[found.tree for found in beam] for beam in beams]
    for beam, own, scores in zip(beams, trees, model.score(PROBLEMS[2:], trees), strict=True):
        assert len(set(own)) == 24
        assert all(parse_tree(str(tree)) == tree and size(tree) <= MAX_STEPS for tree in own)
        assert scores == pytest.approx([found.log_probability for found in beam], abs=1e-4)
        assert sum(map(math.exp, scores)) <= 1
    assert max(size(tree) for own in trees for tree in own) > 2


@pytest.mark.parametrize("name", EVERY_NETWORK)
def test_deep_trees_score_the_same_in_a_batch_and_alone(name):
    network, inputs, targets = untrained(name)
    alone = [network.follow([text], [target]).log_probability for text, target in zip(inputs, targets, strict=True)]
    assert torch.allclose(network.follow(inputs, targets).log_probability, torch.cat(alone), atol=1e-4)


@pytest.mark.parametrize("name", EVERY_NETWORK)
def test_gathered_gradients_are_autograd_s(name):
    network, inputs, targets = untrained(name)
    plain = copy.deepcopy(network)
    objective(plain, inputs * 2, targets * 2).backward()
    with gathered_gradients(network, torch.float32):
        gathered = objective(network, inputs * 2, targets * 2)
    gathered.backward()
    for (key, ours), theirs in zip(network.named_parameters(), plain.parameters(), strict=True):
        assert torch.allclose(ours.grad, theirs.grad, atol=1e-4), key


@pytest.mark.parametrize("cell, reference", [(GRU, nn.GRU), (LSTM, nn.LSTM)])
def test_the_encoders_have_the_states_and_gradients_of_torch_s_own(cell, reference):
    ours, theirs = Bidirectional(cell, 20, 6, 8).eval(), reference(6, 8, num_layers=2, bidirectional=True)
    pairs = {
        f"{kind}_{side}_l{suffix}": getattr(layer, kind)
        for own, suffix in zip(ours.cells, ["0", "0_reverse", "1", "1_reverse"], strict=True)
        for side, layer in (("ih", own.input), ("hh", own.hidden))
        for kind in ("weight", "bias")
    }
    theirs.load_state_dict(pairs)
    texts = [torch.randint(20, (length,)) for length in (3, 70, 1, 7, 7)]
    packed = theirs(pack_sequence(list(map(ours.embedding, texts)), enforce_sorted=False))[0]
    found, expected = torch.cat(ours(texts), 1), torch.cat(unpack_sequence(packed))
    assert torch.allclose(found, expected, atol=1e-5)
    ((found + expected) * torch.randn_like(found)).sum().backward()
    for name, weight in theirs.named_parameters():
        assert torch.allclose(pairs[name].grad, weight.grad, atol=1e-4), name


def test_attention_is_additive_and_dropout_is_a_half():
    torch.manual_seed(0)
    layer, query, words = Additive(4, 8), torch.randn(2, 4), torch.randn(2, 5, 8)
    expected = (layer.key(words) + layer.query(query)[:, None]).tanh() @ layer.v
    assert torch.allclose(layer(query, layer.keys(words), torch.tensor(False)), expected, atol=1e-5)
    dropped = Dropout()(torch.ones(5001, 8))
    assert set(dropped.unique().tolist()) == {0, 2}
    assert dropped.mean(0).tolist() == pytest.approx([1] * 8, abs=0.06)


def test_s2g_s_graph_has_the_paper_s_parts():
    graph = s2g_graph(S2G_FORMULAS)
    geometry = graph.subgraph(node for node in graph if node[0].isalpha() and node != "arithmetic")
    assert [(len(part), len(part.edges)) for part in (graph, geometry)] == [(42, 89), (26, 64)]
    for name in S2G_FORMULAS:
        assert len(set(argument_nodes(name)) & set(geometry)) == len(FORMULAS[name].arguments)


def test_s2g_s_graph_guides_each_argument_by_its_own_node():
    network, inputs, targets = untrained("s2g-kg")
    root, length, width = network.follow(inputs[:1], targets[:1]).attention[0]
    network.knowledge.arguments[targets[0][0][0]].reverse()
    swapped = network.follow(inputs[:1], targets[:1]).attention[0]
    assert not torch.equal(length, width)
    assert all(map(torch.equal, swapped, (root, width, length)))


@pytest.mark.parametrize("model", ["s2g-kg", "ka-s2t"])
def test_each_switch_from_the_released_code_makes_another_network(model):
    objectives = set()
    for name in (model, *(f"{model}+{switch}" for switch in AS_RELEASED[model])):
        network, inputs, targets = untrained(name)
        (reached := objective(network, inputs, targets)).backward()
        assert [key for key, weight in network.named_parameters() if weight.grad is None] == []
        objectives.add(reached.item())
    assert len(objectives) == 1 + len(AS_RELEASED[model])


def test_the_entity_graph_joins_shared_categories_phrases_and_repeats():
    words = from_problem(PROBLEMS[2]).words
    graph = entity_graph(words, CATEGORIES)
    joined = {category.name: " ".join(words[at] for at in category.members) for category in graph.categories}
    assert joined == {
        "colour": "红色 绿色",
        "fruit": "苹果 苹果 梨 苹果 梨",
        "colour + 苹果": "红色 苹果 绿色 苹果",
        "colour + 苹果 + 有": "红色 有 绿色 有",
    }
    assert sorted(words[one] + words[other] for one, other in graph.repeats) == ["梨梨", *["苹果苹果"] * 3]
    assert entity_graph(["苹果", "和", "苹果"], CATEGORIES).categories == ()


def sees_its_left(network, given, *trees):
    """Whether the last leaf attends differently in two trees that differ only further to the left."""
    targets = [
        network.vocabulary.target(bind(parse_tree(tree), PROBLEMS[2]), from_problem(PROBLEMS[2])) for tree in trees
    ]
    return not torch.equal(*(network.follow([given], [target]).attention[0][-1] for target in targets))


def test_ka_s2t_s_right_child_sees_the_numbers_to_its_left_as_the_printed_one_cannot():
    for name, sees in (("ka-s2t", True), ("ka-s2t+as-printed", False)):
        network, inputs, _ = untrained(name)
        assert sees_its_left(network, inputs[2], "{12} - {4}", "{7} - {4}") == sees


def test_a_ka_s2t_stored_in_the_first_format_gives_the_scores_that_it_gave(tmp_path):
    network, inputs, targets = untrained("ka-s2t+as-printed")
    save_network(network, tmp_path)
    expected = load_network(tmp_path).eval().follow(inputs, targets).log_probability
    config = json.loads((tmp_path / "config.json").read_bytes()) | {"switches": []}
    del config["format"]
    (tmp_path / "config.json").write_text(json.dumps(config))
    assert torch.equal(load_network(tmp_path).eval().follow(inputs, targets).log_probability, expected)


@pytest.mark.parametrize("name", PAPER_MODELS)
def test_rare_words_are_unknown_in_training_so_that_the_unknown_word_is_learned(name):
    design = Design(name)
    common, rare = (paper_example(row, design) for row in ROWS[:2])
    vocabulary = vocabulary_of([common] * 5 + [rare], design, CATEGORIES)
    assert [0 in vocabulary.input(example.text, design).words for example in (common, rare)] == [False, True]


def effects(name):
    """Which of KA-S2T's mechanisms can be seen at work."""
    network, inputs, targets = untrained(name)
    apples = inputs[2]
    names = [category.name for category in apples.graph.categories] if apples.graph else []
    without_graph = apples._replace(graph=entity_graph([], {}))
    return {
        "no-knowledge": not torch.equal(network.encoder([apples]), network.encoder([without_graph])),
        "one-category": "fruit" in names,
        "no-phrases": "colour + 苹果" in names,
        "no-aggregation": sees_its_left(network, inputs[2], "{12} + {7} - {4}", "{12} + {4} - {4}"),
        "no-child-loss": bool(network.train().follow(inputs, targets).child_log_probability.all()),
    }


@pytest.mark.parametrize("switch", ABLATIONS)
def test_an_ablation_removes_what_it_names_and_nothing_else(switch):
    gone = {"no-knowledge", "one-category", "no-phrases"} if switch == "no-knowledge" else {switch}
    assert all(effects("ka-s2t").values())
    assert {name for name, is_at_work in effects(f"ka-s2t+{switch}").items() if not is_at_work} == gone


def test_a_tree_that_a_network_cannot_write_scores_minus_infinity(model):
    assert model.score(PROBLEMS[:1], [[parse_tree("ceil(7)")]]) == [[-math.inf]]


@pytest.mark.parametrize("name", ["gts+siblings", "s2g+no-phrases", "gts+as-released", "bert"])
def test_an_unknown_model_or_switch_is_named(name):
    with pytest.raises(ModelError, match=name.split("+")[-1]):
        Design.named(name)


@pytest.mark.parametrize("file", ["config.json", "weights.safetensors"])
def test_a_damaged_checkpoint_is_named(file, tmp_path):
    save_network(untrained("gts")[0], tmp_path)
    (tmp_path / file).write_bytes(b"{}")
    with pytest.raises(ModelError, match="damaged"):
        load_model(tmp_path)


def test_the_shipped_s2g_finds_a_formula():
    solution = solve("一个长方形的长是23厘米，宽是7厘米，它的面积是多少平方厘米？", "s2g-kg")
    assert (str(solution.tree), solution.answers[0].value) == ("rectangle_area({23}[cm], {7}[cm])", 161)


@pytest.mark.parametrize(
    "text",
    ["A rectangle is 8 m long and 5 m wide. Find its area.", "孙悟空偷吃蟠桃3颗，玉皇大帝震怒，派遣天兵5名捉拿。"],
)
def test_text_that_it_cannot_read_is_refused(text):
    solution = solve(text, "s2g-kg")
    assert (solution.status, solution.reason.code) == ("refused", "language")


def test_raw_text_is_cut_into_the_words_that_a_model_knows():
    text = from_problem(read_problem("一个花坛的半径是3分米，π取3.14，求面积"), {"一", "个", "花", "分", "米"})
    assert " ".join(text.shown) == "一 个 花坛 的 半径 是 3 分 米 , π 取 3.14 , 求 面积"
    assert list(map(str, text.numbers)) == ["{3}[dm]", "pi"]
