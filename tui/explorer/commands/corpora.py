"""Opening a corpus: the first, another, or one that can be read in several ways."""

import os
from dataclasses import replace
from functools import partial
from glob import escape, iglob
from itertools import islice

from salton.core.errors import AmbiguousSource, SaltonError
from salton.tui.explorer.exploration import Exploration
from salton.tui.explorer.opening import Opened, Opening
from salton.tui.explorer.panes.dialogs import Choice, Options, among
from salton.tui.explorer.saved import three_way_merge
from salton.tui.explorer.trail import Trail
from salton.tui.explorer.workbench import Workbench

FILES_OFFERED = 50


def open_corpus(bench: Workbench, opening: Opening) -> None:
    """The corpus that is open stays in use until the new one is ready."""

    def show_progress(stage: str) -> None:
        bench.library.progress = stage
        if bench.library.courier:
            bench.say(f"Opening {opening.name}: {stage}")

    def finish(outcome: Opened | SaltonError) -> None:
        if isinstance(outcome, Opened):
            _admit(bench, opening, outcome)
        elif isinstance(outcome, AmbiguousSource):
            _ask_which(bench, opening, outcome)
        else:
            _give_up(bench, outcome)

    bench.say(f"Opening {opening.name}…" if bench.library.courier else "")
    progress = bench.then_update(show_progress)
    bench.threads.start("open", opening.run, bench.then_update(finish), progress=progress)


def choose_corpus(bench: Workbench) -> None:
    def choice(argument: str, note: str = "", label: str = "", **options: object) -> Choice:
        opening = Opening(os.path.expanduser(argument), options)  # noqa: PTH111
        return Choice(label or argument, partial(open_corpus, bench, opening), note)

    recent = [choice(e.argument, e.argument, e.name, **e.options) for e in bench.library.recent]
    if not any(each.argument == "sample" for each in bench.library.recent):
        recent.append(choice("sample", "the built-in sample"))

    def choices(typed: str) -> list[Choice]:
        if not typed:
            return recent
        pattern = escape(os.path.expanduser(typed)) + "*"  # noqa: PTH111
        files = sorted(islice(iglob(pattern), FILES_OFFERED))  # noqa: PTH207
        own = [] if typed in files else [choice(typed, "as typed")]
        return [*among(recent)(typed), *map(choice, files), *own]

    bench.offer(Options("Open a corpus", choices, "A recent corpus, a file, a folder or a glob"))


def _admit(bench: Workbench, opening: Opening, opened: Opened) -> None:
    start = opening.onto(opened.saved)
    if bench.library.courier is None:
        # Keep what was typed while the corpus was opening.
        start = three_way_merge(opening.onto(Exploration()), bench.trail.now, start)

    def report(problem: str) -> None:
        bench.library.is_unsaved = bool(problem)
        bench.say(problem and f"Changes are not being saved. {problem}", "warning")

    bench.library.admit(
        opened, bench.update, partial(bench.app.call_later, bench.then_update(report))
    )
    bench.trail, bench.role = Trail(start), "view"
    for pane in (bench.box, *bench.panes):
        pane.forget()
    report(opened.problem)
    if not opened.problem and (opened.summary.skipped or opened.summary.notes):
        skipped = len(opened.summary.skipped)
        news = f"Skipped: {skipped:,}." if skipped else opened.summary.notes[0]
        bench.say(f"{news} {bench.keymap.key_of('about')} says what was read.")


def _ask_which(bench: Workbench, opening: Opening, doubt: AmbiguousSource) -> None:
    def choice(value: str, preview: str) -> Choice:
        chosen = replace(opening, options={**opening.options, doubt.option: value})
        return Choice(value, partial(open_corpus, bench, chosen), preview, preview)

    choices = among([choice(*each) for each in doubt.choices.items()])
    title, declined = f"How should {opening.name} be read?", partial(_give_up, bench, doubt)
    bench.offer(Options(title, choices, explanation=str(doubt), declined=declined))


def _give_up(bench: Workbench, error: SaltonError) -> None:
    if bench.library.courier is None:
        bench.app.exit(error)
    else:
        bench.say(str(error), "warning")
