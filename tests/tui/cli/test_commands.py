import inspect
import shlex

import pytest
from rich.cells import cell_len

from salton.tui.registry import commands

pytestmark = pytest.mark.usefixtures("sample")

EXAMPLES = [
    shlex.split(line)[1:]
    for command in commands()
    for line in inspect.getdoc(command.function).splitlines()
    if f"salton {command.name} sample" in line
]


@pytest.mark.parametrize("arguments", EXAMPLES, ids=" ".join)
def test_the_examples_in_help_run_and_fit_80_columns(salton, arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = salton(*arguments)
    assert run.code == 0, run.err
    if "--output" in arguments:
        assert (tmp_path / arguments[arguments.index("--output") + 1]).stat().st_size
        return
    assert len(run.out.splitlines()) > 3
    assert "--format" in arguments or max(map(cell_len, run.out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("arguments", "keys", "records", "record_keys"),
    [
        (
            "keywords economy",
            "topic forms matches documents",
            "keywords",
            "term weight inside outside",
        ),
        ("components", "terms", "components", "terms variance penalty eliminated"),
        ("documents economy", "", "documents", "id title date residual text"),
        ("compare economy china", "shared", "topics", "topic forms matches documents keywords"),
        ("search economy", "forms matches", "hits", "id title date text"),
    ],
)
def test_json_has_the_fixed_keys(salton, arguments, keys, records, record_keys):
    command, *topics = arguments.split()
    printed = salton(command, "sample", *topics, "--format", "json").json
    assert set(keys.split()) <= set(printed)
    assert set(record_keys.split()) <= set(printed[records][0])


def test_the_command_line_and_python_agree(salton, sample):
    flags = "-k 5 --where date:2012.. --hide growth --merge jobs=unemployment --drop-form economist"
    printed = salton("keywords", "sample", "economy", *flags.split(), "--format", "json").json
    del printed["command"]
    options = {"hide": ["growth"], "merge": {"jobs": "unemployment"}, "drop_forms": ["economist"]}
    assert printed == sample.keywords("economy", 5, where="date:2012..", **options).to_dict()


def test_a_limit_is_said_and_can_be_lifted(salton):
    assert "--limit all" in salton("search", "sample", "economy", "--format", "csv").err
    printed = salton("search", "sample", "economy", "--limit", "all", "--format", "json").json
    assert len(printed["hits"]) == printed["matches"] > 20


def test_listed_ids_and_references_open_the_text(salton):
    hit = salton("search", "sample", "flood", "--format", "json").json["hits"][0]
    assert hit["reference"] in salton("search", "sample", "flood").out
    for command, name in [("show", hit["id"]), ("quote", hit["reference"])]:
        assert " ".join(hit["text"].split()) in " ".join(
            salton(command, "sample", name).out.split()
        )


@pytest.mark.parametrize(
    ("command", "topic"),
    [("keywords", "lighthouse"), ("keywords", "ferry"), ("components", "lighthouse")],
)
def test_too_few_or_all_matches_says_so_and_lists_the_documents(
    salton, write_corpus, command, topic
):
    path = write_corpus({"text": "ferry passes lighthouse"}, *[{"text": "ferry late"}] * 3)
    run = salton(command, path, topic)
    assert run.code == 0
    assert "Note: " in run.err
    assert "ferry passes lighthouse" in run.out
    assert "To list its documents: salton" in salton(command, path, topic, "--format", "json").err


@pytest.mark.parametrize("format", ["table", "csv", "json", "markdown"])
def test_control_codes_never_reach_the_terminal(salton, write_corpus, format):
    odd = "see [/quote] \x1b]0;x\x07\x9b"
    record = {"id": odd, "title": odd, "text": f"ferry {odd}", "desk": odd}
    path = write_corpus(record, "{broken", {"text": "tide"}, name="\x1b[2J.jsonl")
    questions = [
        ["search", "ferry"],
        ["context", "ferry"],
        ["trend", "--by", "desk"],
        ["show", odd],
    ]
    for command, *rest in [*questions, ["index"], ["search", f"nothing{odd}"]]:
        run = salton(command, path, *rest, "--format", format)
        assert (run.out + run.err).replace("\n", "").isprintable()
        if [command, *rest] in questions:
            assert "quote" in run.out


def test_rates_count_every_copy(salton, write_corpus):
    ferries = [{"text": f"ferry {'x' * size}y harbour"} for size in range(1, 21)]
    trains = [{"text": f"train station {'x' * size}z"} for size in range(1, 31)]
    path = write_corpus(*ferries, *trains, *ferries[:5])
    out = salton("keywords", path, "ferry").out
    assert "25 of 55 documents" in out
    assert "25  100.0%" in out
    out = salton("compare", path, "ferry", "train", "--contrast").out
    assert "ferry · 25 documents\n" in out
    assert "train · 30 documents\n" in out
