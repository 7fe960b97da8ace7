"""These tests cover how `fix` writes: all of its files or none, whatever else happens meanwhile."""

import contextlib
import os
import re
import signal
import subprocess
import time

import pytest
from conftest import BINARY
from test_fix import files_of, game, keep_out_of_atlas, list_of, usual_row  # noqa: F401

RENAMES = "rename,renameat,renameat2"
META, ROW = "assets/r.png.meta", "assets/row.prefab"
FIX = ["fix", "bag.json", "--backend", "cpu"]


@pytest.fixture
def bag(game):  # noqa: F811
    """Makes a project in which `fix` changes META and then ROW."""
    keep_out_of_atlas(game, "r")
    list_of(game, usual_row(), 3)
    return game


@pytest.fixture
def trace(tmp_path_factory):
    return tmp_path_factory.mktemp("trace") / "calls"


def start_traced(desk, trace, calls, injection=None):
    inject = ["-e", f"inject={calls}:{injection}"] if injection else []
    return subprocess.Popen(
        ["strace", "-f", "-y", "-o", trace, "-e", f"trace={calls}", *inject, BINARY, *FIX],
        cwd=desk.folder,
        # The leak checker cannot work in a traced process.
        env={**os.environ, "LSAN_OPTIONS": "detect_leaks=0"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )


@contextlib.contextmanager
def stopped_at_first_sync(desk, trace):
    """Gives a run that has read its files and holds the lock. It goes on when the block ends."""
    run = start_traced(desk, trace, "fsync", "signal=STOP:when=1")
    while not (trace.exists() and "stopped by" in trace.read_text()):
        assert run.poll() is None
        time.sleep(0.02)
    try:
        yield run
    finally:
        os.kill(int(re.findall(r"(\d+) +fsync", trace.read_text())[0]), signal.SIGCONT)


def kill_at_rename(desk, trace, number):
    start_traced(desk, trace, RENAMES, f"error=EIO:signal=KILL:when={number}").communicate()


def changed(before, after):
    return {name for name in before.keys() | after.keys() if before.get(name) != after.get(name)}


def test_a_second_run_waits_for_the_first(bag, trace):
    before = files_of(bag)
    with stopped_at_first_sync(bag, trace) as first:
        second = subprocess.Popen([BINARY, *FIX], cwd=bag.folder, stdout=subprocess.PIPE, text=True)
        with pytest.raises(subprocess.TimeoutExpired):
            second.wait(1)
    first.communicate()
    assert first.returncode == 0 and "nothing to fix" in second.communicate()[0]
    assert changed(before, files_of(bag)) == {META, ROW}


def test_a_file_that_is_saved_meanwhile_is_kept(bag, trace):
    before = files_of(bag)
    before[ROW] += b"\n"
    with stopped_at_first_sync(bag, trace) as run:
        (bag / ROW).write_bytes(before[ROW])
    assert "another program has just changed it" in run.communicate()[1] and run.returncode == 3
    assert files_of(bag) == before


@pytest.mark.parametrize(("rename", "words"), [(1, "cleared away"), (2, "finished")])
def test_the_next_run_settles_a_write_that_was_killed(bag, trace, rename, words):
    before = files_of(bag)
    kill_at_rename(bag, trace, rename)
    killed = files_of(bag)
    assert len(changed(before, killed) & {META, ROW}) == rename - 1
    bag.run(*FIX, "--dry-run")
    assert files_of(bag) == killed
    assert f"{words} an interrupted fix" in bag.run(*FIX).stderr
    assert changed(before, files_of(bag)) == {META, ROW}


def test_a_file_that_is_saved_after_a_kill_is_kept(bag, trace):
    kill_at_rename(bag, trace, 2)
    (bag / ROW).write_bytes((bag / ROW).read_bytes() + b"\n\n\n")
    assert f"changed since: {ROW}" in bag.run(*FIX).stderr
    assert (bag / ROW).read_bytes().endswith(b"\n\n\n")


def test_a_rename_that_fails_undoes_those_before_it(bag, trace):
    before = files_of(bag)
    run = start_traced(bag, trace, RENAMES, "error=EIO:when=2")
    assert "no file was changed" in run.communicate()[1] and run.returncode == 3
    assert files_of(bag) == before


def test_each_file_is_synced_before_the_first_rename(bag, trace):
    start_traced(bag, trace, f"fsync,{RENAMES}").communicate()
    synced, *renames = trace.read_text().split(" rename")
    assert len(renames) == 2 and all(f"<{call.split(chr(34))[1]}>" in synced for call in renames)


def test_a_file_keeps_its_owner_its_mode_and_its_attributes(bag):
    def marks():
        status = (bag / ROW).stat()
        return status.st_uid, status.st_gid, status.st_mode, os.listxattr(bag / ROW)

    (bag / ROW).chmod(0o640)
    with contextlib.suppress(OSError):
        os.setxattr(bag / ROW, "user.note", b"1")
    with contextlib.suppress(OSError):
        os.chown(bag / ROW, 1234, 1234)
    before, files = marks(), files_of(bag)
    bag.run(*FIX)
    assert marks() == before and ROW in changed(files, files_of(bag))
