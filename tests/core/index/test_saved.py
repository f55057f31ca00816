"""Saved indexes: users' data, which must open anywhere and in every later release."""

import json
import shutil

import pytest

from salton.core import Corpus
from salton.core.errors import SaltonError, StorageError
from salton.core.folders import MANIFEST_NAME
from salton.core.index.manifest import FORMAT
from salton.core.progress import Cancelled, watch

pytestmark = pytest.mark.usefixtures("cache")


@pytest.fixture
def saved(news, tmp_path):
    Corpus.open(news).save(tmp_path / "saved")
    return tmp_path / "saved"


def state(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def edit_manifest(folder, **changes):
    path = folder / MANIFEST_NAME
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_it_opens_elsewhere_read_only_with_sources_and_cache_gone(
    news, saved, cache, public, read_only, answers
):
    expected = answers(Corpus.open(news))
    moved = shutil.move(saved, public / "moved")
    news.unlink()
    shutil.rmtree(cache)
    with read_only():
        corpus = Corpus.open(moved)
        assert answers(corpus) == expected
    assert corpus.argument == str(moved.resolve())
    assert not cache.exists()


def test_the_command_line_writes_and_opens_it(news, tmp_path, start):
    expected = Corpus.open(news).search("bank").matches
    assert start("index", news, "--output", "far/away", cwd=tmp_path).wait() == 0
    news.unlink()
    out, _ = start("search", "far/away", "bank", "--format", "json", cwd=tmp_path).communicate()
    assert json.loads(out)["matches"] == expected


def test_using_it_writes_nothing(news, tmp_path, answers, monkeypatch):
    monkeypatch.setattr("salton.core.index.frequent_rows.WORTH_STORING", 1)
    Corpus.open(news).save(tmp_path / "saved")
    before = state(tmp_path / "saved")
    corpus = Corpus.open(tmp_path / "saved")
    assert corpus.index.frequent_rows
    answers(corpus)
    assert state(tmp_path / "saved") == before


@pytest.mark.parametrize("name", ["", "*.txt", "2011-001.txt"])
def test_it_holds_no_path_of_the_builder(notes, tmp_path, name):
    (notes / "broken.txt").symlink_to(tmp_path / "nowhere")
    Corpus.open(notes / name).save(tmp_path / "saved")
    assert tmp_path.name.encode() not in b"".join(state(tmp_path / "saved").values())


def test_only_its_owner_can_read_it(saved):
    assert {path.stat().st_mode & 0o077 for path in (saved, *saved.iterdir())} == {0}


def test_options_were_fixed_when_it_was_built(news, tmp_path):
    saved = tmp_path / "saved"
    Corpus.open(news, unit="article", text="text").save(saved)
    assert Corpus.open(saved).summary.unit == "article"
    assert Corpus.open(saved, unit="article", text="text", language="en").summary.documents == 80
    for option, value in {"unit": "paragraph", "text": "title", "language": "de"}.items():
        with pytest.raises(SaltonError, match=f"--{option} was fixed"):
            Corpus.open(saved, **{option: value})


def test_each_file_cut_short_or_missing_gets_a_message(saved):
    for name, whole in state(saved).items():
        (saved / name).write_bytes(whole[:-1])
        with pytest.raises(StorageError, match="Copy it again"):
            Corpus.open(saved)
        (saved / name).write_bytes(whole)
    next(saved.glob("segment-*")).unlink()
    with pytest.raises(StorageError, match="Copy it again"):
        Corpus.open(saved)


@pytest.mark.parametrize("change", [{"derived": 7}, {"origin": None}, {"segments": ["../a.pack"]}])
def test_a_damaged_manifest_gets_a_message(saved, change):
    edit_manifest(saved, **change)
    with pytest.raises(StorageError, match="Copy it again"):
        Corpus.open(saved)


def test_a_later_format_is_neither_guessed_at_nor_replaced(news, saved):
    edit_manifest(saved, format=FORMAT + 1)
    with pytest.raises(StorageError, match="Upgrade"):
        Corpus.open(saved)
    with pytest.raises(StorageError, match="later release"):
        Corpus.open(news).save(saved)


def test_saving_again_replaces_the_index_and_nothing_else(news, saved, lines):
    earlier = Corpus.open(saved)
    (saved / "README").write_text("mine")
    news.write_bytes(b"".join(lines[100:105]))
    Corpus.open(news).save(saved)
    later = Corpus.open(saved)
    assert (earlier.summary.articles, later.summary.articles) == (80, 5)
    assert set(state(saved)) - later.index.manifest.files == {"README"}


def test_it_can_be_saved_over_itself(saved):
    before = state(saved)
    Corpus.open(saved).save(saved)
    assert state(saved) == before


def test_a_failed_save_leaves_the_earlier_index(news, saved, lines):
    before = state(saved)
    news.write_bytes(b"".join(lines[100:150]))
    corpus = Corpus.open(news)
    with watch(cancelled=lambda: len(state(saved)) > len(before)), pytest.raises(Cancelled):
        corpus.save(saved)
    assert state(saved) == before


def test_a_killed_save_can_be_repeated(news, saved):
    before = state(saved)
    (saved / MANIFEST_NAME).rename(saved / ".salton-abc.partial")
    Corpus.open(news).save(saved)
    assert state(saved) == before


def test_other_files_and_other_indexes_are_not_overwritten(news, notes, saved):
    corpus, before = Corpus.open(notes), (state(notes), state(saved), news.read_bytes())
    refusals = {notes: "holds other files", saved: "index of news.jsonl", news: "cannot be saved"}
    for place, message in refusals.items():
        with pytest.raises(StorageError, match=message):
            corpus.save(place)
    assert (state(notes), state(saved), news.read_bytes()) == before


def test_an_empty_folder_is_filled_where_it_stands(news, tmp_path, monkeypatch):
    """It may be a mount point, or the shell's own folder."""
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    Corpus.open(news).save(".")
    assert Corpus.open(".").summary.articles == 80


@pytest.mark.parametrize("place", ["saved", "deeper/still"])
@pytest.mark.parametrize("pattern", ["", "**/*"])
def test_one_within_its_corpus_is_no_part_of_it(notes, place, pattern):
    corpus = Corpus.open(notes / pattern)
    corpus.save(notes / place)
    again = Corpus.open(notes / pattern)
    assert again.summary.articles == corpus.summary.articles
    assert [each.source for each in again.summary.skipped] == [place]


@pytest.mark.parametrize("kept", [0, 5])
def test_another_corpus_of_the_same_name_does_not_replace_it(news, saved, lines, tmp_path, kept):
    (other := tmp_path / "other" / news.name).parent.mkdir()
    other.write_bytes(b"".join(lines[:kept] + lines[100:105]))
    before = state(saved)
    with pytest.raises(StorageError, match=r"another corpus named news\.jsonl"):
        Corpus.open(other).save(saved)
    assert state(saved) == before


def test_its_corpus_replaces_it_after_moving_and_growing(news, saved, lines):
    moved = news.rename(news.with_name("renamed.jsonl"))
    moved.write_bytes(b"".join(lines[:90]))
    Corpus.open(moved).save(saved)
    assert Corpus.open(saved).summary.articles == 90
