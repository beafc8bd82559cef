"""LaTeX source as a tree, with the author's own macros put in."""

import logging
import re
from functools import cache
from typing import Any

from pylatexenc.latexwalker import LatexWalker, get_default_latex_context_db
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from geotutor.importing.items import check_size

TexNode = Any  # of pylatexenc

MAX_EXPANSIONS = 5  # rounds: a macro may use another, or itself
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\})*+\}"
DEFINITION = re.compile(
    rf"\\(?:(?:re)?newcommand|providecommand)\*?\s*\{{?\\(\w+)\}}?\s*(?:\[(\d)\])?\s*({_GROUP})|\\def\\(\w+)\s*({_GROUP})"
)
COMMENT = re.compile(r"(?<!\\)%.*(?:\n[ \t]*(?!\n))?|\\iffalse\b[\s\S]*?\\fi\b")
# What each command takes: { is an argument, [ an optional one and * a star.
ARGUMENTS = {
    "[": "item question part subpart subsubpart choice CorrectChoice correctchoice task bonusquestion answerline",
    "{": "pagestyle thispagestyle mathrm mathbf mathit text textrm textnormal mbox operatorname overline bar dot ddot "
    "widehat overarc wideparen overrightarrow underline uline sout cancel st phantom hphantom vphantom "
    "label ref eqref "
    "fbox boxed framebox fillwithlines fillwithdottedlines fillwithgrid makeemptybox uplevel fullwidth ensuremath "
    "input include num ang si unit title author date lhead chead rhead lfoot cfoot rfoot index cline textsuperscript",
    "{{": "frac dfrac tfrac cfrac nicefrac sfrac SI qty setlength addtolength setcounter href",
    "{{{": "multicolumn multirow header footer firstpageheader runningheader resizebox",
    "[{": "sqrt color caption footnote marginpar",
    "[{{": "textcolor rule parbox",
    "*{": "hspace vspace",
    "*[{": "includegraphics chapter section subsection subsubsection paragraph",
    "[[": "fillin",
}
ENVIRONMENTS = {
    "[": "enumerate itemize solution solutionorbox solutionorlines solutionordottedlines figure table example exercise "
    "problem question tikzpicture tasks oneparchoices tcolorbox",
    "[{": "tabular minipage array longtable",
    "{": "multicols",
    "{{": "tabularx",
    "[{{": "wrapfigure",
}

logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)  # it logs every flaw that it reads past


def parsed(source: str) -> list[TexNode]:
    return list(LatexWalker(source, latex_context=_context(), tolerant_parsing=True).get_latex_nodes()[0])


def body_of(source: str) -> str:
    """What stands between the document's begin and end, with no comments, and with simple macros expanded."""
    source = COMMENT.sub("", source)
    macros = {
        found[1] or found[4]: (int(found[2] or 0), (found[3] or found[5])[1:-1])
        for found in DEFINITION.finditer(source)
    }
    body = DEFINITION.sub("", source).split(r"\begin{document}")[-1].split(r"\end{document}")[0]
    for _ in range(MAX_EXPANSIONS):
        for name, (count, meaning) in macros.items():
            body = _expanded(body, name, count, meaning)
    return body


def _expanded(body: str, name: str, count: int, meaning: str) -> str:
    use = re.compile(rf"\\{name}(?![A-Za-z])" + rf"\s*({_GROUP}|\w)" * count)
    check_size(len(body) + len(use.findall(body)) * len(meaning))

    def filled(found: re.Match[str]) -> str:
        arguments = {
            f"#{place}": text.removeprefix("{").removesuffix("}") for place, text in enumerate(found.groups(), 1)
        }
        text = re.sub(r"#\d", lambda slot: arguments.get(slot[0], ""), meaning)
        return text + "{}" * bool(re.search(r"\\[A-Za-z]+$", text))

    return use.sub(filled, body)


@cache
def _context() -> Any:
    context = get_default_latex_context_db()
    macros = [MacroSpec(name, takes) for takes, names in ARGUMENTS.items() for name in names.split()]
    environments = [EnvironmentSpec(name, takes) for takes, names in ENVIRONMENTS.items() for name in names.split()]
    context.add_context_category("worksheets", macros=macros, environments=environments, prepend=True)
    return context


def arguments_of(node: TexNode) -> list[list[TexNode]]:
    """The nodes of each argument. An optional one that is absent has none."""
    given = node.nodeargd.argnlist if node.nodeargd else []
    return [[] if each is None else list(getattr(each, "nodelist", [each])) for each in given]
