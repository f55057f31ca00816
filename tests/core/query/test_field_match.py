import pytest

from salton.core import Corpus
from salton.core.errors import QueryError, UnknownTopic

COLUMNS = "id", "date", "title", "country", "height", "anomaly", "topics"
ROWS = [
    ("a", "1989-12-31", "Budget", "Guinea", 10, "Incursion Runway; Conflict", ["cocoa", "tea"]),
    ("b", "1990", "Budget cuts", "Papua New Guinea", -2.5, "Conflict", ["tea"]),
    ("c", "1998-04", "The budgetary year", "GUINEA", 3e-7, "Incursion Taxiway", []),
    ("d", "1998-04-30", None, "Co\u0302te d’Ivoire", 200, None, ["wheat; durum"]),
    ("A", "2000-01-01", "東京の予算", "Niger", None, None, ["wheat"]),
    ("f", None, "C++ (draft)", "Nigeria", 20, None, None),
]


@pytest.fixture(scope="module")
def corpus():
    records = [dict(zip(COLUMNS, row, strict=True), text=f"ferry {row[0]}") for row in ROWS]
    return Corpus.open(records, text="text")


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("country:guinea", "ac"),
        ('country:"new guinea"', "b"),
        ("country:papua", "b"),
        ("country:niger", "A"),
        ("country:niger*", "Af"),
        ('country:"côte d\'ivoire"', "d"),
        ("topics:tea", "ab"),
        ("topics:tea topics:cocoa", "a"),
        ("topics:*", "abdA"),
        ("-topics:*", "cf"),
        ('topics:="wheat; durum"', "d"),
        ("anomaly:incursion", "ac"),
        ("anomaly:conflict", "ab"),
        ('anomaly:"Incursion Runway; Conflict"', "a"),
        ("title:budget", "ab"),
        ("title:=budget", "a"),
        ("title:予算", "A"),
        ('title:"c++ (draft)"', "f"),
        ("id:a", "a"),
        ("height:10..20", "af"),
        ("height:..1", "bc"),
        ("height:-3..-2", "b"),
        ("height:21..", "d"),
        ("date:1990..1999", "bcd"),
        ("date:1990s", "bcd"),
        ("date:1980s..1990", "ab"),
        ("date:1990-01", ""),
        ("date:1998-04", "cd"),
        ("date:199804", "cd"),
        ("date:1998/4/30", "d"),
        ("date:1998-04-01..1998-04-30", "cd"),
        ("date:1998-04-02..", "dA"),
        ("date:..1989", "a"),
        ("-date:*", "f"),
    ],
)
def test_fields_select_articles(corpus, query, ids):
    assert {hit.id for hit in corpus.search(query).hits} == set(ids)


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ("date:1999..1990", "ends before it starts"),
        ("date:1990-1999", r"not a date.*1990\.\.1995"),
        ("date:1998-13", "not a date"),
        ("date:yesterday", "not a date"),
        ("height:low..high", "takes numbers"),
        ("height:20..10", "ends before it starts"),
        ("country:1..2", "holds no numbers"),
        ("country:=papua", "No article has “papua” in country"),
    ],
)
def test_hints(corpus, query, hint):
    with pytest.raises(QueryError, match=hint):
        corpus.search(query)


def test_an_unknown_value_suggests_queries_that_work(corpus):
    with pytest.raises(UnknownTopic) as caught:
        corpus.search("topics:cocao")
    assert [hit.id for hit in corpus.search(caught.value.suggestions[0]).hits] == ["a"]


def test_a_corpus_with_no_dates_says_so():
    with pytest.raises(QueryError, match="has no dates"):
        Corpus.open(["ferry late"]).search("date:1990")


@pytest.mark.parametrize("field", [*COLUMNS[2:], "id", "source"])
def test_a_breakdown_s_queries_select_just_their_bins(corpus, field):
    for each in corpus.trend(by=field).bins:
        assert corpus.search(each.query).matches == each.documents, each


def amounts(*values, **options):
    rows = [{"id": f"r{n}", "amount": value, "text": "ferry"} for n, value in enumerate(values)]
    return Corpus.open(rows, text="text", **options)


@pytest.mark.parametrize(
    "values",
    [
        ("999.5", "1250", "1250000", "-1300"),
        ("999.5", "1,250", "1,250,000", "-1,300"),
        ("999,5", "1 250", "1\u202f250\u202f000", "−1 300"),
        ("999,5", "1.250", "1.250.000,00", "-1.300"),
        ("999.50", "1'250", "1’250’000.00", "-1'300"),
        ("$999.50", "US$ 1,250", "$12,50,000", "($1,300)"),
        ("999,50 €", "1.250 €", "EUR 1.250.000", "-1.300 €"),
    ],
)
def test_numbers_compare_however_they_were_saved(values):
    corpus = amounts(*values)
    expected = {"1000..": "12", "1,000..2,000": "1", "..1000": "03", "1250": "1", "-1300": "3"}
    for query, rows in expected.items():
        found = corpus.search(f"amount:{query}")
        assert ({hit.id for hit in found.hits}, found.notes) == ({f"r{n}" for n in rows}, ())
    with pytest.raises(UnknownTopic):
        corpus.search("amount:250")


@pytest.mark.parametrize(
    ("value", "language", "matches", "read"),
    [("1,250", "en", 1, "1250"), ("1.250", "en", 0, "1.25"), ("1.250", "de", 1, "1250")],
)
def test_an_ambiguous_number_gets_a_note(value, language, matches, read):
    found = amounts("900", value, language=language).search("amount:1000..")
    assert found.matches == matches
    assert f"“{value}” was read as {read}." in found.notes[0]


def test_values_that_are_no_numbers_get_a_note():
    found = amounts("900", "1200", "about 2000", "about 2000").search("amount:1000..")
    assert found.matches == 1
    assert found.notes == (
        "Left out: 2 articles whose amount is not a number, such as “about 2000”.",
    )


def test_a_code_keeps_its_zeros():
    assert [hit.id for hit in amounts("0123", "123").search("amount:0123").hits] == ["r0"]


def test_a_value_taken_alone_names_the_others_that_hold_it(corpus):
    (note,) = corpus.search("country:guinea").notes
    assert "leaves out “Papua New Guinea” (1 article)" in note
    assert corpus.search("country:guinea*").matches == 3
    assert corpus.search('country:"guinea"').notes == corpus.search("country:papua").notes == ()


def test_a_column_called_source_is_offered_under_its_new_name():
    corpus = Corpus.open([{"text": "ferry", "source": "The Post"}])
    with pytest.raises(UnknownTopic, match="source_2:post"):
        corpus.search("source:post")


def test_a_number_in_full_width_digits_is_a_number():
    corpus = Corpus.open([{"text": "ferry", "fare": each} for each in ("１２５０．５", "30")])
    assert corpus.search("fare:1250..1251").matches == 1
