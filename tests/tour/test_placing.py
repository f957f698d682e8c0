"""No upgrade loses or doubles a user's notebook. The samples are files that were released."""

import errno
import json
import os
import re
import shutil
from itertools import count
from pathlib import Path

import pytest

from freecell_widget.model.errors import FreeCellError
from freecell_widget.tour import place_tour, placing
from freecell_widget.tour.ledger import LEDGER
from freecell_widget.tour.placing import CHECKPOINTS, RENAMED

HERE = Path(__file__).parent
NOTEBOOKS = HERE.parents[1] / "notebooks"
PLAY_1, LESSONS_2 = ((HERE / f"{name}.json").read_bytes() for name in ("play-1", "lessons-2"))
OLD_FIRST, FIRST = "1-play.ipynb", "1-player-first-game.ipynb"
FIRST_NEW = "1-player-first-game-new.ipynb"
OLD_LESSONS, LESSONS = "5-learning-freecell.ipynb", "2-player-lessons.ipynb"
LEDGER_1 = json.dumps({OLD_FIRST: "373b5488fcf162e4", OLD_LESSONS: "69717ac8fbec1a0f"}).encode()


def contents(folder, pattern="[!.]*"):
    files = filter(Path.is_file, folder.glob(pattern))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


TOUR = contents(NOTEBOOKS)


def fill(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def with_cell(data, source, **more):
    book = json.loads(data)
    book["cells"].append({"cell_type": "code", "source": source, "metadata": {}, **more})
    return json.dumps(book).encode()


def run(data):
    """The notebook after Shift+Enter in every cell."""
    book = json.loads(with_cell(data, []))
    book["cells"][1] |= {"execution_count": 1, "outputs": [{"output_type": "stream", "text": "1"}]}
    return json.dumps(book).encode()


def checkpoint(name):
    return f"{CHECKPOINTS}/{name.removesuffix('.ipynb')}-checkpoint.ipynb"


def upgraded(folder, files):
    """Return the news. A second run must have none, and change nothing."""
    fill(folder, files)
    _, news = place_tour(folder)
    after = contents(folder, "**/*")
    assert place_tour(folder)[1] == []
    assert contents(folder, "**/*") == after
    return news


@pytest.fixture
def release(tmp_path_factory, monkeypatch):
    """A function that changes a notebook, as a later release would."""
    folder = shutil.copytree(NOTEBOOKS, tmp_path_factory.mktemp("release") / "notebooks")
    sources = [folder / path.name for path in placing._sources()]
    monkeypatch.setattr(placing, "_sources", lambda: sources)

    def change(name, source):
        (folder / name).write_bytes(data := with_cell(TOUR[name], source))
        return data

    return change


def without_links(data):
    """The notebook without the links that an upgrade mends."""
    return re.sub(rb"\]\([\w-]+\.ipynb", b"](", data)


MINE, MINE_TOO = (with_cell(without_links(PLAY_1), text) for text in ("mine", "mine too"))
MY_LESSONS = with_cell(without_links(LESSONS_2), "mine")
# Each old folder has the files in which it then differs from a new one.
FOLDERS = {
    "as given": ({OLD_FIRST: PLAY_1, OLD_LESSONS: LESSONS_2}, {}),
    "only run": ({OLD_FIRST: run(PLAY_1), OLD_LESSONS: run(LESSONS_2), LEDGER: LEDGER_1}, {}),
    "edited, and ours has changed": ({OLD_FIRST: MINE}, {FIRST: MINE, FIRST_NEW: TOUR[FIRST]}),
    "only run, with a new version": ({OLD_FIRST: run(PLAY_1), "1-play-new.ipynb": PLAY_1}, {}),
    "edited, with a new version": (
        {OLD_FIRST: MINE, "1-play-new.ipynb": run(PLAY_1), LEDGER: LEDGER_1},
        {FIRST: MINE, FIRST_NEW: TOUR[FIRST]},
    ),
    "only the new version edited": (
        {OLD_FIRST: PLAY_1, "1-play-new2.ipynb": MINE},
        {FIRST: MINE, FIRST_NEW: TOUR[FIRST]},
    ),
    "both edited": (
        {OLD_FIRST: MINE, "1-play-new.ipynb": MINE_TOO},
        {FIRST: MINE, "1-player-first-game-mine.ipynb": MINE_TOO, FIRST_NEW: TOUR[FIRST]},
    ),
    "the new name taken": (
        {OLD_FIRST: MINE, FIRST: MINE_TOO},
        {FIRST: MINE_TOO, "1-player-first-game-mine.ipynb": MINE, FIRST_NEW: TOUR[FIRST]},
    ),
    "cut short": ({OLD_FIRST: MINE[:500]}, {FIRST: MINE[:500], FIRST_NEW: TOUR[FIRST]}),
    "a copy by the user": (
        {OLD_FIRST: PLAY_1, "1-play-Copy1.ipynb": PLAY_1},
        {"1-play-Copy1.ipynb": PLAY_1},
    ),
}


def test_a_new_folder_gets_the_tour(tmp_path):
    assert place_tour(tmp_path / "new") == (tmp_path.resolve() / "new" / FIRST, [])
    assert contents(tmp_path / "new") == TOUR


@pytest.mark.parametrize(("before", "own"), FOLDERS.values(), ids=FOLDERS)
def test_an_old_folder_gets_the_new_names(tmp_path, before, own):
    assert upgraded(tmp_path, before)[0] == RENAMED
    assert contents(tmp_path) == TOUR | own


def test_the_user_is_told_where_an_edit_is_and_is_shown_the_new_version(tmp_path):
    fill(tmp_path, {OLD_FIRST: MINE})
    first, news = place_tour(tmp_path)
    assert first.name == FIRST_NEW
    assert news[1:] == [
        f"Your own {OLD_FIRST} is now {FIRST}.",
        f"You have changed {FIRST}, so its new version is {FIRST_NEW}.",
    ]


def test_an_edit_keeps_every_byte_but_its_links_which_still_work(tmp_path):
    mine = with_cell(PLAY_1, "open('5-learning-freecell.ipynb')")
    upgraded(tmp_path, {OLD_FIRST: mine})
    kept = (tmp_path / FIRST).read_bytes()
    assert without_links(kept) == without_links(mine)
    links = re.findall(r"\]\(([\w-]+\.ipynb)", kept.decode())
    assert set() < set(links) <= set(TOUR)


def test_new_links_alone_bring_no_second_copy(tmp_path, release):
    (source,) = (path for path in placing._sources() if path.name == LESSONS)
    source.write_bytes(LESSONS_2.replace(b"6-are-the-tips-true", b"3-player-solutions"))
    upgraded(tmp_path, {OLD_LESSONS: MY_LESSONS, LEDGER: LEDGER_1})
    assert contents(tmp_path) == TOUR | {LESSONS: MY_LESSONS}


@pytest.mark.parametrize("name", [FIRST, "model-games.study", "8-assignment.toml"])
def test_an_edit_stays_and_gets_no_copy_while_the_tour_is_the_same(tmp_path, name):
    place_tour(tmp_path)
    mine = {name: MINE if name == FIRST else b"mine"}
    assert upgraded(tmp_path, mine) == []
    assert contents(tmp_path) == TOUR | mine


def test_a_notebook_that_was_run_keeps_its_outputs_until_ours_changes(tmp_path, release):
    place_tour(tmp_path)
    assert upgraded(tmp_path, {FIRST: run(TOUR[FIRST])}) == []
    assert contents(tmp_path) == TOUR | {FIRST: run(TOUR[FIRST])}
    later = release(FIRST, "later")
    assert upgraded(tmp_path, {}) == []
    assert contents(tmp_path) == TOUR | {FIRST: later}
    kept = tmp_path / CHECKPOINTS / "1-player-first-game-replaced.ipynb"
    assert kept.read_bytes() == run(TOUR[FIRST])


def test_new_versions_do_not_pile_up_and_one_that_was_deleted_stays_away(tmp_path, release):
    upgraded(tmp_path, {OLD_FIRST: MINE})
    later = release(FIRST, "later")
    upgraded(tmp_path, {})
    assert contents(tmp_path) == TOUR | {FIRST: MINE, FIRST_NEW: later}
    (tmp_path / FIRST_NEW).unlink()
    upgraded(tmp_path, {})
    assert contents(tmp_path) == TOUR | {FIRST: MINE}


def test_the_new_version_takes_the_place_of_an_edit_that_was_deleted(tmp_path):
    upgraded(tmp_path, {OLD_FIRST: MINE})
    (tmp_path / FIRST).unlink()
    upgraded(tmp_path, {})
    assert contents(tmp_path) == TOUR


def test_a_ledger_of_lists_is_read(tmp_path):
    book = json.dumps({"cells": [{"cell_type": "code", "source": "given"}]}).encode()
    ledger = {FIRST: [["a6d3f4319637d498", "a6d3f4319637d498"]]}
    upgraded(tmp_path, {FIRST: book, LEDGER: json.dumps(ledger).encode()})
    assert contents(tmp_path) == TOUR


@pytest.mark.parametrize(
    "ledger", [b"", b"[1]", b"\xff", b'{"1-play.ipynb": 5}', b'{"1-play.ipynb": [[1]]}']
)
def test_a_damaged_ledger_is_made_again(tmp_path, ledger):
    upgraded(tmp_path, {OLD_FIRST: MINE, OLD_LESSONS: LESSONS_2, LEDGER: ledger})
    assert contents(tmp_path) == TOUR | {FIRST: MINE, FIRST_NEW: TOUR[FIRST]}


def test_a_damaged_notebook_is_kept_and_a_sound_one_is_opened(tmp_path):
    place_tour(tmp_path)
    news = upgraded(tmp_path, {FIRST: b""})
    assert news == [f"{FIRST} cannot be read, so its new version is {FIRST_NEW}."]
    assert contents(tmp_path) == TOUR | {FIRST: b"", FIRST_NEW: TOUR[FIRST]}
    assert place_tour(tmp_path)[0].name == FIRST_NEW


@pytest.mark.parametrize(
    ("notebook", "saved", "is_kept"),
    [(MINE, PLAY_1, True), (PLAY_1, MINE, True), (PLAY_1, PLAY_1, False)],
    ids=["of an edit", "with an edit", "of the old version"],
)
def test_a_checkpoint_follows_its_notebook(tmp_path, notebook, saved, is_kept):
    upgraded(tmp_path, {OLD_FIRST: notebook, checkpoint(OLD_FIRST): saved})
    assert contents(tmp_path, f"{CHECKPOINTS}/*") == ({checkpoint(FIRST): saved} if is_kept else {})


def test_an_edit_that_is_read_only_is_renamed(tmp_path):
    fill(tmp_path, {OLD_FIRST: (mine := with_cell(PLAY_1, "mine"))})
    (tmp_path / OLD_FIRST).chmod(0o444)
    upgraded(tmp_path, {})
    assert contents(tmp_path) == TOUR | {FIRST: mine, FIRST_NEW: TOUR[FIRST]}


def test_a_read_only_notebook_is_not_replaced_but_the_others_are(tmp_path, release):
    place_tour(tmp_path)
    (tmp_path / FIRST).chmod(0o444)
    release(FIRST, "later")
    lessons = release(LESSONS, "later")
    (sentence,) = place_tour(tmp_path)[1]
    assert sentence.startswith(f"{FIRST} could not be brought up to date.")
    assert "read-only" in sentence
    assert contents(tmp_path) == TOUR | {LESSONS: lessons}


def fail_after(patch, steps, error):
    """Let so many files be renamed, replaced or removed. Root would not heed a folder's mode."""
    done = count()

    def failing(change):
        def attempt(path, *others, **options):
            is_tidying = change.__name__ == "unlink" and str(path).endswith(".tmp")
            if not is_tidying and next(done) >= steps:
                raise error
            return change(path, *others, **options)

        return attempt

    for name in ("rename", "replace", "unlink"):
        patch.setattr(os, name, failing(getattr(os, name)))


def test_a_read_only_folder_opens_as_it_is(tmp_path, monkeypatch):
    fill(tmp_path, {OLD_FIRST: MINE})
    with monkeypatch.context() as patch:
        fail_after(patch, 0, OSError(errno.EROFS, "Read-only file system"))
        first, (sentence,) = place_tour(tmp_path)
        with pytest.raises(FreeCellError, match="Read-only"):
            place_tour(tmp_path / "empty")
    assert (first.name, contents(tmp_path)) == (OLD_FIRST, {OLD_FIRST: MINE})
    assert "Read-only" in sentence


@pytest.mark.parametrize("name", ["only run", "edited, with a new version", "both edited"])
def test_a_run_that_is_cut_short_at_any_step_is_finished_by_the_next(tmp_path, monkeypatch, name):
    before = FOLDERS[name][0] | {checkpoint(OLD_FIRST): with_cell(PLAY_1, "an earlier edit")}
    upgraded(tmp_path / "whole", before)
    for steps in count():
        fill(folder := tmp_path / str(steps), before)
        with monkeypatch.context() as patch:
            fail_after(patch, steps, KeyboardInterrupt())
            try:
                place_tour(folder)
                break
            except KeyboardInterrupt:
                pass
        upgraded(folder, {})
        assert contents(folder, "**/*") == contents(tmp_path / "whole", "**/*")
    assert steps > len(TOUR)
