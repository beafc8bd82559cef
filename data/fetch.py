"""Downloading the public sets from the commits pinned in `sources.tsv`."""

import csv
import hashlib
import io
import lzma
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from http.client import HTTPException
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

from data.rows import DataError

SOURCES = Path(__file__).with_name("sources.tsv")
GITHUB = "https://raw.githubusercontent.com"


def fetch(folder: Path, mirror: str = GITHUB, sources: Path = SOURCES) -> Iterator[tuple[str, bool]]:
    """Get each file that is missing or damaged. Yields each file's name, and whether it had to be downloaded."""
    download = lru_cache(maxsize=1)(_download)  # several files come from one archive
    with sources.open(encoding="utf-8", newline="") as table:
        for source in csv.DictReader(table, delimiter="\t"):
            target = folder / source["file"]
            is_missing = _stored_hash(target) != source["sha256"]
            if is_missing:
                content = download(f"{mirror.rstrip('/')}/{source['repo']}/{source['commit']}/{quote(source['path'])}")
                _store(_checked(content, source), target)
            yield source["file"], is_missing


def _download(url: str) -> bytes:
    try:
        with urlopen(url, timeout=60) as response:
            content: bytes = response.read()
    except (OSError, ValueError, HTTPException) as error:
        raise DataError(f"can't download {url}: {error}") from error
    return content


def _checked(content: bytes, source: dict[str, str]) -> bytes:
    if source["zip_member"] != "-":
        try:
            content = zipfile.ZipFile(io.BytesIO(content)).read(source["zip_member"])
        except (zipfile.BadZipFile, KeyError) as error:
            raise DataError(f"{source['path']} does not hold {source['zip_member']}") from error
    if hashlib.sha256(content).hexdigest() != source["sha256"]:
        raise DataError(f"{source['file']} does not have its pinned SHA-256, so it was not kept")
    return content


def _stored_hash(path: Path) -> str | None:
    try:
        return hashlib.sha256(lzma.decompress(path.read_bytes())).hexdigest()
    except (OSError, lzma.LZMAError):
        return None


def _store(content: bytes, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_suffix(".part")
    partial.write_bytes(lzma.compress(content))
    partial.replace(target)
