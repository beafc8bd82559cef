"""The parts of a Word file. Names are matched without their namespaces, which differ in Strict Open XML."""

import posixpath
from io import BytesIO
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

Element = Any  # of lxml


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str = "val") -> str | None:
    attributes = {} if element is None else element.attrib
    return next((str(value) for key, value in attributes.items() if key.rpartition("}")[2] == name), None)


def child(element: Element | None, *path: str) -> Element | None:
    return None if element is None else element.find("/".join(f"{{*}}{step}" for step in path))


def setting(element: Element | None, *path: str, name: str = "val") -> str | None:
    return attribute(child(element, *path), name)


class WordPackage:
    def __init__(self, data: bytes) -> None:
        self._archive = ZipFile(BytesIO(data))
        self._names = set(self._archive.namelist())
        main = next(path for kind, path in self._links_of("").values() if kind == "officeDocument")
        self._links = self._links_of(main)
        self.body = self._xml(main).find("{*}body")

    def part(self, kind: str) -> Element | None:
        return next((self._xml(path) for each, path in self._links.values() if each == kind), None)

    def linked(self, key: str) -> bytes | None:
        return self._archive.read(self._links[key][1]) if key in self._links else None

    def _xml(self, path: str) -> Element:
        return etree.fromstring(self._archive.read(path), etree.XMLParser(resolve_entities=False))

    def _links_of(self, path: str) -> dict[str, tuple[str, str]]:
        """The kind and path of each part that this one links to. Links that lead nowhere are common, and harmless."""
        folder, name = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        links = {}
        for link in self._xml(listing).iterfind("{*}Relationship") if listing in self._names else ():
            target = posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", "")))).lstrip("/")
            if target in self._names:
                links[link.get("Id")] = link.get("Type", "").rpartition("/")[2], target
        return links
