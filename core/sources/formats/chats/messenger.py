"""Messenger's and Instagram's exports, whose JSON has a character for each byte of UTF-8."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any


def messages(export: Any) -> Iterator[dict[str, Any] | str] | None:
    """Each message as a row, or the reason that it gives none. None for any other JSON."""
    found = export.get("messages") if isinstance(export, dict) else None
    if not isinstance(found, list) or not all(
        isinstance(each, dict) and each.keys() >= {"sender_name", "timestamp_ms"} for each in found
    ):
        return None
    return (_row(each, export.get("title")) for each in found) if found else None


def _row(message: dict[str, Any], chat: object) -> dict[str, Any] | str:
    if not message.get("content"):
        return "media, with no text"
    row = {"text": message["content"], "sender": message["sender_name"], "chat": chat}
    return {"date": message["timestamp_ms"], **{k: _decoded(v) for k, v in row.items()}}


def _decoded(value: object) -> object:
    with suppress(UnicodeError):
        return value.encode("latin-1").decode() if isinstance(value, str) else value
    return value
