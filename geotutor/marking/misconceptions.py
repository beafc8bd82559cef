"""The known misconceptions, and finding the one that gives a student's value. No feedback here states an answer."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from geotutor.marking import mutations
from geotutor.marking.goals import Goal, Values, agrees, is_same
from geotutor.marking.written import Written
from kg.tables import Words
from solver.trees.nodes import Call, Number, Path, Tree, walk

MAX_MUTANTS = 12  # of each misconception: school problems have fewer, and a 200-node tree must still mark quickly


@dataclass(frozen=True)
class Misconception:
    name: str
    mutate: Callable[[Tree, Goal], Iterator[Tree]]
    feedback: Words


def _row(name: str, mutate: Callable[[Tree, Goal], Iterator[Tree]], en: str, zh: str) -> Misconception:
    return Misconception(name, mutate, Words(en, zh))


# Where several give the same value the first is named, so the commonest and most specific come first.
# fmt: off
MISCONCEPTIONS = [
    _row("unconverted_units", mutations.answered_in_a_given_unit,
         "Your number fits another unit. Which unit do we need here? Change your answer into that one.",
         "你的数是按另一个单位算的。这里要用哪个单位？请把结果换算过去。"),
    _row("unconverted_units", mutations.left_units_unconverted,
         "Check the units. They are not all the same, so one needs changing.",
         "看看单位：单位不一样，需要先换算。"),
    _row("linear_conversion", mutations.converted_like_a_length,
         "Square and cubic units don't change as lengths do. Change the unit once for each direction.",
         "面积、体积单位的进率和长度单位不一样：每个方向都要换算一次。"),
    _row("radius_diameter_swap", mutations.took_diameter_as_radius,
         "It looks as if you took the diameter as the radius. The radius is only half of the way across.",
         "你好像把直径当成了半径。半径只有直径的一半。"),
    _row("area_perimeter_swap", mutations.found_perimeter_for_area,
         "It looks as if you measured along the edge. We need the area: the space that the shape covers.",
         "你算的好像是边上的长度。这里要的是面积，也就是图形所占平面的大小。"),
    _row("area_perimeter_swap", mutations.found_area_for_perimeter,
         "It looks as if you found the area. We need the distance around the edge.",
         "你算的好像是面积。这里要的是沿着边走的长度。"),
    _row("missing_half", mutations.forgot_to_halve,
         "It looks as if you forgot to halve. Look for the place where only half is needed.",
         "你好像忘了取一半。找一找哪里只需要一半。"),
    _row("missing_third", mutations.forgot_the_third,
         "It looks as if you forgot to take a third. Look for the dividing in the formula.",
         "你好像忘了取三分之一。再看看公式里的除法。"),
    _row("missing_pi", mutations.forgot_pi,
         "It looks as if you left out π. Round shapes need it.",
         "你好像漏掉了π。和圆有关的计算要用到它。"),
    _row("rounding_direction", mutations.rounded_the_wrong_way,
         "Think about the part left over. In this story, should you round up or down?",
         "想一想余下的那部分：这道题该用进一法还是去尾法？"),
    _row("not_whole", mutations.left_a_part_of_a_whole,
         "This story needs a whole number. Should you round up or down?",
         "这道题的结果应该是整数。该用进一法还是去尾法？"),
    _row("stopped_early", mutations.stopped_early,
         "That is a good step on the way, but there is more to do. Read the question again.",
         "这是中间的一步，还没有做完。再读一读问题。"),
    _row("slant_height_swap", mutations.swapped_slant_and_height,
         "It looks as if the height and the sloping side got swapped. The height goes straight up.",
         "你好像把高和斜着的那条边弄混了。高是垂直于底的。"),
    _row("missing_faces", mutations.missed_faces,
         "It looks as if some faces are missing. Count them all, with the top, the bottom and the back.",
         "你好像漏掉了一些面。数一数所有的面，别忘了上面、下面和后面。"),
    _row("extra_faces", mutations.counted_extra_faces,
         "It looks as if you counted a flat end that isn't needed. Which faces does the question mean?",
         "你好像多算了底面。想一想题目要的是哪些面。"),
    _row("half_perimeter", mutations.went_halfway_round,
         "That only goes halfway round the shape. Count every side.",
         "这样只绕了图形的半圈。每条边都要算上。"),
    _row("volume_surface_swap", mutations.swapped_volume_and_surface,
         "It looks as if volume and surface got swapped. Volume is the space inside; surface is the outside.",
         "你好像把体积和表面积弄混了。体积是所占空间的大小，表面积是外面各个面的大小。"),
    _row("radius_diameter_swap", mutations.mixed_up_radius_and_diameter,
         "It looks as if the radius and the diameter got mixed up. The diameter goes all the way across.",
         "你好像把半径和直径弄混了。直径横穿整个圆，半径只到圆心。"),
    _row("linear_scaling", mutations.scaled_like_a_length,
         "When every side grows, the shape grows in each direction. Area and volume grow faster than length.",
         "每条边都变化时，图形在每个方向上都会变，所以面积、体积变化的倍数和长度不一样。"),
    _row("missing_root", mutations.forgot_the_root,
         "It looks as if you forgot the square root at the end.",
         "你好像忘了最后要开平方。"),
    _row("pythagoras_misused", mutations.misused_pythagoras,
         "Check how you used Pythagoras. The squares of the short sides add up to the square of the longest.",
         "再看看勾股定理：两条直角边的平方和等于斜边的平方。"),
    _row("power_as_product", mutations.multiplied_by_the_power,
         "A small raised number means multiply the number by itself, not by the small number.",
         "平方、立方是几个相同的数相乘，不是乘右上角的那个数。"),
    _row("missing_power", mutations.forgot_the_power,
         "It looks as if a number wasn't squared or cubed. Look for the small raised number in the formula.",
         "你好像漏掉了平方或立方。再看看公式。"),
    _row("angle_total", mutations.used_another_angle_total,
         "Check what these angles add up to. Is it a right angle, a straight line or a full turn?",
         "想一想这些角加起来是多少：是直角、平角还是周角？"),
    _row("conversion_direction", mutations.converted_backwards,
         "It looks as if you changed the unit the wrong way. A smaller unit needs a bigger number.",
         "单位换算的方向好像反了。单位越小，数应该越大。"),
    _row("reversed_division", mutations.divided_backwards,
         "It looks as if you divided the wrong way round. Which amount is being shared out?",
         "除法好像写反了。想一想哪个量是被除数。"),
    _row("wrong_operation", mutations.used_another_operation,
         "Picture the story again. At each step, should you add, subtract, multiply or divide?",
         "再想一想题意：每一步该用加、减、乘还是除？"),
]
# fmt: on


def diagnose(written: Written, goal: Goal) -> tuple[Misconception, Path] | None:
    """The first misconception that gives the student's value, and the node where it happens."""
    mutants = [
        (misconception, path, _wrong_values(mutant, goal))
        for misconception in MISCONCEPTIONS
        for path, mutant in islice(mutants_of(misconception, goal), MAX_MUTANTS)
    ]
    # Failing the usual units, the slip may have changed what is measured, or have come before the last conversion.
    from_working = float(1 / goal.execution.units.scale(Number("1", written.unit)) / goal.scale)
    for factor in dict.fromkeys([*goal.factors(written), 1, from_working]):
        for misconception, path, values in mutants:
            if agrees(written, values, factor):
                return misconception, path
    return None


def _wrong_values(mutant: Tree, goal: Goal) -> Values:
    values = goal.values_of(mutant)
    return {pi: value for pi, value in values.items() if not is_same(value, goal.values.get(pi, goal.value))}


def mutants_of(misconception: Misconception, goal: Goal) -> Iterator[tuple[Path, Tree]]:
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
