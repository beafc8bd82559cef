from dataclasses import replace

import pytest

from solver.errors import InputError
from solver.trees.nodes import Name

BAD_CALLS = [
    ("at most 40", lambda s: s.store.accounts.join(s.adas.code, "n" * 41, "1234")),
    ("can't be empty", lambda s: s.store.accounts.join(s.adas.code, " \u200b ", "1234")),
    ("can't be saved", lambda s: s.store.accounts.join(s.adas.code, "a\0b", "1234")),
    ("4 to 8 digits", lambda s: s.store.accounts.join(s.adas.code, "Kim", "123")),
    ("4 to 8 digits", lambda s: s.store.accounts.join(s.adas.code, "Kim", "abcd")),
    ("at most 200", lambda s: s.store.accounts.sign_in("Ada", "p" * 10**6)),
    ("at most 200", lambda s: s.store.accounts.sign_in_student("c" * 201, "Sam", "5678")),
    ("can't be saved", lambda s: s.store.accounts.sign_in("Ada", "\ud800")),
    ("at least 8", lambda s: s.store.accounts.add(s.ada, "Cy", "1234567", ["teacher"])),
    ("at least 8", lambda s: s.store.accounts.change_password(s.ada, "ada password", "")),
    ("or both", lambda s: s.store.accounts.add(s.ada, "Cy", "a password", ["student"])),
    ("or both", lambda s: s.store.accounts.add(s.ada, "Cy", "a password", [])),
    ("at most 60", lambda s: s.store.tokens.create(s.ada, "t" * 61)),
    ("at most 60", lambda s: s.store.classes.create(s.ada, "c" * 61, 5)),
    ("at most 80", lambda s: s.store.sets.create(s.ada, "s" * 81)),
    ("grade must be from", lambda s: s.store.classes.create(s.ada, "5B", 13)),
    ("grade must be from", lambda s: s.store.grades.choose(s.mei, 0)),
    ("no formula called {x}", lambda s: s.store.grades.override(s.ada, 5, ["square_area", "{x}"])),
    ("at least one", lambda s: s.store.grades.override(s.ada, 5, [])),
    ("at most 2000", lambda s: s.store.problems.add(s.ada, replace(s.problem, text="p" * 2001), s.tree)),
    ("can't be saved", lambda s: s.store.problems.add(s.ada, s.problem, Name("unheard_of"))),
    ("at most 2000", lambda s: s.store.work.start(s.mei, s.problem, s.tree, "guide", "o" * 2001, None)),
    ("at most 2000", lambda s: s.store.work.record(s.mei, s.work.id, 1, replace(s.move, typed="1" * 2001))),
    ("at most 500", lambda s: s.store.queue.flag(s.mei, s.problem, None, "flagged", "n" * 501)),
]


@pytest.mark.parametrize("message, call", BAD_CALLS)
def test_bad_input_names_the_limit_and_stores_nothing(school, dump, message, call):
    before = dump()
    with pytest.raises(InputError) as caught:
        call(school)
    assert message in caught.value.say("en")
    assert not caught.value.say("zh").isascii()
    assert dump() == before


def test_names_are_tidied_and_stay_text(school):
    created = school.store.classes.create(school.bo, "  <b>5'A\";--\n {x}\u202e ", 5)
    assert school.store.classes.mine(school.bo)[-1].name == created.name == "<b>5'A\";-- {x}"
