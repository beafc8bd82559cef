from geotutor.practice import TOPICS, topic_of
from geotutor.store import Store
from geotutor.teacher.catalogue import Search, bank_listings
from geotutor.teacher.ready_sets import make_topic_set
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
