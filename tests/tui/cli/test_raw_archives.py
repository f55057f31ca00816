"""Repeated passages and text that is set aside, on the command line."""

import shlex


def test_repeats_lists_a_passage_with_the_way_to_its_documents(salton, archive):
    printed = salton("repeats", archive, "--format", "json").json
    [passage] = printed["passages"]
    assert passage["articles"] == 12
    assert printed["set_aside"] == [{"kind": "quoted reply", "words": 6}]
    assert salton("search", archive, passage["query"], "--format", "json").json["matches"] == 12
    for format in ("table", "csv", "markdown"):
        assert "gateway refused" in salton("repeats", archive, "--format", format).out


def test_a_passage_is_marked_among_keywords_and_hides_by_its_opening_words(salton, archive):
    assert "¶ the gateway refused" in salton("keywords", archive, "team:web").out
    assert "¶ the gateway" in salton("compare", archive, "team:web", "team:desk").out
    hide = ["--hide", "The gateway refused the payment because"]
    assert "¶" not in salton("keywords", archive, "team:web", *hide).out
    assert "(hidden) The gateway" in salton("repeats", archive, *hide).out


def test_a_search_lists_what_is_set_aside_last_and_labelled(salton, archive):
    out = salton("search", archive, "lighthouse").out
    assert "2 paragraphs in 2 articles\n1 more only in text that is set aside" in out
    assert out.index("painted") < out.index("2001 · set aside") < out.index("lighthouse open")
    page = salton("search", archive, "lighthouse", "--format", "markdown").out
    assert page.count(" · set aside") == 1


def test_an_excerpt_shows_own_text(salton, archive):
    out = salton("search", archive, "walrus").out
    assert "The walrus knows." in out
    assert "lighthouse" not in out


def test_indexing_says_how_much_is_set_aside_and_repeated(salton, archive):
    assert "--all-text counts it" in salton("search", archive, "walrus").err
    out = salton("index", archive).out
    assert "Set aside: 6 words" in out
    assert "Repeated: 1 passage, 156 words" in out


def test_all_text_sets_nothing_aside_and_is_reproduced(salton, archive):
    printed = salton("search", archive, "lighthouse", "--all-text", "--format", "json").json
    assert (printed["matches"], printed["set_aside"]) == (3, 0)
    assert salton(*shlex.split(printed["command"])[1:]).json == printed
    assert "after the command" in salton("--all-text", "search", archive, "lighthouse").err
