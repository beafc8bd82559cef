"""The questions in an English sentence."""

import re
from dataclasses import replace

from kg.units import Unit
from solver.problem import Asked, Span
from solver.reading.asking.ask import Ask, Passage, point
from solver.reading.asking.noun_phrases import CONDITION, JOINT, MANNER, listed_asks, values_of
from solver.reading.asking.nouns import ENGLISH_NOUN, head_of
from solver.reading.asking.plurals import count_of
from solver.reading.cues import trimmed
from solver.reading.units import per_before, simple_unit, turns_per, unit_with_rate

TRIGGER = re.compile(
    r"\b(?:(?P<again>(?:what|how) about|what (?:happens )?if)|(?P<many>how many)|"
    r"how (?P<how>much|long|far|wide|tall|high|deep|thick|heavy|big|large|fast|old|steep|soon|often)|"
    r"(?P<where>where(?= (?:is|are|should|does|do|will)\b[^.]*\?))"
    r"|(?P<what>wh?at(?:'?s| is| are| was| were| (?:will|would|must|should)(?: be)?)?)|"
    r"(?P<order>find(?: out)?|calculate|(?<!non )calc|work out|determine|compute|evaluate|solve (?:\S+ ){0,3}?for"
    r"|obtain|deduce|locate)|"
    r"(?P<verb>estimate|convert|express|give|state|get|need|name(?= the (?:point|co-?ordinates))"
    r"|write(?: down)?))\b(?!-)",
    re.I,
)
CLAUSE_START = re.compile(
    r"(?:^|[,;:(]|\b(?:and|then|hence|also|first|now|so|please|pls|next|finally)|\byou to|\bsay|^i|&) ?"
    r"(?:\b(?:by|at|in|to|on|for|from|after|through|about|approximately|roughly) )?$",
    re.I,
)
FORBIDDEN = re.compile(r"(?:\bnot|n't|\bdont|\bnever|\bno need to|\bwithout)(?: \w+){0,2} $|\bused .* to $", re.I)
DISCOVERY = re.compile(r" (?:that|only)\b|[^,.?]* to be \d")  # "they find the angle to be 30°"
# Whatever follows these is about the form of an answer, or is no value.
NO_VALUE = re.compile(
    r" ?(?:(?:all |each |both )?(?:(?:your|the|an?|each|all|both) )?(?:[\w-]+ )?(?:answers?|results?|reasons?|working|"
    r"solution|units(?=[.,]|$)|"
    r"equations?|expressions?|formulas?|name|steps|method|theorem|propert(?:y|ies)|assumptions?)\b|"
    r"does it mean|and solve\b|(?:it|this|them|each|both) (?:in|as|to|correct)\b|"
    r"(?:in|as|to) |why\b|(?:do|did|can) (?:i|you|we) (?:do|notice)|formula\b|happens\b|"
    r"(?:kind|type) of|shape (?:is|are|does|do)\b)",
    re.I,
)
REPORTED = re.compile(r"\b(?:of|times|than|with|from|is|as|twice|half|and|shows?|knows?|that's) $", re.I)
CHOICE = re.compile(
    r"\b(?:which|who|whose|than|same|enough|fits?|possible|true|correct|right|whether|collinear|similar)\b|\w+er\b",
    re.I,
)
CHAT = re.compile(r"\b(?:i|me|my|you|why|help|anyone|someone|please|explain|how|enough info\w*)\b", re.I)
BLANK = re.compile(r"_{2,}|= ?\?|\( \)|□|\.{4,}")
FORM_FIELD = re.compile(r"\b(?:name|date|period|class|score|grade|teacher|section):? ?$", re.I)
UNFINISHED = re.compile(
    r"(?:.*(?:, ?| then )|then )?(?=(?:the|its) .*\b(?:is|are|will be|equals|is equal to) ?[:=?-]* ?(?:\([^()]*\))?$)",
    re.I,
)
# The last word of "how long does it take" opens no instruction, as it would in "…, take π as 3.14".
MAIN_VERB = re.compile(r"[^,]*?\b(?:do|does|did|will|would|can|should|must)(?: [^\s,]+){1,8}? (?:use|take)\b", re.I)
HOW = dict.fromkeys(("far", "wide", "tall", "high", "deep", "thick"), "length") | {"heavy": "mass"}
SAME = "same"  # "…and how many more could be added?" asks for what was asked before


def english_asks(passage: Passage, sentence: Span, has_asked: bool) -> list[Ask]:
    """`has_asked` tells whether an earlier sentence asks something."""
    triggers = _triggers(passage.text, sentence)
    if not triggers:
        return _without_trigger(passage, sentence, has_asked)
    asks: list[Ask] = []
    for trigger, following in zip(triggers, [*triggers[1:], None], strict=True):
        end = _clause_end(passage.text, trigger, following) if following else sentence[1]
        asks += _asks_of(passage, trigger, (trigger.start(), end), has_asked or bool(asks))
    return asks


def noted_asks(passage: Passage) -> list[Ask]:
    """The list in a note with no question word: "cube 5 cm volume and surface area"."""
    text = passage.text
    for noun in ENGLISH_NOUN.finditer(text):
        joint = JOINT.match(text, head_of(text, noun.start())[1])
        if joint and "," not in joint[0]:
            asks = listed_asks(passage, (noun.start(), len(text)), noun.start())
            if len(asks) > 1 and not re.search(r"\b(?:is|are|to)\b", text[noun.start() : asks[-1].own[1]]):
                return asks
    if passage.has_points and (named := re.match(r"(?:the )?mid-?point|translate|reflect|rotate", text, re.I)):
        return [Ask(point("midpoint" if "point" in named[0] else "image"), (0, len(text)), (0, len(text)))]
    return []


def _triggers(text: str, sentence: Span) -> list[re.Match[str]]:
    triggers: list[re.Match[str]] = []
    is_question = text[sentence[1] - 1] == "?"
    for found in TRIGGER.finditer(text, *sentence):
        before = text[sentence[0] : found.start()]
        opens = CLAUSE_START.search(before)
        if triggers and not text[triggers[-1].end() : found.start()].strip():
            triggers[-1] = found  # "find how many"
        elif (
            FORBIDDEN.search(before)
            or (found[0].lower() == "find" and DISCOVERY.match(text, found.end()))
            or _only_tells(text, found, sentence[1])
        ):
            continue
        elif (
            re.fullmatch(r"(?:in order )?to (?:find (?:out )?)?", before, re.I)
            and text.find(",", found.end(), sentence[1]) > 0
        ):
            continue  # "To find the width of a river, a surveyor…"
        elif opens and not (found["what"] and re.match(r" (?:left|remain)", text[found.end() :]) and not is_question):
            triggers.append(found)
        elif found["order"] or found["many"] or found["how"]:
            is_telling = found["order"] and re.search(r"\b(?:did|does|will|they|he|she)\b(?: \w+){0,2} $", before)
            if (not triggers and not is_telling) or (triggers and _is_run_on(text, triggers[-1], found)):
                triggers.append(found)
        elif found["what"] or found["again"]:
            names = head_of(text, found.end() + 1)[0] is not None and not re.search(r"\b(?:of|than|times) $", before)
            if names or (not triggers and is_question and not REPORTED.search(before)):
                triggers.append(found)
    return triggers


def _only_tells(text: str, word: re.Match[str], end: int) -> bool:
    """The swimmers "get into a pool", a string gives "157 inches", and a school "pays for what it lays"."""
    if word[0].lower() in ("get", "need"):
        return bool(
            re.match(
                r" (?:help(?= ?[:.,!])|in|into|on|onto|out|off|up|(?:about |an? \w+ of )?\d+)\b", text[word.end() :]
            )
        )
    is_relative = word[0] == "what" and re.match(r" (?:it|s?he|they|we|you) ", text[word.end() :])
    return bool(is_relative and text[: word.start()].endswith(" for ") and TRIGGER.search(text, word.end(), end))


def _is_run_on(text: str, first: re.Match[str], second: re.Match[str]) -> bool:
    """Two questions typed with nothing between them: "find the area find the perimeter"."""
    return bool(first["order"] and second["order"]) and not text[: second.start()].endswith(" to ")


def _clause_end(text: str, trigger: re.Match[str], following: re.Match[str]) -> int:
    joint = re.search(
        r"(?:[,;]? ?\b(?:and|then|hence|also|by|at|in)\b|[,; ])*$", text[trigger.end() : following.start()]
    )
    return trigger.end() + (joint.start() if joint else 0)


def _asks_of(passage: Passage, trigger: re.Match[str], clause: Span, has_asked: bool) -> list[Ask]:
    text = passage.text
    start = trimmed(text, (trigger.end(), clause[1]), " :,")[0]
    if trigger["again"]:
        return _again(passage, clause, start) if has_asked else listed_asks(passage, clause, start)
    if trigger["where"]:
        label = passage.label(_lowered(passage.at(clause)))
        return [Ask(point(label) if passage.has_points else (Asked(label=label),), clause, clause)]
    if trigger["many"] or trigger["how"]:
        more = re.compile(r" and (?=its )").search(text, *clause)
        if more and head_of(text, more.end())[0] and not passage.givens_in(more.end(), clause[1]):
            rest = listed_asks(passage, (more.end(), clause[1]), more.end())  # "Find how wide it is and its area"
            return _asks_of(passage, trigger, (clause[0], more.start()), has_asked) + rest
        words = passage.at(clause)
        verb = MAIN_VERB.match(words)
        cut = CONDITION.search(words, verb.end() if verb else 0) or MANNER.search(words)
        value = _how_many(text, trigger) if trigger["many"] else _how(text, trigger)
        value = replace(value, label=passage.label(_lowered(words[: cut.start() if cut else None])))
        return [Ask((value,) * _shares(passage, words), clause, clause)]
    if NO_VALUE.match(text, trigger.end()) and (has_asked or not trigger["order"]):
        return []
    if has_asked and trigger["what"] and not text[start : clause[1]].strip(" .?!"):
        return []  # "…but then what?"
    if trigger[0] == "give" and re.match(r" an? ", text[trigger.end() :]):
        return []  # "the coins, when melted, give a cylinder"
    if aside := re.match(
        r"(?:in|to|correct to|giving|leaving|showing|without|using|by|with|as) [^,:]{1,60}[,:] ?",
        text[start : clause[1]],
    ):
        start += aside.end()  # "Calculate, in cm, the…"
    asks = listed_asks(passage, clause, start)
    if re.match(r"what (?:do|does|did|will|would) (?!be |its )", passage.at(clause), re.I) and (
        len(asks) > 1 or not asks[0].values[0].form
    ):
        kind = "money" if re.search(r" (?:cost|pay)\b", passage.at(clause)) else asks[0].kind
        return [Ask((Asked(kind, label=passage.label(_lowered(passage.at(clause)))),), clause, clause)]
    return asks


def _lowered(words: str) -> str:
    return words[:1].lower() + words[1:]


def _again(passage: Passage, clause: Span, start: int) -> list[Ask]:
    """Either "What about its perimeter?", or the last question with other facts."""
    is_new = passage.text[clause[0] : start].rstrip().endswith("about") and head_of(passage.text, start)[0]
    if is_new and not passage.givens_in(*clause):
        return listed_asks(passage, clause, start)
    return [
        Ask((Asked(SAME, label=passage.label(_lowered(passage.at(clause)))),), clause, (start, clause[1]), role="again")
    ]


def _shares(passage: Passage, words: str) -> int:
    if re.search(r"\bdoes each\b(?: \w+)? (?:get|receive|have|pay)\W*$", words) and "ratio" in passage.text:
        return passage.ratio_terms or 1
    if each := re.match(r"how (?!many|much)\w+ (?:is |was |does |should )?(each\b.*)", words, re.I):
        return count_of(each[1], passage)
    parts = re.match(r"how many((?:,? (?:and )?(?:faces|edges|vertices)){2,3})", words, re.I)
    return len(re.findall("faces|edges|vertices", parts[1])) if parts else 1


def _how_many(text: str, trigger: re.Match[str]) -> Asked:
    more = re.match(r"(?: (?:more|fewer|less|extra|whole|total|additional|linear))*", text[trigger.end() :], re.I)
    start = trigger.end() + (more.end() if more else 0)
    found = unit_with_rate(text, start)
    unit, rest = found.unit, text[found.end :]
    if re.match(r" (?:are|is|can|could|will|would|do|does|did|were)\b", text[start:]):
        return Asked(SAME)
    if re.match(r" (?:cans|tins|jugs|bags|bottles|cubes|squares|tiles)\b", rest) and text[found.end - 1] != "s":
        return Asked("count")
    if str(unit) == "yd" and re.match(r" of (?:mulch|concrete|gravel|(?:top)?soil|sand|dirt)", rest):
        return Asked(unit=Unit.parse("yd^3"))  # a builder's yard is a cubic one
    if turns := turns_per(text, start + 1):
        return Asked(unit=turns.unit)
    if not unit.powers or unit.powers[0][1] < 0:
        return Asked("" if unit.powers or re.match(r" (?:square |cubic )?units", text[start:]) else "count")
    later = per_before(re.split(r"\d|[.?!]", rest)[0].lstrip())
    return Asked(unit=unit.per(later) if later and not unit.is_rate and later != unit else unit)


def _how(text: str, trigger: re.Match[str]) -> Asked:
    how, rest = trigger["how"].lower(), text[trigger.end() :]
    if how == "much" and re.match(
        r" (?:more |less )?(?:money|change)|(?! longer| time)(?:(?! and )[^.?])* (?:cost|pay|spend|earn)\b", rest, re.I
    ):
        return Asked("money")
    has_length = re.search(r"\d[- ]?(?:[ck]?m|mm|in|f[teo]|y[ad]|mi|met|cent|kilo)", text)
    if re.match(r"[^.?]*\b(?:in degrees|per )", rest) or (re.search("°|degrees|angle", text) and not has_length):
        return Asked()  # "How far has it turned?"
    return Asked("" if re.match(r" (?:below|above|off|short|out|apart are their)\b", rest) else HOW.get(how, ""))


def _without_trigger(passage: Passage, sentence: Span, has_asked: bool) -> list[Ask]:
    text, words = passage.text, passage.at(sentence)
    if blanks := list(BLANK.finditer(text, *sentence)):
        return _blanks(passage, sentence, blanks)
    more = re.match(r"(?:(?:and|also|then|now)\b,? )+", words, re.I)
    if has_asked and more:
        start = sentence[0] + more.end()
        if head_of(text, start)[0] is not None and not re.search(r"\b(?:is|are|has)\b|=", words):
            return (
                _again(passage, sentence, start)
                if passage.givens_in(*sentence)
                else listed_asks(passage, (start, sentence[1]), start)
            )
    if has_asked and re.match(r"(?:(?:and|then|now),? )?(?:if|for|with|when|at|of) [^,]*\?$", words, re.I):
        return _again(passage, sentence, sentence[0] + (more.end() if more else 0))
    if (lead := UNFINISHED.match(words)) and not has_asked:
        values = values_of(passage, (sentence[0] + lead.end(), sentence[1]))
        clause = sentence[0] + lead.end(), sentence[1]
        return [Ask(values, clause, clause).with_each(label=re.sub(r" (?:is|are|will be)\b.*", "", values[0].label))]
    if not words.endswith("?") or (CHAT.search(words) and not re.match("which|where", words, re.I)):
        return []
    label = passage.label(_lowered(words))
    if passage.has_points and re.search(
        r"^where\b|, where\b|\bwhich point (?:of|on|lies)|^(?:over|at|on|to) which point", words, re.I
    ):
        return [Ask(point(label), sentence, sentence)]
    kind, end = head_of(text, sentence[0])
    if kind is not None and len(text[end : sentence[1]].split()) < 5 and not passage.givens_in(*sentence):
        return listed_asks(passage, sentence, sentence[0])  # "Area?"
    is_choice = CHOICE.search(words) and re.search(
        r"(?:^|, )(?:which|who|whose|is|are|does|do|will|can|would)\b", words, re.I
    )
    return [Ask((Asked(label=label),), sentence, sentence)] if is_choice else []


def _blanks(passage: Passage, sentence: Span, blanks: list[re.Match[str]]) -> list[Ask]:
    text, start = passage.text, sentence[0]
    asks: list[Ask] = []
    for blank in blanks:
        before = text[start : blank.start()]
        if asks and re.fullmatch(r" ?[,;:/] ?", before):  # (__, __) and __ : __
            asks[-1] = replace(asks[-1], values=point(asks[-1].values[0].label) if "," in before else asks[-1].values)
            start = blank.end()
            continue
        if FORM_FIELD.search(before):
            start = blank.end()
            continue
        lead = re.match(r".*(?:[,;]| then) (?![^(]*\))| ?and |.*\d\S* (?=\S+ ?= ?$|[A-Za-z] ?$)| *", before)
        first = start + (lead.end() if lead else 0)
        unit = unit_with_rate(text, blank.end())
        is_unit = unit.unit.powers and not re.match(r" ?=", text[unit.end :])
        clause = first, unit.end if is_unit else blank.end()
        values = values_of(passage, (first, max(first, blank.start())))
        label = passage.label(re.sub(r" (?:is|are|will be|equals)\W*$", "", values[0].label))
        ask = Ask(values, clause, clause).with_each(label=label)
        is_conversion = simple_unit(text, first)
        asks.append(ask.with_each(unit=unit.unit, kind="" if is_conversion else ask.kind) if is_unit else ask)
        start = clause[1]
    return asks
