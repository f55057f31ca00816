"""A synthetic corpus of any size: `python -m benchmarks.synthetic CORPUS PARAGRAPHS OUT.jsonl`.

Each article mixes the sentences of two real ones, so words still keep company, but next to no
paragraph is a copy of another. Each paragraph also holds a coined word from a supply that never
runs out, so the vocabulary keeps growing, as names make a real one grow.
"""

import argparse
import json
import re
from collections.abc import Iterator, Sequence
from itertools import count, cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

ARTICLE_PARAGRAPHS = 50
PARAGRAPH_WORDS = 30
SENTENCE_WORDS = range(5, 60)
ZIPF_EXPONENT = 1.5
"""The coined vocabulary grows as the number of paragraphs to the power of 1 over this."""

_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+")
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


class RealArticle(NamedTuple):
    date: str | None
    sentences: list[str]


def read_real(corpus: str) -> list[RealArticle]:
    from salton.core.sources.planning.plan import Plan
    from salton.core.sources.source import ReadOptions, locate

    articles = []
    for part in Plan(locate(corpus), ReadOptions()):
        for row in part.read().articles.to_pylist():
            split = map(str.split, _SENTENCE_END.split(row["text"]))
            if sentences := [" ".join(words) for words in split if len(words) in SENTENCE_WORDS]:
                articles.append(RealArticle(row["date"], sentences))
    return articles


def lines(real: Sequence[RealArticle], paragraphs: int, seed: int = 0) -> Iterator[str]:
    """JSON Lines. Another seed gives other articles, with other ids."""
    random = Random(seed)
    weights = [len(article.sentences) for article in real]
    for number in range(paragraphs // ARTICLE_PARAGRAPHS):
        pair = random.choices(real, weights, k=2)
        text = "\n\n".join(_paragraph(pair, random) for _ in range(ARTICLE_PARAGRAPHS))
        row = {"id": f"{seed}-{number}", "title": f"Synthetic {number}", "date": pair[0].date}
        yield json.dumps(row | {"text": text}, ensure_ascii=False) + "\n"


def _paragraph(pair: Sequence[RealArticle], random: Random) -> str:
    text = _coined_word(random)
    for sentences, article in zip(count(), cycle(pair)):
        if sentences >= len(pair) and text.count(" ") >= PARAGRAPH_WORDS:
            break
        text += " " + random.choice(article.sentences)
    return text


def _coined_word(random: Random) -> str:
    # The factor flattens the head, or the commonest coinage would be in a third of the paragraphs.
    rank = int(len(_SYLLABLES) * random.paretovariate(ZIPF_EXPONENT - 1))
    word = "X"
    while rank:
        rank, digit = divmod(rank, len(_SYLLABLES))
        word += _SYLLABLES[digit]
    return word + ":"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="real text, as Salton names a corpus")
    parser.add_argument("paragraphs", type=int)
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    with arguments.out.open("x", encoding="utf-8") as out:
        out.writelines(lines(read_real(arguments.corpus), arguments.paragraphs))


if __name__ == "__main__":
    main()
