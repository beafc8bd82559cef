"""What can go wrong with a person's input, and the limits on it."""

from kg.tables import Language, Words

MAX_CHARACTERS = 2000
MAX_NUMBERS = 16  # the network's own limits
MAX_TOKENS = 192
MAX_NODES = 200
MAX_DEPTH = 30
MAX_EXPONENT = 12  # school problems stop at cubes, and SymPy hangs on 9^9^9^9
MAX_DIGITS = 30
MAX_VALUE = 1e30
MAX_EXACT_DIGITS = 200


class InputError(ValueError):
    """A fault in what a person gave, which can be explained to them in either language."""

    def __init__(self, code: str, words: Words, **fields: object) -> None:
        self.code = code
        self.words = Words(words.say("en", **fields), words.say("zh", **fields))
        super().__init__(self.words.en)

    def say(self, language: Language) -> str:
        return self.words.say(language)


class TreeSyntaxError(ValueError):
    """A typed tree does not parse. `position` counts characters from 0."""

    def __init__(self, words: Words, position: int, **fields: object) -> None:
        self.position, self.cause = position, words
        self.words = Words(
            f"{words.say('en', **fields)} (at character {position + 1})",
            f"{words.say('zh', **fields)}（第{position + 1}个字符处）",
        )
        super().__init__(self.words.en)

    def say(self, language: Language) -> str:
        return self.words.say(language)


class ModelError(RuntimeError):
    """A model can't be loaded, or can't run on the device that was asked for."""
