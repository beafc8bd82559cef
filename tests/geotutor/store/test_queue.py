from geotutor.store.queue import MAX_NOTES
from geotutor.store.schema import queue_items, queue_notes


def test_repeats_fold_into_one_item_even_in_a_race(school, race):
    race(6, lambda store, n: store.queue.flag(school.sam, school.problem, None, "unsure" if n < 2 else "flagged", "?"))
    assert [(item.tree, item.flagged, item.unsure, item.notes) for item in school.store.queue.items(school.ann)] == [
        (None, 4, 2, ("?",)),
        (school.tree, 1, 0, ("The answer is too big.",)),
    ]


def test_flags_are_counted_after_the_notes_are_full(school):
    for n in range(MAX_NOTES):
        school.store.queue.flag(school.sam, school.problem, school.tree, "flagged", f"note {n}")
    [item] = school.store.queue.items(school.ann)
    assert (item.flagged, len(item.notes)) == (MAX_NOTES + 1, MAX_NOTES)


def test_the_queue_names_nobody(school, dump):
    assert {key.column.table for table in (queue_items, queue_notes) for key in table.foreign_keys} == {queue_items}
    rows = [line for line in dump().splitlines() if line.startswith('INSERT INTO "queue_')]
    assert rows and not any("Mei" in row for row in rows)
