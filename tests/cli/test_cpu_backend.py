import json

import pytest
from conftest import ROOT, layer, sprite

CPU = ("--backend", "cpu")
HUD = ROOT / "tests/conformance/composite-hud.json"


@pytest.fixture
def no_gl(desk):
    for library in ("libEGL.so.1", "libOSMesa.so.8"):
        desk.write(f"broken/{library}", "")
    return {"LD_LIBRARY_PATH": str(desk / "broken")}


def shaded(desk, **keys):
    desk.borrow("grey.frag")
    return desk.scene(sprite(shader={"fragment": "grey.frag"}, **keys), sprite(at=(8, 0)))


def made_by(desk):
    return json.loads((desk / "golden/scene.stats.json").read_text())["renderer"]


@pytest.mark.parametrize("setting", ["LANES=1", "LANES=4", "THREADS=1", "THREADS=5"])
def test_threads_and_vector_width_change_no_byte(desk, setting):
    def png(env):
        return desk.run("render", HUD, "-o", "-", *CPU, env=env, text=False).stdout

    assert png(dict([f"QUADSHOT_CPU_{setting}".split("=")])) == png({})


@pytest.mark.parametrize("name", ["QUADSHOT_CPU_LANES", "QUADSHOT_CPU_THREADS"])
def test_a_setting_that_cannot_be_met_is_named(desk, name):
    assert f'{name} is "0"' in desk.run("render", HUD, "-o", "x.png", *CPU, env={name: "0"}, code=3).stderr


def test_a_shader_stays_on_cpu_in_every_command(desk):
    scene = shaded(desk)
    assert (desk.picture(scene, *CPU) == desk.picture(scene, "--backend", "egl")).all()
    for command in (["render", "-o", "x.png"], ["explain", "--verify"], ["test", "--update"]):
        assert desk.run(*command, scene, *CPU, "--strict").stderr == ""
    assert made_by(desk) == "quadshot cpu 2"


@pytest.mark.parametrize("flags", [(), CPU])
def test_a_shader_runs_with_no_gl(desk, no_gl, flags):
    red, green, blue, _ = desk.picture(shaded(desk), "--strict", *flags, env=no_gl)[0, 0]
    assert 0 < red == green == blue < 255


def test_a_level_for_a_warning_that_is_gone_is_ignored(desk):
    desk.write("quadshot.json", json.dumps({"warnings": {"drawn-with-gl": "error", "shader-not-run": "error"}}))
    assert desk.run("render", shaded(desk), "-o", "x.png", *CPU).stderr == ""


@pytest.mark.parametrize("command", ["gallery now", "explain now/scene.json", "compare before now"])
def test_what_stores_no_golden_is_drawn_by_cpu_unless_a_back_end_is_named(desk, command):
    desk.scene(layer("#f00"), name="before/scene.json")
    desk.scene(layer("#0f0"), name="now/scene.json")
    words = (*command.split(), "--html", "page.html")
    no_cpu = {"QUADSHOT_CPU_THREADS": "0"}
    desk.run(*words, env=no_cpu, code=3)
    desk.run(*words, "--backend", "auto", env=no_cpu)
    desk.write("quadshot.json", {"scenes": [{"match": "**", "backend": "egl"}]})
    desk.run(*words, env=no_cpu)


def test_a_golden_keeps_the_kind_of_back_end_that_made_it(desk, no_gl):
    scene = desk.scene(sprite())
    desk.run("test", scene, "--update", *CPU)
    assert made_by(desk) == "quadshot cpu 2"
    desk.run("test", scene, env=no_gl)
    desk.scene(sprite("g.png"))
    assert "another renderer" not in desk.run("test", scene, code=1).stdout
    desk.run("test", scene, "--update")
    assert made_by(desk) == "quadshot cpu 2"


def test_a_golden_from_gl_says_why_it_cannot_be_drawn_and_how_to_move_it(desk, no_gl):
    scene = desk.scene(sprite())
    desk.run("test", scene, "--update")
    for flags in ([], ["--update"]):
        said = desk.run("test", scene, *flags, env=no_gl, code=3).stdout
        assert "made with OpenGL, by llvmpipe" in said and "--backend cpu --update" in said
    desk.run("test", scene, *CPU, env=no_gl)
    assert made_by(desk).startswith("llvmpipe")
    desk.run("test", scene, *CPU, "--update", env=no_gl)
    assert made_by(desk) == "quadshot cpu 2"


def test_a_new_shader_fails_a_golden_from_cpu(desk):
    desk.run("test", desk.scene(sprite(), sprite("g.png", at=(8, 0))), "--update", *CPU)
    desk.borrow("grey.frag")
    desk.scene(sprite(shader={"fragment": "grey.frag"}), sprite("g.png", at=(8, 0)))
    assert "64 pixels differ" in desk.run("test", "scene.json", code=1).stdout
