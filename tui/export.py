"""Saving a result to a file, with the command that reproduces it."""

from pathlib import Path
from typing import TYPE_CHECKING

from salton.core.export import write_export
from salton.core.request import Request
from salton.tui.output import FileFormat, render

if TYPE_CHECKING:
    from salton.core import Corpus
    from salton.core.analysis.tabular import Tabular


def export(
    corpus: "Corpus",
    request: "Request[Tabular]",
    path: str | Path,
    format: FileFormat,
    overwrite: bool = False,
) -> str:
    """Write the whole result or nothing, as `write_export` does, and return its command."""
    command = request.command(corpus, format)
    write_export(
        corpus.files, path, lambda: render(request.run(corpus), command, format), overwrite
    )
    return command
