"""The names of tags. The first paint imports this, so it stays light."""

import re
import unicodedata

from salton.core.errors import QueryError, SaltonError
from salton.core.query.syntax import FieldQuery, exact, parse

TAG = "tag"
REJECTED = "not "
"""What a review rejects for `fraud` gets the tag `not fraud`."""
MARKED = "marked"
"""Unless a tag has this name, `tag:marked` finds the explorer's marks."""
MAX_NAME = 100


def folded(name: str) -> str:
    """Names that differ only in letter case or spacing are one name."""
    return unicodedata.normalize("NFC", " ".join(name.split())).lower()


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    name = name[len(TAG) + 1 :].strip('" ') if name.lower().startswith(f"{TAG}:") else name
    if not 0 < len(name) <= MAX_NAME or re.search(r"[;\0-\x1f\x7f-\x9f\ud800-\udfff]|\*$", name):
        raise SaltonError(
            f"“{name[:MAX_NAME]}” cannot name a tag. A name has 1 to {MAX_NAME} characters, "
            "no semicolon, and no * at its end."
        )
    return name


def tag_query(name: str) -> str:
    is_plain = re.fullmatch(r"\w[\w/-]*", name)
    return f"{TAG}:{name if is_plain else exact(name)}"


def may_name_tag(question: object) -> bool:
    """Whether any query within a cache key or a request may depend on the tags."""
    return f"{TAG}:" in repr(question).lower()


def sole_tag(query: str) -> str | None:
    """The name in a query that is just `tag:NAME`."""
    try:
        tree = parse(query)
    except QueryError:
        return None
    if isinstance(tree, FieldQuery) and tree.name == TAG and not tree.value.text.endswith("*"):
        return tree.value.text
    return None
