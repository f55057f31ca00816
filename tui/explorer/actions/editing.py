"""Actions that hide and merge words, resize the lists, and mark passages."""

from functools import partial

from salton.core.options import MAX_COMPONENTS, MAX_K, MAX_THEMES
from salton.tui.explorer.actions.exploring import selected_term
from salton.tui.explorer.actions.ignoring import ignore_passage
from salton.tui.explorer.actions.tagging import judge
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.state.exploration import Mark, including, without
from salton.tui.explorer.views.theme_grid import ThemeGridView
from salton.tui.explorer.views.trend import TrendView
from salton.tui.explorer.widgets.dialogs import Choice, MenuContent, filtered

VALUES_OFFERED = 1000
_SIZES = {
    # The limit of each, and the notice of its new value.
    "theme_count": (MAX_THEMES, ""),
    "keyword_count": (MAX_K, "Keywords: at most {}."),
    "component_count": (MAX_COMPONENTS, ""),
    "component_length": (MAX_K, "Terms in a component: {}."),
}


def hide(screen: MainScreen) -> None:
    """Whatever the cursor is on: a term, or text like a passage."""
    is_on_term = screen.selection.term and screen.view.grows_topic and screen.pane is screen.view
    if screen.selection.passage and not is_on_term:
        ignore_passage(screen, screen.selection.passage.reference)
        return
    term, state = selected_term(screen), screen.exploration
    changed = state.with_words(hide=including(state.words.hide, term))
    screen.change(changed, screen.undoable(f"Hid “{term}”."))


def merge(screen: MainScreen) -> None:
    """Merge the selected word into another. Typing `a = b` merges any word into any other."""
    if isinstance(screen.view, TrendView | ThemeGridView):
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


def resize(screen: MainScreen, step: int) -> None:
    """More or fewer of what the view lists. In a review, more or fewer like this passage."""
    state = screen.exploration
    if tag := screen.inputs.tags.under_review(state):
        judge(screen, tag, is_accepted=step > 0)
    elif name := screen.view.size_name:
        most, notice = _SIZES[name]
        size = max(1, min(getattr(state, name) + step, most))
        screen.change(state.replace(**{name: size}), notice.format(size))


def choose_size(screen: MainScreen, name: str, title: str) -> None:
    state, (most, _) = screen.exploration, _SIZES[name]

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
            state.replace(marks=without(state.marks, *marked)), screen.undoable("Unmarked.")
        )
    else:
        mark = Mark.of(passage)
        notice = f"Marked. {screen.keymap.key_of('marks')} lists the marks."
        screen.change(state.replace(marks=(*state.marks, mark)), notice)


def _choose_value(screen: MainScreen, view: TrendView | ThemeGridView) -> None:
    """Merge the selected value of a field into another, or give it a new name."""
    rows = view.bins if isinstance(view, TrendView) else view.groups
    if screen.is_outdated or not rows or rows[view.cursor].query.startswith(("-", "date:")):
        raise screen.selection_error("Select a word, or a value of a field, first.")
    field, value = view.result.by, rows[view.cursor].label

    def choice(target: str, note: str = "") -> Choice:
        return Choice(target, partial(_merge_value, screen, field, value, target), note)

    others = [each for each in rows[:VALUES_OFFERED] if not each.query.startswith("-")]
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
    screen.change(changed, screen.undoable(f"“{value}” now counts as “{target}”."))


def _merge(screen: MainScreen, word: str, target: str) -> None:
    state = screen.exploration
    changed = state.with_words(merge=(*state.words.merge, (word.lower(), target.lower())))
    changed.words.normalised()  # Refuses a circle of merges before it can be saved.
    screen.change(changed, screen.undoable(f"“{word}” now counts as “{target}”."))
