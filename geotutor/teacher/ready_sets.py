"""A topic of the course as a set, ready to assign or print."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from random import Random

from geotutor.figures.drills import drills_of
from geotutor.practice.choosing import next_exercise
from geotutor.practice.grades import DEFAULT_GRADES
from geotutor.practice.topics import TOPICS, Topic
from geotutor.question import Question
from geotutor.service.recall import as_corrected
from geotutor.store import Actor, Store
from geotutor.store.coursework.problems import Entry
from kg.tables import Language, Words
from solver.errors import InputError
from solver.trees.execution import Execution

LEVELS = (*[0.1] * 4, *[0.6] * 4, *[0.95] * 2)  # each problem is chosen as for a student of this mastery
FIGURE_TOPICS = [topic for topic in TOPICS.values() if drills_of(topic.name)]
MOST_FIGURES = 30
FIGURES, MIXED = Words("{topic}, from figures", "看图练习：{topic}"), Words("Mixed topics", "综合")
NO_TOPIC = Words("Choose at least one topic.", "请至少选一个专题。")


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


def make_figure_set(
    store: Store, actor: Actor, topics: Sequence[Topic], count: int, language: Language, seed: int
) -> int:
    """The new set's id. The topics take turns. It is short if they run out of problems with different answers."""
    if not topics:
        raise InputError("empty", NO_TOPIC)
    random = Random(seed)
    by_topic = (_in_turns([one.problems(language, random) for one in drills_of(topic.name)]) for topic in topics)
    drawn = islice(_in_turns(list(by_topic)), count)
    entries = [Entry(Question(execution.problem, execution.tree), "solved") for execution in drawn]
    name = FIGURES.filled(topic=MIXED if topics[1:] else topics[0].title)
    return store.sets.create(actor, name.say(language), entries)


def _in_turns(sources: Sequence[Iterator[Execution]]) -> Iterator[Execution]:
    return filter(None, chain.from_iterable(zip_longest(*sources)))
