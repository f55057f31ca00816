"""The views that the main pane can show. A new one is a file here and a line in `VIEWS`."""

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
from salton.tui.explorer.views.view import View

VIEWS: tuple[type[View], ...] = (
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
)
