"""SVG: the result's chart, with the command in its metadata."""

from collections.abc import Iterator

from salton.core.analysis.tabular import Tabular


def render(result: Tabular, command: str) -> Iterator[str]:
    yield result.to_svg(command)
