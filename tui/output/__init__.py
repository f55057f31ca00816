"""Results as text. A presenter describes a result once, and a writer for each format prints it."""

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from salton.core.analysis.tabular import Tabular

FileFormat = Literal["csv", "json", "markdown", "svg"]
"""Each names a module here, whose `render` yields the file piece by piece."""
SUFFIXES: dict[str, FileFormat] = {".csv": "csv", ".json": "json", ".md": "markdown", ".svg": "svg"}


def render(result: "Tabular", command: str, format: FileFormat) -> Iterator[str]:
    """The result, with the command that reproduces it."""
    yield from import_module(f"{__name__}.{format}").render(result, command)
