"""Writing a project file. What a person wrote there stays: comments, order, quotes, line ends."""

import codecs
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, InlineTable, Table, Whitespace

from salton.core.errors import StorageError
from salton.core.project.project import BUILT_IN_SOURCES, Project
from salton.core.project.reading import parse_project, read_text
from salton.core.saved_state import locked, write_file
from salton.core.user_words import UserWords

_HEADING = "# A Salton project. Paths are relative to this file.\n"
_WIDTH = 70
"""A list that grows longer gets a line for each item."""
_ATTEMPTS = 5


def new_text(
    path: Path, sources: Sequence[str], reading: Mapping[str, Any], words: UserWords
) -> str:
    """A project file for the place `path`. The sources, and any metadata, are absolute paths."""
    document = tomlkit.parse(_HEADING)
    document["sources"] = _array([relative(source, path) for source in sources])
    _set_reading(document, path, reading)
    _set_words(document, UserWords(), words)
    return document.as_string()


def relative(target: str, project: Path) -> str:
    """A path as the project file spells it: absolute only if they share no folder."""
    if target in BUILT_IN_SOURCES:
        return target
    is_near = os.path.commonpath([target, project.parent]) != os.sep
    path = os.path.relpath(target, project.parent) if is_near else target
    is_taken = path in BUILT_IN_SOURCES or path == "-" or path.startswith("~")
    return "./" * is_taken + path + "/" * Path(target).is_dir()


def change_words(path: Path, change: Callable[[UserWords], UserWords]) -> Project:
    """Apply `change` to the words that the file has now. Those of its lists of words stay."""
    return _edit(path, lambda toml, now: _set_words(toml, now.words, change(now.words)))


def change_reading(path: Path, reading: Mapping[str, Any]) -> Project:
    """Set options that all sources share. None removes one."""
    return _edit(path, lambda toml, _: _set_reading(toml, path, reading))


def _edit(path: Path, edit: Callable[[Any, Project], None]) -> Project:
    before = read_text(path)
    if (after := _edited(path, before, edit)) == before:
        return parse_project(path, before)  # This needs no right to write.
    with locked(path):
        if not os.access(path, os.W_OK):
            raise StorageError(f"{path.name} is read-only.")
        for _ in range(_ATTEMPTS):
            project = parse_project(path, after)
            if (now := read_text(path)) == before:  # An editor takes no lock.
                write_file(path, after.encode(_encoding(path.read_bytes()), "backslashreplace"))
                return project
            before, after = now, _edited(path, now, edit)
    raise StorageError(f"Another program keeps changing {path.name}.")


def _edited(path: Path, text: str, edit: Callable[[Any, Project], None]) -> str:
    project, plain = parse_project(path, text), text.replace("\r\n", "\n")
    try:
        document = tomlkit.parse(plain)
        edit(document, project)
    except (TOMLKitError, ValueError) as error:
        raise StorageError(f"{path.name} is laid out in a way that cannot be edited.") from error
    if (edited := document.as_string()) == plain:
        return text
    return edited.replace("\n", "\r\n") if "\r\n" in text else edited


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"


def _set_reading(document: Any, path: Path, reading: Mapping[str, Any]) -> None:
    for name, value in reading.items():
        if value is None:
            document.get("reading", {}).pop(name, None)
        elif name == "field":
            _set_pairs(document, ("reading", name), {}, dict(value))
        elif isinstance(value, list | tuple):
            _put(document, ("reading", name), _text(value[0]) if len(value) == 1 else _array(value))
        elif name == "metadata":
            _put(document, ("reading", name), _text(relative(value, path)))
        else:
            _put(document, ("reading", name), value if isinstance(value, bool) else _text(value))


def _set_words(document: Any, old: UserWords, new: UserWords) -> None:
    for name in ("hide", "drop_forms", "add_forms"):
        _set_list(document, name, getattr(old - new, name), getattr(new - old, name))
    _set_pairs(document, ("words", "merge"), dict(old.merge), dict(new.merge))
    were, are = _by_field(old), _by_field(new)
    for name in {**were, **are}:
        _set_pairs(document, ("values", name), were.get(name, {}), are.get(name, {}))
    _set_pairs(document, ("concepts",), dict(old.concepts), dict(new.concepts))


def _by_field(words: UserWords) -> dict[str, dict[str, str]]:
    fields: dict[str, dict[str, str]] = {}
    for key, target in words.merge_values:
        name, _, value = key.partition(":")
        fields.setdefault(name, {})[value] = target
    return fields


def _set_list(document: Any, name: str, removed: Sequence[str], added: Sequence[str]) -> None:
    if not (removed or added):
        return
    items = document.get("words", {}).get(name)
    if not isinstance(items, Array):
        kept = [] if items is None or items in removed else [str(items)]
        _put(document, ("words", name), _array([*kept, *added]).multiline(True))
        return
    gone = set(removed)
    for position in reversed([n for n, item in enumerate(items) if item in gone]):
        del items[position]
    items.extend(map(_text, added))
    if added and "\n" not in (written := items.as_string()) and len(written) > _WIDTH:
        items.multiline(True)


def _set_pairs(
    document: Any, key: tuple[str, ...], old: Mapping[str, str], new: Mapping[str, str]
) -> None:
    for name in [name for name in old if name not in new]:
        del _table(document, key)[name]
    for name, value in new.items():
        if old.get(name) != value:
            _put(document, (*key, name), _text(value))


def _put(document: Any, key: tuple[str, ...], value: object) -> None:
    table, name = _table(document, key[:-1]), key[-1]
    if name in table:
        table[name] = value
    elif isinstance(table, InlineTable):
        # Adding to one in place gives `{ a = "b" ,c = "d"}`. It holds no comment to lose.
        pairs: Any = [*((k, table.item(k)) for k in table), (name, tomlkit.item(value))]
        written = ", ".join(f"{tomlkit.key(k).as_string()} = {v.as_string()}" for k, v in pairs)
        _table(document, key[:-2])[key[-2]] = tomlkit.value(f"{{ {written} }}")
    elif isinstance(table, Table):
        _append_above_comments(table, name, value)
    else:
        table[name] = value


def _append_above_comments(table: Table, name: str, value: object) -> None:
    """tomlkit gives a table the comments that introduce the next heading."""
    body, below = table.value.body, []
    last = max((n for n, (key, _) in enumerate(body) if key), default=-1)
    blanks = [n for n in range(last + 1, len(body)) if isinstance(body[n][1], Whitespace)]
    if blanks:
        below = body[blanks[0] :]
        del body[blanks[0] :]
    table[name] = value
    (value.value.body if isinstance(value, Table) else body).extend(below)


def _table(document: Any, key: tuple[str, ...]) -> Any:
    """The table at `key`, which is made if there is none."""
    if not key:
        return document
    parent = _table(document, key[:-1])
    if key[-1] not in parent:
        is_inline = isinstance(parent, InlineTable)
        _put(document, key, tomlkit.inline_table() if is_inline else tomlkit.table())
    return _table(document, key[:-1])[key[-1]]


def _array(texts: Sequence[str]) -> Array:
    items = tomlkit.array()
    items.extend(map(_text, texts))
    return items.multiline(len(items.as_string()) > _WIDTH)


def _text(value: str) -> Any:
    """In single quotes where that spares backslashes."""
    is_literal = ('"' in value or "\\" in value) and "'" not in value and value.isprintable()
    return tomlkit.string(value, literal=is_literal)
