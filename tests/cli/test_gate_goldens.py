"""A golden follows a renamed Creator file, and what version 0.1.0 stored still passes."""

import json
import shutil

import pytest
from conftest import ROOT, layer
from creator_files import node, picture_of, prefab

BASELINE = ("check", "assets", "scenes", "--baseline", "baseline.json")


def goldens(desk):
    return {str(path.relative_to(desk / "golden")) for path in (desk / "golden").rglob("*.png")}


def move(desk, old, new):
    (desk / f"assets/{new}").parent.mkdir(exist_ok=True)
    for ending in (".prefab", ".prefab.meta"):
        (desk / f"assets/{old}{ending}").rename(desk / f"assets/{new}{ending}")


def tile_at(desk, name, x, uuid=None):
    file = prefab(desk, name, node("root", node("tile", picture_of(), at=(x, 0))))
    desk.write(f"{file}.meta", {"uuid": uuid or name})


@pytest.fixture
def game(project):
    (project / "assets/sample.fire").unlink()
    project.write(
        "quadshot.json", {"scenes": [{"match": "**", "sizes": [[48, 32], [96, 64]], "golden": {"frames": [0, 2]}}]}
    )
    project.write("settings/project.json", {"design-resolution-width": 48, "design-resolution-height": 32})
    tile_at(project, "ui/shop", 0)
    tile_at(project, "ui/title", 8)
    project.run("test", "assets", "--update")
    return project


def test_a_moved_file_is_compared_with_its_golden(game):
    before = goldens(game)
    move(game, "ui/shop", "game/store")
    for run in (["assets"], ["assets/ui"], ["assets/game"], ["assets", "--size", "48x32"], ["assets", "--prune"]):
        game.run("test", *run)
    assert goldens(game) == before
    tile_at(game, "game/store", 4, "ui/shop")
    log = game.run("test", "assets", code=1).stdout
    assert "pixels differ" in log and "orphan" not in log and "no golden" not in log


def test_an_update_renames_the_golden_also_in_parts(game):
    expected = {name.replace("ui/shop", "game/store") for name in goldens(game)}
    move(game, "ui/shop", "game/store")
    game.run("test", "assets", "--size", "48x32", "--frame", 2, "--update")
    game.run("test", "assets")
    for shard in (1, 2):
        game.run("test", "assets", "--shard", f"{shard}/2", "--update")
    assert goldens(game) == expected
    game.run("test", "assets")


def test_files_may_swap_names_and_a_copy_needs_its_own_golden(game):
    before = goldens(game)
    tile_at(game, "ui/shop", 8, "ui/title")
    tile_at(game, "ui/title", 0, "ui/shop")
    for flags in ([], ["--update"], []):
        game.run("test", "assets", *flags)
    tile_at(game, "copy", 0, "ui/shop")
    assert "no golden" in game.run("test", "assets/copy.prefab", code=1).stdout
    game.run("test", "assets/copy.prefab", "--update")
    assert goldens(game) > before


def test_a_new_cause_fails_a_golden_with_the_same_count(desk):
    desk.run("test", desk.scene({"name": "hero", "skipped": "Spine"}), "--update")
    desk.run("test", desk.scene({"name": "renamed", "skipped": "Spine"}))
    assert "/hero: a mesh" in desk.run("test", desk.scene({"name": "hero", "skipped": "a mesh"}), code=1).stdout


@pytest.mark.parametrize("golden", [{"tolerance": 255}, {"maxPixels": "100%"}, {"ignore": [[0, 0, 64, 64]]}])
def test_a_tolerance_that_lets_any_picture_pass_is_a_warning(desk, golden):
    assert "any picture" in desk.run("test", desk.scene(layer(), golden=golden), "--update").stderr


@pytest.fixture
def released(desk):
    """Version 0.1.0 wrote its goldens and its baseline. The image of the node /root/lost was missing even then."""
    shutil.copytree(ROOT / "tests/data/stored-by-0.1.0", desk.folder, dirs_exist_ok=True)
    return desk


def test_released_goldens_and_baselines_pass(released):
    assert "/lost" in released.run("stats", "assets/shop.prefab").stdout
    assert "2 scenes: 2 passed" in released.run(*BASELINE).stdout
    assert "2 scenes: 2 passed" in released.run("test", "assets", "scenes").stdout


def test_released_files_fail_on_an_asset_that_broke_since(released):
    (released / "assets/tile.png").unlink()
    assert "tile.png" in released.run(*BASELINE, code=1).stdout
    assert "drawCalls 1 -> 0" in released.run("test", "assets", "scenes", code=1).stdout


def test_a_new_sprite_does_not_hide_one_that_broke_since(released):
    file = released / "assets/shop.prefab"
    entries = json.loads(file.read_text())
    first, second = (entry for entry in entries if "_spriteFrame" in entry)
    first["_spriteFrame"], second["_spriteFrame"] = second["_spriteFrame"], first["_spriteFrame"]
    file.write_text(json.dumps(entries))
    assert "1 newly skipped node" in released.run(*BASELINE, code=1).stdout


def test_an_update_adds_uuids_and_keeps_the_pictures(released):
    pictures = {path: path.read_bytes() for path in (released / "golden").rglob("*.png")}
    released.run("test", "assets", "scenes", "--update")
    released.run(*BASELINE, "--update")
    assert all(path.read_bytes() == before for path, before in pictures.items())
    assert set(json.loads((released / "baseline.json").read_text())["measures"].values()) == {0}
    move(released, "shop", "store")
    assert "2 scenes: 2 passed" in released.run(*BASELINE).stdout
    released.run("test", "assets", "scenes")
