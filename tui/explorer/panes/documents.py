"""The documents behind whatever is selected in the view."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from salton import core
from salton.core.request import Request
from salton.tui.explorer.background.jobs import Jobs, RequestBuilder
from salton.tui.explorer.drawing.cells import join_labels
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.passages import PassageList
from salton.tui.explorer.state.exploration import Exploration
from salton.tui.output.captions import SET_ASIDE

if TYPE_CHECKING:
    from salton.core.analysis import results
    from salton.core.analysis.lookup.search import Search


class DocumentList(PassageList["results.Documents | Search"]):
    @property
    def hints(self) -> tuple[str, ...]:  # type: ignore[override]
        order = ["right: best fits" if self._shows_outliers else "right: outliers"]
        keeping = "mark", "tag", "similar: more like this", "hide: ignore", "close: back"
        return ("open: read", *order * (self.source().component is not None), *keeping, "export")

    def request(self) -> "Request[results.Documents | Search] | None":
        if (chosen := self.inputs.selection) is None:
            return None
        ask = RequestBuilder(self.exploration, chosen.subject)
        if chosen.component is not None:
            outliers = self.exploration.place.outliers
            component = None if outliers else chosen.component or None
            return ask(
                core.Corpus.documents,
                ask.topic,
                limit=None,
                component=component,
                outliers=outliers,
                **ask.component_settings,
            )
        if chosen.theme and chosen.zoom and not chosen.within:
            theme, count = chosen.zoom.query, self.exploration.theme_count
            return ask(core.Corpus.documents, ask.topic, limit=None, theme=theme, n=count)
        if chosen.term and not chosen.within:
            return ask(core.Corpus.documents, ask.topic, limit=None, keyword=chosen.term)
        query, scope = chosen.query or ask.topic, ask.scope(chosen.within)
        return ask(core.Corpus.search, query, limit=None, where=scope)

    def other_jobs(self) -> Jobs:
        if (chosen := self.inputs.selection) is None:
            return {}
        ask = RequestBuilder(self.exploration, chosen.subject)
        return {"highlighter": ask.highlighter(chosen.search_terms, chosen.query)}

    def passages(self) -> "Sequence[results.Passage]":
        return getattr(self.result, self.result.table) if self.has_result else ()

    def source(self) -> Selection:
        return self.shown_inputs.selection or Selection(self.subject)

    def result_arrived(self, before: PaneInputs, selected: Selection | None) -> None:
        """The cursor keeps its position when a word is hidden or some text is ignored."""
        old, new = before.selection, self.source()
        is_same_list = (
            selected is not None
            and old is not None
            and old.subject.is_like(new.subject)
            and old.replace(subject=new.subject, terms=new.terms) == new
            and before.exploration.place.outliers == self.shown_inputs.exploration.place.outliers
        )
        self.cursor = max(0, min(self.cursor, self.count() - 1)) if is_same_list else 0

    def do_right(self) -> Exploration | None:
        """For components, switch between the best fits and the worst."""
        if self.source().component is None:
            return None
        return self.exploration.with_place(outliers=not self.exploration.place.outliers)

    do_left = do_right

    def heading(self) -> str:
        if self._shows_outliers:
            return "Outliers"
        return join_labels("Documents", self.source().label)

    def corner_label(self) -> str:
        return ""

    def caption(self) -> str:
        if not self.count():
            return ""
        chosen = self.source()
        if self._shows_outliers:
            return "Worst fit first, by residual: the part left unexplained"
        if chosen.component is not None:
            return "Best fit first, by residual: the part left unexplained"
        if chosen.within:
            return "Its documents, by date"
        if chosen.theme:
            return "The theme's most typical first"
        return "With the topic and this term" if chosen.term else "The matches, by date"

    def summary(self) -> str:
        set_aside = getattr(self.result, "set_aside", 0)
        return super().corner_label() + f" · last {set_aside:,} {SET_ASIDE}" * bool(set_aside)

    def below(self) -> list[Text]:
        """The view beside it already gives the notes."""
        return self.paragraphs(["No documents."]) if self.has_result and not self.count() else []

    @property
    def _shows_outliers(self) -> bool:
        return self.source().component is not None and self.shown_inputs.exploration.place.outliers
