"""These tests cover what no reference picture of Creator 3 holds: bad input, messages, settings and advice."""

import json

import numpy as np
import pytest
from conftest import BLUE, GREEN, RED, covered
from creator3_files import UI_LAYER, camera, instance, node, part, prefab, scene, sprite, start_project, tick
from creator_files import SCRIPT, asset
from PIL import Image


@pytest.fixture
def game(desk):
    return start_project(desk)


def skipped(desk, file, *flags):
    found = json.loads(desk.run("stats", file, "--json", *flags).stdout)["skipped"]
    return {each["path"]: each["reason"] for each in found}


def add_script(desk, text):
    desk.write("assets/Icon.ts", text)
    desk.write("assets/Icon.ts.meta", {"uuid": "12345000-001f-ff04-0000-000000000041"})


def test_the_platform_decides_the_dynamic_atlas_and_is_named(game):
    file = scene(game, node("a", sprite("r")), node("b", sprite("g")))
    assert "1 draw call on web" in game.run("render", file, "-o", "out.png").stdout
    assert "2 draw calls on native" in game.run("render", file, "-o", "out.png", "--platform", "native").stdout
    game.write("quadshot.json", {"platform": "minigame"})
    assert game.stats(file)["drawCalls"] == 2
    assert game.stats(file, "--dynamic-atlas")["drawCalls"] == 1
    assert "counted for minigame" in game.run("check", ".", "--max-draw-calls", 2).stdout


def test_the_projects_macros_change_the_counts(game):
    file = scene(game, *[node("a", sprite("r"))] * 10, node("b", sprite("g")))
    game.write("settings/v2/packages/engine.json", {"macroConfig": {"CLEANUP_IMAGE_CACHE": True}})
    assert game.stats(file)["drawCalls"] == 2
    game.write("settings/v2/packages/engine.json", {"macroConfig": {"BATCHER2D_MEM_INCREMENT": 1}})
    assert game.stats(file)["breaks"]["vertexBuffer"] == 1
    assert "BATCHER2D_MEM_INCREMENT" in game.run("explain", file).stdout


def test_each_way_to_end_a_batch_has_its_reason(game):
    additive = node("glow", sprite(_dstBlendFactor=1))
    other = node("other", sprite(), _layer=1)
    file = scene(game, node("a", sprite()), other, additive, additive, cameras=[camera(_visibility=UI_LAYER | 1)])
    text = game.run("explain", file).stdout
    assert "layer" in text and "material" in text
    assert game.stats(file)["drawCalls"] == 4


def test_sorting_2d_changes_the_order_and_the_count(game):
    def row(order):
        return node("row", sprite("r"), node("icon", sprite("g"), part("Sorting2D", _sortingOrder=order)))

    tick(game, "sorting-2d")
    assert game.stats(scene(game, *[row(0)] * 3), "--no-dynamic-atlas")["drawCalls"] == 6
    assert game.stats(scene(game, *[row(1)] * 3), "--no-dynamic-atlas")["drawCalls"] == 2
    assert tuple(game.picture(scene(game, row(-1)))[4, 4]) == RED


def test_cameras_with_huge_priorities_keep_their_order(game):
    first = camera(_priority=(1 << 30) + 1, _visibility=UI_LAYER, _clearFlags=6)
    second = camera(_priority=1 << 30, _visibility=1)
    file = scene(game, node("a", sprite("g")), node("b", sprite("b"), size=(16, 8), _layer=1), cameras=[first, second])
    picture = game.picture(file)
    assert (tuple(picture[4, 4]), tuple(picture[4, 12])) == (GREEN, BLUE)


def test_3d_is_skipped_the_sky_is_counted_and_the_ui_is_drawn(game):
    parts = [node("mesh", part("MeshRenderer")), node("dust", part("ParticleSystem")), node("ui", sprite())]
    sky = part("SceneGlobals", _skybox=part("SkyboxInfo", _enabled=True))
    file = scene(game, *parts, cameras=[camera(_visibility=UI_LAYER, _clearFlags=14)], _globals=sky)
    assert set(skipped(game, file)) == {"/Canvas/mesh", "/Canvas/dust"}
    assert game.stats(file)["drawCalls"] == 2 and "the sky is counted" in game.run("stats", file).stderr
    assert covered(game.picture(file)) == [0, 0, 8, 8]
    game.run("check", file, "--max-draw-calls", 9, code=1)


@pytest.mark.parametrize("backend", ["cpu", "auto"])
def test_a_grey_sprite_keeps_its_tint(game, backend):
    file = scene(game, node("a", sprite("g", _useGrayscale=True, _color={"r": 255, "g": 0, "b": 0, "a": 255})))
    assert tuple(game.picture(file, "--backend", backend)[0, 0]) == (182, 0, 0, 255)


def test_a_label_atlas_can_be_a_frame_of_a_sheet(game):
    Image.fromarray(np.hstack([np.full((8, 8, 4), color, np.uint8) for color in (RED, GREEN, BLUE)])).save(
        game / "assets/ui.png"
    )
    game.write("assets/ui.png.meta", {"uuid": "ui", "subMetas": {"6c48a": {"uuid": "ui@6c48a"}}})
    cells = {"trimX": 8, "width": 16, "height": 8, "rawWidth": 16, "rawHeight": 8, "imageUuidOrDatabaseUri": "ui@6c48a"}
    game.write("assets/ui.plist", "")
    game.write(
        "assets/ui.plist.meta",
        {"uuid": "sheet", "subMetas": {"1": {"uuid": "sheet@1", "name": "digits", "userData": cells}}},
    )
    game.write("assets/digits.labelatlas", "")
    font = {"itemWidth": 8, "itemHeight": 8, "startChar": "0", "spriteFrameUuid": "sheet@1"}
    game.write("assets/digits.labelatlas.meta", {"uuid": "digits", "userData": font})
    picture = game.picture(
        scene(game, node("t", part("Label", _string="10", _font=asset("digits"), _fontSize=8, _lineHeight=8)))
    )
    assert (tuple(picture[4, 4]), tuple(picture[4, 12])) == (BLUE, GREEN)


def test_italic_text_is_aligned_without_the_room_for_its_slant(game):
    def left_of(align):
        label = part("Label", _string="I", _isItalic=True, _horizontalAlign=align)
        return covered(game.picture(scene(game, node("t", label))))[0]

    assert left_of(0) == left_of(1) == left_of(2)


def test_clips_and_custom_effects_are_warnings(game):
    game.write("assets/glow.mtl", {"_effectAsset": asset("effect")})
    game.write("assets/glow.mtl.meta", {"uuid": "glow"})
    game.write("assets/spin.anim", [])
    game.write("assets/spin.anim.meta", {"uuid": "spin"})
    clip = part("Animation", playOnLoad=True, _defaultClip=asset("spin"), _clips=[asset("spin")])
    said = game.run("stats", scene(game, node("a", sprite(_customMaterial=asset("glow")), clip))).stderr
    assert "glow.mtl" in said and "nimation" in said and said.count("warning: /Canvas/a:") == 2


@pytest.mark.parametrize(
    ("text", "fields"),
    [("export class Icon extends Sprite {}", {}), ("export class Icon extends Unknown {}", {"_fillType": 0})],
)
def test_a_script_that_extends_a_sprite_is_drawn_unless_a_setting_says_otherwise(game, text, fields):
    add_script(game, text)
    file = scene(game, node("icon", {**sprite(**fields), "__type__": SCRIPT}))
    assert covered(game.picture(file)) == [0, 0, 8, 8]
    assert "Icon.ts counts as the class that it extends" in game.run("stats", file, "--strict").stderr
    assert "--scripts-as-classes" in skipped(game, file, "--no-scripts-as-classes")["/Canvas/icon"]
    game.write("quadshot.json", {"scriptsAsClasses": False})
    assert game.stats(file)["drawCalls"] == 0
    assert game.stats(file, "--scripts-as-classes")["drawCalls"] == 1


def test_a_missing_image_or_prefab_is_skipped_by_name(game):
    (game / "assets/g.png").unlink()
    found = skipped(game, scene(game, node("a", sprite("g")), node("b", instance("gone"))))
    assert "g.png" in found.pop("/Canvas/a")
    assert ["gone" in reason for reason in found.values()] == [True]


def test_a_cycle_of_prefabs_is_named(game):
    prefab(game, "one", node("one", instance("two")))
    prefab(game, "two", node("two", instance("one")))
    said = game.error(scene(game, instance("one")))
    assert "one.prefab" in said and "two.prefab" in said


def test_prefabs_that_multiply_are_refused(game):
    prefab(game, "p0", node("leaf"))
    for level in range(1, 30):
        prefab(game, f"p{level}", node("pair", instance(f"p{level - 1}"), instance(f"p{level - 1}")))
    assert "over the limit" in game.error(scene(game, instance("p29")))


def test_a_bad_value_is_named_with_its_place_and_node(game):
    file = scene(game, node("far", sprite(), at=(1e30, 0)))
    said = game.error(file)
    line = int(said.split(":")[1])
    assert said.startswith(file) and "/Canvas/far" in said
    assert "_lpos" in (game / file).read_text().splitlines()[line - 1]


def test_a_search_finds_scenes_and_prefabs_and_nothing_in_the_library(game):
    scene(game, node("a", sprite()))
    prefab(game, "item", node("item", sprite()))
    game.write("library/copy.scene", "not JSON")
    assert "2 scenes: 2 passed" in game.run("check", ".", "--max-draw-calls", 1).stdout


@pytest.mark.parametrize("enabled, left", [(True, 12), (False, 0)])
def test_only_an_enabled_layout_gives_a_size_to_a_node_that_has_none(game, enabled, left):
    child = node("a", sprite(), part("Widget", _alignFlags=32, _right=280 if enabled else -8))
    file = scene(game, node("list", part("Layout", _enabled=enabled), child, size=(0, 0)))
    assert covered(game.picture(file))[0] == left


@pytest.mark.parametrize("heights, top", [((4, 8, 8, 4), 4), ((8, 4, 8, 4), 8), ((4, 8, 6, 4), 8)])
def test_a_grid_keeps_the_lower_height_if_the_next_row_starts_as_high(game, heights, top):
    cells = [node(f"cell{index}", size=(8, height)) for index, height in enumerate(heights)]
    grid = node("grid", part("Layout", _layoutType=3, _resizeMode=1, _constraint=2, _constraintNum=2), *cells)
    nodes = {each["path"]: each for each in json.loads(game.run("tree", scene(game, grid), "--json").stdout)["nodes"]}
    assert nodes["/Canvas/grid"]["contentSize"][1] == top + heights[2]


@pytest.mark.parametrize("rotational, height", [(False, 20), (True, 10)])
def test_a_rotational_skew_turns_the_axes(game, rotational, height):
    skew = part("UISkew", _skew={"x": 60, "y": 0}, _rotational=rotational)
    assert covered(game.picture(scene(game, node("card", sprite(), skew, size=(20, 20)))))[3] == height


@pytest.mark.parametrize("opacity, shows", [(140, True), (120, False)])
def test_a_sprite_mask_shows_nothing_below_half_opacity(game, opacity, shows):
    mask = node("mask", part("Mask", _type=3), sprite(), node("photo", sprite("g")))
    file = scene(game, node("panel", part("UIOpacity", _opacity=opacity), mask))
    game.run("convert", file, "-o", "converted.json")
    assert game.picture(file)[..., :3].any() == game.picture("converted.json")[..., :3].any() == shows


def test_an_override_reaches_a_node_that_is_mounted_in_a_nested_instance(game):
    def identified(made, name):
        return made | {"_prefab": part("PrefabInfo", fileId=name)}

    def use(uuid, **changes):
        stub = instance(uuid)
        stub["_prefab"]["instance"].update(changes)
        return stub

    def at(*path):
        return part("TargetInfo", localID=list(path))

    prefab(game, "icon", identified(node("icon"), "iconRoot"))
    prefab(game, "row", identified(node("row", use("icon")), "rowRoot"))
    badge = identified(node("badge", sprite()), "badge")
    mounted = part("MountedChildrenInfo", targetInfo=at("icon", "iconRoot"), nodes=[badge])
    prefab(game, "card", identified(node("card", use("row", mountedChildren=[mounted])), "cardRoot"))
    moved = part("Override", targetInfo=at("row", "icon", "badge"), propertyPath=["_lpos"], value={"x": 20, "y": 0})
    assert covered(game.picture(scene(game, use("card", propertyOverrides=[moved])))) == [20, 0, 28, 8]


@pytest.mark.parametrize(
    "uuid, bold", [("0835f102-5471-47a3-9a76-01c07ac9cdb2", False), ("b5475517-23b9-4873-bc1a-968d96616081", True)]
)
def test_a_font_that_comes_with_the_editor_is_open_sans(game, uuid, bold):
    def label(**fields):
        return scene(game, node("a", part("Label", _string="Hi", **fields)))

    installed = game.picture(label(_fontFamily="Open Sans", _isBold=bold))
    file = label(_font=asset(uuid), _isSystemFontUsed=False)
    assert not skipped(game, file) and np.array_equal(game.picture(file), installed)
