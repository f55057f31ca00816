import json
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from salton.core.errors import StorageError
from salton.core.index.cache import clear_caches
from salton.core.saved_state import saved_words
from salton.core.user_words import UserWords
from salton.tui.explorer.state.exploration import Exploration, Filter, ModelChoice, Subject
from salton.tui.explorer.state.storage import Autosave, Store, exploration_file, three_way_merge


def test_a_version_1_file_still_opens():
    """Never edit that file: it stands for those on users' disks."""
    file = exploration_file("news")
    file.path.parent.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("saved-version-1.json"), file.path)
    saved = file.read()
    assert saved.subject == Subject("economy", "section:Economy", (Filter("2012", "date:2012"),))
    assert saved.pins == (Subject("bank", model=ModelChoice("paper", "lasso", "lsi", "binary")),)
    assert (saved.words.hide, saved.words.merge) == (("said",), (("rwy", "runway"),))
    assert (saved.words.drop_forms, saved.words.add_forms) == (("economist",), ("economise",))
    assert (saved.place.view_name, saved.keyword_count) == ("trend", 12)
    assert (saved.marks[0].id, saved.marks[0].text) == ("17", "The café shut.")
    assert saved.past_topics == ("bank", "economy")
    assert saved_words("news") == saved.words != UserWords()

    file.update(lambda same: same)
    assert json.loads(file.path.read_text())["version"] == 2
    assert file.read() == saved


def test_version_1_keeps_what_a_view_and_its_origin_were_about():
    part = {"label": "tax", "query": '"tax"'}
    place = {"view": "lines", "part": part, "origin": {"view": "trend", "part": part}}
    file = exploration_file("news")
    file.path.parent.mkdir(parents=True)
    file.path.write_text(json.dumps({"version": 1, "saved": {"place": place}}))
    saved = file.read().place
    assert saved.subtopic == saved.origin.subtopic == Filter(**part)


@pytest.mark.parametrize(
    ("view", "topic", "opened"),
    [("breakdown", "bank", "trend"), ("breakdown", "", "theme_grid"), ("words", "bank", "forms")],
)
async def test_a_saved_view_that_has_been_merged_opens(explorer, sample, view, topic, opened):
    place = {"subject": {"topic": topic}, "view": view, "arguments": ["section"]}
    path = exploration_file(sample.identity).path
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps({"version": 1, "saved": {"place": place}}))
    async with explorer() as user:
        assert user.screen.view.view_name == opened and user.screen.view.count()


def test_a_merge_keeps_both_sides_additions_and_removals():
    base = Exploration().with_words(hide=("a", "b"))
    mine = base.with_words(hide=("b", "c")).replace(keyword_count=5)
    theirs = base.with_words(hide=("a", "d")).with_topic("tide")
    merged = three_way_merge(base, mine, theirs)
    assert merged == theirs.with_words(hide=("d", "c")).replace(keyword_count=5)


def test_instances_that_write_at_once_lose_nothing():
    def work(name):
        autosave = Autosave(Store("news"), Exploration(), print)
        for count in range(1, 21):
            autosave.save(Exploration().with_words(hide=tuple(f"{name}{n}" for n in range(count))))
        return autosave.close()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, "abcd")) == [""] * 4
    assert len(exploration_file("news").read().words.hide) == 80


def test_only_the_owner_can_read_it():
    file = exploration_file("news")
    file.update(lambda saved: saved.with_topic("caf\udce9"))
    assert file.read().subject.topic == "caf\udce9"
    for path in (file.path.parent, *file.path.parent.iterdir()):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0


@pytest.mark.parametrize(
    "content",
    [
        "",
        "[]",
        '{"version": 1, "saved": []}',
        '{"version": 1, "saved": {"hidden": 3}}',
        json.dumps({"version": 99, "saved": {}}),
    ],
)
def test_what_cannot_be_read_is_never_overwritten(content):
    file = exploration_file("news")
    file.path.parent.mkdir(parents=True)
    file.path.write_text(content)
    with pytest.raises(StorageError, match=file.path.name):
        file.update(lambda saved: saved)
    assert file.path.read_text() == content


async def test_the_explorer_says_when_it_cannot_save(explorer, sample):
    path = exploration_file(sample.identity).path
    path.parent.mkdir(parents=True)
    path.write_text("{")
    async with explorer(topics=["economy"]) as user:
        await user.press("x")
        assert "not saved" in await user.sees()
    assert "damaged" in user.app.unsaved
    assert path.read_text() == "{"


async def test_marks_outlast_the_cache_and_their_articles(explorer, jsonl, tmp_path, monkeypatch):
    monkeypatch.setenv("SALTON_CACHE_DIR", str(tmp_path / "cache"))
    rows = [{"id": "a", "text": "The ferry was late."}, {"id": "b", "text": "The ferry sank."}]
    async with explorer(jsonl(rows), topics=["ferry"]) as user:
        await user.press("s space j space")

    clear_caches()
    async with explorer(jsonl([{"id": "c", "text": "A new ferry."}, rows[0]])) as user:
        await user.press("M")
        await user.press("home" if user.state.marks[0].id == "b" else "end")
        await user.press("enter")
        screen = await user.sees()
        assert "The ferry sank." in screen
        assert "changed or gone" in screen

        await user.press("escape")
        await user.enter("e", "marks.json")
        exported = json.loads(Path("marks.json").read_text())["documents"]
        assert {each["text"] for each in exported} == {row["text"] for row in rows}
