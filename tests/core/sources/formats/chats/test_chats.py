import json
import shutil

import pytest

from salton.core.errors import SourceError

STAMPS = [
    "13/03/2024, 21:10 - ",
    "3/13/24, 9:10\u202fPM - ",
    "13.03.24, 21:10 - ",
    "13/3/24 9:10 p.\xa0m. - ",
    "13-03-2024 21:10 - ",
    "13/03/2024 à 21:10 - ",
    "13.03.24, 9:10 abends - ",
    "2024/3/13 下午9:10 - ",
    "[13/03/2024, 21:10:11] ",
    "[3/13/24, 9:10:11 PM] ",
    "[13.3.2024 klo 21.10.11] ",
    "[2024-03-13, 9:10:11 p.m.] ",
    "13/03/24, 9:10:11 PM: ",
]


@pytest.mark.parametrize("stamp", STAMPS)
def test_whatsapp_on_any_phone(read, write, stamp):
    messages = [
        'Ann changed the subject to "Plans: May"',
        "Ann Lee: Note: the ferry\n\nis late <This message was edited>",
        "Tom: <Médias omis>",
        "Tom: \u200eBild weggelassen",
        "Tom: IMG-20240313-WA0001.jpg (file attached)\nThe pier",
        "\u202a+44 20 7946 0000\u202c: <3",
    ]
    reading = read(write("chat.txt", "".join(f"{stamp}{each}\n" for each in messages)))
    assert reading["text"] == ["Note: the ferry\n\nis late", "The pier", "<3"]
    assert reading["sender"] == ["Ann Lee", "Tom", "+44 20 7946 0000"]
    assert reading["date"] == ["2024-03-13"] * 3
    assert list(reading.skipped) == ["chat.txt:1", "chat.txt:5", "chat.txt:6"]


@pytest.mark.parametrize(
    ("days", "dates"),
    [
        (["1/2/24", "1/13/24"], ["2024-01-02", "2024-01-13"]),
        (["5/1/24", "2/3/24"], ["2024-01-05", "2024-03-02"]),
        (["1/2/24", "1/3/24"], ["1/2/24", "1/3/24"]),
    ],
)
def test_a_chat_settles_its_order_of_dates_only_on_evidence(read, write, days, dates):
    assert (
        read(write("a.txt", "".join(f"{day}, 09:10 - Ann: Late\n" for day in days)))["date"]
        == dates
    )


def test_slack(read, write, tmp_path):
    ann = {"type": "message", "user": "U1", "user_profile": {"real_name": "Ann Lee"}}
    day = [
        ann | {"ts": "1710320400.000100", "subtype": "channel_join", "text": "<@U1> has joined"},
        ann | {"ts": "1710320401.000100", "text": "See <https://a.org|the log> in <#C1|boats>"},
        {"type": "message", "user": "U2", "ts": "1710420400.000100", "text": "<@U1> late"}
        | {"thread_ts": "1710320401.000100"},
    ]
    write("general/2024-03-13.json", json.dumps(day))
    reading = read(tmp_path)
    assert reading["text"] == ["See the log https://a.org in #boats", "@Ann_Lee late"]
    assert reading["date"] == ["2024-03-13", "2024-03-14"]
    assert reading["sender"] == ["Ann Lee", "U2"]
    assert reading["channel"] == ["general"] * 2
    assert reading["is_reply"] == ["false", "true"]
    assert reading.skipped == {"general/2024-03-13.json:1": "a notice from Slack"}


@pytest.mark.parametrize("is_zipped", [False, True])
def test_slacks_users_are_named(read, write, tmp_path, is_zipped):
    def reading(name):
        users = [{"id": "U1", "name": "ann", "profile": {"real_name": name}}]
        write("export/users.json", json.dumps(users))
        folder = tmp_path / "export"
        return read(shutil.make_archive(folder, "zip", folder) if is_zipped else folder)

    day = [{"type": "message", "user": "U1", "ts": "1710320400.000100", "text": "<@U1> <@U9> late"}]
    write("export/general/2024-03-13.json", json.dumps(day))
    before = reading('Ann "Zoë" Lee')
    assert before["sender"] == ['Ann "Zoë" Lee']
    assert before["text"] == ["@Ann_Zoë_Lee @U9 late"]
    assert reading("Ann Quill").fingerprints != before.fingerprints


def telegram_chat(name):
    ann = {"type": "message", "date": "2024-03-13T09:00:00", "from": "Ann"}
    messages = [
        {"id": 1, "type": "service", "date": "2024-03-13T08:00:00", "text": ""},
        {"id": 2, **ann, "text": ["The ", {"type": "bold", "text": "ferry"}, " is late."]},
        {"id": 3, **ann, "text": "", "photo": "a.jpg"},
    ]
    return {"name": name, "type": "private_group", "id": 7, "messages": messages}


def test_a_telegram_chat(read, write):
    reading = read(write("result.json", json.dumps(telegram_chat("Port"), indent=1)))
    [message] = reading.content
    assert message["text"] == "The ferry is late."
    assert [message[key] for key in ("id", "sender", "chat")] == ["2", "Ann", "Port"]
    assert set(reading.skipped) == {"result.json:1", "result.json:3"}


def test_a_telegram_account_gives_every_chat(read, write):
    export = {
        "contacts": {"list": [{"first_name": "Ann"}] * 99},
        "chats": {"list": [telegram_chat("Port"), {"type": "saved_messages", "messages": []}]},
        "left_chats": {"list": [telegram_chat("Pier")]},
    }
    assert read(write("result.json", json.dumps(export)))["chat"] == ["Port", "Pier"]


def test_a_telegram_chat_as_a_page(read, write):
    pytest.importorskip("trafilatura")
    start = '<div class="message default clearfix" id="message{}"><div class="body">'
    date = '<div class="pull_right date details" title="02.03.2024 09:00:00 UTC+01:00">09:00</div>'
    page = f"""<!DOCTYPE html><div class="page_header"><div class="text bold">Port</div></div>
        <div class="message service" id="message-1">2 March 2024</div>
        {start.format(1)}{date}<div class="from_name">Ann</div><img></div></div>
        {start.format(2)}{date}<div class="text">The <b>ferry</b><br>left</div></div></div>"""
    reading = read(write("messages.html", page))
    assert reading.content == [
        {
            "text": "The ferry\nleft",
            "id": "2",
            "date": "2024-03-02",
            "sender": "Ann",
            "chat": "Port",
        }
    ]
    assert reading.skipped == {"messages.html:1": "media, with no text"}


def test_other_json_is_no_chat(read, write):
    with pytest.raises(SourceError, match="not an export from Slack or Telegram"):
        read(write("a.json", '[{"text": "late"}]'), read_as="slack")
