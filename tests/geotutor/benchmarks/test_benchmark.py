import pytest
import torch

from geotutor.benchmarks import solving
from geotutor.benchmarks.common import bank_texts
from geotutor.benchmarks.plain import PlainModel
from solver.models.load import model_folder
from solver.models.tutor.checkpoint import Checkpoint
from solver.models.tutor.model import TutorModel
from solver.reading.reader import read_problem


def test_the_caches_and_the_trie_change_no_probability():
    folder, cpu = model_folder("tutor"), torch.device("cpu")
    plain, cached = PlainModel(folder, cpu), TutorModel(Checkpoint.load(folder), folder, cpu)
    problems = [read_problem(text) for text in bank_texts(6)]
    beams = cached.predict(problems, 4)
    trees = [[prediction.tree for prediction in beam] for beam in beams]
    for problem, beam, own, scores in zip(problems, beams, trees, cached.score(problems, trees), strict=True):
        [expected] = plain.predict([problem], 4)
        assert [prediction.tree for prediction in expected] == own
        assert [p.log_probability for p in beam] == pytest.approx([p.log_probability for p in expected], abs=1e-3)
        assert scores == pytest.approx(plain.score([problem], [own])[0], abs=1e-3)


def test_the_encoders_that_are_compared_give_the_same_states():
    tallies = solving.run_encoders(bank_texts(3))
    assert 0 < max(tallies["ours"].errors) < 0.1 and 0 < max(tallies["peer"].errors) < 0.3


def test_every_way_of_solving_gives_the_baseline_s_results():
    texts = ["A cube has edge 2 m. Find its volume.", "", "正方形的边长是3米，面积是多少？"]
    tallies = {way: solving.run(way, texts, "cpu") for way in solving.WAYS}
    expected = [("solved", ["8 m^3"]), ("refused", []), ("solved", ["9 m^2"])]
    assert [tally.results for tally in tallies.values()] == [expected] * 3
    assert list(tallies["one"].stages) == ["read", "predict", "execute", "decide", "explain"]
