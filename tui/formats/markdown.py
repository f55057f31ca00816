"""Markdown: a page to paste into notes, on which corpus text is never markup."""

import re
from collections.abc import Iterable, Iterator

from salton.core.analysis import results
from salton.core.analysis.tabular import Tabular
from salton.tui.formats.captions import caption, citation, details, notes
from salton.tui.safe_text import printable

_MARKUP = re.compile(r"[\\`*_\[\]{}<>|&~$#@]|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def render(result: Tabular, command: str) -> Iterator[str]:
    title, *facts = caption(result)
    yield f"# {_escape(title)}\n\n"
    yield from _paragraphs([*facts, *notes(result)])
    match result:
        case results.Documents(documents=passages) | results.Search(hits=passages):
            yield from map(_quotation, passages)
        case results.Articles():
            for article in result.articles:
                yield f"## {_escape(citation(article))}\n\n"
                yield from _paragraphs([" · ".join(details(article)), *article.paragraphs])
        case _:
            yield from _table(result)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", command))])
    yield f"{fence}sh\n{command}\n{fence}\n"


def _paragraphs(texts: Iterable[str]) -> Iterator[str]:
    return (f"{_escape(text)}\n\n" for text in texts)


def _quotation(passage: results.Passage) -> str:
    source = f"{citation(passage)} · id {passage.id} · reference {passage.reference}"
    return f"> {_escape(passage.text)}\n>\n> — {_escape(source)}\n\n"


def _table(result: Tabular) -> Iterator[str]:
    rows = list(result.rows())
    if not rows:
        return
    columns = [name for name in rows[0] if any(row[name] not in (None, []) for row in rows)]
    yield _row(map(_cell, columns))
    yield _row("--:" if isinstance(rows[0][name], int | float) else "---" for name in columns)
    for row in rows:
        yield _row(_cell(row[name]) for name in columns)
    yield "\n"


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |\n"


def _cell(value: object) -> str:
    match value:
        case None | False:
            return ""
        case True:
            return "yes"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:.3g}"
        case list():
            return _escape(", ".join(value))
        case _:
            return _escape(str(value))


def _escape(text: str) -> str:
    line = " ".join(printable(text).split())
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
