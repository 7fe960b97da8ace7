"""These tests cover the effects of Creator 2. The references hold those that the editor has compiled."""

import json
import shutil

import numpy as np
import pytest
from conftest import BLUE, GREEN, RED, ROOT, WHITE
from creator_files import asset, component, fire, node, picture_of

PROBES = ROOT / "tests/references/creator2/probes"
EFFECT = """// A comment with }% in it.
CCEffect %{
  techniques:
  - passes:
    - vert: vs:place
      frag: fs
      blendState: { targets: [ { blend: true }, ] }  # a comment
      properties: {
        PROPERTIES
      }
}%
CCProgram vs %{
  #include <cc-global>
  #include <cc-local>
  in vec3 a_position;
  in vec2 a_uv0;
  out vec2 v_uv0;
  vec4 place () {
    v_uv0 = a_uv0;
    return cc_matViewProj * cc_matWorld * vec4(a_position, 1);
  }
}%
CCProgram fs %{
  in vec2 v_uv0;
  HEAD
  void main () {
    BODY
  }
}%
"""


def write_effect(project, body, head="", properties="", props=None, defines=None):
    project.write(
        "assets/fx.effect", EFFECT.replace("PROPERTIES", properties).replace("HEAD", head).replace("BODY", body)
    )
    project.write("assets/fx.effect.meta", {"uuid": "fx"})
    values = {"0": {"props": props or {}, "defines": defines or {}}}
    project.write("assets/fx.mtl", {"_effectAsset": asset("fx"), "_techniqueData": values})
    project.write("assets/fx.mtl.meta", {"uuid": "material"})
    return fire(project, node("a", picture_of(_materials=[asset("material")])))


def color_of(project, scene, *flags):
    return tuple(project.picture(scene, "--strict", "--no-dynamic-atlas", *flags)[32, 29])


@pytest.mark.parametrize("name", ["effect-batching", "effect-states"])
def test_the_source_draws_as_the_compiled_shaders_do(desk, name):
    shutil.copytree(PROBES, desk / "game")
    scene = f"game/assets/{name}.fire"
    compiled = desk.picture(scene, "--frame", 45), desk.stats(scene)["drawCalls"]
    for meta in (desk / "game/assets/fx").glob("*.effect.meta"):
        meta.write_text(json.dumps({"uuid": json.loads(meta.read_text())["uuid"]}))
    assert np.array_equal(desk.picture(scene, "--frame", 45), compiled[0])
    assert desk.stats(scene)["drawCalls"] == compiled[1]


@pytest.mark.parametrize(
    "color, parts",
    [
        (
            RED,
            {
                "head": "#include <texture>\n#include <alpha-test>\n#include <output>\n#include <common>\n"
                "#if USE_TEXTURE\nuniform sampler2D texture;\n#endif",
                "body": "vec4 o = vec4(saturate(PI)); CCTexture(texture, v_uv0, o); ALPHA_TEST(o);"
                "gl_FragColor = CCFragOutput(o);",
            },
        ),
        (
            BLUE,
            {
                "head": "uniform Values\n{\n  vec4 values;\n};",
                "body": "gl_FragColor = values;",
                "properties": "blue: { value: 0, target: values.z }, alpha: { value: 1, target: values.w },",
                "props": {"blue": 1},
            },
        ),
        (
            GREEN,
            {
                "head": "uniform sampler2D other;",
                "body": "gl_FragColor = texture(other, vec2(0.9));",
                "props": {"other": asset("tile-image")},
            },
        ),
        (
            WHITE,
            {
                "body": "gl_FragColor = vec4(0);\n#pragma for i in range(0, COUNT)\n"
                "#if ON && !OFF && !defined(ABSENT)\n"
                "gl_FragColor[{i}] = 1.0;\n#endif\n#pragma endFor",
                "defines": {"ON": True, "COUNT": 4},
            },
        ),
        (
            GREEN,
            {
                "head": "uniform Values { vec3 tint; };\nvec4 early = vec4(tint, 1);\n"
                "#if OFF\nfloat absent = tint.x;\n#endif",
                "body": "gl_FragColor = early;",
                "props": {"tint": {"__type__": "cc.Color", "r": 0, "g": 255, "b": 0, "a": 9}},
            },
        ),
    ],
    ids=["includes", "targets", "texture", "loop", "global"],
)
def test_an_effect_is_run_from_its_source_and_survives_convert(project, color, parts):
    scene = write_effect(project, **parts)
    assert color_of(project, scene) == color
    project.run("convert", scene, "-o", "copy.json")
    assert color_of(project, "copy.json") == color


def test_an_effect_includes_a_file_of_the_project(project):
    project.write("assets/lib/blue.inc", "vec4 blue () { return vec4(0, 0, 1, 1); } // why\r\n")
    assert color_of(project, write_effect(project, "gl_FragColor = blue();", '#include "./lib/blue"')) == BLUE


def test_time_moves_in_a_range_as_in_a_frame_alone(project):
    scene = write_effect(project, "gl_FragColor = vec4(cc_time.z / 3.0, 0, 0, 1);", "#include <cc-global>")
    project.run("render", scene, "--frames", "0:4", "-o", "range/%d.png")
    assert color_of(project, scene, "--frame", 3) == RED
    assert (project / "out.png").read_bytes() == (project / "range/3.png").read_bytes()


@pytest.mark.parametrize("is_compiled", [False, True])
def test_a_shader_that_does_not_compile_is_a_warning_at_its_line(project, is_compiled):
    scene = write_effect(project, "gl_FragColor = nothing;", "#include <alpha-test>")
    if is_compiled:
        stages = {
            "vert": "void main () { gl_Position = vec4(0); }",
            "frag": "void main () {\ngl_FragColor = nothing;\n}",
        }
        project.write("assets/fx.effect.meta", {"uuid": "fx", "compiledShaders": [{"glsl1": stages}]})
    said = project.run("render", scene, "-o", "out.png").stderr
    assert "fx.effect:27:" in said and "nothing" in said and "[broken-shader]" in said
    assert tuple(project.picture(scene)[32, 29]) == RED
    project.run("render", scene, "-o", "out.png", "--strict", code=2)


@pytest.mark.parametrize(
    "old, new, words",
    [
        ("{ blend: true }", "{ blend: true, blendSrc: two }", "fx.effect:7:"),
        ("frag: fs", "frag: [fs", "not valid YAML"),
        ("frag: fs", "frag: other", 'no CCProgram "other"'),
        ("<cc-local>", "<nowhere>", "fx.effect:14:1"),
    ],
)
def test_an_effect_that_cannot_be_read_is_a_warning(project, old, new, words):
    scene = write_effect(project, "gl_FragColor = vec4(1);")
    project.write("assets/fx.effect", (project / "assets/fx.effect").read_text().replace(old, new))
    said = project.run("stats", scene).stderr
    assert words in said and "[custom-effect]" in said
    assert tuple(project.picture(scene)[32, 29]) == RED


def test_a_loop_past_the_limit_is_refused(project):
    scene = write_effect(project, "\n#pragma for i in range(0, 2000000000)\n;\n#pragma endFor")
    assert "effect bytes" in project.error(scene)


def test_a_label_takes_an_effect_and_the_views_can_show_it(project):
    write_effect(project, "gl_FragColor = vec4(0, 0, 1, 1);")
    scene = fire(project, node("a", component("Label", _string="a", _materials=[asset("material")])))
    assert tuple(project.picture(scene)[32, 32]) == BLUE
    for view in ("overdraw", "batches"):
        assert "broken-shader" not in project.run("render", scene, "-o", "out.png", "--view", view).stderr


def test_explain_says_what_differs_between_materials(desk):
    said = desk.run("explain", PROBES / "assets/effect-batching.fire", "--no-dynamic-atlas").stdout
    assert "the material's values change" in said and "wash.effect (INVERT)" in said


def two_layers(desk, first, second):
    """Makes a small green sprite and then a large blue one, each with that state."""

    def shaded(name, color, state, **keys):
        desk.write(
            name, EFFECT.replace("PROPERTIES", "").replace("HEAD", "").replace("BODY", f"gl_FragColor = {color};")
        )
        text = (
            (desk / name).read_text().replace("      frag: fs\n", f"      frag: fs\n      depthStencilState: {state}\n")
        )
        return {"type": "Sprite", "image": "r.png", "effect": {"file": desk.write(name, text)}, **keys}

    small = shaded("a.effect", "vec4(0, 1, 0, 1)", first, position=[32, 32])
    large = shaded("b.effect", "vec4(0, 0, 1, 1)", second, position=[32, 32], scale=4)
    return desk.scene(small, large, engine="creator-2", clearColor="#ff0000")


MARKS = "{ stencilTest: true, stencilRef: 0x3, stencilZPassOp: replace }"


@pytest.mark.parametrize("backend", ["egl", "cpu"])
@pytest.mark.parametrize(
    "first, second, inside, beside",
    [
        ("{ depthTest: true, depthWrite: true }", "{ depthTest: true, depthFunc: greater }", GREEN, RED),
        ("{ depthTest: true }", "{ depthTest: true }", BLUE, BLUE),
        ("{ depthWrite: true }", "{ depthTest: true, depthFunc: never }", GREEN, RED),
        (MARKS, "{ stencilTest: true, stencilRef: 3, stencilFunc: equal }", BLUE, RED),
        (MARKS, "{ stencilTest: true, stencilRefFront: 3, stencilFuncFront: notequal }", GREEN, BLUE),
    ],
)
def test_a_pass_has_its_depth_and_stencil_state(desk, backend, first, second, inside, beside):
    picture = desk.picture(two_layers(desk, first, second), "--strict", "--backend", backend)
    assert (tuple(picture[32, 32]), tuple(picture[32, 20])) == (inside, beside)
