"""Which languages a corpus is in, judged by py3langid on a sample of its text.

The model takes half a second to load, so a sample that is plainly English does without it. It
also has an answer for any list of names or codes, so its answers are checked against stop words.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from salton.core.text.languages import (
    ENGLISH,
    LANGUAGES,
    NAMES,
    VARIETIES,
    is_stop_word,
    stop_words,
)
from salton.core.text.tokens import words

TEXT_LENGTH = 600
"""So many characters of a text are enough to tell its language."""
MIN_SHARE = 0.05
"""A language that has this share of the sample is one of the corpus's."""
_MIN_TEXTS = 3
"""For any but the first language."""
_POOLED_LENGTH = 20_000
_SURE = 0.9
"""A probability, as py3langid gives it."""
# Names and abbreviations supply a few stop words of any language, so it takes more than a few.
_MIN_STOP_WORD_SHARE, _MIN_DISTINCT_STOP_WORDS = 0.06, 3
_MIN_ACCENTED_SHARE = 0.15
_MIN_DISTINCT_WORDS = 20
"""To name a language in Latin letters that has no stop words to confirm it."""
_ENGLISH_ONLY = frozenset(
    re.findall(
        r"\w+",
        """the and that with from this these those they their there them you your have has had been
        were would could should which what when who about after but not its it are our she said""",
    )
)
_ENGLISH_SHARE = 0.05


class Identifier:
    """Holds the model, some 100 MB, from its first use."""

    def __init__(self) -> None:
        self._model: Any = None

    def languages(self, sample: Sequence[str]) -> dict[str, float]:
        """Each language's share of the sample, the largest first. English, if in doubt."""
        texts = [text for text in sample if _is_prose(text)] or sample
        total = sum(map(len, texts))
        doubtful = [text for text in texts if not _is_plainly_english(text)]
        if sum(map(len, doubtful)) <= MIN_SHARE * total or not _may_be_foreign(_pooled(doubtful)):
            return {ENGLISH: 1.0}

        groups = defaultdict(list, {ENGLISH: list(filter(_is_plainly_english, texts))})
        guesses = defaultdict(list)
        for text in doubtful:
            guesses[self._classify(text)[0]].append(text)
        for own in guesses.values():  # together, short texts show what none shows alone
            groups[self._classify(_pooled(own))[0]] += own
        sizes = {code: sum(map(len, own)) for code, own in groups.items() if own}

        found: dict[str, int] = {}
        for code in sorted(sizes, key=lambda code: (-sizes[code], code)):
            pooled = _pooled(groups[code])
            if found and (sizes[code] < MIN_SHARE * total or len(groups[code]) < _MIN_TEXTS):
                continue
            if not self._is_confirmed(code, pooled):
                continue
            # Some Danish texts pass for Norwegian, but Danish stop words fit them better.
            code, size = max([*found, code], key=lambda each: _fit(pooled, each)), sizes[code]
            found[code] = found.get(code, 0) + size
        if sum(found.values()) < total / 2 and ENGLISH not in found:
            overall = self._classify(pooled := _pooled(texts))[0]
            return {overall if self._is_confirmed(overall, pooled) else ENGLISH: 1.0}
        ranked = sorted(found, key=lambda code: (-found[code], code))
        return {code: found[code] / sum(found.values()) for code in ranked}

    def label(self, text: str, expected: Sequence[str]) -> str:
        """A text's language: the likeliest of those `expected`, unless another is beyond doubt."""
        ranking = self._rank(text)
        if ranking[0][1] >= _SURE and len(text.split()) >= _MIN_DISTINCT_WORDS:
            return ranking[0][0]
        if not any(map(str.isalpha, text)):
            return expected[0]
        return next(code for code, _ in ranking if code in expected)

    def _is_confirmed(self, code: str, text: str) -> bool:
        found = [word for word in words(text) if not word[0].isdigit()]
        if code == ENGLISH or _share(max(word) > "\u036f" for word in found) > 0.5:
            return True  # English, or not in Latin letters
        is_sure = self._classify(text)[1] >= _SURE
        if code not in LANGUAGES:
            return is_sure and len(set(found)) >= _MIN_DISTINCT_WORDS
        if is_sure and _share(not word.isascii() for word in found) >= _MIN_ACCENTED_SHARE:
            return True
        stops = [word for word in found if len(word) > 1 and is_stop_word(word, code)]
        is_varied = len(set(stops)) >= _MIN_DISTINCT_STOP_WORDS
        return is_varied and len(stops) >= _MIN_STOP_WORD_SHARE * len(found)

    def _classify(self, text: str) -> tuple[str, float]:
        return self._rank(text)[0]

    def _rank(self, text: str) -> list[tuple[str, float]]:
        if self._model is None:
            from py3langid.langid import MODEL_FILE, LanguageIdentifier

            # Not py3langid's shared model, whose settings belong to the caller.
            self._model = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
            known = NAMES.keys() | VARIETIES.keys()
            self._model.set_languages([code for code in self._model.labels if code in known])
        return [(VARIETIES.get(code, code), odds) for code, odds in self._model.rank(text.lower())]


def _is_prose(text: str) -> bool:
    """Tables of figures and encoded files are in no language."""
    return len(re.findall(r"[!-@\[-`{-~]", text)) < 0.2 * len("".join(text.split()))


def _is_plainly_english(text: str) -> bool:
    found = re.findall(r"[^\W\d]+", text.lower())
    is_latin = len(text.encode(errors="replace")) < 1.2 * len(text)
    return is_latin and _share(word in _ENGLISH_ONLY for word in found) >= _ENGLISH_SHARE


def _may_be_foreign(text: str) -> bool:
    """Short English texts often lack the words that would show them to be English."""
    found = Counter(re.findall(r"[^\W\d]{2,}", text.lower()))
    least = _MIN_STOP_WORD_SHARE * found.total() / 3  # the text may be mostly English
    if sum(count for word, count in found.items() if not word.isascii()) > least:
        return True
    if len(found) >= _MIN_DISTINCT_WORDS and _fit(text, ENGLISH) < 2 * _MIN_STOP_WORD_SHARE:
        return True
    others = found.keys() - stop_words(ENGLISH)
    return any(
        len(stops) >= _MIN_DISTINCT_STOP_WORDS and sum(found[word] for word in stops) > least
        for stops in (others & stop_words(code) for code in LANGUAGES)
    )


def _fit(text: str, code: str) -> float:
    """The share of the words that are the language's stop words. Without a list, the least."""
    if code not in LANGUAGES:
        return 3 * _MIN_STOP_WORD_SHARE
    return _share(is_stop_word(word, code) for word in words(text))


def _pooled(texts: Sequence[str]) -> str:
    return "\n".join(texts)[:_POOLED_LENGTH]


def _share(flags: Iterable[bool]) -> float:
    counted = list(flags)
    return sum(counted) / max(len(counted), 1)
