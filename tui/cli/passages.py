"""The corpus's own text at a terminal: listed passages, context lines and whole articles."""

from collections.abc import Iterator, Sequence

from salton.core.analysis import results
from salton.core.analysis.lookup.highlight import Highlighter
from salton.tui.cli.layout import ACCENT, BOLD, DIM, Cell, Column, Mark, Marked, Page, styled
from salton.tui.formats.captions import citation, details

_TOPIC_HIT = f"{BOLD};{ACCENT}"
_EXCERPT_LINES = 3
_INDENT = 2


def listing(
    page: Page, passages: Sequence[results.Passage], hits: Highlighter | None
) -> Iterator[str]:
    """Each passage under its source: an excerpt around its hits, or without `hits` all of it."""
    for position, passage in enumerate(passages):
        if position:
            yield ""
        yield from page.wrap(styled(citation(passage), BOLD))
        if hits is None:
            yield from page.wrap(_one_line(passage.text), _INDENT)
        else:
            yield from page.wrap(_excerpt(passage.text, hits, page.width), _INDENT, _EXCERPT_LINES)
        yield from page.flow((styled(fact, DIM) for fact in _facts(passage)), _INDENT)


def context(page: Page, lines: Sequence[results.Line]) -> Iterator[str]:
    dated = any(line.date for line in [*lines[:1], *lines[-1:]])
    columns = [Column("id", elastic=True), *[Column("date")] * dated]
    columns += [Column("before", right=True, elastic=True), Column("match", elastic=True)]
    rows: Iterator[list[Cell]] = (
        [
            styled(line.id, DIM),
            *[styled(line.date or "", DIM)] * dated,
            _one_line(line.left),
            styled(line.match, _TOPIC_HIT, line.right),
        ]
        for line in lines
    )
    return page.grid(columns, rows)


def articles(page: Page, articles: Sequence[results.Article]) -> Iterator[str]:
    for position, article in enumerate(articles):
        if position:
            yield from ("", page.paint(styled("─" * page.width, DIM)), "")
        yield from page.wrap(styled(citation(article), BOLD))
        for detail in details(article):
            yield from page.wrap(styled(detail, DIM))
        yield ""
        for line in article.text.strip().splitlines():
            yield from page.wrap(line) if line else [""]


def _excerpt(text: str, hits: Highlighter, width: int) -> Marked:
    """From the start if the first hit comes soon, and otherwise from a little before it."""
    text = _one_line(text)
    spans = hits.spans(text)
    marks = [Mark(start, end, _TOPIC_HIT if in_topic else BOLD) for start, end, in_topic in spans]
    first = next((span for span in spans if span.in_topic), spans[0] if spans else None)
    room = int(width * (_EXCERPT_LINES - 0.5))  # Wrapping wastes about half a line.
    earliest = min(first.start - width // 2, len(text) - room) if first else 0
    if first is None or earliest < width // 2:
        return Marked(text, marks)
    start = text.find(" ", earliest, first.start) + 1 or earliest
    return Marked(f"{text[: start - 1]}…{text[start:]}", marks).part(start - 1, len(text))


def _facts(passage: results.Passage) -> Iterator[str]:
    yield f"id {passage.id}"
    if passage.residual is not None:
        yield f"residual {passage.residual:.2f}"
    if passage.copies > 1:
        yield f"x{passage.copies}"
    yield f"reference {passage.reference}"


def _one_line(text: str) -> str:
    return " ".join(text.split())
