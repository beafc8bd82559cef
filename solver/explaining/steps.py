"""The worked steps of an executed tree: what each finds and why, then formula, substitution and result."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import sympy

from kg.formulas import FORMULAS, SHAPES
from kg.tables import Words
from solver.explaining.final_answers import AXES, asked_of
from solver.explaining.naming import node_name, sentence_case
from solver.explaining.pieces import pieces_of
from solver.explaining.rates import is_converted, needs_converting
from solver.explaining.reasons import reason
from solver.explaining.shares import runs_on
from solver.explaining.story import Story
from solver.explaining.typeset import EQUALS, ROUGHLY, Math, typeset
from solver.explaining.values import (
    amount,
    decimal,
    given_amount,
    is_shown_exactly,
    shown_answer,
    sign_for,
    with_unit,
)
from solver.explaining.working import Working
from solver.trees.exact import rational, with_stated_roots
from solver.trees.execution import Answer, Execution, Target
from solver.trees.nodes import Call, Number, Path, Tree, has_unknown, is_call, node_at, walk
from solver.trees.queries import formula_of

SAME_UNITS = Words("use the same units", "统一单位")
WHY_SAME_UNITS = Words("Amounts can only be worked with together in the same unit.", "单位相同的量才能放在一起计算。")
CONVERT = Words("change to the unit of the answer", "换算成答案的单位")
ROUND = Words("round as the question asks", "按要求取近似值")
STATED_ROOT = Words("use the value given for the root", "代入题目给出的近似值")
AS_RATIO = Words("write it as a ratio", "写成比")
CHANGE_SIGN = Words("change the sign", "取相反数")
FIND, FIND_NAMED = Words("find the {name}", "求{name}"), Words("find {name}", "求{name}")
BACKWARDS = Words("{why} Work backwards from what we know.", "{why}由已知的量倒推。")
AS_EQUATION = Words(
    "Call it {letter}, and write what the problem says as an equation.", "设它为{letter}，按题意列方程。"
)
GREATER = Words("The {which} ({value}) is greater, by {gap}.", "{which}（{value}）更大，大{gap}。")
PLACES = Words("first", "第一个"), Words("second", "第二个")
SAME = Words("They are equal.", "两者相等。")
NEEDS_NO_ARTICLE = re.compile(r"[^a-z]|[a-z](?: |$)|(?:what|the|both|its|his|her|their|each|angle [A-Z]|sin|cos|tan)\b")
CHINESE_QUESTION = re.compile(r"多[少大长高远宽深厚重久]|几(?!何)|哪")
ONE_OF = Words("{title} ({place} of {count})", "{title}（第{place}个，共{count}个）")


@dataclass(frozen=True)
class Step:
    """`title` and `why` may quote the problem, so a page must escape them."""

    title: str
    lines: tuple[Math, ...]  # each a whole statement, or a continuation that starts with its sign
    path: Path | None = None  # the node that it works out; None if it changes units, rounds, or finds a piece
    why: str = ""  # a sentence that does not give the result away; empty where there is nothing to add
    pieces: tuple["Step", ...] = ()  # the steps just before it that open its formula: a ring's two circles

    def heads(self, words: str) -> str:
        """These words after its title, which may be a question."""
        is_chinese = bool(re.search("[\u4e00-\u9fff]", self.title))
        colon = "" if self.title.endswith(("?", "？")) else "：" if is_chinese else ":"
        return f"{self.title}{colon}{' ' * (not is_chinese)}{words}"

    @property
    def statements(self) -> list[str]:
        """Its lines in plain text, with each continuation joined to the line before."""
        return re.sub(r"\n(?= [=≈])", "", "\n".join(line.text for line in self.lines)).split("\n")


def worked_steps(execution: Execution) -> list[Step]:
    return [each for step in _Writer(execution).steps() for each in (*step.pieces, step)]


def comparison(execution: Execution) -> str | None:
    """For `compare`, which is greater and by how much."""
    if not is_call(execution.tree, "compare"):
        return None
    first, second = (execution.exact[t.path] * rational(t.scale) for t in execution.targets)
    gap, language = first - second, execution.problem.language
    if abs(float(gap)) <= 1e-9 * abs(float(first)):
        return SAME.say(language)
    size = amount(
        abs(gap) if gap.is_Rational else sympy.Float(abs(float(gap))), execution.targets[0].unit, execution.problem
    ).text
    size = size if gap.is_Rational and is_shown_exactly(gap) else f"≈ {size}"
    place = int(float(gap) < 0)
    value = shown_answer(execution.answers[place], execution.problem).text
    shapes = [
        FORMULAS[side.name].shape for side in execution.tree.args if isinstance(side, Call) and side.name in FORMULAS
    ]
    is_named = len(set(shapes)) == 2 and all(
        SHAPES[shape].words.say(language) in execution.problem.masked for shape in shapes
    )
    which = SHAPES[shapes[place]].words if is_named else PLACES[place]
    return GREATER.say(language, which=which.say(language), value=value, gap=size)


class _Writer:
    def __init__(self, execution: Execution) -> None:
        self.execution, self.problem = execution, execution.problem
        self.language = execution.problem.language
        self.story, self.working = Story(execution), Working(execution)
        self.labels = {
            target.path: AXES[asked.form].say(self.language) if asked.form in AXES else asked.label
            for target, asked in zip(execution.targets, asked_of(execution), strict=True)
        }
        self.done: set[Tree] = set()

    def steps(self) -> Iterator[Step]:
        execution = self.execution
        answers = [target.path for target in execution.targets]  # a lone number is converted once, at the end
        leaves = {
            node: path
            for path, node in walk(execution.tree)
            if isinstance(node, Number) and path not in answers and self.changes_unit(node, path)
        }
        changed = [given_amount(leaf, self.language) + self.working.result(path) for leaf, path in leaves.items()]
        if changed:
            yield self.step(SAME_UNITS, changed, why=WHY_SAME_UNITS.say(self.language))
        for target, answer in zip(execution.targets, execution.answers, strict=True):
            yield from self.work_out(node_at(execution.tree, target.path), target.path)
            yield from self.finish(target, answer)
        if is_call(execution.tree, "compare"):
            yield self.step(node_name(execution.tree, self.language), [self.inequality()])

    def changes_unit(self, leaf: Number, path: Path) -> bool:
        if self.execution.units.scale(leaf) != 1:
            return is_converted(self.execution, path)
        unit = self.execution.unit_at(path)
        return bool(leaf.unit.powers and unit.powers and leaf.unit != unit and not leaf.unit.is_rate)  # 8 L = 8 dm³

    def finish(self, target: Target, answer: Answer) -> Iterator[Step]:
        """From the working value to the answer as it is asked for."""
        execution, node = self.execution, node_at(self.execution.tree, target.path)
        value = execution.exact[target.path] * rational(target.scale)
        final = amount(value, target.unit, self.problem)
        if isinstance(node, Number):
            if node.unit != target.unit and node.unit.powers:
                yield self.step(CONVERT, [given_amount(node, self.language) + sign_for(value) + final])
        elif needs_converting(execution, target.path):
            working = amount(execution.exact[target.path], execution.unit_at(target.path), self.problem)
            yield self.step(CONVERT, [working + sign_for(value) + final])
        if (stated := with_stated_roots(value, self.problem.roots)) != value:
            before, value, final = final, stated, amount(stated, target.unit, self.problem)
            roots = [
                typeset(Call("sqrt", (Number(str(n)),))) + ROUGHLY + typeset(Number(v)) for n, v in self.problem.roots
            ]
            yield self.step(STATED_ROOT, [*roots, before + ROUGHLY + final])
        shown = shown_answer(answer, self.problem)
        if answer.is_ratio:
            before = typeset(Number(str(value))) + EQUALS if value.is_Rational else final + sign_for(value)
            yield self.step(AS_RATIO, [before + shown])
        elif answer.rounding and answer.value != answer.unrounded:
            near = Math(shown.text.rpartition("≈ ")[2], shown.latex.rpartition(r"\approx ")[2])
            if answer.is_percent or not is_shown_exactly(value):  # enough figures to show which way it rounds
                longer = f"{answer.unrounded:.{max(answer.rounding.digits, 0) + 2}f}" + "%" * answer.is_percent
                final = with_unit(Number(longer), target.unit, self.language)
            yield self.step(ROUND, [final + ROUGHLY + near])

    def inequality(self) -> Math:
        answers = self.execution.answers
        first, second = (
            with_unit(decimal(answer.unrounded, figures=5), answer.unit, self.language) for answer in answers
        )
        sign = " = " if first == second else " < " if answers[0].unrounded < answers[1].unrounded else " > "
        return first + Math(sign, sign) + second

    def step(self, title: Words | str, lines: list[Math], path: Path | None = None, why: str = "") -> Step:
        words = title if isinstance(title, str) else title.say(self.language)
        return Step(sentence_case(words), tuple(dict.fromkeys(lines)), path, why)

    def find(self, name: str) -> str:
        if name.startswith("how ") or CHINESE_QUESTION.search(name):
            return name + Words("?", "？").say(self.language)
        return (FIND_NAMED if NEEDS_NO_ARTICLE.match(name) else FIND).say(self.language, name=name)

    def title(self, node: Call, path: Path) -> str:
        if node.name == "-" and node.args[0] == Number("0"):
            return CHANGE_SIGN.say(self.language)
        is_named = node.name not in ("ceil", "floor", "other_root")
        label = self.labels.get(path, "")
        name = label if label and "…" not in label else self.story.name(path)
        title = self.find(name) if name and is_named else node_name(node, self.language)
        alike = [at for at, other in self.labels.items() if label and other == label]
        if len(alike) > 1:
            return ONE_OF.say(self.language, title=title, place=alike.index(path) + 1, count=len(alike))
        return title

    def work_out(self, node: Tree, path: Path, is_inline: bool = False) -> Iterator[Step]:
        if not isinstance(node, Call) or node in self.done:
            return
        for place, argument in enumerate(node.args):
            yield from self.work_out(argument, (*path, place), runs_on(node, place))
        if is_inline or has_unknown(node):
            return
        self.done.add(node)
        title = self.title(node, path)
        if formula := formula_of(node):
            pieces = pieces_of(self.execution, path)
            before = tuple(
                self.step(
                    self.find(each.name),
                    self.working.piece(node, path, each),
                    None,
                    each.formula.why.say(self.language),
                )
                for each in pieces
            )
            step = self.step(title, self.working.formula(node, path, pieces), path, formula.why.say(self.language))
            yield replace(step, pieces=before)
        elif node.name == "solve":
            yield self.step(title, self.working.equation(node, path), path, self.why_solved(node))
        else:
            yield self.step(title, self.working.arithmetic(node, path), path, reason(self.story, path))

    def why_solved(self, node: Call) -> str:
        holders = self.working.holders(node)
        if len({holder.name for holder in holders}) == 1 and any(holder in node.args for holder in holders):
            why = FORMULAS[holders[0].name].why.say(self.language)
            return BACKWARDS.say(self.language, why=why) if len(holders) == 1 else why
        return AS_EQUATION.say(self.language, letter=typeset(self.working.unknown(node)).text)
