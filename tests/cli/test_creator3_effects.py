"""These tests cover the rules of Creator 3's effects beyond the pictures in tests/references/creator3-effects."""

import json
import shutil

import numpy as np
import pytest
from conftest import BLUE, GREEN, RED, ROOT, WHITE
from conftest import sprite as shown
from creator3_files import node, part, scene, sprite, start_project
from creator_files import asset
from dump_files import Game, component
from skeleton_files import region, skeleton, skeleton_data

BLACK = (0, 0, 0, 255)
EFFECT = """CCEffect %{
  techniques:
  - passes:
    - vert: vs:place
      frag: fs:paint
      depthStencilState: { depthTest: false }
      rasterizerState: { cullMode: none }
      blendState: { targets: [ { blend: true, blendSrc: src_alpha, blendDst: one_minus_src_alpha } ] }
      PASS
}%
CCProgram vs %{
  precision highp float;
  #include <cc-global>
  in vec3 a_position;
  in vec2 a_texCoord;
  out vec2 uv;
  vec4 place () { uv = a_texCoord; return cc_matViewProj * vec4(a_position, 1); }
}%
CCProgram fs %{
  precision highp float;
  #include <builtin/internal/sprite-texture>
  in vec2 uv;
  HEAD
  vec4 paint () { return COLOR; }
}%
"""
INK = {"color": "ink", "head": "uniform U { vec4 ink; };", "keys": "properties: { ink: { value: [0, 1, 0, 1] } }"}


@pytest.fixture
def game(desk):
    return start_project(desk)


def add_effect(desk, color, head="", keys="", **saved):
    """Gives the field of a renderer that uses the effect."""
    desk.write("assets/fx/fx.effect", EFFECT.replace("PASS", keys).replace("HEAD", head).replace("COLOR", color))
    desk.write("assets/fx/fx.effect.meta", {"uuid": "fx"})
    desk.write("assets/fx.mtl", {"_effectAsset": asset("fx"), **saved})
    desk.write("assets/fx.mtl.meta", {"uuid": "material"})
    return {"_customMaterial": asset("material")}


def one_sprite(desk, *arguments, **parts):
    return scene(desk, node("a", sprite(**add_effect(desk, *arguments, **parts))))


def color_of(desk, file, *flags):
    return tuple(desk.picture(file, "--strict", "--no-dynamic-atlas", *flags)[4, 4])


@pytest.mark.parametrize(
    ("color", "parts"),
    [
        ("vec4(0, ON, 0, 1)", {"head": "#if NEVER\n#pragma define ON 1.0\n#endif"}),
        ("vec4(0, N - 2, 0, 1)", {"head": "#pragma define N range([3, 5])"}),
        ("GO(1.0)", {"head": "vec4 made (float g) { return vec4(0, g, 0, 1); }\n#pragma define GO(g) \\\n made(g)"}),
        ("vec4(0, 1, 0, 1)", {"head": "float unused (float x) { return nonsense(x); }"}),
        ("vec4(0, saturate(PI), 0, 1)", {"head": "#include <common>\n#include <common/common-define>"}),
        ("vec4(0, N, 0, 1)", {"head": "#if N\n#endif", "keys": "embeddedMacros: { N: true }", "_defines": [{"N": 0}]}),
        (
            "vec4(textureSize, 0, step(0.5, 1.0))",
            {"head": "uniform U { vec2 textureSize; };", "_props": [{"textureSize": {"x": 0, "y": 1}}]},
        ),
        ("ink", {"head": "uniform U { vec4 ink; };", "keys": "properties: { ink: { value:[0, 1, 0, 1] } }#no space"}),
        ("list[1]", {"head": "uniform U { vec4 list[2]; };", "keys": "properties: { list: { value: [0, 1, 0, 1] } }"}),
        (
            "list[1]",
            {"head": "uniform U { vec4 list[2]; };", "_props": [{"list": [{"x": 1}, {"y": 1, "w": 1}]}]},
        ),
        ("texture(other, uv)", {"head": "uniform sampler2D other;", "_props": [{"other": asset("g@6c48a")}]}),
        ("vec4(1)", {"_states": [{"blendState": {"targets": [{"blendColorMask": 2}]}}]}),
    ],
)
def test_it_draws_green_and_convert_keeps_that(game, color, parts):
    file = one_sprite(game, color, **parts)
    assert color_of(game, file) == GREEN
    game.run("convert", file, "-o", "converted.json")
    assert color_of(game, "converted.json") == GREEN


@pytest.mark.parametrize("name", ["effect-values", "effect-inputs", "effect-states"])
def test_convert_keeps_the_references(desk, name):
    shutil.copytree(ROOT / "tests/references/creator3-effects/probes", desk / "game")
    file = f"game/assets/{name}.scene"
    desk.run("convert", file, "-o", "converted.json")
    assert np.array_equal(desk.picture("converted.json"), desk.picture(file))
    assert desk.stats("converted.json")["drawCalls"] == desk.stats(file)["drawCalls"]


@pytest.mark.parametrize(("file", "name"), [("fx/lib/ink", '"./lib/ink"'), ("chunks/ink", "<ink>")])
def test_a_chunk_is_found_beside_the_effect_or_in_the_projects_folder(game, file, name):
    game.write(f"assets/{file}.chunk", "const vec4 ink = vec4(0, 0, 1, 1); // blue")
    assert color_of(game, one_sprite(game, "ink", f"#include {name}")) == BLUE


@pytest.mark.parametrize(("defines", "calls"), [({}, 1), ({"TWICE": True}, 2)])
def test_a_macro_switches_a_pass_on(game, defines, calls):
    second = "\n    - { vert: 'vs:place', frag: 'fs:paint', switch: TWICE, propertyIndex: 0 }"
    assert game.stats(one_sprite(game, "vec4(1)", keys=second, _defines=[defines]))["drawCalls"] == calls


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"head": "#include <nowhere>"}, ["fx.effect:23:1", '"nowhere"', "[custom-effect]"]),
        ({"keys": "\n    - { vert: vs, frag: fs, rasterizerState: { cullMode: both } }"}, ["fx.effect:10:", '"both"']),
        ({"head": "float broken = ;"}, ["fx.effect:23:", "[broken-shader]"]),
    ],
)
def test_a_fault_is_named_at_its_line_and_the_sprite_is_drawn(game, parts, words):
    file = one_sprite(game, "vec4(1)", **parts)
    said = game.run("stats", file).stderr
    assert all(word in said for word in words), said
    assert tuple(game.picture(file)[4, 4]) == RED


def test_a_label_and_a_particle_system_run_it(game):
    material = add_effect(game, **INK)
    assert color_of(game, scene(game, node("a", part("Label", _string="I", _lineHeight=40, **material)))) == GREEN
    fields = {"_custom": True, "_spriteFrame": asset("r@f9941"), "startSize": 30, "speed": 0, "life": 9}
    still = {"startSizeVar": 0, "endSize": 30, "speedVar": 0, "tangentialAccel": 0}
    assert color_of(game, scene(game, node("a", part("ParticleSystem2D", **fields, **still, **material)))) == GREEN


def test_a_graphics_runs_it(game):
    file = scene(game, node("a", part("Graphics", **add_effect(game, **INK))))
    mesh = {"shapes": [{"fill": [0, 0, 20, 0, 0, 20], "color": "#fff"}]}
    state = game.write("a.state.json", {"open": file, "steps": [{"node": "/Canvas/a", "Graphics.mesh": mesh}]})
    assert color_of(game, state) == GREEN
    game.run("convert", state, "-o", "converted.json")
    assert color_of(game, "converted.json") == GREEN


def test_a_skeletons_slot_sets_the_blend_factors_of_its_effect(game):
    add_effect(game, **INK)
    data = skeleton_data(region())
    data["slots"][0]["blend"] = "additive"
    hero = skeleton(game, data, effect={"file": "assets/fx/fx.effect", "creator": 3}, position=[4, 4])
    assert color_of(game, game.scene(hero, engine="creator-3", clearColor="#ff00ff")) == WHITE


@pytest.mark.parametrize(
    ("color", "head", "warns"),
    [
        ("vec4(uv, 0, 1)", "", True),
        ("texture(cc_spriteTexture, uv + 0.1)", "", True),
        ("texture(other, uv)", "uniform sampler2D other;", True),
        ("texture(cc_spriteTexture, uv).bgra", "", False),
        ("CCSampleWithAlphaSeparated(cc_spriteTexture, uv)", "#include <embedded-alpha>", False),
    ],
)
def test_an_atlas_that_spoils_the_coordinates_is_named(game, color, head, warns):
    file = one_sprite(game, color, head)
    said = game.run("stats", file, "--dynamic-atlas").stderr
    assert ("[packed-effect]" in said and '"r.png"' in said and '"fx.mtl"' in said) == warns
    assert ("if a script turns the dynamic atlas off, pass --no-dynamic-atlas" in said) == warns
    assert "[packed-effect]" not in game.run("stats", file, "--no-dynamic-atlas").stderr


def test_an_effect_of_the_editor_is_not_called_missing(game):
    file = one_sprite(game, "vec4(1)", _effectAsset=asset("d1346436-ac96-4271-b863-1f4fdead95b0"))
    assert "comes with the editor, and quadshot has no copy of it [custom-effect]" in game.run("stats", file).stderr


@pytest.mark.parametrize("active", [True, False])
def test_no_advice_packs_an_image_that_an_effect_draws(game, active):
    plain = [node(name, sprite(name[0])) for name in ("r1", "g1", "b1", "r2", "g2", "b2")]
    shaded = node("shaded", sprite(**add_effect(game, "vec4(uv, 0, 1)")), _active=active)
    file = scene(game, *plain, shaded)
    said = str(json.loads(game.run("explain", file, "--json", "--no-dynamic-atlas").stdout)["advice"])
    assert "g.png" in said and "r.png" not in said
    assert ("turn on the dynamic atlas" in said) != active


def record(desk, live, expected, key="material", **facts):
    """Records a sprite whose material has these live values, and gives the steps."""
    game = Game(desk, one_sprite(desk, **INK))
    component(game["Canvas/a"], "Sprite")["_customMaterial"] = asset(key)
    material = {"uuid": "material", "technique": 0, "passes": [live], **facts}
    return game.record(1, shown(expected), materials={key: material})["steps"]


def test_a_recording_keeps_only_the_values_that_a_script_has_changed(game):
    assert record(game, {"defines": {"OFF": False}, "uniforms": {"ink": [0, 1, 0, 1]}}, "g.png") == []
    [step] = record(game, {"defines": {"ON": True}, "uniforms": {"ink": [0, 0, 1, 1]}}, "b.png")
    assert step["Sprite.material"]["passes"] == [{"defines": {"ON": True}, "uniforms": {"ink": [0, 0, 1, 1]}}]


def test_a_recording_keeps_a_material_that_a_script_made_of_an_effect(game):
    [step] = record(game, {"uniforms": {"ink": [0, 0, 1, 1]}}, "b.png", "made:1", uuid="fx", isCopy=True)
    assert step["Sprite.material"]["file"].endswith("fx.effect")


def test_a_state_sets_macros_and_images(game):
    head = "uniform sampler2D other;\n#if ON\n#endif"
    file = one_sprite(game, "texture(other, uv) * vec4(ON, ON, ON, 1)", head)
    assert tuple(game.picture(file)[4, 4]) == BLACK
    material = {"file": "assets/fx.mtl", "passes": [{"defines": {"ON": True}, "images": {"other": {"image": "b.png"}}}]}
    steps = [{"node": "/Canvas/a", "Sprite.material": material}]
    assert color_of(game, game.write("a.state.json", {"open": file, "steps": steps})) == BLUE
