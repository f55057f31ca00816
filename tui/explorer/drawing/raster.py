"""A map's documents, sorted into the cells of a terminal."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from salton.core import Corpus
    from salton.core.analysis.results import Map

DENSITY = " ·•●▒▓█"
"""A symbol's weight grows with the logarithm of the number of documents in its cell."""


@dataclass(frozen=True, eq=False)
class Raster:
    width: int
    cells: "NDArray[Any]"
    """Each document's cell, counted along the lines from the top left."""
    occupied: "NDArray[Any]"
    lines: list[str]
    max_count: int
    farthest: int
    """The document that is farthest out along both axes."""

    def cell_of(self, point: int) -> tuple[int, int]:
        line, column = divmod(int(self.cells[point]), self.width)
        return column, line

    def in_same_cell(self, point: int) -> "NDArray[Any]":
        documents: NDArray[Any] = (self.cells == self.cells[point]).nonzero()[0]
        return documents

    def towards(self, point: int, across: int, down: int) -> int:
        """A document in the occupied cell nearest to the given offset, in that direction."""
        column, line = self.cell_of(point)
        x, y = self.occupied % self.width - column, self.occupied // self.width - line
        is_ahead = x * across + y * down > 0
        if not is_ahead.any():
            return point
        # A cell is twice as high as it is wide, and sideways distance counts double.
        weights = (1, 4) if across else (2, 2)
        costs = weights[0] * abs(x - across) + weights[1] * abs(y - down)
        return int((self.cells == self.occupied[is_ahead][costs[is_ahead].argmin()]).argmax())


@dataclass(frozen=True)
class Rasterise:
    plotted: "Map"
    width: int
    height: int

    def run(self, corpus: "Corpus") -> Raster:
        import numpy as np

        def steps(values: "NDArray[Any]", count: int) -> "NDArray[Any]":
            scale = (count - 1) / (float(np.ptp(values)) or 1)
            return np.asarray(np.rint((values - values.min()) * scale), np.int32)

        x, y = steps(self.plotted.x, self.width), steps(self.plotted.y, self.height)
        cells = (self.height - 1 - y) * self.width + x
        counts = np.bincount(cells, minlength=self.width * self.height)
        max_count = int(counts.max())
        growth = np.log(np.maximum(counts, 1)) / np.log(max(max_count, len(DENSITY)))
        levels = (counts > 0) + np.ceil(growth * (len(DENSITY) - 2)).astype(int)
        symbols = np.array(list(DENSITY))[levels].reshape(self.height, self.width)
        farthest = int(np.argmax(x / self.width + y / self.height))
        lines = ["".join(line) for line in symbols.tolist()]
        return Raster(self.width, cells, np.flatnonzero(counts), lines, max_count, farthest)
