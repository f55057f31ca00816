"""The report as one page, and its file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from html import escape
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from salton.core.charts.shapes import Chart
from salton.core.charts.svg import NARROW, WIDE, svg_element
from salton.core.errors import SaltonError
from salton.core.export import write_over_own
from salton.core.options import OptionArguments, QueryOptions
from salton.core.progress import checkpoint
from salton.core.report import about
from salton.core.report.contents import Contents
from salton.core.report.items import SIDE_FILE, ReportItems
from salton.core.request import Request
from salton.core.safe_text import printable
from salton.core.saved_state import saved_words

if TYPE_CHECKING:
    from salton.core.corpus import Corpus

SUFFIXES = (".html", ".htm")
_DATE = re.compile(r"(?<!\S)(\d{4}-\d\d(?:-\d\d)?)(?!\S)")


@dataclass(frozen=True)
class Report:
    """One self-contained page. It quotes the corpus, so it is as confidential as that is."""

    title: str
    sections: tuple[str, ...]
    """Their headings."""
    notes: tuple[str, ...]
    """Why some of the saved items could not be shown."""
    html: str = field(repr=False)

    def _repr_html_(self) -> str:
        """In a frame, so that its style does not reach the notebook."""
        style = "width: 100%; height: 40em; border: 0"
        return f'<iframe sandbox srcdoc="{escape(self.html)}" style="{style}"></iframe>'


def report(
    corpus: "Corpus", path: str | Path | None, topics: Sequence[str], given: OptionArguments
) -> Report:
    made = cache(partial(make_report, corpus, topics, given))
    if path is not None:
        check_name(path)
        write_over_own(corpus.files, path, lambda: [made().html])
    return made()


def _command(corpus: "Corpus", topics: Sequence[str], options: QueryOptions) -> str:
    """Under one name, so that the page is the same whatever its file is called."""
    recipe = options.given().get("recipe", "default")
    given = {"where": options.where, "recipe": recipe, "words": options.words}
    request = Request(type(corpus).report, ("report.html", list(topics)), given)
    return request.command(corpus, portable=True)


def check_name(path: str | Path) -> None:
    if Path(path).suffix.lower() not in SUFFIXES:
        raise SaltonError(f"A report is a web page, so end its name with .html, unlike {path}.")


def make_report(corpus: "Corpus", topics: Sequence[str], given: OptionArguments) -> Report:
    items, options = ReportItems(corpus.side_file(SIDE_FILE)).read(), corpus.query_options(**given)
    if items and not corpus.project and "words" not in given:
        # The items should show as they do in the explorer, which keeps the words of such a corpus.
        options = replace(options, words=saved_words(corpus.identity) | options.words)
    if not all(map(str.strip, topics)):
        raise SaltonError("A topic cannot be empty.")
    contents, numbers = Contents(corpus, options), count(1)
    sections = list(contents.sections(items, list(dict.fromkeys(topics))))

    def svg(chart: Chart, is_wide: bool) -> Markup:
        checkpoint("Drawing the charts")
        return Markup(svg_element(chart, WIDE if is_wide else NARROW, f"chart{next(numbers)}"))

    title = corpus.project.path.stem if corpus.project else corpus.name
    html = _template().render(
        title=title,
        extent=about.extent(corpus.summary),
        sections=sections,
        method=about.method(contents.methods, contents.names),
        command=_command(corpus, topics, options),
        folder=Path(corpus.argument or "").name,
        svg=svg,
    )
    headings = tuple(section.title or "Quotation" for section in sections)
    return Report(title, headings, tuple(contents.problems), html)


@cache
def _template() -> Template:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_without_control_codes,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["kind"] = lambda block: type(block).__name__
    environment.filters["split_at_dates"] = _DATE.split
    return environment.get_template("page.html")


def _without_control_codes(value: Any) -> Any:
    """A bidirectional override in a passage could turn the page's own words around."""
    return printable(value, keep_newlines=True) if type(value) is str else value
