import random
from math import cos, pi, radians, tan

import pytest

from solver.deciding.candidates import try_tree
from solver.deducing.account import account_for
from solver.reading.reader import read_problem

TOLD = [
    # What is asked for in a story's words.
    ("How much lace goes round a circular mat of diameter 10 cm?", [10 * pi]),
    ("A wall is 7 m long and 2 m high. Find the area of the wall.", [14]),
    ("A wire 60 cm long is bent into a square. Find its area.", [225]),
    ("How much cardboard makes a box 4 cm by 3 cm by 2 cm?", [52]),
    ("A room is 6 m long, 4 m wide and 3 m high. Find the area of its four walls.", [60]),
    ("A goat is tied to a post with a 3 m rope. What area can it graze?", [9 * pi]),
    ("一个水池长6米，宽4米，深2米，在它的四周和底面抹水泥，抹水泥的面积是多少平方米？", [64]),
    ("一个圆形水池，直径是2米，深2米，在池内的侧面和底面抹水泥，抹水泥的面积是多少平方米？", [15.7]),
    # Prices, rates and counts.
    ("A lawn is 8 m by 5 m. Turf costs $3 per m². Find the cost of the turf.", [120]),
    ("It cost $960 to fence a square plot at $8 per metre. Find the side of the plot.", [30]),
    ("Ida runs 3 laps of a field 50 m by 20 m. How far does she run?", [420]),
    ("A tank 2 m by 1 m by 1 m is 3/4 full. How many litres of water are in it?", [1500]),
    ("A wall is 10 m by 3 m. A tin of paint covers 8 m². How many tins are needed?", [4]),
    ("车轮的直径是0.5米，每分钟转100圈，通过一座长314米的桥要几分钟？", [2]),
    ("做10节长2米、底面半径0.1米的圆柱形通风管，至少需要多少平方米铁皮？", [12.56]),
    # Two shapes.
    ("A cube of edge 6 cm is melted and recast into a cuboid 9 cm long and 4 cm wide. Find its height.", [6]),
    ("A wire in the shape of a circle of radius 4 cm is bent into a square. Find the side of the square.", [2 * pi]),
    ("A path 1 m wide runs around a circular pond of radius 4 m. Find the area of the path.", [9 * pi]),
    ("A circle is inscribed in a square of side 6 cm. Find the area of the circle.", [9 * pi]),
    ("A circle is circumscribed about a square of side 6 cm. Find the area of the circle.", [18 * pi]),
    ("How many 50 cm square tiles cover a floor 4 m by 3 m?", [48]),
    ("How many 2 cm cubes fit in a box 10 cm by 6 cm by 5 cm?", [30]),
    ("从长10厘米、宽6厘米的长方形纸上剪下一个最大的正方形，剩下的面积是多少平方厘米？", [24]),
    ("一根长方体木料长5分米，横截面是边长2分米的正方形，它的体积是多少立方分米？", [20]),
    ("The radius of a circle is increased from 3 m to 5 m. Find the increase in its area.", [16 * pi]),
    ("一个长方形长8米，宽5米，长增加2米，面积增加多少平方米？", [10]),
    # Ladders and shadows.
    ("A 6 m ladder makes an angle of 70° with the ground. How far is its foot from the wall?", [6 * cos(radians(70))]),
    ("A 6 m ladder makes an angle of 60° with the wall. How high up the wall does it reach?", [3]),
    ("From a point 50 m from a tower, the elevation of its top is 35°. How tall is it?", [50 * tan(radians(35))]),
    ("A 2 m post casts a 3 m shadow. A tree casts a shadow 18 m long. How tall is the tree?", [12]),
    # Similar shapes.
    ("A triangle of area 12 cm² is dilated by a scale factor of 3. What is the area of the image?", [108]),
    ("Two similar cans have volumes of 54 in³ and 250 in³. The smaller is 6 in tall. How tall is the larger?", [10]),
    ("The sides of two similar triangles are in the ratio 2 : 3. Find the ratio of their areas.", [4 / 9]),
    # Angles.
    ("Two angles lie on a straight line. One is 47°. Find the other.", [133]),
    ("∠1 and ∠2 are complementary. ∠1 = 25°. Find ∠2.", [65]),
    ("Two vertical angles measure (5x − 14)° and (3x + 22)°. Find x.", [18]),
    ("Four angles at a point are a°, 2a°, 3a° and 90°. Find a.", [45]),
]
UNTOLD = [
    "A garden 8 m by 5 m lies against a wall. How much fencing is needed?",
    "A garden 8 m by 5 m is fenced on three sides. How much fencing is needed?",
    "A garden is 8 m by 5 m and has a path round it. Find the area of the path.",
    "A fence 10 m by 2 m is painted on both sides. What area is painted?",
    "A field is 8 m by 5 m. The gate is 2 m wide. How much fencing is needed?",
    "A lawn is 8 m by 5 m. Turf costs $3 per m², and delivery is $20. Find the cost.",
    "How much glass is needed for an aquarium 5 dm by 3 dm by 4 dm?",
    "A tree breaks 3 m above the ground and its top lands 4 m from the foot. How tall was the tree?",
    "A point is 54 m from the top of a tower, whose elevation is 30°. How tall is the tower?",
    "After a dilation with scale factor 2, the image has an area of 12 cm². What was the original area?",
    "A hall is 9 m long and 7 m wide. Find the area of its walls.",
    "A lawn is 8 m by 5 m. Turf is £4 per square metre. Find the cost of fencing it.",
    "A cube's edges total 36 cm. Find its volume.",
    "A box is 4 cm long, 3 cm wide and 9 cm high. Find the diagonal of its base.",
    "A cart has four wheels, each of diameter 1 m. How far does it go in one turn?",
    "A hedge 2 m high surrounds a square lawn. How long is the hedge?",
    "Alternate angles are (2x)° and 50°. Find x.",
    "A tub 2 m by 1 m by 1 m goes from 1/4 full to 1/2 full. How many litres ran in?",
    "A mould makes 6 cubes with 2 cm edges. How many moulds can be filled from 1 litre?",
    "A shelf is 3 m long and 1 m high. A cloth 2 m wide covers it. What is its area?",
    "A sail is 50% longer than it is wide. Its hem is 20 m long. What is the width of the sail?",
    "A square mat has an area of 9 m². Braid runs along two of its edges. How many metres is that?",
    "Find the area of a quadrant of a circular lid whose rim measures 44 cm.",
    "A rug 2 m by 3 m gets a border whose area equals the area of the center. Find the perimeter.",
    "A ball is a sphere inscribed in a cube of edge 4 cm. How many cm³ of the cube lie outside the sphere?",
    "Each of 9 girls sews lace around a square, 5 cm on a side. How many cm of lace does each girl get?",
    "A rectangle with sides 2 and 7 is spun around a side of length 2. Find the volume.",
    "How many 1 cm cubes cut from a painted cube of edge 5 cm are red?",
    "A yard is 9 m by 7 m. Inside it, along the boundary, runs a path 1 m wide. Find the area of the path.",
    "A cone is 9 cm deep, of radius 3 cm. Milk is poured in to a depth of 6 cm. What is the radius of the milk?",
    "两个底面半径1米、高2米的圆柱叠成一个大圆柱，体积是多少？",
    "一个带盖的圆柱形桶，底面半径2分米，高5分米。求桶盖的面积。",
    "The biggest square is cut from a rectangular card 9 cm by 6 cm. Find the perimeter of the leftover rectangle.",
    "帐子长2米，宽1米，高2米，四周和顶上都用布，需要布多少平方米？",
    "平行四边形的两条邻边是8米和5米，一条高是6米，面积是多少平方米？",
    "用40米篱笆围长方形鸡舍，围墙做一边，宽是8米，长是多少米？",
    "绳子在高5米、底面周长2米的柱子上绕3圈到顶，绳子长多少米？",
    "一块正方形菜地一面靠墙，篱笆长24米，菜地的面积是多少平方米？",
    "一块木板长2米，宽1米，正反两面都刷漆，刷漆的面积是多少平方米？",
]


@pytest.mark.parametrize("text, expected", TOLD)
def test_a_story_is_accounted_for(text, expected):
    problem = read_problem(text)
    account = account_for(problem)
    assert account.is_complete and account.tree, account.left_over
    assert try_tree(account.tree, problem).execution.values == pytest.approx(expected)


@pytest.mark.parametrize("text", UNTOLD)
def test_a_twist_leaves_it_without_a_tree_to_vouch_for(text):
    account = account_for(read_problem(text))
    assert not (account.is_complete and account.tree)


def test_a_story_needs_the_network_to_agree():
    assert not account_for(read_problem("How much fencing goes round a field 9 m by 4 m?")).is_literal


def test_no_splice_of_two_stories_makes_it_fail():
    chance, texts = random.Random(0), [text for text, _ in TOLD]
    for _ in range(200):
        first, second = chance.sample(texts, 2)
        account = account_for(read_problem(first[: chance.randint(9, len(first))] + second[chance.randint(0, 20) :]))
        assert account.tree is None or account.goals
