"""From an outline to problems that stand on their own: each takes what it needs from the text above it."""

import re
from dataclasses import dataclass, field, replace
from itertools import takewhile

from geotutor.importing.items import Item, Skipped, check_count, skipped
from geotutor.importing.worksheet.lines import Line
from geotutor.importing.worksheet.numbering import SECTIONS, ItemNumber
from geotutor.importing.worksheet.outline import Node, walk
from geotutor.importing.worksheet.scopes import REFERS_BACK, Lead, Scope, as_part, completed, run_together
from geotutor.importing.worksheet.sentences import (
    HOUSEKEEPING,
    QUANTITY,
    QUESTION_RANGE,
    SEVERAL,
    asks,
    ends_sentence,
    has_givens,
    is_fragment,
    is_rider,
    is_stem,
    is_title,
    is_whole,
    joined,
)
from kg.tables import Words
from solver.reading.cues import MENTIONS_PICTURE, sentences_in

MAX_LEADS = 12  # lines of title and instructions before a question

NO_TEXT = Words("It has no text.", "这道题没有文字。")
STRAY_TEXT = Words("“{text}” is not part of any question.", "“{text}”不属于任何一道题。")
STRAY_PICTURE = Words("A picture is not part of any question.", "有一张图片不属于任何一道题。")
IN_UNIT = Words("Give your answer in {unit}.", "结果用{unit}作单位。")
CHOOSES = re.compile(
    r"\b(?:select|choose|tick|circle|mark|check) (?:all|each|every|the (?:\w+ )?(?:correct|true|best|right)|one|two)\b|"
    r"\bwhich (?:one |\w+ )?of (?:the following|these)|\bwhich (?:statement|expression|equation)s?\b|all that apply|"
    r"下[列面].{0,20}(?:正确|错误)的|多选|选出",
    re.I,
)
POINTS = re.compile(r" ?[(（\[][^()（）]{0,20}\d ?(?:marks?|points?|分)(?: each)?[)）\]]", re.I)


@dataclass
class Sheet:
    items: list[Item] = field(default_factory=list)
    labels: list[tuple[ItemNumber, ...]] = field(default_factory=list)  # each item's, outermost first
    skipped: list[Skipped] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    _leads: list[Lead] = field(default_factory=list)

    def read(self, nodes: list[Node]) -> None:
        self._read_level(nodes, Scope())
        leads, self._leads = self._leads, []
        for lead in (lead for lead in leads if not lead.is_taken):
            text = lead.line.text
            may_matter = lead.number or has_givens(text) or (text.endswith(("?", "？")) and len(text) > 40)
            if may_matter and not (is_title(text) or HOUSEKEEPING.search(text) or is_rider(text)):
                self.skipped.append(skipped(lead.number, STRAY_TEXT, text=text))
            elif text:
                self.left_out.append(text)
            self.skipped += [Skipped(lead.number, STRAY_PICTURE)] * bool(lead.line.pictures or lead.line.losses)

    def _read_level(self, nodes: list[Node], scope: Scope) -> None:
        for place, node in enumerate(nodes):
            ahead = nodes[place + 1 : place + MAX_LEADS]
            is_before_labels = next((bool(each.label) for each in ahead if each.label or is_whole(each.text)), False)
            if (
                scope.stem
                and not (is_fragment(node.text) or scope.parents)
                and is_whole(node.text)
                and scope.stem.is_taken
            ):
                scope = replace(scope, stem=None)  # the run of items that it was for is over
            if node.label:
                setting = _borrowed(node, nodes[max(place - 3, 0) : place], scope)
                inner = replace(scope, labels=(*scope.labels, node.label), parents=(*scope.parents, *setting))
                self._read_labelled(node, inner)
            elif not _leads_on(node, next(iter(ahead), None), is_before_labels):
                self._add(node, scope)
            elif scope.parents and has_givens(node.text):
                scope = replace(scope, parents=(*scope.parents[:9], node.line))
            else:
                scope = self._under(node.line, node.number or 0, scope)

    def _read_labelled(self, node: Node, scope: Scope) -> None:
        is_section = scope.labels[-1].kind in SECTIONS and not scope.parents
        if _has_choices(node):
            for choice, _ in walk(node):
                node.add(replace(choice.line, text=f"{choice.label and choice.label.written} {choice.text}"))
                node.answer = choice.answer or node.answer
            self._add(node, scope)
        elif not node.children and not (is_section and (is_title(node.text) or not node.text)):
            self._add(node, scope)
        elif (is_section and (is_title(node.text) or not has_givens(node.text))) or _says_nothing(node.text):
            self._read_level(node.children, self._under(node.line, 0, scope))
        else:
            stem = replace(node.line, text=POINTS.sub("", node.text).strip())
            self._read_level(node.children, replace(scope, parents=(*scope.parents, stem)))
            if node.answer:
                self.skipped.append(skipped(number_of(scope.labels) or 0, STRAY_TEXT, text=node.answer))

    def _under(self, line: Line, number: int, scope: Scope) -> Scope:
        """The scope below this heading or instruction."""
        text, questions = _without_range(POINTS.sub("", line.text))

        def lead(*texts: str, has_pictures: bool = False) -> Lead:
            words = replace(line, text=joined(*texts)) if has_pictures else Line(joined(*texts))
            self._leads.append(Lead(words, number, questions))
            return self._leads[-1]

        if not text or (is_title(text) and not (line.pictures and MENTIONS_PICTURE.search(text))):
            heading = lead(text, has_pictures=True)
            is_topic = QUANTITY.search(text)
            facts = scope.facts if scope.facts and scope.facts.questions else heading if questions else None
            scope = replace(scope, heading=heading, facts=facts)
            return replace(scope, stem=None, stem_riders=()) if is_topic else scope
        pieces = [piece for sentence in sentences_in(text) for piece in _with_rider_apart(sentence)]
        riders = [piece for piece in pieces if is_rider(piece)]
        general = [piece for piece in pieces if piece not in riders and _is_housekeeping(piece)]
        self.left_out += general
        if any(re.search("problem|question|问题|应用题", piece, re.I) for piece in general):
            scope = replace(scope, stem=None, stem_riders=())
        rest = [piece for piece in pieces if piece not in riders + general]
        if rest and (any(map(asks, rest)) or (rest[-1].endswith((":", "：")) and not has_givens(joined(*rest)))):
            stem = lead(*rest, has_pictures=True)
            return replace(scope, stem=stem, stem_riders=tuple(map(lead, riders[:4])), facts=None)
        scope = replace(scope, riders=(*map(lead, riders[:4]), *scope.riders[:4]))
        if not rest and not line.pictures:
            return scope
        facts = lead(*rest, has_pictures=True)
        if scope.facts and scope.facts.questions and not (scope.facts.is_taken or questions):
            facts.line, facts.questions = scope.facts.line.plus(facts.line), scope.facts.questions
            scope.facts.is_taken = True
        return replace(scope, facts=facts)

    def _add(self, node: Node, scope: Scope) -> None:
        number = node.number or number_of(scope.labels) or len(self.items) + 1
        own = replace(node.line, text=POINTS.sub("", node.text).strip())
        above, riders = completed(run_together([*scope.parents, own]), scope, number)
        own = _asking_once(own, joined(*(line.text for line in (*above, *scope.parents))))
        line = run_together([run_together([*above, run_together([*scope.parents, own])]), *riders])
        self.skipped += [Skipped(number, loss) for loss in dict.fromkeys(line.losses)]
        if not line.text:
            self.skipped.append(Skipped(number, NO_TEXT))
            return
        inner = [label for label in scope.labels if label.kind not in (*SECTIONS, "row")][1:]
        part = as_part([*above, *scope.parents], own, riders, inner) if own.label in inner else None
        self.items.append(
            Item(number, line.text, node.answer, None, tuple(dict.fromkeys(line.pictures)), own.page, part)
        )
        self.labels.append(scope.labels)
        check_count(len(self.items))


def _asking_once(own: Line, stem: str) -> Line:
    """Under "Find the area", the blank in "Width = 4 m, Area = ____" would ask for it a second time."""
    blank = re.search(r",? ?\b([^\W\d]{2,}) ?[=＝:：] ?____ ?([^\s.,]*)\.?$", own.text)
    if not (blank and asks(stem) and blank[1].lower() in stem.lower() and own.text.count("____") == 1):
        return own
    unit = IN_UNIT.say("en" if blank[1].isascii() else "zh", unit=blank[2]) if blank[2] else ""
    return replace(own, text=joined(f"{own.text[: blank.start()]}.", unit)) if blank.start() else own


def number_of(labels: tuple[ItemNumber, ...]) -> int | None:
    return next((label.value for label in labels if label.kind not in SECTIONS), labels[-1].value if labels else None)


def _leads_on(node: Node, following: Node | None, is_before_labels: bool) -> bool:
    """Whether text without a label is there for what follows it, and is no problem itself."""
    text = node.text
    if node.answer:
        return False
    if not text or (is_title(text) and not node.line.pictures) or is_rider(text):
        return True
    is_completed = following is not None and is_fragment(following.text)
    if asks(text) and not _says_nothing(text):
        is_story = len(sentences_in(text)) > 1 and text.endswith(("?", "？"))
        if (is_story or node.line.pictures) and not (following and following.label):
            return False
        is_short = following is not None and bool(following.label or len(following.text) < 40)
        is_waiting = (is_stem(text) or (not has_givens(text) and QUANTITY.search(text))) and (
            is_short or len(text) < 60
        )
        return bool(is_waiting and is_completed) or (is_before_labels and not has_givens(text))
    return (is_before_labels and not is_whole(text)) or node.line.is_heading or _says_nothing(text)


def _borrowed(node: Node, before: list[Node], scope: Scope) -> list[Line]:
    """ "Find its perimeter", with no numbers above it, is about the shape of the question before."""
    is_new = has_givens(node.text) or re.search(r"\ban? |\b(?:that|whose)\b.* its\b|一个", node.text, re.I)
    if is_new or node.children or node.line.pictures or not REFERS_BACK.search(node.text):
        return []
    if scope.facts or scope.stem or any(has_givens(parent.text) or parent.pictures for parent in scope.parents):
        return []
    source = next((each.line for each in reversed(before) if each.label and has_givens(each.text)), Line(""))
    setting = joined(*takewhile(lambda sentence: not asks(sentence), sentences_in(source.text)))
    return [replace(source, text=setting)] if has_givens(setting) and len(sentences_in(node.text)) == 1 else []


def _says_nothing(text: str) -> bool:
    return bool(text) and all(map(_is_housekeeping, sentences_in(POINTS.sub("", text))))


def _is_housekeeping(sentence: str) -> bool:
    is_about_a_problem = QUANTITY.search(sentence) and (asks(sentence) or has_givens(sentence))
    return bool(HOUSEKEEPING.search(sentence)) and not (is_about_a_problem or is_whole(sentence))


def _has_choices(node: Node) -> bool:
    """Whether its a, b and c are answers to choose from."""
    options = node.children
    are_bare = all(each.label and len(each.text) < 25 and not (asks(each.text) or each.children) for each in options)
    if len(options) > 1 and CHOOSES.search(node.text) and not any(asks(each.text) for each in options):
        return True
    is_choosing = re.search(r"\bwhich\b|[(（]\s*[)）]|哪", node.text, re.I)
    is_closed = is_whole(node.text) and ends_sentence(node.text) and not SEVERAL.search(sentences_in(node.text)[-1])
    return len(options) > 2 and are_bare and bool(is_choosing or is_closed)


def _without_range(text: str) -> tuple[str, range | None]:
    """ "For questions 4 to 6, find the area" would give the solver two numbers too many."""
    if not (found := QUESTION_RANGE.search(text)):
        return text, None
    first, last = (int(number) for number in found.groups() if number)
    kept = []
    for sentence in sentences_in(text):
        rest = QUESTION_RANGE.sub("", sentence)
        if rest != sentence:
            rest = re.sub(r"^\W*(?:(?:are|is) about|refer to)?\W*| (?=[.:])", "", rest)
            rest = rest[:1].upper() + rest[1:] if asks(rest) or has_givens(rest) or is_rider(rest) else ""
        kept.append(rest)
    return joined(*kept), range(first, last + 1)


def _with_rider_apart(sentence: str) -> list[str]:
    bracket = re.search(r" ?([(（][^()（）]+[)）])\.?$", sentence)
    return (
        [sentence[: bracket.start()], bracket[1]]
        if bracket and bracket.start() and is_rider(bracket[1])
        else [sentence]
    )
