"""Odd names, links, standard input and interruptions."""

import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import BINARY, RED, layer, sprite

PNG_END = b"IEND\xaeB`\x82"


@pytest.mark.parametrize("shell", ["sh", "bash"])
@pytest.mark.parametrize("name", ["a\tb", "a\nb", "-\x1b'%s\\$x", "##[x]"])
def test_the_accept_command_works_for_any_name(desk, shell, name):
    desk.scene(layer(), name=name + ".json")
    flags = ["--golden", "ends in a newline\n"]
    line = re.search("to accept: (.*)", desk.run("test", ".", *flags, code=1).stdout)[1]
    env = {**os.environ, "PATH": f"{BINARY.parent}:{os.environ['PATH']}"}
    subprocess.run([shell, "-c", line], cwd=desk.folder, env=env, check=True)
    desk.run("test", ".", *flags)


@pytest.mark.parametrize("name", ["[ui]", "[a,b]", "[]"])
def test_brackets_are_part_of_a_path(desk, name):
    desk.scene(layer(), name=f"{name}/s.json")
    desk.scene(layer(), name=f"[{name}]")
    assert "2 passed" in desk.run("check", name, "--max-draw-calls", 1, f"[{name}]").stdout
    assert desk.stats(f"[{name}]")["drawCalls"] == 1


@pytest.mark.parametrize("exists", [False, True])
def test_an_output_is_written_through_its_link(desk, exists):
    (desk / "out").mkdir()
    (desk / "out/link.png").symlink_to("../real.png")
    if exists:
        desk.write("real.png", "older")
    desk.run("render", desk.scene(sprite()), "-o", "out/link.png")
    assert (desk / "out/link.png").is_symlink() and (desk / "real.png").read_bytes().endswith(PNG_END)


@pytest.mark.parametrize("target", ["/proc/self/fd/1", "/dev/stdout"])
def test_a_link_to_standard_output_is_standard_output(desk, target):
    (desk / "link").symlink_to(target)
    with (desk / desk.write("got", "earlier")).open("ab") as got:
        subprocess.run([BINARY, "render", desk.scene(sprite()), "-o", "link"], cwd=desk.folder, stdout=got, check=True)
    written = (desk / "got").read_bytes()
    assert (desk / "link").is_symlink() and written.startswith(b"earlier\x89PNG") and written.endswith(PNG_END)


def test_a_loop_of_links_cannot_be_written(desk):
    (desk / "loop").symlink_to("loop")
    assert "symbolic links" in desk.run("render", desk.scene(sprite()), "-o", "loop", code=3).stderr


@pytest.mark.parametrize(
    "words", ["check project --max-draw-calls 1 --html project/0.out", "render project/s.json -o project/%d.out"]
)
def test_no_link_leads_an_output_out_of_the_asset_root(desk, words):
    desk.scene(layer(), name="project/s.json")
    (desk / "project/0.out").symlink_to(desk / desk.write("private", "kept"))
    assert "outside --asset-root" in desk.run(*words.split(), "--asset-root", "project", code=2).stderr
    assert (desk / "private").read_text() == "kept"


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def start(desk, *arguments):
    def hear_signals():
        for each in (signal.SIGINT, signal.SIGHUP):
            signal.signal(each, signal.SIG_DFL)

    turning = layer(actions=[{"type": "RotateBy", "duration": 999, "angle": 9000}])
    command = [BINARY, *arguments, desk.scene(turning), "--frames", "0:50000"]
    return subprocess.Popen(command, cwd=desk.folder, preexec_fn=hear_signals)


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interruption_leaves_no_temporary_file(desk, sent):
    with start(desk, "render", "-o", "out/%d.png", "--stats", "out/stats.json") as process:
        wait_for((desk / "out/0.png").exists)
        assert list(desk.folder.rglob("*.tmp"))
        process.send_signal(sent)
    assert process.returncode == -sent and not list(desk.folder.rglob("*.tmp"))


def test_an_interruption_leaves_no_worker_and_none_of_its_temporary_files(desk):
    def stop_in_a_write():
        os.kill(worker, signal.SIGCONT)
        time.sleep(0.002)
        os.kill(worker, signal.SIGSTOP)
        wait_for(lambda: "T (stopped)" in Path(f"/proc/{worker}/status").read_text())
        return list(desk.folder.rglob("*.tmp"))

    with start(desk, "test", "--update") as process:
        try:
            wait_for(lambda: list(desk.folder.glob("golden/*.png")))
            worker = int(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text())
            wait_for(stop_in_a_write)
        finally:
            process.terminate()
    assert not Path(f"/proc/{worker}").exists() and not list(desk.folder.rglob("*.tmp"))


def test_a_scene_comes_from_standard_input(desk):
    text = (desk / desk.scene(sprite(), sprite("b.png", (9, 9)))).read_text()
    assert tuple(desk.picture("-", input=text)[0, 0]) == RED
    assert json.loads(desk.run("stats", "-", "--json", input=text).stdout)["frames"][0]["drawCalls"] == 2
    assert "r.png -> b.png" in desk.run("explain", "-", input=text).stdout
    assert "since -: 2 -> 1" in desk.run("explain", desk.scene(sprite()), "--against", "-", input=text).stdout
    assert "drawCalls 2/1" in desk.run("check", "-", "--max-draw-calls", 1, input=text, code=1).stdout
    assert desk.run("stats", "-", input='{"size": 1, "root": {}}', code=2).stderr.startswith("-:1:10: error")
    (desk / "empty").mkdir()
    assert '"r.png" resolves' in desk.run("stats", "-", "--asset-root", "empty", input=text, code=2).stderr


@pytest.mark.parametrize(
    "words", ["test -", "check - --baseline b --update", "convert - -o a", "explain - --against -"]
)
def test_standard_input_is_refused_where_a_scene_needs_its_file(desk, words):
    assert "standard input" in desk.run(*words.split(), input="{}", code=2).stderr
