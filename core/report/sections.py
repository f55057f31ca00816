"""The section for each kind of result that sums documents up."""

from collections.abc import Sequence
from dataclasses import replace
from functools import singledispatch
from itertools import zip_longest

from salton.core.analysis import results
from salton.core.analysis.changes.results import Change, Changes
from salton.core.analysis.keywords.grid import KeywordGrid
from salton.core.analysis.overview.results import ThemeGrid, ThemeMap
from salton.core.analysis.tabular import Tabular
from salton.core.analysis.themes.results import Theme, Themes
from salton.core.analysis.trends import Trends
from salton.core.charts.names import grouping, share
from salton.core.charts.of_results import (
    chart_of,
    compared_sides,
    in_order_of_date,
    is_over_time,
    note_if_cut,
)
from salton.core.charts.shapes import Chart, Lines
from salton.core.errors import SaltonError
from salton.core.report.blocks import Block, Card, Row, Section, Table
from salton.core.report.question import ROWS, Question
from salton.core.wording import amount

_FORMS = 12


@singledispatch
def section_of(result: Tabular, question: Question) -> Section:
    """A result with no section of its own is a table of its rows."""
    rows, header = result.rows(), [each for each in result.header() if each != "query"]
    cells = [Row([_cell(row[name]) for name in header]) for row in rows[:ROWS]]
    table = Table([name.replace("_", " ").capitalize() for name in header], cells)
    title = f"{question.request.name.capitalize()} of {question.subject}"
    return Section(title, note_if_cut(len(cells), len(rows)), [question.figure(result), table])


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:.3g}"
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value or "")


def counted(count: int, rate: float | None) -> str:
    return f"{count:,} ({share(rate)})"


def forms_used(forms: Sequence[str]) -> str:
    more = f" and {len(forms) - _FORMS:,} more" * (len(forms) > _FORMS)
    return f" The words counted are {', '.join(forms[:_FORMS])}{more}." * (len(forms) > 1)


def _size(result: results.Keywords | results.Trend, question: Question) -> str:
    total = question.names.amount(result.documents)
    if not result.topic or not result.documents:
        return f"There {'is' if result.documents == 1 else 'are'} {total}."
    rate = share(result.matches / result.documents)
    return f"The topic is in {result.matches:,} of {total} ({rate})."


def _titled(result: object, question: Question, otherwise: str, *rest: Block | None) -> Section:
    """A section that opens with the result's chart, and takes its title."""
    figure = question.figure(result)
    return Section(figure.chart.title if figure else otherwise, "", [figure, *rest])


def _keyword_table(
    keywords: Sequence[results.Keyword],
    headings: Sequence[str],
    sides: Sequence[tuple[str, str]],
    question: Question,
) -> Table:
    """`sides` has the topic and the scope in which to find a passage, for each sign of weight."""

    def row(each: results.Keyword) -> Row:
        remark = " (a repeated passage)" * each.repeated + " (uncertain)" * bool(each.shaky)
        counts = counted(each.inside, each.inside_rate), counted(each.outside, each.outside_rate)
        return Row(
            [each.label + remark, *counts],
            question.example_with(each.term, *sides[each.weight < 0]),
        )

    ordered = sorted(keywords, key=lambda each: (each.weight < 0, -abs(each.weight)))
    caption = f"The {question.names.documents} that hold each term, and a passage from one of them."
    return Table(["Term", *headings], list(map(row, ordered)), range(1, 3), caption)


@section_of.register
def _keywords(result: results.Keywords, question: Question) -> Section:
    names, topic, where = question.names, result.topic, result.where
    headings = [f"In {names.quoted(topic)}", f"In the other {names.documents}"]
    sides = [(topic, where), (f"-({topic})", where)]
    table = _keyword_table(result.keywords, headings, sides, question)
    section = _titled(result, question, question.title("Keywords of"), table)
    return replace(section, lead=_size(result, question) + forms_used(result.forms))


@section_of.register
def _contrast(result: results.Contrast, question: Question) -> Section:
    names, sides = question.names, [(each.topic, each.where) for each in (result.a, result.b)]
    a, b = names.sides(*sides)
    table = _keyword_table(result.keywords, [f"In “{a}”", f"In “{b}”"], sides, question)
    lead = f"“{a}” has {names.amount(result.a.matches)}, and “{b}” has {result.b.matches:,}."
    if result.a.where and result.a.where == result.b.where:
        lead += f" Both are within “{names.query(result.a.where)}”."
    section = _titled(result, question, f"What tells “{a}” from “{b}”", table)
    notes = [
        note.replace("A's documents", f"The {names.documents} of “{a}”").replace(
            "B's documents", f"The {names.documents} of “{b}”"
        )
        for note in result.notes
    ]
    return replace(section, lead=lead, notes=notes)


@section_of.register
def _trend(result: results.Trend, question: Question) -> Section:
    names, is_timed = question.names, is_over_time(result)
    filled = [each for each in result.bins[: 5000 if is_timed else ROWS] if each.documents]
    lead = _size(result, question)
    if result.topic and result.matches and is_timed and len(filled) > 1:
        peak = max(filled, key=lambda each: each.low or 0)
        if (peak.low or 0) > result.matches / result.documents:  # or it may well be chance
            lead += f" Its clearest peak is {share(peak.share)} in {peak.label}"
            lead += f" ({peak.matches:,} of {peak.documents:,})."
    headings = [grouping(result.by).capitalize(), f"All {names.documents}"]
    headings += [f"In {names.quoted(result.topic)}"] * bool(result.topic)
    rows = [
        Row([each.label, f"{each.documents:,}", counted(each.matches, each.share)][: len(headings)])
        for each in filled
    ]
    table = Table(headings, rows, range(1, 3)) if len(rows) <= (12 if is_timed else ROWS) else None
    return replace(
        _titled(result, question, f"{question.subject} by {grouping(result.by)}", table), lead=lead
    )


@section_of.register
def _trends(result: Trends, question: Question) -> Section:
    names = question.names
    sides = names.sides(*((each.topic, each.where) for each in result.trends))
    rows = [
        Row(
            [
                side,
                f"{each.documents:,}",
                counted(each.matches, each.matches / (each.documents or 1)),
            ]
        )
        for side, each in zip(sides, result.trends, strict=True)
    ]
    table = Table(["Topic", f"All {names.documents}", "In the topic"], rows, range(1, 3))
    return _titled(result, question, "Trends", table)


@section_of.register
def _themes(result: Themes, question: Question) -> Section:
    corpus, names, options = question.corpus, question.names, question.options(result.where)

    def card(theme: Theme) -> Card:
        found = corpus.documents(result.topic, None, theme=theme.query, **options).documents
        examples = question.examples(found, "", [each.term for each in theme.terms], 2)
        facts = f"{names.amount(theme.documents)} ({share(theme.share)})"
        if theme.stability is not None and theme.stability < results.SHAKY:
            facts += ", an uncertain theme"
        trend = _small_trend(theme.query, question, result.topic, result.where)
        title = f"{theme.number}. {theme.name(3)}"
        return Card(title, f"{facts}. Its terms: {theme.name()}.", examples, trend)

    section = _titled(result, question, question.title("Themes of"), *map(card, result.themes))
    if result.themes:
        section.lead = (
            f"The {names.amount(result.matches)} were divided by their wording into "
            f"{amount(len(result.themes), 'theme')}. Each is named by the terms that set it apart, "
            "and shown with typical passages."
        )
    return section


def _small_trend(query: str, question: Question, *scopes: str) -> Chart | None:
    try:
        trend = question.corpus.trend(query, **question.options(*scopes))
    except SaltonError:  # no dates
        return None
    chart = chart_of(trend, question.names)
    if not isinstance(chart, Lines) or len(chart.periods) < 2:
        return None
    caption = f"Its share of the {question.names.documents} in each {trend.by}"
    return replace(chart, title=caption, caption=caption, height=96)


@section_of.register
def _components(result: results.Components, question: Question) -> Section:
    settings = {name: question.argument(name) for name in ("n", "k", "weighting", "method")}
    settings |= question.options(result.where)

    def card(number: int, component: results.Component) -> Card:
        found = question.corpus.documents(
            result.topic, None, component=number, **settings
        ).documents
        labels = [each.label for each in component.terms]
        return Card(
            f"{number}. {', '.join(labels[:3])}",
            f"Its terms: {', '.join(labels)}.",
            question.examples(found, "", [each.term for each in component.terms], 2),
            _small_trend(component.query, question, result.topic, result.where),
        )

    cards = [card(*each) for each in enumerate(result.components, 1)]
    section = _titled(result, question, question.title("Terms that go together in"), *cards)
    return replace(section, lead=f"They were found in {question.names.amount(result.matches)}.")


@section_of.register
def _comparison(result: results.Comparison, question: Question) -> Section:
    sides = compared_sides(result, question.names)
    columns = [
        [each.label for each in topic.keywords]
        if isinstance(topic, results.Keywords)
        else [", ".join(term.label for term in each.terms) for each in topic.components]
        for topic in result.topics
    ]
    rows = [Row(cells) for cells in zip_longest(*columns, fillvalue="")]
    section = _titled(
        result, question, "Side by side", Table(sides, rows, caption="Each in order.")
    )
    topics: Sequence[results.Keywords | results.Components] = result.topics
    named = list(zip(sides, topics, strict=True))
    sizes = (f"“{side}” has {question.names.amount(topic.matches)}." for side, topic in named)
    notes = [f"{side}: {note}" for side, topic in named for note in topic.notes]
    return replace(section, lead=" ".join(sizes), notes=notes)


@section_of.register
def _keyword_grid(result: KeywordGrid, question: Question) -> Section:
    def row(label: str, query: str, matches: int, keywords: Sequence[results.Keyword]) -> Row:
        first = next((each.term for each in keywords if each.weight > 0), None)
        quotation = (
            question.example_with(first, result.topic, result.where, query) if first else None
        )
        terms = ", ".join(each.label for each in keywords if each.weight > 0)
        return Row([label, f"{matches:,}", terms], quotation)

    rows = [row(g.label, g.query, g.matches, g.keywords) for g in result.groups[:ROWS]]
    headings = [grouping(result.by).capitalize(), question.names.documents.capitalize(), "Keywords"]
    caption = f"With a passage for each first keyword.{note_if_cut(len(rows), len(result.groups))}"
    table = Table(headings, rows, range(1, 2), caption)
    return _titled(result, question, question.title("Keywords of", result.by), table)


@section_of.register
def _theme_grid(result: ThemeGrid, question: Question) -> Section:
    """The figures are in the table where they fit, as those of a few sources do."""
    groups = result.groups[:4] if len(result.groups) <= 4 else []
    rows = [
        Row(
            [
                f"{each.number}. {each.name(5 if groups else None)}",
                share(each.share),
                *(share(g.shares[n]) for g in groups),
            ]
        )
        for n, each in enumerate(result.themes)
    ]
    headings = ["Theme", "Overall", *(each.label for each in groups)]
    table = Table(headings, rows, range(1, len(headings)))
    return _titled(result, question, question.title("Themes of", result.by), table)


@section_of.register
def _map(result: results.Map | ThemeMap, question: Question) -> Section:
    return replace(_titled(result, question, ""), title=question.title("Map of"))


@section_of.register
def _changes(result: Changes, question: Question) -> Section:
    def row(each: Change) -> Row:
        side = each.before_query if each.kind == "falling" else each.after_query
        what = {"new": "new", "rising": "higher", "falling": "lower"}[each.kind]
        when = f" from {each.since}" * bool(each.since) + f" to {each.until}" * bool(each.until)
        counts = counted(each.before, each.before_rate), counted(each.after, each.after_rate)
        quotation = question.example_with(each.term, result.topic, result.where, side)
        return Row([each.label, what + when, *counts], quotation)

    names, sides = question.names, ["Before", "After"]
    if result.period:
        sides = [f"In “{names.query(each)}”" for each in (result.baseline, result.period)]
        sides[0] = "Elsewhere" if result.baseline.startswith("-") else sides[0]
    rows = list(map(row, in_order_of_date(result.changes[:ROWS])))
    caption = f"The {names.documents} that hold each term, and a passage from one of them."
    table = Table(["Term", "Change", *sides], rows, range(2, 4), caption)
    section = _titled(result, question, question.title("What changed in"), table)
    lead = "These terms appeared, rose or fell by more than chance would explain."
    return replace(section, lead=lead * bool(rows))
