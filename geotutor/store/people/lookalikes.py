"""Names that a reader would take for each other, so that nobody can pass as someone else."""

import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

import opencc
from confusable_homoglyphs.confusables import confusables_data

from geotutor.store.core.limits import fold

BLANK_LETTERS = "\u115f\u1160"  # Hangul fillers: letters to Unicode, and spaces to the eye
SAME_SHAPE = str.maketrans("01|", "oll", BLANK_LETTERS)
TEACHER_WORDS = ("teacher", "老师", "教师")


def looks_like_any(name: str, others: Iterable[str]) -> bool:
    """Accents, punctuation, traditional characters and other alphabets' letters of the same shape don't count.

    >>> looks_like_any("Мs. Lее", ["Ms Lee"]), looks_like_any("張明", ["张明"]), looks_like_any("Mel", ["Mei"])
    (True, True, False)
    """
    shapes = _shapes(name)
    return any(shapes & _shapes(other) for other in others)


def claims_to_teach(name: str) -> bool:
    return any(word in shape for word in TEACHER_WORDS for shape in _shapes(name))


@lru_cache(maxsize=4096)  # each join compares the whole class again
def _shapes(name: str) -> set[str]:
    """There are two, since a capital I may stand for an i or for an l."""
    letters = unicodedata.normalize("NFKD", _simplifier().convert(name))
    latin = "".join(map(_latin_twin, letters))
    shapes = (spelling.casefold().translate(SAME_SHAPE) for spelling in (latin, latin.replace("I", "l")))
    return {"".join(filter(str.isalnum, shape)).replace("rn", "m") or fold(name) for shape in shapes}


def _latin_twin(character: str) -> str:
    if character.isascii() or not character.isalnum():
        return character
    return next((str(twin["c"]) for twin in confusables_data.get(character, ()) if twin["c"].isascii()), character)


@cache
def _simplifier() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")
