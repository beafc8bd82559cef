import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.formulas import FORMULAS
from solver.consulting.proposals import MISSES, assumptions_in, propose
from solver.reading.reader import read_problem
from tests.stand_in import saying

RUG = read_problem("A rug is 7 m long and 4.5 m wide. Find its area.")
RIGHT = "rectangle_area({7}[m], {4.5}[m])"


def proposed(*replies):
    prompts = []

    def ask(messages, temperature):
        prompts.append(messages)
        return replies[len(prompts) - 1]

    return propose(ask, RUG, []), prompts


@pytest.mark.parametrize(
    "reply",
    [
        saying(RIGHT),
        saying("rectangle_area({7}[km], 4.5)", plan="Its units and braces are off."),
        f"<think>{saying('{7}')}? No.</think>\n```json\n{saying('rectangle_area({7}, {4.5})')}\n```",
    ],
)
def test_the_tree_gets_the_readers_own_numbers(reply):
    found, [[system, user]] = proposed(reply)
    assert (str(found.tree), found.source) == (RIGHT, "language_model")
    assert '"numbers": ["{7}[m]", "{4.5}[m]"]' in user["content"]
    assert all(f"\n{name}(" in system["content"] for name in FORMULAS)


@pytest.mark.parametrize(
    "reply, told, miss",
    [
        ("It is 31.5.", "no JSON object", "unparsed"),
        ('{"tree": 31.5}', "no JSON object", "unparsed"),
        (saying("rectangle_area({7}, {5})"), "The number 5 is not in the problem", "failed"),
        (saying("rug_area({7}, {4.5})"), "not a formula", "unparsed"),
        (saying("31.5[m^2]"), "none of the problem's numbers", "failed"),
        (saying("{7} + {4.5}"), "not the kind of quantity", "failed"),
        (" ", "no JSON object", "silent"),
    ],
)
def test_there_is_one_retry_with_the_failed_check(reply, told, miss):
    found, prompts = proposed(reply, saying(RIGHT))
    assert str(found.tree) == RIGHT and told in prompts[1][-1]["content"]
    assert proposed(reply, reply, saying(RIGHT))[0] == miss


def test_only_unusual_constants_are_assumptions():
    found, _ = proposed(saying("rectangle_area({7} + 2[m], {4.5}) * 2 * 1.1"))
    assert list(map(str, assumptions_in(found.tree))) == ["2[m]", "1.1"]


@given(st.lists(st.sampled_from([*'{}()[]^*/-,x"\\ ', "{7}", "9", "0", "solve(", "sqrt(", "\\ud800", "m"])))
def test_no_reply_raises_or_gets_past_the_checks(pieces):
    reply = '{"tree": "' + "".join(pieces) + '"}'
    found, _ = proposed(reply, reply)
    assert found in MISSES or not found.failures
