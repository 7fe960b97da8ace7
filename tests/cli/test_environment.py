import os
import pty
import re
import resource
import subprocess

import pytest
from conftest import BINARY, RED, ROOT, sprite

NO_EGL_DRIVER = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent.json"}
HUD = ROOT / "tests/conformance/composite-hud.json"


def without(desk, *libraries):
    """An environment in which these libraries fail to load."""
    for library in libraries:
        desk.write(f"broken/{library}", "")
    return {"LD_LIBRARY_PATH": str(desk / "broken")}


def test_with_no_egl_driver_osmesa_draws(desk):
    assert tuple(desk.picture(desk.scene(sprite()), env=NO_EGL_DRIVER)[0, 0]) == RED
    assert "auto uses osmesa" in desk.run("doctor", env=NO_EGL_DRIVER).stdout


def test_with_no_osmesa_the_software_egl_device_draws(desk):
    report = desk.run("doctor", env=without(desk, "libOSMesa.so.8")).stdout
    assert report.startswith("egl: works: llvmpipe") and "auto uses egl" in report


def test_with_no_gl_our_own_rasteriser_draws_and_doctor_says_what_was_tried(desk):
    scene, env = desk.scene(sprite()), without(desk, "libEGL.so.1", "libOSMesa.so.8")
    assert tuple(desk.picture(scene, env=env)[0, 0]) == RED
    report = desk.run("doctor", env=env).stdout
    assert "egl: " in report and "osmesa: " in report and "install libegl1" in report
    assert "cpu: works: quadshot cpu" in report and "auto uses cpu" in report
    assert "install libegl1" in desk.run("render", scene, "-o", "x.png", "--backend", "egl", code=3, env=env).stderr


def test_a_home_that_cannot_be_written_is_no_matter(desk):
    done = desk.run(
        "render", desk.scene(sprite()), "-o", "x.png", env={"HOME": "/proc/nowhere", "XDG_CACHE_HOME": "/proc/nowhere"}
    )
    assert (done.stdout, done.stderr) == ("x.png: 64 x 64, 1 draw call, 6 vertices\n", "")


@pytest.mark.parametrize("backend", ["egl", "osmesa"])
@pytest.mark.parametrize(
    "setting", ["LP_NUM_THREADS=0", "LP_NUM_THREADS=1", "LP_NUM_THREADS=8", "LP_NATIVE_VECTOR_WIDTH=128"]
)
def test_threads_and_vector_width_change_no_pixel(desk, backend, setting):
    assert (desk.picture(HUD, "--backend", backend, env=dict([setting.split("=")])) == desk.picture(HUD)).all()


@pytest.fixture(scope="module")
def comma_locale(tmp_path_factory):
    """German, which writes 0,5. It is compiled here, as a locale that is not installed is ignored without a word."""
    folder = tmp_path_factory.mktemp("locales")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder / "de_DE"], check=True)
    env = {"LOCPATH": str(folder), "LC_ALL": "de_DE"}
    assert subprocess.check_output(["locale", "decimal_point"], env={**os.environ, **env}, text=True) == ",\n"
    return env


@pytest.mark.parametrize("scene", [HUD, ROOT / "scenes/platformer.json", HUD.with_name("3d-opaque-depth.json")])
def test_a_decimal_comma_changes_no_pixel_and_no_number(desk, comma_locale, scene):
    def outputs(env):
        frame = [scene, "--frame", 30]
        texts = [desk.run(*command, *frame, env=env).stdout for command in (["stats"], ["explain", "--json"])]
        return texts, desk.picture(*frame, env=env).tobytes()

    expected = outputs({"LC_ALL": "C"})
    assert re.search(r'"overdraw": \d+\.\d', expected[0][1])
    assert outputs(comma_locale) == expected


def test_a_full_disk_leaves_the_older_file_whole(desk):
    desk.write("hud.png", "older")
    before = set(desk.folder.iterdir())
    done = desk.run(
        "render",
        HUD,
        "-o",
        "hud.png",
        code=3,
        env={"MESA_SHADER_CACHE_DISABLE": "true"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert 'cannot write "hud.png"' in done.stderr
    assert (desk / "hud.png").read_text() == "older" and set(desk.folder.iterdir()) == before


def test_standard_output_that_cannot_be_written_is_exit_3():
    with open("/dev/full", "w") as full:
        assert subprocess.run([BINARY, "stats", HUD, "--json"], stdout=full, stderr=subprocess.DEVNULL).returncode == 3


@pytest.mark.parametrize("no_color", ["", "1"])
def test_colour_is_only_for_a_terminal_that_wants_it(desk, no_color):
    assert "\x1b" not in desk.run("check", desk.scene(sprite()), "--max-draw-calls", 1).stdout
    ours, theirs = pty.openpty()
    subprocess.run(
        [BINARY, "check", desk / "scene.json", "--max-draw-calls", "1"],
        stdout=theirs,
        env={"TERM": "xterm", "NO_COLOR": no_color},
        check=True,
    )
    assert bool(re.search(rb"\x1b\[\d+m", os.read(ours, 4096))) == (not no_color)
