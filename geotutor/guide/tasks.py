"""Each stage in words: its prompt, its choices, and hints that climb from a nudge to the result."""

import re
from dataclasses import dataclass, replace

from geotutor.guide import choices
from geotutor.guide.choices import Option, value_text
from geotutor.guide.plan import Stage
from geotutor.guide.purposes import purpose_of
from geotutor.marking.goals import Sought
from geotutor.marking.several_answers import part_names
from kg.formulas import FORMULAS, OPERATORS, SHAPES
from kg.tables import Words
from solver.explaining.algebra import stated
from solver.explaining.naming import node_name, sentence_case, slot_at, slot_of_unknown, value_at
from solver.explaining.steps import Step, comparison
from solver.explaining.typeset import typeset
from solver.explaining.values import value_tree, with_unit
from solver.trees.exact import rational
from solver.trees.execution import Execution
from solver.trees.nodes import Call, Number, Path, X, has_unknown, is_call, node_at, walk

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
WORK_FORMULA = Words("Work out the {formula} ({arguments}).", "算出{formula}（{arguments}）。")
FORMULA_HINT = Words("Put the numbers into {formula}.", "把数代入 {formula}。")
WORK_OUT = Words("Work out {sum}.", "计算 {sum}。")
USE_BOTH = Words("Use {first} and {second} to answer the question.", "用{first}和{second}求出问题的答案。")
MAKE_WHOLE = Words("We have {value}. What whole number does the story need?", "算出来是{value}。按题意应该取哪个整数？")
BACKWARDS = Words("The {formula} is {value}. Work backwards to find the {slot}.", "{formula}是{value}，倒推出{slot}。")
EQUATION = Words("Find the unknown that makes this true: {equation}", "求出使等式成立的未知数：{equation}")
CHANGE = Words("Change {value} to {unit}.", "把{value}换算成以{unit}为单位。")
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
STATE_HINT = Words("There is nothing new to work out. Look at the numbers you have.", "不需要再计算，看看已有的数。")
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
        paths = [target.path for target in execution.targets]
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
        if stage.kind == "state":
            prompt = self.say(STATE, which=self.say(QUESTIONS[bool(stage.path)]))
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
        prompt = self.say(WHICH_NUMBER, formula=self.say(formula.label), slot=name)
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
        line = self.say(choices.NAMED, name=step.title, formula=statements[-1])
        working = re.sub(r" [=≈] [^=≈]*$", "", statements[-1])
        if node.name == "solve":
            return self.equation(goal, [*statements[:-1], *[working] * ("=" in working)] or statements, line)
        values = [self.shown((*goal.path, place)) for place in range(len(node.args))]
        if formula := FORMULAS.get(node.name):
            named = (f"{self.say(slot.label)} {value}" for slot, value in zip(formula.arguments, values, strict=True))
            arguments = self.say(Words(", ", "，")).join(named)
            prompt = self.say(WORK_FORMULA, formula=self.say(formula.label), arguments=arguments)
            hints = [f"{step.why} {self.say(FORMULA_HINT, formula=stated(formula).text)}", *statements[1:-1]]
            hints += [self.say(choices.NAMED, name=piece.title, formula=piece.statements[-1]) for piece in step.pieces]
            if " = " in working:  # otherwise the substitution leaves nothing but the result
                hints.append(self.say(WORK_OUT, sum=working.rpartition(" = ")[2]))
            return self.typed(goal, prompt, hints, line)
        nudge, work_out = self.say(OPERATORS[node.name].hint), self.say(WORK_OUT, sum=working)
        if node.name in ("ceil", "floor"):
            rule = sentence_case(step.title) + self.say(Words(".", "。"))
            before = Sought(self.execution, (*goal.path, 0), self.execution.unit_at((*goal.path, 0)))
            return self.typed(goal, self.say(MAKE_WHOLE, value=value_text(before)), [nudge, rule], line)
        if self.is_decided_by_the_question(goal.path):
            return self.typed(
                goal, self.say(USE_BOTH, first=values[0], second=values[1]), [step.why or nudge, work_out], line
            )
        return self.typed(goal, purpose_of(goal, self.shown), [step.why or nudge, work_out], statements[-1])

    def is_decided_by_the_question(self, path: Path) -> bool:
        """Whether the student can be left to choose the operation: it is the last, on two amounts that they have."""
        node = node_at(self.execution.tree, path)
        is_at_hand = all(part in self.steps or (isinstance(part, Number) and part.given) for part in node.args)
        return not path and is_call(node, "+", "-", "*", "/") and is_at_hand

    def shown(self, path: Path) -> str:
        node = node_at(self.execution.tree, path)
        is_as_written = isinstance(node, Number) and self.execution.units.scale(node) == 1
        return node_name(node, self.language) if is_as_written else value_at(self.execution, path)

    def equation(self, goal: Sought, working: list[str], line: str) -> Task:
        node, nudge = goal.node, self.say(OPERATORS["solve"].hint)
        slot, is_single = slot_of_unknown(node), sum(part == X for _, part in walk(node)) == 1
        for place, side in enumerate(node.args):
            if slot and is_single and is_call(side, *FORMULAS) and X in side.args:
                known, formula = self.shown((*goal.path, 1 - place)), node_name(side, self.language)
                prompt = self.say(BACKWARDS, formula=formula, value=known, slot=self.say(slot.label))
                return self.typed(goal, prompt, [nudge, *working], line)
        in_letters = {stated(formula).text for formula in FORMULAS.values()}
        equation, *rest = [text for text in working if text not in in_letters]
        return self.typed(goal, self.say(EQUATION, equation=equation), [nudge, *rest], line)

    def conversion(self, goal: Sought, is_given: bool) -> Task:
        node = goal.node
        before = node_name(node, self.language) if is_given else value_at(self.execution, goal.path)
        factor = self.execution.units.scale(node) if is_given and isinstance(node, Number) else goal.scale
        size = typeset(value_tree(rational(max(factor, 1 / factor)))).text
        hints = [self.say(CHANGE_HINTS[factor > 1]), self.say(FACTOR_HINTS[factor > 1], factor=size)]
        prompt = self.say(CHANGE, value=before, unit=goal.unit.label(self.language))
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
