"""A JSON file: lines, a list of articles, an object that holds them, or one article.

Exports of chats are JSON too, and are known by their shape.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from salton.core.sources import limits
from salton.core.sources.disk.encoding import decode
from salton.core.sources.disk.files import File, PastLimit, Unreadable, failing_as
from salton.core.sources.formats import json_lines, named, stem_and_suffix
from salton.core.sources.formats.chats import messenger, slack, telegram, tweets
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import TooDeep
from salton.core.sources.tables.roles import is_known_label, is_text_label, may_name_text
from salton.core.sources.tables.rows import Slice, skipped_lines

_ONE_VALUE = re.compile(rb"[\s\xef\xbb\xbf]*(?:\[\s*\{|[\[{]\s*\n\s*\")")
_NEXT_OBJECT = re.compile(rb"\n\{")
_LONE_BRACE = re.compile(rb"\n[\[{]\r?\n")
_KEYED_TEXTS = 10
"""An object of so many sentences, under no usual name, holds texts by their ids."""
_SPACE = re.compile(r"[\s\x1a]*")


def split(file: File, options: ReadOptions) -> Iterator[Slice]:
    if _has_lines(file):
        yield from json_lines.split(file, options)
        return
    try:
        values = list(_values(decode(file.whole(limits.WHOLE_FILE_BYTES), options.encoding)))
        if len(values) == 1 and (chat := _chat(values[0], file.name, options)):
            yield from _chat_slices(file.name, chat)
            return
        articles = _articles(values[0], options) if len(values) == 1 else values
        if tweets.may_be_in(file.head):
            pages = values if isinstance(values[0], dict) and "includes" in values[0] else articles
            articles = [tweet for each in pages for tweet in tweets.unpacked(each)]
        yield from json_lines.line_slices(file.name, map(json.dumps, articles))
    except json.JSONDecodeError as error:
        raise Unreadable(f"broken JSON at line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise PastLimit(str(TooDeep())) from None
    except ValueError:
        raise Unreadable("holds a number too long to read") from None


def _chat(value: object, name: str, options: ReadOptions) -> list[dict[str, Any] | str]:
    """The rows of a chat, with a reason in place of each message that gives none."""
    if options.read_as and named(options.read_as).name == "json":
        return []
    channel = name.rpartition("/")[0].rpartition("/")[2]
    with failing_as("a chat's export in a form that is not known; try --read-as json"):
        rows = telegram.messages(value) or slack.messages(value, channel)
        found = list(rows or messenger.messages(value) or ())
    if not found and options.read_as:
        raise Unreadable("not an export from Slack or Telegram")
    return found


def _chat_slices(name: str, rows: list[dict[str, Any] | str]) -> Iterator[Slice]:
    for reason in sorted({row for row in rows if isinstance(row, str)}):
        yield from skipped_lines(
            name, [n for n, row in enumerate(rows, 1) if row == reason], reason
        )
    lines = ("" if isinstance(row, str) else json.dumps(row) for row in rows)
    yield from json_lines.line_slices(name, lines)


def _has_lines(file: File) -> bool:
    """Either form turns up under the other's suffix."""
    if _ONE_VALUE.match(file.head):
        return False
    named = stem_and_suffix(file.name)[1] in (".jsonl", ".ndjson")
    return named or bool(_NEXT_OBJECT.search(file.head) and not _LONE_BRACE.search(file.head))


def _values(text: str) -> Iterator[object]:
    """One value, or several in a row, as jq prints them."""
    at = prefix.end() if (prefix := re.match(tweets.ARCHIVE_PREFIX, text)) else 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        value, at = json_lines.DECODER.raw_decode(text, space.end())
        yield value


def _articles(value: Any, options: ReadOptions) -> list[Any]:
    if isinstance(value, list):
        return value
    if not isinstance(value, dict):
        return [value]
    texts = [inner for label, inner in value.items() if is_text_label(label, options)]
    if any(isinstance(text, str) for text in texts):
        return [value]
    is_table = texts or "columns" in value or _has_columns(value, options)
    if is_table and (rows := _by_columns(value)):
        return rows
    if _has_texts_by_id(value, options):
        return [{"id": key, "text": text} for key, text in value.items()]
    lists = list(_lists_of_objects(value))
    if _names_text(value, options):  # its authors or links are not articles
        lists = [items for items in lists if _names_text(items[0], options)]
    if lists:
        return max(lists, key=lambda items: len(items) * len(json.dumps(items[0])))
    if len(value) > 1 and all(isinstance(inner, dict) for inner in value.values()):
        return [{"id": key, **inner} for key, inner in value.items()]
    if len(value) == 1 and isinstance(only := next(iter(value.values())), list | dict):
        return _articles(only, options)
    return [value]


def _has_columns(value: dict[str, Any], options: ReadOptions) -> bool:
    """Whether its values hold cells by row, and are not rows that hold cells by name."""
    if len(value) < 2 or not all(isinstance(each, list | dict) for each in value.values()):
        return False
    columns = [dict(enumerate(each)) if isinstance(each, list) else each for each in value.values()]
    if any(isinstance(cell, dict) for column in columns for cell in column.values()):
        return False
    is_numbered = all(str(key).isdecimal() for key in columns[0])
    return is_numbered or any(may_name_text(label, options) for label in value)


def _has_texts_by_id(value: dict[str, Any], options: ReadOptions) -> bool:
    if not all(isinstance(each, str) for each in value.values()):
        return False
    prose = sum(each.count(" ") >= 3 for each in value.values())
    return prose >= _KEYED_TEXTS and not any(is_known_label(label, options) for label in value)


def _by_columns(value: dict[str, Any]) -> list[dict[str, Any]]:
    """The rows of a table that was saved column by column, as pandas does by default."""
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        rows = (row for row in value["data"] if isinstance(row, list))
        return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in rows]
    columns = {
        label: dict(enumerate(inner)) if isinstance(inner, list) else inner
        for label, inner in value.items()
    }
    keys = next(iter(columns.values()), None)
    if not isinstance(keys, dict):
        return []
    if not all(
        isinstance(inner, dict) and inner.keys() == keys.keys() for inner in columns.values()
    ):
        return []
    return [{label: inner[key] for label, inner in columns.items()} for key in keys]


def _lists_of_objects(value: dict[str, Any]) -> Iterator[list[Any]]:
    for inner in value.values():
        if isinstance(inner, dict):
            yield from _lists_of_objects(inner)
        elif isinstance(inner, list) and any(isinstance(item, dict) for item in inner):
            yield inner


def _names_text(value: object, options: ReadOptions) -> bool:
    items = value.items() if isinstance(value, dict) else ()
    return any(isinstance(inner, str) and may_name_text(label, options) for label, inner in items)
