import pytest

from salton.core import SaltonError
from salton.tui.cli import main

BOTH = [("a", "001", ""), ("b", "002", "")]


def listed(corpus):
    return [(each.tag, each.id, each.note) for each in corpus.tags().items]


@pytest.mark.parametrize(
    ("content", "name", "expected"),
    [
        (b"id,tag\n001,a\n002,b\n", None, BOTH),
        (b"\xef\xbb\xbf ID ;Tag\r\n\r\n001; a\r\n;\r\n002;b\r\n003;\r\n", None, BOTH),
        ("Label\tDoc ID\na\t1\nb\t2.0\n".encode("utf-16"), None, BOTH),
        (b"001,a\n002,b\n", None, BOTH),
        (b",id,verdict\n0,001,a\n1,002,b\n", None, BOTH),
        (b"id,a,b\n001,1,0\n002,,x\n", None, BOTH),
        (b'id,tags,Comment\n001,"a, b",hm\n', None, [("a", "001", "hm"), ("b", "001", "hm")]),
        (b"001\n002\n", "c", [("c", "001", ""), ("c", "002", "")]),
        (b"id\n001\n", "c", [("c", "001", "")]),
    ],
)
def test_tables_as_people_save_them(study, tmp_path, content, name, expected):
    (tmp_path / "coding.csv").write_bytes(content)
    corpus = study()
    corpus.import_tags(tmp_path / "coding.csv", name)
    assert listed(corpus) == expected


def test_unknown_ids_are_named(study, tmp_path):
    (tmp_path / "coding.csv").write_text("id,tag\n001,a\nx7,a\nx8,a\n")
    change = study().import_tags(tmp_path / "coding.csv")
    assert (change.added, change.unknown) == (1, ("x7", "x8"))
    assert "x7, x8" in change.notes[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [("id\n001\n", "no column named tag"), ("who,tag\nann,a\n", "such as 000")],
)
def test_a_table_that_cannot_be_used(study, tmp_path, content, message):
    (tmp_path / "coding.csv").write_text(content)
    with pytest.raises(SaltonError, match=message):
        study().import_tags(tmp_path / "coding.csv")


def test_the_commands_export_what_they_import(study, tmp_path, capsys):
    def run(command, *arguments):
        assert main([command, str(tmp_path / "study.toml"), *arguments]) == 0
        return capsys.readouterr().out

    assert "12 tags added" in run("tag", "=sea", "ferry", "--note", '+1, "sure"\nreally')
    run("tag", "whole", "--item", "004")
    stored = study().tag_store.path.read_text()
    exported = run("tags", "--format", "csv")
    assert "'=sea,\"'+1" in exported
    (tmp_path / "out.csv").write_text(exported)
    run("tag", "=sea", "--remove")
    run("tag", "whole", "--remove")
    assert "0 tags" in run("tags")
    run("tag", "--import", str(tmp_path / "out.csv"))
    assert study().tag_store.path.read_text() == stored
    assert "13 tags removed" in run("tag", "--undo")


def test_passages_that_are_imported_among_whole_articles_stay_passages(study, tmp_path, found):
    hits = study().search("id:001 -ferry").hits
    rows = "".join(f"{each.reference},a\n" for each in hits)
    (tmp_path / "coding.csv").write_text(f"reference,tag\n{rows}")
    study(unit="article").import_tags(tmp_path / "coding.csv")
    assert found(study(), "tag:a") == [("001", 1), ("001", 2)]
