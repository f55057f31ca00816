"""The base class of the views: the panes that can fill the main area."""

from collections.abc import Mapping
from typing import ClassVar

from salton.core.errors import SaltonError
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.panes.pane import Pane, R
from salton.tui.explorer.state.exploration import Filter

UNITS = ("day", "week", "month", "quarter", "year", "decade")


class View(Pane[R]):
    view_name: ClassVar[str]
    shows: ClassVar[str] = ""
    """Its caption."""
    explains: ClassVar[Mapping[str, str]] = {}
    """What its figures mean, by name, for the details."""
    tab_label: ClassVar[str] = ""
    """Its name in the row of tabs, if not its `view_name`."""
    needs_topic: ClassVar[bool] = False

    min_width: ClassVar[int | None] = 42
    """The columns that it needs beside the other panes. None takes the whole width."""
    lists_passages: ClassVar[bool] = False
    """Whether it leads straight to the reader, with no list of documents between."""
    follows_topic: ClassVar[bool] = True
    """Whether it stays open while a new topic is typed."""
    grows_topic: ClassVar[bool] = False
    """Whether it stays open when one of its terms joins the topic."""
    menu_title: ClassVar[str] = ""
    """The title of the menu that offers its `variants`."""

    @classmethod
    def first_arguments(cls, inputs: PaneInputs) -> tuple[str, ...]:
        """Those that it opens with. Raises the reason if it cannot open."""
        return ()

    @classmethod
    def variants(cls, inputs: PaneInputs) -> Mapping[str, tuple[str, ...]]:
        """The arguments that the user can choose from, by name."""
        return {}

    @classmethod
    def can_open(cls, inputs: PaneInputs) -> bool:
        """Whether its tab offers it."""
        try:
            cls.first_arguments(inputs)
        except SaltonError:
            return False
        return bool(inputs.exploration.subject.topic) or not cls.needs_topic

    @classmethod
    def subtopic_of(cls, selection: Selection) -> Filter | None:
        """The selected term or component, if the view shows that instead of the whole topic."""
        return None

    @property
    def size_name(self) -> str:
        """The field of the exploration that the keys for more and fewer change, if any."""
        return ""

    @property
    def is_on_topic(self) -> bool:
        """Whether its cursor is only where it began, so that the topic is still what is meant."""
        return False

    def caption(self) -> str:
        return self.shows

    def argument(self, position: int, default: str = "") -> str:
        arguments = self.exploration.place.arguments
        return arguments[position] if position < len(arguments) else default


def groupings(inputs: PaneInputs) -> dict[str, tuple[str, ...]]:
    """As variants: each field, the likeliest first, and each unit of time."""
    if not (summary := inputs.summary):
        return {}
    fields = sorted(summary.fields, key=lambda name: name != summary.main_field)
    return {name: (name,) for name in (*fields, *reversed(UNITS if summary.first_date else ()))}


def first_grouping(inputs: PaneInputs) -> tuple[str, ...]:
    """By the unit that suits the dates, or where most articles have none, by a field."""
    if not (summary := inputs.summary):
        return ()
    is_dated = summary.first_date != summary.last_date and 2 * summary.dated > summary.articles
    if is_dated or (summary.first_date and not summary.fields):
        return ()
    if not summary.fields:
        raise SaltonError("This corpus has no dates and no fields to group it by.")
    return next(iter(groupings(inputs).values()))
