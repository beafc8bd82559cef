from geotutor.annotator.accuracy import TopicScore, accuracy_by_topic
from geotutor.corrections.annotation import annotation_from
from geotutor.corrections.history import ModelReading
from solver.reading.reader import read_problem


def test_the_stored_readings_are_scored_by_topic_and_what_is_waiting_comes_first(school):
    for ending, predicted in (("Area?", "{5} * {5}"), ("Its area?", "square_perimeter({5})"), ("The area?", None)):
        problem = read_problem(f"A square has side 5 cm. {ending}")
        reading = ModelReading(predicted and annotation_from(problem, predicted).tree, "v1")
        school.store.corrections.overrule(school.ada, problem, annotation_from(problem, "square_area({5})"), reading)
    assert accuracy_by_topic(school.store, school.ann) == [TopicScore("circle", 0, 0, 1), TopicScore("square", 3, 1, 0)]
