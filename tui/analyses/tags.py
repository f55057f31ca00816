"""Tagging, and the list of tags."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from salton import core
from salton.core.analysis.tabular import LazyList
from salton.core.request import Request, command_line
from salton.core.wording import amount
from salton.tui.cli.options import IgnoredFlags, QueryFlags, require
from salton.tui.cli.runner import Runner, print_result
from salton.tui.output.presentation import Cell, Column, Link, Presentation, Table, styled
from salton.tui.registry import command, presenter

if TYPE_CHECKING:
    from collections.abc import Sequence

    from salton.core.tags.results import Tag, TagChange, Tags


@command("Keep")
def tag(
    run: Runner,
    options: QueryFlags,
    name: Annotated[str | None, Argument(metavar="NAME", help="The tag.")] = None,
    topic: Annotated[
        str | None, Argument(metavar="QUERY", help="Every match gets the tag.")
    ] = None,
    item: Annotated[
        list[str] | None,
        Option("--item", metavar="ID", help="An article's id or a reference. Repeatable."),
    ] = None,
    articles: Annotated[
        bool, Option("--articles", help="Tag the matches' whole articles.")
    ] = False,
    note: Annotated[
        str | None, Option("--note", metavar="TEXT", help="Write this note on each.")
    ] = None,
    remove: Annotated[
        bool, Option("--remove", help="Remove the tag from the matches, or from all.")
    ] = False,
    rename: Annotated[
        str | None, Option("--rename", metavar="NAME", help="Give the tag another name.")
    ] = None,
    file: Annotated[
        str | None, Option("--import", metavar="FILE", help="A table of ids and their tags.")
    ] = None,
    undo: Annotated[bool, Option("--undo", help="Take back the last tag command.")] = False,
) -> None:
    """Tag every match of a query. Then ask about them as tag:NAME.

    Examples:
      salton tag study.toml prices 'inflation OR "cost of living"'
      salton tag study.toml prices --item 20200315.txt --note 'Check the date'
      salton tag study.toml prices 'date:..1999' --remove
      salton tag study.toml --import coding.csv
    """
    require(run.output is None, "--output", "to export the tags, use salton tags.")
    modes = {"--rename": rename is not None, "--import": file is not None, "--undo": undo}
    if mode := next((flag for flag, is_given in modes.items() if is_given), None):
        others = topic, item, articles, note, remove, options.get("where"), undo and name
        require(sum(modes.values()) == 1 and not any(others), mode, "give it by itself.")
        if rename is not None:
            require(bool(name), "NAME", "say which tag to rename.")
            result = run.corpus.rename_tag(name or "", rename)
        else:
            result = run.corpus.undo_tags() if file is None else run.corpus.import_tags(file, name)
        flags = [mode, *filter(None, [rename, file])]
        spelled = command_line("tag", run.corpus, [name] if name else [], flags, run.format)
        print_result(result, spelled, run.format)
        return
    require(name is not None, "NAME", "give the tag's name, and then a query.")
    require(not (remove and note), "--note", "it does not go with --remove.")
    chosen = name or "", topic
    if remove:
        run.print(
            Request.of(core.Corpus.untag, *chosen, items=item or (), articles=articles, **options)
        )
    else:
        run.print(
            Request.of(
                core.Corpus.tag, *chosen, items=item or (), articles=articles, note=note, **options
            )
        )


@command("Keep")
def tags(
    run: Runner,
    ignored: IgnoredFlags,
    name: Annotated[
        str | None, Option("--name", metavar="NAME", help="List one tag's items and notes.")
    ] = None,
) -> None:
    """List the tags, or export them as CSV for tag --import to read.

    Examples:
      salton tags study.toml
      salton tags study.toml --name prices
      salton tags study.toml --format csv > coding.csv
    """
    ignored.warn()
    run.print(Request.of(core.Corpus.tags, name))


@presenter
def present(result: "Tags") -> Presentation:
    if result.name is None:
        facts = [f"Use a tag as a topic, as in {each.query}" for each in result.tags[:1]]
        tables = [_counts(result.tags)] if result.tags else []
        return Presentation(amount(len(result.tags), "tag"), facts, tables, result.notes)

    def cells(position: int) -> list[Cell]:
        item = result.items[position]
        kind = "detached" if item.is_detached else "article" if item.is_article else "passage"
        note, text = (" ".join(each.split()) for each in (item.note, item.text[:300]))
        return [item.id, item.date or "", styled(kind, "muted"), styled(note, "accent"), text]

    (only,) = result.tags
    columns = [Column("id", elastic=True), Column("date"), Column("item")]
    columns += [Column("note", elastic=True), Column("text", elastic=True)]
    size = f"{amount(only.documents, 'document')} in {amount(only.articles, 'article')}"
    rows = LazyList(len(result.items), cells)
    return Presentation(f"Tagged {only.name}", [size], [Table(columns, rows)], result.notes)


@presenter
def present_change(result: "TagChange") -> Presentation:
    tables = [_counts(result.tags)] if result.tags else []
    return Presentation(what_changed(result), [], tables, result.notes)


def what_changed(change: "TagChange") -> str:
    counts = {"added": change.added, "removed": change.removed}
    parts = [f"{amount(count, 'tag')} {verb}" for verb, count in counts.items() if count]
    parts += [f"{amount(change.changed, 'note')} changed"] * bool(change.changed)
    return ", ".join(parts) or "Nothing changed"


def _counts(tags: "Sequence[Tag]") -> Table:
    counted = (Column(name, right=True) for name in ("documents", "articles", "notes"))
    rows = [[t.name, f"{t.documents:,}", f"{t.articles:,}", f"{t.with_notes:,}"] for t in tags]
    links = [Link(each.query, each.query) for each in tags]
    return Table([Column("tag", elastic=True), *counted], rows, links=links)
