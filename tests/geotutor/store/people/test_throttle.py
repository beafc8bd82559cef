import pytest

from geotutor.store import SignInError
from geotutor.store.people.throttle import FREE_GUESSES


def refusal(guess, *arguments):
    with pytest.raises(SignInError) as caught:
        guess(*arguments)
    return str(caught.value)


def use_up(guess, *arguments):
    for _ in range(FREE_GUESSES):
        assert "Wait" not in refusal(guess, *arguments)


def test_waits_grow_to_an_hour_and_bar_even_the_right_password(school, clock):
    sign_in = school.store.accounts.sign_in
    use_up(sign_in, "Ada", "wrong")
    for minutes in (1, 2, 4, 8, 16, 32, 60, 60):
        assert f"Wait {minutes} minute" in refusal(sign_in, "a DA", "ada password")
        clock.advance(minutes=minutes, seconds=-1)
        assert "Wait 1 minute," in refusal(sign_in, "Ada", "ada password")
        clock.advance(seconds=1)
        assert "not right" in refusal(sign_in, "Ada", "wrong")
    assert sign_in("Bo", "bo password")
    clock.advance(hours=1)
    assert sign_in("Ada", "ada password")
    use_up(sign_in, "Ada", "wrong")


def test_wrong_guesses_are_forgotten_after_a_day(school, clock):
    use_up(school.store.accounts.sign_in, "Ada", "wrong")
    clock.advance(hours=25)
    use_up(school.store.accounts.sign_in, "Ada", "wrong")


def test_unknown_names_answer_as_wrong_secrets_do(school):
    def answers(guess, *arguments):
        return [refusal(guess, *arguments) for _ in range(FREE_GUESSES + 1)]

    staff, student, code = school.store.accounts.sign_in, school.store.accounts.sign_in_student, school.adas.code
    assert answers(staff, "Ada", "wrong") == answers(staff, "Nobody", "wrong") == answers(staff, school.local.name, "")
    assert answers(student, code, "Sam", "0") == answers(student, code, "Kim", "0") == answers(student, "X", "Sam", "0")


def test_guesses_sent_together_get_no_extra_tries(school, race):
    results = race(12, lambda store, n: store.accounts.sign_in_student(school.adas.code, "Sam", f"{n:04}"))
    assert sum("not right" in str(result) for result in results) == FREE_GUESSES
    assert sum("Wait" in str(result) for result in results) == 12 - FREE_GUESSES


def test_a_pin_reset_ends_the_wait(school):
    sign_in, code = school.store.accounts.sign_in_student, school.adas.code
    use_up(sign_in, code, "Sam", "0000")
    assert "Wait" in refusal(sign_in, code, "Sam", "5678")
    assert sign_in(code, "Sam", school.store.accounts.reset_pin(school.ada, school.sam.id))


def test_trying_to_sign_in_before_joining_costs_nothing(school):
    use_up(school.store.accounts.sign_in_student, school.adas.code, "Kim", "0000")
    school.store.accounts.join(school.adas.code, "Kim", "0000")
    assert school.store.accounts.sign_in_student(school.adas.code, "Kim", "0000")


def test_changing_a_password_is_no_way_round(school):
    use_up(school.store.accounts.change_password, school.ada, "wrong", "new password")
    assert "Wait" in refusal(school.store.accounts.sign_in, "Ada", "ada password")


def test_the_setup_code_is_throttled(store, clock):
    code = store.accounts.setup_code()
    use_up(store.accounts.create_first, "wrong", "Eve", "a password")
    assert "Wait" in refusal(store.accounts.create_first, code, "Ada", "a password")
    clock.advance(minutes=1)
    assert store.accounts.create_first(code, "Ada", "a password")
