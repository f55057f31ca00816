"""The action that exports the active pane's result to a file."""

import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from salton.core.errors import SaltonError
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.widgets.dialogs import Choice, MenuContent, filtered
from salton.tui.output import FileFormat
from salton.tui.request import Request

if TYPE_CHECKING:
    from salton.core.analysis.tabular import Tabular

FORMATS: dict[str, tuple[FileFormat, str]] = {
    ".csv": ("csv", "CSV, for a spreadsheet"),
    ".json": ("json", "JSON, for a script"),
    ".md": ("markdown", "Markdown, for notes"),
}


def choose_file(screen: MainScreen) -> None:
    if not (dispatcher := screen.open_corpus.dispatcher) or not (request := screen.pane.export()):
        raise SaltonError("There is nothing here to export.")
    kind = "marks" if request.name == "quote" else request.name

    def choices(typed: str) -> list[Choice]:
        suffix = Path(typed).suffix.lower()
        paths = {suffix: typed} if suffix in FORMATS else {s: typed + s for s in FORMATS if typed}
        return [
            Choice(
                path,
                partial(_write, screen, request, path, FORMATS[suffix][0]),
                FORMATS[suffix][1],
                request.command(dispatcher.corpus, FORMATS[suffix][0]),
            )
            for suffix, path in paths.items()
        ]

    topic = "" if kind in ("marks", "compare", "tags") else screen.selection.subject.topic
    name = "-".join([*re.findall(r"\w+", topic[:40]), kind])
    screen.open_menu(MenuContent(f"Export {kind}", choices, "The name of a file", name))


def _write(
    screen: MainScreen,
    request: "Request[Tabular]",
    path: str,
    format: FileFormat,
    overwrite: bool = False,
) -> None:
    from salton.tui.export import export

    assert screen.open_corpus.dispatcher
    corpus = screen.open_corpus.dispatcher.corpus

    def write() -> str | None:
        try:
            return export(corpus, request, path, format, overwrite)
        except FileExistsError:
            return None

    def written(outcome: str | SaltonError | None) -> None:
        if isinstance(outcome, SaltonError):
            screen.show_notice(str(outcome), "warning")
        elif outcome:
            screen.show_notice(f"Wrote {path}, with the command that reproduces it.")
        else:
            screen.show_notice("")
            keep = Choice("Keep it, and choose another name", partial(choose_file, screen))
            replace = Choice("Replace it", partial(_write, screen, request, path, format, True))
            screen.open_menu(MenuContent(f"{path} exists", filtered([keep, replace])))

    screen.show_notice(f"Writing {path}…")
    screen.threads.start(("export", path), write, screen.then_update(written))
