"""Plurals and tenses, in both directions. Spelling leaves doubts that only a corpus can settle."""

import re

from salton.core.query.english.tables import read_table

_IRREGULAR_FORMS = {base: forms for base, *forms in read_table("irregular_forms")}
_IRREGULAR_BASES = {form: base for base, forms in _IRREGULAR_FORMS.items() for form in forms}
_FALSE_INFLECTIONS = {word for line in read_table("false_inflections") for word in line}

# Such a syllable doubles its last letter (hop, hopped), so hoped can only come from hope.
_SHORT_SYLLABLE = "(?:qu|[^aeiouy])*[aeiouy][^aeiouwxy]"
_SYLLABLES = ".*[aeiouy].*"
_TENSE = "(?:ed|ing)"

# An inflected form, and a base that it may have. All the rules that match apply.
_RULES = [
    (re.compile(form), base)
    for form, base in [
        ("(.{2,}[^s])s", r"\1"),
        ("(.{2,}(?:[sxzo]|[cs]h))es", r"\1"),
        ("(.{2,})ie[sd]", r"\1y"),
        ("(.{3,}s)es", r"\1is"),
        ("(.{3,})men", r"\1man"),
        (f"(?!{_SHORT_SYLLABLE}{_TENSE}$)(?!.*eed$)(?=.{{5}})({_SYLLABLES}){_TENSE}", r"\1"),
        (f"(?!.eed$)({_SYLLABLES}){_TENSE}", r"\1e"),
        (rf"(.+[aeiou]([^aeiou]))\2{_TENSE}", r"\1"),
    ]
]


def possible_bases(word: str) -> set[str]:
    """The words of which this could be a regular inflection: hoping gives hope, not hop."""
    if word in _FALSE_INFLECTIONS or not word.endswith(("s", "ed", "ing", "men")):
        return set()
    return {form.sub(base, word, count=1) for form, base in _RULES if form.fullmatch(word)}


def irregular_base(word: str) -> str | None:
    return _IRREGULAR_BASES.get(word)


def irregular_forms(base: str) -> list[str]:
    return _IRREGULAR_FORMS.get(base, [])


def possible_degrees(word: str) -> set[tuple[str, str, str]]:
    """Each adjective with its comparative and superlative that the word could be one of."""
    stem = re.sub("(?<=..)e(r|st)$", "", word)
    adjectives = {word} if stem == word else {stem, stem + "e", stem[:-1], stem[:-1] + "y"}
    return {degrees for degrees in map(_degrees, adjectives) if word in degrees}


def _degrees(adjective: str) -> tuple[str, str, str]:
    if re.fullmatch(_SHORT_SYLLABLE, adjective):
        stem = adjective + adjective[-1]
    else:
        stem = re.sub("(?<=[^aeiou])y$", "i", adjective).removesuffix("e")
    return adjective, stem + "er", stem + "est"


def possible_forms(base: str) -> set[str]:
    """The base, and every spelling that a regular inflection of it could have."""
    stems = {base, base.removesuffix("e"), base + base[-1:]}
    forms = {stem + tense for stem in stems for tense in ("ed", "ing", "ings")}
    forms |= {base, base + "s", base + "es"}
    for ending, inflected in (("y", "ies"), ("y", "ied"), ("sis", "ses"), ("man", "men")):
        if base.endswith(ending):
            forms.add(base.removesuffix(ending) + inflected)
    return forms
