"""The questions in a Chinese sentence."""

import re
from dataclasses import replace

from kg.units import NO_UNIT
from solver.problem import Asked, Span
from solver.reading.asking.ask import Ask, Passage, point
from solver.reading.asking.nouns import CHINESE_NOUN, kind_named
from solver.reading.cues import trimmed
from solver.reading.units import per_before, unit_with_rate

_EMPTY = r"\( *\)|_{2,}|□"
BLANK = re.compile(
    rf"(?P<ratio>(?:{_EMPTY}|几|多少) ?[:比] ?(?:{_EMPTY}|几|多少))"
    rf"|(?P<share>\(*(?:{_EMPTY})\)*/\(*\( *\)\)*|几分之几)|"
    rf"(?:多少)+|(?<![十茶这那好外余的前后])几(?![何乎])|几(?=倍)|{_EMPTY}|(?<!最)"
    rf"(?<!至)多(?=[长宽高深远重大久厚](?!\d|多少))|= ?\?|是什么"
)
ORDER = re.compile(
    r"(?<![要需是])(?<!不用)(?<!不必)(?:求出?|(?<!式)计算出?(?!器|结果|时|一下|没|错|[,)]|$)|算出(?![了来])"
    r"|写出(?!.{0,4}过程)):?"
)
CLAUSE = re.compile(r"(?:\([^()]*\)|\.(?=\d)|= ?\?|[^,。?!;.])+")
AND = re.compile(r"以及|[和与及、]")
SYMBOL = re.compile(r"(?:sin|cos|tan) ?∠?[A-Zαθ]+|∠[A-Z\d]{1,3}|(?<![A-Z△])[A-Z]{2}|(?<![A-Za-z])[a-z]")
EACH = re.compile(r"各(?![边条面个角])|分别")
COUNTED = re.compile(r"([两三四])(?:[个条种者根块]|[人数圆队地])")
HOW = {"重": "mass", "大": "", "久": "time", "长": ""}


def chinese_asks(passage: Passage, sentence: Span, has_asked: bool) -> list[Ask]:
    """`has_asked` tells whether an earlier sentence asks something."""
    text = passage.text
    asks: list[Ask] = []
    for found in CLAUSE.finditer(text, *sentence):
        clause = trimmed(text, found.span())
        blanks = [blank for blank in BLANK.finditer(text, *clause) if not _is_aside(text, blank)]
        is_echo = (has_asked or asks) and re.fullmatch(r"\W*(?:多少|\( *\))\W*", found[0])
        if blanks and not is_echo:
            asks += _blanks(passage, clause, blanks)
        elif order := ORDER.search(text, *clause):
            asks += chinese_items(passage, (order.start(), clause[1]), order.end())
        elif (has_asked or asks) and found[0].endswith("呢"):
            kind = _last_noun(found[0][:-1])
            value = Asked(kind or "same", label=passage.label(found[0][:-1]))
            asks.append(Ask((value,), clause, clause, role="" if kind else "again"))
        elif (
            re.search(r"[哪谁]|[够能](?!.*[,。]).*吗|够不够|能不能|能否|是否", found[0])
            and text[clause[1] :][:1] == "?"
        ):
            asks.append(Ask((Asked(label=passage.label(found[0])),), clause, clause))
    return asks


def chinese_items(passage: Passage, clause: Span, start: int) -> list[Ask]:
    """One ask for each thing in a list such as 它的周长和面积."""
    items = _listed(passage, (start, clause[1]))
    asks = [Ask(_named(passage, item, len(items) == 1), clause, item) for item in items]
    return _with_shared_words(passage, asks)


def _is_aside(text: str, blank: re.Match[str]) -> bool:
    return text[: blank.start()].endswith(("(填", "保留", "剪下", "放入")) and blank[0].startswith("几")


def _blanks(passage: Passage, clause: Span, blanks: list[re.Match[str]]) -> list[Ask]:
    text, start = passage.text, clause[0]
    asks: list[Ask] = []
    for blank, following in zip(blanks, [*blanks[1:], None], strict=True):
        end = clause[1] if not following else unit_with_rate(text[: following.start()], blank.end()).end
        before = text[start : blank.start()]
        is_same = asks and not re.search(r"[\u4e00-\u9fffA-Z=]", before)  # 3米( )分米( )厘米 is one measure
        if not is_same:
            asks += _filled_in(passage, (start, end), blank, is_alone=len(blanks) == 1)
        start = end
    return asks


def _filled_in(passage: Passage, clause: Span, blank: re.Match[str], is_alone: bool) -> list[Ask]:
    text = passage.text
    before = text[clause[0] : blank.start()]
    value = _value_after(passage, blank, before, text[blank.end() : clause[1]])
    start = order.end() if (order := ORDER.search(text, clause[0], blank.start())) else clause[0]
    if not (is_alone and (each := EACH.search(text, start, blank.start()))):
        named = _named(passage, (start, blank.start()), False)
        label = named[0].label if named[0].kind or named[0].form else passage.label(passage.at(clause))
        if value and not (named[0].form and not value.unit.powers):
            named = (value,)
        return [Ask(named, clause, clause).with_each(label=label)]
    items = _listed(passage, (start, each.start()), is_certain=True)
    asks = [Ask(_named(passage, item, len(items) == 1, is_each=True), clause, item) for item in items]
    asks = _with_shared_words(passage, asks)
    return [ask.with_each(kind=value.kind, unit=value.unit) for ask in asks] if value else asks


def _value_after(passage: Passage, blank: re.Match[str], before: str, after: str) -> Asked | None:
    """What the blank itself, and the words after it, say of the value."""
    multiple = {"万": "wan", "亿": "yi"}.get(after[:1])
    unit = unit_with_rate(passage.text, blank.end() + bool(multiple)).unit
    if blank["ratio"] or blank["share"]:
        return Asked("count", form="ratio" if blank["ratio"] else "")
    if multiple:
        return Asked(unit=(NO_UNIT if unit.is_rate else unit).times(multiple))
    if unit.powers and unit.powers[0][1] > 0:
        per = None if unit.is_rate else per_before(before)
        return Asked(unit=unit.per(per) if per and per != unit else unit)
    if after.startswith("%") or before.endswith("百分之"):
        return Asked("percent")
    if blank[0] == "多":
        return Asked(HOW.get(after[:1], "length"))
    if re.match(r"(?![呢啊吗])[\u4e00-\u9fff]", after):
        return Asked(
            "money" if after[0] == "钱" else "count" if after[0] in "个块棵张根条段人本辆圈倍次袋盒桶份只" else ""
        )
    return None


def _listed(passage: Passage, span: Span, is_certain: bool = False) -> list[Span]:
    """The parts of 周长和面积. 各 and 分别 make it certain that there is a list."""
    text, (start, end) = passage.text, span
    if (
        re.search(r"[之的](?:和|差|比|积)值?[是为]?$|之间|(?<![内外]角)总?和$|共|总(?!和)", text[start:end])
        and not is_certain
    ):
        return [span]
    items = []
    for joint in AND.finditer(text, start, end):
        words = text[start : joint.start()]
        is_sum = joint[0] == "和" and (re.search(r"(?<!每个)[内外]角$|[之总]$", words) or joint.end() == end)
        names_value = (
            _noun_at_end(words) or words.endswith(("总和", "度差")) or re.search(rf"(?:{SYMBOL.pattern})$", words)
        )
        is_pair = (
            joint[0] == "与"
            and re.search(r"夹角|所成|围成|的比|距离|交点", text[joint.end() : end])
            and not _noun_at_end(words)
        )
        if words and not is_sum and not is_pair and (names_value or (is_certain and not words.endswith("等"))):
            items.append((start, joint.start()))
            start = joint.end()
    return [*items, (start, end)]


def _with_shared_words(passage: Passage, asks: list[Ask]) -> list[Ask]:
    """In 长方形的长和宽 the owner is shared, and in AB和BC的长 the noun."""
    if len(asks) < 2:
        return asks
    first, last = passage.at(asks[0].own), passage.at(asks[-1].own)
    if "的" in first and "的" not in last and _noun_at_end(last):
        asks[0] = replace(asks[0], own=(asks[0].own[0] + first.rindex("的") + 1, asks[0].own[1]))
    elif "的" in last and not _noun_at_end(first) and re.match(r"[^它其]{1,6}的[^的]+$", last) and "的" not in first:
        kind, noun = asks[-1].kind, last[last.rindex("的") :]
        asks[:-1] = [ask.with_each(kind=ask.kind or kind, label=ask.values[0].label + noun) for ask in asks[:-1]]
        asks[-1] = replace(asks[-1], own=(asks[-1].own[0], asks[-1].own[1] - len(noun)))
    return asks


def _named(passage: Passage, span: Span, may_be_plural: bool, is_each: bool = False) -> tuple[Asked, ...]:
    words = re.sub(r"\([^()]*[\u4e00-\u9fff][^()]*\)?$", "", passage.at(span))
    label = passage.label(
        re.sub(r"^(?:那么|则|问|请问|试|再)?(?:它的|这[个块])?|(?:大?约)?(?:[是为有]|等于)?[ =(]*$", "", words)
    )
    if passage.has_points and re.search(r"(?<![横纵])坐标$", label):
        return point(label)
    if re.search(r"(?<!分)比$|^[A-Z]{2}:[A-Z]{2}", label):
        return (Asked("count", label=label, form="ratio"),)
    symbol = "angle" if re.fullmatch(r"∠\w{1,3}", label, re.A) else "length" if re.fullmatch("[A-Z]{2}", label) else ""
    value = Asked("" if re.search("每(?!个.?角)|比", words) else _last_noun(words) or symbol, label=label)
    counted = COUNTED.search(words) if may_be_plural else None
    is_plural = counted and (is_each or re.match(r".{0,3}[角边线]的?(?:度数|长度?)?$", words[counted.end() :]))
    if counted and is_plural and "底角" not in words:
        return (value,) * ("两三四".index(counted[1]) + 2)
    return (value,) * (
        passage.ratio_terms if may_be_plural and (is_each or "各" in words) and passage.ratio_terms else 1
    )


def _noun_at_end(words: str) -> re.Match[str] | None:
    nouns = list(CHINESE_NOUN.finditer(words))
    is_last = nouns and re.fullmatch(r"[各分别大约是为有了增加减少等于 =]*", words[nouns[-1].end() :])
    return nouns[-1] if is_last else None


def _last_noun(words: str) -> str:
    noun = _noun_at_end(words)
    return kind_named(noun) if noun else ""
