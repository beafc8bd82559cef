"""Phrases joined into what a problem states and asks. Whatever no rule takes is left over.

Two codes are new here. `F` is a statement, whose parts are its quantities and then its values. `G` is a quantity
that is asked for.
"""

from dataclasses import dataclass, replace
from functools import partial

from solver.deducing.facts import Goal, quantities_in
from solver.deducing.phrases import LINES, Rule, Tokens, apply, only, phrases_of, unknown
from solver.deducing.tokens import FUNCTIONS, GREEK, Token, tokens_of
from solver.problem import Problem
from solver.trees.nodes import Call, Number, Tree

ANGLES = {"angle", "acute", "obtuse", "interior", "exterior", "central_angle", "included", "apex", "base_angle"}
ANGLES |= {"adjacent_angle", "angle_sum", "complement", "supplement"}
POWERS = {"area": 2, "surface": 2, "lateral": 2, "base_area": 2, "face": 2, "volume": 3}
ASIDE = "sKgyORdILCMX"  # these say what the figure is, wherever they stand
COMPARISONS = {"length": "length", "width": "width", "height": "height"}  # 比宽长3米, as well as 多 and 少


@dataclass(frozen=True)
class Script:
    """All that was made of a problem's words."""

    statements: Tokens  # each one's `meaning` says how its values go with its quantities: list, each, ratio, sum…
    asked: Tokens
    objects: Tokens
    points: Tokens
    relations: Tokens  # what is said of lettered points
    marks: Tokens  # regular, open, cyclic, right-angled, divides
    mentioned: Tokens  # quantities that are neither given nor asked for
    left_over: Tokens
    story: Tokens

    @property
    def stated(self) -> Tokens:
        """Every quantity that a statement names."""
        return [part for statement in self.statements for part in statement.parts if part.code in "qf"]

    @property
    def quantities(self) -> Tokens:
        return self.stated + self.asked + self.mentioned

    @property
    def unknowns(self) -> set[Goal]:
        """The letters that stand in expressions, such as the x of 2x + 10."""
        values = (part.tree for statement in self.statements for part in statement.parts if part.code == "n")
        return {goal for tree in values if tree for goal in quantities_in(tree)}

    def unknown_at(self, quantity: Token) -> list[Goal]:
        """The unknown that this word is, if it is one."""
        return (
            [unknown(quantity.letters)]
            if quantity.meaning == "letter" and unknown(quantity.letters) in self.unknowns
            else []
        )

    def has(self, code: str) -> bool:
        return any(token.code == code for token in self.marks)


def reference(quantity: Token) -> Goal:
    """What stands for a quantity in another's value, until the scene says which it is."""
    return Goal("mention", str(quantity.place))


def script_of(problem: Problem) -> Script:
    return script_from(tokens_of(problem))


def script_from(words: Tokens) -> Script:
    tokens = phrases_of(words)
    story = only(tokens, "w")
    tokens = [token for token in apply(EARLY_RULES, tokens) if token.code != "w"]
    aside = only(tokens, ASIDE)
    tokens = apply(RULES, [token for token in tokens if token.code not in ASIDE])
    loose = only(tokens, "q")
    if not only(tokens, "G") and len(loose) == 1 and not loose[0].count:  # "circle r=5 area"
        tokens = [replace(token, code="G") if token is loose[0] else token for token in tokens]
    if not only(tokens, "Gq") and "AE" in "".join(token.code for token in tokens) and (stated := only(tokens, "F")):
        tokens.append(replace(stated[0].parts[0], code="G", modifier=""))  # "Find them."
    return Script(
        statements=only(tokens, "F"),
        asked=only(tokens, "G"),
        objects=only(aside, "s"),
        points=only(tokens, "c"),
        relations=only(aside, "K"),
        marks=only(aside, ASIDE[2:]),
        mentioned=only(tokens, "q"),
        left_over=[token for token in tokens if token.code not in "FGcqA_=&;E"],
        story=story,
    )


def _fits(quantity: Token, value: Token) -> bool:
    """A number in square metres is no radius, whatever stands beside it."""
    leaf = value.tree
    if not isinstance(leaf, Number) or not leaf.unit.powers or quantity.meaning in ("", "letter"):
        return not (isinstance(leaf, Number) and leaf.is_percent)
    dimension = leaf.unit.dimension
    if quantity.meaning in ANGLES:
        return bool(dimension.angle)
    return dimension.is_spatial and dimension.length == POWERS.get(quantity.meaning, 1)


def _state(meaning: str, quantities: Tokens, values: Tokens, referred: Tokens | None = None) -> Tokens | None:
    quantities, values = [replace(q, code="q") for q in only(quantities, "qj")], only(values, "nc")
    pairs = zip(quantities, values, strict=True) if len(quantities) == len(values) else [(quantities[-1], values[-1])]
    if not referred and not all(_fits(quantity, value) for quantity, value in pairs):
        return None
    parts = (*quantities, *values, *(replace(token, code="f") for token in referred or ()))
    return [Token("F", " ".join(part.words for part in parts), meaning, parts=parts, place=quantities[0].place)]


def _listed(quantities: Tokens, each: Tokens, values: Tokens) -> Tokens | None:
    """The length and width are 5 m and 3 m; the sides are 3, 4 and 5; the length and width are both 3 m."""
    named, numbers = only(quantities, "q"), only(values, "n")
    each = each or [quantity for quantity in named if quantity.modifier == "each"]
    if len(named) > 1 and len(numbers) == 1 and each:
        return _state("each", named, numbers)
    if len(named) > len(numbers):
        return None
    if len(named) < len(numbers) and not any(q.is_plural or not q.words.isascii() for q in named):
        return None
    return _state("each" if each and len(numbers) == 1 else "list", named, numbers)


def _size_first(number: Tokens, thing: Tokens) -> Tokens | None:
    """A 5 cm cube."""
    side = Token("q", number[0].words, "side", place=number[0].place)
    has_unit = isinstance(number[0].tree, Number) and bool(number[0].tree.unit.powers)
    made = (
        has_unit
        and thing[0].words.isascii()
        and thing[0].meaning in ("square", "cube")
        and not thing[0].is_plural
        and _state("list", [side], number)
    )
    return [*made, *thing] if made else None


def _count_of_things(number: Tokens, thing: Tokens) -> Tokens | None:
    """The 5 of "5 planets" measures nothing, whatever quantity stands before it."""
    is_bare = isinstance(number[0].tree, Number) and not number[0].tree.unit.powers and thing[0].words.isascii()
    return (
        [replace(number[0], code="!"), *thing]
        if is_bare and thing[0].place - number[0].place <= len("<n> of a ")
        else None
    )


def _by(quantity: Tokens, numbers: Tokens) -> Tokens | None:
    named = quantity[0] if quantity and quantity[0].meaning in ("base", "dimensions", "side") else None
    subject = named or Token("q", "", "dimensions", place=numbers[0].place)
    made = _state("list", [replace(subject, count=len(only(numbers, "n")))], numbers)
    return made and [*([] if named else quantity), *made]


def _scaled(factor: Tokens, other: Token) -> Tree | None:
    tree = reference(other).node
    if not factor:
        return tree
    if factor[0].meaning == "half":
        return Call("/", (tree, Number("2")))
    leaf = factor[0].tree or Number(factor[0].meaning)
    is_share = isinstance(leaf, Number) and (leaf.is_percent or "/" in leaf.literal)
    is_factor = factor[0].code == "h" or only(factor, "t") or is_share or bool(other.letters)
    return Call("*", (leaf, tree)) if is_factor and isinstance(leaf, Number) and not leaf.unit.powers else None


def _relative(subject: Tokens, gap: Tokens, sign: Tokens, factor: Tokens, other: Tokens) -> Tokens | None:
    """The length is 3 m more than twice the width."""
    if subject[0].meaning in FUNCTIONS and other[0].meaning not in FUNCTIONS:
        return None  # "cos B = 3/5 for the angle B"
    tree = _scaled(factor, other[0])
    if tree and gap and (amount := gap[0].tree):
        operator = "-" if sign[0].code in "<D" else "+"
        if isinstance(amount, Number) and "/" in amount.literal and not amount.unit.powers:
            return None  # a sixth shorter, or shorter by 1/6?
        is_percent = isinstance(amount, Number) and amount.is_percent
        tree = (
            Call("*", (tree, Call(operator, (Number("1"), amount)))) if is_percent else Call(operator, (tree, amount))
        )
    value = Token("n", " ".join(token.words for token in gap + sign + factor), tree=tree)
    return _state("list", subject, [value], other) if tree else None


def _than_it_is(gap: Tokens, sign: Tokens, other: Tokens) -> Tokens | None:
    """It is 3 m longer than it is wide."""
    subject = [replace(sign[0], code="q")]
    return _relative(subject, gap, sign, [], other) if sign[0].meaning else None


def _chinese_gap(subject: Tokens, other: Tokens, factor: Tokens, sign: Tokens, gap: Tokens) -> Tokens | None:
    """长比宽的2倍多3米"""
    is_sign = sign[0].code != "q" or sign[0].meaning in COMPARISONS
    return _relative(subject, gap, sign, factor, other) if is_sign else None


def _ratio(quantities: Tokens, numbers: Tokens) -> Tokens | None:
    return _state("ratio", quantities, numbers) if all(n.meaning != "algebra" for n in only(numbers, "n")) else None


def _without_long(quantity: Tokens, values: Tokens, adjective: Tokens) -> Tokens | None:
    """The hypotenuse is 5 cm long."""
    is_line = quantity[0].meaning in (*LINES, "") or bool(quantity[0].letters)
    return [*quantity, *values] if is_line and adjective[0].meaning == "length" else None


def _at_the_centre(number: Tokens, place: Tokens) -> Tokens | None:
    """It subtends 70° at the centre."""
    leaf = number[0].tree
    is_angle = place[0].meaning == "centre" and isinstance(leaf, Number) and bool(leaf.unit.dimension.angle)
    return _state("list", [replace(place[0], meaning="central_angle")], number) if is_angle else None


def _multiple_of_ratio(factor: Tokens, ratio: Tokens, value: Tokens) -> Tokens | None:
    """3 tan A = 4"""
    if ratio[0].meaning not in FUNCTIONS or not factor[0].tree or not value[0].tree:
        return None
    return _state("list", ratio, [replace(value[0], tree=Call("/", (value[0].tree, factor[0].tree)))])


def _centre(quantity: Tokens, others: Tokens, point: Tokens) -> Tokens | None:
    made = quantity[0].meaning in ("midpoint", "centre", "centroid") and _state("list", quantity, point)
    return [*others, *made] if made else None


def _of_an_angle(quantity: Tokens, angle: Tokens) -> Tokens | None:
    return quantity if quantity[0].meaning.endswith("plement") and angle[0].meaning in ("angle", "acute") else None


def _of_a_part(part: Tokens, between: Tokens, number: Tokens, adjective: Tokens) -> Tokens | None:
    """In "its hem is 9 m long", the length is not the shape's."""
    return [*part, *between, replace(number[0], code="!"), *adjective] if part[0].modifier == "its" else None


def _ask(quantities: Tokens) -> Tokens:
    return [replace(token, code="G") for token in only(quantities, "qj")]


def _letter_value(quantity: Tokens, letter: Tokens) -> Tokens | None:
    """The x of "the angles are x, 2x and 60°"."""
    if (
        letter[0].meaning != "letter"
        or not letter[0].letters.islower()
        or (letter[0].letters in GREEK and quantity[-1].code != "=")
    ):
        return None
    return [*quantity, replace(letter[0], code="n", meaning="algebra", tree=unknown(letter[0].letters).node)]


def _multiple(subject: Tokens, factor: Tokens, other: Tokens) -> Tokens | None:
    return _relative(subject, [], [], factor, other)


def _equal(subject: Tokens, link: Tokens, other: Tokens) -> Tokens | None:
    """A mere "is" between two quantities may say anything: the altitude is drawn to the base."""
    return _multiple(subject, [], other) if link[0].words[0] in "=e等" else None


def _valued(number: Tokens, quantity: Tokens) -> Tokens | None:
    return _state("list", quantity, number)


def _ask_before_blank(before: Tokens, quantities: Tokens, blank: Tokens) -> Tokens:
    return [*before, *_ask(quantities), *blank]


FACTOR = "(h|nt?|)"
EARLY_RULES: list[Rule] = [  # these must see the story's words, which part what only seems to stand together
    ("N(?:Aq|q(?!=?n))|(?<=q)Nq", lambda: []),  # "not the diameter" only repeats what is said
    ("(?<!x)(n)(s)", _size_first),
    ("(n)([wR])", _count_of_things),
    ("(w)(=)(n)(j)(?![&x]+n)", _of_a_part),
    # In "how much lace goes round a mat of diameter 28 cm", the diameter is not what is asked for.
    ("(A)(?=[^qjE_A]*[ws][^qjE_A]*q;?=?n(?![jx]|q(?!=?n)))", lambda ask: [*ask, Token(";", "")]),
]
RULES: list[Rule] = [
    ("&(?=&)", lambda: []),
    # the complement of an angle is
    ("(?<!A)(?<!A=)(q)(q)(?==)", _of_an_angle),
    ("(q=)(q)(?![=:]?n)", _letter_value),  # AB = x
    # how long is the hypotenuse
    ("(A)(j)=(q)", lambda ask, adjective, line: _without_long(line, [], adjective) and [*ask, *line]),
    ("(?<!A)([q=]|n&|n:)(q)(?=&n|:n|E|$|&q(?!=))(?<!A.q)", _letter_value),
    # find the area and the perimeter; but not "find the area, radius 5"
    ("(A[=&]*)([qj](?:&q(?![=;]*n(?![jx]|q(?!=?n))))*)", lambda ask, quantities: [*ask, *_ask(quantities)]),
    ("(q)([=;]?n(?:&n)*)(j)", _without_long),
    # One quantity in terms of another.
    ("(?<!q=)(?<!q)(n)(>)=?([jq])", _than_it_is),
    ("=(h|nt)(j)=?(j)", lambda factor, subject, other: _multiple(subject, factor, other)),  # twice as long as wide
    (f"(q);?=?(n)([><]){FACTOR}([qj])", _relative),
    # the length exceeds the width by 3
    (f"(q)e{FACTOR}(q)x(n)", lambda q, factor, other, gap: _relative(q, gap, [Token(">", "")], factor, other)),
    ("(q)e(q)(nt|h|)=?([><q])(n)", _chinese_gap),
    # the length is twice the width plus 3
    (f"(q)={FACTOR}(q)([UD])(n)", lambda q, factor, other, sign, gap: _relative(q, gap, sign, factor, other)),
    ("(q)=(q)(nt|h)([><])(n)", _chinese_gap),
    ("(q)=(q)(nt|h|n(?=[&E]))", lambda q, other, factor: _multiple(q, factor, other)),  # 长是宽的2倍
    ("(q);?=?(h|nt)j?(q)", _multiple),  # the length is 3 times the width
    ("(q)=(n)(q)(?!=?n)", _multiple),  # the width is 2/3 of the length
    ("(q(?:=q)+)=(n)", partial(_state, "each")),  # AB = AC = 5
    ("(q)(=)(q)(?!=?n)", _equal),
    # Ratios, sums and differences.
    ("(q(?:&?q)*)[=;]*r=?(n(?::n)+)", _ratio),  # the angles are in the ratio 1 : 2 : 3
    ("r(q(?:&?q)*)=(n(?::n)+)", _ratio),  # the ratio of the length to the width is 3 : 2
    ("(q(?::q)+)=(n(?::n)+)", _ratio),  # AD : DB = 2 : 3
    ("r=?(n:n)", lambda numbers: _ratio([Token("q", "", "division", count=2)], numbers)),  # it divides AB in the ratio
    ("(S)(q(?:&q)*)=(n)", lambda word, quantities, value: _state(word[0].meaning, quantities, value)),
    ("(q(?:&q)*)(S)=?(n)", lambda quantities, word, value: _state(word[0].meaning, quantities, value)),  # 长与宽的和是9
    ("(?<!=)(n)(q)=(n)", _multiple_of_ratio),
    ("(q(?:Uq)+)=(n)", partial(_state, "sum")),  # ∠A + ∠B = 100°
    ("(qDq)=(n)", partial(_state, "subtraction")),
    # Plain measurements. The surer forms come first.
    ("(n)(q)", _at_the_centre),
    ("(?<!x)(n)(j)", _valued),  # 5 m long
    ("(q?)=?(n(?:xn){1,2})(?!j)", _by),  # 5 m by 3 m
    ("(?<=F)x(?=F)", lambda: []),  # 5 m long by 3 m wide
    ("(q(?:&+q)+)=*(m?)=?(n(?:&+n)*)", _listed),
    ("(q)=*(m?)=?(n(?:&+n)+)(?!q(?!=?n))", _listed),
    ("(?<![q=:])(n)=?(q)", _valued),  # a 5 m radius
    ("(q);?=*(m?)=?(n)(m?)", lambda quantity, each, number, after: _listed(quantity, each + after, number)),
    ("(n)=?(q)", _valued),
    ("(q)(c&?c)=(n)", lambda name, ends, value: (made := _state("list", name, value)) and [*ends, *made]),  # a slope
    ("(q)((?:c&)+c)=(c)", _centre),  # the midpoint of (1, 2) and (k, 4) is (3, 3)
    ("(?<!G)(c)=(q)(?!=)", lambda point, quantity: _centre(quantity, [], point)),
    ("(q)()(?:=|(?!c&c))(c)", _centre),
    # What is left may be asked for.
    ("(?:^|(?<=[E_]))([^AE_]*?)((?:q&)*q)m?=?(_)", _ask_before_blank),  # 面积是多少
    ("(G[^E_;]*&)(q)", lambda before, quantity: [*before, *_ask(quantity)]),  # …and its perimeter
]
