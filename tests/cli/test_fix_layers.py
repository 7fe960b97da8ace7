"""These tests cover `fix --with layer`, and the component that it adds."""

import json

import creator3_files as v3
import creator_files as v2
import numpy as np
import pytest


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


def test_rows_that_overlap_get_no_script(desk, make_list):
    desk.run("fix", make_list(lift=5), "--with", "layer")
    assert not scripts(desk)


def test_a_component_that_is_switched_off_changes_no_count(desk, make_list):
    scene = make_list()
    desk.run("fix", scene, "--with", "layer")
    entries = json.loads((desk / scene).read_text())
    assert entries[-1]["passes"] == "0"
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


def test_every_list_of_a_screen_gets_its_passes(desk, project):
    lists = (v2.node(f"list{x}", *(pair(f"row{y}", 9 * x - 26, 6 * y - 20) for y in range(6))) for x in range(6))
    assert counts_around_layering(desk, *lists) == (72, 12)


def panel(*more):
    # Each tab lies under the glow of the next row, so those two must share a pass.
    tab = v2.node(
        "tab", v2.picture_of(_srcBlendFactor=1), at=(4, 6), size=(2, 2), _color={"r": 0, "g": 0, "b": 0, "a": 255}
    )
    return v2.node("panel", *(pair(f"row{y}", 0, 6 * y - 20, tab) for y in range(6)), *more)


def test_a_panel_keeps_the_passes_that_swap_nothing(desk, project):
    assert counts_around_layering(desk, panel()) == (18, 13)


def test_no_such_pass_is_drawn_over_an_empty_node_that_a_script_may_fill(desk, project):
    assert counts_around_layering(desk, panel(v2.node("dialogs"))) == (18, 18)


@pytest.mark.parametrize(("inside", "after"), [([], 2), ([v2.node("content", v2.component("Layout"))], 6)])
def test_a_panel_around_an_empty_list_leaves_the_script_to_that_list(desk, project, inside, after):
    buttons = pair("close", 0, 0), pair("next", 0, 8), pair("frame", 0, 16, *inside)
    assert counts_around_layering(desk, v2.node("panel", *buttons)) == (6, after)
