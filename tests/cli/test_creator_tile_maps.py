"""These tests cover the rules of Creator's TiledMap that the references' pictures do not reach."""

import json
import re
import shutil

import creator3_files as c3
import numpy as np
import pytest
from conftest import BLUE, GREEN, RED, covered
from creator_files import asset, component, fire, node
from PIL import Image

# Tile 1 is red, 2 green and 3 blue, each in an image of its own.
TILES = "".join(f'<tile id="{index}"><image source="{name}.png"/></tile>' for index, name in enumerate("rgb"))


def write_map(desk, body, size=(2, 1), tiles=TILES, keys=""):
    for name in "rgb":
        shutil.copy(desk / f"{name}.png", desk / "assets")
    desk.write("assets/map.tmx.meta", {"uuid": "map"})
    desk.write(
        "assets/map.tmx",
        f'<map width="{size[0]}" height="{size[1]}" tilewidth="8" tileheight="8" {keys}>\n'
        f'<tileset firstgid="1" tilewidth="8" tileheight="8">{tiles}</tileset>\n{body}</map>',
    )


def layer(ids, name="ground"):
    return f'<layer name="{name}"><data encoding="csv">{",".join(map(str, ids))}</data></layer>'


def map_scene(project, body, *children, **options):
    write_map(project, body, **options)
    return fire(project, node("map", component("TiledMap", _tmxFile=asset("map")), *children))


def test_each_run_of_one_tileset_is_a_call_and_tiles_out_of_view_are_none(project):
    assert project.stats(map_scene(project, layer([1, 1, 2, 1]), size=(4, 1)))["drawCalls"] == 3
    # The view touches 9 of the 100 cells, and one more is kept on each side.
    assert project.stats(map_scene(project, layer([1, 2] * 50), size=(100, 1)))["drawCalls"] == 11


def test_a_call_holds_10922_tiles(project):
    write_map(project, layer([1] * 11_000), size=(110, 100))
    scene = project.scene({"type": "CreatorTileLayer", "file": "assets/map.tmx", "culling": False}, engine="creator-2")
    assert project.stats(scene)["drawCalls"] == 2


@pytest.mark.parametrize("order, calls", [("right-down", 3), ("left-down", 2), ("right-up", 2), ("left-up", 3)])
def test_the_render_order_decides_the_runs(project, order, calls):
    scene = map_scene(project, layer([1, 2, 1, 1]), size=(2, 2), keys=f'renderorder="{order}"')
    assert project.stats(scene)["drawCalls"] == calls


def test_a_saved_child_keeps_its_place_and_one_of_a_removed_layer_goes(project):
    saved = node("ground", component("TiledLayer"), at=(0, 16))
    stale = node("old", component("TiledObjectGroup"), node("img1", component("Label", _string="a")))
    assert covered(project.picture(map_scene(project, layer([1, 2]), stale, saved))) == [24, 44, 40, 52]


def test_objects_are_sprites_and_labels(project):
    objects = (
        '<object id="1" gid="3" x="0" y="8"/><object id="2" x="8" y="0" width="8" height="8"><text>a</text></object>'
    )
    scene = map_scene(
        project, f'<objectgroup name="things">{objects}<object id="3" width="5" height="5"/></objectgroup>'
    )
    assert tuple(project.picture(scene)[32, 28]) == BLUE
    explained = project.run("explain", scene).stdout
    assert "/Canvas/map/things/img1" in explained and "/Canvas/map/things/text2" in explained


def test_an_animated_tile_is_the_same_alone_in_a_range_and_converted(project):
    frames = '<animation><frame tileid="0" duration="40"/><frame tileid="1" duration="40"/></animation>'
    scene = map_scene(project, layer([1, 3]), tiles=TILES.replace("</tile>", frames + "</tile>", 1))
    assert [tuple(project.picture(scene, "--frame", frame)[32, 28]) for frame in (2, 3, 6)] == [RED, GREEN, RED]
    project.run("render", scene, "--frames", "0:5", "-o", "range/%d.png")
    project.run("convert", scene, "-o", "copy.json")
    project.run("render", "copy.json", "--frame", 4, "-o", "alone.png")
    assert (project / "alone.png").read_bytes() == (project / "range/4.png").read_bytes()


@pytest.mark.parametrize(
    "body, keys, words",
    [(f"<group>{layer([1, 2])}</group>", "", "inside groups"), (layer([1, 2]), 'orientation="staggered"', "staggered")],
)
def test_what_the_engine_loses_is_a_warning(project, body, keys, words):
    done = project.run("stats", map_scene(project, body, keys=keys), "--json")
    assert words in done.stderr and json.loads(done.stdout)["frames"][0]["drawCalls"] == 0


def test_a_damaged_map_or_a_missing_image_is_skipped(project):
    def skipped(scene):
        return [
            tuple(each.values())[:2] for each in json.loads(project.run("stats", scene, "--json").stdout)["skipped"]
        ]

    [(path, reason)] = skipped(map_scene(project, layer([1])))
    assert path == "/Canvas/map" and 'the tile map "map.tmx" cannot be read: line 3' in reason
    scene = map_scene(project, layer([1, 2]) + layer([1, 1], "sky"), tiles=TILES.replace("g.png", "gone.png"))
    assert skipped(scene) == [("/Canvas/map/ground", 'the image "gone.png" of "map.tmx" is missing')]


def test_creator_3_draws_a_map(desk):
    write_map(c3.start_project(desk), layer([2, 3]))
    picture = desk.picture(c3.scene(desk, c3.node("map", c3.part("TiledMap", _tmxFile=asset("map")))))
    assert np.array_equal(picture[4, [4, 12]], [GREEN, BLUE]) and covered(picture) == [0, 0, 16, 8]


def test_an_object_wider_than_the_first_image_of_its_collection_starts_at_the_corner(project):
    def texels(first_width):
        tiles = TILES.replace("<image ", f'<image width="{first_width}" ', 1)
        scene = map_scene(project, '<objectgroup name="o"><object id="1" gid="2"/></objectgroup>', tiles=tiles)
        return re.search(r'"rect":\[(.*?)]', "".join(project.run("convert", scene, "-o", "-").stdout.split()))[1]

    assert (texels(8), texels(7)) == ("0.5,0.5,7,7", "0,0,7,7")


@pytest.mark.parametrize("trim, color", [(0, RED), (8, GREEN)])
def test_creator_3_counts_tiles_from_the_corner_of_a_trimmed_frame(desk, trim, color):
    c3.start_project(desk)
    sheet = Image.new("RGBA", (16, 8), GREEN)
    sheet.paste(RED, (0, 0, 8, 8))
    sheet.save(desk / "assets/sheet.png")
    sizes = {"trimX": trim, "width": 16 - trim, "height": 8, "rawWidth": 16, "rawHeight": 8}
    parts = {"f9941": {"uuid": "sheet@f9941", "userData": sizes}}
    desk.write("assets/sheet.png.meta", {"importer": "image", "uuid": "sheet", "subMetas": parts})
    write_map(desk, layer([1]), size=(1, 1), tiles='<image source="sheet.png" width="16" height="8"/>')
    scene = c3.scene(desk, c3.node("map", c3.part("TiledMap", _tmxFile=asset("map"))))
    assert ("[trimmed-tileset]" in desk.run("stats", scene).stderr) == (trim > 0)
    desk.run("convert", scene, "-o", "converted.json")
    assert tuple(desk.picture(scene)[4, 4]) == tuple(desk.picture("converted.json")[4, 4]) == color
