import pytest

from salton.core import Corpus
from salton.tui.explorer.panes.article_layout import BLOCK_LENGTH, LoadArticle, reflowed


async def test_hits_documents_details_and_marks(explorer, sotu):
    async with explorer(sotu, topics=["china"]) as user:
        await user.press("enter enter")
        reader, opened = user.screen.reader, user.screen.selection.passage
        total, start = sum(reader.results["counts"]), reader.corner_label()
        assert start.endswith(f"of {total}")

        seen = set()
        for _ in range(total):
            await user.press("n")
            seen.add(reader.corner_label())
            assert any(part.style.reverse for line in await user.lines() for part in line)
        assert len(seen) == total
        assert reader.corner_label() == start

        await user.press("home" if opened.paragraph > 30 else "end")
        await user.press("space")
        (mark,) = user.state.marks
        assert mark.paragraph != opened.paragraph
        quoted = sotu.quote(mark.reference).documents[0]
        assert (quoted.reference, quoted.text) == (mark.reference, mark.text)

        await user.press("J")
        assert user.screen.selection.passage == user.screen.documents.passages()[1]
        await user.press("d")
        assert reader.article_layout.article.source[-20:] in await user.sees()


@pytest.mark.parametrize("unit", ["paragraph", "article"])
async def test_a_huge_article_opens_at_its_hit(explorer, unit):
    corpus = Corpus.open(["tide " * 400_000 + "lighthouse", "A calm sea."], unit=unit)
    async with explorer(corpus, topics=["lighthouse"]) as user:
        await user.press("s enter")
        assert "tide lighthouse" in await user.sees() or "▎lighthouse" in await user.sees()
        await user.press("home")
        assert user.screen.reader.scroll_extent()[0] == 0


def test_blocks_are_small_and_lose_no_word():
    words = [f"w{n}" for n in range(5000)]
    corpus = Corpus.open([" ".join(words)], unit="article")
    blocks = LoadArticle(corpus.search("w1").hits[0].key).run(corpus).blocks
    assert max(len(block.text) for block in blocks) <= BLOCK_LENGTH
    assert [word for block in blocks for word in block.text.split()] == words


def test_only_breaks_that_a_page_width_explains_are_joined():
    long = "a line that runs on to the right-hand edge of its page and"
    assert reflowed(f"{long}\nbeyond") == f"{long} beyond"
    assert reflowed("Ann: hello\nBob: hello") == "Ann: hello\nBob: hello"
