import shlex

import pytest

from salton.core import Corpus

pytestmark = pytest.mark.usefixtures("sample")


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("keyword sample economy", "Did you mean keywords?"),
        ("describe sample", "one of the commands"),
        ("--format json keywords sample tax", "after the command"),
        ("--topic search sample", "needs a terminal"),
        ("sample", "needs a terminal"),
        ("missing.csv", "missing.csv"),
        ("keywords missing.csv economy", "missing.csv"),
        ("keywords sample", "then a topic"),
        ("keywords sample tax --limit 5", "Did you mean -k?"),
        ("search sample tax -k 5", "Did you mean --limit?"),
        ("trend sample tax --where 1850s", "Did you mean date:1850s?"),
        ("keywords sample econmy", "economy"),
        ("keywords sample interest rates", "Put quotes around"),
        ("keywords sample -tax", "Put -- before"),
        ("keywords sample '(tax'", ")"),
        ("keywords sample tax -k 0", "from 1 to"),
        ("keywords sample tax --merge rwy", "rwy=runway"),
        ("keywords sample tax --wher x", "--where"),
        ("search sample tax --limit -1", "or all"),
        ("documents sample tax --keyword cut --outliers", "cannot go with"),
        ("documents sample tax --component 99", "99"),
        ("compare sample tax china flood --contrast", "exactly two"),
        ("compare sample tax china --scope date:2012", "each"),
        ("compare sample tax china --contrast --scope date:2012", "each"),
        ("compare sample tax china --evidence", "--contrast"),
        ("compare sample tax china -n 3", "--components"),
        ("trend sample tax --by colour", "section"),
        ("show sample nothing", "nothing"),
    ],
)
def test_a_mistake_gets_one_plain_message(salton, line, hint):
    run = salton(*shlex.split(line))
    assert (run.code, run.out) == (2, "")
    [message] = run.err.splitlines()
    assert hint in message


def test_help_is_a_command_too(salton):
    assert salton("help").out == salton("--help").out
    assert salton("help", "trend").out == salton("trend", "--help").out


def test_a_bare_year_as_the_scope_points_to_the_dates(salton):
    assert "“date:2016..”" in salton("trend", "sample", "tax", "--where", "2016..").err


def test_a_doubtful_guess_names_the_candidates(salton, write_corpus):
    path = write_corpus(*({"text": "ferry", "date": f"0{day}/04/1998"} for day in (1, 3)))
    run = salton("index", path)
    assert run.code == 2
    assert "  --date-order dmy: " in run.err
    assert "  --date-order mdy: " in run.err
    assert salton("index", path, "--date-order", "dmy").code == 0


def failing_with(error):
    def search(*args, **options):
        raise error

    return search


def test_a_crash_prints_no_corpus_text(salton, monkeypatch):
    monkeypatch.setattr(Corpus, "search", failing_with(KeyError("a private diary")))
    run = salton("search", "sample", "economy")
    assert run.code == 1
    assert "KeyError" in run.err
    assert "diary" not in run.err
    monkeypatch.setenv("SALTON_DEBUG", "1")
    assert "diary" in salton("search", "sample", "economy").err


def test_an_interrupt_is_quiet(salton, monkeypatch):
    monkeypatch.setattr(Corpus, "search", failing_with(KeyboardInterrupt()))
    assert salton("search", "sample", "economy") == (130, "", "")
