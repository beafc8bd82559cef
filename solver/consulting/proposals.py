"""A language model's reply as a checked tree, with one retry."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal, TypeAlias, TypeVar

from kg.tables import Words
from solver.consulting.neighbours import SolvedText
from solver.consulting.prompt import Messages, prompt_for, retry_prompt
from solver.deciding.candidates import Candidate, try_tree
from solver.errors import InputError, TreeSyntaxError
from solver.problem import Problem
from solver.trees.nodes import CONSTANTS, Number, Tree, numbers_in, rewrite
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind

Ask: TypeAlias = Callable[[Messages, float], str]  # the reply to these messages, at this temperature
Miss: TypeAlias = Literal["silent", "unparsed", "failed"]  # how far the better of two replies got
Proposal = TypeVar("Proposal")

MISSES: tuple[Miss, ...] = ("silent", "unparsed", "failed")
MAX_ECHO = 2000  # characters of a failed reply that go back with the retry
TREE_FIELD = re.compile(r'"tree"\s*:\s*("(?:[^"\\]|\\.){0,4000}")')
NO_FIELD = Words('The reply has no JSON object with a string "tree".', '回复里没有含字符串 "tree" 的 JSON 对象。')
NO_GIVENS = Words("The tree uses none of the problem's numbers.", "运算树没有用到题目里的数。")


def propose(
    ask: Ask, problem: Problem, examples: Sequence[SolvedText], temperature: float = 0, may_retry: bool = True
) -> Candidate | Miss:
    """A tree that passes the checks, or a `none.…` label. Raises EndpointFault."""
    messages = prompt_for(problem, examples)
    return with_retry(ask, messages, lambda reply: checked_proposal(tree_in(reply), problem), temperature, may_retry)


def with_retry(
    ask: Ask, messages: Messages, checked: Callable[[str], Proposal], temperature: float = 0, may_retry: bool = True
) -> Proposal | Miss:
    """`checked` raises InputError or TreeSyntaxError, whose words go back to the model."""
    misses: list[Miss] = []
    for _ in range(1 + may_retry):
        reply = ask(messages, temperature)
        try:
            return checked(reply)
        except (InputError, TreeSyntaxError) as error:
            is_parsed = isinstance(error, InputError) and error.code != "unparsed"
            misses.append("failed" if is_parsed else "unparsed" if reply.strip() else "silent")
            messages = retry_prompt(messages, reply[-MAX_ECHO:].encode(errors="replace").decode(), error.words.en)
    return max(misses, key=MISSES.index)


def tree_in(reply: str) -> str:
    """The last one: without structured output, a model may think aloud first, or fence its JSON. Raises InputError.

    >>> tree_in('Sure! ```json {"plan": "Double it.", "tree": "2 * {7}"}```')
    '2 * {7}'
    """
    for quoted in TREE_FIELD.findall(reply)[-1:]:
        with suppress(ValueError):
            return str(json.loads(quoted))
    raise InputError("unparsed", NO_FIELD)


def checked_proposal(line: str, problem: Problem) -> Candidate:
    """Raises TreeSyntaxError, or InputError with the check that failed."""
    tree = bind(rewrite(parse_tree(line), lambda node: _with_braces(node, problem)), problem)
    candidate = try_tree(tree, problem, source="language_model")
    for failure in candidate.failures:
        raise InputError(failure.name, failure.words)
    has_digits = any(not given.in_words for given in problem.givens)
    if candidate.execution and has_digits and not any(leaf.given for leaf in numbers_in(tree)):
        raise InputError("no_givens", NO_GIVENS)  # a bare answer has no working to check
    return candidate


def assumptions_in(tree: Tree) -> list[Number]:
    """The numbers that are neither the problem's nor among the usual constants."""
    return list(dict.fromkeys(leaf for leaf in numbers_in(tree) if not leaf.given and str(leaf) not in CONSTANTS))


def _with_braces(node: Tree, problem: Problem) -> Tree:
    """Models often leave the braces off a number that they copy."""
    if isinstance(node, Number) and assumptions_in(node):
        leaves = (given.leaf for given in problem.givens if given.leaf.key == node.key)
        if any(not node.unit.powers or leaf.unit == node.unit for leaf in leaves):
            return replace(node, given=True)
    return node
