"""BibTeX and BibLaTeX, with LaTeX's accents and commands turned into text."""

import logging
import re
from collections.abc import Iterator
from functools import lru_cache

from bibtexparser.entrypoint import parse_string
from bibtexparser.model import Entry, ParsingFailedBlock
from pylatexenc.latex2text import LatexNodes2Text

from salton.core.progress import checkpoint
from salton.core.sources.disk.files import failing_as
from salton.core.sources.document import Document
from salton.core.sources.formats.references.record import as_document, lines_of
from salton.core.sources.source import ReadOptions

for _library in ("bibtexparser", "pylatexenc"):  # they would print what is reported as skipped
    logging.getLogger(_library).setLevel(logging.CRITICAL)

_TAGS = {
    "title": "title",
    "abstract": "abstract",
    "year": "year date",
    "id": "key",
    "author": "author editor",
    "journal": "journal journaltitle booktitle",
    "keywords": "author_keywords keywords",
    "type": "entry_type",
    "doi": "doi",
    "language": "language",
    "publisher": "publisher",
    "url": "url",
}
_WANTED = frozenset(" ".join(_TAGS.values()).split())
# One command at a time, because exports leave % and $ bare, which LaTeX would not show.
_COMMAND = re.compile(
    r"""\\(?:[`'^"~=.] ?(?:\{[^{}]{,5}\}|\\?[a-zA-Z])|[cuvHkrdb](?: \\?[a-zA-Z]|\{[^{}]{,5}\})"""
    r"|(?P<word>[a-zA-Z]+)(?P<space> ?)|.)|[{}~]|---?|``|''",
    re.DOTALL,
)
_FORMULA = re.compile(r"(?<!\\)\$([^$\s]{,50}[\\_^=][^$]{,200}|[^$\s]{1,20})(?<!\\)\$(?!\d)")
_LATEX = LatexNodes2Text()


def read(data: bytes, options: ReadOptions) -> Iterator[Document]:
    with failing_as("not BibTeX, or damaged"):
        library = parse_string("\n".join(lines_of(data, options)))
    for block in library.blocks:
        checkpoint()
        line = (block.start_line or 0) + 1
        # A key or a field that comes twice is an error to LaTeX, but the entry is whole.
        whole = block.ignore_error_block if isinstance(block, ParsingFailedBlock) else block
        if whole is None:
            yield Document("", line=line, problem="a broken entry; check its braces")
        elif isinstance(whole, Entry):
            yield as_document(_record(whole), _TAGS, line)


def _record(entry: Entry) -> dict[str, list[str]]:
    record = {"key": [entry.key], "entry_type": [entry.entry_type.lower()]}
    for field in entry.fields:
        tag, value = field.key.lower(), " ".join(str(field.value).split())
        if tag in ("author", "editor"):
            value = re.sub(r" and (?![^{}]{,200}\})", ";", value)
        elif tag == "keywords" and ";" not in value:
            value = value.replace(",", ";")
        if tag in ("doi", "url"):
            record[tag] = [re.sub(r"[\\{}]", "", value)]
        elif tag in _WANTED and tag != "key":
            text = _COMMAND.sub(_as_text, _FORMULA.sub(r"\1", value))
            record[tag] = [" ".join(text.split())]
    return record


def _as_text(command: re.Match[str]) -> str:
    text = _translated(command[0].rstrip() or " ")
    if not text and "TeX" in command[0]:  # a logo
        return command[0][1:]
    # A space after \ss or \o only ends the command's name.
    return text if len(command["word"] or "") <= 2 and text else text + (command["space"] or "")


@lru_cache(maxsize=4096)
def _translated(command: str) -> str:
    if command in ("{", "}"):
        return ""
    try:
        return str(_LATEX.latex_to_text(command + "{}"))
    except Exception:  # the library fails in many ways on a command without its arguments
        return ""
