"""These tests cover what `fix` compares across a project, which kinds it may make, and what it says."""

import json

import creator3_files as v3
import creator_files as v2
import pytest


def bar(*hidden):
    """Its last child batches with its first, once it is drawn before the label between them."""
    between = v2.node("middle", v2.component("Label", _string="A", _fontSize=8, _lineHeight=8), at=(10, 0))
    # It lies under the label, so it cannot move down instead.
    left = v2.node("left", v2.picture_of(), at=(6, 0))
    return v2.node("bar", left, between, v2.node("right", v2.picture_of(), *hidden, at=(24, 0)))


def is_reordered(project, *flags):
    before = (project / "assets/main.fire").read_bytes()
    project.run("fix", "assets/main.fire", "--no-dynamic-atlas", "--skip", "label", *flags)
    return (project / "assets/main.fire").read_bytes() != before


def add_state(project, **step):
    return project.write("states/won.json", {"open": "../assets/main.fire", "steps": [step]})


@pytest.mark.parametrize(
    ("settings", "flags", "moves"),
    [
        ({}, [], False),
        ({}, ["--with", "order"], True),
        ({}, ["--only", "order"], True),
        ({}, ["--with", "order", "--only", "blend"], False),
        ({"with": ["order"]}, [], True),
        ({"with": ["order"]}, ["--skip", "order"], False),
        ({"skip": ["order"]}, ["--with", "order"], True),
        ({"with": ["order"], "keep": ["assets/*.fire"]}, [], False),
        ({"with": ["order"], "keep": ["/Canvas/bar/right"]}, [], False),
        ({"with": ["order"], "keep": ["/Canvas/other"]}, [], True),
    ],
)
def test_flags_and_settings_choose_the_edits(project, settings, flags, moves):
    v2.fire(project, bar())
    project.write("quadshot.json", {"fix": settings})
    assert is_reordered(project, *flags) == moves


def test_an_unknown_kind_is_refused(project):
    scene = v2.fire(project, bar())
    assert "order" in project.run("fix", "--with", "ordr", code=2).stderr
    project.write("quadshot.json", {"fix": {"skip": ["ordr"]}})
    assert "quadshot.json" in project.run("fix", scene, code=2).stderr


@pytest.mark.parametrize("exclude", [[], ["states"]])
@pytest.mark.parametrize(("x", "moves"), [(10, False), (26, True)])
def test_a_state_that_was_not_named_keeps_its_picture(project, x, moves, exclude):
    v2.fire(project, bar())
    project.write("quadshot.json", {"exclude": exclude})
    add_state(project, node="/Canvas/bar/right", position=[x, 0])
    assert is_reordered(project, "--with", "order") == moves


def test_a_hidden_panel_keeps_its_picture(project):
    v2.fire(project, bar(v2.node("list", v2.picture_of(), at=(-14, 0), _active=False)))
    assert not is_reordered(project, "--with", "order")


def test_a_size_of_the_settings_keeps_its_picture_whatever_size_is_fixed(project):
    left, middle, right = bar()["_children"]
    right["_components"].append(v2.component("Widget", _alignFlags=32, _right=2))
    v2.fire(project, left, middle, right, _fitHeight=True, _fitWidth=False)
    project.write("quadshot.json", {"scenes": [{"match": "**", "sizes": [[64, 64], [32, 64]]}]})
    assert not is_reordered(project, "--with", "order", "--size", "64x64")
    project.write("quadshot.json", {})
    assert is_reordered(project, "--with", "order", "--size", "64x64")


def label(name, x, cache=0):
    return v3.node(name, v3.part("Label", _string="Ab", _fontSize=8, _lineHeight=8, _cacheMode=cache), at=(x, 0))


@pytest.mark.parametrize(("flags", "is_edited"), [([], False), (["--platform", "web"], True)])
def test_no_platform_gains_a_draw_call_unless_one_is_set(desk, flags, is_edited):
    v3.start_project(desk)
    scene = v3.scene(desk, v3.node("a", v3.sprite()), label("b", 10, cache=2), label("c", 30, cache=2))
    report = json.loads(desk.run("fix", "--only", "label", "--with", "label", "--json", *flags).stdout)
    assert report["files"] == [scene] * is_edited
    assert report["comparedOnAllPlatforms"] != is_edited


@pytest.fixture
def forest(desk):
    """It has a row of six labels, and a state with four copies of the row."""
    v3.start_project(desk)
    v3.prefab(desk, "row", v3.node("row", v3.sprite(), *(label(f"tree{i}", 9 * i) for i in range(6))))
    v3.scene(desk)
    step = {"add": "../assets/row.prefab", "to": "/Canvas", "count": 4, "step": [0, 12]}
    desk.write("states/wood.json", {"open": "../assets/main.scene", "steps": [step]})
    return desk


def test_the_summary_of_a_whole_project_hides_nothing(forest):
    planned = json.loads(forest.run("fix", "--dry-run", "--json", "--html", "page.html").stdout)
    counts = {each["name"]: (each["drawCallsBefore"], each["drawCalls"]) for each in planned["screens"]}
    assert counts == {"assets/main.scene": (0, 0), "assets/row.prefab": (7, 1), "states/wood.json": (28, 1)}
    assert (planned["written"], planned["compared"]) == (False, ["assets/row.prefab", "states/wood.json"])
    page = (forest / "page.html").read_text()
    assert "states/wood.json" in page and "data:image/" in page

    summary = forest.run("fix").stdout
    on_phone = forest.stats("states/wood.json", "--device", "phone")["drawCalls"]
    assert f"states/wood.json: 28 -> 1 draw call, {on_phone} on phone; textures " in summary
    assert "counted for web" in summary and all(f"tree{i}" in summary for i in range(6))
    assert "nothing to fix" in forest.run("fix").stdout


def test_a_piece_of_advice_tells_what_it_does_to_other_screens(forest):
    assert "states/wood.json: 28 -> 1 draw call" in forest.run("fix", "assets/row.prefab", "--advice", 1).stdout
    assert "--advice is for one scene" in forest.run("fix", "--advice", 1, code=2).stderr


def test_a_file_of_a_screen_that_does_not_open_stays(forest):
    steps = [{"add": "../assets/row.prefab", "to": "/Canvas"}, {"node": "/Canvas/gone", "active": True}]
    forest.write("states/broken.json", {"open": "../assets/main.scene", "steps": steps})
    summary = forest.run("fix", "--only", "label").stdout
    assert "nothing to fix" in summary and "not compared: states/broken.json" in summary


def test_a_kind_that_was_not_asked_for_is_offered_with_its_bytes(forest):
    v3.scene(forest, *(v3.node("a", v3.sprite(image)) for image in "rg" * 6))
    summary = forest.run("fix", "assets/main.scene", "--platform", "native", "--skip", "atlas").stdout
    assert "--with dynamicAtlas could save up to 11 draw calls in 1 screen, for 16.0 MiB more of textures" in summary


def test_a_piece_of_advice_says_that_another_platform_gains(desk):
    v3.start_project(desk)
    scene = v3.scene(desk, v3.node("a", v3.sprite()), label("b", 10, cache=2), label("c", 30, cache=2))
    assert "more than before on another platform" in desk.run("fix", scene, "--advice", 1).stdout


def test_an_image_that_an_effect_draws_in_another_screen_is_not_made_packable(project):
    meta = json.loads((project / "assets/tile.png.meta").read_text())
    project.write("assets/tile.png.meta", meta | {"packable": False})
    cached = v2.component("Label", _string="A", _fontSize=8, _lineHeight=8, N_cacheMode=1)
    scene = v2.fire(project, v2.node("a", v2.picture_of()), v2.node("b", cached))
    command = ["fix", scene, "--only", "packable", "--dry-run"]
    assert "tile.png.meta" in project.run(*command).stdout
    v2.prefab(project, "face", v2.node("face", v2.picture_of(_materials=[v2.asset("unknown")])))
    assert project.run(*command).stdout == ""
