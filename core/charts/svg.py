"""A chart as an SVG file, or as an element of a page. The same chart gives the same text."""

import io
import re
import warnings
from threading import Lock
from xml.etree import ElementTree as XML

import matplotlib.style
from matplotlib.backends.backend_svg import FigureCanvasSVG
from xxhash import xxh32_hexdigest

from salton.core.charts.drawing import SMALL, draw
from salton.core.charts.layout import MUTED, Canvas
from salton.core.charts.shapes import Chart
from salton.core.safe_text import printable

WIDE, NARROW = 720, 350
"""Pixels. A chart is drawn again for a phone, since shrinking it would shrink its text."""

_FONTS = "'Helvetica Neue', Helvetica, Arial, 'Liberation Sans', sans-serif"
_STYLE = {"svg.fonttype": "none", "svg.hashsalt": "salton", "text.parse_math": False}
_NAMESPACE = "http://www.w3.org/2000/svg"
_LINK = "{http://www.w3.org/1999/xlink}href"
_FONT_FAMILY = re.compile(r"font-family: [^;]*;? ?")
_FRACTION = re.compile(r"(\.\d\d)\d+")
_MARGIN = 16
_settings = Lock()
"""Matplotlib's are global."""


def svg_file(chart: Chart, command: str = "") -> str:
    """With its title and caption, on white, and with the command that draws it in its metadata."""
    root = _drawn(chart, WIDE, "", with_title=True)
    width, height = (int(root.attrib[side]) + 2 * _MARGIN for side in ("width", "height"))
    box = {"x": str(-_MARGIN), "y": str(-_MARGIN), "width": str(width), "height": str(height)}
    root.attrib |= {"viewBox": " ".join(box.values()), "width": str(width), "height": str(height)}
    root.insert(0, XML.Element("rect", box, fill="white"))
    root.insert(0, title := XML.Element("title"))
    root.insert(0, metadata := XML.Element("metadata"))
    title.text = root.attrib.pop("aria-label")
    XML.SubElement(metadata, "generator").text = "Salton"
    if command:
        XML.SubElement(metadata, "command").text = command
    root.set("xmlns", _NAMESPACE)
    return XML.tostring(root, "unicode") + "\n"


def svg_element(chart: Chart, width: int, name: str) -> str:
    """Without title or caption. `name` keeps its ids apart from those of other charts."""
    return XML.tostring(_drawn(chart, width, name, with_title=False), "unicode")


def _drawn(chart: Chart, width: int, name: str, with_title: bool) -> XML.Element:
    with _settings, matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        canvas, text = Canvas(width), io.StringIO()
        if with_title:
            canvas.paragraph(chart.title, 17, weight="bold")
            canvas.paragraph(chart.caption, SMALL, color=MUTED)
            canvas.top += 8
        draw(chart, canvas)
        figure = canvas.finished()
        figure.set_frameon(False)
        FigureCanvasSVG(figure).print_svg(text)  # type: ignore[no-untyped-call]
    drawing = text.getvalue().translate({0xFFFE: 0xFFFD, 0xFFFF: 0xFFFD})  # XML has neither.
    root = XML.fromstring(drawing)
    # The first two are the time of drawing, and a style that would apply to the whole page.
    del root[:2]
    _tidy(root, name or "c" + xxh32_hexdigest(ascii(chart).encode()))
    height = round(float(root.attrib["height"].removesuffix("pt")))
    root.attrib = {
        "viewBox": f"0 0 {width} {height}",
        "width": str(width),
        "height": str(height),
        "role": "img",
        "aria-label": re.sub("[\ufffe\uffff]", "", printable(chart.title)),
        "font-family": _FONTS,
        "stroke-linejoin": "round",
    }
    return root


def _tidy(root: XML.Element, name: str) -> None:
    """Drop what is not needed, and give ids that no other chart has."""
    used = (each for each in root.iter() if not each.tag.endswith("}g") and "id" in each.attrib)
    ids = {each.attrib["id"]: f"{name}-{number}" for number, each in enumerate(used)}
    for element in root.iter():
        element.tag, own = element.tag.rpartition("}")[2], element.attrib
        element.text, element.tail = element.text if element.tag == "text" else None, None
        if (old := own.pop("id", "")) in ids:
            own["id"] = ids[old]
        if link := own.pop(_LINK, None):
            own["href"] = f"#{ids[link[1:]]}"
        if clip := own.get("clip-path"):
            own["clip-path"] = f"url(#{ids[clip[5:-1]]})"
        if own.get("transform", "").startswith("rotate(-0 "):
            del own["transform"]
        if "style" in own:
            own["style"] = _FONT_FAMILY.sub("", own["style"])
        for key in [key for key in ("d", "x", "y") if key in own]:
            own[key] = " ".join(_FRACTION.sub(r"\1", own[key]).split())
