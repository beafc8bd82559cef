"""How many values an English plural asks for, where the text makes that certain."""

import re

from solver.reading.asking.ask import Passage

COUNTS = {"both": 2, "two": 2, "2": 2, "three": 3, "3": 3, "four": 4, "4": 4}
_COUNT = "|".join(COUNTS)
_MEASURED = r"(?:\w+ )?(?:measure(?:ment)?|le\w{2}th|size|value|area|volume|perimeter|radius|radii|side|height)s? of"
COUNTED = re.compile(
    rf"(?:(?:the|its|all|of|other|remaining|these|those) )*(?P<count>{_COUNT})\b(?!-| its| the )", re.I
)
EACH_OF = re.compile(
    rf"(?:the )?(?:{_MEASURED} )?(?:each|all) of (?:the|its|these) (?:other )?(?P<count>{_COUNT})\b", re.I
)
PLURAL_OF = re.compile(
    rf"(?:the |their )?(?:(?:\w+ )?\w+(?:[^s\W]s|ii)|measure|length|size) of {COUNTED.pattern}", re.I
)
SEVERAL = re.compile(
    rf"(?:the )?(?:{_MEASURED} )?(?:(?P<each>each)(?: of)? |all (?:of )?)?(?:(?:the|its|these|those|their) )?"
    r"(?P<sort>(?:other|remaining|unknown|missing|acute|parallel|equal|base|interior|exterior|opposite) )*"
    r"(?P<thing>angles?|side lengths|sides?|legs?|diagonals?|bases?|radii|numbers?|parts?|pieces?|shares?|them)\b",
    re.I,
)
PAIRS = re.compile(
    r"\b(?:two|2|pair of) (?:\w+ )?(?:angles|numbers|circles|squares|parts|pieces)|(?:com|sup)plementary|linear pair"
    r"|acute angles|adjacent sides",
    re.I,
)
REGULAR = re.compile(r"regular|equilateral|equal (?:parts|pieces)|square|cube|rhombus", re.I)
ALIKE = re.compile(
    r"identical|\bequal\b(?! to)|congruent|same size|halves|, each \d|each (?:have|has|measur)"
    r"|vertical(?:ly opposite)? angles|"
    r"(?:opposite|corresponding|alternate) angles|equal to each other|\bkite|formed"
)
ONE_DIMENSION = re.compile(r"missing|other|third|unknown|(?:small|larg|long|short)(?:er|est) dim|in dimension|vertical")
SHAPE = re.compile(r"\b(square(?! [cfim])|rectang|circle|triang|cube|box|cone|cylinder|sphere|\w+agon)", re.I)
SOLID = re.compile(r"\b(?:box|prism|cuboid|tank|solid|volume)\b", re.I)


def count_of(words: str, passage: Passage) -> int:
    """The values that a phrase such as "both diagonals" or "its dimensions" stands for."""
    text = passage.text
    if re.match(r"(?:the |its |their )?(?:total|combined|sum)\b", words):
        return 1
    if re.match(rf"(?:the )?(?:{_MEASURED} )?each (?:of (?:the|its) (?:two )?)?(?:tangent|edge)", words, re.I):
        return passage.ratio_terms or 1  # a cube's edges are equal, and so are the tangents from a point
    if counted := COUNTED.match(words) or EACH_OF.match(words) or PLURAL_OF.match(words):
        is_measure = re.match(r" ?(?:times|[\d/%]|\.\d|equal)", words[counted.end() :]) or words[0].isdigit()
        are_alike = words[: counted.end()].count("each") and ALIKE.search(text + words)
        return 1 if is_measure or are_alike else COUNTS[counted["count"].lower()]
    if re.match(r"(?:\S+ ){0,3}dimen[st]ions?\b", words, re.I) and not ONE_DIMENSION.search(words):
        is_solid = SOLID.search(text) and not re.search(r"sheet|piece|base|cardboard|card\b", words)
        return 1 if re.search(r"\b(?:square|cube)\W*$", words) else 3 if is_solid else 2
    if (several := SEVERAL.match(words)) and (several["each"] or several["thing"].endswith(("s", "ii", "them"))):
        is_narrowed = re.match(
            r" (?:at|on|next|opposite|between|pole|formed|(?-i:[A-Z]))", words[several.end() :], re.I
        )
        if is_narrowed or ((several["each"] or several["thing"] == "them") and ALIKE.search(text)):
            return 1
        return _members(several["thing"].lower(), (several["sort"] or "").lower().strip(), passage)
    if re.match(r"their (?:\w+ )?\w+[^su\W]s\W*$|each\b", words) or re.search(
        r"\b(?:of|in) each(?: \w+)?(?:,|$)", words
    ):
        return 1 if ALIKE.search(text) else _things(text)
    return 1


def _things(text: str) -> int:
    """How many things "each" ranges over: "two pines", "Garden A… Garden B", "a cone and a cylinder"."""
    if group := re.search(r"\b(two|three) \w+s\b", text, re.I):
        return COUNTS[group[1].lower()]
    lettered = set(re.findall(r"\b[A-Za-z]{3,} ([A-DP-R])\b(?= is| has)", text))
    shapes = {shape.lower() for shape in SHAPE.findall(text)}
    is_cut = re.search(r"\b(?:cut|divided|split|melted|into)\b", text)
    return len(lettered) if len(lettered) > 1 else 2 if len(shapes) == 2 and not is_cut else 1


def _members(thing: str, sort: str, passage: Passage) -> int:
    text = passage.text
    if sort in ("equal", "base") or (not passage.ratio_terms and re.search(r"regular|equilateral", text, re.I)):
        return 1
    if sort in ("acute", "parallel", "opposite") or thing.startswith(("leg", "diagonal", "base")):
        are_equal = re.search(r"isosceles|45°|square\b(?! [a-z])" + "|rectang" * thing.startswith("diag"), text, re.I)
        return 1 if are_equal and not thing.startswith("base") and sort != "parallel" else 2
    if sort in ("other", "remaining", "missing"):
        return 2 if thing.endswith("s") and "triangle" in text and not re.search("isosceles", text, re.I) else 1
    if passage.ratio_terms > 2 or PAIRS.search(text):
        return max(passage.ratio_terms, 2)
    if REGULAR.search(re.sub(r"square (?=[a-z])", "", text)) or re.search("isosceles|parallelogram", text, re.I):
        return 1
    if re.search(r"triangle|△", text, re.I):
        return 2 if sort == "unknown" or (thing != "angles" and re.search("hypotenuse|the right angle", text)) else 3
    return 2 if passage.ratio_terms or (thing.endswith("s") and re.search("rectang", text, re.I)) else 1
