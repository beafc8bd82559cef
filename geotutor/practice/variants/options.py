"""The options of a multiple choice, which follow its answer when the numbers change."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from geotutor.practice.variants.numerals import WrittenNumber, numeral_of, respelled, with_value
from solver.explaining.final_answers import final_answers
from solver.problem import Choice, Given, Problem
from solver.trees.execution import Execution


def can_follow(execution: Execution) -> bool:
    """Whether just one option is the answer, and each is one plain number or none: "none of these" may stay."""
    problem = execution.problem
    is_plain = all(_numeral(choice, problem) or not choice.values for choice in problem.choices)
    return is_plain and len(execution.answers) == 1 and all(execution.values) and bool(_letter(execution))


def with_new_options(old: Execution, new: Execution, random: Random) -> Execution | None:
    """Each wrong option stands to the new answer as it stood to the old, and the letters are dealt again."""
    problem, letter = new.problem, _letter(old)
    numbered = {choice: numeral for choice in problem.choices if (numeral := _numeral(choice, problem))}
    right = next(choice for choice in numbered if choice.letter == letter)
    factor = Fraction(new.values[0] / old.values[0]).limit_denominator(10**6)
    answer = numbered[right].value * factor
    if not numbered[right].can_write(answer):  # it was rounded
        answer = round(Fraction(new.values[0]), numbered[right].places)
    values = {}
    for choice, numeral in numbered.items():
        scaled, shifted = numeral.value * factor, numeral.value + answer - numbered[right].value
        ways = [answer] if choice == right else [scaled, shifted, round(scaled, numeral.places)]
        if not (value := next(filter(numeral.can_write, ways), None)):
            return None
        values[choice] = value
    bodies = {choice: _body(choice, numbered[choice], value, problem) for choice, value in values.items()}
    if len({with_value(choice.values[0], value) for choice, value in values.items()}) < len(values):
        return None
    sources = list(numbered)
    if not any(sign in body for body in bodies.values() for sign in "$\\"):  # markup may reach outside an option
        random.shuffle(sources)
    dealt = dict(zip(numbered, sources, strict=True))
    choices = tuple(
        replace(choice, values=(with_value(dealt[choice].values[0], values[dealt[choice]]),))
        if choice in dealt
        else choice
        for choice in problem.choices
    )
    edits = {choice.span: bodies[source] for choice, source in dealt.items()}
    variant = Execution(new.tree, respelled(replace(problem, choices=choices), edits))
    return variant if any(_letter(variant) == choice.letter for choice in dealt if dealt[choice] == right) else None


def _letter(execution: Execution) -> str:
    return final_answers(execution)[0].choice


def _numeral(choice: Choice, problem: Problem) -> WrittenNumber | None:
    return numeral_of(Given(choice.values[0], choice.span), problem.text) if len(choice.values) == 1 else None


def _body(choice: Choice, numeral: WrittenNumber, value: Fraction, problem: Problem) -> str:
    written = numeral.write(value, bool(choice.values[0].unit.dimension.money))
    return problem.text[choice.span[0] : numeral.span[0]] + written + problem.text[numeral.span[1] : choice.span[1]]
