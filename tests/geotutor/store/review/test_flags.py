"""Whose words reach the queue, who learns who sent them, and what goes with a student."""

import pytest

from geotutor.corrections.annotation import annotation_from
from geotutor.corrections.history import ModelReading
from geotutor.store import Forbidden
from geotutor.store.review.desk import TreeDraft
from geotutor.store.review.ordering import Filter
from solver.reading.reader import read_problem

TYPED = read_problem("My room at Quince Lane is 4 m by 3 m. How big is it?")
AREA = annotation_from(TYPED, "rectangle_area({4}, {3})")


def queued(school):
    return [row.item for row in school.store.queue.listed(school.ann, Filter(words="Quince"), "all", 0, 10)]


@pytest.fixture
def corrected(school):
    """Sam flags his own words. One annotator corrects them, and another has a draft."""
    school.store.queue.flag(school.sam, TYPED, None, "flagged", "I am Sam Quillfeather")
    [item] = queued(school)
    school.store.corrections.save(school.ann, item.id, AREA, ModelReading(None, "v1"), 0)
    school.store.queue.desk.keep_draft(school.head, item.id, TreeDraft(TYPED, "{4} +"))
    return item


@pytest.mark.parametrize("who, is_queued", [("sam", False), ("ada", False), ("head", False), ("ann", True)])
def test_an_unsure_result_is_queued_only_for_an_annotator_and_otherwise_only_counted(school, dump, who, is_queued):
    for problem in (TYPED, school.problem):
        school.store.queue.flag(getattr(school, who), problem, None, "unsure")
    assert ("Quince" in dump()) == is_queued
    assert school.store.queue.items(school.ann)[0].unsure == 1


def test_only_their_own_teacher_learns_who_flagged(school):
    flags = school.store.flags
    for _ in range(2):
        flags.tell_teacher(school.sam, TYPED, None)
    sams, meis = flags.of_students(school.ada)
    assert [(one.student_id, one.is_queued) for one in (sams, meis)] == [(school.sam.id, False), (school.mei.id, True)]
    assert (flags.of_students(school.bo), queued(school)) == ([], [])
    for outsider in (school.ann, school.mei):
        with pytest.raises(Forbidden):
            flags.of_students(outsider)
    for outsider in (school.ann, school.bo, school.sam):
        with pytest.raises(Forbidden):
            flags.mark_seen(outsider, sams.id)
    flags.mark_seen(school.ada, sams.id)
    assert flags.of_students(school.ada) == [meis]


def test_a_students_words_go_with_their_notes_drafts_and_correction(school, corrected, path):
    other = read_problem(TYPED.text.replace("4", "5"))
    school.store.queue.flag(school.ming, other, None, "flagged")
    school.store.corrections.save(school.ann, corrected.id, AREA, ModelReading(None, "v1"), 0)
    school.store.classes.remove_student(school.ada, school.sam.id)
    assert [(item.problem, item.state) for item in queued(school)] == [(other, "open")]
    school.store.classes.remove(school.bo, school.bos.id)
    on_disk = b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
    assert b"Quince" not in on_disk and b"Quillfeather" not in on_disk


@pytest.mark.parametrize(
    "claim",
    [
        lambda s, item: s.store.corrections.keep_for_school(s.ann, item.id),
        lambda s, item: s.store.queue.flag(s.ada, TYPED, None, "flagged"),
        lambda s, item: s.store.queue.flag(s.ming, TYPED, None, "flagged"),
    ],
)
def test_words_that_someone_else_stands_behind_stay_without_the_students_note(school, corrected, dump, claim):
    claim(school, corrected)
    before = queued(school)[0].flagged
    school.store.classes.remove_student(school.ada, school.sam.id)
    assert [one.annotation for one in school.store.corrections.approved(school.ann)] == [AREA]
    assert (queued(school)[0].flagged, "Quillfeather" in dump()) == (before - 1, False)


def test_a_practice_problem_is_not_the_students_own_words(school):
    school.store.work.start(school.sam, TYPED, AREA.tree, "practice", "bank", None)
    school.store.queue.flag(school.sam, TYPED, AREA.tree, "flagged")
    school.store.classes.remove_student(school.ada, school.sam.id)
    assert [item.is_students for item in queued(school)] == [False]


def test_a_teacher_can_take_back_a_problem_that_she_sent(school, dump):
    queue = school.store.queue
    queue.flag(school.ada, TYPED, AREA.tree, "disputed", expected="14")
    assert queue.has_dispute(school.ada, TYPED, "14")
    queue.take_back(school.ada, TYPED, "14")
    assert not queue.has_dispute(school.ada, TYPED, "14") and "Quince" not in dump()
