"""The text of a PDF, in paragraphs found from the places of its lines."""

import math
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from statistics import median
from threading import Lock

import pypdfium2
from pypdfium2.raw import FPDFText_GetCharIndexFromTextIndex

from salton.core.progress import checkpoint
from salton.core.set_aside import marked
from salton.core.sources.disk.files import Unreadable, failing_as
from salton.core.sources.document import Document
from salton.core.sources.formats.pdf_margins import Line, Page, find_running_lines
from salton.core.sources.source import ReadOptions

_PDFIUM = Lock()  # it is not safe in two threads, even on different files
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_SENTENCE_END = re.compile(r"""[.!?:。]["'”’)]?$""")
_SOFT_HYPHEN = re.compile("[\x02\ufffe]")
_ITEM = re.compile(r"\W|\w{1,3}[.)] |\d+ ")  # its later lines hang under its first
_FULL_LINE = 30  # characters; fewer make a heading or a table's cell
_INDENT = 8  # points


def read(data: bytes, options: ReadOptions) -> Document:
    with (
        _PDFIUM,
        failing_as("not a PDF, or damaged, or protected by a password"),
        closing(pypdfium2.PdfDocument(data)) as document,
    ):
        pages = [_page(page) for page in document]
    if not any(page.lines for page in pages):
        raise Unreadable("no text; a scan needs OCR first")
    return Document(_SOFT_HYPHEN.sub("", "".join(_flow(pages))).strip())


def _page(page: pypdfium2.PdfPage) -> Page:
    _, bottom, _, top = page.get_bbox()
    return Page(list(_lines(page)), bottom, top)


def _lines(page: pypdfium2.PdfPage) -> Iterator[Line]:
    checkpoint()
    with closing(page), closing(page.get_textpage()) as characters:
        for line in _LINE.finditer(characters.get_text_range()):
            first, last = (
                characters.get_charbox(
                    max(0, FPDFText_GetCharIndexFromTextIndex(characters, at)), loose=True
                )
                for at in (line.start(), line.end() - 1)
            )
            yield Line(line[0], first[0], last[2], first[1], last[1])


def _flow(pages: list[Page]) -> Iterator[str]:
    """The text of all pages. Running headers wait for the end of the paragraph that they cut."""
    running = find_running_lines(pages)
    bodies = [
        [line for at, line in enumerate(page.lines) if at not in places]
        for page, places in zip(pages, running, strict=True)
    ]
    later = iter([*filter(None, bodies), []][1:])
    waiting: list[str] = []
    ends = True
    for page, places, body in zip(pages, running, bodies, strict=True):
        middle = (page.top + page.bottom) / 2
        edges = [page.lines[at] for at in sorted(places)]
        waiting += [line.text for line in edges if line.first_bottom > middle]
        for line, next_ends in zip(body, _ends(body, next(later)) if body else [], strict=True):
            if ends and waiting:
                yield marked("running header", "\n".join(waiting)) + "\n\n"
                waiting.clear()
            ends = next_ends
            yield line.text + ("\n\n" if ends else " ")
        waiting += [line.text for line in edges if line.first_bottom <= middle]
    if waiting:
        yield marked("running header", "\n".join(waiting))


def _ends(lines: list[Line], next_page: list[Line]) -> Iterator[bool]:
    """For each line of a page, whether it ends a paragraph.

    A paragraph ends before a wide gap, or with a sentence that stops short of the margin or comes
    before an indent. It goes on in a new column or page if that starts in lower case, or if a full
    line stops in mid-sentence.
    """
    gaps = [above.last_bottom - below.first_bottom for above, below in pairwise(lines)]
    downward = sorted(gap for gap in gaps if gap > 1) or [0.0]
    spacing = downward[len(downward) // 4]
    margin = median(line.right for line in lines)
    following = [*lines[1:], next_page[0] if next_page else None]
    for line, gap, after in zip(lines, [*gaps, -math.inf], following, strict=True):
        is_short = line.right < margin - 2 * spacing
        ends_sentence = _SENTENCE_END.search(line.text) is not None
        if after is None:
            yield True
        elif gap < -spacing:
            is_cut = len(line.text) > _FULL_LINE and not (is_short or ends_sentence)
            yield not (after.text[0].islower() or is_cut)
        elif gap > 1.4 * spacing:
            yield not after.text[0].islower()
        else:
            is_indented = after.left > line.left + _INDENT and not _ITEM.match(line.text)
            yield ends_sentence and (is_short or is_indented)
