"""Where the panes go, at any size of terminal."""

from typing import Literal, NamedTuple

from textual.geometry import Region

Role = Literal["view", "documents", "reader"]

SPACIOUS = (110, 26)
"""The room from which the reader has a place of its own."""
LEAST_BESIDE = 30
"""The columns that a list of documents needs."""


class Needs(NamedTuple):
    breadth: int | None
    has_documents: bool


def arrange(room: Region, needs: Needs, active: Role) -> dict[Role, Region]:
    """The panes that show. Where room is short, the active one opens over the others."""
    if room.width >= SPACIOUS[0] and room.height >= SPACIOUS[1]:
        return _spacious(room, needs)
    if active != "reader" and needs.has_documents and needs.breadth:
        left = max(needs.breadth, room.width * 45 // 100)
        if room.width - left >= LEAST_BESIDE:
            view, documents = room.split_vertical(left)
            return {"view": view, "documents": documents}
    return {active: room}


def _spacious(room: Region, needs: Needs) -> dict[Role, Region]:
    if needs.breadth is None:
        view, rest = room.split_horizontal(room.height * 3 // 5)
        documents, reader = rest.split_vertical(room.width // 2)
    else:
        view, rest = room.split_vertical(
            min(needs.breadth + 28, room.width * 3 // 5, room.width * needs.breadth // 90)
        )
        documents, reader = rest.split_horizontal(room.height // 5 * 2 + 2)
    if needs.has_documents:
        return {"view": view, "documents": documents, "reader": reader}
    return {"view": view, "reader": rest}
