"""A person's way through the topics of their grade."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from geotutor.practice.choosing import next_exercise
from geotutor.practice.figure_drills import FIGURE_TURNS, next_drill
from geotutor.practice.rounds import TopicProgress, progress_in
from geotutor.practice.topics import TOPICS, Topic, path_for
from geotutor.service.recall import as_corrected
from geotutor.store.coursework.work import Work
from geotutor.student.classroom import Classroom
from kg.tables import Language
from solver.trees.execution import Execution

PRACTICE_DRAWS = 10  # a correction may leave a drawn problem with no answer to trust
MOST_REVIEWS = 3


@dataclass(frozen=True)
class Course:
    room: Classroom

    def path(self, grade: int | None = None, person_id: int | None = None) -> list[TopicProgress]:
        """By default, their own at their own grade."""
        grade = grade or self.room.grade()
        return self._progress(path_for(grade, self.room.formulas(grade)), person_id)

    def reviews(self, now: datetime) -> list[TopicProgress]:
        """Mastered topics that are due, from earlier grades too."""
        return [each for each in self._progress(self._open_topics()) if each.is_due(now)][:MOST_REVIEWS]

    def progress(self, name: str | None) -> TopicProgress | None:
        """None unless the topic is open to them."""
        return next(iter(self._progress(topic for topic in self._open_topics() if topic.name == name)), None)

    def problem(self, topic: Topic, language: Language) -> Work | None:
        """The one that is open or has just been finished. One not yet begun gives way to a change of language."""
        work = self.latest(topic)
        if work and work.state != "skipped":
            is_begun = bool(self.room.store.work.moves(self.room.actor, work.id))
            if is_begun or work.problem.language == language:
                return work
        return self.next_problem(topic, language)

    def latest(self, topic: Topic) -> Work | None:
        return self.room.store.work.latest_in_topic(self.room.actor, topic.name)

    def move_on(self, topic: Topic, language: Language, shown: Work) -> None:
        """Nothing, if another click or another tab has already left that problem."""
        if (work := self.latest(topic)) and work.id == shown.id:
            self.next_problem(topic, language)

    def next_problem(self, topic: Topic, language: Language) -> Work | None:
        """In place of any that is open. None if no problem of the topic keeps to the grade's formulas."""
        store, actor = self.room.store, self.room.actor
        if work := self.latest(topic):
            store.work.finish(actor, work.id, skipped=True)
        closed = {assigned.question.problem.text for assigned in self.room.homework.closed()}
        approved = store.problems.for_practice(actor)
        from_teachers = [Execution(tree, problem) for problem, tree in approved if problem.text not in closed]
        recent, formulas = store.work.recent_origins(actor), self.room.formulas()
        (progress,) = self._progress([topic])
        levels = dict.fromkeys(topic.formulas, progress.level)
        if not progress.turns:
            levels[topic.formulas[0]] = 0  # the first problem uses the formula on the card
        # Skipping a figure always leads to words, for someone who can't make it out.
        wants_figure = len(progress.under_way) in FIGURE_TURNS and not (work and work.problem.diagram)
        for _ in range(PRACTICE_DRAWS):
            seed = secrets.randbits(31)
            exercise = next_drill(topic, progress.level, formulas, language, seed, recent) if wants_figure else None
            exercise = exercise or next_exercise(levels, formulas, language, seed, from_teachers, recent, topic)
            if not exercise:
                break
            if execution := as_corrected(store, exercise.execution):
                problem, tree = execution.problem, execution.tree
                return store.work.start(actor, problem, tree, "practice", exercise.origin, exercise.skill, topic.name)
            recent.append(exercise.origin)
        return None

    def _open_topics(self) -> list[Topic]:
        """Those on their path, and those of earlier grades whose formulas they still have."""
        grade, formulas = self.room.grade(), set(self.room.formulas())
        path = path_for(grade, formulas)
        return [
            each for each in TOPICS.values() if each in path or (each.grade < grade and formulas & {*each.formulas})
        ]

    def _progress(self, topics: Iterable[Topic], person_id: int | None = None) -> list[TopicProgress]:
        return progress_in(topics, self.room.store.work.turns(self.room.actor, person_id), self.room.mastery(person_id))
