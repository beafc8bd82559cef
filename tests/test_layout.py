import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
OURS = {"app", "pages", "geotutor", "solver", "kg", "data"}
MAY_IMPORT = {
    "pages": OURS - {"app"},
    "geotutor": {"solver", "kg", "data"},
    "solver": {"kg"},
    "kg": set(),
    "data": set(),
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.split(".")[0]


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_point_down(package):
    for path in (ROOT / package).rglob("*.py"):
        allowed = MAY_IMPORT[package] | {package} | ({"data"} if "training" in path.parts else set())
        found = set(imports(path))
        assert found & OURS <= allowed, path
        assert package == "pages" or "streamlit" not in found, path


@pytest.mark.parametrize(
    "module, absent",
    [
        ("geotutor.cli", "torch streamlit starlette sqlalchemy"),
        ("solver.training.sources", "streamlit starlette sqlalchemy"),
    ],
)
def test_heavy_libraries_wait_until_needed(module, absent):
    script = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert not set(absent.split()) & set(loaded.split())
