"""Most checks have a new process, since what matters is what has been imported."""

import subprocess
import sys

import pytest

from salton.core.text.languages import SNOWBALL
from salton.core.text.snowball_child import stem

INDEX = """
from salton.core import Corpus
corpus = Corpus.open([f"The generators hummed {__import__('uuid').uuid4()}"])
assert corpus.index.words.stems()["generators"] == "generat"
"""


def run(program):
    subprocess.run([sys.executable, "-W", "error::ResourceWarning", "-c", program], check=True)


def test_indexing_imports_no_nltk_and_leaves_no_hook_filter_or_child():
    run(f"""
import os, sys, warnings
import numba, numpy, pyarrow, scipy.linalg, scipy.sparse  # these add filters of their own
finders, filters = sys.meta_path, list(warnings.filters)
{INDEX}
assert "nltk" not in sys.modules and sys.modules["scipy"]
assert sys.meta_path is finders and warnings.filters == filters
try:
    os.waitpid(-1, os.WNOHANG)
except ChildProcessError:
    sys.exit()
sys.exit("a child is left")
""")


def test_a_program_s_own_nltk_is_used_and_left_whole():
    run(f"""
import nltk, subprocess, sys
from salton.core.text import snowball
snowball.subprocess = None
{INDEX}
assert sys.modules["nltk"] is nltk
assert 0 < nltk.BigramAssocMeasures.fisher(2, (4, 5), 20) < 1  # which needs SciPy
""")


@pytest.mark.parametrize("executable", ["/no/such/python", "false"])
def test_stemming_does_without_a_child_that_fails(executable):
    run(f"""
import sys
from salton.core.text.snowball import Stemmer
sys.executable = {executable!r}
with Stemmer() as stemmer:
    assert stemmer.stem({{"german": ["häuser"]}}) == {{"german": ["haus"]}}
""")


def test_every_stemmer_takes_any_token():
    tokens = ["a", "1990", "渡轮", "isn't", "ё", "c++", "😀"]
    stems = stem(dict.fromkeys(SNOWBALL.values(), tokens))
    assert [len(each) for each in stems.values()] == [len(tokens)] * len(SNOWBALL)


def test_an_arabic_stem_does_not_depend_on_the_words_before_it():
    words = ["بالمدرسة", "الكتاب", "يكتبون", "كتابهم", "كتبها", "كتبوا", "والطلاب", "مدرستي"]
    alone = [stem({"arabic": [word]})["arabic"][0] for word in words]
    assert stem({"arabic": words})["arabic"] == alone
    assert stem({"arabic": words[::-1]})["arabic"] == alone[::-1]
