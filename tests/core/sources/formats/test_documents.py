import sys
from io import BytesIO

import pytest

from salton.core.errors import SourceError
from salton.core.sources import formats

FIRST = "The ferry to the outer islands left two hours late on Tuesday, after a storm in the night."
SECOND = "Passengers waited in the café, which had opened early, and nobody asked for a refund."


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
    assert read(write("a.md", text))["text"] == [text]


def test_a_first_heading_is_the_title(read, write):
    assert read(write("a.md", "# Late again\n\nThe ferry."))["title"] == ["Late again"]


def test_dates_in_file_names(read, write, tmp_path):
    write("1998-03-04-ferry.txt", "late")
    write("speech_51_1996.txt", "shut")
    assert read(tmp_path)["date"] == ["1998-03-04", None]
    assert read(tmp_path, date="filename")["date"] == ["1998-03-04", "1996"]


@pytest.mark.parametrize("repeats", [1, 5])
def test_a_page_loses_its_menus(read, write, repeats):
    pytest.importorskip("trafilatura")
    paragraphs = [f"{text} ({n})" for n in range(repeats) for text in (FIRST, SECOND)]
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    body = body.replace(", ", ",\n").replace("ferry", "<b>ferry</b>")
    page = (
        '<html><head><meta charset="iso-8859-15"><title>Late</title><script>var x</script></head>'
        f'<body><nav><a href="/">Home</a> <a href="/a">About</a></nav>{body}</body></html>'
    )
    reading = read(write("a.html", page.encode("iso-8859-15")))
    assert reading["text"] == ["\n\n".join(paragraphs)]
    assert reading["title"] == ["Late"]


def test_a_fragment_of_a_page_is_read(read, write):
    pytest.importorskip("trafilatura")
    assert read(write("a.html", "<p>Ferry late.</p>"))["text"] == ["Ferry late."]


def test_a_word_document_gives_paragraphs_tables_and_tracked_insertions(read, write):
    docx = pytest.importorskip("docx")
    document, file = docx.Document(), BytesIO()
    paragraph = document.add_paragraph("The ferry ")
    for change, words in (("w:ins", "was late."), ("w:moveFrom", "sank.")):
        tracked = docx.oxml.OxmlElement(change)
        tracked.append(paragraph.add_run(words)._r)
        paragraph._p.append(tracked)
    document.add_table(1, 1).cell(0, 0).text = "In a cell."
    document.add_paragraph(SECOND)
    document.save(file)
    expected = f"The ferry was late.\n\nIn a cell.\n\n{SECOND}"
    assert read(write("a.docx", file.getvalue()))["text"] == [expected]


def pdf(*pages):
    """Each page is a list of lines with their heights."""
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>"
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        drawn = "".join(f"BT /F 10 Tf 50 {height} Td ({line}) Tj ET\n" for height, line in lines)
        box = f"/MediaBox[0 0 600 800]/Resources{font}/Contents {len(objects) + 2} 0 R"
        objects.append(f"<</Type/Page/Parent 2 0 R{box}>>")
        objects.append(f"<</Length {len(drawn)}>>\nstream\n{drawn}endstream")
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n"


def test_a_pdf_gives_paragraphs_not_lines(read, write):
    pytest.importorskip("pypdfium2")
    first = [
        (700, "The ferry left late, and its pas-"),
        (688, "sengers waited on the cold quay."),
        (676, "Nobody asked for any money back."),
        (650, "The port was shut for a day, and"),
    ]
    assert read(write("a.pdf", pdf(first, [(700, "opened on Friday.")])))["text"] == [
        "The ferry left late, and its passengers waited on the cold quay. "
        "Nobody asked for any money back.\n\n"
        "The port was shut for a day, and opened on Friday."
    ]


def test_damaged_documents_and_scans_are_reported(read, write, tmp_path):
    pytest.importorskip("pypdfium2")
    write("a.docx", "not one")
    write("b.pdf", "%PDF-1.4 not one")
    write("c.pdf", pdf([]))
    reasons = read(tmp_path).skipped
    assert "not a Word document" in reasons["a.docx"]
    assert "not a PDF" in reasons["b.pdf"]
    assert "OCR" in reasons["c.pdf"]


def test_a_missing_extra_is_named(read, write, tmp_path, monkeypatch):
    path = write("a.pdf", pdf([(700, "Late.")]))
    write("b.txt", "ferry late")
    before = read(tmp_path).fingerprints
    monkeypatch.setitem(sys.modules, "salton.core.sources.formats.pdf", None)
    monkeypatch.setattr(formats, "_imported", formats._imported.__wrapped__)
    with pytest.raises(SourceError, match=r"the extra `documents`"):
        read(path)
    reading = read(tmp_path)
    assert "the extra `documents`" in reading.skipped["a.pdf"]
    assert reading.fingerprints != before
