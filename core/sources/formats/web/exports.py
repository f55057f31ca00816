"""Pages that are exports of many articles, and have no one main text."""

import re
from collections.abc import Iterator
from typing import Any

from salton.core.sources.document import Document
from salton.core.sources.formats.news import factiva
from salton.core.sources.formats.web.tree import visible_paragraphs

_FACTIVA_CLASS = re.compile(r"\b[a-z]{2,4}Article\b")
_TELEGRAM_DAY = re.compile(r"(\d\d)\.(\d\d)\.(\d{4}).*")


def exported(page: str, tree: Any) -> Document | list[Document]:
    """The articles, or none for an ordinary page. A classic Nexis page is cut later, as text."""
    if "<DOC NUMBER=" in page:
        return Document("\n\n".join(visible_paragraphs(tree)))
    if "articleParagraph" in page:
        return [
            factiva.article(
                visible_paragraphs(each),
                headline=_line(each, ".//*[contains(@class, 'Headline')]"),
                byline=_line(each, ".//div[@class='author']"),
            )
            for each in tree.find_class("article")
            if _FACTIVA_CLASS.search(each.get("class"))
        ]
    return list(_telegram(tree)) if 'class="message default clearfix' in page else []


def _line(element: Any, path: str) -> str | None:
    """The text of the first element that the XPath finds."""
    found = element.xpath(path)
    return " ".join(found[0].text_content().split()) if found else None


def _telegram(tree: Any) -> Iterator[Document]:
    chat, sender = _line(tree, "//*[@class='page_header']//*[@class='text bold']"), None
    for message in tree.find_class("message"):
        if "default" not in message.classes:
            if not message.get("id", "").startswith("message-"):  # those only head a new day
                yield Document("", problem="a notice from Telegram")
            continue
        # Only the first of a run of messages names the sender.
        sender = _line(message, "./*[@class='body']/*[@class='from_name']") or sender
        parts = message.xpath(".//div[@class='text']")
        if not (text := "\n\n".join(each for part in parts for each in visible_paragraphs(part))):
            yield Document("", problem="media, with no text")
            continue
        # In digits, or in words of the user's language.
        sent = "".join(message.xpath(".//*[contains(@class, 'date')]/@title")[:1])
        yield Document(
            text,
            date=_TELEGRAM_DAY.sub(r"\3-\2-\1", sent),
            fields={"sender": sender or "", "chat": chat or ""},
            id=message.get("id", "").removeprefix("message"),
        )
