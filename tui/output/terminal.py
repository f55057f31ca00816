"""A presentation, laid out for a person at a terminal."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile, zip_longest

from salton.core.analysis import results
from salton.core.analysis.lookup.highlight import Highlighter
from salton.tui.output.bars import bar_text
from salton.tui.output.captions import SET_ASIDE, citation, details, text_to_excerpt
from salton.tui.output.page import Page
from salton.tui.output.presentation import (
    Block,
    Cell,
    Column,
    FullArticles,
    Paragraphs,
    Passages,
    Presentation,
    ScatterPlot,
    SideBySide,
    Span,
    Styled,
    Table,
    TermLists,
    plain,
    styled,
)
from salton.tui.output.raster import rasterise

_LIST_WIDTH = 26
_PLOT_HEIGHT = 18
_EXCERPT_LINES = 3
_INDENT = 2


def render(shown: Presentation, highlighter: Highlighter | None = None) -> Iterator[str]:
    """The lines to print. Whole articles have their own headings, so they get no caption."""
    page = Page.of_standard_output()
    sections = [_block(page, block, highlighter) for block in shown.blocks]
    if not any(isinstance(block, FullArticles) for block in shown.blocks):
        sections.insert(0, _paragraphs(page, [styled(shown.title, "bold"), *shown.facts]))
    return _spaced(sections)


def _block(page: Page, block: Block, highlighter: Highlighter | None) -> Iterator[str]:
    match block:
        case Table():
            return _table(page, block)
        case SideBySide():
            return _side_by_side(page, block)
        case TermLists():
            return _term_lists(page, block)
        case ScatterPlot():
            return (_regions if block.labels else _scatter_plot)(page, block)
        case Paragraphs():
            return _paragraphs(page, block.texts)
        case Passages():
            return _passages(page, block, highlighter)
        case FullArticles():
            return _articles(page, block.articles)


def _spaced(sections: Iterable[Iterator[str]]) -> Iterator[str]:
    """The sections that are not empty, with a blank line between each two."""
    gap: list[str] = []
    for lines in sections:
        if (first := next(lines, None)) is not None:
            yield from (*gap, first)
            yield from lines
            gap = [""]


def _paragraphs(page: Page, texts: Iterable[Cell]) -> Iterator[str]:
    return (line for text in texts for line in page.wrap(text))


def _table(page: Page, table: Table) -> Iterator[str]:
    if table.chart is None:
        return page.grid(table.columns, table.rows)
    values, at = list(table.chart.values), table.chart.position
    largest, width = max(map(abs, values), default=0), 10
    if at == len(table.columns):
        # At the end of the line, the bars take whatever room the labels leave.
        longest = max((len(plain(row[0])) for row in table.rows), default=0)
        width = 30 if longest < page.width - 60 else 8
        width = min(width, max(8, page.width - longest - 12 * len(table.columns)))
    bars = (styled(bar_text(v, largest, width), "muted" if v < 0 else "accent") for v in values)
    rows = ([*row[:at], bar, *row[at:]] for row, bar in zip(table.rows, bars, strict=True))
    return page.grid([*table.columns[:at], Column(""), *table.columns[at:]], rows)


def _side_by_side(page: Page, block: SideBySide) -> Iterator[str]:
    def grid(lists: Sequence[tuple[str, Sequence[Cell]]]) -> Iterator[str]:
        columns = [Column(label, elastic=True) for label, _ in lists]
        return page.grid(columns, zip_longest(*(cells for _, cells in lists), fillvalue=""))

    abreast, lists = page.width // _LIST_WIDTH, block.lists
    return _spaced(grid(lists[start : start + abreast]) for start in range(0, len(lists), abreast))


def _term_lists(page: Page, block: TermLists) -> Iterator[str]:
    yield from page.wrap(styled(block.title, "bold"))
    for number, (facts, terms) in enumerate(block.lists, 1):
        if number > 1:
            yield ""
        yield from page.wrap(Styled(f"{number:>2}  {facts}", [Span(4, 4 + len(facts), "muted")]))
        yield from page.flow((styled(term, "bold", f" {w:.2f}") for term, w in terms), indent=4)


def _scatter_plot(page: Page, plot: ScatterPlot) -> Iterator[str]:
    margin, x, y = 7, plot.x, plot.y
    across = page.width - margin
    ticks = [f"{y.max():.2f}", *[""] * (_PLOT_HEIGHT - 2), f"{y.min():.2f}"]
    for tick, line in zip(ticks, rasterise(plot, across, _PLOT_HEIGHT).lines, strict=True):
        yield f"{tick:>{margin - 2}} │{line}".rstrip()
    yield " " * (margin - 1) + "└" + "─" * across
    yield " " * margin + f"{x.min():<{across // 2}.2f}{x.max():>{across - across // 2}.2f}"
    yield from page.wrap(styled("--format csv lists every point.", "muted"))


def _regions(page: Page, plot: ScatterPlot) -> Iterator[str]:
    raster = rasterise(plot, page.width, max(_PLOT_HEIGHT, min(page.width // 4, 36)))
    for line in range(len(raster.lines)):
        yield "".join(
            page.paint(styled(text, "muted" if isinstance(kind, range) else "topic"))
            for text, kind in raster.pieces(line)
        ).rstrip()
    yield from page.wrap(styled("--themes --format csv lists every point.", "muted"))


def _passages(page: Page, block: Passages, highlighter: Highlighter | None) -> Iterator[str]:
    """Each passage under its source: an excerpt, or with no highlighter its whole text."""
    for position, passage in enumerate(block.passages):
        if position:
            yield ""
        yield from page.wrap(
            styled(citation(passage), "bold", f" · {SET_ASIDE}" * passage.set_aside)
        )
        if highlighter is None:
            yield from page.wrap(_one_line(passage.text), _INDENT)
        else:
            yield from page.wrap(
                _excerpt(text_to_excerpt(passage), highlighter, page.width), _INDENT, _EXCERPT_LINES
            )
        if block.remarks:
            yield from page.wrap(styled(block.remarks[position], "accent"), _INDENT)
        yield from page.flow((styled(fact, "muted") for fact in _facts(passage)), _INDENT)


def _articles(page: Page, articles: Sequence[results.Article]) -> Iterator[str]:
    for position, article in enumerate(articles):
        if position:
            yield from ("", page.paint(styled("─" * page.width, "muted")), "")
        yield from page.wrap(styled(citation(article), "bold"))
        for detail in details(article):
            yield from page.wrap(styled(detail, "muted"))
        yield ""
        for line in _dimmed_lines(article):
            yield from page.wrap(line) if line.text else [""]


def _dimmed_lines(article: results.Article) -> Iterator[Styled]:
    """Its lines, with what is set aside in the muted style."""
    spans: deque[Span] = deque()
    at = 0
    for paragraph, stretches in zip(article.paragraphs, article.stretches, strict=True):
        spans.extend(Span(at + start, at + end, "muted") for start, end, _ in stretches)
        at += len(paragraph)
    start = len(article.text) - len(article.text.lstrip())
    for line in article.text.strip().splitlines(keepends=True):
        while spans and spans[0].end <= start:
            spans.popleft()
        end = start + len(line.splitlines()[0])
        own = list(takewhile(lambda span: span.start < end, spans))  # noqa: B023
        yield Styled(article.text, own).slice(start, end)
        start += len(line)


def _excerpt(text: str, highlighter: Highlighter, width: int) -> Styled:
    """The text from a little before its first hit, or from its start if the hit is near that."""
    text = _one_line(text)
    spans = highlighter.spans(text)
    styles = [Span(start, end, "topic" if in_topic else "bold") for start, end, in_topic in spans]
    first = next((span for span in spans if span.in_topic), spans[0] if spans else None)
    room = int(width * (_EXCERPT_LINES - 0.5))  # Wrapping wastes about half a line.
    earliest = min(first.start - width // 2, len(text) - room) if first else 0
    if first is None or earliest < width // 2:
        return Styled(text, styles)
    start = text.find(" ", earliest, first.start) + 1 or earliest
    return Styled(f"{text[: start - 1]}…{text[start:]}", styles).slice(start - 1, len(text))


def _facts(passage: results.Passage) -> Iterator[str]:
    yield f"id {passage.id}"
    if passage.residual is not None:
        yield f"residual {passage.residual:.2f}"
    if passage.copies > 1:
        yield f"x{passage.copies}"
    yield f"reference {passage.reference}"


def _one_line(text: str) -> str:
    return " ".join(text.split())
