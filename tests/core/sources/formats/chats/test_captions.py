import pytest


def vtt(*cues):
    timed = (
        f"a-{n}\n00:{n:02}.000 --> 00:{n:02}.900 align:start\n{cue}\n" for n, cue in enumerate(cues)
    )
    return "WEBVTT\nKind: captions\n\n" + "\nNOTE checked\nby Ann\n\n".join(timed)


def srt(*cues):
    return "\n".join(
        f"{n}\n00:00:{n:02},000 --> 00:00:{n:02},900\n{cue}\n" for n, cue in enumerate(cues)
    )


@pytest.mark.parametrize(
    "captions",
    [
        vtt("<v Ann Lee>The ferry</v>", "<v.loud Ann Lee>is late.</v>\n<v Tom>Fog &amp; wind."),
        vtt("Ann Lee: The ferry", "Ann Lee: is late.", "Tom: Fog & wind."),
        srt("[Ann Lee]: The ferry", "[Ann Lee]: is late.", "[Tom]: Fog & wind."),
    ],
    ids=["teams", "zoom", "whisper"],
)
def test_cues_become_turns(read, write, captions):
    reading = read(write("a.txt", captions))
    assert reading["speaker"] == ["Ann Lee", "Tom"]
    assert reading["text"] == ["The ferry is late.", "Fog & wind."]


@pytest.mark.parametrize("form", [vtt, srt])
def test_rolling_captions_count_once(read, write, form):
    cues = [" \nthe<00:00:00.100><c> ferry</c>", "the ferry\n ", "the ferry\nis late", "is late\n "]
    assert read(write("a", form(*cues, "is late\nagain")))["text"] == ["the ferry is late again"]


def test_what_is_said_twice_is_kept(read, write):
    captions = srt("{\\an8}<i>No.</i>", "No.", "It left in\n1998", "1998")
    assert read(write("a.srt", captions))["text"] == ["No. No. It left in 1998 1998"]


def test_a_pause_after_a_sentence_ends_a_paragraph(read, write):
    captions = "0:00:01.000,0:00:02.000\nLate.\n\n0:00:09.000,0:00:10.000\nShut.\n"
    assert read(write("a.sbv", captions))["text"] == ["Late.\n\nShut."]
