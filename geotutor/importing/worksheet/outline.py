"""Lines nested as sections, questions and parts. The hard part is the line without a label: it may finish the
question above it, lead into those below, or be a problem of its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise, zip_longest

from geotutor.importing.worksheet.lines import Line
from geotutor.importing.worksheet.numbering import NESTING, SECTIONS, ItemNumber, first_label
from geotutor.importing.worksheet.sentences import (
    BLANK,
    HOUSEKEEPING,
    QUESTION_RANGE,
    SEVERAL,
    asks,
    ends_sentence,
    has_givens,
    is_rider,
    is_stem,
    is_title,
    is_whole,
)
from solver.errors import MAX_CHARACTERS
from solver.reading.cues import sentences_in

ANSWER = re.compile(
    r"(?:^|(?<=[.?。？)）]) ?|(?= ?[(\[（【]))[ (\[（【]{0,3}"
    r"(?:(?:correct )?answer|ans\.?|(?<=[(\[])solution|(?:参考|正确)?答案|故答案为|故选|答)"
    r" ?(?:[:：=]|】) ?(?P<answer>[^_\s].*)$",
    re.I,
)
POINTS_BACK = re.compile(r"^(?!.* of an? ).*\b(?:its?|the|this|they|he|she)\b|[这它该他她]|^求", re.I)
FOR_THOSE_BELOW = re.compile(r"\b(?:following|next \w+) (?:exercises|questions|problems)\b|下[列面]各题", re.I)
CHOICE = re.compile(r"[(（]?[A-F](?:[)）．、]|\.(?![A-Z]))")
HINT = re.compile(r"[(\[（【]? ?(?:hint|note|提示|注) ?[:：]", re.I)
EXTRA = re.compile(r"extension|challenge|bonus|extra credit|思考题|附加题|拓展", re.I)
NEW_SETTING = re.compile(r"An? |一[个块根张条只辆]")


@dataclass
class Node:
    line: Line
    answer: str | None = None
    number: int | None = None  # its row, in a table
    children: list["Node"] = field(default_factory=list)
    tail: list[Line] = field(default_factory=list)  # the lines without labels that follow it

    @property
    def text(self) -> str:
        return self.line.text

    @property
    def label(self) -> ItemNumber | None:
        return self.line.label

    def add(self, line: Line) -> None:
        found = ANSWER.search(line.text)
        if found:
            is_bracketed = re.search(r"[(\[（]", line.text[found.start() : found.start("answer")])
            self.answer = found["answer"].rstrip(")]）") if is_bracketed else found["answer"].rstrip("．")
        self.line = self.line.plus(replace(line, text=line.text[: found.start()]) if found else line)


def node_of(line: Line) -> Node:
    node = Node(replace(line, text="", pictures=(), losses=()))
    node.add(line)
    return node


def outline(lines: list[Line]) -> list[Node]:
    root = nested(lines)
    places = list(walk(root))
    firsts = _paragraphs(root.tail)
    leads: dict[int, list[Node]] = {}  # by the node that they stand before
    for (node, parents), following in zip_longest(places, [node for node, _ in places[1:]]):
        is_list = _lists_problems(node.tail)
        for place, line in enumerate(node.tail):
            is_overtaken = asks(line.text) and any(asks(later.text) for later in node.tail[place + 1 : place + 4])
            is_awaiting = _awaits_question(node, node.tail[place : place + 8], following)
            if (is_list and node.text) or (
                not is_awaiting and _breaks_away(line, node, parents, following, is_overtaken)
            ):
                leads[id(following or root)] = _paragraphs(node.tail[place:])
                break
            node.add(line)
    for parent in [root, *(node for node, _ in places)]:
        parent.children = [each for child in parent.children for each in (*leads.get(id(child), ()), child)]
    return firsts + root.children + leads.get(id(root), [])


def nested(lines: list[Line]) -> Node:
    """A root whose descendants are the labelled lines."""
    stack = [Node(Line(""))]
    for line in lines:
        if not line.label:
            stack[-1].tail.append(line)
            continue
        if _lists_problems(stack[-1].tail):
            del stack[1:]
        depth = _depth(line.label, [node.label for node in stack if node.label])
        same = stack[depth + 1].label if depth + 1 < len(stack) else None
        if same and (same.kind, same.value) == (line.label.kind, line.label.value) and not line.text:
            del stack[depth + 2 :]  # the 1 of "1b"
            continue
        stack[depth + 1 :] = [node_of(line)]
        stack[depth].children.append(stack[-1])
    return stack[0]


def walk(parent: Node, parents: tuple[Node, ...] = ()) -> Iterator[tuple[Node, tuple[Node, ...]]]:
    """Each descendant in reading order, with those that it stands under."""
    for child in parent.children:
        yield child, parents
        yield from walk(child, (*parents, child))


def _lists_problems(tail: list[Line]) -> bool:
    """Whether the label above these was the odd one out, in a list that has none."""
    return sum(is_whole(line.text) for line in tail[:8]) > 2


def _depth(label: ItemNumber, open_labels: list[ItemNumber]) -> int:
    """How many of the open labels it stands under."""
    kinds = [each.kind for each in open_labels]
    if label.kind in kinds:
        return kinds.index(label.kind)
    if label.kind in SECTIONS:  # "Part A" can also be a part of a question
        is_part = label.value == 1 and (label.kind == "capital" or label.written.lower().startswith("part"))
        return len(kinds) if is_part else sum(kind in SECTIONS for kind in kinds[:1] if label.value == 1)
    inner = NESTING[NESTING.index(label.kind) :]
    return next((depth for depth, kind in enumerate(kinds) if kind in inner), len(kinds))


def _awaits_question(node: Node, rest: list[Line], following: Node | None) -> bool:
    """Whether a story has begun, and its question is among these lines. Then none of them is a title."""
    if node.children or not (node.label and node.label.kind not in SECTIONS and ends_sentence(node.text)):
        return False
    questions = (line.text for line in rest if asks(line.text))
    if asks(node.text) or BLANK.search(node.text) or is_stem(question := next(questions, "")) or not question:
        return False
    return not (following and _needs_stem(following)) and not EXTRA.match(question)


def _breaks_away(line: Line, node: Node, parents: tuple[Node, ...], following: Node | None, is_overtaken: bool) -> bool:
    """Whether the line, and all after it, is no part of the labelled one. It is overtaken if a later line asks too."""
    text = line.text
    if len(node.text) > MAX_CHARACTERS:
        return line.follows_gap
    if ANSWER.match(text) or CHOICE.match(text) or first_label(text):  # what is left with a label is a choice
        return False
    if HINT.match(text):
        return False
    if line.is_heading or QUESTION_RANGE.search(text) or FOR_THOSE_BELOW.search(text):
        return True
    if node.children:
        return bool(node.label and node.label.kind in SECTIONS and is_title(node.text))
    is_asked = asks(node.text) or node.answer is not None
    if is_title(text):
        return line.follows_gap or ends_sentence(node.text) or bool(following and not is_asked)
    is_over = has_givens(node.text) and (is_asked or not ends_sentence(node.text))
    if is_over and is_whole(text) and (EXTRA.match(text) or (NEW_SETTING.match(text) and line.follows_gap)):
        return True
    if not following:
        return False
    if asks(text) and not is_overtaken and (not has_givens(text) or is_stem(text)) and _needs_stem(following):
        return is_stem(text) or (is_asked and line.follows_gap) or not ends_sentence(node.text)
    if not has_givens(text):
        is_general = SEVERAL.search(text) and (HOUSEKEEPING.search(text) or is_rider(text))
        return bool(is_general) and (line.follows_gap or not is_rider(text))
    if not (is_asked or line.follows_gap) or not any(has_givens(each.text) for each in (*parents, node)):
        return False
    if asks(text):
        return False
    # A fact between two parts, or before questions that have none of their own, is for what follows.
    is_between_parts = bool(parents) and any(child is following for child in parents[-1].children[:30])
    is_part = is_asked and is_between_parts and any(has_givens(each.text) for each in parents)
    is_awaited = asks(following.text) and not (has_givens(following.text) or following.children or following.tail)
    return ends_sentence(text) and (is_part or is_awaited)


def _needs_stem(node: Node) -> bool:
    texts = [node.text, *(line.text for line in node.tail[:5] if not is_stem(line.text))]
    return not any(map(asks, texts)) and all(map(_needs_stem, node.children[:1]))


def _paragraphs(lines: list[Line]) -> list[Node]:
    """Lines without labels, as problems, titles and stems. A paragraph is one, unless it is plainly a list."""
    nodes: list[Node] = []
    is_under_stem = False
    starts = [place for place, line in enumerate(lines) if line.follows_gap or not place]
    for start, end in pairwise([*starts, len(lines)]):
        texts = [line.text for line in lines[start:end] if not (is_rider(line.text) or ANSWER.match(line.text))]
        is_list = sum(map(is_whole, texts)) > max(1, len(texts) / 2)
        for line in lines[start:end]:
            if nodes and _joins(line, nodes[-1], is_list, is_under_stem):
                nodes[-1].add(line)
            else:
                nodes.append(node_of(line))
                is_under_stem = is_stem(line.text) or (is_under_stem and not is_whole(line.text))
    return nodes


def _joins(line: Line, node: Node, is_list: bool, is_under_stem: bool) -> bool:
    text = line.text
    if len(node.text) > MAX_CHARACTERS:  # it will be refused, so only its end matters
        return not line.follows_gap
    if ANSWER.match(text) or (first_label(text) and asks(node.text) and not asks(text) and not is_under_stem):
        return True
    if line.is_heading or node.line.is_heading or node.answer or is_title(node.text) or is_title(text):
        return False
    if is_rider(text):
        return not line.follows_gap or (is_whole(node.text) and not SEVERAL.search(text))
    if is_stem(node.text) or (HOUSEKEEPING.search(node.text) and not has_givens(node.text)) or is_rider(node.text):
        return False
    is_bare_question = asks(text) and not has_givens(text)
    if not (asks(node.text) or is_whole(node.text)):
        if is_under_stem:
            return is_bare_question and not (is_stem(text) or line.follows_gap)
        is_prose = ends_sentence(node.text) or line.is_unbroken
        if line.follows_gap or is_list:
            return is_bare_question and len(sentences_in(text)) == 1 and bool(POINTS_BACK.search(text))
        return is_bare_question or is_prose
    if line.follows_gap or is_list or is_stem(text):
        return False
    return not has_givens(text) or not (has_givens(node.text) or is_whole(text))
