"""Results as text. Each format is a module whose `render` yields it piece by piece."""

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from salton.core.analysis.tabular import Tabular

FileFormat = Literal["csv", "json", "markdown"]


def render(result: "Tabular", command: str, format: FileFormat) -> Iterator[str]:
    """The result, carrying the command that reproduces it."""
    yield from import_module(f"{__name__}.{format}").render(result, command)
