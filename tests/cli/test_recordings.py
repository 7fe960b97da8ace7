"""These tests cover what `record --from` makes of a dump."""

import base64
import copy
import json
import re
import shutil

import pytest
from conftest import ASSETS, BLUE, GREEN, RED, covered
from conftest import sprite as shown
from creator3_files import node, part, prefab, scene, sprite, start_project
from creator_files import asset, fire, picture_of
from creator_files import component as component2
from creator_files import node as node2
from dump_files import Game, component, find, frame, png

RECORDING = "recordings/shop.json"


@pytest.fixture
def start(desk):
    start_project(desk)
    prefab(desk, "row", node("row", node("icon", sprite("r"), _id="icon-id")))
    return lambda *children: Game(desk, scene(desk, *children))


def move(live, x, y):
    live["_lpos"] = {"x": x, "y": y, "z": 0}
    return live


def test_a_game_whose_scripts_did_nothing_has_no_steps(start):
    game = start(node("a", sprite()))
    recording = game.record(1, shown())
    assert recording["steps"] == [] and recording["open"] == "../assets/main.scene"
    assert game.done.stdout == "shop: 1 draw call, as the engine; the picture matches\n" and not game.done.stderr


def test_values_that_scripts_set_are_steps(start):
    game = start(node("a", sprite()), node("b", sprite()))
    component(move(game["Canvas/a"], 16, 8), "Sprite")["_spriteFrame"] = asset("g@f9941")
    game["Canvas/b"]["_active"] = False
    assert game.record(1, shown("g.png", (16, 8)))["steps"] == [
        {"node": "/Canvas/a", "sprite": "../assets/g.png", "position": [16, 8]},
        {"node": "/Canvas/b", "active": False},
    ]


def filled_list(start):
    layout = part("Layout", _layoutType=1, _resizeMode=1)
    game = start(node("list", layout))
    row = game.instantiate("row")
    for number, image in enumerate("gbgb"):
        game["Canvas/list"]["_children"].append(added := move(copy.deepcopy(row), 8 * number, 0))
        component(find(added, "icon"), "Sprite")["_spriteFrame"] = asset(f"{image}@f9941")
    component(game["Canvas/list"], "UITransform")["_contentSize"]["width"] = 32
    return game.record(1, *(shown(f"{image}.png", (8 * number, 0)) for number, image in enumerate("gbgb")))


def test_rows_are_one_step_and_what_a_layout_gives_is_not_repeated(start):
    each = [{"node": "icon", "id": "icon-id", "sprite": ["../assets/g.png", "../assets/b.png"]}]
    assert filled_list(start)["steps"] == [
        {"add": "../assets/row.prefab", "to": "/Canvas/list", "count": 4, "each": each}
    ]


def test_an_edit_to_a_prefab_shows_and_compare_says_so(start, desk, tmp_path_factory):
    filled_list(start)
    before = tmp_path_factory.mktemp("before")
    shutil.copytree(desk.folder, before, dirs_exist_ok=True)
    tint = {"r": 0, "g": 0, "b": 255, "a": 255}
    prefab(desk, "row", node("row", node("icon", sprite("r", _color=tint), _id="icon-id")))
    assert covered(desk.picture(RECORDING)) == [8, 0, 32, 8]
    said = desk.run("compare", before, "recordings").stdout
    assert "changed" in said and "/Canvas/list/row[0]/icon color #ffffff -> #0000ff (and 3 more like it)" in said


def test_assets_and_nodes_are_found_after_a_move_or_a_rename(start, desk):
    filled_list(start)
    prefab(desk, "row", node("row", node("picture", sprite("r"), _id="icon-id")))
    (desk / "assets/ui").mkdir()
    for name in ("g.png", "row.prefab", "main.scene"):
        for ending in ("", ".meta"):
            (desk / f"assets/{name}{ending}").rename(desk / f"assets/ui/new-{name}{ending}")
    picture = desk.picture(RECORDING, "--strict")
    assert tuple(picture[0, 0]) == GREEN and tuple(picture[0, 8]) == BLUE


def test_a_step_whose_node_has_gone_is_a_warning_and_the_rest_is_drawn(start, desk):
    filled_list(start)
    prefab(desk, "row", node("row", node("other", sprite("r"))))
    said = desk.run("stats", RECORDING).stderr
    assert 'no node "icon"' in said and "record the game again [stale-step]" in said
    assert covered(desk.picture(RECORDING)) == [0, 0, 32, 8]


@pytest.mark.parametrize("name", ["row.prefab", "g.png"])
def test_no_check_passes_without_an_asset_of_a_recording(start, desk, name):
    filled_list(start)
    for ending in ("", ".meta"):
        (desk / f"assets/{name}{ending}").unlink()
    done = desk.run("check", RECORDING, "--max-draw-calls", 9, code=1)
    assert name in done.stdout + done.stderr


def test_a_value_that_a_widget_would_overrule_is_set_after_layout(start, desk):
    game = start(node("a", sprite(), part("Widget", _alignFlags=12)))
    move(game["Canvas/a"], 16, 16)
    assert game.record(1, shown(at=(16, 16)))["steps"] == [
        {"node": "/Canvas/a", "afterLayout": True, "position": [16, 16]}
    ]


def test_nodes_are_made_removed_and_ordered(start):
    game = start(node("a", sprite("r")), node("b", sprite("g")), node("c", sprite("b")))
    a, b, _ = game["Canvas"]["_children"]
    game["Canvas"]["_children"] = [b, node("new", node("inner", sprite("b", _sizeMode=1)), at=(8, 0)), a]
    steps = game.record(1, shown("r.png"), shown("b.png", (8, 0)))["steps"]
    assert steps[:2] == [{"remove": "/Canvas/c"}, {"node": "/Canvas", "order": ["b", "a"]}]
    assert (steps[2]["make"], steps[2]["index"], steps[2]["steps"][0]["components"]) == ("new", 1, ["Sprite"])


def test_a_persistent_node_comes_from_the_scene_that_saves_it(start, desk):
    scene(desk, node("hud", sprite("g"), at=(8, 8)))
    (desk / "assets/main.scene").rename(desk / "assets/boot.scene")
    desk.write("assets/boot.scene.meta", {"uuid": "boot"})
    game = start()
    game["Canvas"]["_children"].append(find(game.load("assets/boot.scene", "boot"), "Canvas/hud"))
    assert game.record(1, shown("g.png", (8, 8)))["steps"] == [
        {"add": "../assets/boot.scene", "part": "/Canvas/hud", "to": "/Canvas"}
    ]


def test_a_dump_taken_after_the_start_finds_its_nodes_by_name(start):
    game = start(node("a", sprite()))
    row = game.instantiate("row")
    game["Canvas"]["_children"].append(move(row, 8, 0))
    for live in (game["Canvas"], game["Canvas/a"], game["Camera"], find(row, "icon")):
        live["__live"] = {}
    row["__live"], game.files = {"prefab": "row"}, []
    assert game.record(1, shown(), shown(at=(8, 0)))["steps"] == [
        {"add": "../assets/row.prefab", "to": "/Canvas", "position": [8, 0]}
    ]


def with_avatar(start):
    game = start(node("a", sprite()))
    game.textures += [{"size": [8, 8], "png": png("blue")}, {"size": [8, 8], "png": png("white")}]
    game.frames["made:0"] = frame(3, atlasPage=1)
    component(game["Canvas/a"], "Sprite")["_spriteFrame"] = asset("made:0")
    return game


def files_in(desk):
    return {file.name: file.read_bytes() for file in (desk / "recordings").iterdir()}


def test_only_an_image_that_is_shown_and_that_the_project_lacks_is_stored(start, desk):
    game = with_avatar(start)
    image = game.record(1, shown("b.png"))["steps"][0]["sprite"]["image"]
    assert set(files_in(desk)) == {"shop.json", "shop.engine.png", image}
    component(game["Canvas/a"], "Sprite")["_spriteFrame"] = asset("r@f9941")
    game.record(1, shown())
    assert set(files_in(desk)) == {"shop.json", "shop.engine.png"} and "(changed)" in game.done.stdout


def test_a_recording_that_was_put_aside_keeps_its_images(start, desk):
    game = with_avatar(start)
    game.record(1, shown("b.png"))
    desk.write("recordings/copy.json", files_in(desk)["shop.json"])
    game.textures[3]["png"] = png("red")
    game.record(1, shown())
    (desk / RECORDING).rename(desk / "recordings/mine.json")
    game.textures[3]["png"] = png("lime")
    assert game.record(1, shown("g.png"))["recorded"]["picture"] == "shop.engine-2.png"
    assert [tuple(desk.picture(f"recordings/{name}.json")[0, 0]) for name in ("copy", "mine")] == [BLUE, RED]


def test_a_budget_is_kept(start, desk):
    game = start()
    desk.write(RECORDING, {**game.record(0), "budget": {"drawCalls": 3}})
    assert game.record(0)["budget"] == {"drawCalls": 3} and "(unchanged)" in game.done.stdout


def dot(name, image, number):
    return node(name, sprite(image), at=(8 * number, 0), _id=f"id{number}")


def test_a_step_whose_node_has_gone_leaves_its_namesake_alone(start, desk):
    game = start(dot("a", "r", 0), dot("a", "g", 1), dot("a", "b", 2))
    game["Canvas"]["_children"][1]["_active"] = False
    game.record(1, shown(), shown("b.png", (16, 0)))
    scene(desk, dot("a", "r", 0), dot("a", "b", 2))
    assert tuple(desk.picture(RECORDING)[0, 16]) == BLUE and "[stale-step]" in desk.run("stats", RECORDING).stderr


def test_copies_orders_and_places_outlast_new_siblings_and_names(start, desk):
    game = start(dot("a", "r", 0), dot("a", "g", 1), dot("a", "b", 2))
    first, second, _ = game["Canvas"]["_children"]
    game["Canvas"]["_children"] = [second, move(copy.deepcopy(second), 24, 0), first]
    game.record(1, shown(), shown("g.png", (8, 0)), shown("g.png", (24, 0)))
    scene(desk, dot("a", "b", 4), dot("x", "r", 0), dot("y", "g", 1), dot("z", "b", 2))
    listing = desk.run("tree", RECORDING, "--strict").stdout
    assert re.findall(r"/Canvas/(\w)\S* .* at (\d+)", listing) == [("a", "32"), ("y", "8"), ("y", "24"), ("x", "0")]


def test_no_check_passes_without_the_nodes_that_a_stale_step_adds(start, desk):
    filled_list(start)
    scene(desk, node("other"))
    assert "could not be added" in desk.run("check", RECORDING, "--max-draw-calls", 9, code=1).stdout


def test_the_dynamic_atlas_of_the_browser_is_not_that_of_a_mini_game(start, desk):
    game = start(node("a", sprite("r")), node("b", sprite("g"), at=(8, 0)))
    assert game.record(1, shown(), shown("g.png", (8, 0)))["dynamicAtlas"]
    assert [desk.stats(RECORDING, "--platform", name)["drawCalls"] for name in ("web", "minigame")] == [1, 2]
    assert desk.stats(RECORDING, "--platform", "minigame", "--dynamic-atlas")["drawCalls"] == 1


def test_an_image_that_stayed_out_of_the_dynamic_atlas_costs_its_call(start):
    game = start(node("a", sprite("r")), node("b", sprite("g"), at=(8, 0)))
    game.frames["g@f9941"]["atlasPage"] = 0
    assert game.record(2, shown(), shown("g.png", (8, 0)))["atlasPages"] == {"../assets/g.png": 0}


@pytest.mark.parametrize("page, calls, pages", [(0, 2, None), (1, 1, {"../assets/g.png": 1})])
def test_a_compressed_image_is_listed_only_if_the_build_left_it_plain(start, desk, page, calls, pages):
    meta = json.loads((desk / "assets/g.png.meta").read_text())
    desk.write("assets/g.png.meta", meta | {"userData": {"compressSettings": {"useCompressTexture": True}}})
    game = start(node("a", sprite("r")), node("b", sprite("g"), at=(8, 0)))
    game.frames["g@f9941"]["atlasPage"] = page
    assert game.record(calls, shown(), shown("g.png", (8, 0))).get("atlasPages") == pages
    assert desk.stats(RECORDING)["drawCalls"] == calls


@pytest.mark.parametrize("kind", ["Label", "RichText"])
def test_a_text_on_a_later_page_of_the_dynamic_atlas_costs_its_call(start, desk, kind):
    game = start(node("a", sprite()), node("t", part(kind, _string="a", _cacheMode=1)))
    game["Canvas/t"]["__live"]["values"] = {f"{kind}.atlasPage": 2}
    assert game.record(2, code=1)["atlasPages"] == {"../assets/r.png": 1}
    assert desk.stats(RECORDING)["drawCalls"] == 2


def test_frames_are_on_the_pages_that_the_build_gave_them(start):
    game = start(*(node(name, sprite(name), at=(8 * number, 0)) for number, name in enumerate("rgb")))
    game.textures += [{"size": [1024, 1024]}] * 2
    game.frames = {f"{name}@f9941": frame(page) for name, page in zip("rgb", (3, 3, 4), strict=True)}
    pages = game.record(2, *(shown(f"{name}.png", (8 * number, 0)) for number, name in enumerate("rgb")))["packedPages"]
    assert [page["frames"] for page in pages] == [["../assets/r.png", "../assets/g.png"], ["../assets/b.png"]]


def test_copies_of_a_material_do_not_batch(start):
    game = start(node("a", sprite()), node("b", sprite(), at=(8, 0)))
    component(game["Canvas/b"], "Sprite")["_customMaterial"] = asset("made:1")
    recording = game.record(2, shown(), shown(at=(8, 0)), materials={"made:1": {"isCopy": True}})
    assert recording["steps"] == [{"node": "/Canvas/b", "Sprite.material": {"copy": 1}}]


def test_a_design_resolution_that_a_script_set_is_kept(start):
    game = start()
    view = {"designSize": [32, 32], "visibleSize": [32, 32], "viewScale": [2, 2]}
    assert game.record(0, **view)["design"] == {"size": [32, 32], "fitWidth": True, "fitHeight": False}
    view = {"designSize": [32, 16], "visibleSize": [32, 16], "viewScale": [2, 4]}
    assert game.record(0, **view)["design"] == {"size": [32, 16], "stretch": True}


def test_a_font_that_the_browser_lacked_is_drawn_as_it_drew_it(start, desk):
    game = start(node("t", part("Label", _string="Wil", _fontFamily="Nonesuch"), size=(60, 50)))
    assert game.record(1, code=1, fonts={"Nonesuch": "monospace", "Unused": "serif"})["fonts"] == {
        "Nonesuch": "monospace"
    }
    assert "72.01 x 50.4" in desk.run("tree", RECORDING).stdout


def test_a_font_that_only_the_build_has_is_stored(start, desk):
    game = start(node("t", part("Label", _string="Wil")))
    component(game["Canvas/t"], "Label").update(_font=asset("gone"), _isSystemFontUsed=False)
    font = next(ASSETS.glob("*.ttf")).read_bytes()
    stored = game.record(1, code=1, fontFiles={"gone": base64.b64encode(font).decode()})["steps"][0]["Label.font"]
    assert files_in(desk)[stored] == font and not desk.run("stats", RECORDING).stderr
    game.record(1, code=1)
    assert 'an asset that the project lacks: "font" [skipped]' in game.done.stderr


def test_a_size_that_a_size_mode_would_overrule_is_held(project):
    game = Game(
        project, fire(project, node2("a", picture_of(_sizeMode=1), component2("Widget", _alignFlags=40))), "2.4.13"
    )
    game["Canvas/a"]["_contentSize"] = {"width": 20, "height": 30}
    project.run("record", "--from", game.dump(1), code=1)
    assert "20 x 30 at 0, 0" in project.run("tree", RECORDING).stdout


def test_a_scene_whose_uuid_has_changed_is_found_by_its_name(start):
    game = start(node("a", sprite()))
    game.files[0]["uuid"] = "earlier"
    assert game.record(1, shown(), scene="earlier", sceneName="main")["open"] == "../assets/main.scene"


def test_a_node_that_has_fallen_out_of_the_world_is_no_error(start):
    game = start(node("a", sprite()))
    move(game["Canvas/a"], 0, -1e15)
    assert game.record(1)["steps"] == [{"node": "/Canvas/a", "position": [0, -1e8]}]


def test_a_project_needs_no_file_that_marks_it(start, desk):
    game = start()
    (desk / "package.json").unlink()
    assert game.record(0)["steps"] == []


def test_the_editors_own_art_is_drawn_as_the_build_has_it(start):
    art = "7d8f9b89-4fd1-4c9f-a3ab-38ec7cded7ca@f9941"
    game = start(node("a", sprite(_spriteFrame=asset(art))))
    game.textures.append({"size": [2, 2], "png": png("blue", (2, 2))})
    game.frames[art] = frame(3, (2, 2), atlasPage=1)
    recording = game.record(1, shown("b.png"))
    assert list(recording["editorArt"]) == ["builtin:sprite_splash"] and recording["steps"] == []
    game["Canvas"]["_children"].append(node("b", sprite(), at=(8, 0)))
    game.frames["r@f9941"]["atlasPage"] = 2
    assert game.record(2, shown("b.png"), shown(at=(8, 0)))["atlasPages"]["builtin:sprite_splash"] == 1


def test_the_editors_own_particle_image_is_stored(start):
    art = "24c419ea-63a8-4ea1-a9d0-7fc469489bbc@f9941"
    game = start(node("a", sprite(_spriteFrame=asset(art))))
    game.textures.append({"size": [31, 31], "png": png("blue", (31, 31))})
    game.frames[art] = frame(3, (31, 31), atlasPage=1)
    assert list(game.record(1, shown("b.png"))["editorArt"]) == ["builtin:atom"]


def test_triangles_and_3d_meshes(start, desk):
    game = start(node("g", part("Graphics")))
    mesh = {"shapes": [{"color": "#f00", "fill": [0, 0, 8, 0, 8, 8, 0, 8]}]}
    game["Canvas/g"]["__live"]["values"] = {"Graphics.mesh": mesh}
    game["Canvas"]["_children"].append(node("cube", part("MeshRenderer")))
    game.record(1, shown())
    assert "/Canvas/cube: skipped: cc.MeshRenderer is not drawn" in desk.run("stats", RECORDING).stderr


def test_creator_2(project):
    game = Game(project, fire(project, node2("a", picture_of()), node2("b", picture_of())), engine="2.4.13")
    game["Canvas/a"]["_opacity"] = 0
    game["Canvas/b"]["_trs"]["array"][0] = 8
    project.write(
        "expected.json", {"open": "assets/main.fire", "steps": [{"remove": "/Canvas/a"}, {"node": "/Canvas/b", "x": 8}]}
    )
    project.run("record", "--from", game.dump(1, "expected.json"))
    steps = json.loads((project / RECORDING).read_text())["steps"]
    assert steps == [{"node": "/Canvas/a", "opacity": 0}, {"node": "/Canvas/b", "position": [8, 0]}]


def test_texts_with_placeholders_stay_as_they_are(start, desk):
    game = start()
    for text in ("{n}", "{i}"):
        game["Canvas"]["_children"].append(node("t", part("Label", _string=text)))
    game.record(2, code=1)
    assert all(f'Label "{text}"' in desk.run("tree", RECORDING).stdout for text in ("{n}", "{i}"))


def test_the_self_check_names_the_draw_call_and_the_region(start):
    game = start(node("a", sprite("r")), node("b", sprite("g"), at=(8, 0)))
    assert game.record(2, shown(), shown("g.png", (8, 0)), shown(at=(40, 40), scale=3), draws=[6, 6], code=1)
    assert game.done.stdout == (
        "shop: 1 draw call, but the engine has 2 "
        "(draw call 1, which starts at /Canvas/a, has 12 vertices here and 6 in the engine); "
        "the picture differs in the 40 x 24 pixels from (24, 0)\n"
    )


def test_a_build_that_is_older_than_its_project_names_what_differs(start, desk):
    game = start(node("a", sprite("g")))
    game["Canvas"]["_children"].append(move(game.instantiate("row"), 8, 0))
    prefab(desk, "row", node("row", node("icon", sprite("b"))))
    game.textures[1]["size"] = [4, 4]
    game.record(1, shown("g.png"), shown(at=(8, 0)))
    assert "older than the project" in game.done.stderr and "row.prefab, g.png" in game.done.stderr
    assert "main.scene" not in game.done.stderr


def test_the_same_dump_gives_the_same_bytes(start, desk):
    game = with_avatar(start)
    game.record(1, shown("b.png"))
    first = files_in(desk)
    game.record(1, shown("b.png"))
    assert files_in(desk) == first and "(unchanged)" in game.done.stdout


@pytest.mark.parametrize(
    ("start_of_name", "change", "cause"),
    [
        ("shop.json", lambda data: data.replace(b'"live": true', b'"live": false'), "edited"),
        ("shop.json", lambda data: data.replace(b'"seed": 1', b'"seed": 2'), "edited"),
        ("shop.json", lambda data: b'{"notes": 1}', "did not write"),
        ("image-", lambda data: data + b"!", "edited"),
    ],
)
def test_a_file_that_is_not_as_it_was_written_is_not_replaced(start, desk, start_of_name, change, cause):
    game = with_avatar(start)
    game.record(1, shown("b.png"), route={"seed": 1})
    name = next(each for each in files_in(desk) if each.startswith(start_of_name))
    desk.write(f"recordings/{name}", change(files_in(desk)[name]))
    before = files_in(desk)
    game.record(1, shown(), code=2)
    assert name in game.done.stderr and cause in game.done.stderr and files_in(desk) == before


def test_other_line_ends_are_no_edit(start, desk):
    game = start()
    game.record(0)
    desk.write(RECORDING, files_in(desk)["shop.json"].replace(b"\n", b"\r\n"))
    game.record(0)
    assert "(unchanged)" in game.done.stdout


@pytest.mark.parametrize("name", ["../../up", "/tmp/abs", "..", "a\\b", "c:\x1b[31m"])
def test_a_name_in_a_dump_chooses_no_path(start, desk, name):
    game = start()
    game.record(0, name=name)
    assert len(files_in(desk)) == 2 and all(set(each) <= set("-.abceghijmnopstu123") for each in files_in(desk))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"dump": None}, "not a dump"),
        ({"dump": 2}, "newer quadshot"),
        ({"engine": "1.9.3"}, "only 2.4 and 3.x"),
        ({"scene": "other"}, "the project has no scene"),
        ({"size": [1, 99999]}, "image side"),
        ({"entries": []}, "dump.json"),
        ({"picture": "AAAA"}, "dump.json"),
        ({"textures": [{}] * 10_001}, "textures of a dump"),
    ],
)
def test_a_bad_dump_is_refused_and_nothing_is_written(start, desk, keys, cause):
    game = start()
    assert game.record(0, code=2, **keys) is None and cause in game.done.stderr
