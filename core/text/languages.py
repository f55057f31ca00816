"""The languages that Salton can name, and the stop words of those that it supports."""

import re
import unicodedata
from functools import cache
from importlib.resources import files

from salton.core.errors import SaltonError
from salton.core.text import korean

ENGLISH = "en"


def _names(listing: str) -> dict[str, str]:
    return dict(re.findall(r"([a-z]+) ([A-Z][A-Za-z ]*[a-z])", listing))


LANGUAGES = _names(
    """af Afrikaans, ar Arabic, bg Bulgarian, bn Bengali, ca Catalan, cs Czech, da Danish,
    de German, el Greek, en English, es Spanish, et Estonian, eu Basque, fa Persian, fi Finnish,
    fr French, ga Irish, gl Galician, he Hebrew, hi Hindi, hr Croatian, hu Hungarian, hy Armenian,
    id Indonesian, it Italian, ja Japanese, ko Korean, lt Lithuanian, lv Latvian, ms Malay,
    nl Dutch, no Norwegian, pl Polish, pt Portuguese, ro Romanian, ru Russian, sk Slovak,
    sl Slovene, sr Serbian, sv Swedish, sw Swahili, th Thai, tl Tagalog, tr Turkish, uk Ukrainian,
    ur Urdu, vi Vietnamese, zh Chinese"""
)
"""The supported languages' names, by their codes."""
NAMES = LANGUAGES | _names(
    """am Amharic, as Assamese, az Azerbaijani, ba Bashkir, be Belarusian, br Breton, cy Welsh,
    dz Dzongkha, eo Esperanto, fo Faroese, fy Frisian, gd Scottish Gaelic, grc Ancient Greek,
    gu Gujarati, ha Hausa, ht Haitian Creole, ig Igbo, is Icelandic, jv Javanese, ka Georgian,
    kab Kabyle, kk Kazakh, km Khmer, kn Kannada, ku Kurdish, ky Kyrgyz, la Latin, lb Luxembourgish,
    lg Ganda, ln Lingala, lo Lao, mg Malagasy, mk Macedonian, ml Malayalam, mn Mongolian,
    mr Marathi, mt Maltese, my Burmese, ne Nepali, oc Occitan, om Oromo, or Odia, pa Punjabi,
    ps Pashto, qu Quechua, rw Kinyarwanda, sa Sanskrit, se Northern Sami, si Sinhala, sn Shona,
    so Somali, sq Albanian, st Sotho, ta Tamil, te Telugu, tg Tajik, tk Turkmen, tt Tatar,
    ug Uyghur, uz Uzbek, wa Walloon, xh Xhosa, yo Yoruba, zu Zulu"""
)
"""With the languages that are recognised, but have no stop words or word forms."""
VARIETIES = {
    "ary": "ar", "arz": "ar", "bs": "hr", "hbo": "he", "nb": "no", "nn": "no", "wuu": "zh",
    "yue": "zh",
}  # fmt: skip
"""Codes that are treated as those of a close neighbour."""
SNOWBALL = {
    code: LANGUAGES[code].lower()
    for code in re.split(" ", "ar da de en es fi fr hu it nl no pt ro ru sv")
}
"""The names of NLTK's stemmers."""

_CODES = {name.lower(): code for code, name in NAMES.items()} | VARIETIES
_CODES |= {"bosnian": "hr", "farsi": "fa", "fil": "tl", "filipino": "tl", "slovenian": "sl"}
_FROM_STOPWORDS_ISO = re.split(" ", "af bg bn ca cs el et eu ga gl he hi hr hy lv pl sk sl sw th")
_FROM_STOPWORDS_ISO += ["tl", "tr", "uk"]
"""Its other lists are full of content words or damaged letters, or Salton's are better."""

# Chinese and Japanese are cut into overlapping pairs of characters, and no list could hold all the
# pairs that straddle a word and a particle. The exceptions are words that hold a particle's sign.
_GRAMMATICAL_PAIRS = {
    "zh": re.compile("(?!目的|的士|了解)(.?[的了吗嗎呢].?|[们們].|.[这這]|[这這].)"),
    "ja": re.compile("[\u3041-\u309f]+|[のはがをにへとでも].|.[のはがをにへとでも]"),
}
_LOOSE_SPELLINGS = {
    "el": str.maketrans("άέήίόύώΐΰς", "αεηιουωϊϋσ"),  # capitals have no accents
    "fa": str.maketrans("يك", "یک"),  # as typed on an Arabic keyboard
    "ro": str.maketrans("şţ", "șț"),
    "ru": str.maketrans("ё", "е"),
    "tr": str.maketrans("ı", "i"),  # the capital of ı is I, which the tokeniser lowers to i
}
NUMERALS = frozenset(
    re.split(
        r"\s+",
        """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
        sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
        hundred thousand""",
    )
)
"""Small numbers in English words, which say no more than their digits would."""


def language_code(name: str) -> str:
    """The two-letter code for a code, a locale such as de-DE, or a language's English name."""
    language = re.split("[-_]", name.strip().lower())[0]
    code = _CODES.get(language, language)
    if code not in LANGUAGES:
        choices = ", ".join(f"{known} ({title})" for known, title in LANGUAGES.items())
        if code in NAMES:
            raise SaltonError(f"Salton has no support for {NAMES[code]}. Choose from {choices}.")
        raise SaltonError(f"Unknown language {name!r}. Choose from {choices}.")
    return code


@cache
def stop_words(code: str) -> frozenset[str]:
    """The language's function words, in lower case. An unsupported language has none.

    A file in stop_words/ is the whole list, or amends that of stopwordsiso: `-word` takes a
    content word out.
    """
    if code not in LANGUAGES:
        return frozenset()
    listed = (files("salton.core.text") / "stop_words" / f"{code}.txt").read_text("utf-8").split()
    if code in _FROM_STOPWORDS_ISO:
        from stopwordsiso import stopwords

        listed += stopwords(code)
    words = {unicodedata.normalize("NFC", word).lower() for word in listed}
    words -= {word[1:] for word in words if word.startswith("-")}
    return frozenset(word for word in words if not re.search(r"[-\d\s’]", word))


def is_stop_word(word: str, code: str) -> bool:
    """Whether a token is a function word, or a pair of characters that is mostly grammar."""
    if word in stop_words(code):
        return True
    if code in _LOOSE_SPELLINGS:
        return loose_spelling(word, code) in _loose_stop_words(code)
    if code == "ko":
        return not stop_words(code).isdisjoint(korean.bases(word))
    return code in _GRAMMATICAL_PAIRS and _GRAMMATICAL_PAIRS[code].fullmatch(word) is not None


def language_by_script(word: str) -> str | None:
    """Korean and Thai words are known at sight, in a corpus of any language."""
    return "ko" if korean.is_hangul(word) else "th" if "\u0e01" <= word[:1] <= "\u0e4e" else None


def loose_spelling(word: str, code: str) -> str:
    """The word without the distinctions that capitals and keyboards lose in its language."""
    return word.translate(_LOOSE_SPELLINGS[code]) if code in _LOOSE_SPELLINGS else word


@cache
def _loose_stop_words(code: str) -> frozenset[str]:
    return frozenset(loose_spelling(word, code) for word in stop_words(code))
