import csv
import io


def test_a_themes_count_is_that_of_its_query(salton):
    found = salton("themes", "sample", "-n", 4, "--format", "json").json
    themes = found["themes"]
    assert [each["number"] for each in themes] == [1, 2, 3, 4]
    assert sum(each["documents"] for each in themes) + found["unassigned"] == found["matches"]
    for theme in themes:
        assert {"term", "weight"} <= theme["terms"][0].keys()
        search = salton("search", "sample", theme["query"], "--format", "json").json
        assert search["matches"] == theme["documents"]


def test_the_table_shows_shares_stability_and_what_is_unassigned(salton):
    first = salton("themes", "sample", "--evidence", "--format", "json").json["themes"][0]
    lines = salton("themes", "sample", "--evidence").out.splitlines()
    (line,) = (each for each in lines if each.split()[:2] == ["1", f"{first['documents']:,}"])
    assert f"{first['share']:.1%}" in line and f"{first['stability']:.0%}" in line
    assert first["terms"][0]["label"] in line and lines[-1].endswith("unassigned")


def test_assignments_list_each_article_with_its_fields_in_every_format(salton):
    found = salton("themes", "sample", "--assignments", "--format", "json").json
    articles = salton("index", "sample", "--format", "json").json["articles"]
    assert len(found["themes"]) == 8 and len(found["assignments"]) == articles
    text = salton("themes", "sample", "--assignments", "--format", "csv").out
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [(row["id"], row["theme"], row["section"]) for row in rows] == [
        (each["id"], str(each["theme"] or ""), each["section"]) for each in found["assignments"]
    ]
    for format in ("table", "markdown"):
        assert rows[-1]["id"] in salton("themes", "sample", "--assignments", "--format", format).out


def test_typical_documents_are_of_their_theme(salton):
    def references(*arguments):
        found = salton(*arguments, "--limit", "all", "--format", "json").json
        return {each["reference"] for each in found.get("documents") or found["hits"]}

    typical = references("documents", "sample", "--theme", 2)
    assert typical and typical <= references("search", "sample", "theme:2")
    assert salton("documents", "sample", "--theme", 2, "--outliers").code == 2
