"""What a key says of a question."""

from geotutor.questions import Question
from solver.errors import InputError
from solver.explaining.values import shown_answer
from solver.trees.execution import Execution
from solver.trees.nodes import is_no_answer


def execution_of(question: Question) -> Execution | None:
    """None if it has no tree, or one without a value."""
    if question.tree is None or is_no_answer(question.tree):
        return None
    try:
        execution = Execution(question.tree, question.problem)
        return execution if execution.answers else None
    except InputError:
        return None


def key_of(execution: Execution) -> str:
    return "; ".join(shown_answer(answer, execution.problem).text for answer in execution.answers)
