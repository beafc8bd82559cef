import re

import pytest

from geotutor.figures import figures_of
from geotutor.figures.emblem import emblem_of
from geotutor.guide import Guide
from geotutor.guide.choices import formula_text
from geotutor.practice import DEFAULT_GRADES, TOPICS, next_exercise, topic_of
from geotutor.practice.topics import FIRST_TAUGHT_IN, path_for, worked_example
from geotutor.practice.variants import passes_checks
from kg.formulas import FORMULAS
from kg.tables import LANGUAGES


def test_the_table_is_in_order_and_agrees_with_the_formulas():
    grades = [topic.grade for topic in TOPICS.values()]
    assert grades == sorted(grades) and set(grades) == set(DEFAULT_GRADES)
    assert all(FORMULAS[name].first_grade == topic.grade for name, topic in FIRST_TAUGHT_IN.items())
    for topic in TOPICS.values():
        domain = r"HS[AG]-[A-Z]+" if topic.grade > 8 else rf"{topic.grade}\.[A-Z]+"
        assert re.fullmatch(domain + r"\.[A-D]\.\d+[a-d]?", topic.code)


@pytest.mark.parametrize("topic", TOPICS.values(), ids=TOPICS)
def test_a_card_has_a_sound_example_of_its_own_topic_with_a_picture(topic):
    examples = [worked_example(topic, language) for language in LANGUAGES]
    assert all(passes_checks(example) and topic_of(example) is topic for example in examples)
    assert examples[0].values == pytest.approx(examples[1].values, rel=0.002)  # Chinese takes π as 3.14
    assert "<polyline" in emblem_of(figures_of(examples[0])[-1])


@pytest.mark.parametrize("topic", TOPICS.values(), ids=TOPICS)
def test_every_topic_has_problems_whose_choices_are_of_its_grade(topic):
    taught = DEFAULT_GRADES[topic.grade]
    for language in LANGUAGES:
        execution = next_exercise({}, taught, language, 0, topic=topic).execution
        assert topic_of(execution) is topic
        later = {formula_text(formula, language) for name, formula in FORMULAS.items() if name not in taught}
        assert later.isdisjoint(choice for task in Guide(execution).tasks for choice in task.choices)


@pytest.mark.parametrize(
    "text, tree, name",
    [
        ("A rug is 7 m by 4 m. Find its area.", "rectangle_area({7}, {4})", "area"),
        ("A field is 70 m by 45 m. Find its area.", "rectangle_area({70}, {45})", "area-or-perimeter"),
        ("A rug is 2.5 m by 4 m. Find its area.", "rectangle_area({2.5}, {4})", "decimal-sides"),
        ("A rug is 2 m by 40 cm. Find its area.", "rectangle_area({2}, {40})", "changing-units"),
        ("A square has an area of 49 m². Find its side.", "solve(square_area(x), {49})", "square-roots"),
        ("Two angles make a straight line. One is 70°. Find the other.", "supplement({70})", "angles"),
        ("An interior angle is 70°. Find the exterior angle.", "supplement({70})", None),
        ("AD bisects ∠A. AB = 6, AC = 9 and BD = 4. Find DC.", "similar_side({4}, {6}, {9})", "similar-triangles"),
        ("A ball of radius 6 cm is melted. Find its volume.", "sphere_volume({6})", "joined-solids"),
        ("Find the area inside (0, 0), (14, 0) and (5, 9).", "vertices_area(0, 0, {14}, 0, {5}, {9})", None),
        ("Find the distance from (√3, 1) to (2, 5).", "point_distance({sqrt3}, {1}, {2}, {5})", None),
        ("Tom has 3 apples and buys 4. How many has he now?", "{3} + {4}", None),
    ],
)
def test_numbers_algebra_and_words_decide_the_topic(run, text, tree, name):
    assert topic_of(run(text, tree)) is TOPICS.get(name)


def test_a_path_is_the_grades_own_topics_unless_the_teacher_left_none():
    assert all({topic.grade for topic in path_for(grade, own)} == {grade} for grade, own in DEFAULT_GRADES.items())
    assert [topic.name for topic in path_for(5, ["supplement"])] == ["angles"]
