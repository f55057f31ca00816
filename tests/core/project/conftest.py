import pytest

from salton.core import Corpus

STUDY = """\
# Harbour study
sources = ["letters/", "calls.csv"]  # relative to this file

[words]
hide = ["skipper", "cap*"]  # titles
merge = { quay = "pier" }

[values.team]
Deck = "crew"

# Agreed in March.
[concepts]
weather = 'fog OR "high tide"'
delay = "concept:weather OR strike"
"""


@pytest.fixture
def folder(tmp_path):
    """Two small sources: a folder of letters and a table of calls."""
    folder = tmp_path / "study"
    (folder / "letters").mkdir(parents=True)
    for number in range(24):
        subject = [
            "Fog, captain, capstan, skipper, siren",
            "Strike, wage, pier",
            "Cargo, crane, quay",
        ][number % 3]
        (folder / "letters" / f"{number}.txt").write_text(f"{subject}, note{number}x.")
    rows = [
        f'{n},{["Deck", "crew", "office"][n % 3]},"{["High tide, siren", "Ferry, pilot"][n % 2]}, '
        f'call{n}x, and so on"'
        for n in range(18)
    ]
    (folder / "calls.csv").write_text("\n".join(["id,team,text", *rows]))
    return folder


@pytest.fixture
def write(folder):
    def write(text=STUDY, name="study.toml"):
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return folder / name

    return write


@pytest.fixture
def study(write):
    return Corpus.open(write())
