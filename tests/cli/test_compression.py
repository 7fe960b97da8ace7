"""A build compresses images for each platform."""

import json

import creator3_files as c3
import numpy as np
import pytest
from creator_files import fire, node, picture_of
from PIL import Image

PLAIN = 100 * 60 * 4


def change_meta(desk, name, **keys):
    desk.write(f"assets/{name}.meta", json.loads((desk / f"assets/{name}.meta").read_text()) | keys)


def compressed(preset):
    return {"compressSettings": {"useCompressTexture": True} | ({"presetId": preset} if preset else {})}


def write_preset(desk, options, config=None, **keys):
    formats = {group: {name: {"quality": 80} for name in names.split()} for group, names in options.items()}
    presets = {"userPreset": {"mine": {"options": formats, **keys}}, **(config or {})}
    desk.write("settings/v2/packages/builder.json", {"textureCompressConfig": presets})


def one_image(desk, preset="mine"):
    """It is 100 x 60."""
    c3.start_project(desk)
    Image.new("RGBA", (100, 60), "red").save(desk / "assets/r.png")
    change_meta(desk, "r.png", userData=compressed(preset))
    return c3.scene(desk, c3.node("r", c3.sprite()))


def three_images(desk):
    c3.start_project(desk)
    write_preset(desk, {"web": "astc_6x6 png", "miniGame": "webp"})
    for name in "rgb":
        change_meta(desk, f"{name}.png", userData=compressed("mine"))
    return c3.scene(desk, *(c3.node(name, c3.sprite(name), at=(8 * i, 0)) for i, name in enumerate("rgb")))


def bytes_on(desk, scene, platform):
    return desk.stats(scene, "--platform", platform, "--no-dynamic-atlas")["textureBytes"]


def test_a_compressed_image_stays_out_of_the_dynamic_atlas(desk):
    scene = three_images(desk)
    assert desk.stats(scene)["drawCalls"] == 3
    assert desk.stats(scene, "--platform", "minigame", "--dynamic-atlas")["drawCalls"] == 1
    assert np.array_equal(desk.picture(scene), desk.picture(scene, "--platform", "native"))


@pytest.mark.parametrize(
    "formats, expected",
    [
        ("astc_8x8", 13 * 8 * 16),
        ("astc_10x5", 10 * 12 * 16),
        ("png etc2_rgba astc_12x12", 9 * 5 * 16),
        ("jpg etc2_rgba", 25 * 15 * 16),
        ("etc1_rgb etc2_rgba", 25 * 15 * 8),
        ("pvrtc_4bits_rgba etc1_rgb_a", 25 * 32 * 8),
        ("pvrtc_4bits_rgb", 128 * 128 // 2),
        ("pvrtc_2bits_rgb_a", 128 * 128 // 4),
        ("pvrtc_4bits_rgb png", PLAIN),
        ("webp jpg png", PLAIN),
        ("", PLAIN),
    ],
)
def test_the_bytes_are_those_of_the_format_that_a_phone_takes(desk, formats, expected):
    scene = one_image(desk)
    write_preset(desk, {"miniGame": formats})
    assert bytes_on(desk, scene, "minigame") == expected
    assert bytes_on(desk, scene, "web") == PLAIN


def test_an_app_follows_android_and_else_ios(desk):
    scene = one_image(desk)
    write_preset(desk, {"android": "png", "ios": "astc_4x4"})
    assert bytes_on(desk, scene, "native") == PLAIN
    write_preset(desk, {"android": "", "ios": "pvrtc_4bits_rgba png"})
    assert bytes_on(desk, scene, "native") == 128 * 128 // 2


def test_overrides_and_custom_tools(desk):
    scene = one_image(desk)
    tools = {"customConfigs": {"tool": {"format": "etc2_rgb"}}}
    write_preset(desk, {"web": "tool", "miniGame": "png"}, tools, overwrite={"wechatgame": {"astc_4x4": {}}})
    assert [bytes_on(desk, scene, platform) for platform in ("web", "minigame")] == [25 * 15 * 8, 25 * 15 * 16]


@pytest.mark.parametrize("preset, rows", [(None, 15), ("default", 15), ("deleted", 15), ("transparent", 32)])
def test_the_editors_own_presets_are_in_no_file(desk, preset, rows):
    scene = one_image(desk, preset)
    assert bytes_on(desk, scene, "web") == bytes_on(desk, scene, "native") == 13 * 8 * 16
    assert bytes_on(desk, scene, "minigame") == 25 * rows * 8


def test_a_preset_that_is_not_ticked_does_nothing(desk):
    scene = one_image(desk)
    change_meta(desk, "r.png", userData={"compressSettings": {"useCompressTexture": False, "presetId": "default"}})
    assert bytes_on(desk, scene, "web") == PLAIN


def test_damaged_presets_get_a_warning(desk):
    scene = one_image(desk)
    desk.write("settings/v2/packages/builder.json", "{")
    assert "builder.json" in desk.run("stats", scene).stderr


def creator2_image(project, name, **keys):
    sizes = {"trimX": 0, "trimY": 0, "width": 100, "height": 60, "rawWidth": 100, "rawHeight": 60}
    frame = {"uuid": name, "rawTextureUuid": f"{name}-image", **sizes}
    project.write(f"assets/art/{name}.png.meta", {"uuid": f"{name}-image", "subMetas": {name: frame}, **keys})
    Image.new("RGBA", (100, 60), "red").save(project / f"assets/art/{name}.png")
    return node(name, picture_of(name))


def platform_settings(**groups):
    return {group: {"formats": [{"name": name} for name in names.split()]} for group, names in groups.items()}


def test_creator_2_has_the_formats_in_the_meta(project):
    settings = platform_settings(default="etc2", web="", android="etc1 png", minigame="png")
    scene = fire(project, *(creator2_image(project, name, platformSettings=settings) for name in "ab"))
    assert project.stats(scene)["drawCalls"] == 2
    sizes = [bytes_on(project, scene, platform) // 2 for platform in ("web", "native", "minigame")]
    assert sizes == [25 * 15 * 16, 25 * 32 * 8, PLAIN]


def test_packable_is_not_advised_for_a_compressed_image(project):
    for formats, is_advised in (("png", True), ("etc2", False)):
        keys = {"packable": False, "platformSettings": platform_settings(web=formats)}
        scene = fire(project, *(creator2_image(project, name, **keys) for name in "ab"))
        assert ("tick Packable" in project.run("explain", scene).stdout) == is_advised


def test_the_page_of_an_auto_atlas_follows_the_atlas_and_not_its_images(project):
    pictures = [creator2_image(project, name, platformSettings=platform_settings(default="etc2")) for name in "ab"]
    project.write("assets/art/ui.pac", {})
    keys = {"uuid": "ui", "packable": True, "powerOfTwo": True, "forceSquared": True}
    project.write("assets/art/ui.pac.meta", keys | {"platformSettings": platform_settings(web="astc_8x8")})
    scene = fire(project, *pictures)
    plain = bytes_on(project, scene, "native")
    assert plain in (128 * 128 * 4, 256 * 256 * 4)
    assert project.stats(scene)["textureBytes"] == plain // 16
    project.run("convert", scene, "-o", "copy.json")
    assert project.stats("copy.json")["textureBytes"] == plain // 16


def test_an_auto_atlas_of_creator_3_names_a_preset(desk):
    scene = three_images(desk)
    for meta in (desk / "assets").glob("*.png.meta"):
        meta.write_text(meta.read_text().replace('"width"', '"trimX": 0, "trimY": 0, "width"'))
    desk.write("assets/ui.pac", {})
    desk.write("assets/ui.pac.meta", {"uuid": "ui", "userData": {"filterUnused": False, **compressed("mine")}})
    (page,) = json.loads(desk.run("explain", scene, "--json").stdout)["textures"]
    assert (page["name"], page["compression"]) == ("assets/ui.pac", "astc_6x6")


def test_convert_keeps_the_compression(desk):
    scene = three_images(desk)
    desk.run("convert", scene, "-o", "copy.json")
    copy = desk.stats("copy.json")
    assert (copy["drawCalls"], copy["textureBytes"]) == (3, 3 * 4 * 16)
    assert "(8 x 8, astc_6x6)" in desk.run("explain", "copy.json").stdout
