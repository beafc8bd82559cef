"""The step-through: a visit to each argument, saying what it means and where its value comes from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from kg.formulas import FORMULAS, OPERATORS, QUANTITIES
from kg.graph import slots_of
from kg.tables import Words
from solver.explaining.naming import node_name, sentence_case, slot_at, value_at
from solver.explaining.pieces import pieces_of
from solver.explaining.rates import is_converted
from solver.explaining.values import amount, shown_answer
from solver.trees.execution import Execution
from solver.trees.nodes import PI, Call, Number, Path, Tree, X, has_unknown, is_call, node_at
from solver.trees.queries import used_givens

NEEDS = Words("The {formula} needs the {slot}", "求{formula}需要知道{slot}")
MEANING = Words(": {meaning}.", "：{meaning}。")
FULL_STOP = Words(".", "。")
ANSWER = Words("the answer", "答案")
FROM_TEXT = Words("The problem tells us: {value}.", "题目里给出了：{value}。")
TYPED = Words("You gave it: {value}.", "这是你填的数：{value}。")
CONVERTED = Words(" That is the same as {value}.", "也就是{value}。")
IMPLIED = Words(
    "The problem doesn't write {value} as a number, but its words mean it.", "题目没有直接写出{value}，它藏在题意里。"
)
IS_PI = Words(
    "This is pi: the distance around any circle divided by the distance across it.", "这是圆周率：圆的周长除以直径。"
)
SOUGHT = Words(
    "We don't know it yet. We call it the unknown, and work backwards to find it.",
    "它还不知道。先把它当作未知数，再倒推出来。",
)
WAITING = Words("It depends on the unknown, so it becomes part of an equation.", "它含有未知数，所以要写进方程里。")
EARLIER = Words("We found it earlier: {value}.", "前面已经求出了：{value}。")
WORKED = Words("We worked it out ({how}): {value}.", "它是算出来的（{how}）：{value}。")


@dataclass(frozen=True)
class Visit:
    path: Path
    title: str
    meaning: str
    source: str
    givens: frozenset[int]  # the numbers of the text that its value comes from
    graph_nodes: frozenset[str]
    piece: int | None = None  # which of the formulas inside the node's own it is about, such as a ring's inner circle


def visits(execution: Execution) -> list[Visit]:
    """In the order of working: an argument comes after its own arguments, and the answer last.

    Working that the tree repeats is gone through once.
    """
    done: set[Tree] = set()

    def stops(node: Tree, path: Path) -> Iterator[Visit]:
        if node in done:
            again = EARLIER.say(execution.problem.language, value=value_at(execution, path))
            yield replace(_visit(execution, path), source=again)
            return
        for place, argument in enumerate(node.args):
            yield from stops(argument, (*path, place))
        if not is_call(node, "both", "compare"):
            visit = _visit(execution, path)
            yield from _pieces(execution, visit)
            yield visit
            if node.args and not has_unknown(node):
                done.add(node)

    return list(stops(execution.tree, ()))


def _pieces(execution: Execution, whole: Visit) -> Iterator[Visit]:
    language, node = execution.problem.language, node_at(execution.tree, whole.path)
    for place, piece in enumerate(pieces_of(execution, whole.path)):
        meaning = NEEDS.say(language, formula=node_name(node, language), slot=piece.name) + FULL_STOP.say(language)
        value = amount(piece.value, piece.unit, execution.problem).text
        source = WORKED.say(language, how=piece.formula.label.say(language), value=value)
        givens = frozenset().union(*(_givens(execution, node.args[at]) for at in piece.places))
        yield Visit(whole.path, sentence_case(piece.name), meaning, source, givens, whole.graph_nodes, place)


def _givens(execution: Execution, node: Tree) -> frozenset[int]:
    return frozenset(used_givens(node, execution.problem) if execution.problem.givens else ())


def _visit(execution: Execution, path: Path) -> Visit:
    tree, problem, language = execution.tree, execution.problem, execution.problem.language
    node, parent = node_at(tree, path), node_at(tree, path[:-1])
    graph_nodes = {node.name} if isinstance(node, Call) and node.name in FORMULAS else set()
    answers = {target.path: answer for target, answer in zip(execution.targets, execution.answers, strict=True)}
    title, meaning = ANSWER.say(language), ""
    if path in answers:
        meaning = shown_answer(answers[path], problem).text
    elif isinstance(parent, Call) and (slot := slot_at(tree, path)):
        title = slot.label.say(language)
        term = QUANTITIES.get(slot.quantity)
        meaning = NEEDS.say(language, formula=node_name(parent, language), slot=title)
        meaning += MEANING.say(language, meaning=term.words.say(language)) if term else FULL_STOP.say(language)
        graph_nodes = {slots_of(parent.name)[path[-1]]}
    elif isinstance(parent, Call):
        title = OPERATORS[parent.name].arguments[path[-1]].say(language)
    givens = _givens(execution, node)
    return Visit(path, sentence_case(title), meaning, _source(execution, node, path), givens, frozenset(graph_nodes))


def _source(execution: Execution, node: Tree, path: Path) -> str:
    language = execution.problem.language
    name = node_name(node, language)
    if isinstance(node, Number):
        frame = FROM_TEXT if node.given else TYPED if node.unit.powers or not execution.problem.givens else IMPLIED
        same = CONVERTED.say(language, value=value_at(execution, path)) if is_converted(execution, path) else ""
        return frame.say(language, value=name) + same
    if node in (PI, X) or has_unknown(node):
        return (IS_PI if node == PI else SOUGHT if node == X else WAITING).say(language)
    return WORKED.say(language, how=name, value=value_at(execution, path))
