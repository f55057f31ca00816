"""Each kind of result, laid out for a person at a terminal."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

import numpy as np

from salton.core.analysis import results
from salton.core.analysis.lookup.highlight import Highlighter
from salton.core.analysis.tabular import Tabular
from salton.tui.bars import bar_text
from salton.tui.cli import passages
from salton.tui.cli.layout import ACCENT, BOLD, DIM, Cell, Column, Mark, Marked, Page, styled
from salton.tui.formats.caches import Caches
from salton.tui.formats.captions import caption, label, megabytes, percent

_DENSITY = " ·∘•●"
_SHARED = "*"
_TOPIC_COLUMN = 26
_MAP_HEIGHT = 18


def view(result: Tabular, hits: Highlighter | None = None) -> Iterator[str]:
    page = Page.of_standard_output()
    if isinstance(result, results.Articles):
        yield from passages.articles(page, result.articles)
        return
    yield from _heading(page, result)
    body = _body(page, result, hits)
    if (first := next(body, None)) is not None:
        yield from ("", first)
        yield from body


def _heading(page: Page, result: Tabular) -> Iterator[str]:
    title, *facts = caption(result)
    yield from page.wrap(styled(title, BOLD))
    for fact in facts:
        yield from page.wrap(fact)


def _body(page: Page, result: Tabular, hits: Highlighter | None) -> Iterator[str]:
    match result:
        case results.Summary():
            for each in result.skipped:
                yield from page.wrap(styled(each.source, BOLD, f": {each.reason}"))
        case results.Keywords():
            yield from _keywords(page, result.keywords, "inside", "outside")
        case results.Contrast():
            yield from _keywords(page, result.keywords, "in A", "in B")
        case results.Components():
            yield from _components(page, result)
        case results.Comparison():
            yield from _comparison(page, result)
        case results.Documents(documents=listed) | results.Search(hits=listed):
            yield from passages.listing(page, listed, hits)
        case results.Context():
            yield from passages.context(page, result.lines)
        case results.Trend():
            yield from _trend(page, result)
        case results.Map():
            yield from _map(page, result)
        case results.Forms():
            yield from _forms(page, result)
        case Caches():
            yield from _caches(page, result)


def _keywords(
    page: Page, keywords: Sequence[results.Keyword], inside: str, outside: str
) -> Iterator[str]:
    largest = max((abs(each.weight) for each in keywords), default=0)
    columns = [Column("term", elastic=True), Column("weight", right=True), Column("")]
    columns += [Column(name, right=True) for name in (inside, "rate", outside, "rate")]
    if any(each.stability is not None for each in keywords):
        columns.append(Column("stability", right=True))

    def row(keyword: results.Keyword) -> Iterator[Cell]:
        shaky = keyword.stability is not None and keyword.stability < results.SHAKY
        yield styled(keyword.term, DIM) if shaky else keyword.term
        yield from (f"{keyword.weight:.3f}", _bar(keyword.weight, largest, 10))
        yield from (f"{keyword.inside:,}", percent(keyword.inside_rate))
        yield from (f"{keyword.outside:,}", percent(keyword.outside_rate))
        if keyword.stability is not None:
            yield f"{'shaky ' * shaky}{keyword.stability:.0%}"

    return page.grid(columns, (list(row(each)) for each in keywords))


def _components(
    page: Page, result: results.Components, shared: Sequence[str] = ()
) -> Iterator[str]:
    for number, component in enumerate(result.components, 1):
        facts = f"{component.variance:.2%} of the variance"
        if component.eliminated is not None:
            facts += f" · {component.eliminated:,} of {result.terms:,} terms safely eliminated"
        if number > 1:
            yield ""
        yield from page.wrap(Marked(f"{number:>2}  {facts}", [Mark(4, 4 + len(facts), DIM)]))
        terms = (
            styled(each.term + _SHARED * (each.term in shared), BOLD, f" {each.weight:.2f}")
            for each in component.terms
        )
        yield from page.flow(terms, indent=4)


def _comparison(page: Page, result: results.Comparison) -> Iterator[str]:
    lists = [each for each in result.topics if isinstance(each, results.Keywords)]
    across = page.width // _TOPIC_COLUMN
    for start in range(0, len(lists), across):
        yield from [""] * bool(start)
        yield from _side_by_side(page, lists[start : start + across], result)
    for position, each in enumerate(result.topics):
        if isinstance(each, results.Components):
            yield from [""] * bool(position)
            yield from page.wrap(styled(label(each, result), BOLD))
            yield from _components(page, each, result.shared)
    if result.shared:
        yield from ("", page.paint(styled(f"{_SHARED} shared", DIM)))


def _side_by_side(
    page: Page, lists: Sequence[results.Keywords], comparison: results.Comparison
) -> Iterator[str]:
    def cell(keyword: results.Keyword | None) -> Cell:
        if keyword is None:
            return ""
        shared = keyword.term in comparison.shared
        text = f"{keyword.weight:6.3f} {keyword.term}{_SHARED * shared}"
        return styled(text, ACCENT) if shared else text

    columns = [Column(label(each, comparison), elastic=True) for each in lists]
    ranks = zip_longest(*(each.keywords for each in lists))
    return page.grid(columns, ([cell(keyword) for keyword in rank] for rank in ranks))


def _trend(page: Page, result: results.Trend) -> Iterator[str]:
    """With no topic every share is 100%, so the bars show the bins' sizes."""
    heights = [each.share if result.topic else each.documents for each in result.bins]
    largest = max(heights, default=0)
    longest = max((len(each.label) for each in result.bins), default=0)
    cells = 30 if longest < page.width - 60 else 8
    figures = [Column(name, right=True) for name in ("matches", "documents", "share")]
    rows: Iterator[list[Cell]] = (
        [
            each.label,
            f"{each.matches:,}",
            f"{each.documents:,}",
            percent(each.share) if each.documents else "",
            _bar(height, largest, cells),
        ]
        for each, height in zip(result.bins, heights, strict=True)
    )
    return page.grid([Column(result.by, elastic=True), *figures, Column("")], rows)


def _map(page: Page, result: results.Map) -> Iterator[str]:
    """Marks grow with the logarithm of the documents under them."""
    margin = 7
    across = page.width - margin
    counts, y, x = np.histogram2d(result.y, result.x, bins=(_MAP_HEIGHT, across))
    levels = np.ceil(np.log1p(counts) / np.log1p(max(counts.max(), 1)) * (len(_DENSITY) - 1))
    ticks = [f"{y[-1]:.2f}", *[""] * (_MAP_HEIGHT - 2), f"{y[0]:.2f}"]
    for tick, row in zip(ticks, levels.astype(int)[::-1], strict=True):
        yield f"{tick:>{margin - 2}} │{''.join(_DENSITY[level] for level in row)}".rstrip()
    yield " " * (margin - 1) + "└" + "─" * across
    yield " " * margin + f"{x[0]:<{across // 2}.2f}{x[-1]:>{across - across // 2}.2f}"
    yield from page.wrap(styled("--format csv lists every point.", DIM))


def _forms(page: Page, result: results.Forms) -> Iterator[str]:
    columns = [Column("form", elastic=True), Column("documents", right=True), Column("in use")]
    rows = (
        [each.form, f"{each.documents:,}", "yes" if each.used else "no"] for each in result.forms
    )
    return page.grid(columns, rows)


def _caches(page: Page, result: Caches) -> Iterator[str]:
    sizes = [Column("articles", right=True), Column("size", right=True)]
    columns = [Column("name"), *sizes, Column("source")]
    rows = (
        [each.name, f"{each.articles:,}", megabytes(each.bytes), each.source]
        for each in result.caches
    )
    return page.grid(columns, rows)


def _bar(value: float, largest: float, cells: int) -> Marked:
    return styled(bar_text(value, largest, cells), DIM if value < 0 else ACCENT)
