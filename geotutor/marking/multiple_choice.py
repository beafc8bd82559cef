"""Reading the letter of a multiple choice from an answer: "B", "(b)", "I think it's B", "选B"."""

import re

from solver.errors import MAX_CHARACTERS
from solver.problem import Choice, Problem
from solver.reading.tidy import tidy

_LEAD = r"(?:i think|it's|it is|the|my|answer|ans|option|choice|letter|is|答案|答|[我应选是为择项]|[ :=])*+"
LETTER = re.compile(rf"{_LEAD}\(?(?P<letter>[a-e])(?:\)|[.。:、,]|$| (?=[-\d($£€¥π√]))(?P<rest>.*)", re.I)


def chosen_letter(typed: str, problem: Problem) -> tuple[str, str] | None:
    """The letter in capitals and any value typed after it, or None if the answer doesn't choose one of the options."""
    found = problem.choices and len(typed) <= MAX_CHARACTERS and LETTER.fullmatch(tidy(typed).text)
    if not found or not re.fullmatch(r"[ .。!]*|\W*[\dπ√].*", found["rest"]):
        return None
    letter = found["letter"].upper()
    return (letter, found["rest"]) if any(choice.letter.upper() == letter for choice in problem.choices) else None


def text_of(choice: Choice, problem: Problem) -> str:
    """What an option says, without its letter."""
    text = tidy(problem.words_at(choice.span)).text
    return re.sub(rf"^\(?{re.escape(choice.letter)}(?:[.):、] ?| )", "", text, flags=re.I)
