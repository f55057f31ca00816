import csv
import io


def test_similar_gives_its_reasons_in_every_format(salton):
    reference = salton("search", "sample", "flood", "--format", "json").json["hits"][0]["reference"]
    for example in ["flood"], ["--to", reference]:
        first = salton("similar", "sample", *example, "--format", "json").json["documents"][0]
        assert {"id", "title", "date", "text", "reference", "score", "terms"} <= first.keys()
        for format in "table", "markdown":
            out = salton("similar", "sample", *example, "--format", format).out
            assert f"score {first['score']:.2f}: {first['labels'][0]}" in out
        out = salton("similar", "sample", *example, "--format", "csv").out
        assert next(csv.DictReader(io.StringIO(out)))["terms"] == "; ".join(first["terms"])


def test_similar_takes_one_kind_of_example(salton):
    for arguments in [], ["flood", "--to", "2014-001@0"]:
        run = salton("similar", "sample", *arguments)
        assert run.code == 2
        assert "either a topic or" in run.err
    assert "is not a reference" in salton("similar", "sample", "--to", "flood").err


def test_the_tables_of_articles_lines_and_collocates(salton, write_corpus):
    texts = ["Slow ferry today.", "Slow ferry today.", "A slow ferry, a fast ferry.", "Rain " * 60]
    path = write_corpus(*({"id": f"a{n}", "text": text} for n, text in enumerate(texts)))
    assert "3 paragraphs in 3 articles" in salton("search", path, "ferry", "--articles").out
    folded = salton("context", path, "ferry", "--sort", "left", "--fold").out
    assert "4 occurrences in 3 documents" in folded
    assert "3 different lines" in folded
    assert folded.index("fast") < folded.index("Slow")
    assert "\nslow " in salton("collocates", path, "ferry", "--window", "1").out.lower()


def test_evidence_has_the_figures_by_occurrences(salton):
    assert "log-likelihood" in salton("keywords", "sample", "china", "-k", "3", "--evidence").out
