"""The rows that have a peer, as a picture."""

from collections.abc import Sequence
from pathlib import Path

from benchmarks.speed.report import Row, duration


def draw(rows: Sequence[Row], path: Path) -> None:
    import matplotlib

    matplotlib.use("svg")
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "salton", "font.size": 9})
    from matplotlib.figure import Figure

    rows = [row for row in rows if row.peer_seconds][::-1]
    figure = Figure(figsize=(9, 0.3 * len(rows) + 1), layout="constrained")
    axes, places = figure.subplots(), range(len(rows))
    ours, theirs = [row.seconds for row in rows], [row.peer_seconds for row in rows]
    axes.hlines(places, ours, theirs, color="0.8", zorder=0)
    axes.scatter(ours, places, color="#0b7285", label="Salton")
    axes.scatter(theirs, places, color="#e8590c", marker="s", label="Peer")
    axes.set_yticks(places, [f"{row.job.replace('`', '')}; {row.peer}" for row in rows])
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(lambda seconds, _: duration(seconds).replace(".00", ""))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="upper right")
    figure.savefig(path, metadata={"Date": None, "Creator": None})
