"""Downloads from news databases: many articles in one text, Word, RTF, PDF or HTML file."""

from collections.abc import Iterable
from dataclasses import replace

from salton.core.sources.disk.files import File, Unreadable
from salton.core.sources.document import Document
from salton.core.sources.formats import format_of
from salton.core.sources.formats.news import factiva, nexis
from salton.core.sources.source import ReadOptions


def articles_in(text: str) -> Document | list[Document]:
    """Those of a download, or none for any other text. A download of one is the whole file."""
    found = nexis.articles(text) or factiva.articles(text)
    return found[0] if len(found) == 1 and not found[0].problem else found


def read(data: bytes, options: ReadOptions) -> Document | Iterable[Document]:
    """For `--read-as nexis` and `factiva`, under which a file that is no download is an error."""
    unforced = replace(options, read_as=None)
    container = format_of(File("", data), True, unforced)
    if not container.many_articles:
        found = container.load().read(data, unforced)
        if articles := articles_in(found.text) if isinstance(found, Document) else found:
            return articles
    raise Unreadable("not a download of full articles from Nexis or Factiva")
