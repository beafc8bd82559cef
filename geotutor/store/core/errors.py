"""How the store says no. Text that is over a limit raises `solver.errors.InputError`, as it does everywhere."""

from kg.tables import Language, Words

NOT_ALLOWED = Words("Your account can't open or change this.", "你的账号不能查看或修改这项内容。")


class StoreError(RuntimeError):
    """The database can't be opened, read or written. The message is one line, for whoever runs the server."""


class StoreLocked(StoreError):
    """Another writer kept the database for longer than a request waits."""


class Refusal(Exception):
    """A refusal that can be explained to a person in either language."""

    def __init__(self, words: Words, **fields: object) -> None:
        self.words = Words(words.say("en", **fields), words.say("zh", **fields))
        super().__init__(self.words.en)

    def say(self, language: Language) -> str:
        return self.words.say(language)


class Forbidden(Refusal):
    """The actor lacks the role, or the thing is someone else's, or it doesn't exist. They can't tell which."""

    def __init__(self, words: Words = NOT_ALLOWED) -> None:
        super().__init__(words)


class SignInError(Refusal):
    """A wrong password, PIN or code, too many guesses, or a name that is taken."""
