"""What a reading took from the text, and what it took for granted."""

import re

from kg.formulas import FORMULAS
from kg.tables import Words
from solver.explaining.values import given_amount
from solver.trees.definitions import definition
from solver.trees.execution import Execution
from solver.trees.nodes import PI, Call, numbers_in, walk
from solver.trees.prefix import given_index

NUMBERS = Words("I used: {numbers}.", "用到的数：{numbers}。")
UNUSED = Words("I left out (in grey): {numbers}.", "没有用到的数（灰色）：{numbers}。")
READ_AS = Words("“{typed}” is {read}.", "“{typed}”就是{read}。")
EXACT_PI = Words("π is kept exact; for the decimal it is 3.14159…", "π 保持精确值，求近似值时取 3.14159…")
STATED_PI = Words("π is taken as {value}.", "π 取 {value}。")
COMMA = Words(", ", "、")


def used_givens(execution: Execution) -> set[int]:
    return {given_index(leaf, execution.problem) for leaf in numbers_in(execution.tree) if leaf.given}


def uses_pi(execution: Execution) -> bool:
    nodes = [node for _, node in walk(execution.tree)]
    nodes += [
        inner for n in nodes if isinstance(n, Call) and n.name in FORMULAS for _, inner in walk(definition(n.name))
    ]
    return PI in nodes


def assumptions(execution: Execution) -> list[str]:
    problem, used = execution.problem, used_givens(execution)
    language, lines = problem.language, []
    for frame, is_used in ((NUMBERS, True), (UNUSED, False)):
        leaves = [given.leaf for index, given in enumerate(problem.givens) if (index in used) == is_used]
        if leaves:
            numbers = COMMA.say(language).join(given_amount(leaf, language).text for leaf in leaves)
            lines.append(frame.say(language, numbers=numbers))
    for given in problem.givens:  # 2 ft 6 in, or 2,5
        typed, read = problem.text[slice(*given.span)], given_amount(given.leaf, language).text
        if re.search(r"\d", typed) and given.leaf.literal.replace("pi", "") not in typed.replace(",", ""):
            lines.append(READ_AS.say(language, typed=typed, read=read))
    if uses_pi(execution):
        lines.append(STATED_PI.say(language, value=problem.pi) if problem.pi else EXACT_PI.say(language))
    return lines
