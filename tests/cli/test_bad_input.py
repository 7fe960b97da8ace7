import base64
import json
import os
import re
import resource
import struct
import zlib

import pytest
from conftest import ASSETS, ROOT, SANITIZED, sprite


def cap_memory():
    if not SANITIZED:  # the sanitizer reserves terabytes of address space
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


def png_claiming(width, height):
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0) + bytes(8) + b"IDAT"


def nested(depth):
    return '{"size": [8, 8], "root": ' + '{"children": [' * depth + json.dumps(sprite()) + "]}" * depth + "}"


def test_a_diagnostic_has_file_line_column_node_and_suggestion(desk):
    desk.borrow("game.plist", "game.png")
    desk.write(
        "hud.json",
        """{"size": [8, 8], "atlases": ["game.plist"], "root": {"children": [{"name": "hud", "children": [
  {"type": "Sprite", "name": "coin", "frame": "con.png"}]}]}}""",
    )
    expected = 'hud.json:2:47: error: /hud/coin: no frame "con.png" in game.plist; did you mean "coin.png"?\n'
    assert desk.error("hud.json") == expected


def test_an_unknown_key_is_a_warning_and_under_strict_an_error(desk):
    scene = desk.scene(sprite(postion=[1, 1]))
    assert (
        'warning: /Sprite: unknown key "postion" in Sprite; did you mean "position"?' in desk.run("stats", scene).stderr
    )
    desk.run("render", scene, "-o", "x.png", "--strict", code=2)
    assert not (desk / "x.png").exists()


def test_a_duplicate_key_is_a_warning(desk):
    desk.write("scene.json", '{"size": [8, 8], "size": [9, 9], "root": {}}')
    assert "scene.json:1:18: warning" in desk.run("stats", "scene.json").stderr


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "end of input"),
        ('{"size": [8, 8], "root": {}}\0x', "NUL"),
        ('{"size": [8, 8], "root": {"rotation": 1e999}}', "1e999"),
        ('{"size": [8, 8], "root": {"rotation": NaN}}', "1:39"),
        ('{"size": [8, 8], "root": {"scale": 1e30}}', "number size"),
        ('\ufeff{"size": [8, 8], "root": {"name": "金币", x}}', ":1:41:"),
        ('\ufeff{"size": [8, 8], "root": {"name": "金币", "scale": ""}}', ":1:50:"),
        ('{"size": [-8, 8], "root": {}}', '"size"'),
        ('{"size": [8, 8], "root": {"contentSize": [-1, 1]}}', '"contentSize"'),
        ('{"size": [8, 8]}', '"root"'),
        ('{"version": 2, "size": [8, 8], "root": {}}', "newer quadshot"),
        ('{"size": [8, 8], "root": {"type": "sprite"}}', 'did you mean "Sprite"'),
        ('{"size": [8, 8], "root": {}}'.encode("utf-16"), "UTF-16"),
        (
            {"size": [8, 8], "templates": {"a": {"template": "b"}, "b": {"template": "a"}}, "root": {"template": "a"}},
            "a -> b -> a",
        ),
        (
            '{"size": [8, 8], "templates": {"a": {"children": [{"template": "a"}]}}, "root": {"template": "a"}}',
            "a -> a",
        ),
    ],
)
def test_a_bad_scene_names_its_cause(desk, text, cause):
    error = desk.error(desk.write("bad.json", text))
    assert error.startswith("bad.json") and cause in error and error.count("\n") == 1


def test_a_file_name_that_is_not_utf8(desk):
    name = desk.scene(sprite(), name=os.fsdecode(b"caf\xe9.json"))
    assert json.loads(desk.run("stats", name, "--json").stdout)["scene"] == "caf\ufffd.json"


def test_a_thousand_levels_and_a_million_nodes_work(desk):
    assert desk.stats(desk.write("deep.json", nested(1000)))["nodes"] == 1001
    assert desk.stats(desk.scene({"repeat": {"count": 999_999}}))["nodes"] == 1_000_000


def test_no_time_repeated_for_ever_ends(desk):
    instant = {"type": "MoveBy", "duration": 0, "position": [0, 0]}
    actions = [{"type": "RepeatForever", "action": inner} for inner in (instant, {"type": "Show"})]
    assert desk.stats(desk.scene(sprite(actions=actions)), "--frame", 100)["drawCalls"] == 1


def doubling_templates(desk):
    templates = {f"t{i}": {"children": [{"template": f"t{i + 1}"}] * 2} for i in range(60)} | {"t60": {}}
    return desk.scene({"template": "t0"}, templates=templates)


def many_large_images(desk):
    return desk.scene(*(sprite(desk.write(f"{i}.png", png_claiming(8000, 8000))) for i in range(5)))


def inflating_map(desk):
    data = base64.b64encode(zlib.compress(bytes(80 << 20))).decode()
    layer = f'<layer name="a" width="2" height="2"><data encoding="base64" compression="zlib">{data}</data></layer>'
    desk.write(
        "map.tmx", f'<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">{layer}</map>'
    )
    return desk.scene({"type": "TileMap", "file": "map.tmx"})


def effect_with_aliases(desk):
    keys, uses = (", ".join(f"k{i}: {value}" for i in range(2000)) for value in ("1", "*m"))
    passes = f"[{{vert: a, frag: a, properties: {{{uses}}}}}]"
    desk.write("a.effect", f"CCEffect %{{\nm: &m {{{keys}}}\ntechniques: [{{passes: {passes}}}]\n}}%")
    return desk.scene(sprite(effect={"file": "a.effect"}))


def huge_file(desk):
    os.truncate(desk / desk.scene(), 1 << 31)
    return "scene.json"


PAST_LIMITS = {
    "file bytes": huge_file,
    "JSON nesting": lambda desk: desk.write("scene.json", "[" * 100_000),
    "tree depth": lambda desk: desk.write("scene.json", nested(1550)),
    "nodes": doubling_templates,
    "image side": lambda desk: desk.scene(sprite(desk.write("big.png", png_claiming(23_171, 23_171)))),
    "image pixels": lambda desk: desk.scene(size=[16_000, 16_000]),
    "texture bytes": many_large_images,
    "inflated bytes": inflating_map,
    "effect bytes": effect_with_aliases,
    "particles": lambda desk: desk.scene(
        {"type": "ParticleSystem", "file": str(ASSETS / "fountain.plist"), "repeat": {"count": 20_000}}
    ),
    "glyphs in a label": lambda desk: desk.scene(
        {"type": "Label", "font": str(ASSETS / "font.fnt"), "text": "a" * 200_000}
    ),
    "vertices": lambda desk: desk.scene(sprite(capInsets=[1, 1, 2, 2], repeat={"count": 500_000})),
    "tiles": lambda desk: desk.scene(sprite(tiled=True, contentSize=[1e6, 1e6])),
    "frames": lambda desk: desk.scene(golden={"frames": "0:2000000"}),
    "cameras": lambda desk: desk.scene({"type": "Camera", "repeat": {"count": 33}}),
    "action steps": lambda desk: desk.scene(
        {"actions": [{"type": "Repeat", "times": 10**9, "action": {"type": "Show"}}]}
    ),
}


@pytest.mark.parametrize("limit", PAST_LIMITS)
def test_past_a_limit_the_answer_names_it(desk, limit):
    assert f'"{limit}"' in desk.run("stats", PAST_LIMITS[limit](desk), code=2, preexec_fn=cap_memory).stderr


def test_a_long_step_counts_towards_the_limit_of_particles(desk):
    spray = {"type": "CreatorParticles", "image": "r.png", "totalParticles": 10**9, "emissionRate": 400_000}
    desk.stats(desk.scene(spray))
    assert '"particles"' in desk.error(desk.scene(spray, fps=0.001))


def test_the_docs_list_every_limit():
    page = (ROOT / "docs/limits.md").read_text()
    limits = re.findall(r'Limit \w+\{"(.+)", (.+)\};', (ROOT / "core/base/limits.h").read_text())
    assert len(limits) > 20
    for name, expression in limits:
        maximum = eval(expression.replace("'", ""))
        assert f"| {name} | {maximum:,} " in page


@pytest.mark.parametrize("name, kind", [("/dev/zero", "a device"), ("pipe", "a pipe"), (".", "a folder")])
def test_only_ordinary_files_are_read(desk, name, kind):
    os.mkfifo(desk / "pipe")
    assert kind in desk.error(name)
    assert kind in desk.error(desk.scene(sprite(name)))


@pytest.mark.parametrize("name", ["../r.png", "link.png", "up/r.png", "../missing.png"])
def test_asset_root_keeps_files_out(desk, name):
    scene = desk.scene(sprite(name), name="project/scene.json")
    (desk / "project/link.png").symlink_to("../r.png")
    (desk / "project/up").symlink_to("..")
    assert "outside --asset-root" in desk.error(scene, "--asset-root", "project")
    assert "outside" not in desk.run("stats", scene, "--asset-root", ".", code=2 if "missing" in name else 0).stderr


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["rendr", "scene.json"], 'did you mean "render"'),
        (["stats", "scene.json", "--jsno"], 'did you mean "--json"'),
        (["stats", "scene.json", "--size", "10"], "such as 1280x720"),
        (["stats", "scene.json", "--frames", "5:5"], "range of frames"),
        (["stats", "scene.json", "--frame", "-1"], "--frame"),
        (["stats", "scene.json", "--batching", "optimised"], 'did you mean "optimized"'),
        (["stats", "scene.json", "--layered", "/Sprit"], 'did you mean "Sprite"'),
        (["render", "scene.json"], "--output is required"),
        (["render", "scene.json", "-o", "scene.json"], "overwritten"),
        (["render", "scene.json", "-o", "a.png", "--frames", "0:2"], "%04d"),
        (["test", ".", "--shard", "0/2"], "counts from 1"),
        (["check", ".", "--update"], "--baseline"),
    ],
)
def test_bad_usage(desk, arguments, cause):
    desk.scene(sprite())
    assert cause in desk.run(*arguments, code=2).stderr
