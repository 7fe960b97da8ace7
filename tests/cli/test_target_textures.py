"""These tests cover cameras that draw into a texture.

tests/references/creator3-targets compares one scene with the engine.
"""

import json

import numpy as np
import pytest
from conftest import BLUE, GREEN, RED
from conftest import sprite as json_sprite
from creator3_files import UI_LAYER, camera, node, scene, sprite, start_project
from creator_files import asset

BACKENDS = pytest.mark.parametrize("backend", ["egl", "cpu"])
BLACK = (0, 0, 0, 255)


def add_target(desk, name, size=(64, 64)):
    keys = {"width": size[0], "height": size[1]}
    parts = {"f9941": {"uuid": f"{name}@f9941", "importer": "rt-sprite-frame", "userData": keys}}
    desk.write(f"assets/{name}.rt", {"__type__": "cc.RenderTexture"})
    meta = {"importer": "render-texture", "uuid": name, "userData": keys, "subMetas": parts}
    desk.write(f"assets/{name}.rt.meta", meta)


@pytest.fixture
def game(desk):
    add_target(desk, "film")
    return start_project(desk)


def filming(desk, *children, target="film", **fields):
    """Layer 1 is filmed, and the whole screen shows the film."""
    lens = camera("lens", **{"_visibility": 1, "_priority": -1, "_targetTexture": asset(target), **fields})
    screen = node("screen", sprite("film"), size=(64, 64))
    return scene(desk, *children, screen, cameras=[camera(_visibility=UI_LAYER), lens])


@BACKENDS
@pytest.mark.parametrize("priority", [-1, 5])
def test_a_sprite_shows_the_film_upright_and_convert_keeps_it(game, backend, priority):
    file = filming(game, node("hero", sprite("r"), _layer=1), _priority=priority)
    picture = game.picture(file, "--backend", backend)
    assert (tuple(picture[4, 4]), tuple(picture[60, 4])) == (RED, BLACK)
    game.run("convert", file, "-o", "converted.json")
    assert np.array_equal(game.picture("converted.json", "--backend", backend), picture)


def test_the_cameras_draw_calls_and_the_textures_bytes_count(game):
    file = filming(game, node("hero", sprite("r"), _layer=1))
    counts = game.stats(file, "--platform", "native")
    assert (counts["drawCalls"], counts["textureBytes"]) == (2, 4 * (64 * 64 + 8 * 8))
    assert "target target:film.rt -> frame" in game.run("explain", file).stdout


def test_a_texture_that_nothing_shows_still_takes_its_bytes(game):
    file = scene(game, cameras=[camera(), camera("lens", _targetTexture=asset("film"))])
    assert game.stats(file)["textureBytes"] == 4 * 64 * 64


@BACKENDS
def test_the_view_takes_the_shape_of_the_texture(game, backend):
    add_target(game, "film", (128, 64))
    picture = game.picture(filming(game, node("hero", sprite("r"), _layer=1, size=(64, 64))), "--backend", backend)
    assert [tuple(picture[32, x]) for x in (14, 18, 46, 50)] == [BLACK, RED, RED, BLACK]


@BACKENDS
def test_what_is_half_transparent_on_a_clear_background_comes_out_darker(game, backend):
    half = sprite("r", _color={"r": 255, "g": 255, "b": 255, "a": 128})
    file = filming(game, node("hero", half, _layer=1), _color={"r": 0, "g": 0, "b": 0, "a": 0})
    assert tuple(game.picture(file, "--backend", backend)[4, 4]) == (64, 0, 0, 255)


@BACKENDS
def test_a_sprite_that_is_filmed_into_its_own_texture_is_counted_but_not_drawn_there(game, backend):
    mirror = node("mirror", sprite("film"), _layer=1, at=(32, 32), size=(32, 32))
    file = filming(game, node("hero", sprite("r"), _layer=1, size=(32, 32)), mirror)
    picture = game.picture(file, "--backend", backend)
    assert (tuple(picture[4, 4]), tuple(picture[36, 36])) == (RED, BLACK)
    assert game.stats(file)["drawCalls"] == 3


@BACKENDS
def test_a_texture_that_no_camera_draws_into_is_clear(game, backend):
    file = scene(game, node("under", sprite("g")), node("screen", sprite("film"), size=(64, 64)))
    assert tuple(game.picture(file, "--backend", backend)[4, 4]) == GREEN


def lens(target, flag, depth):
    view = {"projection": "orthographic", "near": -1, "far": 1, "clear": {"color": "#000"}}
    return {"type": "Camera", "target": f"target:{target}", "flag": flag, "depth": depth, **view}


@BACKENDS
@pytest.mark.parametrize(("depths", "lateness"), [((-2, -1), 0), ((-1, 0), 1), ((2, 1), 2)])
def test_each_late_camera_is_seen_one_frame_late(desk, backend, depths, lateness):
    def screen(name, mask):
        return json_sprite(f"target:{name}", anchorPoint=[0, 0], flipV=True, cameraMask=mask)

    move = {"type": "MoveBy", "duration": 0.1, "position": [48, 0]}
    hero = json_sprite("b.png", anchorPoint=[0, 0], cameraMask=2, actions=[move])
    nodes = [hero, lens("near", 2, depths[0]), screen("near", 4), lens("far", 4, depths[1]), screen("far", 1)]
    targets = {f"target:{name}": {"size": [64, 64]} for name in ("near", "far")}
    filmed = desk.scene(*nodes, engine="creator-3", textures=targets)
    direct = desk.scene({**hero, "cameraMask": 1}, name="direct.json", engine="creator-3")
    picture = desk.picture(filmed, "--frame", 5, "--backend", backend)
    assert (picture == BLUE).all(axis=2).any()
    assert np.array_equal(picture, desk.picture(direct, "--frame", 5 - lateness, "--backend", backend))


@pytest.mark.parametrize("target", ["gone", "r"])
def test_a_camera_whose_target_is_no_render_texture_is_skipped(game, target):
    found = json.loads(game.run("stats", filming(game, target=target), "--json").stdout)["skipped"]
    assert [(each["path"], "no usable .rt file" in each["reason"]) for each in found] == [("/lens", True)]


def test_bad_sizes_and_names_are_told(game):
    add_target(game, "film", (0, 64))
    assert "needs a width and a height" in game.run("stats", filming(game), "--json").stdout
    add_target(game, "film", (100_000, 64))
    assert "film.rt.meta" in game.error(filming(game))
    assert 'no target texture "target:x"' in game.error(game.scene(lens("x", 2, 0)))
    assert '"size"' in game.error(game.scene(textures={"target:x": {}}))


def test_a_state_can_give_a_camera_its_target(game):
    file = filming(game, node("hero", sprite("r"), _layer=1), _targetTexture=None)
    assert tuple(game.picture(file)[4, 4]) == BLACK
    step = {"node": "/lens", "Camera.targetTexture": "assets/film.rt"}
    assert tuple(game.picture(game.write("state.json", {"open": file, "steps": [step]}))[4, 4]) == RED
