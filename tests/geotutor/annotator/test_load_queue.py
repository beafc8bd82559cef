import json

from data.rows import Expected, Row
from geotutor.annotator.load_queue import gathered, geometryqa, items_to_load
from geotutor.importing import read_file
from geotutor.service import Service
from geotutor.store import Store

SQUARE = "A square has side {} cm. Find its area."


def test_a_file_brings_its_trees_and_keys_and_a_bad_row_costs_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr("geotutor.service.open_store", lambda: Store(f"sqlite:///{tmp_path}/school.db"))
    rows = [
        {"text": SQUARE.format(3), "tree": "{3} * {3}", "answers": [{"value": 9, "unit": "cm^2"}]},
        {"text": "Сторона квадрата 5 см. Найдите площадь."},
        {"text": SQUARE.format(4), "tree": "square_area({5})"},
    ]
    parsed = read_file("\n".join(map(json.dumps, rows)).encode(), "a.jsonl")
    (own, bad_tree), remarks = gathered(parsed, items_to_load(parsed.items, Service()))
    assert (str(own.file_tree), str(own.prediction.tree)) == ("{3}[cm] * {3}[cm]", "square_area({3}[cm])")
    assert own.expected.startswith("9") and bad_tree.file_tree is None
    assert [remark.number for remark in remarks] == [2, 3]
    assert "5 is not in the problem" in remarks[1].reason.en


def test_an_equations_constant_is_told_from_an_equal_number_in_the_text(monkeypatch):
    text = "长方形长5米，宽2米，周长是多少米？"
    row = Row(text, "zh", answers=(Expected(14),), equation="x=(5+2)*2")
    monkeypatch.setattr("data.public.geometryqa", lambda folds: [row])
    [item] = geometryqa().items
    assert (item.tree, item.answer) == ("({5}[m] + {2}[m]) * 2", "14")
