"""A Slack export's messages give users by id, and its `users.json` gives their names."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from salton.core.sources import limits
from salton.core.sources.disk.files import File, digest

FILE_NAME = "users.json"

_DAY = re.compile(r"(.*/)?[^/]+/\d{4}-\d\d-\d\d\.json")
_USER = re.compile(rb'"user"\s*:\s*"(\w+)"|<@(\w+)>')


class SlackUsers(NamedTuple):
    names: Mapping[bytes, str]
    digest: str

    @classmethod
    def read(cls, data: bytes) -> "SlackUsers | None":
        """None for any other file of that name."""
        with suppress(ValueError, RecursionError, TypeError, KeyError, AttributeError):
            names = {
                user["id"].encode(): str(user["profile"].get("real_name") or _own_name(user))
                for user in json.loads(data)
            }
            return cls(names, digest(data))
        return None

    def named_in(self, day: File) -> File:
        """The day's file with the names filled in, as Slack itself does for some messages."""

        def named(found: re.Match[bytes]) -> bytes:
            if (name := self.names.get(found[1] or found[2])) is None:
                return found[0]
            if found[1]:
                return found[0] + b', "user_name": ' + json.dumps(name).encode()
            label = json.dumps(re.sub("[<>|]", "", name))[1:-1]
            return b"<@%s|%s>" % (found[2], label.encode())

        return File(day.name, _USER.sub(named, day.whole(limits.WHOLE_FILE_BYTES)))


def _own_name(user: Mapping[str, str]) -> str:
    return user.get("real_name") or user["name"]


def users_file_of(name: str) -> str | None:
    """Where the names would be, if this file is named like a day of a channel."""
    found = _DAY.fullmatch(name) if name.endswith(".json") else None
    return f"{found[1] or ''}{FILE_NAME}" if found else None
