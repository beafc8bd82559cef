"""A LaTeX file's lists, `exam` questions, tables and paragraphs, as the lines of a worksheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pylatexenc.latexwalker import LatexCharsNode, LatexEnvironmentNode, LatexGroupNode, LatexMacroNode

from geotutor.importing.formats.grids import Cell, grid_lines
from geotutor.importing.formats.latex.commands import printed
from geotutor.importing.formats.latex.source import TexNode, arguments_of, body_of, parsed
from geotutor.importing.formats.notation import on_one_line
from geotutor.importing.items import GAP, check_lines
from geotutor.importing.pictures import LOST_PICTURE
from geotutor.importing.worksheet.lines import Line, with_gaps
from geotutor.importing.worksheet.numbering import ItemNumber, part_label

LISTS = {"questions": "number", "parts": "letter", "subparts": "roman", "subsubparts": "circled", "tasks": "letter"}
LISTS |= dict.fromkeys(["choices", "oneparchoices", "checkboxes", "oneparcheckboxes"], "choice")
LISTS |= {"itemize": "bullet", "description": "bullet"}
ENTRIES = set("item question bonusquestion part subpart subsubpart task choice CorrectChoice correctchoice".split())
HEADINGS = {"chapter", "section", "subsection", "subsubsection", "paragraph"}
MATHS = re.compile(r"(?:equation|align|aligned|eqnarray|gather|multline|displaymath|math|cases)\*?")
DRAWINGS = {"tikzpicture", "picture", "pspicture", "asy", "axis"}
BREAK, GAP_BETWEEN = Line(""), Line(" ")


def is_latex(text: str) -> bool:
    return bool(re.search(r"^[ \t]*\\(?:documentclass|begin\{(?:document|enumerate|questions)\})", text[:50_000], re.M))


def latex_lines(source: str) -> list[Line]:
    check_lines(source.count("\n"))
    return with_gaps(_Typesetter().lines(parsed(body_of(source))))


def formula_text(source: str) -> str:
    r"""
    >>> formula_text(r"2\frac{1}{2}\,\text{cm}^2"), formula_text(r"30^\circ")
    ('2 1/2 cm²', '30°')
    """
    return printed(parsed(source), is_maths=True)


@dataclass
class _OpenList:
    kind: str  # of label, or "choice" or "bullet"
    count: int = 0
    right_choices: str = ""


class _Typesetter:
    def __init__(self) -> None:
        self.lists: list[_OpenList] = []
        self.last_number = 0
        self.boxes = 0

    def lines(self, nodes: list[TexNode]) -> Iterator[Line]:
        """A label, or a choice's letter, opens a line that the text after it continues."""
        line, pieces = BREAK, list[str]()
        for part in (*self._contents(nodes), BREAK):
            if isinstance(part, str):
                pieces.append(part)
                continue
            text = re.sub(r"\s+", lambda gap: "\t" if "\t" in gap[0] else " ", on_one_line(pieces)).strip()
            if text or line != BREAK:
                yield replace(line, text=f"{line.text}{text}", is_unbroken=True)
            is_open = part.text.endswith(" ") and part != GAP_BETWEEN if part.text else bool(part.label)
            line, pieces = part if is_open else BREAK, []
            yield from [part] * (not is_open and part != BREAK)

    def _contents(self, nodes: list[TexNode]) -> Iterator[str | Line]:
        for node in nodes:
            if isinstance(node, LatexCharsNode):
                for piece in re.split(r"(\n\s*\n)", node.chars):
                    yield GAP_BETWEEN if re.fullmatch(r"\n\s*\n", piece) else " ".join(re.split(r"\s+", piece))
            elif isinstance(node, LatexGroupNode):
                yield from self._contents(node.nodelist)
            elif isinstance(node, LatexEnvironmentNode):
                yield from [BREAK] * (not MATHS.fullmatch(node.environmentname))
                yield from self._environment(node, node.environmentname.rstrip("*"))
            elif isinstance(node, LatexMacroNode):
                yield from self._macro(node, node.macroname)
            else:
                yield f" {printed([node])} " if getattr(node, "displaytype", "") == "display" else printed([node])

    def _macro(self, node: TexNode, name: str) -> Iterator[str | Line]:
        arguments = arguments_of(node)
        if name in ENTRIES and self.lists:
            yield self._entry(name, printed(arguments[0]) if name == "item" else "")
        elif name in HEADINGS:
            yield from [GAP_BETWEEN, Line(printed(arguments[-1]).strip(), is_heading=True)]
        elif name in ("\\", "par", "newline", "linebreak", "caption"):
            yield BREAK
        elif name in ("uplevel", "fullwidth", "parbox", "fbox"):
            yield from [GAP_BETWEEN, *self._contents(arguments[-1]), BREAK]
        elif name == "includegraphics":
            yield Line("", losses=(LOST_PICTURE,))
        elif name == "setcounter":
            counter, value = (printed(argument).strip() for argument in arguments)
            if self.lists and value.isdecimal() and re.match("enum|question", counter):
                self.lists[-1].count = int(value)
        else:
            yield printed([node])

    def _entry(self, name: str, written: str) -> Line:
        current = self.lists[-1]
        current.count += 1
        if written or current.kind == "bullet":
            return Line(f"{written or '•'} ")
        if current.kind == "choice":
            letter = chr(ord("A") + (current.count - 1) % 26)
            current.right_choices += letter * (name.lower() == "correctchoice")
            return Line(f"{letter}. ")
        if current.kind == "number":
            self.last_number = current.count
            return Line("", label=ItemNumber("number", current.count, f"{current.count}."))
        return Line("", label=part_label(current.kind, current.count))

    def _environment(self, node: TexNode, name: str) -> Iterator[str | Line]:
        if name in LISTS or name == "enumerate":
            yield from self._list(node, name)
        elif MATHS.fullmatch(name):
            yield f" {printed(node.nodelist, is_maths=True)} "
        elif name in DRAWINGS:  # its labels may be the problem's numbers
            yield Line(GAP * ("node" in node.latex_verbatim()), losses=(LOST_PICTURE,))
        elif name in ("tabular", "tabularx", "longtable"):
            yield from (GAP_BETWEEN if line == BREAK else line for line in grid_lines(self._cells(node.nodelist)))
        elif opener := re.match("solution|answer|example|theorem|definition|proof|remark", name):
            self.boxes += 1
            box, lines = self.boxes, with_gaps(self.lines(node.nodelist))
            yield from (replace(line, box=box) for line in (Line(f"{opener[0].title()}:"), *lines))
        elif name in ("exercise", "problem", "question"):
            self.last_number += 1
            yield from [Line("", label=ItemNumber("number", self.last_number)), *self._contents(node.nodelist), BREAK]
        elif name != "comment":
            if title := re.search(r"title ?= ?\{?([\w .]+)", _options(node)):
                yield Line(title[1].strip(), is_heading=True)
            yield from [*self._contents(node.nodelist), BREAK]

    def _list(self, node: TexNode, name: str) -> Iterator[str | Line]:
        options = _options(node)
        depth = sum(each.kind not in ("bullet", "choice") for each in self.lists)
        styles = {r"alph|^\W*a\W*$": "letter", r"roman|^\W*i\W*$": "roman", r"Alph|^\W*A\W*$": "choice"}
        usual = LISTS.get(name) or ("number", "letter", "roman", "circled")[min(depth, 3)]
        current = _OpenList(next((kind for style, kind in styles.items() if re.search(style, options)), usual))
        start = re.search(r"start ?= ?(\d+)", options)
        current.count = int(start[1]) - 1 if start else self.last_number * ("resume" in options)
        self.lists.append(current)
        first = next((at for at, each in enumerate(node.nodelist) if not isinstance(each, LatexCharsNode)), 0)
        yield from self._contents(node.nodelist[first:])  # before that stands only a number of columns, such as (2)
        self.lists.pop()
        yield Line(f"Answer: {', '.join(current.right_choices)}") if current.right_choices else BREAK

    def _cells(self, nodes: list[TexNode]) -> list[list[Cell]]:
        rows: list[list[list[TexNode]]] = [[[]]]
        for node in nodes:
            if getattr(node, "macroname", "") == "\\":
                rows.append([[]])
            elif getattr(node, "specials_chars", "") == "&":
                rows[-1].append([])
            else:
                rows[-1][-1].append(node)
        table = [[each for cell in row for each in [with_gaps(self.lines(cell))] * _span(cell)] for row in rows]
        return [row for row in table if any(row)]


def _options(node: TexNode) -> str:
    return "".join(each.latex_verbatim() for argument in arguments_of(node) for each in argument)


def _span(cell: list[TexNode]) -> int:
    counts = (printed(arguments_of(node)[0]) for node in cell if getattr(node, "macroname", "") == "multicolumn")
    return next((min(int(count), 50) for count in counts if count.isdecimal()), 1)
