"""What the words of a problem say about its numbers, which the tree does not know."""

import math
import re
from collections import Counter

from kg.units import DIMENSIONS, MEASURES
from solver.problem import Given, Problem
from solver.reading.choices import listed_choices
from solver.reading.reader import MASK
from solver.reading.tidy import tidy

OPTIONS = re.compile(
    r"which of (?:these|the following)|下列|选项|"
    r"(?<![A-Z∠])(?-i:A)[.)、:] ?\S.{0,30}(?-i:B)[.)、:] ?\S.{0,30}(?-i:C)[.)、:]",
    re.I,
)
# A number beside these is a name, a time, a term of a ratio, a coin, or a fact about a shape or an animal.
PINNED_BY_LEAD = re.compile(
    r"(?:\d ?[:：∶] ?|\b(?:page|number|floor|grade|year|size|out of|ratio(?: of)?) |第|身高.{0,2})$", re.I
)
PINNED_BY_TAIL = re.compile(
    r" ?[:：∶] ?\d|(?:st|nd|rd|th)\b|[- ]?(?:o.clock|[ap]\.?m\b|°|degrees)|"
    r"[- ](?:\w+ )?(?:bills?|notes?|coins?|sided|sides|angles|faces|edges|corners|vertices|walls|arms|legs|wheel\w+)\b|"
    r"[点时月日号折]|年级|边形|[条个只][边角面棱腿脚轮顶]|的?(?:纸币|硬币|人民币|钞票)",
    re.I,
)
KNOWN_SIZES = re.compile(r"\b(?:earth|moon|sun|equator|planet|olympic|marathon|A[345])\b|地球|月球|赤道|马拉松", re.I)
MATERIALS = re.compile(
    r"\b(?:iron|steel|gold|silver|copper|brass|lead|alumini?um|ice|oak|glass)\b|[铁钢金银铜铅铝冰]", re.I
)
# In a stack of logs, the top row, the bottom row and the number of rows settle one another.
STACK = re.compile(r"\b(?:top|bottom|first|last|front|back) (?:row|layer)\b|[最顶底][上下]?面?一?层|第一[层排]", re.I)
CALENDAR = re.compile(
    r"\b(?:week\w*|month\w*|(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|april|june|july|august|\w+ember|"
    r"october|clock|hand)\b|星期|[周月]|[时分秒]针",
    re.I,
)
DAYS = re.compile(r" (?:\w+ )?(?:days|weekdays|nights|mornings|evenings|months)\b|个?[月晚]|个?工作日")
AGES = re.compile(r"\b(?:years? old|aged?s?|older|younger|as old|how old)\b|岁", re.I)
PEOPLE_HEIGHT = re.compile(r" ?(?:tall|in height)\b")
NAMED_POLYGON = r"(?:pent|hex|hept|oct|non|dec)agon|[五六七八九十]边形"
REGULAR = re.compile(rf"regular (?:{NAMED_POLYGON})|正(?:{NAMED_POLYGON})|equilateral|等边", re.I)
# In these shapes, two measurements (or three) may already settle one another.
TIES_TWO = re.compile(
    rf"{NAMED_POLYGON}|regular|equilateral|apothem|isosceles right|right isosceles|scribed|chord|"
    r"等边|等腰直角|内[接切]|弦",
    re.I,
)
TIES_THREE = re.compile(
    r"triang|trapez|rhomb|kite|slant|slop|diagonal|similar|tent|roof|三角|梯形|菱形|母线|斜|对角", re.I
)
MANY_SIDED = re.compile(r"quadrilateral|polygon|parallelogram|shaped|figure|frustum|边形|图形|[A-Z]{3}")
STATES_A_TOTAL = re.compile(
    r"perimeter|circumference|girth|round|radi|diameter|total|sum|wire|周|径|总|共|和[是为]|铁丝", re.I
)
# A sine that the text states belongs to its angle.
TRIGONOMETRIC = re.compile(r"(?:sin|cos|tan)(?:[ (∠]*|[^,;，；]{0,10}[=≈] ?)$")
RATIO_TERM = re.compile(rf"{MASK} ?: ?(?={MASK})")
RATIO_WORDS = re.compile(r"\bratio|比|[A-Z] ?: ?∠?[A-Z]")
COUNTED_SIDES = re.compile(r"[- ]?(?:sides|sided|gon)\b|边形|条边")
# A problem in these words alone is about no real thing, so its numbers can be of any size.
ABSTRACT = re.compile(
    r"(?:\b(?-i:[A-Z]{2,5})\b|\b(?:[a-z]|an|the|of|is|are|has|have|with|and|its|in|to|that|this|whose|each|by|for|if|as|"
    r"what|find|calculate|work|out|determine|give|your|answer|use|take|leave|terms|round|nearest|tenth|hundredth|whole|"
    r"number|decimal|places?|significant|figures?|correct|exact|pi|how|long|wide|high|tall|across|measures?|right|angled|"
    r"parallel|sides?|edges?|legs?|bases?|length|width|breadth|height|radius|diameter|diagonals?|slant|hypotenuse|area|"
    r"points?|lines?|lies?|on|at|from|meets?|similar|midpoint|perpendicular|chord|tangent|cent(?:re|er)|such|where|then|"
    r"given|respectively|their|are|cross|intersect|altitude|isosceles|equilateral|longer|shorter|than|more|ratio|size|"
    r"perimeter|circumference|volume|surface|total|curved|lateral|other|opposite|adjacent|angles?|degrees|square|cubic|"
    r"(?:centi|milli|kilo)?met(?:re|er)s?|[cmkd]m|feet|foot|ft|inch(?:es)?|yards?|yd|units?|rectang\w+|triang\w+|circ\w+|"
    r"semicircle|trapez\w+|parallelogram|rhombus|kite|cube|cuboid|prism|pyramid|cylinder|cone|(?:hemi)?sphere|sector)\b|"
    r"[一个的是为和它求多少已知中若则那么取长宽高边棱底上下半直径周面体积侧表正方三角梯平行四菱扇形圆柱锥球厘分毫千米立斜两条对线度点在相似交于垂等腰比且分别与]|"
    rf"{MASK}|[\W\dπ²³])*+",
    re.I,
)


def has_choices(text: str) -> bool:
    plain = tidy(text).text
    return bool(listed_choices(plain) or OPTIONS.search(plain))


def ties_lengths(problem: Problem, count: int, some_unused: bool) -> bool:
    """Whether this many different measurements may depend on each other, so that they can only be scaled together."""
    if some_unused and (count > 3 or STATES_A_TOTAL.search(problem.masked) or TIES_THREE.search(problem.masked)):
        return True
    if count > 3 and (TIES_TWO.search(problem.masked) or MANY_SIDED.search(problem.masked)):
        return True
    return bool((count > 1 and TIES_TWO.search(problem.masked)) or (count > 2 and TIES_THREE.search(problem.masked)))


def ratios_in(problem: Problem) -> list[list[int]]:
    """For each stated ratio, the places of its terms among the givens. A time or a map's scale is none."""
    ratios: list[list[int]] = []
    is_stated = RATIO_WORDS.search(problem.masked) and not re.search(r"scale|比例尺", problem.masked, re.I)
    for found in RATIO_TERM.finditer(problem.masked) if is_stated else ():
        place = problem.masked.count(MASK, 0, found.start())
        ratios.append([*ratios.pop(), place + 1] if ratios and ratios[-1][-1] == place else [place, place + 1])
    leaves = [given.leaf for given in problem.givens]
    return [
        terms for terms in ratios if all(leaves[at].literal.isdigit() and not leaves[at].unit.powers for at in terms)
    ]


def counts_sides(given: Given, problem: Problem) -> bool:
    """The 15 of "a regular polygon has 15 sides", where no name fixes it."""
    is_named = re.search(NAMED_POLYGON, problem.text, re.I)
    return bool(COUNTED_SIDES.match(problem.text, given.span[1]) and not is_named)


def is_pinned(given: Given, problem: Problem, is_measurement: bool) -> bool:
    """Whether the words, or the world, would disagree with any other value. A measurement may lack its unit."""
    leaf, (start, end) = given.leaf, given.span
    dimension = leaf.unit.dimension
    if leaf.value == 1 or leaf.value <= 0 or KNOWN_SIZES.search(problem.text) or _is_conversion(given, problem):
        return True
    if re.search(r"density|密度", problem.masked) and MATERIALS.search(problem.masked) and _has_mass(problem):
        return True
    if TRIGONOMETRIC.search(problem.text, max(start - 20, 0), start):
        return True
    if not leaf.unit.powers and STACK.search(problem.masked):
        return True
    if is_measurement and not leaf.unit.powers:
        return bool(re.match(r" ?[:：∶]| times|倍", problem.text[end:]))
    if is_measurement:
        is_person_sized = 1 < leaf.value * leaf.unit.size < 2 and PEOPLE_HEIGHT.match(problem.text, end)
        return bool(is_person_sized or "身高" in problem.text)
    if dimension.angle:
        return bool(REGULAR.search(problem.masked))
    if PINNED_BY_LEAD.search(problem.text, 0, start) or PINNED_BY_TAIL.match(problem.text, end):
        return True
    if leaf.unit.is_rate:  # hours a day have a ceiling, and a density belongs to its material
        return (dimension.is_plain and len(leaf.unit.powers) > 1) or (dimension.mass, dimension.length) == (1, -3)
    if (dimension == DIMENSIONS["time"] or DAYS.match(problem.text, end)) and CALENDAR.search(problem.masked):
        return True
    if leaf.is_percent or not (dimension.is_plain or dimension == DIMENSIONS["time"]):
        return False
    is_adult_age = leaf.value >= 18 and AGES.search(problem.masked)
    is_year = 1900 <= leaf.value <= 2100 and leaf.value % 100
    is_calendar_fact = leaf.value in (7, 12, 52, 365) and re.search(r"week|month|year|[周年]", problem.masked)
    return bool(is_adult_age or is_year or is_calendar_fact) or leaf.value in _list_lengths(problem)


def _has_mass(problem: Problem) -> bool:
    return any(given.leaf.unit.dimension == DIMENSIONS["mass"] for given in problem.givens)


def _is_conversion(given: Given, problem: Problem) -> bool:
    """The 12 of "there are 12 inches in a foot", or the 7.48 of "1 ft³ holds 7.48 gallons"."""
    unit = given.leaf.unit
    size = given.leaf.value * unit.size
    ones = [other.leaf.unit for other in problem.givens if other.leaf.value == 1]
    sizes = [one.size for one in ones if one.dimension == unit.dimension]
    if re.match(r" (?:in|to|make|is|equals?) (?:an?|one|each|every) ", problem.text[given.span[1] :]):
        sizes += [measure.size for measure in MEASURES.values() if DIMENSIONS[measure.kind] == unit.dimension]
    return any(math.isclose(size, other, rel_tol=0.03) for other in sizes)


def _list_lengths(problem: Problem) -> set[int]:
    """The counts that might be of things listed: "3 friends, Al, Bo and Cy", or "the mean of 5 scores"."""
    lists = re.findall(r"(?:, (?:[^\s,.]+ ){0,3}[^\s,.]+)+,? and |(?:、[^、,。]{1,8})+", problem.masked)
    lengths = {2}  # with "both", "the other" or "and" beside it
    for items in lists:
        commas = items.count(",") + items.count("、")
        lengths |= {commas + 1, commas + 2}
    if re.search(r"\b(?:mean|average)\b|平均", problem.masked):
        for count in Counter(given.leaf.unit for given in problem.givens).values():
            lengths |= {count - 2, count - 1, count, count + 1}
    return lengths
