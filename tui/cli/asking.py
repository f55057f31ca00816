"""From a parsed command line to a printed answer: open, ask, print, and say the notes."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from salton.core.wording import amount
from salton.tui.cli.options import CorpusArgument, Format, FormatOption, Lens, Reading
from salton.tui.cli.streams import progress, say, write
from salton.tui.formats import render
from salton.tui.request import NO_LIMIT, Request, command_line

if TYPE_CHECKING:
    from salton.core import Corpus
    from salton.core.analysis.lookup.highlight import Highlighter
    from salton.core.analysis.tabular import Tabular


@dataclass(frozen=True)
class Asking:
    """What every question is given: a corpus, how to read it, and how to print the answer."""

    corpus: CorpusArgument
    reading: Reading
    format: FormatOption = "table"

    def __call__(self, method: str, /, *args: Any, **options: Any) -> None:
        corpus = open_corpus(self.corpus, self.reading)
        request = Request(method, args, options)
        result = self._answer(corpus, request)
        if listing := _listing_in_place_of(result, request):
            if self.format == "table":
                write(["\n"])
                self._answer(corpus, listing)
            else:
                say(f"To list its documents: {listing.command(corpus, self.format)}")

    def _answer(self, corpus: "Corpus", request: Request) -> "Tabular":
        with progress():
            result: Tabular = request.run(corpus)
            hits = _highlighter(corpus, request) if self.format == "table" else None
        print_result(result, request.command(corpus, self.format), self.format, hits)
        if self.format == "csv" and len(result.rows()) == request.options.get("limit"):
            say(f"Note: Only the first {len(result.rows()):,}; --limit {NO_LIMIT} lists all.")
        return result


def open_corpus(source: str, reading: Reading) -> "Corpus":
    """If that meant indexing, say how the source was read, so no guess goes unseen."""
    from salton.core import Corpus

    with progress():
        corpus = Corpus.open(source, **reading.given())
    if corpus.index.is_new:
        _introduce(corpus)
    return corpus


def print_result(
    result: "Tabular", command: str, format: Format, hits: "Highlighter | None" = None
) -> None:
    from salton.tui.formats.captions import notes

    if format == "table":
        from salton.tui.cli.views import view

        write(f"{line}\n" for line in view(result, hits))
    else:
        write(render(result, command, format), "utf-8")
    say(*(f"Note: {note}" for note in notes(result)))


def _introduce(corpus: "Corpus") -> None:
    from salton.tui.formats.captions import columns_taken

    summary = corpus.summary
    size = f"{amount(summary.articles, 'article')}, {amount(summary.documents, 'document')}"
    say(f"Indexed {summary.name}: {size}. {columns_taken(summary)}".rstrip())
    if summary.skipped:
        first = summary.skipped[0]
        say(
            f"Skipped {len(summary.skipped):,}, such as {first.source}: {first.reason}",
            f"To list them: {command_line('index', corpus, [], {}, 'table')}",
        )
    say(*(f"Note: {note}" for note in summary.notes))


def _listing_in_place_of(result: "Tabular", request: Request) -> Request | None:
    """A topic with too few documents for a model, or with all of them, can still be read."""
    if request.method not in ("keywords", "components") or result.rows():
        return None
    method = "search" if request.method == "keywords" else "documents"
    return Request(method, request.args[:1], _lens_of(request))


def _highlighter(corpus: "Corpus", request: Request) -> "Highlighter | None":
    """Finds the words for which passages were listed."""
    if request.method not in ("search", "documents"):
        return None
    terms = _telling_terms(corpus, request) if request.method == "documents" else []
    return corpus.highlighter(request.args[0], terms, **_lens_of(request))


def _telling_terms(corpus: "Corpus", request: Request) -> list[str]:
    options = dict(request.options)
    keyword, number, _, _ = (
        options.pop(name, None) for name in ("keyword", "component", "outliers", "limit")
    )
    if keyword is not None:
        return [keyword]
    components = corpus.components(*request.args, **options).components
    chosen = components[number - 1 : number] if number else components
    return [each.term for component in chosen for each in component.terms]


def _lens_of(request: Request) -> dict[str, Any]:
    shared = Lens.__annotations__
    return {name: value for name, value in request.options.items() if name in shared}
