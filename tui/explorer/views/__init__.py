"""The views that the main pane can show.

One that draws itself is a file here, a place in `TABS` or `VIEWS`, and a line in the table of
actions. A plain table needs none of these: see `registry.table_view`.
"""

from typing import Any, NamedTuple

from salton.tui.explorer.views.changes import ChangesView
from salton.tui.explorer.views.collocates import CollocatesView
from salton.tui.explorer.views.components import ComponentsView
from salton.tui.explorer.views.context import ContextView
from salton.tui.explorer.views.contrast import ContrastView
from salton.tui.explorer.views.grid import GridView
from salton.tui.explorer.views.keywords import KeywordsView
from salton.tui.explorer.views.map import MapView
from salton.tui.explorer.views.marks import MarksView
from salton.tui.explorer.views.pins import PinsView
from salton.tui.explorer.views.report import ReportView
from salton.tui.explorer.views.search import SearchView
from salton.tui.explorer.views.similar import SimilarView
from salton.tui.explorer.views.table import TableView
from salton.tui.explorer.views.tags import TagsView
from salton.tui.explorer.views.theme_grid import ThemeGridView
from salton.tui.explorer.views.themes import ThemesView
from salton.tui.explorer.views.trend import TrendView
from salton.tui.explorer.views.view import View
from salton.tui.explorer.views.words import WordsView
from salton.tui.registry import table_views

ViewClass = type[View[Any]]


class Tab(NamedTuple):
    label: str
    views: tuple[ViewClass, ...]


TABS = {
    "themes": Tab("Themes", (ThemesView, ComponentsView, MapView)),
    "keywords": Tab("Keywords", (KeywordsView, GridView, CollocatesView)),
    "search": Tab("Search", (SearchView, ContextView, SimilarView)),
    "trend": Tab("Trend", (TrendView, ChangesView)),
    "pins": Tab("Compare", (PinsView, ContrastView)),
    "marks": Tab("Marks", (MarksView, TagsView, ReportView)),
}
"""By the name of the action that opens each."""

VIEWS: tuple[ViewClass, ...] = (
    *(view for tab in TABS.values() for view in tab.views),
    ThemeGridView,
    WordsView,
    *(TableView.of(spec) for spec in table_views()),
)


def in_tabs(view: ViewClass) -> ViewClass:
    """The view whose place it has in the tabs: the themes' grid is the trend of all the themes."""
    return TrendView if view is ThemeGridView else view
