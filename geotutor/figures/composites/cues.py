"""The words that say how shapes stand to one another. A sum or a difference alone doesn't."""

import re


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.I)


COMPARED = _any(
    r"how (?:much|many) (?:\w+ ){0,3}(?:more|less|fewer|greater|larger|bigger|smaller)\b|\bdifference\b|\bexceed",
    r"increas|decreas|enlarg|reduc|lengthen|widen|shorten|extend|expan[ds]|\bgrows\b|shrink|\bgain|reshap",
    r"增加|减少|扩[大建]|缩[小短]|延长|加[长宽]|相差|比[^，。,?？]*[多少大小]|拉成",
)
RECAST = _any(r"melt|recast|\bcast\b|remould|remold|pour|\bbent\b|equals? (?:to )?the sum|熔|铸|锻|捏|倒[入进满]|之和")
CHANGES_LEVEL = _any(r"submerg|immers|dropped|lowered|overflow|displac|\bsinks?\b|浸|溢|沉入|水深")

BORDER = _any(
    r"border|\bpath|\bwalk|\bframe|margin|surround|veranda|\bdeck|\bmat\b|\bmount|\btrim|\bmoat|\bedging|\bstrip",
    r"(?<!is )\baround\b|all round|round (?:it|a|the)\b|\bring\b|annul|concentric|washer|\brim\b|\btrack|\broad",
    r"四周|周围|[外内]围|一[圈周]|环|[边相镜画]框|花边|镶|装裱|小路|同心",
)
INSIDE = _any(
    r"\bcut|remov|punch|drill|\bhole|\bdug\b|inscrib|circumscrib|inside|within|contain|middle|\bcent(?:re|er)",
    r"\bleft\b|remain|\brest\b|wast|uncovered|\bnot\b|except|exclud|outside|window|\bdoor|\bfits?\b|largest|biggest",
    r"\bsnip|\bstamp|\bsaw[ne]|L-shape|still|visible|\bshow(?:s|ing)\b|corner|\bbare\b|\bin it\b|\bon it\b",
    r"\b(?:stands?|sits?|lies|set|laid) in\b|\bholds\b",
    r"[剪挖切锯裁截去]|剩|余|中[间央心]|[里内]|最大|[孔洞门窗岛]|露|不到|圓環|空白",
)
CORNER = _any(r"corner|L-shape|like an L\b|vertex|vertices|[一个四]角|角[上落]|顶点|L ?形")
INSCRIBED = _any(r"inscrib|circumscrib|largest|biggest|\bfits?\b|最大|内切")
# A place that no rule here draws: by a distance, by a compass point, by lettered points, or about several centres.
PLACED = _any(
    r"\d ?\w* from (?:the|its|one|an?) (?:top|bottom|left|right|edge|end|side)|north.?west|south.?[ew]|adjacent side",
    r"(?:top|upper|bottom|lower)[- ]left|(?:bottom|lower)[- ]right|neighbou?ring side|cent(?:re|er)s form",
    r"相邻|左[上下]|右下",
)
NAMED_TRIANGLE = re.compile(r"(?:riangle |△|三角形)[A-Z]{3}")
EVERY_CORNER = _any(r"(?:each|every|four|all)(?: of)?(?: the| its)?(?: four)? corner|四个?[角顶]|每个角")
OPPOSITE = _any(r"opposite|相对|对角")
EDGE = _any(
    r"notch|U-shape|(?:letter|an?) U\b|(?:middle|cent(?:re|er)) of (?:one|an?|the|its|each) (?:\w+ )?(?:side|edge)",
    r"(?:from|along|against|into|in|at|on|of) (?:one|each|both|two) (?:\w+ )?(?:sides?|edges?|walls?|ends?)\b(?! \d)",
    r"(?:along|against) (?:an?|the|its) (?:\w+ )?(?:side|edge|wall)",
    r"凹|边的?中[间点]|靠|一条?[长短宽]?边(?!长)|边上|一端",
)
SHORT_EDGE = _any(r"\bshort|\bends?\b|短边|宽边|一端")
DOOR_IN_WALL = _any(r"(?s)^(?=.*(?:\bdoor|门))(?=.*(?:\bwall|garage|house|barn|shed|墙))")
CUT_OFF = _any(r"\bcut|largest|biggest|[剪裁锯切]")
LARGEST = _any(r"largest|biggest|greatest|as (?:large|big) as|最大|尽可能大")
OFF_CENTRE = _any(r"touch|tangent|off.cent|crescent|overlap|内切|相切|月牙|重叠")
HALVES = _any(r"semi.?circ|half.?(?:a )?(?:circ|disc|round)|半圆")
QUARTERS = _any(r"quadrant|quarter|sector|\barcs?\b|扇形|四分之一|圆弧")
CROSSING = _any(r"parallel to|edge to edge|\b(?:path|road|lane|walk)(?:way)?s\b|路")

ROUND_ENDS = _any(HALVES.pattern, r"\barch|stadium|running track|跑道|拱")
ROOF = _any(r"\broof|gable|house|on top|topped|surmount|\bpeak|pentagon|屋|房|山墙|上面")
NOT_A_ROOF = _any(r"right.(?:angled )?triang|trapez|lean-to|直角三角|梯形")
UPRIGHT = _any(r"\bhigh|height|\btall|\btop|window|\bdoor|\barch|tunnel|surmount|[高窗门拱]|上[面部]|隧道")

JOINED = _any(
    r"mount|topped|capped|crowned|join|attach|fixed|stuck|glued|weld|consist|compos|combin|made (?:up )?(?:of|from)",
    r"formed|on top|\babove|\bbelow|\bunder|\broof|\bends?\b|\bcap\b|\blid\b|\bnose|\bdome|\btip\b|\bpoint|capsule",
    r"(?:ical|ed) (?:top|bottom|base)|\bon (?:an?|its|it|the)\b|\btips\b|covered by|heaped|ice.?cream|\btent\b|\bsilo",
    r"组成|组合|[上下][面部半端]|两[端头]|一端|顶|拼|粘",
)
BASE_TO_BASE = _any(
    r"base.to.base|(?:common|same|their|share a) (?:circular )?bases?\b(?! radius)", r"double cone|底面重合"
)
TWO_DOMES = _any(r"hemi.?spher|half.?(?:a )?spher|capsule|半球|胶囊")
CAVITY = _any(
    r"hollow(?:ed|ing|s)\b|scoop(?:ed|ing)|scoops? .{0,30}out|cavity|depression",
    r"drill|\bbored?\b|\bhole|recess|\bdent|\bcut\b|carved|remov",
    r"goug|\bdug\b|(?:al|a) hollow\b(?! (?:hemi|cyl|con|sph))|raised|\bpit\b|\bcups\b|[挖钻孔洞凹凿坑槽掏]",
)
HOLLOW = _any(r"hollow|\bpipe|\btub(?:e|ing)|shell|\bthick|\binner|internal|inside|\bbore|空心|[管壁厚]|内[直半]?径")
FITTED = _any(
    LARGEST.pattern,
    r"\bfit|inscrib|circumscrib|inside|packed|shipped|just holds|enclos|touch|carved|turned|whittl",
    r"[削磨]|加工|正好|恰好|刚好",
)
OPENING = _any(r"hollow|cavity|depression|drill|\bbore[ds]?\b|\bhole|scoop|[挖钻孔洞凿坑]")
DOME = _any(r"\bdome|igloo|shelter|oven|\broof|穹|屋顶")
EACH_END = _any(r"(?:each|both|either|two) (?:flat |of (?:its|the) )?(?:ends?|faces?)|tip to tip|hourglass|两[端头]")
FROM_BELOW = _any(r"raised|bottom has|(?:in|into|at) (?:its|the) (?:bottom|base)|底部")

_NAMES = {
    "cone": r"(?:\bcon(?:e|ic)\w*|圆锥)",
    "cylinder": r"(?:cylind\w*|圆柱)",
    "hemisphere": r"(?:hemi.?spher\w*|half.?(?:a )?(?:spher\w*|ball)|\bdome\w*|半球)",
}
_ABOVE = (
    r"{0}[ 形的]*(?:top|roof|cap|lid|dome|nose|above|on top|屋?顶)|(?:under|beneath|below) (?:an?|the) (?:\w+ )?{0}"
    r"|(?:mounted|topped|capped|crowned|heaped) (?:by|with) (?:\w+ ){{0,3}}{0}|[上顶][面部半端][^，。,]{{0,5}}{0}"
)
_BELOW = (
    r"{0} (?:bottom|base(?! (?:radius|diameter))|below|underneath|beneath|at the bottom)"
    r"|(?<!by )\b(?:on|onto|on top of|above|over|upon) (?:an?|the) (?:\w+ ){{0,2}}{0}"
    r"|(?:underneath|below|at the bottom) (?:by|with) an? {0}|(?:下[面部半端]|底部)[^，。,]{{0,5}}{0}"
)
# What stands at the bottom when only the thing is named.
_STANDS_ON = {
    "cone": _any(r"ice.?cream|scoop|snow cone|spinning top|hopper|funnel|\bstake|plumb|冰[淇激]|陀螺|漏斗"),
    "hemisphere": _any(r"test.?tube|试管"),
}


def is_underneath(kind: str, other: str, text: str) -> bool | None:
    """Whether the words put one solid under the other. None if they don't say."""

    def says(pattern: str, name: str) -> bool:
        return bool(re.search(pattern.format(_NAMES[name]), text, re.I))

    under, over = (says(_BELOW, low) or says(_ABOVE, high) for low, high in ((kind, other), (other, kind)))
    if under != over:
        return under
    return next((name == kind for name in (kind, other) if name in _STANDS_ON and _STANDS_ON[name].search(text)), None)


def is_height(number: str, text: str) -> bool:
    """Whether the words give this number as a height.

    >>> [is_height(number, "A wall is 5 ft wide and 8 ft high.") for number in "58"]
    [False, True]
    """
    exactly = rf"(?<![\d.]){re.escape(number)}(?!\.?\d)"
    return bool(re.search(rf"{exactly} ?[a-z]*\.? (?:high|tall)|(?:height (?:of |is )?|高是?){exactly}", text, re.I))
