"""Context lines: every occurrence of a term, lined up on it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, get_args

from rich.text import Text

from salton import core
from salton.core.options import LineOrder
from salton.core.query.syntax import exact
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.explorer.background.jobs import RequestBuilder
from salton.tui.explorer.drawing.cells import (
    concat,
    join_labels,
    justify,
    right_align,
    text,
    truncate,
    truncate_start,
)
from salton.tui.explorer.panes.inputs import Selection
from salton.tui.explorer.panes.passages import citation
from salton.tui.explorer.state.exploration import Exploration, Filter
from salton.tui.explorer.views.passage_view import PassageView
from salton.tui.output.captions import per_million

if TYPE_CHECKING:
    from salton.core.analysis.lookup.concordance import Context, Line

_FIRST_WORD, _LAST_WORD = r"^\W*\w+", r"\w+\W*$"


def lined_up(ask: RequestBuilder, narrowing: str) -> tuple[str, str]:
    """The query whose words are lined up, and its scope: the topic, or a term within the topic."""
    if subtopic := ask.exploration.place.subtopic:
        return subtopic.query, ask.scope(narrowing or ask.topic)
    return ask.topic, ask.scope()


class ContextView(PassageView["Context"]):
    """Its arguments are the order, whether to fold, and any query that narrows a term's lines."""

    view_name = "lines"
    shows = "Each use of the word, with the text on either side"
    tab_label = "Context"
    needs_topic = True
    hints = (
        "left: sort left",
        "right: sort right",
        "fewer: fold",
        "components: collocates",
        "open: read",
        "mark",
        "export",
    )

    @classmethod
    def subtopic_of(cls, selection: Selection) -> Filter | None:
        return Filter(selection.term, exact(selection.term)) if selection.term else None

    def request(self) -> "Request[Context]":
        query, scope = lined_up(self.ask, self.argument(2))
        fold = bool(self.argument(1))
        return self.ask(core.Corpus.context, query, None, sort=self._sort, fold=fold, where=scope)

    def do_left(self) -> Exploration:
        return self._arranged("date" if self._sort == "left" else "left", self.argument(1))

    def do_right(self) -> Exploration:
        return self._arranged("date" if self._sort == "right" else "right", self.argument(1))

    def do_fewer(self) -> Exploration:
        return self._arranged(self._sort, "fold")

    def do_more(self) -> Exploration:
        return self._arranged(self._sort, "")

    def do_components(self) -> Exploration:
        place = self.exploration.place
        state = self.exploration.with_view(
            "collocates", "", self.argument(2), subtopic=place.subtopic
        )
        return state.with_place(origin=place.as_origin())

    @property
    def _sort(self) -> LineOrder:
        order: LineOrder = next((x for x in get_args(LineOrder) if x == self.argument(0)), "date")
        return order

    def _arranged(self, sort: str, fold: str) -> Exploration:
        return self.exploration.with_place(arguments=(sort, fold, self.argument(2)))

    def listed(self) -> "Sequence[Line]":
        return self.result.lines if self.has_result else ()

    def source(self) -> Selection:
        subtopic = self.shown_inputs.exploration.place.subtopic
        return Selection(self.subject, term=subtopic.label if subtopic else None)

    def selected(self, position: int) -> Selection:
        return self.source().replace(passage=self.result.lines[position].passage)

    def heading(self) -> str:
        term, topic = self.source().term, self.argument(2) or self.subject.topic
        subject = f"{term} within {topic}" if term and topic else term or self.subject.topic
        order = self.result.sort if self.has_result else "date"
        return join_labels("In context", subject, f"sorted {order}" * (order != "date"))

    def summary(self) -> str:
        found = self.result
        return join_labels(
            f"{amount(found.occurrences, 'occurrence')} in {amount(found.matches, 'document')}",
            per_million(found.per_million),
            "folded" * found.folded,
        )

    @property
    def entry_height(self) -> int:
        return 1

    def entry(self, position: int, width: int) -> list[Text]:
        line, sort = self.result.lines[position], self.result.sort
        source = width // 4
        left = max(0, (width - source - 10) // 2)
        before, after = truncate_start(line.left, left), text(line.right)
        if sort == "left":
            before.highlight_regex(_LAST_WORD, "related")
        elif sort == "right":
            after.highlight_regex(_FIRST_WORD, "related")
        match = text(line.match, "term" if self.source().term else "topic")
        words = concat(right_align(before, left), match, after)
        times = text(f"×{line.count:,}" * (line.count > 1), "accent")
        cited = justify(citation(line.passage, self.inputs, source > 30), times, source)
        return [concat(cited, " ", truncate(words, width - source - 1))]
