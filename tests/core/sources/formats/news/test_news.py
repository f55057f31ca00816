import io

import pytest

from salton.core.errors import SourceError
from salton.core.set_aside import marked

BODY = ["LONDON: The ferry was late.", "Ann: It often is."]
TEXT = "\n\n".join(BODY)
COVER = ["Date and Time: Friday, 5. July 2019", "Documents (2)", "1. Late", "Search Terms: ferry"]
UNI = [
    *("May 2019 timetable is late", "The Post", "March 2, 2019 Saturday 9:20 AM GMT"),
    *("Copyright 2019 The Post All Rights Reserved", "Section:\xa0NEWS; Pg. 4"),
    *("Length:\xa09 words", "Byline:\xa0Ann Lee", "Body", *BODY, "Graphic", "The pier"),
    *("Classification", "Language: ENGLISH", "Subject: FERRIES (90%); FOG (78%)"),
    *("Load-Date: March 3, 2019", "End of Document"),
]
FACTIVA = [
    *("NEWS", "May 2019 timetable is late", "By Ann Lee", "9 words", "2 March 2019", "09:20"),
    *("The Post", "POST", "4", "English", "© 2019 The Post", *BODY, "Post Newspapers Ltd."),
    "Document POST000020190302ef3200001",
]
CODED = {
    "SE": "NEWS",
    "HD": "May 2019 timetable is late",
    "BY": "Ann Lee",
    "WC": "9 words",
    "PD": "2 March 2019",
    "SN": "The Post",
    "LP": BODY[0],
    "TD": BODY[1],
    "RE": "uk : United Kingdom | eurz : Europe",
    "AN": FACTIVA[-1],
}


def as_text(paragraphs):
    return "\r\n\r\n".join(paragraphs)


def as_lines(paragraphs):
    return "\n".join(paragraphs)


def as_page(paragraphs):
    pytest.importorskip("trafilatura")
    body = "".join(f"<DIV><BR><P><SPAN>{each}</SPAN></P></DIV>" for each in paragraphs)
    return f"<HTML><!-- <DOC NUMBER=1> -->{body}".replace("\n", "<BR>")


def as_word(paragraphs):
    document, file = pytest.importorskip("docx").Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(file)
    return file.getvalue()


def as_rtf(paragraphs):
    pytest.importorskip("striprtf")
    return ("{\\rtf1 " + "\\par ".join(paragraphs).replace("\t", "\\cell ") + "}").encode("cp1252")


def assert_two_articles(reading):
    assert reading["text"] == [TEXT] * 2
    assert reading["title"] == ["May 2019 timetable is late"] * 2
    assert reading["paper"] == ["The Post"] * 2
    assert reading["byline"] == ["Ann Lee"] * 2
    assert reading["section"] == ["NEWS"] * 2
    assert not reading.skipped


@pytest.mark.parametrize("container", [as_text, as_lines, as_word, as_rtf])
def test_nexis_uni(read, write, container):
    reading = read(write("download", container(COVER + UNI * 2)))
    assert_two_articles(reading)
    assert reading["date"] == ["March 2, 2019"] * 2
    assert reading["subject"] == [["FERRIES", "FOG"]] * 2
    assert reading["graphic"] == ["The pier"] * 2


@pytest.mark.parametrize(
    ("start", "weekday", "date", "labels"),
    [
        ("1 of 2 DOCUMENTS", "", "March 2, 2019", "BYLINE SECTION LENGTH LANGUAGE"),
        ("Dokument 1 von 2", "Samstag ", "2. März 2019", "AUTOR RUBRIK LÄNGE SPRACHE"),
        ("Document 1 de 2", "samedi ", "2 mars 2019", "AUTEUR RUBRIQUE LONGUEUR LANGUE"),
        ("1 of 2 DOCUMENTS", "", "2 maart 2019", "AUTEUR SECTION LENGTE TAAL"),
    ],
)
@pytest.mark.parametrize("container", [as_text, as_page])
def test_classic_nexis(read, write, container, start, weekday, date, labels):
    byline, section, length, language = labels.split()
    article = [
        *(f"      {start}", "     The Post", f"   {weekday}{date}\n    Edition 1"),
        *("May 2019 timetable\nis late", f"{byline}: Ann Lee", f"{section}: NEWS; Pg. 4"),
        *(f"{length}: 9", *BODY, f"{language}: ENGLISH", "NEW-LABEL: Other"),
        "    Copyright 2019 The Post\n   All Rights Reserved",
    ]
    reading = read(write("a.TXT", container(["Download Request: All", *article, *article])))
    assert_two_articles(reading)
    assert reading["date"] == [date] * 2


@pytest.mark.parametrize("container", [as_text, as_lines, as_rtf])
@pytest.mark.parametrize("article", [FACTIVA, [f"{code}\t{part}" for code, part in CODED.items()]])
def test_factiva(read, write, container, article):
    reading = read(write("download", container([*article, *article, "Search Summary", "ferry"])))
    assert_two_articles(reading)
    assert reading["date"] == ["20190302"] * 2
    assert reading["id"] == ["POST000020190302ef3200001"] * 2


@pytest.mark.parametrize(
    ("section", "headline", "byline"),
    [
        ("Companies and Markets", "Ferry is late", None),
        ("NEWS", "Late Again", None),
        ("Travel", "The ferry is late", "Ann Lee"),
        (None, "The ferry is late again", "Annabel Leeworthy and Bo Chen"),
    ],
)
def test_factivas_section_is_no_headline(read, write, section, headline, byline):
    article = [*filter(None, (section, headline, byline)), *FACTIVA[3:]]
    reading = read(write("download", as_text(article * 2)))
    assert reading["title"] == [headline] * 2


@pytest.mark.parametrize("is_coded", [False, True])
def test_factiva_as_a_page(read, write, is_coded):
    pytest.importorskip("trafilatura")
    rows = "".join(f"<tr><td><b>{code}</b>&nbsp;<td>{part}" for code, part in CODED.items())
    plain = "".join(f"<div>{part}</div>" for part in FACTIVA)
    plain = plain.replace(">May", ' class="enHeadline">May').replace(">By", ' class="author">By')
    inside = f"<table>{rows}</table>" if is_coded else plain
    article = f'<div class="article"><div class="article enArticle">{inside}</div></div>'
    assert_two_articles(read(write("a.html", f"<style>.articleParagraph</style>{article * 2}")))


@pytest.mark.parametrize("article", [UNI, FACTIVA])
def test_an_article_that_is_cut_short_is_reported(read, write, article):
    reading = read(write("a.txt", as_text(article + article[:-3])))
    assert reading["text"] == [TEXT]
    assert list(reading.skipped) == ["a.txt:2"]


def test_headers_that_a_pdf_has_run_together(read, write):
    page = marked("running header", "Page 1 of 2")
    uni = [page, UNI[0], " ".join(UNI[1:8]), *BODY, marked("running header", UNI[-1])]
    assert_two_articles(read(write("a.txt", as_text(uni * 2))))
    factiva = [page, *FACTIVA[:2], " ".join(FACTIVA[2:11]), *BODY, " ".join(FACTIVA[-2:])]
    assert_two_articles(read(write("a.txt", as_text(factiva * 2))))


def test_a_download_of_one_article_keeps_its_path_as_its_id(read, write):
    [article] = read(write("a.txt", as_text(UNI))).content
    assert (article["id"], article["text"]) == ("a.txt", TEXT)


@pytest.mark.parametrize("marker", ["End of Document", "Document 1 of 2", FACTIVA[-1]])
def test_a_marker_alone_makes_no_download(read, write, marker):
    text = f"Terms of carriage\n\n{marker}\n\nThe ferry may be late.\n\n{marker}"
    assert read(write("a.txt", text))["text"] == [text]
    with pytest.raises(SourceError, match="not a download"):
        read(write("a.txt", text), read_as="nexis")


def test_read_as_chooses_between_a_download_and_its_file(read, write):
    path = write("a.txt", as_text(UNI * 2))
    assert_two_articles(read(path, read_as="nexis"))
    assert "End of Document" in read(path, read_as="text")["text"][0]
