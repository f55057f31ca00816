import pytest

TITLE, ABSTRACT = "Ferries in fog", "Delays rose by 5% and cost $3 a head. Müller agrees."
RIS = """\
1.
TY  - JOUR
AU  - Lee, Ann
AU  - Quill, Tom
T1  - Ferries in fog
N2  - Delays rose by 5% and cost
$3 a head. Müller agrees.
Y1  - 1998/03/04/
JO  - Coasts
KW  - fog
delay
ER  -

Link to the record
TY  - BOOK
TI  - Tides
AB  - [No abstract available]
ER  -
"""
MEDLINE = """\
PMID- 17
DP  - 1998 Mar-Apr
TI  - Ferries in fog
AB  - Delays rose by 5% and cost
      $3 a head. Müller agrees.
FAU - Lee, Ann
AU  - Lee A
FAU - Quill, Tom
JT  - Coasts
OT  - fog
OT  - delay

PMID- 18
TI  - Tides
"""
WOS = """\
FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Lee, Ann
   Quill, Tom
TI Ferries
   in fog
SO Coasts
DE fog; delay
AB Delays rose by 5% and cost
   $3 a head. Müller agrees.
PY 1998
ER

EF
\ufeffFN Clarivate Analytics Web of Science
VR 1.0
PT B
TI Tides
ER
EF"""
ENDNOTE = f"""\
%0 Journal Article
%A Lee, Ann
%A Quill, Tom
%T {TITLE}
%J Coasts
%D 1998
%K fog
delay
%X {ABSTRACT}

%0 Book
%T Tides
"""
WOS_TAB = f"""\
PT\tAU\tTI\tSO\tDE\tAB\tPY
J\tLee, Ann; Quill, Tom\t{TITLE}\tCoasts\tfog; delay\t{ABSTRACT}\t1998\t
B\t\tTides\t\t\t\t\t
"""
BIBTEX = r"""@string{co = "Coasts"}
@Article{lee,
  Author = {Lee, Ann and Quill, Tom},
  title = {{F}erries in \emph{fog}},
  abstract = "Delays rose by 5% and cost
     \$3 a head. M{\"u}ller agrees.",
  journal = co, year = 1998, keywords = {fog, delay}
}
@book{lee, title = {Tides}}
"""


@pytest.mark.parametrize(
    "export",
    [RIS, MEDLINE, WOS, WOS_TAB, ENDNOTE, BIBTEX],
    ids=["ris", "medline", "wos", "tab", "endnote", "bibtex"],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_every_format_gives_the_same_articles(read, write, export, line_end):
    if export is BIBTEX:
        pytest.importorskip("bibtexparser")
    reading = read(write("saved.txt", export.replace("\n", line_end)))
    assert reading["title"] == [TITLE, "Tides"]
    assert reading["text"] == [ABSTRACT, "Tides"]
    assert reading["date"] == ["1998", None]
    assert reading["author"] == [["Lee, Ann", "Quill, Tom"], None]
    assert reading["keywords"] == [["fog", "delay"], None]
    assert reading["journal"] == ["Coasts", None]
    assert not reading.skipped


def test_a_record_is_reported_by_its_line(read, write):
    reading = read(
        write("a.ris", "TY  - JOUR\nTI  - Tides\nER  - \n\nTY  - JOUR\nPY  - 1998\nER  - ")
    )
    assert reading["source"] == ["a.ris:1"]
    assert list(reading.skipped) == ["a.ris:5"]


@pytest.mark.parametrize("export", [RIS, WOS], ids=["ris", "wos"])
def test_a_last_record_that_is_cut_short_is_kept_and_reported(read, write, export):
    reading = read(write("a.txt", export[: export.rindex("ER")]))
    assert reading["title"] == [TITLE, "Tides"]
    assert list(reading.skipped.values()) == ["cut short: the last record has no end"]


def test_a_quotation_mark_in_a_tabbed_export_is_text(read, write):
    export = 'PT\tTI\tAB\tPY\nJ\t"Late\t"No" or "yes"\t1998\nJ\tShut"\tIt was.\t1999\n'
    assert read(write("a.txt", export))["text"] == ['"No" or "yes"', "It was."]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_tabbed_export_that_a_spreadsheet_has_saved(read, write, delimiter):
    export = 'Search of May\n\nTI|PY|AB|PT\nLate|1998|"It was ""late"",\nagain."|J\nShut|1999||J\n'
    reading = read(write("a.csv", export.replace("|", delimiter)))
    assert reading["text"] == ['It was "late",\nagain.', "Shut"]
    assert reading["date"] == ["1998", "1999"]
    assert reading["source"] == ["a.csv:4", "a.csv:6"]


def test_a_broken_entry_costs_only_itself(read, write):
    pytest.importorskip("bibtexparser")
    reading = read(write("a.bib", "@book{a,\n title = {Late\n\n@book{b,\n title = {Tides}}\n"))
    assert reading["text"] == ["Tides"]
    assert list(reading.skipped) == ["a.bib:1"]


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"Stra\ss e, gar\c{c}on, na\"{\i}ve, \v Sibenik", "Straße, garçon, naïve, Šibenik"),
        (r"R\&D at $\alpha$ level, 3--4", "R&D at α level, 3–4"),
        (r"CO$_2$ from US$5 to $7", "CO_2 from US$5 to $7"),
        (r"{\it in situ} \unknown{tide} ``fog''", "in situ tide “fog”"),
    ],
)
def test_latex_becomes_text(read, write, latex, text):
    pytest.importorskip("bibtexparser")
    assert read(write("a.bib", f"@book{{a, title = {{{latex}}}}}"))["text"] == [text]
