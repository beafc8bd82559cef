"""The nouns that name what is asked for, and the kind of value that each names."""

import re

from solver.reading.units import simple_unit

NOUNS = {
    "percent": r"percent(?:age)?s?|per cent|百分之几|百分比|(?<![斜周速功效])率",
    "count": r"ratios?|fraction|number of|factor|几分之几|倍|比(?=[是为(值]|$)|[条个边块]数",
    "area": r"areas?|surfaces?|[tcl]?sa|面积",
    "volume": r"volumes?|vol|capacit(?:y|ies)|体积|容积",
    "angle": r"angles?|complement|supplement|bearing|角和|角(?![形线边])|度数",
    "money": r"costs?|prices?|profit|bill|change(?! in)|钱|费用|价",
    "mass": r"mass(?:es)?|weights?|重量|质量|多重",
    "length": r"per[ia]m[ei]?ters?|circumfe?rences?|rise|radius|radii|diameters?|lengths?|widths?|breadths?|heights?|"
    r"depths?|altitudes?|apothem|hypotenuse|diagonals?|distances?|thickness|"
    r"周长|[半直]径|[边棱]长|[长宽高深]度?(?!方)|距离",
    "": r"sides?|edges?|bases?|legs?|arcs?|chords?|speeds?|rates?|density|time|values?|amount|scale|dimensions?|"
    r"slopes?|gradients?|co-?ordinates?|mid-?points?|run|cent(?:re|er)|sum|速度|斜率|坐标|的值|[上下]?底(?![面角])",
}
NOUN = "|".join(f"(?P<{kind or 'other'}>{words})" for kind, words in NOUNS.items())
ENGLISH_NOUN = re.compile(rf"\b(?:{NOUN})\b", re.I)
CHINESE_NOUN = re.compile(NOUN)
FILLER = re.compile(
    r"(?:the|its|his|her|their|an?|be|is|both|all|total|exact|approximate|new|original|curved|lateral|slant|outer|"
    r"inner|combined|remaining|missing|unknown|other|maximum|exterior|interior|each|every|one|two|three|four|"
    r"(?:size|measure|measurement|magnitude)s? of|minimum|greatest|least|(?:larg|small|long|short|bigg)(?:er|est)|"
    r"third|fourth|vertical|horizontal|perpendicular|whole|overall|acute|obtuse|reflex|central|equal|parallel|"
    r"minor|major|actual|real|these|those|this|that|\w+'s)\b ?",
    re.I,
)
SIDE = re.compile(r"(?:[A-Z]['\d]?){2}(?![A-Za-z])")
ANGLE = re.compile(r"m? ?[∠<] ?[A-Za-z\d]{1,3}(?![A-Za-z])|[θαβ]")
TRIGONOMETRY = re.compile(r"(?:sine?|cos(?:ine|ec)?|tan|cot|sec|csc)(?![a-z])")
LETTER = re.compile(r"[A-Za-z]'?(?=[,.?;]| and\b| in\b| to\b| if\b|$)")


def kind_named(noun: re.Match[str]) -> str:
    return "" if noun.lastgroup == "other" else noun.lastgroup or ""


def head_of(text: str, place: int) -> tuple[str | None, int]:
    """The kind named by the English words at `place`, or None, and where they end.

    >>> head_of("the base area of the cone", 0), head_of("∠ABC", 0), head_of("the ladder", 0)[0]
    (('area', 13), ('angle', 4), None)
    """
    while not LETTER.match(text, place) and (filler := FILLER.match(text, place)):
        place = filler.end()
    kind, end = None, place
    while kind not in ("count", "percent") and (noun := ENGLISH_NOUN.match(text, place)):
        kind = kind if noun[0].lower() == "sum" and kind else kind_named(noun)  # the last of a run decides
        end = noun.end()
        place = end + (text[end : end + 1] == " ")
    if kind is None:
        for symbol, pattern in (("length", SIDE), ("angle", ANGLE), ("", TRIGONOMETRY), ("", LETTER)):
            if found := pattern.match(text, place):
                kind, end = symbol, found.end()
                break
    if kind and re.match(
        r" (?:per|scale|ratio|factor)\b|(?: \w+){1,4} (?:per|as a|for each)\b| for each| ?[:/]", text[end:]
    ):
        kind = ""
    if kind == "length" and re.search(
        r"\bsun's (?:alt|height)|(?:altitude|height) of the sun", text[max(0, end - 16) : end + 11]
    ):
        kind = "angle"
    if kind == "count" and (
        re.match(r" of an? (?:square|cubic)", text[end:])
        or simple_unit(text, end + 1)
        or re.match(r" (?:square |cubic )?units", text[end:])
    ):
        kind = ""
    return kind, end
