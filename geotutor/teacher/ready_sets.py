"""A topic of the course as a set, ready to assign or print."""

from geotutor.practice.choosing import next_exercise
from geotutor.practice.grades import DEFAULT_GRADES
from geotutor.practice.topics import Topic
from geotutor.question import Question
from geotutor.service.recall import as_corrected
from geotutor.store import Actor, Store
from geotutor.store.coursework.problems import Entry
from kg.tables import Language

LEVELS = (*[0.1] * 4, *[0.6] * 4, *[0.95] * 2)  # each problem is chosen as for a student of this mastery


def make_topic_set(store: Store, actor: Actor, topic: Topic, language: Language, seed: int) -> int:
    """The new set's id. Nobody has read its answers, so she confirms its key like any other's."""
    formulas = DEFAULT_GRADES[topic.grade]
    origins: list[str] = []
    questions: dict[str, Question] = {}
    for place, level in enumerate(LEVELS):
        mastery = dict.fromkeys(topic.formulas, level)
        if exercise := next_exercise(mastery, formulas, language, seed + place, recent=origins, topic=topic):
            origins.append(exercise.origin)
            if execution := as_corrected(store, exercise.execution):
                questions[execution.problem.text] = Question(execution.problem, execution.tree)
    entries = [Entry(question, "solved") for question in questions.values()]
    return store.sets.create(actor, f"{topic.title.say(language)} ({topic.code})", entries)
