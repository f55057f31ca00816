import random

import pytest

from salton.core import Corpus
from salton.core.set_aside import marked
from salton.core.sources.document import Document, Turn, document_rows
from salton.core.sources.source import ReadOptions
from salton.core.sources.transcripts import speaker_labels

TURNS = [
    ("Ana Ruiz", "How was the crossing?"),
    ("Bo van Dam", "Rough. The reason: a storm from the north."),
    ("Ana Ruiz", "And did the ferry leave on time?"),
    ("Émile O’Day", "It left two hours late."),
    ("Bo van Dam", "Three, I think."),
]
SPEAKERS, TEXTS = (list(each) for each in zip(*TURNS, strict=True))

STYLES = {
    "colon": "{name}: {text}\n\n",
    "no blank lines": "{name}: {text}\n",
    "Windows": "{name}:\t{text}\r\n",
    "French spacing": "{name}\xa0:\xa0{text}\n",
    "label above": "{name}:\n{text}\n\n",
    "brackets": "[{name}]: {text}\n",
    "bold": "**{name}:** {text}\n\n",
    "time first": "[00:0{n}:10] {name}: {text}\n",
    "time after": "{name} (0{n}:10): {text}\n",
    "role": "{name} (guest): {text}\n",
    "Otter": "{name}  {n}:10  \n{text}\n\n",
    "Teams": "{name}   {n}:10\n\n{text}\n\n",
    "older Teams": "0:0:{n}.0 --> 0:0:{n}.90\n{name}\n{text}\n",
    "Zoom": "[{name}] 10:0{n}:02\n{text}\n\n",
    "capitals": "{upper}. {text}\n\n",
    "capitals without line breaks": "{upper}. {text} ",
}


def transcript(style="colon", turns=TURNS):
    return "".join(
        STYLES[style].format(name=name, upper=name.upper(), text=text, n=n % 10)
        for n, (name, text) in enumerate(turns)
    )


@pytest.mark.parametrize("style", STYLES)
def test_each_turn_is_an_article_with_its_speaker(read, write, style):
    reading = read(write("talk-1998-03-04.txt", transcript(style)))
    assert [name.lower() for name in reading["speaker"]] == [name.lower() for name in SPEAKERS]
    assert reading["text"] == TEXTS
    assert reading["turn"] == list("12345")
    assert set(zip(reading["id"], reading["date"], strict=True)) == {
        ("talk-1998-03-04.txt", "1998-03-04")
    }


@pytest.mark.parametrize("style", STYLES)
def test_turns_of_two_people_never_merge(read, write, style):
    chance = random.Random(0)
    for _ in range(10):
        turns = [*TURNS[:3], *((chance.choice(SPEAKERS), f"Boat {n} sank.") for n in range(20))]
        reading = read(write("a.txt", transcript(style, turns)))
        said = [
            (name.lower(), text)
            for name, turn in zip(reading["speaker"], reading["text"], strict=True)
            for text in turn.split("\n\n")
        ]
        assert said == [(name.lower(), text) for name, text in turns]


def test_a_hearing_mixes_its_labels(read, write):
    text = "Q. Were you aboard?\nA. I was.\nTHE COURT: Speak up.\nQ. Alone?\nA. Yes, alone.\n"
    assert read(write("a.txt", text))["speaker"] == ["Q", "A", "THE COURT", "Q", "A"]


def test_a_committee_goes_by_titles(read, write):
    names = ["The Chairman", "Ms. Ruiz", "Senator Dam", "Ms. Ruiz"]
    text = "".join(f"    {name}. Thank you, Mr. Lee. We agree.\n" for name in names)
    assert read(write("a.txt", text))["speaker"] == names


def test_what_precedes_the_first_turn_is_kept_and_can_give_fields(read, write):
    path = write(
        "a.txt",
        "Harbour study\nSite: Alm\nAna Ruiz: interviewer\nDate: 4 May 1998\n\n" + transcript(),
    )
    reading = read(path, field=(("date", "^Date: (.*)"),))
    assert reading["text"][1:] == TEXTS[1:]
    title_block = "Harbour study\nSite: Alm\nAna Ruiz: interviewer\nDate: 4 May 1998"
    assert reading["text"][0] == f"{marked('running header', title_block)}\n\n{TEXTS[0]}"
    assert set(reading["date"]) == {"4 May 1998"}
    assert reading["source"][-1] == "a.txt:14"


def test_a_wrapped_line_or_a_note_is_no_label(read, write):
    wrapped = "We sailed\nfor two days to\nNorway: a long way.\nNote: it was cold."
    reading = read(write("a.txt", transcript(turns=[*TURNS, ("Ana Ruiz", wrapped)])))
    assert reading["text"] == [*TEXTS, wrapped]


def test_a_running_header_is_no_label():
    header = marked("running header", "HARBOUR BOARD. Final copy")
    text = transcript("capitals").replace("\n\n", f"\n\n{header}\n\n")
    found = [text[label.start : label.end] for label in speaker_labels(text)]
    assert found == [f"{name.upper()}." for name in SPEAKERS]


@pytest.mark.parametrize(
    "text",
    [
        "From: Ann\nTo: Bo\nSubject: The ferry is late again.\n\nSee below.\n\n" * 3,
        "Title: The ferry is late.\nPaper: Post\nAbstract: It was late again today.\n\n" * 3,
        "Note: mind the gap here.\n\nWarning: the deck is wet.\n\n" * 3,
        "A. The first point stands.\nB. The second falls.\n" * 3,
        "PRESENT: Mr. Ames, Ms. Bell\n\nVotes for this action: Ames.\n\nAbsent: Bell.\n\n" * 3,
        "THE CREW SAW SMOKE. FLT ATTENDANT. ALL WELL. WE LANDED. FLT ATTENDANT. ALL WELL. " * 3,
        "The tide rose. " * 400 + "\n\nAnn: Is it late?\nBo: It is.\nAnn: Then we stay.\n",
        ("The court agrees. " * 300 + "\n\n" + "Q: Were you there?\nA: I was.\n" * 6 + "\n") * 3,
        "Oslo: 12\nBergen: 9\nOslo: 14\nBergen: 11\n",
    ],
)
def test_other_texts_are_not_transcripts(text):
    assert speaker_labels(text) == []


def test_an_interview_may_have_long_answers():
    assert len(speaker_labels(("Q: And then?\nA: " + "We sailed on. " * 300 + "\n") * 6)) == 12


def test_all_text_keeps_a_transcript_whole(read, write):
    assert read(write("a.txt", transcript()), all_text=True)["text"] == [transcript().strip()]


def test_a_reader_can_say_who_speaks():
    cues = [Turn("Ann", "Late."), Turn("Ann", "Very."), Turn("Bo", "Again?")]
    [(rows, roles)] = document_rows(Document("", turns=cues), "a.vtt", ReadOptions())
    turns = [(row["speaker"], row[roles.text[0]]) for row in rows.cells]
    assert turns == [("Ann", "Late.\n\nVery."), ("Bo", "Again?")]


def test_a_transcript_is_shown_in_order(write):
    turns = [(SPEAKERS[n % 2], f"Boat {n} sank.") for n in range(25)]
    corpus = Corpus.open(write("a.txt", transcript(turns=turns)))
    assert [each.text for each in corpus.show("a.txt").articles] == [text for _, text in turns]
    assert corpus.search("speaker:Ana").matches == 13
