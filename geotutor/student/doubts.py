"""What to ask a person about the words that the audit could not account for."""

from kg.tables import Words
from solver.problem import Problem, Span

RETYPED = {  # words that may only have been mistyped or misread, so that typing them again can settle it
    "number": Words("What number should the marked words be?", "标出的地方应该是什么数？"),
    "unit": Words("What unit should the marked words be?", "标出的地方应该是什么单位？"),
    "rounding": Words("How should it round? Say it like “to 1 decimal place”.", "要怎样取近似值？例如“保留一位小数”。"),
    "lost": Words("What does the problem say at the marked place?", "标出的地方，原题写的是什么？"),
    "assumed": Words(
        "Are all its sides equal? If so, put “regular” before the word.",
        "它的各边都相等吗？如果相等，请在前面加上“正”。",
    ),
}
THINK = {
    "unanswered": Words("Can you ask the marked question by itself?", "能把标出的这一问单独问一遍吗？"),
    "role": Words("What does the marked number measure?", "标出的数量的是什么？"),
    "not_whole": Words("Should it be rounded up, or down?", "应该进一，还是去尾？"),
    "negation": Words("Do the marked words change what to find?", "标出的词会不会改变要求的量？"),
}


def retyped(problem: Problem, span: Span, words: str) -> str:
    """The problem's text, with these words in place of the marked ones."""
    return problem.text[: span[0]] + words.strip() + problem.text[span[1] :]
