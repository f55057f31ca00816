"""Proposals outside English: a word's inflections are used, and its other relatives offered."""

from typing import Protocol

from salton.core.query.forms.proposals import Confidence, Proposal, Vocabulary
from salton.core.text import korean
from salton.core.text.languages import loose_spelling
from salton.core.text.lemmas import ROOTS_ONLY, look_up

# Most of Europe's languages have these, with the same sense.
_SHARED_SUFFIXES = ("ism", "ist", "izm", "изм", "ист")
_SHORTEST_PRODUCTIVE_STEM = 5
_LONGEST_SUFFIX = 6
_SHORTEST_THAI_PART = 3


class Lemmatised(Vocabulary, Protocol):
    def lemma(self, word: str) -> str | None:
        """The lemma, if one was stored at indexing."""

    def with_lemma(self, lemma: str) -> list[str]: ...

    def with_stem(self, stem: str) -> list[str]: ...

    def containing(self, text: str) -> list[str]: ...


def propose_by_lemma(word: str, words: Lemmatised) -> list[Proposal]:
    own, *homographs = _inflections(word, words)
    forms = {word, *own, *_compounds(word, words)}
    proposals = [Proposal(frozenset(forms), Confidence.CERTAIN)]
    for group in homographs:
        proposals.append(Proposal(frozenset(group) - forms, Confidence.CERTAIN, is_doubtful=True))

    relatives: dict[str, Confidence] = {}
    stems = {stem for form in forms if (stem := words.stem(form))}
    for stem in sorted(stems, key=len, reverse=True)[:3]:
        longer = words.starting_with(stem) if len(stem) >= _SHORTEST_PRODUCTIVE_STEM else []
        for other in (each for each in longer if len(each) <= len(stem) + _LONGEST_SUFFIX):
            is_likely = other.startswith(_SHARED_SUFFIXES, len(stem))
            relatives.setdefault(other, Confidence.LIKELY if is_likely else Confidence.POSSIBLE)
        relatives |= dict.fromkeys(words.with_stem(stem), Confidence.LIKELY)
    by_lemma: dict[str, list[str]] = {}
    for other in sorted(relatives.keys() - forms):
        by_lemma.setdefault(words.lemma(other) or other, []).append(other)
    return proposals + [
        Proposal(frozenset(group), relatives[group[0]], is_doubtful=True)
        for group in by_lemma.values()
    ]


def _inflections(word: str, words: Lemmatised) -> list[list[str]]:
    """Those of each lemma that the word may belong to, the likeliest first.

    People mostly type a lemma. In German they mostly type a noun, which is shorter than its verb:
    *Steuern* belongs to *Steuer* (tax), and then to *steuern* (to steer).
    """
    code, lemmas = words.language, list(dict.fromkeys([word, words.lemma(word) or word]))
    if code == "de":
        lemmas.sort(key=len)
    if found := [[lemma, *forms] for lemma in lemmas if (forms := words.with_lemma(lemma))]:
        return found
    if words.frequency(word) or code in ROOTS_ONLY or code == "ko":
        return [[]]
    if code == "de" and (forms := words.with_lemma(word.replace("ss", "ß"))):
        return [forms]
    lemma = look_up(word.capitalize() if code == "de" else word, code)
    if lemma is None:  # a name, perhaps, which the corpus has only with an ending
        return [words.with_lemma(loose_spelling(word, code)) or words.with_stem(word)]
    return [words.with_lemma(lemma)]


def _compounds(word: str, words: Lemmatised) -> list[str]:
    """The runs that hold a Korean or a Thai word."""
    if words.language == "ko":
        if not words.containing(word):  # it was typed with a particle that the corpus lacks
            word = next(reversed(korean.bases(word)), word)
        word = words.lemma(word) or word
        if len(word) > 1:
            return words.containing(word)
        # One syllable would be found inside other words by chance.
        return [word, *(form for form in words.starting_with(word) if word in korean.bases(form))]
    if words.language != "th" or len(word) < _SHORTEST_THAI_PART:
        return []
    # Thai letters are not syllables, so the rest must be a word too.
    return [
        form
        for form in words.containing(word)
        if all(words.frequency(rest) for rest in form.split(word) if rest)
    ]
