"""The known misconceptions, and finding the one that gives a student's value. No feedback here states an answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from geotutor.marking import figure_mutations, mutations
from geotutor.marking.goals import Sought, Values, agrees, is_same
from geotutor.marking.mutations import Mutation
from geotutor.marking.written import Written
from kg.tables import Language, Words
from solver.trees.nodes import Call, Number, Path, Tree, walk

MAX_MUTANTS = 12  # of each misconception: school problems have fewer, and a 200-node tree must still mark quickly

PIECES = {
    ("rectangle", "square"): Words("a rectangle", "一个长方形"),
    ("triangle",): Words("a triangle", "一个三角形"),
    ("trapezoid", "parallelogram", "rhombus"): Words("the one with sloping sides", "带斜边的那个四边形"),
    ("circle",): Words("a round one", "带圆弧的那一块"),
}


@dataclass(frozen=True)
class Misconception:
    name: str
    label: Words  # for the teacher
    feedback: Words  # for the student
    mutate: Mutation


def _row(name: str, label: Words, en: str, zh: str, mutate: Mutation | None = None) -> Misconception:
    """With no function of its own, it is found where the formula table lists it."""
    return Misconception(name, label, Words(en, zh), mutate or mutations.listed_as(name))


# Where several give the same value the first is named, so the commonest and most specific come first.
# fmt: off
MISCONCEPTIONS = [
    _row("unconverted_units", Words("mixed units left unconverted", "单位没有统一"),
         "Your number fits another unit. Which unit do we need here? Change your answer into that one.",
         "你的数是按另一个单位算的。这里要用哪个单位？请把结果换算过去。",
         mutations.answered_in_a_given_unit),
    _row("unconverted_units", Words("mixed units left unconverted", "单位没有统一"),
         "Check the units. They are not all the same, so one needs changing.",
         "看看单位：单位不一样，需要先换算。",
         mutations.left_units_unconverted),
    _row("linear_conversion", Words("converted an area or volume like a length", "面积、体积单位按长度的进率换算"),
         "Square and cubic units don't change as lengths do. Change the unit once for each direction.",
         "面积、体积单位的进率和长度单位不一样：每个方向都要换算一次。",
         mutations.converted_like_a_length),
    _row("radius_diameter_swap", Words("radius and diameter mixed up", "半径和直径混淆"),
         "It looks as if you took the diameter as the radius. The radius is only half of the way across.",
         "你好像把直径当成了半径。半径只有直径的一半。",
         mutations.took_diameter_as_radius),
    _row("area_perimeter_swap", Words("area and perimeter mixed up", "面积和周长混淆"),
         "It looks as if you measured along the edge. We need the area: the space that the shape covers.",
         "你算的好像是边上的长度。这里要的是面积，也就是图形所占平面的大小。",
         mutations.found_perimeter_for_area),
    _row("area_perimeter_swap", Words("area and perimeter mixed up", "面积和周长混淆"),
         "It looks as if you found the area. We need the distance around the edge.",
         "你算的好像是面积。这里要的是沿着边走的长度。",
         mutations.found_area_for_perimeter),
    _row("trig_ratio_swap", Words("used the wrong one of sine, cosine and tangent", "正弦、余弦、正切用错"),
         "It looks as if you used another ratio. Are the two sides the opposite, the adjacent or the hypotenuse?",
         "你好像用错了三角比。从这个角看，这两条边是对边、邻边还是斜边？"),
    _row("wrong_side", Words("took one side of a right triangle for another", "对边、邻边、斜边认错"),
         "It looks as if two sides changed places. Which one goes on top of the fraction?",
         "两条边的位置好像放反了。想一想哪条边在分子上。"),
    _row("radians_mode", Words("had the calculator in radians", "计算器用了弧度制"),
         "It looks as if your calculator is set to radians. These angles are in degrees.",
         "你的计算器好像设成了弧度制。这里的角用的是度。",
         mutations.worked_in_radians),
    _row("inverted_ratio", Words("turned a ratio upside down", "比写反了"),
         "It looks as if the ratio is the wrong way round. Keep matching parts in matching places.",
         "比好像写反了。对应的量要写在对应的位置上。"),
    _row("rise_run_swap", Words("swapped the rise and the run", "斜率的分子分母写反"),
         "It looks as if the rise and the run got swapped. The change in y goes on top.",
         "分子和分母好像写反了。纵坐标的差要写在分子上。"),
    _row("interior_exterior_swap", Words("interior and exterior angle mixed up", "内角和外角混淆"),
         "It looks as if the inside angle and the outside angle got swapped. Which one do we need?",
         "你好像把内角和外角弄混了。这里要的是哪一个？"),
    _row("centre_edge_swap", Words("angles at the centre and the circumference mixed up", "圆心角和圆周角混淆"),
         "Which is the larger: the angle at the centre, or the one at the circumference?",
         "想一想：圆心角和圆周角，哪一个大？"),
    _row("missing_half", Words("forgot to halve", "忘了除以 2"),
         "It looks as if you forgot to halve. Look for the place where only half is needed.",
         "你好像忘了取一半。找一找哪里只需要一半。",
         mutations.forgot_to_halve),
    _row("missing_third", Words("forgot to take a third", "忘了乘三分之一"),
         "It looks as if you forgot to take a third. Look for the dividing in the formula.",
         "你好像忘了取三分之一。再看看公式里的除法。",
         mutations.forgot_the_third),
    _row("missing_pi", Words("left out π", "漏掉了 π"),
         "It looks as if you left out π. Round shapes need it.",
         "你好像漏掉了π。和圆有关的计算要用到它。",
         mutations.forgot_pi),
    _row("rounding_direction", Words("rounded a whole number the wrong way", "进一法和去尾法用反"),
         "Think about the part left over. In this story, should you round up or down?",
         "想一想余下的那部分：这道题该用进一法还是去尾法？",
         mutations.rounded_the_wrong_way),
    _row("not_whole", Words("left a part where a whole number is needed", "该取整数而没有取"),
         "This story needs a whole number. Should you round up or down?",
         "这道题的结果应该是整数。该用进一法还是去尾法？",
         mutations.left_a_part_of_a_whole),
    *(_row("missing_piece", Words("left out a piece of the figure", "漏算了图形的一部分"),
           f"It looks as if you left out a piece: {piece.en}. Check that your pieces cover the whole figure.",
           f"你好像漏算了一块：{piece.zh}。看看算过的几块是不是拼成了整个图形。",
           figure_mutations.forgot_a_piece(*shapes)) for shapes, piece in PIECES.items()),
    _row("missing_piece", Words("left out a piece of the figure", "漏算了图形的一部分"),
         "It looks as if you forgot the piece that is cut out. Its area has to be taken away.",
         "你好像忘了挖掉的那一块。它的面积要减去。",
         figure_mutations.forgot_the_hole),
    _row("inner_edge", Words("counted an inner edge in a perimeter", "把里面的线段算进了周长"),
         "It looks as if you counted a line inside the figure. The perimeter goes only round the outside.",
         "你好像把图形里面的线段也算进去了。周长只是最外面的一圈。",
         figure_mutations.counted_an_inner_edge),
    _row("stopped_early", Words("stopped at a step on the way", "只算到中间一步"),
         "That is a good step on the way, but there is more to do. Read the question again.",
         "这是中间的一步，还没有做完。再读一读问题。",
         mutations.stopped_early),
    _row("slant_height_swap", Words("height and sloping side mixed up", "高和斜边混淆"),
         "It looks as if the height and the sloping side got swapped. The height goes straight up.",
         "你好像把高和斜着的那条边弄混了。高是垂直于底的。",
         mutations.swapped_slant_and_height),
    _row("missing_faces", Words("missed some faces", "漏算了一些面"),
         "It looks as if some faces are missing. Count them all, with the top, the bottom and the back.",
         "你好像漏掉了一些面。数一数所有的面，别忘了上面、下面和后面。"),
    _row("extra_faces", Words("counted a face too many", "多算了底面"),
         "It looks as if you counted a flat end that isn't needed. Which faces does the question mean?",
         "你好像多算了底面。想一想题目要的是哪些面。"),
    _row("half_perimeter", Words("went only halfway round", "周长只算了一半"),
         "That only goes halfway round the shape. Count every side.",
         "这样只绕了图形的半圈。每条边都要算上。"),
    _row("missing_edges", Words("left out the straight edges", "漏算了直径或半径"),
         "That has the curved edge, but not all of the straight part. Trace the whole way round.",
         "弯的那条边算上了，直的部分还没算全。用手指沿着边绕一整圈。"),
    _row("whole_for_part", Words("found the whole where a part is asked for", "把部分算成了整体"),
         "That is for more of the shape than we need. Which part does the question mean?",
         "你算的比题目要的多。想一想题目要的是哪一部分。"),
    _row("squared_the_difference", Words("subtracted the radii before squaring", "先减半径再平方"),
         "It looks as if you subtracted the radii first. Find each circle's area, and then subtract.",
         "你好像先把半径相减了。要先算两个圆的面积，再相减。"),
    _row("added_for_scaled", Words("added a length where it is scaled", "把按比例缩放当成了加减"),
         "Similar figures grow by multiplying, not by adding. What is the scale factor?",
         "相似图形是按倍数变化的，不是加上同一个数。先求相似比。"),
    _row("sign_slip", Words("slipped on a sign", "正负号弄错"),
         "Check each plus and minus sign. Taking away a negative number adds.",
         "检查每个正负号。减去一个负数，等于加上它的相反数。"),
    _row("pieces_for_wholes", Words("counted offcuts as whole pieces", "把边角料也算了进去"),
         "The bits left along the edges can't be joined up. How many fit along each edge?",
         "边上剩下的部分不能拼起来用。每条边上能放几个？"),
    _row("factor_multiple_swap", Words("common factor and common multiple mixed up", "公因数和公倍数混淆"),
         "Should it fit into both lengths, or should both lengths fit into it?",
         "想一想：是用它去量两个长度，还是用两个长度去量它？"),
    _row("volume_surface_swap", Words("volume and surface mixed up", "体积和表面积混淆"),
         "It looks as if volume and surface got swapped. Volume is the space inside; surface is the outside.",
         "你好像把体积和表面积弄混了。体积是所占空间的大小，表面积是外面各个面的大小。",
         mutations.swapped_volume_and_surface),
    _row("radius_diameter_swap", Words("radius and diameter mixed up", "半径和直径混淆"),
         "It looks as if the radius and the diameter got mixed up. The diameter goes all the way across.",
         "你好像把半径和直径弄混了。直径横穿整个圆，半径只到圆心。",
         mutations.mixed_up_radius_and_diameter),
    _row("linear_scaling", Words("scaled an area or volume like a length", "面积、体积按长度的倍数变化"),
         "When every side grows, the shape grows in each direction. Area and volume grow faster than length.",
         "每条边都变化时，图形在每个方向上都会变，所以面积、体积变化的倍数和长度不一样。",
         mutations.scaled_like_a_length),
    _row("missing_root", Words("forgot the square root", "忘了开平方"),
         "It looks as if you forgot the square root at the end.",
         "你好像忘了最后要开平方。",
         mutations.forgot_the_root),
    _row("pythagoras_misused", Words("misused Pythagoras", "勾股定理用错"),
         "Check how you used Pythagoras. The squares of the short sides add up to the square of the longest.",
         "再看看勾股定理：两条直角边的平方和等于斜边的平方。"),
    _row("power_as_product", Words("multiplied by the power", "把乘方当成乘法"),
         "A small raised number means multiply the number by itself, not by the small number.",
         "平方、立方是几个相同的数相乘，不是乘右上角的那个数。",
         mutations.multiplied_by_the_power),
    _row("missing_power", Words("forgot to square or cube", "漏掉了平方或立方"),
         "It looks as if a number wasn't squared or cubed. Look for the small raised number in the formula.",
         "你好像漏掉了平方或立方。再看看公式。",
         mutations.forgot_the_power),
    _row("angle_total", Words("used the wrong angle total", "角的总和用错"),
         "Check what these angles add up to. Is it a right angle, a straight line or a full turn?",
         "想一想这些角加起来是多少：是直角、平角还是周角？",
         mutations.used_another_angle_total),
    _row("conversion_direction", Words("converted the wrong way", "单位换算方向反了"),
         "It looks as if you changed the unit the wrong way. A smaller unit needs a bigger number.",
         "单位换算的方向好像反了。单位越小，数应该越大。",
         mutations.converted_backwards),
    _row("reversed_division", Words("divided the wrong way round", "被除数和除数写反"),
         "It looks as if you divided the wrong way round. Which amount is being shared out?",
         "除法好像写反了。想一想哪个量是被除数。",
         mutations.divided_backwards),
    _row("wrong_operation", Words("used another operation", "运算用错"),
         "Picture the story again. At each step, should you add, subtract, multiply or divide?",
         "再想一想题意：每一步该用加、减、乘还是除？",
         mutations.used_another_operation),
]
# Slips in writing the answer down, which marking sees without changing the tree.
SLIPS = [
    _row("unit_dimension", Words("right number, wrong kind of unit", "数对了，单位种类不对"),
         "Your number is right, but not your unit. Does the question ask for a length, an area, or something else?",
         "数对了，但单位不对。题目问的是长度、面积，还是别的量？"),
    _row("unit_scale", Words("right number, wrong size of unit", "数对了，单位大小不对"),
         "Your unit is too big or too small for that number. Look at the units in the problem.",
         "这个数配上你写的单位，就太大或太小了。再看看题目里的单位。"),
    _row("rounding_slip", Words("cut the digits off without rounding", "没有四舍五入"),
         "Check your rounding. Look at the next digit: five or more rounds up.",
         "检查一下近似值：看后一位，四舍五入。"),
    _row("rough_rounding", Words("rounded too much", "近似值太粗略"),
         "That is close, but rounded too much. Keep more digits.",
         "很接近，但不够精确。请多保留几位。"),
]
# fmt: on
MISTAKES = {row.name: row for row in [*MISCONCEPTIONS, *SLIPS]}
UNNAMED = Words("no known misconception", "不属于已知的常见错误")


def mistake_name(mistake: str | None, language: Language) -> str:
    """A mistake's code in a few words, for a teacher."""
    return (MISTAKES[mistake].label if mistake in MISTAKES else UNNAMED).say(language)


def diagnose(written: Written, goal: Sought) -> tuple[Misconception, Path] | None:
    """The first misconception that gives the student's value, and the node where it happens."""
    # Failing the usual units, the slip may have changed what is measured, or have come before the last conversion.
    from_working = float(1 / goal.execution.units.scale(Number("1", written.unit)) / goal.scale)
    for factor in dict.fromkeys([*goal.factors(written), 1, from_working]):
        for misconception, path, values in _mistakes_at(goal):
            if agrees(written, values, factor):
                return misconception, path
    return None


@lru_cache(maxsize=256)  # they are the same for every try, and for every student on that problem
def _mistakes_at(goal: Sought) -> list[tuple[Misconception, Path, Values]]:
    return [
        (misconception, path, _wrong_values(mutant, goal))
        for misconception in MISCONCEPTIONS
        for path, mutant in islice(mutants_of(misconception, goal), MAX_MUTANTS)
    ]


def _wrong_values(mutant: Tree, goal: Sought) -> Values:
    values = goal.values_of(mutant)
    return {pi: value for pi, value in values.items() if not is_same(value, goal.values.get(pi, goal.value))}


def mutants_of(misconception: Misconception, goal: Sought) -> Iterator[tuple[Path, Tree]]:
    """The goal's tree with the slip made in one place, and then in every place: both circles of a ring."""
    firsts: dict[Tree, Tree] = {}
    for node, path in {node: path for path, node in reversed(list(walk(goal.node, goal.path)))}.items():
        for change in misconception.mutate(node, goal):
            if change != node:
                firsts.setdefault(node, change)
                yield path, swapped(goal.node, {node: change})
    if len(firsts) > 1:
        yield goal.path, swapped(goal.node, firsts)


def swapped(tree: Tree, changes: dict[Tree, Tree]) -> Tree:
    """The tree with each of these subtrees replaced wherever it stands, the outermost first."""
    if tree in changes:
        return changes[tree]
    return Call(tree.name, tuple(swapped(part, changes) for part in tree.args)) if isinstance(tree, Call) else tree
