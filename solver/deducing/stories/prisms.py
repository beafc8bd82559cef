"""A solid whose base or cross-section is a flat shape with measures of its own."""

from collections.abc import Iterator
from dataclasses import replace

from kg.objects import OBJECTS
from solver.deducing.facts import Goal
from solver.deducing.one_object import OneObject
from solver.deducing.phrases import Tokens
from solver.deducing.stories.story import ParsedStory, StoryQuestion
from solver.deducing.stories.tale import Tale
from solver.deducing.stories.things import LINKS, has_walls_and_base, is_solid, measure_of, story_cues, things_in
from solver.deducing.theorems import same
from solver.deducing.tokens import Token

OF_THE_SOLID = ("volume", "surface", "lateral", "base_area", "base_perimeter")
ADJECTIVES = {"triangular": "triangle", "trapezoidal": "trapezoid"}  # of a prism


class Prism(Tale):
    is_solid = True

    def __init__(self, story: ParsedStory, solid: OneObject, end: OneObject) -> None:
        super().__init__(story)
        self.solid, self.end, self.cues = solid, end, story_cues(story) - {"floor"}
        self.facts = solid.facts + end.facts
        self.relations = [same(solid.own(f"base_{name}"), end.own(name)) for name in ("area", "perimeter")]
        self.relations += solid.relations + end.relations

    def read(self) -> bool:
        is_surface_asked = any(quantity.meaning == "surface" for quantity in self.story.script.asked)
        return not self.cues & (LINKS | {"path", "piece"}) and not (is_surface_asked and self.cues & {"sides", "top"})

    def sought(self, question: StoryQuestion) -> list[Goal]:
        things = [thing for thing in (self.solid, self.end) if question.quantity in thing.script.asked]
        return things[0].sought(question.quantity) if things and question.quantity else []

    def measure(self, power: int, question: StoryQuestion | None) -> Goal | None:
        has_floor = power == 2 and (self.story.with_cue("floor") or has_walls_and_base(self.story))
        return None if has_floor else measure_of(self.solid, power, self.cues, question.cues if question else self.cues)


def prisms(story: ParsedStory) -> Iterator[Tale]:
    script = story.script
    solids = [thing for thing in script.objects if is_solid(OBJECTS[thing.meaning])]
    flats = [thing for thing in script.objects if thing not in solids]
    if any(thing.meaning == "square" for thing in flats):
        flats = [thing for thing in flats if thing.meaning != "rectangle"]  # a rectangular tank with a square base
    adjectives = [ADJECTIVES.get(thing.words.lower().split()[-2:][0], "") for thing in solids]
    flats = flats or [Token("s", "", name) for name in adjectives if name]
    is_said = "section" in story.cues or any(quantity.meaning == "base" for quantity in script.mentioned)
    if not flats or not (is_said or any(adjectives)) or {thing.meaning for thing in solids} - {"prism", "cuboid"}:
        return
    shape = OBJECTS[flats[0].meaning]
    along = {"length", "height", "depth"} - {*shape.quantities} - ({"depth"} if "height" in shape.quantities else set())

    def of_solid(phrases: Tokens, wanted: bool) -> Tokens:
        return [one for one in phrases if ((one.parts or [one])[0].meaning in (*along, *OF_THE_SOLID)) == wanted]

    asked = [quantity for quantity in script.asked if quantity.meaning != "area"]
    solid, end = (
        replace(script, statements=of_solid(script.statements, side), asked=of_solid(asked, side), mentioned=[])
        for side in (True, False)
    )
    if all(quantity.meaning in ("base", "endpoint", *OF_THE_SOLID) for quantity in script.mentioned):
        for body in things_in(story, replace(solid, objects=[Token("s", "", "prism")], marks=[]), "solid"):
            faces = things_in(story, replace(end, objects=flats), "end")
            yield from (Prism(story, body, face) for face in faces if not is_solid(face.kind))
