"""A web page's main text, without its menus."""

import re
import warnings

from salton.core.sources.disk.encoding import decode_declared
from salton.core.sources.disk.files import failing_as
from salton.core.sources.document import Document
from salton.core.sources.source import ReadOptions

with warnings.catch_warnings(action="ignore"):  # about proxies, for downloads that are never made
    import trafilatura

_CHARSET = re.compile(rb"""<meta[^>]{,200}charset=["']?([\w-]+)""", re.IGNORECASE)
# Only a date that the page states outright: a wider search finds copyright years.
_DATE_SEARCH = {"extensive_search": False, "original_date": True}


def read(data: bytes, options: ReadOptions) -> Document:
    declared = _CHARSET.search(data, 0, 4096)
    page = decode_declared(data, options.encoding or (declared and declared[1].decode()))
    if not re.search("<html", page, re.IGNORECASE):
        page = f"<html><body>{page}</body></html>"  # the tag is optional, but not to the library
    with failing_as("not a web page"):
        found = trafilatura.bare_extraction(
            page,
            with_metadata=True,
            include_comments=False,
            prune_xpath="//nav",
            date_extraction_params=_DATE_SEARCH,
        )
    if found is None or isinstance(found, dict):
        return Document("")
    return Document(re.sub(r"\s*\n\s*", "\n\n", found.text or ""), found.title, found.date)
