"""A cursor over a list of any length. Only the entries in view are ever read."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from salton.tui.explorer.drawing.cells import concat, fit
from salton.tui.explorer.widgets.canvas import Framed


class Scrollable(Framed):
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


class CursorList(Scrollable):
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
        """The `entry_height` lines of one entry."""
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

    def scroll_extent(self) -> tuple[float, float]:
        count = self.count()
        return (self._top / count, min(1, (self._top + self._shown) / count)) if count else (0, 1)

    def list_lines(self) -> Iterator[Text]:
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
            return concat("  ", line)
        pointer = ("▸ " if self.is_active else "› ") if is_first else "  "
        style = "selected" if self.is_active else ""
        return fit(concat(Text(pointer, "accent"), line, style=style), self.columns + 1)

    def _page(self, taken: int) -> int:
        return max(1, (self.rows - taken) // self.entry_height)
