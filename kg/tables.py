"""Reading the tables of this package, whose words come in both languages."""

import csv
from pathlib import Path
from typing import Literal, NamedTuple

Language = Literal["en", "zh"]
LANGUAGES: tuple[Language, ...] = ("en", "zh")


class Words(NamedTuple):
    """One phrase in both languages."""

    en: str
    zh: str

    def say(self, language: Language, **fields: object) -> str:
        phrase = self.zh if language == "zh" else self.en
        return phrase.format(**fields) if fields else phrase

    def filled(self, **fields: "Words") -> "Words":
        """With other phrases in its blanks, each in the same language."""
        return Words(*(self.say(tongue, **{k: v.say(tongue) for k, v in fields.items()}) for tongue in LANGUAGES))


def read_table(name: str, folder: Path = Path(__file__).parent) -> list[dict[str, str]]:
    with (folder / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def words_in(row: dict[str, str], column: str) -> Words:
    return Words(row[f"{column}_en"], row[f"{column}_zh"])
