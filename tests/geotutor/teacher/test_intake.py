from dataclasses import replace
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from geotutor.corrections.annotation import Annotation
from geotutor.importing import Item, Parsed
from geotutor.practice.variants.versions import versions_of
from geotutor.service import predict, service
from geotutor.store import StoreError
from geotutor.store.coursework.problems import Entry
from geotutor.teacher import approval, intake, preview
from geotutor.teacher.export import exported
from geotutor.teacher.intake import import_items
from geotutor.teacher.sorting import reading_of, sorted_out
from solver.errors import InputError
from solver.problem import Problem
from solver.solution import Solution
from solver.trees.parser import parse_tree

SQUARE = "A square has side {} cm. Find its area."
SHEET = Parsed(
    (
        Item(1, SQUARE.format(5), "25 cm2"),
        Item(2, SQUARE.format(6), "24"),
        Item(3, "x" * 2001),
        Item(4, "Find the shaded area.", "50 cm²"),
        Item(5, SQUARE.format(5).replace(" ", "  ")),
        Item(6, SQUARE.format(7), None, "square_area(("),
        Item(7, "Zorp has 3 blips of 4.", None, "{3} * {4}"),
        Item(8, "A\0B"),
    ),
    (),
)


def png(colour):
    file = BytesIO()
    Image.new("RGB", (8, 8), colour).save(file, "PNG")
    return file.getvalue()


def test_each_item_is_sorted_and_a_bad_one_costs_no_other(store, teacher):
    done = import_items(store, teacher, "Sheet", SHEET)
    statuses = {number: entry.status for number, entry in done.entries}
    assert statuses == {1: "solved", 2: "disputed", 4: "refused", 6: "solved", 7: "solved"}
    assert [one.number for one in done.skipped] == [3, 5, 8]
    assert done.skipped[1].reason.en == "It repeats number 1."
    assert store.queue.items(teacher) == []  # it may be an exam


@pytest.mark.parametrize("is_flagged", [False, True])
def test_a_key_that_she_gives_up_no_longer_misleads_the_annotators(store, teacher, is_flagged):
    import_items(store, teacher, "Sheet", Parsed(SHEET.items[1:2], ()))
    [disputed] = store.problems.mine(teacher)
    store.queue.flag(teacher, disputed.problem, None, "disputed", expected=disputed.question.answer)
    if is_flagged:
        store.queue.flag(teacher, disputed.problem, None, "flagged")
    store.problems.revise(teacher, {disputed.id: approval.with_reading(disputed, approval.readings_of(disputed)[0])})
    assert [(item.expected, item.disputed) for item in store.queue.items(teacher)] == [(None, 0)] * is_flagged


def test_importing_twice_adds_nothing(store, teacher):
    import_items(store, teacher, "Sheet", SHEET)
    before = store.problems.mine(teacher), store.sets.mine(teacher)
    respelled = Item(9, SQUARE.format(5), "25 square centimetres")
    for items in (SHEET.items, (respelled,)):
        assert import_items(store, teacher, "Sheet", Parsed(items, ())).added == 0
    assert (store.problems.mine(teacher), store.sets.mine(teacher)) == before


@pytest.mark.parametrize("keep, keys", [("new", ["12", "12"]), ("old", ["10", "10"]), ("both", ["10", "12"])])
def test_a_corrected_sheet_has_its_own_key_and_she_is_asked_about_the_old_one(store, teacher, keep, keys):
    def answers():
        return [store.sets.get(teacher, one.set_id).problems[0].question.answer for one in (first, second)]

    first, second = (
        import_items(store, teacher, "Sheet", Parsed((Item(1, "Count them.", key),), ())) for key in ("10", "12")
    )
    [(old, new)] = store.problems.differences(teacher)
    assert (answers(), old.question.answer, second.differences) == (["10", "12"], "10", [(1, new)])
    store.problems.settle(teacher, new.id, keep)
    assert (answers(), store.problems.differences(teacher)) == (keys, [])
    assert len(store.problems.mine(teacher)) == len(set(keys))


def test_an_edited_problem_never_stands_in_for_the_one_in_the_file(store, teacher):
    sheet = Parsed(SHEET.items[:1], ())
    import_items(store, teacher, "Sheet", sheet)
    [first] = store.problems.mine(teacher)
    store.problems.revise(teacher, {first.id: approval.solved_again(first, SQUARE.format(9), "")})
    again = import_items(store, teacher, "Sheet", sheet)
    assert [one.problem.text for one in store.sets.get(teacher, again.set_id).questions] == [SQUARE.format(5)]
    [(old, new)] = store.problems.differences(teacher)
    assert (old.problem.text, new.problem.text) == (SQUARE.format(9), SQUARE.format(5))


def test_the_same_words_with_other_keys_are_two_problems(store, teacher):
    items = tuple(
        Item(number, "Name the shape.", key) for number, key in enumerate([None, "kite", "square", "Kite"], 1)
    )
    done = import_items(store, teacher, "Sheet", Parsed(items, ()))
    assert [own.question.answer for own in store.sets.get(teacher, done.set_id).problems] == ["kite", "square"]
    assert ([one.number for one in done.skipped], [number for number, _ in done.differences]) == ([2, 4], [3])


def test_a_change_within_one_set_leaves_the_others_and_their_assignments(store, teacher, school, rug):
    school.assign(rug)
    [own], [first] = store.problems.mine(teacher), store.sets.mine(teacher)
    second = store.sets.create(teacher, "Test", [own])
    store.sets.confirm(teacher, second, store.sets.get(teacher, second).key)
    store.assignments.assign(teacher, second, school.id, False, "closed")
    store.sets.revise_within(teacher, second, own.id, approval.with_answer_only(own, "30"))
    assert [store.sets.get(teacher, one).questions[0].answer for one in (first, second)] == [None, "30"]
    assert store.sets.get(teacher, first).is_confirmed and not store.problems.differences(teacher)
    assert [mended.assignment for mended in store.mended_keys.waiting(teacher)] == ["Test"]


@pytest.mark.parametrize(
    "text, key",
    [
        ("A square has side 5 cm [?]. Find its area.", "25"),
        (SQUARE.format(5), "25 [?]"),
        ("A square has side 5 zorps. Find its area to the nearest blip.", "25"),
    ],
)
def test_what_was_not_read_whole_is_never_solved_even_with_a_tree(store, teacher, text, key):
    [(_, entry)] = import_items(store, teacher, "Sheet", Parsed((Item(1, text, key, "square_area({5})"),), ())).entries
    assert (entry.status, entry.tree) == ("unsure", None) and "could not be read" in entry.reason.en


def test_a_sheet_that_shares_problems_with_another_makes_a_whole_set(store, teacher):
    import_items(store, teacher, "Sheet", Parsed(SHEET.items[:1], ()))
    done = import_items(store, teacher, "Sheet", Parsed((SHEET.items[5], SHEET.items[0]), ()))
    made = store.sets.get(teacher, done.set_id)
    assert (done.added, made.name) == (1, "Sheet (2)")
    assert [str(one.tree) for one in made.questions] == ["square_area({7}[cm])", "square_area({5}[cm])"]


def test_the_same_words_with_other_pictures_are_other_problems(store, teacher):
    items = tuple(Item(n, "Find the shaded area.", pictures=(png(colour),)) for n, colour in enumerate(["red", "blue"]))
    assert [import_items(store, teacher, "Sheet", Parsed(items, ())).added for _ in range(2)] == [2, 0]
    assert [own.question.pictures for own in store.problems.mine(teacher)] == [item.pictures for item in items]


def test_an_import_that_is_stopped_or_cannot_be_written_leaves_nothing(store, teacher, monkeypatch):
    def stop(done, total):
        if done:
            raise KeyboardInterrupt

    monkeypatch.setattr(intake, "BATCH", 2)
    with pytest.raises(KeyboardInterrupt):
        import_items(store, teacher, "Sheet", SHEET, stop)
    with store.database.writing("test") as connection:
        connection.exec_driver_sql("DROP TABLE set_members")  # the last table that an import writes
    with pytest.raises(StoreError):
        import_items(store, teacher, "Sheet", SHEET)
    assert (store.problems.mine(teacher), store.sets.mine(teacher), store.queue.items(teacher)) == ([], {}, [])


def test_what_is_set_apart_reaches_no_student_and_no_key_until_approved(store, teacher, school):
    set_id = import_items(store, teacher, "Sheet", Parsed(SHEET.items[:4], ())).set_id
    student = school.join("Kim")
    assert store.problems.for_practice(student.actor) == []  # even what the solver is sure of
    with pytest.raises(InputError, match="Confirm"):
        store.assignments.assign(teacher, set_id, school.id, False, "closed")
    store.sets.confirm(teacher, set_id, key := store.sets.get(teacher, set_id).key)
    assert len(student.homework.problems(store.assignments.assign(teacher, set_id, school.id, False, "open"))) == 1
    assert len(store.problems.for_practice(student.actor)) == 1
    _, disputed, refused = mine = store.problems.mine(teacher)
    assert ["side 6" in exported(mine, kind) for kind in ("csv", "gift", "jsonl")] == [False, False, True]

    by_solver = approval.with_reading(disputed, approval.readings_of(disputed)[0])
    store.problems.revise(teacher, {disputed.id: by_solver, refused.id: approval.with_answer_only(refused, "50 cm²")})
    chosen = store.sets.get(teacher, set_id)
    assert [one.answer for one in chosen.questions] == ["25 cm2", None, "50 cm²"]
    assert not chosen.is_confirmed
    with pytest.raises(InputError, match="changed since"):
        store.sets.confirm(teacher, set_id, key)


@pytest.mark.parametrize(
    "key, status, first",
    [(None, "unsure", "area"), ("22 m", "unsure", "perimeter"), ("11", "disputed", "area"), ("B", "disputed", "area")],
)
def test_a_key_puts_the_reading_that_it_backs_first_but_approves_nothing(rug, key, status, first):
    trees = rug.tree, parse_tree("rectangle_perimeter({7}[m], {4}[m])")
    problem = replace(rug.problem, asked=())
    entry = sorted_out(Solution("unsure", problem, tuple(reading_of(t, problem) for t in trees), 0.5, None), key, ())
    assert (entry.status, entry.tree, entry.readings[0].name) == (status, None, f"rectangle_{first}")


def test_the_key_screen_learns_of_a_later_correction(store, teacher, rug, question):
    wrong = Entry(question(rug.problem.text, "{7} * {4} / 2"))
    assert approval.corrections_of(store, [wrong]) == [None]
    store.corrections.overrule(
        teacher, rug.problem, Annotation(rug.problem, rug.tree), predict(service(), rug.problem)[0]
    )
    assert approval.corrections_of(store, [wrong, Entry(rug)]) == [Entry(rug), None]


@pytest.mark.parametrize(
    "working, value, unit",
    [
        ("8 x 5 - 2x2", 36, ""),
        ("2m × 50 cm", 1, "m^2"),
        ("（8厘米+2厘米）×5厘米÷2", 25, "cm^2"),
        ("π × (3 cm)²", 28.274, "cm^2"),
        ("4π", 12.566, ""),
        ("40 cm² − 4 cm²", 36, "cm^2"),
        ("180° − 65°", 115, "deg"),
        ("circle_area(2[m])", 12.566, "m^2"),
    ],
)
def test_working_as_a_teacher_types_it(working, value, unit):
    [answer] = approval.typed_working(working, Problem()).answers
    assert (answer.value, str(answer.unit) if answer.unit.powers else "") == (pytest.approx(value, abs=1e-3), unit)


@pytest.mark.parametrize(
    "working", ["8 ×", "1 / 0", "9^9^9", "__import__('os')", "{3} + 1", "none.scope", "x", "5 apples"]
)
def test_working_that_gives_no_answer_says_why(working):
    with pytest.raises(InputError):
        approval.typed_working(working, Problem())


def test_versions_differ_and_repeat_and_leave_pictured_problems_alone(rug):
    pictured = replace(rug, pictures=(png("red"),))
    versions = versions_of([rug, pictured], 4)
    assert len({version[0].problem.text for version in versions}) == 4
    assert versions[0] == [rug, pictured] and all(version[1] == pictured for version in versions)
    assert versions_of([rug, pictured], 2) == versions[:2]


@given(st.lists(st.tuples(st.text("ab 1.?", min_size=1).filter(str.strip), st.sampled_from(["1", "2 m"])), min_size=2))
def test_splitting_undoes_merging(rows):
    items = [Item(1, text.strip(), answer) for text, answer in rows]
    assert preview.split(preview.merged(items, 0), 0) == items


def test_an_edit_drops_the_files_tree_and_one_problem_cannot_be_split():
    items = [Item(1, SQUARE.format(5), None, "square_area({5})")]
    assert preview.edited(items, 0, SQUARE.format(5), " 25 ") == [replace(items[0], answer="25")]
    assert preview.edited(items, 0, SQUARE.format(6), "")[0].tree is None
    with pytest.raises(InputError, match="new line"):
        preview.split(items, 0)
