"""The text that LaTeX's commands print. One that is not known here prints `[?]`, so no number changes unseen."""

import re
from collections.abc import Iterator
from functools import cache

from pylatexenc import latex2text
from pylatexenc.latexwalker import LatexCharsNode, LatexCommentNode, LatexMacroNode, LatexSpecialsNode

from geotutor.importing.formats.latex.source import TexNode, arguments_of
from geotutor.importing.formats.notation import fraction, lowered, on_one_line, overlined, raised, root
from geotutor.importing.items import GAP

SIGNS = {"circ": "∘", "degree": "°", "textdegree": "°", "*": "*", "triangle": "△", "square": "□", "Box": "□"}
SIGNS |= {"pounds": "£", "euro": "€", "yen": "¥", "%": "%", "$": "$", "&": "&", "#": "#", "_": "_", "{": "{", "}": "}"}
SIGNS |= {"metre": "m", "meter": "m", "centi": "c", "milli": "m", "kilo": "k", "gram": "g", "litre": "L", "cm": "cm"}
SIGNS |= {"squared": "²", "cubed": "³", "per": "/", "percent": "%", "\\": "; ", "ell": "l", "odot": "⊙", "cdot": "×"}
SIGNS |= dict.fromkeys([",", ";", ":", " ", "\n", "enspace", "thinspace"], " ")
SIGNS |= dict.fromkeys(["quad", "qquad", "hspace", "hfill"], "\t")
SIGNS |= dict.fromkeys(["hrulefill", "dotfill", "rule", "fillin", "makebox"], "____")
SIGNS |= {name: f"{name} " for name in ("sin", "cos", "tan")}
PRINTS_LAST_ARGUMENT = set(
    "mathrm mathbf mathit mathsf text textrm textbf textit textsl textsc textsf texttt textnormal emph mbox fbox boxed "
    "framebox operatorname textcolor parbox ensuremath num si unit href multicolumn multirow resizebox widehat hat vec "
    "overarc wideparen overrightarrow boldsymbol".split()
)
PRINTS_NOTHING = set(
    "! - / left right big Big bigl bigr displaystyle textstyle limits noindent indent centering raggedright label "
    "sout cancel st phantom hphantom vphantom color bf it rm em sf bfseries itshape normalfont tiny scriptsize small "
    "footnotesize normalsize large Large LARGE huge Huge vspace vfill smallskip medskip bigskip newpage clearpage "
    "pagebreak columnbreak pagestyle thispagestyle setlength addtolength maketitle title author date tableofcontents "
    "lhead chead rhead lfoot cfoot rfoot header footer firstpageheader runningheader hline cline toprule midrule hrule "
    "bottomrule footnote marginpar fillwithlines fillwithdottedlines fillwithgrid makeemptybox answerline addpoints "
    "droppoints printanswers noprintanswers gradetable nonumber relax xspace protect strut index".split()
)
SCRIPT = re.compile(r"([\^_])\s*([^\s\\]?)")


def printed(nodes: list[TexNode], is_maths: bool = False) -> str:
    return on_one_line(pieces_of(nodes, is_maths))


def pieces_of(nodes: list[TexNode], is_maths: bool) -> Iterator[str]:
    awaited = ""  # a ^ or _ whose argument is the next node
    for node in nodes:
        if isinstance(node, LatexCharsNode):
            text = re.sub(r"\s+", " ", node.chars)
            text = re.sub(r"(?<=\d) (?=\d)", "", text) if is_maths else text
            awaited = found[1] if is_maths and (found := re.search(r"([\^_]) ?$", text)) else ""
            yield SCRIPT.sub(lambda found: _script(found[1], found[2]), text) if is_maths else text
        else:
            text = _node_text(node, is_maths)
            yield _script(awaited, text) if awaited else text
            awaited = ""


def _script(sign: str, text: str) -> str:
    return raised(text) if sign == "^" else lowered(text)


def _node_text(node: TexNode, is_maths: bool) -> str:
    if isinstance(node, LatexMacroNode):
        text = _command(node.macroname, [printed(each, is_maths) for each in arguments_of(node)])
        return f"{text} " if text in "×÷π≈≤≥" and text and node.macro_post_space else text
    if isinstance(node, LatexSpecialsNode):
        return {"~": " ", "&": " ", "``": "“", "''": "”", "--": "–", "---": "—"}.get(node.specials_chars, "")
    if isinstance(node, LatexCommentNode):
        return ""
    if re.search("matrix|array", getattr(node, "environmentname", "")):
        return GAP
    return printed(node.nodelist, is_maths or hasattr(node, "displaytype"))


def _command(name: str, arguments: list[str]) -> str:
    match name, arguments:
        case _ if name in PRINTS_NOTHING:
            return ""
        case _ if name in SIGNS:
            return SIGNS[name]
        case _, [*_, last] if name in PRINTS_LAST_ARGUMENT:
            return last
        case "frac" | "dfrac" | "tfrac" | "cfrac" | "nicefrac" | "sfrac", [top, bottom]:
            return fraction(top, bottom)
        case "sqrt", [degree, radicand]:
            return root(radicand, degree)
        case "overline" | "bar" | "dot" | "ddot", [text]:
            return overlined(text)
        case "underline" | "uline", [text]:
            return text.strip() or "____"
        case "SI" | "qty", [amount, unit]:
            return f"{amount} {unit}"
        case "ang", [amount]:
            return f"{amount}°"
        case "textsuperscript", [text]:
            return raised(text)
        case "ref" | "eqref", _:
            return "above"
        case _, [letter] if not name.isalpha():  # an accent
            return letter
    return _symbols().get(name, GAP)


@cache
def _symbols() -> dict[str, str]:
    """The commands that the library knows as a single sign, such as \\pi and \\times."""
    meanings = (
        (each.macroname, each.simplify_repl) for each in latex2text.get_default_latex_context_db().iter_macro_specs()
    )
    return {name: sign for name, sign in meanings if isinstance(sign, str) and len(sign) == 1}
