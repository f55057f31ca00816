import pytest

from salton.core.errors import AmbiguousSource

NAMES = "StartDate,ResponseId,Q1,Q2\n"
WORDINGS = 'Start Date,Response ID,What do you like?,"What, if anything,\nshould change?"\n'
IMPORT_IDS = ",".join(['"{""ImportId"":""QID""}"'] * 4) + "\n"
ANSWERS = (
    "1998-03-04,R_1,the quiet harbour at night,more boats in the winter\n"
    "1998-03-05,R_2,the walk along the pier,a roof over the stop\n"
)


@pytest.mark.parametrize("header", [NAMES + WORDINGS + IMPORT_IDS, NAMES + WORDINGS])
def test_qualtrics(read, write, header):
    path = write("a.csv", header + ANSWERS)
    with pytest.raises(AmbiguousSource, match=r"Q1 “What do you like\?”") as doubt:
        read(path)
    [choice] = (each for each in doubt.value.choices if each.startswith("Q1"))
    for option in ("q1", "What do you like?", choice):
        reading = read(path, text=(option,))
        assert reading.content[0] == {
            "text": "the quiet harbour at night",
            "id": "R_1",
            "date": "1998-03-04",
            "q2": "more boats in the winter",
        }
        assert (len(reading.articles), reading.skipped) == (2, {})


def test_survey_monkey(read, write):
    rows = [
        "Respondent ID,Collector ID,Start Date,End Date,Which boats?,,Why do you travel?",
        ",,,,Ferry,Taxi,Open-Ended Response",
        "11,7,1998-03-04,1998-03-04,Ferry,,to see my family on the island",
        "12,7,1998-03-05,1998-03-05,,Taxi,for work at the fish market",
    ]
    reading = read(write("a.csv", "\n".join(rows)))
    assert reading.columns["text"] == "Why do you travel?"
    assert (reading["id"], reading["which_boats_taxi"]) == (["11", "12"], [None, "Taxi"])
    assert not reading.skipped
