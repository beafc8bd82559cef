"""PDFs that Chromium prints: our own sheets, and a teacher's to import."""

from io import BytesIO

import pypdf
import pytest

from geotutor.importing import read_file
from geotutor.printing import worked_key, worksheet
from geotutor.question import Question
from solver.reading.reader import read_problem
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind

LONG = "A farmer has a rectangular field by the river, which is {} m long and 25 m wide, and she wants to put a fence round it. How many metres of fence does she need?"  # noqa: E501
CHINESE = (
    "学校的长方形花坛长是{}米，宽是5米，四周围上篱笆，一个角上留出1米宽的门，再在门的旁边种上一棵树，篱笆长多少米？"
)


@pytest.fixture
def printed(chromium):
    page = chromium.new_page()
    asked = []
    page.on("request", lambda sent: sent.url.startswith("data:") or asked.append(sent.url))

    def pdf(html, **options):
        page.set_content(html)
        return page.pdf(**options)

    yield pdf
    page.close()
    assert not asked


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("make", [worksheet, worked_key])
def test_each_version_starts_a_page_and_no_problem_is_cut(printed, make, paper):
    problems = [read_problem(LONG.format(length)) for length in range(30, 37)]
    version = [Question(p, bind(parse_tree(f"rectangle_perimeter({p.givens[0].leaf}, {{25}})"), p)) for p in problems]
    pdf = pypdf.PdfReader(BytesIO(printed(make("Fences", [version, version], "en"), format=paper)))
    pages = [" ".join(page.extract_text().split()) for page in pdf.pages]
    starts = [number for number, page in enumerate(pages) if "Fences" in page]
    assert starts == [0, len(pages) / 2] and len(pages) > 2
    assert all(f"Version {'AB'[number >= starts[1]]}" in page for number, page in enumerate(pages))
    assert all(page.count("farmer") == page.count("Answer") > 0 for page in pages)


@pytest.mark.parametrize("tag", ["li", "p"])
@pytest.mark.parametrize("text", [LONG, CHINESE], ids=["en", "zh"])
def test_a_pdf_with_wrapped_lines_and_page_headers(printed, text, tag):
    wanted = [text.format(length) for length in range(30, 60)]
    body = "".join(f'<{tag} style="margin: 1em 0; break-inside: avoid">{each}</{tag}>' for each in wanted)
    margins = '@top-left { content: "Hill School, term 2" } @bottom-center { content: "Sheet 4 - " counter(page) }'
    html = f'<html lang="zh"><style>@page {{ margin: 2cm; {margins} }}</style><h1>Fences</h1><ol>{body}</ol>'
    parsed = read_file(printed(html, format="A4"), "fences.pdf")
    assert [(item.number, item.text) for item in parsed.items] == list(enumerate(wanted, 1))
    assert not parsed.skipped


def test_a_pdfs_powers_fractions_and_columns(printed):
    half = "<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>"
    html = f"""<p>1. What is 5<sup>2</sup> cm<sup>2</sup> less 2{half} cm<sup>2</sup>?<p>Find the area of each circle.
        <table width="100%"><tr><td>2. r = 3 cm<td>3. r = 7 cm</table>"""
    parsed = read_file(printed(html, display_header_footer=True, margin={"top": "2cm", "bottom": "2cm"}), "a.pdf")
    stem = "Find the area of the circle: r ="
    assert [item.text for item in parsed.items] == ["What is 5² cm² less 2 1/2 cm²?", f"{stem} 3 cm", f"{stem} 7 cm"]
