"""What a tree's values are, in the problem's own nouns. Where the words don't settle a name, it is left empty."""

import re
from functools import cached_property

from kg.formulas import SHAPES, Formula
from kg.tables import Words
from kg.units import DIMENSIONS
from solver.explaining.naming import slot_at, slot_of_expression, slot_of_unknown
from solver.explaining.rates import split_rate
from solver.explaining.shares import changes_the_whole, is_count, terms_of
from solver.problem import Given
from solver.reading.roles import CUE, roles_of
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Number, Path, Tree, has_unknown, is_call, node_at, walk
from solver.trees.prefix import given_index
from solver.trees.queries import formula_of

OF_THING = Words("{measure} of the {thing}", "{thing}的{measure}")
MEASURES = {
    "area": Words("area", "面积"),
    "perimeter": Words("perimeter", "周长"),
    "surface": Words("surface area", "表面积"),
    "volume": Words("volume", "体积"),
}
CIRCUMFERENCE = Words("circumference", "周长")
LARGER, SMALLER = Words("larger ", "较大的"), Words("smaller ", "较小的")
KINDS = {  # alone, and as a sum
    "length": (Words("length", "长度"), Words("total length", "总长度")),
    "area": (Words("area", "面积"), Words("total area", "总面积")),
    "volume": (Words("volume", "体积"), Words("total volume", "总体积")),
    "mass": (Words("mass", "质量"), Words("total mass", "总质量")),
    "time": (Words("time", "时间"), Words("total time", "总时间")),
    "money": (Words("amount of money", "钱数"), Words("total amount of money", "总钱数")),
    "angle": (Words("angle", "角的度数"), Words("sum of the angles", "角的和")),
}
COST = Words("cost", "费用"), Words("total cost", "总费用")
PERCENTAGE, NUMBER = Words("percentage", "百分数"), Words("number", "数量")
PARTS, ONE_SHARE = Words("number of equal parts", "总份数"), Words("size of one share", "每份的量")
DIFFERENCE = Words("difference in {kind}", "{kind}的差")
NEW_WHOLE = {"-": Words("part that is left", "剩下的部分所占的比例"), "+": Words("multiplier", "增加后是原来的倍数")}
SPEED, EACH = Words("speed", "速度"), Words("{kind} for 1 {unit}", "每{unit}的{kind}")

THING = re.compile(
    r"\b(?:an?|the|each|one|his|her|their|my|our|\w+['’]s) (?:[a-z-]+ ){0,2}?(?P<noun>[a-z]{3,})"
    r"(?= (?:is|has|measures|measuring|of|with|that|which|whose)\b|,? \d)"
    r"|一[个块张根间座堆面条只](?:(?:长方|正方|圆|三角|梯|平行四边|圆柱|圆锥|球)形|[长正]方体|圆柱体?)的?"
    r"(?P<name>[^\W\d的长宽边半直底棱周高面体是和与成去掉后下出到在中内里上如按沿从被把形]{2,3})(?=[，,。的长宽边半直底棱周高])",
    re.I,
)
NO_THINGS = re.compile(
    r"shape|form|total|cost|price|top|bottom|end|face|cent[re]+|middle|part|piece|rate|one|other|each|both|same"
)
OTHER_THINGS = re.compile(r"\d|\b(?:two|three|four|five|six|each|every)\b|[每两]", re.I)
PART_OF_ROUND = re.compile(r"semi|hemi|half|quarter|quadrant|sector|半[圆球]|扇", re.I)
COUNTED = re.compile(
    r" ([a-z]{2,}[^\Wsuia]s|children|people|men|women)\b|([个只本支人名辆棵张箱盒块条件台袋包瓶页排份])"
)
NOT_COUNTED = re.compile(r"times|does|gives|makes|costs|equals|means|leaves|takes|needs|becomes|represents|has|its")
SHARING = re.compile(r"\b(?:equal(?:ly)?|evenly|shared?s?|split)\b|平均|均分", re.I)
TOLD_APART = re.compile(r"\b(?:of|between|first|second|third|other|outer|inner|top|bottom)\b|[的第另内外上下]")
COSTS = re.compile(r"\b(?:costs?|price[sd]?|charges?|buys?|bought)\b|价|费|买", re.I)
EARNS = re.compile(r"\b(?:earn|sell|sold|sav|profit|change|left|interest|wage)|卖|售|收入|赚|剩|找回|利", re.I)


def definite(formula: Formula, execution: Execution, adjective: Words | None = None) -> str:
    """A formula's name for the one shape in hand: "area of the larger circle"."""
    language = execution.problem.language
    name, extra = formula.short.say(language), adjective.say(language) if adjective else ""
    return extra + name if language == "zh" else re.sub(r" of an? ", f" of the {extra}", name)


class Story:
    def __init__(self, execution: Execution) -> None:
        self.execution, self.problem, self.tree = execution, execution.problem, execution.tree
        self.language = execution.problem.language
        self.is_about_cost = bool(COSTS.search(self.problem.text)) and not EARNS.search(self.problem.text)

    def name(self, path: Path) -> str:
        """What the node's value is: "area of the garden", "radius", "total cost"."""
        return self.purpose(path) or self._kind(path)

    def purpose(self, path: Path) -> str:
        """A name that says more than its unit does."""
        node = node_at(self.tree, path)
        if name := self.own_name(path):
            return name
        if changes_the_whole(node) and isinstance(node, Call):
            return NEW_WHOLE[node.name].say(self.language)
        return PARTS.say(self.language) if self.is_ratio(terms_of(node)) else ""

    def is_ratio(self, terms: list[Tree]) -> bool:
        """Whether each stands beside a ratio's colon in the text."""
        spans = [given.span for term in terms if (given := self.given(term))]
        sides = (self.problem.text[:start].rstrip()[-1:] + self.problem.text[end:].lstrip()[:1] for start, end in spans)
        return len(spans) == len(terms) > 1 and all(re.search("[:：∶]", side) for side in sides)

    def own_name(self, path: Path) -> str:
        """The name that a formula gives it. Of two lengths with one name, one is the larger."""
        name, sizes = self._given_name(path), self._lengths
        if len(twins := sizes.get(name, ())) == 2 and path in self._measured:
            adjective = LARGER if self.execution.floats.of[path] == max(twins) else SMALLER
            return adjective.say(self.language) + name
        return name

    @cached_property
    def _measured(self) -> set[Path]:
        """The steps that find a length."""
        nodes, dimensions = walk(self.tree), self.execution.dimensions.of
        steps = (path for path, node in nodes if node.args and not has_unknown(node))
        return {path for path in steps if path in self.execution.floats.of and dimensions[path] == DIMENSIONS["length"]}

    @cached_property
    def _lengths(self) -> dict[str, set[float]]:
        """The values that go by each name that is open to an adjective."""
        sizes: dict[str, set[float]] = {}
        for path in self._measured:
            if (name := self._given_name(path)) and not TOLD_APART.search(name):
                sizes.setdefault(name, set()).add(self.execution.floats.of[path])
        return sizes

    def _given_name(self, path: Path) -> str:
        """As a formula's result, as its argument, or as what it equals."""
        node, parent = node_at(self.tree, path), node_at(self.tree, path[:-1])
        if formula := formula_of(node):
            return self._formula_name(formula, node, path)
        equation = node.args[0] if is_call(node, "other_root") else node
        slot = slot_of_unknown(equation) if is_call(equation, "solve") else None
        if slot := slot or slot_at(self.tree, path) or slot_of_expression(node):
            return slot.label.say(self.language)
        if path and is_call(parent, "solve") and (other := formula_of(parent.args[1 - path[-1]])):
            return definite(other, self.execution)
        return ""

    def counted(self, leaf: Number) -> str:
        """What a plain number of the text counts, as it is written after the number: " pens", or "个"."""
        given = self.given(leaf)
        found = COUNTED.match(self.problem.text, given.span[1]) if given and not leaf.unit.powers else None
        return found[0] if found and not leaf.is_percent and not NOT_COUNTED.fullmatch(found[0].strip()) else ""

    def given(self, leaf: Tree) -> Given | None:
        is_given = isinstance(leaf, Number) and leaf.given and self.problem.givens
        return self.problem.givens[given_index(leaf, self.problem)] if is_given and isinstance(leaf, Number) else None

    def _formula_name(self, formula: Formula, node: Tree, path: Path) -> str:
        others = {other: at for at, other in walk(self.tree) if is_call(other, formula.name) and other != node}
        thing = self._thing(formula, node) if formula.describes_whole else ""
        if thing and all(self._thing(formula, other) != thing for other in others):
            is_round = formula.finds == "perimeter" and formula.shape == "circle"
            measure = (CIRCUMFERENCE if is_round else MEASURES[formula.finds]).say(self.language)
            return OF_THING.say(self.language, measure=measure, thing=thing)
        sizes = {self.execution.floats.of[at] for at in (path, *others.values())}
        if len(sizes) == 2 and formula.finds in MEASURES and not has_unknown(node):
            return definite(
                formula, self.execution, LARGER if self.execution.floats.of[path] == max(sizes) else SMALLER
            )
        return definite(formula, self.execution)

    def _thing(self, formula: Formula, node: Tree) -> str:
        """The thing that has exactly this formula's sizes, if the words also show that it has the formula's shape."""
        text = self.problem.text
        leaves = [part.args[0] if (inner := formula_of(part)) and inner.restates else part for part in node.args]
        used = [given for leaf in leaves if (given := self.given(leaf))]
        mentions = [found for found in THING.finditer(text) if not _is_a_measure(found["noun"] or "")]

        def owner(given: Given) -> re.Match[str] | None:
            return next((found for found in reversed(mentions) if found.end() <= given.span[0]), None)

        if len(used) < len(leaves) or not (mention := owner(used[0])):
            return ""
        owned = {
            given for given in self.problem.givens if owner(given) is mention and given.leaf.unit.dimension.is_spatial
        }
        noun: str = mention["noun"] or mention["name"]
        is_round = formula.shape in ("circle", "sphere")
        if owned != set(used) or _is_a_shape(noun) or (is_round and PART_OF_ROUND.search(text)):
            return ""
        lead = text[mention.end() : min(given.span for given in used)[0]]
        if OTHER_THINGS.search(lead):  # "A roof has two slopes, each 42 ft by 16 ft"
            return ""
        return noun if self._has_shape(formula, mention, used) else ""

    def _has_shape(self, formula: Formula, mention: re.Match[str], used: list[Given]) -> bool:
        named = {name for name, shape in SHAPES.items() if shape.cues.search(mention[0])}
        solids = [name for name, shape in SHAPES.items() if shape.is_solid]
        if not SHAPES[formula.shape].is_solid and any(
            s in named or mention["noun"] in SHAPES[s].things for s in solids
        ):
            return False
        if named:
            return formula.shape in named
        roles = dict(zip(self.problem.givens, roles_of(self.problem), strict=False))
        said = {roles[given].quantity.replace("diameter", "radius") for given in used if given in roles}
        wanted = {slot.quantity.replace("diameter", "radius") for slot in formula.arguments}
        between = self.problem.text[min(given.span for given in used)[1] : max(given.span for given in used)[0]]
        return said == wanted or ("width" in wanted and bool(re.search(r" by |×", between)))

    def _kind(self, path: Path) -> str:
        unit, is_sum = self.execution.unit_at(path), is_call(node_at(self.tree, path), "+")
        for target, answer in zip(self.execution.targets, self.execution.answers, strict=True):
            if target.path == path and (answer.is_percent or target.asked.kind == "count"):
                return (PERCENTAGE if answer.is_percent else NUMBER).say(self.language)
        if unit.dimension == DIMENSIONS["length"] / DIMENSIONS["time"]:
            return SPEED.say(self.language)
        top, bottom = split_rate(unit)
        kind = next((kind for kind in KINDS if top.powers and DIMENSIONS[kind] == top.dimension), None)
        if kind is None:
            return ""
        is_built_up = bool(bottom.powers) or is_call(node_at(self.tree, path), "+", "*")
        names = COST if kind == "money" and self.is_about_cost and is_built_up else KINDS[kind]
        if bottom.powers:
            return EACH.say(self.language, kind=names[0].say(self.language), unit=bottom.label(self.language))
        is_answer = any(target.path == path for target in self.execution.targets)
        return names[is_sum].say(self.language) if is_answer or is_sum else self._on_the_way(path, *names)

    def _on_the_way(self, path: Path, alone: Words, total: Words) -> str:
        """A length that is only scaled may be the length of nothing, so it is named only where the words allow."""
        node, dimensions = node_at(self.tree, path), self.execution.dimensions.of
        if is_call(node, "-"):
            return DIFFERENCE.say(self.language, kind=alone.say(self.language).removeprefix("amount of "))
        if not is_call(node, "*", "/") or all(dimensions[(*path, place)] != dimensions[path] for place in (0, 1)):
            return alone.say(self.language)
        counts = [part for part in node.args if is_count(part) and part.size > 1]
        if is_call(node, "/"):
            is_shared = node.args[1] in counts and self.given(node.args[1]) and SHARING.search(self.problem.text)
            return ONE_SHARE.say(self.language) if is_shared else ""
        shapes = [formula for part in node.args if (formula := formula_of(part)) and formula.finds in MEASURES]
        is_total = counts and (shapes or any(map(self.counted, counts))) and not self.is_divided(path)
        return total.say(self.language) if is_total else ""

    def is_divided(self, path: Path) -> bool:
        """Whether it is then divided by a plain number, as the $60 × 7 of "4 pens cost $60; what do 7 cost?" is."""
        dimensions = self.execution.dimensions.of
        is_on_top = path[-1:] == (0,) and is_call(node_at(self.tree, path[:-1]), "/")
        return is_on_top and dimensions[path[:-1]] == dimensions[path]


def _is_a_measure(noun: str) -> bool:
    return bool(CUE.fullmatch(noun) or NO_THINGS.fullmatch(noun.lower()))


def _is_a_shape(noun: str) -> bool:
    return any(noun.lower() in (name, shape.words.zh) for name, shape in SHAPES.items())
