"""Where the exploration of a project is saved.

Its words are in the project file, and its pins and marks in a file beside that. The place and the
history change with every key and concern nobody else, so they stay in the user's data folder.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from salton.core.errors import SaltonError, StorageError
from salton.core.saved_state import SavedFile
from salton.core.sources.disk.project_files import MARKS
from salton.core.user_words import UserWords
from salton.tui.explorer.state.exploration import Exploration, Mark, Subject
from salton.tui.explorer.state.storage import Store, three_way_merge

if TYPE_CHECKING:
    from salton.core import Corpus
    from salton.core.project.project import Project


@dataclass(frozen=True)
class Kept:
    pins: tuple[Subject, ...] = ()
    marks: tuple[Mark, ...] = ()


def store_of(corpus: "Corpus") -> Store:
    return ProjectStore(corpus, corpus.project) if corpus.project else Store(corpus.identity)


class ProjectStore(Store):
    """It keeps the words of `corpus.project` as the file has them."""

    def __init__(self, corpus: "Corpus", project: "Project") -> None:
        super().__init__(corpus.identity)
        self.project = project
        """As the file was last seen, even if the corpus was read in another way."""
        self._corpus, self._opened = corpus, project
        self._kept = SavedFile(project.side_file(MARKS), Kept, Kept())
        self._states: object = None

    def read(self) -> tuple[Exploration, str]:
        private, problem = super().read()
        try:
            kept = self._kept.read()
        except StorageError as error:
            kept, problem = Kept(), str(error)
        return private.replace(words=self.project.words, **vars(kept)), problem

    def save(self, base: Exploration, wanted: Exploration) -> None:
        """One file that cannot be written does not keep the others from it."""
        errors = []
        for save in (self._save_words, self._save_kept, self._save_private):
            try:
                save(base, wanted)
            except SaltonError as error:
                errors.append(error)
        if errors:
            raise errors[0]

    def has_changed(self) -> bool:
        return self._current_states() != self._states

    def read_if_changed(self) -> Exploration | None:
        from salton.core.project.reading import read_project

        if (states := self._current_states()) == self._states:
            return None
        self._states = states
        self._note(read_project(self.project.path))
        return Exploration(words=self.project.words, **vars(self._kept.read()))

    def _current_states(self) -> list[object]:
        return [_state(path) for path in (*self.project.files(), self._kept.path)]

    def _note(self, project: "Project") -> None:
        self.project = project
        opened = self._opened
        self._corpus.project = replace(project, sources=opened.sources, reading=opened.reading)

    def _save_words(self, base: Exploration, wanted: Exploration) -> None:
        if base.words != wanted.words:
            from salton.core.project.writing import change_words

            path, self._states = self.project.path, None
            self._note(
                change_words(path, lambda now: three_way_merge(base.words, wanted.words, now))
            )

    def _save_kept(self, base: Exploration, wanted: Exploration) -> None:
        def merged(now: Kept) -> Kept:
            both = three_way_merge(base, wanted, base.replace(**vars(now)))
            return Kept(both.pins, both.marks)

        is_changed = (base.pins, base.marks) != (wanted.pins, wanted.marks)
        if is_changed and merged(now := self._kept.read()) != now:
            self._kept.update(merged)

    def _save_private(self, base: Exploration, wanted: Exploration) -> None:
        super().save(*(e.replace(words=UserWords(), **vars(Kept())) for e in (base, wanted)))


def save_as_project(corpus: "Corpus", exploration: Exploration, path: str) -> "Corpus":
    """Returns the project, opened. What was saved about the corpus without one also stays."""
    project = corpus.save_project(path, words=exploration.words)
    store = store_of(project)
    store.save(store.read()[0], exploration)
    return project


def _state(path: Path) -> object:
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return None
