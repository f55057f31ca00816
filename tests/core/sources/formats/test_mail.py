from email.message import EmailMessage

import pytest

ENVELOPE = b"From ann@example.org Tue Mar  3 10:00:00 1998\n"


def message(body="The café is shut.", **how):
    mail = EmailMessage()
    mail["From"], mail["To"] = "Ann <Ann@example.org>", "bo@example.org, cy@example.org"
    mail["Subject"], mail["Date"] = "Café news", "Tue, 03 Mar 1998 10:00:00 +0000"
    mail["Message-ID"] = "<1@example.org>"
    mail.set_content(body, **how)
    return mail


@pytest.mark.parametrize(
    "how", [{}, {"cte": "base64"}, {"cte": "quoted-printable", "charset": "iso-8859-1"}]
)
def test_a_message_is_an_article(read, write, how):
    assert read(write("a.eml", bytes(message(**how)))).content == [
        {
            "text": "The café is shut.",
            "id": "a.eml",
            "title": "Café news",
            "date": "Tue, 03 Mar 1998 10:00:00 +0000",
            "message_id": "1@example.org",
            "from": "ann@example.org",
            "to": ["bo@example.org", "cy@example.org"],
        }
    ]


def test_one_alternative_is_read_and_attachments_are_named(read, write):
    mail = message()
    mail.add_alternative("<p>The café is shut.</p>", subtype="html")
    mail.add_attachment("not the message", filename="menu.txt")
    reading = read(write("a.eml", bytes(mail)))
    assert (reading["text"], reading["attachments"]) == (["The café is shut."], [["menu.txt"]])


def test_a_message_in_html_loses_its_markup(read, write):
    page = "<style>p {color: red}</style><p>Fish &amp; <b>chips</b></p><div>Shut<br>today</div>"
    path = write("a.eml", bytes(message(page, subtype="html")))
    assert read(path)["text"] == ["Fish & chips\n\nShut today"]


def test_a_misnamed_encoding_and_raw_headers_are_read(read, write):
    mail = "Subject: Café\nContent-Type: text/plain; charset=nonesuch\n\nnaïve"
    reading = read(write("a.eml", mail))
    assert (reading["title"], reading["text"]) == (["Café"], ["naïve"])


def test_a_mailbox_is_cut_between_messages_only(read, write, small_parts):
    body = "Hello.\n\nFrom here the road is shut.\n>From there too."
    one = ENVELOPE + bytes(message(body)) + b"\n"
    reading = read(write("a.mbox", one * 30 + ENVELOPE + bytes(message(""))))
    height = one.count(b"\n")
    assert reading["text"] == [body.replace(">", "")] * 30 + ["Café news"]
    assert reading["source"][:2] == ["a.mbox:1", f"a.mbox:{height + 1}"]
    assert reading["source"][-1] == f"a.mbox:{30 * height + 1}"
    assert reading.columns == {
        "text": "body",
        "title": "subject",
        "date": "date",
        "id": "message_id",
    }
    assert len(reading.fingerprints) > 2


def test_a_mail_folder_needs_no_suffixes(read, write, tmp_path):
    write("inbox/1.", bytes(message()))
    assert read(tmp_path)["title"] == ["Café news"]
