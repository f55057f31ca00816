"""One question to a corpus, as a Python call and as the command that asks the same."""

import inspect
import os
import re
import shlex
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from salton.tui.safe_text import CONTROL

if TYPE_CHECKING:
    from salton.core import Corpus

NO_LIMIT = "all"
STANDARD_INPUT = "-"

_ARGUMENTS = ("topic", "a", "b", "topics", "ids", "references")
_SINGULAR = {
    "scopes": "scope",
    "methods": "method",
    "drop_forms": "drop_form",
    "add_forms": "add_form",
}
_UNORDERED = {"hide", "drop_forms", "add_forms"}
_LENS_DEFAULTS = {"recipe": "default", "where": ""}


@dataclass(frozen=True)
class Request:
    """A call of the `Corpus` method named `method`. It holds its own lens options."""

    method: str
    args: tuple[Any, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)

    def run(self, corpus: "Corpus") -> Any:
        return getattr(corpus, self.method)(*self.args, **self.options)

    def command(self, corpus: "Corpus", format: str = "table") -> str:
        """The shell command that prints this answer. Calls that mean the same share one."""
        signature = inspect.signature(getattr(corpus, self.method))
        given = dict(signature.bind(*self.args, **self.options).arguments)
        given |= sorted(given.pop("given", {}).items())
        defaults = _LENS_DEFAULTS | {n: p.default for n, p in signature.parameters.items()}

        arguments = [each for name in _ARGUMENTS for each in _values(given.pop(name, None))]
        if defaults.get("topic", "") is None and not any(arguments):
            arguments = []
        options = {name: value for name, value in given.items() if value != defaults.get(name)}
        if "limit" in options and options["limit"] is None:
            options["limit"] = NO_LIMIT
        if self.method == "contrast":
            return command_line("compare", corpus, arguments, {"contrast": True} | options, format)
        return command_line(self.method, corpus, arguments, options, format)


def command_line(
    name: str, corpus: "Corpus", arguments: Iterable[str], options: Mapping[str, Any], format: str
) -> str:
    """`salton NAME CORPUS ...`, with the options that the corpus was read with."""
    arguments = [corpus.argument or STANDARD_INPUT, *arguments]
    options = {**options, **corpus.options, "format": None if format == "table" else format}
    flags = [word for option in options.items() for word in _flags(*option)]
    if any(each.startswith("-") and each != STANDARD_INPUT for each in arguments):
        words = [*flags, "--", *arguments]
    else:
        words = [*arguments, *flags]
    return " ".join(["salton", name, *map(_quote, words)])


def _flags(name: str, value: Any) -> Iterator[str]:
    flag = ("-" if len(name) == 1 else "--") + _SINGULAR.get(name, name).replace("_", "-")
    if isinstance(value, bool):
        yield from [flag] * value
        return
    if name == "merge":
        value = sorted(f"{word}={target}" for word, target in dict(value).items())
    values = sorted(set(_values(value))) if name in _UNORDERED else _values(value)
    if name != "scopes" or any(values):
        for each in values:
            yield from (flag, each)


def _values(value: Any) -> list[str]:
    if value is None:
        return []
    several = isinstance(value, Iterable) and not isinstance(value, str)
    return [str(each) for each in value] if several else [str(value)]


def _quote(word: str) -> str:
    """Quoted for any POSIX shell, with control codes spelled out so that it is safe to show."""
    if not CONTROL.search(word):
        return shlex.quote(word)
    return "".join(map(_quote_piece, filter(None, re.split(f"({CONTROL.pattern})", word))))


def _quote_piece(piece: str) -> str:
    # A command substitution would drop a newline, which is harmless as it stands.
    if piece == "\n" or not CONTROL.match(piece):
        return shlex.quote(piece)
    octal = "".join(f"\\{byte:03o}" for byte in os.fsencode(piece))
    return f"\"$(printf '{octal}')\""
