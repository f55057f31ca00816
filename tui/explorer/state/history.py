"""Undo takes back any change to the exploration. Back and forward only move between places."""

from collections import deque
from collections.abc import Callable

from salton.tui.explorer.state.exploration import Exploration, Place

MAX_STEPS = 500


class History:
    def __init__(self, start: Exploration) -> None:
        self.state = start
        self._undo_stack: deque[Exploration] = deque(maxlen=MAX_STEPS)
        self._redo_stack: deque[Exploration] = deque()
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

    def restarted(self, state: Exploration) -> "History":
        """With the same places behind and ahead, but nothing to undo."""
        history = History(state)
        history._back_stack, history._forward_stack = self._back_stack, self._forward_stack
        return history

    def amend(self, change: Callable[[Exploration], Exploration]) -> None:
        """Apply somebody else's change to every step, so that no undo takes it back."""
        self.state = change(self.state)
        self._undo_stack = deque(map(change, self._undo_stack), maxlen=MAX_STEPS)
        self._redo_stack = deque(map(change, self._redo_stack))

    def undo(self) -> bool:
        return self._restore(self._undo_stack, self._redo_stack)

    def redo(self) -> bool:
        return self._restore(self._redo_stack, self._undo_stack)

    def back(self) -> bool:
        return self._travel(self._back_stack, self._forward_stack)

    def forward(self) -> bool:
        return self._travel(self._forward_stack, self._back_stack)

    def _restore(self, source: deque[Exploration], target: deque[Exploration]) -> bool:
        if not source:
            return False
        target.append(state := self.state)
        self.state = source.pop().replace(
            past_topics=state.past_topics, past_scopes=state.past_scopes
        )
        return True

    def _travel(self, source: deque[Place], target: deque[Place]) -> bool:
        if not source:
            return False
        target.append(self.state.place)
        self.state = self.state.replace(place=source.pop())
        return True
