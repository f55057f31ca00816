"""Actions that tag, write notes, and review what is similar to a tag."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from salton.core.errors import SaltonError
from salton.core.query.syntax import all_of, exact
from salton.core.query.tag_names import MARKED, REJECTED, folded, tag_query
from salton.core.user_words import UserWords
from salton.core.wording import amount
from salton.tui.explorer.actions.corpora import files_starting
from salton.tui.explorer.background.tag_session import TagSession, TagStep
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.views.tags import TagsView
from salton.tui.explorer.widgets.dialogs import Choice, MenuContent, filtered

if TYPE_CHECKING:
    from salton.core import Corpus
    from salton.core.arrays import Mask
    from salton.core.tags.entries import Edit


@dataclass(frozen=True)
class Target:
    """What a tag can be put on."""

    label: str
    topic: str | None = None
    where: str = ""
    items: tuple[str, ...] = ()
    articles: bool = False
    with_copies: bool = False
    """Whether the copies of its one item go with it, within `where`, as they are listed as one."""

    def documents(self, corpus: "Corpus", words: UserWords) -> "Mask":
        where = "" if self.items else self.where
        found, _ = corpus.documents_to_tag(
            self.topic, self.items, self.articles, where=where, words=words
        )
        assert found is not None
        if self.with_copies:
            cache, _, options = corpus.question(None, where=self.where, words=words)
            copies = corpus.index.copies_of(int(found.argmax()))
            found[copies] |= cache.scope(options).documents[copies]
        return found


def choose_tag(screen: MainScreen) -> None:
    """One menu for all that can be done with tags to whatever is selected."""
    session, selection = _session(screen), screen.selection
    if screen.is_outdated:
        raise screen.selection_error("")
    if screen.pane is screen.view and isinstance(screen.view, TagsView):
        _choose_change(screen, selection.label)
        return
    targets, tags = list(_targets(screen)), session.shown
    present = {e.tag: e for e in tags.on(selection.passage.reference)} if selection.passage else {}
    recent = [name for each in session.recent if (name := tags.spelling(each))]
    names = [*dict.fromkeys([*recent, *(n for n in tags.counts if not n.startswith(REJECTED))])]

    def add(name: str, target: Target) -> Choice:
        label = f"Tag {name}" if tags.spelling(name) else f"New tag {name}"
        return Choice(label, partial(_tag, screen, name, target), target.label)

    def remove(name: str, target: Target) -> Choice:
        return Choice(f"Remove {name}", partial(_untag, screen, name, target), target.label)

    own = [
        choice
        for name, entry in present.items()
        for choice in (
            Choice(
                f"Note on {name}",
                partial(_write_note, screen, name, entry.reference, entry.note),
                preview=entry.note,
            ),
            remove(name, targets[0]),
        )
    ]
    others = [add(name, target) for name in names if name not in present for target in targets[:1]]
    listing = Choice("List the tags", partial(list_tags, screen), amount(len(tags.counts), "tag"))
    # With the last tag first, enter alone gives it to the next passage.
    usual = [*own, *others, listing] if selection.passage else [listing, *others]

    def choices(typed: str) -> list[Choice]:
        if not typed:
            return usual
        name = tags.spelling(typed)
        direct = [add(name or typed, target) for target in targets]
        direct += [remove(name, target) for target in targets] if name else []
        shown = {(each.label, each.note) for each in direct}
        return direct + [c for c in filtered(usual)(typed) if (c.label, c.note) not in shown]

    title = f"Tag {targets[0].label}" if targets else "Tags"
    prompt = "A tag's name, new or old" if targets else "To tag, type a topic or select a passage"
    screen.open_menu(MenuContent(title, choices, prompt))


def choose_import(screen: MainScreen) -> None:
    session = _session(screen)

    def start(path: str) -> None:
        notes: list[str] = []

        def make() -> "Edit":
            from salton.core.tags.importing import importing

            edit, _, notes[:] = importing(session.store, path, None)
            return edit

        _change(
            screen,
            make,
            lambda edit: " ".join([f"Imported {amount(len(edit.added), 'tag')}.", *notes]),
        )
        screen.show_notice(f"Reading {path}…")

    def choices(typed: str) -> list[Choice]:
        paths = dict.fromkeys([*files_starting(typed), typed]) if typed else ()
        return [Choice(path, partial(start, path)) for path in paths]

    screen.open_menu(MenuContent("Import tags", choices, "A table with the columns id and tag"))


def _targets(screen: MainScreen) -> Iterator[Target]:
    """From the narrowest to the widest."""
    chosen, summary = screen.selection, screen.open_corpus.summary
    if chosen.passage:
        items, has_passages = (chosen.passage.reference,), summary and summary.unit != "article"
        if has_passages:
            yield Target("this passage", items=items)
        yield Target("the whole article", items=items, articles=True)
    if not screen.view.follows_topic:
        if screen.view.view_name == "marks" and screen.exploration.marks:
            yield Target("every mark", tag_query(MARKED))
        return
    subject = chosen.subject
    topic, scope = subject.topic, subject.scope
    whole = Target(f"every match of {subject.title or subject.label}", topic, scope)
    if theme := chosen.theme_subject:
        yield Target(theme.title, theme.topic, theme.scope)
    # A list of keywords opens with its first one selected, though the topic is what is meant.
    yield from [whole] * bool(topic)
    if not theme and (step := chosen.zoom):
        query = exact(chosen.term) if chosen.term and chosen.component is None else step.query
        label = f"{'those' if topic else 'the documents'} with {step.label}"
        yield Target(label, all_of(topic, query), scope)
    if scope and not topic:
        yield Target(f"all of {subject.breadcrumb}", "", scope)


def judge(screen: MainScreen, name: str, is_accepted: bool) -> None:
    """A key that is typed ahead must not judge a passage that has not been seen, or judge twice."""
    if _session(screen).is_busy:
        raise SaltonError("The list was not ready. Try again.")
    if not (passage := screen.selection.passage):
        raise screen.selection_error("Nothing is listed.")
    scope = screen.exploration.subject.scope
    _tag(
        screen,
        name if is_accepted else REJECTED + name,
        Target("", where=scope, items=(passage.reference,), with_copies=True),
        is_quiet=True,
    )


def _tag(screen: MainScreen, name: str, target: Target, is_quiet: bool = False) -> None:
    from salton.core.tags.editing import tagging

    session, find = _session(screen), _finder(screen, target)
    if not is_quiet:
        session.recent = [name, *(each for each in session.recent if folded(each) != folded(name))]

    def describe(edit: "Edit") -> str:
        if not edit:
            return f"Nothing more to tag {name}."
        return "" if is_quiet else f"Tagged {name}: {target.label}."

    _change(screen, lambda: tagging(session.store, name, find()), describe)
    if not target.items:  # There may be thousands.
        screen.show_notice(f"Tagging {target.label}…")


def _untag(screen: MainScreen, name: str, target: Target | None = None) -> None:
    from salton.core.tags.editing import untagging

    store, find = _session(screen).store, _finder(screen, target) if target else lambda: None
    notice = f"Removed {name} from {target.label if target else 'everything'}."
    _change(
        screen,
        lambda: untagging(store, name, find()),
        lambda edit: notice if edit else f"None of that is tagged {name}.",
    )


def _write_note(screen: MainScreen, name: str, reference: str, note: str) -> None:
    from salton.core.tags.editing import noting

    store = _session(screen).store

    def choices(typed: str) -> list[Choice]:
        new = note if typed == line else typed
        make = partial(noting, store, name, reference, new)
        save = partial(_change, screen, make, lambda _: "Noted." if new else "No note.")
        return [Choice("Save the note" if typed else "Keep no note", save, preview=typed)]

    line = " ".join(note.split())
    screen.open_menu(MenuContent(f"Note on {name}", choices, "Why this matters, or a doubt", line))


def _choose_change(screen: MainScreen, name: str) -> None:
    from salton.core.tags.editing import renaming

    session = _session(screen)
    usual = [Choice("Import tags from a table", partial(choose_import, screen))]
    usual += [Choice(f"Remove {name}", partial(_untag, screen, name), "everywhere")] * bool(name)

    def choices(typed: str) -> list[Choice]:
        if not (typed and name):
            return usual
        joins = session.shown.spelling(typed) not in (None, name)
        make = partial(renaming, session.store, name, typed)
        rename = partial(_change, screen, make, lambda _: f"{name} is now {typed}.")
        return [Choice(f"{'Merge into' if joins else 'Rename to'} {typed}", rename)]

    prompt = "A new name for it" if name else "To tag, type a topic or select a passage"
    screen.open_menu(MenuContent(f"The tag {name}" if name else "Tags", choices, prompt))


def list_tags(screen: MainScreen) -> None:
    screen.change(screen.exploration.with_view(TagsView.view_name))
    screen.active_role = "view"


def _change(
    screen: MainScreen, make: "Callable[[], Edit]", describe: "Callable[[Edit], str]"
) -> None:
    session, history = _session(screen), screen.history

    def report(outcome: "Edit | SaltonError") -> None:
        if isinstance(outcome, SaltonError):
            screen.show_notice(str(outcome), "warning")

    def finish(outcome: "Edit | SaltonError") -> None:
        report(outcome)
        if isinstance(outcome, SaltonError) or not outcome:
            history.discard(step)
        if not isinstance(outcome, SaltonError) and (notice := describe(outcome)):
            screen.show_notice(screen.undoable(notice) if outcome else notice)

    step = TagStep(partial(_session, screen), session.edit(make, finish), report)
    history.record(step)


def _finder(screen: MainScreen, target: Target) -> "Callable[[], Mask]":
    assert screen.open_corpus.dispatcher
    return partial(target.documents, screen.open_corpus.dispatcher.corpus, screen.exploration.words)


def _session(screen: MainScreen) -> TagSession:
    if not screen.open_corpus.tags:
        raise SaltonError("The corpus is not open yet.")
    return screen.open_corpus.tags
