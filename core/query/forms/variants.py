"""The other ways to write a typed word: as a hashtag, as an acronym, with accents or a number.

A plain word finds them all. Typed with its sign, accents or capitals, each finds only itself.
"""

import re
from collections.abc import Sequence
from itertools import islice, product

from salton.core.query.forms.families import Relative, family
from salton.core.query.lexicon import IndexLexicon
from salton.core.text.acronyms import ACRONYMS
from salton.core.text.languages import ENGLISH
from salton.core.text.tokens import TAG_SIGNS

_NUMBERED = re.compile(r"([a-z]+)-?(\d[\d.]*[a-z]?)")
_MOST_READINGS = 8


def forms_of(word: str, lexicon: IndexLexicon, in_capitals: bool) -> list[Relative]:
    """The word's family in its own language, and the variants of its forms."""
    if word in ACRONYMS.values():
        found = exact_form(word, lexicon), ".".join(word.lower())  # US and U.S.
        return [Relative(each, True) for each in found if lexicon.frequency(each)]
    relatives: list[Relative] = []
    for language in lexicon.languages_of(word):
        if relatives := family(word, lexicon.in_language(language)):
            break
    relatives = [_apart_from_acronyms(each, word, lexicon, in_capitals) for each in relatives]
    forms = dict.fromkeys([word, *(each.word for each in relatives if each.accepted)])
    variants = [variant for form in forms for variant in _variants(form, lexicon)]
    if numbered := _NUMBERED.fullmatch(word):
        closed = "".join(numbered.groups())
        variants += ["-".join(numbered.groups()), closed, f"#{closed}"]
    # English drops accents at will. Elsewhere they tell words apart, as in *schon* and *schön*.
    is_same = lexicon.language == ENGLISH
    accented = [each for form in {*forms, f"{word}s"} for each in lexicon.with_accents(form)]
    others = {each: Relative(each, is_same, not is_same) for each in sorted(accented)}
    others |= {each: Relative(each, True) for each in variants if lexicon.frequency(each)}
    known = {each.word for each in relatives}
    return relatives + [each for each in others.values() if each.word not in known]


def exact_form(word: str, lexicon: IndexLexicon) -> str:
    """The word as the index has it. Text in capitals has no acronyms apart from their words."""
    options = (word, word.lower(), ACRONYMS.get(word, word))
    return next(filter(lexicon.frequency, options), word)


def readings(typed: Sequence[str], lexicon: IndexLexicon) -> list[list[str]]:
    """The other rows of the corpus's words that typed words may stand for."""
    text = " ".join(typed)
    joined, parted = re.sub(r"(?<=[a-z]) (?=\d)", "-", text), re.sub(r"(?<=[a-z])-", " ", text)
    found: list[list[str]] = []
    for row in dict.fromkeys([text, joined, parted]):
        if row != text or len(typed) > 1:
            choices = (
                filter(lexicon.frequency, _alternatives(word, lexicon)) for word in row.split()
            )
            found += map(list, islice(product(*choices), _MOST_READINGS))
    return [row for row in found if row != list(typed)]


def _apart_from_acronyms(
    relative: Relative, word: str, lexicon: IndexLexicon, in_capitals: bool
) -> Relative:
    """An acronym's only other form is its plural, so *aid* and AIDS do not find each other."""
    form = relative.word
    if form == word:
        return relative
    if in_capitals and lexicon.is_acronym(word):
        return relative if form == f"{word}s" else Relative(form, False)
    if relative.accepted and lexicon.is_acronym(form) and word != f"{form}s":
        is_own = lexicon.is_acronym(word) or not lexicon.frequency(word)
        return relative if is_own else Relative(form, False, offered=True)
    return relative


def _alternatives(word: str, lexicon: IndexLexicon) -> list[str]:
    if word in ACRONYMS.values():
        return [exact_form(word, lexicon)]
    return [word, ACRONYMS.get(word, ""), *(sign + word for sign in TAG_SIGNS)]


def _variants(word: str, lexicon: IndexLexicon) -> list[str]:
    if word[:1] in TAG_SIGNS:
        return []
    beginnings = (f"{word}-", *(f"{sign}{word}_" for sign in TAG_SIGNS))  # covid-19, @ann_lee
    return _alternatives(word, lexicon)[1:] + [
        variant for beginning in beginnings for variant in lexicon.starting_with(beginning)
    ]
