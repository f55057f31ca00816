"""Markdown as it reads when rendered, with its front matter as fields."""

import re
import tomllib
from collections.abc import Iterator

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from salton.core.markup import drop_tags, page_text
from salton.core.sources.disk.encoding import decode
from salton.core.sources.disk.files import Unreadable
from salton.core.sources.document import Document
from salton.core.sources.source import ReadOptions
from salton.core.sources.tables.cells import Record

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.{,20000}?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_TOML_FRONT_MATTER = re.compile(r"\s*\+\+\+\n(.{,20000}?\n)\+\+\+[ \t]*(?:\n|$)", re.DOTALL)
_NESTING = 40
_PARSER = MarkdownIt("commonmark", {"maxNesting": _NESTING}).enable(["table", "strikethrough"])


def read(data: bytes, options: ReadOptions) -> Document:
    text = re.sub(r"\r\n?", "\n", decode(data, options.encoding))
    fields: Record = {}
    for pattern, parse in (_FRONT_MATTER, _fields), (_TOML_FRONT_MATTER, _toml_fields):
        if not fields and (front := pattern.match(text)) and (fields := parse(front[1])):
            text = text[front.end() :]
    tokens = _PARSER.parse(text)
    if any(token.level >= _NESTING - 1 for token in tokens):  # the parser drops what lies deeper
        raise Unreadable(f"lists or quotations nested over {_NESTING // 2} deep")
    title, date = (fields.pop(label, None) for label in ("title", "date"))
    if not title and tokens and tokens[0].type == "heading_open":
        title = _inline(tokens[1])
    text = "".join(_blocks(tokens)).strip()
    return Document(text, _single(title), _single(date), fields)


def _blocks(tokens: list[Token]) -> Iterator[str]:
    """Each block, after what parts it from the last. A quotation is own text, so it has no `>`."""
    gap, bullet = "", ""
    for token in tokens:
        text = ""
        if token.type == "inline":
            text = _inline(token)
        elif token.type in ("fence", "code_block"):
            text = token.content.strip("\n")
        elif token.type == "html_block":
            text = page_text(token.content)
        elif token.type == "list_item_open":
            bullet = f"{token.info}{token.markup} "
        elif token.type == "tr_close" or (token.type == "paragraph_close" and token.hidden):
            gap = "\n"
        elif token.type in ("td_close", "th_close"):
            gap = gap if "\n" in gap else " | "
        elif token.level == 0 or token.type in ("paragraph_close", "heading_close"):
            gap = "\n\n"
        if text:
            yield gap + bullet + text
            gap, bullet = "" if token.type == "inline" else "\n\n", ""


def _inline(token: Token) -> str:
    """A link is its words, and an image its description."""
    pieces = []
    for child in token.children or []:
        if child.type == "image":
            pieces.append(_inline(child))
        elif child.type == "html_inline":
            pieces.append(drop_tags(f"({child.content})")[1:-1])  # brackets keep a line break
        else:
            pieces.append("\n" if child.type.endswith("break") else child.content)
    return "".join(pieces).strip()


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


def _toml_fields(front_matter: str) -> Record:
    try:
        values = tomllib.loads(front_matter)
    except (ValueError, RecursionError):
        return {}
    return {
        label.lower(): list(map(str, value)) if isinstance(value, list) else str(value)
        for label, value in values.items()
        if not isinstance(value, dict)
    }


def _single(value: str | list[str] | None) -> str | None:
    return ", ".join(value) if isinstance(value, list) else value
