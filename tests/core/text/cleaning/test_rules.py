import re
from pathlib import Path

import pytest

from salton.core.set_aside import FORWARDED, marked

_, *_PARTS = re.split(r"\n=== (.*)\n", Path(__file__).with_name("specimens.txt").read_text("utf-8"))
SPECIMENS = dict(zip(_PARTS[::2], (part.replace("␣", " ") for part in _PARTS[1::2]), strict=True))
OUTLOOK = "From: Ann Lee\nSent: Monday\nSubject: Fares"


def plain(specimen):
    return re.sub(r"⟦[a-z ]+: |⟧", "", specimen)


def bracketed(article):
    return "".join(f"⟦{kind}: {text}⟧" if kind else text for kind, text in article)


@pytest.mark.parametrize("name", SPECIMENS)
def test_a_specimen(stretches, name):
    (article,) = stretches(plain(SPECIMENS[name]))
    assert bracketed(article) == SPECIMENS[name]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_neighbours_and_line_ends_change_nothing(stretches, line_end):
    found = stretches(*(plain(text).replace("\n", line_end) for text in SPECIMENS.values()))
    assert [bracketed(each).replace("\r", "") for each in found] == list(SPECIMENS.values())


def test_tabs_that_stand_for_a_messages_line_breaks_are_read_so(stretches):
    post, row = SPECIMENS["A news post"], "north\t> 5\tsouth"
    assert list(map(bracketed, stretches(plain(post).replace("\n", "\t"), row))) == [post, row]


def test_mail_that_a_long_document_shows_is_own_text(stretches):
    reasons = "The court has read the papers with care.\n\n" * 300
    (article,) = stretches(f"{reasons}{OUTLOOK}\n\nFares rise.\n\nThe appeal fails.")
    assert [each for each in article if each[0]] == [("mail header", OUTLOOK)]


def test_a_long_document_goes_on_after_the_mail_that_it_shows_early(stretches):
    reasons = "The court has read the papers with care.\n\n"
    (article,) = stretches(f"{reasons * 5}{OUTLOOK}\n\nFares rise.\n\n{reasons * 300}")
    assert [each for each in article if each[0]] == [("mail header", OUTLOOK)]


def test_a_reader_can_say_that_a_message_is_forwarded(stretches):
    text = f"See below.\n\n{OUTLOOK}\n\nFares rise."
    reply, forward = stretches(text, FORWARDED + text)
    assert ("quoted reply", "Fares rise.") in reply
    assert forward[-1] == (None, "\n\nFares rise.")


def test_a_forward_may_have_quote_marks_from_its_first_line(stretches):
    (article,) = stretches(FORWARDED + "> Begin forwarded message:\n> From: Ann\n> Fares rise.")
    assert article[-1] == (None, "\n> Fares rise.")


def test_a_quote_that_a_reader_marked_has_an_attribution(stretches):
    (article,) = stretches("It is late.\n\nAnn wrote:\n\n" + marked("quoted reply", "Is it?"))
    assert (
        bracketed(article) == "It is late.\n\n⟦attribution: Ann wrote:⟧\n\n⟦quoted reply: Is it?⟧"
    )
