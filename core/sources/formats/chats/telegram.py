"""Telegram Desktop's export as JSON: one chat, or all of an account's."""

from collections.abc import Iterator
from typing import Any

_LEFT_OUT = ("text_entities", "date_unixtime", "edited_unixtime")


def messages(export: Any) -> Iterator[dict[str, Any] | str] | None:
    """Each message as a row, or the reason that it gives none. None for any other JSON."""
    if not isinstance(export, dict):
        return None
    listed = (export.get(key) for key in ("chats", "left_chats"))
    chats = [chat for each in listed if isinstance(each, dict) for chat in each.get("list") or ()]
    chats = [chat for chat in chats or [export] if _is_chat(chat)]
    return (_row(each, chat) for chat in chats for each in chat["messages"]) if chats else None


def _is_chat(chat: object) -> bool:
    found = chat.get("messages") if isinstance(chat, dict) and "type" in chat else None
    return (
        isinstance(found, list)
        and all(isinstance(each, dict) and each.keys() >= {"id", "type"} for each in found)
        and any(each["type"] in ("message", "service") and "date" in each for each in found)
    )


def _row(message: dict[str, Any], chat: dict[str, Any]) -> dict[str, Any] | str:
    if message["type"] == "service":
        return "a notice from Telegram"
    # Text with bold words or links is a list of stretches.
    stretches = message.get("text") or ""
    text = "".join(
        str(each.get("text", "") if isinstance(each, dict) else each)
        for each in (stretches if isinstance(stretches, list) else [stretches])
    )
    if not text.strip():
        return "media, with no text"
    row = {key: value for key, value in message.items() if key not in _LEFT_OUT}
    if "title" in row:  # of a song
        row["audio"] = row.pop("title")
    return row | {"text": text, "sender": message.get("from"), "chat": chat.get("name")}
