import pytest

from salton.core import SaltonError
from salton.core.word_lists import read_words


@pytest.mark.parametrize(
    "content",
    [
        b"said\ncaf\xc3\xa9\nnew york\nmr*",
        "\ufeffsaid \r\n\r\n  café\r\nnew york\r\nmr*\r\n".encode(),
        "said\rcafé\rnew york\rmr*".encode("cp1252"),
        "said\r\ncafé\r\nnew york\r\nmr*".encode("utf-16"),
        "# My list\n#and, too\nsaid  # too common\ncafé | a place\nnew york\nmr*".encode(),
        "said, café; new york,\nmr*".encode(),
        "word,count\nsaid,9\ncafé,3\nnew york,2\nmr*,1\n".encode(),
        '"","x"\n"1","said"\n"2","café"\n"3","new york"\n"4","mr*"\n'.encode(),
        "said\t9\ncafé\t3\nnew york\t2\nmr*\t1\n".encode(),
        '[\n "said", "café",\n "new york", "mr*"\n]'.encode(),
        b'["said", "caf\\u00e9", "new york", "mr*"]',
        "['said', 'café', 'new york', 'mr*']".encode(),
    ],
)
def test_a_list_reads_alike_however_it_was_saved(tmp_path, content):
    (tmp_path / "stop.txt").write_bytes(content)
    assert read_words(tmp_path / "stop.txt") == ("said", "café", "new york", "mr*")


def test_words_on_one_line_and_hashtags(tmp_path):
    (tmp_path / "stop.txt").write_text("word said mr mrs dr\n#tbt\n")
    assert read_words(tmp_path / "stop.txt") == ("word", "said", "mr", "mrs", "dr", "#tbt")


def test_hide_takes_files_and_patterns(sample, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, second, *_ = (k.term for k in sample.keywords("economy").keywords if k.term.isalpha())
    (tmp_path / "stop.txt").write_text(f"{first.upper()}\n")
    expected = sample.keywords("economy", hide=[first])
    for given in ("stop.txt", tmp_path / "stop.txt", [tmp_path / "stop.txt"]):
        assert sample.keywords("economy", hide=given) == expected
    patterns = [f"{first[:2].upper()}*", f"*{second[-3:]}"]
    for keyword in sample.keywords("economy", 100, hide=patterns).keywords:
        words = [] if keyword.repeated else keyword.term.split()
        assert not any(w.startswith(first[:2]) or w.endswith(second[-3:]) for w in words)


def test_a_missing_or_binary_file_is_an_error(sample, tmp_path):
    with pytest.raises(SaltonError, match="Cannot read the list of words"):
        sample.keywords("economy", hide="no-such-list.txt")
    (tmp_path / "stop.xlsx").write_bytes(b"PK\3\4 and so on")
    with pytest.raises(SaltonError, match="as plain text"):
        read_words(tmp_path / "stop.xlsx")
