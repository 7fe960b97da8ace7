import json
import os
import resource
import shlex
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import BINARY, layer, sprite
from PIL import Image


@pytest.fixture
def suite(desk):
    desk.write("quadshot.json", {"base": "scenes"})
    desk.scene(sprite("../r.png", name="left"), sprite("../r.png", (20, 0), name="right"), name="scenes/a.json")
    desk.scene(layer("#5291dd"), name="scenes/ui/b.json", golden={"frames": [0, 30]})
    desk.write("scenes/atlas.json", {"frames": {}})
    desk.run("test", "scenes", "--update")
    return desk


def goldens(desk):
    return {str(path.relative_to(desk / "golden")): path.stat().st_mtime_ns for path in (desk / "golden").rglob("*.*")}


def verdicts(done):
    return {case["name"]: case["verdict"] for case in json.loads(done.stdout)["cases"]}


def nudge(path, at):
    image = Image.open(path)
    red, *rest = image.getpixel(at)
    image.putpixel(at, (red - 1, *rest))
    image.save(path)


def test_goldens_are_named_from_the_base_whatever_path_is_typed(suite):
    before = goldens(suite)
    assert set(before) == {f"{name}.{kind}" for name in ("a", "ui/b", "ui/b.f0030") for kind in ("png", "stats.json")}
    for path in (".", "scenes/ui", suite / "scenes/ui/../a.json"):
        suite.run("test", path, "--update")
    assert goldens(suite) == before


def test_one_channel_of_one_pixel_fails_and_the_printed_command_accepts_it(suite):
    nudge(suite / "golden/a.png", (22, 60))
    log = suite.run("test", "scenes", "--batching", "engine", code=1).stdout
    assert "1 pixel differs, by up to 1 level, in [22, 60, 1, 1]" in log and "drawn there: /right\n" in log
    suite.run("test", "scenes", "--tolerance", 1)
    suite.run("test", "scenes", "--max-pixels", 1)
    before = goldens(suite)
    suite.run(*shlex.split(log.split("to accept: quadshot ")[1].splitlines()[0]))
    assert [name for name, time in goldens(suite).items() if time != before[name]] == ["a.png"]
    suite.run("test", "scenes")


def test_an_ignored_rect_is_in_image_pixels(suite):
    nudge(suite / "golden/a.png", (22, 60))
    suite.write(
        "quadshot.json",
        {"base": "scenes", "scenes": [{"match": "scenes/a.json", "golden": {"ignore": [[22, 60, 1, 1]]}}]},
    )
    suite.run("test", "scenes")


def test_a_sprite_that_splits_a_batch_is_named(suite):
    hidden = sprite("../b.png", name="intruder", opacity=0)
    suite.scene(
        sprite("../r.png", name="left"), hidden, sprite("../r.png", (20, 0), name="right"), name="scenes/a.json"
    )
    log = suite.run("test", "scenes", code=1).stdout
    assert "drawCalls 1 -> 3" in log and "+ draw 2: texture r.png -> b.png at /intruder" in log and "pixel" not in log


def test_missing_corrupt_and_resized_goldens(suite):
    (suite / "golden/a.png").unlink()
    assert "no golden golden/a.png" in suite.run("test", "scenes", code=1).stdout
    Image.new("RGB", (8, 8)).save(suite / "golden/a.png")
    assert "its golden is 8 x 8" in suite.run("test", "scenes", code=1).stdout
    for name in ("a.png", "a.stats.json"):
        suite.write(f"golden/{name}", "<<<<<<< HEAD")
        assert f"golden/{name}" in suite.run("test", "scenes", code=2).stdout
        suite.run("test", "scenes", "--update")
        suite.run("test", "scenes")


def test_only_the_statistics_that_a_golden_holds_are_compared(suite):
    suite.write("golden/a.stats.json", {"version": 1, "frames": [{"drawCalls": 1, "fromALaterRelease": 4}]})
    suite.run("test", "scenes")


def test_a_failure_names_both_renderers_if_they_differ(suite):
    record = json.loads((suite / "golden/a.stats.json").read_text())
    suite.write("golden/a.stats.json", record | {"renderer": "softpipe 9"})
    suite.run("test", "scenes")
    nudge(suite / "golden/a.png", (22, 60))
    assert f"softpipe 9; this is {record['renderer']}" in suite.run("test", "scenes", code=1).stdout


def test_orphans_fail_and_only_ours_are_pruned_on_a_whole_run(suite):
    (suite / "scenes/a.json").unlink()
    suite.write("golden/sketch.png", "somebody's own")
    suite.write("golden/README.md", "notes")
    assert "golden/a.stats.json" in suite.run("test", "scenes", code=1).stdout
    suite.run("test", "scenes/ui")
    before = goldens(suite)
    for partial in (["scenes/ui"], ["scenes/ui/b.json"], ["scenes", "--shard", "1/2"], ["scenes", "--frame", 0]):
        suite.run("test", *partial, "--prune", code=2)
    assert goldens(suite) == before
    assert "golden/sketch.png" in suite.run("test", "scenes", "--prune", code=1).stdout
    assert set(before) - set(goldens(suite)) == {"a.png", "a.stats.json"}


def test_a_broken_scene_is_one_error_and_keeps_its_goldens(suite):
    suite.write("scenes/ui/b.json", "{")
    before = goldens(suite)
    assert verdicts(suite.run("test", "scenes", "--json", "--prune", code=2)) == {
        "scenes/a.json": "passed",
        "scenes/ui/b.json": "error",
    }
    assert goldens(suite) == before


def test_an_empty_suite_fails(desk):
    assert "no scene was found" in desk.run("test", ".", code=1).stdout


def test_two_scenes_may_not_share_a_golden_or_lie_outside_the_base(suite):
    suite.scene(name="scenes/ui/b.f0030.json")
    assert "map to one golden" in suite.run("test", "scenes", "--update", code=2).stdout
    assert "outside the base" in suite.run("test", suite.scene(name="stray.json"), code=2).stdout


def test_sizes_and_exclusions(desk):
    desk.write(
        "quadshot.json",
        {"goldenDir": "shots", "exclude": ["old"], "scenes": [{"match": "*.json", "sizes": [[16, 8], [8, 16]]}]},
    )
    desk.write("old/broken.json", "{")
    desk.run("test", desk.scene(layer()), ".", "--update")
    assert {path.name: Image.open(path).size for path in (desk / "shots").glob("*.png")} == {
        "scene@16x8.png": (16, 8),
        "scene@8x16.png": (8, 16),
    }


def add_scenes(desk, count, color, **keys):
    for i in range(count):
        desk.scene(layer(color, rotation=i), name=f"scenes/many/{i}.json", **keys)


def test_an_update_killed_half_way_leaves_every_golden_whole(suite):
    add_scenes(suite, 40, "#f00", size=[512, 512])
    suite.run("test", "scenes", "--update")
    add_scenes(suite, 40, "#00f", size=[512, 512])
    before = goldens(suite)
    with subprocess.Popen(
        [BINARY, "test", "scenes", "--update"], cwd=suite.folder, stdout=subprocess.DEVNULL
    ) as update:
        while (suite / "golden/many/10.png").stat().st_mtime_ns == before["many/10.png"] and update.poll() is None:
            time.sleep(0.001)
        update.kill()
    assert {Image.open(path).getpixel((256, 256)) for path in (suite / "golden/many").glob("*.png")} <= {
        (255, 0, 0),
        (0, 0, 255),
    }
    assert all(json.loads(path.read_text())["frames"] for path in (suite / "golden").rglob("*.json"))
    suite.run("test", "scenes", "--update")
    suite.run("test", "scenes")


def test_jobs_and_shards_give_the_verdicts_of_one_run(suite):
    add_scenes(suite, 12, "#f00")
    suite.run("test", "scenes", "--update")
    add_scenes(suite, 3, "#00f")
    suite.write("golden/orphan.png", "")
    one = suite.run("test", "scenes", "--jobs", 1, code=1).stdout
    assert suite.run("test", "scenes", "--jobs", 2, code=1).stdout == one
    command = [
        "parallel",
        "--will-cite",
        BINARY,
        "test",
        "scenes",
        "--shard",
        "{}/3",
        "--results",
        "part{}.json",
        ":::",
        "1",
        "2",
        "3",
    ]
    assert (
        b"orphan"
        not in subprocess.run(
            command, cwd=suite.folder, capture_output=True, env=os.environ | {"HOME": str(suite.folder)}
        ).stdout
    )
    assert suite.run("report", "part3.json", "part1.json", "part2.json", code=1).stdout == one
    assert "no results from shard 2/3" in suite.run("report", "part1.json", "part3.json", code=1).stdout
    assert "also in" in suite.run("report", "part1.json", "part1.json", code=2).stderr


def add_endless_scene(desk, counting="i >= 0; i += int(step)"):
    loops = f"for (int i = 0; {counting}) {{ sum = sin(sum + gl_FragCoord.x); }}"
    desk.write(
        "endless.frag", f"uniform float step;\nvoid main() {{ float sum = 0.0; {loops} gl_FragColor = vec4(sum); }}"
    )
    desk.scene(
        sprite("../r.png", contentSize=[2048, 2048], shader={"fragment": "../endless.frag"}),
        name="scenes/0.json",
        size=[2048, 2048],
    )


def test_a_shader_that_never_ends_is_one_error(suite):
    add_endless_scene(suite)
    done = suite.run("test", "scenes", "--jobs", 1, "--timeout", 5, "--json", code=2)
    assert list(verdicts(done).values()) == ["error", "passed", "passed"]
    assert "rounds of a shader's loops" in done.stderr


def test_a_file_system_error_is_bad_input_in_a_suite_too(suite):
    (suite / "golden/a.png").unlink()
    (suite / "golden/a.png").symlink_to("a.png")
    done = suite.run("test", "scenes", "--json", code=2)
    assert list(verdicts(done).values()) == ["error", "passed"]
    assert "golden/a.png" in done.stderr and "symbolic links" in done.stderr
    suite.run("check", "scenes/a.json", "--baseline", "golden/a.png", code=2)


@pytest.mark.parametrize("command", [["test"], ["check", "--max-draw-calls", 0]])
def test_a_suite_in_one_process_has_the_same_results(suite, command):
    suite.scene(sprite("missing.png"), name="scenes/0.json")
    nudge(suite / "golden/a.png", (0, 63))

    def results(*flags):
        document = json.loads(suite.run(*command, "scenes", "--json", *flags, code=2).stdout)
        return {**document, "cases": [{**case, "seconds": 0} for case in document["cases"]]}

    in_process = results("--in-process")
    assert in_process == results()
    assert [case["verdict"] for case in in_process["cases"]][:2] == ["error", "failed"]


def test_a_suite_in_one_process_needs_no_worker_and_has_no_time_limit(suite):
    def allow_no_socket_pair():
        resource.setrlimit(resource.RLIMIT_NOFILE, (4, 4))

    check = ["check", "scenes/a.json", "--max-draw-calls", 1, "--timeout", "1e-9"]
    assert "cannot start a worker" in suite.run(*check, code=3, preexec_fn=allow_no_socket_pair).stderr
    assert "no effect" in suite.run(*check, "--in-process", preexec_fn=allow_no_socket_pair).stderr


def is_quadshot(pid):
    try:
        return os.path.samefile(f"/proc/{pid}/exe", BINARY)
    except OSError:
        return False


def test_a_crash_is_one_error(suite):
    # This loop is within the limit, so the worker is still drawing when it is killed.
    add_endless_scene(suite, "i < 60000; i++")
    with subprocess.Popen(
        [BINARY, "test", "scenes", "--jobs", "1"], cwd=suite.folder, stdout=subprocess.PIPE, text=True
    ) as run:
        # The search starts git before any worker, so a worker is a child that has our name and stays.
        children, earlier = Path(f"/proc/{run.pid}/task/{run.pid}/children"), []
        while not (workers := [pid for pid in earlier if is_quadshot(pid)]):
            earlier = children.read_text().split()
            time.sleep(0.05)
        os.kill(int(workers[0]), signal.SIGKILL)
        log = run.communicate()[0]
    assert "crashed" in log and "2 passed, 1 error" in log


@pytest.mark.parametrize("other", [(0x52, 0x91, 0xAA, 255), (0x52, 0x91, 0xDD, 254)])
def test_diff_is_exact_by_default(desk, other):
    Image.new("RGBA", (4, 4), "#5291dd").save(desk / "x.png")
    Image.new("RGBA", (4, 4), other).save(desk / "y.png")
    assert "16 pixels differ" in desk.run("diff", "x.png", "y.png", "-o", "d.png", code=1).stdout
    assert Image.open(desk / "d.png").size == (4, 4)
    desk.run("diff", "x.png", "y.png", "--tolerance", 51)
    desk.run("diff", "x.png", "x.png")
    desk.run("diff", "x.png", "r.png", code=1)


@pytest.mark.parametrize("way", ["goldenDir", "linked folder", "linked picture", "linked --golden"])
def test_asset_root_keeps_goldens_in(desk, way):
    desk.scene(layer(), name="project/a.json")
    desk.write("project/quadshot.json", {"goldenDir": "../private"} if way == "goldenDir" else {})
    desk.write("private/a.png", (desk / "r.png").read_bytes())
    desk.write("private/secret.png", "")
    if way == "linked picture":
        (desk / "project/golden").mkdir()
        (desk / "project/golden/a.png").symlink_to("../../private/a.png")
    else:
        (desk / "project/golden").symlink_to("../private")
    flags = ["--golden", "project/golden"] if way == "linked --golden" else []
    for action in (["--html", "report.html"], ["--update"]):
        log = desk.run("test", "project", "--asset-root", "project", *flags, *action, code=2).stdout
        assert "outside --asset-root" in log and "secret" not in log
    assert "iVBORw0KGgo" not in (desk / "report.html").read_text()  # Any PNG starts like this in base64.
    assert (desk / "private/a.png").read_bytes() == (desk / "r.png").read_bytes()

    desk.run("test", "project", "--asset-root", "project", "--golden", "elsewhere/", "--update")
    assert (desk / "elsewhere/a.png").exists()


def test_asset_root_refuses_linked_settings_but_reads_those_above_it(suite):
    suite.run("test", "scenes/ui", "--asset-root", "scenes", "--golden", "golden")
    (suite / "scenes/ui/quadshot.json").symlink_to("../../quadshot.json")
    assert "outside --asset-root" in suite.error("scenes/ui/b.json", "--asset-root", "scenes")
