"""Practice: the topics, what a student knows, which problem comes next, and fresh numbers for it."""

from geotutor.practice.choosing import next_exercise
from geotutor.practice.grades import DEFAULT_GRADES
from geotutor.practice.mastery import mastery_from
from geotutor.practice.topics import TOPICS, topic_of
from geotutor.practice.variants import NoVariant, variant_of

__all__ = ["DEFAULT_GRADES", "TOPICS", "NoVariant", "mastery_from", "next_exercise", "topic_of", "variant_of"]
