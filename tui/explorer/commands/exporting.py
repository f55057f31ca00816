"""The active pane's answer, to a file."""

import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from salton.core.errors import SaltonError
from salton.tui.explorer.panes.dialogs import Choice, Options, among
from salton.tui.explorer.workbench import Workbench
from salton.tui.output import FileFormat
from salton.tui.request import Request

if TYPE_CHECKING:
    from salton.core.analysis.tabular import Tabular

FORMATS: dict[str, tuple[FileFormat, str]] = {
    ".csv": ("csv", "CSV, for a spreadsheet"),
    ".json": ("json", "JSON, for a script"),
    ".md": ("markdown", "Markdown, for notes"),
}


def choose_file(bench: Workbench) -> None:
    if not (courier := bench.library.courier) or not (request := bench.pane.export()):
        raise SaltonError("There is nothing here to export.")
    kind = "marks" if request.name == "quote" else request.name

    def choices(typed: str) -> list[Choice]:
        suffix = Path(typed).suffix.lower()
        paths = {suffix: typed} if suffix in FORMATS else {s: typed + s for s in FORMATS if typed}
        return [
            Choice(
                path,
                partial(_write, bench, request, path, FORMATS[suffix][0]),
                FORMATS[suffix][1],
                request.command(courier.corpus, FORMATS[suffix][0]),
            )
            for suffix, path in paths.items()
        ]

    topic = "" if kind in ("marks", "compare") else bench.selection.subject.topic
    name = "-".join([*re.findall(r"\w+", topic[:40]), kind])
    bench.offer(Options(f"Export {kind}", choices, "The name of a file", name))


def _write(
    bench: Workbench,
    request: "Request[Tabular]",
    path: str,
    format: FileFormat,
    overwrite: bool = False,
) -> None:
    from salton.tui.export import export

    assert bench.library.courier
    corpus = bench.library.courier.corpus

    def write() -> str | None:
        try:
            return export(corpus, request, path, format, overwrite)
        except FileExistsError:
            return None

    def written(outcome: str | SaltonError | None) -> None:
        if isinstance(outcome, SaltonError):
            bench.say(str(outcome), "warning")
        elif outcome:
            bench.say(f"Wrote {path}, with the command that reproduces it.")
        else:
            bench.say("")
            keep = Choice("Keep it, and choose another name", partial(choose_file, bench))
            replace = Choice("Replace it", partial(_write, bench, request, path, format, True))
            bench.offer(Options(f"{path} exists", among([keep, replace])))

    bench.say(f"Writing {path}…")
    bench.threads.start(("export", path), write, bench.then_update(written))
