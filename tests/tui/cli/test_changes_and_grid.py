import pytest


def test_changes_as_json_and_as_a_table_that_fits(salton, sotu):
    first = salton("changes", "sotu", "--limit", 3, "--format", "json").json["changes"][0]
    assert {"term", "kind", "first_seen", "shares"} < first.keys()
    table = salton("changes", "sotu").out
    assert first["label"] in table
    assert max(map(len, table.splitlines())) <= 80
    assert "date:1940s against date:" in salton("changes", "sotu", "--period", "date:1940s").out


@pytest.mark.parametrize("arguments", [["economy", "--by", "year"], ["--by", "section"]])
def test_the_grid_as_json_and_as_a_table_that_fits(salton, sample, arguments):
    groups = salton("keywords", "sample", *arguments, "--format", "json").json["groups"]
    assert {"label", "query", "keywords"} < groups[0].keys()
    table = salton("keywords", "sample", *arguments).out
    assert groups[0]["label"] in table
    assert max(map(len, table.splitlines())) <= 80


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([], "then a topic"), (["--by", "year", "--evidence"], "cannot go with --by")],
)
def test_keywords_say_what_is_missing_or_out_of_place(salton, arguments, message):
    done = salton("keywords", "sample", *arguments)
    assert done.code == 2
    assert message in done.err
