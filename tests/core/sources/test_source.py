import gzip
import io
import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from salton.core.errors import SourceError
from salton.core.sources.source import locate


@pytest.fixture
def folder(write, tmp_path):
    write("news/a.txt", "ferry late")
    write("news/sea/b.txt", "port shut")
    write("news/sea/deep/c.md", "tide high")
    return tmp_path / "news"


def names(corpus):
    return [entry.name for entry in locate(corpus).entries()]


def test_a_source_opens_again_from_any_folder(folder, monkeypatch):
    monkeypatch.chdir(folder)
    sources = [locate(corpus) for corpus in (".", "sea/../a.txt", "*/*.txt", "sample")]
    monkeypatch.chdir("/")
    assert [source.name for source in sources] == ["news", "a.txt", "news/*/*.txt", "sample"]
    assert [locate(source.argument) for source in sources] == sources


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("*.txt", ["a.txt"]),
        ("**/*.txt", ["a.txt", "sea/b.txt"]),
        ("s?a/*/*", ["sea/deep/c.md"]),
        ("s*", ["sea/b.txt", "sea/deep/c.md"]),
    ],
)
def test_globs(folder, pattern, expected):
    assert names(folder / pattern) == expected


def test_brackets_in_a_real_name_are_not_a_glob(write, tmp_path):
    path = write("[old]/a[1].txt", "ferry late")
    assert names(path) == names(tmp_path / "[old]" / "*.txt") == ["a[1].txt"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("nowhere", "no file or folder named"),
        ("*.csv", "No files match"),
        ("empty.txt", "is empty"),
        ("hollow", "holds no files"),
    ],
)
def test_a_missing_or_empty_corpus_gets_one_message(write, tmp_path, name, message):
    write("empty.txt", "")
    write("hollow/.hidden", "x")
    with pytest.raises(SourceError, match=message):
        locate(tmp_path / name)


def test_hidden_files_link_loops_and_the_cache_are_passed_over(folder, write, monkeypatch):
    for name in ("._a.txt", ".git/config", "~$draft.docx", "cache/index.json", "../private.txt"):
        write(f"news/{name}", "x")
    monkeypatch.setenv("SALTON_CACHE_DIR", str(folder / "cache"))
    (folder / "sea" / "up").symlink_to(folder)
    (folder / "above").symlink_to(folder.parent)
    (folder / "alias").symlink_to(folder / "sea")
    assert names(folder) == ["a.txt", "sea/b.txt", "sea/deep/c.md"]


def test_files_and_folders_come_in_one_order_of_name(write, tmp_path):
    expected = ["a/b/c.txt", "a/d.txt", "a.txt", "b/a.txt", "c.txt"]
    for name in reversed(expected):
        write(name, "x")
    assert names(tmp_path) == expected


def edit_in_place(folder):
    before = (folder / "a.txt").stat()
    (folder / "a.txt").write_text("ferry lost")
    os.utime(folder / "a.txt", ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize(
    "change",
    [
        edit_in_place,
        lambda folder: (folder / "sea" / "new.txt").write_text("x"),
        lambda folder: (folder / "a.txt").rename(folder / "a2.txt"),
        lambda folder: (folder / "a.txt").unlink(),
        lambda folder: (folder / "z.txt").write_text("x"),
        lambda folder: (folder / "sea" / "deep" / "c.md").unlink(),
        lambda folder: folder.rename(folder.with_name("gone")),
    ],
)
@pytest.mark.parametrize("group", [1, 500])
def test_every_change_is_noticed(folder, monkeypatch, change, group):
    monkeypatch.setattr("salton.core.sources.disk.listing._GROUP_FILES", group)
    source = locate(folder)
    stamp = json.loads(json.dumps(source.stamp()))
    assert locate(folder).unchanged_since(stamp)
    change(folder)
    assert not source.unchanged_since(stamp)


def test_an_edit_within_one_tick_of_a_coarse_clock_is_noticed(folder, monkeypatch):
    path = folder / "a.txt"
    source, status = locate(path), path.stat()
    frozen = SimpleNamespace(
        st_mode=status.st_mode, st_size=10, st_ino=1, st_mtime_ns=0, st_ctime_ns=2 * 10**9
    )
    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", lambda path, **_: frozen)
        patch.setattr("time.time_ns", lambda: 3 * 10**9)
        stamp = source.stamp()
        before = source.unchanged_since(stamp)
        path.write_text("ferry lost")
        after = source.unchanged_since(stamp)
    assert (before, after) == (True, False)


@pytest.mark.parametrize(
    "data",
    [
        b'{"text": "ferry late"}\n{"text": "port shut"}\n',
        b'["ferry late", "port shut"]',
        b"id,text\n1,ferry late\n2,port shut\n",
        b"text\nferry late\nport shut\n",
        "id\ttext\r\n1\tferry late\r\n2\tport shut\r\n".encode("utf-16"),
        gzip.compress(b"id;text\n1;ferry late\n2;port shut\n", mtime=0),
    ],
)
def test_the_format_of_standard_input_is_recognised(read, monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert read("-")["text"] == ["ferry late", "port shut"]


@pytest.mark.parametrize(
    "text", ["Late, again.\nShut, too.", "[1] A note\n[2] Another", "1.\tFirst\n2.\tSecond"]
)
def test_piped_prose_is_one_article(read, monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert read("-")["text"] == [text]


def test_checking_a_source_imports_no_reader(folder):
    script = (
        "import sys; from salton.core.sources.source import locate;"
        "source = locate(sys.argv[1]); assert source.unchanged_since(source.stamp());"
        "assert not {'pyarrow', 'pandas', 'chardet'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, folder], check=False).returncode == 0
