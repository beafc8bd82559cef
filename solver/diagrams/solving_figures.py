"""A figure and its question to a `Solution`, which is `solved` only if nothing in either is in doubt."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from kg.tables import Words
from solver.deciding.decision import refusal
from solver.diagrams.diagram import Diagram
from solver.diagrams.figure_working import FigureWorking, work_out
from solver.diagrams.reasoning.brief import brief_of
from solver.diagrams.seeing.interpretations import Interpretation, interpretations
from solver.diagrams.seeing.sighting import look_at
from solver.diagrams.seeing.solids.measuring import solid_interpretations
from solver.errors import MAX_CHARACTERS, InputError
from solver.pictures.opening import pixels_of
from solver.problem import Problem
from solver.reading.cues import needs_picture
from solver.reading.reader import language_of
from solver.solution import Finding, Reading, Reason, Solution
from solver.trees.execution import Execution
from solver.trees.nodes import size

MAX_PICTURES = 4
MAX_TRIED = 12  # ways of attaching the labels
WORK = 1200  # fewer are tried on a figure with many points, since the time for each grows with their square
RIVAL = 0.7  # a reading that costs no more than this over the best one is a rival
FAR_FETCHED = 1.2  # a reading that costs this much over the labels' likeliest places is doubted
HOPELESS = 3.5
DISTORTED = 32  # degrees
INCONSISTENT, ASSUMING, LENGTHY = 1.5, 0.9, 0.02  # added to a reading's cost

# Each check, in the words for passing it and for failing it.
CHECKS = {
    "figure_lines": (
        Words("I made out all of the drawing.", "图形的每一部分我都看清了。"),
        Words("There is a part of the drawing that I couldn't make out.", "图形有一部分我没看清。"),
    ),
    "figure_labels": (
        Words("Every label in the figure has its place.", "图中的每个标注都找到了位置。"),
        Words("I don't know what “{what}” in the figure belongs to.", "我不知道图中的“{what}”标的是哪里。"),
    ),
    "figure_print": (
        Words("Every label was clear to read.", "每个标注都看得很清楚。"),
        Words("I may have misread “{what}” in the figure.", "图中的“{what}”我可能看错了。"),
    ),
    "figure_words": (
        Words("I used all that the question says.", "题目里的话我都用上了。"),
        Words("I'm not sure what “{what}” means for this figure.", "我不确定“{what}”在这个图里指什么。"),
    ),
    "figure_consistent": (
        Words("The figure's numbers agree with each other.", "图中的数据互相吻合。"),
        Words("The figure's numbers don't agree with each other, as I read them.", "按我读到的，图中的数据互相矛盾。"),
    ),
    "figure_marked": (
        Words("The working needs no guess from how the figure looks.", "计算不需要凭图形的样子去猜。"),
        Words(
            "I had to go by how the figure looks: something that seems equal, square or parallel isn't marked so.",
            "我只能凭图形的样子判断：有些看起来相等、垂直或平行的地方，图中并没有标明。",
        ),
    ),
    "figure_likeness": (
        Words("The numbers suit the drawing.", "数据和图形的样子相符。"),
        Words(
            "The numbers don't suit the drawing, so I may have misread one.", "数据和图形的样子不太相符，我可能看错了。"
        ),
    ),
    "figure_rival": (
        Words("The labels can only be read in one way.", "图中的标注只有一种读法。"),
        Words("A label could belong to another part of the figure.", "有的标注也可能标的是图中别的地方。"),
    ),
}
TOO_MANY = Words("That is more than my limit of 4 pictures for one problem.", "一道题的图片不能超过4张。")
ONE_OF_SEVERAL = Words("I used only one of the pictures.", "我只用到了其中一张图片。")
WORDS_ALONE = Words(
    "I couldn't use the picture, so this comes from the words alone.",
    "我用不上这张图片，这个结果只是根据文字算出来的。",
)
NO_QUESTION = Words("Type what to find in this figure, such as its area.", "请输入要求什么，比如这个图形的面积。")
UNDETERMINED = Words(
    "What I can see in the figure isn't enough to answer that. Check its labels.",
    "凭我在图中看到的内容还算不出来，请检查图中的标注。",
)


@dataclass(frozen=True)
class _Candidate:
    working: FigureWorking
    reading: Reading
    seen: Interpretation
    cost: float

    def agrees_with(self, other: "_Candidate") -> bool:
        pairs = zip(self.reading.answers, other.reading.answers, strict=False)
        return all(math.isclose(one.unrounded, another.unrounded, rel_tol=1e-6) for one, another in pairs)


def solve_diagram(diagram: Diagram, text: str) -> Solution:
    """For a diagram that a person or a generator made. Raises InputError if the text can't be read."""
    return _decide([Interpretation(diagram, 0)], text)


def solve_figure(picture: bytes, text: str) -> Solution:
    """The solution's problem holds the diagram that was seen, even if it is refused.

    Raises InputError if the text can't be read, or if the picture is damaged, blank or of something else.
    """
    brief = brief_of(text)
    sighting = look_at(pixels_of(picture))
    solids = solid_interpretations(sighting, brief.solids) if brief.is_about_solid else []
    return _decide(solids or interpretations(sighting, "numbered" in brief.says), text)


def solve_with_pictures(text: str, pictures: Sequence[bytes], from_words: Callable[[str], Solution]) -> Solution:
    """Raises nothing. A picture may be only an illustration, so if no figure gives an answer, the words may."""
    problem = Problem(text, language_of(text[:MAX_CHARACTERS]))
    if len(pictures) > MAX_PICTURES:
        return refusal(problem, Reason("too_many_pictures", TOO_MANY))
    solutions = []
    for picture in pictures:
        try:
            solutions.append(solve_figure(picture, text))
        except InputError as error:
            solutions.append(refusal(problem, Reason(error.code, error.words)))
    best = max(solutions, key=lambda solution: (solution.confidence, solution.problem.diagram is not None))
    if best.status == "solved" and len(pictures) > 1:
        return replace(best, status="unsure", reason=Reason("several_pictures", ONE_OF_SEVERAL))
    is_unused = best.reason is not None and best.reason.code in ("figure_undetermined", "no_figure")
    if is_unused and not needs_picture(text) and (worded := from_words(text)).status == "solved":
        return replace(worded, status="unsure", reason=Reason("picture_unused", WORDS_ALONE))
    return best


def _decide(options: list[Interpretation], text: str) -> Solution:
    candidates = sorted(_candidates(options, text), key=lambda candidate: candidate.cost)
    if not candidates:
        reason = Reason("figure_undetermined", UNDETERMINED) if text.strip() else Reason("no_question", NO_QUESTION)
        return Solution("refused", work_out(options[0].diagram, text).problem, (), 0.0, reason)
    best = candidates[0]
    distinct = [one for place, one in enumerate(candidates) if not any(map(one.agrees_with, candidates[:place]))]
    has_rival = any(other.cost < best.cost + RIVAL for other in distinct[1:])
    is_unlike = best.seen.is_strained or (best.seen.diagram.size is not None and best.working.distortion > DISTORTED)
    doubts = {
        "figure_lines": not best.seen.is_whole,
        "figure_rival": has_rival or best.seen.cost > options[0].cost + FAR_FETCHED,
        "figure_likeness": is_unlike,
    }
    findings = tuple(_findings(best.working, doubts))
    failed = next((finding for finding in findings if not finding.passed), None)
    weights = [math.exp(2 * (best.cost - other.cost)) for other in distinct]
    shares = [weight / sum(weights) * (0.6 if failed else 1) for weight in weights]
    readings = tuple(replace(one.reading, confidence=share) for one, share in zip(distinct[:3], shares, strict=False))
    why = Reason(failed.code, failed.words) if failed else None
    return Solution("unsure" if failed else "solved", best.reading.problem, readings, shares[0], why, findings=findings)


def _candidates(options: list[Interpretation], text: str) -> Iterator[_Candidate]:
    least = options[0].cost + HOPELESS
    for option in options[: max(2, min(MAX_TRIED, WORK // max(len(options[0].diagram.points), 1) ** 2))]:
        if option.cost > least + RIVAL:
            return
        working = work_out(option.diagram, text)
        with suppress(InputError):
            reading = working.tree and Reading.of(Execution(working.tree, working.problem), source="deduction")
            if reading and all(check.passed for check in reading.checks):
                cost = (
                    option.cost
                    + INCONSISTENT * (not working.is_consistent)
                    + ASSUMING * working.assumes
                    + LENGTHY * size(reading.tree)
                )
                least = min(least, cost)
                yield _Candidate(working, reading, option, cost)


def _findings(working: FigureWorking, doubts: dict[str, bool]) -> Iterator[Finding]:
    labels = working.problem.diagram.labels if working.problem.diagram else ()
    faults = {
        "figure_labels": [labels[place].text for place in working.loose],
        "figure_print": [label.text for label in labels if label.doubtful],
        "figure_words": [
            *working.left_over,
            *(working.problem.words_at(doubt.span) for doubt in working.problem.doubts),
        ],
        "figure_consistent": [""] * (not working.is_consistent),
        "figure_marked": [""] * working.assumes,
    } | {code: [""] * is_doubted for code, is_doubted in doubts.items()}
    for code, found in faults.items():
        passed, failed = CHECKS[code]
        yield Finding(code, not found, failed.filled(what=Words(found[0], found[0])) if found else passed)
