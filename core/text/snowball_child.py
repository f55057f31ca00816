"""The program that `snowball.Stemmer` runs. It imports nothing of Salton's, to start quickly."""

import json
import sys
from collections.abc import Mapping, Sequence


def stem(words: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """The stems of each language's words. Languages go by their Snowball names."""
    from nltk.stem.snowball import ArabicStemmer, SnowballStemmer

    return {
        # The Arabic stemmer carries flags over from one word to the next, so each gets a new one.
        language: [ArabicStemmer().stem(word) for word in own]
        if language == "arabic"
        else list(map(SnowballStemmer(language).stem, own))
        for language, own in words.items()
    }


def _main() -> None:
    sys.path[:] = sys.argv[1:]
    # NLTK does without these, and they are most of its import time. No other code runs here.
    sys.modules.update(dict.fromkeys(["numpy", "scipy", "sklearn"]))  # type: ignore[arg-type]
    stem({})  # loads NLTK while the parent is still reading
    sys.stdout.write(json.dumps(stem(json.load(sys.stdin))))


if __name__ == "__main__":
    _main()
