"""Lists of passages: the documents beside a view, every match, and the marks."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rich.text import Text

from salton.core.analysis.lookup.listed import ListedDocuments
from salton.core.errors import SaltonError
from salton.core.wording import spells_date
from salton.tui.explorer.drawing.cells import concat, fit, highlighted, justify, text, truncate
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.list_pane import ListPane
from salton.tui.explorer.panes.pane import R
from salton.tui.explorer.state.exploration import Mark
from salton.tui.output.captions import SET_ASIDE, text_to_excerpt

if TYPE_CHECKING:
    from salton.core.analysis.lookup.highlight import Highlighter
    from salton.core.analysis.results import Passage

ONE_LINE_WIDTH = 88
"""The width from which a passage's source and its words share a line."""
DATED_LINE_WIDTH = 60
"""The same, where a date is all the source that there is."""
TAGS_WIDTH = 18
MIN_ROWS_FOR_TWO = 8
FIRST_SEARCH, FULL_SEARCH = 500, 3000
"""The characters of a passage that are searched for something to show."""
FAR_SEARCH = 100_000
"""In a longer passage, that search begins at the first likely hit within so many."""


class PassageList(ListPane[R]):
    _widest = 0
    _is_cited_by_date = False
    _sought: Sequence[range] = ()
    _held: "Passage | None" = None

    def passages(self) -> "Sequence[Passage | Mark]":
        raise NotImplementedError

    def source(self) -> Selection:
        """What the passages were listed for."""
        return Selection(self.subject)

    def listed(self) -> Sequence[object]:
        """One item for each entry."""
        return self.passages()

    def remark(self, passage: "Passage | Mark") -> Text:
        return Text()

    def count(self) -> int:
        return len(self.listed())

    def keep(self, passage: "Passage | None", documents: Sequence[range]) -> None:
        """Open the next list in the first of these ranges of `documents` that it has one from.

        Until the cursor moves, `passage` is what is selected, whether it is listed or not.
        """
        self._held, self._sought = passage, documents

    def receive(self, inputs: PaneInputs, outcome: dict[str, Any] | SaltonError) -> None:
        held, sought = self._held, self._sought
        super().receive(inputs, outcome)
        if isinstance(listed := self.listed(), ListedDocuments) and listed:
            self._is_cited_by_date = spells_date(listed[0].title or "", listed[0].date or "")
        self._held, self._sought = held if sought else None, ()
        if sought and isinstance(listed, ListedDocuments):
            found = (listed.position_of(each) for each in sought)
            self.cursor = next((each for each in found if each is not None), 0)

    def move(self, steps: int) -> None:
        self._held = None if steps else self._held
        super().move(steps)

    def selection(self) -> Selection | None:
        if self._held and self.has_result:
            return (super().selection() or self.source()).replace(passage=self._held)
        return super().selection()

    def selected(self, position: int) -> Selection:
        return self.source().replace(passage=self.passages()[position])

    def unselected(self) -> None:
        return None

    @property
    def entry_height(self) -> int:
        width = DATED_LINE_WIDTH if self._is_cited_by_date else ONE_LINE_WIDTH
        return 1 if self.columns >= width or self.rows < MIN_ROWS_FOR_TWO else 2

    def entry(self, position: int, width: int) -> list[Text]:
        passage = self.passages()[position]
        copies, residual = getattr(passage, "copies", 1), getattr(passage, "residual", None)
        is_roomy = width > 100 or (self.entry_height == 2 and width > 50)
        facts = concat(
            self.remark(passage),
            text(f" {SET_ASIDE}" * getattr(passage, "set_aside", False), "warning"),
            text(f" ×{copies:,}" if copies > 1 else "", "accent"),
            text("" if residual is None else f" {'residual ' * is_roomy}{residual:.2f}", "muted"),
        )
        source, highlighter = (
            citation(passage, self.inputs, is_roomy),
            self.results.get("highlighter"),
        )
        if self.entry_height == 2:
            return [justify(source, facts, width), snippet(passage, highlighter, width)]
        left = min(52, width * 2 // 5, self._citation_width(is_roomy))
        words = snippet(passage, highlighter, width - left - 3 - facts.cell_len)
        return [justify(concat(fit(source, left), "  ", words), facts, width)]

    def _citation_width(self, with_day: bool) -> int:
        """That of the longest in view, so that short ones leave their room to the text."""
        if not self._widest:
            passages = self.passages()
            in_view = range(self._top, min(self._top + self.rows, len(passages)))
            cited = (citation(passages[n], self.inputs, with_day) for n in in_view)
            self._widest = 2 + max(each.cell_len for each in cited)
        return self._widest

    def redraw(self) -> None:
        self._widest = 0
        super().redraw()

    def corner_label(self) -> str:
        return f"{self.cursor + 1:,} of {self.count():,}" if self.count() else ""


def citation(passage: "Passage | Mark", inputs: PaneInputs, with_day: bool) -> Text:
    """Its mark and tags, its date and its title. A title that only spells the date is left out."""
    is_marked = any(mark.reference == passage.reference for mark in inputs.exploration.marks)
    title, date = passage.title or passage.id, passage.date or ""
    if spells_date(title, date):
        title, date = date, ""
    date = date[: None if with_day else 4]
    date = "" if date in title else f"{date} "
    tags = dict.fromkeys(f"#{each.tag}" for each in inputs.tags.on(passage.reference))
    return concat(
        text("● " * is_marked, "mark"),
        truncate(" ".join(tags), TAGS_WIDTH, "mark"),
        " " * bool(tags),
        text(date, "muted"),
        truncate(title, 200, "accent"),
    )


def snippet(passage: "Passage | Mark", highlighter: "Highlighter | None", width: int) -> Text:
    """One line of a passage, around the first term that it was listed for, or the topic."""
    words = passage.text if isinstance(passage, Mark) else text_to_excerpt(passage)
    if highlighter and len(words) > FULL_SEARCH:
        start = highlighter.guess_start(words[:FAR_SEARCH])
        words = words[start - FIRST_SEARCH // 2 :] if start > FULL_SEARCH // 2 else words
    words = " ".join(words[:FULL_SEARCH].split())
    if highlighter is None:
        return truncate(words, width)
    marked = highlighted(words[:FIRST_SEARCH], highlighter)
    if len(words) > FIRST_SEARCH and not any(
        span.style == "term" and span.end < FIRST_SEARCH - width for span in marked.spans
    ):
        marked = highlighted(words, highlighter)
    hit = min(marked.spans, key=lambda span: (span.style != "term", span.start), default=None)
    if hit is None or marked[: hit.end].cell_len < width - 1:
        return truncate(marked[: 2 * width], width)
    earliest = max(0, hit.start - max(0, width - (hit.end - hit.start)) // 3)
    earliest = max(0, min(earliest, len(words) - width + 1))
    start = words.find(" ", earliest, hit.start) + 1 or hit.start
    return truncate(concat("…", marked[start : start + 2 * width]), width)
