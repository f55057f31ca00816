"""Lemmas and stem groups: the words that count as one, and those that a list shows once.

The words of a *lemma* differ only by inflection, and the models count them as one feature.
A *stem group* is wider: the words of one stem or, for common English words, of one listed family.
A short list holds one word of a stem group, so a wrong guess here changes no count.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from salton.core.text.english import family_list
from salton.core.text.english.inflections import bases
from salton.core.text.languages import ENGLISH


def lemmas(frequencies: Mapping[str, int], stems: Sequence[str], language: str) -> Sequence[str]:
    """For each word, a text that it shares with its inflections. Doubtful words stay alone."""
    if language != ENGLISH:
        return stems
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
    families = _listed_families(words, lemma_places) if language == ENGLISH else {}
    numbers: dict[str | int, int] = {}
    groups: list[int] = []
    for stem, lemma in zip(stems, lemma_places, strict=True):
        # An unlisted word joins the commonest word that has its stem.
        group = numbers.setdefault(families.get(lemma, stems[lemma]), len(groups))
        numbers.setdefault(stem, group)
        groups.append(group)
    return groups


def _listed_families(words: Sequence[str], lemma_places: Sequence[int]) -> dict[int, str]:
    """For the place of each listed lemma, a word that names its family."""
    names: dict[str, str] = {}
    for sense in family_list.senses():
        name = next((names[word] for word in sense if word in names), sense[0])
        names |= dict.fromkeys(sense, name)
    families = {
        lemma: names[word] for word, lemma in zip(words, lemma_places, strict=True) if word in names
    }
    # A small corpus may hold economists, and no economist.
    for lemma in set(lemma_places) - families.keys():
        for base in bases(words[lemma], lambda _: 0):
            if base in names:
                families[lemma] = names[base]
    return families
