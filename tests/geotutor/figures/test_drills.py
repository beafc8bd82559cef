import math
from dataclasses import replace
from itertools import islice, pairwise
from random import Random

import pytest

from geotutor.figures.drills import AREA, DRILLS, SCALE, SHADED, drill_of
from geotutor.practice import DEFAULT_GRADES, TOPICS
from geotutor.practice.demands import is_within
from geotutor.practice.figure_drills import next_drill
from geotutor.practice.variants import variant_of
from solver.diagrams.faces import faces_of
from solver.diagrams.incidence import Incidence
from solver.diagrams.plane import opening

PI = math.pi
SOLIDS = {  # volume and surface
    "cube": lambda edge: (edge**3, 6 * edge**2),
    "cuboid": lambda length, width, height: (length * width * height, 2 * (length * width + (length + width) * height)),
    "prism": lambda end_base, end_height, height: (end_base * end_height * height / 2, None),
    "cylinder": lambda radius, height: (PI * radius**2 * height, 2 * PI * radius * (radius + height)),
    "cone": lambda radius, height=0, slant=0: (PI * radius**2 * height / 3, PI * radius * (radius + slant)),
    "sphere": lambda radius: (4 * PI * radius**3 / 3, 4 * PI * radius**2),
    "hemisphere": lambda radius: (2 * PI * radius**3 / 3, None),
    "square_pyramid": lambda side, height: (side**2 * height / 3, None),
}


def as_drawn(diagram, question, x):
    """The answer by ruler and protractor, and what the solver found. A solid is not to scale, so it has a formula."""
    if diagram.solid:
        sizes = {label.quantity: int(label.text.split()[0]) for label in diagram.labels}
        sizes |= {"radius": sizes.pop("diameter") / 2} if "diameter" in sizes else {}
        return SOLIDS[diagram.solid](**sizes)["surface" in question.en], x
    figure = Incidence(diagram)
    if label := next((label for label in diagram.labels if "x" in label.text), None):
        ends = [figure.spots[point] for point in label.points]
        size = opening(ends[0] - ends[1], ends[2] - ends[1]) if ends[2:] else abs(ends[1] - ends[0]) / SCALE
        times, _, more = label.text.strip("()°").partition("x")
        return size, int(times or 1) * x + int(more.replace(" ", "") or 0)
    if question in (AREA, SHADED):
        faces = [face for face in faces_of(figure) if question == AREA or any(map(face.holds, diagram.shaded))]
        return sum(face.shape.area for face in faces) / SCALE**2, x
    paths = [(*figure.path(edge), figure.spots[edge.end]) for edge in figure.edges if not edge.dashed]
    return sum(abs(b - a) for path in paths for a, b in pairwise(path)) / SCALE, x


@pytest.mark.parametrize("place", range(len(DRILLS)))
def test_a_drill_suits_its_topic_and_its_answer_is_what_was_drawn(place, request):
    drill, count = DRILLS[place], 8 if request.config.getoption("--whole-bank") else 1
    topic = TOPICS[drill.topic]
    for seed, language in enumerate(("en", "zh"), 2 * place):
        problems = list(islice(drill.problems(language, Random(seed)), count))
        assert len(problems) == count
        for execution in problems:
            problem, [answer] = execution.problem, execution.answers
            drawn, found = as_drawn(problem.diagram, drill.question, answer.unrounded)
            assert found == pytest.approx(drawn, rel=0.004)  # an arc is drawn in short straight lines
            assert problem.language == language and drill_of(problem) is drill
            assert is_within(execution, DEFAULT_GRADES[topic.grade])
            assert answer.value <= topic.largest_answer
            assert all(given.leaf.value.denominator == 1 for given in problem.givens)
            assert all(given.leaf.value <= topic.largest_given for given in problem.givens)


def test_a_drill_varies_until_its_labels_are_moved():
    first = next_drill(TOPICS["composite-shapes"], 0, DEFAULT_GRADES[6], "en", 0).execution
    other = variant_of(first, 0, [first])
    assert other.values != first.values and other.problem.diagram.segments == first.problem.diagram.segments
    diagram = first.problem.diagram
    assert not drill_of(replace(first.problem, diagram=replace(diagram, labels=diagram.labels[1:])))


def test_the_drills_of_a_topic_take_turns_and_the_harder_ones_wait():
    def origins(level):
        recent = []
        for seed in range(4):
            recent.insert(0, next_drill(TOPICS["trigonometry"], level, DEFAULT_GRADES[9], "en", seed, recent).origin)
        return set(recent)

    assert (len(origins(0.1)), len(origins(0.95))) == (2, 4)
    assert not next_drill(TOPICS["area"], 0, ["circle_area"], "en", 0)
