"""Actions that show the help, the palette, and the details of a corpus or an article."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from salton.core.errors import SaltonError
from salton.tui.explorer.actions.key_dispatch import run_action
from salton.tui.explorer.actions.reading_options import choose_option
from salton.tui.explorer.drawing.cells import text
from salton.tui.explorer.drawing.themes import THEMES
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.settings import settings_path
from salton.tui.explorer.tab_bar import tab_action
from salton.tui.explorer.views import TABS
from salton.tui.explorer.widgets.dialogs import Choice, Entry, MenuContent, filtered
from salton.tui.registry import present

SKIPPED_SHOWN = 200
BLANK: Entry = ("", "")

KEYS = {
    "topic": "Type a topic",
    "next_pane": "Go to the documents, then to the article",
    "open close": "Open the selection; go back",
    "where zoom": "Narrow the scope with a query; to the selection",
    "go_to hide": "Make the selected term the topic; hide it",
    "more fewer": "More or fewer themes, terms or periods",
    "pin": "Pin the topic. Pin another to see them side by side",
    "mark export": "Keep the selected passage; export the pane",
    "details": "Details, and what the figures mean",
    "undo quit": "Undo; quit",
    "palette": "Find any other command by name, with its key",
}
"""The few actions that a new user needs, by name."""
QUERIES = {
    "tax -income": "Words, in any form. All must occur, but none after a minus",
    '"red tape" tax*': "Exactly these words; any word that starts so",
    "a OR b": "Either. Parentheses group. a NEAR/5 b is within five words",
    "date:1990..1999": "Any field works so, such as section:sport",
}
GLOSSARY = {
    "document": "What is counted: a paragraph, or a whole article if the top line says so.",
    "? shaky": "It may be chance: most random halves of the articles do not bear it out.",
    "residual": "The part of a document that the components leave unexplained, from 0 to 1.",
    "×5": "Five documents have this same text. All are counted, and one is listed.",
    "¶ repeated": "A passage that recurs in many articles. It is one term, shown by its opening "
    "words.",
    "set aside": "Quoted replies, signatures, addresses and the like. They are dimmed and not "
    "counted, and a search lists them last.",
}


def show_help(screen: MainScreen) -> None:
    def keys(names: Iterable[str]) -> str:
        return " ".join(key for name in names for key in screen.keymap.keys_of(name)[:1])

    if screen.dialog:
        screen.dialog = None
        return
    tabs = (keys(map(tab_action, TABS)), "Go to a tab. Again, to its next view")
    actions = [tabs, *((keys(names.split()), does) for names, does in KEYS.items())]
    entries = [
        *(entry for entry in actions if entry[0]),
        BLANK,
        *_section("Topics and scopes", list(QUERIES.items())),
        ("", text(f"Settings: {settings_path()}", "muted")),
    ]
    screen.open_sheet("Help", entries)


def show_palette(screen: MainScreen) -> None:
    choices = [
        Choice(
            action.description,
            partial(run_action, screen, action),
            " ".join(screen.keymap.keys_of(name)),
        )
        for name, action in screen.keymap.actions.items()
        if action.run and name not in ("palette", "open", "close", *map(tab_action, TABS))
    ]
    screen.open_menu(MenuContent("Commands", filtered(choices)))


def choose_theme(screen: MainScreen) -> None:
    choices = [Choice(name, partial(screen.set_theme, name)) for name in THEMES]
    explanation = f"To keep one, set theme in {settings_path()}."
    screen.open_menu(MenuContent("Colours", filtered(choices), explanation=explanation))


def show_corpus(screen: MainScreen) -> None:
    if not (summary := screen.open_corpus.summary):
        raise SaltonError("The corpus is not open yet.")
    shown = present(summary)
    entries = [entry for fact in shown.facts if fact for entry in _named_facts(fact)]
    entries += [("", note) for note in shown.notes]
    entries += [(each.source, each.reason) for each in summary.skipped[:SKIPPED_SHOWN]]
    if (more := len(summary.skipped) - SKIPPED_SHOWN) > 0:
        entries.append(("", f"And {more:,} more, which salton index lists."))
    can_change = (
        screen.open_corpus.dispatcher
        and screen.open_corpus.dispatcher.corpus.files.can_be_read_again
    )
    if can_change:
        entries[:0] = [("", text("Enter changes how it is read.", "accent")), BLANK]
    on_enter = partial(choose_option, screen) if can_change else None
    screen.open_sheet(f"About {shown.title}", entries, on_enter)


def _named_facts(line: str) -> list[Entry]:
    """A line such as `Language: en · Unit: paragraph` gives a row for each name."""
    facts = (fact.partition(": ") for fact in re.split(r" · (?=[A-Z][a-z ]+: )", line))
    return [(name, value) if value else ("Size", name) for name, _, value in facts]


def show_details(screen: MainScreen) -> None:
    """Of the active pane's selection, and of the article that is showing."""

    def entries() -> list[Entry]:
        return [
            *_section(screen.selection.label, screen.pane.details()),
            *_section("The article", _article_details(screen)),
            *_section("Terms and signs", list(GLOSSARY.items())),
        ][:-1]

    if screen.dialog:
        screen.dialog = None
    else:
        screen.open_sheet("Details", entries())
        screen.sheet.source = entries


def _article_details(screen: MainScreen) -> list[tuple[str, str]]:
    if not (screen.reader.display and screen.reader.article_layout):
        return []
    article = screen.reader.article_layout.article
    known = {"title": article.title, "date": article.date, "id": article.id}
    details = [*known.items(), ("source", article.source), *article.fields.items()]
    spelled = ((name, v if isinstance(v, str) else "; ".join(v)) for name, v in details if v)
    return [(name, value[:2000]) for name, value in spelled]


def _section(title: str, entries: Sequence[tuple[str, str]]) -> Iterator[Entry]:
    if entries:
        yield "", text(title, "bold")
        yield from entries
        yield BLANK
