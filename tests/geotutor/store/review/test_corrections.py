"""Saving, review, withdrawal and undo."""

import inspect
from dataclasses import replace

import pytest

from geotutor.corrections.annotation import annotation_from
from geotutor.corrections.correction import answering
from geotutor.corrections.history import ModelReading
from geotutor.store import Forbidden
from geotutor.store.review.desk import TreeDraft
from geotutor.store.review.ordering import Filter
from solver.errors import InputError
from solver.reading.reader import read_problem

RIGHT, WRONG, SAME_VALUE = "circle_area(circle_radius({10}))", "circle_area({10})", "circle_area({10} / 2)"
MODEL = ModelReading(None, "v1")


@pytest.fixture
def item(school):
    return school.store.queue.items(school.ann)[0].id


@pytest.fixture
def save(school, item):
    def save(actor, line, seen=None, store=school.store):
        history = store.corrections.history(actor, item)
        seen = (history[-1].id if history else 0) if seen is None else seen
        return store.corrections.save(
            actor, item, annotation_from(school.problem, line), ModelReading(school.tree, "v1"), seen
        )

    return save


def is_corrected(store, text):
    return answering(store.corrections.for_wordings_of([read_problem(text)])[0], read_problem(text)) is not None


def in_force(school):
    return [one.annotation for one in school.store.corrections.approved(school.ann)]


@pytest.mark.parametrize("line", ["circumference_diameter({10})", "{10} / 0"])
def test_a_tree_that_fails_a_check_is_not_saved(school, save, dump, line):
    before = dump()
    with pytest.raises(InputError, match="can't be saved"):
        save(school.ann, line)
    assert dump() == before


def test_saving_closes_the_repeats_and_withdrawing_opens_them(school, save, item):
    store, ann = school.store, school.ann
    other, keyed = (read_problem(school.problem.text.replace("10", number)) for number in ("12", "14"))
    store.queue.flag(school.sam, other, None, "flagged")
    store.queue.flag(school.ada, keyed, None, "disputed", expected="3")
    store.queue.desk.keep_draft(ann, item, TreeDraft(school.problem, "("))
    assert not is_corrected(store, other.text)  # flags change nothing

    assert save(ann, RIGHT) == "approved"
    assert [one.problem for one in store.queue.items(ann)] == [keyed]  # its key still disagrees
    assert store.queue.desk.draft(ann, item) is None
    store.corrections.withdraw(ann, item, store.corrections.history(ann, item)[-1].id)
    assert store.queue.progress(ann, Filter()) == {"open": 3}
    assert not is_corrected(store, other.text)


def test_a_flag_opens_a_corrected_item_again_but_the_correction_stands(school, save, item):
    save(school.ann, RIGHT)
    school.store.queue.flag(school.sam, school.problem, school.tree, "flagged")
    assert [one.id for one in school.store.queue.items(school.ann)] == [item]
    assert in_force(school) == [annotation_from(school.problem, RIGHT)]


def test_history_only_grows_and_keeps_the_prediction_apart(school, save, item, clock):
    save(school.ann, WRONG)
    [first] = school.store.corrections.history(school.ann, item)
    clock.advance(hours=1)
    assert save(school.ann, RIGHT) == "approved"  # one may amend one's own
    history = school.store.corrections.history(school.ann, item)
    assert history[0] == first
    assert (first.annotation.tree, first.prediction) == (
        annotation_from(school.problem, WRONG).tree,
        ModelReading(school.tree, "v1"),
    )
    assert (history[1].author, history[1].made_at) == ("Ann", clock())


@pytest.mark.parametrize("line", [WRONG, SAME_VALUE])
def test_a_second_annotators_other_tree_goes_to_review(school, save, item, line):
    corrections = school.store.corrections
    assert (save(school.ann, RIGHT), save(school.head, line)) == ("approved", "proposed")
    assert save(school.ann, RIGHT) == "proposed"  # saying it again settles nothing
    assert in_force(school) == [annotation_from(school.problem, RIGHT)]
    [review] = corrections.reviews(school.ada)
    hers, his = (version.revision.id for version in review.versions)
    with pytest.raises(Forbidden, match="Someone else"):
        corrections.approve(school.ann, item, hers, review.seen)
    corrections.approve(school.ada, item, his, review.seen)
    assert (in_force(school), corrections.reviews(school.ada)) == ([annotation_from(school.problem, line)], [])
    with pytest.raises(InputError, match="changed this"):
        corrections.withdraw(school.bo, item, review.seen)


def test_differing_on_other_numbers_goes_to_review_too(school, save):
    other = read_problem(school.problem.text.replace("10", "12"))
    school.store.corrections.overrule(school.head, other, annotation_from(other, "circle_area({12})"), MODEL)
    assert save(school.ann, RIGHT) == "proposed"
    assert school.store.corrections.reviews(school.ann)[0].contradicted[0].problem == other


@pytest.mark.parametrize(
    "theirs, mine, action",
    [
        ("{8} - {3}", "{2} + {9}", "proposed"),
        ("{8} + {3}", "{9} + {2}", "approved"),
        ("11", "{9} * {2}", "proposed"),
        ("11", "{9} + {2}", "approved"),
    ],
)
def test_a_colleagues_tree_counts_in_whatever_order_the_numbers_stand(school, theirs, mine, action):
    first, second = (read_problem(f"Al has {a} figs and Bo has {b}. How many in all?") for a, b in ((8, 3), (2, 9)))
    school.store.corrections.overrule(school.head, first, annotation_from(first, theirs), MODEL)
    school.store.queue.flag(school.sam, second, None, "flagged")
    [item] = school.store.queue.items(school.ann, Filter(words="figs"))
    assert school.store.corrections.save(school.ann, item.id, annotation_from(second, mine), MODEL, 0) == action


def test_nobody_wins_their_own_dispute_by_withdrawing(school, save, item):
    corrections = school.store.corrections

    def withdraw(actor):
        corrections.withdraw(actor, item, corrections.history(actor, item)[-1].id)

    save(school.head, RIGHT)
    withdraw(school.ann)
    assert (save(school.ann, WRONG), in_force(school)) == ("proposed", [])
    assert save(school.head, RIGHT) == "proposed"
    with pytest.raises(Forbidden, match="someone else must decide"):
        withdraw(school.ann)
    withdraw(school.bo)
    assert save(school.ann, WRONG) == "proposed"  # Bo said that it is not right
    [review] = corrections.reviews(school.ann)
    with pytest.raises(Forbidden, match="Someone else"):
        corrections.approve(school.ann, item, review.seen, review.seen)


def test_undo_goes_back_one_decision_at_a_time_and_stays_in_the_history(school, save, item):
    corrections = school.store.corrections
    save(school.ann, WRONG), save(school.ann, RIGHT)
    first, second = corrections.history(school.ann, item)
    with pytest.raises(InputError, match="changed this"):
        corrections.undo(school.ann, item, first.id)
    corrections.undo(school.ann, item, second.id)
    assert in_force(school) == [annotation_from(school.problem, WRONG)]
    corrections.undo(school.ann, item, first.id)
    assert (in_force(school), school.store.queue.get(school.ann, item).state) == ([], "open")
    assert [one.action for one in corrections.history(school.ann, item)] == ["approved"] * 2 + ["undone"] * 2


@pytest.mark.parametrize("second", ["ann", "head"])
def test_two_saves_at_once_are_both_kept(school, save, race, second):
    people = school.ann, getattr(school, second)
    actions = race(2, lambda store, n: save(people[n], (RIGHT, WRONG)[n], seen=0, store=store))
    assert sorted(actions) == ["approved", "proposed"]
    assert len(school.store.corrections.reviews(school.ann)[0].versions) == 2


def test_second_review_needs_another_person_even_for_a_teacher(school, save, item):
    corrections = school.store.corrections
    corrections.set_second_review(school.ada, True)
    assert (save(school.head, RIGHT), in_force(school)) == ("proposed", [])
    [review] = corrections.reviews(school.head)
    with pytest.raises(Forbidden, match="Someone else"):
        corrections.approve(school.head, item, review.seen, review.seen)
    assert save(school.ann, RIGHT) == "approved"
    assert in_force(school) == [annotation_from(school.problem, RIGHT)]


ANNOTATORS, TEACHERS = {"ann"}, {"ada"}
STAFF = ANNOTATORS | TEACHERS
# Who may call each method, and its arguments, given the school, the item, its annotation and its revision's id.
CALLS = {
    "queue.files.load": (ANNOTATORS, lambda s, i, annotation, r: ("a.csv", [])),
    "queue.files.loaded": (ANNOTATORS, lambda s, i, annotation, r: ()),
    "queue.files.remove": (ANNOTATORS, lambda s, i, annotation, r: ("a.csv",)),
    "queue.listed": (ANNOTATORS, lambda s, i, annotation, r: (Filter(), "all", 0, 5)),
    "queue.waiting_by_topic": (ANNOTATORS, lambda s, i, annotation, r: ()),
    "queue.has_dispute": (TEACHERS, lambda s, i, annotation, r: (s.problem, "3")),
    "queue.take_back": (TEACHERS, lambda s, i, annotation, r: (s.problem, "3")),
    "queue.desk.unskip": (ANNOTATORS, lambda s, i, annotation, r: (i,)),
    "corrections.keep_for_school": (STAFF, lambda s, i, annotation, r: (i,)),
    "corrections.withdrawals.effect": (STAFF, lambda s, i, annotation, r: (i,)),
    "corrections.withdrawals.undoable": (STAFF, lambda s, i, annotation, r: ()),
    "corrections.withdrawals.notices": (TEACHERS, lambda s, i, annotation, r: ()),
    "corrections.withdrawals.mark_read": (TEACHERS, lambda s, i, annotation, r: (r,)),
    "corrections.undo": (set(), lambda s, i, annotation, r: (i, r)),  # the revision is someone else's
    "queue.get": (STAFF, lambda s, i, annotation, r: (i,)),
    "queue.pictures": (STAFF, lambda s, i, annotation, r: (i,)),
    "queue.matching": (ANNOTATORS, lambda s, i, annotation, r: (Filter(), 5)),
    "queue.progress": (ANNOTATORS, lambda s, i, annotation, r: (Filter(),)),
    "queue.desk.take": (ANNOTATORS, lambda s, i, annotation, r: (Filter(),)),
    "queue.desk.hold": (ANNOTATORS, lambda s, i, annotation, r: (i,)),
    "queue.desk.skip": (ANNOTATORS, lambda s, i, annotation, r: (i,)),
    "queue.desk.keep_draft": (ANNOTATORS, lambda s, i, annotation, r: (i, TreeDraft(s.problem, "("))),
    "queue.desk.draft": (ANNOTATORS, lambda s, i, annotation, r: (i,)),
    "corrections.approved": (STAFF, lambda s, i, annotation, r: ()),
    "corrections.history": (STAFF, lambda s, i, annotation, r: (i,)),
    "corrections.save": (ANNOTATORS, lambda s, i, annotation, r: (i, annotation, MODEL, r)),
    "corrections.accept_matching": (ANNOTATORS, lambda s, i, annotation, r: ({i: annotation}, [i])),
    "corrections.overrule": (TEACHERS, lambda s, i, annotation, r: (s.problem, annotation, MODEL)),
    "corrections.reviews": (STAFF, lambda s, i, annotation, r: ()),
    "corrections.approve": (STAFF, lambda s, i, annotation, r: (i, r, r)),
    "corrections.withdraw": (STAFF, lambda s, i, annotation, r: (i, r)),
    "corrections.has_second_review": (STAFF, lambda s, i, annotation, r: ()),
    "corrections.set_second_review": (TEACHERS, lambda s, i, annotation, r: (True,)),
    "corrections.assigned.waiting": (TEACHERS, lambda s, i, annotation, r: ()),
    "corrections.assigned.decide": (TEACHERS, lambda s, i, annotation, r: (r, True)),
    "corrections.archive.records": (STAFF, lambda s, i, annotation, r: ()),
    "corrections.archive.add": (STAFF, lambda s, i, annotation, r: ([],)),
}
TESTED_ELSEWHERE = {"queue.flag", "queue.items", "corrections.for_wordings_of"}


def test_only_the_right_people_get_through(school, save, item, dump):
    def methods(name, group):
        for part, member in inspect.getmembers(group):
            if not part.startswith("_"):
                yield from (
                    [(f"{name}.{part}", member)] if inspect.ismethod(member) else methods(f"{name}.{part}", member)
                )

    found = dict([*methods("queue", school.store.queue), *methods("corrections", school.store.corrections)])
    assert found.keys() == CALLS.keys() | TESTED_ELSEWHERE
    annotation = annotation_from(school.problem, RIGHT)
    for name, (allowed, arguments) in CALLS.items():
        for who in ("ann", "ada", "mei"):
            school.store.corrections.overrule(school.head, school.problem, annotation, MODEL)
            given = arguments(school, item, annotation, school.store.corrections.history(school.ann, item)[-1].id)
            if who in allowed:
                found[name](getattr(school, who), *given)
                school.store.corrections.set_second_review(school.ada, False)
            else:
                before = dump()
                with pytest.raises(Forbidden):
                    found[name](replace(getattr(school, who), roles=school.local.roles), *given)
                assert dump() == before, name
