"""The section for each kind of result that lists text. Importing this registers them."""

from salton.core.analysis import results
from salton.core.analysis.lookup.collocates import Collocate, Collocates
from salton.core.analysis.lookup.concordance import Context
from salton.core.analysis.lookup.search import Search
from salton.core.analysis.repeats import Repeats
from salton.core.analysis.similar.listing import Similar
from salton.core.charts.names import Names
from salton.core.charts.of_results import note_if_cut
from salton.core.query.tag_names import REJECTED
from salton.core.report.blocks import Block, Quotations, Row, Section, Table
from salton.core.report.question import ROWS, Question
from salton.core.report.quotations import Quotation, source, source_line
from salton.core.report.sections import forms_used, section_of
from salton.core.tags.results import Tags
from salton.core.wording import amount

PASSAGES = 10
_LONGEST_ARTICLE = 6000


@section_of.register
def _search(result: Search, question: Question) -> Section:
    names, shown = question.names, result.hits[:PASSAGES]
    lead = f"The topic is in {names.amount(result.matches)}"
    lead += f" of {amount(result.articles, 'article')}" * (result.articles != result.matches)
    lead += f".{forms_used(result.forms)}"
    lead += f" These are the first {len(shown)}." * (len(shown) < result.matches)
    quotations = Quotations(question.excerpts(shown, question.topic))
    return Section(f"Passages on {question.subject}", lead, [quotations])


@section_of.register
def _documents(result: results.Documents, question: Question) -> Section:
    keyword, theme, component = map(question.argument, ("keyword", "theme", "component"))
    title = question.title("Typical passages of")
    if keyword:
        title = f"Passages with “{keyword}” in {question.subject}"
    elif theme:
        name = question.names.query(theme) if isinstance(theme, str) else f"theme {theme}"
        title = f"Typical passages of “{name}”"
    elif question.argument("outliers"):
        title = question.title("Unusual passages of")
    elif component:
        title = f"Typical passages of component {component} of {question.subject}"
    shown = result.documents[:PASSAGES]
    quotations = question.excerpts(shown, question.topic, [keyword] if keyword else [])
    return Section(title, note_if_cut(len(shown), result.total), [Quotations(quotations)])


@section_of.register
def _similar(result: Similar, question: Question) -> Section:
    shown = result.documents[:PASSAGES]
    quotations = [q for each in shown for q in question.excerpts([each], "", each.terms)]
    lead = "The most similar come first. The terms that they share with the example are marked."
    if result.to is None:
        lead = "They are not in the topic, but share its wording, which is marked."
        return Section(f"Passages like {question.subject}", lead, [Quotations(quotations)])
    example = Quotations(question.excerpts([result.to], ""), is_chosen=True)
    return Section("Passages like this one", lead, [example, Quotations(quotations)])


@section_of.register
def _collocates(result: Collocates, question: Question) -> Section:
    def row(each: Collocate) -> Row:
        found = question.corpus.search(each.query, 8, **question.options(result.where)).hits
        quotation = next(iter(question.examples(found, each.query, (), 1)), None)
        counts = each.left, each.right, each.occurrences
        return Row([each.label, *(f"{count:,}" for count in counts)], quotation)

    headings = ["Word", "Just before", "Just after", "Anywhere"]
    rows = list(map(row, result.collocates[: ROWS // 2]))
    table = Table(headings, rows, range(1, 4), "How often each occurs, and a passage with both.")
    lead = f"The topic occurs {amount(result.occurrences, 'time')}.{forms_used(result.forms)}"
    return Section(f"Words near {question.subject}", lead, [question.figure(result), table])


@section_of.register
def _context(result: Context, question: Question) -> Section:
    quotations = [
        Quotation(
            [(f"… {each.left.lstrip()}", False), (each.match, True), (f"{each.right} …", False)],
            source(question.corpus, each.passage),
        )
        for each in result.lines[: 2 * PASSAGES]
    ]
    lead = f"There are {amount(result.occurrences, 'occurrence')} in "
    lead += f"{question.names.amount(result.matches)}.{forms_used(result.forms)}"
    lead += f" These are the first {len(quotations)} lines." * (len(quotations) < len(result.lines))
    return Section(f"{question.subject} in context", lead, [Quotations(quotations)])


@section_of.register
def _articles(result: results.Articles, question: Question) -> Section:
    def quoted(article: results.Article) -> Quotation:
        text = " ".join(article.text[:_LONGEST_ARTICLE].split())
        pieces = [(text + " …" * (len(article.text) > _LONGEST_ARTICLE), False)]
        return Quotation(pieces, source_line(article.title, article.date, article.id))

    title = ", ".join(each.title or each.id for each in result.articles[:3])
    return Section(title, "", [Quotations(list(map(quoted, result.articles)))])


@section_of.register
def _repeats(result: Repeats, question: Question) -> Section:
    rows = [Row([each.text, f"{each.articles:,}"]) for each in result.passages[: ROWS // 2]]
    lead = f"These passages recur nearly word for word.{note_if_cut(len(rows), result.total)}"
    return Section(
        question.title("Repeated passages in"),
        lead if rows else "No passage recurs.",
        [Table(["Passage", "Articles that hold it"], rows, range(1, 2))],
    )


@section_of.register
def _forms(result: results.Forms, question: Question) -> Section:
    rows = [
        Row([each.form, f"{each.documents:,}", "yes" if each.used else "no"])
        for each in result.forms[:ROWS]
    ]
    table = Table(["Word", question.names.documents.capitalize(), "Counted"], rows, range(1, 2))
    return Section(question.title("Forms of"), note_if_cut(len(rows), len(result.forms)), [table])


@section_of.register
def _tags(result: Tags, question: Question) -> Section:
    """Every tag's size, or one tag's passages with their notes. Rejections are no findings."""
    if result.name is None:
        return Section("Tags", "", [_tag_table(result, question.names)])
    blocks: list[Block] = []
    for item in result.items[:ROWS]:
        cited = " · ".join(filter(None, [source_line(item.title, item.date, item.id), item.note]))
        shown = question.excerpts([item.passage], "")[0].pieces if item.passage else None
        blocks.append(Quotations([Quotation(shown or [(item.text, False)], cited)]))
    return Section(f"Tagged “{result.name}”", note_if_cut(len(blocks), len(result.items)), blocks)


def _tag_table(result: Tags, names: Names) -> Table:
    kept = [each for each in result.tags if not each.name.startswith(REJECTED)]
    headings = ["Tag", names.documents.capitalize(), "Articles"]
    headings = list(dict.fromkeys(headings))
    rows = [Row([t.name, f"{t.documents:,}", f"{t.articles:,}"][: len(headings)]) for t in kept]
    return Table(headings, rows[:ROWS], range(1, 3), note_if_cut(min(len(rows), ROWS), len(rows)))
