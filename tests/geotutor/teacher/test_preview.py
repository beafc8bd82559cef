from dataclasses import replace
from datetime import timedelta

from geotutor.teacher.preview import ImportDraft, draft_of, keep_draft

SHEET = """Example: What is 2 × 3?
2 × 3 = 6

1. A room is 4 m by 3 m.
(a) Find its area.
(b) Find its perimeter.
2. What is 5 × 6?
"""


def labels(draft):
    return [item.label for item in draft.parsed.items]


def test_parts_come_apart_and_what_is_left_out_comes_back_to_its_place():
    draft = ImportDraft.of_text(SHEET, "Rooms")
    assert labels(draft) == ["1", "2"]
    draft.split(0)
    draft.leave_out(0)
    assert labels(draft) == ["1(b)", "2"]
    draft.take_back(0)
    draft.take_back(0)
    assert labels(draft) == ["1(a)", "1(b)", "2", "3"] and not draft.parsed.set_aside
    assert draft.parsed.items[-1].text.startswith("What is 2 × 3?")


def test_a_draft_is_hers_alone_and_is_forgotten_in_time(store, teacher, monkeypatch):
    draft = ImportDraft.of_text(SHEET, "Rooms")
    keep_draft(store, teacher, draft)
    assert draft_of(store, teacher) is draft
    assert draft_of(store, replace(teacher, id=teacher.id + 1)) is None
    later = store.database.now() + timedelta(days=1)
    monkeypatch.setattr(store.database, "now", lambda: later)
    assert draft_of(store, teacher) is None
