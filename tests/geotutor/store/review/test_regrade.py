"""Marks follow corrections, and come back when one is withdrawn."""

import pytest

from geotutor.corrections.annotation import Annotation, annotation_from
from geotutor.corrections.history import ModelReading
from geotutor.practice.variants import variant_of
from geotutor.store.review.withdrawals import Effect
from geotutor.student.classroom import Classroom
from geotutor.student.gallery import GALLERY
from solver.diagrams.figure_working import work_out
from solver.reading.reader import read_problem
from solver.solution import Reading

POND = read_problem("A round pond is 10 m across. Find its area.")
WRONG, RIGHT = annotation_from(POND, "circle_area({10})"), annotation_from(POND, "circle_area(circle_radius({10}))")
THIRD = annotation_from(POND, "circle_area({10}) / 2")


@pytest.fixture
def correct(school):
    """Gives the way to withdraw it."""
    corrections = school.store.corrections

    def correct(annotation=RIGHT):
        corrections.overrule(school.head, POND, annotation, ModelReading(WRONG.tree, "v1"))
        [made] = corrections.approved(school.head)
        return lambda: corrections.withdraw(school.head, made.item_id, made.revision_id)

    return correct


@pytest.fixture
def sam(school):
    return Classroom(school.store, school.sam)


def practise(room, annotation=WRONG):
    return room.store.work.start(room.actor, annotation.problem, annotation.tree, "practice", POND.text, None).id


def play(room, work_id, *moves):
    """A string is typed, None asks for a hint, and True makes the choice that the guide wants."""
    for move in moves:
        lesson = room.lesson(work_id)
        guide = lesson.guide
        if move is True:
            room.play(lesson, guide.choose([option.verdict for option in guide.current.options].index("right")))
        else:
            room.play(lesson, guide.hint() if move is None else guide.answer(move))
    return work_id


def verdicts(room, work_id):
    return [move.verdict for move in room.lesson(work_id).moves]


def standing(room, work_id):
    lesson = room.lesson(work_id)
    return lesson.work, lesson.moves, room.mastery()


def test_a_right_answer_that_was_marked_wrong_is_put_right_and_back(sam, correct):
    work = play(sam, practise(sam), "25π", None, "100π")
    before = standing(sam, work)
    assert verdicts(sam, work) == ["wrong", "", "right"]
    withdraw = correct()
    assert verdicts(sam, work) == ["right", "ungraded", "ungraded"]
    assert sam.lesson(work).guide.finished
    assert sam.mastery() == {"circle_area": pytest.approx(0.55)} and before[2]["circle_area"] < 0.2
    withdraw()
    assert standing(sam, work) == before


def test_a_wrong_answer_that_was_marked_right_is_named(sam, correct):
    work = play(sam, practise(sam), "314.16")
    before = standing(sam, work)
    withdraw = correct()
    [move] = sam.lesson(work).moves
    assert (move.verdict, move.mistake, move.correct) == ("wrong", "radius_diameter_swap", False)
    withdraw()
    assert standing(sam, work) == before


def test_a_student_whom_the_wrong_tree_led_loses_no_mastery(sam, correct):
    work = play(sam, practise(sam), True, True, "100π")
    correct()
    assert verdicts(sam, work) == ["ungraded", "ungraded", "wrong"]
    assert sam.mastery() == {}


def test_a_variant_is_marked_on_its_own_numbers_and_other_wordings_are_left(school, sam, correct):
    variant = variant_of(WRONG.execution, seed=1)
    radius = float(variant.problem.givens[0].leaf.value) / 2
    assert radius != 5
    work = play(sam, practise(sam, Annotation(variant.problem, variant.tree)), f"{radius**2}π")
    correct()
    assert verdicts(sam, work) == ["right"]
    assert school.store.work.moves(school.mei, school.work.id) == [school.move]


def test_moves_made_since_survive_a_second_correction_and_a_withdrawal(sam, correct):
    work = play(sam, practise(sam), "7")
    [first] = sam.lesson(work).moves
    correct(THIRD)
    play(sam, work, "25π")
    assert verdicts(sam, work) == ["wrong", "wrong"]
    withdraw = correct(RIGHT)
    assert verdicts(sam, work) == ["wrong", "right"]
    withdraw()
    assert (sam.lesson(work).moves[0], verdicts(sam, work)) == (first, ["wrong", "wrong"])


def test_no_answer_voids_the_marks_and_ends_the_work(sam, correct):
    work = play(sam, practise(sam), "7")
    moves = sam.lesson(work).moves
    withdraw = correct(annotation_from(POND, "none.figure"))
    assert (verdicts(sam, work), sam.mastery(), sam.lesson(work).work.state) == (["ungraded"], {}, "skipped")
    withdraw()
    assert sam.lesson(work).moves == moves


def test_work_that_was_no_evidence_does_not_become_some(sam, correct):
    work = play(sam, sam.start_guide(Reading.of(WRONG.execution), counts=False).id, "25π")
    correct()
    assert (verdicts(sam, work), sam.mastery()) == (["right"], {})


def test_a_deleted_student_leaves_no_old_marks(school, sam, correct, dump):
    play(sam, practise(sam), "123.456")
    correct()
    school.store.classes.remove(school.ada, school.adas.id)
    assert "123.456" not in dump()


@pytest.fixture
def assignment(school):
    return assigned(school, WRONG)


def assigned(school, key):
    store, ada = school.store, school.ada
    store.problems.add(ada, key.problem, key.tree)
    set_id = store.sets.create(ada, "Ponds")
    store.sets.arrange(ada, set_id, [store.problems.mine(ada)[-1].id])
    store.sets.confirm(ada, set_id, store.sets.get(ada, set_id).key)
    assignment_id = store.assignments.assign(ada, set_id, school.adas.id, False, "closed")
    return lambda student: store.assignments.problems(student, assignment_id)[0]


def do_homework(school, assignment, student, typed):
    question = assignment(student).question
    work = school.store.assignments.begin(student, assignment(student).id, question.problem, question.tree)
    return play(Classroom(school.store, student), work, typed)


def test_assigned_work_waits_for_its_own_teacher(school, sam, correct, assignment):
    changes = school.store.corrections.assigned
    work = do_homework(school, assignment, school.sam, "25π")
    before = standing(sam, work)
    withdraw = correct()
    [change] = changes.waiting(school.ada)
    assert (change.assignment, change.old, change.new, changes.waiting(school.bo)) == ("Ponds", WRONG, RIGHT, [])
    changes.decide(school.bo, change.correction.revision_id, True)
    assert standing(sam, work) == before

    changes.decide(school.ada, change.correction.revision_id, True)
    do_homework(school, assignment, school.mei, "25π")
    assert [assignment(student).outcome for student in (school.sam, school.mei)] == ["right", "right"]
    assert changes.waiting(school.ada) == []

    withdraw()
    assert standing(sam, work) == before
    assert assignment(school.mei).question.tree == school.store.problems.mine(school.ada)[-1].tree == WRONG.tree
    correct(THIRD)()  # one that she never accepted moves nothing
    assert [assignment(student).outcome for student in (school.sam, school.mei)] == ["wrong", "wrong"]


def test_a_withdrawal_names_whose_marks_it_changes_and_can_be_undone(school, sam, correct, assignment):
    corrections, ming = school.store.corrections, Classroom(school.store, school.ming)
    work, practice = do_homework(school, assignment, school.sam, "25π"), play(ming, practise(ming), "25π")
    withdraw = correct()
    [made] = corrections.approved(school.ann)
    assert corrections.withdrawals.effect(school.ada, made.item_id) == Effect(1, 0, ())
    corrections.assigned.decide(school.ada, made.revision_id, True)
    assert corrections.withdrawals.effect(school.ada, made.item_id) == Effect(2, 1, ("Sam",))
    before = standing(sam, work), standing(ming, practice), assignment(school.sam)

    withdraw()
    told = [corrections.withdrawals.notices(teacher) for teacher in (school.ada, school.bo, school.head)]
    assert [[(one.students, one.changed_key) for one in hers] for hers in told] == [
        [(("Sam",), True)],
        [(("小明",), False)],
        [],
    ]
    [withdrawal] = corrections.withdrawals.undoable(school.ann)
    corrections.withdrawals.mark_read(school.bo, withdrawal.revision.id)
    assert [len(corrections.withdrawals.notices(teacher)) for teacher in (school.ada, school.bo)] == [1, 0]
    corrections.undo(school.ada, made.item_id, withdrawal.revision.id)
    assert (standing(sam, work), standing(ming, practice), assignment(school.sam)) == before
    assert corrections.withdrawals.notices(school.ada) == corrections.withdrawals.undoable(school.ada) == []


def test_a_students_words_stay_while_their_correction_marks_others(school, sam, dump):
    store = school.store
    store.queue.flag(school.ming, POND, WRONG.tree, "flagged")
    work = play(sam, practise(sam), "25π")
    item = next(one for one in store.queue.items(school.ann) if one.problem == POND)
    store.corrections.save(school.ann, item.id, RIGHT, ModelReading(WRONG.tree, "v1"), 0)
    store.classes.remove_student(school.bo, school.ming.id)
    assert (verdicts(sam, work), len(store.corrections.approved(school.ann))) == (["right"], 1)
    store.classes.remove_student(school.ada, school.sam.id)
    assert "pond" not in dump()


def test_a_teacher_may_keep_her_key_and_is_asked_again_about_a_new_tree(school, sam, correct, assignment):
    changes = school.store.corrections.assigned
    work = do_homework(school, assignment, school.sam, "25π")
    correct()
    changes.decide(school.ada, changes.waiting(school.ada)[0].correction.revision_id, False)
    assert (changes.waiting(school.ada), verdicts(sam, work)) == ([], ["wrong"])
    correct(THIRD)
    assert [change.new for change in changes.waiting(school.ada)] == [THIRD]


def test_a_withdrawal_restores_a_key_whose_figure_was_relabelled(school, sam):
    store, ada = school.store, school.ada
    shapes = (GALLERY["l_shape"].filled(["4 cm", "", "", "3 cm", length, "8 cm"]) for length in ("10 cm", "16 cm"))
    workings = (work_out(shape, "Find the area.") for shape in shapes)
    misread, mended = (Annotation(working.problem, working.tree) for working in workings)
    assignment = assigned(school, misread)
    right = f"{mended.execution.values[0]:g}"
    early = do_homework(school, assignment, school.sam, right)
    before = standing(sam, early)

    store.corrections.overrule(school.head, misread.problem, mended, ModelReading(misread.tree, "v1"))
    [made] = store.corrections.approved(school.head)
    store.corrections.assigned.decide(ada, made.revision_id, True)
    do_homework(school, assignment, school.mei, right)
    store.corrections.assigned.decide(ada, made.revision_id, True)  # marking again leaves the later work alone
    assert assignment(school.mei).question.problem == mended.problem
    assert [assignment(student).outcome for student in (school.sam, school.mei)] == ["right", "right"]
    effect = store.corrections.withdrawals.effect(ada, made.item_id)

    store.corrections.withdraw(school.head, made.item_id, made.revision_id)
    for question in (assignment(school.mei).question, store.problems.mine(ada)[-1].question):
        assert (question.problem, question.tree) == (misread.problem, misread.tree)
    assert standing(sam, early) == before
    assert [assignment(student).outcome for student in (school.sam, school.mei)] == ["wrong", "wrong"]
    assert (effect.students, effect.teachers) == (2, 1)
