"""A solution as the JSON that the command line and the API give."""

from typing import Any

from solver.explaining.final_answers import final_answers, labels_of
from solver.explaining.naming import gist
from solver.explaining.steps import comparison, worked_steps
from solver.explaining.values import shown_answer
from solver.problem import unit_name
from solver.solution import Reading, Solution


def to_json(solution: Solution) -> dict[str, Any]:
    best, *others = solution.readings or (None,)
    language, reason = solution.problem.language, solution.reason
    steps = worked_steps(best.execution) if best else []
    return {
        "status": solution.status,
        "tree": best and str(best.tree),
        "corrected": solution.is_corrected,
        "source": solution.source,
        "confidence": round(solution.confidence, 4),
        "reason": reason and reason.words.say(language),
        "reason_code": reason and reason.code,
        "answers": _answers(best) if best else [],
        "parts": [
            {"part": asked.part or None, "label": asked.label or None, "status": part.status, "answer": part.answer}
            for asked, part in zip(solution.problem.asked, solution.parts, strict=False)
        ],
        "comparison": best and comparison(best.execution),
        "steps": [
            {"title": step.title, "why": step.why, "lines": [line.text.strip() for line in step.lines]}
            for step in steps
        ],
        "checks": [
            {"name": check.name, "passed": check.passed, "text": check.words.say(language)}
            for check in (best.checks if best else ())
        ],
        "audit": [
            {
                "name": found.code,
                "passed": found.passed,
                "text": found.words.say(language),
                "spans": list(map(list, found.spans)),
            }
            for found in solution.findings
        ],
        "alternatives": [
            {
                "tree": str(other.tree),
                "confidence": round(other.confidence, 4),
                "source": other.source,
                "finds": gist(other.execution),
                "answers": _answers(other),
            }
            for other in others
            if other
        ],
        "problem": solution.problem.to_json(),
    }


def _answers(reading: Reading) -> list[dict[str, Any]]:
    """One for each number, so a point is two."""
    labels = labels_of(reading.execution)
    finals = {place: final for final in final_answers(reading.execution) for place in final.places}
    return [
        {
            "value": answer.value,
            "exact": None if answer.exact is None else str(answer.exact),
            "unit": unit_name(answer.unit),
            "text": shown_answer(answer, reading.problem).text,
            "label": labels[place],
            "part": finals[place].part or None,
            "choice": finals[place].choice or None,
        }
        for place, answer in enumerate(reading.answers)
    ]
