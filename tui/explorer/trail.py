"""The way so far. Undo takes back any change; back and forward only move between places."""

from collections import deque

from salton.tui.explorer.exploration import Exploration, Place

LENGTH = 500


class Trail:
    def __init__(self, start: Exploration) -> None:
        self.now = start
        self._done: deque[Exploration] = deque(maxlen=LENGTH)
        self._undone: deque[Exploration] = deque()
        self._behind: deque[Place] = deque(maxlen=LENGTH)
        self._ahead: deque[Place] = deque()

    def advance(self, changed: Exploration) -> None:
        before, self.now = self.now, changed
        has_moved = before.subject != changed.subject
        if has_moved:
            self._behind.append(before.place)
            self._ahead.clear()
        # A mere change of view is neither a step to retrace nor one to undo.
        if has_moved or before.but(place=changed.place) != changed:
            self._done.append(before)
            self._undone.clear()

    def undo(self) -> bool:
        return self._restore(self._done, self._undone)

    def redo(self) -> bool:
        return self._restore(self._undone, self._done)

    def back(self) -> bool:
        return self._travel(self._behind, self._ahead)

    def forward(self) -> bool:
        return self._travel(self._ahead, self._behind)

    def _restore(self, source: deque[Exploration], left: deque[Exploration]) -> bool:
        if not source:
            return False
        left.append(now := self.now)
        self.now = source.pop().but(past_topics=now.past_topics, past_scopes=now.past_scopes)
        return True

    def _travel(self, source: deque[Place], left: deque[Place]) -> bool:
        if not source:
            return False
        left.append(self.now.place)
        self.now = self.now.but(place=source.pop())
        return True
