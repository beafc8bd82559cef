"""What a language model's diagram makes of a figure that the tutor was not sure of."""

from dataclasses import replace

from kg.tables import Words
from solver.consulting.drawings import SentPicture, labelled_numbers
from solver.consulting.judging import GIVES_ORDERS, ORDERS, UNCALIBRATED, UNCONFIRMED, Trust, agree
from solver.deciding.decision import MAX_READINGS
from solver.diagrams.diagram import Diagram
from solver.diagrams.solving_figures import solve_diagram
from solver.solution import Finding, Reason, Solution

# Doubts about what is printed where, which a second pair of eyes can settle. A model shares our other temptations: to
# see a mark where a corner only looks square, and to drop a label that doesn't fit.
OF_SIGHT = ("figure_labels", "figure_print", "figure_lines", "figure_rival", "figure_likeness")

WE_AGREE = Words(
    "The language model and I read the picture separately, and reached the same answer.",
    "语言模型和我各自看图，得出的答案相同。",
)


def judged_figure(offline: Solution, diagram: Diagram, picture: SentPicture, trust: Trust) -> Solution:
    """Only our own reading of the picture can confirm it: the Test has no pictures, so it vouches for no samples."""
    text = offline.problem.text
    drawn = _solved(diagram, text)
    if not drawn.readings:
        return offline
    others = [own for own in offline.readings if not agree(own, drawn.readings[0])]
    if trust != "passed" and offline.readings and len(others) == len(offline.readings):
        return replace(offline, readings=(*offline.readings[: MAX_READINGS - 1], *drawn.readings))
    reason = drawn.reason
    if ORDERS.search(f"{text}\n{picture.printed}"):
        reason = Reason("orders", GIVES_ORDERS)
    if not reason and trust != "failed" and _confirms(offline, drawn, diagram):
        sure = _solved(replace(diagram, size=None), text)  # so that it is still solved when it is opened again
        return replace(sure, findings=(*sure.findings, Finding("second_opinion", True, WE_AGREE)))
    readings = (*drawn.readings, *others)[:MAX_READINGS]
    return replace(drawn, status="unsure", readings=readings, reason=reason or Reason("doubt", UNCONFIRMED))


def _solved(diagram: Diagram, text: str) -> Solution:
    solution = solve_diagram(diagram, text)
    readings = (replace(one, confidence=UNCALIBRATED, source="language_model") for one in solution.readings)
    return replace(solution, readings=tuple(readings), confidence=UNCALIBRATED)


def _confirms(offline: Solution, drawn: Solution, diagram: Diagram) -> bool:
    seen = offline.problem.diagram
    if not (seen and offline.readings and agree(offline.readings[0], drawn.readings[0])):
        return False
    leaves_nothing_out = labelled_numbers(seen) <= labelled_numbers(diagram)
    return leaves_nothing_out and all(finding.passed or finding.code in OF_SIGHT for finding in offline.findings)
