"""Proposals for the languages other than English."""

from salton.core.query.forms.proposals import (
    SHORTEST_ROOT,
    Confidence,
    Proposal,
    Vocabulary,
    with_stem,
)
from salton.core.text.languages import stem_words

# Snowball drops accents from some stems (häuser, haus), and the article from Arabic ones.
_ACCENTED = {
    "a": "äáàâã",
    "c": "ç",
    "e": "éèêë",
    "i": "íìï",
    "o": "öóòôõ",
    "u": "üúù",
    "е": "ё",
}
_ARTICLES = {"ar": ("ال", "وال", "بال", "لل")}
# Most of Europe's languages have these, with the same sense.
_SHARED_SUFFIXES = ("ism", "ist", "izm", "изм", "ист")
_SHORTEST_PRODUCTIVE_STEM = 5
_LONGEST_SUFFIX = 6


def propose_by_stem(word: str, words: Vocabulary) -> list[Proposal]:
    """Proposals for a language of which only its stemmer is known."""
    if len(word) < SHORTEST_ROOT:
        return [Proposal(frozenset([word]), Confidence.CERTAIN)]
    stem = words.stem(word) or stem_words([word], words.language)[0]
    # A stemmer may cut a bare noun further than it cuts its cases, which then have it as a stem.
    forms = {word, stem} | with_stem(word, [word], words)
    forms |= with_stem(stem, _beginnings(word, stem, words.language), words)
    proposals = [Proposal(frozenset(forms), Confidence.CERTAIN)]
    if len(stem) >= _SHORTEST_PRODUCTIVE_STEM:
        longer: dict[str, set[str]] = {}
        for other in set(words.starting_with(stem)) - forms:
            if len(other) <= len(stem) + _LONGEST_SUFFIX:
                longer.setdefault(words.stem(other) or other, set()).add(other)
        for longer_stem, group in longer.items():
            likely = longer_stem.startswith(_SHARED_SUFFIXES, len(stem))
            confidence = Confidence.LIKELY if likely else Confidence.POSSIBLE
            proposals.append(Proposal(frozenset(group), confidence))
    return proposals


def _beginnings(word: str, stem: str, language: str) -> set[str]:
    """The ways in which a stem may be spelled at the start of a word."""
    beginnings = {stem, word[: len(stem)]}
    if len(stem) >= _SHORTEST_PRODUCTIVE_STEM:
        beginnings.add(stem[:-1])  # chevaux has the stem cheval
    beginnings |= {article + stem for article in _ARTICLES.get(language, ())}
    for place, letter in enumerate(stem):
        beginnings |= {stem[:place] + a + stem[place + 1 :] for a in _ACCENTED.get(letter, "")}
    # German stems spell ß as ss, and so do the Swiss and anyone typing in capitals.
    return beginnings | {beginning.replace("ss", "ß") for beginning in beginnings}
