"""Where Cocos2d-x puts a map's tiles. The places follow from its TMXLayer."""

import numpy as np
import pytest
from conftest import BLACK, BLUE, GREEN, RED, ROOT, covered, layer
from PIL import Image


def tileset(image="r.png", first=1, inside=""):
    return (
        f'<tileset firstgid="{first}" name="t" tilewidth="8" tileheight="8">{inside}<image source="{image}"/></tileset>'
    )


def tiles(*gids, attributes="", **properties):
    listed = "".join(f'<property name="{name}" value="{value}"/>' for name, value in properties.items())
    data = ",".join(map(str, gids))
    return f'<layer {attributes}><properties>{listed}</properties><data encoding="csv">{data}</data></layer>'


def scene(desk, *parts, kind='orientation="orthogonal"', **keys):
    """A map of 2 x 2 cells of 8 x 8."""
    desk.write("map.tmx", f'<map {kind} width="2" height="2" tilewidth="8" tileheight="8">\n{"".join(parts)}</map>')
    return desk.scene({"type": "TileMap", "file": "map.tmx", "position": [16, 16], **keys})


def hexagonal(axis, index):
    return f'orientation="hexagonal" hexsidelength="4" staggeraxis="{axis}" staggerindex="{index}"'


@pytest.mark.parametrize(
    "kind, corners, size",
    [
        ('orientation="staggered"', [(0, 4), (12, 0)], (16, 16)),
        (hexagonal("y", "odd"), [(0, 6), (12, 0)], (20, 12)),
        (hexagonal("y", "even"), [(4, 6), (8, 0)], (20, 12)),
        (hexagonal("x", "odd"), [(0, 12), (6, 0)], (12, 20)),
        (hexagonal("x", "even"), [(0, 8), (6, 4)], (12, 20)),
        ('orientation="hexagonal"', [(4, 4), (8, 0)], (20, 8)),
    ],
)
def test_the_first_and_the_last_tile(desk, kind, corners, size):
    for gids, (x, y) in zip([(1, 0, 0, 0), (0, 0, 0, 1)], corners, strict=True):
        made = scene(desk, tileset(), tiles(*gids), kind=kind, anchorPoint=[1, 1], position=list(size))
        assert covered(desk.picture(made, "--strict")) == [x, y, x + 8, y + 8]


@pytest.mark.parametrize("index, in_front", [("odd", BLUE), ("even", RED)])
def test_the_lower_hexagon_of_a_row_is_in_front(desk, index, in_front):
    Image.fromarray(np.array([[RED] * 8 + [BLUE] * 8] * 8, dtype=np.uint8)).save(desk / "two.png")
    picture = desk.picture(scene(desk, tileset("two.png"), tiles(1, 2, 0, 0), kind=hexagonal("x", index)))
    assert tuple(picture[30, 23]) == in_front


def test_a_staggered_map_ignores_its_axis_and_index(desk):
    made = scene(desk, tileset(), tiles(0, 0, 0, 1), kind='orientation="staggered" staggeraxis="x" staggerindex="even"')
    assert covered(desk.picture(made)) == [28, 16, 36, 24]
    assert "staggeraxis" in desk.run("stats", made).stderr


def test_a_tile_offset_moves_only_hexagons(desk):
    parts = tileset(inside='<tileoffset x="3" y="2"/>'), tiles(0, 0, 0, 1)
    assert covered(desk.picture(scene(desk, *parts, kind=hexagonal("y", "odd")), "--strict")) == [31, 14, 39, 22]
    assert covered(desk.picture(scene(desk, *parts))) == [24, 16, 32, 24]
    assert "tileoffset" in desk.run("stats", "scene.json").stderr


@pytest.mark.parametrize(
    "orientation, value, z",
    [("orthogonal", "-20.9", -20), ("orthogonal", "automatic", -2), ("isometric", "automatic", -3)],
)
def test_vertex_z_is_the_tiles_z(desk, orientation, value, z):
    keys = {"kind": f'orientation="{orientation}"', "scale": [3, 3, 1], "position": [2, 2]}
    picture = desk.picture(scene(desk, tileset(), tiles(0, 1, 0, 0, cc_vertexz=value), **keys), "--strict")
    assert (picture == desk.picture(scene(desk, tileset(), tiles(0, 1, 0, 0), positionZ=z, **keys))).all()
    assert (picture != desk.picture(scene(desk, tileset(), tiles(0, 1, 0, 0), **keys))).any()


@pytest.mark.parametrize("threshold, red", [(0.3, 100), (0.5, 0)])
def test_automatic_vertex_z_tests_alpha(desk, threshold, red):
    Image.new("RGBA", (8, 8), (255, 0, 0, 100)).save(desk / "faint.png")
    made = scene(desk, tileset("faint.png"), tiles(1, 1, 1, 1, cc_vertexz="automatic", cc_alpha_func=threshold))
    assert desk.picture(made)[20, 20, 0] == red


def test_a_gid_below_the_first_tileset_is_an_empty_cell(desk):
    made = ROOT / "tests/data/ordinary-files/tmx-low-gid/scene.json"
    assert desk.stats(made)["vertices"] == 6
    assert covered(desk.picture(made)) == [4, 0, 8, 4]


@pytest.mark.parametrize("z, color", [(1, RED), (2, GREEN)])
def test_visible_layers_are_numbered_even_if_empty(desk, z, color):
    hidden, empty, full = tiles(1, 1, 1, 1, attributes='visible="0"'), tiles(0, 0, 0, 0), tiles(1, 1, 1, 1)
    made = scene(desk, tileset(), hidden, empty, empty, full, children=[layer("#0f0", localZOrder=z)])
    assert tuple(desk.picture(made)[20, 20]) == color


@pytest.mark.parametrize("image, color", [("b.png", BLUE), ("gone.png", GREEN)])
def test_an_image_layer_replaces_only_the_last_tilesets_image(desk, image, color):
    sky = f'<imagelayer><image source="{image}"/></imagelayer><imagelayer/>'
    made = scene(desk, tileset(), tileset("g.png", 2), tiles(0, 0, 1, 0), tiles(0, 0, 0, 2), sky)
    assert [tuple(pixel) for pixel in desk.picture(made)[20, 20:40:8]] == [RED, color, BLACK]
    assert f'image "{image}" for the image of tileset' in desk.run("stats", made).stderr


def test_a_place_far_into_a_map_with_many_external_tilesets(desk):
    desk.write("é.tsx", tileset())
    sets = [f'<tileset firstgid="{gid}" source="é.tsx"/>\n' for gid in range(1, 301)]
    made = scene(desk, *sets, "<!--" + "é" * 1000 + '--><tileset source="gone.tsx"/>')
    assert "map.tmx:302:1008: error" in desk.error(made)


def test_a_creator_layer_refuses_the_maps_that_creator_does_not_draw(desk):
    staggered = scene(desk, tileset(), tiles(1, 1, 1, 1), kind='orientation="staggered"', type="CreatorTileLayer")
    assert 'a staggered map such as "map.tmx"' in desk.error(staggered)
    desk.write("map.tmx", (ROOT / "tests/fuzz/inputs/creator-tmx/refused-infinite-with-no-size").read_bytes())
    assert 'an infinite map such as "map.tmx"' in desk.error("scene.json")
