"""A problem read as a story. `everyday.tsv` gives its words a second look, and some of them become cues.

A cue is a story's word with a meaning, such as "round" for a fence. An amount, whose code is `a`, is a number that
measures no shape: a price, a count of laps, the length of a rope.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from kg.tables import read_table
from solver.deducing.phrases import Rule, Tokens, apply, only, plain_count
from solver.deducing.statements import Script, script_from
from solver.deducing.tokens import Lexicon, Token, tokens_of
from solver.problem import Asked, Problem
from solver.trees.nodes import Number

EVERYDAY = Lexicon(read_table("everyday.tsv", Path(__file__).parent))
EVERY_ONE = ("all", "both", "都", "均")  # unlike "each", these make no rate
CHANGES = ("grow", "shrink", "become")


def cues_in(tokens: Tokens) -> set[str]:
    cues = {cue for token in only(tokens, "wlu") for cue in token.meaning.split()}
    cues |= {"line"} if only(tokens, "l") else set()
    cues |= {"turn"} if only(tokens, "u") else set()
    return cues | {
        "each" for token in only(tokens, "m") if token.meaning == "each" and token.words.lower() not in EVERY_ONE
    }


def has_cue(token: Token, *cues: str) -> bool:
    return not cues_in([token]).isdisjoint(cues)


def twists_in(story: Tokens, problem: Problem) -> Tokens:
    """The story's words that can't be passed over: they hide a twist, or name a line with a length of its own."""
    readings = (EVERYDAY.at(problem.masked, word.place) for word in story)
    return only([max(options, key=lambda option: len(option.words)) for options in readings if options], "!l")


def power_of(number: Token) -> int:
    """1 for a length, 2 for an area, 3 for a volume, and 0 for anything else."""
    leaf = number.tree
    return int(leaf.unit.dimension.length) if isinstance(leaf, Number) and leaf.unit.dimension.is_spatial else 0


@dataclass(frozen=True)
class StoryQuestion:
    clause: Tokens
    asked: Asked
    quantity: Token | None  # None if it names none: "how much fencing is needed?"

    @property
    def cues(self) -> set[str]:
        return cues_in(self.clause)

    @property
    def counts_turns(self) -> bool:
        return bool(re.search("Aw?u|_u", "".join(token.code for token in self.clause)))


@dataclass(frozen=True)
class ParsedStory:
    problem: Problem
    tokens: Tokens
    script: Script
    amounts: Tokens  # the `meaning` of each is turns, count, share, one of CHANGES, or "" for one with a unit
    questions: list[StoryQuestion]

    @property
    def cues(self) -> set[str]:
        return cues_in(self.tokens)

    def with_cue(self, *cues: str) -> Tokens:
        return [token for token in self.tokens if has_cue(token, *cues)]

    def clause_at(self, place: int) -> Tokens:
        ends = [token.place for token in self.tokens if token.code == "E" or token.words in (",", ";", "?")]
        start = max((end for end in ends if end < place), default=-1)
        stop = min((end for end in ends if end > place), default=len(self.problem.masked))
        return [token for token in self.tokens if start < token.place < stop]


def stories_of(problem: Problem) -> Iterator[ParsedStory]:
    """A fence first as what goes round a shape, and then as the shape itself."""
    words = tokens_of(problem, EVERYDAY)
    if only(words, "!N"):
        return
    for rules in (LINE_RULES + RULES, RULES)[: 1 + bool(only(words, "l"))]:
        tokens = apply(rules, words)
        if rules is RULES and only(words, "l") and not _is_line_the_shape(words):
            return
        script = script_from([replace(token, code="w") if token.code in "lua" else token for token in tokens])
        loose = [replace(number, code="a") for number in only(script.left_over, "n") if power_of(number)]
        spare = [token for token in script.left_over if token.code == "m" and token.meaning == "each"]
        if len(loose) + len(spare) == len(script.left_over) and not script.points:
            script, questions = _questions(problem, tokens, script)
            if questions:
                yield ParsedStory(problem, tokens, script, only(tokens, "a") + loose, questions)


def _is_line_the_shape(words: Tokens) -> bool:
    """A fence 2 m high has an area, and a wire 1 mm thick a volume."""
    shapes = {thing.meaning for thing in only(words, "s")}
    return shapes <= {"cylinder"} and not cues_in(only(words, "wu")) & {"round", "frame"}


def _questions(problem: Problem, tokens: Tokens, script: Script) -> tuple[Script, list[StoryQuestion]]:
    """One for each value that the reader says is asked for, or none. A quantity outside them is only mentioned."""
    found: list[tuple[Tokens, Token | None]] = []
    echoes = [one for one in script.asked if any(one.place == stated.place for stated in script.stated)]  # "Find them."
    script = replace(script, asked=[quantity for quantity in script.asked if quantity not in echoes])
    for clause in _asking_clauses(tokens, problem.language == "zh"):
        named = [quantity for quantity in script.asked if clause[0].place <= quantity.place <= clause[-1].place]
        prices = [token.place for token in clause if has_cue(token, "money") and token.words.isalpha()]
        named = [quantity for quantity in named if quantity.place < min(prices, default=quantity.end)]
        named += echoes * (len(clause) == len(only(clause, "AE")))
        found += [(clause, quantity) for quantity in named]
        if not named and prices and len(problem.asked) > len(found) + 1:  # how much wire, and its cost
            found.append(([token for token in clause if token.place < prices[0]], None))
        found += [(clause, None)] * (not named or (bool(prices) and len(problem.asked) > len(found)))
    asked = problem.asked or (Asked(),) * len(found)
    if len(found) == 1 and len(set(asked)) == 1:
        asked = asked[:1]
    named = [quantity for _, quantity in found if quantity]
    mentioned = script.mentioned + [replace(quantity, code="q") for quantity in script.asked if quantity not in named]
    questions = [StoryQuestion(clause, one, quantity) for (clause, quantity), one in zip(found, asked, strict=False)]
    return replace(script, asked=named, mentioned=mentioned), questions if len(found) == len(asked) else []


def _asking_clauses(tokens: Tokens, is_chinese: bool) -> Iterator[Tokens]:
    """English asks from its question word to the end of the sentence, and Chinese between two commas."""
    clause: Tokens = []
    for token in tokens:
        if token.code == "A" and not is_chinese and clause and clause[-1].code != "A":
            yield from [clause] if only(clause, "A") else []
            clause = []
        clause.append(token)
        if token.code == "E" or token.words == "?" or (is_chinese and token.words == ",") or token is tokens[-1]:
            yield from [clause] if only(clause, "A_") and len(clause) > 1 else []
            clause = []


def _is_length(word: Tokens) -> bool:
    return all(token.meaning == "length" for token in only(word, "qj"))


def _length_of_line(*runs: Tokens) -> Tokens | None:
    """The "long" of a rope is no measure of the shape, and its number is an amount."""
    run = [token for part in runs for token in part]
    if not _is_length(run) or any(power_of(number) != 1 for number in only(run, "n")):
        return None
    return [replace(token, code="a") if token.code == "n" else token for token in run if token.code not in "qj"]


def _after_line(line: Tokens, between: Tokens, rest: Tokens) -> Tokens | None:
    """篱笆总长24米; but in 篱笆围成长24米的… the length is the shape's."""
    return _length_of_line(line, between, rest) if all(has_cue(word, "total") for word in between) else None


def _before_line(length: Tokens, rest: Tokens) -> Tokens | None:
    """长24米的篱笆; but not "a length of 24 m needs fencing"."""
    return None if length[0].words.isascii() else _length_of_line(length, rest)


def _turns(number: Tokens, word: Tokens) -> Tokens | None:
    one = number[0]
    if one.code == "h":
        return (
            [replace(one, code="a", meaning="turns", tree=Number(one.meaning)), *word]
            if one.meaning != "half"
            else None
        )
    if power_of(one):
        return None
    is_one = one.meaning == "word" and plain_count(one) == 1
    return [*([] if is_one else [replace(one, code="a", meaning="turns")]), *word]


def _twice_round(factor: Tokens, word: Tokens) -> Tokens | None:
    return _turns(factor, word) if has_cue(word[0], "round") else None


def _share(number: Tokens, word: Tokens) -> Tokens | None:
    """Three quarters full."""
    leaf = number[0].tree or Number("1/2" if number[0].meaning == "half" else "2")
    if not has_cue(word[0], "full") or not isinstance(leaf, Number) or leaf.unit.powers or leaf.value >= 1:
        return None
    return [replace(number[0], code="a", meaning="share", tree=leaf), replace(word[0], meaning="fill")]


def _other_unit(number: Tokens) -> Tokens | None:
    leaf = number[0].tree
    is_other = isinstance(leaf, Number) and leaf.unit.powers and not leaf.unit.dimension.angle
    return [replace(number[0], code="a", meaning="")] if is_other and not power_of(number[0]) else None


def _count(number: Tokens, thing: Tokens) -> Tokens | None:
    """8 pillars; 20节."""
    one = number[0]
    is_beside = thing[0].place - one.end <= (1 if thing[0].words.isascii() else 0) or has_cue(thing[0], "alike")
    if not plain_count(one) or not is_beside or one.tree is None or "pi" in str(one.tree):
        return None
    is_article = one.meaning == "word" and plain_count(one) == 1 + has_cue(thing[0], "equal_angles", "straight")
    return [*([] if is_article else [replace(one, code="a", meaning="count")]), *thing]


def _size_first(number: Tokens, thing: Tokens) -> Tokens | None:
    """30 cm tiles; 2 cm cubes."""
    is_usual = thing[0].words.isascii() and not thing[0].is_plural  # "a 2 cm cube" needs no help
    is_square = has_cue(thing[0], "piece") or (thing[0].meaning in ("square", "cube") and not is_usual)
    side = Token("q", "side", "side", place=number[0].place)
    return [Token("w", "", place=side.place), side, *number, *thing] if is_square and power_of(number[0]) == 1 else None


def _change(word: Tokens, number: Tokens) -> Tokens | None:
    """Increased by 2 cm."""
    is_change = word[0].meaning in CHANGES
    return [*word, replace(number[0], code="a", meaning=word[0].meaning)] if is_change else None


def _from_to(word: Tokens, old: Tokens, to: Tokens, new: Tokens) -> Tokens | None:
    """Increased from 3 m to 8 m."""
    is_change = word[0].meaning in CHANGES and to[0].words == "to"
    return [*word, *old, replace(new[0], code="a", meaning="become")] if is_change else None


LINE_RULES: list[Rule] = [
    ("(l)(w?)(q=?n?)", _after_line),
    ("(l[;=]*n)(j)", _length_of_line),  # a wire 68 cm long
    ("(l[;=]*n)(j)", lambda line, other: [*line, replace(other[0], code="!")]),  # a hedge 2 m high
    ("(n[jq]?w?l)", _length_of_line),  # 52 m of fence
    ("(q)(=?aw?l)", _before_line),
    ("(qw?l)(=n|)", _length_of_line),  # the length of the fence
    ("(Aj=[wn]?[lu])", lambda run: [token for token in run if token.code != "j"] if _is_length(run) else None),
]
RULES: list[Rule] = [
    ("(w)(n)(:)(n)", _from_to),
    ("(w)(n)(?!a)", _change),
    ("(w)(q=?n)", lambda word, rest: _length_of_line(word, rest) if has_cue(word[0], "total") else None),
    ("([nh])(u)", _turns),
    ("(h)(w)", _twice_round),
    ("(Aj=u)", _length_of_line),  # how long is one lap
    ("([nh])(w)", _share),
    ("(n)", _other_unit),
    ("(?<![qx=])(n)([ws])", _count),
    ("(?<![qxn=&])(n)([ws])", _size_first),
]
