"""Creator's text, as a browser's canvas lays it out."""

import struct

import numpy as np
import pytest
from conftest import ASSETS, covered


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
