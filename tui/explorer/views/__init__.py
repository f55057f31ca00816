"""The views that the main pane can show.

One that draws itself is a file here and a line in `VIEWS`. A plain table needs neither: see
`registry.table_view`.
"""

from typing import Any

from salton.tui.explorer.views import (
    breakdown,
    changes,
    collocates,
    components,
    context,
    contrast,
    forms,
    grid,
    keywords,
    map,
    marks,
    pins,
    report,
    search,
    similar,
    tags,
    theme_grid,
    themes,
    trend,
    user_words,
)
from salton.tui.explorer.views.table import TableView
from salton.tui.explorer.views.view import View
from salton.tui.registry import table_views

VIEWS: tuple[type[View[Any]], ...] = (
    themes.ThemesView,
    components.ComponentsView,
    map.MapView,
    keywords.KeywordsView,
    collocates.CollocatesView,
    search.SearchView,
    context.ContextView,
    similar.SimilarView,
    trend.TrendView,
    changes.ChangesView,
    grid.GridView,
    breakdown.BreakdownView,
    theme_grid.ThemeGridView,
    pins.PinsView,
    contrast.ContrastView,
    marks.MarksView,
    tags.TagsView,
    report.ReportView,
    forms.FormsView,
    user_words.UserWordsView,
    *(TableView.of(spec) for spec in table_views()),
)
"""In the order of the tabs."""

TABS = {
    tab: tuple(view for view in VIEWS if view.tab == tab)
    for tab in dict.fromkeys(view.tab for view in VIEWS if view.tab)
}
