"""The tags as the screen shows them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from salton.core.query.tag_names import REJECTED, folded, sole_tag
from salton.tui.explorer.state.exploration import Exploration

if TYPE_CHECKING:
    from salton.core.tags.entries import Entry
    from salton.core.tags.snapshot import Snapshot


@dataclass(frozen=True)
class ShownTags:
    """Empty until the tags have been read. Every answer is quick enough for the event loop."""

    snapshot: "Snapshot | None" = None

    @property
    def revision(self) -> int:
        return self.snapshot.revision if self.snapshot else 0

    @property
    def counts(self) -> dict[str, int]:
        """The items of each tag."""
        return self.snapshot.counts if self.snapshot else {}

    def on(self, reference: str) -> "list[Entry]":
        return self.snapshot.on(reference) if self.snapshot else []

    def spelling(self, name: str) -> str | None:
        """None if there is no such tag."""
        return next((each for each in self.counts if folded(each) == folded(name)), None)

    def under_review(self, exploration: Exploration) -> str | None:
        """The tag that the view lists similar documents for, if it does."""
        place = exploration.place
        name = place.view_name == "similar" and not place.subtopic and sole_tag(place.subject.topic)
        return self.spelling(name) if name else None

    def tally(self, name: str) -> str:
        rejected = self.counts.get(self.spelling(REJECTED + name) or "", 0)
        return f"{self.counts.get(name, 0):,} tagged · {rejected:,} rejected"
