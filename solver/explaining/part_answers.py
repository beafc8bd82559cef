"""How each question of a problem fared: its letter, its label, its answer and its status."""

from dataclasses import dataclass

from solver.explaining.final_answers import final_answers
from solver.solution import Solution, Status


@dataclass(frozen=True)
class PartAnswer:
    letter: str  # as printed, without brackets; empty if it has none
    label: str
    text: str  # empty if it has no answer
    status: Status


def part_answers(solution: Solution) -> list[PartAnswer]:
    """From the best reading. None, unless the problem asks more than one question."""
    if not solution.readings or not solution.parts:
        return []
    problem, finals = solution.problem, final_answers(solution.readings[0].execution)
    # A doubt that belongs to no one part, or to an answer that no part claims, holds for them all.
    is_blamed = any(part.status == "unsure" for part in solution.parts)
    is_only_unanswered = all(found.passed or found.code == "unanswered" for found in solution.findings)
    has_gap = any(part.answer is None for part in solution.parts)
    is_all_doubted = solution.status != "solved" and not is_blamed and not (has_gap and is_only_unanswered)
    answers = []
    for asked, part in zip(problem.asked, solution.parts, strict=True):
        final = next((one for one in finals if part.answer in one.places), None)
        if final is None:
            question = problem.words_at(asked.span).strip() if asked.span else ""
            answers += [PartAnswer(asked.part, asked.label or question, "", "refused")] * (asked.form != "y")
        elif part.answer == final.places[0]:
            text = f"{final.choice}. " * bool(final.choice) + final.text
            status = "unsure" if is_all_doubted else part.status
            answers.append(PartAnswer(asked.part, asked.label or final.label, text, status))
    return answers if len(answers) > 1 and len(solution.answers) <= len(solution.parts) else []
