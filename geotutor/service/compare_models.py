"""One problem put to every model that is at hand."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from geotutor.home import papers_home
from geotutor.service import predict, service
from kg.tables import Language, Words
from solver.deciding.candidates import Candidate, try_tree
from solver.errors import InputError, ModelError
from solver.explaining.values import shown_answer
from solver.models.load import WEIGHTS, load_model
from solver.models.papers.categories import own_categories
from solver.models.papers.design import BEAM, PAPER_MODELS
from solver.models.papers.entities import EntityGraph, entity_graph
from solver.models.papers.words import from_problem
from solver.problem import Problem
from solver.reading.reader import read_problem
from solver.trees.nodes import Path as TreePath
from solver.trees.nodes import Tree, walk

EXAMPLE = "一块长方形菜地，长是15米，宽是8米，每平方米收白菜6千克，一共收蔬菜多少千克？"
DAMAGED = Words("This model's files are damaged. Train it again.", "这个模型的文件损坏了，请重新训练。")


@dataclass(frozen=True)
class Opinion:
    """A model's likeliest tree, whether or not it passes the checks; or why it has none."""

    model: str
    candidate: Candidate | None = None
    answers: tuple[str, ...] = ()
    refusal: Words | None = None
    attention: dict[TreePath, list[tuple[str, float]]] = field(default_factory=dict)  # S2G's, for each node


@dataclass(frozen=True)
class Comparison:
    problem: Problem
    opinions: list[Opinion]


@dataclass(frozen=True)
class Entities:
    words: list[str]
    graph: EntityGraph
    is_trained: bool  # with the categories of a trained KA-S2T, and not our small table


def paper_folders() -> dict[str, Path]:
    """The shipped models, and the latest trained here of each other name."""
    trained = sorted(papers_home().glob("*/*/*/config.json"), key=lambda path: path.stat().st_mtime)
    found = {path.parents[1].name: path.parent for path in trained}
    found |= {name: WEIGHTS / name for name in PAPER_MODELS if (WEIGHTS / name).is_dir()}
    return {name: found[name] for model in PAPER_MODELS for name in sorted(found) if name.split("+")[0] == model}


def untrained_models() -> list[str]:
    return [model for model in PAPER_MODELS if model not in paper_folders()]


def compare(text: str) -> Comparison:
    """Raises InputError if the text can't be read, or the service is busy."""
    problem, folders = read_problem(text), {"tutor": service().folder, **paper_folders()}
    known = {"tutor": predict(service(), problem)[0].tree}  # its reading as Solve and Annotate have it
    opinions = [service().run(partial(_opinion, name, folders[name], problem, known.get(name))) for name in folders]
    return Comparison(problem, opinions)


def entities(problem: Problem, language: Language) -> Entities:
    """KA-S2T's entity graph. It needs no network, so it is drawn even before one is trained."""
    from solver.models.papers.model import PaperModel

    folder = paper_folders().get("ka-s2t")
    try:
        model = load_model(folder, service().device) if folder else None
    except ModelError:
        model = None  # its opinion says so
    if isinstance(model, PaperModel) and problem.language in model.vocabulary.languages:
        text = model.read(problem)
        return Entities(text.shown, entity_graph(text.words, model.vocabulary.categories), is_trained=True)
    text = from_problem(problem)
    return Entities(text.shown, entity_graph(text.words, own_categories(language)), is_trained=False)


def _opinion(name: str, folder: Path, problem: Problem, tree: Tree | None) -> Opinion:
    from solver.models.papers.model import PaperModel

    try:
        model = load_model(folder, service().device)
        model.check(problem)
        candidate = try_tree(tree or model.predict([problem], BEAM)[0][0].tree, problem)
        answers = candidate.execution.answers if candidate.execution and not candidate.failures else ()
    except InputError as error:
        return Opinion(name, refusal=error.words)
    except ModelError:
        return Opinion(name, refusal=DAMAGED)
    opinion = Opinion(name, candidate, tuple(shown_answer(answer, problem).text for answer in answers))
    if isinstance(model, PaperModel) and not model.design.is_binary:
        paths = (path for path, _ in walk(candidate.tree))
        opinion.attention.update(zip(paths, model.attention(problem, candidate.tree), strict=True))
    return opinion
