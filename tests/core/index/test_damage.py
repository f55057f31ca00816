"""No damaged byte of an index changes an answer silently."""

import shutil
from pathlib import Path
from random import Random

import pytest

from salton.core import Corpus
from salton.core.errors import StorageError
from salton.core.index import checksums
from salton.core.index.cache import clear_caches

pytestmark = pytest.mark.usefixtures("cache")


def damage(path, random):
    """Flip one bit or zero one block, in place. Returns the bytes that it had."""
    whole = path.read_bytes()
    data = bytearray(whole)
    while data == whole:
        at = random.randrange(len(data))
        if random.random() < 0.5:
            data[at] ^= 1 << random.randrange(8)
        else:
            data[at : at + 512] = bytes(len(data[at : at + 512]))
    with path.open("r+b") as file:
        file.write(data)
    return whole


@pytest.fixture(params=["small", "large"])
def size(request, monkeypatch):
    """A large file's state is remembered, and a small one is verified each time."""
    monkeypatch.setattr("salton.core.index.frequent_rows.WORTH_STORING", 1)
    if request.param == "large":
        monkeypatch.setattr(checksums, "ALWAYS_VERIFIED", 0)


@pytest.mark.usefixtures("size")
def test_a_damaged_saved_index_gets_its_message(news, tmp_path):
    Corpus.open(news).save(saved := tmp_path / "saved")
    random, files = Random(0), sorted(saved.iterdir())
    for path in files * 8:
        whole = damage(path, random)
        with pytest.raises(StorageError, match="Copy it again"):
            Corpus.open(saved)
        path.write_bytes(whole)
    assert Corpus.open(saved).summary.articles == 80


@pytest.mark.usefixtures("size")
@pytest.mark.parametrize("kind", ["segment", "derived", "rows", "salton-index"])
def test_a_damaged_cache_is_rebuilt(news, cache, answers, kind):
    corpus = Corpus.open(news)
    expected = answers(corpus)
    damage(path := next(cache.glob(f"*/{kind}*")), Random(1))
    damaged = path.read_bytes()
    corpus = Corpus.open(news)
    assert answers(corpus) == expected
    assert path.read_bytes() != damaged


def test_a_large_file_is_verified_once_for_each_state(news, cache, tmp_path, monkeypatch):
    monkeypatch.setattr(checksums, "ALWAYS_VERIFIED", 0)
    Corpus.open(news).save(tmp_path / "saved")
    copy, verified, xxh3_128 = (
        shutil.copytree(tmp_path / "saved", tmp_path / "copy"),
        [],
        checksums.xxh3_128,
    )
    monkeypatch.setattr(checksums, "xxh3_128", lambda: verified.append(1) or xxh3_128())
    for corpus in news, tmp_path / "saved", copy, copy:
        Corpus.open(corpus)
    assert len(verified) == len(list(copy.glob("*.pack")))
    clear_caches()
    assert list(cache.iterdir()) == []


def test_damage_to_format_1_s_text_is_noticed(tmp_path):
    copy = shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "old")
    path = next(each for each in copy.glob("segment-*") if b"night ferry" in each.read_bytes())
    path.write_bytes(path.read_bytes().replace(b"night ferry", b"light ferry"))
    with pytest.raises(StorageError, match="Copy it again"):
        Corpus.open(copy)
