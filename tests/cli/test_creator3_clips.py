"""These tests cover the rules of Creator 3's clips beyond the pictures in tests/references/creator3-clips."""

import json

import pytest
from conftest import covered
from conftest import sprite as shown
from creator3_files import instance, node, part, scene, sprite, start_project
from creator_files import asset
from dump_files import Game
from git_desk import GIT_ENV, commit


@pytest.fixture
def project(desk):
    return start_project(desk)


def channel(*pairs):
    values = [{"value": value} for _, value in pairs]
    return {"_curve": {"_times": [time for time, _ in pairs], "_values": values}}


def track(kind, *path, proxy=None, **fields):
    return part(f"cc.animation.{kind}Track", _binding={"path": {"_paths": list(path)}, "proxy": proxy}, **fields)


def of(component):
    return part("cc.animation.ComponentPath", component=component)


def slide(start, end):
    return track("Vector", "position", _channels=[channel((0, start), (0.5, end))], _nComponents=3)


def clip(desk, name, *tracks, wrap=1):
    desk.write(f"assets/{name}.anim.meta", {"uuid": name})
    desk.write(f"assets/{name}.anim", [part("AnimationClip", _duration=0.5, wrapMode=wrap, _tracks=list(tracks))])
    return asset(name)


def animation(*clips, plays=True):
    return part("Animation", _clips=list(clips), _defaultClip=clips[0], playOnLoad=plays)


def sliding(desk):
    clips = clip(desk, "in", slide(10, 20)), clip(desk, "out", slide(30, 40))
    return scene(desk, node("a", sprite(), animation(*clips), at=(2, 5)))


def left_of(desk, file, *flags):
    return covered(desk.picture(file, *flags))[0]


def test_a_scene_is_shown_settled(project):
    file = sliding(project)
    assert project.stats(file)["frame"] in (30, 31)
    assert [left_of(project, file, *flags) for flags in ((), ("--frame", 15), ("--no-clips",))] == [20, 15, 2]
    assert project.run("stats", file).stderr == ""


def test_a_state_plays_a_clip_by_the_name_of_its_file(project):
    file = sliding(project)

    def state(**keys):
        return project.write("state.json", {"open": file, "steps": [{"node": "/Canvas/a", **keys}]})

    assert left_of(project, state(play="out")) == 40
    assert left_of(project, state(play="out", time=0.25), "--frame", 0) == 35
    assert left_of(project, state(play="")) == 2
    assert 'has no clip "outt"' in project.error(state(play="outt"))


def test_no_clip_plays_over_the_values_of_a_recording(project):
    steps = [{"node": "/Canvas/a", "position": [17, 5]}]
    recording = project.write("recording.json", {"open": sliding(project), "live": True, "steps": steps})
    assert left_of(project, recording) == 17
    later = project.write("later.json", {"open": recording, "steps": [{"node": "/Canvas/a", "play": "out"}]})
    assert left_of(project, later, "--frame", 0) == 30


def glowing(desk, member):
    proxy = part("cc.animation.UniformProxyFactory", uniformName="gain")
    return clip(desk, "glow", track("Real", of("cc.Sprite"), member, 0, proxy=proxy, _channel=channel((0, 1))))


def test_a_recording_has_the_values_of_clips_and_their_private_materials(project):
    clips = animation(clip(project, "in", slide(10, 20)), glowing(project, "materials"))
    game = Game(project, scene(project, node("a", sprite()), node("b", sprite(), clips)))
    game["Canvas/b"]["_lpos"] = {"x": 16, "y": 0, "z": 0}
    assert game.record(2, shown(), shown(at=(16, 0)))["steps"] == [{"node": "/Canvas/b", "position": [16, 0]}]
    assert "2 draw calls, as the engine; the picture matches" in game.done.stdout


@pytest.mark.parametrize(("member", "calls"), [("materials", 3), ("sharedMaterials", 1)])
def test_a_uniform_track_breaks_batches_even_if_it_never_plays(project, member, calls):
    middle = node("b", sprite(), animation(glowing(project, member), plays=False), at=(10, 0))
    file = scene(project, node("a", sprite()), middle, node("c", sprite(), at=(20, 0)))
    assert project.stats(file)["drawCalls"] == calls
    assert project.run("explain", file).stdout.count("a clip's uniform track gives") >= calls - 1
    project.run("convert", file, "-o", "out.json")
    assert project.stats("out.json")["drawCalls"] == calls


def flashing(desk, images):
    frames = {"_curve": {"_times": [0, 0.2, 0.3], "_values": [asset(f"{name}@f9941") for name in images]}}
    flash = clip(desk, "flash", track("Object", of("cc.Sprite"), "spriteFrame", _channel=frames))
    return scene(desk, node("a", sprite()), node("b", sprite(), animation(flash), at=(10, 0)))


def test_a_budget_holds_in_every_frame(project):
    file = flashing(project, "rgr")
    project.write("quadshot.json", {"scenes": [{"match": "**", "dynamicAtlas": False, "budget": {"drawCalls": 1}}]})
    assert project.stats(file)["drawCalls"] == 1
    assert "frame 12" in project.run("check", file, code=1).stdout


def test_compare_fails_on_a_dearer_frame_and_on_a_lost_image_of_a_clip(project):
    flashing(project, "rrr")
    commit(project)
    flashing(project, "rgr")
    assert "frame 12" in project.run("compare", "HEAD", "--no-dynamic-atlas", code=1, env=GIT_ENV).stdout
    commit(project)
    for name in ("g.png", "g.png.meta"):
        (project / "assets" / name).unlink()
    assert "skipped nodes 0 -> 1" in project.run("compare", "HEAD", code=1, env=GIT_ENV).stdout


def test_a_render_root_inside_another_follows_clips_in_both_of_its_draws(project):
    frames = {"_curve": {"_times": [0, 0.2], "_values": [asset("r@f9941"), asset("g@f9941")]}}
    own = clip(project, "own", slide(0, 10), track("Object", of("cc.Sprite"), "spriteFrame", _channel=frames))
    inner = node("inner", sprite(), part("RenderRoot2D"), animation(own))
    picture = project.picture(scene(project, node("outer", animation(clip(project, "carry", slide(0, 20))), inner)))
    assert covered(picture)[0] == 30
    assert picture[4, 34, :3].tolist() == [0, 255, 0]
    assert picture[:, :, 0].max() == 0


def test_what_is_not_played_is_named(project):
    tracks = [track("Real", of(owner), "volume", _channel=channel((0, 1))) for owner in ("cc.Slider", "cc.AudioSource")]
    graph = part("cc.animation.AnimationController", _graph=asset("graph"))
    errors = project.run("stats", scene(project, node("a", animation(clip(project, "odd", *tracks)), graph))).stderr
    assert "stays as it was saved: Slider.volume [animation-not-played]" in errors
    assert "an animation graph is not played" in errors


@pytest.mark.parametrize("inner", [None, asset("inner")])
def test_an_embedded_player_is_named_only_if_it_has_a_clip(project, inner):
    file = sliding(project)
    player = {"playable": part("cc.animation.EmbeddedAnimationClipPlayable", clip=inner)}
    project.write("assets/in.anim", [part("AnimationClip", _duration=0.5, _embeddedPlayers=[player])])
    assert ("embedded players" in project.run("stats", file).stderr) == (inner is not None)


def test_the_prefab_of_a_model_is_not_read_as_json(project):
    project.write("assets/hero.fbx", b"Kaydara FBX Binary\0")
    project.write(
        "assets/hero.fbx.meta", {"uuid": "hero", "subMetas": {"1": {"uuid": "hero@1", "name": "hero.prefab"}}}
    )
    errors = project.run("stats", scene(project, instance("hero@1"))).stderr
    assert 'skipped: the model "hero.fbx" is not drawn' in errors


def test_the_clip_of_a_model_is_not_read_as_json(project):
    project.write("assets/hero.fbx", b"Kaydara FBX Binary")
    project.write(
        "assets/hero.fbx.meta", {"uuid": "hero", "subMetas": {"1": {"uuid": "hero@1", "name": "run.animation"}}}
    )
    for plays in (True, False):
        errors = project.run("stats", scene(project, node("a", animation(asset("hero@1"), plays=plays)))).stderr
        assert "missing-clip" not in errors
        assert ('the clip "run" also changes' in errors) == plays


def test_a_damaged_clip_is_named_and_its_node_is_drawn_as_saved(project):
    file = sliding(project)
    project.write("assets/in.anim", [part("Material")])
    assert (
        'the clip "in.anim" cannot be read: line 2: it is not a cc.AnimationClip' in project.run("stats", file).stderr
    )
    assert left_of(project, file) == 2
    project.write("assets/in.anim", [part("AnimationClip", _tracks=[{"__id__": 7}])])
    assert 'line 5: "__id__" is not the number of an entry' in project.run("stats", file).stderr


def test_tracks_that_share_one_curve_count_towards_the_limit(project):
    file = sliding(project)
    shared = track("Real", "angle", _channel=channel(*((time, 0) for time in range(1100))))
    entries = [part("AnimationClip", _duration=1, _tracks=[{"__id__": 1}] * 1000), shared]
    project.write("assets/in.anim", json.dumps(entries))
    assert "keys of a clip" in project.error(file)
