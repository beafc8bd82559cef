"""Loading a file, or GeometryQA, into the queue."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import TypeAlias

from data import public
from geotutor.corrections.annotation import Annotation, annotation_from
from geotutor.corrections.history import ModelReading
from geotutor.importing import Item, Parsed, Skipped
from geotutor.marking.keys import gives_key
from geotutor.service import Service, first_tree
from geotutor.store.core.limits import ANSWER, PROBLEM
from geotutor.store.review.loaded_files import LoadedItem
from geotutor.student.posed_figure import with_its_figure
from kg.tables import Words
from solver.errors import InputError, TreeSyntaxError
from solver.problem import Problem
from solver.reading.reader import read_problem
from solver.training.tutor.examples import Example, example_from
from solver.trees.nodes import CONSTANTS, Call, Number, Tree
from solver.trees.queries import used_givens

Loaded: TypeAlias = tuple[LoadedItem | None, Skipped | None]
GEOMETRYQA = "GeometryQA"
TRAINING_FOLDS = (1, 2, 3, 4)  # corrections are trained on, so the fold that models are tested on stays out
TRIED = 128
BAD_TREE = Words("Its tree was left out: {reason}", "它的运算树没有导入：{reason}")
ANSWERED = Words("A correction already answers it.", "已经有更正可以解答它。")


def geometryqa() -> Parsed:
    """Raises DataError if the set has not been fetched."""
    items = []
    for number, row in enumerate(public.geometryqa(TRAINING_FOLDS), 1):
        example = example_from(row)
        items.append(
            Item(number, row.text, f"{row.answers[0].value:.12g}", str(_untangled(example)) if example else None)
        )
    return Parsed(tuple(items), ())


def items_to_load(items: Sequence[Item], service: Service) -> Iterator[Loaded]:
    """For each item in turn, what to queue and what to tell the person. It is the solving that takes time."""
    for item, solution in zip(items, service.solve_all([item.text for item in items]), strict=True):
        try:
            problem = read_problem(PROBLEM.check(item.text))
            ANSWER.check(item.answer or "")
        except InputError as error:
            yield None, Skipped(item.number, error.words)
            continue
        solution = with_its_figure(solution, item.pictures[:1])
        picture = item.pictures[0] if solution.problem.diagram else None
        problem = solution.problem if picture else problem
        execution = solution.readings[0].execution if solution.readings else None
        is_answered = solution.is_corrected and (not item.answer or gives_key(execution, item.answer))
        tree, remark = _file_tree(item, problem)
        prediction = ModelReading(
            None if solution.is_corrected else first_tree(solution, problem), service.model_version
        )
        loaded = LoadedItem(problem, tree, item.answer, prediction, solution.confidence, is_answered, picture)
        yield loaded, Skipped(item.number, ANSWERED) if is_answered else remark


def gathered(parsed: Parsed, found: Iterable[Loaded]) -> tuple[list[LoadedItem], list[Skipped]]:
    pairs = list(found)
    remarks = [*parsed.skipped, *(remark for _, remark in pairs if remark)]
    return [loaded for loaded, _ in pairs if loaded], sorted(remarks, key=lambda remark: remark.number)


def _untangled(example: Example) -> Tree:
    """An equation doesn't say whether its 2 is the text's "2 m", its other 2, or just twice. The units often do."""
    problem = example.problem

    def readings(node: Tree) -> Iterator[Tree]:
        if isinstance(node, Call):
            yield from (Call(node.name, parts) for parts in product(*(islice(readings(a), TRIED) for a in node.args)))
        elif isinstance(node, Number) and node.given:
            yield from (given.leaf for given in problem.givens if given.leaf.value == node.value)
            yield from [Number(node.literal)] * (node.literal in CONSTANTS)
        else:
            yield node

    def merit(tree: Tree) -> tuple[bool, int, int]:
        run = Annotation(problem, tree).execution
        return run is not None, -len(run.clashes) if run else 0, len(used_givens(tree, problem))

    return max([example.tree, *islice(readings(example.tree), TRIED)], key=merit)


def _file_tree(item: Item, problem: Problem) -> tuple[Tree | None, Skipped | None]:
    try:
        return annotation_from(problem, item.tree).tree if item.tree else None, None
    except (TreeSyntaxError, InputError) as error:
        return None, Skipped(item.number, BAD_TREE.filled(reason=error.words))
