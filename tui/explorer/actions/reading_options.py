"""The menus in which the user changes a guess about how the corpus is read."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from salton.core.errors import SaltonError
from salton.core.index.options import IndexOptions
from salton.core.option_set import Option
from salton.tui.explorer.actions.corpora import load_corpus
from salton.tui.explorer.background.loading import LoadCorpus
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.widgets.dialogs import Choice, MenuContent, filtered

if TYPE_CHECKING:
    from salton.core import Corpus


def choose_option(screen: MainScreen) -> None:
    if not (dispatcher := screen.open_corpus.dispatcher):
        raise SaltonError("The corpus is not open yet.")
    if not dispatcher.corpus.files.can_be_read_again:
        raise SaltonError("A saved index or piped input cannot be read in another way.")
    corpus, choices = dispatcher.corpus, []
    for name, option in IndexOptions.declared().items():
        label = name.replace("_", " ").capitalize()
        run = partial(_choose_value, screen, corpus, option, label)
        choices.append(Choice(label, run, _current(corpus, option), option.help))
    screen.open_menu(MenuContent(f"Change how {corpus.name} is read", filtered(choices)))


def _in_force(corpus: "Corpus") -> dict[str, Any]:
    own = corpus.project.reading_of() if corpus.project else {}
    return IndexOptions().updated(own).given() | corpus.options


def _current(corpus: "Corpus", option: Option) -> str:
    if (given := _in_force(corpus).get(option.name)) is not None:
        if option.kind in ("repeatable", "pairs"):
            return ", ".join(each if isinstance(each, str) else "=".join(each) for each in given)
        return "yes" if given is True else str(given)
    summary = corpus.summary
    guesses = {"language": summary.language, "unit": summary.unit, **summary.columns}
    guess = (guesses | {"read_as": ", ".join(summary.formats)}).get(option.name)
    return f"{guess} (guessed)" if guess else ""


def _choose_value(screen: MainScreen, corpus: "Corpus", option: Option, label: str) -> None:
    def choice(shown: str, value: Any, note: str = "") -> Choice:
        load = LoadCorpus(
            corpus.argument or "", {**corpus.options, option.name: value}, is_chosen=True
        )
        return Choice(shown, partial(load_corpus, screen, load), note)

    def with_more(typed: str) -> Any:
        name, _, value = typed.partition("=")
        return {**dict(_in_force(corpus).get(option.name, ())), name: value}

    offered = [choice(value, value, note) for value, note in _values(corpus, option)]
    if option.kind == "switch":
        offered = [choice("yes", True), choice("no", None)]
    elif option.name in _in_force(corpus):
        offered.append(choice("Leave it to Salton", None))
    is_free = not (option.choices or option.kind == "switch")

    def choices(typed: str) -> list[Choice]:
        found = filtered(offered)(typed)
        if typed and is_free and typed not in (each.label for each in found):
            found.append(
                choice(typed, with_more(typed) if option.kind == "pairs" else typed, "as typed")
            )
        return found

    prompt = f"Choose, or type a {option.metavar}" if is_free else "Choose"
    screen.open_menu(MenuContent(label, choices, prompt, explanation=option.help))


def _values(corpus: "Corpus", option: Option) -> Iterator[tuple[str, str]]:
    """The likely ones, each with a note: a column's is its value in the sample row."""
    from salton.core.sources import formats
    from salton.core.text.languages import LANGUAGES

    summary = corpus.summary
    for column in summary.alternatives.get(option.name, ()):
        yield column, summary.sample.get(column, "")
    if option.name == "language":
        yield from ((name, code) for code, name in LANGUAGES.items())
    names = formats.NAMES if option.name == "read_as" else option.choices or ()
    yield from ((name, "") for name in names)
