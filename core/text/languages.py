"""The languages that Salton knows: their names, stop words and stems, and which a corpus is in."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

from salton.core.errors import SaltonError

ENGLISH = "en"
LANGUAGES = {
    "ar": "arabic",
    "da": "danish",
    "de": "german",
    "en": "english",
    "es": "spanish",
    "fi": "finnish",
    "fr": "french",
    "hu": "hungarian",
    "it": "italian",
    "ja": "japanese",
    "nl": "dutch",
    "no": "norwegian",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sv": "swedish",
    "zh": "chinese",
}
_CODES = {name: code for code, name in LANGUAGES.items()} | {"nb": "no", "nn": "no"}

_HIRAGANA = "\u3041-\u309f"
_KANA = re.compile(f"[{_HIRAGANA}\u30a0-\u30ff]")
_HAN = re.compile("[\u3400-\u9fff]")

# Chinese and Japanese are cut into overlapping pairs of characters, and no list could hold all the
# pairs that straddle a word and a particle. The exceptions are words that hold a particle's sign.
_GRAMMATICAL_PAIRS = {
    "zh": re.compile("(?!目的|的士|了解)(.?[的了吗嗎呢].?|[们們].|.[这這]|[这這].)"),
    "ja": re.compile(f"[{_HIRAGANA}]+|[のはがをにへとでも].|.[のはがをにへとでも]"),
}

_NUMERALS = frozenset(
    re.split(
        r"\s+",
        """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
        sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
        hundred thousand""",
    )
)

# What it takes to overrule English: names and abbreviations supply a few foreign stop words.
_MIN_STOP_WORD_SHARE = 0.1
_MIN_DISTINCT_STOP_WORDS = 3
# Kana are in most Japanese pairs, and in Chinese text only when it quotes Japanese.
_MIN_KANA_SHARE = 0.1


def language_code(name: str) -> str:
    """The two-letter code for a code, a locale such as de-DE, or a language's English name."""
    language = re.split("[-_]", name.strip().lower())[0]
    code = _CODES.get(language, language)
    if code not in LANGUAGES:
        choices = ", ".join(f"{known} ({title.title()})" for known, title in LANGUAGES.items())
        raise SaltonError(f"Unknown language {name!r}. Choose from {choices}.")
    return code


@cache
def stop_words(code: str) -> frozenset[str]:
    """The language's listed function words, in lower case."""
    listing = files("salton.core.text") / "stop_words" / f"{code}.txt"
    return frozenset(listing.read_text(encoding="utf-8").split())


def is_stop_word(word: str, code: str) -> bool:
    """Whether a token is a listed function word, or a character pair that is mostly grammar."""
    if word in stop_words(code):
        return True
    return code in _GRAMMATICAL_PAIRS and _GRAMMATICAL_PAIRS[code].fullmatch(word) is not None


def is_numeral(word: str, code: str) -> bool:
    """Whether a word is a small number spelled out, which says no more than its digits would."""
    return code == ENGLISH and word in _NUMERALS


def detect_language(counts: Mapping[str, int]) -> str:
    """The language of a corpus, given the counts of its commonest words. English, if in doubt."""
    total = sum(counts.values())
    kana = sum(count for word, count in counts.items() if _KANA.match(word))
    han = sum(count for word, count in counts.items() if _HAN.match(word))
    if kana + han > total / 2:
        return "ja" if kana > _MIN_KANA_SHARE * (kana + han) else "zh"

    def found(code: str) -> list[int]:
        # Lone letters are initials, units and list marks as often as they are words.
        return [counts[word] for word in stop_words(code) if len(word) > 1 and word in counts]

    def is_plausible(code: str) -> bool:
        seen = found(code)
        return len(seen) >= _MIN_DISTINCT_STOP_WORDS and sum(seen) >= _MIN_STOP_WORD_SHARE * total

    return max([ENGLISH, *filter(is_plausible, LANGUAGES)], key=lambda code: sum(found(code)))


def stem_words(words: Sequence[str], code: str) -> list[str]:
    """Each word's Snowball stem. Character pairs are their own stems."""
    if code in _GRAMMATICAL_PAIRS:
        return list(words)
    from salton.core.text.snowball import stemmer

    return list(map(stemmer(LANGUAGES[code]).stem, words))
