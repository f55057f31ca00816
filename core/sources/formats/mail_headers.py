"""The values of mail headers: their words, their people and their threads."""

import re
from email.errors import HeaderParseError
from email.header import decode_header
from functools import lru_cache

from salton.core.sources.disk.encoding import decode_declared

_ENCODED_WORD = r"=\?[^?\s]+\?[bBqQ]\?[^?]*\?="
_ENCODED_WORDS = re.compile(rf"{_ENCODED_WORD}(?:\s*{_ENCODED_WORD}){{0,200}}")

# `email.utils.getaddresses` gives up a whole header over one comma or bracket out of place.
_QUOTED = r'"(?:[^"\\]|\\.){0,300}+"'
_COMMENT = r"\((?:[^()]|\([^()]*\))*+\)"
_PERSON = re.compile(rf"((?:{_QUOTED}|{_ENCODED_WORD}|{_COMMENT}|<[^<>]*>|[^,;])+)([,;]?)")
_LONGEST = 500
_GROUP_NAME = re.compile(r"^[^\"<(@=]*:")
_BRACKETED = re.compile(r"(.*)<([^<>]*)>|(.*)\[(?:mailto|SMTP):([^\[\]]*)\]")
_BARE = re.compile(r"([^\s()]+@[^\s()]+) ?(?:\((.*)\))?")
# As list archives hide addresses. The second spoils some letters too, for good.
_HIDDEN_AT = re.compile(r"(^|<)([^\s<]+) (?:at|@end\|ng \|rom) (?=[^\s.@]+[.@][^\s>]+(?:$|>| \())")

_IDENTIFIER = re.compile(rb"<([^<>]+)>")
_LIST_TAG = r"\[[^\[\]]{1,60}\]\s*"
_REPLY = r"(?:re|aw|sv|antw|odp|res|rif|ynt|ответ|回复|答复)(?:\[\d+\])? ?[:：]\s*"
_FORWARD = r"(?:fwd?|wg|tr|rv|enc|doorst|转发) ?[:：]\s*"
_IS_REPLY = re.compile(rf"(?:{_LIST_TAG})*{_REPLY}", re.IGNORECASE)
_IS_FORWARD = re.compile(rf"(?:{_LIST_TAG})*\[?{_FORWARD}", re.IGNORECASE)
_PREFIXES = re.compile(rf"(?:{_LIST_TAG}|{_REPLY})*", re.IGNORECASE)


def decode_mail(data: bytes, charset: str | None) -> str:
    if (charset or "").lower() == "iso-2022-jp" and b"\x1b(I" not in data:
        # Browsers read ① and ㈱ under this label. Python has them only in the set of 2004.
        later = data.replace(b"\x1b$B", b"\x1b$(Q").replace(b"\x1b(J", b"\x1b(B")
        return later.decode("iso2022_jp_2004", "replace")
    return decode_declared(data, charset)


def words(value: bytes, charset: str | None = None) -> str:
    """A header as text. `charset` is the body's, which old mail uses for raw headers too."""
    return _decode_words(_raw(value, charset))


def _raw(value: bytes, charset: str | None) -> str:
    if b"\x1b" not in value:  # the escape that starts Japanese in ISO-2022
        try:
            return " ".join(value.decode().split())
        except UnicodeError:
            pass
    return " ".join(decode_mail(value, charset).split())


def _decode_words(text: str) -> str:
    return " ".join(_ENCODED_WORDS.sub(_decode_run, text).split()) if "=?" in text else text


def _decode_run(run: re.Match[str]) -> str:
    try:
        pieces = decode_header(run[0])
    except HeaderParseError:
        return run[0]
    return "".join(
        piece if isinstance(piece, str) else decode_mail(piece, label and label.split("*")[0])
        for piece, label in pieces
    )


@lru_cache(maxsize=4096)
def people(value: bytes, charset: str | None) -> tuple[str, ...]:
    """Each as `Ann Lee <ann@example.org>`, or as the one of the two that is given."""
    found: list[str] = []
    surname = ""
    for entry, separator in _PERSON.findall(_raw(value, charset)):
        name, address = _name_and_address(_GROUP_NAME.sub("", entry[:_LONGEST]).strip())
        if surname and name:  # `Lee, Ann <ann@example.org>`, which should have had quotes
            name, surname = f"{surname}, {name}", ""
        elif surname:
            found.append(surname)
            surname = ""
        elif separator == "," and not address and " " not in name:
            surname = name
            continue
        found.append(f"{name} <{address}>" if name and address else name or address)
    return tuple(filter(None, [*found, surname]))


def _name_and_address(entry: str) -> tuple[str, str]:
    entry = _HIDDEN_AT.sub(r"\1\2@", entry)
    if bracketed := _BRACKETED.match(entry):
        name = bracketed[1] or bracketed[3] or entry[bracketed.end() :].strip(" ()")
        address = bracketed[2] or bracketed[4] or ""
    elif bare := _BARE.fullmatch(entry):
        address, name = bare[1], bare[2] or ""
    else:
        name, address = entry, ""
    name = re.sub(r"\\(.)", r"\1", _decode_words(name).strip(" \"'")).replace(";", ",")
    address = address.strip(" \"'").lower()
    return "" if name.lower() == address else name, address


def is_forward(subject: str) -> bool:
    return _IS_FORWARD.match(subject) is not None


def is_reply(headers: dict[bytes, bytes], subject: str) -> bool:
    if is_forward(subject):
        return False
    return bool(first_ancestor(headers) or _IS_REPLY.match(subject))


def message_id(headers: dict[bytes, bytes]) -> str:
    return words(headers.get(b"message-id", b"")).strip("<>")


def first_ancestor(headers: dict[bytes, bytes]) -> str:
    """The id of the earliest message that this one says it follows, if any."""
    for name in (b"references", b"in-reply-to"):
        if name in headers and (found := _IDENTIFIER.search(headers[name])):
            return words(found[1])
    return ""


def topic(subject: str) -> str:
    """The subject without `Re:` and lists' tags."""
    return _PREFIXES.sub("", subject, count=1)


def thread(headers: dict[bytes, bytes], subject: str) -> str:
    """The id of the thread's first message, as far as this message tells; or else its topic."""
    if ancestor := first_ancestor(headers):
        return ancestor
    return (not _IS_REPLY.match(subject) and message_id(headers)) or topic(subject)
