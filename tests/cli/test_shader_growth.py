"""A short shader that would grow without bounds is refused before a compiler or a back end can hang on it."""

import pytest
from conftest import WHITE, sprite
from test_creator_effects import color_of, write_effect

MACROS, INLINING = "work of a shader's macros", "size of an inlined shader"
# Each gives M0, a step that doubles the one before, a use of the last one, and the limit that stops it.
DOUBLINGS = {
    "plain": ("#define M0 1.0", "#define M{n} (M{m} + M{m})", "M{n}", MACROS),
    "arguments": ("#define M0(x) (x + x)", "#define M{n}(x) M0(M{m}(x))", "M{n}(1.0)", MACROS),
    "pasted": ("#define M0 1.0", "#define M{n} (M ## {m} + M ## {m})", "M{n}", MACROS),
    "branches": (
        "#define M0 1.0",
        "#ifdef GL_ES\n#define M{n} (M{m} + M{m})\n#else\n#undef M{n}\n#define M{n} 1.0\n#endif",
        "M{n}",
        MACROS,
    ),
    "functions": (
        "float M0(float x) { return x; }",
        "float M{n}(float x) {{ return M{m}(x) + M{m}(x + 1.0); }}",
        "M{n}(1.0)",
        INLINING,
    ),
}


def doubling(kind, steps):
    first, step, use, _ = DOUBLINGS[kind]
    head = "\n".join([first, *(step.format(n=n, m=n - 1) for n in range(1, 31))])
    if kind == "functions":
        head = "\n".join(head.split("\n")[: steps + 1])
    return head, f"gl_FragColor = vec4({use.format(n=steps)});"


@pytest.mark.parametrize("kind", DOUBLINGS)
def test_an_effect_that_doubles_stops_at_a_limit(project, kind):
    head, body = doubling(kind, 30)
    error = project.run("render", write_effect(project, body, head), "-o", "out.png", code=2).stderr
    assert "fx.effect:" in error and f'over the limit "{DOUBLINGS[kind][3]}"' in error


@pytest.mark.parametrize("kind", ["plain", "arguments", "branches", "functions"])
def test_a_few_steps_are_drawn(project, kind):
    head, body = doubling(kind, 4)
    assert color_of(project, write_effect(project, body, head)) == WHITE


def test_a_very_long_sum_stops_at_a_limit(project):
    body = f"gl_FragColor = vec4({'+'.join(['v_uv0.x'] * 45_000)});"
    assert "length of a shader's statement" in project.error(write_effect(project, body))


def test_the_error_names_the_line_of_a_scene_s_shader(desk):
    head, body = doubling("plain", 30)
    desk.write("a.frag", f"{head}\n/* M30 */\nvoid main() {{ {body} }}")
    assert "a.frag:33:1: error" in desk.error(desk.scene(sprite(shader={"fragment": "a.frag"})))


@pytest.mark.parametrize(
    "text", ["#", "#define", "#define A(", "#define A(x) x ##\nA(", "#define A A A\nA", "#endif\n}"]
)
def test_a_broken_macro_is_an_error_with_no_back_end(desk, text):
    desk.write("a.frag", text)
    error = desk.run("stats", desk.scene(sprite(shader={"fragment": "a.frag"})), code=2).stderr
    assert error.startswith("a.frag:") and "does not compile" in error


NESTING, STATEMENT = "nesting of a shader", "length of a shader's statement"
CHAIN = "".join(f"void f{n + 1}() {{ f{n}(); }}" for n in range(5_000))
STRUCTS = "".join(f"struct S{n + 1} {{ S{n} a, b; }};" for n in range(40))
# Each has what comes before main, main's body, and the limit that stops it.
SHAPES = {
    "blocks": ("", "{;" * 20_000 + "}" * 20_000, NESTING),
    "loops": ("", "for (;;)" * 20_000 + ";", NESTING),
    "else": ("", "if (true) ; else " * 20_000 + ";", NESTING),
    "condition": (f"#if {'(' * 200_000}", "", STATEMENT),
    "hidden ends": ("", "gl_FragColor.x = 1.0" + ("+ 1.0" * 1_000 + "\n#if 0\n;\n#endif\n") * 50 + ";", STATEMENT),
    "calls": ("void f0() {}" + CHAIN, "", "calls in a shader"),
    "structs": ("struct S0 { float a; };" + STRUCTS, "S40 s;", "members of a shader's struct"),
    "statements": ("", "float x = CC_Time.x;" + "x = sin(x);" * 30_000, INLINING),
    "array": ("", "float a[1000000000]; a[0] = 1.0;", INLINING),
}


@pytest.mark.parametrize("kind", SHAPES)
def test_a_shader_of_an_extreme_shape_stops_at_a_limit(desk, kind):
    head, body, limit = SHAPES[kind]
    desk.write("a.frag", f"{head}\nvoid main() {{ {body} }}")
    assert f'over the limit "{limit}"' in desk.error(desk.scene(sprite(shader={"fragment": "a.frag"})))


@pytest.mark.parametrize("backend", ["cpu", "egl", "osmesa"])
@pytest.mark.parametrize("stage, result", [("vertex", "gl_Position"), ("fragment", "gl_FragColor")])
def test_a_loop_that_never_ends_stops_at_a_limit(desk, backend, stage, result):
    varyings = "varying vec4 v_fragmentColor; varying vec2 v_texCoord;"
    desk.write(
        "a.glsl", f"{varyings} void main() {{ float x = 0.0; while (x >= CC_Time.x) x += 1.0; {result} = vec4(x); }}"
    )
    scene = desk.scene(sprite(shader={stage: "a.glsl"}))
    error = desk.run("render", scene, "-o", "out.png", "--backend", backend, code=2).stderr
    assert error.startswith("a.glsl") and 'over the limit "rounds of a shader\'s loops"' in error


@pytest.mark.parametrize("backend", ["cpu", "egl"])
def test_a_loop_with_an_open_end_runs_to_its_end(desk, backend):
    loop = "float x = 0.0; while (x < rounds) x += 1.0;"
    desk.write("a.frag", f"uniform float rounds; void main() {{ {loop} gl_FragColor = vec4(x == rounds); }}")
    scene = desk.scene(sprite(shader={"fragment": "a.frag"}, uniforms={"rounds": 60_000}))
    assert tuple(desk.picture(scene, "--backend", backend)[4, 4]) == WHITE
