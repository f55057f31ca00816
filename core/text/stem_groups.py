"""Lemmas and stem groups: the words that count as one, and those that a list shows once.

The words of a *lemma* differ only by inflection, and the models count them as one feature.
A *stem group* is wider: the words of one stem and, in English, a few kinds that Snowball leaves
apart. A short list holds one word of a stem group, so a wrong guess here changes no count.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from salton.core.text.english.inflections import bases
from salton.core.text.languages import ENGLISH

_SHORTEST_BASE = 4
_BASES = {
    "ists": ("ism", "y", ""),  # extremists, economists, terrorists
    "ist": ("ism", "y", ""),
    "ism": ("",),
    "ians": ("ia", "", "e", "y", "a"),  # syrians, egyptians, ukrainians, italians, canadians
    "ian": ("ia", "", "e", "y", "a"),
    "ans": ("a", "e", "o", ""),  # africans, europeans, mexicans, tibetans
    "an": ("a", "e", "o", ""),
    "ese": ("a", "", "on"),  # chinese, japanese, lebanese
    "i": ("",),  # iraqi
    "omic": ("omy",),
    "ogical": ("ogy",),
    "cratic": ("cracy",),
}
_ENDINGS = tuple(_BASES)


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
    """For each number of a stem, the lowest number in its stem group.

    `lemma_places` gives for each word the place of its commonest inflection.
    """
    parents = list(range(max(stems, default=-1) + 1))

    def root(stem: int) -> int:
        while parents[stem] != stem:
            stem = parents[stem]
        return stem

    def join(stem: int, other: int) -> None:
        first, second = sorted((root(stem), root(other)))
        parents[second] = first

    for stem, lemma in zip(stems, lemma_places, strict=True):
        if stem != stems[lemma]:
            join(stem, stems[lemma])
    stem_of = dict(zip(words, stems, strict=True)) if language == ENGLISH else {}
    for word in [word for word in stem_of if word.endswith(_ENDINGS)]:
        ending = next(ending for ending in _ENDINGS if word.endswith(ending))
        for base in (word.removesuffix(ending) + other for other in _BASES[ending]):
            if len(base) >= _SHORTEST_BASE and base in stem_of:
                join(stem_of[word], stem_of[base])
                break
    return [root(stem) for stem in parents]
