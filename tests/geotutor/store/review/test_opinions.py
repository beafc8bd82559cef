from datetime import timedelta

import pytest

from geotutor.store import Forbidden
from geotutor.store.review.opinions import KEPT_FOR, OpinionSettings

ON = OpinionSettings("http://127.0.0.1:1/v1", "m", is_on=True)


def test_only_a_teacher_changes_the_settings(school):
    opinions = school.store.opinions
    for actor in (school.mei, school.ann):
        with pytest.raises(Forbidden):
            opinions.save(actor, ON)
        with pytest.raises(Forbidden):
            opinions.record_test(actor, ON.url, ON.model, 20)
    assert opinions.settings() == OpinionSettings()
    opinions.save(school.ada, ON)
    opinions.record_test(school.ada, ON.url, "the model before", 20)
    assert opinions.settings() == ON
    assert [opinions.is_staff(actor) for actor in (school.mei, school.ann, school.ada)] == [False, True, True]


def test_old_trees_leave_the_cache(store, monkeypatch):
    store.opinions.keep("old", ["{1}"])
    store.opinions.keep("old", ["{2}"])
    assert store.opinions.cached("old") == ["{2}"]
    later = store.database.now() + KEPT_FOR + timedelta(days=1)
    monkeypatch.setattr(store.database, "now", lambda: later)
    store.opinions.keep("new", ["{3}"])
    assert [store.opinions.cached(name) for name in ("old", "new")] == [[], ["{3}"]]
