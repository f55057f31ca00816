"""Real text in two other shapes: `python -m benchmarks.reshape CORPUS.jsonl FOLDER`.

It writes messages.jsonl, with 200,000 dated one-line messages, and files/, with 20,000 small files.
"""

import argparse
import json
from datetime import datetime, timedelta
from itertools import islice
from pathlib import Path

from benchmarks.speed.indexing import texts

MESSAGES, MESSAGE_WORDS = 200_000, 15
FILES, FILE_PARAGRAPHS, FOLDERS = 20_000, 4, 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="with at least 280,000 paragraphs")
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    paragraphs = texts(arguments.corpus, "paragraph")

    for number in range(FILES):
        path = arguments.folder / "files" / f"box{number % FOLDERS}" / f"{number}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n\n".join(islice(paragraphs, FILE_PARAGRAPHS)), "utf-8")

    with (arguments.folder / "messages.jsonl").open("w", encoding="utf-8") as file:
        for number, paragraph in enumerate(islice(paragraphs, MESSAGES)):
            sent = datetime(2020, 1, 1) + timedelta(minutes=7 * number)
            text = " ".join(paragraph.split()[:MESSAGE_WORDS])
            row = {"id": number, "date": sent.isoformat(), "user": f"u{number % 500}", "text": text}
            print(json.dumps(row), file=file)


if __name__ == "__main__":
    main()
