"""What a pane is given to show, and what it offers the panes after it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from salton.tui.explorer.exploration import Exploration, Mark, Step, Subject, Value

if TYPE_CHECKING:
    from salton.core.analysis.results import Passage, Summary


@dataclass(frozen=True)
class Selection(Value):
    """Whatever is under a pane's cursor."""

    subject: Subject
    label: str = ""
    term: str | None = None
    terms: tuple[str, ...] = ()
    """The list that `term` is from."""
    component: int | None = None
    """Counted from 1. Zero is all of them."""
    step: Step | None = None
    """The way to zoom into it."""
    query: str = ""
    """What its documents match, if not the subject's topic."""
    within: str = ""
    """What narrows the scope to its documents."""
    passage: "Passage | Mark | None" = None

    @property
    def sought(self) -> tuple[str, ...]:
        """The terms that its documents were listed for."""
        if self.component is not None:
            return self.terms
        return (self.term,) if self.term else ()


@dataclass(frozen=True)
class Scene(Value):
    exploration: Exploration = field(default_factory=Exploration)
    summary: "Summary | None" = None
    selection: Selection | None = None
    """That of the pane before this one."""
    is_typing: bool = False
