"""Markdown: a page to paste into notes, on which corpus text is never markup."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, repeat

from salton.core.analysis import results
from salton.core.analysis.tabular import Tabular
from salton.tui.output.captions import SET_ASIDE, citation, details
from salton.tui.output.presentation import FullArticles, Passages
from salton.tui.registry import present
from salton.tui.safe_text import printable

_MARKUP = re.compile(r"[\\`*_\[\]{}<>|&~$#@]|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def render(result: Tabular, command: str) -> Iterator[str]:
    """Passages and articles are quoted. Any other result is one table of its records."""
    shown = present(result)
    yield f"# {_escape(shown.title)}\n\n"
    yield from _paragraphs([*shown.facts, *shown.notes])
    texts = [block for block in shown.blocks if isinstance(block, Passages | FullArticles)]
    if not texts:
        yield from _table(result)
    for block in texts:
        if isinstance(block, Passages):
            yield from map(_quotation, block.passages, block.remarks or repeat(""))
        else:
            yield from chain.from_iterable(map(_article, block.articles))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", command))])
    yield f"{fence}sh\n{command}\n{fence}\n"


def _paragraphs(texts: Iterable[str]) -> Iterator[str]:
    return (f"{_escape(text)}\n\n" for text in texts)


def _quotation(passage: results.Passage, remark: str) -> str:
    source = f"{citation(passage)} · id {passage.id} · reference {passage.reference}"
    source += f" · {SET_ASIDE}" * passage.set_aside + f" · {remark}" * bool(remark)
    return f"> {_escape(passage.text)}\n>\n> — {_escape(source)}\n\n"


def _article(article: results.Article) -> Iterator[str]:
    yield f"## {_escape(citation(article))}\n\n"
    yield from _paragraphs([" · ".join(details(article)), *article.paragraphs])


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
            return _escape(", ".join(map(str, value)))
        case _:
            return _escape(str(value))


def _escape(text: str) -> str:
    line = " ".join(printable(text).split())
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
