import plistlib

import numpy as np
import pytest
from conftest import BLACK, BLUE, GREEN, RED, covered, sprite
from image_files import pvr3
from PIL import Image

# The top left half of a frame.
TRIANGLE = {"vertices": "0 0 8 0 0 8", "verticesUV": "0 0 8 0 0 8", "triangles": "0 1 2"}


def entry(**keys):
    sizes = {"spriteSize": "{8,8}", "spriteSourceSize": "{8,8}"}
    return {"textureRect": "{{0,0},{8,8}}", "spriteOffset": "{0,0}", **sizes, **keys}


def plist(desk, frames, name="sheet.plist", image="r.png", **metadata):
    document = {"frames": frames, "metadata": {"format": 3, "textureFileName": image, **metadata}}
    return desk.write(name, plistlib.dumps(document))


def frame(name="a", at=(0, 0), **keys):
    return {"type": "Sprite", "frame": name, "anchorPoint": [0, 0], "position": list(at), **keys}


def json_frame(name, **keys):
    return {"filename": name, "frame": {"x": 0, "y": 0, "w": 8, "h": 8}, **keys}


def corners(picture):
    """Whether the top left, top right, bottom left and bottom right of a frame at the origin are drawn."""
    return [int(picture[y, x, :3].any()) for y, x in ((7, 1), (6, 7), (1, 0), (0, 6))]


@pytest.mark.parametrize(
    "name, pixel, color, pixel_bytes",
    [
        ("RGBA4444", (31, 143, 224, 255), (17, 136, 238), 2),
        ("RGB565", (31, 143, 224, 255), (25, 142, 230), 2),
        ("RGBA5551", (255, 255, 255, 128), (132, 132, 132), 2),  # premultiplied first, then opaque
        ("RGB888", (255, 0, 0, 64), (64, 0, 0), 3),
        ("I8", (255, 0, 0, 255), (76, 76, 76), 1),
        ("ALPHA_INTENSITY", (0, 255, 0, 255), (150, 150, 150), 2),
        ("ALPHA", (255, 0, 0, 51), (204, 204, 204), 1),
        ("PVRTC4", (31, 143, 224, 255), (31, 143, 224), 4),
    ],
)
def test_a_sheet_is_converted_to_its_pixel_format(desk, name, pixel, color, pixel_bytes):
    Image.new("RGBA", (8, 8), pixel).save(desk / "art.png")
    sheet = plist(desk, {"a": entry()}, image="art.png", pixelFormat=name)
    scene = desk.scene(frame(), sprite("art.png", (8, 0)), atlases=[sheet], clearColor="#fff")
    assert (desk.picture(scene)[:8, :16, :3] == color).all()
    assert desk.stats(scene, "--strict")["textureBytes"] == 64 * pixel_bytes


def test_who_decides_the_pixel_format(desk):
    def size(*atlases, **keys):
        return desk.stats(desk.scene(frame(), atlases=atlases, **keys))["textureBytes"]

    small, plain = plist(desk, {"a": entry()}, pixelFormat="RGB565"), plist(desk, {"b": entry()}, "plain.plist")
    assert (size(small, plain), size(plain, small)) == (128, 256)
    assert size(small, textures={"r.png": {"filter": "nearest"}}) == 128
    assert size(small, textures={"r.png": {"pixelFormat": "I8"}}) == 64
    assert size(small, engine="creator-2") == 256
    desk.write("art.pvr", pvr3(3, (8, 8), bytes(32)))
    assert size(plist(desk, {"a": entry()}, image="art.pvr", pixelFormat="RGB565")) == 32


def test_scenes_of_one_run_convert_one_image_each_their_own_way(desk):
    Image.new("RGBA", (8, 8), (31, 143, 224, 255)).save(desk / "art.png")
    sheet = plist(desk, {"a": entry()}, image="art.png", pixelFormat="RGBA4444")
    scenes = [desk.scene(frame(), name="a.json", atlases=[sheet]), desk.scene(sprite("art.png"), name="b.json")]
    for scene in scenes:
        desk.run("test", scene, "--update")
    desk.run("test", *scenes, "--jobs", 1)


@pytest.mark.parametrize(
    "keys, drawn",
    [
        ({}, [1, 0, 0, 0]),
        ({"flipX": True}, [0, 1, 0, 0]),
        ({"flipY": True}, [0, 0, 1, 0]),
        ({"contentSize": [40, 40]}, [1, 0, 0, 0]),
        ({"capInsets": [2, 2, 4, 4]}, [1, 0, 0, 0]),
    ],
)
def test_a_polygon_frame_draws_only_its_triangles(desk, keys, drawn):
    corner = entry(vertices="0 0 4 0 0 4", verticesUV="0 0 4 0 0 4", triangles="0 1 2")
    scene = desk.scene(frame(**keys), atlases=[plist(desk, {"a": corner})])
    picture = desk.picture(scene)
    assert corners(picture) == drawn and 6 <= picture[..., 0].astype(bool).sum() <= 10
    assert desk.stats(scene)["vertices"] == 3
    assert ("capInsets" in desk.run("stats", scene).stderr) == ("capInsets" in keys)


def test_a_trimmed_and_rotated_polygon_takes_its_texels_from_the_sheet(desk):
    art = Image.fromarray(np.random.default_rng(1).integers(1, 256, (4, 8, 3), dtype=np.uint8))
    art.rotate(-90, expand=True).save(desk / "art.png")
    sizes = {"spriteSize": "{8,4}", "spriteSourceSize": "{12,10}", "spriteOffset": "{1,2}", "textureRotated": True}
    mesh = {"vertices": "3 1 11 1 11 5 3 5", "verticesUV": "4 0 4 8 0 8 0 0", "triangles": "0 1 2 0 2 3"}
    sheet = plist(desk, {"a": entry(**sizes, **mesh), "b": entry(**sizes)}, image="art.png")
    picture = desk.picture(desk.scene(frame("a"), atlases=[sheet]))
    assert covered(picture) == [3, 5, 11, 9]
    assert (picture == desk.picture(desk.scene(frame("b"), atlases=[sheet]))).all()


def test_polygons_batch_with_quads_and_are_quads_where_the_engine_has_none(desk):
    def counts(*nodes, **keys):
        stats = desk.stats(desk.scene(*nodes, atlases=[sheet], **keys), "--strict")
        return stats["drawCalls"], stats["vertices"]

    sheet = plist(desk, {"a": entry(**TRIANGLE), "b": entry()})
    assert counts(frame("a"), frame("b"), frame("a")) == (1, 12)
    assert counts({"type": "SpriteBatchNode", "image": "r.png", "children": [frame()]}) == (1, 6)
    assert counts(frame(), engine="creator-2") == (1, 6)
    # Each takes six places of the 65,536 in the vertex buffer.
    assert [counts(frame(repeat={"count": count}))[0] for count in (10922, 10923)] == [1, 2]


def test_an_animation_shows_polygon_frames(desk):
    sheet = plist(desk, {"a": entry(**TRIANGLE), "b": entry()})
    scene = desk.scene(frame("b", actions=[{"type": "Animate", "frames": ["b", "a"], "delay": 0.1}]), atlases=[sheet])
    assert [desk.stats(scene, "--frame", number)["vertices"] for number in (1, 9)] == [6, 3]


@pytest.mark.parametrize(
    "keys, cause",
    [
        ({"triangles": "0 1 3"}, "names vertex 3, but there are 3"),
        ({"triangles": "0 1"}, "three numbers for each triangle"),
        ({"vertices": "0 0 8"}, "pairs of numbers"),
        ({"verticesUV": "0 0"}, "the same length"),
        ({"triangles": "0 1 2 " * 10001}, "polygon corners"),
    ],
    ids=range(5),
)
def test_a_wrong_polygon_is_refused_at_its_line(desk, keys, cause):
    message = desk.error(desk.scene(frame(), atlases=[plist(desk, {"a": entry(**TRIANGLE | keys)})]))
    assert message.startswith("sheet.plist:") and message[len("sheet.plist:")].isdigit() and cause in message


def test_a_polygon_in_a_json_sheet_or_a_sprite_equals_one_in_a_plist(desk):
    points = [[0, 0], [8, 0], [0, 8]]
    polygon = {"vertices": points, "verticesUV": points, "triangles": [[0, 1, 2]]}
    desk.write("sheet.json", {"frames": [json_frame("a", **polygon)], "meta": {"image": "r.png"}})
    picture = desk.picture(desk.scene(frame(), atlases=[plist(desk, {"a": entry(**TRIANGLE)})]))
    assert (tuple(picture[6, 1]), tuple(picture[1, 6])) == (RED, BLACK)
    assert (picture == desk.picture(desk.scene(frame(), atlases=["sheet.json"]))).all()
    assert (picture == desk.picture(desk.scene(sprite(polygon=polygon)))).all()


@pytest.mark.parametrize("atlases", [["all.json"], ["r.json"], ["g.json", "r.json"]])
def test_a_multipack(desk, atlases):
    desk.write("all.json", {"textures": [{"image": f"{name}.png", "frames": [json_frame(name)]} for name in "rgb"]})
    for name, related in (("r", "g"), ("g", "b"), ("b", "r")):
        meta = {"image": f"{name}.png", "related_multi_packs": [f"{related}.json", "absent.json"]}
        desk.write(f"{name}.json", {"frames": [json_frame(name)], "meta": meta})
    scene = desk.scene(*(frame(name, (8 * i, 0)) for i, name in enumerate("rgb")), atlases=atlases)
    assert [tuple(pixel) for pixel in desk.picture(scene)[4, 4:24:8]] == [RED, GREEN, BLUE]
    assert desk.stats(scene, "--strict")["textures"] == 3
