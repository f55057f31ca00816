"""NLTK's Snowball stemmers, without the second that NLTK spends on importing its other tools."""

import sys
from functools import cache
from threading import Lock, get_ident
from typing import Any

_UNNEEDED = ("scipy", "sklearn")
"""NLTK imports these where it can, and does without them where it cannot."""
_importing = Lock()


class _Refusal:
    """An import hook that hides the unneeded packages from the thread that made it."""

    def __init__(self) -> None:
        self._thread = get_ident()

    def find_spec(self, name: str, *_: object) -> None:
        if name.partition(".")[0] in _UNNEEDED and get_ident() == self._thread:
            raise ModuleNotFoundError(name)


@cache
def stemmer(language: str) -> Any:
    with _importing:
        return _stemmer_class()(language)


@cache
def _stemmer_class() -> Any:
    """The lighter NLTK is then forgotten, so that a program which imports NLTK gets all of it.

    Only another thread that imports NLTK at this very moment would get the lighter one too.
    """
    was_imported, refusal = "nltk" in sys.modules, _Refusal()
    sys.meta_path = [refusal, *sys.meta_path]
    try:
        from nltk.stem.snowball import SnowballStemmer
    finally:
        sys.meta_path = [finder for finder in sys.meta_path if finder is not refusal]
        for name in [] if was_imported else list(sys.modules):
            if name.partition(".")[0] == "nltk":
                del sys.modules[name]
    return SnowballStemmer
