"""These tests compare the npm package, installed offline in an empty project, with the build for Linux.

scripts/test-npm runs them.
"""

import json
import os
import pty
import re
import shutil
import signal
import struct
import subprocess
import sys
import tarfile
import time
from pathlib import Path

import numpy as np
import pytest
import windows_git
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = Path(os.environ["QUADSHOT_PACKAGE"]).resolve()
NATIVE = [Path(os.environ.get("QUADSHOT", ROOT / "build/quadshot")).resolve()]
WINDOWS_NODE = os.environ.get("WINDOWS_NODE")
CPU = ["--backend", "cpu"]
SKY = {"size": [64, 64], "root": {"type": "LayerColor", "color": "#369"}}
# Each frame has to be simulated.
ENDLESS = {"size": [8, 8], "root": {"children": [{"repeat": {"count": 50000}, "components": [{"type": "Velocity"}]}]}}

on_linux = pytest.mark.parametrize("quadshot", ["linux"], indirect=True)
on_windows = pytest.mark.parametrize("quadshot", ["windows"], indirect=True)


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    (project / "package.json").write_text("{}")
    flags = ["--offline", "--ignore-scripts", "--no-audit", "--no-fund", "--cache", project / "cache"]
    subprocess.run(["npm", "install", *flags, PACKAGE], cwd=project, check=True, capture_output=True)
    return project


@pytest.fixture(params=["linux", "windows"])
def quadshot(request, installed):
    """Gives the command that runs the package."""
    if request.param == "linux":
        return [installed / "node_modules/.bin/quadshot"]
    if WINDOWS_NODE is None:
        pytest.skip("WINDOWS_NODE is not set")
    return ["wine", WINDOWS_NODE, installed / "node_modules/quadshot/quadshot.js"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "游戏 é").mkdir()
    monkeypatch.chdir(tmp_path / "游戏 é")
    monkeypatch.setenv("WINEDEBUG", "-all")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


def run(program, *arguments, code=0, **options):
    done = subprocess.run([*program, *map(str, arguments)], capture_output=True, timeout=60, **options)
    assert code is None or done.returncode == code, (done.stdout, done.stderr)
    return done


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(json.dumps(content))


def files_in(top):
    return {path.relative_to(top).as_posix(): path.read_bytes() for path in Path(top).rglob("*") if path.is_file()}


def in_wine(path):
    return "Z:" + str(Path(path).absolute()).replace("/", "\\")


def test_it_is_small_private_and_needs_nothing_else():
    assert PACKAGE.stat().st_size < 15_000_000
    with tarfile.open(PACKAGE) as archive:
        manifest, names = json.load(archive.extractfile("package/package.json")), archive.getnames()
    assert manifest["private"] and not {"scripts", "dependencies"} & manifest.keys()
    assert {"package/scene.schema.json", "package/state.schema.json"} <= set(names)
    assert manifest["version"] in run(NATIVE, "--version").stdout.decode()
    compiled = re.findall(r"^source_library\((\S+)", (ROOT / "scripts/cmake/source-libraries.cmake").read_text(), re.M)
    for name in [*compiled, "fonts-liberation", "fonts-wqy-microhei", "musl", "llvm-libcxx"]:
        assert f"package/notices/{name}.txt" in names


def test_it_runs_the_ci_guide(installed):
    guide = (ROOT / "docs/ci.md").read_text()
    blocks = [
        block for block in re.findall(r"```sh\n(.*?)```", guide, re.DOTALL) if re.search("quadshot (test|check)", block)
    ][:2]
    shards = re.search(r"```sh\n(parallel .*?)```", guide, re.DOTALL)[1]
    script = re.sub(r"\bquadshot (?=test|check|report)", "npx --offline quadshot ", "".join([*blocks, shards]))
    run(["bash", "-ec", script], cwd=installed)
    assert (installed / "golden/sky.png").exists() and "sky" in (installed / "report.html").read_text()


@pytest.mark.parametrize(
    "line, code",
    [
        ("--help", 0),
        ("render scenes/hud.json --backend cpu -o - --stats out/hud.json", 0),
        ("render scenes/platformer.json --backend cpu --frames 0:90:45 -o out/%d.png", 0),
        ("stats scenes/list.json --json", 0),
        ("explain scenes/hud.json", 0),
        ("convert scenes/shop/assets/main.scene -o out/shop.json", 0),
        ("check scenes --baseline out/baseline.json --update", 0),
        ("check scenes --max-draw-calls 1 --markdown out/a.md --github", 1),
        ("test scenes --backend cpu --golden out --update --jobs 2", 0),
        ("diff scenes/assets/sheet.png scenes/assets/tiles.png -o out/diff.png", 1),
        ("stats scenes/hood.json", 2),
        ("stats scenes/assets/level.tmx", 2),
        ("render scenes/hud.json --backend cpu -o scenes/assets", 3),
    ],
)
def test_a_command_does_what_it_does_on_linux(quadshot, line, code):
    shutil.copytree(ROOT / "scenes", "scenes")
    results = []
    for program in (NATIVE, quadshot):
        done = run(program, *line.split(), code=code)
        # The system's own words for an error are not ours.
        results.append((done.stdout, done.stderr if code != 3 else None, files_in("out")))
        shutil.rmtree("out", ignore_errors=True)
    assert results[0] == results[1]


def test_it_has_every_report_and_accepts_a_change(quadshot):
    write("scenes/天空.json", SKY)
    run(NATIVE, "test", "scenes", *CPU, "--update")
    run(quadshot, "test", "scenes")
    write("scenes/天空.json", SKY | {"root": {"type": "LayerColor", "color": "#900"}})
    reports = ["--html", "a.html", "--junit", "a.xml", "--markdown", "a.md", "--results", "a.json"]
    failed = run(quadshot, "test", "scenes", *reports, code=1)
    assert "4096 pixels differ" in failed.stdout.decode()
    assert all("天空" in Path(name).read_text() for name in reports[1::2])
    run(quadshot, "report", "a.json", code=1)
    run(quadshot, "test", "scenes", "--update")
    run(NATIVE, "test", "scenes")


def test_doctor_finds_the_cpu_back_end(quadshot):
    assert b"auto uses cpu" in run(quadshot, "doctor").stdout


@pytest.fixture
def game(tmp_path, monkeypatch):
    """The working folder becomes a project with a web build."""
    monkeypatch.setattr(sys, "path", [str(ROOT / "tests/cli"), *sys.path])
    from conftest import Desk
    from pretend_game import Game

    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    return Game(Desk(Path.cwd()), tmp_path / "scratch")


@on_linux
def test_it_records_a_game_as_linux_does(quadshot, game):
    run(NATIVE, "record", "build/web-desktop")
    native = game.recordings()
    shutil.rmtree("recordings")
    assert b"menu: 1 draw call, as the engine" in run(quadshot, "record", "build/web-desktop").stdout
    assert game.recordings() == native and game.leftovers() == []


@on_linux
def test_an_interruption_of_record_leaves_no_browser(quadshot, game):
    steps = game.steps(first=[], never=[{"wait": 1_000_000}] * 100)
    with subprocess.Popen([*quadshot, "record", "build/web-desktop", *steps], stdout=subprocess.PIPE) as running:
        assert running.stdout.readline().startswith(b"first")
        running.terminate()
        assert running.wait(60) == -signal.SIGTERM
    assert game.leftovers() == []


def test_a_browser_test_can_capture_its_page(installed, game, tmp_path):
    script, package = ROOT / "tests/npm/capture_page.js", installed / "node_modules/quadshot"
    result = json.loads(run(["node"], script, package, "build/web-desktop/index.html", tmp_path).stdout)
    assert result["matches"] and result["output"].startswith("captured: 1 draw call, as the engine")
    assert game.names() == ["captured"] and game.leftovers() == []


def test_a_scene_can_come_from_standard_input(quadshot):
    assert json.loads(run(quadshot, "stats", "-", "--json", input=json.dumps(SKY).encode()).stdout)["frames"]


@pytest.mark.parametrize("where, path", [(".", "scenes"), ("scenes", "sky.json")])
def test_it_compares_with_a_revision(quadshot, tmp_path_factory, where, path):
    write("scenes/sky.json", SKY)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "First"]):
        run(["git"], *arguments)
    write("scenes/sky.json", SKY | {"root": {"children": [SKY["root"], SKY["root"]]}})
    relay = tmp_path_factory.mktemp("relay")
    if quadshot[0] == "wine":
        quadshot = [*quadshot[:2], "--require", in_wine(ROOT / "tests/npm/git_relay.js"), quadshot[2]]
    options = {"code": 1, "cwd": where, "env": os.environ | {"GIT_RELAY": in_wine(relay)}}
    with windows_git.serving(relay):
        native, own = (run(program, "compare", "HEAD", path, *CPU, **options) for program in (NATIVE, quadshot))
    assert own.stdout == native.stdout and b"sky" in own.stdout


@on_linux
def test_its_fonts_are_those_of_linux(quadshot):
    families = [
        "Arial",
        "serif",
        "monospace",
        "Times New Roman",
        "couriernew",
        "Arial Narrow",
        "文泉驿微米黑",
        "No Such",
    ]
    labels = [
        {"type": "CreatorLabel", "text": "AVé Жф 商店 한 ┼", "fontFamily": family, "fontSize": 18, **style}
        for family in families
        for style in ({}, {"bold": True}, {"italic": True})
    ]
    placed = [label | {"position": [120, 20 + 22 * row]} for row, label in enumerate(labels)]
    write("text.json", {"size": [240, 560], "engine": "creator-2", "root": {"children": placed}})
    native, own = (run(program, "render", "text.json", *CPU, "-o", "-").stdout for program in (NATIVE, quadshot))
    assert own == native


@on_linux
@pytest.mark.parametrize("probes", ["creator2", "creator3-clips", "creator3-effects"])
def test_it_passes_the_goldens_that_linux_makes_of_creators_references(quadshot, probes):
    shutil.copytree(ROOT / "tests/references" / probes / "probes", probes)
    scenes = [path for path in Path(probes).rglob("*") if path.suffix in (".fire", ".scene")]
    run(NATIVE, "test", *scenes, *CPU, "--update")
    run(quadshot, "test", *scenes)


def test_it_writes_an_animation(quadshot):
    shutil.copytree(ROOT / "tests/references/creator3-clips/probes", "clips")
    run(quadshot, "render", "clips/assets/clip-curves.scene", "--frames", "0:3", "-o", "clip.webp")
    assert Image.open("clip.webp").n_frames > 1


@pytest.mark.parametrize(
    ("code", "limit"),
    [
        ("void main() { float x = 0.0; while (x >= 0.0) x += v_texCoord.x; gl_FragColor = vec4(x); }", "rounds"),
        ("void main() { gl_FragColor = vec4(" + "(" * 990 + "1.0" + ")" * 990 + "); }", None),
        ("void main() { gl_FragColor = vec4(" + "(" * 50_000 + "1.0" + ")" * 50_000 + "); }", "nest"),
    ],
    ids=["endless", "deep", "too-deep"],
)
def test_a_shader_meets_the_limits_of_linux(quadshot, code, limit):
    Path("a.frag").write_text("varying vec2 v_texCoord;\n" + code)
    Image.new("RGB", (4, 4)).save("a.png")
    write("a.json", {"size": [16, 16], "root": {"type": "Sprite", "image": "a.png", "shader": {"fragment": "a.frag"}}})
    done = run(quadshot, "render", "a.json", "-o", "out.png", code=2 if limit else 0)
    assert limit is None or limit in str(done.stderr)


@on_linux
def test_it_decodes_images_as_the_vector_code_on_linux_does(quadshot):
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 2, (61, 67, 3), dtype=np.uint8) * 255)
    files = {f"{q}-{s}.jpg": {"quality": q, "subsampling": s} for q in (1, 50, 100) for s in (0, 1, 2)}
    files |= {"a.webp": {"quality": 60}, "b.webp": {"lossless": True}, "p.jpg": {"progressive": True}}
    files |= {f"{kind}.tiff": {"compression": kind} for kind in ("raw", "tiff_lzw", "tiff_adobe_deflate", "packbits")}
    for name, options in files.items():
        noise.save(name, **options)
    sprites = [
        {"type": "Sprite", "image": n, "anchorPoint": [0, 0], "position": [0, 61 * i]} for i, n in enumerate(files)
    ]
    write("images.json", {"size": [67, 61 * len(files)], "root": {"children": sprites}})
    native, own = (run(program, "render", "images.json", *CPU, "-o", "-").stdout for program in (NATIVE, quadshot))
    assert own == native


@pytest.mark.parametrize("length", [0xFFFFFF00, 0xFFFFFFF0])
def test_an_offset_that_overflows_32_bits_is_refused_as_on_linux(quadshot, length):
    fields = struct.pack("<I4s4s9I", 0, b"rgba", bytes([8] * 4), 0, 0, 16, 16, 1, 1, 1, 1, length)
    Path("a.pvr").write_bytes(b"PVR\3" + fields + bytes(16 * 16 * 4))
    write("a.json", {"size": [16, 16], "root": {"type": "Sprite", "image": "a.pvr"}})
    for program in (NATIVE, quadshot):
        assert b"it is cut short" in run(program, "render", "a.json", *CPU, "-o", "a.png", code=2).stderr


def test_a_scene_that_takes_too_long_ends_alone(quadshot):
    write("scenes/a.json", ENDLESS | {"budget": {"drawCalls": 1, "frames": [100000]}})
    write("scenes/b.json", SKY | {"budget": {"drawCalls": 1}})
    done = run(quadshot, "check", "scenes", "--timeout", 3, "--jobs", 1, "--json", code=2)
    slow, quick = json.loads(done.stdout)["cases"]
    assert "timed out after 3 s" in slow["findings"][0]["message"] and quick["verdict"] == "passed"


def test_updates_of_one_baseline_wait_for_each_other(quadshot):
    for name in "abc":
        write(f"{name}.json", SKY)
    runs = [
        subprocess.Popen([*quadshot, "check", f"{name}.json", "--baseline", "all/counts.json", "--update"])
        for name in "abc"
    ]
    assert [each.wait() for each in runs] == [0, 0, 0] and os.listdir("all") == ["counts.json"]
    done = run(NATIVE, "check", "a.json", "b.json", "c.json", "--baseline", "all/counts.json", "--json")
    assert [case["verdict"] for case in json.loads(done.stdout)["cases"]] == ["passed"] * 3


@on_linux
def test_ctrl_c_leaves_no_file(quadshot):
    write("a.json", ENDLESS)
    running = subprocess.Popen(
        [*quadshot, "render", "a.json", "--frames", "0:90000:30000", "-o", "%d.png", "--stats", "out/a.json"]
    )
    try:
        while running.poll() is None and not list(Path("out").glob(".quadshot-*")):
            time.sleep(0.01)
        running.send_signal(signal.SIGINT)
        assert running.wait(30) == -signal.SIGINT and os.listdir("out") == []
    finally:
        running.kill()


@on_linux
def test_a_terminal_gets_colours(quadshot):
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
    assert subprocess.run([*quadshot, "stats", "没有.json"], stderr=terminal, env=environment).returncode == 2
    assert re.search("\x1b\\[31m.*没有.json", os.read(screen, 4096).decode())


def test_windows_line_ends_change_nothing(quadshot):
    shutil.copytree(ROOT / "scenes", "scenes")
    run(NATIVE, "test", "scenes", *CPU, "--golden", "golden", "--update")
    run(NATIVE, "check", "scenes", "--baseline", "baseline.json", "--update")
    for name, content in files_in(".").items():
        if not name.endswith((".png", ".ttf")):
            Path(name).write_bytes(content.replace(b"\n", b"\r\n"))
    before = files_in(".")
    run(quadshot, "test", "scenes", "--golden", "golden", "--update", "--strict")
    run(quadshot, "check", "scenes", "--baseline", "baseline.json")
    assert files_in(".") == before


@on_windows
@pytest.mark.parametrize(
    "spell", [lambda path: path.replace("/", "\\"), str.upper, in_wine, lambda p: in_wine(p).lower()]
)
def test_a_golden_has_one_name_however_its_scene_is_typed(quadshot, spell):
    write("Scenes/ui/Sky.json", SKY)
    run(quadshot, "test", spell("Scenes/ui/Sky.json"), "--update", f"--results={in_wine('out/a.json')}")
    assert "Scenes/ui/Sky.png" in files_in("golden")
    assert json.loads(Path("out/a.json").read_text())["cases"][0]["file"] == "Scenes/ui/Sky.json"
    run(NATIVE, "test", "Scenes")


@on_windows
def test_annotations_are_named_from_a_workspace_on_a_drive(quadshot):
    write("game/sky.json", SKY | {"budget": {"drawCalls": 0}})
    environment = os.environ | {"GITHUB_WORKSPACE": in_wine(".")}
    assert (
        b"file=game/sky.json"
        in run(quadshot, "check", "sky.json", "--github", code=1, cwd="game", env=environment).stdout
    )
