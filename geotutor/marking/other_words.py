"""Judging what stands around the numbers of an answer: "the area is" is harmless, and "log" or "k" is not.

It works on an outline of the answer, in which each piece of arithmetic is a #: "the area is # apples".
"""

import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches

from geotutor.marking.respelling import PART
from kg.formulas import QUANTITIES, SHAPES
from kg.tables import Words
from solver.errors import InputError
from solver.reading.numbers import PARTS, SCALES, WORDS

NOT_UNDERSTOOD = Words(
    "I'm not sure what “{word}” does to your number. Type just the number, with its unit.",
    "我不确定“{word}”对这个数有什么影响。请只写数和单位。",
)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


HARMLESS = _words("""
    a about add again all almost also altogether an and ans answer answers approx approximately are around as at be
    because by circumference comes cost costs cubes each equal exactly final for get gets gives got guess had has have
    he hence i if in is it it's its just left like made make makes maybe me my nearly need needs now of ok okay on
    only or per percent cent perhaps pies please points probably result roughly say she so squares sum surface that
    long wide high tall deep lot lots since cuz hi
    that's the then there therefore they think this thus to total um unit units was we were will with would yes you
""") | {word for name in (*QUANTITIES, *SHAPES) for word in name.split("_") if len(word) > 2}
# These change a number wherever they stand: "half the area is 28".
CHANGING = _words("""
    half halves halved halve twice double doubled triple tripled treble thrice quadruple negative neg minus
    sin sine cos cosine tan tangent cot cotan sec cosec csc arcsin arccos arctan log logarithm ln lg exp root roots
    squared cubed power factorial reciprocal inverse absolute abs mod modulo recurring repeating infinity pie
    not never except isn't isnt aren't wasn't can't cannot don't doesn't
""")
# These change the number that they stand before: "under 28".
BOUNDS = _words("""
    than under over above below least most less fewer more beyond exceeds within upto no times point dot square cube
    plus add subtract take away divide multiply
""")
# These change the number that they follow: "28 grand". A unit that the marker lacks is no better than a wrong one.
MULTIPLES = _words("""
    grand gross score tens mil mill bil doz trillion hundredth thousandth millionth point dot below under plus square
    cube cubic radian rad grad pair furlong cubit fathom league chain rod stone tonne knot light nautical micron
    micrometre nanometre decametre hectometre kilo milli centi year month decade century
""") | {*SCALES, *PARTS}
UNIT_WORDS = _words("""
    metres meters centimetres millimetres kilometres inches feet yards miles acres hectares litres degrees grams
    kilograms minutes seconds hours dollars cents
""")
LABELS = re.compile(rf"\b(?:answer|ans|total|circumference|{'|'.join(QUANTITIES)}) - ")
JOINED = re.compile(r"# ?(of|from|into|to|off|in|by|upon|的) ?#(?!.*#)|#[^,;=#]*(-) ?#(?!.*=)")
SIGNS = re.compile(
    rf"[^a-z\d\u4e00-\u9fff #=.,;:!?'\"()/_。、…∠△∴\u2600-\u27bf\ufe0f\U0001f300-\U0001faff{PART}-]"
    r"|(?:^|[ =])[,.]#|#\.#"
)
CHINESE_CHANGING = re.compile(
    r"不(?!够)|非|没|负|半(?![径圆球])|[正余][弦切]|倒数|相反数|绝对值|次方|[平立]方根|开方|对数|阶乘|循环|弧度|分之"
    r"|[大小多少]于|超过|至少|至多|最多|最少|以[上下内]"
)
CHINESE_BESIDE = re.compile(
    r"(?<=#) ?(?:[多几余成折打点又仞尺寸丈里斤两年月零一二三四五六七八九十百千万亿](?!共)|[平立]方|的?[平立]方)"
    r"|[零一二两三四五六七八九十百千万点乘除倍]以?(?= ?#)"
)


def refuse_other_words(outline: str, story: str) -> None:
    """Raises InputError, naming the first word or sign that could change a number and that was not understood.

    >>> refuse_other_words("I think she has about # apples left.", "")
    """
    outline, story = _unaccented(outline).strip(), _unaccented(story)
    outline = re.sub(r"[α-ω](?= ?=)", "", outline)
    if "#" in outline and (word := next(_suspects(outline, story), None)):
        raise InputError("not_understood", NOT_UNDERSTOOD, word=word.strip("# ")[:20])


def _unaccented(text: str) -> str:
    return re.sub(r"[à-ž]", lambda letter: unicodedata.normalize("NFD", letter[0])[0], text.casefold())


def _suspects(outline: str, story: str) -> Iterator[str]:
    yield from (found[0] for found in SIGNS.finditer(outline))
    yield from (found[1] or found[2] for found in JOINED.finditer(outline))
    if re.search(r"(?<![a-z])[a-z']+ - #", LABELS.sub("", outline)):
        yield "-"  # a dash, or a minus sign
    for found in CHINESE_CHANGING.finditer(outline):
        is_bound = found[0][0] in "至最"  # "最多能装多少" is answered "最多能装28个"
        if outline[found.start() : found.end() + (not is_bound)].rstrip("#") not in story or (
            not is_bound and outline[found.end() :].lstrip()[:1] in ("#", "", "是")
        ):
            yield found[0]
    for found in CHINESE_BESIDE.finditer(outline):
        if not re.search(rf"(?:\d|几|多少) ?{found[0].strip()}", story) or found[0].strip() in "多几余十百千万亿":
            yield found[0]
    told = frozenset(re.findall(r"[a-z]{2,}", story))
    for found in re.finditer(rf"(?<![a-z{PART}])[a-z]+(?:'[a-z]+)?", outline):
        if _could_change(found[0], outline[: found.start()], outline[found.end() :], told, story):
            yield found[0]


def _could_change(word: str, before: str, after: str, told: frozenset[str], story: str) -> bool:
    """`told` holds the words of the `story`, which are the nouns and verbs that an answer is likely to use."""
    following = re.match(r" ([a-z]+)", after)
    is_of = bool(re.match(r" of\b", after))
    is_story_phrase = bool(following and not is_of and f"{word} {following[1]}" in story)  # "not painted"
    follows_number, leads_number = re.search(r"#\)?[ /-]*$", before), re.match(r"(?: of)? *\(?#", after)
    if word in CHANGING:
        return not is_story_phrase or bool(follows_number and word != "not")
    if word.removesuffix("s") in PARTS and (is_of or re.search(r"\b(?:a|one|two|three) $", before)):
        return True
    if is_of and word in ("square", "cube", "opposite"):
        return True
    if word in WORDS:  # "one side is 5", but not "twenty 8" or "28 and two"
        return bool(follows_number or leads_number or (not following and "#" in before and word != "one"))
    if word in ("more", "less", "fewer", "so") and re.search(r"# or $", before):
        return True
    is_label = bool(re.match(r"\d? ?[=:]| is\b", after)) and before[-1:] != "#"
    if follows_number and not is_label and _changes_what_it_follows(word, before[-1] == "#", bool(following), told):
        return True
    if not leads_number or (word in ("point",) and after.startswith(" (")):
        return False
    if word in BOUNDS or (word in MULTIPLES and word not in told):
        return not (word in ("least", "most") and word in told)
    if {word, word.removesuffix("'s")} & (HARMLESS | told):
        return len(word) == 1 and not after.startswith(" ")
    has_subject = re.search(r"(?<![a-z'])(?!(?:is|it's|are|was|the|an?|of|about) )[a-z']+ $", before)
    is_verb = has_subject and len(word) > 2 and not is_of and after.startswith(" ")  # "she buys 28"
    return not is_verb or _is_misspelt(word)


def _changes_what_it_follows(word: str, is_glued: bool, has_next: bool, told: frozenset[str]) -> bool:
    if len(word) <= 2:
        return is_glued or word not in HARMLESS or (len(word) == 1 and not has_next)
    if word in ("points", "squares", "cubes"):
        return False
    if (single := word.removesuffix("s")) in MULTIPLES or word in MULTIPLES:
        # A story of years or of pairs is answered in them, but "3 thirds" or "5 square" still needs working out.
        is_counted = single not in {*SCALES, *PARTS, "point", "plus", "below"} and not told.isdisjoint(
            (word, single + "s")
        )
        return not is_counted or (word in ("square", "cube", "cubic") and not has_next)
    return word not in HARMLESS and word not in told and _is_misspelt(word)


def _is_misspelt(word: str) -> bool:
    alike = [other for other in CHANGING | MULTIPLES | UNIT_WORDS if other[0] == word[0]]
    return bool(get_close_matches(word, alike, 1, 0.82))
