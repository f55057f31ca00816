"""Actions that open a corpus, and ask how to read one that is ambiguous."""

import os
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from glob import escape, iglob
from itertools import islice
from typing import TYPE_CHECKING

from salton.core.errors import AmbiguousSource, SaltonError
from salton.core.wording import amount
from salton.tui.explorer.actions.project_changes import watch_project
from salton.tui.explorer.background.loading import LoadCorpus, LoadedCorpus
from salton.tui.explorer.drawing.cells import text
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.state.exploration import Exploration
from salton.tui.explorer.state.history import History
from salton.tui.explorer.state.storage import three_way_merge
from salton.tui.explorer.widgets.dialogs import Choice, Entry, MenuContent, filtered
from salton.tui.output.captions import what_was_read

if TYPE_CHECKING:
    from salton.core.analysis.results import Summary

FILES_OFFERED = 50
WATCH_SECONDS = 3.0


def load_corpus(
    screen: MainScreen,
    load: LoadCorpus,
    attach: Callable[[MainScreen, LoadCorpus, LoadedCorpus], None] | None = None,
) -> None:
    """The corpus that is open stays in use until the new one is ready."""

    def show_progress(stage: str) -> None:
        screen.open_corpus.progress = stage
        if screen.open_corpus.dispatcher:
            screen.show_notice(f"Opening {load.name}: {stage}")

    def finish(outcome: LoadedCorpus | SaltonError) -> None:
        if isinstance(outcome, LoadedCorpus):
            (attach or attach_corpus)(screen, load, outcome)
        elif isinstance(outcome, AmbiguousSource):
            _ask_how_to_read(screen, load, outcome)
        else:
            _give_up(screen, outcome)

    screen.show_notice(f"Opening {load.name}…" if screen.open_corpus.dispatcher else "")
    progress = screen.then_update(show_progress)
    screen.threads.start("open", load.run, screen.then_update(finish), progress=progress)


def choose_corpus(screen: MainScreen) -> None:
    def choice(argument: str, note: str = "", label: str = "", **options: object) -> Choice:
        load = LoadCorpus(os.path.expanduser(argument), options)  # noqa: PTH111
        return Choice(label or argument, partial(load_corpus, screen, load), note)

    recent = [
        choice(e.argument, e.argument, e.name, **e.options) for e in screen.open_corpus.recent
    ]
    if not any(each.argument == "sample" for each in screen.open_corpus.recent):
        recent.append(choice("sample", "the built-in sample"))

    def choices(typed: str) -> list[Choice]:
        if not typed:
            return recent
        files = files_starting(typed)
        own = [] if typed in files else [choice(typed, "as typed")]
        return [*filtered(recent)(typed), *map(choice, files), *own]

    screen.open_menu(
        MenuContent(
            "Open a corpus", choices, "A recent corpus, a project, a file, a folder or a glob"
        )
    )


def files_starting(typed: str) -> list[str]:
    pattern = escape(os.path.expanduser(typed)) + "*"  # noqa: PTH111
    return sorted(islice(iglob(pattern), FILES_OFFERED))  # noqa: PTH207


def attach_corpus(screen: MainScreen, load: LoadCorpus, loaded: LoadedCorpus) -> None:
    start = load.applied_to(loaded.saved.replace(marks=loaded.marks))
    if screen.open_corpus.dispatcher is None:
        # Keep what was typed while the corpus was opening.
        start = three_way_merge(load.applied_to(Exploration()), screen.history.state, start)

    def report(problem: str) -> None:
        screen.open_corpus.is_unsaved = bool(problem)
        screen.show_notice(problem and f"Changes are not being saved. {problem}", "warning")

    screen.open_corpus.attach(
        loaded, screen.update, partial(screen.app.call_later, screen.then_update(report))
    )
    screen.history, screen.active_role = History(start), "view"
    # Whoever left off in a topic, or in another view, comes back to it and its keys.
    screen.awaits_topic &= not start.subject.topic and start.place.view_name == "themes"
    for pane in (screen.box, *screen.panes):
        pane.clear()
    report(loaded.problem)
    _watch_source(screen, loaded)
    watch_project(screen, partial(load_corpus, screen))
    is_idle = not (load.topics or screen.is_typing or screen.dialog or start.subject.topic)
    if load.notice and not loaded.problem:
        screen.show_notice(load.notice)
    elif load.is_chosen or (loaded.is_first and is_idle and loaded.corpus.argument != "sample"):
        screen.show_first_look(_first_look(loaded.summary, screen.keys_for("about")))
    elif not loaded.problem and (loaded.summary.skipped or loaded.summary.notes):
        skipped = len(loaded.summary.skipped)
        notice = f"Skipped: {skipped:,}." if skipped else loaded.summary.notes[0]
        screen.show_notice(f"{notice} To see what was read, press {screen.keys_for('about')}.")


def _first_look(summary: "Summary", key: str) -> list[Entry]:
    """What was understood, in a few lines."""
    read, fields, _ = what_was_read(summary)
    dates = f"{summary.first_date} to {summary.last_date}, from {summary.columns.get('date')}"
    skipped = [
        f"{len(summary.skipped):,}, such as {e.source}: {e.reason}" for e in summary.skipped[:1]
    ]
    return [
        (
            "Read",
            " · ".join(
                filter(None, [amount(summary.articles, "article"), read.removeprefix("Read as: ")])
            ),
        ),
        ("Dates", dates if summary.first_date else "none"),
        ("Fields", fields.removeprefix("Fields: ") or "none"),
        ("Skipped", "".join(skipped) or "nothing"),
        ("Sample", summary.sample.get("text", "")),
        ("", text(f"To see more, or to change a guess, press {key}.", "muted")),
    ]


def _watch_source(screen: MainScreen, loaded: LoadedCorpus) -> None:
    """Look at the files now and then, until they change. Many files are looked at less often."""

    def look() -> float | None:
        start = time.thread_time()
        has_changed = loaded.corpus.files.have_changed()
        return None if has_changed else max(WATCH_SECONDS, 100 * (time.thread_time() - start))

    def start() -> None:
        if screen.open_corpus.summary is loaded.summary:
            screen.threads.start("watch", look, looked, is_low_priority=True)

    def looked(wait: object) -> None:
        if isinstance(wait, float):
            screen.set_timer(wait, start)
        elif wait is None:
            screen.open_corpus.has_changed = True
            how = f"press {screen.keys_for('corpus')}, and choose it"
            screen.show_notice(f"{loaded.corpus.name} has changed. To read it, {how}.", "warning")
            screen.update()

    if loaded.corpus.files.can_be_read_again:
        start()


def _ask_how_to_read(screen: MainScreen, load: LoadCorpus, error: AmbiguousSource) -> None:
    def choice(value: str, preview: str) -> Choice:
        chosen = replace(load, reading={**load.reading, error.option: value}, is_chosen=True)
        return Choice(value, partial(load_corpus, screen, chosen), preview, preview)

    choices = filtered([choice(*each) for each in error.choices.items()])
    title, on_cancel = f"How should {load.name} be read?", partial(_give_up, screen, error)
    screen.open_menu(MenuContent(title, choices, explanation=str(error), on_cancel=on_cancel))


def _give_up(screen: MainScreen, error: SaltonError) -> None:
    if screen.open_corpus.dispatcher is None:
        screen.app.exit(error)
    else:
        screen.show_notice(str(error), "warning")
