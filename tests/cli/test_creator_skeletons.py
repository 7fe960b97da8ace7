"""These tests cover the Spine and DragonBones components of Creator 2 and 3."""

import json
import shutil

import creator3_files as v3
import pytest
from conftest import GREEN, RED, covered
from creator_files import SCRIPT, asset, component, fire, node, picture_of
from skeleton_files import ARMATURE_ATLAS, ATLAS, armature_data, region, skeleton_data

HERO = skeleton_data(
    region(),
    bones=[{"name": "arm/left", "x": 10, "y": 12}],
    skins=[{"name": "green", "attachments": {"s0": {"a": region("g")}}}],
    go={"bones": {"root": {"translate": [{}, {"time": 1, "x": 20}]}}},
)
TORCH = armature_data(
    [{"name": "a", "parent": "root"}],
    {"bone": [{"name": "root", "translateFrame": [{"duration": 20, "tweenEasing": 0}, {"x": 20}]}]},
    bone=[{"name": "root"}, {"name": "tip", "parent": "root", "transform": {"y": -12}}],
)


def add_assets(desk):
    for name in "rgb":
        shutil.copy(desk / f"{name}.png", desk / "assets")
    desk.write("assets/hero.atlas.txt", ATLAS)
    files = {
        "hero": HERO,
        "torch": TORCH,
        "sheet": ARMATURE_ATLAS,
    }
    for name, content in files.items():
        desk.write(f"assets/{name}.json", content)
        desk.write(f"assets/{name}.json.meta", {"uuid": name})
    return desk


@pytest.fixture
def game(project):
    return add_assets(project)


def hero(*parts, **fields):
    return node("hero", component("sp.Skeleton", N_skeletonData=asset("hero"), **fields), *parts)


def report(desk, scene, *flags):
    done = desk.run("stats", scene, "--json", *flags)
    return json.loads(done.stdout), done.stderr


def test_attached_nodes_follow_their_bones_also_after_converting(game):
    bones = node("ATTACHED_NODE:root", node("ATTACHED_NODE:arm/left", node("gun", picture_of())))
    scene = fire(game, hero(node("ATTACHED_NODE_TREE", bones), defaultAnimation="go"))
    picture = game.picture(scene, "--frame", 30)
    assert covered(picture) == [42, 32, 56, 48]
    game.run("convert", scene, "-o", "converted.json")
    assert (game.picture("converted.json", "--frame", 30) == picture).all()


def test_a_socket_of_creator_3_follows_its_bone(desk):
    add_assets(v3.start_project(desk))
    socket = v3.part("sp.Skeleton.SpineSocket", path="root/arm/left", target="#gun")
    part = v3.part("sp.Skeleton", _skeletonData=asset("hero"), defaultAnimation="go", _timeScale=2, _sockets=[socket])
    scene = v3.scene(desk, v3.node("hero", part, v3.node("gun", v3.sprite("b"))))
    assert covered(desk.picture(scene, "--frame", 15, "--strict")) == [10, 0, 28, 20]


def test_a_state_chooses_the_skin_and_the_animation(game):
    def state(**keys):
        return game.write("state.json", {"open": fire(game, hero()), "steps": [{"node": "/Canvas/hero", **keys}]})

    assert tuple(game.picture(state(skin="green"), "--frame", 30)[36, 36]) == GREEN
    assert tuple(game.picture(state(play="go"), "--frame", 30)[36, 46]) == RED
    assert '"hero.json" has no skin "grene"; did you mean "green"?' in game.error(state(skin="grene"))
    assert 'no animation "attack"; it has go' in game.error(state(play="attack"))


def test_a_layout_sees_the_size_in_the_skeletons_file(game):
    game.write("assets/hero.json", HERO | {"skeleton": {"spine": "3.8.99", "width": 40, "height": 8}})
    row = node("row", component("Layout", N_layoutType=1), hero(), size=(64, 8))
    assert covered(game.picture(fire(game, row))) == [20, 32, 28, 40]


def test_a_name_that_the_skeleton_lacks_is_a_warning(game):
    found, log = report(game, fire(game, hero(defaultAnimation="run", defaultSkin="default")))
    assert '"hero.json" has no animation "run"' in log and "no skin" not in log
    assert found["frames"][0]["drawCalls"] == 1 and not found["skipped"]


@pytest.mark.parametrize(
    "name, content, words",
    [
        ("hero.json", skeleton_data(version="4.3.01"), "it is from Spine 4.3.01"),
        ("hero.json", "{", 'the skeleton "hero.json" cannot be read'),
        ("hero.atlas.txt", None, 'has no "hero.atlas" beside it'),
        ("hero.atlas.txt", "r.png\nr\n xy: 1", '"xy" must be 2 numbers'),
        ("g.png", None, 'the image "g.png" cannot be read'),
    ],
)
def test_a_skeleton_that_cannot_be_read_is_skipped_with_its_cause(game, name, content, words):
    (game / f"assets/{name}").unlink() if content is None else game.write(f"assets/{name}", content)
    found, _ = report(game, fire(game, hero(), node("coin", picture_of())))
    assert words in found["skipped"][0]["reason"] and found["frames"][0]["drawCalls"] == 1


def test_a_script_that_extends_skeleton_can_be_drawn_as_one(game):
    (game / "assets/Fancy.ts.meta").unlink()
    scene = fire(game, node("hero", component(SCRIPT, N_skeletonData=asset("hero"))))
    assert covered(game.picture(scene)) == [32, 32, 40, 40]
    game.write("quadshot.json", {"scriptsAsClasses": False})
    assert "--scripts-as-classes" in report(game, scene)[0]["skipped"][0]["reason"]


def test_dragonbones_is_drawn_and_counted(game):
    files = {"N_dragonAsset": asset("torch"), "N_dragonAtlasAsset": asset("sheet")}
    torches = [
        node("torch", component("dragonBones.ArmatureDisplay", _armatureName=name, **files))
        for name in ("torch", "torch", "")
    ]
    scene = fire(game, *torches)
    found, log = report(game, scene)
    assert found["frames"][0]["drawCalls"] == 2 and not found["skipped"]
    assert "not-drawn" not in log
    assert covered(game.picture(scene)) == [28, 28, 36, 36]
    game.run("convert", scene, "-o", "converted.json")
    assert game.stats("converted.json")["drawCalls"] == 2


def test_a_state_plays_an_armature_and_a_node_follows_its_bone(game):
    files = {"N_dragonAsset": asset("torch"), "N_dragonAtlasAsset": asset("sheet")}
    part = component("dragonBones.ArmatureDisplay", _armatureName="torch", **files)
    scene = fire(game, node("torch", part, node("ATTACHED_NODE:tip", picture_of())))
    steps = [{"node": "/Canvas/torch", "play": "go", "time": 0.1}]
    state = game.write("state.json", {"open": scene, "steps": steps})
    assert covered(game.picture(state, "--frame", 4, "--strict")) == [38, 28, 46, 48]


@pytest.mark.parametrize("mode, x", [(0, 10), (1, 11)])
def test_an_armature_of_creator_3_has_sockets_and_a_cache_mode(desk, mode, x):
    add_assets(v3.start_project(desk))
    part = v3.part(
        "dragonBones.ArmatureDisplay",
        _dragonAsset=asset("torch"),
        _dragonAtlasAsset=asset("sheet"),
        _armatureName="torch",
        _animationName="go",
        _defaultCacheModeValue=mode,
        _sockets=[v3.part("dragonBones.ArmatureDisplay.DragonBoneSocket", path="root/tip", target="#gun")],
    )
    scene = v3.scene(desk, v3.node("torch", part, v3.node("gun", v3.sprite("b"))))
    assert covered(desk.picture(scene, "--frame", 10, "--strict")) == [x - 4, 0, x + 8, 20]


def test_hidden_adds_a_case_for_dragonbones(game):
    files = {"N_dragonAsset": asset("torch"), "N_dragonAtlasAsset": asset("sheet")}
    torch = node("torch", component("dragonBones.ArmatureDisplay", _armatureName="torch", **files), _active=False)
    done = game.run("check", fire(game, hero(), torch), "--hidden", "--max-draw-calls", "99", "--json")
    assert len(json.loads(done.stdout)["cases"]) == 2


def test_the_children_of_a_skeleton_join_nothing_after_it(game):
    scene = fire(game, hero(node("gun", picture_of())), node("after", picture_of()))
    assert game.stats(scene)["drawCalls"] == 3
