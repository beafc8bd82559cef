"""Whether a tree allows for one word that turns a problem round: "externally", "perpendicular to", "reflex"."""

import re

from solver.problem import Span
from solver.trees.execution import Execution
from solver.trees.nodes import Number, is_call, walk

EXTERNALLY = re.compile(r"\bexternal(?:ly| division)\b|外分", re.I)
PERPENDICULAR = re.compile(r"\b(?:perpendicular|normal|orthogonal|at right angles) (?:to|bisector)\b|⊥|垂直", re.I)
SLOPE = re.compile(r"slope|gradient|斜率", re.I)
MAJOR = re.compile(r"\bmajor(?= (?:arc|sector|segment))|优弧", re.I)
PARTS_OF_CIRCLE = ("arc_length", "sector_area", "sector_perimeter", "segment_area")
DEGREES = {"acute": (0, 90), "obtuse": (90, 180), "reflex": (180, 360)}
SIZED_ANGLE = re.compile(rf"(?:(?:size|measure|value) of )?(?:the |its |each )?({'|'.join(DEGREES)}) (?:angle|∠)", re.I)


def ignored_qualifier(execution: Execution) -> Span | None:
    """The word, if the tree can't be right with it."""
    return _without_minus(execution) or _misfitting_angle(execution)


def _without_minus(execution: Execution) -> Span | None:
    """An external ratio, a perpendicular's slope and a major arc each need a minus that the givens don't have."""
    problem, nodes = execution.problem, [node for _, node in walk(execution.tree)]
    numbers = [node for node in nodes if isinstance(node, Number)]
    if any(is_call(node, "-") for node in nodes) or any(leaf.size < 0 and not leaf.given for leaf in numbers):
        return None
    questions = [asked.span for asked in problem.asked if asked.span]
    found = None
    if any(is_call(node, "section_coordinate") for node in nodes):
        found = EXTERNALLY.search(problem.text)
    elif any(is_call(node, "slope") for node in nodes):
        is_used = SLOPE.search(problem.text) or is_call(execution.tree, "solve")
        is_spare = re.search("parallel|∥|平行", problem.text, re.I) or len(execution.targets) > 1
        found = PERPENDICULAR.search(problem.text) if is_used and not is_spare else None
    elif is_call(execution.tree, *PARTS_OF_CIRCLE) and questions:
        angle = execution.tree.args[-1]
        if isinstance(angle, Number) and angle.size < 180:
            found = MAJOR.search(problem.text, *questions[-1])
    return found.span() if found else None


def _misfitting_angle(execution: Execution) -> Span | None:
    """The reflex angle that is asked for can't be 70°."""
    for target, value in zip(execution.targets, execution.values, strict=True):
        asked = target.asked
        if (sized := SIZED_ANGLE.match(asked.label)) and asked.span and str(target.unit) == "deg":
            least, most = DEGREES[sized[1].lower()]
            said = re.compile(sized[1], re.I).search(execution.problem.text, *asked.span)
            if said and not least < value < most:
                return said.span()
    return None
