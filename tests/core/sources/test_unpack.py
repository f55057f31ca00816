import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pyarrow as pa
import pytest

from salton.core.errors import SourceError
from salton.core.sources import limits

TEXTS = [f"message number {number * 7919}" for number in range(3000)]
CSV = "\n".join(["text", *TEXTS, ""]).encode()
CODECS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zst": lambda data: pa.compress(data, "zstd", asbytes=True),
}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


@pytest.mark.parametrize("suffix", CODECS)
def test_a_compressed_file_reads_like_the_plain_one(read, write, suffix):
    joined = CODECS[suffix](CSV[:1000]) + CODECS[suffix](CSV[1000:])
    assert read(write(f"a.csv.{suffix}", joined))["text"] == TEXTS


@pytest.mark.parametrize("suffix", CODECS)
def test_a_file_that_is_cut_at_its_start_is_refused(read, write, suffix):
    with pytest.raises(SourceError, match="damaged or cut short"):
        read(write(f"a.csv.{suffix}", CODECS[suffix](CSV)[:14]))


def test_a_download_that_stopped_gives_its_whole_rows_and_says_so(read, write):
    reading = read(write("a.csv.gz", gzip.compress(CSV)[:5000]))
    assert len(reading.articles) > 500
    assert reading["text"] == TEXTS[: len(reading.articles)]
    assert reading.skipped == {"a.csv.gz": "read only in part: damaged or cut short"}


@pytest.mark.parametrize(("name", "pack"), [("all.zip", zipped), ("all.tar.gz", tarred)])
def test_an_archive_reads_like_a_folder(read, write, tmp_path, name, pack):
    files = {
        "../up.txt": b"climbs nowhere",
        "__MACOSX/sea/._a.txt": b"\0\5",
        "photo.png": b"\x89PNG",
        "sea/a.txt": b"ferry late",
        "sea/b.txt.gz": gzip.compress(b"port shut"),
    }
    reading = read(write(name, pack(files)))
    assert reading["id"] == ["up.txt", "sea/a.txt", "sea/b.txt.gz"]
    assert reading["folder"] == [None, "sea", "sea"]
    assert list(reading.skipped) == ["photo.png"]
    assert read(tmp_path)["id"][1] == f"{name}/sea/a.txt"
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_damaged_member_costs_no_other(read, write):
    data = bytearray(zipped({"a.txt": "ferry late " * 9, "b.txt": "port shut"}))
    data[40] ^= 0xFF
    reading = read(write("all.zip", bytes(data)))
    assert (reading["text"], list(reading.skipped)) == (["port shut"], ["a.txt"])


@pytest.mark.parametrize("name", ["bomb.jsonl.gz", "bomb.zip", "bomb.docx", "bomb.xlsx"])
def test_expansion_has_a_limit(read, write, monkeypatch, name):
    if name.endswith("docx"):
        pytest.importorskip("docx")
    monkeypatch.setattr(limits, "ARTICLE_BYTES", 100_000)
    lines = b'{"text": "a"}\n' * 500_000
    bomb = gzip.compress(lines) if name.endswith("gz") else zipped({"a.jsonl": lines})
    with pytest.raises(SourceError, match="200 times its size"):
        read(write(name, bomb))


def test_nesting_has_a_limit(read, write):
    data = b"ferry late"
    for _ in range(limits.ARCHIVE_DEPTH + 1):
        data = gzip.compress(data)
    with pytest.raises(SourceError, match="packed more than 4 deep"):
        read(write("a.txt.gz", data))


def test_a_name_in_utf8_needs_no_flag(read, write):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        writer.writestr("xxtxx.txt", "ferry late")
    data = archive.getvalue().replace(b"xxtxx", "été".encode())
    assert read(write("a.zip", data))["id"] == ["été.txt"]


def test_zstd_with_a_long_window(read, write):
    line = b'{"body": "ferry late"}\n'
    # By hand, since a compressor would claim the 2 GB: a frame's header, and one raw block.
    header = b"\x28\xb5\x2f\xfd\x00" + bytes([(31 - 10) << 3])
    block = (len(line) << 3 | 1).to_bytes(3, "little") + line
    assert read(write("a.jsonl.zst", header + block))["text"] == ["ferry late"]
