"""A Slack export, which has a folder for each channel and in it a JSON file for each day."""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

_TIME_STAMP = re.compile(r"\d{9,10}\.\d+")
_NOTICE = re.compile(r"(?:channel|group)_\w+|bot_(?:add|remove)|(?:un)?pinned_item|tombstone")
_MARKUP = re.compile(r"<([@#!]?)([^<>|]+)(?:\|([^<>]*))?>")
_KEPT = ("client_msg_id", "type", "subtype", "user", "ts", "thread_ts", "reply_count", "team")


def messages(day: Any, channel: str) -> Iterator[dict[str, Any] | str] | None:
    """Each message as a row, or the reason that it gives none. None for any other JSON."""
    if not isinstance(day, list) or not day or not all(map(_is_message, day)):
        return None
    names = {each["user"]: name for each in day if "user" in each and (name := _own_name(each))}
    return (_row(each, channel, names) for each in day)


def _is_message(item: object) -> bool:
    return (
        isinstance(item, dict)
        and "type" in item
        and bool(_TIME_STAMP.fullmatch(str(item.get("ts"))))
    )


def _own_name(message: dict[str, Any]) -> str | None:
    """`user_name` is from the export's list of users, which is newer than a message's profile."""
    profile = message.get("user_profile") or {}
    return message.get("user_name") or profile.get("real_name") or profile.get("name")


def _row(message: dict[str, Any], channel: str, names: Mapping[str, str]) -> dict[str, Any] | str:
    def shown(markup: re.Match[str]) -> str:
        sign, target, label = markup.groups()
        if not sign:
            return f"{label} {target}" if label and label not in target else target
        # One word, so that a mention is not counted as talk about a person's name.
        name = re.sub(r"\W+", "_", (names.get(target) or label or target).lstrip("@"))
        return ("#" if sign == "#" else "@") + name

    if _NOTICE.fullmatch(str(message.get("subtype"))):
        return "a notice from Slack"
    # Bots and shared messages have their words in attachments.
    attached = (each for each in message.get("attachments") or () if isinstance(each, dict))
    quoted = (str(each.get("text") or each.get("fallback") or "") for each in attached)
    text = _MARKUP.sub(shown, str(message.get("text") or "\n\n".join(quoted)))
    if not text.strip():
        return "a file or media, with no text"
    user = str(message.get("user", ""))
    return {key: value for key, value in message.items() if key in _KEPT} | {
        "text": text,
        "date": datetime.fromtimestamp(float(message["ts"]), UTC).date().isoformat(),
        "sender": names.get(user) or message.get("username") or user,
        "channel": channel,
        "is_reply": message.get("thread_ts", message["ts"]) != message["ts"],
    }
