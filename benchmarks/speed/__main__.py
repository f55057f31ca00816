import argparse
import os
import warnings
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed import actions, chart, components, indexing, keywords, report, themes
from salton.core import Corpus
from salton.core.sources.source import locate

PARTS = ("indexing", "keywords", "components", "themes", "actions")


def run(options: argparse.Namespace) -> Iterator[report.Row]:
    """From an empty cache."""
    with TemporaryDirectory() as cache:
        os.environ["SALTON_CACHE_DIR"] = cache
        corpus = Corpus.open(options.corpus, unit=options.unit)
        print(f"\n{corpus}\n\n{report.HEADER}")
        parts = {
            "indexing": indexing.rows(Path(locate(options.corpus).root), options.unit),
            "keywords": keywords.rows(corpus, not options.no_peers),
            "components": components.rows(corpus, not options.no_peers),
            "themes": themes.rows(corpus, not options.no_peers),
            "actions": actions.rows(corpus, options.unit),
        }
        for part in options.only:
            for row in parts[part]:
                print(report.line(row), flush=True)
                yield row


def main() -> None:
    parser = argparse.ArgumentParser("benchmarks.speed")
    parser.add_argument("corpus", help="JSON Lines with a text field, a folder of text, or sample")
    parser.add_argument("--unit", choices=["paragraph", "article"], default="paragraph")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--no-peers", action="store_true", help="for all but indexing")
    parser.add_argument("--runs", type=int, default=1, help="ends with their medians and ranges")
    parser.add_argument("--chart", type=Path, help="an SVG file to draw")
    options = parser.parse_args()
    warnings.simplefilter("ignore")

    runs = [list(run(options)) for _ in range(options.runs)]
    rows = [report.across_runs(same) for same in zip(*runs, strict=True)]
    if options.runs > 1:
        print(f"\n{options.runs} runs\n\n{report.HEADER}", *map(report.line, rows), sep="\n")
    if options.chart:
        chart.draw(rows, options.chart)


if __name__ == "__main__":
    main()
