import pytest

RECORDS = [{"headline": "Ferry", "body": "The ferry was late again in the winter fog."}, "{broken"]


@pytest.fixture
def source(write_corpus, tmp_path, monkeypatch):
    monkeypatch.setenv("SALTON_CACHE_DIR", str(tmp_path / "cache"))
    return write_corpus(*RECORDS)


def test_index_says_what_it_read_and_skipped(salton, source):
    printed = salton("index", source, "--format", "json").json
    assert (printed["articles"], printed["documents"]) == (1, 1)
    assert "terms" in printed
    [skipped] = printed["skipped"]
    table = salton("index", source).out
    assert f"{skipped['source']}: " in table
    assert "Text: body" in table


def test_any_first_command_says_how_the_source_was_read(salton, source):
    first = salton("search", source, "ferry")
    assert "Text: body" in first.err
    assert "Skipped 1" in first.err
    assert salton("search", source, "ferry") == (0, first.out, "")


def test_a_saved_index_opens_with_the_source_gone(salton, source, tmp_path):
    assert salton("index", source, "--output", tmp_path / "saved").code == 0
    source.unlink()
    assert salton("search", tmp_path / "saved", "ferry", "--format", "json").json["matches"] == 1


def test_the_cache_is_listed_and_cleared(salton, source):
    salton("index", source)
    [entry] = salton("cache", "list", "--format", "json").json["caches"]
    assert entry["bytes"] > 0
    assert "corpus" in salton("cache", "list").out
    assert salton("cache", "clear").out.startswith("Removed 1 cache")
    assert salton("cache", "list", "--format", "json").json["caches"] == []
    assert source.exists()
