"""Markdown, with its front matter as fields."""

import re

import yaml

from salton.core.sources.disk.encoding import decode
from salton.core.sources.document import Document
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import Record

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.{,20000}?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_HEADING = re.compile(r"(?:#+[ \t]+(.+)|(.+)\n=+[ \t]*\n)")
_LINK = re.compile(r"!?\[([^\[\]\n]*)\]\([^\s()]+(?: \"[^\"\n]*\")?\)")


def read(data: bytes, options: ReadOptions) -> Document:
    text = re.sub(r"\r\n?", "\n", decode(data, options.encoding))
    fields: Record = {}
    if (front := _FRONT_MATTER.match(text)) and (fields := _fields(front[1])):
        text = text[front.end() :]
    text = _LINK.sub(r"\1", text)  # an address is not prose
    title, date = (fields.pop(label, None) for label in ("title", "date"))
    if not title and (heading := _HEADING.match(text.lstrip())):
        title = (heading[1] or heading[2]).rstrip("# ")
    return Document(text, _single(title), _single(date), fields)


def _fields(front_matter: str) -> Record:
    """Strings and lists of them, as written. Anything deeper could be an alias for itself."""
    try:
        values = yaml.load(front_matter, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return {}
    if not isinstance(values, dict):
        return {}
    return {
        label.lower(): value
        for label, value in values.items()
        if isinstance(value, str | list) and all(isinstance(item, str) for item in value)
    }


def _single(value: str | list[str] | None) -> str | None:
    return ", ".join(value) if isinstance(value, list) else value
