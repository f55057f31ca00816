"""One call of a `Corpus` method, which can be run, or spelled as the equivalent command."""

import glob
import inspect
import os
import re
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar

from salton.core.index.options import IndexOptions
from salton.core.option_set import OptionSet, flag_for
from salton.core.options import QueryOptions
from salton.core.safe_text import CONTROL

if TYPE_CHECKING:
    from salton.core import Corpus

P = ParamSpec("P")
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

NO_LIMIT = "all"
STANDARD_INPUT = "-"
ALSO = "--also"
UNCHANGED = "--if-unchanged"
COMMANDS = {
    "contrast": "compare --contrast",
    "keywords_by": "keywords",
    "theme_map": "map --themes",
    "themes_by": "themes",
    "trends": "trend",
    "untag": "tag --remove",
}
"""The methods that have no command of their own name, each with the command that runs it."""


@dataclass(frozen=True)
class Request(Generic[T_co]):
    """Make one with `of`, so that mypy checks the arguments and knows the result's type."""

    method: Callable[..., T_co]
    args: tuple[Any, ...] = ()
    kwargs: Mapping[str, Any] = field(default_factory=dict)

    @staticmethod
    def of(
        method: Callable[Concatenate["Corpus", P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> "Request[T]":
        return Request(method, args, kwargs)

    @property
    def name(self) -> str:
        return self.method.__name__

    def run(self, corpus: "Corpus") -> T_co:
        return self.method(corpus, *self.args, **self.kwargs)

    def command(self, corpus: "Corpus", format: str = "table", *, portable: bool = False) -> str:
        """The shell command that prints the result. Calls that mean the same share one.

        The topic and the required parameters are arguments. Other parameters are flags of the
        same name, in the singular if they take several values.
        """
        name, *flags = COMMANDS.get(self.name, self.name).split()
        arguments: list[str] = []
        signature = inspect.signature(self.method)
        _, *given = signature.bind(corpus, *self.args, **self.kwargs).arguments.items()
        for key, value in given:
            parameter = signature.parameters[key]
            if parameter.kind is parameter.VAR_KEYWORD:
                continue
            if parameter.default is parameter.empty or (key == "topic" and value):
                arguments += _values(value)
            elif key != "topic" and value != parameter.default:
                flags += _parameter_flags(key, value)
        if options := self._options(corpus):
            if corpus.project:
                options = replace(options, words=options.words - corpus.project.words)
            flags += _query_flags(options)
        if fingerprint := self.fingerprint(corpus):
            flags += [UNCHANGED, fingerprint]
        return command_line(name, corpus, arguments, flags, format, portable=portable)

    def fingerprint(self, corpus: "Corpus") -> str | None:
        """Of whatever in the corpus's project, its sources and its tags bears on the result."""
        options = self._options(corpus) or QueryOptions()
        project = (
            corpus.project.fingerprint(options.words, corpus.fingerprint) if corpus.project else ""
        )
        queries = " ".join([self._typed(options), *(query for _, query in options.words.concepts)])
        return project + corpus.tag_store.fingerprint(queries) or None

    def _typed(self, options: QueryOptions) -> str:
        """The arguments that can be queries."""
        parameters = inspect.signature(self.method).parameters
        own = [value for name, value in self.kwargs.items() if name in parameters]
        return " ".join(w for each in (*self.args, *own, options.where) for w in _values(each))

    def _options(self, corpus: "Corpus") -> QueryOptions | None:
        """All that apply, with only the concepts in use. None if the method takes none."""
        from salton.core.query.concepts import named_in

        parameters = inspect.signature(self.method).parameters
        if not any(each.kind is each.VAR_KEYWORD for each in parameters.values()):
            return None
        given: Any = {name: value for name, value in self.kwargs.items() if name not in parameters}
        options = corpus.query_options(**given)
        concepts = named_in(self._typed(options), options.words.concepts)
        return replace(options, words=replace(options.words, concepts=concepts))


def command_line(
    name: str,
    corpus: "Corpus",
    arguments: Sequence[str] = (),
    flags: Sequence[str] = (),
    format: str = "table",
    *,
    portable: bool = False,
) -> str:
    """`salton NAME CORPUS ...`, with the options that the corpus was read with.

    A `portable` command is for the folder that holds the corpus, wherever that is.
    """
    source, reading = corpus.argument or STANDARD_INPUT, corpus.options
    if portable:
        source = _nearby(source, corpus)
        reading["also"] = [_nearby(each, corpus) for each in reading.get("also", ())]
        if "metadata" in reading:
            reading["metadata"] = _nearby(reading["metadata"], corpus)
    arguments = [source, *arguments]
    flags = [*flags, *_flags(ALSO, reading.pop("also", ()))]
    flags += _declared_flags(IndexOptions, reading.items())
    flags += [] if format == "table" else ["--format", format]
    if any(each.startswith("-") and each != STANDARD_INPUT for each in arguments):
        words = [*flags, "--", *arguments]
    else:
        words = [*arguments, *flags]
    return " ".join(["salton", name, *map(_quote, words)])


def _nearby(path: str, corpus: "Corpus") -> str:
    """A path as it is typed in the folder that holds the corpus. A pattern keeps its folder."""
    if not os.path.isabs(path):  # noqa: PTH117
        return path
    anchor = Path(corpus.argument or path)
    while not anchor.exists() and glob.has_magic(str(anchor)):
        anchor = anchor.parent
    return os.path.relpath(path, anchor.parent)


def _query_flags(options: QueryOptions) -> Iterator[str]:
    given = replace(options, words=options.words.sorted()).given()
    return _declared_flags(QueryOptions, sorted(given.items()))


def _declared_flags(options: type[OptionSet], given: Iterable[tuple[str, Any]]) -> Iterator[str]:
    declared = options.declared()
    for name, value in given:
        option = declared[name]
        yield from _flags(option.flag, map("=".join, value) if option.kind == "pairs" else value)


def _parameter_flags(name: str, value: Any) -> list[str]:
    if name == "limit" and value is None:
        value = NO_LIMIT
    if isinstance(value, list | tuple):
        name, value = name.removesuffix("s"), value if any(value) else ()
    return _flags(flag_for(name), value)


def _flags(flag: str, value: Any) -> list[str]:
    if isinstance(value, bool):
        return [flag] * value
    return [word for each in _values(value) for word in (flag, each)]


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
