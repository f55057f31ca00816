"""Carries the panes' questions to the corpus, and the answers back."""

import gc
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from salton.core.errors import SaltonError
from salton.tui.explorer.panes.pane import Pane
from salton.tui.explorer.questions import Questions
from salton.tui.explorer.workers import REPORT_INTERVAL, Workers

if TYPE_CHECKING:
    from salton.core import Corpus

PREPARE_DELAY = 0.5
TYPING_DELAY = 0.15
"""Seconds. While a query is typed, only its view is answered at once."""


class Courier:
    """A pane is asked about only when its questions change, so serving it is always cheap."""

    def __init__(self, corpus: "Corpus", workers: Workers, answered: Callable[[], None]) -> None:
        self.corpus = corpus
        self._workers = workers
        self._answered = answered
        self._asked: dict[Pane[Any], Questions] = {}
        self._followed: dict[Pane[Any], Questions] = {}
        self._is_prepared = False

    def serve(self, pane: Pane[Any], *, is_urgent: bool = False) -> None:
        questions = pane.all_jobs()
        if questions != self._asked.get(pane):
            self._ask(pane, questions, TYPING_DELAY * (pane.scene.is_typing and not is_urgent))
        elif not pane.is_waiting and not pane.error:
            pane.stand()
            self._follow_up(pane)

    def dismiss(self, pane: Pane[Any]) -> None:
        """Stop working for a pane that has left the screen."""
        if pane.is_waiting:
            self._asked.pop(pane, None)
        self._cancel(pane)
        pane.is_waiting, pane.is_stale = False, True

    def prepare(self) -> None:
        """Use a quiet moment to make later answers quicker. They are the same if it fails."""
        if not self._is_prepared:
            self._is_prepared = True
            self._workers.start(
                "prepare", self.corpus.prepare, _loaded, delay=PREPARE_DELAY, can_wait=True
            )

    def _ask(self, pane: Pane[Any], questions: Questions, delay: float) -> None:
        self._cancel(pane)
        self._asked[pane] = questions
        if not questions:
            pane.receive(pane.scene, {})
            return
        scene = pane.scene

        def receive(outcome: dict[str, Any] | SaltonError) -> None:
            pane.receive(scene, outcome)
            self._answered()

        def admit_delay() -> None:
            if pane.is_waiting and self._asked.get(pane) is questions and not pane.progress:
                pane.report("working…")

        pane.wait()
        pane.set_timer(delay + REPORT_INTERVAL, admit_delay)
        work = partial(self._answer, questions)
        self._workers.start(pane, work, receive, progress=pane.report, delay=delay)

    def _follow_up(self, pane: Pane[Any]) -> None:
        questions = pane.follow_ups()
        if not questions or questions == self._followed.get(pane):
            return
        self._followed[pane] = questions

        def receive(outcome: dict[str, Any] | SaltonError) -> None:
            pane.receive_more(outcome)
            self._answered()

        work = partial(self._answer, questions)
        delay = pane.follow_up_delay
        self._workers.start((pane, "more"), work, receive, delay=delay, can_wait=delay > 0)

    def _cancel(self, pane: Pane[Any]) -> None:
        self._workers.cancel(pane)
        self._workers.cancel((pane, "more"))
        self._followed.pop(pane, None)

    def _answer(self, questions: Questions) -> dict[str, Any]:
        return {name: job.run(self.corpus) for name, job in questions.items()}


def _loaded(_: object) -> None:
    """The engine's modules are all in by now. Searching them for garbage would stall the screen."""
    gc.freeze()
