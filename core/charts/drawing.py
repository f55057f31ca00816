"""Each kind of chart, drawn to fit a width."""

from collections.abc import Sequence

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import MaxNLocator

from salton.core.charts.layout import (
    LINE,
    MUTED,
    RULE,
    SIZE,
    Box,
    Canvas,
    colour,
    fitted,
    text_width,
)
from salton.core.charts.shapes import Bars, Chart, Heatmap, Lines, Scatter

SMALL = 12
_BLANK = "#f3f5f7"
_SHADES = LinearSegmentedColormap.from_list("shades", ["#e8f0f8", "#5b9bd0", "#0d3d6b"], 32)


def draw(chart: Chart, canvas: Canvas) -> None:
    match chart:
        case Bars():
            _bars(chart, canvas)
        case Lines():
            _lines(chart, canvas)
        case Heatmap():
            _heatmap(chart, canvas)
        case Scatter():
            _scatter(chart, canvas)


def _bars(chart: Bars, canvas: Canvas) -> None:
    """Labels stand left of their bars, or above them if many are long."""
    canvas.legend(chart.legend)
    widths = sorted(text_width(each.label[:200]) for each in chart.bars)
    are_above = widths[len(widths) // 2] > 0.36 * canvas.width
    left = 0 if are_above else min(widths[-1], 0.4 * canvas.width) + 9
    room = canvas.width - left - 8 - max(text_width(each.figure, SMALL) for each in chart.bars)
    largest = max(each.value for each in chart.bars) or 1
    boxes: list[Box] = []
    for each in chart.bars:
        if are_above:
            canvas.text(0, canvas.top + LINE / 2, fitted(each.label, canvas.width))
            canvas.top += LINE - 1
        middle, length = canvas.top + LINE / 2, room * each.value / largest
        if not are_above:
            canvas.text(left - 8, middle, fitted(each.label, left - 8), ha="right")
        boxes.append((left, middle - 6.5, length, 13))
        canvas.text(left + length + 6, middle, each.figure, SMALL, color=MUTED)
        canvas.top += LINE + (6 if are_above else 2)
    canvas.boxes(boxes, [colour(each.series) for each in chart.bars])


def _lines(chart: Lines, canvas: Canvas) -> None:
    canvas.legend([each.name for each in chart.series] if len(chart.series) > 1 else [])
    canvas.top += 6
    lines = [np.array(each.values, float) for each in chart.series]
    highs = [value for each in chart.series for value in each.high if value]
    peak = max(np.nanmax(each, initial=0) for each in lines)
    # The wide interval of one thin period must not flatten the line.
    most = max(1.5 * peak, np.quantile(highs, 0.9) if highs else 0)
    top = min(max([peak, *highs]), most) or (0.01 if chart.are_shares else 1)
    bins = 4 if chart.height > 150 else 2
    locator = MaxNLocator(bins, steps=[1, 2, 2.5, 5, 10], integer=not chart.are_shares)
    ticks = [float(each) for each in locator.tick_values(0, top) if each >= 0]
    labels = [f"{100 * each:.4g}%" if chart.are_shares else f"{each:,.0f}" for each in ticks]
    left = max(text_width(each, SMALL) for each in labels) + 8
    for tick, label in zip(ticks, labels, strict=True):
        level = canvas.top + chart.height * (1 - tick / ticks[-1])
        canvas.text(left - 6, level, label, SMALL, color=MUTED, ha="right")

    axes, count = canvas.plot(left, 0, chart.height), len(chart.periods)
    axes.set(xlim=(-0.5, count - 0.5), ylim=(0, ticks[-1]))
    axes.set_axis_off()
    colours = [MUTED] + [RULE] * (len(ticks) - 1)
    axes.hlines(ticks, -0.5, count - 0.5, colours, linewidth=0.8, clip_on=False, zorder=0)
    x, step = np.arange(count), (canvas.width - left) / count
    for number, (series, y) in enumerate(zip(chart.series, lines, strict=True)):
        own, is_known = colour(number), ~np.isnan(y)
        if not chart.are_shares:
            edges = np.repeat(x, 2) + np.tile([-0.42, 0.42], count)
            heights = np.column_stack([y, 0 * y]).ravel()[:-1]
            axes.stairs(heights, edges, fill=True, color=own)
            continue
        if series.low:
            low, high = (np.array(each, float)[is_known] for each in (series.low, series.high))
            axes.fill_between(x[is_known], low, high, color=own, alpha=0.16, linewidth=0)
        if not is_known.all():
            axes.plot(x[is_known], y[is_known], ":", color=own, linewidth=1, clip_on=False)
        size = 4 if step > 14 else 0 if is_known.all() else 2.5
        marker = "osD^v"[number % 5] if size else ""
        axes.plot(x, y, color=own, linewidth=1.8, marker=marker, markersize=size, clip_on=False)
    _periods(chart.periods, canvas, left, canvas.top, is_below=True)
    canvas.top += LINE + 4


def _periods(labels: Sequence[str], canvas: Canvas, left: float, y: float, is_below: bool) -> None:
    """As many names as fit. Over several years, only where a year begins, and only the year."""
    step = (canvas.width - left) / len(labels)
    named = [(place, label.partition("..")[0]) for place, label in enumerate(labels)]
    years = [(n, own[:4]) for n, own in named[1:] if own[:4] != labels[n - 1][:4] and "-" in own]
    # A tick that names only the start of its column stands at that column's left edge.
    offset = 0 if len(years) > 2 or any(".." in label for label in labels) else 0.5
    named = years if len(years) > 2 else named
    needed = max(text_width(label, SMALL) for _, label in named) + 12
    if all(label.isdecimal() for _, label in named) and len(named) > 1:
        year = step * (named[-1][0] - named[0][0]) / max(1, int(named[-1][1]) - int(named[0][1]))
        every = next((n for n in (1, 2, 5, 10, 20, 50, 100) if n * year >= needed), 500)
        round_years = [each for each in named if int(each[1]) % every == 0]
        named = round_years if len(round_years) > 2 else named
    free = -np.inf
    for place, label in named:
        x, half = left + (place + offset) * step, text_width(label, SMALL) / 2
        middle = min(max(x, half), canvas.width - half)
        if middle - half >= free:
            canvas.boxes([(x - 0.4, y if is_below else y - 4, 0.8, 4)], MUTED)
            at = y + (13 if is_below else -13)
            canvas.text(middle, at, label, SMALL, color=MUTED, ha="center")
            free = middle + half + 8


def _heatmap(chart: Heatmap, canvas: Canvas) -> None:
    if chart.largest:
        canvas.text(0, canvas.top + 8, "0%", SMALL, color=MUTED)
        shades = _SHADES(np.linspace(0, 1, 8))
        canvas.boxes([(24 + 12 * n, canvas.top + 3, 12, 10) for n in range(8)], shades)
        canvas.text(126, canvas.top + 8, chart.largest, SMALL, color=MUTED)
        canvas.top += LINE + 6
    left = min(max(text_width(each[:200]) for each in chart.rows), 0.38 * canvas.width) + 9
    step = (canvas.width - left) / len(chart.columns)
    if chart.are_periods:
        canvas.top += LINE + 4
        _periods(chart.columns, canvas, left, canvas.top, is_below=False)
    else:
        _column_names(chart.columns, canvas, left, step)
    largest = max((value or 0 for row in chart.values for value in row), default=0) or 1
    gap, cells, levels, blanks = (1 if step > 6 else 0), [], [], []
    for label, row in zip(chart.rows, chart.values, strict=True):
        canvas.text(left - 8, canvas.top + LINE / 2, fitted(label, left - 8), ha="right")
        blanks.append((left, canvas.top + 1, canvas.width - left - gap, LINE - 1))
        for column, value in enumerate(row):
            if value:
                cells.append((left + column * step, canvas.top + 1, step - gap, LINE - 1))
                levels.append(value / largest)
        canvas.top += LINE
    canvas.boxes(blanks, _BLANK)
    canvas.boxes(cells, _SHADES(np.array(levels, float)))
    if chart.are_periods and len(chart.rows) > 15:
        _periods(chart.columns, canvas, left, canvas.top, is_below=True)
        canvas.top += LINE + 4


def _column_names(names: Sequence[str], canvas: Canvas, left: float, step: float) -> None:
    longest = max(text_width(each[:200], SMALL) for each in names)
    is_upright = longest > step - 4 and step < 110
    size = min(SMALL, step) if is_upright else SMALL
    canvas.top += min(longest * size / SMALL, 170) + 6 if is_upright else LINE
    for place, name in enumerate(names):
        x = left + (place + 0.5) * step
        if is_upright:
            name, y = fitted(name, 170, size), canvas.top - 4 - 0.35 * size
            canvas.text(x + 0.3 * size, y, name, size, rotation=90, rotation_mode="anchor")
        else:
            canvas.text(x, canvas.top - LINE / 2, fitted(name, step - 4, size), size, ha="center")


def _scatter(chart: Scatter, canvas: Canvas) -> None:
    canvas.legend(chart.legend)
    axes = canvas.plot(1, 1, min(0.9 * canvas.width, 480))
    axes.set(xticks=[], yticks=[], frame_on=not chart.groups)
    axes.spines[:].set_color(RULE)
    x, y = np.array(chart.x), np.array(chart.y)
    groups = np.array(chart.groups) if chart.groups else np.ones(len(x), int)
    for group in np.unique(groups).tolist():
        own = colour(group - 1) if group else "#aab2bb"
        points = x[groups == group], y[groups == group]
        axes.plot(*points, "o", color=own, markersize=3.5, markeredgewidth=0, alpha=0.6)
    if chart.groups:
        axes.set_aspect("equal", "datalim")
    for text, across, up in chart.labels:
        plate = {"boxstyle": "circle", "color": "white", "alpha": 0.85}
        axes.text(across, up, text, size=SIZE, weight="bold", ha="center", va="center", bbox=plate)
