"""Opening a corpus, with whatever was saved about it. The engine is first imported here."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from salton.core.errors import SaltonError, StorageError
from salton.core.options import QueryOptions
from salton.core.progress import checkpoint
from salton.tui.explorer.state.exploration import Exploration, Mark, ModelChoice, Subject
from salton.tui.explorer.state.storage import (
    Recent,
    chosen_reading,
    exploration_file,
    put_first_in_recent,
    recent_file,
    remember_reading,
)

if TYPE_CHECKING:
    from salton.core import Corpus
    from salton.core.analysis.results import Passage, Summary


@dataclass(frozen=True)
class LoadedCorpus:
    corpus: "Corpus"
    summary: "Summary"
    saved: Exploration
    marks: tuple[Mark, ...]
    """The saved marks, pointing to where their text is now."""
    problem: str
    """Why the saved exploration could not be read, if it could not."""
    is_first: bool
    """Whether the explorer has not read this corpus in this way before."""


@dataclass(frozen=True)
class LoadCorpus:
    """The job that opens a corpus, with the options and topics from the command line."""

    corpus: "str | Corpus"
    reading: Mapping[str, Any] = field(default_factory=dict)
    topics: Sequence[str] = ()
    options: Mapping[str, Any] = field(default_factory=dict)
    is_chosen: bool = False
    """Whether `reading` was chosen in the explorer. It is then remembered in place of the last."""

    @property
    def name(self) -> str:
        return self.corpus if isinstance(self.corpus, str) else self.corpus.name

    def run(self) -> LoadedCorpus:
        from salton.core.recognition import recognise

        QueryOptions().updated(self.options).normalised()  # A bad option must not be saved.
        corpus = self._open(self.corpus) if isinstance(self.corpus, str) else self.corpus
        is_known = recognise(corpus.identity, corpus.index.article_hashes)
        try:
            if self.is_chosen:
                remember_reading(corpus.identity, corpus.options)
            saved, problem = exploration_file(corpus.identity).read(), ""
        except StorageError as error:
            saved, problem = Exploration(), str(error)
        marks = tuple(relocated(mark, corpus) for mark in saved.marks)
        return LoadedCorpus(
            corpus, corpus.summary, saved, marks, problem, self.is_chosen or not is_known
        )

    def _open(self, argument: str) -> "Corpus":
        from salton.core import Corpus
        from salton.core.sources.source import identity_of

        # If the remembered options no longer fit the corpus, it must still be possible to open it.
        with suppress(SaltonError):
            if not self.is_chosen and (remembered := chosen_reading(identity_of(argument))):
                return Corpus.open(argument, **remembered | dict(self.reading))
        return Corpus.open(argument, **self.reading)

    def applied_to(self, saved: Exploration) -> Exploration:
        """The saved exploration, moved to whatever the command line asked for."""
        options = self.options
        start = saved.replace(words=saved.words | QueryOptions().updated(options).words)
        if not (self.topics or options.get("where") or options.get("recipe")):
            return start
        scope = Subject(
            where=options.get("where") or "", model=ModelChoice(options.get("recipe", "default"))
        )
        start = start.replace(place=Exploration().place.replace(subject=scope))
        if self.topics:
            start = start.with_topic(self.topics[0]).with_history()
        if len(self.topics) > 1:
            pins = [scope.replace(topic=topic.strip()) for topic in self.topics]
            start = start.replace(pins=tuple(dict.fromkeys([*pins, *start.pins])))
        return start.with_place(side_by_side=len(self.topics) > 1)


def relocated(mark: Mark, corpus: "Corpus") -> Mark:
    """The mark, pointing to the passage that now holds its text, if any does.

    An edit, another unit or a reader that cleans more can move it. It keeps the text as it was
    marked, by which it is found again after the next change.
    """
    checkpoint()
    try:
        found: Passage | None = corpus.quote(mark.reference).documents[0]
    except SaltonError:
        found = None
    if found is None or not mark.is_in(found):
        found = corpus.find_again(found.key if found else mark.id, mark.text) or found
    return Mark.of(found).replace(text=mark.text) if found else mark


def add_to_recent(corpus: "Corpus") -> list[Recent]:
    """Put a corpus first among the recent ones. They are a convenience, so failure is quiet."""
    with suppress(StorageError):
        if corpus.argument:
            put_first_in_recent(Recent(corpus.name, corpus.argument, corpus.options))
        return recent_file().read()
    return []
