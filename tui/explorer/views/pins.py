"""Pinned topics side by side, with what they share on the same rows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from rich.text import Text

from salton import core
from salton.core.errors import SaltonError
from salton.core.wording import amount
from salton.tui.explorer.cells import (
    apart,
    cut,
    fit,
    flow,
    padded,
    rate,
    row,
    text,
    titled,
)
from salton.tui.explorer.exploration import Subject
from salton.tui.explorer.panes.listing import ListPane
from salton.tui.explorer.questions import Ask, Attempt, Questions
from salton.tui.explorer.scene import Scene, Selection
from salton.tui.explorer.views.components import component_selection, signed
from salton.tui.explorer.views.keywords import term_selection
from salton.tui.explorer.views.view import View
from salton.tui.request import Request

if TYPE_CHECKING:
    from salton.core.analysis import results
    from salton.core.analysis.tabular import Tabular

ABREAST = 4
SHARED = "*"

Row = list[int | None]
"""For each column, the place in its list of what it shows on this row."""


def aligned(columns: Sequence[Sequence[set[str]]]) -> list[Row]:
    """Entries that share terms come first, on one row. The rest follow in their own order."""
    rows: list[tuple[set[str], Row]] = []
    for column, entries in enumerate(columns):
        overlaps = sorted(
            (-len(entry & terms), place, number)
            for place, entry in enumerate(entries)
            for number, (terms, _) in enumerate(rows)
            if entry & terms
        )
        unplaced = dict(enumerate(entries))
        for _, place, number in overlaps:
            terms, places = rows[number]
            if place in unplaced and places[column] is None:
                places[column] = place
                terms |= unplaced.pop(place)
        for place, entry in unplaced.items():
            rows.append((set(entry), [place if n == column else None for n in range(len(columns))]))
    shared = [places for _, places in rows if len(columns) - places.count(None) > 1]
    shared.sort(key=lambda places: (places.count(None), sum(filter(None, places))))
    own = (
        [place for place in range(len(entries)) if all(each[column] != place for each in shared)]
        for column, entries in enumerate(columns)
    )
    return [*shared, *map(list, zip_longest(*own))]


def _size(found: Any) -> str:
    return f"{found.matches:,} ({rate(found.matches / max(1, found.documents))}) "


class Pins(ListPane[None], View[None]):
    called = "pins"
    hints = (
        "topic",
        "pin",
        "contrast",
        "components: switch lists",
        "right: column",
        "open",
        "close: back",
        "trend",
    )
    breadth = None

    def __init__(self) -> None:
        super().__init__()
        self._column = 0
        self._rows: list[Row] = []
        self._shared: set[str] = set()

    def other_jobs(self) -> Questions:
        columns = enumerate(self.exploration.columns)
        return {str(number): Attempt(self._request(subject)) for number, subject in columns}

    def export(self) -> "Request[Tabular] | None":
        """One command holds one recipe and one weighting, so a mixture exports one column."""
        now, columns = self.exploration, self.exploration.columns
        if not columns:
            return None
        if len(columns) == 1 or len({(s.model.recipe, s.model.weighting) for s in columns}) > 1:
            return self._request(columns[min(self._column, len(columns) - 1)])
        methods: list[str] = [each.model.keywords for each in columns]
        options: dict[str, Any] = {"k": now.keyword_count}
        if now.place.components:
            methods = [each.model.components for each in columns]
            options = {"components": True, "n": now.component_count, "k": now.component_length}
            options["weighting"] = columns[0].model.weighting
        topics, scopes = zip(*((each.topic, each.scope) for each in columns), strict=True)
        ask = Ask(now, columns[0])
        return ask(
            core.Corpus.compare, *topics, scopes=scopes, methods=methods, where="", **options
        )

    def arrived(self, before: Scene, selected: Selection | None) -> None:
        lists = [[self._terms(entry) for entry in self._entries(n)] for n in self._numbers]
        holders = Counter(term for entries in lists for term in set().union(*entries))
        self._rows = aligned(lists)
        self._shared = {term for term, count in holders.items() if count > 1}
        is_new = before.exploration.subject != self.subject or selected is None
        if is_new and self.subject in self._subjects:
            self._column = self._subjects.index(self.subject)
        self._shift(0)
        super().arrived(before, selected)

    def count(self) -> int:
        return len(self._rows) if self.answers else 0

    def selection(self) -> Selection | None:
        if not self.answers:
            return None
        subject, entries = self._subjects[self._column], self._entries(self._column)
        place = self._rows[self.cursor][self._column] if self.cursor < self.count() else None
        if place is None:
            return Selection(subject, subject.name)
        if self._shows_components:
            chosen = component_selection(subject, entries, place)
        else:
            chosen = term_selection(subject, entries[place].term, entries)
        return chosen.but(label=titled(subject.name, chosen.label))

    def move(self, steps: int) -> None:
        super().move(steps)
        self.redraw()

    def do_left(self) -> None:
        self._shift(-1)

    def do_right(self) -> None:
        self._shift(1)

    def heading(self) -> str:
        return f"Side by side · {'components' if self._shows_components else 'keywords'}"

    def corner(self) -> str:
        shown, count = self._in_view, len(self._numbers)
        return f"{shown.start + 1}–{shown.stop} of {count}" if len(shown) < count else ""

    def foot(self) -> Text | str:
        if self.progress or not self.answers:
            return super().foot()
        return f"{SHARED} {amount(len(self._shared), 'shared term')}"

    @property
    def entry_height(self) -> int:
        return 3 if self._shows_components else 1

    def above(self) -> list[Text]:
        if not self.answers:
            return [] if self.is_waiting else self.prose(["Nothing is pinned yet."])
        headers = [self._header(number) for number in self._in_view]
        if not any(about.plain.strip() for _, about, _ in headers):
            headers = [[name, rule] for name, _, rule in headers]
        return self._abreast(headers, len(headers[0]))

    def below(self) -> list[Text]:
        found = self.answers.get(str(self._column))
        if isinstance(found, SaltonError):
            return self.prose([str(found)], "warning")[:3]
        return self.prose(getattr(found, "notes", ()))[:2]

    def entry(self, position: int, width: int) -> list[Text]:
        cells = [self._cell(number, position) for number in self._in_view]
        return self._abreast(cells, self.entry_height)

    def entry_line(self, line: Text, is_selected: bool, is_first: bool) -> Text:
        """The cursor is on a cell, not on a row."""
        return line

    def _cell(self, number: int, position: int) -> list[Text]:
        place, width = self._rows[position][number], self._width - 3
        entry = None if place is None else self._entries(number)[place]
        if entry is None:
            lines = [text("·", "frame")]
        elif self._shows_components:
            lines = flow((self._starred(each, signed(each)) for each in entry.terms), width, 2)
        else:
            lines = [self._keyword(entry, min(width, 32))]
        is_selected = (number, position) == (self._column, self.cursor)
        pointed = super().entry_line
        return [
            fit(pointed(line, is_selected, not y)[: width + 2], width + 2)
            for y, line in enumerate(lines)
        ]

    def _keyword(self, keyword: Any, width: int) -> Text:
        weight = (
            f"{keyword.weight:.3f}" if width > 22 else f"{keyword.weight:.2f}".replace("0.", ".")
        )
        word = cut(keyword.term, width - len(weight) - 1 - (keyword.term in self._shared))
        return apart(self._starred(keyword, word), text(weight, "muted"), width)

    def _starred(self, term: Any, word: Text) -> Text:
        return row(word, SHARED, style="term") if term.term in self._shared else word

    def _header(self, number: int) -> list[Text]:
        subject, width = self._subjects[number], self._width - 3
        is_pinned = subject in self.exploration.pins
        found = self.answers[str(number)]
        size = "" if isinstance(found, SaltonError) else _size(found)
        model = subject.model.label(self._shows_components)
        about = titled(subject.crumbs, model, "not pinned" * (not is_pinned))
        name = cut(subject.name, width, "topic")
        rule = text("─" * (width - len(size)), "frame")
        lines = [name, cut(about, width, "muted"), row(size, rule, style="muted")]
        return [row("  ", cut(line, width)) for line in lines]

    def _abreast(self, cells: Iterable[list[Text]], height: int) -> list[Text]:
        lines = zip(*(padded(cell, height) for cell in cells), strict=True)
        return [row(*(fit(piece, self._width) for piece in line)) for line in lines]

    def _request(self, subject: Subject) -> "Request[results.Keywords | results.Components]":
        ask = Ask(self.exploration, subject)
        return ask.components() if self.exploration.place.components else ask.keywords()

    def _entries(self, number: int) -> Sequence[Any]:
        found = self.answers[str(number)]
        return getattr(found, "components" if self._shows_components else "keywords", ())

    def _terms(self, entry: Any) -> set[str]:
        return {each.term for each in entry.terms} if self._shows_components else {entry.term}

    def _shift(self, step: int) -> None:
        self._column = max(0, min(self._column + step, len(self._numbers) - 1))
        self.redraw()

    @property
    def _subjects(self) -> Sequence[Subject]:
        return self.answered.exploration.columns

    @property
    def _shows_components(self) -> bool:
        return self.answered.exploration.place.components

    @property
    def _numbers(self) -> range:
        return range(len(self.answers))

    @property
    def _in_view(self) -> range:
        first = max(0, self._column - ABREAST + 1)
        return self._numbers[first : first + ABREAST]

    @property
    def _width(self) -> int:
        return max(6, (self.columns + 1) // max(2, len(self._in_view)))
