"""The base class of the views: the panes that can fill the main area."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from salton.core.errors import SaltonError
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.pane import Pane, R
from salton.tui.explorer.state.exploration import Filter

if TYPE_CHECKING:
    from salton.core.analysis.results import Summary


class View(Pane[R]):
    """A view with a `description` gets an action named `view_name`, in the palette too."""

    view_name: ClassVar[str]
    key: ClassVar[str] = ""
    description: ClassVar[str] = ""
    shows: ClassVar[str] = ""
    """Its caption."""
    tab: ClassVar[str] = ""
    """The tab that it shares with the views that do a like job. A rare view has none."""
    tab_label: ClassVar[str] = ""
    """Its name within that tab, if not its `view_name`."""
    needs_topic: ClassVar[bool] = False

    min_width: ClassVar[int | None] = 42
    """The columns that it needs beside the other panes. None takes the whole width."""
    lists_passages: ClassVar[bool] = False
    """Whether it leads straight to the reader, with no list of documents between."""
    follows_topic: ClassVar[bool] = True
    """Whether it stays open while a new topic is typed."""
    takes_theme: ClassVar[bool] = False
    """Whether a selected theme becomes the topic while it is open."""
    redirects: ClassVar[Mapping[str, str]] = {}
    """The views that open from this one in place of others, by name."""
    grows_topic: ClassVar[bool] = False
    """Whether it stays open when one of its terms joins the topic."""
    menu_title: ClassVar[str] = ""
    """The title of the menu that offers its `variants`, if it can have several."""

    @classmethod
    def variants(cls, inputs: PaneInputs) -> Mapping[str, tuple[str, ...]]:
        """The arguments that it can be opened with, by name. Raises if there are none."""
        return {"": ()}

    @classmethod
    def can_open(cls, inputs: PaneInputs) -> bool:
        """Whether its tab offers it."""
        try:
            cls.variants(inputs)
        except SaltonError:
            return False
        return bool(inputs.exploration.subject.topic) or not cls.needs_topic

    @classmethod
    def subtopic_of(cls, selection: Selection) -> Filter | None:
        """The selected term or component, if the view shows that instead of the whole topic."""
        return None

    @property
    def counts_themes(self) -> bool:
        """Whether the keys for more and fewer change the number of themes."""
        return False

    @property
    def is_on_topic(self) -> bool:
        """Whether its cursor is only where it began, so that the topic is still what is meant."""
        return False

    def caption(self) -> str:
        return self.shows

    def argument(self, position: int, default: str = "") -> str:
        arguments = self.exploration.place.arguments
        return arguments[position] if position < len(arguments) else default


def fields_to_offer(summary: "Summary") -> list[str]:
    """The likeliest choice comes first."""
    return sorted(summary.fields, key=lambda name: name != summary.main_field)
