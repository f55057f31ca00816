"""Keywords down, and periods or a field's values across, shaded by weight."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.text import Text

from salton import core
from salton.core.options import GRID_K, MAX_K
from salton.core.query.syntax import all_of, exact
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.analyses.grid import baseline, heaviest, ticks
from salton.tui.explorer.drawing.cells import (
    concat,
    fit,
    flow,
    join_labels,
    short_percent,
    text,
    truncate,
    truncate_start,
    wrap,
)
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.list_pane import ListPane
from salton.tui.explorer.state.exploration import Exploration, Filter
from salton.tui.explorer.views.view import View, first_grouping, groupings
from salton.tui.output.captions import keyword_label
from salton.tui.output.shades import shade

if TYPE_CHECKING:
    from salton.core.analysis.keywords.grid import GridRow, Group, KeywordGrid

_NAMED_WIDTH = 14
"""The least width of a column whose label must be read: a field's value."""
_WIDEST = 22
_GAP = re.compile("[./_@-]")
_LAST_PART = re.compile(f"(.+{_GAP.pattern})(.+)")


class GridView(ListPane["KeywordGrid"], View["KeywordGrid"]):
    view_name = "grid"
    shows = "Each period's or group's keywords. A heavier shade is a stronger keyword"
    menu_title = "Keywords by"
    hints = (
        "breakdown: by…",
        "right: column",
        "open: documents",
        "hide",
        "more",
        "export",
        "topic",
    )
    min_width = None

    def __init__(self) -> None:
        super().__init__()
        self._column = self._label_width = 0
        self._layout: tuple[object, object, Sequence[GridRow]] = None, None, ()

    @classmethod
    def first_arguments(cls, inputs: PaneInputs) -> tuple[str, ...]:
        return first_grouping(inputs)

    @classmethod
    def variants(cls, inputs: PaneInputs) -> Mapping[str, tuple[str, ...]]:
        return groupings(inputs)

    def request(self) -> "Request[KeywordGrid]":
        return self.ask(core.Corpus.keywords_by, self.ask.topic, self.argument(0, "date"), self._k)

    def count(self) -> int:
        return len(self._rows)

    def selected(self, position: int) -> Selection:
        row, group = self._rows[position], self.groups[self._column]
        keyword = row.cells.get(self._column) or row.cells[row.peak]
        label, term = join_labels(keyword.label, group.label), exact(keyword.term)
        return Selection(
            self.subject,
            label,
            keyword.term,
            tuple(each.term for each in group.keywords),
            zoom=Filter(label, all_of(term, group.query)),
            query=all_of(self.subject.topic, term),
            within=group.query,
        )

    def result_arrived(self, before: PaneInputs, selected: Selection | None) -> None:
        self._column = max(0, min(self._column, len(self.groups) - 1))
        self._label_width = 1 + max((cell_len(each.label) for each in self.groups), default=0)
        old, new = before.exploration.place, self.shown_inputs.exploration.place
        if not old.subject.is_like(new.subject) or old.arguments[:1] != new.arguments[:1]:
            self._column = self.cursor = 0
        super().result_arrived(before, selected)
        self._find_shade()

    def do_left(self) -> None:
        self._move_column(-1)

    def do_right(self) -> None:
        self._move_column(1)

    def do_more(self) -> Exploration:
        return self._with_k(self._k + 1)

    def do_fewer(self) -> Exploration:
        return self._with_k(self._k - 1)

    def move(self, steps: int) -> None:
        """Up and down, the cursor stays on shaded cells: it follows the staircase."""
        super().move(steps)
        if steps:
            self._find_shade()
        self.redraw()

    def _find_shade(self) -> None:
        if self.count():
            shaded = (place for place in self._rows[self.cursor].cells if place in self._in_view)
            self._column = min(shaded, key=lambda place: abs(place - self._column))

    def heading(self) -> str:
        by = f"by {self.result.by}" if self.has_result else ""
        return join_labels("Keywords", self.subject.topic, by)

    def corner_label(self) -> str:
        shown, count = self._in_view, len(self.groups)
        return f"{shown.start + 1}–{shown.stop} of {count}" if len(shown) < count else ""

    def summary(self) -> str:
        return baseline(self.result)

    def above(self) -> list[Text]:
        if not self.groups:
            return []
        (term, width), shown = self._widths, self._in_view
        labels = [self.groups[place].label for place in shown]
        if self.result.is_calendar:
            return [concat(" " * (term + 2), ticks(labels, width), style="muted")]
        styles = ["accent" if place == self._column else "muted" for place in shown]
        names = [_two_lines(label, width - 1) for label in labels]
        return [
            concat(
                " " * (term + 2),
                *(concat(fit(n[y], width), style=s) for n, s in zip(names, styles, strict=True)),
            )
            for y in range(2)
            if any(name[y] for name in names)
        ]

    def entry(self, position: int, width: int) -> list[Text]:
        row, (term, width) = self._rows[position], self._widths
        cells, filled = [], width - (width > 2)
        for place in self._in_view:
            keyword, is_cursor = (
                row.cells.get(place),
                (position, place) == (self.cursor, self._column),
            )
            symbol = shade(keyword.weight if keyword else 0, heaviest(self.groups[place]))
            if is_cursor:
                cell = Text("◆".center(filled, symbol if keyword else " "), "topic")
            else:
                style = "accent" if place == self._column else "bar" if keyword else "frame"
                cell = Text((symbol * filled if keyword else symbol).ljust(filled), style)
            cells += [cell, Text(" " * (width - filled))]
        return [concat(fit(truncate(keyword_label(row.cells[row.peak]), term - 1), term), *cells)]

    def below(self) -> list[Text]:
        """The cell's counts, and all the keywords of its column."""
        if not (self.groups and self._details_height):
            return super().below()
        group, room = self.groups[self._column], self.columns - 1
        words = [text(keyword_label(each)) for each in group.keywords]
        lines = flow([truncate(word, room // 3) for word in words], room, self._details_height - 2)
        facts = concat(truncate(group.label, room // 3, "bold"), text(self._facts(group), "muted"))
        return [
            *super().below()[:1],
            Text(" " + "─" * room, "frame"),
            *(concat(" ", line) for line in (facts, *lines)),
        ]

    @property
    def groups(self) -> "Sequence[Group]":
        return self.result.groups if self.has_result else ()

    def _facts(self, group: "Group") -> str:
        row = self._rows[self.cursor] if self.cursor < self.count() else None
        if not (keyword := row and row.cells.get(self._column)):
            return f" · {amount(group.matches, 'document')}" if group.documents else ""
        rates = short_percent(keyword.inside_rate), short_percent(keyword.outside_rate)
        counts = f"{keyword.inside:,} of {group.matches:,} ({rates[0]}; others {rates[1]})"
        return f" · {truncate(keyword.label, 24)} in {counts} · weight {keyword.weight:.3f}"

    @property
    def _k(self) -> int:
        return int(given) if (given := self.argument(1)).isdecimal() else GRID_K

    def _with_k(self, k: int) -> Exploration:
        arguments = self.argument(0, "date"), str(max(1, min(k, MAX_K)))
        return self.exploration.with_place(arguments=arguments)

    def _move_column(self, step: int) -> None:
        shown = self._in_view
        self._column = max(0, min(self._column + step, len(self.groups) - 1))
        if self._in_view != shown:
            own = (n for n, row in enumerate(self._rows) if self._column in row.cells)
            self.cursor = next(own, 0)
        self.redraw()

    @property
    def _widths(self) -> tuple[int, int]:
        """Those of the terms, and of one column."""
        term = min(max(self.columns // 5, 17), 30, self.columns // 2)
        room, count = max(1, self.columns - 2 - term), max(1, len(self.groups))
        is_calendar = self.has_result and self.result.is_calendar
        least = 1 if is_calendar else min(self._label_width, _NAMED_WIDTH, room)
        width = max(least, min(room // count, max(self._label_width, 8), _WIDEST))
        return min(term + max(0, room - width * count), 32), width

    @property
    def _page_width(self) -> int:
        """Columns turn a page at a time, since the rows are those of the columns in view."""
        term, width = self._widths
        return max(1, (self.columns - 2 - term) // width)

    @property
    def _in_view(self) -> range:
        first = self._column - self._column % self._page_width
        return range(first, min(first + self._page_width, len(self.groups)))

    @property
    def _rows(self) -> "Sequence[GridRow]":
        """Two staircases: an overview that fills the screen, and then the other terms."""
        if not self.groups:
            return ()
        result, key, rows = self._layout
        if result is not self.result or key != (self.area, self._column // self._page_width):
            rows = self._staircases()
            self._layout = self.result, (self.area, self._column // self._page_width), rows
        return rows

    def _staircases(self) -> "list[GridRow]":
        shown, rows = self._in_view, self.result.terms
        weights = {
            number: {n: each.weight / heaviest(self.groups[n]) ** 0.5 for n, each in cells}
            for number, row in enumerate(rows)
            if (cells := [(n, each) for n, each in row.cells.items() if n in shown])
        }
        frame = len(self.above()) + (self._details_height + bool(self.notes()))
        first = overview(weights, self.rows - frame, self.result.is_calendar)
        return [rows[number] for number in sorted(weights, key=lambda n: n not in first)]

    @property
    def _details_height(self) -> int:
        return 0 if self.rows < 10 else 4 if self.columns < 120 else 3


def overview(weights: Mapping[int, Mapping[int, float]], count: int, is_time: bool) -> set[int]:
    """`count` rows that say something of every column. A row says less if it is in many."""
    left, said = dict(weights), defaultdict[int, float](float)

    def gain(number: int) -> float:
        cells = left[number]
        return float(sum(w / (0.5 + said[n]) ** 2 for n, w in cells.items()) / len(cells) ** 0.8)

    for _ in range(min(count, len(left))):
        cells = left.pop(max(left, key=gain))
        for column in cells:
            for step, part in [(0, 1.0), *[(-1, 0.3), (1, 0.3)] * is_time]:
                said[column + step] += part / len(cells) ** 0.5
    return weights.keys() - left.keys()


def _two_lines(label: str, width: int) -> tuple[Text, Text]:
    """A name with no spaces, such as a path, loses its middle: its end often tells it apart."""
    if cell_len(label) <= width:
        return Text(), text(label)
    parts = None if " " in label else _LAST_PART.fullmatch(label[-4 * width :])
    if parts and cell_len(parts[2]) <= width:
        ends = (parts[1], *(f"…{parts[1][gap.end() :]}" for gap in _GAP.finditer(parts[1])))
        return text(next(end for end in ends if cell_len(end) <= max(width, 1))), text(parts[2])
    lines = wrap(label[: 4 * width], width)
    if len(lines) == 2 and len(label) <= 4 * width:
        return lines[0], lines[1]
    return truncate(lines[0], width), truncate_start(label[-4 * width :], width)
