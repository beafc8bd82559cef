"""A problem with the givens that a teacher types, and whether its tree can still be trusted."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from geotutor.marking.written import read_working
from geotutor.practice.reuse import keeps_order, may_reuse
from geotutor.practice.variants.fixed_numbers import has_choices
from geotutor.practice.variants.numerals import numeral_of, with_article_for
from geotutor.practice.variants.relations import keeps_relations
from geotutor.question import Question
from kg.formulas import FORMULAS
from kg.tables import Language, Words
from solver.errors import InputError
from solver.explaining.naming import sentence_case
from solver.explaining.values import amount
from solver.pipeline import solve_with_tree
from solver.problem import Given, Problem, Span
from solver.reading.numbers import find_numerals
from solver.reading.reader import read_problem
from solver.reading.roles import roles_of
from solver.reading.tidy import tidy
from solver.solution import Solution
from solver.trees.execution import Execution, execute
from solver.trees.nodes import Call, Number, Tree, rewrite, walk
from solver.trees.prefix import given_index
from solver.trees.queries import used_givens

ONE_NUMBER = Words("Type one number in place of “{old}”.", "请用一个数替换“{old}”。")
SAME_KIND = Words("In place of “{old}”, type a number with the same kind of unit.", "替换“{old}”的数要带同一类单位。")
ORDER = Words(
    "The numbers no longer stand in the same order by size, or the same ones are no longer equal.",
    "这些数的大小顺序变了，或者相等的关系变了。",
)
WORKED_NUMBER = Words(
    "The working holds a number that may have come from the old ones.", "算式里有一个数可能是由原来的数算出来的。"
)
RELATIONS = Words(
    "Some of the old numbers fitted together, and the new ones may not.", "原来有些数彼此相关，新的数可能对不上。"
)
CHOICES = Words("The choices were written for the old numbers.", "选项是按原来的数写的。")
PICTURE = Words(
    "The picture is for the old numbers, and is not kept with the new ones.", "图是按原来的数画的，不会随新题保存。"
)


@dataclass(frozen=True)
class Trial:
    solution: Solution  # refused, with its reason, if the new givens are impossible
    is_changed: bool = False
    doubts: tuple[Words, ...] = ()  # why the working may no longer fit the words


def written_givens(problem: Problem) -> list[str]:
    return [problem.text[slice(*given.span)] for given in problem.givens]


def given_names(problem: Problem, tree: Tree, language: Language) -> list[str]:
    """What to call each given: its place in a formula, or else the words beside it. No two are the same."""
    slots = {
        given_index(argument, problem): slot.label.say(language)
        for _, node in reversed(list(walk(tree)))
        if isinstance(node, Call) and node.name in FORMULAS
        for argument, slot in zip(node.args, FORMULAS[node.name].arguments, strict=True)
        if isinstance(argument, Number) and argument.given
    }
    labels = {slot.quantity: slot.label for formula in reversed(FORMULAS.values()) for slot in formula.arguments}
    roles = [labels[role.quantity].say(language) if role.quantity in labels else "" for role in roles_of(problem)]
    names = [
        sentence_case(slots.get(place) or "".join(roles[place : place + 1])) or _words_around(given, problem)
        for place, given in enumerate(problem.givens)
    ]
    return [name + f" ({names[:place].count(name) + 1})" * (names.count(name) > 1) for place, name in enumerate(names)]


def _words_around(given: Given, problem: Problem) -> str:
    """With a gap for the number: "costs … per metre". Only letters are kept, as a label is read as Markdown."""
    start, end = given.span
    before = re.search(r"(?:[A-Za-z]+ ){0,2}$(?<= )|[\u4e00-\u9fff]{0,4}$", problem.text[:start])
    after = re.match(r"(?: [A-Za-z]+){1,2}|[\u4e00-\u9fff]{0,3}", problem.text[end:])
    return f"{before[0] if before else ''}…{after[0] if after else ''}"


def tried(question: Question, tree: Tree, typed: Sequence[str]) -> Trial:
    """`typed` has the text of each given. A bare number keeps the old unit. Raises InputError if one can't be read."""
    old = question.problem
    new = old
    for place, text in reversed(list(enumerate(typed))):
        if text.strip() != written_givens(old)[place]:
            new = _with_given(new, place, _worked_out(text.strip(), old))
    if new.text == old.text:
        return Trial(solve_with_tree(tree, old))

    def moved(node: Tree) -> Tree:
        if not (isinstance(node, Number) and node.given):
            return node
        before, after = (problem.givens[given_index(node, old)].leaf for problem in (old, new))
        return replace(after, unit=node.unit) if before.unit == after.unit else after

    # The checks see every number that the tree uses, but not one that it leaves out, such as a stated diagonal.
    has_spare_givens = len(used_givens(tree, old)) < len(old.givens)
    doubts = {
        ORDER: not keeps_order(old, new),
        WORKED_NUMBER: keeps_order(old, new) and not may_reuse(tree, old, new),
        RELATIONS: has_spare_givens and not keeps_relations(Execution(tree, old), new),
        CHOICES: has_choices(old.text),
        PICTURE: bool(question.pictures),
    }
    return Trial(solve_with_tree(rewrite(tree, moved), new), True, tuple(words for words in doubts if doubts[words]))


def _worked_out(typed: str, problem: Problem) -> str:
    """A sum such as 2(3+4) as the one number that goes into the text."""
    with suppress(InputError):
        if (tree := read_working(typed)).args:
            (answer,) = execute(tree)
            if answer.exact is not None and answer.exact.is_Rational:
                return amount(answer.exact, answer.unit, problem).text
    return typed


def _with_given(problem: Problem, place: int, typed: str) -> Problem:
    given, old = problem.givens[place], written_givens(problem)[place]
    start, end = _number_within(given, problem.text) if re.fullmatch(r"\d[\d.,/ ]*", typed) else given.span
    lead = problem.text[:start]
    if whole := re.match(r"\d{1,9}", typed):
        lead = with_article_for(Fraction(whole[0]), lead)
    new = read_problem(lead + typed + problem.text[end:])
    if not (typed and _others(new.givens, place) == _others(problem.givens, place) and place < len(new.givens)):
        raise InputError("unreadable", ONE_NUMBER, old=old)
    if re.sub(r"\s", "", typed) not in re.sub(r"\s", "", written_givens(new)[place]):
        raise InputError("unreadable", ONE_NUMBER, old=old)
    if new.givens[place].leaf.unit.dimension != given.leaf.unit.dimension:
        raise InputError("unit", SAME_KIND, old=old)
    return new


def _number_within(given: Given, text: str) -> Span:
    """Where its number is, without its unit."""
    if numeral := numeral_of(given, text):
        return numeral.span
    traced = tidy(text[slice(*given.span)])
    numerals = list(find_numerals(traced.text))
    if len(numerals) != 1:  # 2 ft 6 in
        return given.span
    start, end = traced.origin(numerals[0].start, numerals[0].end)
    return given.span[0] + start, given.span[0] + end


def _others(givens: Sequence[Given], place: int) -> list[Fraction]:
    return [given.leaf.value for at, given in enumerate(givens) if at != place]
