"""Who may join a class: whether it is open, whether it has room, and which nicknames it refuses."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from geotutor.store.core.errors import SignInError
from geotutor.store.core.schema.people import classes, enrolments, joining_rules, people
from geotutor.store.people.lookalikes import claims_to_teach, looks_like_any
from kg.tables import Words

MAX_PLACES = 500

NO_SUCH_CLASS = Words("No class has that code. Check it with your teacher.", "没有这个班级码。请和老师核对一下。")
CLOSED = Words(
    "This class is closed to new students. Ask your teacher to open it.", "这个班级现在不能加入。请老师打开。"
)
FULL = Words("This class is full. Ask your teacher to add a place.", "这个班级已经满了。请老师增加名额。")
LIKE_A_TEACHER = Words("That looks like a teacher's name. Pick another nickname.", "这个昵称像老师的名字，请换一个。")
LIKE_A_CLASSMATE = Words(
    "That looks too much like a classmate's nickname. Pick another one.", "这个昵称和一位同学的太像了，请换一个。"
)


@dataclass(frozen=True)
class JoiningRules:
    is_open: bool = True
    places: int = 50


def rules_of(connection: Connection, class_id: int) -> JoiningRules:
    row = connection.execute(select(joining_rules).filter_by(class_id=class_id)).first()
    return JoiningRules(row.is_open, row.places) if row else JoiningRules()


def class_to_join(connection: Connection, code: str, nickname: str) -> int:
    """The id of the class with this code. Raises SignInError if it can't take a new student with this nickname."""
    found = connection.execute(select(classes.c.id, people.c.name).join(people).where(classes.c.code == code)).first()
    if not found:
        raise SignInError(NO_SUCH_CLASS)
    class_id: int = found.id
    rules = rules_of(connection, class_id)
    classmates = connection.scalars(select(people.c.name).join(enrolments).filter_by(class_id=class_id)).all()
    if not rules.is_open:
        raise SignInError(CLOSED)
    if len(classmates) >= rules.places:
        raise SignInError(FULL)
    if claims_to_teach(nickname) or looks_like_any(nickname, [found.name]):
        raise SignInError(LIKE_A_TEACHER)
    if looks_like_any(nickname, classmates):
        raise SignInError(LIKE_A_CLASSMATE)
    return class_id
