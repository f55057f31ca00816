"""Lemmas and stem groups: the words that count as one, and those that a list shows once.

The words of a *lemma* differ only by inflection, and the models count them as one feature.
A *stem group* is wider: the words of one stem, except that the family list parts and joins common
English words. A short list holds one word of a stem group, so a wrong guess changes no count.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from salton.core.text.english import family_list
from salton.core.text.english.inflections import bases, possible_bases
from salton.core.text.languages import ENGLISH


def english_lemmas(frequencies: Mapping[str, int]) -> list[str]:
    """For each word, a text that it shares with its inflections. Doubtful words stay alone."""
    frequency = defaultdict(int, frequencies).__getitem__
    readings = (bases(word, frequency) for word in frequencies)
    return [
        each.pop() if len(each) == 1 else word
        for word, each in zip(frequencies, readings, strict=True)
    ]


def number_stem_groups(
    words: Sequence[str], stems: Sequence[int], lemma_places: Sequence[int], language: str
) -> list[int]:
    """For each word, the number of its stem group, which is less than the number of words.

    The words come commonest first. `lemma_places` gives the place of each one's commonest
    inflection.
    """
    listed = _listed_lemmas(words, lemma_places) if language == ENGLISH else {}
    senses = _names(family_list.senses()) if listed else {}
    relations = _names(family_list.related_words()) if listed else {}
    numbers: dict[object, int] = {}
    groups: list[int] = []
    for place, (stem, lemma) in enumerate(zip(stems, lemma_places, strict=True)):
        if lemma < place:
            group = groups[lemma]
        elif base := listed.get(lemma):
            # Sign and signed are twins, though their link is doubtful. Organ and organize are not.
            twins = relations.get(base, base), stem
            group = numbers.setdefault(senses.get(base, base), numbers.get(twins, place))
            numbers.setdefault(twins, group)
        else:
            group = numbers.get(stem, place)
        numbers.setdefault(stem, group)  # for the rarer words that are not listed
        groups.append(group)
    return groups


def _listed_lemmas(words: Sequence[str], lemma_places: Sequence[int]) -> dict[int, str]:
    """The listed word of each lemma that has one, by the lemma's place."""
    known = family_list.listed_words()
    listed = {lemma: word for word, lemma in zip(words, lemma_places, strict=True) if word in known}
    # A small corpus may hold economies, and no economy.
    for lemma in set(lemma_places) - listed.keys():
        for base in known.intersection(possible_bases(words[lemma])):
            listed[lemma] = min(base, listed.get(lemma, base))
    return listed


def _names(groups: Iterable[list[str]]) -> dict[str, str]:
    """For each word, a word that names its group. Groups that overlap share a name."""
    names: dict[str, str] = {}
    for group in groups:
        name = group[0]
        for word in group:
            name = names.get(word, name)
        for word in group:
            names[word] = name
    return names
