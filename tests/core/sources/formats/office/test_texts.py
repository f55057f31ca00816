"""Word, OpenDocument, RTF, EPUB and TEI."""

import io
import zipfile

import pytest

from salton.core.errors import SourceError
from salton.core.sources import limits


def package(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return packed.getvalue()


def word(body, part="word/document.xml", others=None):
    links = (
        f'<Relationships><Relationship Type="a/officeDocument" Target="/{part}"/></Relationships>'
    )
    document = f'<w:document xmlns:w="w">{body}</w:document>'
    return package({"_rels/.rels": links, part: document, **(others or {})})


def open_text(body):
    content = (
        f"<office:document-content><office:body>{body}</office:body></office:document-content>"
    )
    return package({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def book(**changes):
    index = """<package><metadata><dc:title>Late</dc:title><dc:creator>Ann Lee</dc:creator>
        <dc:date>1998-03-03</dc:date></metadata><manifest>
        <item id="a" href="a.xhtml"/><item id="b" href="text/b%201.xhtml"/>
        <item id="toc" href="toc.xhtml" properties="nav"/></manifest>
        <spine><itemref idref="toc"/><itemref idref="b"/><itemref idref="a"/></spine></package>"""
    members = {
        "META-INF/container.xml": '<container><rootfile full-path="in/book.opf"/></container>',
        "in/book.opf": index,
        "in/toc.xhtml": "<p>Contents</p>",
        "in/a.xhtml": "<html><head><title/></head><body><p>Port&nbsp;shut.</p></body></html>",
        "in/text/b 1.xhtml": "<h1>One</h1><p><b>F</b>erry\nlate.</p>",
    }
    return package(members | changes)


def tei(body, header="", doctype=""):
    return f"{doctype}<TEI><teiHeader>{header}</teiHeader><text>{body}</text></TEI>"


def run(text, style=""):
    return f"<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>"


BOX = f"<w:txbxContent><w:p>{run('boxed')}</w:p></w:txbxContent>"


@pytest.mark.parametrize(
    ("paragraph", "text"),
    [
        (f"{run('a ')}<w:ins><w:r>{BOX}</w:r></w:ins>{run('ferry')}", "a ferry\n\nboxed"),
        (f"<mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback>", "boxed"),
        (
            f"<w:ruby><w:rt>{run('み')}</w:rt><w:rubyBase>{run('港')}</w:rubyBase></w:ruby>",
            "港",
        ),
        (f'{run("one")}<w:br w:type="page"/>{run("two")}<w:tab/>{run("three")}', "one\ntwo three"),
        (f"{run('fer')}\n  <w:softHyphen/>{run('ry')}<w:noBreakHyphen/>{run('go')}", "ferry-go"),
        (run("gone", "<w:vanish/>") + run("shown", '<w:vanish w:val="0"/>'), "shown"),
        (f"<w:r><w:instrText>PAGE</w:instrText></w:r><w:del>{run('x')}</w:del>{run('7')}", "7"),
    ],
)
def test_word_is_read_as_it_is_shown(read, write, paragraph, text):
    data = word(f"<w:p>{paragraph}</w:p>", "word/document2.xml")
    assert read(write("a", data))["text"] == [text]


def test_an_open_document(read, write):
    body = """<text:tracked-changes><text:p>sank</text:p></text:tracked-changes>
        <text:h>Late</text:h>
        <text:p>The<text:s/>fer<text:span>ry</text:span><text:note><text:p>Alm</text:p></text:note>
        <draw:text-box><text:p>boxed</text:p></draw:text-box>left.</text:p>"""
    assert read(write("a", open_text(body)))["text"] == ["Late\n\nThe ferry left.\n\nAlm\n\nboxed"]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (rb"Caf\'e9 \b shut\b0 .\par Two\line lines\par", "Café shut.\n\nTwo\nlines"),
        (rb"\ansicpg1251 \'cf\'ee" + "рт.".encode("cp1251"), "Порт."),
        ("Café \\{".encode(), "Café {"),
        (rb"\u-10179?\u-8576? off", "🚀 off"),
        (rb"a\cell b\cell\row C:\\cell", "a\n\nb\n\nC:\\cell"),
        (rb'{\field{\*\fldinst{HYPERLINK "http://a.org"}}{\fldrslt{\ul log}}} kept', "log kept"),
        (rb"a {\pict\bin3 }}}}{\pict\picw1 " + b"0f" * 99 + b"}b", "a b"),
    ],
)
def test_rich_text(read, write, source, text):
    pytest.importorskip("striprtf")
    assert read(write("a.rtf", rb"{\rtf1\ansi " + source + b"}"))["text"] == [text]


def test_a_book_follows_its_spine(read, write):
    pytest.importorskip("lxml")
    [article] = read(write("a", book())).content
    assert article["text"] == "One\n\nFerry late.\n\nPort shut."
    assert [article[key] for key in ("title", "date", "author")] == [
        "Late",
        "1998-03-03",
        ["Ann Lee"],
    ]


def test_tei_gives_the_edited_body(read, write):
    body = """<front><p>Preface</p></front><body><head>Late</head><p>The <choice>
        <sic>fery</sic><corr>ferry</corr></choice><note>A boat</note> cros-<lb break="no"/>
        sed<lb/><del>on</del>at <app><rdg>noon</rdg><rdg>night</rdg></app>.</p>
        <lg><l>Cold</l><l>tide</l></lg></body>"""
    expected = "Late\n\nThe ferry crossed at noon.\n\nA boat\n\nCold\ntide"
    assert read(write("a.xml", tei(body)))["text"] == [expected]


@pytest.mark.parametrize(
    ("marks", "is_kept"),
    [
        ('place="foot"', True),
        ('resp="#author"', True),
        ('type="editorial"', False),
        ('resp="#AL" place="foot"', False),
    ],
)
def test_a_tei_note_follows_its_paragraph_unless_it_is_an_editor_s(read, write, marks, is_kept):
    body = f"<body><p>We sailed<note {marks}>In June.</note> at noon.</p></body>"
    expected = "We sailed at noon." + "\n\nIn June." * is_kept
    assert read(write("a.xml", tei(body)))["text"] == [expected]


def test_a_tei_corpus_gives_each_text_with_its_own_header(read, write):
    header = """<fileDesc><titleStmt><title>Late</title><author><forename>Ann</forename><surname>Lee
        </surname></author></titleStmt><publicationStmt><date when="2020"/></publicationStmt>
        <sourceDesc><bibl><date>1898</date></bibl></sourceDesc></fileDesc>"""
    texts = tei("<p>One</p>", header) + tei("<p>Two</p>")
    assert read(write("a.xml", f"<teiCorpus><teiHeader/>{texts}</teiCorpus>")).content == [
        {"text": "One", "title": "Late", "date": "1898", "author": ["Ann Lee"]},
        {"text": "Two"},
    ]


def test_entities_are_read_without_their_dtd(read, write):
    write("tei.dtd", '<!ENTITY eacute "secret">')
    entities = '<!ENTITY port "Alm"><!ENTITY % more SYSTEM "tei.dtd">%more;'
    doctype = f'<!DOCTYPE TEI SYSTEM "tei.dtd" [{entities}]>'
    assert read(write("a.xml", tei("Caf&eacute; &port;", doctype=doctype)))["text"] == ["Café Alm"]


def test_an_external_entity_is_not_followed(read, write):
    secret = write("secret.txt", "secret").as_uri()
    with pytest.raises(SourceError, match="takes text from another file"):
        read(write("a.xml", tei("&s;", doctype=f'<!DOCTYPE TEI [<!ENTITY s SYSTEM "{secret}">]>')))


@pytest.mark.parametrize("order", [1, -1])
def test_entities_that_multiply_are_refused(read, write, order):
    levels = ['<!ENTITY e0 "ha">', *(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))]
    with pytest.raises(SourceError, match="entities expand too far"):
        read(write("a.xml", tei("&e12;", doctype=f"<!DOCTYPE TEI [{''.join(levels[::order])}]>")))


def test_any_depth_of_xml_is_read(read, write):
    assert read(write("a.xml", tei("<hi>" * 50_000 + "deep" + "</hi>" * 50_000)))["text"] == [
        "deep"
    ]


@pytest.mark.parametrize("name", ["a.docx", "a.odt", "a.epub", "a.ods"])
def test_a_package_that_expands_too_far_is_refused(read, write, monkeypatch, name):
    pytest.importorskip("python_calamine")
    monkeypatch.setattr(limits, "ARTICLE_BYTES", limits.MB)
    with pytest.raises(SourceError, match="200 times its size"):
        read(write(name, package({"content.xml": " " * 2 * limits.MB})))


def test_files_that_are_cut_short_or_locked_are_reported(read, write, tmp_path):
    pytest.importorskip("striprtf")
    write("a.docx", word(run("late"))[:-30])
    write("a.odt", open_text("late")[:-30])
    write("a.epub", book()[:-30])
    write("a.rtf", r"{\rtf1 The {\b ferry}")
    write("a.xml", tei("<p>late</p>")[:-9])
    lock = '<encryption><CipherReference URI="in/a.xhtml"/></encryption>'
    write("b.epub", book(**{"META-INF/encryption.xml": lock}))
    reading = read(tmp_path)
    assert not reading.articles
    assert "DRM" in reading.skipped.pop("b.epub")
    assert "broken XML at line 1" in reading.skipped.pop("a.xml")
    assert ["damaged" in reason for reason in reading.skipped.values()] == [True] * 4


def test_a_word_document_has_its_footnotes_at_the_end(read, write):
    body, note = (f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in ("Late.", "By an hour."))
    notes = f'<w:footnotes xmlns:w="w"><w:footnote><w:p/></w:footnote><w:footnote>{note}'
    data = word(body, others={"word/footnotes.xml": f"{notes}</w:footnote></w:footnotes>"})
    assert read(write("a.docx", data))["text"] == ["Late.\n\nBy an hour."]
