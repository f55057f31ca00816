"""Undo takes back any change to the exploration. Back and forward only move between places."""

from collections import deque
from collections.abc import Callable
from typing import Protocol

from salton.tui.explorer.state.exploration import Exploration, Place

MAX_STEPS = 500


class Change(Protocol):
    """A step that changed something outside the exploration, such as the tags."""

    def undo(self) -> None: ...

    def redo(self) -> None: ...


Steps = deque[Exploration | Change]


class History:
    def __init__(self, start: Exploration) -> None:
        self.state = start
        self._undo_stack: Steps = deque(maxlen=MAX_STEPS)
        self._redo_stack: Steps = deque()
        self._back_stack: deque[Place] = deque(maxlen=MAX_STEPS)
        self._forward_stack: deque[Place] = deque()

    def push(self, changed: Exploration) -> None:
        before, self.state = self.state, changed
        has_moved = before.subject != changed.subject
        if not before.subject.is_like(changed.subject):
            self._back_stack.append(before.place)
            self._forward_stack.clear()
        # Changing only the view adds a step to neither stack.
        if has_moved or before.replace(place=changed.place) != changed:
            self._undo_stack.append(before)
            self._redo_stack.clear()

    def record(self, change: Change) -> None:
        self._undo_stack.append(change)
        self._redo_stack.clear()

    def discard(self, change: Change) -> None:
        """Forget a step that came to nothing."""
        for steps in (self._undo_stack, self._redo_stack):
            if change in steps:
                steps.remove(change)

    def retreat(self, changed: Exploration) -> None:
        """Step out of a zoom or a view. Going back from there must not lead into it again."""
        before, places = self.state, list(self._back_stack)
        self.push(changed)
        if before.subject != changed.subject:
            visits = (n for n, place in enumerate(places) if place.subject == changed.subject)
            self._back_stack = deque(places[: max(visits, default=None)], maxlen=MAX_STEPS)

    def amend(self, change: Callable[[Exploration], Exploration]) -> None:
        """Apply a change to every step, so that no undo takes it back."""

        def amended(step: Exploration | Change) -> Exploration | Change:
            return change(step) if isinstance(step, Exploration) else step

        self.state = change(self.state)
        self._undo_stack = deque(map(amended, self._undo_stack), maxlen=MAX_STEPS)
        self._redo_stack = deque(map(amended, self._redo_stack))

    def undo(self) -> bool:
        return self._restore(self._undo_stack, self._redo_stack)

    def redo(self) -> bool:
        return self._restore(self._redo_stack, self._undo_stack)

    def back(self) -> bool:
        return self._travel(self._back_stack, self._forward_stack)

    def forward(self) -> bool:
        return self._travel(self._forward_stack, self._back_stack)

    def _restore(self, source: Steps, target: Steps) -> bool:
        if not source:
            return False
        if not isinstance(step := source.pop(), Exploration):
            (step.undo if source is self._undo_stack else step.redo)()
            target.append(step)
            return True
        target.append(state := self.state)
        self.state = step.replace(past_topics=state.past_topics, past_scopes=state.past_scopes)
        return True

    def _travel(self, source: deque[Place], target: deque[Place]) -> bool:
        if not source:
            return False
        target.append(self.state.place)
        self._undo_stack.append(self.state)
        self._redo_stack.clear()
        left, self.state = self.state.subject, self.state.replace(place=source.pop())
        if left.where == self.state.subject.where:  # Ignored text stays so, as hidden words do.
            self.state = self.state.with_subject(ignored=left.ignored)
        return True
