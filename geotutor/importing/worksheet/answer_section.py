"""The answers at the end of a worksheet, and which problem each is for."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from geotutor.importing.items import skipped
from geotutor.importing.worksheet.lines import Line, labelled
from geotutor.importing.worksheet.numbering import SECTIONS, ItemNumber, first_label
from geotutor.importing.worksheet.outline import ANSWER, nested, walk
from geotutor.importing.worksheet.sentences import asks, has_givens, is_title
from geotutor.importing.worksheet.standalone import Sheet, number_of
from kg.tables import Words

KEY_HEADING = re.compile(
    r"(?:[^.?。？]{0,60}?[-–—:(（] ?|[^.?。？]{0,60}?(?=answer key|参考答案))?[\W_]{0,10}"
    r"(?:(?:teacher'?s? )?(?:answers|answer (?:key|sheet)|key|solutions|mark scheme)"
    r"(?: (?:to|for) [^.?:]{1,50}| ?\([^()]*\))?"
    r"|(?:参考|标准)?答案(?:[与及和](?:试题)?解析)?)"
    r"(?:[\W_]{0,10}$|[:：】\s]+(?P<rest>(?:Q?1[.)、．a]|[(（]1|一、).*))",
    re.I,
)
UNMATCHED = Words("I can't tell which problem the answer “{answer}” is for.", "我看不出答案“{answer}”对应哪一道题。")
IS_WORKING = Words(
    "The problem is kept, but not “{answer}”, which is too long to be a key. Type in only the answer.",
    "题目已保留，但“{answer}”太长，不能作为答案。请只输入最后的结果。",
)
LONGEST_ANSWER = 200  # characters
Address = tuple[int, ...]


def with_keys(lines: list[Line]) -> Iterator[tuple[list[Line], list[Line]]]:
    """Each stretch of questions, with the answers that follow it. A booklet has several."""
    start, place, has_begun = 0, 0, False
    while place < len(lines):
        line = lines[place]
        if has_begun and (heading := KEY_HEADING.match(line.text)):
            rest = [Line(heading["rest"])] * bool(heading["rest"])
            if not _is_one_answer(line.text, rest + lines[place + 1 : place + 41]):
                end = _end_of_key(lines, place + 1, lines[start:place])
                yield lines[start:place], rest + lines[place + 1 : end]
                start, place, has_begun = end, end, False
                continue
        has_begun = has_begun or bool(line.label or first_label(line.text)) or asks(line.text)
        place += 1
    yield lines[start:], []


def _end_of_key(lines: list[Line], start: int, questions: list[Line]) -> int:
    """At the title before the next new problem. A key may repeat its questions, and working may seem to ask."""
    known = {_opening(line) for line in questions}
    title = None
    for place in range(start + 1, len(lines)):
        line = lines[place]
        if line.is_heading or (line.follows_gap and is_title(line.text) and not (line.label or first_label(line.text))):
            title = title or place
        elif title and asks(line.text) and "=" not in line.text and _opening(line) not in known:
            return title
        elif line.label or first_label(line.text):
            title = None
    return len(lines)


def _opening(line: Line) -> str:
    return re.sub(r"[\W\d]", "", line.text)[:15] + "".join(re.findall(r"\d+", line.text[4:30])[:1])


def _is_one_answer(heading: str, key: list[Line]) -> bool:
    """Under each question, "答案：" or "Answers:" gives only its own."""
    if key and re.match(r"1[.．]\d", key[0].text):  # 1.25: the first answer is 25
        return False
    first = first_label(key[0].text) if key else None
    is_repeated = any(ANSWER.match(line.text) or KEY_HEADING.match(line.text) for line in key[1:40])
    if first and (first.kind == "number" or first.kind in SECTIONS):
        return first.value > 1 and heading.endswith((":", "："))
    return bool(first and first.kind != "number" and len(key) < 2) or (is_repeated and not is_title(key[0].text))


def apply_key(sheet: Sheet, key: list[Line], first: int) -> None:
    """To the items from `first` on."""
    if not any(sheet.labels[first:]):
        _apply_in_order(sheet, key, first)
        return
    places, answers = defaultdict(list), defaultdict(list)
    for place, labels in enumerate(sheet.labels[first:], first):
        places[_address(labels)].append(place)
    exercises = {_section(labels) for labels in sheet.labels[first:] if _is_of_book(labels)}
    for labels, answer in _entries(key, sheet):
        if not (exercises and _is_of_book(labels) and _section(labels) not in exercises):  # else of another chapter
            answers[_address(labels)].append((labels, answer))
    for address, entries in answers.items():
        for turn, (labels, answer) in enumerate(entries):
            # Where the numbers start again in each section, its name or else the order tells them apart.
            fits = places[address] if address else []
            if len(fits) == len(entries) and not (exercises and _is_of_book(labels)):
                fits = [fits[turn]]
            elif _section(labels) or len(entries) > 1:
                fits = [place for place in fits[:100] if _section(sheet.labels[place]) == _section(labels)]
            answer = answer.removeprefix(sheet.items[fits[0]].text).strip() if len(fits) == 1 else answer
            if len(fits) != 1:
                sheet.skipped.append(skipped(number_of(labels) or 0, UNMATCHED, answer=answer))
            elif len(answer) > LONGEST_ANSWER:
                sheet.skipped.append(skipped(number_of(labels) or 0, IS_WORKING, answer=answer))
            else:
                sheet.items[fits[0]] = replace(sheet.items[fits[0]], answer=answer or None)


def _apply_in_order(sheet: Sheet, key: list[Line], first: int) -> None:
    """For problems without numbers, only a key of the same length can be trusted."""
    answers = [line.text for line in key]
    if key and re.match(r"1[.)、] ", answers[0]):
        answers = [answer for _, answer in _entries(key, sheet)]
    if len(answers) == len(sheet.items) - first:
        pairs = zip(sheet.items[first:], answers, strict=True)
        sheet.items[first:] = [replace(item, answer=answer) for item, answer in pairs]
    else:
        sheet.skipped += [skipped(0, UNMATCHED, answer=answer) for answer in answers]


def _entries(key: list[Line], sheet: Sheet) -> list[tuple[tuple[ItemNumber, ...], str]]:
    root = nested(labelled([replace(line, text=_with_outline_numbers(line.text, sheet)) for line in key], is_key=True))
    entries: list[tuple[tuple[ItemNumber, ...], str]] = []
    for node, parents in [(root, ()), *walk(root)]:
        for line in node.tail:
            if is_title(line.text) and (node.text or not node.label):
                sheet.left_out.append(line.text)
            else:
                node.add(line)
        labels = tuple(each.label for each in (*parents, node) if each.label)
        letters = [each.label.written for each in node.children if each.label and not (each.text or each.children)]
        answer = node.answer or node.text
        if not answer and letters and len(letters) == len(node.children) and not any(n.tail for n in node.children):
            entries.append((labels, ", ".join(letters)))  # the right choices
        if answer and (not node.children or (has_givens(answer) and not is_title(answer))):
            entries.append((labels, answer))
    return entries


def _with_outline_numbers(text: str, sheet: Sheet) -> str:
    """Under questions with parts numbered 3.1 and 3.2, "3.2 22 m" is the answer to part 2 of question 3."""
    found = re.match(r"(\d\d?)\.(\d\d?)\.?\s+(?=[\d$£(a-zA-Z])(?![a-z]{1,3}\W*$)", text)
    wanted = [("number", int(found[1])), ("bracket", int(found[2]))] if found else None
    is_part = wanted and any(
        [(each.kind, each.value) for each in labels[-2:]] == wanted for labels in sheet.labels[-500:]
    )
    return f"{found[1]}. ({found[2]}) {text[found.end() :]}" if found and is_part else text


def _address(labels: tuple[ItemNumber, ...]) -> Address:
    inner = labels[1:] if _section(labels) else labels
    return tuple(label.value for label in inner)


def _section(labels: tuple[ItemNumber, ...]) -> str | None:
    return (labels[0].name or str(labels[0].value)) if len(labels) > 1 and labels[0].kind in SECTIONS else None


def _is_of_book(labels: tuple[ItemNumber, ...]) -> bool:
    """Whether it stands under a section such as Exercise 4.2, whose name is the same wherever it is printed."""
    return len(labels) > 1 and labels[0].kind in SECTIONS and bool(labels[0].name)
