import pytest

from salton.core.errors import SourceError
from salton.core.sources.disk.encoding import decode, decode_declared
from salton.core.sources.disk.files import Unreadable

FOREIGN = {
    "cp1250": "Trajekt má zpoždění kvůli bouři.\nPřístav je zavřený až do čtvrtka.\n",
    "cp1251": "Паром опаздывает из-за шторма.\nПорт закрыт до утра.\nДа.\n",
    "shift_jis": "フェリーは嵐のため遅れています。\n港は朝まで閉鎖されます。\n",
    "gbk": "渡轮因风暴而晚点了。\n港口关闭到明天早上。\n",
}


@pytest.mark.parametrize("text", ["café", "£5 “ok” – é", "“Déjà vu” à l’été", "Größe", "naïve"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_short_texts_are_decoded(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_stray_zero_is_not_taken_for_utf16():
    assert decode("café\0 shut".encode()) == "café\0 shut"


def test_one_foreign_line_does_not_garble_the_others():
    assert decode("naïve\n".encode() + "café".encode("cp1252")) == "naïve\ncafé"


@pytest.mark.parametrize("encoding", FOREIGN)
@pytest.mark.parametrize(("name", "header"), [("a.txt", ""), ("a.csv", "text\n")])
def test_another_encoding_is_asked_for_and_not_garbled(read, write, encoding, name, header):
    path = write(name, (header + FOREIGN[encoding]).encode(encoding))
    with pytest.raises(SourceError, match="--encoding"):
        read(path)
    assert "\n".join(read(path, encoding=encoding)["text"]) == FOREIGN[encoding].strip()


@pytest.mark.parametrize("encoding", ["nonesuch", "base64", "utf-32"])
def test_a_wrong_encoding_gets_a_message(read, write, encoding):
    with pytest.raises(SourceError, match=encoding):
        read(write("a.csv", "text\ncafé\n".encode("cp1252")), encoding=encoding)


def test_a_character_cut_short_does_not_garble_the_others():
    text = FOREIGN["cp1251"]
    assert decode(text.encode()[:1] + b"\n" + text.encode()).endswith(text)


@pytest.mark.parametrize(
    ("data", "label", "text"),
    [
        ("“ok”".encode("cp1252"), "ISO-8859-1", "“ok”"),
        ("朱镕基".encode("gbk"), "gb2312", "朱镕基"),
        ("①港".encode("cp932"), "Shift_JIS", "①港"),
        ("ท่าเรือ".encode("cp874"), "windows-874", "ท่าเรือ"),
        ("café ".encode() + b"\xe2\x80 shut", "utf-8", "café \ufffd shut"),
        ("café".encode("utf-8-sig"), "latin1", "café"),
        ("café".encode(), "unknown-8bit", "café"),
        ("café".encode("cp1252"), None, "café"),
        (FOREIGN["cp1251"].encode("cp1251"), None, FOREIGN["cp1251"]),
    ],
)
def test_a_label_means_what_it_means_to_a_browser(data, label, text):
    assert decode_declared(data, label) == text


@pytest.mark.parametrize("encoding", FOREIGN)
def test_the_suggested_encoding_reads_the_file_even_after_much_ascii(encoding):
    text = "The ferry is late.\n" * 20_000 + FOREIGN[encoding]
    with pytest.raises(Unreadable) as refusal:
        decode(text.encode(encoding))
    assert decode(text.encode(encoding), str(refusal.value).split()[-1]) == text
