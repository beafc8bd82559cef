"""The bank's problems that are fit to show a child. The bank also teaches the solver to read careless typing."""

import re
from collections import defaultdict
from difflib import get_close_matches
from fractions import Fraction
from functools import cache

from data.rows import Row, bank
from geotutor.practice.demands import Depth, outline
from geotutor.practice.variants.fixed_numbers import has_choices
from kg.formulas import FORMULAS
from kg.tables import Language
from solver.errors import InputError
from solver.evaluation import reaches
from solver.pipeline import solve_with_tree
from solver.reading.cues import needs_picture
from solver.reading.instructions import numbering
from solver.reading.reader import read_problem
from solver.trees.execution import Execution
from solver.trees.nodes import numbers_in
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind

CARELESS_SOURCES = ("as-typed",)
WELL_FORMED = {
    "en": re.compile(r"[A-Z\d].* .* .* .* .*[.?]\)?|[A-Z].*[.?] \([^()]+\)"),
    "zh": re.compile(r".*[，。].*[。？）]"),
}
CHATTY = re.compile(
    r"\b(?:i|i'?m|my|me|we|our|pl[sz]|please|help|thanks?|thx|sorry|hi|hey|hello|sir|kindly|worksheet|ok|whats|homework|u)\b|"
    r"\b(?:got|says?|said|claims?|thinks?|answered|answers|wrote|mistake|wrong)\b|"
    r"我|请问|帮|谢|怎么|咋|啥|作业|[呀啊吧呢哈嘛]|算得|算成|认为|对吗|对不对|判断",
    re.I,
)
HASTY = re.compile(
    r"\$[A-Za-z(]|\$-?[\d.]+\$|"  # LaTeX
    r"[!！\\<>^*]|\?\?|\.\.|  | [,.?]|[a-z]{3}[.?] [a-z]|[a-z][,?][A-Za-z]|(?<![A-Za-z])[cdkm]?m[23]|"
    r"\b[A-Z]{3,} [A-Z]{3,} [A-Z]{3,}|[\u4e00-\u9fff][,?]|[\u4e00-\u9fff] [\u4e00-\u9fff]|\d ?x ?\d"
)
TERMS = sorted(
    {word for formula in FORMULAS.values() for word in re.findall("[a-z]{6,}", formula.label.en)}
    | {word for f in FORMULAS.values() for slot in f.arguments for word in re.findall("[a-z]{5,}", slot.label.en)}
)


@cache
def shelf(language: Language) -> dict[tuple[str, Depth], list[tuple[Row, set[str]]]]:
    """Answerable rows, each with its formulas, under every formula that it uses. Nothing is read or run yet."""
    index = defaultdict(list)
    for row in bank():
        # A comparison's answer is a verdict, and practice marks numbers.
        if row.lang == language and row.answers and row.tree and not row.tree.startswith("compare"):
            formulas, depth = outline(row.tree)
            for formula in formulas if row.source not in CARELESS_SOURCES else ():
                index[formula, depth].append((row, formulas))
    return dict(index)


def reads_well(text: str, language: Language) -> bool:
    """Whether it is written as a textbook would write it, and stands on its own."""
    return bool(WELL_FORMED[language].fullmatch(text)) and not (
        CHATTY.search(text)
        or HASTY.search(text)
        or needs_picture(text)
        or numbering(text)
        or has_choices(text)
        or any(map(_is_misspelt_term, re.findall("[a-z]{5,}", text.lower())))
    )


def checked_execution(row: Row) -> Execution | None:
    """The row's tree on the reader's numbers, if that passes its checks and gives the stored answers."""
    try:
        problem = read_problem(row.text)
        solution = solve_with_tree(bind(parse_tree(row.tree or ""), problem), problem)
    except InputError:
        return None
    execution = solution.readings[0].execution if solution.status == "solved" else None
    if not execution or problem.language != row.lang or not reaches(execution, row.answers):
        return None
    scales = [*map(execution.units.scale, numbers_in(execution.tree)), *(target.scale for target in execution.targets)]
    return execution if all(map(_is_known_by_heart, scales)) else None


def _is_known_by_heart(scale: Fraction) -> bool:
    """Metric factors and small ones. No child should need to know that an acre is 43,560 square feet."""
    factor = max(scale, 1 / scale)
    return factor.denominator == 1 and (factor <= 144 or set(str(factor)) == {"0", "1"})


@cache
def _is_misspelt_term(word: str) -> bool:
    """Nearly a word of geometry, and not a longer form of one."""
    near = get_close_matches(word, [term for term in TERMS if term[0] == word[0]], n=1, cutoff=0.82)
    return bool(near) and not word.startswith(near[0])
