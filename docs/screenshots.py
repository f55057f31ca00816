"""Redraw the pictures in docs/images, by pressing keys in the explorer: make screenshots"""

import asyncio
import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from salton.tui.explorer.app import Explorer
from salton.tui.explorer.background.loading import LoadCorpus

IMAGES = Path(__file__).parent / "images"
LARGE, SMALL = (150, 38), (80, 24)
PICTURES = {
    # The corpus, the terminal's size, the topics, and the keys that are pressed.
    "keywords": ("sotu", LARGE, ["energy"], "down"),
    "themes": ("sample", SMALL, [], "down"),
    "grid": ("sample", SMALL, [], "2 down down down"),
    "salmon": ("sample", SMALL, ["salmon"], ""),
    "reader": ("sample", SMALL, ["salmon"], "enter enter"),
    "lines": ("sample", SMALL, ["salmon"], "3 3 right"),
    "trend": ("sample", SMALL, ["nurses"], "4 down down down down down"),
    "changes": ("sample", SMALL, [], "4 4"),
    "pins": ("sample", SMALL, ["privacy", "lumen"], ""),
    "map": ("sotu", LARGE, [], "m"),
}


async def picture(corpus: str, size: tuple[int, int], topics: list[str], keys: str) -> str:
    app = Explorer(LoadCorpus(corpus, topics=topics))
    async with app.run_test(size=size) as pilot:
        for key in ["home", *keys.split()]:
            await pilot.press(key)
            while not app.threads.is_idle:
                await pilot.pause(0.05)
        if app.return_value:
            raise app.return_value
        await pilot.pause()
        return self_contained(app.export_screenshot(title=f"salton {corpus}"))


def self_contained(svg: str) -> str:
    """With the reader's own monospace font in place of a download, and with its blanks kept."""
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code", "DejaVu Sans Mono, Menlo, Consolas")
    svg = svg.replace("font-size: 20px", "font-size: 20.26px")  # One letter to a cell.
    return svg.replace("<svg ", '<svg xml:space="preserve" ', 1)


def main() -> None:
    os.environ["COLORTERM"] = "truecolor"
    os.environ.pop("NO_COLOR", None)
    for name, recipe in PICTURES.items():
        with TemporaryDirectory() as folder:
            os.environ["SALTON_DATA_DIR"] = os.environ["SALTON_CONFIG_DIR"] = folder
            (IMAGES / f"{name}.svg").write_text(asyncio.run(picture(*recipe)), encoding="utf-8")


if __name__ == "__main__":
    main()
