import pytest

pytest.importorskip("trafilatura")

PARAGRAPHS = [f"Crossing {n} was late in the fog, and the passengers waited." for n in range(2500)]


def page(head="", body="", count=8):
    prose = "".join(f"<p>{each}</p>" for each in PARAGRAPHS[:count])
    return f"<html><head><title>Late</title>{head}</head><body>{body}{prose}</body></html>"


@pytest.mark.parametrize("tag", ["font size=2", "div", "b><o:p"])
@pytest.mark.parametrize("count", [300, 2500])
def test_tags_that_are_never_closed_lose_nothing(read, write, tag, count):
    source = page(body="<nav>Home</nav>", count=count).replace("<p>", f"<{tag}><p>")
    assert read(write("a.html", source))["text"] == ["\n\n".join(PARAGRAPHS[:count])]


def test_text_after_the_closing_tag_is_read(read, write):
    source = page() + "<p>The port opened again on Friday.</p>"
    assert read(write("a.html", source))["text"][0].endswith("on Friday.")


@pytest.mark.parametrize(
    ("head", "body", "date"),
    [
        ('<meta property="article:published_time" content="1987-10-19">', "", "1987-10-19"),
        (
            '<script type="application/ld+json">{"datePublished":"2003-04-05"}</script>',
            "",
            "2003-04-05",
        ),
        ("", '<time datetime="1964-04-05">Sunday</time>', "1964-04-05"),
        ("", '<p class="post-date">5 April 2003</p>', "2003-04-05"),
        ("", "<p>Published: 2003-04-05</p>", "2003-04-05"),
        ("", "<p>On 2003-04-05 the ferry was late.</p>", None),
        ("", "<footer>Copyright 2003</footer>", None),
    ],
)
def test_only_a_stated_date_is_taken(read, write, head, body, date):
    assert read(write("a.html", page(head, body)))["date"] == [date]


def test_a_label_of_utf16_means_utf8(read, write):
    source = page('<meta charset="utf-16">', "<p>The café was shut.</p>")
    assert "café" in read(write("a.html", source))["text"][0]
