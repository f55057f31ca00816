import asyncio
import json
import shlex
import shutil
from pathlib import Path

import pytest

from salton.core import Corpus
from salton.core.project.reading import read_project
from salton.tui.cli import main


@pytest.fixture(autouse=True)
def quick_watch(monkeypatch):
    monkeypatch.setattr("salton.tui.explorer.actions.project_changes.WATCH_SECONDS", 0.02)


@pytest.fixture
def sources(tmp_path, jsonl, noise):
    (tmp_path / "work").mkdir()
    subjects = [
        "ferry, fog, ",
        "ferry, deck, ",
        "ferry, siren, ",
        "ferry, ramp, ",
        "pilot, tide, ",
        "",
        "",
        "",
    ]
    rows = [
        {"team": "ab"[n % 2], "text": subjects[n % 8] + text}
        for n, text in enumerate(noise(120, length=8))
    ]
    memos = [{"text": f"Ferry, timetable, memo{n}x"} for n in range(9)]
    return jsonl(rows, "work/archive.jsonl"), jsonl(memos, "work/memos.jsonl")


@pytest.fixture
def project(sources):
    path = Path(sources[0]).with_name("study.toml")
    path.write_text('sources = ["archive.jsonl"]  # tickets\n\n[words]\nhide = ["fog"]\n')
    return path


async def until(user, condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.01)
    await user.settle()


async def test_the_days_work_becomes_a_project_that_moves(explorer, sources, tmp_path, capsys):
    async with explorer(Corpus.open(*sources), topics=["ferry OR pilot"]) as user:
        hidden = user.terms[0]
        await user.press("x")
        await user.enter(":", "name the topic")
        await user.enter("b", "oats")
        await user.press("p tab space")
        await user.enter(":", "save as a project")
        await user.rush(*"work/harbour", "enter")
        await user.settle()
        assert "Saved harbour.toml" in await user.sees()
        await user.press("x")
        state, terms = user.state, user.terms
    assert state.subject.topic == "concept:boats" and hidden in state.words.hide
    moved = shutil.copytree(tmp_path / "work", tmp_path / "copy") / "harbour.toml"
    assert read_project(moved).words == state.words and len(state.words.hide) == 2
    assert main(["keywords", str(moved), "concept:boats", "--format", "json"]) == 0
    assert [each["term"] for each in json.loads(capsys.readouterr().out)["keywords"]] == terms
    async with explorer(str(moved)) as user:
        assert (user.state.pins, user.state.marks) == (state.pins, state.marks)
        assert state.pins and state.marks


async def test_outside_edits_are_taken_in_and_no_undo_takes_them_back(explorer, project):
    async with explorer(str(project), topics=["ferry"]) as user:
        await user.press("x")
        await until(user, lambda: len(read_project(project).words.hide) == 2)
        project.write_text(project.read_text() + '\n[concepts]\nsea = "tide"  # mine\n')
        await until(user, lambda: user.state.words.concepts)
        assert "study.toml has changed" in await user.sees()
        await user.press("u")
    assert project.read_text() == (
        'sources = ["archive.jsonl"]  # tickets\n\n[words]\nhide = ["fog"]\n'
        '\n[concepts]\nsea = "tide"  # mine\n'
    )


async def test_work_done_while_the_file_has_a_mistake_is_saved_once_it_is_mended(explorer, project):
    async with explorer(str(project), topics=["ferry"]) as user:
        sound, hidden = project.read_text(), user.terms[0]
        project.write_text(sound + "oops")
        await until(user, lambda: user.screen.open_corpus.has_mistake)
        assert "study.toml, line 5" in await user.sees()
        await user.press("x")
        await until(user, lambda: user.screen.open_corpus.is_unsaved)
        project.write_text(sound)
        await until(user, lambda: not user.screen.open_corpus.warning)
        assert read_project(project).words.hide == ("fog", hidden)


async def test_a_source_added_to_the_file_is_read(explorer, project):
    async with explorer(str(project), topics=["ferry"]) as user:
        await user.press("tab space")
        marks = user.state.marks
        project.write_text(project.read_text().replace('"]  #', '", "memos.jsonl"]  #'))
        await until(user, lambda: "corpus" in user.screen.open_corpus.summary.fields)
        await until(user, lambda: user.state.marks)
        assert [mark.text for mark in user.state.marks] == [marks[0].text]


async def test_merged_values_and_chosen_options_go_into_the_file(explorer, project):
    async with explorer(str(project), topics=["ferry"]) as user:
        await user.press("b")
        value = user.screen.view.bins[0].label
        await user.press(":merge")
        await user.enter("", "everyone")
        assert "everyone" in [each.label for each in user.screen.view.bins]
        await user.press(":about enter")
        await user.rush(*"unit", "enter", *"article", "enter")
        await user.settle()
        assert user.screen.open_corpus.summary.unit == "article"
    saved = read_project(project)
    assert saved.reading == {"unit": "article"}
    assert saved.words.merge_values == ((f"team:{value}", "everyone"),)


async def test_looking_around_writes_nothing_beside_a_project(explorer, project):
    before = project.parent.stat().st_mtime_ns
    async with explorer(str(project), topics=["ferry"]) as user:
        await user.press("c tab j")
    assert project.parent.stat().st_mtime_ns == before


async def test_a_concept_can_be_extended_and_is_kept_while_another_uses_it(explorer):
    concepts = {"money": "tax", "wide": "concept:money OR jobs"}
    async with explorer(topics=["concept:money OR bank"], concepts=concepts) as user:
        await user.enter(":", "name the topic")
        await user.enter("m", "oney")
        assert dict(user.state.words.concepts)["money"] == "(tax) OR bank"
        await user.press("f end up enter")
        assert "concept:wide uses concept:money" in await user.sees()


async def test_marks_are_kept_when_a_source_is_joined_by_a_larger_one(explorer, sources):
    async with explorer(sources[1], topics=["ferry"]) as user:
        await user.press("tab space")
        (mark,) = user.state.marks
    async with explorer(Corpus.open(*sources), topics=["ferry"]) as user:
        assert user.state.marks == (mark,)


async def test_an_exports_command_notices_a_change_that_bears_on_it(explorer, project, capsys):
    async with explorer(str(project), topics=["ferry"]) as user:
        await user.press("x")
        await user.enter("e", "out.json")
    exported = json.loads(Path("out.json").read_text())
    command = shlex.split(exported["command"])[1:]
    project.write_text(f'# Notes\n{project.read_text()}[concepts]\nunused = "tide"\n')
    assert main(command) == 0
    assert json.loads(capsys.readouterr().out)["keywords"] == exported["keywords"]
    project.write_text(project.read_text().replace("fog", "tide"))
    assert main(command) == 2
    assert "study.toml has changed" in capsys.readouterr().err
