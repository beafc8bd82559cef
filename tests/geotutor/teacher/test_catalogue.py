import pytest

from geotutor.practice.variants.typed import (
    CHOICES,
    ORDER,
    RELATIONS,
    WORKED_NUMBER,
    given_names,
    tried,
    written_givens,
)
from geotutor.question import Question
from geotutor.store.coursework.problems import TeacherProblem
from geotutor.teacher.catalogue import Search, bank_listings, listing_at, own_listings
from solver.errors import InputError
from solver.reading.reader import read_problem
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind


def question(text, tree=None):
    problem = read_problem(text)
    return Question(problem, tree and bind(parse_tree(tree), problem))


RUG = question("A rug is 3 m by 1½ m. Find its area.", "rectangle_area({3}, {1.5})")
POND = question("圆形水池的直径是十米，求面积。", "circle_area(circle_radius({10}))")
PROOF = question("Prove that a rug is flat.")


def trial(asked, *typed):
    return tried(asked, asked.tree, typed)


@pytest.mark.parametrize(
    "search, found",
    [
        (Search(), [PROOF, POND, RUG]),
        (Search("AREA  ｒｕｇ"), [RUG]),
        (Search("水池"), [POND]),
        (Search(".*"), []),
        (Search(shape="circle"), [POND]),
        (Search(formula="rectangle_area"), [RUG]),
        (Search(steps=2), [POND]),
        (Search("rug", steps=1, language="en"), [RUG]),
        (Search(shape="circle", language="en"), []),
    ],
)
def test_filters(search, found):
    hers = [TeacherProblem(one, id=number) for number, one in enumerate([RUG, POND, PROOF], 1)]
    listings = search.among(own_listings(hers))
    assert [listing_at(listing.address, hers).opened() for listing in listings] == found


def test_the_graphs_counts_are_what_a_click_finds():
    search = Search("tank", language="en")
    clicked = search.after_click("cylinder_volume")
    found = clicked.among(bank_listings())
    assert len(found) == search.formula_counts(bank_listings())["cylinder_volume"] > 10
    assert all("cylinder_volume" in str(listing.opened().tree) for listing in found[:10])
    shape = clicked.after_click("cylinder_volume")
    assert (shape.shape, shape.formula, shape.after_click("shape-cylinder")) == ("cylinder", None, search)


@pytest.mark.parametrize(
    "asked, typed, text, value",
    [
        (RUG, ["8", "1½ m"], "A rug is 8 m by 1½ m. Find its area.", 12),
        (RUG, ["3 m", "2.5"], "A rug is 3 m by 2.5 m. Find its area.", 7.5),
        (RUG, ["10 m ", "50 cm"], "A rug is 10 m by 50 cm. Find its area.", 5),
        (POND, ["4"], "圆形水池的直径是4米，求面积。", 12.56),
        (question("Find the area of a 5 m square.", "square_area({5})"), ["8"], "Find the area of an 8 m square.", 64),
    ],
)
def test_the_answer_follows_a_given(asked, typed, text, value):
    result = trial(asked, *typed)
    assert (result.solution.problem.text, result.solution.answers[0].value) == (text, pytest.approx(value))
    assert result.is_changed and not result.doubts


@pytest.mark.parametrize("typed", ["", "wide", "2 m and 4 m", "5 kg", "9^9^9", "4 m of silk"])
def test_what_is_not_one_like_number_is_refused(typed):
    with pytest.raises(InputError):
        trial(RUG, typed, "1½ m")


@pytest.mark.parametrize(
    "text, tree, typed, doubt",
    [
        ("Ropes are 2 m and 4 m. Find twice the longer.", "2 * {4}", ["7", "4 m"], ORDER),
        ("A pond is 10 m across. Find its area.", "circle_area(5[m])", ["12"], WORKED_NUMBER),
        ("Find the area of a 3 m, 4 m, 5 m triangle.", "triangle_area({3}, {4})", ["2", "4", "5"], RELATIONS),
        ("Find the area of a 3 m square. A. 6 B. 9 C. 12", "square_area({3})", ["5"], CHOICES),
    ],
)  # fmt: skip
def test_it_says_when_the_tree_may_no_longer_fit(text, tree, typed, doubt):
    assert doubt in trial(question(text, tree), *typed).doubts


def test_impossible_givens_are_refused():
    ladder = question("A 13 ft ladder stands 5 ft from a wall. How high is it?", "solve(hypotenuse({5}, x), {13})")
    assert trial(ladder, "4", "5").solution.status == "refused"


def test_bank_problems_open_unchanged_and_without_doubt():
    for listing in bank_listings()[::200]:
        asked = listing.opened()
        result = trial(asked, *written_givens(asked.problem))
        assert result.solution.answers and not (result.is_changed or result.doubts)


def test_boxes_are_named_for_what_they_hold():
    problem = read_problem(
        "A lawn is 6 m by 3 m, in a fence 4 m high. Turf costs $5 per m², and Al buys 2 rakes. Find the turf's cost."
    )
    names = given_names(problem, bind(parse_tree("rectangle_area({6}, {3}) * {5}"), problem), "en")
    assert names == ["Length", "Width", "Height", "Turf costs …", "Al buys … rakes"]
