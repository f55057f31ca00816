"""Changes that refit the lists, and marks."""

from dataclasses import fields
from functools import partial

from salton.core.options import MAX_COMPONENTS, MAX_K
from salton.tui.explorer.commands.exploring import selected_term
from salton.tui.explorer.exploration import Mark, including, without
from salton.tui.explorer.panes.dialogs import Choice, Options, among
from salton.tui.explorer.workbench import Workbench


def hide(bench: Workbench) -> None:
    term, now = selected_term(bench), bench.exploration
    changed = now.with_words(hide=including(now.words.hide, term))
    bench.change(changed, _undoable(bench, f"Hid “{term}”."))


def merge(bench: Workbench) -> None:
    """The selected word into another. Typed as `a = b`, any word into any other."""
    word = bench.selection.term
    others = [term for term in bench.selection.terms if term != word] if word else []

    def choice(source: str, target: str) -> Choice:
        return Choice(target, partial(_merge, bench, source, target), f"{source} → {target}")

    listed = among([choice(word, other) for other in others if word])

    def choices(typed: str) -> list[Choice]:
        source, _, target = (part.strip() for part in typed.rpartition("="))
        source = source or word or ""
        own = [choice(source, target)] if source and target else []
        return [*own, *(each for each in listed(typed) if each.label != target)]

    title = f"Merge “{word}” into" if word else "Merge words"
    prompt = "Type a word, or a pair such as colour = color" if word else "colour = color"
    bench.offer(Options(title, choices, prompt))


def resize_lists(bench: Workbench, step: int) -> None:
    now = bench.exploration
    if now.place.components and bench.view.called != "contrast":
        length = max(1, min(now.component_length + step, MAX_K))
        bench.change(now.but(component_length=length), f"Terms in a component: {length}.")
    else:
        count = max(1, min(now.keyword_count + step, MAX_K))
        bench.change(now.but(keyword_count=count), f"Keywords: at most {count}.")


def choose_size(bench: Workbench, name: str, title: str) -> None:
    now, most = bench.exploration, MAX_COMPONENTS if name == "component_count" else MAX_K

    def choices(typed: str) -> list[Choice]:
        sizes = [size for size in range(1, most + 1) if str(size).startswith(typed)]
        return [Choice(str(n), partial(bench.change, now.but(**{name: n}))) for n in sizes]

    bench.offer(Options(title, choices, f"From 1 to {most}", str(getattr(now, name))))


def toggle_mark(bench: Workbench) -> None:
    if not (passage := bench.selection.passage):
        raise bench.missing(
            f"Select a document first: {bench.keymap.key_of('next_pane')} goes there."
        )
    now = bench.exploration
    if marked := [mark for mark in now.marks if mark.reference == passage.reference]:
        bench.change(now.but(marks=without(now.marks, *marked)), _undoable(bench, "Unmarked."))
    else:
        mark = Mark(*(getattr(passage, each.name) for each in fields(Mark)))
        notice = f"Marked. {bench.keymap.key_of('marks')} lists the marks."
        bench.change(now.but(marks=(*now.marks, mark)), notice)


def _merge(bench: Workbench, word: str, target: str) -> None:
    now = bench.exploration
    changed = now.with_words(merge=(*now.words.merge, (word.lower(), target.lower())))
    changed.words.normalised()  # Refuses a circle of merges before it can be saved.
    bench.change(changed, _undoable(bench, f"“{word}” now counts as “{target}”."))


def _undoable(bench: Workbench, notice: str) -> str:
    return f"{notice} {bench.keymap.key_of('undo')} undoes it."
