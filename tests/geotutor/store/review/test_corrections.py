"""Saving, review, and what the corrections in force answer."""

import inspect
from dataclasses import replace

import pytest
from sqlalchemy import event

from geotutor.corrections.annotation import annotation_from
from geotutor.corrections.history import ModelReading
from geotutor.corrections.mends import with_asked, with_number
from geotutor.service.recall import as_corrected, corrected
from geotutor.store import Forbidden
from geotutor.store.review.desk import TreeDraft
from geotutor.store.review.ordering import Filter
from solver.errors import InputError
from solver.pipeline import solve_with_tree
from solver.reading.reader import read_problem

RIGHT, WRONG, SAME_VALUE = "circle_area(circle_radius({10}))", "circle_area({10})", "circle_area({10} / 2)"
MODEL = ModelReading(None, "v1")
RATIO = "Three shares are in the ratio {}:{}:{} and add up to 90. Find the largest."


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


@pytest.fixture
def correct(store):
    def correct(text, line, mend=lambda problem: problem):
        read = read_problem(text)
        store.corrections.overrule(store.accounts.local_actor(), read, annotation_from(mend(read), line), MODEL)

    return correct


def answer(store, text, model="1"):
    """`model` is the tree that the model is sure of."""

    def predict(texts):
        return [solve_with_tree(annotation_from(read_problem(one), model).tree, read_problem(one)) for one in texts]

    [solution] = corrected(store, [text], predict)
    return solution.status, solution.is_corrected, [round(answer.value, 2) for answer in solution.answers]


def in_force(school):
    return [one.annotation for one in school.store.corrections.approved(school.ann)]


@pytest.mark.parametrize(
    "text, line, other, expected",
    [
        ("A pond is 10 m across. Find its area.", RIGHT, "2. a pond is 4 m  across, find its area", [12.57]),
        ("A 5 cm cube. Find its volume.", "cube_volume(5)", "An 8 cm cube. Find its volume.", [512]),
        ("圆的直径是10厘米，求面积。", RIGHT, "圆的直径是２０厘米,求面积", [314]),
        (RATIO.format(2, 3, 4), "{90} * {4} / ({2} + {3} + {4})", RATIO.format(1, 3, 5), [50]),
        ("A pond is 10 m across. Find its area.", "circle_area(5[m])", "A pond is 10 m across. Find its area", [78.54]),
    ],
)
def test_a_correction_answers_its_wording(store, correct, text, line, other, expected):
    correct(text, line)
    assert answer(store, other) == ("solved", True, expected)


@pytest.mark.parametrize(
    "text, line, other",
    [
        (RATIO.format(2, 3, 4), "{90} * {4} / ({2} + {3} + {4})", RATIO.format(7, 2, 3)),
        ("A pond is 10 m across. Find its area.", "circle_area(5[m])", "A pond is 8 m across. Find its area."),
        (
            "A tin is 10 cm across, 5 cm tall. Volume?",
            "cylinder_volume(5, 5)",
            "A tin is 12 cm across, 7 cm tall. Volume?",
        ),
    ],
)
def test_a_tree_that_may_not_suit_the_new_numbers_is_only_an_unsure_reading(store, correct, text, line, other):
    correct(text, line)
    assert answer(store, other)[:2] == ("unsure", False)


def test_a_model_that_agrees_with_an_unsuited_tree_keeps_its_answer(store, correct):
    correct("A rug is 5 m by 3 m. Find its area.", "rectangle_area({5}, {3})")
    assert answer(store, "A rug is 2 m by 7 m. Find its area.", "{2} * {7}") == ("solved", False, [14])


@pytest.mark.parametrize(
    "other", ["Take 5 cm from 40 m.", "Take 5 m from 40 m. Double it.", "Add 5 m to 40 m.", "Take 5% from 40 m."]
)
def test_other_words_or_units_are_left_to_the_model(store, correct, other):
    correct("Take 3 m from 20 m.", "{20} - {3}")
    correct("Take 3 from 20 m.", "{20} - {3}")
    assert answer(store, other) == ("solved", False, [1])


def test_checks_run_on_the_new_numbers(store, correct):
    correct("A triangle has sides 3 m, 4 m and 5 m. Perimeter?", "triangle_perimeter({3}, {4}, {5})")
    assert answer(store, "A triangle has sides 3 m, 4 m and 50 m. Perimeter?") == ("refused", True, [])


def test_a_annotation_of_no_answer_refuses(store, correct):
    correct("Find the shaded area, 5 m by 3 m.", "none.figure")
    assert answer(store, "Find the shaded area, 2 m by 9 m.") == ("refused", True, [])


def test_a_mended_unit_carries_and_a_mended_number_only_where_it_is_typed_alike(store, correct):
    text = "A rug is 2 m by {}. Find its area."
    correct(text.format(50), "rectangle_area({2}, {50}[cm])", lambda read: with_asked(read, 0, "area", "cm²"))
    assert answer(store, text.format(30)) == ("solved", True, [6000])
    text = "A path is {} m by {} m. Find its area."
    correct(text.format("1,500", 1.2), "rectangle_area({1.5}, {1.2})", lambda read: with_number(read, 0, "1.5 m"))
    assert answer(store, text.format("1,500", 1.4)) == ("solved", True, [2.1])
    assert answer(store, text.format("2,500", 1.4))[1] is False


def test_a_batch_keeps_its_order_and_costs_one_query(store, correct):
    correct("A square has side 3 m. Area?", "square_area({3})")
    queries, asked = [], []
    event.listen(store.database.engine, "before_cursor_execute", lambda *call: queries.append(call[2]))
    texts = ["", "A square has side 4 m. Area?", "Hello 2", "A square has side 5 m. Area?", "Hello 2"]
    found = corrected(store, texts, lambda rest: asked.extend(rest) or list(rest))
    assert [one if isinstance(one, str) else one.answers[0].value for one in found] == [
        "",
        16,
        "Hello 2",
        25,
        "Hello 2",
    ]
    assert (asked, len(queries)) == (["", "Hello 2", "Hello 2"], 1)


def test_practice_serves_no_tree_that_has_been_corrected(store, correct):
    def served(text, line):
        execution = as_corrected(store, annotation_from(read_problem(text), line).execution)
        return execution and str(execution.tree)

    correct("A pond is 10 m across. Area?", RIGHT)
    correct("A pool is 10 m across. Area?", "circle_area(5[m])")
    assert served("A pond is 6 m across. Area?", "circle_area({6})") == "circle_area(circle_radius({6}[m]))"
    assert served("A pool is 6 m across. Area?", "circle_area({6})") is None
    assert served("A lake has radius 6 m. Area?", "circle_area({6})") == "circle_area({6}[m])"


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
    assert answer(store, other.text)[1] is False  # flags change nothing

    assert save(ann, RIGHT) == "approved"
    assert [one.problem for one in store.queue.items(ann)] == [keyed]  # its key still disagrees
    assert store.queue.desk.draft(ann, item) is None
    store.corrections.withdraw(ann, item, store.corrections.history(ann, item)[-1].id)
    assert store.queue.progress(ann, Filter()) == {"open": 3}
    assert answer(store, other.text)[1] is False


def test_a_flag_opens_a_corrected_item_again_but_the_correction_stands(school, save, item):
    save(school.ann, RIGHT)
    school.store.queue.flag(school.sam, school.problem, school.tree, "flagged")
    assert [one.id for one in school.store.queue.items(school.ann)] == [item]
    assert answer(school.store, school.problem.text) == ("solved", True, [78.54])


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
    assert school.store.corrections.reviews(school.ann)[0].elsewhere[1] == annotation_from(school.problem, WRONG)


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
    "queue.load": (ANNOTATORS, lambda s, i, annotation, r: ("a.csv", [])),
    "queue.get": (STAFF, lambda s, i, annotation, r: (i,)),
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
    "corrections.accept_matching": (ANNOTATORS, lambda s, i, annotation, r: ([i],)),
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
