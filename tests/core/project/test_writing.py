import subprocess
import sys
from difflib import ndiff

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from salton.core.errors import ProjectError, StorageError
from salton.core.project.reading import read_project
from salton.core.project.writing import change_reading, change_words
from salton.core.saved_state import SavedFile
from salton.core.user_words import UserWords

LAYOUTS = [
    'sources = ["a"]  # one',
    '# one\nsources = "a"\nwords.hide = "x"\nwords.merge.p = "q"\nconcepts.c = "fog"\n',
    'sources = ["a"]\nwords = { hide = ["x"], merge = { p = "q" } }  # one\n',
    '[words.merge]\np = "q"\n\n# one\n[[sources]]\npath = "a"\n\n[words]\nhide = [\n  # two\n'
    '  "keep",  # three\n  "x"\n]\n\n# four\n[values.f]\nv = "w"\n[concepts]\n',
]


def adding(**words):
    return lambda now: now | UserWords().updated(words)


def test_an_edit_changes_only_its_own_lines(write):
    before = (path := write()).read_text()
    more = {"concepts": {"sea": "tide"}, "merge_values": {"team:Old hands": "crew"}}
    change_words(path, adding(hide=["fog"], merge={"dock": "pier"}, drop_forms=["tides"], **more))
    after = path.read_text()
    assert [line for line in ndiff(before.split("\n"), after.split("\n")) if line[0] in "+-"] == [
        '- hide = ["skipper", "cap*"]  # titles',
        '+ hide = ["skipper", "cap*", "fog"]  # titles',
        '- merge = { quay = "pier" }',
        '+ merge = { quay = "pier", dock = "pier" }',
        "+ drop_forms = [",
        '+     "tides",',
        "+ ]",
        '+ "Old hands" = "crew"',
        '+ sea = "tide"',
    ]
    assert '"crew"\n\n# Agreed in March.\n[concepts]' in after
    assert sorted(each.name for each in path.parent.iterdir()) == [
        "calls.csv",
        "letters",
        "study.toml",
    ]


TEXT = st.text("ab \"'\\#=[é\n\x1b", min_size=1, max_size=4).map(lambda text: f"t{text}t")
WORDS = st.builds(
    lambda **words: UserWords().updated(words),
    hide=st.lists(TEXT | st.just("x"), max_size=3, unique=True),
    merge=st.dictionaries(TEXT | st.just("p"), st.sampled_from("qr"), max_size=2),
    merge_values=st.dictionaries(st.sampled_from(["f:v", "f:a.b", "g:v"]), TEXT, max_size=2),
    concepts=st.dictionaries(st.sampled_from(["c", "d e"]), st.sampled_from(["x", '"y z"'])),
)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(LAYOUTS), st.lists(WORDS, min_size=1, max_size=3))
def test_any_words_are_read_back_from_any_layout_with_its_comments(write, layout, steps):
    path = write(layout)
    for words in steps:
        words |= UserWords(hide=("keep",))
        change_words(path, lambda _, words=words: words)
        assert read_project(path).words.sorted() == words.sorted()
    for comment in ("# one", "# two", "# three", "# four"):
        assert (comment in path.read_text()) == (comment in layout)


def test_line_ends_a_byte_order_mark_and_the_mode_stay(write):
    path = write(write().read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    path.chmod(0o664)
    change_words(path, adding(concepts={"sea": "tide"}))
    data = path.read_bytes()
    assert data.startswith(b"\xef\xbb\xbf#") and data.count(b"\n") == data.count(b"\r\n")
    assert path.stat().st_mode & 0o777 == 0o664


def test_reading_options_are_set_and_removed(write, folder):
    path = write()
    options = {"text": ("a", "b"), "field": (("n", r"\d+"),), "all_text": True}
    change_reading(path, options | {"metadata": str(folder / "calls.csv")})
    assert change_reading(path, {"all_text": None}).reading == {
        "text": ("a", "b"),
        "field": {"n": r"\d+"},
        "metadata": "calls.csv",
    }


def test_a_file_with_a_mistake_is_left_as_it_is(write):
    path = write("sources = [")
    with pytest.raises(ProjectError):
        change_words(path, adding(hide=["fog"]))
    assert path.read_text() == "sources = ["


def test_an_edit_made_meanwhile_is_kept(write):
    path = write()

    def interrupted(now):
        if "editor" not in now.hide:
            path.write_text(path.read_text().replace('"skipper"', '"editor"'))
        return adding(hide=["fog"])(now)

    assert change_words(path, interrupted).words.hide == ("editor", "cap*", "fog")


def test_two_writers_lose_nothing(write):
    program = (
        "import sys, pathlib\n"
        "from salton.core.project.writing import change_words, UserWords\n"
        "for n in range(15):\n"
        "    word = UserWords(hide=(f'{sys.argv[2]}{n}',))\n"
        "    change_words(pathlib.Path(sys.argv[1]), lambda now: now | word)"
    )
    path = write()
    writers = [subprocess.Popen([sys.executable, "-c", program, path, name]) for name in "ab"]
    assert [each.wait() for each in writers] == [0, 0]
    assert len(read_project(path).words.hide) == 32


@pytest.mark.parametrize("link", ["study.marks.json", ".study.marks.json.lock"])
@pytest.mark.parametrize("exists", [True, False])
def test_no_link_beside_a_project_leads_a_write_elsewhere(write, tmp_path, link, exists):
    project, private = read_project(write()), tmp_path / "private.json"
    if exists:
        private.write_text(content := '{"version": 1, "saved": [1]}')
    (project.path.parent / link).symlink_to(private)
    with pytest.raises(StorageError):
        SavedFile(project.side_file("marks.json"), list[int], []).update(lambda _: [2])
    assert private.read_text() == content if exists else not private.exists()
