"""Plurals and tenses, in both directions. Spelling leaves doubts that only a corpus can settle."""

import re
from collections.abc import Callable

from salton.core.text.english.family_list import is_listed
from salton.core.text.english.tables import read_table

_IRREGULAR_FORMS = {base: forms for base, *forms in read_table("irregular_forms")}
_IRREGULAR_BASES = {form: base for base, forms in _IRREGULAR_FORMS.items() for form in forms}

# Such a syllable doubles its last letter (hop, hopped), so hoped can only come from hope.
_SHORT_SYLLABLE = "(?:qu|[^aeiouy])*[aeiouy][^aeiouwxy]"
_SYLLABLES = ".*[aeiouy].*"
_TENSE = "(?:ed|ing)"
# A stray "viru" must not make a plural of virus.
_TYPO_RATE = 0.01

# An inflected form, and the ending that its base may have after the first group.
# All the rules that match apply.
_PLURALS = [
    (re.compile("(.{2,}[^s])s"), ""),
    (re.compile("(.{2,}(?:[sxzo]|[cs]h))es"), ""),
    (re.compile("(.{2,})ies"), "y"),
    (re.compile("(.{3,}s)es"), "is"),
    (re.compile("(.{3,})men"), "man"),
]
_TENSES = [
    (re.compile("(.{2,})ied"), "y"),
    (re.compile(f"(?!{_SHORT_SYLLABLE}{_TENSE}$)(?!.*eed$)(?=.{{5}})({_SYLLABLES}){_TENSE}"), ""),
    (re.compile(f"(?!.eed$)({_SYLLABLES}){_TENSE}"), "e"),
    (re.compile(rf"(.+[aeiou]([^aeiou]))\2{_TENSE}"), ""),
]


def bases(word: str, frequency: Callable[[str], int]) -> set[str]:
    """The word without its inflection: the corpus's commonest reading, or all if it has none."""
    if is_listed(word):
        return {word}
    if irregular := _IRREGULAR_BASES.get(word):
        return {irregular}
    if word.endswith("ings"):
        return bases(word.removesuffix("s"), frequency)
    spellings = possible_bases(word)
    if listed := set(filter(is_listed, spellings)):
        return {max(sorted(listed), key=frequency)}
    if spellings:
        count, commonest = max((frequency(spelling), spelling) for spelling in spellings)
        if count > _TYPO_RATE * frequency(word):
            return {commonest}
    return {word, *spellings}


def possible_bases(word: str) -> set[str]:
    """The words of which this could be a regular inflection: hoping gives hope, not hop."""
    if not word.endswith(("s", "ed", "ing", "men")):
        return set()
    rules = _TENSES if word.endswith(("ed", "ing")) else _PLURALS
    return {match[1] + ending for form, ending in rules if (match := form.fullmatch(word))}


def irregular_forms(base: str) -> list[str]:
    return _IRREGULAR_FORMS.get(base, [])


def possible_forms(base: str) -> set[str]:
    """The base, and every spelling that a regular inflection of it could have."""
    stems = {base, base.removesuffix("e"), base + base[-1:]}
    forms = {stem + tense for stem in stems for tense in ("ed", "ing", "ings")}
    forms |= {base, base + "s", base + "es"}
    for ending, inflected in (("y", "ies"), ("y", "ied"), ("sis", "ses"), ("man", "men")):
        if base.endswith(ending):
            forms.add(base.removesuffix(ending) + inflected)
    return forms
