"""Makes text from files and users safe to show: no control code takes effect."""

import re

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""C0 and C1 codes, line separators, bidirectional overrides and lone surrogates."""

_CONTROL_PICTURES = 0x2400


def printable(text: str, *, keep_newlines: bool = False) -> str:
    """The text with each control character replaced by one harmless one, so offsets hold."""
    if text.isprintable():
        return text
    if keep_newlines:
        return "\n".join(map(printable, text.split("\n")))
    return CONTROL.sub(lambda found: _stand_in(found[0]), text)


def _stand_in(control: str) -> str:
    if control.isspace():
        return " "
    return chr(_CONTROL_PICTURES + ord(control)) if control < " " else "\N{REPLACEMENT CHARACTER}"
