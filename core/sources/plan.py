"""Cut a source into parts that can be read in any order, anywhere."""

from collections.abc import Iterator

from salton.core.sources.batch import Batch
from salton.core.sources.files import File, blocks_of
from salton.core.sources.formats import format_of
from salton.core.sources.memory import slices_of
from salton.core.sources.parts import Part, TablePart, with_roles
from salton.core.sources.rows import table_slices
from salton.core.sources.sotu import addresses
from salton.core.sources.source import Addresses, Files, InMemory, ReadOptions, Source

__all__ = ["Batch", "Part", "plan"]


def plan(source: Source, options: ReadOptions) -> Iterator[Part]:
    if isinstance(source, Addresses):
        for piece, _ in with_roles(table_slices("sotu", addresses(source.root)), options):
            yield TablePart(piece, "", None)
    elif isinstance(source, InMemory):
        for piece, _ in with_roles(slices_of(source.name, source.table), options):
            yield TablePart(piece, "", None)
    elif isinstance(source, Files):
        for name, path, _ in source.entries():
            with open(path, "rb") as stream:
                file = File.of(name, blocks_of(stream), path)
                for piece, _ in with_roles(format_of(name).split(file, options), options):
                    yield TablePart(piece, "", None)
