"""Whether a problem's own numbers are impossible. A tree that fails its checks may only be the wrong tree."""

import re
from itertools import permutations

from kg.tables import Words
from solver.deciding.candidates import Beam, Candidate
from solver.problem import Problem
from solver.reading.roles import roles_of
from solver.trees.nodes import Call, is_call

DIFFERENCE = re.compile(r"differ|\bhow \w+ (?:\w+ )?(?:more|less|fewer|\w+er)\b|相差|比", re.I)
DISAGREE = Words("These measurements can't all be true of one shape.", "这些数据互相矛盾，这样的图形不存在。")
SUSPECTED = Words(
    "The working that seemed likeliest to me comes out impossible. Check the numbers; or I may have misunderstood.",
    "按我觉得最可能的解法，结果不成立。请检查数据，也可能是我理解错了。",
)
INSIDE_OUT = Words(
    "This shape can't exist: the inner measurement must be smaller than the outer one.",
    "这样的图形不存在：内圈的尺寸必须比外圈的小。",
)
LONG_LEG = Words(
    "This shape can't exist: the hypotenuse must be the longest side of a right triangle.",
    "这样的图形不存在：斜边必须是直角三角形中最长的边。",
)


def impossibility(beam: Beam) -> Words | None:
    """Why the givens are impossible, if deduction vouches for the facts that are blamed."""
    account, deduced = beam.account, beam.deduced
    if account.is_bare_sum:
        return None
    if contradiction := _contradiction(beam.problem):
        return contradiction
    if account.is_literal and account.contradiction:
        return DISAGREE
    if not (account.is_complete and deduced and _blames_givens(deduced)) or account.is_implied:
        return None
    return deduced.failures[0].words if not beam.pools or _likeliest_blames(beam) or _is_plain(beam) else None


def suspected_impossibility(beam: Beam) -> Words | None:
    """The likeliest trees say that the givens are impossible. An unlikely tree must not then be called solved."""
    if not _likeliest_blames(beam):
        return None
    # The model never sees values, so it can't know which of two results is larger.
    tree = beam.candidates[0].tree
    is_difference = is_call(tree, "-") and DIFFERENCE.search(beam.problem.masked)
    is_reversed = is_difference and any(pool.best.tree == Call("-", tree.args[::-1]) for pool in beam.pools)
    return None if is_reversed else SUSPECTED


def _is_plain(beam: Beam) -> bool:
    """One formula on the text's own numbers leaves no room for a slip of deduction's."""
    tree = beam.account.tree
    return beam.account.is_literal and tree is not None and not any(argument.args for argument in tree.args)


def _blames_givens(candidate: Candidate) -> bool:
    return bool(candidate.failures) and all(check.blames_givens for check in candidate.failures)


def _likeliest_blames(beam: Beam) -> bool:
    blamed = sum(candidate.probability for candidate in beam.candidates if _blames_givens(candidate))
    surviving = sum(pool.probability for pool in beam.pools)
    return bool(beam.candidates) and _blames_givens(beam.candidates[0]) and blamed >= 2 * surviving


def _contradiction(problem: Problem) -> Words | None:
    """Givens that contradict their own names. A model tends to swap them quietly, and then every check passes."""
    named = [(role, given.leaf) for role, given in zip(roles_of(problem), problem.givens, strict=True) if role.quantity]
    if (
        len(named) != 2
        or len(problem.givens) > 3
        or re.search(r"比|之和|的和|\b(?:than|times|sum|together)\b", problem.masked)
    ):
        return None  # they may belong to different shapes, or be relations and not sizes
    for (role, leaf), (other_role, other) in permutations(named):
        is_comparable = leaf.unit.dimension == other.unit.dimension
        if is_comparable and leaf.value * leaf.unit.size >= other.value * other.unit.size:
            if (role.side, other_role.side) == ("inner", "outer") and role.quantity == other_role.quantity:
                return INSIDE_OUT
            if (role.quantity, other_role.quantity) == ("leg", "hypotenuse"):
                return LONG_LEG
    return None
