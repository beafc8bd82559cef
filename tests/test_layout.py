import ast
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import networkx as nx
import pytest

ROOT = Path(__file__).parents[1]

# Each list is an order: a part may import only from the lines above its own.
ORDERS = {
    "": ["kg data", "solver", "geotutor", "pages", "app"],
    "geotutor.": [
        "home question figures",
        "marking",
        "guide practice exporting",
        "corrections importing printing",
        "store",
        "service",
        "student",
        "teacher annotator server",
        "benchmarks",
        "cli",
        "__main__",
    ],
    "geotutor.store.": ["core", "people", "coursework", "review", "store", "backups"],
    "pages.parts.": ["common", "solution", "student", "teacher", "annotator"],
}


@cache
def sources():
    folders = [path for name in ("data", "geotutor", "kg", "pages", "solver") for path in (ROOT / name).rglob("*.py")]
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in [ROOT / "app.py", *folders]
    }


def imported_by(path):
    """Imports inside functions count too: they hide a circle, but don't remove it."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            inner = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in sources() else node.module for name in inner)


@cache
def imports():
    return [(module, target) for module, path in sources().items() for target in imported_by(path)]


@pytest.mark.parametrize("prefix", ORDERS)
def test_imports_point_down(prefix):
    level = {part: place for place, line in enumerate(ORDERS[prefix]) for part in line.split()}

    def part_of(module):
        return module.removeprefix(prefix).split(".")[0] if module.startswith(prefix) else None

    assert {part_of(module) for module in sources()} - {None} == set(level)
    pairs = [(module, target, part_of(module), part_of(target)) for module, target in imports() if target in sources()]
    assert not [(module, target) for module, target, a, b in pairs if a and b and a != b and level[b] >= level[a]]


def test_there_is_no_import_circle():
    graph = nx.DiGraph(edge for edge in imports() if edge[1] in sources())
    assert not [group for group in nx.strongly_connected_components(graph) if len(group) > 1]


@pytest.mark.parametrize(
    "library, within, only",
    [
        ("streamlit", "", ("app", "pages")),
        ("data", "solver", ("solver.training", "solver.evaluation", "solver.models.papers")),
    ],
)
def test_a_library_stays_in_its_place(library, within, only):
    users = {module for module, target in imports() if target.split(".")[0] == library and module.startswith(within)}
    assert users and not [module for module in users if not module.startswith(only)]


@pytest.mark.parametrize(
    "module, absent",
    [
        ("geotutor.cli", "torch streamlit starlette sqlalchemy"),
        ("solver.training.tutor.sources", "streamlit starlette sqlalchemy"),
    ],
)
def test_heavy_libraries_wait_until_needed(module, absent):
    script = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert not set(absent.split()) & set(loaded.split())


def test_a_class_name_has_one_meaning():
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in sources().values())
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert not [name for name, count in names.items() if count > 1]
