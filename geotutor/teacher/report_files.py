"""The class report as CSV. It starts with a byte-order mark, without which Excel garbles Chinese."""

from collections.abc import Iterable, Sequence
from functools import cache

from geotutor.exporting import csv_text
from geotutor.marking.misconceptions import mistake_name
from geotutor.question import key_lines
from geotutor.store import Actor, Store
from geotutor.student.part_marks import part_marks
from geotutor.teacher.papers import VERDICT_SIGNS, Paper, papers_of
from geotutor.teacher.report import OUTCOMES, AssignmentReport, SkillReport
from kg.formulas import FORMULAS
from kg.tables import Language, Words

RESULT_COLUMNS = Words(
    "Student|Number|Problem|Result|Wrong tries|First wrong answer|Misconception|"
    "Right answer|Last answer|All that they typed|Parts|Teacher's mark|Comment|Late|Score|Out of",
    "学生|题号|题目|结果|答错次数|首次错误答案|错误类型|正确答案|最后的答案|全部作答|各小题|老师的批改|评语|迟交|得分|总分",
)
YES = Words("yes", "是")


def results_csv(store: Store, actor: Actor, report: AssignmentReport, language: Language) -> bytes:
    """A row for each student and problem, with the numbers that this student was given."""
    rows: list[Sequence[object]] = [RESULT_COLUMNS.say(language).split("|")]
    papers, key_for = papers_of(store, actor, report), cache(key_lines)
    for student, name in report.names.items():
        score = report.score(student)
        for problem in report.problems:
            standing = report.standing(student, problem)
            paper = papers.get((student, problem.id)) or Paper(student, problem, problem.question, (), standing)
            result, mark, key = standing.result, standing.mark, key_for(paper.given)
            mistake = result.first_mistake or result.last_mistake
            parts = part_marks(paper.given, paper.moves) if len(key) > 1 else ()
            signs = (f"{part.key.heading} {VERDICT_SIGNS.get(part.verdict or '', '·')}" for part in parts)
            rows.append(
                [
                    *(name, problem.number, paper.given.problem.text, OUTCOMES[standing.grade].say(language)),
                    *(result.wrong_tries, result.first_wrong, mistake and mistake_name(mistake, language)),
                    *("; ".join(key), paper.answer, "\n".join(paper.transcript(language)), "; ".join(signs)),
                    *(mark and mark.outcome and OUTCOMES[mark.outcome].say(language), mark and mark.comment),
                    *(YES.say(language) * report.is_late(student, problem), score.right, score.out_of),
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
