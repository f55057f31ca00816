"""Help, the palette, and what is known of a corpus or an article."""

from collections.abc import Iterator
from functools import partial

from salton.core.errors import SaltonError
from salton.tui.explorer.cells import text
from salton.tui.explorer.keymap import Action
from salton.tui.explorer.panes.dialogs import Choice, Entry, Options, among
from salton.tui.explorer.settings import settings_path
from salton.tui.explorer.themes import THEMES
from salton.tui.explorer.workbench import Workbench
from salton.tui.registry import present

SKIPPED_SHOWN = 200
BLANK: Entry = ("", "")

MEANINGS = {
    "weight": "How strongly a term points to the topic, given the others in its list, or how "
    "much it makes up of its component. A negative one points away.",
    "in, out": "The share of the documents inside and outside the topic that hold the term.",
    "? shaky": "Fewer than half of the resamples of the articles chose this keyword.",
    "held out": "Sensitivity, specificity and average precision (AP) on articles that the "
    "model did not see.",
    "residual": "How much of a document the components leave unexplained: lower is closer.",
    "eliminated": "A term whose variance is too low for it to enter the component, so that "
    "skipping it provably changes nothing.",
    "×5": "Five copies of one passage, counted once in the models.",
}
QUERIES = {
    "word": "The word and its family. Several must all occur.",
    '"two words"': "Exactly these. prefix* is any word that starts so.",
    "a OR b, -c": "Either; not. Parentheses group.",
    "field:value": 'Also field:"two words" and date:1990..1999.',
    "↑ ↓ →": "In the box: earlier queries, completions, and take the completion.",
}


def perform(bench: Workbench, action: Action) -> None:
    """By the active pane if it can. A field or a dialog lets only a few actions past."""
    if own := getattr(bench.active, f"do_{action.name}", None):
        if changed := own():
            bench.change(changed)
    elif action.run and (bench.active is bench.pane or action.name in bench.active.lets_past):
        action.run(bench)


def show_help(bench: Workbench) -> None:
    def entries() -> Iterator[Entry]:
        for title, actions in bench.keymap.groups.items():
            keyed = [(" ".join(bench.keymap.keys_of(a.name)), a.purpose) for a in actions]
            yield from _section(title, [entry for entry in keyed if entry[0]])
        yield from _section("Queries", list(QUERIES.items()))
        yield from _section("What the figures mean", list(MEANINGS.items()))
        yield "", text(f"Keys and theme: {settings_path()}", "muted")

    if bench.dialog:
        bench.dialog = None
    else:
        bench.present("Help", list(entries()))


def show_palette(bench: Workbench) -> None:
    choices = [
        Choice(
            action.purpose, partial(perform, bench, action), " ".join(bench.keymap.keys_of(name))
        )
        for name, action in bench.keymap.actions.items()
        if action.run and name not in ("palette", "open", "close")
    ]
    bench.offer(Options("Commands", among(choices)))


def choose_theme(bench: Workbench) -> None:
    choices = [Choice(name, partial(bench.wear, name)) for name in THEMES]
    said = f"To keep one, set theme in {settings_path()}."
    bench.offer(Options("Theme", among(choices), explanation=said))


def show_corpus(bench: Workbench) -> None:
    if not (summary := bench.library.summary):
        raise SaltonError("The corpus is not open yet.")
    shown = present(summary)
    entries: list[Entry] = [("", fact) for fact in (*shown.facts, *shown.notes)]
    entries += [(each.source, each.reason) for each in summary.skipped[:SKIPPED_SHOWN]]
    if (more := len(summary.skipped) - SKIPPED_SHOWN) > 0:
        entries.append(("", f"And {more:,} more, which salton index lists."))
    bench.present(shown.title, entries)


def show_article(bench: Workbench) -> None:
    if not (bench.reader.display and bench.reader.manuscript):
        raise SaltonError("Open an article first.")
    article = bench.reader.manuscript.article
    known = {"title": article.title, "date": article.date, "id": article.id}
    details = [*known.items(), ("source", article.source), *article.fields.items()]
    spelled = ((name, v if isinstance(v, str) else "; ".join(v)) for name, v in details if v)
    bench.present("Details", [(name, value[:2000]) for name, value in spelled])


def _section(title: str, entries: list[tuple[str, str]]) -> Iterator[Entry]:
    if entries:
        yield "", text(title, "bold")
        yield from entries
        yield BLANK
