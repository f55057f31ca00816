"""Actions that hide and merge words, resize the lists, and mark passages."""

from functools import partial

from salton.core.options import MAX_COMPONENTS, MAX_K, MAX_THEMES
from salton.tui.explorer.actions.exploring import selected_term
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.state.exploration import Mark, including, without
from salton.tui.explorer.views.breakdown import BreakdownView
from salton.tui.explorer.widgets.dialogs import Choice, MenuContent, filtered

VALUES_OFFERED = 1000


def hide(screen: MainScreen) -> None:
    term, state = selected_term(screen), screen.exploration
    changed = state.with_words(hide=including(state.words.hide, term))
    screen.change(changed, undoable(screen, f"Hid “{term}”."))


def merge(screen: MainScreen) -> None:
    """Merge the selected word into another. Typing `a = b` merges any word into any other."""
    if screen.view.view_name == "breakdown" and isinstance(screen.view, BreakdownView):
        _choose_value(screen, screen.view)
        return
    word = screen.selection.term
    others = [term for term in screen.selection.terms if term != word] if word else []

    def choice(source: str, target: str) -> Choice:
        return Choice(target, partial(_merge, screen, source, target), f"{source} → {target}")

    listed_terms = filtered([choice(word, other) for other in others if word])

    def choices(typed: str) -> list[Choice]:
        source, _, target = (part.strip() for part in typed.rpartition("="))
        source = source or word or ""
        own = [choice(source, target)] if source and target else []
        return [*own, *(each for each in listed_terms(typed) if each.label != target)]

    title = f"Merge “{word}” into" if word else "Merge words"
    prompt = "Type a word, or a pair such as colour = color" if word else "colour = color"
    screen.open_menu(MenuContent(title, choices, prompt))


def resize_lists(screen: MainScreen, step: int) -> None:
    state = screen.exploration
    if screen.view.counts_themes:
        count = max(1, min(state.theme_count + step, MAX_THEMES))
        screen.change(state.replace(theme_count=count))
    elif state.place.components and screen.view.view_name != "contrast":
        length = max(1, min(state.component_length + step, MAX_K))
        screen.change(state.replace(component_length=length), f"Terms in a component: {length}.")
    else:
        count = max(1, min(state.keyword_count + step, MAX_K))
        screen.change(state.replace(keyword_count=count), f"Keywords: at most {count}.")


def choose_size(screen: MainScreen, name: str, title: str) -> None:
    state, most = screen.exploration, MAX_COMPONENTS if name == "component_count" else MAX_K

    def choices(typed: str) -> list[Choice]:
        sizes = [size for size in range(1, most + 1) if str(size).startswith(typed)]
        return [Choice(str(n), partial(screen.change, state.replace(**{name: n}))) for n in sizes]

    screen.open_menu(MenuContent(title, choices, f"From 1 to {most}", str(getattr(state, name))))


def toggle_mark(screen: MainScreen) -> None:
    if not (passage := screen.selection.passage):
        raise screen.selection_error(
            f"Select a document first: {screen.keymap.key_of('next_pane')} goes there."
        )
    state = screen.exploration
    if marked := [mark for mark in state.marks if mark.reference == passage.reference]:
        screen.change(
            state.replace(marks=without(state.marks, *marked)), undoable(screen, "Unmarked.")
        )
    else:
        mark = Mark.of(passage)
        notice = f"Marked. {screen.keymap.key_of('marks')} lists the marks."
        screen.change(state.replace(marks=(*state.marks, mark)), notice)


def _choose_value(screen: MainScreen, view: BreakdownView) -> None:
    """Merge the selected value of a breakdown into another, or give it a new name."""
    chosen = view.selection()
    if screen.is_outdated or not (chosen and chosen.zoom) or chosen.zoom.query.startswith("-"):
        raise screen.selection_error("Select a value first.")
    field, value = view.result.by, chosen.label

    def choice(target: str, note: str = "") -> Choice:
        return Choice(target, partial(_merge_value, screen, field, value, target), note)

    others = [each for each in view.bins[:VALUES_OFFERED] if not each.query.startswith("-")]
    listed = filtered([choice(each.label) for each in others if each.label != value])

    def choices(typed: str) -> list[Choice]:
        found = listed(typed)
        is_new = typed not in ("", *(each.label for each in found))
        return found + [choice(typed, "as typed")] * is_new

    screen.open_menu(MenuContent(f"Merge “{value}” into", choices, "Choose, or type a value"))


def _merge_value(screen: MainScreen, field: str, value: str, target: str) -> None:
    state = screen.exploration
    changed = state.with_words(
        merge_values=(*state.words.merge_values, (f"{field}:{value}", target))
    )
    changed.words.normalised()
    screen.change(changed, undoable(screen, f"“{value}” now counts as “{target}”."))


def _merge(screen: MainScreen, word: str, target: str) -> None:
    state = screen.exploration
    changed = state.with_words(merge=(*state.words.merge, (word.lower(), target.lower())))
    changed.words.normalised()  # Refuses a circle of merges before it can be saved.
    screen.change(changed, undoable(screen, f"“{word}” now counts as “{target}”."))


def undoable(screen: MainScreen, notice: str) -> str:
    return f"{notice} {screen.keymap.key_of('undo')} undoes it."
