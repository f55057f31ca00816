"""Actions that find more to read, and that change the unit without losing the user's place."""

from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from salton.core.errors import SaltonError
from salton.tui.explorer.actions.corpora import attach_corpus, load_corpus
from salton.tui.explorer.actions.exploring import with_selected_subject
from salton.tui.explorer.background.loading import LoadCorpus, LoadedCorpus, relocated
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.panes.article_layout import ink, piece_at
from salton.tui.explorer.panes.passages import PassageList
from salton.tui.explorer.state.exploration import Filter, Mark, including
from salton.tui.explorer.state.history import History
from salton.tui.explorer.state.storage import three_way_merge
from salton.tui.explorer.views.similar import SimilarView

if TYPE_CHECKING:
    from salton.core import Corpus
    from salton.core.analysis.results import Passage

_UNIT_NOTICES = {
    "article": "A document is now a whole article. {} goes back to paragraphs.",
    "paragraph": "A document is now a paragraph. {} goes back to whole articles.",
}


def list_similar(screen: MainScreen) -> None:
    """To the selected passage, or else to the topic's documents."""
    passage, state = screen.selection.passage, with_selected_subject(screen)
    if not passage and (theme := screen.selection.theme_subject):
        state = state.with_place(subject=theme)
    is_on_passages = screen.view.lists_passages or screen.active_role != "view"
    if not passage and (not state.subject.topic or (is_on_passages and screen.is_outdated)):
        raise screen.selection_error("Type a topic or select a passage, to find more like it.")
    example = None
    if passage:
        example = Filter(passage.title or passage.id, passage.reference)
    similar = state.with_view(SimilarView.view_name, subtopic=example)
    screen.change(similar.with_place(origin=screen.exploration.place.as_origin()))
    screen.active_role = "view"


def change_unit(screen: MainScreen) -> None:
    if not (dispatcher := screen.open_corpus.dispatcher):
        raise SaltonError("The corpus is not open yet.")
    corpus = dispatcher.corpus
    unit = "paragraph" if corpus.summary.unit == "article" else "article"
    if corpus.argument is None:
        raise SaltonError(f"This text cannot be read again. Start anew with --unit {unit}.")
    if not corpus.files.can_be_read_again:
        raise SaltonError(f"A saved index has one unit. Open its source with --unit {unit}.")
    chosen = None if unit == "paragraph" else unit  # The default need not be remembered.
    load = LoadCorpus(corpus.argument, {**corpus.options, "unit": chosen}, is_chosen=True)
    load_corpus(screen, load, _attach_in_place)


def _attach_in_place(screen: MainScreen, load: LoadCorpus, loaded: LoadedCorpus) -> None:
    """The place is noted only now, since the user could go on during indexing."""
    history, role, dialog = screen.history, screen.active_role, screen.dialog
    passage = screen.selection.passage
    place = screen.reader.place if role == "reader" else None
    if passage and place is None and (old := screen.open_corpus.dispatcher):
        place = _start_of(old.corpus, passage)
    screen.view.kept = screen.view.selection()

    attach_corpus(screen, load, loaded)
    state = three_way_merge(loaded.saved, history.state, screen.history.state)
    _move_marks(history, loaded)
    history.state = state
    screen.history, screen.dialog, screen.active_role = history, dialog, role
    screen.shows_first_look = False
    *_, source, _ = screen.pane_chain.values()
    if passage and isinstance(source, PassageList) and screen.view.follows_topic:
        with suppress(SaltonError):  # The source may have changed meanwhile.
            article = loaded.corpus.article(passage.key)
            paragraph, _ = piece_at(article.paragraphs, place or 0)
            held = loaded.corpus.quote(article.references[paragraph]).documents[0]
            exact = article.documents[paragraph : paragraph + 1]
            source.keep(None if place is None else held, [exact, article.documents])
    screen.reader.sought_place = place if role == "reader" else None
    if not loaded.problem:
        screen.show_notice(_UNIT_NOTICES[loaded.summary.unit].format(screen.keymap.key_of("unit")))


def _move_marks(history: History, loaded: LoadedCorpus) -> None:
    """Point the marks of every step to the documents of the new unit, so that undo still works."""
    by_text = {(mark.id, mark.text): mark for mark in loaded.marks}

    @cache
    def moved(mark: Mark) -> Mark:
        return by_text.get((mark.id, mark.text)) or relocated(mark, loaded.corpus)

    history.amend(lambda step: step.replace(marks=including(tuple(map(moved, step.marks)))))


def _start_of(corpus: "Corpus", passage: "Passage | Mark") -> int | None:
    """A paragraph's place in its article. A whole article marks no place."""
    with suppress(SaltonError):
        if corpus.summary.unit == "paragraph":
            return sum(map(ink, corpus.article(passage.key).paragraphs[: passage.paragraph]))
    return None
