import sys
from io import BytesIO

import pytest

from salton.core.errors import SourceError
from salton.core.sources import formats

FIRST = "The ferry to the outer islands left two hours late on Tuesday, after a storm in the night."
SECOND = "Passengers waited in the café, which had opened early, and nobody asked for a refund."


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


def test_damaged_documents_are_reported(read, write, tmp_path):
    pytest.importorskip("pypdfium2")
    write("a.docx", "not one")
    write("b.pdf", "%PDF-1.4 not one")
    reasons = read(tmp_path).skipped
    assert "not a Word document" in reasons["a.docx"]
    assert "not a PDF" in reasons["b.pdf"]


def test_a_missing_extra_is_named(read, write, tmp_path, monkeypatch):
    path = write("a.pdf", "%PDF-1.4")
    write("b.txt", "ferry late")
    before = read(tmp_path).fingerprints
    monkeypatch.setitem(sys.modules, "salton.core.sources.formats.pdf", None)
    monkeypatch.setattr(formats, "_imported", formats._imported.__wrapped__)
    with pytest.raises(SourceError, match=r"the extra `documents`"):
        read(path)
    reading = read(tmp_path)
    assert "the extra `documents`" in reading.skipped["a.pdf"]
    assert reading.fingerprints != before
