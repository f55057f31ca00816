import random
import re
from collections import defaultdict

from salton.core.text.english import family_list
from salton.core.text.english.inflections import bases
from salton.core.text.english.tables import read_table, read_text
from salton.core.text.languages import is_stop_word
from salton.core.text.snowball_child import stem
from salton.core.text.stem_groups import english_lemmas, number_stem_groups

LINES = read_text("families").splitlines()
GROUP = "[a-z]+(?: [a-z]+)*"
SENSE = f"{GROUP}(?: > {GROUP}(?:, {GROUP})*)?"


def test_every_line_follows_the_notation():
    for line in LINES:
        assert re.fullmatch(f"{SENSE}(?: ; {SENSE})*", line), line
        words = re.findall("[a-z]+", line)
        assert len(words) == len(set(words)), line


def test_no_stop_word_is_listed():
    assert not [word for word in re.findall("[a-z]+", " ".join(LINES)) if is_stop_word(word, "en")]


def test_searching_the_text_agrees_with_parsing_all_of_it():
    sure, near = defaultdict(set), defaultdict(set)
    for line in LINES:
        for sense in line.split(" ; "):
            broad, *narrow = (group.split() for group in re.split(" > |, ", sense))
            for group in [broad, *narrow]:
                for word in group:
                    sure[word].update(group, *(narrow if group is broad else []))
                    near[word].update(re.findall("[a-z]+", line))
    for word in random.Random(0).sample(sorted(sure), 500):
        assert family_list.relatives(word) == (sure[word] - {word}, near[word] - sure[word]), word
    assert family_list.relatives("conom") == (set(), set())


def test_a_listed_irregular_form_is_still_related_to_its_base():
    for base, *forms in read_table("irregular_forms"):
        for form in forms:
            is_related = form in set().union(*family_list.relatives(base))
            assert is_related or bases(form, lambda _: 1) == {base}, form


def stem_groups(text):
    words = text.split()
    stems = stem({"english": words})["english"]
    found = english_lemmas(dict.fromkeys(words, 1))
    numbers = number_stem_groups(
        words, list(map(stems.index, stems)), list(map(found.index, found)), "en"
    )
    return {
        " ".join(word for word, own in zip(words, numbers, strict=True) if own == number)
        for number in numbers
    }


def test_stem_groups_follow_families_for_common_words_and_stems_for_rare_ones():
    groups = {
        "currency currencies", "current", "organ", "organization organized", "university",
        "universe", "economies economists economic", "child children", "france french",
        "desalinate desalination", "vaccination vaccinator", "sign signed", "student", "study",
    }  # fmt: skip
    assert stem_groups(" ".join(sorted(groups))) == groups
