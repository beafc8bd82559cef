"""The numbers and letters that start questions, parts and sections, wherever in a line they stand."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from geotutor.importing.worksheet.sentences import CHINESE, asks, ends_sentence, has_givens
from solver.errors import MAX_CHARACTERS

ROMANS = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"]
CHINESE_COUNTS = "一二三四五六七八九十"
SECTIONS = ("section", "chinese", "chinese_bracket", "capital_roman", "capital")
NESTING = ("number", "bracket", "circled", "letter", "roman", "row")  # outermost first

_ROMAN = "|".join(reversed(ROMANS))
LABEL = re.compile(
    r"(?:(?=[(（①-⑳])|(?<=\d)(?=[a-h][.)]\s)|(?<![A-Za-z\d.(（]))(?:"
    r"(?:(?i:section|part|exercises?) |[练习]{1,2}题? ?(?=\d))(?P<section>[IVX]{2,4}|[A-H]|I|\d{1,3})"
    r"(?P<subsection>\.\d\d?[A-Za-z]?|[A-Za-z])?\b(?: ?[.:)\-–—](?!\d)|\s*$|(?=\s[A-Z(]))"
    rf"|(?P<chinese>[{CHINESE_COUNTS}])[、．.]|[(（](?P<chinese_bracket>[{CHINESE_COUNTS}])[)）]"
    rf"|(?P<capital_roman>{_ROMAN.upper()})\.(?=\s)|(?P<capital>[A-H])[.)](?=\s)"
    r"|(?i:question|problem|task|no\.|q\.?|#) ?(?P<named>\d{1,5})(?: ?[.:)、\-–—](?!\d)|$|(?=\s+[A-Z(\[]|\(?[a-h]\)))"
    r"|Q(?P<short>\d{1,5})(?=\s(?!and|to))|第 ?(?P<counted>\d{1,5}) ?题[.:：、]?"
    r"|\d{1,2}\.(?P<decimal>\d\d?)\.?(?=\t|\s+(?:[A-Z][a-z]|A ))"
    r"|(?P<number>\d{1,5})(?:[.．、)）]|(?= ?\(?[a-h][.)]\s)|:(?=\s)| [-–](?= [A-Z]))"
    r"|(?P<bare>\d{1,3})(?=\s|$)"
    r"|[(（] ?(?P<bracket>\d\d?) ?[)）][.、]?|(?P<circled>[①-⑳])"
    rf"|[(（]?(?P<roman>{_ROMAN})(?:[)）]|\.(?=\s))|[(（]?(?P<letter>[a-u])(?:[)）]|\.(?=\s|$))"
    r")"
)
WIDE_SPACE = re.compile(r"(?:\t|\s\s|\u3000)\s*$")
REFERS = re.compile(r"(?:\b(?:parts?|questions?|from|in|to)|第)\s*$", re.I)


@dataclass(frozen=True)
class ItemNumber:
    kind: str
    value: int
    written: str = ""
    name: str = ""  # of a book's section: 4.2, or 7b


def part_label(kind: str, value: int) -> ItemNumber:
    """The label that a list of this kind gives its entry."""
    place = max(value - 1, 0)
    marks = {"letter": chr(ord("a") + place % 26), "roman": ROMANS[place % len(ROMANS)]}
    return ItemNumber(kind, value, f"({marks.get(kind, value)})")


def first_label(line: str) -> ItemNumber | None:
    """What the line seems to start with, taken on its own."""
    match = LABEL.match(line)
    is_decimal = match and match[0].endswith(".") and line[match.end() :][:1].isdigit()
    return _label(match) if match and match.lastgroup != "bare" and not is_decimal else None


def is_wrapped_unit(above: str, line: str) -> bool:
    """Whether what looks like a part's letter is the unit of the number that ends the line above: 28, then "m."."""
    return above[-1:].isdigit() and bool(re.match(r"[mlst][.)]", line))


def _label(match: re.Match[str]) -> ItemNumber:
    if match["subsection"]:
        last = re.findall(r"\d+", match[0]) or ["1"]
        return ItemNumber("section", int(last[-1]), match[0], (match["section"] + match["subsection"]).lower())
    form = match.lastgroup or ""
    mark = match[form]
    if form == "circled":
        value = ord(mark) - ord("①") + 1
    elif mark.isdecimal():
        value = int(mark)
    elif mark in CHINESE_COUNTS:
        value = CHINESE_COUNTS.index(mark) + 1
    elif mark.lower() in ROMANS:
        value = ROMANS.index(mark.lower()) + 1
    else:
        value = ord(mark[0].lower()) - ord("a") + 1
    return ItemNumber(form if form in SECTIONS + NESTING else "number", value, match[0])


class Splitter:
    """Cuts lines at their labels. "12." may as well end a sentence, so it keeps count of what should come next."""

    def __init__(self, is_key: bool, has_several: bool) -> None:
        self.has_several = has_several  # whole problems, each on a line
        self.is_key = is_key  # answers are short, and stand side by side with nothing between them
        self.last: dict[str, int] = {}
        self.passed: range = range(0)  # numbers that a second column has jumped over

    def split(self, line: str, before: str, after: str) -> Iterator[tuple[ItemNumber | None, str]]:
        """Each label with its text. `before` is the line above, or empty after a gap; `after` is the line below."""
        label, start, kinds, place = None, 0, set[str](), 0
        while match := LABEL.search(line, place, start + 2 * MAX_CHARACTERS):  # further on, it is too long anyway
            found, lead = _label(match), line[max(start, match.start() - 200) : match.start()]
            if found.kind == "roman" and self.last.get("letter") == 8 and found.value == 1:
                found = ItemNumber("letter", 9, found.written)  # the (i) after (h)
            if match.start() == 0:
                is_label = self._starts_line(match, found, before, after)
            else:
                is_label = self._starts_within(match, found, lead, kinds, after)
            place = match.end()
            if is_label:
                if label or match.start():
                    yield label, line[start : match.start()]
                label, start = found, match.end()
                kinds = {found.kind} | (set() if found.kind == "number" else kinds)
                self._count(found)
        yield label, line[start:]

    def _count(self, label: ItemNumber) -> None:
        inner = NESTING[NESTING.index(label.kind) + 1 :] if label.kind in NESTING else NESTING[1:]
        if label.kind == "number" and label.value > self.last.get("number", 0) + 1:
            self.passed = range(self.last.get("number", 0) + 1, label.value)
        if self.last.get(label.kind) != label.value:  # "1a", then "1b"
            self.last = {kind: value for kind, value in self.last.items() if kind not in inner}
        self.last[label.kind] = label.value

    def _is_next(self, label: ItemNumber) -> bool:
        return label.value == self.last.get(label.kind, 0) + 1

    def _starts_line(self, match: re.Match[str], label: ItemNumber, before: str, after: str) -> bool:
        rest = match.string[match.end() :][:200]
        is_expected = self._is_next(label) or label.value == 1 or label.value in self.passed
        if label.kind == "capital":
            return not self.is_key and _is_no_choice(rest, before, after)
        if is_wrapped_unit(before, match[0]) and not self._is_next(label):
            return False
        if match.lastgroup == "bare":
            is_start = self.is_key or re.match(r"\t|\s+(?:[A-Z][a-z]|A )", rest)
            is_alone = not rest and (ends_sentence(before) or not has_givens(before))
            return self._is_next(label) and bool(is_start if rest else is_alone)
        if match.lastgroup == "number" and rest[:1].isdigit() and label.written[-1] in ".．、":
            # Chinese sheets leave no space, so "2.5个同学…" may be question 2.
            is_tight = self.is_key or ("number" in self.last and re.search(f"[{CHINESE}]", rest))
            return bool(is_tight) and (is_expected if self.is_key else self._is_next(label) and ends_sentence(before))
        is_wrapped = label.kind == "number" and len(before) > 50 and not ends_sentence(before)
        return is_expected or not is_wrapped or self.is_key or bool(first_label(before) and asks(before))

    def _starts_within(self, match: re.Match[str], label: ItemNumber, lead: str, kinds: set[str], after: str) -> bool:
        if label.kind in SECTIONS or match.lastgroup in ("bare", "decimal"):
            return False
        if not lead.strip():  # straight after another label
            if label.written[-1] in ".．" and match.string[match.end() :][:1].isdigit() and not self.is_key:
                return False  # （1）1.75与0.5的和
            if label.kind == "number" and kinds - set(SECTIONS) and label.written[-1] in ".．、:":
                return False  # (a) 1.5 m
            return label.kind not in kinds and (label.kind != "number" or label.value == 1 or self._is_next(label))
        is_wide, rest = WIDE_SPACE.search(lead), match.string[match.end() : match.end() + 500]
        is_apart = is_wide or (ends_sentence(lead.rstrip()) and not re.search(r"\d ?[:：] ?$", lead))  # 2 : 3.
        if label.kind == "number":
            if self.is_key:
                is_again = label.value == self.last.get("number") and label.written.isdigit()
                is_due = self._is_next(label) or is_again or (is_wide and not rest[:1].isdigit())
                return bool(is_due and rest.strip() and re.search(r"[\s;；，。]$", lead))
            is_closed = label.written.endswith(")") and "(" not in lead and "number" in kinds
            if rest[:1].isdigit() or not rest.strip():
                return False
            if label.value == 1 and not self.last:
                return bool(is_apart and re.search(r"(?<!\d)2[.)、．](?!\d)", match.string[match.end() :][:2000]))
            is_beside = is_wide and "number" in kinds and label.value > self.last["number"]
            return bool(is_beside or (self._is_next(label) and (is_apart or is_closed)))
        if REFERS.search(lead) or lead.strip() in ("and", "or") or (label.written.endswith(".") and not is_apart):
            return False
        if label.value > 1:
            return bool(self._is_next(label) or (is_wide and label.kind in kinds))
        second = (found for found in LABEL.finditer(f"{rest} {after[:20]}") if found.lastgroup == label.kind)
        following = next(second, None)
        between = rest[: following.start()].strip(" ,、") if following else ""
        is_list = following and _label(following).value == 2 and between not in ("", "and", "or", "和")
        # In a list without numbers, parts have nothing to stand under. Their problem stays one, as the reader takes it.
        is_unnumbered = self.has_several and not (kinds or self.last or self.is_key)
        stays_whole = is_unnumbered and following and following.start() < len(rest) and has_givens(lead)
        return bool(is_list) and label.kind not in kinds and not stays_whole


def _is_no_choice(rest: str, before: str, after: str) -> bool:
    """Whether "A. …" heads a section or a part, and is not one of a question's choices."""
    if asks(rest):
        return True
    beside = [label.kind for label in map(first_label, (before, after)) if label]
    return not (has_givens(rest) or "capital" in beside or re.search(r"\b[B-D][.)]", rest))
