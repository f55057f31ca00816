"""What a reader who knows no query language calls topics and documents."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from salton.core.wording import amount

_NAMED = re.compile(r'(?:concept|tag|corpus):(?:"([^"\\]+)"|([^\s"()*]+))')
_DATES = re.compile(r"date:([\dsQW-]*)(?:\.\.([\dsQW-]*))?")
_FINGERPRINT = re.compile(r'(?<![\w:])(theme:"?[\w./]+)#[0-9a-f]+')


@dataclass(frozen=True)
class Names:
    document: str = "document"
    """Such as paragraph."""
    queries: Mapping[str, str] = field(default_factory=dict)
    """A name for each query that says little by itself, such as a theme's."""

    @property
    def documents(self) -> str:
        return f"{self.document}s"

    def amount(self, count: int) -> str:
        return amount(count, self.document)

    def query(self, query: str) -> str:
        if query in self.queries:
            return self.queries[query]
        if named := _NAMED.fullmatch(query):
            return named[1] or named[2]
        if dates := _DATES.fullmatch(query):
            first, last = dates[1], dates[2]
            if first and last:
                return f"{first} to {last}"
            return first if last is None else f"from {first}" if first else f"up to {last}"
        known = "|".join(map(re.escape, sorted(filter(None, self.queries), key=len, reverse=True)))
        if known:
            query = re.sub(
                rf"(?<![^\s(])(?:{known})(?![^\s)])", lambda m: self.queries[m[0]], query
            )
        return _FINGERPRINT.sub(r"\1", query)

    def subject(self, topic: str, where: str = "") -> str:
        """Without quotation marks, as a legend or a column's heading has it."""
        if not topic:
            return self.query(where) or f"all {self.documents}"
        return self.query(topic) + (f" ({self.query(where)})" if where else "")

    def quoted(self, topic: str, where: str = "") -> str:
        """As a sentence has it."""
        if not topic:
            return f"“{self.query(where)}”" if where else "the corpus"
        name = self.query(topic)
        name = name[1:-1] if re.fullmatch(r'"[^"]*"', name) else name
        return f"“{name}”" + (f" ({self.query(where)})" if where else "")

    def title(self, kind: str, topic: str, where: str = "", by: str = "") -> str:
        """`kind` ends with a preposition, which is dropped where the subject is everything."""
        subject = f"{kind} {self.quoted(topic, where)}"
        subject = subject if topic or where else kind.rpartition(" ")[0]
        return subject + f" by {grouping(by)}" * bool(by)

    def sides(self, *sides: tuple[str, str]) -> list[str]:
        """Each topic with its scope, unless all have the same."""
        is_shared = len({where for _, where in sides}) == 1 and all(topic for topic, _ in sides)
        return [self.subject(topic, "" if is_shared else where) for topic, where in sides]


def grouping(by: str) -> str:
    return "source" if by == "corpus" else by.replace("_", " ")


def share(value: float | None) -> str:
    """With two digits or so, which is all that a chart or a sentence needs."""
    if value is None:
        return "–"
    if 0 < value < 0.0005:
        return "<0.1%"
    return f"{value:.1%}" if 0 < value < 0.0995 or 0.995 <= value < 1 else f"{value:.0%}"
