"""Opening a corpus, with whatever was saved about it. The engine is first imported here."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from salton.core.errors import StorageError
from salton.core.options import QueryOptions
from salton.tui.explorer.exploration import Exploration, Model, Subject
from salton.tui.explorer.saved import Recent, exploration_file, note_recent, recent_file

if TYPE_CHECKING:
    from salton.core import Corpus
    from salton.core.analysis.results import Summary


@dataclass(frozen=True)
class Opened:
    corpus: "Corpus"
    summary: "Summary"
    saved: Exploration
    problem: str
    """Why the saved exploration could not be read, if it could not."""


@dataclass(frozen=True)
class Opening:
    """A corpus to open, and what the command line said of it."""

    corpus: "str | Corpus"
    options: Mapping[str, Any] = field(default_factory=dict)
    topics: Sequence[str] = ()
    lens: Mapping[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.corpus if isinstance(self.corpus, str) else self.corpus.name

    def run(self) -> Opened:
        from salton.core import Corpus

        QueryOptions().updated(self.lens).normalised()  # A bad option must not be saved.
        corpus = self.corpus
        if isinstance(corpus, str):
            corpus = Corpus.open(corpus, **self.options)
        try:
            saved, problem = exploration_file(corpus.identity).read(), ""
        except StorageError as error:
            saved, problem = Exploration(), str(error)
        return Opened(corpus, corpus.summary, saved, problem)

    def onto(self, saved: Exploration) -> Exploration:
        """The saved exploration, moved to whatever the command line asked for."""
        lens = self.lens
        start = saved.but(words=saved.words | QueryOptions().updated(lens).words)
        if not (self.topics or lens.get("where") or lens.get("recipe")):
            return start
        scope = Subject(where=lens.get("where") or "", model=Model(lens.get("recipe", "default")))
        start = start.but(place=Exploration().place.but(subject=scope))
        if self.topics:
            start = start.with_topic(self.topics[0]).remembering()
        if len(self.topics) > 1:
            pins = [scope.but(topic=topic.strip()) for topic in self.topics]
            start = start.but(pins=tuple(dict.fromkeys([*pins, *start.pins])))
        return start.at(side_by_side=len(self.topics) > 1)


def remember(corpus: "Corpus") -> list[Recent]:
    """Put a corpus first among the recent ones. They are a convenience, so failure is quiet."""
    with suppress(StorageError):
        if corpus.argument:
            note_recent(Recent(corpus.name, corpus.argument, corpus.options))
        return recent_file().read()
    return []
