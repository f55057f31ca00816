"""From a parsed command line to a printed result: open the corpus, run, print, add the notes."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from salton import core
from salton.core.request import NO_LIMIT, UNCHANGED, Request, command_line
from salton.core.wording import amount
from salton.tui.cli.options import (
    Also,
    CorpusArgument,
    Format,
    FormatOption,
    Output,
    ReadingFlags,
    Unchanged,
)
from salton.tui.cli.streams import print_notes, progress, write
from salton.tui.output import SUFFIXES, render
from salton.tui.output.captions import columns_taken, set_aside, what_was_read
from salton.tui.registry import present

if TYPE_CHECKING:
    from salton.core.analysis.lookup.highlight import Highlighter
    from salton.core.analysis.tabular import Tabular

R = TypeVar("R", bound="Tabular")
MakeHighlighter = Callable[["core.Corpus"], "Highlighter"]


@dataclass(frozen=True)
class Runner:
    """What every command is given: a corpus, how to read it, and how to print the result."""

    source: CorpusArgument
    reading: ReadingFlags
    also: Also = None
    format: FormatOption = "table"
    output: Output = None
    unchanged: Unchanged = None
    """The fingerprint that the project had when this command was made."""

    def _mark_output(self) -> None:
        """Other formats carry their command, by which a later opening knows to leave them out."""
        from salton.core.sources.source import OUTPUT_HEADING, is_new_file_of

        with suppress(OSError):  # standard output may be no file at all
            output = sys.stdout.fileno()
            if any(is_new_file_of(source, output) for source in self._sources()):
                write([f"{OUTPUT_HEADING}\n\n"])

    def _sources(self) -> Iterator[str]:
        from salton.core.project.reading import is_project, read_project

        if is_project(self.source):
            project = read_project(self.source)
            yield from (project.absolute(source.path) for source in project.sources)
        yield from (self.source, *(self.also or ()))

    @cached_property
    def corpus(self) -> "core.Corpus":
        corpus = self.open()
        if corpus.index.is_new:
            _report_indexing(corpus)
        return corpus

    def open(self, scheduler: str | None = None) -> "core.Corpus":
        with progress():
            also = self.also or ()
            corpus = core.Corpus.open(self.source, also=also, scheduler=scheduler, **self.reading)
        if corpus.index.is_new and self.format == "table":  # A new file changes the sources.
            self._mark_output()
        return corpus

    def print(self, request: Request[R], highlight: MakeHighlighter | None = None) -> R:
        """With `highlight`, a terminal gets excerpts of passages, around the words it finds."""
        corpus, format = self.corpus, self.format
        self.check_unchanged(request)
        if self.output is not None:
            return self._write(request, self.output)
        with progress():
            result = request.run(corpus)
            highlighter = highlight(corpus) if highlight and format == "table" else None
        command = "" if format == "table" else request.command(corpus, format)
        print_result(result, command, format, highlighter)
        print_notes(*(f"Note: {note}" for note in _left_out(request, result, format)))
        return result

    def check_unchanged(self, request: Request[Any]) -> None:
        corpus = self.corpus
        if self.unchanged and self.unchanged != request.fingerprint(corpus):
            raise core.SaltonError(
                f"{corpus.name} has changed since this command was made, in its project file, its "
                "sources or its tags. To ask with them as they are now, leave out "
                f"{UNCHANGED} {self.unchanged}."
            )

    def _write(self, request: Request[R], path: str) -> R:
        from salton.core.export import write_over_own

        format = SUFFIXES.get(Path(path).suffix.lower()) if self.format == "table" else self.format
        if format is None:
            raise core.SaltonError(
                f"End {path} with one of {', '.join(SUFFIXES)}, or give --format."
            )
        command = request.command(self.corpus, format)
        with progress():
            result = request.run(self.corpus)
            write_over_own(self.corpus.files, path, lambda: render(result, command, format))
        notes = [*present(result).notes, *_left_out(request, result, format)]
        print_notes(*(f"Note: {note}" for note in notes), f"Wrote {path}.")
        return result

    def print_or_suggest(self, listing: "Request[Tabular]", highlight: MakeHighlighter) -> None:
        """Follow an empty result with its documents. A file holds one result, so name a command."""
        if self.format == "table" and self.output is None:
            write(["\n"])
            self.print(listing, highlight)
        else:
            print_notes(f"To list its documents: {listing.command(self.corpus, self.format)}")


def _left_out(request: Request[Any], result: "Tabular", format: Format) -> Iterator[str]:
    if format == "csv" and (count := len(result.rows())) == request.kwargs.get("limit"):
        yield f"Only the first {count:,}; --limit {NO_LIMIT} lists all."


def open_corpus(source: str, reading: Mapping[str, Any]) -> "core.Corpus":
    """If that meant indexing, say how the source was read, so that no guess goes unseen."""
    with progress():
        corpus = core.Corpus.open(source, **reading)
    if corpus.index.is_new:
        _report_indexing(corpus)
    return corpus


def print_result(
    result: "Tabular", command: str, format: Format, highlighter: "Highlighter | None" = None
) -> None:
    shown = present(result)
    if format == "table":
        from salton.tui.output import terminal

        write(f"{line}\n" for line in terminal.render(shown, highlighter))
    else:
        write(render(result, command, format), "utf-8")
    print_notes(*(f"Note: {note}" for note in shown.notes))


def _report_indexing(corpus: "core.Corpus") -> None:
    summary = corpus.summary
    size = f"{amount(summary.articles, 'article')}, {amount(summary.documents, 'document')}"
    print_notes(f"Indexed {summary.name}: {size}.")
    print_notes(*filter(None, [" · ".join(columns_taken(summary)), *what_was_read(summary)]))
    if summary.set_aside:
        print_notes(f"{set_aside(summary.set_aside, summary.words)}. --all-text counts it.")
    if summary.skipped:
        first = summary.skipped[0]
        print_notes(
            f"Skipped {len(summary.skipped):,}, such as {first.source}: {first.reason}",
            f"To list them: {command_line('index', corpus)}",
        )
    print_notes(*(f"Note: {note}" for note in summary.notes))
