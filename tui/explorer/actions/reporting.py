"""Actions that add to the report, and write a line on one of its items."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from salton.core.errors import SaltonError
from salton.core.report.items import QUESTIONS, SIDE_FILE, Item, ReportItems, as_stored
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.explorer.drawing.cells import join_labels
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.views.marks import QuoteMarks
from salton.tui.explorer.views.report import ReportView
from salton.tui.explorer.widgets.dialogs import Choice, MenuContent, filtered

if TYPE_CHECKING:
    from salton.core import Corpus

SPLIT = 100_000
"""The characters of a passage whose sentences are offered."""


def add(screen: MainScreen) -> None:
    """The view; or with a passage selected, a choice of its sentences."""
    if not (dispatcher := screen.open_corpus.dispatcher):
        raise SaltonError("The corpus is not open yet.")
    if isinstance(screen.view, ReportView):
        raise SaltonError("This is the report. Add to it from any other view.")
    if screen.is_outdated:
        raise screen.selection_error("")
    corpus, request = dispatcher.corpus, screen.pane.export()
    if request and (request.name not in QUESTIONS or screen.pane.error):
        request = None
    is_reading = screen.active_role != "view" or screen.view.lists_passages
    if not (is_reading and (passage := screen.selection.passage)):
        if request is None:
            raise SaltonError("There is nothing here to add to the report.")
        _add_view(screen, corpus, request)
        return
    from salton.core.report.sentences import sentence_spans

    def quote(words: str) -> None:
        reference = corpus.reference_to(passage.reference, words)
        _add(screen, corpus, Item("quote", (reference,), label=" ".join(words.split())))

    def choice(words: str) -> Choice:
        line = " ".join(words[:1000].split())
        return Choice(line, partial(quote, words), preview=line)

    whole = passage.text
    choices = [choice(whole[start:end]) for start, end in sentence_spans(whole[:SPLIT])]
    if len(choices) != 1:
        choices.append(Choice("The whole passage", partial(quote, whole)))
    if request:
        name = "The whole article" if request.name == "show" else "This list"
        choices.append(Choice(name, partial(_add_view, screen, corpus, request)))
    screen.open_menu(MenuContent("Add to the report, with its source", filtered(choices)))


def write_line(screen: MainScreen, view: ReportView) -> None:
    item = view.item

    def choices(typed: str) -> list[Choice]:
        label = "Keep this line" if typed else "Leave it without a line"
        return [Choice(label, partial(view.annotate, item, typed))]

    title = "A line on this item"
    screen.open_menu(MenuContent(title, choices, "What it shows", item.note, item.label[:200]))


def _add_view(screen: MainScreen, corpus: "Corpus", request: Request[Any]) -> None:
    if isinstance(request, QuoteMarks):  # Each is an item, so that it can be moved and explained.
        marks = zip(request.marks, request.references(corpus), strict=True)
        items = [Item("quote", (own,), label=" ".join(mark.text.split())) for mark, own in marks]
        _add(screen, corpus, *items)
        return
    options = {name: value for name, value in request.kwargs.items() if name != "words"}
    given = [*request.args, *options.values(), *options.get("scopes", ())]
    asked = " ".join(map(str, given))
    names = {q: _in_full(q, name) for q, name in _names(screen) if q != name and q in asked}
    heading, subject = str(screen.pane.heading()), screen.selection.subject
    about = (each for each in (subject.name, subject.breadcrumb) if each not in heading)
    label = join_labels(heading, *about, *_other_topics(screen, request))
    arguments = tuple(as_stored(request.args))
    _add(screen, corpus, Item(request.name, arguments, as_stored(options), label, names=names))


def _other_topics(screen: MainScreen, request: Request[Any]) -> list[str]:
    own = screen.selection.subject
    pins = [pin for pin in screen.exploration.pins if pin.topic in request.args and pin != own]
    return [pin.label for pin in pins] if request.name in ("compare", "contrast", "trends") else []


def _names(screen: MainScreen) -> Iterator[tuple[str, str]]:
    """What the screen calls each query that it made itself."""
    state, selection = screen.exploration, screen.selection
    for subject in (*state.pins, state.subject, selection.subject):
        if subject.title:
            yield subject.topic, subject.title
        if subject.scope:
            yield subject.scope, subject.breadcrumb
    if selection.theme_subject:
        yield selection.theme_subject.topic, selection.theme_subject.title
    if subtopic := state.place.subtopic:
        yield subtopic.query, subtopic.label


def _in_full(query: str, name: str) -> str:
    """The screen abridges a theme to its number and first terms."""
    is_theme = query.startswith("theme:")
    return re.sub(r"^(?:theme )?([\d.]+) ", r"theme \1: ", name) if is_theme else name


def _add(screen: MainScreen, corpus: "Corpus", *items: Item) -> None:
    count = len(ReportItems(corpus.side_file(SIDE_FILE)).add(*items))
    key = screen.keymap.key_of("report")
    screen.show_notice(f"It is in the report, which has {amount(count, 'item')}. {key} opens that.")
