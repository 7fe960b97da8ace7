"""These tests cover `compare`: verdicts, the words for a change, and the reports."""

import base64
import io
import json
import resource
import subprocess
import xml.etree.ElementTree as ET

import pytest
from conftest import BINARY, GREEN, RED, SANITIZED, layer, sprite
from creator_files import component, fire, node, picture_of
from git_desk import GIT_ENV, changes, commit, compare, drawn
from PIL import Image


def corner_of(picture):
    return Image.open(io.BytesIO(base64.b64decode(picture))).convert("RGBA").getpixel((0, 63))


def test_a_changed_scene_has_both_pictures_and_the_others_are_not_drawn(desk):
    desk.scene(sprite("r.png", name="coin"), name="a.json")
    desk.scene(sprite("b.png"), name="b.json")
    commit(desk)
    assert drawn(compare(desk)) == set()

    desk.scene(sprite("g.png", name="coin"), name="a.json")
    cases = compare(desk)
    assert (changes(cases), drawn(cases)) == ({"a.json": "changed"}, {"a.json"})
    case = cases["a.json"]
    assert case["changes"][0] == '/coin image "r.png" -> "g.png"'
    assert (case["drawCallsBefore"], case["drawCalls"], case["verdict"]) == (1, 1, "passed")
    assert [corner_of(case["pictures"][0][side]) for side in ("expected", "actual")] == [RED, GREEN]
    assert "64 pixels differ" in compare(desk, "--fail-on", "pixels", code=1)["a.json"]["findings"][0]["message"]
    compare(desk, "--fail-on", "pixels", "--max-pixels", "64")


def test_more_draw_calls_fail_and_fewer_pass(desk):
    desk.scene(sprite("r.png"))
    first = commit(desk)
    desk.scene(sprite("r.png"), sprite("g.png", name="leaf"))
    text = desk.run("compare", "HEAD", code=1).stdout
    assert "draw calls rose from 1 to 2" in text and "+ draw 2: texture r.png -> g.png at /leaf" in text
    assert "1 node added under /: leaf" in text and "1 scene compared with HEAD: 1 changed; 1 failed" in text
    commit(desk)
    desk.scene(sprite("r.png"))
    assert changes(compare(desk)) == {"scene.json": "changed"}
    assert changes(compare(desk, against=first)) == {}


def test_a_file_that_is_only_saved_differently_is_unchanged(desk):
    desk.scene(sprite())
    commit(desk)
    desk.write("scene.json", (desk / "scene.json").read_text().replace("\n", "\r\n\t"))
    assert changes(compare(desk, "--fail-on", "pixels")) == {}


def test_a_change_that_the_frames_cannot_show_is_not_called_unchanged(desk):
    def walk(distance):
        desk.scene(sprite(actions=[{"type": "MoveBy", "duration": 1, "position": [distance, 0]}]))

    walk(10)
    commit(desk)
    walk(50)
    assert "--frames compares more" in compare(desk, "--fail-on", "pixels")["scene.json"]["changes"][0]
    case = compare(desk, "--fail-on", "pixels", "--frames", "0:60:30", code=1)["scene.json"]
    assert [each["label"] for each in case["pictures"]] == ["frame 30"]


def test_added_removed_and_renamed_scenes(desk):
    rich = [sprite(at=(i, 0), name=f"coin{i}") for i in range(6)]
    desk.scene(layer("#123"), name="gone.json")
    desk.scene(sprite("b.png"), name="same.json")
    desk.scene(*rich, name="edited.json")
    commit(desk)
    (desk / "gone.json").unlink()
    (desk / "same.json").rename(desk / "moved.json")
    (desk / "edited.json").unlink()
    desk.scene(*rich[:5], name="also-moved.json")
    desk.scene(sprite("g.png"), sprite("b.png"), sprite("g.png"), name="new.json")

    cases = compare(desk)
    assert changes(cases) == {"gone.json": "removed", "new.json": "added", "also-moved.json": "changed"}
    assert (cases["moved.json"]["renamedFrom"], cases["also-moved.json"]["renamedFrom"]) == ("same.json", "edited.json")
    assert cases["gone.json"]["pictures"][0]["expected"] and cases["new.json"]["pictures"][0]["actual"]
    assert changes(compare(desk, "gone.json")) == {"gone.json": "removed"}
    assert compare(desk, "also-moved.json")["also-moved.json"]["renamedFrom"] == "edited.json"
    compare(desk, "new.json", "--fail-on", "pixels", code=1)
    assert 'did you mean "new.json"' in desk.run("compare", "HEAD", "nev.json", code=2).stderr


def test_a_scene_that_no_longer_opens(desk):
    desk.scene(sprite("r.png"))
    commit(desk)
    (desk / "r.png").unlink()
    assert 'a reference newly broke: no file "r.png"' in desk.run("compare", "HEAD", code=1).stdout
    desk.write("scene.json", '{"size": [64, 64], "root": ')
    assert compare(desk, code=2)["scene.json"]["verdict"] == "error"


def test_an_old_fault_does_not_fail_a_change(desk):
    desk.scene(sprite("absent.png"))
    commit(desk)
    assert "opens in neither version" in desk.run("compare", "HEAD").stderr
    desk.run("compare", "HEAD", "--strict", code=2)
    desk.scene(sprite())
    assert "the earlier version does not open" in compare(desk)["scene.json"]["changes"][0]


def label(text, **fields):
    return component("Label", _string=text, _fontSize=10, _lineHeight=10, **fields)


def rows(*texts):
    return [node("row", label(text), at=(0, -10 * i)) for i, text in enumerate(texts)]


A, B, C = (node(name, picture_of(), at=(i, 0)) for i, name in enumerate("abc"))
EDITS = {
    "move": (
        [node("shop", node("buy"))],
        [node("shop", node("buy", at=(0, -300)))],
        ["/Canvas/shop/buy moved by (0, -300)"],
    ),
    "text": ([node("t", label("Buy"))], [node("t", label("Purchase"))], ['/Canvas/t text "Buy" -> "Purchase"']),
    "add": ([node("list")], [node("list", *[node("row")] * 20)], ["20 nodes added under /Canvas/list: row"]),
    "remove": ([A, B, C], [A, C], ["1 node removed from /Canvas: b"]),
    "insert": (
        rows("x", "y", "z"),
        rows("w", "x", "y", "z"),
        ["/Canvas/row[1] moved by (0, -10) (and 2 more like it)", "1 node added under /Canvas: row"],
    ),
    "reorder": ([A, B, C], [B, C, A], ["/Canvas/a reordered: now after c"]),
    "rename": ([A], [{**A, "_name": "z"}], ['/Canvas/z renamed from "a"']),
    "rename and move": (
        [A],
        [node("z", picture_of(), at=(5, 0))],
        ['/Canvas/z renamed from "a"', "/Canvas/z moved by (5, 0)"],
    ),
    "reparent": (
        [node("p", A), node("q")],
        [node("p"), node("q", A)],
        ["/Canvas/q/a has a new parent; it was under /Canvas/p"],
    ),
    "hide": ([A], [{**A, "_active": False}], ["/Canvas/a active on -> off"]),
    "inactive": (
        [node("d", A, _active=False)],
        [node("d", {**A, "_opacity": 9}, _active=False)],
        ["/Canvas/d/a opacity 255 -> 9 (not active)"],
    ),
    "component": ([node("p")], [node("p", component("Widget"))], ["/Canvas/p Widget added"]),
    "field": (
        [node("t", label("a"))],
        [node("t", label("a", N_cacheMode=1))],
        ["/Canvas/t Label cache mode none -> bitmap"],
    ),
}


@pytest.mark.parametrize("edit", EDITS)
def test_a_change_is_told_in_the_editors_terms(project, edit):
    before, after, lines = EDITS[edit]
    fire(project, *before)
    commit(project)
    scene = fire(project, *after)
    told = compare(project, "--batching", "off" if edit != "insert" else "engine", code=1 if edit == "insert" else 0)[
        scene
    ]["changes"]
    assert [line for line in told if "/Canvas" in line] == lines


def test_the_reports_and_the_shards(desk):
    for index in range(6):
        desk.scene(sprite(name="<b>|"), name=f"s{index}.json")
    commit(desk)
    desk.scene(sprite(name="<b>|", at=(3, 0)), name="s1.json")
    desk.scene(sprite(name="<b>|"), sprite("g.png"), name="s4.json")
    parts = [f".part{index}" for index in (1, 2)]
    for index, part in enumerate(parts, 1):
        subprocess.run([BINARY, "compare", "HEAD", "--shard", f"{index}/2", "--results", part], cwd=desk.folder)
    reports = ["--junit", "r.xml", "--markdown", "r.md", "--html", "r.html", "--github"]
    joined = desk.run("report", *parts, *reports, code=1).stdout
    assert joined == desk.run("compare", "HEAD", "--github", code=1, env=GIT_ENV).stdout
    assert "6 scenes compared with HEAD: 2 changed, 4 unchanged; 1 failed" in joined and "s0.json" not in joined
    assert "::notice file=s1.json,line=" in joined and "::error file=s4.json" in joined

    markdown = (desk / "r.md").read_text()
    assert "    /<b>| moved by (3, 0)" in markdown and "s0.json" not in markdown
    suite = ET.parse(desk / "r.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("6", "1")
    assert "moved by (3, 0)" in suite.find("testcase[@name='s1.json']/system-out").text
    assert "moved by (3, 0)" in (desk / "r.html").read_text()
    assert "no results from shard 2/2" in desk.run("report", parts[0], code=1).stdout


def test_explain_takes_a_revision(desk):
    desk.scene(sprite(), sprite(at=(9, 9)), name="old.json")
    commit(desk)
    (desk / "old.json").unlink()
    desk.scene(sprite(), sprite("g.png", at=(9, 9)))
    text = desk.run("explain", "scene.json", "--against", "main").stdout
    assert "since main: 1 -> 2 draw calls" in text and 'image "r.png" -> "g.png"' in text
    assert (
        json.loads(desk.run("explain", "scene.json", "--against", "HEAD", "--json").stdout)["against"]["drawCalls"] == 1
    )
    assert "no revision" in desk.run("explain", "scene.json", "--against", "nowhere", code=2).stderr
    assert "no file" in desk.run("explain", "scene.json", "--against", "other.json", code=2).stderr
    commit(desk)
    desk.scene(layer(), name="new.json")
    assert "is not in HEAD" in desk.run("explain", "new.json", "--against", "HEAD", code=2).stderr


@pytest.mark.skipif(SANITIZED, reason="the sanitizers need more address space")
def test_an_earlier_version_that_the_machine_cannot_load_is_no_pass(desk):
    Image.new("1", (8192, 8192)).save(desk / "huge.png")
    desk.scene(sprite("huge.png"))
    commit(desk)
    desk.scene(sprite("r.png"), sprite("g.png"))

    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (250 << 20, 250 << 20))

    done = desk.run("compare", "HEAD", "--backend", "cpu", code=3, env=GIT_ENV, preexec_fn=limit_memory)
    assert "cannot load the earlier version: out of memory" in done.stdout
