import pytest
from hypothesis import given
from hypothesis import strategies as st

from salton.core import Corpus
from salton.core.set_aside import Stretch, own_text
from salton.tui.explorer.panes import article_layout
from salton.tui.explorer.panes.article_layout import BLOCK_LENGTH, Block, LoadArticle, _blocks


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

        await user.press("right")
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
    assert Block(0, f"{long}\nbeyond").reflowed().text == f"{long} beyond"
    assert Block(0, "Ann: hello\nBob: hello").reflowed().text == "Ann: hello\nBob: hello"


@given(
    st.lists(
        st.tuples(
            st.booleans(), st.integers(1, 70), st.sampled_from([" ", " \r\n", "\n", "\n \n\n"])
        ),
        min_size=1,
    )
)
def test_what_is_set_aside_stays_so_through_cutting_and_reflowing(pieces):
    text, stretches = "  ", []
    for is_aside, length, gap in pieces:
        if is_aside:
            stretches.append(Stretch(len(text), len(text) + length, "address"))
        text += "oq"[is_aside] * length + gap
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(article_layout, "BLOCK_LENGTH", 200)
        blocks = [block.reflowed() for block in _blocks(0, text, tuple(stretches))]
    own = "".join(own_text(block.text, block.set_aside) for block in blocks)
    assert (own.count("o"), own.count("q")) == (text.count("o"), 0)
