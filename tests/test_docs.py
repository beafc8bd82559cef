"""The manual is held to the product: its samples run, and its links, commands and labels exist."""

import ast
import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from typer.main import get_command
from typer.testing import CliRunner

from geotutor.cli import app
from geotutor.store import open_store

ROOT = Path(__file__).parents[1]
IMAGES = ROOT / "docs" / "images"
GUIDES = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCKS = {page: MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8")) for page in PAGES}
STREAMLIT_LABELS = {"Upload"}
AREAS = """question,answer
A rug is 3 m by 2 m. Find its area.,6
A square has side 6 cm. Find its area.,24
A rug is 3 m by 2 m. Find its area.,6
"""


def spans(page):
    return [span for block in BLOCKS[page] for span in block.children or ()]


def samples(*languages):
    return [
        pytest.param(block.content, id=f"{page.name}:{block.map[0] + 1}")
        for page in PAGES
        for block in BLOCKS[page]
        if block.type == "fence" and block.info in languages
    ]


def links(page):
    """The file and the anchor of each link or picture that stays within the project."""
    targets = (span.attrGet("href") or span.attrGet("src") for span in spans(page))
    parts = (target.partition("#") for target in targets if target and "://" not in target)
    return [((page.parent / path).resolve() if path else page, anchor) for path, _, anchor in parts]


def anchors(page):
    blocks = BLOCKS[page]
    headings = (blocks[at + 1].content for at, block in enumerate(blocks) if block.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def matches(shown, output):
    """Spacing doesn't count, and … stands for anything."""
    pieces = (re.escape("".join(piece.split())) for piece in shown.split("…"))
    return re.fullmatch(".*".join(pieces), "".join(output.split()))


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """A new home, and the files that the samples name."""
    shutil.copytree(IMAGES, tmp_path / "docs" / "images")
    shutil.copy(IMAGES / "figure.png", tmp_path)
    (tmp_path / "areas.csv").write_text(AREAS, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GEOTUTOR_HOME", str(tmp_path / "home"))
    open_store.cache_clear()
    yield
    open_store().close()
    open_store.cache_clear()


@pytest.mark.parametrize("sample", samples("console"))
def test_a_command_prints_what_is_shown(sample, readers_folder):
    before, *exchanges = re.split(r"^\$ geotutor ", sample, flags=re.M)
    assert not before
    for exchange in exchanges:
        command, _, shown = exchange.partition("\n")
        result = CliRunner().invoke(app, shlex.split(command), catch_exceptions=False)
        assert result.exit_code == 0 and matches(shown, result.stdout), result.output


@pytest.mark.parametrize("sample", samples("pycon"))
def test_a_python_session_gives_what_is_shown(sample, readers_folder):
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(sample, {}, "sample", None, 0))
    assert outcome.attempted and not outcome.failed


@pytest.mark.filterwarnings("ignore::ResourceWarning")
@pytest.mark.parametrize("sample", samples("python"))
def test_a_python_script_runs(sample, readers_folder):
    exec(sample, {})


def test_every_command_and_option_exists():
    """This covers those that are too slow to run, such as training."""
    tokens = (token for page in PAGES for token in BLOCKS[page] + spans(page))
    code = "\n".join(token.content for token in tokens if token.type in ("fence", "code_inline")).replace("\\\n", "")
    lines = re.findall(r"^ *(?:geotutor|python3 run\.py(?! test)) +([a-z][^#\n]*)", code, re.M)
    assert len(lines) > 20
    for line in lines:
        command, words = get_command(app), line.split()
        while words and hasattr(command, "commands"):
            assert words[0] in command.commands, line
            command = command.commands[words.pop(0)]
        options = {name for parameter in command.params for name in parameter.opts + parameter.secondary_opts}
        assert set(re.findall(r"--[a-z-]+", line)) <= options, line


def test_every_link_leads_somewhere():
    broken = [
        (page.name, file.name, anchor)
        for page in PAGES
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert not broken


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) <= {file for file, _ in links(ROOT / "README.md")}


def test_every_picture_is_shown_and_small():
    shown = {file for page in PAGES for file, _ in links(page)} | {IMAGES / "figure.png"}
    assert not [file.name for file in IMAGES.iterdir() if file not in shown or file.stat().st_size > 100_000]


def test_each_bold_word_in_a_guide_is_a_label_in_the_app():
    sources = (ast.parse(path.read_text(encoding="utf-8")) for path in [ROOT / "app.py", *ROOT.glob("pages/**/*.py")])
    constants = (node.value for tree in sources for node in ast.walk(tree) if isinstance(node, ast.Constant))
    labels = {text.strip(" :(") for text in constants if isinstance(text, str)} | STREAMLIT_LABELS
    for guide in GUIDES:
        bold = re.findall(r"\*\*(.+?)\*\*", " ".join(guide.read_text(encoding="utf-8").split()))
        assert bold and not {label for path in bold for label in path.split(" → ")} - labels, guide.name
