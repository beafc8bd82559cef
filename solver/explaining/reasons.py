"""A sentence for a step of plain arithmetic, from the units and the words beside each number. It never gives the
step's result, so the guide can say it first. Where nothing true can be added to the sum itself, it is empty."""

import re

from kg.formulas import OPERATORS
from kg.tables import Words
from solver.explaining.naming import node_name, sentence_case, value_at
from solver.explaining.rates import at_rate, is_converted, split_rate
from solver.explaining.shares import changes_the_whole, is_share, runs_on, terms_of, whole_of_share
from solver.explaining.story import SHARING, Story
from solver.explaining.values import amount, given_amount
from solver.trees.dimensions import TURNS
from solver.trees.exact import rational
from solver.trees.nodes import Call, Number, Path, Tree, is_call, node_at
from solver.trees.queries import formulas_in

NAMED = Words("the {name} ({value})", "{name}（{value}）")
TOGETHER = Words("put {a} and {b} together.", "把{a}和{b}合起来。")
TAKE_AWAY = Words("take {b} away from {a}.", "从{a}里去掉{b}。")
MAKE_UP = Words("together with {b} it makes {a}.", "它和{b}合起来是{a}。")
OPPOSITE = Words("it is as far from 0 as {b}, on the other side.", "它和{b}到0的距离相等，方向相反。")
DOUBLE, HALF = Words("take {a} twice.", "求{a}的2倍。"), Words("take half of {a}.", "求{a}的一半。")
TIMES = Words("take {a} {n} times.", "求{n}个{a}是多少。")
SHARE_OF = Words("take {share} of {a}.", "求{a}的{share}。")
PERCENT = Words("write it as a percentage: so many in every 100.", "把它写成百分数。")
COSTS = Words("1 {unit} costs {rate}", "每{unit}要{rate}")
RATE = Words("for every 1 {unit} it is {rate}", "每{unit}是{rate}")
SO_MANY = Words("{rate}, and we have {a}.", "{rate}，一共有{a}。")
SO_MUCH = Words("{rate}, and the {name} is {a}.", "{rate}，{name}是{a}。")
FOR_EACH = Words("there are {count}, with {each} for each.", "一共有{count}，每份是{each}。")
GOES_INTO = Words("see how many times {b} goes into {a}.", "看{a}里面有几个{b}。")
RATE_INTO = Words("{rate}, so see how many times that goes into {a}.", "{rate}，看{a}里面有几个这么多。")
FRACTION = Words("see what fraction {a} is of {b}.", "看{a}是{b}的几分之几。")
SHARED_OVER = Words("share {a} equally over {b}.", "把{a}按{b}平均分。")
SPLIT = Words("split {a} into {n} equal parts.", "把{a}平均分成{n}份。")
SOME_PARTS = Words(
    "split {a} into {n} equal parts, and take {taken} of them.", "把{a}平均分成{n}份，取其中的{taken}份。"
)
RATIO_PARTS = Words("the ratio {ratio} counts equal parts of one whole.", "{ratio}的每一项都表示占总数的几份。")
THE_WHOLE = Words("the whole counts as 1, or 100%.", "把整体看作单位“1”。")
SCALED = {
    "2": Words("an area has two lengths in it, so it changes by the scale factor squared.", "面积的比是长度比的平方。"),
    "3": Words(
        "a volume has three lengths in it, so it changes by the scale factor cubed.", "体积的比是长度比的立方。"
    ),
}

RESIZED = re.compile(r"scale|similar|ratio|times|twice|thrice|doubl|tripl|enlarg|倍|比|相似|扩大|缩小", re.I)
MEASURED = {"2": re.compile(r"area|面积", re.I), "3": re.compile(r"volume|capacity|[体容]积", re.I)}
EACH_AFTER = re.compile(r"(?: [a-z]+)? (?:each(?=[.,;?]| and| for|$)|apiece|per [a-z]|(?:in|on|for) (?:each|every)\b)")
EACH_BEFORE = re.compile(r"(?:\b(?:each|every)(?: [a-z]+){1,3} |每[^，。,；\d]{1,6})$", re.I)


def reason(story: Story, path: Path) -> str:
    node = node_at(story.tree, path)
    assert isinstance(node, Call)
    if node.name in ("ceil", "floor", "remainder", "other_root"):
        return OPERATORS[node.name].hint.say(story.language)
    if meaning := _meaning(story, node, path):
        return sentence_case(meaning)
    if node.name not in ("+", "-", "*", "/") or runs_on(node, 0):  # it would quote a sum that no step has found
        return ""
    first, second = (_Operand(story, (*path, place)) for place in (0, 1))
    teller = {"+": _sum, "-": _difference, "*": _product, "/": _quotient}[node.name]
    return sentence_case(teller(story, first, second))


def _meaning(story: Story, node: Call, path: Path) -> str:
    """For the patterns that stand for one idea."""
    language, text = story.language, story.problem.text
    if (place := whole_of_share(node)) is not None:
        whole, taken, count = (_Operand(story, at) for at in ((*path, 0, place), (*path, 0, 1 - place), (*path, 1)))
        sizes = {"n": f"{count.size:g}", "taken": f"{taken.size:g}"}
        return SOME_PARTS.say(language, a=whole.words, **sizes) if taken.size <= count.size else ""
    if story.is_ratio(terms := terms_of(node)):
        return RATIO_PARTS.say(language, ratio=" : ".join(node_name(term, language) for term in terms))
    if changes_the_whole(node):
        return THE_WHOLE.say(language)
    power = node_name(node.args[-1], language)
    is_factor = node.name == "^" and story.execution.dimensions.of[path].is_plain and not story.own_name(path)
    if is_factor and power in SCALED and RESIZED.search(text) and MEASURED[power].search(text):
        is_used_so = not path or is_call(node_at(story.tree, path[:-1]), "*", "/")
        return SCALED[power].say(language) if is_used_so and not formulas_in(node) else ""
    return ""


class _Operand:
    def __init__(self, story: Story, path: Path) -> None:
        execution, language = story.execution, story.language
        self.path = path
        self.node: Tree = node_at(story.tree, path)
        self.size, self.unit = execution.floats.of[path], execution.unit_at(path)
        self.leaf = self.node if isinstance(self.node, Number) else None
        if self.leaf and not is_converted(execution, path):
            name, noun = "", story.counted(self.leaf)
            self.unit = self.leaf.unit if self.leaf.unit.powers else self.unit
            is_degrees = self.unit.dimension.angle and not self.leaf.unit.powers
            value = value_at(execution, path) if is_degrees else node_name(self.leaf, language) + noun
        else:
            name, noun, value = story.own_name(path), "", value_at(execution, path)
            if name == story.own_name((*path[:-1], 1 - path[-1])):
                name = ""  # it would not tell the two apart
        if (rate := at_rate(execution, path[:-1])) and rate.place != path[-1]:
            size = execution.exact[path] * rational(rate.amount_scale)
            value = amount(size, rate.amount_unit, story.problem).text
        self.value, self.words = value, NAMED.say(language, name=name, value=value) if name else value
        self.name, self.noun, self.is_counted, self.is_named = name, noun, bool(noun), bool(name)
        self.is_told = bool(name or noun or self.unit.powers)
        self.is_whole_number = not self.unit.powers and self.size > 1 and float(self.size).is_integer()
        given, text = story.given(self.node), story.problem.text
        self.is_each = bool(
            given and (EACH_AFTER.match(text, given.span[1]) or EACH_BEFORE.search(text, 0, given.span[0]))
        )

    def is_constant(self, *literals: str) -> bool:
        return bool(self.leaf and not self.leaf.given and not self.leaf.unit.powers and self.leaf.literal in literals)


def _rate(story: Story, rate: _Operand) -> str:
    """ "1 m² costs $12", for a rate that the text gives."""
    top, bottom = split_rate(rate.unit)
    if not (rate.leaf and bottom.powers and rate.leaf.unit == rate.unit):
        return ""
    frame = COSTS if top.dimension.money and story.is_about_cost else RATE
    amount = given_amount(Number(rate.leaf.literal, top), story.language).text
    return frame.say(story.language, unit=bottom.label(story.language), rate=amount)


def _sum(story: Story, a: _Operand, b: _Operand) -> str:
    return TOGETHER.say(story.language, a=a.words, b=b.words) if a.is_named or b.is_named or _both_count(a, b) else ""


def _both_count(a: _Operand, b: _Operand) -> bool:
    return a.is_counted and b.is_counted


def _difference(story: Story, a: _Operand, b: _Operand) -> str:
    if a.is_constant("0"):
        return OPPOSITE.say(story.language, b=b.words)
    if a.is_constant(*TURNS) and a.unit.dimension.angle:
        return MAKE_UP.say(story.language, a=a.words, b=b.words)
    return TAKE_AWAY.say(story.language, a=a.words, b=b.words) if a.is_named or b.is_named or _both_count(a, b) else ""


def _product(story: Story, first: _Operand, second: _Operand) -> str:
    language = story.language
    if second.is_constant("100") and any(answer.is_percent for answer in story.execution.answers):
        return PERCENT.say(language)
    for a, b in ((first, second), (second, first)):
        if (rate := _rate(story, b)) and split_rate(b.unit)[1].dimension == a.unit.dimension and a.unit.powers:
            return (SO_MUCH if a.is_named else SO_MANY).say(language, rate=rate, name=a.name, a=a.value)
        if is_share(b.node) or (changes_the_whole(b.node) and b.size < 1):
            return SHARE_OF.say(language, share=b.value, a=a.words)
        is_measure = b.leaf and b.unit.powers and not b.unit.is_rate and not story.is_divided(b.path[:-1])
        if a.is_counted and (b.is_each or is_measure) and not a.is_each:
            return FOR_EACH.say(language, count=a.words, each=b.words)
    for a, b in ((first, second), (second, first)):
        if a.unit.powers and (b.is_constant("2") or (a.is_named and b.size == 2 and b.is_whole_number)):
            return DOUBLE.say(language, a=a.words)
        if a.is_named and b.is_whole_number and b.leaf:
            return TIMES.say(language, a=a.words, n=b.leaf.literal)
    return ""


def _quotient(story: Story, a: _Operand, b: _Operand) -> str:
    language = story.language
    if b.is_constant("2") and a.is_told:
        return HALF.say(language, a=a.words)
    if (rate := _rate(story, b)) and a.unit.powers and split_rate(b.unit)[0].dimension == a.unit.dimension:
        return RATE_INTO.say(language, rate=rate, a=a.words)
    if (a.unit.powers and a.unit == b.unit) or (b.is_each and not b.unit.powers and a.is_counted):
        return (GOES_INTO if a.size >= b.size else FRACTION).say(language, a=a.words, b=b.words)
    is_alike = a.unit.dimension.is_spatial and b.unit.dimension.is_spatial
    if a.unit.powers and b.unit.powers and not (a.unit.is_rate or b.unit.is_rate or b.unit.dimension.angle or is_alike):
        return SHARED_OVER.say(language, a=a.words, b=b.words)
    is_shared = b.is_counted and a.noun != b.noun and not b.is_each and SHARING.search(story.problem.text)
    if a.is_told and b.is_whole_number and b.leaf and (is_shared or (a.unit.powers and not b.leaf.given)):
        return SPLIT.say(language, a=a.words, n=b.leaf.literal)
    return ""
