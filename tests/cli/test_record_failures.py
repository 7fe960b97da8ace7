"""Whatever goes wrong in record gets a clear message, and leaves no browser and no folder behind."""

import os
import shutil
import signal
import subprocess
import time

import pytest
from conftest import BINARY
from pretend_game import BUILD


@pytest.mark.parametrize(
    "words, message",
    [
        ([], "GAME is required"),
        (["absent"], '"absent" is not a folder, or an address'),
        (["."], 'has no index.html; did you mean "build/web-desktop"?'),
        ([BUILD, "--project", "assets"], '--project: "assets" is not the folder of a Creator project'),
        ([BUILD, "--play", "--update"], "--play excludes --update"),
        ([BUILD, "--update", "--seed", "2"], "excludes"),
        ([BUILD, "--update"], 'no recording in "recordings" has steps to play again'),
        ([BUILD, "--explore", "0"], '--explore: "0" is not a whole number from 1 up'),
        ([BUILD, "--steps", "absent.json"], "absent.json"),
        ([BUILD, "--browser", "absent"], '--browser: "absent" is not a program'),
    ],
)
def test_a_bad_command_line(game, words, message):
    assert message in game.desk.run("record", *words, code=2).stderr


def test_a_game_outside_any_project(game):
    (game.desk / "project.json").unlink()
    shutil.rmtree(game.desk / "assets")
    assert "name it with --project" in game.record(code=2).stderr


@pytest.mark.parametrize(
    "moments, message",
    [
        ("", "1:13: error: there is no moment to record"),
        ('{"name": "../a"}', '1:23: error: "../a" cannot name a recording'),
        ('{"name": "a"}, {"name": "A"}', '1:38: error: an earlier moment is also named "A"'),
        ('{"name": "a", "step": []}', 'did you mean "steps"?'),
        ('{"name": "a", "steps": [{"wait": -1}]}', "1:47: error:"),
        ('{"name": "a", "steps": [{"tap": [1]}]}', "[x, y] or a node path"),
        ('{"name": "a", "steps": [{"wiat": 1}]}', '1:38: error: a step has exactly one of "wait"'),
        ('{"name": "a", "steps": [{"wait": 1, "key": "a"}]}', "exactly one"),
        ('{"name": "a", "steps": [{"key": "Entre"}]}', 'did you mean "Enter"?'),
    ],
)
def test_a_bad_steps_file(game, moments, message):
    errors = game.record("--steps", game.desk.write("steps.json", f'{{"moments": [{moments}]}}'), code=2).stderr
    assert errors.startswith("steps.json:1:") and message in errors


def test_a_recording_with_bad_steps(game):
    game.desk.write("recordings/a.json", '{"recorded": {"route": {"seed": 1, "size": [8, 8], "steps": [{"key": 1}]}}}')
    assert "recordings/a.json:1:70: error:" in game.record("--update", code=2).stderr


def test_no_node_and_no_browser(game):
    tools = game.desk / "tools"
    tools.mkdir()
    env = {"PATH": str(tools)}
    assert "record needs Node.js 18 or later" in game.record(env=env, code=3).stderr
    assert "record needs Node.js 18 or later" in game.desk.run("doctor", env=env).stdout

    (tools / "node").symlink_to(shutil.which("node"))
    assert "no Chrome, Edge or Chromium was found; install one" in game.record(env=env, code=3).stderr
    assert "and none was found" in game.desk.run("doctor", env=env).stdout

    (tools / "microsoft-edge").write_text("#!/bin/sh\necho no such option >&2\nexit 9\n")
    (tools / "microsoft-edge").chmod(0o755)
    assert f"record uses {tools}/microsoft-edge\n" in game.desk.run("doctor", env=env).stdout
    errors = game.record(env=env, code=3).stderr
    assert "did not start as Chrome, Edge or Chromium does (exit code 9): no such option" in errors


def test_a_page_that_is_no_game(game):
    game.desk.write(f"{BUILD}/index.html", "<p>Hello")
    assert "error: this is not a Cocos Creator game" in game.record(code=2).stderr


def test_a_game_that_throws_before_its_first_scene(game):
    game.script(r"console.error('no config'); throw new Error('broken \x1b[31m');")
    errors = game.record(code=2).stderr
    assert "the game threw Error: broken" in errors and "\x1b" not in errors
    assert "the game logged no config" in errors and "error: the game never finishes loading" in errors


def test_a_game_that_throws_or_asks_later_is_still_recorded(game):
    game.script("""
        const root = launch('menu');
        setTimeout(() => { tell(root, confirm('sure?')); throw new Error('late'); }, 20);""")
    assert "warning: the game threw Error: late" in game.record(*game.steps(a=[{"wait": 5}])).stderr
    assert game.told("a") == [False]


def test_a_game_that_hangs(game):
    game.script("launch('menu').add(button('spin', [0, 0], () => { for (;;); }));")
    errors = game.record(*game.steps(before=[], after=[{"tap": "spin"}]), code=2).stderr
    assert "error: after: the game hangs" in errors and game.names() == ["before"]


def test_the_timeout_ends_a_game_that_is_still_busy(game):
    game.script("for (;;);")
    assert "error: the time of --timeout has passed" in game.record("--timeout", 3, code=2).stderr


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interruption_leaves_only_whole_recordings(game, sent):
    steps = game.steps(first=[], never=[{"wait": 1_000_000}] * 100)
    with subprocess.Popen(
        [BINARY, "record", BUILD, *steps],
        cwd=game.desk.folder,
        env={**os.environ, "TMPDIR": str(game.scratch)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        assert run.stdout.readline().startswith("first")
        assert game.processes()
        # A terminal sends Ctrl-C to the whole group.
        (os.killpg if sent == signal.SIGINT else os.kill)(run.pid, sent)
        errors = run.communicate(timeout=120)[1]
    assert run.returncode == -sent and "note: interrupted" in errors
    while sent == signal.SIGKILL and any("driver/main.js" in command for command in game.processes()):
        time.sleep(0.1)
    assert game.leftovers() == []
    assert game.names() == ["first"] and game.desk.stats("recordings/first.json")["drawCalls"] == 1


def test_a_game_that_asks_again_at_once_for_ever_still_gets_its_frames(game):
    game.script("const ask = () => fetch('absent.json').then(ask); ask(); launch('menu');")
    game.record(*game.steps(a=[{"wait": 10}]))
    assert game.names() == ["a"]
