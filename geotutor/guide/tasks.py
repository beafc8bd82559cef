"""Each stage in words: its prompt, its choices, and hints that climb from a nudge to the result."""

import re
from dataclasses import dataclass, replace

from geotutor.guide import choices
from geotutor.guide.choices import Option, value_text
from geotutor.guide.plan import Stage
from geotutor.guide.purposes import purpose_of
from geotutor.marking.goals import Sought
from geotutor.marking.several_answers import part_names
from kg.formulas import FORMULAS, OPERATORS, SHAPES, Formula
from kg.tables import Words
from solver.explaining.algebra import stated
from solver.explaining.final_answers import AXES, asked_of
from solver.explaining.naming import (
    arguments_in_words,
    listed,
    node_name,
    sentence_case,
    slot_at,
    takes_points,
    value_at,
    with_arguments,
)
from solver.explaining.pieces import pieces_of
from solver.explaining.rates import at_rate, is_converted
from solver.explaining.reasons import NAMED
from solver.explaining.shares import runs_on
from solver.explaining.steps import Step, comparison
from solver.explaining.story import Story, definite
from solver.explaining.typeset import typeset
from solver.explaining.values import amount, value_tree, with_unit
from solver.trees.exact import rational
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Name, Number, Path, X, has_unknown, is_call, node_at
from solver.trees.queries import formula_of

WHICH_FORMULA = Words("Which formula do we need now?", "现在要用哪个公式？")
WHICH_FIRST = Words("One measurement has to be worked out first. Which one?", "有一个量需要先算出来。是哪一个？")
WHICH_LINK = Words("Which formula links what we know to what we want?", "哪个公式能把已知的量和要求的量联系起来？")
SHAPE_HINT = Words("Think about this shape: {shape}.", "想一想这个图形：{shape}。")
PLAIN_HINT = Words("We need the formula for {plain}.", "要用的公式表示{plain}。")
PICK = Words("Choose “{choice}”.", "请选“{choice}”。")
WHICH_NUMBER = Words("For the {formula}, what is the {slot}?", "求{formula}时，{slot}是多少？")
MEANING_HINT = Words("The {slot} is {meaning}.", "{slot}是{meaning}。")
READ_HINT = Words("Read the problem again. Does it tell you the {slot}?", "再读一读题，题目告诉你{slot}了吗？")
IMPLIED_HINT = Words("It isn't written as a number, but the words tell you.", "题目没有直接写出这个数，它藏在题意里。")
RESULT = Words("This step gives {value}.", "这步的结果是 {value}。")
WORK_FORMULA = Words("Work out the {formula}.", "算出{formula}。")
FROM_PIECES = Words("Now use {values} to work out the {formula}.", "再用{values}算出{formula}。")
FORMULA_HINT = Words("{why} Put the numbers into {formula}.", "{why}把数代入 {formula}。")
WORK_OUT = Words("Work out {sum}.", "计算 {sum}。")
USE_BOTH = Words("Use {first} and {second} to answer the question.", "用{first}和{second}求出问题的答案。")
USE_FOR = Words("Use {first} and {second}.", "用{first}和{second}来算。")
MAKE_WHOLE = Words("We have {value}. What whole number does the story need?", "算出来是{value}。按题意应该取哪个整数？")
BACKWARDS = Words("{facts}. Work backwards to find the {slot}.", "{facts}，倒推出{slot}。")
FACT = Words("the {} is {}", "{}是{}")
EQUATION = Words("Find the unknown that makes this true: {equation}", "求出使等式成立的未知数：{equation}")
CHANGE = Words("Change the unit: {value} = {blank}", "换算单位：{value} = {blank}")
CHANGE_HINTS = {
    True: Words("The new unit is smaller, so the number gets bigger.", "新的单位比较小，所以数会变大。"),
    False: Words("The new unit is bigger, so the number gets smaller.", "新的单位比较大，所以数会变小。"),
}
FACTOR_HINTS = {
    True: Words("Multiply by {factor}.", "乘{factor}。"),
    False: Words("Divide by {factor}.", "除以{factor}。"),
}
ROUND = Words("Round your answer as the question asks.", "按题目的要求给答案取近似值。")
FIND_THE_PLACE = Words("Find the last digit that you need to keep.", "先找到要保留的最后一位。")
ROUND_HINTS = {
    "nearest": Words("Look at the next digit of {value}. Five or more rounds up.", "看{value}的后一位，四舍五入。"),
    "up": Words("Round {value} up, however little is left over.", "{value}后面不论多出多少，都要进一。"),
    "down": Words("Round {value} down: drop whatever is left over.", "{value}后面多出的部分都要舍去。"),
}
STATE = Words("What is the answer to {which}?", "{which}的答案是多少？")
QUESTIONS = Words("the question", "这道题"), Words("this part of the question", "这一问")
STATE_AXIS = Words("What is the {axis}?", "{axis}是多少？")
STATE_HINT = Words("There is nothing new to work out. Look at the numbers you have.", "不需要再计算，看看已有的数。")
RESULT_AT_END = re.compile(r" [=≈] [^=≈]*$")
WHICH_GREATER = Words("Which is greater?", "哪个更大？")
COMPARE_HINT = Words("Compare the whole parts first, then the digits after the point.", "先比整数部分，再比小数部分。")


@dataclass(frozen=True)
class Task:
    prompt: str
    path: Path  # the node to highlight
    hints: tuple[str, ...]  # the last gives the result, so a page shows only `Guide.hints`
    line: str  # what is shown once it is done
    options: tuple[Option, ...] = ()
    unit: str = ""  # the label beside the answer box
    result: str = ""  # the value to type, if it is typed
    part: str = ""  # which answer it leads to, where the problem asks for several

    @property
    def choices(self) -> tuple[str, ...]:
        """Empty if the answer is typed."""
        return tuple(option.text for option in self.options)


class TaskWriter:
    """Words stages with the values of one execution, whose worked `steps` it quotes."""

    def __init__(self, execution: Execution, steps: list[Step]) -> None:
        self.execution, self.language = execution, execution.problem.language
        self.steps = {node_at(execution.tree, step.path): step for step in steps if step.path is not None}
        self.story = Story(execution)
        paths = [target.path for target in execution.targets]
        self.asked = dict(zip(paths, asked_of(execution), strict=True))
        self.parts = dict(zip(paths, part_names(execution), strict=True)) if is_call(execution.tree, "both") else {}

    def say(self, words: Words, **fields: object) -> str:
        return words.say(self.language, **fields)

    def task(self, stage: Stage) -> Task:
        part = next((name for path, name in self.parts.items() if stage.path[: len(path)] == path), "")
        return replace(self.worded(stage), part=part)

    def worded(self, stage: Stage) -> Task:
        if stage.kind == "argument":
            return self.argument(stage)
        if not (goal := stage.goal(self.execution)):
            return self.formula(stage) if stage.kind == "formula" else self.comparison()
        if stage.kind == "work":
            return self.work(goal)
        if stage.kind == "piece":
            return self.piece(stage, goal)
        if stage.kind == "state":
            prompt = self.say(STATE, which=self.say(QUESTIONS[bool(stage.path)]))
            if axis := AXES.get(self.asked[stage.path].form):
                prompt = self.say(STATE_AXIS, axis=self.say(axis))
            return self.typed(goal, prompt, [self.say(STATE_HINT)], value_text(goal))
        return self.rounding(goal) if stage.kind == "round" else self.conversion(goal, stage.kind == "same_units")

    def typed(self, goal: Sought, prompt: str, hints: list[str], line: str) -> Task:
        result = value_text(goal)
        unit = goal.unit.label(self.language) if goal.unit.powers else "%" * result.endswith("%")
        return Task(prompt, goal.path, (*hints, self.say(RESULT, value=result)), line, unit=unit, result=result)

    def formula(self, stage: Stage) -> Task:
        tree, formula = self.execution.tree, FORMULAS[stage.skill or ""]
        is_backwards = has_unknown(node_at(tree, stage.path))
        prompt = WHICH_LINK if is_backwards else WHICH_FIRST if slot_at(tree, stage.path) else WHICH_FORMULA
        text = choices.formula_text(formula, self.language)
        hints = (
            self.say(SHAPE_HINT, shape=self.say(SHAPES[formula.shape].words)),
            self.say(PLAIN_HINT, plain=self.say(formula.plain)),
            self.say(PICK, choice=text),
        )
        return Task(self.say(prompt), stage.path, hints, text, tuple(choices.formula_options(self.execution, formula)))

    def argument(self, stage: Stage) -> Task:
        formula = FORMULAS[stage.skill or ""]
        slot = formula.arguments[stage.path[-1]]
        name, meaning = self.say(slot.label), choices.meaning_of(slot, self.language)
        text = choices.argument_text(node_at(self.execution.tree, stage.path), self.language)
        prompt = self.say(WHICH_NUMBER, formula=self.story.own_name(stage.path[:-1]), slot=name)
        line = self.say(choices.NAMED, name=sentence_case(name), formula=text)
        hints = [self.say(MEANING_HINT, slot=name, meaning=meaning)] if meaning else []
        options = choices.argument_options(self.execution, formula, stage.path)
        if not options and (goal := stage.goal(self.execution)):
            return self.typed(goal, prompt, [*hints, self.say(IMPLIED_HINT)], line)
        hints = [self.say(READ_HINT, slot=name), *hints, self.say(PICK, choice=text)]
        return Task(prompt, stage.path, tuple(hints), line, tuple(options))

    def work(self, goal: Sought) -> Task:
        node, step = goal.node, self.steps[goal.node]
        assert isinstance(node, Call)
        statements = step.statements
        line = step.heads(statements[-1])
        working = statements[-1].partition(" = ")[0] if at_rate(self.execution, goal.path) else statements[-1]
        working = RESULT_AT_END.sub("", working)
        if node.name == "solve":
            return self.equation(goal, [*statements[:-1], *[working] * ("=" in working)] or statements, line)
        values = [self.shown((*goal.path, place)) for place in range(len(node.args))]
        if formula := FORMULAS.get(node.name):
            name, pieces = self.story.own_name(goal.path), pieces_of(self.execution, goal.path)
            prompt, hints = self.say(WORK_FORMULA, formula=self.filled(name, formula, values)), self.hints(step)
            if len(pieces) > 1:
                found = [amount(piece.value, piece.unit, self.execution.problem).text for piece in pieces]
                prompt = self.say(FROM_PIECES, values=listed(found, self.language), formula=name)
            else:
                hints[1:1] = [piece.heads(piece.statements[-1]) for piece in step.pieces]
            return self.typed(goal, prompt, hints, line)
        nudge, work_out = self.say(OPERATORS[node.name].hint), self.say(WORK_OUT, sum=working)
        if node.name in ("ceil", "floor"):
            rule = sentence_case(step.title) + self.say(Words(".", "。"))
            before = Sought(self.execution, (*goal.path, 0), self.execution.unit_at((*goal.path, 0)))
            return self.typed(goal, self.say(MAKE_WHOLE, value=value_text(before)), [nudge, rule], line)
        hints = [step.why or nudge, *statements[:-1], work_out]
        asked = self.asked.get(goal.path)
        question = step.title if asked and asked.label and "…" not in asked.label else ""
        question += self.say(Words(". ", "。") if question[-1:] not in "?？" else Words(" ", "")) * bool(question)
        if self.is_decided_by_the_question(goal.path):
            first, second = (self.named((*goal.path, place)) for place in (0, 1))
            prompt = question + self.say(USE_FOR if question else USE_BOTH, first=first, second=second)
        elif question.strip().endswith(("?", "？")) or not question:
            prompt = question + purpose_of(goal, self.shown, "" if question else self.story.purpose(goal.path))
        else:
            prompt = purpose_of(goal, self.shown, asked.label if asked else "")
        return self.typed(goal, prompt, hints, statements[-1])

    def piece(self, stage: Stage, goal: Sought) -> Task:
        piece = pieces_of(self.execution, stage.path)[stage.piece]
        step = self.steps[node_at(self.execution.tree, stage.path)].pieces[stage.piece]
        values = [value_at(goal.execution, (*goal.path, place)) for place in range(len(goal.node.args))]
        prompt = self.say(WORK_FORMULA, formula=self.filled(piece.name, piece.formula, values))
        return replace(self.typed(goal, prompt, self.hints(step), step.heads(step.statements[-1])), path=stage.path)

    def hints(self, step: Step) -> list[str]:
        """For a formula: why it is so, and then its working short of the result."""
        statements = step.statements
        hints = [self.say(FORMULA_HINT, why=step.why, formula=step.lines[0].text), *statements[1:-1]]
        working = RESULT_AT_END.sub("", statements[-1])
        is_left = " = " in working  # otherwise the substitution leaves nothing but the result
        return hints + [self.say(WORK_OUT, sum=working.rpartition(" = ")[2])] * is_left

    def filled(self, name: str, formula: Formula, values: list[str]) -> str:
        return with_arguments(name, formula, arguments_in_words(formula, values, self.language), self.language)

    def named(self, path: Path) -> str:
        """With what it is, or what it counts: "the area of the patio (12 m²)", or "14 lengths"."""
        node, value = node_at(self.execution.tree, path), self.shown(path)
        if isinstance(node, Number):
            return value + self.story.counted(node)
        name = self.story.own_name(path)
        is_telling = name and name != self.story.own_name((*path[:-1], 1 - path[-1]))
        return self.say(NAMED, name=name, value=value) if is_telling else value

    def is_decided_by_the_question(self, path: Path) -> bool:
        """Whether the student can be left to choose the operation: it is the last, on two amounts that they have."""
        node = node_at(self.execution.tree, path)
        assert isinstance(node, Call)
        is_at_hand = all(part in self.steps or (isinstance(part, Number) and part.given) for part in node.args)
        return not path and not runs_on(node, 0) and is_call(node, "+", "-", "*", "/") and is_at_hand

    def shown(self, path: Path) -> str:
        node = node_at(self.execution.tree, path)
        is_as_written = isinstance(node, Number) and not is_converted(self.execution, path)
        is_as_written &= bool(self.story.given(node)) or not slot_at(self.execution.tree, path)  # 0 m, and not 0
        return node_name(node, self.language) if is_as_written else value_at(self.execution, path)

    def equation(self, goal: Sought, working: list[str], line: str) -> Task:
        node, nudge = goal.node, self.say(OPERATORS["solve"].hint)
        for place, side in enumerate(node.args):
            formula, others = formula_of(side), [*side.args, node.args[1 - place]]
            if formula and X in side.args and sum(map(has_unknown, others)) == 1:
                values = ["" if part == X else self.shown((*goal.path, place, at)) for at, part in enumerate(side.args)]
                facts = self.facts(formula, self.shown((*goal.path, 1 - place)), values)
                prompt = self.say(BACKWARDS, facts=facts, slot=self.say(formula.arguments[side.args.index(X)].label))
                return self.typed(goal, prompt, [nudge, *working], line)
        in_letters = {stated(formula).text for formula in FORMULAS.values()}
        equation, *rest = [text for text in working if text not in in_letters]
        return self.typed(goal, self.say(EQUATION, equation=equation), [nudge, *rest], line)

    def facts(self, formula: Formula, result: str, values: list[str]) -> str:
        """ "The hypotenuse is 8 and the first leg is 5". The unknown's value is empty."""
        name = definite(formula, self.execution)
        known = [(self.say(slot.label), value) for slot, value in zip(formula.arguments, values, strict=True) if value]
        facts = [(self.filled(name, formula, values), result)] if takes_points(formula) else [(name, result), *known]
        said = [FACT.say(self.language).format(*fact) for fact in facts]
        return "，".join(said) if self.language == "zh" else sentence_case(listed(said, self.language))

    def conversion(self, goal: Sought, is_given: bool) -> Task:
        node = goal.node
        before = node_name(node, self.language) if is_given else value_at(self.execution, goal.path)
        factor = self.execution.units.scale(node) if is_given and isinstance(node, Number) else goal.scale
        size = typeset(value_tree(rational(max(factor, 1 / factor)))).text
        hints = [self.say(CHANGE_HINTS[factor > 1]), self.say(FACTOR_HINTS[factor > 1], factor=size)]
        prompt = self.say(CHANGE, value=before, blank=with_unit(Name("?"), goal.unit, self.language).text)
        return self.typed(goal, prompt, hints, f"{before} → {value_text(goal)}")

    def rounding(self, goal: Sought) -> Task:
        places = max(goal.rounding.digits if goal.rounding else 0, 0) + 3
        longer = with_unit(Number(f"{goal.value:.{places}f}".rstrip("0").rstrip(".")), goal.unit, self.language).text
        line = f"{longer} ≈ {value_text(goal).rpartition('≈ ')[2]}"
        hints = FIND_THE_PLACE, ROUND_HINTS[goal.rounding.direction if goal.rounding else "nearest"]
        return self.typed(goal, self.say(ROUND), [self.say(hint, value=longer) for hint in hints], line)

    def comparison(self) -> Task:
        options = choices.comparison_options(self.execution)
        pick = self.say(PICK, choice=next(option.text for option in options if option.verdict == "right"))
        line = comparison(self.execution) or ""
        return Task(self.say(WHICH_GREATER), (), (self.say(COMPARE_HINT), pick), line, tuple(options))
