import pytest


def test_front_matter_gives_the_title_the_date_and_fields(read, write):
    note = "---\ntitle: Late\ndate: 1998-03-03\ntags: [sea, no]\nslug: late-1\n---\n"
    path = write("a.md", note + "See [the log](https://example.org/log).\n")
    assert read(path).content == [
        {
            "text": "See the log.",
            "id": "a.md",
            "title": "Late",
            "date": "1998-03-03",
            "tags": ["sea", "no"],
            "slug": "late-1",
        }
    ]
    assert read(path, id="slug")["id"] == ["late-1"]


@pytest.mark.parametrize("text", ["---\nJust a rule.\n---\nMore.", "---\na: [\n---\nMore."])
def test_what_only_looks_like_front_matter_is_text(read, write, text):
    assert read(write("a.md", text))["text"] == [text[4:].replace("---", "")]


def test_a_first_heading_is_the_title(read, write):
    assert read(write("a.md", "# Late again\n\nThe ferry."))["title"] == ["Late again"]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Plain prose,\nwrapped.\n\n- one\n- two\n\n7. Seven", None),
        ("If a < b and 2 * 3 * 4 > c, snake_case_name and <XON> stay.", None),
        ("## In*fla*tion __rose__ ~~fell~~ \\*", "Inflation rose fell *"),
        (
            "[log][1] ![A map](a_(1).png) <http://a.org>\n\n[1]: http://b.org",
            "log A map http://a.org",
        ),
        ("He said:\n\n> It is\n> late.\n>\n> > Very.", "He said:\n\nIt is\nlate.\n\nVery."),
        ("A<br>b <span class='c'>&amp; d</span><!-- e -->\n\n<div>f</div>", "A\nb & d\n\nf"),
        ("Run `a *b*`:\n\n```r\nx <- 1\n```\nDone.", "Run a *b*:\n\nx <- 1\n\nDone."),
        ("| Boat | Fare |\n|---|--:|\n| *Tern* | 5 |\n\nEnd.", "Boat | Fare\nTern | 5\n\nEnd."),
    ],
)
def test_markdown_reads_as_it_is_rendered(read, write, source, text):
    assert read(write("a.md", source))["text"] == [text or source]


def test_text_too_deep_to_render_is_not_dropped_silently(read, write, tmp_path):
    write("a.md", "Hello.\n\n" + ">" * 200 + " deep")
    assert "nested" in read(tmp_path).skipped["a.md"]


def test_front_matter_may_be_toml(read, write):
    path = write("a.md", '+++\ntitle = "Late"\ndate = 1998-03-03\ntags = ["sea"]\n+++\nBy an hour.')
    assert read(path).content == [
        {
            "text": "By an hour.",
            "id": "a.md",
            "title": "Late",
            "date": "1998-03-03",
            "tags": ["sea"],
        }
    ]
