"""The class report as CSV. It starts with a byte-order mark, without which Excel garbles Chinese."""

from collections.abc import Iterable, Sequence

from geotutor.exporting import csv_text
from geotutor.marking.misconceptions import mistake_name
from geotutor.teacher.report import OUTCOMES, AssignmentReport, SkillReport
from kg.formulas import FORMULAS
from kg.tables import Language, Words

RESULT_COLUMNS = Words(
    "Student|Number|Problem|Result|Wrong tries|First wrong answer|Misconception",
    "学生|题号|题目|结果|答错次数|首次错误答案|错误类型",
)


def results_csv(report: AssignmentReport, language: Language) -> bytes:
    """A row for each student and problem."""
    rows: list[Sequence[object]] = [RESULT_COLUMNS.say(language).split("|")]
    for student, name in report.names.items():
        for problem in report.problems:
            result = report.result(student, problem)
            mistake = result.first_mistake or result.last_mistake
            rows.append(
                [
                    *(name, problem.number, problem.question.problem.text, OUTCOMES[result.outcome].say(language)),
                    *(result.wrong_tries, result.first_wrong, mistake and mistake_name(mistake, language)),
                ]
            )
    return _file(rows)


def skills_csv(report: SkillReport, language: Language) -> bytes:
    """A row for each student. A formula that they haven't tried is blank."""
    skills = report.skills
    header = [Words("Student", "学生").say(language), *(FORMULAS[skill].label.say(language) for skill in skills)]
    rows = (
        [name, *(round(levels[skill], 2) if skill in levels else None for skill in skills)]
        for name, levels in zip(report.names.values(), report.mastery.values(), strict=True)
    )
    return _file([header, *rows])


def _file(rows: Iterable[Sequence[object]]) -> bytes:
    return csv_text(rows).encode("utf-8-sig")
