"""The commands that list and clear the cached indexes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from typer import Typer

from salton.core.analysis.tabular import Tabular, columns_of
from salton.core.wording import amount
from salton.tui.cli.options import FormatOption
from salton.tui.cli.runner import print_result
from salton.tui.output.presentation import Column, Presentation, Table
from salton.tui.registry import presenter

if TYPE_CHECKING:
    from salton.core.index.cache import CacheEntry

cache = Typer(help="List or remove the cached indexes.")


@dataclass(frozen=True)
class Caches(Tabular):
    """The cache's contents as a result, so that they print in every format."""

    table = "caches"

    caches: "Sequence[CacheEntry]"
    removed: bool

    def header(self) -> list[str]:
        from salton.core.index.cache import CacheEntry

        return list(columns_of(CacheEntry))


@cache.command("list")
def list_caches(format: FormatOption = "table") -> None:
    """Each cached index, with its source and size."""
    from salton.core.index.cache import list_caches

    print_result(Caches(list_caches(), False), f"salton cache list --format {format}", format)


@cache.command("clear")
def clear_caches(format: FormatOption = "table") -> None:
    """Remove every cached index. Your sources and saved work stay."""
    from salton.core.index.cache import clear_caches

    print_result(Caches(clear_caches(), True), f"salton cache clear --format {format}", format)


@presenter
def present(result: Caches) -> Presentation:
    caches = result.caches
    total = _megabytes(sum(each.bytes for each in caches))
    sizes = [Column("articles", right=True), Column("size", right=True)]
    rows = [[c.name, f"{c.articles:,}", _megabytes(c.bytes), c.source] for c in caches]
    return Presentation(
        f"{'Removed ' * result.removed}{amount(len(caches), 'cache')} · {total}",
        [],
        [Table([Column("name"), *sizes, Column("source")], rows)],
    )


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"
