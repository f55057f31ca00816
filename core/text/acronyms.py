"""Tells the acronyms that are spelled like English stop words from those words in capitals.

Other words are case-blind: FOMC and fomc are one word, and so are NOT and not.
"""

import re

ACRONYMS = {"it": "IT", "us": "US", "who": "WHO"}
"""Each ordinary word's look-alike, which the index keeps in capitals."""
REACH = 40
"""So many characters on either side decide."""

_SENTENCE_END = re.compile(r"[.!?\n]")
_LOWER_CASE_WORD = re.compile(r"[a-zß-ÿа-я]{2}")
_CAPITAL = re.compile("[A-Z]")
_CAPITALS_BESIDE = re.compile(r"(?:\s+[A-Z][A-Z'’]*\b){0,2}")
_CLAUSE_END = re.compile(r"\s*(?:[.!?,]|$)")


def is_acronym(before: str, after: str) -> bool:
    """Whether the capitals between these texts are the word's own, and not the passage's."""
    before, after = before[: -REACH - 1 : -1], after[:REACH]  # both now lead away from the word
    previous, following = (_capital_words(side) for side in (before, after))
    if previous + following > 1 or (previous and _CLAUSE_END.match(after)):
        return False  # GIVE IT BACK, or: we LOVE IT!
    sentence = " ".join(_SENTENCE_END.split(side, 1)[0] for side in (before, after))
    context = sentence if _CAPITAL.search(sentence) else f"{before} {after}"
    return bool(_LOWER_CASE_WORD.search(context)) or not _CAPITAL.search(context)


def _capital_words(side: str) -> int:
    found = _CAPITALS_BESIDE.match(side)
    return len(found[0].split()) if found else 0
