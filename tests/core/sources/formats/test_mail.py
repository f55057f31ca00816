import gzip
import random
from email import message_from_bytes
from email.message import EmailMessage

import pytest

from salton.core.corpus import Corpus
from salton.core.set_aside import FORWARDED, marked
from salton.core.sources.formats import mail_headers, mime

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
            "from": "Ann <ann@example.org>",
            "thread": "1@example.org",
            "is_reply": "false",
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
    assert read(path)["text"] == ["Fish & chips\n\nShut\ntoday"]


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


def posted(subject="Fares", body="The fares rose.", **headers):
    lines = [f"{name.replace('_', '-')}: {value}\n" for name, value in headers.items()]
    return ENVELOPE + f"Subject: {subject}\n{''.join(lines)}\n{body}\n\n".encode()


@pytest.mark.parametrize(
    ("header", "people"),
    [
        ("Lee, Ann <Ann@x.org>, bo@x.org", ["Lee, Ann <ann@x.org>", "bo@x.org"]),
        (
            '"Lee, Ann \\"Al\\" L" <ann@x.org>;bo@x.org,',
            ['Lee, Ann "Al" L <ann@x.org>', "bo@x.org"],
        ),
        ("Ann L. Lee [Staff] <ann@x.org>", ["Ann L. Lee [Staff] <ann@x.org>"]),
        ("ann@x.org <ann@x.org>, 'bo@x.org' <bo@x.org>", ["ann@x.org", "bo@x.org"]),
        ("Ann Lee; Bo Chen, cy", ["Ann Lee", "Bo Chen", "cy"]),
        ("José Núñez <jose@x.org>", ["José Núñez <jose@x.org>"]),
        ("=?utf-8?q?N=C3=BA=C3=B1ez,_J?=\n <jose@x.org>", ["Núñez, J <jose@x.org>"]),
        ("ann@x.org (Lee, Ann (staff))", ["Lee, Ann (staff) <ann@x.org>"]),
        ("ann at x.org (Ann at Home)", ["Ann at Home <ann@x.org>"]),
        ("b@b @end|ng |rom x@org (Bob)", ["Bob <b@b@x@org>"]),
        ("Crew: ann@x.org, Bo <bo@x.org>;", ["ann@x.org", "Bo <bo@x.org>"]),
        ("undisclosed-recipients:;", []),
    ],
)
def test_people_keep_their_names_and_addresses(header, people):
    assert list(mail_headers.people(header.encode(), None)) == people


def test_a_sender_is_found_by_name_or_by_the_very_address(write):
    senders = ["Ann Lee <ann@x.org>", "ann@x.org", "Mary <mary.ann@x.org>", "Bo Lee <bo@x.org>"]
    messages = [posted(body=f"The fares rose by {n}.", From=each) for n, each in enumerate(senders)]
    corpus = Corpus.open(write("a.mbox", b"".join(messages)))
    queries = ["from:bo@x.org", "from:ann@x.org", "from:ann", "from:lee", 'from:"Ann Lee"']
    assert [corpus.search(query).matches for query in queries] == [1, 2, 3, 2, 1]


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("gb2312", "gbk", "朱镕基"),
        ("shift_jis", "cp932", "経済①髙"),
        ("windows-874", "cp874", "เศรษฐกิจ"),
        ("koi8-r", "koi8-r", "Экономика растёт"),
        ("iso-2022-jp", "iso-2022-jp", "経済の成長"),
        ("iso-8859-1", "cp1252", "“café”"),
        ("us-ascii", "utf-8", "café"),
    ],
)
def test_a_label_covers_the_body_and_raw_headers(read, write, label, codec, text):
    mail = f"Subject: {text}\nContent-Type: text/plain; charset={label}\n\n{text}"
    reading = read(write("a.eml", mail.encode(codec)))
    assert reading["title"] == reading["text"] == [text]


def test_japanese_mail_keeps_its_circled_numbers(read, write):
    mail = b"Content-Type: text/plain; charset=ISO-2022-JP\n\n\x1b$B7P:Q-!\x1b(J."
    assert read(write("a.eml", mail))["text"] == ["経済①."]


def test_a_bad_byte_costs_one_character(read, write):
    mail = b"Content-Type: text/plain; charset=utf-8\n\nGr\xc3\xb6\xc3\x9fe \xa9 1998"
    assert read(write("a.eml", mail))["text"] == ["Größe \ufffd 1998"]


def test_lines_wrapped_inside_words_are_joined(read, write):
    head = "Content-Type: text/plain; format=Flowed; DelSp=Yes\r\n\r\n"
    body = "> Is infla \r\n> tion up? \r\nYes,  \r\nit is.\r\n >50%\r\n-- \r\nAnn"
    assert read(write("a.eml", head + body))["text"] == [
        "> Is inflation up?\nYes, it is.\n>50%\n-- \nAnn"
    ]


def test_quotes_in_html_and_forwards_are_marked(read, write):
    page = "<div>No.</div><blockquote>Is it &lt;late&gt;?</blockquote>"
    assert read(write("a.eml", bytes(message(page, subtype="html"))))["text"] == [
        "No.\n\n" + marked("quoted reply", "Is it <late>?")
    ]
    reading = read(write("a.mbox", posted("[boats] FW: Fares", In_Reply_To="<1@x>")))
    assert (reading["text"], reading["is_reply"]) == ([FORWARDED + "The fares rose."], ["false"])


@pytest.mark.parametrize("is_cut", [False, True])
def test_threads_do_not_depend_on_the_cuts(read, write, request, is_cut):
    if is_cut:
        request.getfixturevalue("small_parts")
    body = "The fares rose. " * 200
    messages = [
        posted("Fares", body, Message_ID="<1@x>"),
        posted("Re: Fares", body, Message_ID="<2@x>", In_Reply_To="<1@x>"),
        posted("Boats (was: Fares)", body, Message_ID="<3@x>", In_Reply_To="Ann's mail <2@x>"),
        posted("[list] AW: Fares", body, Message_ID="<4@x>"),
        posted("Fares", body, Message_ID="<5@x>"),
        posted("Re: Fares", body, Message_ID="<6@x>", References="<1@x>\n <2@x>"),
        posted("Re: Tides", body),
    ]
    reading = read(write("a.mbox", b"".join(messages)))
    assert reading["thread"] == ["1@x", "1@x", "1@x", "1@x", "5@x", "1@x", "Tides"]
    assert [flag == "true" for flag in reading["is_reply"]] == [0, 1, 1, 1, 0, 1, 1]
    assert (len(reading.fingerprints) > 2) == is_cut


@pytest.mark.parametrize("name", ["2023-May.txt", "2023-May.txt.gz"])
def test_a_list_archive(read, write, name):
    one = (
        b"From ann at x.org  Tue May  2 10:00:00 2023\nFrom: ann at x.org (Ann Lee)\n"
        b"Date: Tue, 2 May 2023 10:00:00 +0000\nSubject: Fares\n\nFrom now on they rise.\n\n"
    )
    reading = read(write(name, gzip.compress(one * 2) if name.endswith("gz") else one * 2))
    assert reading["from"] == ["Ann Lee <ann@x.org>"] * 2
    assert reading["text"] == ["From now on they rise."] * 2


def test_thunderbirds_mailbox_without_its_deleted_messages(read, write):
    one = "From \r\nX-Mozilla-Status: {}\r\nSubject: Fares\r\n\r\nThey rose.\r\n\r\n"
    reading = read(write("a.mbox", "".join(map(one.format, ["0001", "0009", "1003"]))))
    assert reading["text"] == ["They rose."] * 2
    assert reading.skipped == {"a.mbox:7": "deleted in Thunderbird"}


def test_a_message_with_tabs_for_line_breaks(read, write):
    post = "From: ann@x.org\tSubject: Fares\t\trose\tLines: 4\t\t> Did\t>\tthey\t> rise?\t\tYes."
    reading = read(write("a.eml", post))
    assert (reading["title"], reading["text"]) == (
        ["Fares rose"],
        ["> Did\n> they\n> rise?\n\nYes."],
    )


def test_carriage_returns_among_the_tabs_do_not_hide_the_body(read, write):
    post = b"From: ann@x.org\tSubject: Fares\t\tThey rose\r\tagain.\r\n"
    assert read(write("a.eml", post))["text"][0].split() == ["They", "rose", "again."]


@pytest.mark.parametrize("kind", ["text/x-usenet-FAQ", "text/enriched", "text/markdown"])
def test_a_body_of_any_kind_of_text_is_read(read, write, kind):
    post = f"From: ann@x.org\nSubject: Fares\nContent-Type: {kind}\n\nThey rose again."
    assert read(write("a.eml", post))["text"] == ["They rose again."]


def random_message(rng, depth=0):
    mail = EmailMessage()
    text = "".join(rng.choices(["é", "ferry ", "\n", "--", "=", "a: b\n", "From "], k=30))
    mail.set_content(text, cte=rng.choice(["8bit", "base64", "quoted-printable"]))
    if rng.random() < 0.4:
        mail.add_alternative(f"<p>{text}</p>", subtype="html")
    if rng.random() < 0.4:
        name = rng.choice(["a b.pdf", "é" * 50])
        mail.add_attachment(rng.randbytes(99), "application", "pdf", filename=name)
    if depth < 2 and rng.random() < 0.4:
        mail.add_attachment(random_message(rng, depth + 1))
    return mail


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_parts_are_those_that_the_standard_parser_finds(line_end):
    rng = random.Random(0)
    for _ in range(40):
        data = bytes(random_message(rng)).replace(b"\n", line_end)
        ours, theirs = mime.parse(data).walk(), message_from_bytes(data).walk()
        for part, reference in zip(ours, theirs, strict=True):
            assert part.content.type == reference.get_content_type()
            assert part.content.filename == reference.get_filename()
            if not part.children:
                assert part.decoded() == reference.get_payload(decode=True)


def test_a_message_from_an_old_mac(read, write):
    data = bytes(message("It is\nshut.")).replace(b"\n", b"\r")
    assert read(write("a.eml", data))["text"] == ["It is\nshut."]


@pytest.mark.parametrize(
    ("last", "is_name"),
    [("Noah", True), ("- Noah B. Lee", True), ("n.", True), ("No", False), ("Noah left", False)],
)
def test_a_last_line_that_is_the_senders_name_is_marked(read, write, last, is_name):
    path = write("a.eml", f"From: Noah Bo Lee <nl@example.org>\n\nIt is late.\n{last}\n")
    (text,) = read(path)["text"]
    assert text.strip() == f"It is late.\n{marked('signature', last) if is_name else last}"


@pytest.mark.parametrize("suffix", ["mbox", "eml"])
def test_a_thread_is_followed_from_file_to_file(write, suffix):
    for n in range(1, 6):
        parent = {"In_Reply_To": f"<{n - 1}@x>"} if 1 < n < 5 else {}
        message = posted("Fares", Message_ID=f"<{n}@x>", **parent)
        path = write(f"list/{9 - n}.{suffix}", message.split(b"\n", suffix == "eml")[-1])
    corpus = Corpus.open(path.parent)
    assert {each.label: each.documents for each in corpus.trend(by="thread").bins} == {
        "1@x": 4,
        "5@x": 1,
    }
    assert {corpus.article(h.key).fields["thread"] for h in corpus.search("thread:1@x").hits} == {
        "1@x"
    }
