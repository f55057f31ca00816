"""A pane says what it needs to know and draws the answers. It never calls the engine."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from rich.text import Text

from salton.core.errors import QueryError, SaltonError
from salton.tui.explorer.cells import Piece, row, text, wrap
from salton.tui.explorer.exploration import Exploration, Subject
from salton.tui.explorer.panes.canvas import Framed
from salton.tui.explorer.questions import Ask, Job, Questions
from salton.tui.explorer.scene import Scene, Selection
from salton.tui.request import Request

if TYPE_CHECKING:
    from salton.core.analysis.tabular import Tabular


R = TypeVar("R")


class Pane(Framed, Generic[R]):
    """Shows a result of type `R`. A method `do_NAME` handles the action of that name, and may
    return a changed exploration.
    """

    follow_up_delay: ClassVar[float] = 0
    shows_hints: ClassVar[bool] = False
    """Whether it says what is wrong with a query that is still being typed."""

    def __init__(self) -> None:
        super().__init__()
        self.scene = Scene()
        self.answered = Scene()
        """The scene that the answers are about. It lags while new ones are on their way."""
        self.answers: dict[str, Any] = {}
        self.error: SaltonError | None = None
        self.progress = ""
        self.is_waiting = False
        self.is_stale = True
        """Whether the answers date from before the pane last left the screen."""
        self._is_blank = False

    # What a kind of pane provides.

    def request(self) -> Job[R] | None:
        """The job whose result the pane shows and exports."""
        return None

    def other_jobs(self) -> Questions:
        """Run together with the request. Their results are in `answers`, by name."""
        return {}

    def follow_ups(self) -> Questions:
        """Slower or lesser questions, for once the first are answered."""
        return {}

    def content(self) -> Iterable[Text]:
        raise NotImplementedError

    def summary(self) -> Piece:
        return ""

    def selection(self) -> Selection | None:
        return None

    def export(self) -> "Request[Tabular] | None":
        request = self.request()
        return request if isinstance(request, Request) else None

    def arrived(self, before: Scene, selected: Selection | None) -> None:
        """New answers have replaced those about `before`."""

    # What all panes share.

    @property
    def exploration(self) -> Exploration:
        return self.scene.exploration

    @property
    def subject(self) -> Subject:
        """The one that is on show."""
        return self.answered.exploration.subject

    @property
    def has_result(self) -> bool:
        return "result" in self.answers

    @property
    def result(self) -> R:
        result: R = self.answers["result"]
        return result

    @property
    def ask(self) -> Ask:
        return Ask(self.exploration, self.exploration.subject)

    def all_jobs(self) -> Questions:
        request = self.request()
        return {**({"result": request} if request else {}), **self.other_jobs()}

    def see(self, scene: Scene) -> None:
        """A new scene shows only once it is answered, so a key alone redraws nothing."""
        before, self.scene = self.scene, scene
        if self.error and before.is_typing and not scene.is_typing:
            self.answers = {}
            self.redraw()

    def stand(self) -> None:
        """The answers hold for the scene as it is now."""
        before, self.answered = self.answered, self.scene
        if before.selection:  # It shows that, whatever the place.
            unmoved = before.exploration.but(place=self.exploration.place)
            before = before.but(exploration=unmoved, is_typing=self.scene.is_typing)
        if before != self.scene:
            self.redraw()

    def lag(self, is_behind: bool, has_moved: bool) -> None:
        """Answers that are about to be replaced are not worth laying out in a new place."""
        is_blank = is_behind and (has_moved or self._is_blank)
        if is_blank != self._is_blank:
            self._is_blank = is_blank
            self.redraw()

    def wait(self) -> None:
        if self.is_stale:
            self.forget()
        self.is_waiting, self.is_stale = True, False

    def report(self, progress: str) -> None:
        self.progress = progress
        self.redraw()

    def receive(self, scene: Scene, outcome: dict[str, Any] | SaltonError) -> None:
        shown = self.answers, self.progress
        self.is_waiting, self.progress = False, ""
        if isinstance(outcome, SaltonError):
            self.error = outcome
            # Half-typed words are no reason to blank the last answer.
            if not (self.scene.is_typing and isinstance(outcome, QueryError)):
                self.answers, self.answered = {}, scene
        else:
            before, selected = self.answered, self.selection()
            self.error, self.answers, self.answered = None, outcome, scene
            self.arrived(before, selected)
        if shown[0] is not self.answers or shown[1] or self.shows_hints:
            self.redraw()

    def receive_more(self, outcome: dict[str, Any] | SaltonError) -> None:
        self.answers |= {"trouble": outcome} if isinstance(outcome, SaltonError) else outcome
        self.redraw()

    def forget(self) -> None:
        self.answers, self.error, self.progress, self.answered = {}, None, "", self.scene
        self.redraw()

    def draw(self) -> Iterable[Text]:
        if self._is_blank and self.answers and not self.progress:
            return self.framed([])
        return super().draw()

    def body(self) -> Iterable[Text]:
        if self.scene.summary is None:
            return self.prose(["", self.progress], "accent")
        if self.error and not self.answers:
            return self.prose([str(self.error)], "warning")
        return self.content()

    def foot(self) -> Piece:
        if self.progress and self.scene.summary:
            return text(self.progress, "accent")
        if trouble := self.answers.get("trouble"):
            return text(str(trouble), "warning")
        return self.summary() if self.has_result else ""

    def prose(self, sentences: Sequence[str], style: str = "muted") -> list[Text]:
        lines = (line for each in sentences for line in wrap(each, self.columns - 1, style))
        return [row(" ", line) for line in lines]
