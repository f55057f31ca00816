"""What was read, and the method, for a reader who has never seen Salton."""

from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from salton.core.charts.names import Names, share
from salton.core.report.blocks import Block, Row, Section, Table
from salton.core.sources import own_output
from salton.core.text.languages import NAMES
from salton.core.user_words import UserWords
from salton.core.wording import amount

if TYPE_CHECKING:
    from salton.core.analysis.results import Summary
    from salton.core.corpus import Corpus

_LISTED = 30
_METHODS = {
    ("keywords", "contrast", "compare", "keywords_by"): (
        "Keywords are the few terms that together best tell one set of {documents} from another "
        "(sparse regression), so a term that only echoes a listed one is left out."
    ),
    ("themes", "themes_by", "theme_map"): (
        "Themes are groups of {documents} with similar wording. They are found without any list "
        "of subjects, and another number of themes would divide the text differently."
    ),
    ("components", "map"): "Terms that go together are sparse principal components.",
    ("changes",): "A change is listed if it holds across articles, and not just within a few.",
    ("similar",): "Passages are similar if they share terms that are rare elsewhere.",
}


def names_for(summary: "Summary") -> Names:
    return Names("paragraph" if summary.documents > summary.articles else "article")


def is_dated(summary: "Summary") -> bool:
    """The dates of a few stray articles say nothing about the corpus."""
    return 10 * summary.dated >= summary.articles


def _span(summary: "Summary") -> str:
    return " to ".join(filter(None, dict.fromkeys([summary.first_date, summary.last_date])))


def extent(summary: "Summary") -> str:
    dates = _span(summary) * is_dated(summary)
    sizes = [amount(summary.articles, "article"), amount(summary.words, "word"), dates]
    return " · ".join(filter(None, sizes))


def what_was_read(corpus: "Corpus", words: UserWords, sizes: Sequence[Block | None]) -> Section:
    rows = [Row(each) for each in _facts(corpus, words) if each[1]]
    return Section("What was read", "", [Table((), rows), *sizes])


def _facts(corpus: "Corpus", words: UserWords) -> Iterator[tuple[str, str]]:
    summary = corpus.summary
    size = amount(summary.articles, "article")
    size += f" in {summary.documents:,} paragraphs" * (summary.documents > summary.articles)
    yield "Size", f"{size}, {amount(summary.words, 'word')}"
    if "corpus" in summary.fields:
        sources = corpus.trend(by="corpus", where="").bins[:_LISTED]
        names = names_for(summary)
        yield "Sources", ", ".join(f"{b.label} ({names.amount(b.documents)})" for b in sources)
    if summary.first_date:
        undated = summary.articles - summary.dated
        rest = f"; {amount(undated, 'article')} with no date" * bool(undated)
        yield "Dates", _span(summary) + rest
    yield "Language", ", ".join(NAMES.get(code, code) for code in corpus.index.languages)
    if set_aside := sum(each.words for each in summary.set_aside):
        kinds = ", ".join(each.kind for each in summary.set_aside[:4])
        rate = share(set_aside / (set_aside + summary.words))
        yield "Not counted", f"{rate} of the text, such as: {kinds}"
    if summary.passages:
        rate = share(summary.repeated_words / summary.words)
        yield (
            "Repeated",
            f"{amount(summary.passages, 'passage')}, which make up {rate} of the words",
        )
    # Counted without Salton's own exports, or writing a report would change the next one.
    if skipped := [each for each in summary.skipped if each.reason != own_output.REASON]:
        yield "Could not be read", f"{len(skipped):,}, such as {skipped[0].source}"
    words = words.sorted()
    yield "Left out of the lists", _some(words.hide)
    yield "Counted as one", _some([f"{a} as {b}" for a, b in (*words.merge, *words.merge_values)])
    yield from ((f"“{name}” means", query) for name, query in words.concepts)


def _some(items: Sequence[str]) -> str:
    return ", ".join(items[:_LISTED]) + f" and {len(items) - _LISTED:,} more" * (
        len(items) > _LISTED
    )


def method(methods: Collection[str], names: Names) -> str:
    """Of the `Corpus` methods that the report used."""
    sentences = [
        "Salton counted words and phrases; no language model wrote or chose any of this.",
        "Every count is a number of {documents} (the notes call them documents), and a search "
        "can check it. A topic takes in the forms of its words. Quoted replies, signatures and "
        "the like are not counted, and a passage that recurs in many articles acts as one term.",
        *(text for used, text in _METHODS.items() if any(each in methods for each in used)),
        "Passages are clear examples, and not a random sample. They are quoted as written, with … "
        "where text is left out.",
    ]
    return " ".join(sentences).format(documents=names.documents)
