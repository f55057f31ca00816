"""The methods of `Corpus` that tag, and that list the tags."""

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from salton.core.arrays import Mask
from salton.core.errors import SaltonError
from salton.core.options import OptionArguments, TopicLike
from salton.core.questions import Questions
from salton.core.tags import editing, undo
from salton.core.tags.entries import Edit
from salton.core.tags.results import TagChange, Tags, describe, list_tags
from salton.core.tags.store import TagStore


class Tagging(Questions):
    """Each change is saved before its method returns."""

    tag_store: TagStore

    def tag(
        self,
        name: str,
        topic: TopicLike | None = None,
        *,
        items: Sequence[str] = (),
        articles: bool = False,
        note: str | None = None,
        **given: Unpack[OptionArguments],
    ) -> TagChange:
        """Tag every match of a topic, or `items`: articles' ids and passages' references.

        With `articles`, their whole articles are tagged. A `note` replaces each one's own.
        """
        documents, notes = self.documents_to_tag(topic, items, articles, **given)
        if documents is None:
            raise SaltonError("Say what to tag: a query, or ids and references.")
        return self._commit(editing.tagging(self.tag_store, name, documents, note), name, notes)

    def untag(
        self,
        name: str,
        topic: TopicLike | None = None,
        *,
        items: Sequence[str] = (),
        articles: bool = False,
        **given: Unpack[OptionArguments],
    ) -> TagChange:
        """Take a tag off what `tag` would put it on. Given only its name, off everything."""
        documents, notes = self.documents_to_tag(topic, items, articles, **given)
        return self._commit(editing.untagging(self.tag_store, name, documents), name, notes)

    def rename_tag(self, name: str, new_name: str) -> TagChange:
        """If `new_name` is a tag already, the two become one."""
        return self._commit(editing.renaming(self.tag_store, name, new_name))

    def import_tags(self, file: str | Path, name: str | None = None) -> TagChange:
        """Add the tags in a table of ids, tags and notes. `name` tags a plain list of ids."""
        from salton.core.tags.importing import importing

        edit, unknown, notes = importing(self.tag_store, file, name)
        return describe(self.tag_store, undo.commit(self.tag_store, edit), name, unknown, notes)

    def undo_tags(self) -> TagChange:
        """Take back the last change that these methods made, in this program or another."""
        return describe(self.tag_store, undo.undo(self.tag_store))

    def tags(self, name: str | None = None) -> Tags:
        """Each tag with its counts, and every tagged item with its note; or those of one tag."""
        return list_tags(self.tag_store, name)

    def documents_to_tag(
        self,
        topic: TopicLike | None,
        items: Sequence[str] = (),
        articles: bool = False,
        **given: Unpack[OptionArguments],
    ) -> tuple[Mask | None, list[str]]:
        """With notes on the query. None where neither a topic, items nor a scope is given."""
        store, (cache, query, options) = self.tag_store, self.question(topic, **given)
        if topic is not None and not query.strip() and not options.where:
            raise SaltonError("The query is empty.")  # such as a script's unset variable
        if topic is None and not len(items) and not options.where:
            return None, []
        found, documents = cache.matches(query, options)
        if len(items):
            named = [items] if isinstance(items, str) else items
            documents = documents & editing.documents_named(store, named)
        if articles:
            documents = store.index.whole_articles(documents)
        return documents, cache.notes(found, options)

    def _commit(self, edit: Edit, name: str | None = None, notes: Sequence[str] = ()) -> TagChange:
        return describe(self.tag_store, undo.commit(self.tag_store, edit), name, notes=notes)
