"""From a project file to a `Project`. A mistake is reported with its line and its cause."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from salton.core.errors import ProjectError, SaltonError
from salton.core.index.options import IndexOptions
from salton.core.option_set import Option
from salton.core.project.project import Project, ProjectSource
from salton.core.query.concepts import Concepts, check_name
from salton.core.sources.disk.project_files import MAX_BYTES, SUFFIX, decoded
from salton.core.user_words import UserWords
from salton.core.word_lists import is_word_list, read_words

Key = tuple[str | int, ...]
"""The way to a value: the names of tables and keys, and positions in lists."""

WORD_KEYS = ("hide", "merge", "drop_forms", "add_forms")
VERSION = 1
"""That of a file which names none. A release that changes the format must write its own."""
_SECTIONS = ("version", "sources", "reading", "words", "values", "concepts")
_WHOLE_CORPUS = ("unit", "language")
_SOURCE_KEYS = ("path", "name", *(n for n in IndexOptions.declared() if n not in _WHOLE_CORPUS))
_HOMES = dict.fromkeys(WORD_KEYS, "under [words]")
_HOMES |= dict.fromkeys(IndexOptions.declared(), "under [reading]")
_HOMES["sources"] = "at the top of the file, above every [heading]"
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_CAUSES = {
    "Cannot overwrite a value": "This key is given twice.",
    "Cannot declare": "This heading is given twice.",
    "Duplicate inline table key": "A key is given twice.",
    "Invalid value": 'A value is missing or has no quotes. Write text as "text".',
    "Unclosed array": "A comma or a closing ] is missing here or just above.",
    "Illegal character '\\n'": "The closing quote is missing.",
    'Expected "\'"': "The closing quote is missing.",
    "Unescaped '\\'": "A backslash needs single quotes around its text, as in '\\d+'.",
    "Invalid hex value": "A backslash needs single quotes around its text, as in '\\d+'.",
    "Expected '=' after a key": 'Write key = "value". A key of several words needs quotes.',
    "Expected newline": 'Text follows the value. Put single quotes around a text that holds ".',
}


def is_project(corpus: object) -> bool:
    if not isinstance(corpus, str | os.PathLike):
        return False
    path = os.path.expanduser(corpus)  # noqa: PTH111 (pathlib raises on ~typo)
    return path.lower().endswith(SUFFIX) and os.path.isfile(path)  # noqa: PTH113


def read_project(path: str | os.PathLike[str]) -> Project:
    real = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111
    return parse_project(real, read_text(real))


def read_text(path: Path) -> str:
    try:
        if path.exists() and (not path.is_file() or path.stat().st_size > MAX_BYTES):
            raise ProjectError(f"{path.name} is no project: one has at most {MAX_BYTES >> 20} MB.")
        return decoded(path.read_bytes())
    except OSError as error:
        raise ProjectError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ProjectError(f"{path.name}, line {line}: Save the file as UTF-8.") from None


def parse_project(path: Path, text: str) -> Project:
    import tomllib  # Every cached query imports this module.

    try:
        return _project(path, tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        line, cause = _explained(str(error), text)
        raise ProjectError(f"{path.name}, line {line}: {cause}") from None
    except RecursionError:
        raise ProjectError(f"{path.name} has lists that are nested too deeply.") from None
    except _Mistake as mistake:
        raise error_at(path, text, mistake.key, str(mistake)) from None


def error_at(path: Path, text: str, key: Key, cause: str) -> ProjectError:
    from salton.core.project.positions import line_of

    line = line_of(text, key)
    return ProjectError(f"{path.name}{f', line {line}' if line else ''}: {cause}")


class _Mistake(Exception):
    def __init__(self, key: Key, cause: str) -> None:
        super().__init__(cause)
        self.key = key


@contextmanager
def _blamed_on(key: Key) -> Iterator[None]:
    try:
        yield
    except SaltonError as error:
        raise _Mistake(key, str(error)) from None


def _explained(message: str, text: str) -> tuple[int, str]:
    place, lines = _PLACE.search(message), text.rstrip().split("\n")
    number = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
    if message.startswith('Expected "\'"'):  # the parser looks for the quote in all that follows
        unclosed = (n for n, line in enumerate(lines, 1) if re.search(r"= *'[^']*$", line))
        number = next(unclosed, number)
    if lines[number - 1].startswith(("<<<<<<<", "=======", ">>>>>>>")):
        return number, "A merge conflict has not been resolved."
    if re.search(r"[=\[,{]\s*[“”„‘’]", lines[number - 1]):
        return number, 'These quotes are curly. Use straight ones: ".'
    causes = (cause for start, cause in _CAUSES.items() if message.startswith(start))
    return number, next(causes, _PLACE.sub("", message) + ".")


def _project(path: Path, content: dict[str, Any]) -> Project:
    if type(version := content.get("version", VERSION)) is not int or version < 1:
        raise _Mistake(("version",), f"version is that of the file's format: {VERSION}, unquoted.")
    if version > VERSION:
        raise _Mistake(("version",), "A newer Salton wrote this project. Upgrade to open it.")
    _table(content, (), _SECTIONS)
    reading = _reading(_table(content.get("reading", {}), ("reading",), IndexOptions.declared()))
    given = _table(content.get("words", {}), ("words",), WORD_KEYS)
    project = Project(path, tuple(_sources(content.get("sources"))), reading)
    words = {n: _value(v, ("words", n), UserWords.declared()[n]) for n, v in given.items()}
    word_lists = {}
    for position, entry in enumerate(words.get("hide", ())):
        with _blamed_on(("words", "hide", position)):
            if is_word_list(entry, path.parent):
                word_lists[entry] = read_words(project.absolute(entry))
    words["hide"] = [w for each in words.get("hide", ()) for w in word_lists.get(each, [each])]
    with _blamed_on(("words", "merge")):
        UserWords().updated({"merge": words.get("merge")}).normalised()
    words["merge_values"] = _merged_values(_table(content.get("values", {}), ("values",)))
    words["concepts"] = _concepts(_texts(content.get("concepts", {}), ("concepts",)))
    return replace(project, words=UserWords() | UserWords().updated(words), word_lists=word_lists)


def _sources(listed: Any) -> Iterator[ProjectSource]:
    if not listed:
        raise _Mistake(("sources",), 'A project needs its sources, as in sources = ["texts/"].')
    for position, entry in enumerate(listed if isinstance(listed, list) else [listed]):
        key: Key = ("sources", position) if isinstance(listed, list) else ("sources",)
        own = dict(_table(entry, key, _SOURCE_KEYS)) if isinstance(entry, dict) else {"path": entry}
        if "path" not in own:
            raise _Mistake(key, 'This source needs its path, as in path = "texts/".')
        if (path := _text(own.pop("path"), (*key, "path"))) == "-":
            raise _Mistake(key, "A project's sources are files, folders or globs.")
        name = _text(own.pop("name"), (*key, "name")) if "name" in own else None
        yield ProjectSource(path, name, _reading(own, key))


def _reading(given: Mapping[str, Any], key: Key = ("reading",)) -> dict[str, Any]:
    reading = {}
    for name, value in given.items():
        reading[name] = _value(value, (*key, name), IndexOptions.declared()[name])
        with _blamed_on((*key, name)):
            IndexOptions().updated({name: reading[name]}).normalised()
    return reading


def _merged_values(fields: Mapping[str, Any]) -> dict[str, str]:
    merges: dict[str, str] = {}
    for name, table in fields.items():
        own = {f"{name}:{old}": new for old, new in _texts(table, ("values", name)).items()}
        with _blamed_on(("values", name)):
            UserWords().updated({"merge_values": own}).normalised()
        merges |= own
    return merges


def _concepts(queries: dict[str, str]) -> dict[str, str]:
    concepts, seen = Concepts(queries.items()), set()
    for name in queries:
        with _blamed_on(("concepts", name)):
            check_name(name)
            if name.lower() in seen:
                raise SaltonError(f"The concept {name} is given twice, in other letter case.")
            seen.add(name.lower())
            concepts.parsed(name)
    for name in queries:  # Only now, so that a mistake is not blamed on the concept that uses it.
        with _blamed_on(("concepts", name)):
            concepts.query(name)
    return queries


def _value(value: Any, key: Key, option: Option) -> Any:
    if option.kind == "switch":
        if not isinstance(value, bool):
            raise _Mistake(key, f"{option.name} is true or false, without quotes.")
        return value
    if option.kind == "pairs":
        return _texts(value, key)
    if option.kind == "single":
        return _text(value, key)
    listed = value if isinstance(value, list) else [value]
    return tuple(_text(each, (*key, position)) for position, each in enumerate(listed))


def _text(value: Any, key: Key) -> str:
    name = next(each for each in reversed(key) if isinstance(each, str))
    if not isinstance(value, str):
        hint = " A key that holds a dot needs quotes too." * isinstance(value, dict)
        raise _Mistake(key, f"{name} takes a text in quotes.{hint}")
    if not value.strip() or "\0" in value:
        raise _Mistake(key, f"{name} cannot {'hold a null character' if value else 'be empty'}.")
    return value


def _texts(value: Any, key: Key) -> dict[str, str]:
    return {name: _text(each, (*key, name)) for name, each in _table(value, key).items()}


def _table(value: Any, key: Key, known: Collection[str] | None = None) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _Mistake(key, f'{key[-1]} takes pairs, as in {{ key = "value" }}.')
    for name in value:
        if known is None or name in known:
            continue
        if name in _HOMES:
            raise _Mistake((*key, name), f"{name} belongs {_HOMES[name]}.")
        from difflib import get_close_matches

        close = get_close_matches(name.lower().replace("-", "_"), known, n=1)
        hint = f"Did you mean {close[0]}?" if close else f"The keys here are {', '.join(known)}."
        raise _Mistake((*key, name), f"“{name}” is not known. {hint}")
    return value
