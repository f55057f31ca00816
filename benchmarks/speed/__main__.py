import argparse
import os
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed import actions, chart, components, indexing, keywords, report, themes
from salton.core import Corpus
from salton.core.sources.source import locate

PARTS = ("indexing", "keywords", "components", "themes", "actions")


def main() -> None:
    parser = argparse.ArgumentParser("benchmarks.speed")
    parser.add_argument("corpus", help="JSON Lines with a text field, a folder of text, or sample")
    parser.add_argument("--unit", choices=["paragraph", "article"], default="paragraph")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--no-peers", action="store_true", help="for all but indexing")
    parser.add_argument("--chart", type=Path, help="an SVG file to draw")
    options = parser.parse_args()
    warnings.simplefilter("ignore")

    with TemporaryDirectory() as cache:
        os.environ["SALTON_CACHE_DIR"] = cache
        corpus = Corpus.open(options.corpus, unit=options.unit)
        print(f"{corpus}\n\n{report.HEADER}")
        parts = {
            "indexing": indexing.rows(Path(locate(options.corpus).root), options.unit),
            "keywords": keywords.rows(corpus, not options.no_peers),
            "components": components.rows(corpus, not options.no_peers),
            "themes": themes.rows(corpus, not options.no_peers),
            "actions": actions.rows(corpus, options.unit),
        }
        rows = []
        for part in options.only:
            if part == "actions":
                corpus.prepare()
            for row in parts[part]:
                rows.append(row)
                print(report.line(row), flush=True)
    if options.chart:
        chart.draw(rows, options.chart)


if __name__ == "__main__":
    main()
