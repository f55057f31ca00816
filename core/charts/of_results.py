"""The chart of each kind of result that has one."""

from collections.abc import Sequence
from functools import singledispatch

import numpy as np

from salton.core.analysis import results
from salton.core.analysis.changes.results import Change, Changes
from salton.core.analysis.keywords.grid import KeywordGrid
from salton.core.analysis.lookup.collocates import Collocates
from salton.core.analysis.overview.results import ThemeGrid, ThemeMap
from salton.core.analysis.periods import UNITS
from salton.core.analysis.repeats import Repeats
from salton.core.analysis.themes.results import Theme, Themes
from salton.core.analysis.trends import Trends
from salton.core.charts.names import Names, grouping, share
from salton.core.charts.shapes import Bar, Bars, Chart, Heatmap, Label, Lines, Scatter, Series
from salton.core.wording import amount

MOST_ROWS = 200
MOST_VALUES = 24
"""Of a field, as columns: each needs room for its name."""
MOST_PERIODS = 5000
MOST_POINTS = 3000


@singledispatch
def chart_of(result: object, names: Names, rows: int = MOST_ROWS) -> Chart | None:
    """None for a result with nothing to draw. A list that has more than `rows` is cut short."""
    return None


def svg_of(result: object, command: str) -> str | None:
    if (chart := chart_of(result, Names())) is None:
        return None
    from salton.core.charts.svg import svg_file  # Matplotlib is slow to import.

    return svg_file(chart, command)


def note_if_cut(shown: int, total: int) -> str:
    return f" These are the first {shown:,} of {total:,}." if shown < total else ""


def _keyword_bars(keywords: Sequence[results.Keyword]) -> list[Bar]:
    ordered = sorted(keywords, key=lambda each: (each.weight < 0, -abs(each.weight)))
    return [
        Bar(
            each.label,
            abs(each.weight),
            f"{share(each.inside_rate)} vs {share(each.outside_rate)}",
            int(each.weight < 0),
        )
        for each in ordered
    ]


@chart_of.register
def _keywords(result: results.Keywords, names: Names, rows: int = MOST_ROWS) -> Chart | None:
    if not (bars := _keyword_bars(result.keywords)):
        return None
    caption = (
        "A longer bar does more to tell the topic from the rest. The figures are the share of "
        f"its {names.amount(result.matches)} that hold the term, and then the share of the others."
    )
    sides = [names.subject(result.topic), f"the other {names.documents}"]
    title = names.title("Keywords of", result.topic, result.where)
    return Bars(title, caption, bars, sides if any(each.series for each in bars) else ())


@chart_of.register
def _contrast(result: results.Contrast, names: Names, rows: int = MOST_ROWS) -> Chart | None:
    if not (bars := _keyword_bars(result.keywords)):
        return None
    a, b = names.sides((result.a.topic, result.a.where), (result.b.topic, result.b.where))
    caption = (
        "A longer bar does more to tell the two apart. The figures are the share of "
        f"{names.documents} that hold the term: first in “{a}”, then in “{b}”."
    )
    return Bars(f"What tells “{a}” from “{b}”", caption, bars, [a, b])


@chart_of.register
def _trend(result: results.Trend, names: Names, rows: int = MOST_ROWS) -> Chart | None:
    if not result.bins or (result.by in UNITS and len(result.bins) > MOST_PERIODS):
        return None
    title = f"{_capital(names.quoted(result.topic, result.where))} by {grouping(result.by)}"
    what = f"The share of {names.documents} that are in the topic"
    what = what if result.topic else f"The number of {names.documents}"
    if not is_over_time(result):
        bins = result.bins[:rows]
        bars = [_bin_bar(result, each) for each in bins]
        return Bars(title, f"{what}.{note_if_cut(len(bins), len(result.bins))}", bars)
    bins = list(result.bins)
    periods, name = [each.label for each in bins], names.subject(result.topic)
    if not result.topic:
        sizes = Series(name, [each.documents for each in bins])
        return Lines(title, f"{what} in each {grouping(result.by)}.", periods, [sizes], False, 130)
    series = Series(name, *([getattr(b, f) for b in bins] for f in ("share", "low", "high")))
    return Lines(
        title, f"{what}, by {grouping(result.by)}. The band is a 95% interval.", periods, [series]
    )


def is_over_time(trend: results.Trend) -> bool:
    """A field may be called week, too."""
    return all(each.query.startswith("date:") for each in trend.bins[:1])


def _bin_bar(trend: results.Trend, each: results.Bin, series: int = 0) -> Bar:
    if not trend.topic:
        return Bar(each.label, each.documents, f"{each.documents:,}", series)
    return Bar(each.label, each.share or 0, f"{share(each.share)} of {each.documents:,}", series)


@chart_of.register
def _trends(result: Trends, names: Names, rows: int = MOST_ROWS) -> Chart | None:
    sides = names.sides(*((each.topic, each.where) for each in result.trends))
    labels, shares = result.shares()
    if not labels:
        return None
    title = f"{', '.join(f'“{side}”' for side in sides)} by {grouping(result.by)}"
    caption = f"The share of {names.documents} that are in each topic, by {grouping(result.by)}."
    if all(map(is_over_time, result.trends)):
        series = [Series(*each) for each in zip(sides, shares, strict=True)]
        return Lines(title, caption, labels, series) if len(labels) <= MOST_PERIODS else None
    shown = labels[: max(1, rows // len(sides))]
    bars = [
        Bar(label * (number == 0), own[place] or 0, share(own[place]), number)
        for place, label in enumerate(shown)
        for number, own in enumerate(shares)
    ]
    return Bars(title, caption + note_if_cut(len(shown), len(labels)), bars, sides)


def _theme_name(theme: Theme, terms: int) -> str:
    return f"{theme.number}. {theme.name(terms)}"


@chart_of.register
def _themes(result: Themes, names: Names, rows: int = MOST_ROWS) -> Chart | None:
    bars = [Bar(_theme_name(each, 10), each.share, share(each.share)) for each in result.themes]
    caption = f"Each theme's share of {names.amount(result.matches)}."
    if result.unassigned:
        caption += f" The other {share(result.unassigned_share)} fit no theme."
    title = names.title("Themes of", result.topic, result.where)
    return Bars(title, caption, bars) if bars else None


@chart_of.register
def _components(result: results.Components, names: Names, rows: int = MOST_ROWS) -> Chart | None:
    bars = [
        Bar(f"{n}. {', '.join(t.label for t in each.terms)}", each.variance, f"{each.variance:.2%}")
        for n, each in enumerate(result.components, 1)
    ]
    title = names.title("Terms that go together in", result.topic, result.where)
    return Bars(title, "Each group's share of the variance in wording.", bars) if bars else None


@chart_of.register
def _comparison(result: results.Comparison, names: Names, rows: int = MOST_ROWS) -> Chart | None:
    sides = compared_sides(result, names)
    weights: dict[str, list[float]] = {}
    labels: dict[str, str] = {}
    for column, topic in enumerate(result.topics):
        for row in topic.rows():
            if row["weight"] > 0:
                own = weights.setdefault(row["term"], [0.0] * len(sides))
                own[column] = max(own[column], row["weight"])
                labels.setdefault(row["term"], row["label"])
    terms = sorted(weights, key=lambda term: (weights[term].count(0), -max(weights[term])))[:rows]
    terms.sort(key=lambda term: (weights[term].count(0), [not each for each in weights[term]]))
    caption = "A darker cell is a term that weighs more there. Shared terms come first."
    caption += f" These are {len(terms):,} of {len(weights):,} terms." * (len(terms) < len(weights))
    title = f"{', '.join(f'“{side}”' for side in sides)} side by side"
    values = [weights[term] for term in terms]
    return (
        Heatmap(title, caption, [labels[t] for t in terms], sides, values, False) if terms else None
    )


def compared_sides(result: results.Comparison, names: Names) -> list[str]:
    sides = names.sides(*((each.topic, each.where) for each in result.topics))
    methods = [each.method for each in result.topics]
    if len(set(methods)) == 1:
        return sides
    return [f"{side} ({method})" for side, method in zip(sides, methods, strict=True)]


@chart_of.register
def _keyword_grid(result: KeywordGrid, names: Names, rows: int = MOST_ROWS) -> Chart | None:
    if not result.terms:
        return None
    are_periods = result.groups[0].query.startswith("date:")
    groups = result.groups[: None if are_periods else MOST_VALUES]
    weights = np.zeros((len(result.terms), len(result.groups)))
    for row, term in enumerate(result.terms):
        weights[row, list(term.cells)] = [each.weight for each in term.cells.values()]
    weights = weights[:, : len(groups)].clip(0)
    # Every group's first term is kept before any group's second.
    ranks = np.where(weights > 0, (-weights).argsort(0, kind="stable").argsort(0), len(weights))
    listed = np.flatnonzero(weights.any(axis=1))
    kept = np.sort(listed[np.lexsort((-weights.sum(1)[listed], ranks.min(1)[listed]))[:rows]])
    caption = (
        f"A cell is shaded where the term is a keyword of that {grouping(result.by)}: darker if it "
    )
    caption += "weighs more."
    if len(kept) < len(result.terms) or len(groups) < len(result.groups):
        caption += (
            f" Shown are {len(kept):,} of {amount(len(result.terms), 'term')}, in "
            f"{len(groups):,} of {amount(len(result.groups), 'column')}."
        )
    return Heatmap(
        names.title("Keywords of", result.topic, result.where, result.by),
        caption,
        [result.terms[row].label for row in kept],
        [each.label for each in groups],
        (weights / np.maximum(weights.max(axis=0), 1e-12))[kept].tolist(),
        are_periods,
    )


@chart_of.register
def _theme_grid(result: ThemeGrid, names: Names, rows: int = MOST_ROWS) -> Chart | None:
    if not result.groups:
        return None
    are_periods = result.groups[0].query.startswith("date:")
    groups = result.groups[: 400 if are_periods else MOST_VALUES]
    caption = f"Each theme's share of the {names.documents} in a column."
    return Heatmap(
        names.title("Themes of", result.topic, result.where, result.by),
        caption + note_if_cut(len(groups), len(result.groups)),
        [_theme_name(each, 3) for each in result.themes],
        [each.label for each in groups],
        [[g.shares[n] if g.documents else None for g in groups] for n in range(len(result.themes))],
        are_periods,
        share(max(max(each.shares) for each in groups)),
    )


def in_order_of_date(changes: Sequence[Change]) -> list[Change]:
    return sorted(changes, key=lambda each: each.since or "")


@chart_of.register
def _changes(result: Changes, names: Names, rows: int = MOST_ROWS) -> Chart | None:
    if not (changes := in_order_of_date(result.changes[:rows])):
        return None
    title = names.title("What changed in", result.topic, result.where)
    title += f" in “{names.query(result.period)}”" * bool(result.period)
    cut = note_if_cut(len(changes), len(result.changes))
    if len(result.periods) < 2 or not any(each.since for each in changes):
        bars = [
            Bar(
                each.label,
                abs(each.after_rate - each.before_rate),
                f"{share(each.before_rate)} → {share(each.after_rate)}",
                int(each.kind == "falling"),
            )
            for each in changes
        ]
        caption = f"The change in the share of {names.documents} that hold each term.{cut}"
        return Bars(title, caption, bars, ["new or rising", "falling"])
    peaks = [max(filter(None, each.shares), default=1) for each in changes]
    return Heatmap(
        title,
        f"When each term was used. A row is darkest where its term was commonest.{cut}",
        [each.label for each in changes],
        result.periods,
        [[s and s / peak for s in c.shares] for c, peak in zip(changes, peaks, strict=True)],
        True,
    )


@chart_of.register
def _repeats(result: Repeats, names: Names, rows: int = MOST_ROWS) -> Chart | None:
    bars = [Bar(each.text, each.articles, f"{each.articles:,}") for each in result.passages[:rows]]
    caption = f"The number of articles that hold each.{note_if_cut(len(bars), result.total)}"
    title = names.title("Repeated passages in", result.topic, result.where)
    return Bars(title, caption, bars) if bars else None


@chart_of.register
def _collocates(result: Collocates, names: Names, rows: int = MOST_ROWS) -> Chart | None:
    bars = [
        Bar(c.label, c.log_likelihood, f"{c.left + c.right:,}") for c in result.collocates[:rows]
    ]
    caption = (
        "A longer bar is further from chance (log-likelihood). The figure counts the word within "
        f"{amount(result.window, 'word')} of the topic.{note_if_cut(len(bars), result.total)}"
    )
    title = f"Words near {names.quoted(result.topic, result.where)}"
    return Bars(title, caption, bars) if bars else None


@chart_of.register
def _map(result: results.Map, names: Names, rows: int = MOST_ROWS) -> Chart | None:
    across, up = (", ".join(term.label for term in axis.terms[:5]) for axis in result.axes)
    shown, caption = _points(len(result.x), names)
    caption += f" Further right: {across}. Higher up: {up}."
    return Scatter("Map of the corpus", caption, result.x[shown].tolist(), result.y[shown].tolist())


@chart_of.register
def _theme_map(result: ThemeMap, names: Names, rows: int = MOST_ROWS) -> Chart | None:
    if not result.themes:
        return None
    shown, caption = _points(len(result.x), names)
    return Scatter(
        names.title("Map of", result.topic, result.where),
        f"{caption} Each lies in the region of its theme. Grey ones fit no theme.",
        result.x[shown].tolist(),
        result.y[shown].tolist(),
        result.numbers[shown].tolist(),
        [_theme_name(each, 3) for each in result.themes],
        [Label(str(each.theme), each.x, each.y) for each in result.regions if each.theme],
    )


def _points(count: int, names: Names) -> tuple[slice, str]:
    step = -(-count // MOST_POINTS) or 1
    sampled = f" One in {step:,} is drawn." * (step > 1)
    return slice(None, None, step), f"Each dot is one of {names.amount(count)}.{sampled}"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
