"""Actions that show the help, the palette, and the details of a corpus or an article."""

from collections.abc import Iterator
from functools import partial

from salton.core.errors import SaltonError
from salton.tui.explorer.actions.key_dispatch import run_action
from salton.tui.explorer.actions.reading_options import choose_option
from salton.tui.explorer.drawing.cells import text
from salton.tui.explorer.drawing.themes import THEMES
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.settings import settings_path
from salton.tui.explorer.widgets.dialogs import Choice, Entry, MenuContent, filtered
from salton.tui.registry import present

SKIPPED_SHOWN = 200
BLANK: Entry = ("", "")

GLOSSARY = {
    "weight": "How strongly a term points to the topic, given the others in its list, or how "
    "much it makes up of its component. A negative one points away.",
    "in, out": "The share of the documents inside and outside the topic that hold the term.",
    "? shaky": "Fewer than half of the resamples of the articles chose this keyword.",
    "held out": "Sensitivity, specificity and average precision (AP) on articles that the "
    "model did not see.",
    "theme": "One part of a division of all the documents. Its stability is how much of it is "
    "found again among resampled articles; under half, it is marked ?.",
    "residual": "How much of a document the components leave unexplained: lower is closer.",
    "eliminated": "A term whose variance is too low for it to enter the component, so that "
    "skipping it provably changes nothing.",
    "×5": "Five documents have this same text. All are counted, and one is listed.",
    "¶ repeated": "A passage that recurs in many articles. It is one term, shown by its opening "
    "words.",
    "set aside": "Quoted replies, signatures, addresses and the like. They are dimmed and not "
    "counted, and a search lists them last.",
}
QUERIES = {
    "word": "The word and its family. Several must all occur.",
    '"two words"': "Exactly these. prefix* is any word that starts so.",
    "a OR b, -c": "Either; not. Parentheses group.",
    "field:value": 'Also field:"two words" and date:1990..1999.',
    "↑ ↓ →": "In the box: earlier queries, completions, and take the completion.",
}


def show_help(screen: MainScreen) -> None:
    def entries() -> Iterator[Entry]:
        for title, actions in screen.keymap.groups.items():
            keyed = [(" ".join(screen.keymap.keys_of(a.name)), a.description) for a in actions]
            yield from _section(title, [entry for entry in keyed if entry[0]])
        yield from _section("Queries", list(QUERIES.items()))
        yield from _section("What the figures mean", list(GLOSSARY.items()))
        yield "", text(f"Keys and theme: {settings_path()}", "muted")

    if screen.dialog:
        screen.dialog = None
    else:
        screen.open_sheet("Help", list(entries()))


def show_palette(screen: MainScreen) -> None:
    choices = [
        Choice(
            action.description,
            partial(run_action, screen, action),
            " ".join(screen.keymap.keys_of(name)),
        )
        for name, action in screen.keymap.actions.items()
        if action.run and name not in ("palette", "open", "close")
    ]
    screen.open_menu(MenuContent("Commands", filtered(choices)))


def choose_theme(screen: MainScreen) -> None:
    choices = [Choice(name, partial(screen.set_theme, name)) for name in THEMES]
    explanation = f"To keep one, set theme in {settings_path()}."
    screen.open_menu(MenuContent("Theme", filtered(choices), explanation=explanation))


def show_corpus(screen: MainScreen) -> None:
    if not (summary := screen.open_corpus.summary):
        raise SaltonError("The corpus is not open yet.")
    shown = present(summary)
    entries: list[Entry] = [("", fact) for fact in (*shown.facts, *shown.notes)]
    entries += [(each.source, each.reason) for each in summary.skipped[:SKIPPED_SHOWN]]
    if (more := len(summary.skipped) - SKIPPED_SHOWN) > 0:
        entries.append(("", f"And {more:,} more, which salton index lists."))
    can_change = (
        screen.open_corpus.dispatcher
        and screen.open_corpus.dispatcher.corpus.files.can_be_read_again
    )
    if can_change:
        entries[:0] = [("", text("Enter changes how it is read.", "accent")), BLANK]
    screen.open_sheet(shown.title, entries, partial(choose_option, screen) if can_change else None)


def show_article(screen: MainScreen) -> None:
    if not (screen.reader.display and screen.reader.article_layout):
        raise SaltonError("Open an article first.")
    article = screen.reader.article_layout.article
    known = {"title": article.title, "date": article.date, "id": article.id}
    details = [*known.items(), ("source", article.source), *article.fields.items()]
    spelled = ((name, v if isinstance(v, str) else "; ".join(v)) for name, v in details if v)
    screen.open_sheet("Details", [(name, value[:2000]) for name, value in spelled])


def _section(title: str, entries: list[tuple[str, str]]) -> Iterator[Entry]:
    if entries:
        yield "", text(title, "bold")
        yield from entries
        yield BLANK
