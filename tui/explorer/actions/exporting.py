"""The action that exports the active pane's result to a file, or writes the report."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from salton.core.errors import SaltonError
from salton.core.request import Request
from salton.core.user_words import UserWords
from salton.core.wording import HOLDS_TEXT, amount
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.views.report import ReportView
from salton.tui.explorer.widgets.dialogs import Choice, MenuContent, filtered
from salton.tui.output import SUFFIXES, FileFormat

if TYPE_CHECKING:
    from salton.core import Corpus
    from salton.core.analysis.tabular import Tabular

PURPOSES: dict[FileFormat, str] = {
    "csv": "CSV, for a spreadsheet",
    "json": "JSON, for a script",
    "markdown": "Markdown, for notes",
    "svg": "SVG, a chart",
}
WITHOUT_CHART = ("search", "context", "similar", "documents", "show", "quote", "forms")

Writer = Callable[[str, bool], str]
"""Takes a path and whether to replace a file there, and returns what to tell the user."""


def choose_file(screen: MainScreen) -> None:
    dispatcher = screen.open_corpus.dispatcher
    if dispatcher and isinstance(screen.pane, ReportView):
        _choose_report_file(screen, dispatcher.corpus)
        return
    if not dispatcher or not (request := screen.pane.export()):
        raise SaltonError("There is nothing here to export.")
    corpus, kind = dispatcher.corpus, "marks" if request.name == "quote" else request.name
    offered = [s for s in SUFFIXES if s != ".svg" or request.name not in WITHOUT_CHART]

    def choices(typed: str) -> list[Choice]:
        suffix = Path(typed).suffix.lower()
        paths = {suffix: typed} if suffix in SUFFIXES else {s: typed + s for s in offered if typed}
        return [
            Choice(
                path,
                partial(_write, screen, partial(_export, corpus, request, SUFFIXES[suffix]), path),
                PURPOSES[SUFFIXES[suffix]],
                request.command(corpus, SUFFIXES[suffix]),
            )
            for suffix, path in paths.items()
        ]

    topic = "" if kind in ("marks", "compare", "tags") else screen.selection.subject.topic
    name = "-".join([*re.findall(r"\w+", topic[:40]), kind])
    screen.open_menu(MenuContent(f"Export {kind}", choices, "The name of a file", name))


def _choose_report_file(screen: MainScreen, corpus: "Corpus") -> None:
    writer = partial(_report, corpus, screen.exploration.words)

    def choices(typed: str) -> list[Choice]:
        path = typed if typed.lower().endswith((".html", ".htm")) else f"{typed}.html"
        return [Choice(path, partial(_write, screen, writer, path), "A web page")] * bool(typed)

    title, prompt = "Write the report", "The name of a file"
    screen.open_menu(MenuContent(title, choices, prompt, "report", HOLDS_TEXT))


def _export(
    corpus: "Corpus", request: "Request[Tabular]", format: FileFormat, path: str, overwrite: bool
) -> str:
    from salton.tui.export import export

    export(corpus, request, path, format, overwrite)
    return f"Wrote {path}, with the command that reproduces it."


def _report(corpus: "Corpus", words: UserWords, path: str, overwrite: bool) -> str:
    from salton.core.export import write_export

    notes: list[str] = []

    def page() -> list[str]:
        made = corpus.report(words=words)
        notes.extend(made.notes)
        return [made.html]

    write_export(corpus.files, path, page, overwrite)
    if notes:
        return f"Wrote {path}, but {amount(len(notes), 'item')} had a problem. {notes[0]}"
    return f"Wrote {path}. It holds text from the corpus."


def _write(screen: MainScreen, writer: Writer, path: str, overwrite: bool = False) -> None:
    def write() -> str | None:
        try:
            return writer(path, overwrite)
        except FileExistsError:
            return None

    def written(outcome: str | SaltonError | None) -> None:
        if isinstance(outcome, SaltonError):
            screen.show_notice(str(outcome), "warning")
        elif outcome:
            screen.show_notice(outcome)
        else:
            screen.show_notice("")
            keep = Choice("Keep it, and choose another name", partial(choose_file, screen))
            replace = Choice("Replace it", partial(_write, screen, writer, path, True))
            screen.open_menu(MenuContent(f"{path} exists", filtered([keep, replace])))

    screen.show_notice(f"Writing {path}…")
    screen.threads.start(("export", path), write, screen.then_update(written))
