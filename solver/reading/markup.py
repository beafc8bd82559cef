"""Plain text from HTML, Markdown and LaTeX, as problems are published in them."""

import re

from solver.reading.traced import Traced

SYMBOLS = {"pi": "π", "times": "×", "cdot": "×", "div": "÷", "circ": "°", "degree": "°", "approx": "≈", "prime": "'"}
SYMBOLS |= {"angle": "∠", "measuredangle": "∠", "triangle": "△", "bigtriangleup": "△", "Delta": "△", "odot": "⊙"}
SYMBOLS |= {
    "perp": "⊥",
    "bot": "⊥",
    "parallel": "∥",
    "sim": "∽",
    "backsim": "∽",
    "cong": "≅",
    "le": "≤",
    "leq": "≤",
    "ge": "≥",
}
SYMBOLS |= {"geq": "≥", "ne": "≠", "neq": "≠", "pm": "±", "theta": "θ", "alpha": "α", "beta": "β", "gamma": "γ"}
SYMBOLS |= {"sqrt": "√", "ell": "l", "pounds": "£", "euro": "€", "square": "□", "colon": ":", "quad": " ", "qquad": " "}
SYMBOLS |= dict.fromkeys(("dots", "ldots", "cdots"), "...")
SYMBOLS |= dict.fromkeys(("left", "right", "displaystyle", "rm", "bf", "it"), "")
SYMBOLS |= {name: name for name in ("sin", "cos", "tan", "%", "$", "_", "&", "#")}

_COMMAND = r"\\[A-Za-z]+(?:\{[^{}$]*\})?|\\."
_PROSE = r"[a-z]{2,}[,.]? [a-z]+ [a-z]{2}|[a-z][.?] [A-Z]|[\u4e00-\u9fff]{5}"
# Two prices have words between them, or a number after the second sign: "$12 and $5", "$5-$8", "$ 4 or $ 6".
MATHS = re.compile(
    rf"(?<!\\)(?:(?<!\d)|(?=\$[\\^]))\$(?P<body>(?:(?>{_COMMAND})|(?!{_PROSE})[^$\\]){{1,200}})"
    r"(?:(?<! )\$(?!\.?\d)|\$(?! ?\.?\d|[A-Za-z]))"
)
_ARGUMENT = r" ?(?:\{([^{}]*)\}|(\d|\\pi|[a-z]))"
FRACTION = re.compile(rf"\\[dtc]?frac{_ARGUMENT}{_ARGUMENT}")
WORDS = re.compile(r"\\(?:text(?:rm|bf|it|normal)?|math(?:rm|bf|it)|mbox|emph|operatorname) ?(?=\{[^{}]*\})")
LINES = re.compile(r"(?<![\d.])\\(?:overline|bar|over(?:left)?rightarrow|vec|underline|boldsymbol) ?(?=\{)")


def without_markup(text: Traced) -> Traced:
    r"""
    >>> without_markup(Traced.of(r"$\overline{AB} = 2\frac14$ m costs \$5")).text
    'AB = 2 1/4 m costs $5'
    """
    text = text.sub(r"<sup>(\d)</sup>", r"^\1").sub(r"</?(?:b|i|u|p|em|strong|br|span|div)\b[^<>]{0,80}>|&nbsp;", " ")
    text = text.sub(r"(?<=[a-z米])\*\*(?=[23])", "^").sub(r"(?<!\d)\*\*|\*\*(?!\d)", "")
    if "$" in text.text:
        text = text.sub(r"\$\$((?:\\\$|[^$]){1,300})\$\$", r"\1").sub(MATHS, r"\g<body>")
    return _without_latex(text) if re.search(r"\\|[\^_]\{|\{,\}", text.text) else text


def _without_latex(text: Traced) -> Traced:
    text = (
        text.sub(r"\\[()\[\]]|(?<=\d)\\!|(?<=,)\\!", "")
        .sub(r"\{,\}", ",")
        .sub(r"\\[,;:! \\]|(?<![A-Z] )(?<![A-Z])~", " ")
    )
    text = text.sub(r"\\underline\{(?:\\hspace\{[^{}]*\}|\\q?quad| )*\}", "____").sub(r"\\hspace\{[^{}]*\}", " ")
    text = text.sub(r"(?:\{\})?\^ ?(?:\\circ|\{ ?(?:\\circ|o) ?\})", "°").sub(r"\^(?:\\prime|\{\\prime\})", "'")
    text = text.sub(r"([A-Z])\\(?:wide)?hat ?\{([A-Z])\}([A-Z])", r"∠\1\2\3")
    text = text.sub(r"\\(?:wide)?hat ?\{([A-Z]|[A-Z]{3})\}", r"∠\1")
    text = text.sub(r"\\(?:widehat|overarc|arc|overset\{\\frown\}) ?(?=\{)", "arc ")
    text = text.sub(WORDS, " ").sub(LINES, "").sub(r"\\sqrt ?\[3\]", "∛")
    text = text.sub(r"(?:(?<=\\sqrt)|(?<=[∛^_])) ?\{([^{}]*)\}", lambda match: _grouped(match[1]))
    text = text.sub(FRACTION, _fraction)
    text = text.sub(r"(?:(?<=\\angle)|(?<=\\triangle)|(?<=\\sqrt)) ", "")
    text = text.sub(r"\\(angle|triangle|sqrt|[A-Za-z]+|[%$_&#])", lambda match: SYMBOLS.get(match[1], match[0]))
    return text.sub(r"\\?[{}]", "")


def _fraction(match: re.Match[str]) -> str:
    gap = "" if match.string[: match.start()].endswith(("-", "(")) else " "
    return f"{gap}{_grouped(match[1] or match[2])}/{_grouped(match[3] or match[4])}"


def _grouped(argument: str | None) -> str:
    """In brackets, if it has several terms."""
    argument = (argument or "").strip()
    return f"({argument})" if re.search(r".[-+]", argument) else argument
