"""Sparse keywords and components for text corpora. Start with `Corpus.open`."""

from typing import TYPE_CHECKING

from salton.core.errors import SaltonError

if TYPE_CHECKING:
    from salton.core.corpus import Corpus
else:

    def __getattr__(name: str) -> object:
        """The engine loads on first use, so that help and the first screen need not wait."""
        if name != "Corpus":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from salton.core.corpus import Corpus

        return Corpus


__all__ = ["Corpus", "SaltonError"]
