"""Goldens, baselines and results say their format, and those of earlier releases open whole."""

import json
import shutil

import pytest
from conftest import ROOT, layer

CHECK = ("check", "assets", "scenes", "--baseline", "baseline.json")
TEST = ("test", "assets", "scenes")
GOLDEN = "golden/assets/shop.prefab.stats.json"
CAUSES = ["broken-asset", "not-drawn", "unknown-component", "script-renderer"]


def read(desk, name):
    return json.loads((desk / name).read_text())


def replace(desk, name, old, new):
    text = (desk / name).read_text()
    assert old in text
    desk.write(name, text.replace(old, new))


def stored_by(desk, release):
    shutil.copytree(ROOT / f"tests/data/stored-by-{release}", desk.folder, dirs_exist_ok=True)
    # This is the upgrade step that keeps the results of a script that extends a class.
    if release == "0.2.0":
        desk.write("quadshot.json", {"scriptsAsClasses": False})
    return desk


@pytest.fixture
def released(desk):
    """It has a node that is skipped for each cause."""
    return stored_by(desk, "0.2.0")


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_an_update_of_one_scene_keeps_what_the_other_entries_mean(desk, release):
    stored_by(desk, release).run(*CHECK)
    desk.run(*TEST)
    desk.run("check", "scenes/sky.json", "--baseline", "baseline.json", "--update")
    assert read(desk, "baseline.json")["version"] == 2
    assert "2 scenes: 2 passed" in desk.run(*CHECK).stdout
    (desk / "assets/tile.png").unlink()
    assert "tile.png" in desk.run(*CHECK, code=1).stdout


@pytest.mark.parametrize(
    "file, old, new",
    [("assets/shop.prefab", "cc.MeshRenderer", "cc.Hologram"), ("scenes/sky.json", "a mesh", "a video")],
)
def test_another_cause_than_the_stored_one_fails(released, file, old, new):
    replace(released, file, old, new)
    assert "1 newly skipped node" in released.run(*CHECK, code=1).stdout
    assert "skipped nodes" in released.run(*TEST, code=1).stdout


def test_an_updated_golden_has_the_form_of_a_fresh_one(released):
    def updated():
        released.run(*TEST, "--update")
        # A picture that stays keeps the name of its renderer.
        return [line for line in (released / GOLDEN).read_text().splitlines() if '"renderer"' not in line]

    from_older = updated()
    shutil.rmtree(released / "golden")
    assert from_older == updated()


def test_causes_are_stored_by_name(released):
    shutil.rmtree(released / "golden")
    released.run(*TEST, "--update")
    released.run(*CHECK, "--update")
    entries = read(released, "baseline.json")["scenes"]
    assert entries["assets/shop.prefab"]["skipCauses"] == read(released, GOLDEN)["skipCauses"] == CAUSES
    assert entries["scenes/sky"]["skipCauses"][1] == "marked: a mesh"
    assert read(released, GOLDEN)["version"] == 2


def test_allow_skipped_accepts_a_new_component_that_is_unknown(released):
    replace(released, "assets/shop.prefab", "cc.MeshRenderer", "cc.Hologram")
    released.run(*CHECK, "--allow-skipped")


@pytest.mark.parametrize(
    "file, command", [("baseline.json", CHECK), (GOLDEN, TEST), ("results.json", ("report", "results.json"))]
)
@pytest.mark.parametrize("version, words", [("3", "format version 3 needs a newer quadshot"), ('"2"', "version")])
def test_a_format_that_is_not_known_is_refused(released, file, command, version, words):
    replace(released, file, '"version": 1', f'"version": {version}')
    done = released.run(*command, code=2)
    assert f"{file}:2:" in done.stdout + done.stderr and words in done.stdout + done.stderr


def test_results_of_0_2_0_lose_nothing(released):
    released.run("report", "results.json", "--results", "joined.json", code=1)
    joined = read(released, "joined.json")
    assert joined["version"] == 2
    for old, new in zip(read(released, "results.json")["cases"], joined["cases"], strict=True):
        assert {key: new[key] for key in old} == old


def test_results_of_0_1_0_lose_nothing(desk):
    def holds(new, old):
        if isinstance(old, dict):
            return all(holds(new[key], value) for key, value in old.items())
        if isinstance(old, list):
            return all(holds(*pair) for pair in zip(new, old, strict=True))
        return new == old

    stored_by(desk, "0.1.0").run("report", "results.json", "--results", "joined.json", code=1)
    assert holds(read(desk, "joined.json")["cases"], read(desk, "results.json")["cases"])


def test_results_of_0_1_0_keep_notes_and_warnings_apart(desk):
    place = {"file": "a.json", "line": 1, "column": 2, "node": ""}
    warnings = [{**place, "message": message, "isNote": message == "fact"} for message in ("fact", "fault")]
    case = {"name": "a.json", "file": "a.json", "verdict": "passed", "drawCalls": 1, "seconds": 0, "warnings": warnings}
    desk.write("old.json", {"version": 1, "command": "test", "shard": [1, 1], "suite": "0", "cases": [case]})
    desk.run("report", "old.json", "--results", "new.json")
    assert [each["level"] for each in read(desk, "new.json")["cases"][0]["warnings"]] == ["note", "warning"]


def test_a_baseline_says_its_base_folder(desk):
    desk.scene(layer(), name="scenes/a.json")
    (desk / "ci").mkdir()
    desk.run("check", "scenes", "--baseline", "ci/b.json", "--update")
    assert read(desk, "ci/b.json")["base"] == ".."
    # The entry's name now fits a scene beside the baseline too, which is not the one that was recorded.
    desk.scene(layer(), name="ci/scenes/a.json")
    assert "no entry" in desk.run("check", "ci/scenes", "--baseline", "ci/b.json", code=1).stderr
    assert "1 passed" in desk.run("check", "scenes", "--baseline", "ci/b.json").stdout
