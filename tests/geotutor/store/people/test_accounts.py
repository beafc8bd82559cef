import pytest

from geotutor.store import Actor, SignInError
from solver.errors import InputError


def full_width(text):
    return "".join(chr(ord(letter) + 0xFEE0) for letter in text)


def winners(results):
    return [result for result in results if not isinstance(result, SignInError)]


def test_the_local_person_has_every_role_and_no_way_to_sign_in(store):
    local = store.accounts.local_actor()
    assert local.roles == {"student", "teacher", "annotator"}
    store.accounts.create_first(store.accounts.setup_code(), local.name, "a password")
    assert store.accounts.actor_for(store.accounts.sign_in(local.name, "a password")).id != local.id
    assert store.accounts.local_actor() == local


def test_the_first_account_takes_over_the_local_data(store, founded):
    _, sample = founded
    local = store.accounts.local_actor()
    room = store.classes.create(local, "5A", 5)
    work = store.work.start(local, sample.problem, sample.tree, "practice", "bank", None)
    store.work.record(local, work.id, 0, sample.move)
    store.problems.add(local, sample.problem, sample.tree)
    store.grades.override(local, 5, ["square_area"])
    store.grades.choose(local, 6)

    first = store.accounts.actor_for(store.accounts.create_first(store.accounts.setup_code(), "Ada", "a password"))

    assert first.roles == {"teacher", "annotator"}
    assert store.classes.mine(first) == [room]
    assert store.work.moves(first, work.id) == [sample.move]
    assert len(store.problems.mine(first)) == 1
    assert (store.grades.overrides(first), store.grades.chosen(first)) == ({5: {"square_area"}}, 6)
    assert store.classes.mine(local) == store.work.evidence(local) == store.problems.mine(local) == []


def test_only_the_latest_setup_code_works_and_only_once(store):
    accounts = store.accounts
    with pytest.raises(SignInError):
        accounts.create_first("", "Eve", "a password")
    old, code = accounts.setup_code(), accounts.setup_code()
    with pytest.raises(SignInError):
        accounts.create_first(old, "Eve", "a password")
    with pytest.raises(InputError):
        accounts.create_first(code, "Ada", "short")
    assert accounts.needs_setup()
    accounts.create_first(code.lower().replace("-", " "), "Ada", "a password")
    assert (accounts.needs_setup(), accounts.setup_code()) == (False, None)
    with pytest.raises(SignInError):
        accounts.create_first(code, "Eve", "a password")


def test_one_racer_gets_the_first_account(store, race):
    code = store.accounts.setup_code()
    assert len(winners(race(4, lambda store, n: store.accounts.create_first(code, f"Racer {n}", "a password")))) == 1


def test_one_racer_gets_a_nickname(school, race):
    assert len(winners(race(4, lambda store, n: store.accounts.join(school.adas.code, "Kim", f"000{n}")))) == 1
    assert [one.name for one in school.store.classes.students(school.ada, school.adas.id)] == ["Kim", "Mei Lin", "Sam"]


def test_staff_names_are_forgiving_and_passwords_are_not(school):
    accounts = school.store.accounts
    assert accounts.actor_for(accounts.sign_in(" ADA ", "ada password")) == school.ada
    with pytest.raises(SignInError):
        accounts.sign_in("Ada", "ADA password")
    with pytest.raises(SignInError, match="already"):
        accounts.add(school.head, "ada", "another password", ["annotator"])


@pytest.mark.parametrize("respell", [str.lower, str.upper, full_width, " ".join, "\u3000{}\u200b".format])
def test_students_may_spell_loosely(school, respell):
    token = school.store.accounts.sign_in_student(respell(school.adas.code), respell("MeiLin"), respell("1234"))
    assert school.store.accounts.actor_for(token) == Actor(school.mei.id, "Mei Lin", {"student"}, school.adas.id)


def test_a_nickname_belongs_to_one_class(school):
    accounts = school.store.accounts
    with pytest.raises(SignInError, match="has that nickname"):
        accounts.join(school.adas.code, "mei lin", "1234")
    with pytest.raises(SignInError, match="No class"):
        accounts.join("WRONG", "Kim", "1234")
    assert accounts.actor_for(accounts.join(school.bos.code, "Mei Lin", "1234")).class_id == school.bos.id


def test_a_pin_reset_ends_the_old_pin_and_its_sessions(school):
    accounts = school.store.accounts
    pin = accounts.reset_pin(school.ada, school.mei.id)
    assert accounts.actor_for(school.mei_session) is None
    with pytest.raises(SignInError):
        accounts.sign_in_student(school.adas.code, "Mei Lin", "1234")
    assert accounts.actor_for(accounts.sign_in_student(school.adas.code, "Mei Lin", pin)) == school.mei


def test_no_session_on_the_old_pin_outlives_a_reset_that_races_it(school, race):
    def act(store, n):
        if n == 0:
            return store.accounts.reset_pin(school.ada, school.mei.id)
        return store.accounts.sign_in_student(school.adas.code, "Mei Lin", "1234")

    _, *sign_ins = race(5, act)
    assert not any(school.store.accounts.actor_for(token) for token in winners(sign_ins))


def test_changing_a_password_needs_the_old_one_and_ends_other_sessions(school):
    accounts = school.store.accounts
    elsewhere = accounts.sign_in("Ada", "ada password")
    with pytest.raises(SignInError, match="old password"):
        accounts.change_password(school.ada, "a guess", "new password")
    here = accounts.change_password(school.ada, "ada password", "new password")
    assert (accounts.actor_for(here), accounts.actor_for(elsewhere)) == (school.ada, None)
    assert accounts.actor_for(accounts.sign_in("Ada", "new password")) == school.ada
    with pytest.raises(SignInError):
        accounts.sign_in("Ada", "ada password")


def test_sessions_expire_and_api_tokens_do_not(school, clock):
    tokens = [school.mei_session, school.store.accounts.sign_in("Ada", "ada password"), school.api_token]
    for hours, expected in [(11, [school.mei, school.ada]), (1, [None, school.ada]), (14 * 24, [None, None])]:
        clock.advance(hours=hours)
        assert [school.store.accounts.actor_for(token) for token in tokens] == [*expected, school.ada]


def test_signing_out_ends_that_session_alone(school):
    accounts = school.store.accounts
    other = accounts.sign_in_student(school.adas.code, "Mei Lin", "1234")
    accounts.sign_out(school.mei_session)
    assert (accounts.actor_for(school.mei_session), accounts.actor_for(other)) == (None, school.mei)


def test_api_tokens_are_listed_and_revoked(school, clock):
    [listed] = school.store.tokens.mine(school.ada)
    assert (listed.label, listed.created_at) == ("marking script", clock())
    school.store.tokens.revoke(school.ada, listed.id)
    assert school.store.accounts.actor_for(school.api_token) is None


@pytest.mark.parametrize("token", ["", "guess", "\0", "\ud800", "令牌" * 5000], ids=range(5))
def test_a_bad_token_is_nobody(school, token):
    assert school.store.accounts.actor_for(token) is None


def test_no_secret_is_stored(store, dump):
    code = store.accounts.setup_code()
    assert code.replace("-", "") not in dump().replace("-", "")
    session = store.accounts.create_first(code, "Ada", "correct horse")
    ada = store.accounts.actor_for(session)
    store.accounts.join(store.classes.create(ada, "5A", 5).code, "Mei", "90817263")
    with pytest.raises(SignInError):
        store.accounts.sign_in("typedinthewrongbox", "")
    secrets = [session, store.tokens.create(ada, "script"), "correct horse", "90817263", "typedinthewrongbox"]
    assert [secret for secret in secrets if secret in dump()] == []
    assert dump().count("$argon2id$") == 2
