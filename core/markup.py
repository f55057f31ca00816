"""HTML as text: for cells, mail and Markdown, which have no menus to leave out."""

import re
from functools import lru_cache
from html import unescape

from salton.core.set_aside import marked

_BLOCK_NAMES = """address article aside blockquote body caption center dd details div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr html li main nav ol p pre section
    summary table tbody tfoot thead tr ul"""
_OTHER_NAMES = """a abbr acronym audio b base bdi bdo big br button cite code col colgroup del dfn
    em font head i iframe img input ins kbd label link mark meta nobr noscript option picture q s
    samp select small source span strike strong sub sup td th time tt u var video wbr"""
_BLOCKS = frozenset(_BLOCK_NAMES.split())
_KNOWN = _BLOCKS.union(_OTHER_NAMES.split())
_NAMES = "|".join(sorted(_KNOWN))
_ATTRIBUTE = r"""\s+[\w:-]+\s*=\s*["'\w#/]"""

LOOKS_LIKE_HTML = (
    rf"(?i:</(?:{_NAMES}|style|script)>|<(?:{_NAMES})(?:{_ATTRIBUTE}[^<>]*|\s*/)>|<!doctype html)"
    r"|<(?:br|p|li|hr)>|\S<(?:BR|P)>|<(?:BR|P)>(?:\pL|<)"
)
"""For RE2. One capital tag is not enough, since `Boston Ridge <BR> said` names a share."""

ENTITY = r"&(?:[A-Za-z][A-Za-z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});"

_ENTITY = re.compile(f"&(?:amp;){{0,3}}{ENTITY[1:]}")  # exports often escape twice
# Nothing here reads past the next opening of its own kind, so time stays linear.
_TOKEN = re.compile(
    r"""<(?:
        (/?)([a-z][a-z0-9]*(?::[a-z]+)?)((?:[\s/](?:=\s*"[^"<]*"|[^<>])*+)?)>
        | !--(?:(?!<!--).)*?-->
        | (?:!doctype|!\[if|!\[endif|\?xml)[^<>]*>
    )""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_UNSEEN = re.compile(r"<(style|script|title)\b(?:(?!<\1).)*?</\1\s*>", re.IGNORECASE | re.DOTALL)
_CITES = re.compile(r"""type=["']?cite|gmail_quote""", re.IGNORECASE)
_BLANK_LINES = re.compile(r"\n\s*\n")
_WHITE = re.compile(r"\s+")


def decode_entities(text: str) -> str:
    """Only whole entities, so that `R&D;` and `?a=1&copy=2` stay as they are."""
    return _ENTITY.sub(lambda entity: _decoded(entity[0]), text)


@lru_cache(maxsize=4096)
def _decoded(entity: str) -> str:
    decoded = unescape("&" + entity[entity.rfind(";", 0, -1) + 1 :].removeprefix("&"))
    # Of an unknown name, such as `&notes;`, `unescape` would decode the start.
    return entity.replace("&amp;", "&") if len(decoded) > 2 else decoded


def drop_tags(text: str) -> str:
    """For text with some HTML in it. Its own line breaks stay, as do `<XON>` and `a<b and c>d`."""
    return _convert(text, is_page=False, quotes=_CITES)


def page_text(html: str, marks_quotes: bool = False) -> str:
    """As a browser lays it out. `marks_quotes` takes each `blockquote` for a quoted reply."""
    return _convert(html, is_page=True, quotes=re.compile("") if marks_quotes else None)


def _convert(html: str, is_page: bool, quotes: re.Pattern[str] | None) -> str:
    first, *rest = _TOKEN.split(_UNSEEN.sub("", html))
    done: list[str] = []
    pieces = [_WHITE.sub(" ", first) if is_page else first]
    quote_depth = pre_depth = 0

    def end_stretch() -> None:
        text = _tidy("".join(pieces), is_page)
        if text:
            done.append(marked("quoted reply", text) if quote_depth else text)
        pieces.clear()

    for closing, spelling, attributes, text in zip(*[iter(rest)] * 4, strict=True):
        name = (spelling or "").lower()
        if not is_page and spelling and not _is_tag(name, attributes):
            pieces.append(f"<{closing}{spelling}{attributes}>")
        elif name == "br":
            pieces.append("" if not is_page and text.startswith(("\n", "\r\n")) else "\n")
        elif name in ("td", "th"):
            pieces.append(" ")
        elif name in _BLOCKS:
            pieces.append("\n\n")
            if name == "pre":
                pre_depth = max(0, pre_depth + (-1 if closing else 1))
            elif name == "blockquote" and quote_depth:
                if closing and quote_depth == 1:
                    end_stretch()
                quote_depth += -1 if closing else 1
            elif name == "blockquote" and not closing and quotes and quotes.search(attributes):
                end_stretch()
                quote_depth = 1
        pieces.append(_WHITE.sub(" ", text) if is_page and not pre_depth else text)
    end_stretch()
    return "\n\n".join(done)


def _is_tag(name: str, attributes: str) -> bool:
    is_known = name in _KNOWN or ":" in name  # as in Word's `<o:p>`
    return is_known and ("=" in attributes or not attributes.strip("/ \t\r\n"))


def _tidy(text: str, is_page: bool) -> str:
    if is_page:
        text = "\n".join(" ".join(line.split()) for line in unescape(text).split("\n"))
    return _BLANK_LINES.sub("\n\n", text).strip()
