"""These tests cover what a project's version, its ticked modules and its platform let the engine do."""

import json
import shutil

import creator3_files as v3
import creator_files as v2
import pytest
from conftest import ASSETS, BLACK, BLUE, RED, covered
from skeleton_files import ATLAS, region, skeleton_data

ENGINE = "settings/v2/packages/engine.json"


@pytest.fixture
def game(desk):
    return v3.start_project(desk)


def save_with(game, version):
    game.write("package.json", {"uuid": "project", "creator": {"version": version}})


def calls(desk, scene, *flags):
    return desk.stats(scene, *flags)["drawCalls"]


def messages(desk, scene, *flags):
    return desk.run("stats", scene, *flags).stderr


def advice(desk, scene, *flags):
    return desk.run("explain", scene, *flags).stdout


def sorted_rows(game):
    row = v3.node("row", v3.sprite("r"), v3.node("icon", v3.sprite("g"), v3.part("Sorting2D", _sortingOrder=1)))
    return v3.scene(game, *[row] * 3)


@pytest.mark.parametrize(
    "version, modules, count, words",
    [
        ("3.8.6", ["sorting-2d"], 6, "older than 3.8.7"),
        ("3.8.7-beta.1", ["sorting-2d"], 2, ""),
        ("3.8.8", ["mask"], 6, "not ticked"),
        ("3.8.8", None, 6, "not ticked"),
    ],
)
def test_sorting2d_needs_its_version_and_its_module(game, version, modules, count, words):
    save_with(game, version)
    if modules:
        v3.tick(game, *modules)
    scene = sorted_rows(game)
    assert calls(game, scene, "--no-dynamic-atlas") == count
    said = messages(game, scene)
    assert words in said and ("beyond-engine" in said) == bool(words)


@pytest.mark.parametrize("own, back, is_clipped", [(0, -1, False), (0, 0, True), (2, 1, False), (-1, -1, True)])
def test_a_child_that_sorts_before_its_mask_is_not_clipped(game, own, back, is_clipped):
    v3.tick(game, "sorting-2d")

    def order(number):
        return v3.part("Sorting2D", _sortingOrder=number)

    front = v3.node("front", v3.sprite("b"), order(5), size=(4, 32))
    view = v3.node("view", v3.part("Mask"), order(own), front, v3.node("back", v3.sprite(), order(back), size=(32, 8)))
    scene = v3.scene(game, v3.node("before", v3.sprite(), at=(40, 40)), view)
    picture = game.picture(scene)
    assert [tuple(picture[at]) for at in ((4, 20), (4, 2), (20, 2))] == [BLACK if is_clipped else RED, BLUE, BLACK]
    # Outside the mask, it joins the sprite before.
    assert calls(game, scene, "--no-dynamic-atlas") == (5 if is_clipped else 4)


def test_an_unticked_module_of_creator_3_leaves_its_component_out(game):
    scene = v3.scene(game, v3.node("view", v3.part("Mask"), v3.node("wide", v3.sprite(), size=(32, 8))))
    # An older editor had no module for masks.
    game.write(ENGINE, {"modules": {"includeModules": ["base", "2d", "ui"]}})
    assert calls(game, scene) == 3 and not messages(game, scene)
    game.write(ENGINE, {"modules": {"includeModules": ["base", "2d", "ui", "graphics"]}})
    assert calls(game, scene) == 1 and covered(game.picture(scene)) == [0, 0, 32, 8]
    assert 'the module "mask" is not ticked' in messages(game, scene)


def test_an_excluded_module_of_creator_2_leaves_its_component_out(project):
    scene = v2.fire(project, v2.node("view", v2.component("Mask"), v2.node("wide", v2.picture_of(), size=(32, 8))))
    assert calls(project, scene) == 3
    project.write("settings/project.json", {"excluded-modules": ["Mask"]})
    assert calls(project, scene) == 1 and 'the module "Mask" is not ticked' in messages(project, scene)


def labelled_rows(project, is_old=False, **fields):
    label = v2.component("Label", _string="Ab", _fontSize=8, _lineHeight=8, **fields)
    scene = v2.fire(
        project, *(v2.node("row", v2.picture_of(), v2.node("name", label), at=(0, y)) for y in (-20, 0, 20))
    )
    if is_old:
        (project / "assets/sample.fire").unlink()
        entries = json.loads((project / scene).read_text())
        for entry in entries:
            if place := entry.pop("_trs", None):
                entry.update(_position=dict(zip("xy", place["array"], strict=False)), _scaleX=1, _scaleY=1)
        project.write(scene, entries)
    return scene


def test_creator_1_has_no_cache_mode_and_no_dynamic_atlas(project):
    scene = labelled_rows(project, is_old=True)
    assert calls(project, scene) == 6
    assert not any(word in advice(project, scene) for word in ("BITMAP", "CHAR", "turn on the dynamic atlas"))
    project.run("fix", scene)
    assert "cacheMode" not in (project / scene).read_text()

    # A scene in a later form shows that the project was upgraded.
    project.write("assets/new.fire", v2.flatten(v2.node("saved again")))
    project.write("assets/new.fire.meta", {"uuid": "new"})
    assert "BITMAP" in advice(project, scene)


@pytest.mark.parametrize("version, count", [("2.0.6", 6), ("2.0.9", 1), ("2.1.0", 6), ("2.1.1", 1)])
def test_a_cache_mode_before_its_version_is_ignored(project, version, count):
    project.write("project.json", {"version": version})
    scene = labelled_rows(project, N_cacheMode=1)
    assert calls(project, scene) == count
    assert ("Cache Mode is ignored" in messages(project, scene)) == (count == 6)


def test_a_project_that_excludes_the_dynamic_atlas_has_none(project):
    project.write("settings/project.json", {"excluded-modules": ["Dynamic Atlas"]})
    scene = labelled_rows(project, N_cacheMode=1)
    assert calls(project, scene) == 6 and "turn on the dynamic atlas" not in advice(project, scene)


@pytest.mark.parametrize("version, has_macro", [("3.4.0", False), ("3.4.1", True)])
def test_the_macro_for_buffers_is_advised_from_its_version(game, version, has_macro):
    save_with(game, version)
    scene = v3.scene(game, *[v3.node("dot", v3.sprite())] * 1100)
    assert ("BATCHER2D_MEM_INCREMENT to" in advice(game, scene)) == has_macro


@pytest.mark.parametrize(
    "version, module, exported, loads",
    [
        ("3.8.3", "spine", "4.2.1", False),
        ("3.8.8", "spine-3.8", "4.2.1", False),
        ("3.8.8", "spine-3.8", "3.8.99", True),
        ("3.8.8", "spine-4.2", "4.2.1", True),
        ("3.8.8", "spine-4.2", "3.8.99", False),
    ],
)
def test_a_skeleton_needs_the_runtime_of_its_generation(game, version, module, exported, loads):
    save_with(game, version)
    v3.tick(game, module)
    game.write("assets/hero.atlas", ATLAS)
    game.write("assets/hero.json", skeleton_data(region(), version=exported))
    game.write("assets/hero.json.meta", {"uuid": "hero"})
    scene = v3.scene(game, v3.node("hero", v3.part("sp.Skeleton", _skeletonData=v2.asset("hero"))))
    assert calls(game, scene) == 1 and ("beyond-engine" in messages(game, scene)) != loads


def engine_of(desk, file):
    return json.loads(desk.run("stats", file, "--json").stdout)["engine"]


def test_a_prefab_is_of_its_projects_creator_whatever_its_nodes_are_called(project):
    project.write("package.json", {"dependencies": {"uuid": "9"}})
    card = v2.prefab(project, "card", v2.node("_lpos", v2.picture_of(), v2.node("cc.UITransform")))
    assert (engine_of(project, card), calls(project, card)) == ("creator-2", 1)


def test_a_prefab_of_an_upgraded_project_is_of_creator_3(game):
    game.write("project.json", {"version": "2.4.13"})
    card = v3.prefab(game, "card", v3.node("card", v3.sprite()))
    game.write("assets/card.prefab.meta", {"uuid": "card"})
    assert engine_of(game, card) == "creator-3"


def test_without_a_settings_folder_the_size_is_called_a_guess(game):
    scene = v3.scene(game, v3.node("dot", v3.sprite()))
    assert "guessed-size" not in messages(game, scene)
    shutil.rmtree(game / "settings")
    assert "1280 x 720 is a guess" in messages(game, scene)
    assert "guessed-size" not in messages(game, scene, "--size", "64x64")


def test_an_empty_radial_fill_splits_its_neighbours_in_an_app(game):
    empty = v3.node("wait", v3.sprite("b", _type=3, _fillType=2, _fillRange=0))
    scene = v3.scene(game, v3.node("a", v3.sprite()), empty, v3.node("b", v3.sprite()))
    assert [calls(game, scene, "--platform", each) for each in ("native", "minigame")] == [3, 1]
    game.run("convert", scene, "--platform", "native", "-o", "app.json")
    assert calls(game, "app.json") == 3
    save_with(game, "3.5.2")
    assert calls(game, scene, "--platform", "native") == 1


def test_an_app_of_creator_2_draws_each_char_label_with_a_ttf_alone(project):
    shutil.copy(ASSETS / "sans.ttf", project / "assets")
    project.write("assets/sans.ttf.meta", {"uuid": "sans"})

    def labels(**fields):
        label = v2.component("Label", _string="Ab", _fontSize=8, **fields)
        return v2.fire(project, *(v2.node("name", label, at=(0, y)) for y in (-20, 0, 20)))

    platforms = [("--platform", each) for each in ("native", "minigame")]
    scene = labels(N_file=v2.asset("sans"), N_cacheMode=2)
    assert [calls(project, scene, *each) for each in platforms] == [3, 1]
    scene = labels(N_file=v2.asset("sans"))
    assert ["to CHAR" in advice(project, scene, *each) for each in platforms] == [False, True]
    assert calls(project, labels(N_cacheMode=2), *platforms[0]) == 1
