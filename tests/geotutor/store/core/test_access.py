"""Every method against every kind of person."""

import inspect
from dataclasses import replace

import pytest

from geotutor.question import Question
from geotutor.store import Actor, Forbidden
from geotutor.store.coursework.problems import Entry

TEACHERS = {"local", "head", "ada", "bo"}
STUDENTS = {"mei", "sam", "ming"}
LEARNERS, STAFF = TEACHERS | STUDENTS, TEACHERS | {"ann"}
EVERYONE = LEARNERS | STAFF


def leaver(school, actor):
    """Someone for each teacher to remove."""
    is_teacher = actor in (school.head, school.ada, school.bo)
    return school.store.accounts.add(actor, "Leaver", "a password", ["teacher"]).id if is_teacher else school.bo.id


# The method, who may call it, and its arguments. The class, problem and token are Ada's, and the work is Mei's.
CALLS = [
    ("accounts.add", TEACHERS - {"local"}, lambda s, a: (f"New {a.id}", "new password", ["teacher"])),
    ("accounts.change_password", STAFF - {"local"}, lambda s, a: (f"{a.name.lower()} password", "new password")),
    ("accounts.reset_pin", {"ada"}, lambda s, a: (s.mei.id,)),
    ("accounts.unlock", {"ada"}, lambda s, a: (s.mei.id,)),
    ("staff.colleagues", TEACHERS - {"local"}, lambda s, a: ()),
    ("staff.reset_password", TEACHERS - {"local"}, lambda s, a: (s.ann.id, f"{a.name.lower()} password")),
    ("staff.remove", TEACHERS - {"local"}, lambda s, a: (leaver(s, a), f"{a.name.lower()} password")),
    ("classes.locked_out", {"ada"}, lambda s, a: (s.adas.id,)),
    ("classes.joining", {"ada"}, lambda s, a: (s.adas.id,)),
    ("classes.set_open", {"ada"}, lambda s, a: (s.adas.id, False)),
    ("classes.set_places", {"ada"}, lambda s, a: (s.adas.id, 30)),
    ("tokens.create", STAFF - {"local"}, lambda s, a: ("script",)),
    ("tokens.mine", STAFF, lambda s, a: ()),
    ("tokens.revoke", {"ada"}, lambda s, a: (s.token_id,)),
    ("classes.create", TEACHERS, lambda s, a: ("6B", 6)),
    ("classes.mine", TEACHERS, lambda s, a: ()),
    ("classes.students", {"ada"}, lambda s, a: (s.adas.id,)),
    ("classes.set_grade", {"ada"}, lambda s, a: (s.adas.id, 6)),
    ("classes.remove_student", {"ada"}, lambda s, a: (s.mei.id,)),
    ("classes.remove", {"ada"}, lambda s, a: (s.adas.id,)),
    ("grades.chosen", EVERYONE, lambda s, a: ()),
    ("grades.choose", EVERYONE, lambda s, a: (6,)),
    ("grades.overrides", LEARNERS, lambda s, a: ()),
    ("grades.override", TEACHERS, lambda s, a: (5, ["circle_area"])),
    ("grades.reset", TEACHERS, lambda s, a: (5,)),
    ("work.start", LEARNERS, lambda s, a: (s.problem, s.tree, "practice", "bank", None)),
    ("work.record", {"mei"}, lambda s, a: (s.work.id, 1, s.move)),
    ("work.finish", {"mei"}, lambda s, a: (s.work.id,)),
    ("work.get", {"mei", "ada"}, lambda s, a: (s.work.id,)),
    ("work.with_moves", {"mei", "ada"}, lambda s, a: (s.work.id,)),
    ("work.moves", {"mei", "ada"}, lambda s, a: (s.work.id,)),
    ("work.evidence", {"mei", "ada"}, lambda s, a: (s.mei.id,)),
    ("work.evidence", {"ada"}, lambda s, a: (s.ada.id,)),
    ("work.evidence", LEARNERS, lambda s, a: ()),
    ("work.count_finished", {"mei", "ada"}, lambda s, a: (s.mei.id,)),
    ("work.count_finished", LEARNERS, lambda s, a: ()),
    ("work.unfinished", LEARNERS, lambda s, a: ("guide",)),
    ("work.latest_guide", LEARNERS, lambda s, a: (s.problem, s.tree)),
    ("work.latest_in_topic", LEARNERS, lambda s, a: ("rectangles",)),
    ("work.turns", {"mei", "ada"}, lambda s, a: (s.mei.id,)),
    ("work.turns", LEARNERS, lambda s, a: ()),
    ("work.latest", LEARNERS, lambda s, a: ("guide",)),
    ("work.note_shown", LEARNERS, lambda s, a: (s.problem, s.tree)),
    ("work.has_met", LEARNERS, lambda s, a: (s.tree,)),
    ("work.recent_origins", LEARNERS, lambda s, a: ()),
    ("recent.add", EVERYONE, lambda s, a: (s.problem,)),
    ("recent.mine", EVERYONE, lambda s, a: ()),
    ("recent.clear", EVERYONE, lambda s, a: ()),
    ("problems.add", TEACHERS, lambda s, a: (s.problem, s.tree)),
    ("problems.mine", TEACHERS, lambda s, a: ()),
    ("problems.for_practice", LEARNERS, lambda s, a: ()),
    ("problems.remove", {"ada"}, lambda s, a: (s.problem_id,)),
    ("problems.differences", TEACHERS, lambda s, a: ()),
    ("problems.settle", {"ada"}, lambda s, a: (s.problem_id, "new")),
    ("problems.revise", {"ada"}, lambda s, a: ({s.problem_id: Entry(Question(s.problem, answer="5"))},)),
    ("sets.create", TEACHERS, lambda s, a: ("Squares",)),
    ("sets.bring_in", TEACHERS, lambda s, a: ("Squares", [Entry(Question(s.problem), "refused")])),
    ("sets.mine", TEACHERS, lambda s, a: ()),
    ("sets.get", {"ada"}, lambda s, a: (s.set_id,)),
    ("sets.holding", {"ada"}, lambda s, a: (s.problem_id,)),
    ("sets.include", {"ada"}, lambda s, a: (s.set_id, Entry(Question(s.problem, answer="5")))),
    ("sets.revise_within", {"ada"}, lambda s, a: (s.set_id, s.problem_id, Entry(Question(s.problem, answer="5")))),
    ("sets.arrange", {"ada"}, lambda s, a: (s.set_id, [])),
    ("sets.rename", {"ada"}, lambda s, a: (s.set_id, "Rounds")),
    ("sets.confirm", {"ada"}, lambda s, a: (s.set_id, s.key)),
    ("sets.remove", {"ada"}, lambda s, a: (s.set_id,)),
    ("assignments.assign", {"ada"}, lambda s, a: (s.unassigned_id, s.adas.id, True, "open")),
    ("assignments.of_class", {"ada", "mei", "sam"}, lambda s, a: (s.adas.id,)),
    ("assignments.problems", {"ada", "mei", "sam"}, lambda s, a: (s.assignment_id,)),
    ("assignments.begin", {"mei", "sam"}, lambda s, a: (s.assigned_id, s.problem, s.tree)),
    ("assignments.set_solutions", {"ada"}, lambda s, a: (s.assignment_id, "open")),
    ("assignments.drawn_so_far", {"mei", "sam"}, lambda s, a: (s.assigned_id,)),
    ("assignments.set_due", {"ada"}, lambda s, a: (s.assignment_id, None)),
    ("assignments.remove", {"ada"}, lambda s, a: (s.assignment_id,)),
    ("mended_keys.waiting", TEACHERS, lambda s, a: ()),
    ("mended_keys.decide", TEACHERS, lambda s, a: (s.assigned_id, "a version", True)),
    ("gradebook.standings", {"ada"}, lambda s, a: (s.assignment_id,)),
    ("gradebook.papers", {"ada"}, lambda s, a: (s.assignment_id,)),
    ("gradebook.mark", {"ada"}, lambda s, a: ({s.assigned_work_id: 0}, "right", "Well done")),
    ("gradebook.hides_names", TEACHERS, lambda s, a: ()),
    ("gradebook.hide_names", TEACHERS, lambda s, a: (True,)),
    ("gradebook.evidence", {"ada"}, lambda s, a: (s.adas.id,)),
    ("queue.flag", EVERYONE, lambda s, a: (s.problem, s.tree, "flagged")),
    ("queue.items", {"local", "head", "ann"}, lambda s, a: ()),
]
BEFORE_SIGN_IN = {
    f"accounts.{name}"
    for name in (
        *("local_actor", "teachers", "needs_setup", "setup_code", "create_first", "join"),
        *("sign_in", "sign_in_student", "actor_for", "sign_out"),
    )
} | {"staff.everyone", "staff.reset_from_terminal"}


def method_named(store, name):
    group, method = name.split(".")
    return getattr(getattr(store, group), method)


def test_the_table_has_every_method(store):
    methods = {
        f"{group}.{name}"
        for group in vars(store).keys() - {"database", "queue", "corrections", "flags", "opinions"}  # tested in review/
        for name, _ in inspect.getmembers(getattr(store, group), inspect.ismethod)
        if not name.startswith("_")
    }
    assert methods == {name for name, _, _ in CALLS if not name.startswith("queue.")} | BEFORE_SIGN_IN


@pytest.mark.parametrize("name, allowed, arguments", CALLS, ids=[name for name, _, _ in CALLS])
def test_only_the_right_people_get_through(school, dump, name, allowed, arguments):
    school.assigned_work_id = school.store.assignments.begin(
        school.mei, school.assigned_id, school.problem, school.tree
    )
    method, before = method_named(school.store, name), dump()
    wrong = [getattr(school, who) for who in sorted(EVERYONE - allowed)] + [Actor(999, "Nobody", frozenset())]
    for actor in wrong:
        for claiming in (actor, replace(actor, roles=school.local.roles, class_id=school.adas.id)):
            with pytest.raises(Forbidden):
                method(claiming, *arguments(school, actor))
    assert dump() == before
    for actor in (getattr(school, who) for who in sorted(allowed)):
        method(actor, *arguments(school, actor))


@pytest.mark.parametrize("missing", [999, 0, -1, 10**30])
@pytest.mark.parametrize(
    "name",
    [
        *("work.get", "work.evidence", "classes.students", "accounts.reset_pin", "problems.remove", "tokens.revoke"),
        *("classes.remove", "classes.remove_student", "sets.get", "assignments.problems", "gradebook.standings"),
    ],
)
def test_what_is_missing_looks_like_what_is_someone_elses(school, name, missing):
    with pytest.raises(Forbidden):
        method_named(school.store, name)(school.ada, missing)


def test_nothing_of_others_shows_in_ones_own_lists(school):
    store = school.store
    assert store.classes.mine(school.bo) == [school.bos]
    assert store.tokens.mine(school.bo) == store.problems.mine(school.bo) == []
    for actor in (school.sam, school.ada):
        assert store.work.evidence(actor) == store.work.recent_origins(actor) == []
        assert store.work.unfinished(actor, "guide") is None
        assert store.work.latest_guide(actor, school.problem, school.tree) is None
    for actor in (school.bo, school.ming, replace(school.ming, class_id=school.adas.id)):
        assert store.problems.for_practice(actor) == []
        assert store.grades.overrides(actor) == {}
