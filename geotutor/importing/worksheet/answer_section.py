"""The answers at the end of a worksheet, and which problem each is for."""

import re
from collections import defaultdict
from dataclasses import replace

from geotutor.importing.items import skipped
from geotutor.importing.worksheet.lines import Line, labelled
from geotutor.importing.worksheet.numbering import SECTIONS, Label, first_label
from geotutor.importing.worksheet.outline import ANSWER, nested, walk
from geotutor.importing.worksheet.sentences import asks, has_givens, is_title
from geotutor.importing.worksheet.standalone import Sheet, number_of
from kg.tables import Words

KEY_HEADING = re.compile(
    r"(?:[^.?。？]{0,60}?[-–—:(（] ?|[^.?。？]{0,60}?(?=answer key|参考答案))?[\W_]{0,10}"
    r"(?:(?:teacher'?s? )?(?:answers|answer (?:key|sheet)|key|solutions|mark scheme)"
    r"(?: (?:to|for) [^.?:]{1,50}| ?\([^()]*\))?"
    r"|(?:参考|标准)?答案(?:[与及和]解析)?)"
    r"(?:[\W_]{0,10}$|[:：】\s]+(?P<rest>(?:Q?1[.)、．a]|[(（]1|一、).*))",
    re.I,
)
UNMATCHED = Words("I can't tell which problem the answer “{answer}” is for.", "我看不出答案“{answer}”对应哪一道题。")
Address = tuple[int, ...]


def split_off_key(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The questions, and the answers after them."""
    has_begun = False
    for place, line in enumerate(lines):
        if has_begun and (heading := KEY_HEADING.match(line.text)):
            key = [Line(heading["rest"])] * bool(heading["rest"]) + lines[place + 1 :]
            if not _is_one_answer(line.text, key):
                return lines[:place], key
        has_begun = has_begun or bool(first_label(line.text)) or asks(line.text)
    return lines, []


def _is_one_answer(heading: str, key: list[Line]) -> bool:
    """Under each question, "答案：" or "Answers:" gives only its own."""
    if key and re.match(r"1[.．]\d", key[0].text):  # 1.25: the first answer is 25
        return False
    first = first_label(key[0].text) if key else None
    is_repeated = any(ANSWER.match(line.text) or KEY_HEADING.match(line.text) for line in key[1:40])
    if first and (first.kind == "number" or first.kind in SECTIONS):
        return first.value > 1 and heading.endswith((":", "："))
    return bool(first and first.kind != "number" and len(key) < 2) or (is_repeated and not is_title(key[0].text))


def apply_key(sheet: Sheet, key: list[Line]) -> None:
    if not any(sheet.labels):
        _apply_in_order(sheet, key)
        return
    places, answers = defaultdict(list), defaultdict(list)
    for place, labels in enumerate(sheet.labels):
        places[_address(labels)].append(place)
    for labels, answer in _entries(key, sheet):
        answers[_address(labels)].append((labels, answer))
    for address, entries in answers.items():
        for turn, (labels, answer) in enumerate(entries):
            # Where the numbers start again in each section, its name or else the order tells them apart.
            fits = places[address] if address else []
            if len(fits) == len(entries):
                fits = [fits[turn]]
            elif _section(labels) or len(entries) > 1:
                fits = [place for place in fits[:100] if _section(sheet.labels[place]) == _section(labels)]
            if len(fits) == 1:
                item = sheet.items[fits[0]]
                sheet.items[fits[0]] = replace(item, answer=answer.removeprefix(item.text).strip() or None)
            else:
                sheet.skipped.append(skipped(number_of(labels) or 0, UNMATCHED, answer=answer))


def _apply_in_order(sheet: Sheet, key: list[Line]) -> None:
    """For problems without numbers, only a key of the same length can be trusted."""
    answers = [line.text for line in key]
    if key and re.match(r"1[.)、] ", answers[0]):
        answers = [answer for _, answer in _entries(key, sheet)]
    if len(answers) == len(sheet.items):
        sheet.items = [replace(item, answer=answer) for item, answer in zip(sheet.items, answers, strict=True)]
    else:
        sheet.skipped += [skipped(0, UNMATCHED, answer=answer) for answer in answers]


def _entries(key: list[Line], sheet: Sheet) -> list[tuple[tuple[Label, ...], str]]:
    root = nested(labelled(key, is_key=True))
    entries: list[tuple[tuple[Label, ...], str]] = []
    for node, parents in [(root, ()), *walk(root)]:
        for line in node.tail:
            if is_title(line.text) and (node.text or not node.label):
                sheet.left_out.append(line.text)
            else:
                node.add(line)
        labels = tuple(each.label for each in (*parents, node) if each.label)
        answer = node.answer or node.text
        if answer and (not node.children or (has_givens(answer) and not is_title(answer))):
            entries.append((labels, answer))
    return entries


def _address(labels: tuple[Label, ...]) -> Address:
    inner = labels[1:] if _section(labels) else labels
    return tuple(label.value for label in inner)


def _section(labels: tuple[Label, ...]) -> int | None:
    return labels[0].value if len(labels) > 1 and labels[0].kind in SECTIONS else None
