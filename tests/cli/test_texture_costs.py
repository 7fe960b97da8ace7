"""These tests cover the list of textures, and limits on their bytes."""

import json

import pytest
from conftest import sprite
from PIL import Image


@pytest.fixture
def sky(desk):
    """Two sprites that overlap in it draw from three eighths of sky.png."""
    Image.new("RGBA", (256, 256), "blue").save(desk / "sky.png")
    return desk.scene(sprite(), sprite("sky.png", rect=[0, 0, 128, 128]), sprite("sky.png", rect=[64, 0, 128, 128]))


def test_explain_lists_the_largest_texture_first(desk, sky):
    table = "   256 KiB   38%  sky.png (256 x 256)\n     256 B  100%  r.png (8 x 8)\n"
    assert table in desk.run("explain", sky).stdout
    assert json.loads(desk.run("explain", sky, "--json").stdout)["textures"] == [
        {"name": "sky.png", "size": [256, 256], "bytes": 262144, "used": 0.375},
        {"name": "r.png", "size": [8, 8], "bytes": 256, "used": 1},
    ]


def test_the_page_lists_them(desk, sky, page):
    desk.run("explain", sky, "--html", "frame.html")
    page.open(desk / "frame.html")
    assert page.texts("#textures td") == ["256 KiB", "38%", "sky.png (256 x 256)", "256 B", "100%", "r.png (8 x 8)"]


def test_a_long_list_is_cut_unless_all_is_asked_for(desk):
    for i in range(12):
        Image.new("RGBA", (8, 8), "red").save(desk / f"{i}.png")
    scene = desk.scene(*(sprite(f"{i}.png") for i in range(12)))
    assert "512 B        2 more" in desk.run("explain", scene).stdout
    assert desk.run("explain", scene, "--all").stdout.count("(8 x 8)") == 12


@pytest.mark.parametrize(
    "limit, code",
    [("1MB", 0), ("262.4 kB", 0), ("262KB", 1), ("257KiB", 0), ("0.25MiB", 1), ("262400", 0)]
    + [(limit, 2) for limit in ("20 parsecs", "MB", "-1MB", "1.2.3MB", "")],
)
def test_limits_take_units(desk, sky, limit, code):
    desk.run("check", sky, f"--max-texture-bytes={limit}", code=code)
    desk.write("quadshot.json", {"scenes": [{"match": "**", "budget": {"textureBytes": limit}}]})
    desk.run("check", sky, code=code)


def test_only_bytes_have_units(desk):
    assert "a number" in desk.error(desk.scene(sprite(), budget={"drawCalls": "1KB"}))


def test_the_flag_says_when_it_loosens_a_budget(desk):
    done = desk.run("check", desk.scene(sprite(), budget={"textureBytes": 1}), "--max-texture-bytes", "1KB")
    assert "--max-texture-bytes 1000 loosens this budget of 1" in done.stdout + done.stderr


@pytest.mark.parametrize("slack, code", [("1KB", 0), ("100B", 1)])
def test_the_slack_of_a_baseline_takes_units(desk, slack, code):
    command = ("check", desk.scene(sprite()), "--baseline", "base.json")
    desk.run(*command, "--update")
    desk.write("base.json", json.loads((desk / "base.json").read_text()) | {"measures": {"textureBytes": slack}})
    desk.scene(sprite(), sprite("g.png"))
    desk.run(*command, code=code)
