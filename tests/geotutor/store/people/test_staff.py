import pytest

from geotutor.store import Forbidden, SignInError


def test_a_colleague_resets_a_forgotten_password_by_giving_her_own(school):
    accounts, staff = school.store.accounts, school.store.staff
    session = accounts.sign_in("Ada", "ada password")
    with pytest.raises(SignInError, match="Your own"):
        staff.reset_password(school.bo, school.ada.id, "a guess")
    assert accounts.actor_for(session) == school.ada
    password = staff.reset_password(school.bo, school.ada.id, "bo password")
    assert (accounts.actor_for(session), accounts.actor_for(accounts.sign_in("Ada", password))) == (None, school.ada)


@pytest.mark.parametrize("who", ["bo", "mei", "local"])
def test_only_another_member_of_staff_can_be_reset_or_removed(school, who):
    for act in (school.store.staff.reset_password, school.store.staff.remove):
        with pytest.raises(Forbidden):
            act(school.bo, getattr(school, who).id, "bo password")


@pytest.mark.parametrize("has_the_same", [False, True])
def test_whoever_removes_a_teacher_takes_over_her_teaching(school, has_the_same):
    store, bo = school.store, school.bo
    if has_the_same:
        store.problems.add(bo, school.problem, school.tree)
        store.grades.override(bo, 5, ["circle_area"])
    store.staff.remove(bo, school.ada.id, "bo password")
    assert store.staff.colleagues(bo) == [school.head, school.ann]
    assert store.accounts.actor_for(school.api_token) is None
    assert store.classes.mine(bo) == [school.adas, school.bos]
    assert store.work.moves(bo, school.work.id) == [school.move]
    assert len(store.problems.mine(bo)) == len(store.assignments.of_class(bo, school.adas.id)) == 1
    assert store.sets.get(bo, school.set_id).is_confirmed
    assert store.grades.overrides(bo) == {5: {"circle_area" if has_the_same else "square_area"}}


def test_a_new_colleague_cannot_look_like_an_old_one(school):
    with pytest.raises(SignInError, match="very like"):
        school.store.accounts.add(school.head, "Аdа", "a password", ["teacher"])
