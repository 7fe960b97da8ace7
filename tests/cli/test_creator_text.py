"""These tests cover Creator's text, as a browser's canvas lays it out."""

import json
import re
import struct
import unicodedata

import creator3_files as c3
import numpy as np
import pytest
from conftest import ASSETS, ROOT, covered
from PIL import Image

# These scenes come with the pictures that Creator 3.8.8 drew of them.
ENGINE_TEXT = ROOT / "tests/data/engine-text"


def picture(desk, text, **keys):
    label = {"type": "CreatorLabel", "text": text, "fontSize": 20, "position": [0, 100], "anchorPoint": [0, 1], **keys}
    return desk.picture(desk.scene(label, size=[200, 100], engine="creator-2"))


def ink(image):
    left, bottom, right, top = covered(image)
    return image[bottom:top, left:right]


def test_a_number_after_hebrew_keeps_its_order_and_goes_to_the_left(desk):
    mixed, number = picture(desk, "שלב 12"), picture(desk, "12")
    width = covered(number)[2]
    assert (mixed[:, :width] == number[:, :width]).all() and covered(mixed)[2] > 2 * width


def test_words_in_a_right_to_left_script_run_from_the_right(desk):
    both, second = picture(desk, "אב גד"), picture(desk, "גד")
    width = covered(second)[2]
    assert (both[:, :width] == second[:, :width]).all()


def test_arabic_is_joined_after_latin_text(desk):
    alone = ink(picture(desk, "محمد", fontFamily="DejaVu Sans"))
    after = ink(picture(desk, "Lv: محمد", fontFamily="DejaVu Sans"))
    assert after[:, -alone.shape[1] + 2 : -2, 0].any(0).all()


@pytest.mark.parametrize(
    "text, lines",
    [
        ("你好你好你好你好。", "你好你好\n你好你\n好。"),
        ("aaa bbbb, c", "aaa \nbbbb, c"),
        ("aaaa-bbbbb", "aaaa-\nbbbbb"),
        ("aaaaaaaaaa", "aaaaaaa\naaa"),
        ("aaaaaaa   b", "aaaaaaa\nb"),
    ],
)
def test_lines_break_as_in_creator(desk, text, lines):
    box = {"overflow": "clamp", "contentSize": [82, 100]}
    assert np.array_equal(picture(desk, text, **box), picture(desk, lines, wrap=False, **box))


@pytest.mark.parametrize("generic, family", [("serif", "Liberation Serif"), ("Monospace", "Liberation Mono")])
def test_generic_families(desk, generic, family):
    expected = picture(desk, "iW", fontFamily=family)
    assert np.array_equal(picture(desk, "iW", fontFamily=generic), expected)
    assert desk.run("stats", "scene.json").stderr == "" and not np.array_equal(picture(desk, "iW"), expected)


def test_a_bold_that_the_font_lacks_grows_on_every_side(desk):
    desk.borrow("sans.ttf")
    plain, bold = (
        covered(picture(desk, "H", font="sans.ttf", fontSize=70, lineHeight=70, bold=each)) for each in (False, True)
    )
    assert np.sign(np.subtract(bold, plain)).tolist() == [-1, -1, 1, 1]


def test_a_symbol_font_shows_its_own_letters(desk):
    font = bytearray((ASSETS / "sans.ttf").read_bytes())
    (table,) = struct.unpack_from(">I", font, font.index(b"cmap") + 8)
    for record in range(struct.unpack_from(">H", font, table + 2)[0]):
        struct.pack_into(">HH", font, table + 4 + 8 * record, 3, 0)
    desk.borrow("sans.ttf")
    assert (
        picture(desk, "Wag", font=desk.write("symbol.ttf", bytes(font))) == picture(desk, "Wag", font="sans.ttf")
    ).all()


def strays(one, other):
    """Finds the pixels of one picture whose colour is nowhere within 2 pixels in the other."""
    padded = np.pad(other[..., :3], ((2, 2), (2, 2), (0, 0)), mode="edge")
    near = np.lib.stride_tricks.sliding_window_view(padded, (5, 5), axis=(0, 1))
    return ((one[..., :3] > near.max(axis=(3, 4)) + 80) | (one[..., :3] < near.min(axis=(3, 4)) - 80)).any(axis=2)


@pytest.mark.parametrize(
    "name, warning",
    [
        ("char-outline-spacing", None),
        ("char-sheet-full", "char-sheet-full"),
        ("label-over-2048", "label-too-large"),
        ("shadow-in-fixed-box", None),
        ("shadow-of-outline", None),
        ("shrink-line-height", None),
        ("wrap-cuts-words", None),
        ("wrap-keeps-words", "word-cut"),
    ],
)
def test_a_label_looks_as_creator_3_drew_it(desk, name, warning):
    scene = ENGINE_TEXT / f"assets/{name}.scene"
    expected = np.array(Image.open(ENGINE_TEXT / f"expected/{name}.png").convert("RGBA"))[::-1].astype(int)
    ours = desk.picture(scene).astype(int)
    assert ((strays(ours, expected) | strays(expected, ours)) & (expected[..., 3] > 0)).sum() <= 10
    named = re.findall(r"warning: .*\[(.*)\]$", desk.run("stats", scene).stderr, re.MULTILINE)
    assert set(named) == ({warning} if warning else set())


def label_size(desk, text, *flags, size=(8, 8), **fields):
    scene = c3.scene(c3.start_project(desk), c3.node("a", c3.part("Label", _string=text, **fields), size=size))
    nodes = json.loads(desk.run("tree", scene, "--json", *flags).stdout)["nodes"]
    return next(node["contentSize"] for node in nodes if node["path"].endswith("/a"))


def test_kerning_counts_when_a_line_is_wrapped(desk):
    text, font = "AVAVAV AVAVAV", {"_fontSize": 60, "_lineHeight": 60}
    width, height = label_size(desk, text, **font)
    assert round(width) == 452  # A browser does not kern the space with the A.
    assert label_size(desk, text, size=(479, 8), _overflow=3, **font)[1] == height
    assert label_size(desk, text, size=(440, 8), _overflow=3, **font)[1] == pytest.approx(height + 60)


def test_an_accent_that_is_a_character_of_its_own_joins_its_letter(desk):
    text = "Tiếng Việt, élève"
    assert np.array_equal(picture(desk, unicodedata.normalize("NFD", text)), picture(desk, text))
    assert "warning" not in desk.run("stats", "scene.json").stderr


@pytest.mark.parametrize("engine, cuts", [("creator-2", True), ("creator-3", False)])
def test_only_creator_3_keeps_vietnamese_words_whole(desk, engine, cuts):
    label = {
        "type": "CreatorLabel",
        "text": "aaaa aaệaaa",
        "fontSize": 20,
        "overflow": "clamp",
        "contentSize": [82, 60],
    }
    said = desk.run("stats", desk.scene(label, engine=engine)).stderr
    assert ('inside the word "aaệaaa" [word-cut]' in said) == cuts


@pytest.mark.parametrize("engine, width", [("creator-2", 44), ("creator-3", 50)])
def test_an_outline_widens_cached_letters_only_in_creator_3(desk, engine, width):
    label = {"type": "CreatorLabel", "text": "开始", "fontSize": 20, "cacheMode": "char", "outline": {"size": 2}}
    nodes = json.loads(desk.run("tree", desk.scene(label, engine=engine), "--json").stdout)["nodes"]
    assert nodes[-1]["contentSize"] == [width, 24]


@pytest.mark.parametrize(
    "font_size, frame, texture",
    [(20, 32, (40, 25)), (20, 64, (40, 25)), (20, 192, (120, 75)), (50, 192, (200, 126)), (100, 128, (400, 252))],
)
def test_creator_3_paints_at_the_frames_scale_and_convert_keeps_that(desk, font_size, frame, texture):
    label = c3.part("Label", _string="开始", _fontSize=font_size, _lineHeight=font_size)
    scene = c3.scene(c3.start_project(desk), c3.node("a", label))
    desk.run("convert", scene, "--size", f"{frame}x{frame}", "-o", "converted.json")
    for counted in (desk.stats(scene, "--size", f"{frame}x{frame}"), desk.stats("converted.json")):
        assert counted["textureBytes"] == texture[0] * texture[1] * 4


def saved_label(desk, version, **fields):
    scene = c3.scene(c3.start_project(desk), c3.node("a", c3.part("Label", _fontSize=20, _lineHeight=20, **fields)))
    desk.write("package.json", {"uuid": "project", "creator": {"version": version}})
    return scene


@pytest.mark.parametrize(("version", "growth"), [("3.7.4", 1), ("3.8.0", 4)])
def test_only_a_late_creator_3_paints_at_the_frames_scale(desk, version, growth):
    scene = saved_label(desk, version, _string="开始")
    doubled, plain = (desk.stats(scene, "--size", size)["textureBytes"] for size in ("128x128", "64x64"))
    assert doubled == growth * plain


def test_the_outline_casts_a_shadow_before_creator_3_8_3(desk):
    def width_of_shadow(scene):
        image = desk.picture(scene)
        return np.count_nonzero(((image[..., 1] > 128) & (image[..., 0] < 128)).any(axis=0))

    green, offset = {"r": 0, "g": 255, "b": 0, "a": 255}, {"x": 14, "y": 0}
    style = {"_enableOutline": True, "_outlineWidth": 3, "_enableShadow": True, "_shadowBlur": 0}
    fields = {"_string": "I", "_shadowColor": green, "_shadowOffset": offset, **style}
    of_letters = width_of_shadow(saved_label(desk, "3.8.3", **fields))
    early = saved_label(desk, "3.8.2", **fields)
    desk.run("convert", early, "-o", "converted.json")
    # The engine squeezes the canvas into the node, which halves the 6 pixels that the outline adds.
    assert width_of_shadow(early) == width_of_shadow("converted.json") == of_letters + 3


def test_creator_3_gives_up_scale_before_it_cuts_a_label_off(desk):
    label = {"type": "CreatorLabel", "text": "开" * 80, "fontSize": 20, "paintScale": 3}
    scene = desk.scene(label, engine="creator-3")
    assert "warning" not in desk.run("stats", scene).stderr and desk.stats(scene)["textureBytes"] == pytest.approx(
        2048 * 32 * 4, rel=0.001
    )


@pytest.mark.parametrize("style, advised", [({}, True), ({"_enableOutline": True}, True), ({"_isBold": True}, False)])
def test_char_is_not_advised_where_it_would_change_the_letters(desk, style, advised):
    labels = [c3.node(name, c3.part("Label", _string=name, _fontSize=10, **style)) for name in "abc"]
    said = desk.run("explain", c3.scene(c3.start_project(desk), *labels), "--platform", "minigame").stdout
    assert ("Cache Mode to CHAR" in said) == advised
