"""The whole article, opened at a paragraph, with the topic and its terms highlighted."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from rich.text import Text

from salton import core
from salton.core.errors import SaltonError
from salton.core.request import Request
from salton.core.wording import amount, spells_date
from salton.tui.explorer.background.jobs import CatchErrors, Jobs, RequestBuilder
from salton.tui.explorer.drawing.cells import concat, join_dotted, text, truncate, wrap
from salton.tui.explorer.panes.article_layout import (
    ArticleLayout,
    Block,
    CountHits,
    LoadArticle,
    ink,
    piece_at,
)
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.pane import Pane
from salton.tui.explorer.state.exploration import Mark
from salton.tui.explorer.widgets.lists import Scrollable
from salton.tui.output.captions import SET_ASIDE
from salton.tui.safe_text import printable

if TYPE_CHECKING:
    from salton.core.analysis.results import Passage
    from salton.core.analysis.tabular import Tabular

MAX_LINE_WIDTH = 100
"""Longer lines are hard to read."""
CURRENT = "reverse"
BLOCKS_KEPT = 64


class Position(NamedTuple):
    """A line of a block, or a hit in it."""

    block: int
    number: int


class Reader(Scrollable, Pane[None]):
    hints = (
        "next_hit: next hit",
        "right: next document",
        "mark",
        "tag",
        "close: back",
        "similar: more like this",
        "hide: ignore",
        "details",
    )

    def __init__(self) -> None:
        super().__init__()
        self._top = self._hit = Position(0, 0)
        self._opened: Passage | Mark | None = None
        self._is_untouched = True
        self.sought_place: int | None = None
        """The `place` at which the next article is to open."""
        self._wrapped: dict[tuple[int, int, int], list[Text]] = {}

    def other_jobs(self) -> Jobs:
        chosen = self.inputs.selection
        if chosen is None or chosen.passage is None:
            return {}
        ask = RequestBuilder(self.exploration, chosen.subject)
        return {
            "article": CatchErrors(LoadArticle(chosen.passage.key)),
            "hits": CatchErrors(ask.highlighter(chosen.search_terms, chosen.query)),
            "related": CatchErrors(ask.highlighter(chosen.terms)),
        }

    def follow_ups(self) -> Jobs:
        if self.article_layout and (highlighter := self._highlighter("hits")):
            return {"counts": CountHits(self.article_layout, highlighter)}
        return {}

    @property
    def article_layout(self) -> ArticleLayout | None:
        found = self.results.get("article")
        return found if isinstance(found, ArticleLayout) else None

    @property
    def _blocks(self) -> list[Block]:
        return self.article_layout.blocks if self.article_layout else []

    @property
    def place(self) -> int | None:
        """Where the user is reading, by `ink`: at the current hit, or the current block's top."""
        page = [each for each in self._page() if each[0].block == self._hit.block]
        if not page:
            return None
        at_hit = (at for at, line in page if any(span.style == CURRENT for span in line.spans))
        block, number = next(at_hit, page[0][0])
        before = [each.text for each in self._blocks[:block]]
        return sum(map(ink, [*before, *(line.plain for line in self._lines(block)[:number])]))

    def export(self) -> "Request[Tabular] | None":
        if not self.article_layout:
            return None
        return Request.of(core.Corpus.show, self.article_layout.article.key)

    def selection(self) -> Selection | None:
        """The paragraph with the bar beside it, which follows the hits and the scrolling."""
        if self.is_waiting:
            return self.inputs.selection
        chosen = self.shown_inputs.selection
        if not (chosen and self._opened and (article_layout := self.article_layout)):
            return chosen
        paragraph = article_layout.blocks[self._hit.block].paragraph
        if paragraph == self._opened.paragraph:
            return chosen
        return chosen.replace(passage=article_layout.passage(paragraph))

    def result_arrived(self, before: PaneInputs, selected: Selection | None) -> None:
        self._wrapped.clear()
        self._opened = None
        self._top = self._hit = Position(0, 0)

    def receive_follow_ups(self, outcome: dict[str, Any] | SaltonError) -> None:
        super().receive_follow_ups(outcome)
        self._open()
        counts, block = self.results.get("counts"), self._hit.block
        if counts and self._is_untouched and not counts[block] and self.article_layout:
            blocks = self._blocks
            later = next((n for n in range(block, len(counts)) if counts[n]), block)
            if blocks[later].paragraph == blocks[block].paragraph:
                self._go_to(Position(later, 0))

    def move(self, steps: int) -> None:
        if not self._open():
            return
        self._is_untouched = False
        self._top = self._clamped(self._shifted(self._top, steps))
        shown = [position.block for position, line in self._page() if line]
        if shown and self._hit.block not in shown:
            self._hit = Position(shown[0] if self._hit.block < shown[0] else shown[-1], -1)
        self.redraw()

    def do_first(self) -> None:
        self._top = Position(0, 0)
        self.move(0)

    def do_last(self) -> None:
        if self.article_layout and self._open():
            last = len(self._blocks) - 1
            self._top = Position(last, len(self._lines(last)) - 1)
            self.move(0)

    @property
    def page(self) -> int:
        return max(1, self._height - 1)

    def heading(self) -> Text | str:
        if not (chosen := self.shown_inputs.selection) or not (passage := chosen.passage):
            return "Reader"
        title = passage.title or passage.id
        return passage.date if passage.date and spells_date(title, passage.date) else title

    def corner_label(self) -> str:
        counts = self.results.get("counts")
        if not counts or not (total := sum(counts)):
            return ""
        block, number = self._hit
        if not 0 <= number < counts[block]:
            return amount(total, "hit")
        return f"hit {sum(counts[:block]) + number + 1:,} of {total:,}"

    def footer(self) -> Text | str:
        chosen = self.selection()
        if not (self.article_layout and chosen and chosen.passage):
            return super().footer()
        reference, total = chosen.passage.reference, len(self.article_layout.article.paragraphs)
        is_marked = any(mark.reference == reference for mark in self.exploration.marks)
        place = f"paragraph {chosen.passage.paragraph + 1:,} of {total:,}"
        kinds = ", ".join(
            dict.fromkeys(each.kind for each in self._blocks[self._hit.block].set_aside)
        )
        return join_dotted(
            text(place, "muted"),
            text("● marked" * is_marked, "mark"),
            text(kinds and f"{SET_ASIDE}: {kinds}", "muted"),
        )

    def scroll_extent(self) -> tuple[float, float]:
        if not self.article_layout or not (page := self._page()):
            return 0, 1
        (first, _), (last, _), count = page[0], page[-1], len(self._blocks)
        start = first.block + first.number / len(self._lines(first.block))
        end = last.block + (last.number + 1) / len(self._lines(last.block))
        return start / count, end / count

    def content(self) -> Iterator[Text]:
        if not (self.article_layout and self._open()):
            yield from self._marked_text()
            return
        article, blocks = self.article_layout.article, self._blocks
        fields = (f"{name} {_field_text(value)}" for name, value in article.fields.items())
        title = article.title or article.id
        date = None if spells_date(title, article.date or "") else article.date
        source = f"id {article.id}" if article.id != title else article.source
        facts = join_dotted(date, *islice(fields, 20), source, style="muted")
        yield concat(" ", truncate(facts, self.columns - 1))
        yield from [self._tags_line()] * (self.rows - self._height - 1)
        for position, line in self._page():
            is_current = blocks[position.block].paragraph == blocks[self._hit.block].paragraph
            yield concat(text("▎" if is_current and line else " ", "accent"), line)

    def _tags_line(self) -> Text:
        """The tags and notes of the current paragraph and of its article."""
        chosen = self.selection()
        entries = self.inputs.tags.on(chosen.passage.reference) if chosen and chosen.passage else []
        shown = (
            concat(text(f"#{e.tag}", "mark"), text(" ".join(["", *e.note.split()])))
            for e in entries
        )
        return concat(" ", truncate(Text("  ").join(shown), self.columns - 1))

    def _marked_text(self) -> Iterator[Text]:
        """The text that a mark saved, for when its article has changed or gone."""
        chosen, error = self.shown_inputs.selection, self.results.get("article")
        if error and chosen and chosen.passage:
            yield from self.paragraphs([str(error), ""], "warning")
            yield from self.paragraphs([chosen.passage.text[: self.columns * self.rows]], "")

    def _open(self) -> bool:
        """Go to the selected passage, if it is not the one that was last opened."""
        chosen = self.shown_inputs.selection
        if not (self.article_layout and chosen and chosen.passage):
            return False
        if chosen.passage != self._opened:
            self._opened, self._is_untouched = chosen.passage, True
            block = self.article_layout.block_of(chosen.passage.paragraph)
            self._top = self._clamped(self._shifted(Position(block, 0), -min(3, self._height // 5)))
            self._go_to(Position(block, self._first_hit(self._blocks[block].reflowed())))
        if (place := self.sought_place) is not None:
            self.sought_place, self._is_untouched = None, False
            self._show_place(place)
        return True

    def _show_place(self, place: int) -> None:
        block, within = piece_at((each.text for each in self._blocks), place)
        plain = self._blocks[block].reflowed().text
        ends = [ink(plain[: span.end]) for span in self._spans("hits", plain)]
        line, _ = piece_at((each.plain for each in self._lines(block)), within)
        self._hit = Position(block, bisect_right(ends, within))
        self._top = self._clamped(self._shifted(Position(block, line), -min(3, self._height // 5)))

    def _first_hit(self, block: Block) -> int:
        """Own text comes before text that is set aside, and a listed term before the topic."""
        spans = self._spans("hits", block.text)
        ranks = [(block.is_set_aside(span.start), span.in_topic) for span in spans]
        return ranks.index(min(ranks)) if ranks else 0

    def step_hit(self, direction: int) -> None:
        counts = self.results.get("counts")
        if not counts or not any(counts) or not self._open():
            return
        block, number = self._hit.block, self._hit.number + direction
        while not 0 <= number < counts[block]:
            block = (block + direction) % len(counts)
            number = 0 if direction > 0 else counts[block] - 1
        self._is_untouched = False
        self._go_to(Position(block, number))

    def _go_to(self, hit: Position) -> None:
        self._hit = hit
        lines = enumerate(self._lines(hit.block))
        holding = (n for n, line in lines if any(span.style == CURRENT for span in line.spans))
        position = Position(hit.block, next(holding, 0))
        if position not in dict(self._page()[:-1]):
            self._top = self._clamped(self._shifted(position, -(self._height // 3)))
        self.redraw()

    @property
    def _height(self) -> int:
        return max(1, self.rows - 2)

    def _page(self) -> list[tuple[Position, Text]]:
        return list(islice(self._from(self._top), self._height))

    def _from(self, start: Position) -> Iterator[tuple[Position, Text]]:
        for block in range(start.block, len(self._blocks)):
            for number, line in enumerate(self._lines(block)):
                if (block, number) >= start:
                    yield Position(block, number), line

    def _shifted(self, position: Position, steps: int) -> Position:
        if steps >= 0:
            return [position, *dict(islice(self._from(position), steps + 1))][-1]
        block = position.block
        number = min(position.number, len(self._lines(block))) + steps
        while number < 0 < block:
            block -= 1
            number += len(self._lines(block))
        return Position(block, max(0, number))

    def _clamped(self, top: Position) -> Position:
        """Move `top` up if needed, so that the last page is a full one."""
        shown = sum(1 for _ in islice(self._from(top), self._height))
        return self._shifted(top, shown - self._height) if shown < self._height else top

    def _lines(self, block: int) -> list[Text]:
        """A block's lines, and the blank one that follows it."""
        width = min(self.columns - 1, MAX_LINE_WIDTH)
        key = block, width, self._hit.number if self._hit.block == block else -1
        if key not in self._wrapped and self.article_layout:
            if len(self._wrapped) > BLOCKS_KEPT:
                self._wrapped.clear()
            _, plain, set_aside = self._blocks[block].reflowed()
            marked = Text(printable(plain, keep_newlines=True))
            for stretch in set_aside:
                marked.stylize("set_aside", stretch.start, stretch.end)
            for span in self._spans("related", plain):
                marked.stylize("related", span.start, span.end)
            for number, span in enumerate(self._spans("hits", plain)):
                marked.stylize("topic" if span.in_topic else "term", span.start, span.end)
                if number == key[2]:
                    marked.stylize(CURRENT, span.start, span.end)
            is_last = block == len(self._blocks) - 1
            self._wrapped[key] = wrap(marked, width) + [Text()] * (not is_last)
        return self._wrapped[key]

    def _highlighter(self, name: str) -> Any:
        """None if the topic is half typed or wrong: a mark can be read all the same."""
        found = self.results.get(name)
        return None if isinstance(found, SaltonError) else found

    def _spans(self, name: str, plain: str) -> list[Any]:
        highlighter = self._highlighter(name)
        return list(highlighter.spans(plain)) if highlighter else []


def _field_text(value: str | list[str]) -> str:
    return (value if isinstance(value, str) else ", ".join(value))[:200]
