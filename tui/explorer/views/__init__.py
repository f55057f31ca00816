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
    keywords.KeywordsView,
    pins.PinsView,
    contrast.ContrastView,
    search.SearchView,
    context.ContextView,
    collocates.CollocatesView,
    similar.SimilarView,
    trend.TrendView,
    breakdown.BreakdownView,
    theme_grid.ThemeGridView,
    grid.GridView,
    changes.ChangesView,
    map.MapView,
    forms.FormsView,
    user_words.UserWordsView,
    marks.MarksView,
    tags.TagsView,
    *(TableView.of(spec) for spec in table_views()),
)
