import pytest

from geotutor.store import SignInError
from geotutor.store.people.lookalikes import looks_like_any
from geotutor.store.people.throttle import FREE_JOINS, Visitor
from solver.errors import InputError


@pytest.mark.parametrize(
    "name, other, is_alike",
    [
        *(
            (name, "Ms Olive", True)
            for name in ("ms.olive", "Ms 0live", "Ms OIive", "Ms Ólive", "Мs Оlivе", "MS OLIVE")
        ),
        *((name, "Sam", True) for name in ("Sam\u3164", "Sam\ufe0f", "Sarn", "𝐒𝐚𝐦", "Sam🙂", "ЅАМ")),
        ("陳靜", "陈静", True),
        *((*pair.split(), False) for pair in ("Mei Mel", "Sam Sam2", "Kim01 Kim10", "小明 小朋", "🙂 🦉", "王一 王二")),
    ],
)
def test_lookalikes(name, other, is_alike):
    assert looks_like_any(name, [other]) == looks_like_any(other, [name]) == is_alike


def test_nobody_joins_as_the_teacher_or_as_a_classmate(school):
    join, code = school.store.accounts.join, school.adas.code
    for nickname, cause in [
        ("Аda.", "teacher"),
        ("王老師", "teacher"),
        ("The Teacher", "teacher"),
        ("Sám", "classmate"),
    ]:
        with pytest.raises(SignInError, match=cause):
            join(code, nickname, "1234")
    assert join(code, "Bo", "1234")  # another class's teacher


def test_a_closed_class_takes_nobody_new_and_its_students_still_sign_in(school):
    store, group = school.store, school.adas
    store.classes.set_open(school.ada, group.id, False)
    with pytest.raises(SignInError, match="closed"):
        store.accounts.join(group.code, "Kim", "1234")
    assert store.accounts.sign_in_student(group.code, "Sam", "5678")
    store.classes.set_open(school.ada, group.id, True)
    assert store.accounts.join(group.code, "Kim", "1234")


def test_racers_cannot_overfill_a_class(school, race):
    with pytest.raises(InputError):
        school.store.classes.set_places(school.ada, school.adas.id, 0)
    school.store.classes.set_places(school.ada, school.adas.id, 3)
    results = race(4, lambda store, n: store.accounts.join(school.adas.code, f"Kim {n}", "1234"))
    assert sum("is full" in str(result) for result in results) == 3


def test_one_browser_joins_a_few_times_and_one_address_many(school):
    def join(nickname, browser):
        return school.store.accounts.join(school.adas.code, nickname, "1234", Visitor("192.0.2.1", browser))

    for number in range(FREE_JOINS):
        join(f"Fake {number}", "prankster")
    with pytest.raises(SignInError, match="Many people have joined"):
        join("One more", "prankster")
    for number in range(30):
        assert join(f"Child {number}", str(number))
    school.store.classes.set_open(school.ada, school.adas.id, True)
    assert join("One more", "prankster")
