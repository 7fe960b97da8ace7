"""A comparison of pictures fails on what can be seen, and on nothing else."""

import pytest
from conftest import layer
from PIL import Image

MARK = (230, 0, 40)


def save(desk, name, size, color, changed=0):
    image = Image.new("RGBA", size, color)
    for x in range(changed):
        image.putpixel((x, 0), (1, 2, 3, 255))
    image.save(desk / name)
    return name


def test_colour_under_alpha_0_is_no_difference(desk):
    clear = save(desk, "clear.png", (4, 4), (0, 0, 0, 0))
    assert "transparent" in desk.run("diff", clear, save(desk, "tinted.png", (4, 4), (230, 9, 9, 0))).stdout
    faint = save(desk, "faint.png", (4, 4), (230, 9, 9, 1))
    assert "16 pixels differ, by up to 1 level" in desk.run("diff", clear, faint, code=1).stdout


def test_an_optimised_golden_passes(desk):
    scene = desk.scene(clearColor="#00000000")
    desk.run("test", scene, "--update")
    save(desk, "golden/scene.png", (64, 64), (255, 255, 255, 0))
    desk.run("test", scene)


def test_diff_draws_images_of_two_sizes(desk):
    wide, tall = save(desk, "wide.png", (6, 2), "white"), save(desk, "tall.png", (3, 5), "white", changed=1)
    assert "sizes differ" in desk.run("diff", wide, tall, "-o", "d.png", code=1).stdout
    picture = Image.open(desk / "d.png").convert("RGB")
    assert picture.size == (6, 5)
    unmarked = {(x, y) for x in range(6) for y in range(5) if picture.getpixel((x, y)) != MARK}
    assert unmarked == {(1, 0), (2, 0), (0, 1), (1, 1), (2, 1)}


@pytest.mark.parametrize(
    "allowed, code", [("0.57%", 0), ("0.569%", 1), ("57", 0), ("56", 1), ("101%", 2), ("-1%", 2), ("%", 2), ("0.5", 2)]
)
def test_max_pixels_may_be_a_percentage(desk, allowed, code):
    images = save(desk, "x.png", (100, 100), "white"), save(desk, "y.png", (100, 100), "white", changed=57)
    desk.run("diff", *images, f"--max-pixels={allowed}", code=code)


@pytest.mark.parametrize("allowed, code", [("1%", 0), ("0.9%", 1), ("1", 2), (0.5, 2)])
def test_a_scene_may_allow_a_percentage(desk, allowed, code):
    desk.run("test", desk.scene(layer()), "--update")
    save(desk, "golden/scene.png", (64, 64), "white", changed=40)
    desk.run("test", desk.scene(layer(), golden={"maxPixels": allowed}), code=code)
