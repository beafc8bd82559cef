import random
from collections import Counter

import pytest

from data.rows import BANK, read_rows
from solver.deciding.candidates import try_tree
from solver.deducing.account import account_for
from solver.evaluation import reaches
from solver.reading.reader import read_problem


def account(text):
    return account_for(read_problem(text))


def values(text):
    problem = read_problem(text)
    found = account_for(problem)
    assert found.is_complete, found.left_over
    assert not problem.doubts
    return try_tree(found.tree, problem).execution.values


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Noë's mat is 4 m by 3 m. Find its area.", [12]),
        ("The slant height and diameter of a cone are 10 cm and 12 cm respectively. How tall is it?", [8]),
        ("Find the area and the perimeter of a rectangle 9 ft long and 2 ft wide.", [18, 22]),
        ("The perimeter of a rectangle is 46 m. Its length is 2 m more than twice its width. Find the width.", [7]),
        ("The hypotenuse of a right triangle is 25 cm long and one leg is 7 cm. How long is the other leg?", [24]),
        ("The angles of a triangle are in the ratio 2 : 3 : 4. Find the largest angle.", [80]),
        ("Two angles are supplementary. The larger is 40° more than the smaller. Find the smaller angle.", [70]),
        ("The angles of a quadrilateral are x°, 2x°, (x + 30)° and 90°. Find x.", [60]),
        ("Each exterior angle of a regular polygon is 24°. How many sides does it have?", [15]),
        ("A square has a diagonal (not a side) of 6 m. Find its area.", [18]),
        ("一个圆柱的高和底面直径分别是5米和2米，求它的体积。", [15.7]),
        ("长方形的宽是4米，长比宽的2倍多1米，周长是多少米？", [26]),
        ("In triangle XYZ, ∠Y = 90°, XY = 9 cm and XZ = 41 cm. Find YZ and tan X.", [40, 40 / 9]),
        ("In △PQR, right-angled at R, PQ = 12 m and angle P = 30°. How long is QR?", [6]),
        ("在Rt△ABC中，∠B=90°，∠C=60°，AC=8，求BC。", [4]),
        ("△ABC ~ △RQP. AB = 4, RQ = 6 and BC = 10. Find QP.", [15]),
        ("In △ABC, DE ∥ BC, AD : DB = 1 : 3 and BC = 20 cm. Find DE.", [5]),
        ("In △ABC, AB = 5, AC = 8 and ∠A = 60°. Find BC.", [7]),
        ("In △ABC, AB = AC and ∠A = 50°. Find ∠B.", [65]),
        ("In rhombus KLMN, KM = 16 cm and LN = 12 cm. Find KL.", [10]),
        ("Given tan A = 8/15, find sin A.", [8 / 17]),
        ("For P(-1; 2) and Q(5; -6), find (a) the midpoint of PQ (b) the length of PQ.", [2, -2, 10]),
        ("M(1, 0) is the midpoint of AB, and A is (-3, 4). Find the coordinates of B.", [5, -4]),
        ("Find the point that divides the segment joining (0, 1) and (10, 6) in the ratio 3 : 2.", [6, 4]),
        ("Find the area of the rectangle with vertices (0, 0), (6, 0), (0, 2) and (6, 2).", [12]),
        ("Find the slope of a line perpendicular to the line through (0, 0) and (2, 4).", [-0.5]),
        ("Find k if the points (0, 1), (2, k) and (5, 11) are collinear.", [5]),
        ("Ola reflects (3, -7) across the x-axis. What are the coordinates of the image?", [3, 7]),
        ("Given 4 cot θ = 3, where θ is acute, find sin θ and sec θ. (2 marks)", [4 / 5, 5 / 3]),
        ("Find ⓐ the supplement and ⓑ the complement of a 20° angle.", [160, 70]),
        ("For P(-1; 0,5) and Q(2; - 3,5), find: a its length b its gradient.", [5, -4 / 3]),
        ("△ABC ||| △KLM. AB = 4, AC = 6, KL = 8 and LM = 10. Calculate: 4.1 KM 4.2 BC", [12, 5]),
        ("Find the area of a semicircular mat of diameter 2,0 m. Use π = 3,142.", [1.571]),
        ("Find the TSA of a cuboid with l = 4 cm, b = 3 cm, h = 2 cm.", [52]),
        ("Side BC of △ABC is produced to D. If ∠ACD = 118° and ∠A = 53°, find ∠B.", [65]),
        ("AOB is a straight line and ∠AOC = 35°. Find ∠COB.", [145]),
        ("Ray BD bisects ∠ABC. If ∠ABD = (4x + 3)° and ∠DBC = (6x − 15)°, find ∠ABC.", [78]),
        ("In trapezium PQRS, PQ ∥ SR and ∠P = 109°. Find ∠S.", [71]),
        ("The gradient of the line through A(-1, 5) and B(3, p) is -2. Find p.", [-3]),
        ("Find the distance of the point (-9, 4) from the y-axis.", [9]),
        ("A parallelogram has sides of 14 cm and 9 cm. Find its perimeter.", [46]),
        ("25 x 4", [100]),
        ("What is 3 minus (9 + 1)?", [-7]),
    ],
)
def test_what_is_regular_is_deduced(text, expected):
    assert values(text) == pytest.approx(expected)


@pytest.mark.parametrize(
    "text",
    [
        "A square has side 6 m. Find half of its area.",
        "A cylinder, open at both ends, has radius 2 m and height 9 m. Find its surface area.",
        "A wall is 6 m by 2 m. What area is not painted?",
        "A rope 20 m long is laid out as a square. Find the area.",
        "A phone is 3 in wide and 6 in long. A tablet is 7 in wide and 9 in long. Find the perimeter of the tablet.",
        "A circle has radius 4 m. It costs $3. Find its area.",
        "In △ABC, ∠C = 90°, AB = 10 and BC = 6. Find AC : BC.",
        "A right triangle has sides of 6 m and 10 m. Find its hypotenuse or its leg.",
        "80 + 10%",
    ],
)
def test_one_word_or_number_left_over_spoils_the_account(text):
    assert not account(text).is_complete


def test_a_missing_measurement_is_named():
    assert account("A cylinder has radius 3 cm. Find its volume.").missing.en == "height"


def test_where_it_accounts_for_every_word_it_agrees_with_the_bank(bank_rows):
    tally = Counter()
    bank_rows = bank_rows[::3]
    for row in bank_rows:
        problem = read_problem(row.text)
        found = account_for(problem)
        if found.is_literal and found.tree:
            tally[reaches(try_tree(found.tree, problem).execution, row.answers)] += 1
    assert tally[True] >= 0.95 * tally.total() > 0


def test_it_accounts_for_a_share_of_textbook_exercises():
    """From one file, since a sample of the whole bank changes with every row that is added."""
    rows = list(read_rows(BANK / "textbook-upper.jsonl"))[::5]
    accounts = [account(row.text) for row in rows]
    assert sum(bool(found.is_literal and found.tree) for found in accounts) >= 0.15 * len(rows)


def test_no_jumble_of_its_own_words_makes_it_fail():
    words = "find the area side sides angle of triangle ABC AB BC D on is = and , . 3 4 90° x 2x + ( ) : ratio other"
    words += " largest each right cone radius circle hexagon regular midpoint (1,2) (3,4) sin A than more twice ∥ ⊥ ~"
    chance = random.Random(0)
    for _ in range(1500):
        found = account("Find " + " ".join(chance.choices(words.split(), k=chance.randint(2, 12))))
        assert found.tree is None or found.goals


@pytest.mark.parametrize(
    "text, expected",
    [
        ("A circle centred at (1, 1) passes through (4, 5). Find its diameter.", [10]),
        ("If cos B = 3/5 for an acute angle B, what is tan B?", [4 / 3]),
        ("M(k, 2) is the midpoint of A(1, 0) and B(7, 4). Find k.", [4]),
        ("Find the slope of a line normal to the line through (0, 0) and (1, 4).", [-0.25]),
        ("A cuboid is 2 m by 3 m by 4 m. Find the total length of all of its edges.", [36]),
        ("长方体的棱长总和是60厘米，底面周长是20厘米，高是多少厘米？", [5]),
    ],
)
def test_a_word_goes_with_the_thing_that_it_is_said_of(text, expected):
    assert values(text) == pytest.approx(expected)


@pytest.mark.parametrize(
    "text",
    [
        "Find the distance of the midpoint of (2, 6) and (4, 2) from the origin.",
        "PQRS is a rhombus with P(0, 1) and R(4, 3). Find the slope of the diagonal QS.",
        "How far from the origin is the midpoint of the segment joining (2, 6) and (4, 2)?",
        "One angle of a triangle is 80°. Of the other two, one is 10° more than the other. Find the largest angle.",
        "Given tan θ = 3/4, find tan (90° − θ).",
        "The ratio of an angle's complement to its supplement is 1 : 4. Find the angle.",
        "The sides of a triangle are in the ratio 5 : 4 : 3. The shortest side is 6 cm. Find the perimeter.",
        "A regular octagon has 5 m sides and an apothem of 6 m. Find its area.",
        "A square's side is 3 m more than the side of its rug, which is 2 m. Find its area.",
        "A board 3 m by 2 m gets a coat on the front and another behind. Find the area coated.",
        "扇形的半径是4厘米，面积是圆的1/4，它的周长是多少厘米？",
    ],
)
def test_facts_that_could_be_misplaced_give_no_complete_account(text):
    found = account(text)
    assert not (found.is_complete and found.tree)
