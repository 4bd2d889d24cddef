"""The two exceptions of the package's own."""

import re

from ._words import say

OBLONG_SIZE = re.compile(r"\b(\d+)x(?!\1\b)\d+")


class Error(ValueError):
    """Bad input, or options that cannot be met.

    Attributes:
        code: The command line's code for the cause, such as `"duplicate-tile"`. It is the same in every language.
        position: The line and the column in a text, from 1, if the fault has a place.
    """

    __module__ = "huarong"

    def __init__(self, message: str, code: str, position: tuple[int, int] | None = None, lang: str = "") -> None:
        # The engine gives its language. It writes sizes as the command line does, the other way round.
        if lang and OBLONG_SIZE.search(message):
            message = say("width-first", lang, cause=message)
        super().__init__(message, code, position)
        self.code = code
        self.position = position

    def __str__(self) -> str:
        return str(self.args[0])


class LimitError(RuntimeError):
    """A limit ended work that has no partial answer. A search gives the status `"limit"` instead.

    Attributes:
        limit: `"depth"`, `"nodes"`, `"time"` or `"memory"`.
    """

    __module__ = "huarong"

    def __init__(self, limit: str, lang: str = "en") -> None:
        super().__init__(limit, lang)
        self.limit = limit

    def __str__(self) -> str:
        return say("stopped", self.args[1], limit=self.limit)


def refusal(code: str, key: str, lang: str, **values: object) -> Error:
    """The error with this code and one of the Python layer's messages."""
    return Error(say(key, lang, **values), code)


def bad_option(name: str, value: object, wanted: str, lang: str, **values: object) -> Error:
    """The error for an option's value. `wanted` is the key of the words for what it should be."""
    return refusal("bad-option", "bad-option", lang, name=name, value=repr(value), wanted=say(wanted, lang, **values))
