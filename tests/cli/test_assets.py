import base64
import gzip
import struct
import zlib

import numpy as np
import pytest
from conftest import BLUE, GREEN, RED, covered, particle_plist, sprite
from PIL import Image


def plist_sheet(image, **frames):
    def entry(name, rect, offset, source, rotated):
        return f"""<key>{name}</key><dict><key>frame</key><string>{rect}</string>
<key>offset</key><string>{offset}</string><key>rotated</key><{str(rotated).lower()}/>
<key>sourceSize</key><string>{source}</string></dict>"""

    entries = "".join(entry(name, *frame) for name, frame in frames.items())
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict><key>frames</key><dict>{entries}</dict>
<key>metadata</key><dict><key>format</key><integer>2</integer><key>textureFileName</key><string>{image}</string></dict>
</dict></plist>"""


def tileset(image, first=1):
    return f'<tileset firstgid="{first}" name="t" tilewidth="8" tileheight="8"><image source="{image}"/></tileset>'


def tile_map(tilesets, *layers, attributes='orientation="orthogonal"'):
    body = "".join(f'<layer name="l{i}" width="8" height="1">{data}</layer>' for i, data in enumerate(layers))
    return f'<map {attributes} width="8" height="1" tilewidth="8" tileheight="8">\n{tilesets}\n{body}</map>'


def tile_data(gids, encoding):
    raw = struct.pack("<8I", *gids)
    if encoding == "csv":
        return f'<data encoding="csv">\n{",".join(map(str, gids))}\n</data>'
    stored_as_zstd = b"\x28\xb5\x2f\xfd\x20\x20\x01\x01\x00" + raw
    packed = {"": raw, "zlib": zlib.compress(raw), "gzip": gzip.compress(raw), "zstd": stored_as_zstd}[encoding]
    return f'<data encoding="base64" compression="{encoding}">\n {base64.b64encode(packed).decode()}\n</data>'


def noise(width, height):
    return Image.fromarray(np.random.default_rng(1).integers(1, 256, (height, width, 3), dtype=np.uint8))


def frame(name, **keys):
    return {"type": "Sprite", "frame": name, "anchorPoint": [0, 0], **keys}


MAP = {"type": "TileMap", "file": "map.tmx"}
FONT = """info face="Two Words" size=8\r
common lineHeight=8 pages=2\r
page id=0 file="r.png"\r
page id=1 file="b.png"\r
char id=97 x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8 page=0\r
char id=65633 x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8 page=1\r
"""


@pytest.mark.parametrize("encoding", ["csv", "", "zlib", "gzip", "zstd"])
def test_tiles_with_all_eight_flips(desk, encoding):
    tile = np.array(noise(8, 8))
    noise(8, 8).save(desk / "tile.png")
    desk.write("map.tmx", tile_map(tileset("tile.png"), tile_data([1 | bits << 29 for bits in range(8)], encoding)))
    picture = desk.picture(desk.scene(MAP))[7::-1, :, :3]
    for bits in range(8):
        expected = tile.transpose(1, 0, 2) if bits & 1 else tile
        assert (
            picture[:, 8 * bits : 8 * bits + 8] == expected[:: -1 if bits & 2 else 1, :: -1 if bits & 4 else 1]
        ).all()


def test_an_external_tileset_two_encodings_and_two_tilesets_in_a_layer(desk):
    desk.write("sets/blue.tsx", tileset("../b.png"))
    sets = tileset("r.png") + '<tileset firstgid="2" source="sets/blue.tsx"/>' + tileset("g.png", 3)
    desk.write("map.tmx", tile_map(sets, tile_data([1, 2] + [0] * 6, "csv"), tile_data([0, 0, 3] + [0] * 5, "zlib")))
    assert [tuple(pixel) for pixel in desk.picture(desk.scene(MAP))[4, 4:24:8]] == [RED, BLUE, GREEN]
    assert "tileset" in desk.run("stats", "scene.json").stderr


def test_a_map_that_cannot_be_drawn_is_refused_by_name(desk):
    desk.write("map.tmx", tile_map(tileset("r.png"), attributes='orientation="oblique"'))
    assert "oblique" in desk.error(desk.scene(MAP))


@pytest.mark.parametrize("flip, box", [(False, [5, 8, 39, 42]), (True, [61, 8, 95, 42])])
def test_a_trimmed_frame(desk, flip, box):
    noise(34, 34).save(desk / "sheet.png")
    desk.write("sheet.plist", plist_sheet("sheet.png", a=("{ {0, 0}, {34, 34} }", "{ -28.0, 0 }", "{100, 50}", False)))
    assert covered(desk.picture(desk.scene(frame("a", flipX=flip), size=[100, 50], atlases=["sheet.plist"]))) == box


def test_a_half_pixel_offset(desk):
    desk.write("sheet.plist", plist_sheet("r.png", a=("{{0,0},{7,7}}", "{0.5,-0.5}", "{10,10}", False)))
    assert covered(desk.picture(desk.scene(frame("a"), atlases=["sheet.plist"]))) == [2, 1, 9, 8]


@pytest.mark.parametrize("keys", [{}, {"capInsets": [2, 3, 5, 4], "contentSize": [22, 30], "filter": "nearest"}])
@pytest.mark.parametrize("form", ["plist", "hash", "array"])
def test_a_rotated_frame_equals_its_upright_twin(desk, keys, form):
    noise(12, 10).save(desk / "upright.png")
    noise(12, 10).rotate(-90, expand=True).save(desk / "turned.png")
    entry = {"frame": {"x": 0, "y": 0, "w": 12, "h": 10}, "rotated": True}
    if form == "plist":
        sheet = desk.write("sheet.plist", plist_sheet("turned.png", a=("{{0,0},{12,10}}", "{0,0}", "{12,10}", True)))
    else:
        frames = {"a": entry} if form == "hash" else [{"filename": "a", **entry}]
        sheet = desk.write("sheet.json", {"frames": frames, "meta": {"image": "turned.png"}})
    turned = desk.picture(desk.scene(frame("a", **keys), atlases=[sheet]))
    assert (turned == desk.picture(desk.scene(sprite("upright.png", **keys)))).all()


def test_a_bitmap_font_with_two_pages_and_a_glyph_past_16_bits(desk):
    desk.write("font.fnt", FONT)
    scene = desk.scene({"type": "Label", "font": "font.fnt", "text": "a\U00010061?", "anchorPoint": [0, 0]})
    assert [tuple(pixel) for pixel in desk.picture(scene)[4, 4:16:8]] == [RED, BLUE]
    assert "U+003F" in desk.run("stats", scene).stderr


def test_chinese_wraps_by_character(desk):
    font = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"
    label = {
        "type": "Label",
        "font": font,
        "fontSize": 16,
        "text": "你好世界你好",
        "maxLineWidth": 36,
        "anchorPoint": [0, 0],
    }
    _, bottom, right, top = covered(desk.picture(desk.scene(label)))
    assert 24 < right <= 36 and 48 < top - bottom < 64


def test_particles_in_radius_mode_with_an_embedded_texture(desk):
    data = base64.b64encode(gzip.compress((desk / "g.png").read_bytes())).decode()
    ring = dict(emitterType=1, maxParticles=200, angleVariance=180, maxRadius=20, minRadius=20, startParticleSize=4)
    desk.write("ring.plist", particle_plist(**ring, blendFuncDestination=0, textureImageData=data))
    picture = desk.picture(
        desk.scene({"type": "ParticleSystem", "file": "ring.plist", "position": [32, 32]}), "--frame", 59
    )
    assert covered(picture) == [10, 10, 54, 54] and not picture[22:42, 22:42, :3].any()


@pytest.mark.parametrize("file", ["scène 1.json", "sheet.plist", "font.fnt", "map.tmx", "quadshot.json"])
def test_files_as_windows_saves_them(desk, file):
    desk.write("art é/r.png", (desk / "r.png").read_bytes())
    desk.write("sheet.plist", plist_sheet("art é\\r.png", a=("{{0,0},{8,8}}", "{0,0}", "{8,8}", False)))
    desk.write("font.fnt", FONT.replace("\r", ""))
    desk.write("map.tmx", tile_map(tileset("g.png"), tile_data([1] * 8, "csv")))
    desk.write("quadshot.json", {"scenes": [{"match": ".\\scène*", "batching": "off"}]})
    label = {"type": "Label", "font": "font.fnt", "text": "a", "position": [30, 30]}
    scene = desk.scene(
        MAP, frame("a"), sprite("art é\\r.png", (9, 9)), label, name="scène 1.json", atlases=["sheet.plist"]
    )
    clean = desk.stats(scene), desk.picture(scene).tobytes()
    assert clean[0]["drawCalls"] == 4
    text = (desk / file).read_text()
    comment = "// a note\n" if file.endswith(".json") else ""
    desk.write(file, "\ufeff" + (comment + text + "\n\n").replace("\n", " \r\n"))
    assert (desk.stats(scene, "--strict"), desk.picture(scene).tobytes()) == clean


def test_a_name_in_the_wrong_case_gets_its_near_match(desk):
    desk.write("hero.png", (desk / "r.png").read_bytes())
    assert 'did you mean "hero.png"' in desk.error(desk.scene(sprite("Hero.PNG")))


def test_counting_reads_only_an_images_header(desk):
    whole = (desk / "r.png").read_bytes()
    desk.write("cut.png", whole[: whole.index(b"IDAT") + 6])
    assert desk.stats(desk.scene(sprite("cut.png")))["textureBytes"] == 256
    assert "cut.png: error: the image is damaged" in desk.run("render", "scene.json", "-o", "x.png", code=2).stderr
