"""A pane declares its jobs and draws their results. It never calls the engine itself."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from rich.text import Text

from salton.core.errors import QueryError, SaltonError
from salton.core.request import Request
from salton.tui.explorer.background.jobs import Job, Jobs, RequestBuilder
from salton.tui.explorer.drawing.cells import Piece, concat, text, wrap
from salton.tui.explorer.panes.inputs import PaneInputs, Selection
from salton.tui.explorer.state.exploration import Exploration, Subject
from salton.tui.explorer.widgets.canvas import Framed

if TYPE_CHECKING:
    from salton.core.analysis.tabular import Tabular


R = TypeVar("R")

WORKING = "working…"


class Pane(Framed, Generic[R]):
    """Shows a result of type `R`. A method `do_NAME` handles the action of that name, and may
    return a changed exploration.
    """

    follow_up_delay: ClassVar[float] = 0
    shows_typing_errors: ClassVar[bool] = False
    """Whether it says what is wrong with a query that is still being typed."""

    def __init__(self) -> None:
        super().__init__()
        self.inputs = PaneInputs()
        self.shown_inputs = PaneInputs()
        """The inputs that `results` belong to. They lag behind `inputs` while jobs are running."""
        self.results: dict[str, Any] = {}
        self.error: SaltonError | None = None
        self.progress = ""
        self.is_waiting = False
        self.is_stale = True
        """Whether the results date from before the pane last left the screen."""
        self.kept: Selection | None = None
        """What was selected before the corpus was read again, for the next result to look for."""
        self._is_blank = False

    # For subclasses to override.

    def request(self) -> Job[R] | None:
        """The job whose result the pane shows and exports."""
        return None

    def other_jobs(self) -> Jobs:
        """Jobs to run together with the request. Their results are in `results`, by name."""
        return {}

    def follow_ups(self) -> Jobs:
        """Slower or less important jobs, which start once the first results are in."""
        return {}

    def likely_next(self) -> Sequence[Job[Any]]:
        """What one key may ask for next. The corpus remembers these, so idle time can find them."""
        return ()

    def content(self) -> Iterable[Text]:
        raise NotImplementedError

    def summary(self) -> Piece:
        return ""

    def details(self) -> Sequence[tuple[str, str]]:
        """The figures that it has no room for, each with its name and in a sentence."""
        return ()

    def selection(self) -> Selection | None:
        return None

    def export(self) -> "Request[Tabular] | None":
        request = self.request()
        return request if isinstance(request, Request) else None

    def result_arrived(self, before: PaneInputs, selected: Selection | None) -> None:
        """Called when new results have replaced those for the inputs `before`."""

    # Shared by all panes.

    @property
    def exploration(self) -> Exploration:
        return self.inputs.exploration

    @property
    def subject(self) -> Subject:
        """The subject of the results that are shown."""
        return self.shown_inputs.exploration.subject

    @property
    def has_result(self) -> bool:
        return "result" in self.results

    @property
    def result(self) -> R:
        result: R = self.results["result"]
        return result

    @property
    def ask(self) -> RequestBuilder:
        return RequestBuilder(self.exploration, self.exploration.subject)

    def all_jobs(self) -> Jobs:
        request = self.request()
        return {**({"result": request} if request else {}), **self.other_jobs()}

    def set_inputs(self, inputs: PaneInputs) -> None:
        """New inputs show only with their results, so a key alone redraws nothing."""
        before, self.inputs = self.inputs, inputs
        if self.error and before.is_typing and not inputs.is_typing:
            self.results = {}
            self.redraw()

    def mark_current(self) -> None:
        """Note that the results also hold for the present inputs."""
        before, self.shown_inputs = self.shown_inputs, self.inputs
        if before.selection:  # A pane that follows a selection need not redraw for a new place.
            unmoved = before.exploration.replace(place=self.exploration.place)
            before = before.replace(exploration=unmoved, is_typing=self.inputs.is_typing)
        if before != self.inputs:
            self.redraw()

    def blank_while_outdated(self, is_outdated: bool, has_moved: bool) -> None:
        """After a move, stay blank instead of laying out results that are about to be replaced."""
        is_blank = is_outdated and (has_moved or self._is_blank)
        if is_blank != self._is_blank:
            self._is_blank = is_blank
            self.redraw()

    def mark_waiting(self) -> None:
        if self.is_stale:
            self.clear()
            self.progress = WORKING  # It is drawn empty in any case, so it can say so at once.
        self.is_waiting, self.is_stale = True, False

    def set_progress(self, progress: str) -> None:
        self.progress = progress
        self.redraw()

    def receive(self, inputs: PaneInputs, outcome: dict[str, Any] | SaltonError) -> None:
        shown = self.results, self.progress
        self.is_waiting, self.progress = False, ""
        if isinstance(outcome, SaltonError):
            self.error = outcome
            # Keep the last results while a half-typed query is in error.
            if not (self.inputs.is_typing and isinstance(outcome, QueryError)):
                self.results, self.shown_inputs = {}, inputs
        else:
            before, selected, self.kept = self.shown_inputs, self.kept or self.selection(), None
            self.error, self.results, self.shown_inputs = None, outcome, inputs
            self.result_arrived(before, selected)
        if shown[0] is not self.results or shown[1] or self.shows_typing_errors:
            self.redraw()

    def receive_preview(self, inputs: PaneInputs, so_far: R) -> None:
        """Show a result that is still being filled in, and go on waiting for the whole."""
        progress = self.progress or WORKING
        self.receive(inputs, {"result": so_far})
        self.is_waiting, self.progress = True, progress

    def receive_follow_ups(self, outcome: dict[str, Any] | SaltonError) -> None:
        self.results |= (
            {"follow_up_error": outcome} if isinstance(outcome, SaltonError) else outcome
        )
        self.redraw()

    def clear(self) -> None:
        self.results, self.error, self.progress, self.shown_inputs = {}, None, "", self.inputs
        self.redraw()

    def draw(self) -> Iterable[Text]:
        if self._is_blank and self.results and not self.progress:
            return self.framed([])
        return super().draw()

    def body(self) -> Iterable[Text]:
        if self.inputs.summary is None:
            return self.paragraphs(["", self.progress], "accent")
        if self.error and not self.results:
            return self.paragraphs([str(self.error)], "warning")
        return self.content()

    def footer(self) -> Piece:
        if self.progress and self.inputs.summary:
            return text(self.progress, "accent")
        if error := self.results.get("follow_up_error"):
            return text(str(error), "warning")
        return self.summary() if self.has_result else ""

    def paragraphs(self, sentences: Sequence[str], style: str = "muted") -> list[Text]:
        lines = (line for each in sentences for line in wrap(each, self.columns - 1, style))
        return [concat(" ", line) for line in lines]
