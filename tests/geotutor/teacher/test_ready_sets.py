from random import Random

from geotutor.exporting.gift import to_gift
from geotutor.figures.drills import drills_of
from geotutor.practice import TOPICS, topic_of
from geotutor.practice.variants.versions import versions_of
from geotutor.printing import worked_key, worksheet
from geotutor.question import key_lines
from geotutor.store import Store
from geotutor.student.enquiry import ask
from geotutor.student.posed_figure import PosedFigure
from geotutor.teacher.catalogue import Search, bank_listings
from geotutor.teacher.ready_sets import make_figure_set, make_topic_set
from solver.trees.execution import Execution

TRIANGLES = TOPICS["triangles"]


def test_a_topic_makes_a_set_whose_key_is_still_to_confirm(tmp_path):
    store = Store(f"sqlite:///{tmp_path / 'school.db'}")
    actor = store.accounts.local_actor()
    made = store.sets.get(actor, make_topic_set(store, actor, TRIANGLES, "en", 0))
    store.close()
    assert (made.name, len(made.questions), made.is_confirmed) == ("Triangles (6.G.A.1)", 10, False)
    assert {topic_of(Execution(question.tree, question.problem)) for question in made.questions} == {TRIANGLES}


def test_a_search_by_topic_is_narrower_than_one_by_its_formula():
    by_topic, by_formula = (
        Search(**by).among(bank_listings()) for by in ({"topic": "triangles"}, {"formula": "triangle_area"})
    )
    assert 100 < len(by_topic) < len(by_formula)
    assert all("solve" not in listing.source.tree and "triangle_area" in listing.formulas for listing in by_topic)


def test_drills_that_share_their_words_are_printed_and_assigned_apart(store, teacher, school):
    made = store.sets.get(teacher, make_figure_set(store, teacher, [TOPICS["pythagoras"]], 3, "en", 0))
    assert [question.problem.text for question in made.questions] == ["Find x."] * 3
    assert not store.problems.differences(teacher)
    versions = versions_of(made.questions, 2)
    assert all(key_lines(first) != key_lines(second) for first, second in zip(*versions, strict=True))
    assert worksheet(made.name, versions, "en").count('class="figure diagram"') == 6
    assert key_lines(versions[1][2])[0] in worked_key(made.name, versions, "en")
    assert to_gift(made.questions).count("<img") == 3

    store.sets.confirm(teacher, made.id, made.key)
    given, room = store.assignments.assign(teacher, made.id, school.id, True, "closed"), school.join("Ann")
    own = room.homework.opened(room.homework.problems(given)[0])
    assert own.drawn.problem.diagram != own.question.problem.diagram
    assert ask(room, "Find x.", PosedFigure(own.drawn.problem.diagram)).assigned
    other = drills_of("angles")[0].diagram(Random(0))
    assert not ask(room, "Find x.", PosedFigure(other)).assigned
    assert school.answer(room, given, 1, key_lines(own.drawn)[0]).outcome == "right"
