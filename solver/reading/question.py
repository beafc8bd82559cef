"""What a problem asks for: the kind of each answer, and its unit. This never chooses a tree; it only checks one."""

import re
from collections.abc import Iterator
from dataclasses import replace

from kg.tables import Language
from kg.units import DIMENSIONS, NO_UNIT, Unit
from solver.problem import Asked
from solver.reading.units import per_before, simple_unit, unit_with_rate

NOUNS = {
    "percent": r"percent(?:age)?|per cent|百分之几|百分比|率",
    "count": r"ratio|fraction|number of|factor|几分之几|倍|比(?=[是为(值])",
    "area": r"areas?|surface|[tcl]sa|面积",
    "volume": r"volumes?|capacity|体积|容积",
    "angle": r"angles?|complement|supplement|角(?![形线边])|度数",
    "money": r"cost|price|profit|bill|change(?! in)|钱|费用|价",
    "mass": r"mass|weight|重量|质量|多重",
    "length": r"per[ia]m[ei]ters?|circumferences?|radius|radii|diameters?|lengths?|widths?|breadth|heights?|"
    r"depth|altitude|"
    r"hypotenuse|diagonals?|distance|thickness|周长|[半直]径|[边棱]长|[长宽高深](?!方)|距离",
    "": r"sides?|edges?|base|leg|speed|rate|density|time|value|amount|scale|dimensions|速度",
}
NOUN = "|".join(f"(?P<{kind or 'other'}>{words})" for kind, words in NOUNS.items())
ENGLISH_NOUN = re.compile(rf"(?:{NOUN})\b", re.I)
CHINESE_NOUN = re.compile(NOUN)
TRIGGER = re.compile(
    r"\b(?:(?P<many>how many)|how (?P<how>much|long|far|wide|tall|high|deep|thick|heavy|big|large|fast|old)|"
    r"find|calculate|work out|determine|compute|what(?:'?s| is| are| was| will| would)?|"
    r"wh?at|estimate|convert|express)\b",
    re.I,
)
SAME = "same"  # "…and how many more could be added?" asks for what was asked before
HOW = {"far": "length", "wide": "length", "tall": "length", "high": "length", "deep": "length", "thick": "length"}
HOW |= {"heavy": "mass"}
FILLER = re.compile(
    r" (?:out|the|its|his|her|their|an?|be|is|both|total|exact|approximate|new|original|curved|lateral|slant|outer|"
    r"inner|combined|remaining|missing|other|maximum|exterior|interior|each|size of|measure of|"
    r"minimum|greatest|least|largest|smallest|third|vertical|\w+'s)\b",
    re.I,
)
AND_NEXT = re.compile(r"(?: in(?: \S+){1,2}?)?(?:,? and(?: also| then| hence)?|,)(?= )", re.I)
IN_UNIT = re.compile(r"\b(?:in|into|to|nearest(?: whole| tenth of an?| hundredth of an?)?|number of) ", re.I)
SENTENCE_END = re.compile(r"[?!]|\.(?= [A-Z(]|$)")
BLANK = re.compile(r"多少|(?<![十茶])几(?![何])|\( *\)|_{2,}|多(?=[长宽高深远重大久])|(?<![要需])求")
QUESTION = re.compile(
    r"\?|__|\( *\)|=\W*$|求|多[少大长]|几|算|吗|[谁哪]|\b(?:find|calc|work|wh?at|how|which|determine|compute|solve|"
    r"convert|change|estimate|approximate|express|evaluate|write|state|tell|enter|obtain|count|check|decide|compare|"
    r"share|divide|split|add|subtract|multiply|increase|decrease|need|want|know|required|true or|"
    r"give(?! (?:your|the) answer))",
    re.I,
)


def has_no_question(text: str) -> bool:
    """Whole sentences that ask nothing. Notes such as "circle r=5 area" do ask, without any question word."""
    is_prose = re.search(r"\b(?:is|are|has|was|costs?)\b.*\.(?: \([^()]*\))?$|[是为有].*。$", text)
    return bool(is_prose) and not QUESTION.search(text)


def read_question(text: str, language: Language, givens_end: int) -> tuple[Asked, ...]:
    return tuple(_chinese(text) if language == "zh" else _english(text, givens_end))


def _english(text: str, givens_end: int) -> list[Asked]:
    triggers = list(TRIGGER.finditer(text))
    asked: list[Asked] = []
    for trigger, following in zip(triggers, [*triggers[1:], None], strict=False):
        reach = text[: following.start() if following else len(text)]
        if following and re.fullmatch(r" (?:out )?", reach[trigger.end() :]):
            continue  # "find how many"
        asked += _with_units(list(_heads(reach, trigger)), _units_named(reach, trigger.end()))
    if asked and not any(item.unit.powers for item in asked):  # "In square feet, what is…?"
        sentence = max((end.end() for end in SENTENCE_END.finditer(text, 0, triggers[0].start())), default=0)
        asked = _with_units(asked, _units_named(text[: triggers[0].start()], sentence))
    for place in range(1, len(asked)):
        if asked[place].kind == SAME:
            asked[place] = asked[place - 1]
    asked = [Asked() if item.kind == SAME else item for item in asked]
    if len(asked) > 1 or any(item.unit.powers for item in asked):
        return asked
    named = ([] if asked else _units_named(text, 0)[-1:]) or _stray_units(text, givens_end)
    return _with_units(asked or [Asked()], named) if asked or named else []


def _stray_units(text: str, tail: int) -> list[Unit]:
    """A unit with no number, after the last number: "tank 60x30x40cm litres", "2.75 L = ___ mL", "cost per litre"."""
    for space in re.finditer(" ", text[tail:]):
        place = tail + space.end()
        if (found := simple_unit(text, place)) and str(found.unit) != "cent":
            if text[:place].endswith(" per "):
                return [NO_UNIT.per(found.unit)]
            is_size = found.unit.dimension.length > 1 and not re.search(
                r"\b(?:an?|each|every|one|square) $", text[:place]
            )
            if (is_size and str(found.unit) != "cup" and found.end - place > 1) or re.search(
                r"(?:_|= ?\?) $", text[:place]
            ):
                return [found.unit]
    return []


def _heads(text: str, trigger: re.Match[str]) -> Iterator[Asked]:
    place = trigger.end()
    if trigger["many"]:
        skipped = re.compile(r"(?: (?:more|fewer|less|extra|whole|total|additional|linear))*", re.I).match(text, place)
        start = skipped.end() if skipped else place
        found = unit_with_rate(text, start)
        unit = found.unit
        if re.match(r" (?:are|is|can|could|will|would|do|does|did|were)\b", text[start:]):
            yield Asked(SAME)
        elif (
            re.match(r" (?:cans|tins|jugs|bags|bottles|cubes|squares|tiles)\b", text[found.end :])
            and text[found.end - 1] != "s"
        ):
            yield Asked("count")
        elif str(unit) == "yd" and re.match(r" of (?:mulch|concrete|gravel|(?:top)?soil|sand|dirt)", text[found.end :]):
            yield Asked(unit=Unit.parse("yd^3"))  # a builder's yard is a cubic one
        elif not unit.powers or unit.powers[0][1] < 0:
            yield Asked("" if unit.powers or re.match(r" (?:square |cubic )?units", text[start:]) else "count")
        else:
            later = per_before(re.split(r"\d|[.?!]", text[found.end :])[0].lstrip())
            yield Asked(unit=unit.per(later) if later and not unit.is_rate and later != unit else unit)
        return
    if trigger["how"]:
        is_money = re.match(r" (?:more |less )?(?:money|change)|[^.?]* (?:cost|pay|spend|earn)\b", text[place:], re.I)
        how = (
            ""
            if re.match(r" (?:below|above|off|short|out|apart are their)\b", text[place:])
            else trigger["how"].lower()
        )
        yield Asked("money" if how == "much" and is_money else HOW.get(how, ""))
        return
    kind, place = _noun_phrase(text, place)
    yield Asked(kind or "")
    while kind is not None and (joint := AND_NEXT.match(text, place)):
        kind, place = _noun_phrase(text, joint.end())
        if kind is not None:
            yield Asked(kind)


def _noun_phrase(text: str, place: int) -> tuple[str | None, int]:
    """The kind named by the words at `place`. The last of a run decides: a "base area" is an area."""
    kind = None
    while (filler := FILLER.match(text, place)) and kind is None:
        place = filler.end()
    while (
        kind not in ("count", "percent")
        and text[place : place + 1] == " "
        and (noun := ENGLISH_NOUN.match(text, place + 1))
    ):
        kind, place = _kind(noun), noun.end()
    if kind and re.match(r" (?:per|scale|ratio|factor)\b|(?: \w+){1,4} (?:per|as a)\b", text[place:]):
        kind = ""
    if kind == "count" and simple_unit(text, place + 1):
        kind = ""
    return kind, place


def _kind(noun: re.Match[str]) -> str:
    return "" if noun.lastgroup == "other" else noun.lastgroup or ""


def _units_named(text: str, start: int) -> list[Unit]:
    """The units of "in square feet" and "to the nearest litre"."""
    units: list[Unit] = []
    for lead in IN_UNIT.finditer(text, start):
        found = unit_with_rate(text, lead.end() - 1)
        is_noun = re.match(r" ?\d| (?:of the|[a-z]+ (?:is|are))\b", text[found.end :]) and found.end - lead.end() < 2
        only_rounds = lead[0].lower().startswith("nearest") and (units or str(found.unit) == "cent")
        if found.unit.powers and found.unit.powers[0][1] > 0 and not (is_noun or only_rounds):
            units.append(found.unit)
    return units


def _with_units(asked: list[Asked], units: list[Unit]) -> list[Asked]:
    """Each unit goes to the first answer that it suits; a lone unit may suit several."""
    result = []
    for item in asked:
        suited = next((unit for unit in units if _suits(item, unit)), None)
        if suited and len(units) > 1:
            units = [unit for unit in units if unit is not suited]
        result.append(replace(item, unit=suited) if suited else item)
    return result


def _suits(item: Asked, unit: Unit) -> bool:
    if item.unit.powers or item.kind in ("count", "percent"):
        return False
    if unit.powers[0][1] < 0:
        return item.kind in ("", "money", "mass")
    return not item.kind or DIMENSIONS.get(item.kind) == Unit(unit.powers[:1]).dimension


def _chinese(text: str) -> Iterator[Asked]:
    blanks = list(BLANK.finditer(text))
    for blank in blanks:
        before = re.split(r"[,。?!;]|多少|\( *\)|_{2,}", text[: blank.start()])[-1]
        after = re.split(r"[,。?!;]|\.(?!\d)", text[blank.end() :])[0]
        if blank[0] == "求":
            if not BLANK.search(after):
                yield from (Asked(_last_noun(part)) for part in _listed(after))
            continue
        multiple = {"万": "wan", "亿": "yi"}.get(after[:1])
        unit = unit_with_rate(text, blank.end() + bool(multiple)).unit
        if multiple:
            item = Asked(unit=(NO_UNIT if unit.is_rate else unit).times(multiple))
        elif unit.powers and unit.powers[0][1] > 0:
            per = None if unit.is_rate else per_before(before)
            item = Asked(unit=unit.per(per) if per and per != unit else unit)
        elif after.startswith("%") or before.endswith("百分之"):
            item = Asked("percent")
        elif blank[0] == "多":
            item = Asked({"重": "mass", "大": "", "久": "time", "长": ""}.get(after[:1], "length"))
        elif re.match(r"[\u4e00-\u9fff]", after) and not re.match("[呢啊吗]", after):
            item = Asked(
                "money"
                if after.startswith("钱")
                else ""
                if re.match("[个块棵张根条段人本辆圈倍次袋盒桶份只]", after) is None
                else "count"
            )
        else:
            parts = _listed(before) if re.search("各|分别", before) else [before]
            yield from (Asked("" if re.search("每|比", part) else _last_noun(part)) for part in parts)
            continue
        yield from [item] * (len(_listed(before)) if re.search("各|分别", before) else 1)


def _listed(clause: str) -> list[str]:
    """The parts of 周长和面积, or the whole clause."""
    parts = re.split("[和与及、]", clause)
    return parts if all(re.search(rf"(?:{NOUN})(?:各|分别|$)", part) for part in parts) else [clause]


def _last_noun(clause: str) -> str:
    nouns = list(CHINESE_NOUN.finditer(clause))
    is_last = nouns and re.fullmatch(r"[各分别大约是为有了增加减少等于 =]*", clause[nouns[-1].end() :])
    return _kind(nouns[-1]) if is_last else ""
