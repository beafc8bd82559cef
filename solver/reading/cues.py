"""What a text's words show at a glance: where its sentences end, whether it asks, whether it needs a picture."""

import re

from solver.problem import Span

_SHORT_WORDS = "mr mrs ms dr st sq cu rs no fig dia approx vol ex fl e.g i.e".split()
_NOT_SHORT = "".join(rf"(?<!\b(?i:{word[0]}){re.escape(word[1:])})" for word in _SHORT_WORDS)  # RS is a side
_CLOSING = r"[\"'”’)）\]]*"
SENTENCE_END = re.compile(
    rf"(?:[?!？！。．]+(?![\d.])|[?!？！。]+){_CLOSING}"
    rf"|{_NOT_SHORT}\.{_CLOSING}(?= +[A-Z(\[△∠<]|[A-Z][a-z]|[\u4e00-\u9fff(]| *$)"
    r"|(?:(?<=[a-z]{4})(?<!approx)|(?<=[ \d°m]))\.(?= [a-z])|(?<!\d)(?<!\b[A-Za-z]{2})(?<!\b[A-Za-z])\.(?= \d)"
)
# Enough to tie a picture on the page to the words beside it. `needs_picture` asks for more.
MENTIONS_PICTURE = re.compile(
    r"\b(?:diagram|shown|pictured?|figure|shaded|(?:below|above)(?! (?:the|an?|its?|sea|ground|zero)\b))\b"
    r"|图|阴影",
    re.I,
)
POINTS_TO_PICTURE = re.compile(
    r"\b(?:(?<!draw a )(?<!sketch a )diagram|pictured|as shown|"
    r"(?:is|are) shown(?! (?:as|by) (?:an? )?\d| [io]n a (?:map|plan|blueprint|scale|circle graph|pie chart))|"
    r"shown (?:below|above|here|opposite)|"
    r"(?:figure|picture|drawing|graph|sketch) (?:below|above|opposite|shows)|"
    r"(?:in|from|see) (?:the )?(?:given |adjoining |following )?(?:fig\b|figure(?=[,.:)]| \d)|picture(?=[,.:)]))|"
    r"(?:shape|triangle|rectangle|circle|solid|prism|net|grid)s? (?:below|above|shown)(?=[,.:?]| is| has| shows))"
    r"|[如见看下右左]图|(?<![地面视开])图中|图\d|阴影部分",
    re.I,
)
QUESTION = re.compile(
    r"\?|__|\.{4}|\( *\)|=\W*$|求|多[少大长]|几|算|吗|[谁哪]|\b(?:find|calc|work|wh?at|how|which|determine|compute|"
    r"convert|change|estimate|approximate|express|evaluate|write|state|tell|enter|obtain|count|check|decide|compare|"
    r"locate|deduce|identify|share|divide|split|add|subtract|multiply|increase|decrease|need|want|know|required|"
    r"solve|true or|name the|get (?:its|the)|give(?! (?:your|the) answer))",
    re.I,
)


def sentence_spans(text: str, start: int = 0, end: int | None = None) -> list[Span]:
    """Where each sentence is, without the spaces between them."""
    end = len(text) if end is None else end
    cuts = [stop.end() for stop in SENTENCE_END.finditer(text, start, end) if not _is_a_blank(text, stop)]
    spans = (trimmed(text, span) for span in zip([start, *cuts], [*cuts, end], strict=True))
    return [(first, last) for first, last in spans if first < last]


def sentences_in(text: str) -> list[str]:
    """
    >>> sentences_in("Mr. Li has 2.5 sq. ft. of tin. Is it enough? r = ? cm")
    ['Mr. Li has 2.5 sq. ft. of tin.', 'Is it enough?', 'r = ? cm']
    """
    return [text[start:end] for start, end in sentence_spans(text)]


def trimmed(text: str, span: Span, junk: str = " ") -> Span:
    words = text[span[0] : span[1]]
    start = span[1] - len(words.lstrip(junk))
    return start, start + len(words.strip(junk))


def needs_picture(text: str) -> bool:
    """Whether the words point to a figure.

    >>> needs_picture("In the figure, AB = 5."), needs_picture("A picture is 5 m above the floor.")
    (True, False)
    """
    return bool(POINTS_TO_PICTURE.search(text))


def has_no_question(text: str) -> bool:
    """Whole sentences that ask nothing. Notes such as "circle r=5 area" do ask, without any question word."""
    is_prose = re.search(r"\b(?:is|are|has|was|costs?)\b.*\.(?: \([^()]*\))?$|[是为有].*。$", text)
    return bool(is_prose) and not QUESTION.search(text)


def _is_a_blank(text: str, stop: re.Match[str]) -> bool:
    """The question mark of "r = ?" or "[?]" stands for a value."""
    return stop[0][0] in "?？" and text[: stop.start()].rstrip().endswith(("=", "＝", "["))
