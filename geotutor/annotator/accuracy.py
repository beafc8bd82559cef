"""How often the model was right on what has been annotated, topic by topic."""

from collections import Counter
from dataclasses import dataclass

from geotutor.corrections.annotation import Annotation
from geotutor.corrections.history import standing
from geotutor.corrections.topics import topic_of
from geotutor.store import Actor, Store


@dataclass(frozen=True)
class TopicScore:
    topic: str
    annotated: int
    right: int
    waiting: int

    @property
    def likely_wrong(self) -> float:
        """How many waiting items the model is expected to miss. A topic with nothing annotated counts as half wrong."""
        return self.waiting * (self.annotated - self.right + 1) / (self.annotated + 2)


def accuracy_by_topic(store: Store, actor: Actor) -> list[TopicScore]:
    """The model's reading is the one stored with each correction, so retraining on a problem can't flatter it.

    The topic with most to gain comes first.
    """
    annotated, right, waiting = Counter[str](), Counter[str](), store.queue.waiting_by_topic(actor)
    for record in store.corrections.archive.records(actor):
        for version in standing(record.history):
            if version.is_in_force:
                saved, predicted = version.annotation, version.revision.prediction.tree
                topic = topic_of(saved.tree)
                annotated[topic] += 1
                right[topic] += (
                    Annotation(record.problem, predicted).has_value_of(saved) if predicted else not saved.execution
                )
    scores = (TopicScore(topic, annotated[topic], right[topic], waiting[topic]) for topic in annotated | waiting)
    return sorted(scores, key=lambda score: (-score.likely_wrong, score.right - score.annotated, score.topic))
