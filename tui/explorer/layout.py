"""Where the panes go, at any size of terminal."""

from typing import Literal, NamedTuple

from textual.geometry import Region

PaneRole = Literal["view", "documents", "reader"]

ROOM_FOR_READER = (110, 25)
"""The least width and height at which the reader is shown beside the other panes."""
MIN_DOCUMENTS_WIDTH = 40
"""The columns that a list of documents needs."""
MIN_VIEW_HEIGHT, MIN_DOCUMENTS_HEIGHT = 13, 5
"""The lines that they need where the documents are beneath the view."""


class ViewNeeds(NamedTuple):
    min_width: int | None
    has_documents: bool


def arrange(room: Region, needs: ViewNeeds, active_role: PaneRole) -> dict[PaneRole, Region]:
    """The area of each visible pane. Where room is short, the active pane takes it all."""
    if room.width >= ROOM_FOR_READER[0] and room.height >= ROOM_FOR_READER[1]:
        return _with_reader(room, needs)
    if active_role != "reader" and needs.has_documents and needs.min_width:
        left = max(needs.min_width, room.width * 47 // 100)
        if room.width - left >= MIN_DOCUMENTS_WIDTH:
            view, documents = room.split_vertical(left)
            return {"view": view, "documents": documents}
        below = max(MIN_DOCUMENTS_HEIGHT, room.height * 3 // 10)
        if active_role == "view" and room.height - below >= MIN_VIEW_HEIGHT:
            view, documents = room.split_horizontal(room.height - below)
            return {"view": view, "documents": documents}
    return {active_role: room}


def _with_reader(room: Region, needs: ViewNeeds) -> dict[PaneRole, Region]:
    if needs.min_width is None:
        view, rest = room.split_horizontal(room.height * 3 // 5)
        documents, reader = rest.split_vertical(room.width // 2)
    else:
        view, rest = room.split_vertical(
            min(needs.min_width + 28, room.width * 3 // 5, room.width * needs.min_width // 90)
        )
        documents, reader = rest.split_horizontal(room.height // 5 * 2 + 2)
    if needs.has_documents:
        return {"view": view, "documents": documents, "reader": reader}
    return {"view": view, "reader": rest}
