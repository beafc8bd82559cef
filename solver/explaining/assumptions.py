"""What a reading took from the text, and what it took for granted."""

import re

from kg.tables import Words
from solver.explaining.values import given_amount
from solver.trees.execution import Execution
from solver.trees.queries import used_givens, uses_pi

NUMBERS = Words("I used: {numbers}.", "用到的数：{numbers}。")
UNUSED = Words("I left out (in grey): {numbers}.", "没有用到的数（灰色）：{numbers}。")
READ_AS = Words("“{typed}” is {read}.", "“{typed}”就是{read}。")
EXACT_PI = Words("π is kept exact; for the decimal it is 3.14159…", "π 保持精确值，求近似值时取 3.14159…")
STATED_PI = Words("π is taken as {value}.", "π 取 {value}。")
STATED_ROOT = Words("√{radicand} is taken as {value}.", "√{radicand} 取 {value}。")
COMMA = Words(", ", "、")


def assumptions(execution: Execution) -> list[str]:
    problem, used = execution.problem, used_givens(execution.tree, execution.problem)
    language, lines = problem.language, []
    for frame, is_used in ((NUMBERS, True), (UNUSED, False)):
        leaves = [given.leaf for index, given in enumerate(problem.givens) if (index in used) == is_used]
        if leaves:
            numbers = COMMA.say(language).join(given_amount(leaf, language).text for leaf in leaves)
            lines.append(frame.say(language, numbers=numbers))
    for given in problem.givens:  # 2 ft 6 in, or 2,5
        typed, read = problem.text[slice(*given.span)], given_amount(given.leaf, language).text
        if re.search(r"\d", typed) and _digits(given.leaf.literal) not in _digits(typed):
            lines.append(READ_AS.say(language, typed=typed, read=read))
    if uses_pi(execution.tree):
        lines.append(STATED_PI.say(language, value=problem.pi) if problem.pi else EXACT_PI.say(language))
    return lines + [STATED_ROOT.say(language, radicand=radicand, value=value) for radicand, value in problem.roots]


def _digits(number: str) -> str:
    return re.sub(r"pi|sqrt|[√,]", "", number).replace("−", "-")
