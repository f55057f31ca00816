"""Redraw docs/images/report.png, with Chromium and the corpus sotu: make screenshots"""

import os
import subprocess
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from salton.core import Corpus
from salton.core.report.items import SIDE_FILE, Item, ReportItems

PICTURE = Path(__file__).parent / "images" / "report.png"
HEIGHT, GAP = 900, 16
PAGES = {
    # The width of the window, and what it shows.
    800: Item("keywords", ("energy", 8)),
    380: Item("trends", ("tariff", "energy", "jobs"), note="Each age has its worry."),
}


def main() -> None:
    with TemporaryDirectory() as name:
        os.environ["SALTON_DATA_DIR"], folder = name, Path(name)
        (project := folder / "State of the Union.toml").write_text('sources = ["sotu"]\n')
        corpus = Corpus.open(project)
        items, frames = ReportItems(corpus.side_file(SIDE_FILE)), ""
        for width, item in PAGES.items():
            items.add(item)
            size, page = f'width="{width}" height="{HEIGHT}"', escape(corpus.report().html)
            frames += f'<iframe {size} style="border: 0" srcdoc="{page}"></iframe>'
            items.remove(item)
        style = f"margin: {GAP}px; display: flex; gap: {GAP}px; background: #d9dee4"
        (folder / "frames.html").write_text(f'<meta charset="utf-8"><body style="{style}">{frames}')
        flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync"
        flags += " --disable-background-networking --disable-component-update --hide-scrollbars"
        flags += f" --window-size={sum(PAGES) + 3 * GAP},{HEIGHT + 2 * GAP}"
        flags += " --no-sandbox" * (os.geteuid() == 0)
        files = [f"--user-data-dir={folder / 'profile'}", f"--screenshot={PICTURE}", "frames.html"]
        subprocess.run(["chromium", *flags.split(), *files], cwd=folder, check=True)
    Image.open(PICTURE).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(
        PICTURE, optimize=True
    )


if __name__ == "__main__":
    main()
