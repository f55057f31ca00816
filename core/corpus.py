"""`Corpus`, the public face: opening one, what it holds, and saving it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from salton.core.analysis import results, summary
from salton.core.analysis.query_cache import QueryCache
from salton.core.analysis.themes.references import theme_documents
from salton.core.arrays import inverse
from salton.core.index import saved
from salton.core.index.index import Index
from salton.core.index.options import IndexOptions
from salton.core.index.source_files import SourceFiles
from salton.core.options import (
    OptionArguments,
    QueryOptions,
    TopicLike,
)
from salton.core.project.fingerprint import fingerprint_of
from salton.core.project.opening import Opened, listed, open_sources
from salton.core.project.project import Project
from salton.core.saved_state import side_path
from salton.core.sources.disk.listing import valid_unicode
from salton.core.tagging import Tagging
from salton.core.tags.store import TagStore
from salton.core.text.lemmas import load_dictionary

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from salton.core.report.page import Report


class Corpus(Tagging):
    """An indexed pile of text. Its methods may be called from several threads at once.

    A topic is a query, a mask or a list of ids. An empty query, where allowed, is the whole scope.
    Every question also takes the `QueryOptions` as keywords. Mistakes raise `SaltonError`.
    """

    def __init__(self, index: Index, **given: Unpack[OptionArguments]) -> None:
        self.index = index
        self.tag_store = TagStore(index)
        self._cache = QueryCache(index, theme_documents, self.tag_store)
        self._defaults = QueryOptions().updated(given)
        self._defaults.normalised()
        self._opened = Opened(index, index.origin.argument, index.origin.options.given())
        self.project: Project | None = None
        """The project that it was opened from, whose words and concepts every question uses."""

    @classmethod
    def open(
        cls,
        corpus: object = "sample",
        *others: object,
        also: Sequence[object] = (),
        scheduler: str | None = None,
        **options: Any,
    ) -> "Corpus":
        """Open a path, a glob, `sample`, `sotu`, a project, a saved index, texts or a table.

        Several sources, given side by side or in `also`, make one corpus with the field `corpus`.
        It is indexed on first use, on the Dask cluster at `scheduler` if there is one. `options`
        are reading options, such as `text`, `date`, `unit` and `language` (see `IndexOptions`),
        and query options, which become the defaults of every question.
        """
        reading = {name: options.pop(name) for name in IndexOptions.declared() if name in options}
        where = options.pop("where", None)
        defaults = QueryOptions().updated(options)
        defaults.normalised()  # A mistake should not wait for indexing.
        opened = open_sources([*listed(corpus), *others, *listed(also, True)], reading, scheduler)
        made = cls(opened.index)
        made._defaults = replace(defaults, where=made.query(where))
        made._opened, made.project = opened, opened.project
        if made.project:
            made.tag_store.keep_beside(made.project.side_file)
        elif opened.several:
            made.tag_store.sources = {m.name: m.source.identity for m in opened.several.members}
        return made

    def __repr__(self) -> str:
        size = f"{self.index.articles:,} articles, {self.index.documents:,} documents"
        return f"<Corpus {self.name!r}: {size}>"

    @property
    def name(self) -> str:
        return self.project.path.name if self.project else self.index.origin.name

    @property
    def identity(self) -> str:
        """Names the corpus through edits and re-indexing, for whatever is saved about it."""
        return valid_unicode(str(self.project.path)) if self.project else self.index.origin.identity

    @property
    def argument(self) -> str | None:
        """The CORPUS argument that opens it again; None for standard input and tables."""
        return self._opened.argument

    @property
    def options(self) -> dict[str, Any]:
        """The reading options that `open` was given, and any further sources as `also`."""
        return dict(self._opened.options)

    def side_file(self, name: str) -> Path:
        """Where data such as `tags.csv` are kept: beside the project, or in the data folder."""
        return self.project.side_file(name) if self.project else side_path(self.identity, name)

    @cached_property
    def files(self) -> SourceFiles:
        """Those that it was read from."""
        own = self.project.files() if self.project else None
        return SourceFiles(self.index, self._opened.several, own)

    @cached_property
    def fingerprint(self) -> str:
        """Of its articles' texts, dates and fields, whatever their order and their files' names."""
        return fingerprint_of(self.index)

    @cached_property
    def summary(self) -> results.Summary:
        return replace(summary.summarise(self.index), name=self.name)

    @cached_property
    def terms(self) -> list[str]:
        """The term of each column of `matrix`: words, phrases and repeated passages."""
        return list(self.index.terms.labels)

    @cached_property
    def matrix(self) -> "csr_array":
        """Counts, documents by terms."""
        return self.index.unfolded.counts(inverse(self.index.source_ranks))

    def report(
        self,
        output: str | Path | None = None,
        topics: str | Sequence[TopicLike] = (),
        **given: Unpack[OptionArguments],
    ) -> "Report":
        """One web page, which quotes the corpus. It is written to `output`, if that is given.

        It holds the items that were added in the explorer, or else an overview; and then `topics`.
        """
        from salton.core.report.page import report

        queries = [topics] if isinstance(topics, str) else [*map(self.query, topics)]
        return report(self, output, queries, given)

    def prepare(self) -> None:
        """Load the dictionaries of lemmas, which a half-typed word would otherwise wait for."""
        for language in self.index.languages:
            load_dictionary(language)

    def save(self, folder: str | Path) -> None:
        """Write a self-contained index, which `open` reads with the sources gone."""
        saved.save(self.index, folder)

    def save_project(self, path: str | Path, **given: Unpack[OptionArguments]) -> "Corpus":
        """Write a new project with its sources, reading options and words, and open that."""
        from salton.core.project.saving import save_project

        self.tag_store.look_elsewhere()
        self.tag_store.save()
        words = self.query_options(**given).words
        return self.open(save_project(path, self._opened, self.identity, words).path)
