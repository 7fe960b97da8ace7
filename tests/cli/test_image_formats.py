import base64
import gzip
import struct
import zlib

import numpy as np
import pytest
from conftest import GREEN, RED, covered, particle_plist, sprite
from image_files import (
    ETC1_BLOCK,
    ETC1_COLOR,
    astc,
    astc_block,
    ccz,
    cgbi,
    exif,
    ktx,
    pkm,
    png,
    png_of,
    png_rows,
    pvr2,
    pvr3,
    saved,
    tiff,
)
from PIL import Image, ImageOps

ART = Image.fromarray(np.random.default_rng(1).integers(1, 256, (6, 10, 4), dtype=np.uint8))
RGBA = ("rgba", 8, 8, 8, 8)
GREY = 128

# Each file comes with whether Cocos2d-x holds it premultiplied.
FILES = {
    "webp": (saved(ART, "WEBP", lossless=True), True),
    "tiff": (saved(ART, "TIFF"), True),
    "tiff-lzw": (saved(ART, "TIFF", compression="tiff_lzw"), True),
    "tga": (saved(ART, "TGA"), False),
    "tga-runs-from-the-top": (saved(ART, "TGA", compression="tga_rle", orientation=1), False),
    "cgbi": (cgbi(ART), True),
    "png-interlaced": (png(ART.size, zlib.compress(png_rows(ART, interlaced=True)), interlaced=True), True),
    "png-with-data-after-its-rows": (png(ART.size, zlib.compress(png_rows(ART) + bytes(500))), True),
    "png-with-a-wrong-checksum": (png(ART.size, zlib.compress(png_rows(ART))[:-4] + bytes(4)), True),
    "pvr2": (pvr2(0x12, ART.size, ART.tobytes()), False),
    "pvr3": (pvr3(RGBA, ART.size, ART.tobytes(), metadata=bytes(100)), False),
    "pvr.ccz": (ccz(pvr3(RGBA, ART.size, ART.tobytes())), False),
    "pvr.gz": (gzip.compress(pvr3(RGBA, ART.size, ART.tobytes())), False),
    "png.gz": (gzip.compress(saved(ART, "PNG")), True),
    "ktx": (ktx(0x8058, ART.size, ART.tobytes(), gl_type=0x1401, gl_format=0x1908), False),
}


def shown(desk, data, size, node=None, **keys):
    """Gives the colours that the image leaves on grey, top row first."""
    scene = desk.scene(sprite(desk.write("art", data), **(node or {})), clearColor="#808080", **keys)
    return desk.picture(scene)[size[1] - 1 :: -1, : size[0], :3].astype(int)


def over_grey(pixels):
    pixels = np.array(pixels, float)
    return GREY + (pixels[..., :3] - GREY) * pixels[..., 3:] / 255


@pytest.mark.parametrize("engine", ["cocos2d-x-3", "creator-2"])
@pytest.mark.parametrize("name", FILES)
def test_a_format_draws_and_blends_as_its_engine_has_it(desk, name, engine):
    data, is_premultiplied = FILES[name]
    assert abs(shown(desk, data, ART.size, engine=engine) - over_grey(ART)).max() <= 2
    # A sprite with another blend than the texture's own starts a new draw call.
    source = "ONE" if is_premultiplied and engine == "cocos2d-x-3" else "SRC_ALPHA"
    scene = desk.scene(sprite("art"), sprite("art", blend=[source, "ONE_MINUS_SRC_ALPHA"]), engine=engine)
    stats = desk.stats(scene, "--strict")
    assert (stats["drawCalls"], stats["textureBytes"]) == (1, 240)


@pytest.mark.parametrize(
    "mode, kind, options",
    [("RGB", "WEBP", {}), ("RGBA", "WEBP", {}), ("RGB", "TGA", {}), ("L", "TGA", {}), ("P", "TGA", {})]
    + [("RGB", "TIFF", {"compression": "packbits"}), ("L", "TIFF", {}), ("P", "TIFF", {})],
)
def test_other_modes_agree_with_pillow(desk, mode, kind, options):
    image = ART if mode == "RGBA" else ART.convert("RGB").convert(mode)
    picture = shown(desk, saved(image, kind, **options), ART.size)
    assert abs(picture - over_grey(Image.open(desk / "art").convert("RGBA"))).max() <= 2


@pytest.mark.parametrize(
    "old, new, pixel, color",
    [
        (0x10, ("rgba", 4, 4, 4, 4), struct.pack("<H", 0x18EA), (17, 136, 238, 170)),
        (0x11, ("rgba", 5, 5, 5, 1), struct.pack("<H", 0b11111_10000_00001_1), (255, 132, 8, 255)),
        (0x13, ("rgb", 5, 6, 5), struct.pack("<H", 0b00001_100000_11111), (8, 130, 255, 255)),
        (0x15, ("rgb", 8, 8, 8), bytes([1, 90, 200]), (1, 90, 200, 255)),
        (0x16, ("l", 8), bytes([40]), (40, 40, 40, 255)),
        (0x17, ("la", 8, 8), bytes([40, 200]), (40, 40, 40, 200)),
        (0x1A, ("bgra", 8, 8, 8, 8), bytes([1, 90, 200, 255]), (200, 90, 1, 255)),
        (0x1B, ("a", 8), bytes([200]), (0, 0, 0, 200)),
    ],
)
def test_the_pixel_formats_of_pvr(desk, old, new, pixel, color):
    for data in (pvr2(old, (3, 2), pixel * 6), pvr3(new, (3, 2), pixel * 6)):
        assert abs(shown(desk, data, (3, 2)) - over_grey(color)).max() <= 1
        assert desk.stats("scene.json")["textureBytes"] == 6 * len(pixel)


def test_a_pvr_that_says_it_is_premultiplied_is_not_multiplied_again(desk):
    data = pvr3(RGBA, ART.size, ART.convert("RGBa").tobytes(), flags=2)
    assert abs(shown(desk, data, ART.size) - over_grey(ART)).max() <= 2


@pytest.mark.parametrize(
    "data, color, size_on_gpu",
    [
        (pkm(0, (7, 6), ETC1_BLOCK * 4), ETC1_COLOR, 32),
        (pvr3(6, (7, 6), ETC1_BLOCK * 7, mipmaps=3), ETC1_COLOR, 48),
        (ktx(0x8D64, (7, 6), ETC1_BLOCK * 4, order=">"), ETC1_COLOR, 32),
        (astc((6, 6), (7, 6), astc_block((9, 99, 199, 255)) * 2), (9, 99, 199), 32),
        (pvr3(27, (7, 6), astc_block(RED) * 4), RED[:3], 64),
        (ktx(0x93B7, (7, 6), astc_block(GREEN)), GREEN[:3], 16),
    ],
    ids=["pkm", "etc1-pvr", "etc1-ktx", "astc", "astc-pvr", "astc-ktx"],
)
def test_etc1_and_astc_are_decoded(desk, data, color, size_on_gpu):
    assert (shown(desk, data, (7, 6)) == color).all()
    assert desk.stats("scene.json", "--strict")["textureBytes"] == size_on_gpu


@pytest.mark.parametrize(
    "data, name, size_on_gpu",
    [
        (ccz(pvr3(3, (32, 16), bytes(256))), "PVRTC", 256),
        (pvr2(0x18, (32, 16), bytes(160), extra_mipmaps=1), "PVRTC", 128 + 32),
        (pkm(3, (32, 16), bytes(512)), "ETC2", 512),
        (ktx(0x9274, (32, 16), bytes(256)), "ETC2", 256),
    ],
    ids=["pvr3", "pvr2", "pkm", "ktx"],
)
def test_other_compressions_count_exactly_and_draw_a_stand_in(desk, data, name, size_on_gpu):
    scene = desk.scene(sprite(desk.write("art", data)))
    assert desk.stats(scene)["textureBytes"] == size_on_gpu
    assert f'"art" is drawn as a chequerboard, as quadshot cannot decode {name}' in desk.run("stats", scene).stderr
    assert covered(desk.picture(scene)) == [0, 0, 32, 16]
    assert f"cannot decode {name}" in desk.run("diff", "art", "art", code=2).stderr


def test_a_golden_notices_a_change_behind_a_stand_in(desk):
    scene = desk.scene(sprite(desk.write("art.pvr", pvr3(3, (16, 16), bytes(128)))))
    desk.run("test", scene, "--update")
    desk.run("test", scene)
    desk.write("art.pvr", pvr3(3, (16, 16), bytes(127) + b"\1"))
    desk.run("test", scene, code=1)


@pytest.mark.parametrize("kind, orientation", [("JPEG", n) for n in range(1, 10)] + [("PNG", 6)])
def test_only_creator_heeds_the_exif_orientation(desk, kind, orientation):
    data = saved(ART.convert("RGB"), kind, exif=exif(orientation), quality=100, subsampling=0)
    stored = Image.open(desk / desk.write("photo", data))
    for engine, expected in (("creator-2", ImageOps.exif_transpose(stored)), ("cocos2d-x-3", stored)):
        assert abs(shown(desk, data, expected.size, engine=engine) - np.array(expected)).max() <= 3


def test_particles_with_an_embedded_tiff(desk):
    def emitted(kind):
        data = base64.b64encode(gzip.compress(saved(Image.new("RGBA", (8, 8), (0, 200, 0, 255)), kind))).decode()
        desk.write("fx.plist", particle_plist(maxParticles=9, textureImageData=data))
        scene = desk.scene({"type": "ParticleSystem", "file": "fx.plist", "position": [32, 32]})
        return desk.picture(scene, "--frame", 30)

    picture = emitted("TIFF")
    assert tuple(picture[32, 32]) == (0, 200, 0, 255) and (picture == emitted("PNG")).all()


def test_a_creator_prefab_with_a_webp(desk):
    image, frame = "11111111-1111-4111-8111-111111111111", "22222222-2222-4222-8222-222222222222"
    desk.write("project.json", {})
    desk.write("assets/w.webp", saved(Image.new("RGB", (4, 4), RED[:3]), "WEBP", lossless=True))
    layout = dict(trimX=0, trimY=0, width=4, height=4, rawWidth=4, rawHeight=4)
    frames = {"w": {"uuid": frame, "rawTextureUuid": image, **layout}}
    desk.write("assets/w.webp.meta", {"uuid": image, "type": "sprite", "subMetas": frames})
    objects = [
        {"__type__": "cc.Prefab", "data": {"__id__": 1}},
        {"__type__": "cc.Node", "_name": "n", "_components": [{"__id__": 2}]},
        {"__type__": "cc.Sprite", "node": {"__id__": 1}, "_spriteFrame": {"__uuid__": frame}},
    ]
    assert (desk.picture(desk.write("assets/a.prefab", objects)) == RED).all(2).sum() == 16


CUT = {
    "webp": saved(ART, "WEBP", lossless=True)[:80],
    "tga": saved(ART, "TGA")[:80],
    "tga-runs": saved(ART, "TGA", compression="tga_rle")[:80],
    "tiff": tiff(ART.size, b"wrong!"),
    "pvr": pvr3(RGBA, ART.size, bytes(8)),
    "pvr.ccz": ccz(pvr3(RGBA, ART.size, ART.tobytes()))[:-60],
}


@pytest.mark.parametrize("name", CUT)
def test_counting_reads_no_pixels_and_drawing_finds_the_damage(desk, name):
    assert desk.stats(desk.scene(sprite(desk.write("cut", CUT[name]))))["textureBytes"] == 240
    lines = desk.run("render", "scene.json", "-o", "x.png", code=2).stderr.splitlines()
    assert len(lines) == 1 and lines[0].startswith("cut: error:") and "damaged" in lines[0]


@pytest.mark.parametrize("find, cause", [(bytes.index, "header is damaged"), (bytes.rindex, "too many codes")])
def test_a_jpeg_whose_first_or_last_table_has_too_many_codes(desk, find, cause):
    data = saved(ART.convert("RGB"), "JPEG", progressive=True)
    counts = find(data, b"\xff\xc4") + 5
    scene = desk.scene(sprite(desk.write("art", data[:counts] + b"\xf0" * 16 + data[counts + 16 :])))
    message = desk.run("render", scene, "-o", "x.png", code=2).stderr
    assert message.startswith("art: error:") and cause in message


REFUSED = {
    "not a PNG, JPEG, WebP": b"GIF89a" + bytes(60),
    "header is damaged": pvr3(RGBA, (1, 1), b"")[:30],
    "image side": pvr3(RGBA, (2**32 - 1, 1), b""),
    "image pixels": astc((4, 4), (16000, 16000), b""),
    '"image side": 1048576': tiff((16, 16), b"xx", t322=2**20, t323=16),
    "more than 5 channels": tiff((16, 16), b"xx", t277=1000),
    "pixel format 0x63": pvr3(99, (4, 4), b""),
    "cube map": pvr3(RGBA, (4, 4), b"", faces=6),
    "encrypted": b"CCZp" + bytes(60),
    "version 1 of KTX": b"\xabKTX 20\xbb\r\n\x1a\n" + bytes(80),
    "animated WebP": saved(ART, "WEBP", save_all=True, append_images=[ImageOps.flip(ART)]),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_an_image_is_refused_with_its_name_and_the_cause(desk, cause):
    message = desk.error(desk.scene(sprite(desk.write("art", REFUSED[cause]))))
    assert message.startswith("art: error:") and cause in message


def test_a_packed_image_cannot_inflate_far_past_its_size(desk):
    scene = desk.scene(sprite(desk.write("art", ccz(pvr3(RGBA, (1, 1), bytes(65 << 20))))))
    assert "inflated bytes" in desk.run("render", scene, "-o", "x.png", code=2).stderr


def test_a_png_cannot_inflate_far_past_its_size(desk):
    scene = desk.scene(sprite(desk.write("art", png((1, 1), zlib.compress(bytes(65 << 20))))))
    assert desk.run("render", scene, "-o", "x.png", code=2).stderr.startswith("art: error:")


@pytest.mark.parametrize(("color_type", "channels"), [(2, 3), (3, 1), (6, 4)])
def test_each_png_filter_follows_each_other(desk, color_type, channels):
    random = np.random.default_rng(color_type)
    filters = [kind for first in range(5) for second in range(5) for kind in (first, second)]
    rows = zlib.compress(b"".join(bytes([kind]) + random.bytes(61 * channels) for kind in [4, *filters]))
    header = (b"IHDR", struct.pack(">IIBBBBB", 61, 51, 8, color_type, 0, 0, 0))
    palette = [(b"PLTE", random.bytes(768)), (b"tRNS", random.bytes(100))] if color_type == 3 else []
    desk.write("art.png", png_of(header, *palette, (b"IDAT", rows[:99]), (b"IDAT", rows[99:]), (b"IEND", b"")))
    Image.open(desk / "art.png").convert("RGBA").save(desk / "art.tga")
    pictures = [desk.picture(desk.scene(sprite(name), engine="creator-2")) for name in ("art.png", "art.tga")]
    assert np.array_equal(*pictures)


@pytest.mark.parametrize("backend", ["cpu", "egl"])
def test_a_large_image_is_painted_only_if_it_reaches_the_frame(desk, backend):
    desk.write("damaged.png", png((1024, 1024), b"no rows"))
    desk.write("large.png", saved(Image.new("RGB", (1024, 1024), "red"), "PNG"))
    scene = desk.scene(sprite("damaged.png", at=(64, 0)), sprite("large.png", at=(63, 0)))
    assert covered(desk.picture(scene, "--backend", backend)) == [63, 0, 64, 64]
    desk.run("explain", scene, "--html", "frame.html", "--backend", backend)


def test_a_stand_in_takes_the_steps_of_an_import(desk):
    name = "builtin:btn_normal"
    keys = {"engine": "creator-2", "size": [40, 40]}
    upright = desk.picture(desk.scene(sprite(name), **keys))
    assert np.array_equal(
        desk.picture(desk.scene(sprite(name), textures={name: {"flipY": True}}, **keys)), upright[::-1]
    )
