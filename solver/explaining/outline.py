"""A reading as a plan in two lines, which shows how it goes and gives no result away."""

from kg.tables import Words
from solver.explaining.naming import (
    arguments_in_words,
    listed,
    node_name,
    operation_in_words,
    recipe,
    sentence_case,
    slot_at,
    slot_of_unknown,
    takes_points,
    with_arguments,
)
from solver.explaining.story import Story
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Number, Path, Tree, X, has_unknown, is_call, node_at, numbers_in, walk
from solver.trees.queries import formula_of

START = Words("Start with {things}.", "从{things}入手。")
FIND = Words("Find {things}.", "求{things}。")
WORK_OUT = Words("Work out {things}.", "计算 {things}。")
KNOWN = Words("We know that {0} is {1}.", "已知{0}是{1}。")
BACKWARDS = Words("Work backwards to {things}.", "倒推出{things}。")
THE, SLOT = Words("the {name}", "{name}"), Words("{name} {value}", "{name} {value}")
FROM = Words("{name}, given that {0} is {1}", "{name}（已知{0}是{1}）")
THEN = Words("Then find {things}.", "再求{things}。")
NUMBER = Words("missing number", "未知数")
COMPARE = Words("See which is greater.", "比较哪个更大。")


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
            first = [path for place in range(len(tree.args)) for path in self.named_below((place,))]
            if not first:
                return [self.line(START, *self.arguments(())), self.line(FIND, self.name(()))]
            last = self.name(()) if first == [(0,)] and len(tree.args) == 1 else self.in_full(())
            return [self.line(FIND, *map(self.with_source, first)), self.line(THEN, last)]
        if found := self.named_below(()):
            return [self.line(FIND, *map(self.with_source, found)), self.line(WORK_OUT, self.brief(()))]
        numbers = (node_name(leaf, self.language) for leaf in numbers_in(tree) if leaf.given)
        return [self.line(START, *numbers), self.line(WORK_OUT, self.brief(()))]

    def line(self, frame: Words, *things: str) -> str:
        return frame.say(self.language, things=listed(list(dict.fromkeys(things)) or [self.brief(())], self.language))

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
        node = node_at(self.tree, path)
        if not (formula := formula_of(node)):
            return []
        paths = [(*path, place) for place in range(len(node.args))]
        is_implied = node.args.count(X) == 1 and bool(slot_of_unknown(node_at(self.tree, self.equation_over(path))))
        values = ["" if part == X and is_implied else self.brief(at) for part, at in zip(node.args, paths, strict=True)]
        said = arguments_in_words(formula, values, self.language)
        if takes_points(formula):
            return said
        for place, inner in enumerate(at for at, value in zip(paths, values, strict=True) if value):
            if self.is_named(inner):
                said[place] = self.name(inner)
            elif formula_of(node_at(self.tree, inner)):
                said[place] = self.arguments(inner)[0]
        return said

    def equation_over(self, path: Path) -> Path:
        above = (path[:depth] for depth in reversed(range(len(path))))
        return next((outer for outer in above if is_call(node_at(self.tree, outer), "solve")), ())

    def with_source(self, path: Path) -> str:
        """As `in_full`, and an unknown with what it is found from."""
        if not is_call(node_at(self.tree, path), "solve"):
            return self.in_full(path)
        return FROM.say(self.language).format(*(self.in_full((*path, side)) for side in (0, 1)), name=self.name(path))

    def in_full(self, path: Path) -> str:
        if not (formula := formula_of(node_at(self.tree, path))):
            return self.brief(path)
        return with_arguments(self.name(path), formula, self.arguments(path), self.language)

    def brief(self, path: Path) -> str:
        """Arithmetic is written out, with each named step as just its name."""
        node: Tree = node_at(self.tree, path)
        if node == X:
            return self.name(self.equation_over(path))
        if not isinstance(node, Call):
            return recipe(node, self.language)
        if formula_of(node):
            alike = {other for at, other in walk(self.tree) if formula_of(other) and self.name(at) == self.name(path)}
            is_told = len(alike) == 1 and self.is_named(path) and not has_unknown(node)
            return self.name(path) if is_told else self.in_full(path)
        if node.name == "solve":
            return self.name(path)
        return operation_in_words(node, [self.brief((*path, place)) for place in range(len(node.args))], self.language)
