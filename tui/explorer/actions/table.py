"""Every action, with its keys. The help, the palette and the settings all come from this table."""

from functools import partial

from salton.tui.explorer.actions import (
    corpora,
    editing,
    exploring,
    exporting,
    help,
    ignoring,
    navigation,
    projects,
    reading,
    reading_options,
    reporting,
    tabs,
    tagging,
    terminal,
)
from salton.tui.explorer.keymap import Action
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.state.history import History
from salton.tui.explorer.tab_bar import label_of, tab_action
from salton.tui.explorer.views import TABS, VIEWS


def _model(name: str, description: str, **changes: str | None) -> Action[MainScreen]:
    return Action(name, "", description, partial(exploring.use_model, changes))


def _size(name: str, description: str) -> Action[MainScreen]:
    return Action(name, "", description, partial(editing.choose_size, name=name, title=description))


def _tab(number: int, tab: str) -> Action[MainScreen]:
    labels = ", ".join(dict.fromkeys(map(label_of, TABS[tab])))
    return Action(tab_action(tab), str(number), f"Tab: {labels}", partial(tabs.open_tab, tab))


# fmt: off
ACTIONS: dict[str, list[Action[MainScreen]]] = {
    "Tabs": [_tab(number, tab) for number, tab in enumerate(TABS, 1)],
    "Topics and scopes": [
        Action("topic", "/", "Type a topic", navigation.edit_topic),
        Action("where", "w", "Narrow the scope with a query", navigation.edit_scope),
        Action("components", "c", "Components, and back; in context lines, collocates",
               exploring.toggle_components),
        Action("pin", "p", "Pin or unpin the topic or theme, with its scope", exploring.toggle_pin),
        Action("pins", "P", "Pinned topics side by side", exploring.toggle_side_by_side),
        Action("go_to", "g", "Make the selected term or theme the topic", exploring.go_to_term),
        Action("add", "a", "Add the selected term to the topic, with OR", exploring.add_term),
        Action("require", "A", "Add the selected term to the topic, with AND",
               exploring.require_term),
        Action("zoom", "z", "Zoom into the selection's documents", exploring.zoom_in),
        Action("zoom_out", "Z", "Zoom out", exploring.zoom_out),
        Action("back", "[", "Back to the last topic or scope",
               partial(exploring.step_history, History.back, "This is where you started.")),
        Action("forward", "]", "Forward again",
               partial(exploring.step_history, History.forward, "There is nothing ahead.")),
    ],
    "Straight to a view": [
        *(Action(view.view_name, view.key, view.description, partial(exploring.open_view, view))
          for view in VIEWS if view.description),
        Action("similar", "L", "Like the selected passage; or like the topic, without its words",
               reading.list_similar),
        Action("outliers", "o", "Outliers, or the best-approximated documents",
               exploring.toggle_outliers),
        Action("across", "<", "On the map: the next component across"),
        Action("upward", ">", "On the map: the next component upward"),
    ],
    "Refine": [
        Action("hide", "x", "Hide the selected word", editing.hide),
        Action("ignore", "!", "Ignore text like the selected passage", ignoring.ignore),
        Action("merge", "=", "Merge the selected word or value into another", editing.merge),
        Action("concept", "", "Concept: give the topic a name", projects.choose_concept_name),
        Action("more", "+", "More themes or terms; in a trend, finer bins; unfold context lines",
               partial(editing.resize_lists, step=1)),
        Action("fewer", "-", "Fewer themes or terms; in a trend, coarser bins; fold context lines",
               partial(editing.resize_lists, step=-1)),
        Action("unit", "W", "Whole articles or paragraphs as the documents", reading.change_unit),
        Action("undo", "u", "Undo",
               partial(exploring.step_history, History.undo, "There is nothing to undo.")),
        Action("redo", "U", "Redo",
               partial(exploring.step_history, History.redo, "There is nothing to redo.")),
        _size("keyword_count", "Set the number of keywords (k)"),
        _size("component_count", "Set the number of components (n)"),
        _size("component_length", "Set the number of terms in a component (k)"),
    ],
    "Read and keep": [
        Action("next_hit", "n", "Next hit in the article", partial(navigation.step_hit, steps=1)),
        Action("previous_hit", "N", "Previous hit", partial(navigation.step_hit, steps=-1)),
        Action("next_document", "J", "Next document", partial(navigation.step_document, steps=1)),
        Action("previous_document", "K", "Previous document",
               partial(navigation.step_document, steps=-1)),
        Action("details", "d", "Details: the selection's figures, the article's fields",
               help.show_details),
        Action("mark", "space", "Mark or unmark the passage", editing.toggle_mark),
        Action("project", "", "Save as a project", projects.choose_project_file),
        Action("tag", "#", "Tag the selection, write a note, or list the tags", tagging.choose_tag),
        Action("accept", "y", "Tag with the last tag; in a review, accept", tagging.accept),
        Action("reject", "Y", "In a review of a tag, reject", tagging.reject),
        Action("tags", "", "Tags: list, review, rename or export them", tagging.list_tags),
        Action("import_tags", "", "Import tags from a table of ids", tagging.choose_import),
        Action("add_to_report", "r", "Add the view, or a sentence, to the report", reporting.add),
        Action("export", "e", "Export the pane as data, notes or a chart", exporting.choose_file),
    ],
    "Move": [
        Action("open", "enter", "Open the selection: a theme, a date, a value",
               navigation.open_selected),
        Action("close", "escape", "Back out of a pane, a view or a zoom", navigation.close),
        Action("next_pane", "tab", "Next pane", navigation.next_pane),
        Action("previous_pane", "shift+tab", "Previous pane", navigation.previous_pane),
        Action("down", "down j", "Down"),
        Action("up", "up k", "Up"),
        Action("left", "left h", "Left: a word of a theme or component, a column, a point"),
        Action("right", "right l", "Right. Either arrow sorts a search or context lines"),
        Action("page_down", "pagedown ctrl+f", "A page down"),
        Action("page_up", "pageup", "A page up"),
        Action("first", "home", "To the start"),
        Action("last", "end G", "To the end"),
    ],
    "Salton": [
        Action("help", "?", "Help", help.show_help),
        Action("palette", ": ctrl+p", "All commands, with baselines and colours",
               help.show_palette),
        Action("about", "I", "About this corpus: what was read, set aside and skipped",
               help.show_corpus),
        Action("reading", "", "Change how the corpus is read", reading_options.choose_option),
        Action("corpus", "O", "Open another or a recent corpus", corpora.choose_corpus),
        Action("theme", "", "Change the colours: dark, light or the terminal's",
               help.choose_theme),
        Action("suspend", "ctrl+z", "Suspend, until the shell's fg", terminal.suspend),
        Action("quit", "q ctrl+c ctrl+q", "Quit", lambda screen: screen.app.exit()),
    ],
    "Models": [
        _model("default_model", "Model: Salton's defaults"),
        _model("paper", "Recipe: the papers'", recipe="paper"),
        _model("lasso", "Baseline: Lasso keywords", keywords="lasso"),
        _model("lsi", "Baseline: LSI components", components="lsi"),
        _model("lda", "Baseline: LDA components", components="lda"),
        _model("tfidf", "Weighting of components: tf-idf", weighting="tfidf"),
        _model("binary", "Weighting of components: binary", weighting="binary"),
        _model("count", "Weighting of components: counts", weighting="count"),
    ],
}
# fmt: on

DEFAULT_KEYS = {action.name: action.keys.split() for group in ACTIONS.values() for action in group}
