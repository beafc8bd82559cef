import json
from contextlib import closing

import pytest

from geotutor.annotator.exchange import exported, imported
from geotutor.corrections.annotation import annotation_from
from geotutor.corrections.history import ModelReading
from geotutor.corrections.mends import with_number
from geotutor.store import Forbidden, Store
from solver.errors import InputError
from solver.reading.reader import read_problem
from solver.training.tutor.sources import load_source

CHINESE = read_problem("正方形的边长是4米，\u2028求周长。")
MISREAD = read_problem("A square has side 30. Find its area.")
WITHDRAWN, PROPOSED = (read_problem(f"A cube has edge 2 m. Find its {what}.") for what in ("volume", "surface area"))


@pytest.fixture
def export(school, clock):
    """Two approved, one of them mended; one disputed; one withdrawn; one that awaits second review."""
    store, corrections = school.store, school.store.corrections

    def save(actor, problem, line, mended=None):
        clock.advance(seconds=1.5)
        store.queue.flag(school.sam, problem, None, "flagged")
        item = next(one for one in store.queue.items(actor) if one.problem == problem).id
        corrections.save(actor, item, annotation_from(mended or problem, line), ModelReading(school.tree, "v1"), 0)
        return item

    save(school.ann, school.problem, "circle_area(circle_radius({10}))")
    save(school.head, school.problem, "circle_area({10})")
    save(school.ann, CHINESE, "square_perimeter({4})")
    save(school.ann, MISREAD, "square_area({30})", with_number(MISREAD, 0, "30 cm"))
    item = save(school.ann, WITHDRAWN, "cube_volume({2})")
    corrections.withdraw(school.ann, item, corrections.history(school.ann, item)[-1].id)
    corrections.set_second_review(school.ada, True)
    save(school.ann, PROPOSED, "cube_surface({2})")
    return exported(corrections.archive.records(school.ann))


@pytest.fixture
def empty(tmp_path):
    with closing(Store(f"sqlite:///{tmp_path}/empty.db")) as store:
        yield store.corrections, store.accounts.local_actor()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_export_import_and_export_give_the_same_bytes(school, export, empty, encoding):
    corrections, you = empty
    saved = export.decode().replace("\n", "\r\n").encode(encoding)
    assert [corrections.archive.add(you, imported(saved)) for _ in range(2)] == [5, 0]
    assert exported(corrections.archive.records(you)) == export
    assert [one.annotation for one in corrections.approved(you)] == [
        one.annotation for one in school.store.corrections.approved(school.ann)
    ]
    assert len(corrections.reviews(you)) == 2


def test_training_learns_only_what_is_in_force(export, tmp_path):
    (path := tmp_path / "corrections.jsonl").write_bytes(export)
    source, left_out = load_source(str(path), epochs=1, seed=0)
    trees = [str(example.tree) for example in source.examples]
    assert trees == ["circle_area(circle_radius({10}[cm]))", "square_perimeter({4}[m])", "square_area({30})"]
    assert left_out == 2


def test_an_import_never_overwrites_a_correction_made_here(export, empty):
    corrections, you = empty
    own = annotation_from(CHINESE, "{4} * 4")
    corrections.overrule(you, CHINESE, own, ModelReading(None, "v2"))
    assert [corrections.archive.add(you, imported(export)) for _ in range(2)] == [5, 0]
    assert own in [one.annotation for one in corrections.approved(you)]
    assert len(corrections.reviews(you)) == 3


def test_an_imported_tree_that_contradicts_one_for_other_numbers_goes_to_review(export, empty):
    corrections, you = empty
    other = read_problem(CHINESE.text.replace("4", "5"))
    corrections.overrule(you, other, annotation_from(other, "{5} * 3"), ModelReading(None, "v2"))
    assert [corrections.archive.add(you, imported(export)) for _ in range(2)] == [5, 0]
    assert CHINESE not in [one.problem for one in corrections.approved(you)]


def test_import_is_no_way_round_second_review(school, export):
    with pytest.raises(Forbidden, match="only a teacher"):
        school.store.corrections.archive.add(school.ann, imported(export))


@pytest.mark.parametrize(
    "spoil, cause",
    [
        (lambda line: line.pop("history"), "not from an export"),
        (lambda line: line.update(tree="square_area({4}[m])"), "not the one in its history"),
        (lambda line: line["history"][0].update(tree="square_perimeter("), "at character 18"),
        (lambda line: line["history"][0].update(tree="square_perimeter({5})"), "5 is not in the problem"),
        (lambda line: line["history"][0].update(tree="square_area({4}[m])"), "can't be saved"),
        (lambda line: line["history"][0].update(action="blessed"), "not from an export"),
        (lambda line: line["history"][0].update(time="noon"), "noon"),
        (lambda line: line["history"][0].update(author=["Ann"]), "not from an export"),
        (lambda line: line["read"].update(pi="1e999999999"), "not from an export"),
        (lambda line: line["read"].update(rounding={"kind": "places", "digits": 10**9}), "not from an export"),
        (lambda line: line["read"].update(version=2), "format 2"),
    ],
)
def test_a_bad_line_is_named(export, spoil, cause):
    first, second = map(json.loads, export.split(b"\n")[:2])
    spoil(second)
    with pytest.raises(InputError, match=f"Line 2 .*{cause}"):
        imported(f"{json.dumps(first)}\n{json.dumps(second)}".encode())
