"""Ignoring text like a passage."""

from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from salton.core.errors import SaltonError
from salton.core.query.syntax import exact
from salton.core.set_aside import own_text
from salton.core.user_words import UserWords
from salton.core.wording import amount
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.state.exploration import including, without

if TYPE_CHECKING:
    from salton.core import Corpus
    from salton.core.analysis.results import Passage

OPENING_WORDS = 8
"""As many as make a repeated passage: fewer would also match unrelated text."""
_GAP = "\0"


class OpeningWords(NamedTuple):
    text: str
    documents: int
    """How many documents in the scope hold them."""


@dataclass(frozen=True)
class FindTextToIgnore:
    """Gives a paragraph's repeated passages that are not hidden yet, or else its opening words."""

    reference: str
    words: UserWords
    scope: str

    def run(self, corpus: "Corpus") -> tuple[str, ...] | OpeningWords:
        if repeated := without(tuple(corpus.repeats_in(self.reference)), *self.words.hide):
            return repeated
        if not (words := opening_words(corpus.quote(self.reference).documents[0])):
            raise SaltonError("This paragraph has no text of its own, so it counts for nothing.")
        inside = corpus.search(exact(words), 0, where=self.scope, words=self.words).matches
        if not inside:
            raise SaltonError(f"No document in the scope holds “{words}”.")
        if inside == corpus.search("", 0, where=self.scope, words=self.words).matches:
            raise SaltonError(f"Every document in the scope holds “{words}”.")
        return OpeningWords(words, inside)


def opening_words(passage: "Passage") -> str:
    """The start of the first stretch of own text that is long enough, or else of the longest."""
    from salton.core.text.tokens import tokens

    pieces = filter(None, own_text(passage.text, passage.stretches, _GAP).split(_GAP))
    openings = [(piece, list(islice(tokens(piece), OPENING_WORDS))) for piece in pieces]
    piece, words = max(openings, key=lambda opening: len(opening[1]), default=("", []))
    return " ".join(piece[words[0].start : words[-1].end].split()) if words else ""


def ignore_passage(screen: MainScreen, reference: str) -> None:
    if dispatcher := screen.open_corpus.dispatcher:
        state = screen.exploration
        job = FindTextToIgnore(reference, state.words, state.subject.scope)
        done = screen.then_update(lambda found: _apply(screen, found))
        screen.threads.start("ignore", lambda: job.run(dispatcher.corpus), done)


def _apply(screen: MainScreen, found: tuple[str, ...] | OpeningWords | SaltonError) -> None:
    state, role = screen.history.state, screen.active_role
    if isinstance(found, SaltonError):
        screen.show_notice(str(found), "warning")
    elif isinstance(found, OpeningWords):
        ignored = including(state.subject.ignored, found.text)
        notice = (
            f"Left out of the scope: {amount(found.documents, 'document')} with “{found.text}”."
        )
        screen.change(state.with_subject(ignored=ignored), screen.undoable(notice))
        screen.active_role = role
    else:
        more = f" and {len(found) - 1:,} more in this paragraph" * (len(found) > 1)
        notice = f"Hid the repeated passage “{found[0]}”{more}."
        changed = state.with_words(hide=including(state.words.hide, *found))
        screen.change(changed, screen.undoable(notice))
