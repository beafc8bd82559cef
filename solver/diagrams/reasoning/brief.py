"""What the words that go with a figure ask for, and what they add to it."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from kg.formulas import SHAPES
from kg.objects import OBJECTS
from kg.units import NO_UNIT, Unit
from solver.deducing.statements import Script, script_of
from solver.deducing.tokens import Token
from solver.problem import Problem
from solver.reading.reader import MASK, read_problem
from solver.reading.units import simple_unit

NUMBERED = "ZZZ"  # "angle 2" is given letters, since every other number in a text is a measurement
PLACE = r"(?:figures?|diagrams?|pictures?|drawings?|shapes?|regions?|parts?|portions?)"
KIND_OF = r"(?:given|following|composite|compound|whole|irregular|[LTUHE][- ]shaped?)"
# Words that only a problem with a figure has, what each is taken to say, and what stands in their place.
FIGURE_WORDS = [
    (r"assume (?:that )?(?:all )?polygons that appear (?:to be )?regular are regular", "regular", ""),
    (r"\(?(?:the )?(?:\w+ (?:is|are) )?not (?:drawn )?(?:to scale|accurately(?: drawn)?)\)?", "", ""),
    (rf"(?:unshaded|white|blank) (?:{PLACE}|(?=area))|空白部分", "unshaded", ""),
    (
        rf"(?:shaded|(?:cross-?)?hatched|striped|colou?red|blue|green|red|yellow|orange|purple|gr[ae]y)(?: {PLACE})?"
        r"|(?:阴影|涂色|斜线)(?:部分)?",
        "shaded",
        "",
    ),
    (rf"\b(?:{KIND_OF} )+(?=solid|prism|object)|(?:组合|几何)体|立体(?=图)|下面的?|下列", "", ""),
    (
        r"\b(?:(?:is )?(?:made|formed|composed)(?: up)? (?:of|from|by)(?: joining)?|consists of)(?= an? | two )"
        r"|\b(?:(?:placed |sitting )?on top of|joined to|attached to|topped (?:with|by))(?= an? )"
        r"|是?由(?=.*[组拼]成)|[组拼]成的?",
        "joined",
        "",
    ),
    (r"perimeter or circumference", "", "perimeter"),
    (
        r"\b(?:inscribed|circumscribed)(?: (?:in|into|to|about|around))?\b|\binside (?=an? )|内接于?|内切于?|外切于?",
        "",
        "",
    ),
    (
        rf"(?:\b(?:of|in) )?(?:the |this |each )?(?:{KIND_OF} )*{PLACE}\b(?! of)",
        "",
        "",
    ),
    (
        r"\b(?:(?:as )?(?:shown|pictured|drawn)|below|above|marked|labell?ed|indicated|(?:in|many) degrees|shows)\b",
        "",
        "",
    ),
    (r"如[下右左上]?图(?:所示)?,?|[下右左上]?图中|(?:下面|下列|这个|组合)*[下右左上]?图形?|度(?=[?。]|$)", "", ""),
    (
        r"(?:(?:two|pair of) )?(?:triangles +are (?:mathematically )?similar|similar triangles)\b(?! +(?-i:[A-Z]{3}))"
        r"|这?两个(?:三角形是?相似的?|相似三角形)",
        "similar",
        "",
    ),
    (r"(?<= )(?:formed|bounded|enclosed) by(?= the )", "", ""),
]
UNIT_NOTE = re.compile(r"\(?(?:units?|单位) ?: ?|\(?all (?:\w+ )?(?:are )?(?:given )?in ", re.I)
POLYGONS = {"3": "triangle", "4": "quadrilateral", "5": "pentagon", "6": "hexagon", "7": "heptagon", "8": "octagon"}
POLYGONS |= {"9": "nonagon", "10": "decagon"}
TRAITS = {"equilateral": "regular", "regular": "regular", "isosceles": "isosceles", "right": "right"}


@dataclass(frozen=True)
class NamedShape:
    shape: str
    traits: frozenset[str]
    letters: str
    token: Token


@dataclass(frozen=True, eq=False)
class Brief:
    problem: Problem  # without the numbers that only name angles
    script: Script
    says: frozenset[str]  # shaded, unshaded, regular, numbered, joined, similar
    unit: Unit  # of labels that have none

    @property
    def solids(self) -> list[str]:
        """The kinds of solid that the words name."""
        return [token.meaning for token in self.script.objects if SHAPES[OBJECTS[token.meaning].shape].is_solid]

    @property
    def asks_of_solid(self) -> bool:
        return any(token.meaning in ("volume", "surface", "lateral") for token in self.script.asked)

    @property
    def is_about_solid(self) -> bool:
        return bool(self.solids) or self.asks_of_solid

    @property
    def shapes(self) -> list[NamedShape]:
        named = []
        for token in self.script.objects:
            *adjectives, shape = token.meaning.split("_")
            traits = {TRAITS[word] for word in adjectives if word in TRAITS}
            traits |= {"regular"} if self.script.has("g") and shape == "polygon" else set()
            shape = POLYGONS.get(re.sub(r"\D", "", str(token.tree)), shape)
            named.append(NamedShape(shape, frozenset(traits), token.letters, token))
        return named


@lru_cache(maxsize=32)
def brief_of(text: str) -> Brief:
    """Raises InputError as `read_problem` does. A figure may come with no words."""
    problem = read_problem(text) if text.strip() else Problem(text)
    parts, givens, says = problem.masked.split(MASK), [], set()
    masked = parts[0]
    for given, after in zip(problem.givens, parts[1:], strict=True):
        is_name = given.leaf.literal.isdigit() and not given.leaf.unit.powers and not given.in_words
        if is_name and re.search(r"(?:\bangle |∠ ?|(?<![心内外底顶夹])角)$", masked, re.I):
            masked += NUMBERED + "".join(chr(ord("A") + int(digit)) for digit in given.leaf.literal) + after
            says.add("numbered")
        elif (
            given.in_words
            and given.leaf.literal == "2"
            and re.match(r" ?(?:similar |triangles |个?(?:相似)?三角形)", after)
        ):
            masked += ("两个" + after.removeprefix("个")) if problem.language == "zh" else "two" + after
        else:
            masked += MASK + after
            givens.append(given)
    unit = NO_UNIT
    if (note := UNIT_NOTE.search(masked)) and (found := simple_unit(masked, note.end())):
        unit, masked = found.unit, masked[: note.start()] + masked[found.end :].removeprefix(")")
    for words, meaning, replacement in FIGURE_WORDS:
        masked, count = re.subn(words, f" {replacement} ", masked, flags=re.I)
        says |= {meaning} if count and meaning else set()
    script = script_of(replace(problem, givens=tuple(givens), masked=re.sub(" +", " ", masked)))
    asked = [
        replace(token, meaning="perimeter") if token.meaning == "circumference" else token for token in script.asked
    ]
    script = replace(script, asked=asked)
    return Brief(replace(problem, givens=tuple(givens)), script, frozenset(says), unit)


def angle_number(letters: str) -> str:
    """The 2 of "angle 2", or "" if these are the letters of points."""
    return "".join(str(ord(letter) - ord("A")) for letter in letters[3:]) if letters.startswith(NUMBERED) else ""
