"""These tests cover devices, safe areas, and the warning for what they cut off."""

import json
import shutil
import tempfile

import creator3_files as c3
import creator_files as c2
import pytest
from conftest import covered, layer
from creator3_files import node, part, sprite

FILLS = 45
LEFT = 8


@pytest.fixture
def game(desk):
    """Its design is 64 x 64, and a frame of another shape keeps that height."""
    c3.start_project(desk)
    return design(desk, 64, 64)


def design(desk, width, height):
    fit = {"width": width, "height": height, "fitWidth": False, "fitHeight": True}
    desk.write("settings/v2/packages/project.json", {"general": {"designResolution": fit}})
    return desk


def widget(flags=FILLS, **fields):
    return part("Widget", _alignFlags=flags, **fields)


def screen(desk, *children):
    """The children are placed from the centre of a Canvas that follows the frame."""
    lens = part("Camera", _projection=0, _far=2000, _visibility=c3.UI_LAYER, _color={"r": 0, "g": 0, "b": 0})
    canvas = node("Canvas", part("Canvas", _cameraComponent="#Camera"), widget(), node("Camera", lens), *children)
    canvas["_components"][0]["_anchorPoint"] = {"x": 0.5, "y": 0.5}
    return desk.write("assets/main.scene", c2.flatten(part("SceneAsset", scene=part("Scene", _children=[canvas]))))


def safe(*parts, **fields):
    return node("safe", widget(), part("SafeArea", **fields), *parts)


def cases(desk, *flags):
    return json.loads(desk.run("check", "assets", "--max-draw-calls", 99, "--json", *flags).stdout)["cases"]


def off_screen(desk, *flags):
    warnings = [each for case in cases(desk, *flags) for each in case["warnings"] if each["name"] == "off-screen"]
    return sorted(each["node"].split("/")[-1] for each in warnings)


def button(name, *parts, **fields):
    return node(name, part("Button"), sprite(), *parts, **fields)


def test_a_safe_area_keeps_its_insets_in_pixels_of_the_frame(game):
    scene = screen(game, safe(sprite()))
    assert covered(game.picture(scene)) == [0, 0, 64, 64]
    assert covered(game.picture(scene, "--safe-area", "2,4,6,8")) == [8, 6, 60, 62]
    assert covered(game.picture(scene, "--safe-area", "2,4,6,8", "--size", "256x128")) == [8, 6, 252, 126]
    game.write("quadshot.json", {"scenes": [{"match": "**", "safeArea": [2, 4, 6, 8]}]})
    assert covered(game.picture(scene)) == [8, 6, 60, 62]


def test_a_symmetric_safe_area_takes_the_larger_inset_at_both_ends(game):
    scene = screen(game, safe(sprite(), _symmetric=True))
    assert covered(game.picture(scene, "--safe-area", "2,4,6,8", "--size", "128x64")) == [8, 6, 120, 62]
    assert covered(game.picture(scene, "--safe-area", "2,4,6,8", "--size", "64x128")) == [8, 6, 60, 122]


def test_a_safe_area_fills_its_parent_and_moves_only_children_with_a_widget(game):
    panel = node("panel", safe(sprite()), size=(16, 16))
    assert covered(game.picture(screen(game, panel))) == [32, 32, 48, 48]
    for parts, left in ((), 0), ((widget(LEFT),), 8):
        scene = screen(game, safe(node("child", sprite(), *parts)))
        assert covered(game.picture(scene, "--safe-area", "0,0,0,8"))[0] == left


def test_a_safe_area_of_creator_2(project):
    area = c2.node("safe", c2.component("Widget"), c2.component("SafeArea"), c2.picture_of())
    assert c2.box(project, area) == [0, 0, 64, 64]
    assert c2.box(project, area, flags=("--safe-area", "2,4,6,8")) == [8, 6, 60, 62]


@pytest.mark.parametrize("size, expected", [((64, 32), [10, 4, 94, 48]), ((32, 64), [4, 6, 48, 90])])
@pytest.mark.parametrize(
    "own", [{"size": [50, 100], "safeArea": [10, 2, 6, 4]}, {"size": "100x50", "safeArea": [2, 6, 4, 10]}]
)
def test_a_device_is_turned_to_the_game(game, size, expected, own):
    design(game, *size).write("quadshot.json", {"devices": {"own": own}})
    assert covered(game.picture(screen(game, safe(sprite())), "--device", "own")) == expected


def test_the_phone_is_turned_for_any_kind_of_scene(game):
    def size_of(scene):
        return json.loads(game.run("stats", scene, "--json", "--device", "phone").stdout)["size"]

    assert size_of(screen(design(game, 64, 32))) == [2160, 1200]
    assert size_of(game.write("state.json", {"open": "assets/main.scene", "size": [20, 20]})) == [2160, 1200]
    assert size_of(game.scene(layer(), size=[32, 64])) == [1200, 2160]


def test_devices_make_cases_beside_sizes(game):
    screen(game, button("ok"))
    game.write("quadshot.json", {"scenes": [{"match": "**", "sizes": ["32x32"], "devices": ["phone", "notch"]}]})

    def suffixes(*flags):
        return [case["name"].removeprefix("assets/main.scene") for case in cases(game, *flags)]

    assert suffixes() == ["@32x32", "@device=notch", "@device=phone"]
    assert suffixes("--device", "tablet") == ["@device=tablet"]
    assert suffixes("--size", "32x32") == ["@32x32"]


def test_each_device_has_its_golden(game):
    screen(game, button("ok"))
    devices = {"a": {"size": [40, 80]}, "b": {"size": [50, 80]}}
    for listed in ["a", "b"], ["a"]:
        game.write("quadshot.json", {"devices": devices, "scenes": [{"match": "**", "devices": listed}]})
        game.run("test", "assets", "--update", "--prune")
        goldens = sorted(file.name for file in (game / "golden").rglob("*.png"))
        assert goldens == [f"main.scene@device={name}.png" for name in listed]


@pytest.mark.parametrize(
    "flags, settings, message",
    [
        (("--device", "fone"), {}, 'no device "fone"'),
        (("--device", "phone", "--size", "9x9"), {}, "excludes"),
        (("--safe-area", "1,2,3"), {}, "is not four insets"),
        (("--safe-area", "40,0,40,0"), {}, "leave nothing of the 64 x 64 frame"),
        ((), {"scenes": [{"match": "**", "devices": ["fone"]}]}, "fone"),
        ((), {"scenes": [{"match": "**", "safeArea": [1]}]}, "[top, right, bottom, left]"),
        ((), {"devices": {"own": {}}}, "size"),
    ],
)
def test_a_bad_device_is_refused(game, flags, settings, message):
    game.write("quadshot.json", settings)
    assert message in game.error(screen(game), *flags)


def test_controls_and_texts_that_a_narrow_screen_cuts_off(game):
    def text(name, **fields):
        return node(name, part("Label", _string="ab", _fontSize=8, _lineHeight=8), **fields)

    screen(
        game,
        button("pay", text("caption"), at=(20, 0)),
        text("title", at=(-30, 0)),
        button("kept", widget(LEFT), at=(-30, 10)),
        button("outside", at=(28, 0)),
        button("hidden", at=(20, 0), _active=False),
        button("backdrop", at=(-32, -32), size=(64, 64)),
        node("picture", sprite(), at=(20, 0)),
        node("window", part("Mask"), button("masked", at=(20, 0))),
        node("list", part("ScrollView", _content="#rows"), node("rows", button("row", at=(20, 0)))),
    )
    assert off_screen(game, "--size", "32x64") == ["pay", "title"]
    assert off_screen(game) == off_screen(game, "--size", "128x64") == []


@pytest.mark.parametrize(("transition", "named"), [(0, "close"), (3, "panel")])
def test_a_panel_that_only_stops_touches_does_not_speak_for_its_controls(game, transition, named):
    controls = node("row", button("close", at=(20, 0)), button("ok"))
    screen(game, node("panel", part("Button", _transition=transition), controls, size=(30, 20)))
    assert off_screen(game, "--size", "32x64") == [named]


def test_a_control_under_an_inset(game):
    screen(game, button("back", widget(LEFT)), safe(button("menu", widget(LEFT))))
    assert off_screen(game, "--safe-area", "0,0,0,6") == ["back"]
    assert (
        "past the safe area by 6 pixels at the left"
        in game.run("stats", "assets/main.scene", "--safe-area", "0,0,0,6").stderr
    )


def test_a_control_that_creator_2_cuts_off(project):
    scene = c2.fire(project, c2.node("pay", c2.component("Button"), c2.picture_of(), at=(24, 0)))
    assert (
        "past the screen by 12 pixels at the right [off-screen]"
        in project.run("stats", scene, "--size", "32x64").stderr
    )


def test_gallery_and_compare_have_a_case_for_each_device(game):
    screen(game, button("ok"))
    devices = {"a": {"size": [40, 80]}, "b": {"size": [50, 80]}}
    game.write("quadshot.json", {"devices": devices, "scenes": [{"match": "**", "devices": ["a", "b"]}]})
    game.run("gallery", "assets", "--html", "page.html")
    assert all(f"--device {name}" in (game / "page.html").read_text() for name in devices)
    with tempfile.TemporaryDirectory() as earlier:
        shutil.copytree(game.folder, earlier, dirs_exist_ok=True)
        screen(game, button("ok", at=(4, 4)))
        compared = json.loads(game.run("compare", earlier, "--json").stdout)["cases"]
    assert [case["name"] for case in compared] == [f"assets/main.scene@device={name}" for name in devices]
