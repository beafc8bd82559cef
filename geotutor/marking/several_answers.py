"""Marking several answers at once: finding which value answers which part, and giving each its verdict."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from geotutor.marking.goals import Sought
from geotutor.marking.marks import RIGHT, Mark, is_right, mark_value
from geotutor.marking.respelling import PART
from geotutor.marking.written import Written
from kg.tables import Words
from solver.explaining.final_answers import asked_of, labels_of
from solver.explaining.naming import sentence_case
from solver.explaining.story import Story
from solver.trees.execution import Execution
from solver.trees.nodes import is_call
from solver.trees.queries import formula_of

MAX_REORDERED = 4
MARKERS = ("a b c d e f g h".split(), "1 2 3 4 5 6 7 8".split(), "i ii iii iv".split())
MARKER = re.compile(rf"{PART}(\w+)|(?<![a-z])([a-h]) ?[.:=] ?$")
BREAK = re.compile(r"[,;。]|\band\b|和")
FILLERS = {"the", "and", "its", "are", "for", "answer"}
MEASURES = re.compile(r"area|perimeter|circumference|volume|radius|diameter|面积|周长|体积|半径|直径", re.I)

SEVERAL = Words(
    "The question asks for {count} answers. Give them all, in order, with “and” between them.",
    "这道题有{count}个答案，请按顺序都写出来，用逗号隔开。",
)
IN_ORDER = Words("Give your answers in the order that the question asks for them.", "请按题目提问的顺序写答案。")
STILL_DUE = Words("Not answered yet. Give all the answers together.", "还没有回答。请把所有答案一起写出来。")
OF_PART = Words("{name}: {feedback}", "{name}：{feedback}")
NTH = Words("answer {place}", "第{place}个答案")


def part_names(execution: Execution) -> list[str]:
    """A heading for each answer, which tells it from the others: "(a) area of the triangle"."""
    named = zip(asked_of(execution), labels_of(execution), strict=True)
    names = [f"({asked.part}) {label}" if asked.part else label for asked, label in named]
    return [
        _heading(name if names.count(name) == 1 else NTH.say(execution.problem.language, place=place))
        for place, name in enumerate(names, 1)
    ]


def mark_parts(values: list[Written], goals: list[Sought]) -> Mark:
    """For no more values than goals. It is right only if every part is, and wrong if any is."""
    language = goals[0].execution.problem.language
    read_as = "; ".join(value.shown(language) for value in values)
    if (paired := _paired(values, goals)) is None:
        is_short = len(values) < len(goals)
        feedback = (SEVERAL if is_short else IN_ORDER).say(language, count=len(goals))
        return Mark("ungraded", None, feedback, read_as, is_incomplete=is_short)
    missing = Mark("ungraded", None, STILL_DUE.say(language), None)
    marks = tuple(mark_value(value, goal) if value else missing for value, goal in zip(paired, goals, strict=True))
    worst = min(marks, key=lambda found: ("wrong", "ungraded", "right").index(found.verdict))
    if worst.verdict == "right":
        feedback = next((m.feedback for m in marks if m.feedback != RIGHT.say(language)), worst.feedback)
    else:
        named = zip(part_names(goals[0].execution), marks, strict=True)
        feedback = " ".join(OF_PART.say(language, name=name, feedback=m.feedback) for name, m in named)
    return replace(worst, feedback=feedback, read_as=read_as, parts=marks)


def is_named_for(value: Written, goal: Sought, values: Sequence[Written]) -> bool:
    """Whether, in "perimeter 22, area 28", this is the one measure that was asked for."""
    wanted = {word.casefold() for word in MEASURES.findall(_words_for(goal))}
    said = [{word.casefold() for word in MEASURES.findall(_leading(other))} for other in values]
    return all(said) and [other for other, words in zip(values, said, strict=True) if words & wanted] == [value]


def in_order_of(values: list[Written], keys: list[Written]) -> list[Written]:
    """The values in the order of a teacher's answers, where both have the same labels."""
    places = _places([_terms(_leading(value)) for value in values], [_terms(_leading(key)) for key in keys])
    return [values[places.index(at)] for at in range(len(keys))] if places and None not in places else values


def _words_for(goal: Sought) -> str:
    """All that its value might be called, in either language."""
    formula, own = formula_of(goal.node), Story(goal.execution).name(goal.path)
    return " ".join([goal.asked.kind, goal.asked.label, own, *(formula.label if formula else ())])


def _heading(name: str) -> str:
    return name if name[1:2] == "-" else sentence_case(name)


def _paired(values: list[Written], goals: list[Sought]) -> Sequence[Written | None] | None:
    """Each goal's value, or None if it isn't clear which is which."""
    places = _by_marker(values, goals) or _by_words(values, goals)
    if places and None not in places:
        return [values[places.index(at)] if at in places else None for at in range(len(goals))]
    if len(values) < len(goals):
        return None
    if all(map(is_right, values, goals)) or len(goals) > MAX_REORDERED or goals[0].asked.form == "x":
        return values
    for order in permutations(values):
        if all(map(is_right, order, goals)):
            # Units or a label can show which is which; bare numbers could be a radius and a diameter mixed up.
            is_labelled = any(p is not None for p in places) and all(
                place is None or order[place] is value for place, value in zip(places, values, strict=True)
            )
            is_clear = is_labelled or len({value.unit.dimension for value in values}) == len(values)
            return order if is_clear or is_call(goals[0].execution.tree, "compare") else None
    return values


def _by_marker(values: list[Written], goals: list[Sought]) -> list[int | None]:
    found = [MARKER.search(value.before) for value in values]
    said = [marker[1] or marker[2] for marker in found if marker]
    for markers in ([asked.part.casefold() for asked in asked_of(goals[0].execution)], *MARKERS):
        markers = markers[: len(goals)]
        if len(set(markers)) == len(goals) and len(set(said) & set(markers)) == len(values):
            return [markers.index(marker) for marker in said]
    return []


def _by_words(values: list[Written], goals: list[Sought]) -> list[int | None]:
    names = []
    for goal in goals:
        formula = formula_of(goal.node)
        letter = goal.asked.form or (formula.letter if formula else "")
        names.append(_terms(_words_for(goal) + ".") | {letter.casefold()})
    trailing = _places([_terms(BREAK.split(value.after)[0]) for value in values], names)
    leading = _places([_terms(_leading(value)) for value in values], names)
    return trailing if trailing and None not in trailing and not (leading and leading[0] is not None) else leading


def _places(labels: list[set[str]], names: list[set[str]]) -> list[int | None]:
    """For each label, the one name that it fits best, if there is one. Empty if two labels claim the same name."""
    places: list[int | None] = []
    for label in labels:
        fits = [len(label & name) for name in names]
        places.append(fits.index(max(fits)) if max(fits) and fits.count(max(fits)) == 1 else None)
    claimed = [place for place in places if place is not None]
    return places if len(set(claimed)) == len(claimed) else []


def _leading(value: Written) -> str:
    return BREAK.split(value.before)[-1]


def _terms(text: str) -> set[str]:
    """Its English words, its pairs of Chinese characters, and a last lone letter, as in "P ="."""
    pattern = r"[a-z]{3,}|(?<![a-z])[a-z](?= ?[=:]? ?$)"
    return {*re.findall(pattern, text.casefold()), *re.findall(r"(?=([\u4e00-\u9fff]{2}))", text)} - FILLERS
