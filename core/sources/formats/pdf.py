"""The text of a PDF, in paragraphs found from the places of its lines."""

import math
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, pairwise
from statistics import median
from threading import Lock
from typing import NamedTuple

import pypdfium2
from pypdfium2.raw import FPDFText_GetCharIndexFromTextIndex

from salton.core.progress import checkpoint
from salton.core.sources.disk.files import Unreadable, failing_as
from salton.core.sources.document import Document
from salton.core.sources.source import ReadOptions

_PDFIUM = Lock()  # it is not safe in two threads, even on different files
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_SENTENCE_END = re.compile(r"""[.!?:。]["'”’)]?$""")
_SOFT_HYPHEN = re.compile("[\x02\ufffe]")


class _Line(NamedTuple):
    text: str
    right: float
    first_bottom: float
    last_bottom: float  # lower than the first, where PDFium has joined a hyphenated word


def read(data: bytes, options: ReadOptions) -> Document:
    with (
        _PDFIUM,
        failing_as("not a PDF, or damaged, or protected by a password"),
        closing(pypdfium2.PdfDocument(data)) as document,
    ):
        pages = [lines for page in document if (lines := list(_lines(page)))]
    if not pages:
        raise Unreadable("no text; a scan needs OCR first")
    openings = [*(lines[0].text for lines in pages[1:]), ""]
    text = "".join(chain.from_iterable(map(_paragraphs, pages, openings)))
    return Document(_SOFT_HYPHEN.sub("", text).strip())


def _lines(page: pypdfium2.PdfPage) -> Iterator[_Line]:
    checkpoint()
    with closing(page), closing(page.get_textpage()) as characters:
        for line in _LINE.finditer(characters.get_text_range()):
            first, last = (
                characters.get_charbox(
                    max(0, FPDFText_GetCharIndexFromTextIndex(characters, at)), loose=True
                )
                for at in (line.start(), line.end() - 1)
            )
            yield _Line(line[0], last[2], first[1], last[1])


def _paragraphs(lines: list[_Line], next_page: str) -> Iterator[str]:
    """Each line of a page, with what parts it from the next.

    A paragraph ends before a wide gap, or with a sentence that stops short of the margin. It
    goes on in a new column or page if that starts in lower case.
    """
    gaps = [above.last_bottom - below.first_bottom for above, below in pairwise(lines)]
    downward = sorted(gap for gap in gaps if gap > 1) or [0.0]
    spacing = downward[len(downward) // 4]
    margin = median(line.right for line in lines)
    following = [*(line.text for line in lines[1:]), next_page]
    for line, gap, after in zip(lines, [*gaps, -math.inf], following, strict=True):
        if gap < -spacing or gap > 1.4 * spacing:
            ends = not after[:1].islower()
        else:
            ends = line.right < margin - 2 * spacing and bool(_SENTENCE_END.search(line.text))
        yield line.text + ("\n\n" if ends else " ")
