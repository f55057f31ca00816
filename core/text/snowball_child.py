"""The program that `snowball.Stemmer` runs. It imports nothing of Salton's, to start quickly."""

import json
import sys
from collections.abc import Mapping, Sequence
from importlib.util import find_spec, module_from_spec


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


def _leave_out_the_rest_of_nltk() -> None:
    """Its packages import all their modules, so empty ones stand in. No other code runs here."""
    for name in ("nltk", "nltk.stem", "nltk.corpus"):
        if spec := find_spec(name):
            sys.modules[name] = module_from_spec(spec)
    vars(sys.modules["nltk.corpus"])["stopwords"] = None  # for an option that Salton leaves off


def _main() -> None:
    sys.path[:] = sys.argv[1:]
    _leave_out_the_rest_of_nltk()
    stem({})  # loads the stemmers while the parent is still reading
    sys.stdout.write(json.dumps(stem(json.load(sys.stdin))))


if __name__ == "__main__":
    _main()
