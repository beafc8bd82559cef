"""The decision. Saying "I'm not sure" is better than being confidently wrong."""

import re
from itertools import permutations

from kg.tables import Words
from solver.deciding.candidates import Beam, Candidate
from solver.deciding.features import evidence
from solver.deciding.reranker import UNCALIBRATED_THRESHOLD, Reranker
from solver.errors import InputError
from solver.problem import Problem
from solver.reading.cues import has_no_question
from solver.reading.roles import CUE, roles_of
from solver.solution import Reading, Reason, Solution
from solver.trees.nodes import Call, is_call, node_at

MAX_READINGS = 3
LEAST_OFFERED = 0.01  # a reading less likely than this would only distract
WORTH_A_WARNING = 0.05  # the chance that the problem has no answer at all
OTHER_WORD = re.compile(
    r" ?(?!(?:and|or|by|its?|the|with|is|so|if|what\w*|how|find|more|less|\w+er)\b)[a-zµμ]{2}|[尺寸丈里]"
)
DIFFERENCE = re.compile(r"differ|\bhow \w+ (?:more|less|fewer|\w+er)\b|相差|比", re.I)

REFUSALS = {
    "none.missing": Words(
        "Something that I need seems to be missing. "
        "Check that every measurement is there, and that the problem asks a question.",
        "题目好像缺少条件。请检查数据是否齐全，有没有写出要求什么。",
    ),
    "none.figure": Words(
        "This problem needs a picture, and I can't see pictures. Describe the shape in words, with its measurements.",
        "这道题需要看图，可是我看不到图。请用文字说明图形和它的尺寸。",
    ),
    "none.scope": Words(
        "This is maths that I can't do. I work out lengths, areas, volumes, angles and everyday sums; "
        "I don't draw, explain, prove or do trigonometry.",
        "这类题我不会做。我会算长度、面积、体积、角度和日常应用题，但不会作图、说理、证明或三角函数。",
    ),
    "none.not_a_problem": Words(
        "That doesn't look like a maths problem. Give me some measurements and a question.",
        "这看起来不是一道数学题。请写出已知的数据和要求的问题。",
    ),
}
NO_TREE = Words(
    "I couldn't find working that makes sense for this. Try shorter sentences, with a unit beside each number.",
    "我没有找到讲得通的解法。请试着把句子写短一些，并给每个数写上单位。",
)
DOUBT = Words("I'm not sure that I understood this problem.", "我不确定自己有没有理解这道题。")
MAY_HAVE_NO_ANSWER = Words(
    "I'm not sure about this one. A measurement may be missing, or it may be maths that I can't do.",
    "这道题我没有把握。它可能缺少条件，也可能是我不会做的题型。",
)
NO_QUESTION = Words("I can't find a question here, so I can only guess.", "我没有找到问题，只能猜你想求什么。")
UNIT_DOUBT = Words("I'm not sure that I read the units correctly.", "我不确定自己有没有读对单位。")
INSIDE_OUT = Words(
    "This shape can't exist: the inner measurement must be smaller than the outer one.",
    "这样的图形不存在：内圈的尺寸必须比外圈的小。",
)
LONG_LEG = Words(
    "This shape can't exist: the hypotenuse must be the longest side of a right triangle.",
    "这样的图形不存在：斜边必须是直角三角形中最长的边。",
)


def decide(beam: Beam, reranker: Reranker | None, may_be_sure: bool = True) -> Solution:
    problem, pools = beam.problem, beam.pools
    if impossible := _impossibility(beam):
        return refusal(problem, Reason("impossible", impossible))
    if not pools:
        return refusal(problem, Reason("no_tree", NO_TREE))
    confidences = reranker.confidences(evidence(beam)) if reranker else [min(pool.probability, 1) for pool in pools]
    ranked = sorted(zip(confidences, pools, strict=True), key=lambda item: -item[0])
    confidence, best = ranked[0][0], ranked[0][1].best
    if not best.execution:
        return refusal(problem, Reason(str(best.tree).removeprefix("none."), REFUSALS[str(best.tree)]), confidence)
    try:
        first = Reading.of(best.execution, confidence)
    except InputError as error:
        return refusal(problem, Reason(error.code, error.words))
    readings = [first]
    for chance, pool in ranked[1:]:
        if len(readings) < MAX_READINGS and pool.best.execution and chance >= LEAST_OFFERED:
            try:
                readings.append(Reading.of(pool.best.execution, chance))
            except InputError:
                continue
    reason = Reason("no_question", NO_QUESTION) if has_no_question(problem.masked) else doubt_about(best)
    is_sure = may_be_sure and confidence >= (reranker.threshold if reranker else UNCALIBRATED_THRESHOLD)
    if not reason and not is_sure:
        may_have_none = any(not pool.best.execution and chance >= WORTH_A_WARNING for chance, pool in ranked)
        reason = Reason("doubt", MAY_HAVE_NO_ANSWER if may_have_none else DOUBT)
    return Solution("unsure" if reason else "solved", problem, tuple(readings), confidence, reason)


def refusal(problem: Problem, reason: Reason, confidence: float = 1.0) -> Solution:
    return Solution("refused", problem, (), confidence, reason)


def doubt_about(candidate: Candidate) -> Reason | None:
    """A reason not to call an answer solved, however likely its tree."""
    execution = candidate.execution
    if not execution:
        return None
    problem = execution.problem
    assumed = [
        node_at(execution.tree, path) for path in execution.dimensions.assumed if "length" in execution.units.measures
    ]
    # In "3 furlongs by 200 m" the 3 must not be taken for metres.
    ends = [given.span[1] for given in problem.givens if given.leaf in assumed]
    has_strange_unit = any(
        OTHER_WORD.match(problem.text, end) and not CUE.match(problem.text[end:].lstrip()) for end in ends
    )
    if has_strange_unit or ((execution.clashes or assumed) and execution.converts):
        return Reason("units", UNIT_DOUBT)
    return None


def _impossibility(beam: Beam) -> Words | None:
    """Why the givens are impossible, if the likeliest trees say that they are. An unlikely tree must not hide it."""
    if contradiction := _contradiction(beam.problem):
        return contradiction
    blaming = [c for c in beam.candidates if c.failures and all(check.blames_givens for check in c.failures)]
    surviving = sum(pool.probability for pool in beam.pools)
    if not blaming or blaming[0] is not beam.candidates[0] or sum(c.probability for c in blaming) < 2 * surviving:
        return None
    # The model never sees values, so it can't know which of two results is larger: a difference may be the wrong way
    # round. Then the fault is the tree's, and the reranker will doubt whatever is left.
    tree = blaming[0].tree
    is_difference = is_call(tree, "-") and DIFFERENCE.search(beam.problem.masked)
    if is_difference and any(pool.best.tree == Call("-", tree.args[::-1]) for pool in beam.pools):
        return None
    return blaming[0].failures[0].words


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
