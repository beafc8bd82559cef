"""A reading as a plan in two lines, which shows how it goes and gives no result away."""

from kg.formulas import ALL_OPERATORS
from kg.tables import Words
from solver.explaining.naming import node_name, recipe, sentence_case, slot_at
from solver.explaining.story import Story
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Number, Path, Tree, has_unknown, is_call, needs_brackets, node_at, numbers_in, walk
from solver.trees.queries import formula_of

AND = Words(" and ", "和")
START = Words("Start with {things}.", "从{things}入手。")
FIND = Words("Find {things}.", "求{things}。")
WORK_OUT = Words("Work out {things}.", "计算 {things}。")
KNOWN = Words("We know that {0} is {1}.", "已知{0}是{1}。")
BACKWARDS = Words("Work backwards to {things}.", "倒推出{things}。")
THE, SLOT = Words("the {name}", "{name}"), Words("{name} {value}", "{name} {value}")
WITH = Words("{name} ({things})", "{name}（{things}）")
NUMBER = Words("missing number", "未知数")
COMPARE = Words("See which is greater.", "比较哪个更大。")
COMMA = Words(", ", "，")


def outline(execution: Execution) -> list[str]:
    """Two lines, or one for each answer if there are several."""
    return [sentence_case(line) for line in _Outliner(execution).lines()]


def said_at(execution: Execution, path: Path) -> str:
    """One part of the working, with the slot that it fills: "height 0.5 m"."""
    outliner, language = _Outliner(execution), execution.problem.language
    slot, working = slot_at(execution.tree, path), outliner.in_full(path)
    return SLOT.say(language, name=slot.label.say(language), value=working) if slot else working


class _Outliner:
    def __init__(self, execution: Execution) -> None:
        self.execution, self.tree, self.language = execution, execution.tree, execution.problem.language
        self.story = Story(execution)

    def lines(self) -> list[str]:
        tree, paths = self.tree, [target.path for target in self.execution.targets]
        if is_call(tree, "compare"):
            return [self.line(FIND, *map(self.in_full, paths)), COMPARE.say(self.language)]
        if len(paths) > 1:
            return [self.line(FIND if self.is_named(path) else WORK_OUT, self.in_full(path)) for path in paths]
        if is_call(tree, "solve"):
            sides = (self.in_full((place,)) for place in range(2))
            return [KNOWN.say(self.language).format(*sides), self.line(BACKWARDS, self.name(()))]
        if formula_of(tree):
            return [self.line(START, *self.arguments(())), self.line(FIND, self.name(()))]
        if found := self.named_below(()):
            return [self.line(FIND, *map(self.in_full, found)), self.line(WORK_OUT, self.brief(()))]
        numbers = (node_name(leaf, self.language) for leaf in numbers_in(tree) if leaf.given)
        return [self.line(START, *numbers), self.line(WORK_OUT, self.brief(()))]

    def line(self, frame: Words, *things: str) -> str:
        *most, last = list(dict.fromkeys(things)) or [self.brief(())]
        listed = AND.say(self.language).join(filter(None, [COMMA.say(self.language).join(most), last]))
        return frame.say(self.language, things=listed)

    def is_named(self, path: Path) -> bool:
        """Whether it is a step with a name of its own, and not just arithmetic."""
        node = node_at(self.tree, path)
        formula = formula_of(node)
        return is_call(node, "solve") or bool(formula and not (formula.restates and isinstance(node.args[0], Number)))

    def named_below(self, path: Path) -> list[Path]:
        if self.is_named(path):
            return [path]
        places = range(len(node_at(self.tree, path).args))
        return [found for place in places for found in self.named_below((*path, place))]

    def name(self, path: Path) -> str:
        return THE.say(self.language, name=self.story.own_name(path) or NUMBER.say(self.language))

    def arguments(self, path: Path) -> list[str]:
        """Each with its slot: "radius 5 m". A number that is only restated keeps its own: "diameter 10 m"."""
        node, said = node_at(self.tree, path), []
        formula = formula_of(node)
        for place, slot in enumerate(formula.arguments if formula else ()):
            inner = (*path, place)
            if self.is_named(inner):
                said.append(self.name(inner))
            elif formula_of(node.args[place]):
                said += self.arguments(inner)
            else:
                said.append(SLOT.say(self.language, name=slot.label.say(self.language), value=self.brief(inner)))
        return said

    def in_full(self, path: Path) -> str:
        node = node_at(self.tree, path)
        if not formula_of(node):
            return self.brief(path)
        places = (at for at in range(len(node.args)) if not has_unknown(node.args[at]))
        things = self.arguments(path) if not has_unknown(node) else [self.brief((*path, at)) for at in places]
        listed = COMMA.say(self.language).join(things)
        return WITH.say(self.language, name=self.name(path), things=listed) if things else self.name(path)

    def brief(self, path: Path) -> str:
        """Arithmetic is written out, with each named step as just its name."""
        node: Tree = node_at(self.tree, path)
        if not isinstance(node, Call):
            return recipe(node, self.language)
        if formula_of(node):
            alike = {other for at, other in walk(self.tree) if formula_of(other) and self.name(at) == self.name(path)}
            return self.name(path) if len(alike) == 1 and self.is_named(path) else self.in_full(path)
        if node.name == "solve":
            return self.name(path)
        parts = [self.brief((*path, place)) for place in range(len(node.args))]
        if ALL_OPERATORS[node.name].precedence:
            parts = [f"({part})" if needs_brackets(node, side) else part for side, part in enumerate(parts)]
        return ALL_OPERATORS[node.name].frame.say(self.language).format(*parts)
