"""Bitmap fonts, particle files and models, as Cocos2d-x reads them."""

import base64
import gzip
import re
import shutil
import struct

import numpy as np
import pytest
from conftest import BLACK, BLUE, GREEN, RED, ROOT, covered, particle_plist
from PIL import Image

CASES = ROOT / "tests/data/ordinary-files"


@pytest.mark.parametrize("case", sorted(picture.parent.name for picture in CASES.glob("*/expected.png")))
def test_a_stored_picture(desk, case):
    picture = desk.picture(CASES / case / "scene.json", "--frame", 90)[::-1].astype(int)
    expected = np.array(Image.open(CASES / case / "expected.png").convert("RGBA"))
    assert abs(picture - expected)[expected[..., 3] > 0].max() <= 2


def label(text, font="font.fnt", **keys):
    return {"type": "Label", "font": font, "text": text, "anchorPoint": [0, 0], "position": [8, 8], **keys}


def text_font(size=8, line=10, x=-1, y=2, advance=9, kerning=-3, more=""):
    return f"""info size={size}\ncommon lineHeight={line}\npage id=0 file="r.png"
char id=32 x=0 y=0 width=0 height=0 xadvance=5
char id=97 x=1 y=2 width=6 height=5 xoffset={x} yoffset={y} xadvance={advance}
kerning first=97 second=97 amount={kerning}\n{more}"""


def binary_font(version=3, pages=b"r.png\0"):
    blocks = {
        1: struct.pack("<h12x", -8) + b"Face\0",
        2: struct.pack("<H13x", 10),
        3: pages,
        4: struct.pack("<I4H3h2BI4H3h2B", 32, 0, 0, 0, 0, 0, 0, 5, 0, 15, 97, 1, 2, 6, 5, -1, 2, 9, 0, 15),
        5: struct.pack("<2Ih", 97, 97, -3),
        9: b"unknown",
    }
    return b"BMF" + bytes([version]) + b"".join(struct.pack("<BI", k, len(v)) + v for k, v in blocks.items())


@pytest.mark.parametrize(
    "font", [binary_font(), text_font(8.9, 10.9, -1.9, 2.9, 9.9, -3.9)], ids=["binary", "fractions"]
)
def test_a_font_equals_its_twin_in_whole_numbers(desk, font):
    scene = desk.scene(label("aaa\na a", fontSize=16))
    desk.write("font.fnt", text_font())
    twin = desk.picture(scene)
    desk.write("font.fnt", font)
    assert twin[..., 0].any() and (desk.picture(scene) == twin).all()


def test_creators_label_keeps_a_fonts_fractions(desk):
    desk.write("font.fnt", text_font(x=0, advance=9.75, kerning=0))

    def width(**keys):
        left, _, right, _ = covered(desk.picture(desk.scene(label("aaaaa", **keys))))
        return right - left

    assert (width(), width(type="CreatorLabel", fontSize=8)) == (42, 45)


@pytest.mark.parametrize(
    "font, message",
    [
        (binary_font(version=2), "this is version 2"),
        (binary_font()[:70], "damaged at byte 64: it needs 40 more, but has 6"),
        (binary_font(pages=b"r.png\0" * 257), "more than 256 pages"),
        (text_font().encode("utf-16"), "UTF-16"),
        (text_font().replace("page id=0", "page id=1"), "no image for page 0"),
    ],
    ids=["version", "cut", "pages", "utf-16", "first-page"],
)
def test_a_font_that_cannot_be_read(desk, font, message):
    desk.write("font.fnt", font)
    assert message in desk.error(desk.scene(label("a")))


@pytest.mark.parametrize("own", ["", "char id=160 x=0 y=0 width=0 height=0 xadvance=30"])
def test_a_no_break_space_is_as_wide_as_a_space_and_holds_words_together(desk, own):
    desk.write("font.fnt", text_font(kerning=0, more=own))
    joined = desk.picture(desk.scene(label("a a\u00a0a", maxLineWidth=30)), "--strict")
    assert (joined == desk.picture(desk.scene(label("a\na a")))).all()


def particles(desk, image, embedded=None, **keys):
    values = dict(maxParticles=1, sourcePositionx=20, sourcePositiony=12, textureFileName=image)
    if embedded:
        values["textureImageData"] = base64.b64encode((desk / embedded).read_bytes()).decode()
    desk.write("fx/fx.plist", particle_plist(**values))
    return desk.scene({"type": "ParticleSystem", "file": "fx/fx.plist", **keys})


@pytest.mark.parametrize("keys, box", [({}, [16, 8, 24, 16]), ({"position": [0, 0]}, [0, 0, 4, 4])])
def test_a_position_replaces_the_source_position(desk, keys, box):
    assert covered(desk.picture(particles(desk, "dot.png", "r.png", **keys), "--frame", 90)) == box


def test_a_particle_image_is_beside_the_plist_then_embedded_then_in_its_folder(desk):
    def color(embedded):
        return tuple(desk.picture(particles(desk, "art/dot.png", embedded), "--frame", 90)[12, 20])

    assert "fx/dot.png" in desk.error(particles(desk, "art/dot.png"))
    desk.write("fx/art/dot.png", (desk / "b.png").read_bytes())
    assert color(None) == BLUE and "beside the plist" in desk.run("stats", "scene.json").stderr
    assert color("g.png") == GREEN
    shutil.copy(desk / "r.png", desk / "fx/dot.png")
    assert color("g.png") == RED


def test_a_damaged_embedded_image_matters_only_when_it_is_used(desk):
    desk.write("cut.gz", gzip.compress((desk / "g.png").read_bytes())[:-12])
    scene = particles(desk, "dot.png", "cut.gz")
    assert re.search(r"fx\.plist:\d+:\d+: .*the compressed data is damaged", desk.error(scene))
    shutil.copy(desk / "r.png", desk / "fx/dot.png")
    assert tuple(desk.picture(scene, "--frame", 90, "--strict")[12, 20]) == RED


@pytest.mark.parametrize(
    "key, number, cause",
    [
        ("blendFuncSource", 5, 'in "blendFuncSource", 5 is not a GL blend factor'),
        ("blendFuncDestination", 776, "can only be the source factor"),
    ],
)
def test_particles_with_a_blend_that_gl_refuses(desk, key, number, cause):
    desk.write("fx.plist", particle_plist(maxParticles=1, textureFileName="r.png", **{key: number}))
    assert cause in desk.error(desk.scene({"type": "ParticleSystem", "file": "fx.plist"}))


MATERIALS = "newmtl red\nmap_Kd -s 1 1 1 r.png\nnewmtl sky blue\nmap_Kd b.png\nnewmtl plain\nKd 1 0 0\n"


def model(desk, *materials, library="m.mtl", **keys):
    """A square of 8 x 8 for each material, side by side."""
    lines = [f"mtllib {library}", "vt 0.5 0.5"]
    for i, name in enumerate(materials):
        lines += [f"v {8 * i + x} {y} 0" for x, y in ((0, 0), (8, 0), (8, 8), (0, 8))]
        lines += [f"usemtl {name}"] * bool(name) + ["f -4/1 -3/1 -2/1 -1/1"]
    desk.write("m.obj", "\n".join(lines))
    return desk.scene({"type": "Sprite3D", "model": "m.obj", **keys})


def test_two_materials_with_one_texture(desk):
    counts = desk.stats(CASES / "obj-usemtl/scene.json", "--strict")
    assert (counts["drawCalls"], counts["textures"]) == (2, 1)


@pytest.mark.parametrize("materials", [MATERIALS, "\ufeff" + MATERIALS.replace("\n", " \r\n")], ids=["unix", "windows"])
def test_each_usemtl_is_a_mesh_with_its_texture(desk, materials):
    desk.write("m.mtl", materials)
    scene = model(desk, None, "sky blue", "red", "plain", "sky blue")
    assert [tuple(pixel) for pixel in desk.picture(scene)[4, 4:48:8]] == [RED, BLUE, RED, (255,) * 4, BLUE, BLACK]
    assert desk.stats(scene, "--strict")["drawCalls"] == 5


def test_an_image_replaces_the_materials(desk):
    scene = model(desk, "red", "plain", image="g.png")
    assert [tuple(pixel) for pixel in desk.picture(scene, "--strict")[4, 4:16:8]] == [GREEN, GREEN]


@pytest.mark.parametrize(
    "materials, message",
    [
        (None, 'no file "m.mtl"'),
        ("newmtl other", 'no material "red"'),
        ("newmtl red\nmap_Kd gone.png", '"gone.png" of material "red" is not drawn or counted: there is no such'),
        ("newmtl red\nmap_Kd m.obj", '"m.obj" of material "red" is not drawn or counted'),
    ],
)
def test_a_model_is_drawn_without_what_is_missing(desk, materials, message):
    if materials:
        desk.write("m.mtl", materials)
    assert message in desk.run("stats", model(desk, "red")).stderr
    assert desk.stats("scene.json")["drawCalls"] == 1


@pytest.mark.parametrize("library, image", [("../m.mtl", ""), ("m.mtl", "../r.png"), ("m.mtl", "../gone.png")])
def test_materials_stay_inside_the_asset_root(desk, library, image):
    desk.write("game/m.mtl", f"newmtl red\nmap_Kd {image}")
    for name in (model(desk, "red", library=library), "m.obj"):
        shutil.move(desk / name, desk / "game")
    assert "outside --asset-root" in desk.error("game/scene.json", "--asset-root", "game")


def test_too_many_materials(desk):
    desk.write("m.mtl", "newmtl red\n" * 10_001)
    assert "materials" in desk.error(model(desk, "red"))


@pytest.mark.parametrize("face", ["1 2 4", "1 2 0", "1 2 -4", "1/1 2/1 3/1"])
def test_a_face_with_a_vertex_that_is_not_there(desk, face):
    desk.write("m.obj", f"v 0 0 0\nv 1 0 0\nv 0 1 0\nf {face}")
    assert "a vertex that the model lacks" in desk.error(desk.scene({"type": "Sprite3D", "model": "m.obj"}))


@pytest.mark.parametrize("vertex", ["v 1e39 0 0\nvt 0 0", "v 0 0 0\nvt 0 -2e9"])
def test_a_model_with_too_large_a_number(desk, vertex):
    desk.write("m.obj", f"{vertex}\nv 1 0 0\nv 0 1 0\nf 1/1 2/1 3/1")
    message = desk.error(desk.scene({"type": "Sprite3D", "model": "m.obj"}))
    assert message.startswith('m.obj: error: over the limit "number size"')
