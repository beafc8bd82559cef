"""Stories of two shapes: tiles on a floor, a path round a pond, a block recast, a circle cut from a square."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, product

from solver.deducing.facts import Goal, Relation
from solver.deducing.one_object import OneObject
from solver.deducing.phrases import only
from solver.deducing.search import deduce, value_of
from solver.deducing.statements import Script
from solver.deducing.stories.story import ParsedStory, StoryQuestion, has_cue
from solver.deducing.stories.tale import Tale
from solver.deducing.stories.things import LINKS, is_solid, measure_of, story_cues, things_in
from solver.deducing.theorems import rule, same
from solver.deducing.tokens import Token
from solver.trees.nodes import Call, Tree

REGION = Goal("region", "size")  # the path, or what is left
SAME = {f"same_{name}": name for name in ("area", "perimeter", "volume", "edge_total")}
# The largest second shape inside the first: each of its measures is the least of these of the first.
LARGEST = {
    ("square", "circle"): {"diameter": "side"},
    ("rectangle", "circle"): {"diameter": "length width"},
    ("rectangle", "square"): {"side": "length width"},
    ("circle", "square"): {"diagonal": "diameter"},
    ("cuboid", "cube"): {"edge": "length width height"},
    ("cuboid", "sphere"): {"diameter": "length width height"},
    ("cube", "sphere"): {"diameter": "edge"},
    ("cube", "cylinder"): {"diameter": "edge", "height": "edge"},
    ("cube", "cone"): {"diameter": "edge", "height": "edge"},
    ("cylinder", "cone"): {"radius": "radius", "height": "height"},
    ("sphere", "cube"): {"diagonal": "diameter"},
}
PATHS = {  # the area of a path of width w, outside the shape and inside it
    "circle": ("ring_area(radius + w, radius)", "ring_area(radius, radius - w)"),
    "square": ("square_area(side + 2 * w) - square_area(side)", "square_area(side) - square_area(side - 2 * w)"),
    "rectangle": (
        "rectangle_area(length + 2 * w, width + 2 * w) - rectangle_area(length, width)",
        "rectangle_area(length, width) - rectangle_area(length - 2 * w, width - 2 * w)",
    ),
}
NEAR = 8  # characters between a Chinese measurement and the noun that it describes


class Ownership:
    """Which of two things each measurement and question belongs to. `anchors` are the words that name one."""

    def __init__(self, story: ParsedStory, anchors: list[tuple[Token, int]]) -> None:
        self.story, self.anchors = story, sorted(anchors, key=lambda anchor: anchor[0].place)

    def script(self, party: int) -> Script:
        script = self.story.script
        return replace(
            script,
            statements=[statement for statement in script.statements if self.owner(statement) == party],
            asked=[quantity for quantity in script.asked if self.owner(quantity) == party],
            objects=[thing for thing, owner in self.anchors if owner == party and thing.code == "s"],
            marks=[mark for mark in script.marks if self._next(mark.end, NEAR, self._last(mark.place)) == party],
            mentioned=[quantity for quantity in script.mentioned if self.owner(quantity) == party],
        )

    def owner(self, phrase: Token) -> int:
        """The thing named within it, or the one that it stands before, or else the one named last."""
        start, text = min(part.place for part in phrase.parts or [phrase]), self.story.problem.masked
        within = [owner for word, owner in self.anchors if start < word.place < phrase.end]
        if within:
            return within[0]
        if self.story.problem.language == "zh":
            end = self._end_of_list(phrase)
            return self._next(end, NEAR, self._last(start)) if phrase.parts else self._last(start)
        following = next((word for word, _ in self.anchors if word.place >= phrase.end), None)
        gap = text[phrase.end : following.place].split() if following else ["."]
        is_its = len(gap) <= 1 if phrase.parts else ("of" in gap[:1] and len(gap) <= 4) or gap == ["is", "the"]
        is_its = is_its and not any(mark in "".join(gap) for mark in ".,?")
        return self._next(phrase.end, len(text), self._last(start)) if is_its else self._last(start)

    def _end_of_list(self, statement: Token) -> int:
        """In 长5米,宽3米的长方形 the noun comes after the last measurement."""
        end, text = statement.end, self.story.problem.masked
        for later in self.story.script.statements:
            start = min(part.place for part in later.parts)
            if end <= start and self._next(end, start - end, -1, True) < 0 and not {*"。的"} & {*text[end:start]}:
                end = later.end if start - end <= NEAR else end
        return end

    def _next(self, place: int, reach: int, default: int, past_commas: bool = False) -> int:
        word, owner = next((anchor for anchor in self.anchors if anchor[0].place >= place), (None, default))
        if not word or word.place - place > reach:
            return default
        is_parted = {*",。?"} & {*self.story.problem.masked[place : word.place]} or not _is_noun(word)
        return default if is_parted and not past_commas else owner

    def _last(self, place: int) -> int:
        return next((owner for word, owner in reversed(self.anchors) if word.place < place), 0)


def _is_noun(word: Token) -> bool:
    return word.code == "s" or has_cue(word, "piece", "path", "floor", "vessel")


def _by_kind(story: ParsedStory) -> list[tuple[Token, int]]:
    """Two kinds of shape, in the order in which they are first named."""
    objects = story.script.objects
    kinds = list(dict.fromkeys(thing.meaning for thing in objects))
    return [(thing, kinds.index(thing.meaning)) for thing in objects] if len(kinds) == 2 else []


def _by_pivot(story: ParsedStory, pivot: Token) -> list[tuple[Token, int]]:
    """What stands before "is melted into" is the first thing. So is its kind later on, if the second's differs."""
    objects = story.script.objects
    before = {thing.meaning for thing in objects if thing.place < pivot.place}
    new = next((thing.meaning for thing in objects if thing.place > pivot.place), "")
    is_first = [thing.place < pivot.place or (thing.meaning in before and thing.meaning != new) for thing in objects]
    return [(pivot, 1), *((thing, 1 - first) for thing, first in zip(objects, is_first, strict=True))]


def _by_noun(story: ParsedStory, cue: str) -> list[tuple[Token, int]]:
    """The tile or the path is the second thing, with a shape that stands beside its name or in its own clause."""
    nouns = story.with_cue(cue)
    anchors = [(noun, 1) for noun in nouns]
    for thing in story.script.objects:
        is_beside = any(0 <= noun.place - thing.end <= 3 or 0 <= thing.place - noun.end <= 1 for noun in nouns)
        anchors.append((thing, int(is_beside and cue == "piece")))
    return anchors + [(word, 0) for word in story.with_cue("cover", "floor", "vessel", "round", "thing")]


class TwoThings(Tale):
    """`link` ties the two together, or tells that it can't."""

    def __init__(self, story: ParsedStory, first: OneObject, second: OneObject, link: "Link") -> None:
        super().__init__(story)
        self.first, self.second, self.link = first, second, link
        self.facts, self.relations = first.facts + second.facts, first.relations + second.relations
        self.is_solid, self.cues = is_solid(first.kind), story_cues(story)
        self.subject = second  # of a question that names no quantity
        self.region = 0  # the power of REGION, if the questions are about it

    def read(self) -> bool:
        return self.link(self)

    def has_only(self, *links: str) -> bool:
        return not self.cues & (LINKS | {"path", "thing", "outside"}) - set(links)

    def sought(self, question: StoryQuestion) -> list[Goal]:
        quantity = question.quantity
        if self.link is _packed:
            return [REGION]
        if quantity and self.region and (self.link is _path or "rest" in question.cues):
            return [REGION if quantity.meaning == ("area", "volume")[self.region - 2] else Goal("region", "unknown")]
        things = [thing for thing in (self.first, self.second) if quantity and quantity in thing.script.asked]
        return things[0].sought(quantity) if quantity and things else []

    def measure(self, power: int, question: StoryQuestion | None) -> Goal | None:
        if self.region:
            return REGION if question and power == self.region else None
        goal = measure_of(self.subject, power, self.cues, question.cues if question else self.cues)
        self.relations += [relation for relation in self.subject.relations if relation not in self.relations]
        return goal

    def know_rest(self) -> None:
        name = "volume" if self.is_solid else "area"
        self.relations.append(rule(REGION, "a - b", False, a=self.first.own(name), b=self.second.own(name)))
        self.region = 2 + self.is_solid

    def is_counted(self) -> bool:
        return any(question.asked.kind == "count" and not question.quantity for question in self.story.questions)


Link = Callable[[TwoThings], bool]


def _recast(tale: TwoThings) -> bool:
    """The volume stays, in one new thing or in several."""
    first, second = tale.first, tale.second
    if not (is_solid(first.kind) and is_solid(second.kind) and tale.has_only("recast")):
        return False
    if not second.script.objects and [fact.quantity for fact in second.facts] == ["height"]:
        return False  # juice that is poured in to some depth takes the shape of the glass
    counts = [amount for amount in tale.amounts if amount.meaning == "count"]
    if tale.is_counted() and not counts:
        tale.subject, tale.pieces = first, [second.own("volume")]
        return True
    volumes: list[Tree] = [first.own("volume").node, second.own("volume").node]
    for count in counts:
        side = int(count.place > tale.story.with_cue("recast")[0].place)
        volumes[side] = Call("*", (count.tree, volumes[side])) if count.tree else volumes[side]
        tale.amounts.remove(count)
    tale.relations += [Relation(Goal("both", "volume"), volume) for volume in volumes]
    return bool(first.facts)


def _rebent(tale: TwoThings) -> bool:
    """One wire makes both."""
    lines = [measure_of(thing, 1, {"frame"}, set()) for thing in (tale.first, tale.second)]
    if not (lines[0] and lines[1] and tale.has_only("rebent")) or tale.amounts:
        return False
    tale.relations.append(same(lines[1], lines[0]))
    return all(question.quantity for question in tale.story.questions)


def _alike(tale: TwoThings) -> bool:
    cues = tale.cues & set(SAME)
    tale.relations += [same(tale.second.own(SAME[cue]), tale.first.own(SAME[cue])) for cue in cues]
    return (
        tale.has_only(*SAME)
        and not (tale.amounts or "each" in tale.cues)
        and all(question.quantity for question in tale.story.questions)
    )


def _largest(tale: TwoThings) -> bool:
    first, second = tale.first, tale.second
    measures = LARGEST.get((first.kind.name, second.kind.name), {})
    for name, bounds in measures.items():
        options = [first.own(bound) for bound in bounds.split()]
        sizes = [tree and value_of(tree) for tree in deduce(first.facts, first.relations, options)]
        if len(options) > 1 and not all(sizes):
            return False
        tale.relations.append(same(second.own(name), min(options, key=lambda goal: sizes[options.index(goal)] or 0)))
    asking = [question for question in tale.story.questions if "rest" in question.cues or "cut" in question.cues]
    if any("rest" in question.cues for question in asking):
        tale.know_rest()
    # 剪去的面积 is the piece if it was cut off, and the waste if the sheet was cut down to it.
    asking = asking if tale.story.problem.language == "zh" else tale.story.questions
    is_clear = all("rest" in question.cues or only(question.clause, "s") for question in asking)
    is_clear &= not (tale.is_solid and "还剩" in tale.story.problem.masked)  # the carving, or the shavings?
    return (
        bool(measures)
        and is_clear
        and not (tale.amounts or "line" in tale.cues)
        and tale.has_only("largest", "cut", "rest")
    )


def _hole(tale: TwoThings) -> bool:
    """What is left of a lawn when a pond is dug in it."""
    tale.know_rest()
    is_asked = all("rest" in question.cues for question in tale.story.questions)
    is_plain = not tale.amounts and not any(thing.is_plural for thing in tale.story.script.objects)
    return is_asked and is_plain and tale.is_solid == is_solid(tale.second.kind) and tale.has_only("cut", "rest")


def _tiled(tale: TwoThings) -> bool:
    first, second = tale.first, tale.second
    tale.subject, tale.pieces = first, [second.own("volume" if is_solid(second.kind) else "area")]
    return bool(second.facts) and not second.script.asked and tale.has_only("thing")


def _packed(tale: TwoThings) -> bool:
    """Squares or cubes are cut from a block, or packed in it, in whole rows."""
    first, second = tale.first, tale.second
    formula = {"square": "squares_fit(a, b, s)", "cube": "cubes_fit(a, b, c, s)"}.get(second.kind.name)
    sides = {
        "square": "side side",
        "rectangle": "length width",
        "cube": "edge edge edge",
        "cuboid": "length width height",
    }
    names = sides.get(first.kind.name, "").split()
    if not formula or len(names) != formula.count(",") or tale.amounts or not tale.has_only("cut"):
        return False
    if tale.is_solid and re.search(r"paint|colou?r|[涂染]", tale.story.problem.masked):
        return False  # only some of the small cubes are counted
    parts = dict(zip("abc", map(first.own, names), strict=False)) | {"s": second.own(sides[second.kind.name][:4])}
    tale.relations.append(rule(REGION, formula, False, 0, **parts))
    return tale.is_counted() and len(tale.story.questions) == 1


def _path(tale: TwoThings) -> bool:
    first, width = tale.first, [fact.tree for fact in tale.second.facts if fact.quantity == "width"]
    if first.kind.name not in PATHS or not len(width) == len(tale.second.facts) == 1:
        return False
    parts = {name: first.own(name) for name in first.kind.quantities} | {"w": width[0]}
    tale.relations.append(rule(REGION, PATHS[first.kind.name]["inside" in tale.cues], False, 0, **parts))
    tale.region = 2
    is_asked = all("path" in question.cues or not question.quantity for question in tale.story.questions)
    is_whole = any(question.cues & {"total", "round"} and question.quantity for question in tale.story.questions)
    is_placed = tale.has_only("path", "inside", "outside") and bool(tale.cues & {"round", "outside"})
    may_be_inside = "inside" not in tale.cues and re.search(r"\b(?:inside|inner)\b", tale.story.problem.masked, re.I)
    return is_asked and is_placed and not (is_whole or may_be_inside)


def _casts(story: ParsedStory) -> Iterator[tuple[list[tuple[Token, int]], Link, str]]:
    """Each way to tell two things apart, with their link and the kind that the second has if it is not named."""
    cues, kinds = story.cues, _by_kind(story)
    if "path" in cues:
        yield _by_noun(story, "path"), _path, "rectangle"
    if "piece" in cues:
        yield _by_noun(story, "piece"), _tiled, "square"
    for cue, link in (("recast", _recast), ("rebent", _rebent), ("largest", _largest), ("cut", _packed)):
        for pivot in story.with_cue(cue)[: int(link is not _largest or story.problem.language == "zh")]:
            yield _by_pivot(story, pivot), link, ""
    for pivot in story.with_cue("cut")[:1]:  # how many cubes fit in a box
        yield [(word, 1 - owner) for word, owner in _by_pivot(story, pivot)], _packed, ""
    if kinds:
        turned = [(thing, 1 - owner) for thing, owner in kinds]
        if "line" in cues and cues & {"round", "frame", "rebent"}:
            yield kinds, _rebent, ""
        if cues & set(SAME):
            yield kinds, _alike, ""
        if "rest" in cues and "largest" not in cues:
            yield from ((order, _hole, "") for order in (kinds, turned))
        if "largest" in cues and story.problem.language == "en":
            yield [(thing, int(thing.meaning == _inscribed(story))) for thing, _ in kinds], _largest, ""
        if "cut" in cues:
            yield from ((order, _packed, "") for order in (kinds, turned))


def _inscribed(story: ParsedStory) -> str:
    """The kind named before "inscribed in", or after "largest" or "circumscribed about"."""
    word = story.with_cue("largest")[0]
    before = [thing.meaning for thing in story.script.objects if thing.place < word.place]
    after = [thing.meaning for thing in story.script.objects if thing.place > word.place]
    return "".join(before[-1:] if word.words.endswith(" in") else after[:1])


def two_things(story: ParsedStory) -> Iterator[Tale]:
    for anchors, link, usual in _casts(story):
        cast = Ownership(story, anchors)
        firsts = things_in(story, cast.script(0), "first")
        seconds = things_in(story, cast.script(1), "second", usual)
        for first, second in product(islice(firsts, 3), islice(seconds, 3)):
            yield TwoThings(story, first, second, link)
