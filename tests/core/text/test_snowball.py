"""Each check has a new process, since what matters is what has been imported."""

import subprocess
import sys

STEM = """
import sys
from salton.core.text.snowball import stemmer
finders = list(sys.meta_path)
assert stemmer("english").stem("economies") == "economi"
assert sys.meta_path == finders
"""


def run(program):
    subprocess.run([sys.executable, "-c", program], check=True)


def test_stemming_loads_no_heavy_package_and_leaves_nltk_whole():
    run(f"""{STEM}
assert not {{"scipy", "sklearn", "pandas"}} & set(sys.modules)
import nltk
assert 0 < nltk.BigramAssocMeasures.fisher(2, (4, 5), 20) < 1  # which needs SciPy
assert stemmer("german").stem("häuser") == "haus"
""")


def test_a_program_s_own_nltk_is_left_alone():
    run(f"import nltk{STEM}assert sys.modules['nltk'] is nltk")
