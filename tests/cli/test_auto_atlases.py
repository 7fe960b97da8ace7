"""Auto atlases exist only in a build."""

import json
import shutil
from pathlib import Path

import creator3_files as c3
import numpy as np
import pytest
from conftest import ROOT, sprite
from creator_files import SCRIPT, asset, component, fire, node, picture_of, prefab
from dump_files import Game, frame
from git_desk import commit, compare, drawn
from PIL import Image

REFERENCES = ROOT / "tests/references/creator2"
SCENE = REFERENCES / "probes/assets/auto-atlas.fire"


def add_frame(project, path, size=(8, 8)):
    """Adds a picture of noise, whose frame has the file's name for its uuid."""
    name = path.split("/")[-1]
    keys = {"trimX": 0, "trimY": 0, "width": size[0], "height": size[1], "rawWidth": size[0], "rawHeight": size[1]}
    part = {"uuid": name, "rawTextureUuid": f"{name}-image", **keys}
    project.write(f"assets/{path}.png.meta", {"uuid": f"{name}-image", "subMetas": {name: part}})
    noise = np.random.default_rng(size).integers(0, 256, (size[1], size[0], 3), np.uint8)
    Image.fromarray(noise).save(project / f"assets/{path}.png")
    return node(name, picture_of(name), size=size)


def add_atlas(project, folder, **settings):
    project.write(f"assets/{folder}/ui.pac", {})
    project.write(f"assets/{folder}/ui.pac.meta", {"uuid": folder, **settings})


def test_the_counts_are_the_engines_and_the_picture_stays(desk):
    expected = json.loads((REFERENCES / "expected.json").read_text())["auto-atlas"]["autoAtlas"]
    assert desk.stats(SCENE, "--no-dynamic-atlas")["drawCalls"] == expected["drawCalls"]
    assert desk.stats(SCENE)["drawCalls"] == expected["drawCallsDynamicAtlas"]
    plain = desk.picture(SCENE, "--no-dynamic-atlas", "--no-auto-atlas").astype(int)
    assert np.abs(desk.picture(SCENE, "--no-dynamic-atlas") - plain).max() <= 2


def test_a_flag_or_a_setting_gives_the_previews_count(desk):
    shutil.copytree(REFERENCES / "probes", desk.folder, dirs_exist_ok=True)
    scene = "assets/auto-atlas.fire"
    assert "[auto-atlas]" not in desk.run("stats", scene, "--strict").stderr
    desk.run("check", scene, "--max-draw-calls", 4, code=1)
    assert desk.stats(scene, "--no-auto-atlas")["drawCalls"] == 1
    desk.write("quadshot.json", {"autoAtlas": False})
    assert desk.stats(scene)["drawCalls"] == 1
    assert desk.stats(scene, "--auto-atlas")["drawCalls"] == 5


def test_convert_keeps_the_pages(desk):
    desk.run("convert", SCENE, "-o", "copy.json")
    assert desk.stats("copy.json")["drawCalls"] == 5
    assert np.array_equal(desk.picture("copy.json"), desk.picture(SCENE))


def pages_of(project, scene):
    """Gives the size of each page that the scene uses, with the names of its images there."""
    project.run("convert", scene, "-o", "copy.json")
    pages = json.loads((project / "copy.json").read_text()).get("packedPages", [])
    return sorted((page["size"], sorted(Path(each["image"]).stem for each in page["frames"])) for page in pages)


def test_frames_of_one_size_fill_the_pages_in_the_order_of_their_uuids(project):
    add_atlas(project, "ui", maxWidth=24, maxHeight=12)
    scene = fire(project, *(add_frame(project, path) for path in ("ui/x/a", "ui/c", "ui/z/b")))
    assert pages_of(project, scene) == [([12, 12], ["c"]), ([24, 12], ["a", "b"])]


@pytest.mark.parametrize(
    "settings, size",
    [
        ({}, [24, 12]),
        ({"padding": 1, "paddingBleed": True}, [24, 12]),
        ({"forceSquared": True}, [24, 24]),
        ({"powerOfTwo": True}, [32, 16]),
    ],
)
def test_the_settings_shape_the_page(project, settings, size):
    add_atlas(project, "ui", allowRotation=False, **settings)
    assert pages_of(project, fire(project, add_frame(project, "ui/a", (20, 8)))) == [(size, ["a"])]


@pytest.mark.parametrize("meta", ["", '{"uuid": "ui",\n<<<<<<< HEAD\n}', '{"uuid": "ui", "maxWidth": "n/a"}'])
def test_no_check_passes_on_an_atlas_whose_settings_cannot_be_read(project, meta):
    add_atlas(project, "ui")
    scene = fire(project, add_frame(project, "ui/a"), add_frame(project, "ui/b"))
    check = ("check", scene, "--platform=minigame", "--max-draw-calls=9")
    project.run(*check)
    project.write("assets/ui/ui.pac.meta", meta)
    assert '"ui.pac.meta" cannot be read' in project.run(*check, code=1).stdout


@pytest.mark.parametrize("folder, meta, area", [("ui", {}, 1), ("resources", {}, 2), ("ui", {"isBundle": True}, 2)])
def test_filter_unused_leaves_out_what_no_build_has(project, folder, meta, area):
    project.write(f"assets/{folder}.meta", {"uuid": "folder", **meta})
    add_atlas(project, f"{folder}/art", filterUnused=True)
    add_frame(project, f"{folder}/art/spare")
    [((width, height), _)] = pages_of(project, fire(project, add_frame(project, f"{folder}/art/a")))
    assert width * height == area * 12 * 12


def test_an_unused_prefab_is_packed_but_moves_no_frame_of_the_build(project):
    add_atlas(project, "ui", filterUnused=True, maxWidth=24, maxHeight=12)
    a, b, c = (add_frame(project, f"ui/{name}") for name in "abc")
    draft = prefab(project, "draft", node("draft", a, b))
    assert pages_of(project, draft) == [([24, 12], ["a", "b"])]
    scene = fire(project, b, c)
    assert pages_of(project, scene) == [([24, 12], ["b", "c"])]
    scene = fire(project, b, c, node("holder", component(SCRIPT, row=asset("draft"))))
    assert pages_of(project, scene) == [([12, 12], ["c"]), ([24, 12], ["b"])]


@pytest.mark.parametrize("turns, calls", [(True, 1), (False, 2)])
def test_a_frame_that_is_turned_to_fit_looks_the_same(project, turns, calls):
    add_atlas(project, "ui", maxWidth=64, maxHeight=14, allowRotation=turns)
    scene = fire(project, add_frame(project, "ui/tall", (8, 30)), add_frame(project, "ui/small", (4, 4)))
    assert project.stats(scene, "--no-dynamic-atlas")["drawCalls"] == calls
    assert np.array_equal(project.picture(scene), project.picture(scene, "--no-auto-atlas"))


def test_a_folder_with_an_atlas_of_its_own_is_left_to_that(project):
    add_atlas(project, "ui")
    add_atlas(project, "ui/own")
    scene = fire(project, *(add_frame(project, path) for path in ("ui/a", "ui/below/b", "ui/own/c", "ui/own/d")))
    assert project.stats(scene)["drawCalls"] == 2


def test_a_bitmap_font_and_the_frames_of_a_sheet_are_packed(project):
    add_atlas(project, ".")
    add_frame(project, "sheet", (16, 8))
    halves = {
        name: {"uuid": name, "rawTextureUuid": "sheet-image", "trimX": x, "trimY": 0, "width": 8, "height": 8}
        for name, x in (("left", 0), ("right", 8))
    }
    project.write("assets/sheet.plist", "")
    project.write("assets/sheet.plist.meta", {"uuid": "plist", "subMetas": halves})
    digits = node(
        "digits", component("Label", _string="01", _fontSize=8, _lineHeight=8, N_file=asset("digits")), at=(0, 16)
    )
    scene = fire(project, node("a", picture_of("left")), digits, node("b", picture_of("right"), at=(16, 0)))
    assert project.stats(scene, "--no-dynamic-atlas")["drawCalls"] == 1
    assert np.array_equal(project.picture(scene), project.picture(scene, "--no-auto-atlas"))


def start_creator_3(desk):
    """Returns a scene of three frames that one atlas takes."""
    c3.start_project(desk)
    for meta in (desk / "assets").glob("*.png.meta"):
        meta.write_text(meta.read_text().replace('"width"', '"trimX": 0, "trimY": 0, "width"'))
    add_atlas(desk, ".", userData={"maxWidth": 64})
    return c3.scene(desk, *(c3.node(name, c3.sprite(name), at=(8 * i, 0)) for i, name in enumerate("rgb")))


@pytest.mark.parametrize("is_built, calls", [(False, 3), (True, 1)])
def test_a_recording_keeps_the_textures_that_the_game_had(desk, is_built, calls):
    game = Game(desk, start_creator_3(desk))
    if is_built:
        game.textures.append({"size": [42, 14]})
        game.frames = {f"{name}@f9941": frame(3) for name in "rgb"}
    for facts in game.frames.values():
        facts["atlasPage"] = 0
    shown = [sprite(f"{name}.png", (8 * i, 0)) for i, name in enumerate("rgb")]
    assert game.record(calls, *shown, dynamicAtlas=False)["autoAtlas"] is is_built
    assert desk.stats("recordings/shop.json")["drawCalls"] == calls


def test_creator_3_packs_its_packable_frames(desk):
    scene = start_creator_3(desk)
    assert desk.stats(scene, "--platform", "native")["drawCalls"] == 1
    desk.run("check", "assets", "--platform", "minigame", "--max-draw-calls", 1)
    meta = desk / "assets/b.png.meta"
    meta.write_text(meta.read_text().replace('"trimX"', '"packable": false, "trimX"'))
    assert desk.stats(scene, "--platform", "native")["drawCalls"] == 2


@pytest.mark.parametrize("shown, redrawn", [("b", ["other.prefab"]), ("c", ["main.fire", "other.prefab"])])
def test_compare_draws_a_user_of_an_atlas_only_if_an_edit_changes_the_frames_in_it(project, shown, redrawn):
    add_atlas(project, "ui", filterUnused=True)
    fire(project, add_frame(project, "ui/a"))
    frames = {name: add_frame(project, f"ui/{name}") for name in "bc"}
    prefab(project, "other", node("other", frames["b"]))
    commit(project)
    prefab(project, "other", node("renamed", frames[shown]))
    assert sorted(drawn(compare(project))) == [f"assets/{name}" for name in redrawn]
