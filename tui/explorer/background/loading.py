"""Opening a corpus, with whatever was saved about it. The engine is first imported here."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from salton.core.errors import SaltonError, StorageError
from salton.core.options import QueryOptions
from salton.core.progress import checkpoint
from salton.core.saved_state import state_path
from salton.core.sources.source import ReadOptions
from salton.tui.explorer.state.exploration import Exploration, Mark, ModelChoice, Subject, including
from salton.tui.explorer.state.project_store import store_of
from salton.tui.explorer.state.storage import (
    Recent,
    Store,
    chosen_reading,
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
    notice: str = ""
    """What to say once it is open, if it carries on from the corpus that is open now."""

    @property
    def name(self) -> str:
        return self.corpus if isinstance(self.corpus, str) else self.corpus.name

    def run(self) -> LoadedCorpus:
        from salton.core.recognition import recognise

        QueryOptions().updated(self.options).normalised()  # A bad option must not be saved.
        corpus = self._open(self.corpus) if isinstance(self.corpus, str) else self.corpus
        # A project takes its data along when it moves, and must get none from another corpus.
        hashes, is_new = corpus.index.article_hashes, not state_path(corpus.identity).exists()
        is_known = not is_new if corpus.project else recognise(corpus.identity, hashes)
        saved, problem = store_of(corpus).read()
        try:
            if self.is_chosen and not corpus.project:
                reading = {name: value for name, value in corpus.options.items() if name != "also"}
                remember_reading(corpus.identity, reading)
        except StorageError as error:
            problem = str(error)
        marks = including(saved.marks, *(_marks_of_each_source(corpus) if is_new else ()))
        marks = including(tuple(relocated(mark, corpus) for mark in marks))
        return LoadedCorpus(
            corpus, corpus.summary, saved, marks, problem, self.is_chosen or not is_known
        )

    def _open(self, argument: str) -> "Corpus":
        from salton.core import Corpus
        from salton.core.project.reading import is_project
        from salton.core.sources.several import joint_identity
        from salton.core.sources.source import identity_of

        if is_project(argument):
            return self._open_project(argument)
        # If the remembered options no longer fit the corpus, it must still be possible to open it.
        with suppress(SaltonError):
            sources = (argument, *self.reading.get("also", ()))
            identity = joint_identity([identity_of(source) for source in sources])
            if not self.is_chosen and (remembered := chosen_reading(identity)):
                return Corpus.open(argument, **remembered | dict(self.reading))
        return Corpus.open(argument, **self.reading)

    def _open_project(self, argument: str) -> "Corpus":
        """Options that were chosen go into the project, once they are known to work."""
        from salton.core import Corpus
        from salton.core.project.reading import read_project

        if not self.is_chosen:
            return Corpus.open(argument, **self.reading)
        from salton.core.project.writing import change_reading

        project, chosen = read_project(argument), dict(self.reading)
        if chosen.get("metadata"):
            chosen["metadata"] = ReadOptions(metadata=chosen["metadata"]).metadata
        reading = {name: v for name, v in {**project.reading, **chosen}.items() if v is not None}
        Corpus.open(replace(project, reading=reading))
        return Corpus.open(change_reading(project.path, chosen))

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


def _marks_of_each_source(corpus: "Corpus") -> Iterator[Mark]:
    """Those that were made before the sources were opened together."""
    if others := corpus.options.get("also"):
        for identity in (corpus.argument or "", *others):
            yield from Store(identity).read()[0].marks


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
