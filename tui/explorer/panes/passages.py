"""Lists of passages: the documents beside a view, every match, and the marks."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from salton.tui.explorer.cells import apart, cut, fit, highlighted, row, text
from salton.tui.explorer.exploration import Mark
from salton.tui.explorer.panes.listing import ListPane
from salton.tui.explorer.panes.pane import R
from salton.tui.explorer.scene import Selection

if TYPE_CHECKING:
    from salton.core.analysis.lookup.highlight import Highlighter
    from salton.core.analysis.results import Passage

ONE_LINE = 88
"""The width from which a passage's source and its words share a line."""
FIRST_LOOK, SEARCHED = 500, 3000
"""The characters of a passage that are searched for something to show."""


class PassageList(ListPane[R]):
    def passages(self) -> "Sequence[Passage | Mark]":
        raise NotImplementedError

    def source(self) -> Selection:
        """What the passages were listed for."""
        return Selection(self.subject)

    def count(self) -> int:
        return len(self.passages())

    def selected(self, position: int) -> Selection:
        return self.source().but(passage=self.passages()[position])

    def unselected(self) -> None:
        return None

    @property
    def entry_height(self) -> int:
        return 1 if self.columns >= ONE_LINE else 2

    def entry(self, position: int, width: int) -> list[Text]:
        passage = self.passages()[position]
        copies, residual = getattr(passage, "copies", 1), getattr(passage, "residual", None)
        facts = row(
            text(f" ×{copies:,}" if copies > 1 else "", "accent"),
            text("" if residual is None else f" {residual:.2f}", "muted"),
        )
        source, highlighter = self.cited(passage, width > 50), self.answers.get("highlighter")
        if self.entry_height == 2:
            return [apart(source, facts, width), snippet(passage.text, highlighter, width)]
        left = width * 2 // 5 if width < 130 else 52
        words = snippet(passage.text, highlighter, width - left - 3 - facts.cell_len)
        return [apart(row(fit(source, left), "  ", words), facts, width)]

    def cited(self, passage: "Passage | Mark", with_day: bool) -> Text:
        is_marked = any(mark.reference == passage.reference for mark in self.exploration.marks)
        title = passage.title or passage.id
        date = (passage.date or "")[: None if with_day else 4]
        date = "" if date in title else f"{date} "
        return row(text("● " * is_marked, "mark"), text(date, "muted"), cut(title, 200, "accent"))

    def corner(self) -> str:
        return f"{self.cursor + 1:,} of {self.count():,}" if self.count() else ""


def snippet(words: str, highlighter: "Highlighter | None", width: int) -> Text:
    """One line of a passage, around the first sought term, or else the topic."""
    words = " ".join(words[:SEARCHED].split())
    if highlighter is None:
        return cut(words, width)
    marked = highlighted(words[:FIRST_LOOK], highlighter)
    if len(words) > FIRST_LOOK and not any(
        span.style == "term" and span.end < FIRST_LOOK - width for span in marked.spans
    ):
        marked = highlighted(words, highlighter)
    hit = min(marked.spans, key=lambda span: (span.style != "term", span.start), default=None)
    if hit is None or marked[: hit.end].cell_len < width - 1:
        return cut(marked[: 2 * width], width)
    earliest = max(0, hit.start - max(0, width - (hit.end - hit.start)) // 3)
    earliest = max(0, min(earliest, len(words) - width + 1))
    start = words.find(" ", earliest, hit.start) + 1 or hit.start
    return cut(row("…", marked[start : start + 2 * width]), width)
