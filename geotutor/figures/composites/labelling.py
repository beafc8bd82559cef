"""The measures of a composite: each length once, named by its piece, and the whole that the tree works out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from geotutor.figures.composites.composite import Composite
from geotutor.figures.composites.pieces import NOUNS, FlatPart, Sum, is_same
from geotutor.figures.measures import UNKNOWN, Measure, Measurer
from geotutor.figures.sketch import Sketch
from kg.tables import Language, Words
from solver.trees.nodes import Number, X, node_at, walk

OF_PIECE = Words("{name} of the {piece}", "{piece}的{name}")
OF_WHOLE_SHAPE = Words("{letter} ({piece})", "{letter}（{piece}）")
OUTER, INNER = Words("outer {noun}", "外{noun}"), Words("inner {noun}", "内{noun}")
NUMBERED = Words("{noun} {number}", "{noun}{number}")
ONE, SEVERAL = Words("a {noun}", "一个{noun}"), Words("{count} {noun}s", "{count}个{noun}")
AND = Words(" and ", "和")
SHADED_AREA, SURFACE = Words("shaded area", "涂色部分的面积"), Words("surface area", "表面积")
VOLUME, SHADED_VOLUME = Words("whole volume", "总体积"), Words("shaded volume", "涂色部分的体积")
SOLID = ("cube", "cuboid", "cylinder", "prism", "cone", "sphere", "hemisphere")


@dataclass(frozen=True)
class NamedPart:
    name: str
    sketch: Sketch
    measures: list[Measure]
    passing: list[Measure]  # drawn only while visited


def labelled(composite: Composite, sums: list[Sum], measurer: Measurer) -> NamedPart:
    language, sketch = measurer.language, composite.sketch
    measures: list[Measure] = []
    passing: list[Measure] = []
    for piece in composite.pieces:
        role = _role(piece, composite, language)
        for shown, own in ((measures, piece.subject.arguments), (passing, piece.subject.passing)):
            for measure in own:
                name = OF_PIECE.say(language, name=measure.name, piece=role)
                _add(shown, replace(measure, part=piece.own(measure.part), name=name), sketch)
        for result in piece.subject.results:
            whole = NOUNS[piece.subject.shape].say(language) if piece.is_share else role
            letter = OF_WHOLE_SHAPE.say(language, letter=result.letter, piece=whole)
            is_stated = bool(result.holds) and result.value != UNKNOWN
            (measures if is_stated else passing).append(replace(result, part=piece.own(result.part), letter=letter))
    # What has no line of its own, such as a pipe's base area or a quarter's angle, would only crowd it.
    passing += [each for each in measures if each.part not in sketch.spots and each.part not in sketch.regions]
    measures = [each for each in measures if each not in passing]
    measures += _spans(composite, measures, measurer)
    letters = [measure.letter for measure in measures]
    measures = [
        replace(each, letter="") if letters.count(each.letter) > 1 and each.letter not in "rd" else each
        for each in measures
    ]
    wholes: list[Measure] = []
    for total in sums:
        whole_measure = measurer.total(total.path, _whole_name(total).say(language), total.dimension)
        same = next((place for place, old in enumerate(wholes) if old.identity == whole_measure.identity), None)
        if same is None:
            wholes.append(whole_measure)
        else:
            wholes[same] = wholes[same].joined(whole_measure)
    return NamedPart(_name(composite, language), sketch, measures + wholes, passing)


def _add(measures: list[Measure], new: Measure, sketch: Sketch) -> None:
    """A length that two pieces share has one label, which answers to both."""
    spot = sketch.spots.get(new.part)
    for place, old in enumerate(measures):
        if spot and is_same(old.size, new.size) and _is_one_line(sketch, old.part, new.part):
            measures[place] = new.joined(old) if old.value == UNKNOWN != new.value else old.joined(new)
            return
    measures.append(new)


def _is_one_line(sketch: Sketch, *parts: str) -> bool:
    if not all(part in sketch.spots for part in parts):
        return False
    first, second = (sketch.spots[part].line.points for part in parts)
    near = abs(first[-1] - first[0]) / 1000
    return any(abs(first[0] - way[0]) + abs(first[-1] - way[-1]) < near for way in (second, second[::-1]))


def _spans(composite: Composite, measures: list[Measure], measurer: Measurer) -> Iterator[Measure]:
    """The problem's own numbers that the pieces' sizes are worked out from: a path's width, a whole height."""
    tree, floats = measurer.tree, measurer.execution.floats.of
    shown = {path for measure in measures for path in measure.holds}
    used = {node_at(tree, path) for path in shown}
    leaves = {
        path: node
        for held in sorted(shown)
        for path, node in walk(node_at(tree, held), held)
        if node == X or (isinstance(node, Number) and (node.given or node.unit.powers))
    }
    for place, span in enumerate(composite.spans):
        paths = [path for path, node in leaves.items() if node not in used and is_same(floats[path], span.size)]
        if paths:
            used |= {leaves[path] for path in paths}
            measure = measurer.length(str(place), span.name.say(measurer.language), paths[0])
            yield replace(measure, holds=tuple(paths))


def _role(piece: FlatPart, composite: Composite, language: Language) -> str:
    noun = NOUNS[piece.kind].say(language)
    alike = [other for other in composite.pieces if NOUNS[other.kind] == NOUNS[piece.kind]]
    if len(alike) == 1:
        return noun
    if composite.is_nested and len(alike) == len(composite.pieces) == 2:
        return (OUTER, INNER)[alike.index(piece)].say(language, noun=noun)
    return NUMBERED.say(language, noun=noun, number=alike.index(piece) + 1)


def _name(composite: Composite, language: Language) -> str:
    is_solid = any(piece.kind in SOLID for piece in composite.pieces)
    named = {piece: drawn for piece, drawn in composite.pieces.items() if piece.kind in SOLID or not is_solid}

    def counted(piece: FlatPart) -> str:
        kind, count = piece.kind, len(named[piece].outlines)
        if count != abs(piece.count):  # the tree's one whole is drawn in parts
            kind = {("circle", 2): "semicircle", ("circle", 4): "quadrant", ("sphere", 2): "hemisphere"}.get(
                (kind, count), kind
            )
        return (ONE if count == 1 else SEVERAL).say(language, count=count, noun=NOUNS[kind].say(language))

    first, *rest = map(counted, named)
    return composite.name.say(language, first=first, rest=AND.say(language).join(rest))


def _whole_name(total: Sum) -> Words:
    if total.dimension == "volume":
        return SHADED_VOLUME if total.is_pipe or any(piece.count < 0 for piece in total.pieces) else VOLUME
    return SURFACE if any(piece.kind in SOLID for piece in total.pieces) else SHADED_AREA
