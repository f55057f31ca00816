import pytest

from salton.core.set_aside import marked

pytest.importorskip("pypdfium2")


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


def header(*lines):
    return marked("running header", "\n".join(lines))


def test_running_headers_are_marked_and_wait_for_the_paragraph_to_end(read, write):
    bodies = [
        "The ferry left late, and was met on the quay by",
        "Captain Lee, who was sorry for the long delay.",
        "The port was shut for a day after the accident.",
    ]
    pages = [
        [(760, "Harbour Report 1998"), (40, f"Case 7, page {n}"), (700, body)]
        for n, body in enumerate(bodies, 11)
    ]
    assert read(write("a.pdf", pdf(*pages)))["text"][0].split("\n\n") == [
        header("Harbour Report 1998"),
        f"{bodies[0]} {bodies[1]}",
        header(
            *["Case 7, page 11", "Harbour Report 1998", "Case 7, page 12", "Harbour Report 1998"]
        ),
        bodies[2],
        header("Case 7, page 13"),
    ]


def test_a_page_number_is_marked_but_figures_at_the_edge_are_not(read, write):
    pages = [[(760, f"Total {total}."), (400, "Fares rose.")] for total in (20, 35, 90)]
    pages[1].append((40, "- 2 -"))
    (text,) = read(write("a.pdf", pdf(*pages)))["text"]
    assert text.count(header("")[:3]) == 1 and header("- 2 -") in text


@pytest.mark.parametrize("lines", [1, 8])
def test_pages_that_are_alike_are_not_all_header(read, write, lines):
    page = [(760 - 12 * n, f"The {'very ' * n}late ferry.") for n in range(lines)]
    assert header("")[:3] not in read(write("a.pdf", pdf(page, page, page)))["text"][0]


def test_a_scan_is_reported(read, write, tmp_path):
    write("a.pdf", pdf([]))
    assert "OCR" in read(tmp_path).skipped["a.pdf"]
