import pytest

from geotutor.store import SignInError
from geotutor.store.people.throttle import FREE_FOR_ADDRESS, FREE_FOR_BROWSER, FREE_FOR_LOGIN, FREE_GUESSES, Visitor

ROUTER = "192.0.2.1"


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
        return [refusal(guess, *arguments, Visitor(ROUTER, str(arguments))) for _ in range(FREE_GUESSES + 1)]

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


def test_a_guesser_locks_only_their_own_browser_though_the_address_is_shared(school):
    sign_in, guesser = school.store.accounts.sign_in, Visitor(ROUTER, "classmate")
    use_up(sign_in, "Ada", "wrong", guesser)
    assert sign_in("Ada", "ada password", Visitor(ROUTER, "hers"))
    assert "Wait" in refusal(sign_in, "Ada", "ada password", guesser)  # her sign-in gave the guesser no fresh tries


def test_clearing_cookies_gains_a_few_guesses_and_never_locks_a_known_browser(school):
    sign_in, laptop = school.store.accounts.sign_in, Visitor(ROUTER, "hers")
    sign_in("Ada", "ada password", laptop)
    from_router = [refusal(sign_in, "Ada", "wrong", Visitor(ROUTER, str(n))) for n in range(FREE_FOR_ADDRESS + 3)]
    assert sum("not right" in answer for answer in from_router) == FREE_FOR_ADDRESS
    assert sign_in("Bo", "bo password", Visitor(ROUTER, "new"))
    assert sign_in("Ada", "ada password", Visitor("192.0.2.2", "at home"))

    elsewhere = [refusal(sign_in, "Ada", "wrong", Visitor(f"198.51.100.{n}")) for n in range(FREE_FOR_LOGIN)]
    assert sum("not right" in answer for answer in from_router + elsewhere) == FREE_FOR_LOGIN
    assert sign_in("Ada", "ada password", laptop)


def test_one_browser_cannot_try_a_pin_on_the_whole_class(school):
    sign_in, guesser = school.store.accounts.sign_in_student, Visitor(ROUTER, "classmate")
    for number in range(FREE_FOR_BROWSER):
        assert "not right" in refusal(sign_in, school.adas.code, f"Child {number}", "1234", guesser)
    assert "Wait" in refusal(sign_in, school.adas.code, "Mei Lin", "1234", guesser)


def test_the_teacher_sees_who_is_locked_out_and_unlocks_them(school):
    store, code = school.store, school.adas.code
    use_up(store.accounts.sign_in_student, code, "Sam", "0000")
    assert store.classes.locked_out(school.ada, school.adas.id) == {school.sam.id}
    store.accounts.unlock(school.ada, school.sam.id)
    assert store.classes.locked_out(school.ada, school.adas.id) == set()
    assert store.accounts.sign_in_student(code, "Sam", "5678")
