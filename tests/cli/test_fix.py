"""These tests cover `quadshot fix`, and the advice that it carries out."""

import difflib
import json
import re
import shutil
import subprocess

import creator3_files as v3
import creator_files as v2
import numpy as np
import pytest
from conftest import ASSETS, ROOT
from PIL import Image

WHITE = {"r": 255, "g": 255, "b": 255, "a": 255}


@pytest.fixture
def game(desk):
    v3.start_project(desk)
    v3.tick(desk, "sorting-2d")
    shutil.copy(ASSETS / "sans.ttf", desk / "assets")
    desk.write("assets/sans.ttf.meta", {"importer": "ttf-font", "uuid": "sans"})
    return desk


def label3(text="Ab", **fields):
    look = {"_font": v2.asset("sans"), "_isSystemFontUsed": False, "_fontSize": 8, "_lineHeight": 8, "_color": WHITE}
    return v3.part("Label", _string=text, **look, **fields)


def label2(text="Ab", **fields):
    return v2.component("Label", _string=text, _fontSize=8, _lineHeight=8, **fields)


def edit_json(desk, name, change):
    contents = json.loads((desk / name).read_text())
    change(contents)
    desk.write(name, contents)


def keep_out_of_atlas(game, *images):
    for image in images:
        edit_json(
            game, f"assets/{image}.png.meta", lambda meta: meta["subMetas"]["f9941"]["userData"].update(packable=False)
        )


def make_too_large_to_pack(game, *images):
    for image in images:
        with Image.open(game / f"assets/{image}.png") as small:
            small.resize((600, 8)).save(game / f"assets/{image}.png")


def list_of(game, row, count):
    """Makes a state with that many copies of a row in a Mask, 12 pixels apart."""
    v3.prefab(game, "row", row)
    v3.scene(game, v3.node("view", v3.part("Mask"), v3.node("content"), size=(64, 64)))
    each = [{"node": "title", "text": "No {n}"}]
    add = {"add": "assets/row.prefab", "to": "/Canvas/view/content", "count": count, "step": [0, 12], "each": each}
    return game.write("bag.json", {"open": "assets/main.scene", "steps": [add]})


def usual_row():
    return v3.node(
        "row",
        v3.sprite("b"),
        v3.node("icon", v3.sprite("r"), at=(1, 1)),
        v3.node("title", label3(_cacheMode=0), at=(10.5, 0)),
        v3.node("coin", v3.sprite("g"), at=(34, 1)),
        v3.node("price", label3("25", _cacheMode=0), at=(41, 0)),
        size=(64, 11),
    )


def files_of(desk):
    paths = [path for path in desk.folder.rglob("*") if path.is_file() and path.name != "out.png"]
    return {path.relative_to(desk.folder).as_posix(): path.read_bytes() for path in paths}


def changed_lines(before, after):
    """For each file that differs, gives the lines that went and came, without their margins and commas."""
    changes = {}
    for name in sorted(before.keys() | after.keys()):
        old, new = (files.get(name, b"").decode(errors="replace").splitlines() for files in (before, after))
        lines = [line for line in difflib.unified_diff(old, new, n=0) if not line.startswith(("---", "+++", "@@"))]
        if before.get(name) != after.get(name):
            changes[name] = [line[0] + line[1:].strip(" \t,") for line in lines]
    return changes


def advice_for(desk, scene, *flags):
    return json.loads(desk.run("explain", scene, "--json", *flags).stdout)["advice"]


def find_advice(desk, scene, kind, *flags, text=""):
    """Gives the number of the first piece that has just one step, of that kind, and the piece."""
    return next(
        (number, piece)
        for number, piece in enumerate(advice_for(desk, scene, *flags), 1)
        if [change["kind"] for change in piece["changes"]] == [kind] and text in piece["changes"][0]["text"]
    )


def fix(desk, scene, *flags, kind=None, text="", asked=None):
    """Checks what `fix` promises for any change. Returns the counts before and after, and the changed lines."""
    before, count, picture = files_of(desk), desk.stats(scene, *flags)["drawCalls"], desk.picture(scene, *flags)
    number, piece = find_advice(desk, scene, kind, *flags, text=text) if kind else (None, None)
    command = ["fix", scene, *flags, *(["--advice", number] if kind else []), *(["--with", asked] if asked else [])]

    diff = desk.run(*command, "--dry-run", text=False).stdout
    assert files_of(desk) == before
    said = re.search(rf"{scene}: (\d+) -> (\d+) draw call", desk.run(*command).stdout)
    assert said
    after, promised = files_of(desk), int(said[2])
    assert int(said[1]) == count > promised == desk.stats(scene, *flags)["drawCalls"]
    if piece:
        assert piece["fixable"] and piece["drawCalls"] == promised
        assert sorted(piece["files"]) == list(changed_lines(before, after))
    else:
        assert np.abs(desk.picture(scene, *flags).astype(int) - picture).max() <= 2

    assert "nothing to fix" in desk.run("fix", scene, *flags).stdout
    assert files_of(desk) == after
    for direction, result in ((["--reverse"], before), ([], after)):
        subprocess.run(["git", "apply", "--whitespace=nowarn", *direction], input=diff, cwd=desk.folder, check=True)
        assert files_of(desk) == result
    return count, promised, changed_lines(before, after)


def assert_nothing_to_fix(desk, scene, *flags):
    before = files_of(desk)
    assert "nothing to fix" in desk.run("fix", scene, *flags).stdout
    assert files_of(desk) == before


def test_a_list_of_100_rows_goes_from_hundreds_of_draw_calls_to_a_few(game):
    assert fix(game, list_of(game, usual_row(), 100), "--size=64x64") == (
        402,
        3,
        {"assets/row.prefab": ['-"_cacheMode": 0', '+"_cacheMode": 1'] * 2},
    )


def test_a_list_whose_text_overflows_the_atlas_only_on_a_phone_is_drawn_in_passes(game):
    scene = list_of(game, usual_row(), 100)
    assert fix(game, scene)[:2] == (402, 3)
    assert "cc.Sorting2D" in (game / "assets/row.prefab").read_text()
    assert game.stats(scene, "--device=phone")["drawCalls"] <= 12


def test_no_step_is_left_that_only_made_up_for_a_dropped_one(desk):
    shutil.copytree(ROOT / "scenes/shop", desk / "shop")
    before, after, changes = fix(desk, "shop/states/bag.json", asked="vertexBuffer")
    assert (before, after) == (505, 4)
    assert "shop/assets/main.scene" not in changes


def test_the_headline_of_the_readme_holds_on_a_phone_too(desk):
    shutil.copytree(ROOT / "scenes/shop", desk / "scenes/shop")
    headline = r"`quadshot (fix [^`]+)` goes from (\d+) draw calls to (\d+),\sand to (\d+) on a phone"
    command, before, after, on_phone = re.search(headline, (ROOT / "README.md").read_text()).groups()

    def counts():
        return [
            str(desk.stats("scenes/shop/states/bag.json", *flags)["drawCalls"]) for flags in ([], ["--device=phone"])
        ]

    assert counts() == [before, before]
    desk.run(*command.split())
    assert counts() == [after, on_phone]
    assert "nothing to fix" in desk.run(*command.split()).stdout


def test_a_list_whose_images_cannot_be_packed_gets_sorting_components(game):
    make_too_large_to_pack(game, "r", "g", "b")
    entries = json.loads((game / v3.prefab(game, "row", usual_row())).read_text())
    before, after, changes = fix(game, list_of(game, usual_row(), 100), asked="layer")
    assert (before, after, list(changes)) == (502, 7, ["assets/row.prefab"])

    fixed = json.loads((game / "assets/row.prefab").read_text())
    sortings = [entry for entry in fixed[len(entries) :] if entry["__type__"] == "cc.Sorting2D"]
    orders = {fixed[entry["node"]["__id__"]]["_name"]: entry["_sortingOrder"] for entry in sortings}
    assert orders == {"icon": 1, "title": 2, "coin": 3, "price": 4}
    assert len({fixed[entry["__prefab"]["__id__"]]["fileId"] for entry in sortings}) == 4
    for old, new in zip(entries, fixed, strict=False):
        assert {key for key in new if new[key] != old.get(key)} <= {"_components", "_cacheMode"}


def test_a_native_project_from_before_sorting2d_is_told_of_it_last(game):
    make_too_large_to_pack(game, "r", "g", "b")
    game.write("package.json", {"uuid": "project", "creator": {"version": "3.8.6"}})
    game.write("quadshot.json", {"platform": "native"})
    scene = list_of(game, usual_row(), 10)
    number, piece = find_advice(game, scene, "layer")
    assert piece["needsScript"] and not piece["fixable"] and "3.8.7" in piece["caveats"][0]
    assert "by hand" in game.run("fix", scene, "--advice", number, code=2).stderr
    game.run("fix", scene)
    assert "Sorting2D" not in (game / "assets/row.prefab").read_text()


def test_sorting2d_is_not_added_while_its_module_is_unticked(game):
    make_too_large_to_pack(game, "r", "g", "b")
    v3.tick(game)
    game.write("quadshot.json", {"platform": "native"})
    scene = list_of(game, usual_row(), 10)
    piece = find_advice(game, scene, "modules")[1]
    assert not piece["needsScript"] and piece["fixable"] and "first tick" in piece["caveats"][0]
    game.run("fix", scene)
    assert "Sorting2D" not in (game / "assets/row.prefab").read_text()


def test_rows_that_overlap_are_not_sorted_unasked(game):
    make_too_large_to_pack(game, "r", "b")
    row = v3.node(
        "row", v3.sprite("b"), v3.node("icon", v3.sprite("r"), at=(0, 8)), v3.node("title", label3(), at=(20, 0))
    )
    scene = list_of(game, row, 10)
    assert "swaps" in find_advice(game, scene, "layer")[1]["risks"][0]
    assert_nothing_to_fix(game, scene)


def test_a_cache_mode_of_creator_2_is_added_where_the_file_has_none(project):
    v2.prefab(project, "row", v2.node("row", v2.picture_of(), v2.node("name", label2())))
    scene = v2.fire(project, *(v2.stub("row", "row", at=(0, y)) for y in (-20, 0, 20)))
    assert fix(project, scene) == (
        6,
        1,
        {"assets/row.prefab": ['-"_lineHeight": 8', '+"_lineHeight": 8', '+"_N$cacheMode": 1']},
    )


def test_the_char_cache_is_set_only_when_asked_for(game):
    scene = v3.scene(game, *(v3.node("a", label3("AVAV", _cacheMode=0), at=(0, y)) for y in (0, 20)))
    assert_nothing_to_fix(game, scene, "--no-dynamic-atlas")
    assert fix(game, scene, "--no-dynamic-atlas", kind="label", text="CHAR") == (
        2,
        1,
        {scene: ['-"_cacheMode": 0', '+"_cacheMode": 2'] * 2},
    )


def test_an_outlined_text_keeps_its_width_in_the_char_cache(game):
    def width():
        columns = np.flatnonzero(game.picture(scene)[..., :3].any(axis=(0, 2)))
        return columns[-1] - columns[0]

    outlined = label3("HHHH", _cacheMode=0, _enableOutline=True, _outlineWidth=2, _outlineColor=WHITE)
    scene = v3.scene(game, *(v3.node("a", outlined, at=(0, y)) for y in (0, 20)))
    before = width()
    counts_and_edits = fix(game, scene, "--no-dynamic-atlas", kind="label", text="Spacing X")
    assert counts_and_edits[:2] == (2, 1) and counts_and_edits[2][scene].count('+"_spacingX": -4') == 2
    assert abs(width() - before) <= 2


def test_a_text_with_a_line_height_of_0_stays_in_its_place_in_the_char_cache(game):
    def rows():
        return np.flatnonzero(game.picture(scene)[..., :3].any(axis=(1, 2)))[[0, -1]]

    tight = label3("HH", _cacheMode=0, _verticalAlign=0) | {"_lineHeight": 0, "_fontSize": 16}
    scene = v3.scene(game, *(v3.node("a", tight, at=(x, 24)) for x in (0, 30)))
    before = rows()
    _, after, edits = fix(game, scene, "--no-dynamic-atlas", kind="label", text="Line Height")
    assert after == 1 and edits[scene].count('+"_lineHeight": 16') == 2
    assert abs(rows() - before).max() <= 4


def test_many_labels_that_would_push_others_do_not_keep_the_rest_from_the_char_cache(game):
    def pushing(y):
        layout = v3.part("Layout", _layoutType=1, _resizeMode=1)
        return v3.node(
            "pair", layout, v3.node("a", label3("AVAVAV", _cacheMode=0)), v3.node("b", v3.sprite()), at=(0, y)
        )

    free = (v3.node("free", label3("A", _cacheMode=0), at=(-28, 9 * i - 20)) for i in range(4))
    scene = v3.scene(game, *(pushing(2 * i - 24) for i in range(24)), *free)
    game.run("fix", scene, "--no-dynamic-atlas", "--with", "label")
    assert game.stats(scene, "--no-dynamic-atlas")["drawCalls"] == 2 * 24 + 1


def test_the_summary_counts_the_pixels_that_the_char_cache_moves(game):
    scene = v3.scene(game, *(v3.node("a", label3("AVAV", _cacheMode=0), at=(0, y)) for y in (0, 20)))
    before = game.picture(scene).astype(int)
    report = json.loads(game.run("fix", scene, "--no-dynamic-atlas", "--with", "label", "--json").stdout)
    assert report["screens"][0]["largestDifference"] == abs(game.picture(scene) - before).max() > 2


def test_labels_that_are_scrolled_out_of_sight_get_the_char_cache_too(game):
    scene = v3.scene(game, *(v3.node("a", label3("AVAV", _cacheMode=0), at=(0, y)) for y in (0, 500, 1000)))
    assert fix(game, scene, "--no-dynamic-atlas", kind="label", text="CHAR")[:2] == (3, 1)


def test_a_script_that_extends_label_keeps_its_cache_mode(game):
    game.write("assets/Clock.ts", "export class Clock extends Label {}")
    game.write("assets/Clock.ts.meta", {"uuid": "12345000-001f-ff04-0000-000000000041"})
    clock = label3(_cacheMode=0) | {"__type__": v2.SCRIPT}
    scene = v3.scene(game, v3.node("a", v3.sprite()), v3.node("clock", clock))
    assert game.stats(scene)["drawCalls"] == 2
    assert_nothing_to_fix(game, scene)


def test_a_label_that_would_still_stand_alone_is_left(game):
    alone = v3.node("clip", v3.part("Mask"), v3.node("alone", label3(_cacheMode=0)), at=(30, 30))
    scene = v3.scene(game, v3.node("a", v3.sprite()), v3.node("b", label3(_cacheMode=0)), alone)
    assert fix(game, scene) == (5, 4, {scene: ['-"_cacheMode": 0', '+"_cacheMode": 1']})


def test_an_overridden_value_is_changed_in_the_override(game):
    label = label3(_cacheMode=2, __prefab=v3.part("CompPrefabInfo", fileId="label"))
    v3.prefab(game, "tag", v3.node("tag", label))
    target = v3.part("TargetInfo", localID=["label"])
    override = {"__type__": "CCPropertyOverrideInfo", "targetInfo": target, "propertyPath": ["_cacheMode"], "value": 0}
    stub = v3.instance("tag")
    stub["_prefab"]["instance"]["propertyOverrides"] = [override]
    scene = v3.scene(game, v3.node("a", v3.sprite()), stub)
    assert fix(game, scene) == (2, 1, {scene: ['-"value": 0', '+"value": 1']})


def test_a_frame_of_creator_3_is_made_packable(game):
    keep_out_of_atlas(game, "g", "b")
    alone = v3.node("clip", v3.part("Mask"), v3.node("alone", v3.sprite("b")), at=(30, 30))
    scene = v3.scene(game, *(v3.node("a", v3.sprite(image)) for image in "rgr"), alone)
    assert fix(game, scene) == (6, 4, {"assets/g.png.meta": ['-"packable": false', '+"packable": true']})


def test_an_image_of_creator_2_is_made_packable(project):
    edit_json(project, "assets/tile.png.meta", lambda meta: meta.update(packable=False))
    scene = v2.fire(project, v2.node("a", v2.picture_of()), v2.node("b", label2(N_cacheMode=1)))
    assert fix(project, scene, kind="packable") == (
        2,
        1,
        {"assets/tile.png.meta": ['-"packable": false', '+"packable": true']},
    )


def test_a_blend_factor_that_changes_the_picture_is_set_only_when_asked_for(project):
    glow = v2.node("glow", v2.picture_of(_srcBlendFactor=770, _dstBlendFactor=1), at=(4, 0))
    scene = v2.fire(project, v2.node("a", v2.picture_of()), glow, v2.node("b", v2.picture_of(), at=(8, 0)))
    assert_nothing_to_fix(project, scene)
    assert fix(project, scene, kind="blend") == (3, 1, {scene: ['-"_dstBlendFactor": 1', '+"_dstBlendFactor": 771']})


def test_only_the_blend_factors_that_are_seen_to_do_nothing_are_set_by_kind(game):
    def sprites(name, at, **factors):
        return v3.node("plain", v3.sprite("g"), at=at), v3.node(name, v3.sprite(**factors), at=at)

    scene = v3.scene(
        game,
        *sprites("opaque", (0, 0), _srcBlendFactor=1, _dstBlendFactor=4),
        *sprites("glows", (4, 0), _srcBlendFactor=2, _dstBlendFactor=1),
        *sprites("outside", (99, 0), _srcBlendFactor=1, _dstBlendFactor=1),
        v3.node("cover", v3.sprite("g"), at=(10, 0), size=(99, 2)),
    )
    _, _, changes = fix(game, scene, asked="blend")
    assert [line for line in changes[scene] if "Blend" in line] == ['-"_srcBlendFactor": 1', '+"_srcBlendFactor": 2']


def test_equal_blend_factors_of_creator_3_move_into_one_material(game):
    glows = [v3.node("glow", v3.sprite(_dstBlendFactor=1, _customMaterial=None), at=(3 * i, 0)) for i in range(12)]
    before, after, changes = fix(game, v3.scene(game, *glows), asked="material")
    material = "assets/blend-src_alpha-one.mtl"
    assert (before, after, list(changes)) == (12, 1, [material, f"{material}.meta", "assets/main.scene"])
    assert [line for line in changes["assets/main.scene"] if line[0] == "-"] == ['-"_customMaterial": null'] * 12

    before, after, changes = fix(game, v3.prefab(game, "more", v3.node("more", *glows)), asked="material")
    assert (before, after, list(changes)) == (12, 1, ["assets/more.prefab"])


def children_of(desk, file, name):
    entries = json.loads((desk / file).read_text())
    node = next(entry for entry in entries if entry.get("_name") == name)
    return [entries[child["__id__"]]["_name"] for child in node["_children"]]


def test_siblings_are_ordered_in_the_prefab_of_a_row(game):
    # With the module of Sorting2D, a plain fix would go on to draw the list in passes.
    v3.tick(game)
    row = v3.node(
        "row",
        v3.node("icon", v3.sprite("r")),
        v3.node("title", label3(_cacheMode=2), at=(10, 0)),
        v3.node("coin", v3.sprite("g"), at=(40, 0)),
        v3.node("price", label3(_cacheMode=2), at=(44, 0)),
    )
    state = list_of(game, row, 2)
    saved = (game / "assets/row.prefab").read_text().splitlines()
    before, after, _ = fix(game, state, kind="order")
    assert (before, after) == (10, 6)
    assert children_of(game, "assets/row.prefab", "row") == ["icon", "coin", "title", "price"]
    lines = zip(saved, (game / "assets/row.prefab").read_text().splitlines(), strict=True)
    assert [new.strip() for old, new in lines if old != new] == ['"__id__": 9', '"__id__": 6']


@pytest.mark.parametrize(
    ("between", "layout", "moves"),
    [
        (v2.node("b", label2(), at=(10, 0)), [], True),
        (v2.node("b", label2("Abababab"), at=(10, 0)), [], False),
        (v2.node("b", label2(), at=(10, 0)), [v2.component("Layout", N_layoutType=1)], False),
    ],
    ids=["apart", "overlapping", "in a layout"],
)
def test_a_sibling_moves_only_where_its_order_does_not_show(project, between, layout, moves):
    ends = [v2.node(name, v2.picture_of(), at=(x, 0)) for name, x in (("a", 0), ("c", 20))]
    scene = v2.fire(project, v2.node("bar", *layout, ends[0], between, ends[1]))
    kinds = [
        change["kind"] for piece in advice_for(project, scene, "--no-dynamic-atlas") for change in piece["changes"]
    ]
    assert ("order" in kinds) == moves
    if moves:
        assert fix(project, scene, "--no-dynamic-atlas", asked="order")[:2] == (3, 2)
        assert children_of(project, scene, "bar") == ["a", "c", "b"]


def test_a_sibling_moves_later_to_join_one_that_cannot_move(project):
    first, last = (v2.node(name, v2.picture_of(), at=(x, 0)) for name, x in (("a", -20), ("c", 20)))
    scene = v2.fire(project, v2.node("bar", first, v2.node("b", label2(), at=(20, 0)), last))
    assert fix(project, scene, "--no-dynamic-atlas", asked="order")[:2] == (3, 2)
    assert children_of(project, scene, "bar") == ["b", "a", "c"]


def test_a_node_is_put_on_the_layer_of_its_neighbours(game):
    nodes = [v3.node("a", v3.sprite(), _layer=layer) for layer in (v3.UI_LAYER, 1, v3.UI_LAYER)]
    scene = v3.scene(game, *nodes, cameras=[v3.camera(_visibility=v3.UI_LAYER | 1)])
    assert_nothing_to_fix(game, scene)
    assert fix(game, scene, kind="cameraLayer") == (3, 1, {scene: ['-"_layer": 1', f'+"_layer": {v3.UI_LAYER}']})


def test_the_vertex_buffer_is_raised_in_the_settings(game):
    settings = game.write("settings/v2/packages/engine.json", {"macroConfig": {"BATCHER2D_MEM_INCREMENT": 1}, "z": 0})
    scene = v3.scene(game, *(v3.node("a", v3.sprite()) for _ in range(14)))
    lines = ['-"BATCHER2D_MEM_INCREMENT": 1', '+"BATCHER2D_MEM_INCREMENT": 2']
    assert fix(game, scene, kind="vertexBuffer") == (2, 1, {settings: lines})


def test_the_dynamic_atlas_is_turned_on_in_new_settings_unless_a_flag_overrules_them(game):
    (game / "settings/v2/packages/engine.json").unlink()
    scene = v3.scene(game, *(v3.node("a", v3.sprite(image)) for image in "rg" * 6))
    assert not find_advice(game, scene, "dynamicAtlas", "--no-dynamic-atlas")[1]["fixable"]
    assert fix(game, scene, "--platform", "native", asked="dynamicAtlas")[:2] == (12, 1)
    settings = json.loads((game / "settings/v2/packages/engine.json").read_text())
    assert settings == {"macroConfig": {"CLEANUP_IMAGE_CACHE": False}}


@pytest.mark.parametrize(
    "save",
    [
        lambda entries: json.dumps(entries, separators=(",", ":"), ensure_ascii=False),
        lambda entries: "\ufeff" + json.dumps(entries, indent="\t", ensure_ascii=False).replace("\n", "\r\n") + "\r\n",
    ],
    ids=["one line", "tabs, CRLF and a byte-order mark"],
)
def test_every_other_byte_of_a_file_stays(game, save):
    scene = v3.scene(game, v3.node("名前", v3.sprite(), at=(1.5, 0)), v3.node("b", label3(_cacheMode=0)))
    text = save(json.loads((game / scene).read_text())).replace("1.5", "15.0e-1")
    game.write(scene, text)
    (game / scene).chmod(0o640)
    game.run("fix", scene)
    assert (game / scene).read_bytes() == re.sub(r'(_cacheMode": ?)0', r"\g<1>1", text).encode()
    assert (game / scene).stat().st_mode & 0o777 == 0o640


def test_no_file_changes_if_one_of_them_cannot(game):
    keep_out_of_atlas(game, "r")
    scene = list_of(game, usual_row(), 3)
    assert game.run("fix", scene, "--dry-run").stdout.count("\n+++ ") == 2
    (game / "assets/row.prefab").chmod(0o444)
    before = files_of(game)
    assert "read-only; no file was changed" in game.run("fix", scene, code=3).stderr
    assert files_of(game) == before


def test_what_cannot_be_fixed_is_refused(game):
    scene = v3.scene(game, v3.node("a", v3.sprite()))
    assert "gives 0 pieces of advice" in game.run("fix", scene, "--advice", 1, code=2).stderr
    assert "cannot write this kind of file" in game.run("fix", game.scene(), code=2).stderr


def test_what_the_editor_can_do_comes_first_and_the_rest_says_what_it_needs(project):
    row = v2.node("row", v2.node("back", v2.picture_of()), v2.node("score", label2(N_cacheMode=2)))
    rows = [{**row, "_trs": {"array": [0, 15 * i, 0, 0, 0, 0, 1, 1, 1, 1]}} for i in range(9)]
    scene = v2.fire(project, v2.node("list", *rows))
    advice = advice_for(project, scene)
    assert [piece["needsScript"] for piece in advice] == sorted(piece["needsScript"] for piece in advice)
    assert (advice[0]["drawCalls"], advice[0]["needsScript"]) == (1, False)
    assert "set Cache Mode to BITMAP" in advice[0]["changes"][0]["text"] and "dynamic atlas" in advice[0]["caveats"][0]
    layers = find_advice(project, scene, "layer")[1]
    assert layers["drawCalls"] == 2 and layers["fixable"] and "native build" in layers["caveats"][0]
    assert "virtual list" in find_advice(project, scene, "hide")[1]["caveats"][0]

    assert "and 6 more" in project.run("explain", scene).stdout
    assert " more" not in re.sub("note: .*", "", project.run("explain", scene, "--all").stdout)
