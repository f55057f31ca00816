"""Actions that show the help, the palette, and the details of a corpus or an article."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest

from rich.text import Text

from salton.core.errors import SaltonError
from salton.tui.explorer.actions.key_dispatch import run_action
from salton.tui.explorer.actions.reading_options import choose_option
from salton.tui.explorer.drawing.cells import concat, fit, text
from salton.tui.explorer.drawing.themes import THEMES
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.settings import settings_path
from salton.tui.explorer.views import TABS
from salton.tui.explorer.widgets.dialogs import Choice, Entry, MenuContent, filtered
from salton.tui.registry import present

SKIPPED_SHOWN = 200
BLANK: Entry = ("", "")

_MOVING = {"down", "up", "left", "right", "page_down", "page_up", "first", "last"}
_UNLISTED = {*_MOVING, "previous_pane", "suspend", "help", "fewer", "previous_hit"}
"""The help leaves out the keys of any terminal program."""
_PAIRS = {
    "more": ("fewer", "More or fewer themes or terms"),
    "next_hit": ("previous_hit", "Next or previous hit"),
}
_COLUMN = 38
_SMALL = {"a", "an", "the", "to", "of", "in", "my", "this", "i", "how", "do", "as"}
"""Words that the palette passes over."""
QUERIES = {
    "tax -income": "Words, in any form. All must occur, but none after a minus",
    '"red tape" tax*': "Exactly these words; any word that starts so",
    "a OR b": "Either. Parentheses group. a NEAR/5 b is within five words",
    "date:1990..1999": "Any field works so, such as section:sport",
}
GLOSSARY = {
    "document": "What is counted: a paragraph, or a whole article if the top line says so.",
    "? shaky": "It may be chance: most random halves of the articles do not bear it out.",
    "×5": "Five documents have this same text. All are counted, and one is listed.",
    "¶ repeated": "A passage that recurs in many articles. It is one term, shown by its opening "
    "words.",
    "set aside": "Quoted replies, signatures, addresses and the like. They are dimmed and not "
    "counted, and a search lists them last.",
}


def show_help(screen: MainScreen) -> None:
    if screen.dialog:
        screen.dialog = None
        return
    keymap = screen.keymap

    def cell(name: str) -> Text:
        """An action, with the one that does the opposite."""
        other, does = _PAIRS.get(name, (name, keymap.actions[name].description))
        keys = " ".join(dict.fromkeys(key for n in (name, other) for key in keymap.keys_of(n)[:1]))
        return concat(fit(keys, max(6, len(keys) + 1), "accent"), does)

    cells = [cell(n) for n in keymap.actions if keymap.keys_of(n) and n not in (*TABS, *_UNLISTED)]
    height = len(cells) if screen.app.size.width < 2 * _COLUMN + 4 else (len(cells) + 1) // 2
    pairs = zip_longest(cells[:height], cells[height:])
    tabs = text(" ".join(key for name in TABS for key in keymap.keys_of(name)[:1]), "accent")
    entries: list[Entry] = [
        ("", concat(tabs, "  Go to a tab. Press it again for the tab's next view")),
        *(("", concat(fit(left, _COLUMN), right) if right else left) for left, right in pairs),
        BLANK,
        *QUERIES.items(),
    ]
    screen.open_sheet("Help", entries)
    screen.sheet.note = f"Settings: {settings_path()}"


def show_palette(screen: MainScreen) -> None:
    """The actions that have no key come first."""
    keymap, unlisted = screen.keymap, {"palette", "open", "close", *_MOVING}
    choices = [
        Choice(
            action.description,
            partial(run_action, screen, action),
            next(iter(keymap.keys_of(name)), name),
            name=name,
            words=action.words,
        )
        for name, action in keymap.actions.items()
        if (action.run or hasattr(screen.pane, f"do_{name}")) and name not in unlisted
    ]
    choices.sort(key=lambda choice: choice.note != choice.name)
    prompt = "Type what you want to do, such as merge or open a file"
    screen.open_menu(MenuContent("Commands", partial(best_matches, choices), prompt))


def best_matches(choices: Sequence[Choice], typed: str) -> list[Choice]:
    """The choices that have most of the typed words, each as the start of one of their own."""
    words = re.findall(r"\w+", typed.casefold())
    wanted = [word.removesuffix("s") or word for word in words if word not in _SMALL] or words

    def found(within: str) -> int:
        own = re.findall(r"\w+", within.casefold())
        return sum(any(each.startswith(word) for each in own) for word in wanted)

    def rank(choice: Choice) -> tuple[bool, bool, int]:
        starts = choice.label.casefold().startswith(typed.casefold())
        return choice.name != typed.casefold(), not starts, -found(choice.label)

    counts = [found(f"{each.name} {each.label} {each.words}") for each in choices]
    least = max(*counts, bool(wanted))
    return sorted((c for c, n in zip(choices, counts, strict=True) if n >= least), key=rank)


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
            *_section("Terms and signs", [*screen.view.explains.items(), *GLOSSARY.items()]),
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
