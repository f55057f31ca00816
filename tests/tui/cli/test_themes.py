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


def test_the_grid_has_a_row_for_each_group(salton):
    found = salton("themes", "sample", "--by", "year", "-n", 3, "--format", "json").json
    assert [each["label"] for each in found["groups"]] == [str(y) for y in range(2011, 2021)]
    last = salton("themes", "sample", "--by", "year", "-n", 3).out.splitlines()[-1].split()
    assert last[2:] == [f"{share:.0%}" for share in found["groups"][-1]["shares"]]
    assert "--by year" in found["command"]


def test_the_map_marks_the_themes_and_scripts_keep_their_components(salton):
    themed = salton("map", "sample", "--themes", "--format", "json").json
    picture = salton("map", "sample").out
    assert all(f" {t['number']} {t['terms'][0]['label']}" in picture for t in themed["themes"])
    assert "--themes" in themed["command"] and "theme" in themed["points"][0]
    assert len(salton("map", "sample", "--format", "json").json["axes"]) == 2
    assert "x: " in salton("map", "sample", "-x", 1).out
    assert salton("map", "sample", "--themes", "-x", 2).code == 2
