"""The report as Chromium lays it out, where Chromium is installed."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

from salton.core.report.items import SIDE_FILE, Item, ReportItems

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

PHONE, DESKTOP = 360, 1280
MEASURE = """
const layout = frame => {
  const page = frame.contentDocument, box = each => each.getBoundingClientRect();
  const charts = [...page.querySelectorAll("svg")].filter(each => box(each).width);
  const labels = charts.flatMap(svg => [...svg.querySelectorAll("text")].map(text => [svg, text]));
  const isCut = ([svg, text]) => box(text).left < box(svg).left - 1
    || box(text).right > box(svg).right + 1 || box(text).top < box(svg).top - 1;
  return {
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    charts: charts.length,
    smallest: Math.min(...labels.map(([, text]) =>
      parseFloat(text.style.fontSize) * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b))),
    cut: labels.filter(isCut).map(([, text]) => text.textContent),
    active: page.querySelectorAll("script, img, iframe").length,
    loaded: frame.contentWindow.performance.getEntriesByType("resource").length,
  };
};
onload = () => document.body.textContent =
  JSON.stringify([...document.querySelectorAll("iframe")].map(layout));
"""


def measure(pages, folder):
    """Each page in a frame as wide as a phone, and in one as wide as a desktop."""
    frames = [
        f'<iframe width="{width}" height="800" srcdoc="{html.escape(page)}"></iframe>'
        for page in pages
        for width in (PHONE, DESKTOP)
    ]
    path = folder / "frames.html"
    path.write_text(f'<meta charset="utf-8"><script>{MEASURE}</script>{"".join(frames)}')
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync"
    flags += " --disable-background-networking --disable-component-update --hide-scrollbars"
    flags += " --no-sandbox" * (os.geteuid() == 0)
    command = [CHROMIUM, *flags.split(), f"--user-data-dir={folder / 'profile'}", "--dump-dom"]
    done = subprocess.run([*command, path.as_uri()], capture_output=True, text=True, timeout=180)
    return json.loads(html.unescape(re.search(r"<body>(.*)</body>", done.stdout, re.DOTALL)[1]))


def test_it_fits_a_phone_and_a_desktop_with_legible_charts(overview, hostile, tmp_path):
    ReportItems(hostile.side_file(SIDE_FILE)).add(
        Item("trend", ("ferry",), {"by": "port"}),
        Item("themes_by", ("",), {"by": "port", "n": 2}),
        Item("keywords", ("ferry",)),
    )
    layouts = measure([overview.html, hostile.report().html], tmp_path)
    assert [each["charts"] for each in layouts] == [13, 13, 4, 4]
    for each in layouts:
        assert each["smallest"] > 11
        assert (each["overflow"], each["cut"], each["active"], each["loaded"]) == (0, [], 0, 0)
