"""A lazy list that knows the document behind each item. The first paint imports this module."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from salton.core.analysis.tabular import LazyList, T

if TYPE_CHECKING:
    from salton.core.arrays import Array
    from salton.core.index.index import Index


class ListedDocuments(LazyList[T]):
    def __init__(self, index: "Index", documents: "Array", make: Callable[[int], T]) -> None:
        super().__init__(len(documents), make)
        self._documents = documents
        self.source_rows = index.rows

    def position_of(self, documents: range) -> int | None:
        """That of the first item from any of these documents."""
        is_sought = (self._documents >= documents.start) & (self._documents < documents.stop)
        return int(is_sought.argmax()) if is_sought.any() else None
