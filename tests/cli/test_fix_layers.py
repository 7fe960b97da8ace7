"""These tests cover `fix --with layer`, and the component that it adds."""

import json

import creator3_files as v3
import creator_files as v2
import numpy as np
import pytest
from test_fix_creator2_guards import script
from test_fix_guards import script as script3


def list_of_creator2(desk, lift):
    def row(i):
        glow = v2.node("glow", v2.picture_of(_dstBlendFactor=1), at=(2, lift), size=(8, 4))
        return v2.node(f"row{i}", v2.picture_of(), glow, at=(0, 5 * i - 28), size=(8, 4))

    cover = v2.node("cover", v2.picture_of(), at=(4, -28))
    return v2.fire(desk, v2.node("list", *map(row, range(12))), cover)


def list_of_creator3(desk, lift):
    def row(i):
        glow = v3.node("glow", v3.sprite("g"), at=(2, lift), size=(8, 4))
        return v3.node(f"row{i}", v3.sprite("r"), glow, at=(0, 5 * i), size=(8, 4))

    desk.write("package.json", {"uuid": "project", "creator": {"version": "3.8.3"}})
    return v3.scene(desk, v3.node("list", *map(row, range(12))), v3.node("cover", v3.sprite("r"), at=(4, 0)))


@pytest.fixture(params=[2, 3])
def make_list(request, desk):
    """It makes 12 rows of two parts that cannot batch, and a node that covers the first rows."""
    if request.param == 2:
        request.getfixturevalue("project")
    else:
        v3.start_project(desk)
    desk.write("quadshot.json", {"platform": "minigame"})
    return lambda lift=0: (list_of_creator2 if request.param == 2 else list_of_creator3)(desk, lift)


def sources(desk):
    return {path.name: path.read_bytes() for path in (desk / "assets").rglob("*") if path.is_file()}


def scripts(desk):
    return sorted(name for name in sources(desk) if name.startswith("QuadshotLayers"))


def test_one_script_draws_the_list_in_passes_and_under_what_follows_it(desk, make_list):
    scene = make_list()
    before, picture = desk.stats(scene)["drawCalls"], desk.picture(scene)
    native = desk.stats(scene, "--platform", "native")["drawCalls"]
    desk.run("fix", scene, "--with", "layer")
    script, meta = scripts(desk)
    assert meta == script + ".meta"
    assert (before, desk.stats(scene)["drawCalls"]) == (25, 3)
    assert np.array_equal(desk.picture(scene), picture)
    assert desk.stats(scene, "--platform", "native")["drawCalls"] == native
    assert "not run" not in desk.run("stats", scene).stderr

    once = sources(desk)
    desk.run("fix", scene, "--with", "layer")
    assert sources(desk) == once


def test_a_plain_fix_adds_no_script(desk, make_list):
    desk.run("fix", make_list())
    assert not scripts(desk)


def test_parts_that_overlap_keep_their_order(desk, make_list):
    scene = make_list(lift=5)
    picture = desk.picture(scene)
    desk.run("fix", scene, "--with", "layer")
    assert np.array_equal(desk.picture(scene), picture)
    assert desk.stats(scene)["drawCalls"] == 2


def test_a_component_that_is_switched_off_changes_no_count(desk, make_list):
    scene = make_list()
    desk.run("fix", scene, "--with", "layer")
    entries = json.loads((desk / scene).read_text())
    assert entries[-1]["passes"] or entries[-1]["parts"]
    entries[-1]["_enabled"] = False
    desk.write(scene, entries)
    assert desk.stats(scene)["drawCalls"] == 25


def test_the_new_script_is_compared_only_on_screens_that_name_it(desk, project):
    desk.write("quadshot.json", {"platform": "minigame"})
    list_of_creator2(desk, 0)
    v2.prefab(desk, "far", v2.node("far", v2.picture_of()))
    v2.prefab(desk, "orphan", v2.node("orphan", v2.picture_of(), {"__type__": "7c1a9TiWz1PaJoH0ubIsfQ1"}))
    compared = json.loads(desk.run("fix", "--json", "--with", "layer").stdout)["compared"]
    assert scripts(desk)
    assert [name for name in ("far", "orphan") if any(name in each for each in compared)] == ["orphan"]


def pair(name, x, y, *more):
    """Makes a sprite, and over it one that cannot batch with it."""
    glow = v2.node("glow", v2.picture_of(_dstBlendFactor=1), at=(4, 0), size=(4, 4))
    return v2.node(name, v2.picture_of(), glow, *more, at=(x, y), size=(4, 4))


def counts_around_layering(desk, *nodes):
    desk.write("quadshot.json", {"platform": "minigame"})
    scene = v2.fire(desk, *nodes)
    before, picture = desk.stats(scene)["drawCalls"], desk.picture(scene)
    desk.run("fix", scene, "--with", "layer")
    assert np.array_equal(desk.picture(scene), picture)
    return before, desk.stats(scene)["drawCalls"]


def saved_components(desk):
    entries = json.loads((desk / "assets/main.fire").read_text())
    return {entries[each["node"]["__id__"]]["_name"]: each for each in entries if "passes" in each}


def test_the_parts_of_a_panel_are_drawn_together_wherever_they_are_in_its_tree(desk, project):
    groups = (v2.node(name, *(pair(f"row{y}", x, 6 * y - 20) for y in range(3))) for name, x in (("a", -9), ("b", 9)))
    assert counts_around_layering(desk, *groups, pair("close", 0, 20), pair("close", 0, 26)) == (16, 2)
    (component,) = saved_components(desk).values()
    assert component["parts"].splitlines()[-2:] == ["0 close[1]", "1 close[1]/glow"]


def test_what_a_script_adds_to_a_panel_is_drawn_in_its_turn(desk, project):
    counts_around_layering(desk, pair("one", 0, 0), v2.node("dialogs"), pair("two", 0, 8), pair("three", 0, 16))
    v2.prefab(desk, "dialog", v2.node("dialog", v2.picture_of(), size=(40, 40)))
    steps = [{"add": "assets/dialog.prefab", "to": "/Canvas/dialogs"}]
    desk.write("open.json", {"open": "assets/main.fire", "steps": steps})
    assert np.array_equal(desk.picture("open.json"), desk.picture("open.json", "--platform", "native"))
    assert desk.stats("open.json")["drawCalls"] == 4


def test_a_part_that_a_script_moves_is_left_out_of_the_passes(desk, project):
    hero = pair("hero", 0, 0, script(desk, "this.node.x += 1", node="#hero"))
    pairs = [pair(name, 0, y) for name, y in (("a", 8), ("b", 14), ("c", 20), ("d", 26))]
    assert counts_around_layering(desk, *pairs[:2], hero, *pairs[2:]) == (10, 6)
    assert "hero" not in saved_components(desk)["Canvas"]["parts"]


def test_children_that_a_script_moves_are_left_out_of_the_passes(desk, project):
    mover = script(desk, "for (const child of this.node.children) child.x += 1", node="#field")
    assert counts_around_layering(
        desk, v2.node("field", mover, *(pair(name, 0, y) for name, y in zip("abc", (0, 8, 16))))
    ) == (6, 6)


def test_a_sprite_that_waits_for_its_image_is_left_out_of_the_passes(desk, project):
    holder = v2.node("popup", v2.component("Sprite", _sizeMode=1), size=(0, 0))
    counts_around_layering(desk, pair("a", 0, 0), pair("b", 0, 8), pair("c", 0, 16), holder)
    assert "popup" not in saved_components(desk)["Canvas"]["parts"]


def test_a_panel_warns_once_its_parts_have_come_to_overlap(desk, project):
    counts_around_layering(desk, pair("a", 0, 0), pair("b", 0, 8), pair("c", 0, 16))
    assert "layering-swaps-overlap" not in desk.run("stats", "assets/main.fire").stderr
    desk.write("moved.json", {"open": "assets/main.fire", "steps": [{"node": "/Canvas/b", "position": [4, 0]}]})
    assert "layering-swaps-overlap" in desk.run("stats", "moved.json").stderr


def in_mask(*rows):
    return v2.node("view", v2.component("Mask"), v2.node("content", *rows), size=(64, 64))


def test_a_list_in_a_mask_has_its_own_passes_inside_those_of_its_panel(desk, project):
    rows = (pair(f"row{y}", -20, 6 * y - 20) for y in range(6))
    buttons = (pair(name, 0, y) for name, y in (("a", 0), ("b", 8), ("c", 16)))
    assert counts_around_layering(desk, in_mask(*rows), *buttons) == (20, 6)
    assert {name: each["passes"] for name, each in saved_components(desk).items()} == {"content": "0", "Canvas": ""}


def test_a_mask_in_each_row_waits_for_its_pass(desk, project):
    def row(y):
        avatar = v2.node("avatar", v2.component("Mask"), v2.node("face", v2.picture_of()), size=(2, 2))
        return pair(f"row{y}", 0, 6 * y - 20, avatar)

    assert counts_around_layering(desk, in_mask(*map(row, range(6)))) == (2 + 6 * 5, 2 + 2 + 6 * 3)


@pytest.mark.parametrize(("source", "after"), [("", 2), ("this.node.children[0].zIndex = 1", 8)])
def test_the_tiles_of_a_board_are_grouped_by_texture_unless_a_script_stacks_them(desk, source, after):
    v3.start_project(desk)
    desk.write("quadshot.json", {"platform": "minigame", "fix": {"skip": ["atlas"]}})
    v3.prefab(desk, "tile", v3.node("tile", v3.sprite()))
    v3.scene(desk, v3.node("board", script3(desk, source, node="#board")))
    steps = [
        {"add": "assets/tile.prefab", "to": "/Canvas/board", "count": 8, "step": [8, 0]},
        *({"node": f"/Canvas/board/tile[{i}]", "Sprite.spriteFrame": "assets/g.png"} for i in range(0, 8, 2)),
    ]
    desk.write("play.json", {"open": "assets/main.scene", "steps": steps})
    before, picture = desk.stats("play.json")["drawCalls"], desk.picture("play.json")
    desk.run("fix", "play.json", "--with", "layer")
    assert (before, desk.stats("play.json")["drawCalls"]) == (8, after)
    assert np.array_equal(desk.picture("play.json"), picture)


@pytest.mark.parametrize("parent", ["/Canvas", "/Canvas/board"])
def test_what_a_script_adds_beside_the_tiles_is_drawn_in_its_turn(desk, project, parent):
    desk.write("quadshot.json", {"platform": "minigame"})
    v2.prefab(desk, "tile", pair("tile", 0, 0))
    v2.prefab(desk, "dialog", v2.node("tileInfo", v2.picture_of(), size=(40, 40)))
    v2.fire(desk, v2.node("board"))
    tiles = {"add": "assets/tile.prefab", "to": parent, "count": 5, "step": [0, 6]}
    desk.write("play.json", {"open": "assets/main.fire", "steps": [tiles]})
    desk.run("fix", "play.json", "--with", "layer")
    assert desk.stats("play.json")["drawCalls"] == 2
    desk.write(
        "later.json", {"open": "assets/main.fire", "steps": [tiles, {"add": "assets/dialog.prefab", "to": parent}]}
    )
    assert np.array_equal(desk.picture("later.json"), desk.picture("later.json", "--platform", "native"))


def test_a_converted_scene_keeps_its_passes(desk, project):
    counts_around_layering(desk, in_mask(*(pair(f"row{y}", 0, 6 * y) for y in range(4))))
    desk.run("convert", "assets/main.fire", "-o", "plain.json")
    assert desk.stats("plain.json")["drawCalls"] == desk.stats("assets/main.fire")["drawCalls"] == 4


def test_a_converted_scene_keeps_the_empty_skeleton_between_its_rows(desk, project):
    desk.write("quadshot.json", {"platform": "minigame"})
    v2.prefab(desk, "tile", pair("tile", 0, 0))
    v2.prefab(desk, "hero", v2.node("hero", v2.component("sp.Skeleton")))
    v2.fire(desk, v2.node("board"))
    tiles = {"add": "assets/tile.prefab", "to": "/Canvas/board", "count": 5, "step": [0, 6]}
    desk.run("fix", desk.write("play.json", {"open": "assets/main.fire", "steps": [tiles]}), "--with", "layer")
    steps = [tiles, {"add": "assets/hero.prefab", "to": "/Canvas/board"}, tiles]
    desk.run("convert", desk.write("later.json", {"open": "assets/main.fire", "steps": steps}), "-o", "plain.json")
    assert desk.stats("plain.json")["drawCalls"] == desk.stats("later.json")["drawCalls"] == 4
