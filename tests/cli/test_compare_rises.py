"""These tests cover when a rise in draw calls fails `compare`, and which frames a budget holds."""

import json
import shutil

import pytest
from conftest import sprite
from creator_files import SCRIPT, fire, node, picture_of
from git_desk import GIT_ENV, changes, commit, compare
from PIL import Image
from test_auto_atlases import add_atlas, add_frame
from test_clips import clip, keys

MAIN = "assets/main.fire"


def costing(desk, draws, **more):
    desk.scene(*(sprite("rg"[i % 2] + ".png", at=(9 * (i % 7), 9 * (i // 7))) for i in range(draws)), **more)


def entry(**settings):
    return {"scenes": [{"match": "**", **settings}]}


def messages(case):
    return [finding["message"] for finding in case["findings"]]


@pytest.fixture
def art(project):
    """Gives that many sprites, of which each costs a draw call."""
    project.write("quadshot.json", entry(dynamicAtlas=False))
    frames = [add_frame(project, f"art/{name}") for name in "pq"]
    return lambda count: [frames[i % 2] for i in range(count)]


def test_slack_allows_a_rise_of_its_size(desk):
    costing(desk, 10)
    commit(desk)
    costing(desk, 12)
    for slack, code in (("2", 0), ("20%", 0), ("1", 1), ("19%", 1)):
        lines = compare(desk, "--slack", slack, code=code)["scene.json"]["changes"]
        assert ("the rise of 2 draw calls is within the slack" in lines) == (code == 0)
    assert '--slack: "-1" is not a whole number' in desk.run("compare", "HEAD", "--slack=-1", code=2).stderr
    (desk / "g.png").unlink()
    compare(desk, "--slack", "100", code=1)


@pytest.mark.parametrize(
    ("before", "now", "code"), [(12, 12, 0), (20, 12, 0), (11, 11, 1), (11, 12, 1), (None, 12, 1), (12, None, 1)]
)
@pytest.mark.parametrize("in_scene", [False, True])
def test_a_rise_passes_within_the_budget_of_both_versions(desk, before, now, code, in_scene):
    def save(draws, most):
        budget = {"budget": {"drawCalls": most} if most else {"overdraw": 9}}
        costing(desk, draws, **(budget if in_scene else {}))
        desk.write("quadshot.json", {} if in_scene else entry(**budget))

    save(10, before)
    commit(desk)
    save(12, now)
    compare(desk, code=code)


def test_fail_on_none_only_reports(desk):
    costing(desk, 2)
    commit(desk)
    costing(desk, 3)
    case = compare(desk, "--fail-on", "none")["scene.json"]
    assert (case["verdict"], case["drawCallsBefore"], case["drawCalls"]) == ("passed", 2, 3)
    assert "draw calls rose from 2 to 3" in case["changes"]
    (desk / "g.png").unlink()
    assert "newly broke" in desk.run("compare", "HEAD", "--fail-on", "none", env=GIT_ENV).stdout


@pytest.mark.parametrize(
    ("before", "now", "line"),
    [
        ({}, {"exclude": ["scene.json"]}, 'exclude is now ["scene.json"]'),
        ({}, entry(batching="optimized"), 'batching of "**" is now "optimized"'),
        ({}, entry(dynamicAtlas=True), 'dynamicAtlas of "**" is now true'),
        ({}, entry(size="8x8"), 'size of "**" is now "8x8"'),
        (entry(sizes=["8x8", "64x64"]), entry(sizes=["8x8"]), 'sizes of "**" ["8x8", "64x64"] -> ["8x8"]'),
        (entry(budget={"drawCalls": 2}), entry(budget={"drawCalls": 9}), 'budget.drawCalls of "**" 2 -> 9'),
    ],
)
def test_looser_settings_are_listed_first_and_hide_nothing(desk, before, now, line):
    costing(desk, 2)
    desk.write("quadshot.json", before)
    commit(desk)
    desk.write("quadshot.json", now)
    first = f"settings  quadshot.json: {line}\n"
    assert desk.run("compare", "HEAD", env=GIT_ENV).stdout.startswith(first)
    costing(desk, 6)
    text = desk.run("compare", "HEAD", "--results", "out/r.json", code=1, env=GIT_ENV).stdout
    assert text.startswith(first) and "draw calls rose from 2 to 6" in text
    desk.run("report", "out/r.json", "--markdown", "r.md", "--html", "r.html", code=1)
    assert line in (desk / "r.md").read_text() and "The settings changed" in (desk / "r.html").read_text()
    costing(desk, 2)
    (desk / "g.png").unlink()
    compare(desk, code=1)


def test_a_scene_that_does_not_open_may_be_excluded(desk):
    costing(desk, 1)
    desk.scene(sprite("gone.png"), name="old.json")
    commit(desk)
    desk.write("quadshot.json", {"exclude": "old.json"})
    assert changes(compare(desk)) == {"old.json": "removed"}


def test_a_scene_that_moves_to_an_excluded_folder_is_compared_once_more(project, art):
    project.write("quadshot.json", {"exclude": "assets/old/**", **entry(dynamicAtlas=False)})
    project.write(MAIN + ".meta", {"uuid": "main"})
    fire(project, *art(1))
    commit(project)
    fire(project, *art(2))
    (project / "assets/old").mkdir()
    for name in (MAIN, MAIN + ".meta"):
        shutil.move(project / name, project / "assets/old")
    assert messages(compare(project, code=1)["assets/old/main.fire"]) == ["draw calls rose from 1 to 2"]
    project.write("other.json", {"size": [8, 8], "root": {}})
    commit(project)
    fire(project)
    shutil.move(project / MAIN, project / "assets/old/main.fire")
    assert changes(compare(project)) == {}


@pytest.mark.parametrize("name", ["shop", "store"])
def test_a_hidden_panel_is_counted_with_no_flag(project, art, name):
    fire(project, node("shop", *art(2), _active=False))
    commit(project)
    fire(project, node(name, *art(5), _active=False))
    assert messages(compare(project, code=1)[MAIN]) == [f"with /Canvas/{name} shown: draw calls rose from 2 to 5"]
    compare(project, "--slack", "3")
    fire(project, node(name, *art(2), _active=False), node("new", *art(5), _active=False))
    compare(project)


def test_a_change_reaches_a_scene_through_a_hidden_panel(project, art):
    fire(project, node("shop", *art(2), _active=False))
    commit(project)
    Image.new("RGB", (8, 8), "white").save(project / "assets/art/p.png")
    assert "changed files that only its hidden panels use: assets/art/p.png" in compare(project)[MAIN]["changes"]


def test_rows_that_are_alike_share_their_hidden_cases(project, art):
    def rows(odd):
        return [node("row", node("badge", *art(odd if i == 40 else 1), _active=False)) for i in range(80)]

    fire(project, *rows(2))
    cases = json.loads(project.run("check", MAIN, "--hidden", "--max-draw-calls", 9, "--json").stdout)["cases"]
    assert len(cases) == 1 + 16 + 1
    commit(project)
    fire(project, *rows(3))
    assert "row[40]/badge shown" in messages(compare(project, code=1)[MAIN])[0]


def bursting(project, art, sparks, wrap, **more):
    tracks = {"sparks": {"props": {"active": keys((0, False), (0.2, True), (0.3, False))}}}
    parts = [clip(project, wrap=wrap, paths=tracks), *art(1), node("sparks", *art(sparks + 1)[1:], _active=False)]
    return fire(project, node("burst", *parts, **more))


@pytest.mark.parametrize("wrap", [1, 2])
def test_a_budget_holds_in_the_most_expensive_frame_of_a_clip(project, art, wrap):
    bursting(project, art, 4, wrap)
    assert project.stats(MAIN)["drawCalls"] == 1
    assert "drawCalls is 5 in frame 12" in project.run("check", MAIN, "--max-draw-calls", 4, code=1).stdout
    project.run("check", MAIN, "--max-draw-calls", 5)
    project.run("check", MAIN, "--max-draw-calls", 1, "--frame", 0)


@pytest.mark.parametrize("wrap", [1, 2])
def test_compare_sees_the_most_expensive_frame_of_a_clip(project, art, wrap):
    project.write("quadshot.json", {"hidden": False, **entry(dynamicAtlas=False)})
    bursting(project, art, 2, wrap)
    commit(project)
    bursting(project, art, 4, wrap)
    case = compare(project, code=1)[MAIN]
    assert (case["drawCallsBefore"], case["drawCalls"]) == (3, 5)
    assert messages(case) == ["frame 12: draw calls rose from 3 to 5"]
    project.write("quadshot.json", {"hidden": False, "clips": False, **entry(dynamicAtlas=False)})
    assert messages(compare(project, code=1)[MAIN])[0].startswith("with the earlier settings, frame 12")


def test_a_lost_auto_atlas_is_a_rise(project, art):
    fire(project, *art(4))
    add_atlas(project, "art")
    commit(project)
    add_atlas(project, "art", maxWidth=16, maxHeight=16)
    assert changes(compare(project, code=1)) == {MAIN: "changed"}
    for name in ("ui.pac", "ui.pac.meta"):
        (project / "assets/art" / name).unlink()
    assert messages(compare(project, code=1)[MAIN]) == ["draw calls rose from 1 to 4"]
    compare(project, "--no-auto-atlas")


def test_earlier_settings_that_name_a_file_that_has_gone_hide_nothing(project, art):
    def save(table, count, **settings):
        fire(project, *art(count))
        project.write(table, {})
        project.write("quadshot.json", {"languages": {"de": table}, **entry(language="de", **settings)})

    save("old.json", 2, dynamicAtlas=False)
    commit(project)
    (project / "old.json").unlink()
    save("new.json", 2, dynamicAtlas=True)
    compare(project, "assets")
    save("new.json", 6, dynamicAtlas=True)
    found = messages(compare(project, "assets", code=1)[MAIN])
    assert found == ["with the earlier settings, draw calls rose from 2 to 6"]


def test_earlier_settings_that_name_a_node_that_has_gone_hide_nothing(project, art):
    def save(name, count, **settings):
        fire(project, node(name), *art(count))
        project.write("quadshot.json", {"scenes": [{"match": MAIN, "layered": [f"/Canvas/{name}"], **settings}]})

    save("list", 2, dynamicAtlas=False)
    commit(project)
    save("rows", 2, dynamicAtlas=True)
    compare(project)
    save("rows", 6, dynamicAtlas=True)
    assert messages(compare(project, code=1)[MAIN]) == ["with the earlier settings, draw calls rose from 2 to 6"]


def test_scripts_that_extend_a_sprite_are_counted(project, art):
    (project / "assets/Fancy.ts").write_text("export default class Fancy extends cc.Sprite {}\n")
    fire(project, *art(1))
    commit(project)
    fire(project, *(node("n", picture_of(frame) | {"__type__": SCRIPT}) for frame in "pqpq"))
    assert messages(compare(project, code=1)[MAIN]) == ["draw calls rose from 1 to 4"]


def test_a_panel_inside_another_does_not_repeat_its_rise(project, art):
    fire(project, node("shop", *art(1), node("badge", art(1)[0], _active=False), _active=False))
    commit(project)
    fire(project, node("shop", *art(3), node("badge", art(1)[0], _active=False), _active=False))
    assert messages(compare(project, code=1)[MAIN]) == ["with /Canvas/shop shown: draw calls rose from 1 to 3"]
