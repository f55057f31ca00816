"""Tags that were made on a source alone follow it into a corpus of several sources."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain

from salton.core.query.field_match import matching_articles
from salton.core.query.syntax import FieldQuery, WordsQuery
from salton.core.saved_state import SavedFile, read_file, side_path
from salton.core.sources.disk.project_files import TAGS
from salton.core.sources.several import FIELD
from salton.core.tags.entries import Edit, Entry
from salton.core.tags.locator import Locator
from salton.core.tags.tag_file import decode_table


@dataclass(frozen=True)
class Inherited:
    """The sources' tags when they were last taken over."""

    entries: tuple[Entry, ...] = ()

    @classmethod
    def of(cls, sources: Mapping[str, str], locator: Locator) -> "Inherited":
        """`sources` has each one's identity by its name. Each tags only its own articles."""
        index, entries = locator.index, list[Entry]()
        for name, identity in sources.items():
            if (path := side_path(identity, TAGS)).exists():
                own = FieldQuery(FIELD, WordsQuery(name, is_quoted=True), is_whole=True)
                is_own = index.of_articles(matching_articles(index, own, []))
                tags = decode_table(read_file(path), path).values()
                entries += [
                    entry
                    for entry in chain.from_iterable(tag.values() for tag in tags)
                    if is_own[list(locator.find(entry.reference, entry.opening)[::2])].any()
                ]
        return cls(tuple(entries))

    def since(self, before: "Inherited") -> Edit:
        """Only what has changed, so that a tag which was taken off here stays off."""
        old, new = set(before.entries), set(self.entries)
        removed = tuple(each for each in before.entries if each not in new)
        return Edit(removed, tuple(each for each in self.entries if each not in old))


def inherited_file(identity: str) -> SavedFile[Inherited]:
    return SavedFile(side_path(identity, "inherited.json"), Inherited, Inherited())
