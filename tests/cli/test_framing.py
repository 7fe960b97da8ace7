"""What is shown with nothing written: framed prefabs, hidden panels and coverage."""

import json

import pytest
from conftest import WHITE, covered
from creator_files import fire, node, picture_of, prefab


@pytest.fixture
def game(project):
    """Its scenes are 64 x 64, although the project's own setting is not."""
    (project / "assets/sample.fire").unlink()
    project.write("assets/main.fire.meta", {"uuid": "main"})
    tab = node("tab", picture_of(), at=(20, 0), _active=False)
    panel = node("panel", picture_of(), tab, _active=False)
    far = node("far", picture_of(), at=(500, 0))
    fire(project, node("coin", picture_of(), at=(-20, 0)), panel, node("group", _active=False), far)
    return project


def shown(desk, *flags, **keys):
    picture = desk.picture(prefab(desk, "item", node("item", picture_of(), **keys)), *flags)
    return picture.shape[1::-1], covered(picture)


def test_a_prefab_that_fits_keeps_its_position(game):
    assert shown(game, at=(10, 0)) == ((64, 64), [38, 28, 46, 36])


@pytest.mark.parametrize("keys", [{"at": (900, 900)}, {"at": (30, 0)}, {"_active": False}, {"_opacity": 0}])
def test_a_prefab_that_would_not_be_whole_is_centred(game, keys):
    assert shown(game, "--strict", **keys) == ((64, 64), [28, 28, 36, 36])


def test_the_frame_grows_unless_a_size_is_given(game):
    assert shown(game, size=(8, 100)) == ((64, 100), [28, 0, 36, 100])
    assert "[cropped-prefab]" in game.run("stats", "assets/item.prefab", "--size", "64x64").stderr


def test_saved_framing_is_the_released_placement(game):
    assert shown(game, "--framing", "saved", at=(480, 0)) == ((960, 640), [956, 316, 960, 324])


def test_a_blank_frame_is_a_warning(game):
    item = prefab(game, "item", node("item", node("panel", picture_of(), _active=False)))
    assert "--show /item/panel" in game.run("render", item, "-o", "a.png", "--strict", code=2).stderr
    game.run("render", item, "-o", "a.png", "--strict", "--show", "/item/panel")


def test_the_background_shows_what_is_black(game):
    item = prefab(game, "item", node("item", picture_of(), _color={"r": 0, "g": 0, "b": 0, "a": 255}))
    assert "--background" in game.run("render", item, "-o", "a.png").stderr
    assert tuple(game.picture(item, "--background", "white", "--strict")[0, 0]) == WHITE


def test_advice_does_not_hide_what_our_frame_left_out(game):
    parts = [node("part", picture_of(_dstBlendFactor=factor), at=(0, 100 * factor)) for factor in (0, 1)]
    item = prefab(game, "item", node("item", *parts))
    advice = json.loads(game.run("explain", item, "--size", "16x16", "--json").stdout)["advice"]
    assert "hide" not in [change["kind"] for piece in advice for change in piece["changes"]]


def results(desk, *flags, code=0):
    return json.loads(desk.run("check", "assets", "--max-draw-calls", 9, "--json", *flags, code=code).stdout)


def test_hidden_adds_a_case_for_each_inactive_subtree_that_draws(game):
    names = [case["name"].removeprefix("assets/main.fire") for case in results(game, "--hidden")["cases"]]
    assert names == ["", "@show=Canvas~panel", "@show=Canvas~panel~tab"]


def test_a_change_in_a_hidden_panel_fails_its_golden(game):
    game.write("quadshot.json", {"hidden": True})
    game.run("test", "assets", "--update")
    scene = game / "assets/main.fire"
    scene.write_text(scene.read_text().replace("    20,", "    21,"))
    assert "1 failed" in game.run("test", "assets", code=1).stdout


def test_coverage_counts_what_some_case_draws_inside_its_frame(game):
    assert [results(game, "--coverage")["coverage"][key] for key in ("drawn", "drawable")] == [1, 4]
    coverage = results(game, "--coverage", "--hidden")["coverage"]
    assert (coverage["drawn"], [each["node"] for each in coverage["notDrawn"]]) == (3, ["/Canvas/far"])


def test_the_coverage_of_shards_is_joined(game):
    for shard in (1, 2):
        results(game, "--coverage", "--hidden", "--shard", f"{shard}/2", "--results", f"{shard}.json")
    assert "coverage: 3 of 4 drawable nodes (75%)" in game.run("report", "1.json", "2.json").stdout
