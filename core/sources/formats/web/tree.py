"""HTML as a tree, and all the text that a browser would show of it."""

import re
from typing import Any

from lxml import etree, html

from salton.core.sources.formats.markup import LINE_BREAK, Layout, paragraphs

# libxml2 drops what follows these, which a browser shows.
_EARLY_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_BLOCKS = """p div li dt dd tr h1 h2 h3 h4 h5 h6 blockquote pre section article aside header footer
    figcaption caption table ul ol hr center address td th"""
_LAYOUTS: dict[str, Layout | str] = {
    **dict.fromkeys(_BLOCKS.split(), Layout.BLOCK),
    **dict.fromkeys(
        ("head", "script", "style", "template", "nav", "rt", "rp", "svg"), Layout.UNSEEN
    ),
    "br": LINE_BREAK,
}
_SHALLOW = 50
_DEEPEST = 150


def parse_page(page: str) -> Any:
    """The `html` element, with all the page's text however its tags are nested."""
    data = _EARLY_END.sub("", page).encode(errors="replace")
    settings = {"encoding": "utf-8", "huge_tree": True, "remove_comments": True, "remove_pis": True}
    root = etree.fromstring(data, html.HTMLParser(collect_ids=False, **settings))
    if root is None:
        return html.Element("html")
    if root.xpath("/*" * _DEEPEST):
        return etree.fromstring(data, html.HTMLParser(target=_ShallowTree(), **settings))
    return root


class _ShallowTree:
    """Builds a tree in which tags that are never closed do not nest without end.

    libxml2 stops reading at some depth, without a word. Browsers flatten such a page too.
    """

    def __init__(self) -> None:
        self._builder = etree.TreeBuilder(parser=html.HTMLParser())
        self._open: list[tuple[int, str]] = []  # each with its depth in the page
        self._depth = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) >= _DEEPEST and (tag in _LAYOUTS or len(self._open) >= 2 * _DEEPEST):
            while len(self._open) > _SHALLOW:
                self._builder.end(self._open.pop()[1])
        self._depth += 1
        tag = tag if tag.isalnum() else "span"  # the builder takes only names that XML allows
        self._open.append((self._depth, tag))
        self._builder.start(tag, {k: _legal(v) for k, v in attributes.items() if k.isalpha()})

    def end(self, _: str) -> None:
        if self._open and self._open[-1][0] == self._depth:
            self._builder.end(self._open.pop()[1])
        self._depth -= 1

    def data(self, text: str) -> None:
        if self._open:
            self._builder.data(_legal(text))

    def close(self) -> Any:
        return self._builder.close()


def _legal(text: str) -> str:
    return re.sub("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", text)


def visible_paragraphs(element: Any) -> list[str]:
    return paragraphs(element, lambda each: _LAYOUTS.get(each.tag, Layout.INLINE))
