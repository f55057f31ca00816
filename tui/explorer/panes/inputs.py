"""What a pane is given to show, and what it offers the panes after it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from salton.tui.explorer.state.exploration import Exploration, Filter, Immutable, Mark, Subject
from salton.tui.explorer.state.tags import ShownTags

if TYPE_CHECKING:
    from salton.core.analysis.results import Passage, Summary


@dataclass(frozen=True)
class Selection(Immutable):
    """Whatever is under a pane's cursor."""

    subject: Subject
    label: str = ""
    term: str | None = None
    terms: tuple[str, ...] = ()
    """The list that `term` is from."""
    component: int | None = None
    """Counted from 1. Zero is all of them."""
    zoom: Filter | None = None
    """The filter that zooms into it."""
    query: str = ""
    """What its documents match, if not the subject's topic."""
    within: str = ""
    """What narrows the scope to its documents."""
    passage: "Passage | Mark | None" = None
    theme: int | None = None
    """Counted from 1. Zero is the unassigned documents. `zoom` has its query."""

    @property
    def theme_subject(self) -> Subject | None:
        """The selected theme, as a topic."""
        if self.theme is None or self.zoom is None:
            return None
        return self.subject.replace(topic=self.zoom.query, title=f"theme {self.zoom.label}")

    @property
    def search_terms(self) -> tuple[str, ...]:
        """The terms that its documents were listed for."""
        if self.component is not None or self.theme:
            return self.terms
        return (self.term,) if self.term else ()


@dataclass(frozen=True)
class PaneInputs(Immutable):
    exploration: Exploration = field(default_factory=Exploration)
    summary: "Summary | None" = None
    selection: Selection | None = None
    """The selection of the previous pane in the chain."""
    is_typing: bool = False
    tags: ShownTags = field(default_factory=ShownTags)
