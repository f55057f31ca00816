"""Runs each pane's jobs on a thread, and hands it the results."""

import gc
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from salton.core.errors import SaltonError
from salton.core.query.tag_names import may_name_tag
from salton.tui.explorer.background.jobs import CatchErrors, Job, Jobs
from salton.tui.explorer.background.threads import WorkerThreads
from salton.tui.explorer.panes.pane import WORKING, Pane

if TYPE_CHECKING:
    from salton.core import Corpus

PREPARE_DELAY = 0.5
WORKING_DELAY = 0.06
"""Seconds after which a pane with no answer yet says that it is working."""
AHEAD_DELAY = 0.1
TYPING_DELAY = 0.15
"""Seconds for which every pane but the view waits while a query is being typed."""


class Dispatcher:
    """Runs a pane's jobs only when they differ from its last, so `refresh` is cheap to repeat."""

    def __init__(
        self, corpus: "Corpus", workers: WorkerThreads, on_result: Callable[[], None]
    ) -> None:
        self.corpus = corpus
        self._workers = workers
        self._on_result = on_result
        self._started: dict[Pane[Any], Jobs] = {}
        self._follow_ups: dict[Pane[Any], Jobs] = {}
        self._ahead: dict[Pane[Any], Sequence[Job[Any]]] = {}
        self._tag_revisions: dict[Pane[Any], int] = {}
        self._is_prepared = False

    def refresh(self, pane: Pane[Any], *, is_urgent: bool = False) -> None:
        jobs = pane.all_jobs()
        revision, self._tag_revisions[pane] = (
            self._tag_revisions.get(pane),
            pane.inputs.tags.revision,
        )
        is_retagged = revision != pane.inputs.tags.revision and may_name_tag(jobs)
        if is_retagged or jobs != self._started.get(pane):
            self._start(pane, jobs, TYPING_DELAY * (pane.inputs.is_typing and not is_urgent))
        elif not pane.is_waiting and not pane.error:
            pane.mark_current()
            self._work_ahead(pane)
            self._follow_up(pane)

    def stop(self, pane: Pane[Any]) -> None:
        """Stop working for a pane that has left the screen."""
        if pane.is_waiting:
            self._started.pop(pane, None)
        self._cancel(pane)
        pane.is_waiting, pane.is_stale = False, True

    def prepare(self) -> None:
        """When idle, load what makes later queries quicker. A failure changes no result."""
        if not self._is_prepared:
            self._is_prepared = True
            self._workers.start(
                "prepare",
                self.corpus.prepare,
                _freeze_modules,
                delay=PREPARE_DELAY,
                is_low_priority=True,
            )

    def _start(self, pane: Pane[Any], jobs: Jobs, delay: float) -> None:
        self._cancel(pane)
        self._started[pane] = jobs
        if not jobs:
            pane.receive(pane.inputs, {})
            return
        inputs = pane.inputs

        def receive(outcome: dict[str, Any] | SaltonError) -> None:
            pane.receive(inputs, outcome)
            self._on_result()

        def show_delay() -> None:
            if pane.is_waiting and self._started.get(pane) is jobs and not pane.progress:
                pane.set_progress(WORKING)

        pane.mark_waiting()
        pane.set_timer(delay + WORKING_DELAY, show_delay)
        work = partial(self._run, jobs)
        preview = partial(pane.receive_preview, inputs)
        self._workers.start(
            pane, work, receive, progress=pane.set_progress, preview=preview, delay=delay
        )

    def _work_ahead(self, pane: Pane[Any]) -> None:
        """Its results and errors are dropped: the key that wants one asks for it again."""
        jobs = () if pane.inputs.is_typing else pane.likely_next()
        if not jobs or jobs == self._ahead.get(pane):
            return
        self._ahead[pane] = jobs
        work = partial(self._run, {str(n): CatchErrors(job) for n, job in enumerate(jobs)})
        self._workers.start(
            (pane, "ahead"), work, lambda _: None, delay=AHEAD_DELAY, is_low_priority=True
        )

    def _follow_up(self, pane: Pane[Any]) -> None:
        jobs = pane.follow_ups()
        if not jobs or jobs == self._follow_ups.get(pane):
            return
        self._follow_ups[pane] = jobs

        def receive(outcome: dict[str, Any] | SaltonError) -> None:
            pane.receive_follow_ups(outcome)
            self._on_result()

        work = partial(self._run, jobs)
        delay = pane.follow_up_delay
        self._workers.start(
            (pane, "follow-ups"), work, receive, delay=delay, is_low_priority=delay > 0
        )

    def _cancel(self, pane: Pane[Any]) -> None:
        self._workers.cancel(pane)
        self._workers.cancel((pane, "follow-ups"))
        self._workers.cancel((pane, "ahead"))
        self._follow_ups.pop(pane, None)
        self._ahead.pop(pane, None)

    def _run(self, jobs: Jobs) -> dict[str, Any]:
        return {name: job.run(self.corpus) for name, job in jobs.items()}


def _freeze_modules(_: object) -> None:
    """Exempt the engine's modules from garbage collection, which would stall the screen."""
    gc.freeze()
