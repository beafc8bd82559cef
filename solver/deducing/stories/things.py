"""The shapes of a story: which kind each is, and which of its measures the story's words are about."""

from collections.abc import Iterator
from dataclasses import replace

from kg.objects import OBJECTS, ObjectKind, kind_named
from solver.deducing.facts import Fact, Goal
from solver.deducing.one_object import IT, OneObject, kinds_for
from solver.deducing.phrases import only
from solver.deducing.scene import Unplaced
from solver.deducing.statements import Script
from solver.deducing.stories.story import CHANGES, ParsedStory, StoryQuestion, has_cue, power_of
from solver.deducing.stories.tale import Tale
from solver.deducing.theorems import rule
from solver.deducing.tokens import Token

# A quantity that is only mentioned says what the story is about, as a cue does.
MENTIONS = {"area": "", "volume": "fill", "perimeter": "round", "circumference": "round", "surface": "closed"}
MENTIONS |= {"lateral": "sides", "base": "floor", "base_area": "floor", "edge_total": "frame"}
# These tie two shapes together, so a story of one shape can't have them.
LINKS = {"recast", "rebent", "largest", "cut", "rest", "inside", "full"}
LINKS |= {"same_area", "same_perimeter", "same_volume", "same_edge_total", *CHANGES, "old"}
LINKS |= {"straight", "square_corner", "point", "equal_angles", "parallel"}
WHOLLY_COVERED = ("cube", "cuboid", "cylinder", "sphere", "prism")  # a cone's base may be left bare


def is_solid(kind: ObjectKind) -> bool:
    return "volume" in kind.quantities


def things_in(story: ParsedStory, script: Script, name: str = IT, usual: str = "") -> Iterator[OneObject]:
    """The script read as each kind of object that it fits. `usual` is the kind to try if none is named."""
    script = _renamed(story, replace(script, mentioned=[q for q in script.mentioned if not _is_cue(q, story)]))
    if any(quantity.count or quantity.modifier not in ("", "each") for quantity in script.mentioned):
        return  # "fenced on three sides"
    kinds = [kind for kind, _ in kinds_for(script)]
    if not script.objects:
        hinted = [kind for kind in OBJECTS.values() if kind.things and kind.things.search(story.problem.masked)]
        likely = [OBJECTS[usual]] if usual else hinted if len(hinted) == 1 and name == IT else []
        marks = [mark.meaning for mark in script.marks]
        kinds = [OBJECTS[named] for kind in likely if (named := kind_named(kind.name, *marks))] + kinds
        script = replace(script, objects=[Token("s", "", kind.name) for kind in likely])
    if OBJECTS["circle"] in kinds:
        kinds.append(OBJECTS["cylinder"])  # a round pond has a depth
    for kind in kinds:
        asked = [q for q in script.asked if not (q.meaning == "area" and is_solid(kind) and kind.name != "sphere")]
        thing = OneObject(replace(script, asked=asked), story.problem, kind, name=name)
        try:
            thing.read()
        except Unplaced:
            continue
        if not thing.extremes:
            yield thing


def _without_side(quantity: Token) -> str:
    return quantity.meaning.removeprefix("inner_").removeprefix("outer_")


def _is_cue(quantity: Token, story: ParsedStory) -> bool:
    """The edge of "walks round the edge" is none of the shape's measures; that of "along one edge" may be."""
    if quantity.modifier not in ("", "each") or quantity.count:
        return False
    return _without_side(quantity) in MENTIONS or (quantity.meaning in ("side", "edge") and "round" in story.cues)


def _renamed(story: ParsedStory, script: Script) -> Script:
    """A tyre's outer diameter is its diameter, and a roller's width is a cylinder's length."""
    named = {quantity.meaning for quantity in script.quantities}
    names = {"width": "length"} if {"wheel", "sides"} <= story.cues else {}
    if "round" in story.cues and not named & {"inner_radius", "inner_diameter", "width", "depth"}:
        names |= {"outer_radius": "radius", "outer_diameter": "diameter"}

    def plain(token: Token) -> Token:
        return replace(token, meaning=names.get(token.meaning, token.meaning), parts=tuple(map(plain, token.parts)))

    return replace(script, statements=list(map(plain, script.statements)), asked=list(map(plain, script.asked)))


def measure_of(thing: OneObject, power: int, cues: set[str], asking: set[str]) -> Goal | None:
    """By the cues of the whole story, and those of the question."""
    kind = thing.kind
    if power == 3:
        name = "volume"
    elif not is_solid(kind):
        is_along = "line" in asking or ("round" in asking and "cover" not in asking)
        name = "area" * (not is_along) if power == 2 else "perimeter" * bool(cues & {"round", "frame"})
    elif power == 1:
        is_girth = "round" in cues and kind.shape in ("cylinder", "sphere")
        name = "edge_total" if "frame" in cues else kind.calls.get("circumference", "") if is_girth else ""
    else:
        name = _faces(kind, cues, asking)
    if name == "sides_and_floor" and kind.name in ("cube", "cuboid", "cylinder"):
        floor = thing.own("face" if kind.name == "cube" else "base_area")
        thing.relations.append(rule(thing.own(name), "a + b", False, a=floor, b=thing.own("lateral")))
        return thing.own(name)
    name = kind.calls.get(name, name) if name == "base_area" else name
    return thing.own(name) if name in kind.quantities else None


def _faces(kind: ObjectKind, cues: set[str], asking: set[str]) -> str:
    """The faces of a solid that are covered."""
    if "ground" in asking or ("floor" in asking and not cues & {"sides", "round", "top"}):
        return "base_area"
    if kind.name.startswith("open_"):
        return "" if cues & {"sides", "round", "floor", "top"} else "surface"
    if ("top" in cues and ("closed" not in cues or "top" in asking)) or ("tube" in cues and kind.name == "cuboid"):
        return ""
    if "sides" in cues or {"round", "cover"} <= cues:
        return "sides_and_floor" if "floor" in cues else "" if "closed" in cues else "lateral"
    is_whole = "closed" in cues or ("cover" in cues and kind.name in WHOLLY_COVERED and not cues & {"vessel", "thing"})
    return "surface" if is_whole and "floor" not in cues else ""


def has_walls_and_base(story: ParsedStory) -> bool:
    """In "its walls and its base", the base is one more face to cover, and not the shape of a section."""
    return any(
        joint.code == "&" and joint.words != "," and has_cue(walls, "sides") and base.meaning == "base"
        for tokens in (story.tokens, story.tokens[::-1])
        for walls, joint, base in zip(tokens, tokens[1:], tokens[2:], strict=False)
    )


def story_cues(story: ParsedStory) -> set[str]:
    mentioned = {MENTIONS.get(_without_side(quantity), "") for quantity in story.script.mentioned}
    has_section = (
        any(quantity.meaning == "base" for quantity in story.script.mentioned) and len(story.script.objects) > 1
    )
    return story.cues | mentioned - ({"floor"} if has_section and not has_walls_and_base(story) else set())


class OneThing(Tale):
    """A fence round a field; the paint for a box; the turns of a wheel."""

    def __init__(self, story: ParsedStory, thing: OneObject) -> None:
        super().__init__(story)
        self.thing, self.is_solid, self.cues = thing, is_solid(thing.kind), story_cues(story)
        self.facts, self.relations = list(thing.facts), thing.relations

    def read(self) -> bool:
        if "reach" in self.cues and self.thing.kind.name == "circle" and not self.facts:
            lengths = [amount for amount in self.amounts if power_of(amount) == 1][:1]
            self.facts += [Fact(*self.thing.own("radius"), length.tree) for length in lengths if length.tree]
            self.amounts = [amount for amount in self.amounts if amount not in lengths]
        return not (self.cues & LINKS or self._is_misfit() or self._is_misnamed()) and self._is_alone()

    def _is_misfit(self) -> bool:
        """Whether the story speaks of what this kind of shape lacks, such as the walls of a rectangle."""
        cues, named = self.cues, self.thing.slots.named
        if len({word.words.lower() for word in self.story.with_cue("size")}) > 1:
            return True  # a small pizza and a large one
        if len({_noun(word.words)[:4] for word in only(self.story.with_cue("round"), "l")}) > 1:
            return True  # a fence, and a hedge that takes its place on one side
        if "wheel" in cues and any(amount.meaning == "count" for amount in self.amounts):
            return True  # six wheels go no further than one
        if not self.is_solid:
            return bool(cues & {"sides", "outside"}) or "depth" in named or {"section", "fill"} <= cues
        is_rolled = self.thing.kind.shape == "cylinder" and {"length", "width"} <= named
        is_part = "surface" in named and bool(cues & {"sides", "floor", "top"})
        return is_rolled or is_part or {"new", "fill"} <= cues

    def _is_misnamed(self) -> bool:
        """The 84 cm of "its edges total 84 cm" is no edge, and the 240 m of 沿边走了240米 no side."""
        return any(
            statement.place < word.place < statement.end
            and (statement.parts[0].words == "边" or has_cue(word, "total"))
            for statement in self.story.script.statements
            for word in only(self.story.tokens, "w")
        )

    def _is_alone(self) -> bool:
        """A wall or a path is harmless only as the very thing that is measured."""
        story = self.story
        things = [token for token in story.with_cue("thing", "path") if not has_cue(token, "round")]
        if self.cues & {"wheel", "tube"}:  # the road that a wheel runs on; the mouth of a duct
            things = [token for token in things if token.words != "管" and not has_cue(token, "path")]
        if not things:
            return "piece" not in self.cues or not self.amounts or all(a.meaning == "" for a in self.amounts)
        first = min((statement.end for statement in story.script.statements), default=0)
        is_subject = things[0].place < first and len({_noun(token.words) for token in things}) == 1
        is_lap = "turn" in self.cues or things[0].words.lower() in ("track", "跑道")
        return is_subject and ("round" not in self.cues or (is_lap and "path" not in self.cues))

    def sought(self, question: StoryQuestion) -> list[Goal]:
        return self.thing.sought(question.quantity) if question.quantity in self.thing.script.asked else []

    def measure(self, power: int, question: StoryQuestion | None) -> Goal | None:
        if question and question.quantity and power != 2:
            return None
        shapes = {thing.meaning for thing in self.story.script.objects}
        if not question and "circle" in shapes and self.thing.kind.name != "circle" and not self.is_solid:
            return None  # the rim of a quadrant of a round tray may be either one's
        return measure_of(self.thing, power, self.cues, question.cues if question else self.cues)


def _noun(words: str) -> str:
    """The same for "path" and "paths", and for 小路 and 水泥路."""
    return words.lower().rstrip("s") if words.isascii() else words[-1]


def one_thing(story: ParsedStory) -> Iterator[Tale]:
    usual = "circle" if "reach" in story.cues else ""
    return (OneThing(story, thing) for thing in things_in(story, story.script, usual=usual))
