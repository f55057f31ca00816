"""Actions that save the work as a project, and name a concept."""

import re
from functools import partial

from salton.core import SaltonError
from salton.core.query.concepts import Concepts, check_name, concept_query
from salton.tui.explorer.actions.corpora import load_corpus
from salton.tui.explorer.background.loading import LoadCorpus
from salton.tui.explorer.main_screen import MainScreen
from salton.tui.explorer.state.project_store import save_as_project
from salton.tui.explorer.widgets.dialogs import Choice, MenuContent

DEFAULT_NAME = "study.toml"


def choose_project_file(screen: MainScreen, typed: str = DEFAULT_NAME, problem: str = "") -> None:
    if not (dispatcher := screen.open_corpus.dispatcher):
        raise SaltonError("The corpus is not open yet.")
    corpus = dispatcher.corpus
    if corpus.project:
        raise SaltonError(f"This is a project already. Changes go to {corpus.project.path}.")
    if corpus.argument is None:
        raise SaltonError("A project needs files as its sources, and this text was piped in.")

    def save(name: str) -> None:
        work = partial(save_as_project, corpus, screen.history.state, name)
        screen.threads.start("project", work, screen.then_update(partial(saved, name)))

    def saved(name: str, outcome: object) -> None:
        if isinstance(outcome, SaltonError):
            choose_project_file(screen, name, str(outcome))
        elif isinstance(outcome, type(corpus)):
            notice = f"Saved {outcome.name}. From now on, changes are written to it."
            load_corpus(screen, LoadCorpus(outcome, notice=notice))

    def choices(typed: str) -> list[Choice]:
        name = typed if typed.lower().endswith(".toml") else f"{typed}.toml"
        return [Choice(name, partial(save, name), "save")] if typed.rpartition("/")[2] else []

    explanation = problem or (
        "A project holds the sources, the reading options, your words and concepts, and beside it "
        "your pins and marks. Saved next to the sources, it moves with them."
    )
    prompt = "The name of a file"
    screen.open_menu(MenuContent("Save as a project", choices, prompt, typed, explanation))


def choose_concept_name(screen: MainScreen) -> None:
    state = screen.exploration
    if not (topic := state.subject.topic):
        raise SaltonError(f"Type a topic first: {screen.keymap.key_of('topic')} opens the box.")
    known = {name.lower(): (name, query) for name, query in state.words.concepts}

    def choice(typed: str) -> Choice:
        name, old = known.get(typed.lower(), (typed, ""))
        # `concept:prices OR rents`, named prices, extends that concept.
        itself = rf'(?i)\b(?:concept:{re.escape(name)}(?![\w-])|concept:"{re.escape(name)}")'
        query = re.sub(itself, lambda _: f"({old})", topic) if old else topic
        run = partial(_name_concept, screen, name, query)
        return Choice(concept_query(name), run, old and f"replaces {old}", query)

    def choices(typed: str) -> list[Choice]:
        typed = typed.removeprefix("concept:")
        others = [
            name for name in known if name.startswith(typed.lower()) and name != typed.lower()
        ]
        return [choice(name) for name in filter(None, [typed, *others])]

    screen.open_menu(MenuContent("Name this topic", choices, "A name, such as prices"))


def _name_concept(screen: MainScreen, name: str, query: str) -> None:
    check_name(name)
    state = screen.exploration
    changed = state.with_words(concepts=(*state.words.concepts, (name, query)))
    Concepts(changed.words.concepts).query(name)  # Refuses a circle before it can be saved.
    notice = screen.undoable(f"{concept_query(name)} is now a topic like any other.")
    screen.change(changed.with_topic(concept_query(name)).with_history(), notice)
