"""The views that the main pane can show.

One that draws itself is a file here and a line in `VIEWS`. A plain table needs neither: see
`registry.table_view`.
"""

from typing import Any

from salton.tui.explorer.views import (
    breakdown,
    components,
    contrast,
    forms,
    keywords,
    lines,
    map,
    marks,
    matches,
    pins,
    topics,
    trend,
    words,
)
from salton.tui.explorer.views.table import TableView
from salton.tui.explorer.views.view import View
from salton.tui.registry import table_views

VIEWS: tuple[type[View[Any]], ...] = (
    components.Components,
    keywords.Keywords,
    topics.Topics,
    pins.Pins,
    contrast.Contrast,
    matches.Matches,
    lines.Lines,
    trend.Trend,
    breakdown.Breakdown,
    map.Map,
    forms.Forms,
    words.Words,
    marks.Marks,
    *(TableView.of(spec) for spec in table_views()),
)
