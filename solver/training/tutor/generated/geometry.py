"""Every formula forwards and backwards, and pairs of shapes with many questions about the same givens."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from random import Random

from data.rows import Row
from kg.formulas import FORMULAS, SHAPES, Argument, Formula, formulas_of
from solver.trees.definitions import argument_names

LENGTH_UNITS = {"cm": "厘米", "m": "米", "dm": "分米", "mm": "毫米", "ft": "", "in": "", "yd": ""}
SPELLINGS = {"cm": "centimeters", "m": "metres", "dm": "dm", "mm": "mm", "ft": "feet", "in": "inches", "yd": "yards"}
POWERS = {"length": 1, "area": 2, "volume": 3}
CONTRASTS = [("red", "blue"), ("old", "new"), ("first", "second"), ("green", "white"), ("wooden", "metal")]
DESCRIBED = {"length": "long", "width": "wide", "height": "high", "diameter": "across"}


def _main_formulas(shape: str) -> dict[str, str]:
    """The formulas that measure the whole shape from the same sizes as its first does, by what they find."""
    whole = [formula for formula in formulas_of(shape) if formula.describes_whole]
    alike = [formula for formula in whole if argument_names(formula.name) == argument_names(whole[0].name)]
    return {formula.finds.replace("surface", "surface area"): formula.name for formula in alike}


MAIN = {name: _main_formulas(name) for name, shape in SHAPES.items() if shape.things}
JOBS = {
    "area": [("turf", "turf"), ("paint", "paint"), ("paving", "pave"), ("tiling", "tile"), ("carpet", "carpet")],
    "perimeter": [
        ("fencing", "fence"),
        ("edging", "edge"),
        ("trim", "put trim around"),
        ("railing", "put a railing round"),
    ],
}


@dataclass
class Numbers:
    """Draws numbers that differ from one another, so that no tree needs an `@2`."""

    random: Random
    unit: str
    lang: str

    def __post_init__(self) -> None:
        self.unused = self.random.sample(range(3, 30), 27)
        self.spelt = self.random.random() < 0.3

    def draw(self, dimension: str, factor: int = 1) -> tuple[str, str]:
        """A number as the text gives it, and as a leaf."""
        value = self.unused.pop() * factor + (factor > 1) * 30
        if dimension == "count":
            return str(value), f"{{{value}}}"
        if dimension == "angle":
            return f"{value + 30}°", f"{{{value + 30}}}[deg]"
        power = POWERS[dimension]
        if self.lang == "zh":
            said = f"{value}{['', '平方', '立方'][power - 1]}{LENGTH_UNITS[self.unit]}"
        elif self.spelt:
            said = f"{value} {['', 'square ', 'cubic '][power - 1]}{SPELLINGS[self.unit]}"
        else:
            said = f"{value} {self.unit}{['', '²', '³'][power - 1]}"
        return said, f"{{{value}}}[{self.unit}{['', '^2', '^3'][power - 1]}]"


def geometry_rows(random: Random) -> Iterator[Row]:
    """An endless stream. Some rows are impossible; the caller keeps those that pass the checks."""
    for family in count():
        lang = "zh" if random.random() < 0.1 else "en"
        unit = random.choice([name for name, chinese in LENGTH_UNITS.items() if chinese or lang == "en"])
        compose = (
            _one_formula if lang == "zh" else random.choices([_one_formula, _two_shapes, _two_prices], [5, 4, 1])[0]
        )
        for text, tree in compose(Numbers(random, unit, lang)):
            yield Row(text[0].upper() + text[1:], lang, tree, family=f"geometry-{family}", source="compositions")


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def _given(argument: Argument, numbers: Numbers) -> tuple[str, str, str]:
    """A slot's name, its number and its tree. A radius is often given as a diameter."""
    said, leaf = numbers.draw(argument.dimension)
    label = argument.label.say("zh" if numbers.lang == "zh" else "en")
    if argument.quantity == "radius" and numbers.random.random() < 0.35:
        return label.replace("radius", "diameter").replace("半径", "直径"), said, f"circle_radius({leaf})"
    return label, said, leaf


def _can_be_worded(formula: Formula) -> bool:
    """Whether its name is "the … of a …", for a shape that its arguments are enough to describe."""
    is_plain = formula.short == formula.label and " of a" in formula.label.en and not formula.restates
    return is_plain and formula.result in (*POWERS, "angle") and (formula.finds != "size" or not formula.variety)


def _one_formula(numbers: Numbers) -> Iterator[tuple[str, str]]:
    random = numbers.random
    usable = [formula for formula in FORMULAS.values() if _can_be_worded(formula)]
    late = [formula for formula in usable if formula.first_grade >= 9]  # the bank has fewest rows for these
    formula = random.choice(late if random.random() < 0.3 else usable)
    label = formula.label.say("zh" if numbers.lang == "zh" else "en")
    shape, _, sought = label.partition("的") if numbers.lang == "zh" else label.partition(" of ")[::-1]
    if not sought:
        return
    shape = shape.split(" or ")[0].split("或")[0]
    givens = [_given(argument, numbers) for argument in formula.arguments]
    trees = [tree for _, _, tree in givens]
    facts = [(name, said) for name, said, _ in givens]
    yield _worded(shape, facts, sought, numbers), f"{formula.name}({', '.join(trees)})"
    place = random.randrange(len(givens))
    said, leaf = numbers.draw(formula.result, 7)
    unknown = "circle_radius(x)" if trees[place].startswith("circle_radius") else "x"
    equation = f"solve({formula.name}({', '.join([*trees[:place], unknown, *trees[place + 1 :]])}), {leaf})"
    others = facts[:place] + facts[place + 1 :]
    yield _worded(shape, [(sought, said), *others], facts[place][0], numbers), equation
    if others and random.random() < 0.3:
        yield _worded(shape, others, sought, numbers), "none.missing"


def _worded(shape: str, facts: list[tuple[str, str]], sought: str, numbers: Numbers) -> str:
    random = numbers.random
    facts = random.sample(facts, len(facts))
    if numbers.lang == "zh":
        story = "，".join(f"{name}{random.choice(['是', '为', ''])}{said}" for name, said in facts)
        return f"一个{shape}的{story}，" + random.choice(
            [f"求它的{sought}。", f"它的{sought}是多少？", f"{sought}是（ ）。"]
        )
    having = _listed([f"{_a(name)} of {said}" for name, said in facts])
    others = "".join(f"Its {name} is {said}. " for name, said in facts[1:])
    terse = _listed([f"{name} {said}" for name, said in facts])
    return random.choice(
        [
            f"{shape} has {having}. {random.choice(['Find', 'What is', 'Calculate'])} its {sought}.".replace(
                f"is its {sought}.", f"is its {sought}?"
            ),
            f"Find the {sought} of {shape} with {terse}.",
            f"What is the {sought} of {shape} that has {having}?",
            f"The {facts[0][0]} of {shape} is {facts[0][1]}. {others}Work out the {sought}.",
        ]
    )


def _described(formula: Formula, numbers: Numbers) -> tuple[str, str]:
    """What follows the thing's name, such as "is 5 m long and 3 m wide", and the formula's arguments."""
    givens = [_given(argument, numbers) for argument in formula.arguments]
    if all(name in DESCRIBED for name, _, _ in givens) and numbers.random.random() < 0.75:
        is_by = formula.shape in ("rectangle", "cuboid") and numbers.random.random() < 0.5
        words = (
            " by ".join(said for _, said, _ in givens)
            if is_by
            else _listed([f"{said} {DESCRIBED[name]}" for name, said, _ in givens])
        )
        phrase = f"is {words}"
    else:
        phrase = "has " + _listed([f"{_a(name)} of {said}" for name, said, _ in givens])
    return phrase, ", ".join(tree for _, _, tree in givens)


def _thing(shape: str, random: Random) -> tuple[str, str]:
    noun = random.choice(SHAPES[shape].things)
    return f"{SHAPES[shape].adjective} {noun}", noun


def _two_shapes(numbers: Numbers) -> Iterator[tuple[str, str]]:
    random = numbers.random
    shapes = [random.choice(list(MAIN))]
    shapes.append(random.choice([s for s in MAIN if MAIN[s].keys() & MAIN[shapes[0]].keys()] + shapes * 3))
    things = [_thing(shape, random) for shape in shapes]
    if things[0][1] == things[1][1] or random.random() < 0.3:
        things = [
            (f"{mark} {full}", f"{mark} {noun}")
            for mark, (full, noun) in zip(random.choice(CONTRASTS), things, strict=True)
        ]
    described = [_described(FORMULAS[next(iter(MAIN[shape].values()))], numbers) for shape in shapes]
    story = " ".join(
        f"{_a(full).capitalize()} {phrase}." for (full, _), (phrase, _) in zip(things, described, strict=True)
    )
    for _ in range(3):
        what = random.choice(sorted(MAIN[shapes[0]].keys() & MAIN[shapes[1]].keys()))
        trees = [f"{MAIN[shape][what]}({arguments})" for shape, (_, arguments) in zip(shapes, described, strict=True)]
        pick = random.randrange(2)
        a, b, this, that = trees[pick], trees[1 - pick], things[pick][1], things[1 - pick][1]
        said, stock = numbers.draw({"perimeter": "length", "volume": "volume"}.get(what, "area"), 9)
        question, tree = random.choice(
            [
                (f"What is the {what} of the {this}?", a),
                (f"Find the {this}'s {what}.", a),
                (f"Find the total {what} of the {this} and the {that}.", f"{trees[0]} + {trees[1]}"),
                (f"How much greater is the {what} of the {this} than that of the {that}?", f"{a} - {b}"),
                (f"How much less is the {that}'s {what} than the {this}'s?", f"{a} - {b}"),
                (f"How many times the {what} of the {that} is the {what} of the {this}?", f"{a} / {b}"),
                (f"The {what} of the {this} is what percent of the {what} of the {that}?", f"{a} / {b} * 100"),
                (f"By what percent is the {this}'s {what} greater than the {that}'s?", f"({a} - {b}) / {b} * 100"),
                (f"Which has the greater {what}?", f"compare({trees[0]}, {trees[1]})"),
                (f"Is the {what} of the {this} more than {said}?", f"compare({a}, {stock})"),
            ]
        )
        yield f"{story} {question}", tree


def _two_prices(numbers: Numbers) -> Iterator[tuple[str, str]]:
    random = numbers.random
    shape = random.choice(["square", "rectangle", "rectangle", "circle"])
    noun = random.choice(["garden", "patio", "court", "terrace", "lawn"])
    phrase, arguments = _described(FORMULAS[MAIN[shape]["area"]], numbers)
    single = SPELLINGS[numbers.unit].replace("feet", "foot").replace("inches", "inch").removesuffix("s")
    sign, currency = random.choice([("$", "usd"), ("£", "gbp"), ("₹", "inr")])
    facts, amounts, costs, jobs = [f"{_a(SHAPES[shape].adjective)} {noun} {phrase}."], {}, {}, {}
    for what, per in (("area", f"square {single}"), ("perimeter", single)):
        price, jobs[what] = numbers.unused.pop(), random.choice(JOBS[what])
        facts.append(f"{jobs[what][0]} costs {sign}{price} per {per}.")
        amounts[what] = f"{MAIN[shape][what]}({arguments})"
        costs[what] = f"{amounts[what]} * {{{price}}}[{currency}]"
    story = " ".join(fact[0].upper() + fact[1:] for fact in random.sample(facts, 3))
    for what, (material, verb) in jobs.items():
        yield f"{story} What does it cost to {verb} the {noun}?", costs[what]
        yield (
            f"{story} How many {'square ' * (what == 'area')}{SPELLINGS[numbers.unit]} of {material} are needed?",
            amounts[what],
        )
    yield (
        f"{story} Find the total cost of the {jobs['area'][0]} and the {jobs['perimeter'][0]}.",
        " + ".join(costs.values()),
    )
