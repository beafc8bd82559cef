import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from geotutor.corrections.annotation import annotation_from
from geotutor.corrections.history import ModelReading
from geotutor.store import Forbidden, Store
from geotutor.store.review.desk import TreeDraft
from geotutor.store.review.loaded_files import LoadedFile, LoadedItem
from geotutor.store.review.ordering import Filter
from geotutor.store.review.queue_items import MAX_NOTES
from solver.errors import InputError
from solver.reading.reader import read_problem

ANY = Filter()


def square(side, ending="Find its area."):
    return read_problem(f"A square has side {side} cm. {ending}")


def entry(problem, predicted, key=None, confidence=0.9, own=None):
    trees = [line and annotation_from(problem, line).tree for line in (own, predicted)]
    return LoadedItem(problem, trees[0], key, ModelReading(trees[1], "v1"), confidence)


def texts(items):
    return [item.problem.text for item in items]


def test_repeats_fold_into_one_item_even_in_a_race(school, race):
    race(
        6, lambda store, n: store.queue.flag(school.ann, square(n % 3 + 3), None, "unsure" if n < 2 else "flagged", "?")
    )
    found = [(item.flagged, item.unsure, item.repeats, item.notes) for item in school.store.queue.items(school.ann)]
    assert found == [(4, 2, 2, ("?",)), (1, 0, 0, ("The answer is too big.",))]


def test_flags_are_counted_after_the_notes_are_full(school):
    for n in range(MAX_NOTES):
        school.store.queue.flag(school.sam, school.problem, school.tree, "flagged", f"note {n}")
    [item] = school.store.queue.items(school.ann)
    assert (item.flagged, len(item.notes)) == (MAX_NOTES + 1, MAX_NOTES)


def test_people_come_before_doubts_and_doubts_before_what_matches_its_key(school):
    queue, unsure, disputed = school.store.queue, square(3, "How big?"), read_problem("正方形边长4米，求周长。")
    sure, doubtful, matching = (square(5, ending) for ending in ("Area?", "Its area?", "What is the area?"))
    loaded = [entry(matching, "square_area({5})", "25", 0.1), entry(sure, None), entry(doubtful, None, confidence=0.2)]
    assert queue.files.load(school.ann, "sheet.csv", loaded) == (3, 0)
    queue.flag(school.ann, unsure, None, "unsure")
    for _ in range(2):
        queue.flag(school.ada, disputed, None, "disputed", expected="16米")

    order = [disputed, school.problem, unsure, doubtful, sure, matching]
    assert texts(queue.items(school.ann)) == [problem.text for problem in order]
    assert queue.items(school.ann)[0].expected == "16米"
    for wanted, kept in [
        (Filter("loaded"), order[3:]),
        (Filter("flagged"), [school.problem]),
        (Filter(language="zh"), [disputed]),
        (Filter(words="周长"), [disputed]),
        (Filter(words="BIG square"), [unsure]),
        (Filter(words="%"), []),
    ]:
        assert texts(queue.items(school.ann, wanted)) == [problem.text for problem in kept]
        assert queue.progress(school.ann, wanted).total() == len(kept)


def test_only_staff_bring_an_answer_key(school):
    for why, expected in (("disputed", None), ("flagged", "7")):
        with pytest.raises(Forbidden):
            school.store.queue.flag(school.sam, school.problem, None, why, expected=expected)


def test_loading_twice_adds_nothing_and_a_bad_entry_adds_none(school, dump):
    good = entry(square(5), "square_perimeter({5})", "25 cm²")
    before = dump()
    with pytest.raises(InputError):
        school.store.queue.files.load(school.ann, "a.csv", [good, entry(square(6), None, "9" * 3000)])
    assert dump() == before
    assert [school.store.queue.files.load(school.ann, "a.csv", [good, good]) for _ in range(2)] == [(1, 0), (0, 0)]
    assert [item.disputed for item in school.store.queue.items(school.ann, Filter("loaded"))] == [1]


def shown_in_bulk(school):
    items = school.store.queue.matching(school.ann, ANY, 10)
    return {item.id: annotation_from(item.problem, str(item.file_tree or item.tree)) for item in items}


def test_bulk_leaves_out_drafts_and_never_offers_an_unticked_item_again(school):
    store, ann = school.store, school.ann
    problems = [square(5, ending) for ending in ("Area?", "Its area?", "The area?", "Find area.")]
    store.queue.files.load(ann, "a.csv", [entry(problem, "square_area({5})", "25") for problem in problems])
    early, late, unticked, good = shown_in_bulk(school)
    store.queue.desk.keep_draft(ann, early, TreeDraft(problems[0], "{5} * "))
    shown = shown_in_bulk(school)
    assert list(shown) == [late, unticked, good]
    store.queue.desk.keep_draft(school.head, late, TreeDraft(problems[1], "{5} * "))
    assert store.corrections.accept_matching(ann, shown, [late, good]) == {good: "approved"}
    assert shown_in_bulk(school) == {}
    assert unticked in [item.id for item in store.queue.items(ann)]


def test_a_file_loaded_again_mends_its_keys(school):
    queue, ann, wanted = school.store.queue, school.ann, Filter("loaded")
    loads = [[entry(square(5), "square_area({5})", key)] for key in ("52", "25", "26")]
    assert [queue.files.load(ann, "a.csv", items) for items in loads[:2]] == [(1, 0), (0, 1)]
    assert [(item.expected, item.disputed) for item in queue.items(ann, wanted)] == [("25", 0)]
    shown = shown_in_bulk(school)
    school.store.corrections.accept_matching(ann, shown, list(shown))
    queue.files.load(ann, "a.csv", loads[2])
    assert [(item.expected, item.disputed) for item in queue.items(ann, wanted)] == [("26", 1)]
    queue.files.load(ann, "a.csv", loads[1])
    assert queue.progress(ann, wanted) == {"done": 1}


def test_removing_a_file_keeps_only_what_people_have_worked_on_or_flagged(school):
    queue, ann = school.store.queue, school.ann
    problems = [square(5, ending) for ending in ("Area?", "Its area?", "The area?", "Find area.")]
    queue.files.load(ann, "a.csv", [entry(problem, "square_area({5})", "25") for problem in problems])
    shown = shown_in_bulk(school)
    saved, drafted, *_ = shown
    school.store.corrections.accept_matching(ann, {saved: shown[saved]}, [saved])
    queue.desk.keep_draft(ann, drafted, TreeDraft(problems[1], "("))
    queue.flag(school.sam, problems[2], None, "flagged")
    assert queue.files.loaded(ann) == [LoadedFile("a.csv", 4, 3)]

    assert (queue.files.remove(ann, "a.csv"), queue.files.loaded(ann)) == (4, [])
    rows = queue.listed(ann, Filter(words="square"), "all", 0, 10)
    assert [(row.item.problem, row.item.state, row.item.expected, row.drafted_by) for row in rows] == [
        (problems[2], "open", None, ()),
        (problems[1], "open", None, ("Ann",)),
        (problems[0], "done", None, ()),
    ]


def test_bulk_takes_only_what_still_matches_its_key(school):
    store, ann = school.store, school.ann
    right, flagged, wrong, own = (square(5, ending) for ending in ("Area?", "Its area?", "The area?", "Find area."))
    entries = [entry(problem, "square_area({5})", "25") for problem in (right, flagged)]
    entries += [entry(wrong, "square_area({5})", "20"), entry(own, "square_perimeter({5})", "25", own="{5} * {5}")]
    store.queue.files.load(ann, "a.csv", entries)
    shown = shown_in_bulk(school)
    assert texts(store.queue.matching(ann, ANY, 10)) == [right.text, flagged.text, own.text]
    store.queue.flag(school.sam, flagged, None, "flagged")

    assert len(store.corrections.accept_matching(ann, shown, list(shown))) == 2
    saved = {one.problem.text: str(one.tree) for one in store.corrections.approved(ann)}
    assert saved == {right.text: "square_area({5}[cm])", own.text: "{5}[cm] * {5}[cm]"}


def test_racing_annotators_get_different_items_until_a_lease_runs_out(school, race, clock):
    school.store.queue.flag(school.ann, square(3), None, "unsure")
    school.store.queue.flag(school.ann, square(4), None, "unsure")
    people, desk = (school.ann, school.head, school.local), school.store.queue.desk
    taken = race(3, lambda store, n: store.queue.desk.take(people[n], ANY))
    assert len(set(taken)) == 3 and None in taken  # there are two wordings
    late, holder = people[taken.index(None)], next(n for n, item in enumerate(taken) if item)
    assert desk.take(people[holder], ANY) == taken[holder]
    assert desk.hold(late, taken[holder]) == people[holder].name
    clock.advance(minutes=16)
    assert desk.hold(late, taken[holder]) is None


def test_a_skip_moves_the_item_for_one_person_and_changes_nothing_else(school):
    queue = school.store.queue
    queue.flag(school.ann, square(3), None, "unsure")
    first, second = queue.items(school.ann)
    queue.desk.skip(school.ann, queue.desk.take(school.ann, ANY))
    assert (queue.items(school.ann), queue.items(school.head)) == ([second, first], [first, second])
    assert queue.desk.take(school.head, ANY) == first.id


def test_a_draft_is_private_and_need_not_parse(school):
    desk, [item] = school.store.queue.desk, school.store.queue.items(school.ann)
    desk.keep_draft(school.ann, item.id, TreeDraft(school.problem, "circle_area(("))
    assert (desk.draft(school.ann, item.id).line, desk.draft(school.head, item.id)) == ("circle_area((", None)


def test_old_items_of_one_text_become_one(path, url, clock):
    with closing(sqlite3.connect(path)) as old:
        old.executescript((Path(__file__).parents[1] / "format_0001.sql").read_text(encoding="utf-8"))
        again = "SELECT 7, problem, 'circle_area({10}[cm])', 'other', 3, 2, added_at FROM queue_items"
        old.execute(f"INSERT INTO queue_items (id, problem, tree, fingerprint, flagged, unsure, added_at) {again}")
        old.execute("INSERT INTO queue_notes (item_id, note) VALUES (7, 'Why?')")
        [text] = {json.loads(row[0])["text"] for row in old.execute("SELECT problem FROM queue_items")}
        old.commit()
    with closing(Store(url, clock)) as store:
        you = store.accounts.local_actor()
        store.queue.flag(you, read_problem(text.replace("10", "12")), None, "unsure")
        [item] = store.queue.items(you)
    assert (str(item.tree), item.flagged, item.unsure, item.repeats) == ("circle_area({10}[cm])", 4, 3, 1)
    assert item.notes == ("The answer is too big.", "Why?")
