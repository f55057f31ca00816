"""The words that stand near the one that the context lines were lined up on."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from salton import core
from salton.core.options import MAX_WINDOW, WINDOW
from salton.core.query.syntax import all_of, exact
from salton.core.request import Request
from salton.tui.explorer.panes.inputs import Selection
from salton.tui.explorer.state.exploration import Exploration, Filter
from salton.tui.explorer.views.context import ContextView, lined_up
from salton.tui.explorer.views.table import TableView

if TYPE_CHECKING:
    from salton.core.analysis.lookup.collocates import Collocates


class CollocatesView(TableView):
    """Its arguments are the window, and the query that narrowed the lines, if any."""

    view_name = "collocates"
    shows = "Words that stand near the topic's own more often than chance gives"
    explains: ClassVar[Mapping[str, str]] = {
        "left, right": "How often the word stands just before the topic's word, and just after.",
        "log-likelihood": "How unlikely that is to be chance. Above 11 is strong evidence.",
        "log ratio": "Each 1 means twice as common there as elsewhere.",
    }
    needs_topic = True
    hints = (
        "lines: its lines",
        "open: documents",
        "more: wider",
        "fewer: narrower",
        "close: back",
        "hide",
        "export",
    )

    def export(self) -> "Request[Collocates]":
        query, scope = lined_up(self.ask, self.argument(1))
        return self.ask(core.Corpus.collocates, query, limit=None, window=self._window, where=scope)

    def selected(self, position: int) -> Selection:
        chosen = super().selected(position)
        place = self.shown_inputs.exploration.place
        if not (place.subtopic and (narrowing := self.argument(1))):
            return chosen
        return chosen.replace(within=all_of(narrowing, chosen.within))

    def do_lines(self) -> Exploration | None:
        if self.is_waiting or not (chosen := self.selection()) or not chosen.term:
            return None
        word, origin = Filter(chosen.term, exact(chosen.term)), self.exploration.place
        lines = self.exploration.with_view(
            ContextView.view_name, "date", "", chosen.within, subtopic=word
        )
        return lines.with_place(origin=origin.as_origin())

    def do_components(self) -> Exploration:
        return self.exploration.without_view()

    def do_more(self) -> Exploration:
        return self._with_window(min(self._window + 1, MAX_WINDOW))

    def do_fewer(self) -> Exploration:
        return self._with_window(max(self._window - 1, 1))

    @property
    def _window(self) -> int:
        return int(window) if (window := self.argument(0)).isdecimal() else WINDOW

    def _with_window(self, window: int) -> Exploration:
        return self.exploration.with_place(arguments=(str(window), self.argument(1)))
