"""Takes in what an editor, version control or another explorer writes to the open project."""

from collections.abc import Callable
from functools import partial

from salton.core.errors import SaltonError
from salton.tui.explorer.background.loading import LoadCorpus
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.state.exploration import Exploration
from salton.tui.explorer.state.project_store import ProjectStore
from salton.tui.explorer.state.storage import Autosave, three_way_merge

WATCH_SECONDS = 0.5


def watch_project(screen: MainScreen, reopen: Callable[[LoadCorpus], None]) -> None:
    autosave, dispatcher = screen.open_corpus.autosave, screen.open_corpus.dispatcher
    if not (autosave and dispatcher and isinstance(store := autosave.store, ProjectStore)):
        return
    opened = store.project

    def look(autosave: Autosave) -> None:
        if screen.open_corpus.autosave is not autosave:
            return
        if store.has_changed():  # Only then, since a thread's result makes idle work wait.
            screen.threads.start("watch project", autosave.outside_changes, looked)
        else:
            looked(None)

    def looked(outcome: tuple[Exploration, Exploration] | SaltonError | None) -> None:
        nonlocal opened
        screen.set_timer(WATCH_SECONDS, partial(look, autosave))
        if outcome is None:
            return
        had_mistake = screen.open_corpus.has_mistake
        screen.open_corpus.has_mistake = isinstance(outcome, SaltonError)
        if isinstance(outcome, SaltonError):
            screen.show_notice(str(outcome), "warning")
        elif not store.project.reads_as(opened):
            opened, notice = store.project, f"{opened.path.name} has changed, and was read again."
            reopen(LoadCorpus(str(opened.path), dispatcher.corpus.options, notice=notice))
        elif (notice := _adopt(screen, store, *outcome)) or had_mistake:
            screen.show_notice(notice)
        screen.update()

    screen.set_timer(WATCH_SECONDS, partial(look, autosave))


def _adopt(screen: MainScreen, store: ProjectStore, saved: Exploration, now: Exploration) -> str:
    """Apply what differs from `saved` in the files. Returns a notice, if anything does."""
    now = saved.replace(words=now.words, pins=now.pins, marks=now.marks)
    added, removed = now.words - saved.words, saved.words - now.words
    is_kept = {*now.pins, *now.marks} == {*saved.pins, *saved.marks}
    if is_kept and not (added.given() or removed.given()):
        return ""
    change = partial(three_way_merge, saved, now)
    screen.history.amend(change)
    if screen.open_corpus.autosave:
        screen.open_corpus.autosave.amend(change)
    for name, words in store.project.word_lists.items():
        if len(added.hide) == 1 and added.hide[0] in words:
            return f"{name} hides “{added.hide[0]}”. To bring it back, take it out of that file."
    return f"{store.project.path.name} has changed. The lists follow it."
