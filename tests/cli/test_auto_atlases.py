"""Auto atlases exist only in a build."""

import json
import shutil

import creator3_files as c3
import numpy as np
import pytest
from conftest import ROOT
from creator_files import asset, component, fire, node, picture_of
from PIL import Image

REFERENCES = ROOT / "tests/references/creator2"
SCENE = REFERENCES / "probes/assets/auto-atlas.fire"


def add_frame(project, path, size=(8, 8)):
    """A picture of noise, whose frame has the file's name for its uuid."""
    name = path.split("/")[-1]
    keys = {"trimX": 0, "trimY": 0, "width": size[0], "height": size[1], "rawWidth": size[0], "rawHeight": size[1]}
    frame = {"uuid": name, "rawTextureUuid": f"{name}-image", **keys}
    project.write(f"assets/{path}.png.meta", {"uuid": f"{name}-image", "subMetas": {name: frame}})
    noise = np.random.default_rng(size).integers(0, 256, (size[1], size[0], 3), np.uint8)
    Image.fromarray(noise).save(project / f"assets/{path}.png")
    return node(name, picture_of(name), size=size)


def add_atlas(project, folder, **settings):
    project.write(f"assets/{folder}/ui.pac", {})
    project.write(f"assets/{folder}/ui.pac.meta", {"uuid": folder, **settings})


def test_the_counts_are_the_engines_and_the_picture_stays(desk):
    expected = json.loads((REFERENCES / "expected.json").read_text())["auto-atlas"]["autoAtlas"]
    assert desk.stats(SCENE, "--auto-atlas", "--no-dynamic-atlas")["drawCalls"] == expected["drawCalls"]
    assert desk.stats(SCENE, "--auto-atlas")["drawCalls"] == expected["drawCallsDynamicAtlas"]
    plain = desk.picture(SCENE, "--no-dynamic-atlas").astype(int)
    assert np.abs(desk.picture(SCENE, "--no-dynamic-atlas", "--auto-atlas") - plain).max() <= 2


def test_a_note_has_the_other_count_until_the_settings_choose(desk):
    shutil.copytree(REFERENCES / "probes", desk.folder, dirs_exist_ok=True)
    scene = "assets/auto-atlas.fire"
    assert "a build has 5 draw calls, not 1" in desk.run("stats", scene, "--strict").stderr
    for choice, calls in ((True, 5), (False, 1)):
        desk.write("quadshot.json", {"autoAtlas": choice})
        assert "[auto-atlas]" not in desk.run("stats", scene).stderr
        assert desk.stats(scene)["drawCalls"] == calls


def test_convert_keeps_the_pages(desk):
    desk.run("convert", SCENE, "--auto-atlas", "-o", "copy.json")
    assert desk.stats("copy.json")["drawCalls"] == 5
    assert np.array_equal(desk.picture("copy.json"), desk.picture(SCENE, "--auto-atlas"))


def test_several_pages_make_an_estimate(project):
    add_atlas(project, "ui", maxWidth=24, maxHeight=12)
    scene = fire(project, *(add_frame(project, f"ui/{name}") for name in "abc"))
    assert "a build has about 2 draw calls, not 3" in project.run("stats", scene, "--no-dynamic-atlas").stderr
    assert "the count is an estimate" in project.run("stats", scene, "--auto-atlas").stderr


@pytest.mark.parametrize("turns, calls", [(True, 1), (False, 2)])
def test_a_frame_that_is_turned_to_fit_looks_the_same(project, turns, calls):
    add_atlas(project, "ui", maxWidth=64, maxHeight=14, allowRotation=turns)
    scene = fire(project, add_frame(project, "ui/tall", (8, 30)), add_frame(project, "ui/small", (4, 4)))
    assert project.stats(scene, "--auto-atlas", "--no-dynamic-atlas")["drawCalls"] == calls
    assert np.array_equal(project.picture(scene, "--auto-atlas"), project.picture(scene))


def test_a_folder_with_an_atlas_of_its_own_is_left_to_that(project):
    add_atlas(project, "ui")
    add_atlas(project, "ui/own")
    scene = fire(project, *(add_frame(project, path) for path in ("ui/a", "ui/below/b", "ui/own/c", "ui/own/d")))
    assert project.stats(scene, "--auto-atlas")["drawCalls"] == 2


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
    assert project.stats(scene, "--auto-atlas", "--no-dynamic-atlas")["drawCalls"] == 1
    assert np.array_equal(project.picture(scene, "--auto-atlas"), project.picture(scene))


def test_creator_3_packs_its_frames(desk):
    c3.start_project(desk)
    for meta in (desk / "assets").glob("*.png.meta"):
        meta.write_text(meta.read_text().replace('"width"', '"trimX": 0, "trimY": 0, "width"'))
    add_atlas(desk, ".", userData={"maxWidth": 64})
    scene = c3.scene(desk, *(c3.node(name, c3.sprite(name)) for name in "rgb"))
    assert desk.stats(scene, "--auto-atlas", "--platform", "native")["drawCalls"] == 1
