"""A baseline follows its scenes, and fails on what got worse and on nothing else."""

import json
import os
import subprocess
import unicodedata

import pytest
from conftest import BINARY, Desk, layer, sprite
from creator_files import node, picture_of, prefab
from PIL import Image

CHECK = ("check", "scenes", "--baseline", "b.json")
ASSETS = ("check", "assets", "--baseline", "b.json")
OLD_ENTRY = {"drawCalls": 1, "vertices": 4, "textures": 0, "textureBytes": 0, "skipped": []}


def costing(desk, name, calls):
    return desk.scene(layer(repeat={"count": calls}), name=name)


def stored(desk, name="b.json"):
    return json.loads((desk / name).read_text())


def run_in(desk, folder, *arguments, **options):
    return Desk(desk / folder).run(*arguments, **options)


def tiles(desk, name, count, uuid=None):
    file = prefab(desk, name, node("root", *[node("tile", picture_of())] * count))
    desk.write(f"{file}.meta", {"uuid": uuid or name})


def remove(desk, name):
    for ending in (".prefab", ".prefab.meta"):
        (desk / f"assets/{name}{ending}").unlink()


@pytest.fixture
def game(project):
    (project / "assets/sample.fire").unlink()
    return project


@pytest.mark.parametrize("command", [["check", "--max-draw-calls", 1, "--baseline"], ["test", "--golden"]])
def test_an_empty_name_is_an_error(desk, command):
    assert "is empty" in desk.run(*command, "", desk.scene(), code=2).stderr


@pytest.mark.parametrize("flags", [[], ["--strict"], ["--max-draw-calls", 100], ["--size", "8x8"]])
def test_an_entry_whose_scene_is_gone_fails(desk, flags):
    costing(desk, "scenes/a.json", 1)
    costing(desk, "scenes/shop.json", 1)
    desk.run(*CHECK, "--update")
    (desk / "scenes/shop.json").unlink()
    costing(desk, "scenes/store.json", 50)
    done = desk.run(*CHECK, *flags, code=1)
    assert "scenes/shop" in done.stdout and "--update" in done.stdout and "no entry" in done.stderr
    desk.run(*CHECK, *flags, "--update")
    assert set(stored(desk)["scenes"]) == {"scenes/a", "scenes/store"}


def test_only_searched_folders_have_orphans_and_report_judges_them(desk):
    for name in ("scenes/ui/a.json", "scenes/game/b.json", "scenes/game/c.json"):
        costing(desk, name, 1)
    desk.run(*CHECK, "--update")
    desk.write("quadshot.json", {"exclude": "scenes/game/b.json"})
    for part in ("scenes/ui", "scenes/game/c.json"):
        desk.run("check", part, "--baseline", "b.json")
    for shard in (1, 2):
        desk.run(*CHECK, "--shard", f"{shard}/2", "--results", f"{shard}.part")
    assert "scenes/game/b" in desk.run("report", "1.part", "2.part", code=1).stdout


def test_sizes_are_orphans_only_when_the_run_knows_them(desk):
    costing(desk, "scenes/a.json", 1)
    desk.write("quadshot.json", {"scenes": [{"match": "**", "sizes": [[8, 8], [16, 16]]}]})
    desk.run(*CHECK, "--update")
    desk.run(*CHECK, "--size", "8x8")
    desk.run(*CHECK, "--size", "8x8", "--update")
    desk.write("scenes/a.json", "{")
    assert "orphan" not in desk.run(*CHECK, "--update", code=2).stdout
    costing(desk, "scenes/a.json", 1)
    desk.write("quadshot.json", {"scenes": [{"match": "**", "sizes": [[8, 8]]}]})
    assert "scenes/a@16x16" in desk.run(*CHECK, code=1).stdout


def test_a_new_scene_passes_but_a_baseline_of_other_scenes_fails(desk):
    costing(desk, "scenes/a.json", 1)
    desk.run(*CHECK, "--update")
    costing(desk, "scenes/new.json", 1)
    assert "no entry" in desk.run(*CHECK, "--strict").stderr
    desk.write("b.json", {"scenes": {}})
    assert "no scene of this run has an entry" in desk.run(*CHECK, "--max-draw-calls", 9, code=1).stdout


@pytest.mark.parametrize("home", ["game", "game/ci", "game/scenes", "."])
@pytest.mark.parametrize("written_from", ["game", "game/scenes", "game/build", "."])
def test_entries_do_not_depend_on_the_working_folder(desk, home, written_from):
    costing(desk, "game/scenes/a.json", 1)
    (desk / "game/build").mkdir()
    check = ("check", desk / "game/scenes", "--baseline", desk / home / "b.json")
    run_in(desk, written_from, *check, "--update")
    costing(desk, "game/scenes/a.json", 50)
    for folder in ("game", "game/scenes", "game/build", "."):
        assert "drawCalls 1 -> 50" in run_in(desk, folder, *check, code=1).stdout
    names = set(stored(desk, f"{home}/b.json")["scenes"])
    desk.run(*check, "--update")
    assert set(stored(desk, f"{home}/b.json")["scenes"]) == names
    assert home != "game" or names == {"scenes/a"}


@pytest.mark.parametrize("home", ["game", "game/ci", "other-checkout"])
def test_released_entries_are_found_from_any_folder(desk, home):
    costing(desk, "game/scenes/a.json", 50)
    costing(desk, "other-checkout/scenes/a.json", 1)
    desk.write(f"{home}/b.json", {"version": 1, "scenes": {"scenes/a": OLD_ENTRY}})
    for folder in ("game", "."):
        done = run_in(desk, folder, "check", desk / "game/scenes", "--baseline", desk / home / "b.json", code=1)
        assert "drawCalls 1 -> 50" in done.stdout


@pytest.mark.parametrize("home, searched", [("scenes", "scenes/ui"), ("scenes/ui", "scenes"), ("ci", "scenes/ui")])
def test_a_new_scene_does_not_take_the_entry_of_one_with_its_file_name(desk, home, searched):
    costing(desk, "scenes/a.json", 1)
    for folder in ("scenes/ui", "ci"):
        (desk / folder).mkdir()
    baseline = ("--baseline", desk / home / "b.json")
    run_in(desk, "scenes", "check", ".", *baseline, "--update")
    costing(desk, "scenes/ui/a.json", 5)
    run_in(desk, "scenes", "check", desk / searched, *baseline, "--update")
    entries = stored(desk, f"{home}/b.json")["scenes"]
    assert {name: entry["drawCalls"] for name, entry in entries.items()} == {"a": 1, "ui/a": 5}


def test_the_baseline_is_not_taken_for_the_scene_with_its_file_name(desk):
    for name in ("main.json", "shop.json"):
        desk.run("check", costing(desk, name, 1), "--baseline", "ci/main.json", "--update")
    assert set(stored(desk, "ci/main.json")["scenes"]) == {"main", "shop"}


@pytest.mark.parametrize("name", ["icon@2x", "back@640x480"])
def test_a_broken_scene_whose_name_looks_like_a_size_keeps_its_entries(desk, name):
    costing(desk, f"scenes/{name}.json", 1)
    desk.write("quadshot.json", {"scenes": [{"match": "**", "sizes": [[8, 8]]}]})
    desk.run(*CHECK, "--update")
    desk.write(f"scenes/{name}.json", "{")
    desk.run(*CHECK, "--update", code=2)
    assert set(stored(desk)["scenes"]) == {f"scenes/{name}@8x8"}


def test_names_that_are_not_utf8_keep_their_own_entries(desk):
    first, second = (os.fsdecode(b"scenes/\xc9\xcc" + end + b".json") for end in (b"\xb5\xea", b"\xb5\xeb"))
    costing(desk, first, 1)
    costing(desk, second, 60)
    desk.run(*CHECK, "--update")
    assert "2 passed" in desk.run(*CHECK).stdout
    costing(desk, first, 50)
    assert "drawCalls 1 -> 50" in desk.run(*CHECK, code=1).stdout


def test_a_released_entry_with_a_lossy_name_is_found(desk):
    costing(desk, os.fsdecode(b"scenes/\xff.json"), 50)
    desk.write("b.json", {"version": 1, "scenes": {"scenes/\ufffd": OLD_ENTRY}})
    log = desk.run(*CHECK, code=1).stdout
    assert "drawCalls 1 -> 50" in log and "orphan" not in log


def test_a_name_may_be_composed_or_not(desk):
    name = "scenes/caf\u00e9-\uc0c1\uc810-\u30b2.json"
    costing(desk, unicodedata.normalize("NFD", name), 1)
    desk.run(*CHECK, "--update")
    (desk / unicodedata.normalize("NFD", name)).unlink()
    costing(desk, name, 50)
    assert "drawCalls 1 -> 50" in desk.run(*CHECK, code=1).stdout


def test_updates_at_once_lose_nothing(desk):
    folders = [f"scenes/{letter}" for letter in "abcdef"]
    for folder in folders:
        for i in range(10):
            costing(desk, f"{folder}/{i}.json", 1)
    runs = [
        subprocess.Popen([BINARY, "check", folder, *CHECK[2:], "--update"], cwd=desk.folder, stdout=subprocess.DEVNULL)
        for folder in folders
    ]
    assert [run.wait() for run in runs] == [0] * 6
    assert "60 scenes: 60 passed" in desk.run(*CHECK).stdout


def test_a_baseline_can_be_read_again(desk):
    leaf = '{"type": "LayerColor", "repeat": {"count": 10000}}'
    name = "container" * 80
    desk.write(
        "scenes/a.json", '{"size": [8, 8], "root":' + f'{{"name": "{name}", "children": [' * 21 + leaf + "]}" * 21 + "}"
    )
    desk.run(*CHECK, "--update")
    assert "1 passed" in desk.run(*CHECK).stdout


def test_a_new_baseline_has_slack_and_a_released_one_has_none(desk):
    def scene(width, sprites=10):
        Image.new("RGBA", (width, 8), "red").save(desk / "text.png")
        desk.scene(sprite("../text.png", repeat={"count": sprites}), name="scenes/a.json")

    scene(100)
    desk.run(*CHECK, "--update")
    assert stored(desk)["measures"] == {"drawCalls": 0, "vertices": "10%", "textures": 0, "textureBytes": "10%"}
    scene(110, 11)
    desk.run(*CHECK)
    scene(111, 12)
    assert "vertices 60 -> 72 (66 allowed), textureBytes 3200 -> 3552" in desk.run(*CHECK, code=1).stdout

    desk.write("b.json", {"version": 1, "scenes": stored(desk)["scenes"]})
    scene(101)
    desk.run(*CHECK, code=1)
    desk.run(*CHECK, "--update")
    scene(102)
    desk.run(*CHECK, code=1)


def test_the_file_says_which_measures_it_holds(desk):
    costing(desk, "scenes/a.json", 1)
    desk.run(*CHECK, "--update")
    desk.write("b.json", stored(desk) | {"measures": {"overdraw": 1.5}})
    assert "has no overdraw" in desk.run(*CHECK, code=1).stdout
    desk.run(*CHECK, "--update")
    costing(desk, "scenes/a.json", 2)
    desk.run(*CHECK)
    costing(desk, "scenes/a.json", 3)
    assert "over the baseline: overdraw 1 -> 3 (2.5 allowed)\n" in desk.run(*CHECK, code=1).stdout
    for measures in ({}, {"drawcalls": 0}, {"drawCalls": None}, {"drawCalls": -1}, {"drawCalls": "ten"}):
        desk.write("b.json", stored(desk) | {"measures": measures})
        desk.run(*CHECK, code=2)


def test_an_empty_entry_or_an_emptied_scene_fails(desk):
    costing(desk, "scenes/a.json", 2)
    desk.run(*CHECK, "--update")
    costing(desk, "scenes/a.json", 0)
    assert "nothing is drawn now" in desk.run(*CHECK, code=1).stdout
    desk.write("b.json", {"scenes": {"scenes/a": {}}})
    assert "has no drawCalls" in desk.run(*CHECK, code=1).stdout


def test_a_skipped_node_may_be_renumbered_but_not_change_its_cause(desk):
    spine = {"name": "hero", "skipped": "Spine"}
    desk.scene(spine, name="scenes/a.json")
    desk.run(*CHECK, "--update")
    desk.scene({"name": "hero"}, spine, name="scenes/a.json")
    desk.run(*CHECK)
    for nodes in ([spine, spine], [spine | {"skipped": "a mesh"}]):
        desk.scene(*nodes, name="scenes/a.json")
        assert "1 newly skipped node" in desk.run(*CHECK, code=1).stdout
        desk.run(*CHECK, "--allow-skipped")


@pytest.mark.parametrize("flags", [[], ["--allow-skipped"]])
def test_only_a_newly_broken_asset_fails(game, flags):
    prefab(game, "a", node("root", node("lost", picture_of("no-such-frame")), node("tile", picture_of())))
    game.run(*ASSETS, "--update")
    run_in(game, "assets", "check", ".", "--baseline", "../b.json", *flags)
    (game / "assets/tile.png").unlink()
    log = game.run(*ASSETS, *flags, code=1).stdout
    assert "1 newly skipped node" in log and "tile.png" in log and "/lost" not in log


@pytest.mark.parametrize("entry", [{}, {"sizes": [[64, 64], [32, 32]]}])
def test_a_renamed_creator_file_is_still_judged(game, entry):
    game.write("quadshot.json", {"scenes": [{"match": "**", **entry}]})
    tiles(game, "ui/shop", 1)
    tiles(game, "ui/title", 1)
    game.run(*ASSETS, "--update")
    remove(game, "ui/shop")
    tiles(game, "game/store", 1, "ui/shop")
    assert "no budget" not in game.run(*ASSETS).stdout
    game.run("check", "assets/ui", *ASSETS[2:])
    tiles(game, "game/store", 2, "ui/shop")
    assert "vertices 6 -> 12" in game.run("check", "assets/game/store.prefab", *ASSETS[2:], code=1).stdout

    # An update of the folder that it left does not lose its entry.
    game.run("check", "assets/ui", *ASSETS[2:], "--update")
    assert {name.split("@")[0] for name in stored(game)["scenes"]} == {
        "assets/game/store.prefab",
        "assets/ui/title.prefab",
    }
    assert "vertices 6 -> 12" in game.run(*ASSETS, code=1).stdout


def test_creator_files_may_swap_names_and_a_copy_takes_nothing(game):
    tiles(game, "a", 1)
    tiles(game, "b", 5)
    game.run(*ASSETS, "--update")
    tiles(game, "a", 5, "b")
    tiles(game, "b", 1, "a")
    assert "2 passed" in game.run(*ASSETS).stdout
    game.run(*ASSETS, "--update")
    tiles(game, "0", 9, "a")
    game.run("check", "assets/0.prefab", *ASSETS[2:], "--update")
    assert [entry["vertices"] for entry in stored(game)["scenes"].values()] == [54, 30, 6]
