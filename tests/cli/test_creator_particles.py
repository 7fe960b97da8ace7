"""These tests cover Creator's particle systems, motion streaks and mesh sprites."""

import base64
import gzip
import json

import creator3_files as c3
import numpy as np
import pytest
from conftest import GREEN, RED, covered
from creator_files import asset, component, fire, node, picture_of

STILL = {"speed": 0, "speedVar": 0, "tangentialAccel": 0, "startSize": 8, "endSize": -1, "emissionRate": 600}


def particles(**fields):
    return component("ParticleSystem", **{"_custom": True, "_spriteFrame": asset("tile"), **STILL, **fields})


def counts(desk, scene, frames):
    done = desk.run("stats", scene, "--json", "--frames", frames)
    return [frame["drawCalls"] for frame in json.loads(done.stdout)["frames"]]


def plist(desk, **keys):
    keys = {"maxParticles": 30, "particleLifespan": 0.5, "startParticleSize": 8, "finishParticleSize": -1} | keys
    for channel in ("Red", "Green", "Blue", "Alpha"):
        keys |= {f"startColor{channel}": 1, f"finishColor{channel}": 1}
    entries = "".join(f"<key>{key}</key><string>{value}</string>" for key, value in keys.items())
    desk.write("assets/fx.plist", f"<plist><dict>{entries}</dict></plist>")
    desk.write("assets/fx.plist.meta", {"uuid": "fx"})
    return fire(desk, node("fx", component("ParticleSystem", _file=asset("fx"))))


def test_a_burst_ends_the_batch_then_costs_a_call_and_then_nothing(project):
    burst = particles(emissionRate=20, duration=0.06, life=0.06)
    scene = fire(project, node("a", picture_of()), node("fx", burst), node("b", picture_of()))
    assert counts(project, scene, "0:9") == [2, 2, 2, 2, 3, 3, 3, 1, 1]


def test_a_finished_system_can_take_its_children_away(project):
    burst = particles(duration=0.02, life=0.02, autoRemoveOnFinish=True)
    assert counts(project, fire(project, node("fx", burst, node("a", picture_of()))), "0:5") == [1, 2, 2, 0, 0]


@pytest.mark.parametrize("position_type, side", [(0, 8), (1, 16), (2, 48)])
def test_the_position_type_says_whose_scale_applies(project, position_type, side):
    def scaled(factor, *parts):
        return node("n", *parts, _trs={"array": [0, 0, 0, 0, 0, 0, 1, factor, factor, 1]})

    scene = fire(project, scaled(2, scaled(3, particles(_positionType=position_type))))
    assert covered(project.picture(scene, "--frame", 2)) == [32 - side // 2] * 2 + [32 + side // 2] * 2


@pytest.mark.parametrize("source", ["spriteFrameUuid", "textureFileName", "textureImageData"])
def test_a_plist_gives_the_values_and_the_image(project, source):
    image = base64.b64encode((project / "assets/tile.png").read_bytes()).decode()
    value = {"spriteFrameUuid": "tile", "textureFileName": "art/tile.png", "textureImageData": image}[source]
    scene = plist(project, **{source: value})
    picture = project.picture(scene, "--frame", 5)
    assert tuple(picture[32, 29]) == RED and tuple(picture[32, 34]) == GREEN
    project.run("convert", scene, "-o", "copy.json")
    assert np.array_equal(project.picture("copy.json", "--frame", 5), picture)


def test_a_plist_that_cannot_be_used_skips_the_node(project):
    def reason(scene):
        return json.loads(project.run("stats", scene, "--json").stdout)["skipped"][0]["reason"]

    assert 'the image "gone.png" of "fx.plist" is missing' in reason(plist(project, textureFileName="gone.png"))
    assert 'the particle file "fx.plist" cannot be read: line 1' in reason(plist(project, maxParticles="many"))


def test_a_damaged_embedded_image_skips_the_node_only_when_it_is_used(project):
    cut = base64.b64encode(gzip.compress((project / "assets/tile.png").read_bytes())[:-12]).decode()
    skipped = json.loads(project.run("stats", plist(project, textureImageData=cut), "--json").stdout)["skipped"]
    assert "fx.plist" in skipped[0]["reason"] and "the compressed data is damaged" in skipped[0]["reason"]
    scene = plist(project, textureImageData=cut, textureFileName="tile.png")
    assert tuple(project.picture(scene, "--frame", 5)[32, 29]) == RED


def test_two_plists_with_one_uuid_are_a_warning(project):
    scene = plist(project, spriteFrameUuid="tile")
    for suffix in ("", ".meta"):
        project.write(f"assets/fx copy.plist{suffix}", (project / f"assets/fx.plist{suffix}").read_bytes())
    assert "[duplicate-uuid]" in project.run("stats", scene).stderr


def test_the_editors_own_plist_needs_no_file(project):
    system = particles(_custom=False, _spriteFrame=None, _file=asset("b2687ac4-099e-403c-a192-ff477686f4f5"))
    assert counts(project, fire(project, node("fx", system)), "0:2") == [0, 1]


def test_only_the_particles_that_the_rate_can_fill_count_against_the_limit(project):
    assert counts(project, fire(project, node("fx", particles(totalParticles=10**8))), "1:2") == [1]
    assert "particles" in project.error(fire(project, node("fx", particles(totalParticles=10**8, emissionRate=10**7))))


def test_a_frame_alone_is_the_frame_of_a_range(project):
    scene = fire(project, node("fx", particles(speed=40, angleVar=180, lifeVar=0.9)))
    project.run("render", scene, "--frames", "0:13", "-o", "range/%02d.png")
    project.run("render", scene, "--frame", 12, "-o", "alone.png", "--batching", "optimized")
    assert (project / "alone.png").read_bytes() == (project / "range/12.png").read_bytes()


def test_creator_3_draws_its_2d_particles(desk):
    c3.start_project(desk)
    system = c3.part("ParticleSystem2D", _custom=True, _spriteFrame=asset("g@f9941"), **STILL)
    assert covered(desk.picture(c3.scene(desk, c3.node("fx", system, at=(20, 20))), "--frame", 0)) == [16, 16, 24, 24]
    burst = c3.part("ParticleSystem2D", _custom=True, _spriteFrame=asset("g@f9941"), duration=0.1, **STILL)
    assert counts(desk, c3.scene(desk, c3.node("fx", burst)), "0:2") == [1, 1]


def test_a_streak_costs_a_call_once_it_moves(desk):
    move = [
        {
            "type": "Sequence",
            "actions": [{"type": "DelayTime", "duration": 0.02}, {"type": "MoveBy", "duration": 0, "position": [9, 9]}],
        }
    ]
    scene = desk.scene({"type": "MotionStreak", "actions": move}, engine="creator-2")
    assert counts(desk, scene, "0:4") == [0, 0, 1, 1]
    assert "its trail is not drawn" in desk.run("stats", scene, "--frame", 3).stderr


@pytest.mark.parametrize("trimmed, box", [(True, [24, 24, 40, 40]), (False, [24, 32, 32, 40])])
def test_a_mesh_is_stretched_as_a_simple_sprite_is(project, trimmed, box):
    meta = json.loads((project / "assets/tile.png.meta").read_text())
    corners = {"x": [0, 8, 8, 0], "y": [0, 0, 8, 8]}
    mesh = corners | {"u": corners["x"], "v": corners["y"], "triangles": [0, 1, 2, 0, 2, 3]}
    meta["subMetas"]["tile"] |= {"rawWidth": 16, "rawHeight": 16, "offsetX": -4, "offsetY": 4, "vertices": mesh}
    project.write("assets/tile.png.meta", meta)
    scene = fire(project, node("a", picture_of(_type=4, _isTrimmedMode=trimmed), size=(16, 16)))
    assert covered(project.picture(scene)) == box


def test_with_no_frame_the_particles_have_appeared(project):
    scene = fire(project, node("fx", particles(emissionRate=2, life=1)))
    assert project.stats(scene, "--frame", 0)["drawCalls"] == 0
    settled = project.stats(scene)
    assert settled["drawCalls"] == 1 and settled["frame"] > 30
