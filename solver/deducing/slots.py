"""Which of an object's quantities each word stands for: "one leg" takes the first slot, and "the other" the second."""

import re
from dataclasses import replace

from kg.objects import ObjectKind
from solver.deducing.scene import Unplaced
from solver.deducing.statements import Script
from solver.deducing.tokens import Token

ORDINALS = {"first": 0, "second": 1, "third": 2, "fourth": 3, "small": 0, "large": -1}
SYMBOLS = {"r": "radius", "d": "diameter", "h": "height", "w": "width", "l": "slant length", "s": "side", "θ": "angle"}
SYMBOLS |= {"a": "leg_a base_a side", "b": "leg_b base_b base width", "c": "hypotenuse"}
SYMBOLS |= {"A": "area", "V": "volume", "P": "perimeter", "C": "perimeter"}


def ordinal_slot(family: list[str], modifier: str) -> str | None:
    place = ORDINALS.get(modifier)
    return family[place] if family and place is not None and place < len(family) else None


class Slots:
    def __init__(self, kind: ObjectKind, script: Script) -> None:
        self.script, self.names, self.calls = script, kind.quantities, dict(kind.calls)
        if not script.objects and self.calls.get("width") == "diameter":
            del self.calls["width"]  # only a thing that is said to be round
        self.named = {quantity.meaning for quantity in script.quantities}
        self.taken: list[str] = []
        self._chosen: dict[tuple[str, ...], str] = {}  # the slot that "the other leg" took, by modifier and family
        self._noun = next((q.meaning for q in script.mentioned if q.meaning), "")  # what a bare "the other" repeats

    def family(self, quantity: Token) -> list[str]:
        """All the slots that a word may stand for."""
        if quantity.meaning == "letter":
            meanings = SYMBOLS.get(quantity.letters, "").split()
            return next(filter(None, (self.family(replace(quantity, meaning=m, letters="")) for m in meanings)), [])
        if quantity.letters or quantity.tree:
            return []
        name = self._name(quantity)
        called = self.calls.get(name, name)
        if "/" in called:
            unnamed = [slot for slot in called.split("/") if slot not in self.named]
            return ([slot for slot in unnamed if slot not in self.taken] or unnamed)[:1]
        slots = called.split("+")
        if called.endswith("!"):
            special = slots.pop().rstrip("!")
            is_told_apart = {special, "leg"} & self.named or any(q.modifier == "large" for q in self.script.quantities)
            return slots + [special] * (special not in self.named) if is_told_apart else []
        members = [slot for slot in self.names if re.fullmatch(rf"{name}_(?:[abc]|\d+)", slot)]
        return [slot for slot in slots if slot in self.names] or members

    def take(self, quantity: Token, count: int) -> list[str]:
        """The slots that a statement fills. `count` is how many values it has, or 0 if that is open."""
        family, modifier = self.family(quantity), quantity.modifier
        self._noun = quantity.meaning or self._noun
        if quantity.meaning == "side" and count == 2 and "adjacent_side" in self.calls and "height" not in self.named:
            sides = self.calls["adjacent_side"].split("+")  # with a height, nothing says which side it stands on
            self.taken += sides
            return sides
        if quantity.meaning == "adjacent_side" and "height" in self.named and "base" in family:
            raise Unplaced(quantity)
        if len(family) <= 1:
            is_plain = modifier in ("", "one", "each") or f"{modifier}_{self._noun}" in self.calls
            chosen = family if is_plain else []
        elif slot := self.chosen_for(quantity) or ordinal_slot(family, modifier):
            chosen = [slot]
        elif quantity.meaning == "dimensions" and count not in (0, 1, len(family)):
            chosen = []
        else:
            is_group = quantity.is_plural or modifier == "each"
            chosen = self._free(family)[: count or quantity.count or (None if is_group else 1)]
        if not chosen:
            raise Unplaced(quantity)
        if len(family) > 1 and len(chosen) == 1 and modifier in (*ORDINALS, "other"):
            self._chosen[modifier, *family] = chosen[0]
        self.taken += chosen
        return chosen

    def chosen_for(self, quantity: Token) -> str | None:
        """The slot that the same words took before."""
        return self._chosen.get((quantity.modifier, *self.family(quantity)))

    def _name(self, quantity: Token) -> str:
        name = quantity.meaning or self._noun
        if f"{quantity.modifier}_{name}" in self.calls:
            return f"{quantity.modifier}_{name}"
        if "inner_radius" not in self.names and not any(other.startswith("outer_") for other in self.named):
            name = name.removeprefix("inner_")  # a bowl is measured inside
        return "height" if name == "depth" and name not in self.calls else name

    def _free(self, family: list[str]) -> list[str]:
        """Those that no statement has filled, and that no "first" or "largest" will."""
        reserved = {ordinal_slot(family, q.modifier) for q in self.script.stated if self.family(q) == family}
        return [slot for slot in family if slot not in {*self.taken, *reserved, *self.named}]
