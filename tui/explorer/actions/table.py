"""Every action, with its keys. The help, the palette and the settings all come from this table."""

from functools import partial

from salton.tui.explorer.actions import (
    corpora,
    editing,
    exploring,
    exporting,
    help,
    navigation,
    projects,
    reading,
    reading_options,
    reporting,
    showing,
    tagging,
    terminal,
)
from salton.tui.explorer.keymap import Action
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.state.history import History
from salton.tui.explorer.views import TABS
from salton.tui.registry import table_views


def _tab(name: str, keys: str, description: str, words: str) -> Action[MainScreen]:
    return Action(name, keys, description, partial(showing.open_tab, TABS[name]), f"tab {words}")


def _view(name: str, keys: str, description: str, words: str = "") -> Action[MainScreen]:
    return Action(name, keys, description, partial(showing.toggle_view, name), words)


def _model(name: str, description: str, **changes: str | None) -> Action[MainScreen]:
    return Action(name, "", description, partial(exploring.use_model, changes), "model method")


def _size(name: str, description: str) -> Action[MainScreen]:
    choose = partial(editing.choose_size, name=name, title=description)
    return Action(name, "", description, choose, "how many size length")


# fmt: off
ACTIONS: list[Action[MainScreen]] = [
    _tab("themes", "1", "Themes", "overview outline clusters subjects"),
    _tab("keywords", "2", "Keywords", "terms"),
    _tab("search", "3 s", "Search", "find matches documents results"),
    _tab("trend", "4 t", "Trend", "time dates years chart timeline frequency"),
    _tab("pins", "5 P", "Compare the pins", "side by side pinned topics"),
    _tab("marks", "6 M", "Marks", "bookmarks kept saved passages"),

    # The help lists these in two columns, in this order.
    Action("topic", "/", "Type a topic", navigation.edit_topic, "query search find new"),
    Action("where", "w", "Narrow the scope with a query", navigation.edit_scope,
           "filter limit restrict dates range subset"),
    Action("next_pane", "tab", "To the documents, the article", navigation.next_pane, "read"),
    Action("open", "enter", "Open the selection", navigation.open_selected),
    Action("close", "escape", "Go back", navigation.close),
    Action("go_to", "g", "Make the selection the topic", exploring.go_to_term, "term theme"),
    Action("add", "a", "Add the term to the topic", exploring.add_term, "or word"),
    Action("zoom", "z", "Zoom in on the selection", exploring.zoom_in, "narrow drill into"),
    Action("breakdown", "b", "By a field or a period", showing.choose_variant,
           "groups break down metadata speaker author who year month axes"),
    Action("components", "c", "Components, and back", showing.toggle_components, "sparse pca"),
    _view("map", "m", "Map", "plot scatter"),
    _view("lines", "i", "The word in context", "concordance kwic occurrences"),
    Action("similar", "L", "More like this", reading.list_similar, "related review documents"),
    _view("forms", "f", "Forms, and hidden words", "stems inflections variants spellings"),
    Action("more", "+", "More themes or terms", partial(editing.resize, step=1), "accept"),
    Action("fewer", "-", "Fewer themes or terms", partial(editing.resize, step=-1), "less reject"),
    Action("hide", "x", "Hide the term or the passage", editing.hide,
           "ignore text like this remove exclude stop word stopword boilerplate noise"),
    Action("pin", "p", "Pin the topic, to compare", exploring.toggle_pin, "unpin"),
    Action("mark", "space", "Mark the passage", editing.toggle_mark, "unmark bookmark keep star"),
    Action("tag", "#", "Tag, or write a note", tagging.choose_tag, "code label annotate comment"),
    Action("add_to_report", "r", "Add to the report", reporting.add, "quote sentence view"),
    Action("export", "e", "Export the pane", exporting.choose_file,
           "save write file csv json markdown svg chart excel spreadsheet download"),
    Action("next_hit", "n", "Next hit in the article", partial(navigation.step_hit, steps=1)),
    Action("previous_hit", "N", "Previous hit", partial(navigation.step_hit, steps=-1)),
    Action("details", "d", "Details, and what they mean", help.show_details,
           "explain figures numbers statistics evidence stability metadata glossary"),
    Action("unit", "W", "Whole articles or paragraphs", reading.change_unit, "documents"),
    Action("undo", "u", "Undo",
           partial(exploring.step_history, History.undo, "There is nothing to undo.")),
    Action("palette", ": ctrl+p", "Find any other command", help.show_palette),
    Action("help", "?", "Help", help.show_help, "keys shortcuts syntax"),
    Action("quit", "q ctrl+c ctrl+q", "Quit", lambda screen: screen.app.exit(), "exit leave"),

    # The keys of any terminal program.
    Action("down", "down j", "Down"),
    Action("up", "up k", "Up"),
    Action("left", "left h", "Left", partial(navigation.step_in_reader, steps=-1)),
    Action("right", "right l", "Right", partial(navigation.step_in_reader, steps=1)),
    Action("page_down", "pagedown ctrl+f", "A page down"),
    Action("page_up", "pageup", "A page up"),
    Action("first", "home", "To the start"),
    Action("last", "end G", "To the end"),
    Action("previous_pane", "shift+tab", "Previous pane", navigation.previous_pane),
    Action("suspend", "ctrl+z", "Suspend, until the shell's fg", terminal.suspend),

    # Only in the palette.
    Action("about", "", "About this corpus: what was read, set aside and skipped",
           help.show_corpus, "info summary size fields errors"),
    Action("corpus", "", "Open another or a recent corpus", corpora.choose_corpus,
           "file folder load reload refresh switch"),
    Action("reading", "", "Change how the corpus is read", reading_options.choose_option,
           "options column text date language encoding"),
    Action("project", "", "Save as a project", projects.choose_project_file, "study share toml"),
    _view("report", "", "Report: order its items, and write the file", "html page print share"),
    _view("changes", "", "Changes: new, rising and falling terms", "what changed emerging"),
    _view("grid", "", "Grid of the keywords of each period or group", "by speaker heatmap"),
    _view("contrast", "", "Contrast a pinned topic with this one", "versus vs difference compare"),
    _view("collocates", "", "Collocates: the words that stand near the topic's", "collocations"),
    _view("tags", "", "Tags: list, review, rename or export them", "codes labels"),
    Action("import_tags", "", "Import tags from a table of ids", tagging.choose_import, "csv"),
    Action("words", "", "Hidden words, merges and concepts, to take back",
           partial(showing.toggle_view, "forms"), "unhide unmerge restore show stop list"),
    *(_view(spec.name, spec.key, spec.description) for spec in table_views()),
    Action("merge", "", "Merge the selected word or value into another", editing.merge,
           "synonym combine join rename abbreviation"),
    Action("concept", "", "Concept: give the topic a name", projects.choose_concept_name,
           "dictionary define"),
    Action("require", "", "Require the selected term: add it with AND", exploring.require_term),
    Action("outliers", "", "Outliers, or the documents that the components fit best",
           exploring.toggle_outliers, "unusual residual"),
    Action("zoom_out", "", "Zoom out, or clear the scope", exploring.zoom_out,
           "reset remove filter where widen"),
    Action("redo", "", "Redo",
           partial(exploring.step_history, History.redo, "There is nothing to redo.")),
    Action("back", "", "Back to the last topic or scope",
           partial(exploring.step_history, History.back, "This is where you started."), "history"),
    Action("forward", "", "Forward again",
           partial(exploring.step_history, History.forward, "There is nothing ahead."), "history"),
    Action("next_document", "", "Next document", partial(navigation.step_document, steps=1)),
    Action("previous_document", "", "Previous document",
           partial(navigation.step_document, steps=-1)),
    Action("across", "", "On the map: the next component across"),
    Action("upward", "", "On the map: the next component upward"),
    Action("theme", "", "Colours: dark, light or the terminal's", help.choose_theme,
           "colors mode settings preferences"),
    _size("keyword_count", "Set the number of keywords (k)"),
    _size("component_count", "Set the number of components (n)"),
    _size("component_length", "Set the number of terms in a component (k)"),
    _model("default_model", "Model: Salton's defaults"),
    _model("paper", "Recipe: the papers'", recipe="paper"),
    _model("lasso", "Baseline: Lasso keywords", keywords="lasso"),
    _model("lsi", "Baseline: LSI components", components="lsi"),
    _model("lda", "Baseline: LDA components", components="lda"),
    _model("tfidf", "Weighting of components: tf-idf", weighting="tfidf"),
    _model("binary", "Weighting of components: binary", weighting="binary"),
    _model("count", "Weighting of components: counts", weighting="count"),
]
# fmt: on

DEFAULT_KEYS = {action.name: action.keys.split() for action in ACTIONS}
