"""Telling what kind of file it is, and handing it to its reader."""

from geotutor.importing.items import Item, Parsed, check_count, check_size
from geotutor.problem_files import split_problems


def read_file(data: bytes, name: str) -> Parsed:
    check_size(len(data))
    return read_pasted(data.decode("utf-8-sig", "replace"))


def read_pasted(text: str) -> Parsed:
    texts = split_problems(text)
    check_count(len(texts))
    return Parsed(tuple(Item(number, text) for number, text in enumerate(texts, 1)), ())
