"""A cursor over a list of any length. Only the entries in view are ever read."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from salton.tui.explorer.cells import fit, row
from salton.tui.explorer.panes.canvas import Framed
from salton.tui.explorer.panes.pane import Pane, R
from salton.tui.explorer.scene import Scene, Selection


class Scrolling(Framed):
    """Turns the keys that move up and down into `move`."""

    def move(self, steps: int) -> None:
        raise NotImplementedError

    @property
    def page(self) -> int:
        return max(1, self.rows - 1)

    def do_down(self) -> None:
        self.move(1)

    def do_up(self) -> None:
        self.move(-1)

    def do_page_down(self) -> None:
        self.move(self.page)

    def do_page_up(self) -> None:
        self.move(-self.page)


class Listing(Scrolling):
    cursor = _top = _shown = 0

    def __init__(self) -> None:
        super().__init__()
        self._drawn: dict[int, Sequence[Text]] = {}

    def redraw(self) -> None:
        self._drawn = {}
        super().redraw()

    def count(self) -> int:
        raise NotImplementedError

    def entry(self, position: int, width: int) -> Sequence[Text]:
        """Its `entry_height` lines."""
        raise NotImplementedError

    def above(self) -> list[Text]:
        return []

    def below(self) -> list[Text]:
        return []

    @property
    def entry_height(self) -> int:
        return 1

    @property
    def page(self) -> int:
        return self._page(len(self.above()) + len(self.below()))

    def move(self, steps: int) -> None:
        if abs(steps) > 1:
            self._top += steps
        self.cursor = max(0, min(self.cursor + steps, self.count() - 1))
        super().redraw()  # The entries themselves are as they were.

    def do_first(self) -> None:
        self.move(-self.count())

    def do_last(self) -> None:
        self.move(self.count())

    def extent(self) -> tuple[float, float]:
        count = self.count()
        return (self._top / count, min(1, (self._top + self._shown) / count)) if count else (0, 1)

    def listed(self) -> Iterator[Text]:
        above, below = self.above(), self.below()
        page = self._shown = self._page(len(above) + len(below))
        top = min(self._top, self.cursor, self.count() - page)
        self._top = max(top, self.cursor - page + 1, 0)
        yield from above
        positions = range(self._top, min(self._top + page, self.count()))
        self._drawn = {n: self._drawn.get(n) or self.entry(n, self.columns - 2) for n in positions}
        for position, lines in self._drawn.items():
            for number, line in enumerate(lines):
                yield self.entry_line(line, position == self.cursor, number == 0)
        if positions:
            room = self.rows - len(above) - len(below) - len(positions) * self.entry_height
            yield from [Text()] * room
        yield from below

    def entry_line(self, line: Text, is_selected: bool, is_first: bool) -> Text:
        if not is_selected or not (line or is_first):
            return row("  ", line)
        pointer = ("▸ " if self.is_active else "› ") if is_first else "  "
        style = "selected" if self.is_active else ""
        return fit(row(Text(pointer, "accent"), line, style=style), self.columns + 1)

    def _page(self, taken: int) -> int:
        return max(1, (self.rows - taken) // self.entry_height)


class ListPane(Listing, Pane[R]):
    """A pane that lists its answer, with the answer's notes beneath."""

    def selected(self, position: int) -> Selection | None:
        raise NotImplementedError

    def selection(self) -> Selection | None:
        if self.cursor < self.count():
            return self.selected(self.cursor)
        return self.unselected() if self.has_result else None

    def unselected(self) -> Selection | None:
        """An empty list of terms still has its topic's documents."""
        return Selection(self.subject)

    def notes(self) -> Sequence[str]:
        return getattr(self.answers.get("result"), "notes", ())

    def below(self) -> list[Text]:
        notes = self.prose(self.notes())
        return notes[: self.rows // 3] if self.count() else notes

    def content(self) -> Iterator[Text]:
        return self.listed()

    def arrived(self, before: Scene, selected: Selection | None) -> None:
        """The cursor stays where it was through a refit, and starts again on a new subject."""
        if before.exploration.subject != self.subject:
            self.cursor = 0
        self.move(0)
