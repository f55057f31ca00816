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
        if has_moved:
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

    def restarted(self, state: Exploration) -> "History":
        """With the same places behind and ahead, but nothing to undo."""
        history = History(state)
        history._back_stack, history._forward_stack = self._back_stack, self._forward_stack
        return history

    def amend(self, change: Callable[[Exploration], Exploration]) -> None:
        """Apply somebody else's change to every step, so that no undo takes it back."""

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
        self.state = self.state.replace(place=source.pop())
        return True
