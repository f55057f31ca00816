"""A web page's main text, without its menus."""

import re
import warnings
from collections.abc import Iterable
from copy import deepcopy
from itertools import islice
from typing import Any

from lxml import etree, html

from salton.core.sources.disk.files import failing_as
from salton.core.sources.document import Document
from salton.core.sources.formats.markup import decode_markup
from salton.core.sources.formats.web.exports import exported
from salton.core.sources.formats.web.tree import parse_page
from salton.core.sources.source import ReadOptions

with warnings.catch_warnings(action="ignore"):  # about proxies, for downloads that are never made
    import trafilatura

# Only a date that the page states outright: a wider search finds copyright years.
_DATE_SEARCH = {"extensive_search": False, "original_date": True, "min_date": "1000-01-01"}
_IN_HEAD = ("meta", "title", "link")
_DATE_MARKUP = re.compile(r"dat[eu]|time|publi|posted|submit|created|byline|meta|info|author", re.I)
_DATE_LINE = re.compile(r"\s*(?:posted|publi|date|datum|updated|veröffentlicht|stand\b)", re.I)
_LINE_CHARACTERS = 200
_LINE_ELEMENTS = 20


def read(data: bytes, options: ReadOptions) -> Document | Iterable[Document]:
    page = decode_markup(data, options.encoding)
    with failing_as("not a web page"):
        tree = parse_page(page)
        if not options.read_as and (articles := exported(page, tree)):
            return articles
        about = trafilatura.extract_metadata(_metadata_only(tree), date_config=dict(_DATE_SEARCH))
        etree.strip_elements(tree, "nav", with_tail=False)
        found = trafilatura.bare_extraction(tree, include_comments=False)
    text = "" if found is None or isinstance(found, dict) else found.text or ""
    lines = filter(None, map(str.strip, text.split("\n")))
    return Document("\n\n".join(lines), about.title, about.date)


def _metadata_only(tree: Any) -> Any:
    """A copy without the prose, in which the library would take any date for the page's own."""
    page = html.Element("html")
    head, body = etree.SubElement(page, "head"), etree.SubElement(page, "body")
    walk = etree.iterwalk(tree, events=["start"], tag=etree.Element)
    for _, element in walk:
        if _is_metadata(element):
            walk.skip_subtree()
            copy = deepcopy(element)
            copy.tail = None
            (head if element.tag in _IN_HEAD else body).append(copy)
    return page


def _is_metadata(element: Any) -> bool:
    if element.tag in _IN_HEAD:
        return True
    if element.tag == "script":
        return "json" in element.get("type", "")
    names = " ".join(element.get(name, "") for name in ("class", "id", "itemprop"))
    is_marked = element.tag in ("h1", "time", "abbr") or _DATE_MARKUP.search(names)
    if not is_marked and not _DATE_LINE.match(element.text or ""):
        return False
    if next(islice(element.iter(), _LINE_ELEMENTS, None), None) is not None:
        return False
    return len(" ".join(element.text_content().split())) < _LINE_CHARACTERS
