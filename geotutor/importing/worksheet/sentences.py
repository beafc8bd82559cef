"""What a piece of a worksheet does: it asks, gives numbers, names a topic, or says how to answer."""

import re
import unicodedata
from functools import lru_cache

from geotutor.importing.items import GAP
from kg.formulas import FORMULAS, SHAPES
from solver.reading.instructions import stated_pi, stated_rounding
from solver.trees.definitions import definition
from solver.trees.queries import uses_pi

CHINESE = r"\u3000-\u303f\u4e00-\u9fff\uff00-\uffef"
ASKS = re.compile(
    r"(?<![=＝[])(?<![=＝] )[?？]|(?<!要)求|多少|(?<![十茶])几(?!何)|计算(?!器)|算[出一]|[画写]出|证明|"
    r"\b(?:find|calculate|work out|determine|compute|how (?:many|much)|what(?:'?s| is| are))\b|"
    r"(?:^|[.:,;)] )(?:what|how|which|why|solve|convert|estimate|express|evaluate|simplify|explain|draw|sketch|"
    r"construct|prove|(?:select|choose|tick) (?:all|each|every)|circle the|"
    r"show that|write(?! your| the answer| in)|"
    r"give(?! (?:\w+ ){0,2}answers?)|name the|state|measure|compare|complete|list|identify)\b",
    re.I,
)
BLANK = re.compile(r"__|[(（]\s*[)）]|[=＝] ?[?？]?$")
SEVERAL = re.compile(
    r"\b(?:each|every|these|following|below|answers|areas|perimeters|volumes|circumferences|table)\b|[:：]$|"
    r"\bof (?:the )?(?:\w+ )?\w+[^s\W]s\b|下列|下面|以下|各|每[个一]|下表",
    re.I,
)
QUANTITY = re.compile(
    r"\b(?:area|perimeter|circumference|volume|capacit|radi[ui]|diameter|length|width|height|side|angle|hypotenuse|"
    r"diagonal|cost|missing|unknown|value|convert|sum|product|total|mean|average)|"
    r"面积|周长|体积|容积|[半直]径|[边棱]长|[的求][长宽高底]|度数|未知|换算",
    re.I,
)
# Words to the pupil about the sheet, which say nothing about any one problem.
HOUSEKEEPING = re.compile(
    r"\b(?:(?:solve|answer|complete|do|try|attempt|read|work through|for) (?:\w+ ){0,4}(?:problems?|questions?)\W*$|"
    r"show (?:all )?(?:of )?(?:your )?work|show clearly|"
    r"calculators?\b|time allowed|you have \d+ min|marks\b|due\b|hand (?:it )?in|"
    r"instructions?:|\d+ (?:questions|problems) *\.$|"
    r"fill in the blanks|choose the|(?:in)?to scale|drawn accurately|include (?:the )?(?:\w+ )?units|your name)|"
    r"解决问题|应用题|解答题|填空|填一填|选择题|选一选|认真|满分|考试时间|时间[:：]|每小?[题空]|写出.{0,4}过程",
    re.I,
)
HOW_TO_ANSWER = re.compile(
    r"^\W*(?:unless [a-z ]{5,25}, )?(?:(?:give|leave|write|express|round) (?:\w+ ){0,3}answers?|round\b|"
    r"(?:use|take|let|assume)\b.{0,20}(?:π|pi\b)|"
    r"all (?:\w+ )?(?:lengths|measurements|dimensions|units|answers)\b|"
    r"π|pi\b|圆周率|取π|单位[:：]|(?:得数|结果).{0,3}(?:保留|精确))",
    re.I,
)
QUESTION_RANGE = re.compile(
    r"(?:\b(?:for|in) )?\b(?:questions|problems|exercises|items|Qs?)\.? ?(\d{1,5})"
    r" ?(?:[-–—]|to|and|through|&) ?Q?(\d{1,5})"
    r"|第 ?(\d{1,5}) ?[-–—~～至到、和] ?(\d{1,5}) ?题",
    re.I,
)
NUMBER = re.compile(
    r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|"
    r"nine)ty|hundred|dozen)\b(?!-dim)|[一二两三四五六七八九十百千]+(?:[厘分毫]?米|平方|立方|元|千克)",
    re.I,
)
NO_GIVEN = re.compile(r"(?<=[a-z])\^?[23]\b|\b[23]-?D\b|[(\[][^()\[\]]{0,20}\d ?(?:marks?|points?|分)[)\]]", re.I)
TITLE_NUMBER = re.compile(
    r"\b(?:year|grade|unit|chapter|lesson|week|day|\w*sheet|term|class|level|ks|test|quiz|homework|page|set|paper|form|"
    r"part|section|exercise|period|module|topic|practice|review|version|p|y|no)\.? ?#?\d[\d.\-–]*[a-z]?\b|"
    r"\d{0,2}[ /.-]?(?:\d\d?[/.-])?20\d\d(?:[-–/.年]\d+)*|\b\d+(?:st|nd|rd|th)\b|\b\d\d?[A-Z]\b|第\d+|\d+ ?[年班月日]|"
    r"^\d+\.\d+ (?=(?-i:[A-Z][a-z]))|[(#]\d+\)?$|(?:(?<=area)|(?<=meter)|(?<=volume)|(?<=[^iu]s)|(?<=练习)) ?\d$",
    re.I,
)
SENTENCE_END = re.compile(r"[.?!:。？！：][\"”’)）\]]*$|[)）\]]$")
ROUND_SHAPES = {formula.shape for formula in FORMULAS.values() if uses_pi(definition(formula.name))}


@lru_cache(maxsize=1024)
def asks(text: str) -> bool:
    return bool(ASKS.search(text))


@lru_cache(maxsize=1024)
def has_givens(text: str) -> bool:
    """Whether it has a number to work with.

    >>> has_givens("Find each area in cm2, to 1 decimal place. Use π = 3.14."), has_givens("r = 5")
    (False, True)
    """
    plain = NO_GIVEN.sub("", QUESTION_RANGE.sub("", unicodedata.normalize("NFKC", text)))
    spans = stated_pi(plain)[1] + stated_rounding(plain)[1]
    return any(not any(start <= found.start() < end for start, end in spans) for found in NUMBER.finditer(plain))


def is_whole(text: str) -> bool:
    """Whether it could be a problem on its own."""
    return (asks(text) or bool(BLANK.search(text))) and has_givens(text)


def is_fragment(text: str) -> bool:
    """Whether it needs a stem to say what is wanted: "r = 5 cm", with or without "A = ____"."""
    return not asks(text) and not BLANK.search(
        re.sub(r"(?:[=＝:：] ?|  ?)(?:_+|[?？])(?: ?\S{1,4})?\.?(?=,|$)", "", text)
    )


def is_stem(text: str) -> bool:
    """Whether it asks one thing of several items: "Find the area of each circle"."""
    return asks(text) and bool(SEVERAL.search(text)) and (not has_givens(text) or text.endswith((":", "：")))


def is_title(text: str) -> bool:
    if len(text) > 100 or not text or GAP in text or text[0].islower() or re.search(r"[.。？?,，;；]$|，", text):
        return False
    return not (asks(text) or is_rider(text) or BLANK.search(text) or has_givens(TITLE_NUMBER.sub("", text)))


def is_rider(text: str) -> bool:
    """Whether it only says how to answer: "Use π = 3.14", "Round to the nearest tenth"."""
    return bool(HOW_TO_ANSWER.search(text)) and not has_givens(text)


def is_figure_label(text: str) -> bool:
    """Whether it is as short as what is written on a figure: "5 cm", "A", "not to scale"."""
    words = re.findall(rf"[A-Za-z]{{3,}}|[{CHINESE}]{{1,2}}", text)
    return len(text) < 30 and len(words) < 4 and not (words and (asks(text) or text.rstrip().endswith((".", "。"))))


def ends_sentence(text: str) -> bool:
    return bool(SENTENCE_END.search(text[-8:]))


def shapes_in(text: str) -> set[str]:
    return {name for name, shape in SHAPES.items() if shape.cues.search(text)}


def joined(*texts: str) -> str:
    """With a space between them, except beside Chinese."""
    whole = ""
    for text in filter(None, texts):
        is_tight = not whole or re.search(f"[{CHINESE}]", whole[-1] + text[0])
        whole += text if is_tight else f" {text}"
    return whole
