"""The cache is never stale, keeps to its own files, and tidies up after itself."""

import os
import shutil
import time

import pytest

from salton.core import Corpus
from salton.core.errors import SourceError, StorageError
from salton.core.index import cache as caching
from salton.core.index import frequent_rows, manifest
from salton.core.index.cache import clear_caches, list_caches
from salton.core.progress import Cancelled, watch
from salton.core.sources import formats
from salton.core.sources.disk import listing

pytestmark = pytest.mark.usefixtures("cache")


@pytest.fixture
def logs(tmp_path):
    folder = tmp_path / "logs"
    folder.mkdir()
    (folder / "a.txt").write_text("ferry late")
    (folder / "b.txt").write_text("harbour shut")
    return folder


def texts(corpus):
    return [text for segment in corpus.index.segments for text in segment.texts]


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def interrupt(source):
    def give_up(_, done):
        if done:
            raise Cancelled

    with watch(report=give_up), pytest.raises(Cancelled):
        Corpus.open(source)


def test_an_unchanged_source_is_indexed_once_by_any_name(logs, monkeypatch):
    assert Corpus.open(logs).index.is_new
    monkeypatch.chdir(logs)
    stages = []
    with watch(report=lambda *stage: stages.append(stage)):
        assert not any(Corpus.open(name).index.is_new for name in (logs, ".", "../logs/"))
    assert stages == []


@pytest.mark.parametrize("name", ["", "a.txt", "*.txt"])
def test_an_edit_that_keeps_the_size_and_the_time_is_noticed(logs, name):
    file = logs / "a.txt"
    before = file.stat()
    for text in ("ferry gone", "ferry sunk", "ferry late"):
        file.write_text(text)
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
        assert texts(Corpus.open(logs / name))[0] == text


def test_added_renamed_and_removed_files_are_noticed(logs):
    def sources():
        segments = Corpus.open(logs).index.segments
        return [name for segment in segments for name in segment.table["source"].to_pylist()]

    assert sources() == ["a.txt", "b.txt"]
    (logs / "new").mkdir()
    (logs / "new/c.txt").write_text("tide high")
    assert sources() == ["a.txt", "b.txt", "new/c.txt"]
    (logs / "a.txt").rename(logs / "z.txt")
    assert sources() == ["b.txt", "new/c.txt", "z.txt"]
    (logs / "b.txt").unlink()
    assert sources() == ["new/c.txt", "z.txt"]


def test_an_edit_made_during_the_build_is_noticed_by_the_next(logs):
    def edit(stage, _):
        if stage == "Writing":
            (logs / "a.txt").write_text("ferry gone")

    with watch(report=edit):
        assert "ferry late" in texts(Corpus.open(logs))
    assert "ferry gone" in texts(Corpus.open(logs))


def test_an_emptied_source_is_not_answered_from_the_cache(logs):
    Corpus.open(logs)
    for file in logs.iterdir():
        file.write_text("\n")
    with pytest.raises(SourceError, match="no text"):
        Corpus.open(logs)


def test_each_set_of_options_has_its_own_index(news):
    plain = Corpus.open(news).summary
    assert Corpus.open(news, unit="article").summary.documents == plain.articles < plain.documents
    assert Corpus.open(news, text="title").summary.words < plain.words
    assert Corpus.open(news, language="de").summary.language == "de" != plain.language
    again = Corpus.open(news, unit="paragraph")
    assert (again.summary, again.index.is_new) == (plain, False)


@pytest.mark.parametrize("kept", [None, 0, 0.5, 0.999])
def test_a_truncated_or_missing_file_is_made_again(tmp_path, lines, answers, kept, monkeypatch):
    monkeypatch.setattr(frequent_rows, "WORTH_STORING", 1)
    source = tmp_path / "few.jsonl"
    source.write_bytes(b"".join(lines[:4]))
    corpus = Corpus.open(source)
    expected, folder = answers(corpus), corpus.index.folder
    files = names(folder)
    assert len(files) == 4, "a segment, the derived layer, stored rows and the manifest"
    for file in map(folder.joinpath, files):
        whole = file.read_bytes()
        file.unlink()
        if kept is not None:
            file.write_bytes(whole[: int(kept * len(whole))])
        corpus = Corpus.open(source)
        assert answers(corpus) == expected
        assert names(folder) == files


def test_only_the_owner_can_read_the_cache(logs, cache):
    def modes():
        return {(path.is_dir(), path.stat().st_mode & 0o777) for path in (cache, *cache.rglob("*"))}

    seen, umask = set(), os.umask(0)
    try:
        with watch(report=lambda *_: seen.update(modes())):
            Corpus.open(logs)
    finally:
        os.umask(umask)
    assert seen | modes() == {(True, 0o700), (False, 0o600)}


def test_sources_are_never_written(logs):
    def state():
        return {path: path.stat().st_ctime_ns for path in (logs, *logs.rglob("*"))}

    before = state()
    Corpus.open(logs)
    clear_caches()
    assert state() == before


def test_a_read_only_cache_serves_what_it_has_and_explains_the_rest(public, read_only, monkeypatch):
    monkeypatch.setenv("SALTON_CACHE_DIR", str(public / "cache"))
    Corpus.open(["ferry late"])
    with read_only():
        assert texts(Corpus.open(["ferry late"])) == ["ferry late"]
        with pytest.raises(StorageError, match=r"Permission denied\. Set SALTON_CACHE_DIR"):
            Corpus.open(["harbour shut"])
        with pytest.raises(StorageError, match="cannot be cleared: Permission denied"):
            clear_caches()


def test_a_file_in_place_of_the_cache_folder_is_explained_and_kept(logs, cache):
    cache.write_text("mine")
    with pytest.raises(StorageError, match="Set SALTON_CACHE_DIR"):
        Corpus.open(logs)
    assert clear_caches() == []
    assert cache.read_text() == "mine"


def test_a_cache_removed_during_a_build_gets_a_message(logs, cache):
    def remove(stage, _):
        if stage == "Writing":
            shutil.rmtree(cache)

    with watch(report=remove), pytest.raises(StorageError):
        Corpus.open(logs)
    assert texts(Corpus.open(logs)) == ["ferry late", "harbour shut"]


def test_a_cache_within_the_corpus_is_no_part_of_it(logs, monkeypatch):
    monkeypatch.setenv("SALTON_CACHE_DIR", str(logs / "deep/cache"))
    first, second = Corpus.open(logs), Corpus.open(logs)
    assert (first.summary.articles, first.summary.skipped, second.index.is_new) == (2, (), False)


def test_the_corpus_cannot_be_its_own_cache(logs, monkeypatch):
    monkeypatch.setenv("SALTON_CACHE_DIR", str(logs))
    with pytest.raises(StorageError, match="both the corpus and the cache"):
        Corpus.open(logs)
    assert names(logs) == ["a.txt", "b.txt"]
    assert Corpus.open(logs / "*.txt").summary.articles == 2


def test_the_list_gives_each_index_and_its_size(logs, news):
    folder = Corpus.open(logs).index.folder
    interrupt(news)
    listed = {entry.name: entry for entry in list_caches()}
    size = sum(file.stat().st_size for file in folder.iterdir())
    assert listed["logs"] == caching.CacheEntry("logs", str(logs), 2, size, str(folder))
    assert listed["(unfinished)"].bytes > 0


def test_clearing_leaves_nothing(logs, news, cache):
    Corpus.open(logs)
    interrupt(news)
    assert len(clear_caches()) == 2
    assert names(cache) == []


def test_clearing_spares_whatever_is_not_a_cached_index(logs, cache, tmp_path):
    corpus = Corpus.open(logs)
    corpus.save(cache / "saved")
    corpus.save(tmp_path / "linked")
    (cache / f"index-{'a' * 32}").symlink_to(tmp_path / "linked")
    theirs = [
        cache / "index-notes/a.pack",
        cache / "other.lock",
        cache / f"index-{'b' * 32}",
        cache / f"index-{'c' * 32}/thesis.txt",
        corpus.index.folder / "my.pack",
    ]
    for path in theirs:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    assert [entry.name for entry in clear_caches()] == ["logs"]
    assert {path.read_text() for path in theirs} == {"mine"}
    assert names(corpus.index.folder) == ["my.pack"]
    assert texts(Corpus.open(cache / "saved")) == texts(Corpus.open(tmp_path / "linked"))
    assert list_caches() == []


def test_text_that_left_the_source_leaves_the_cache(logs, cache):
    Corpus.open(logs, unit="article")
    Corpus.open(logs)
    (logs / "b.txt").unlink()
    folder = Corpus.open(logs).index.folder
    assert names(cache) == [folder.name]
    assert not any(b"harbour" in file.read_bytes() for file in folder.iterdir())


def test_the_indexes_of_a_removed_source_go_with_the_next_build(logs, cache):
    for name in ("", "a.txt", "*.txt"):
        Corpus.open(logs / name)
    assert len(list_caches()) == 3
    shutil.rmtree(logs)
    assert [Corpus.open(["tide"]).index.folder.name] == names(cache)


def test_a_new_release_rebuilds_and_removes_older_indexes(logs, cache, monkeypatch):
    Corpus.open(logs)
    Corpus.open(["tide"])
    for module in "cache", "index":
        monkeypatch.setattr(f"salton.core.index.{module}.BUILD", manifest.BUILD + 1)
    index = Corpus.open(logs).index
    assert index.is_new
    assert names(cache) == [index.folder.name]


def test_only_the_last_few_nameless_corpora_stay():
    folders = [Corpus.open([f"ferry {number}"]).index.folder for number in range(6)]
    assert len(list_caches()) == caching.KEPT_NAMELESS
    assert folders[-1].exists()


def test_an_abandoned_build_is_removed_in_the_end(news, logs, cache):
    interrupt(news)
    (abandoned,) = cache.iterdir()
    Corpus.open(logs)
    assert abandoned.exists()
    os.utime(abandoned, (0, time.time() - caching.RESUMABLE_SECONDS - 1))
    Corpus.open(["tide"])
    assert not abandoned.exists()


def test_an_unreadable_source_leaves_nothing_behind(tmp_path, cache):
    (tmp_path / "blank.txt").write_text("\n")
    with pytest.raises(SourceError):
        Corpus.open(tmp_path / "blank.txt")
    assert names(cache) == []


def test_files_skipped_for_want_of_a_reader_are_read_once_it_is_installed(logs, monkeypatch):
    pytest.importorskip("striprtf")
    (logs / "c.rtf").write_text(r"{\rtf1 fog lifted}")
    imported = formats._imported
    with monkeypatch.context() as patch:
        patch.setattr(listing, "find_spec", lambda name: None)
        patch.setattr(
            formats, "_imported", lambda name, extra: None if extra else imported(name, extra)
        )
        assert [each.source for each in Corpus.open(logs).summary.skipped] == ["c.rtf"]
    corpus = Corpus.open(logs)
    assert (corpus.summary.skipped, corpus.search("fog").matches) == ((), 1)
