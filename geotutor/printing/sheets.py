"""What goes on a worksheet and on its key. The templates beside this file lay it out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from jinja2 import Environment, PackageLoader, StrictUndefined

from geotutor.figures import Figure, figures_of, figures_to_pose
from geotutor.practice.reuse import has_worked_number
from geotutor.question import Question, data_address, execution_of, key_lines, key_parts
from kg.tables import Language, Words
from solver.errors import InputError
from solver.explaining.steps import Step, worked_steps
from solver.trees.nodes import Call, walk

VERSIONS = "ABCD"
LEAST_ROOM, ROOM_FOR_A_STEP, MOST_ROOM = 22, 9, 67  # millimetres
TOO_MANY_VERSIONS = Words("A worksheet has from one to four versions.", "练习卷可以有一到四份。")

TEMPLATES = Environment(
    loader=PackageLoader("geotutor.printing", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True)
class Printed:
    question: Question
    figures: list[Figure] = field(default_factory=list)
    room: int = LEAST_ROOM + 2 * ROOM_FOR_A_STEP
    answers: list[str] = field(default_factory=list)  # on a worksheet, what to call each blank
    working: list[Step] = field(default_factory=list)


def worksheet(title: str, versions: Sequence[Sequence[Question]], language: Language) -> str:
    return _page("worksheet.html", title, [list(map(_posed, version)) for version in versions], language)


def worked_key(title: str, versions: Sequence[Sequence[Question]], language: Language) -> str:
    return _page("key.html", title, [list(map(_worked, version)) for version in versions], language)


def _posed(question: Question) -> Printed:
    blanks = [part.heading for part in key_parts(question)]
    if not (execution := execution_of(question)):
        return Printed(question, answers=blanks)
    steps = len({node for _, node in walk(execution.tree) if isinstance(node, Call)})
    # Her own picture says it better, and a number that she worked out herself is a step of the answer.
    is_drawn = not (question.pictures or has_worked_number(execution.tree))
    figures = figures_to_pose(execution) if is_drawn else []
    return Printed(question, figures, min(LEAST_ROOM + ROOM_FOR_A_STEP * steps, MOST_ROOM), blanks)


def _worked(question: Question) -> Printed:
    if not (execution := execution_of(question)):
        return Printed(question, answers=key_lines(question))
    figures = [] if question.pictures else figures_of(execution)
    return Printed(question, figures, answers=key_lines(question), working=worked_steps(execution))


def _page(template: str, title: str, versions: list[list[Printed]], language: Language) -> str:
    if not 1 <= len(versions) <= len(VERSIONS):
        raise InputError("versions", TOO_MANY_VERSIONS)
    return TEMPLATES.get_template(template).render(
        title=title,
        versions=dict(zip(VERSIONS, versions, strict=False)),
        language=language,
        say=lambda en, zh: Words(en, zh).say(language),
        address=data_address,
    )
