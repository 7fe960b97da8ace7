"""These tests cover Creator 2's animation clips, and the frame at which a scene has settled."""

import json

import numpy as np
import pytest
from conftest import covered
from creator_files import asset, component, fire, node, picture_of, prefab
from PIL import Image


def keys(*pairs):
    return [{"frame": time, "value": value} for time, value in pairs]


def clip(desk, name="move", duration=0.5, wrap=1, paths=None, comps=None, **props):
    curves = {"props": props, "comps": comps or {}, "paths": paths or {}}
    desk.write(f"assets/{name}.anim.meta", {"uuid": name})
    saved = {"__type__": "cc.AnimationClip", "_name": name, "_duration": duration, "wrapMode": wrap}
    desk.write(f"assets/{name}.anim", {**saved, "curveData": curves})
    return component("Animation", _defaultClip=asset(name), _clips=[asset(name)], playOnLoad=True)


def fading_in(desk):
    return fire(desk, node("dialog", picture_of(), clip(desk, opacity=keys((0, 0), (0.5, 255)))))


def busy(desk):
    """Makes a row in a growing mask, whose first item grows and whose second comes and goes, for ever."""
    tracks = {
        "row/a": {"props": {"width": keys((0, 4), (0.2, 16)), "angle": keys((0, 0), (0.2, 40))}},
        "row/b": {"props": {"active": keys((0, False), (0.05, True), (0.15, False))}},
    }
    items = [node(name, picture_of(), _active=name != "b") for name in "abc"]
    row = node("row", component("Layout", N_layoutType=1), *items, size=(48, 8))
    animation = clip(desk, duration=0.2, wrap=22, paths=tracks, width=keys((0, 30), (0.2, 60)))
    return fire(desk, node("window", component("Mask"), animation, row, size=(30, 30)))


def test_a_scene_is_shown_settled_unless_a_frame_is_asked_for(project):
    scene = fading_in(project)
    frame = project.stats(scene)["frame"]
    assert frame in (30, 31)  # Thirty steps of 1/60 s add up to half a second, or to a hair less.
    assert (
        f"1 draw call on web, 6 vertices, settled at frame {frame}"
        in project.run("render", scene, "-o", "a.png").stdout
    )
    assert project.picture(scene).max() == 255
    assert project.stats(scene, "--frame", 0)["drawCalls"] == 0
    assert project.picture(scene, "--frame", 15)[32, 29, 0] in (127, 128)


def test_a_clip_that_loops_is_not_waited_for_and_a_long_one_for_ten_seconds(project):
    for wrap, frame in ((2, 0), (1, 600)):
        scene = fire(project, node("a", picture_of(), clip(project, duration=50, wrap=wrap, x=keys((0, 0), (50, 20)))))
        assert project.stats(scene)["frame"] == frame


def test_without_clips_nodes_are_drawn_as_saved(project):
    scene = fire(project, node("a", picture_of(), clip(project, x=keys((0, 10), (0.5, 20)))))
    assert covered(project.picture(scene))[0] == 48
    assert covered(project.picture(scene, "--frame", 0))[0] == 38
    assert covered(project.picture(scene, "--no-clips"))[0] == 28
    project.write("quadshot.json", {"clips": False})
    assert covered(project.picture(scene, "--frame", 20))[0] == 28
    assert project.stats(scene)["frame"] == 0


def test_the_golden_of_a_settled_scene_has_the_plain_name(project):
    scene = fading_in(project)
    project.run("test", scene, "--update", "--golden", "golden")
    assert np.array(Image.open(project / "golden/assets/main.fire.png").convert("RGB")).max() == 255
    project.run("test", scene, "--golden", "golden")
    assert "drawCalls" in project.run("check", scene, "--max-draw-calls", 0, code=1).stdout


def test_a_layout_follows_the_sizes_and_the_nodes_that_a_clip_shows(project):
    tracks = {
        "a": {"props": {"width": keys((0, 8), (0.5, 16))}},
        "b": {"props": {"active": keys((0, False), (0.25, True))}},
    }
    items = [node(name, picture_of(), _active=name != "b") for name in "abc"]
    scene = fire(
        project, node("row", component("Layout", N_layoutType=1), clip(project, paths=tracks), *items, size=(64, 8))
    )
    assert [covered(project.picture(scene, "--frame", frame))[2] for frame in (0, 15, 40)] == [16, 28, 32]


def test_a_frame_is_the_same_alone_in_a_range_and_by_every_path(project):
    scene = busy(project)
    project.run("render", scene, "--frames", "0:30", "-o", "f%d.png")
    pictures = []
    for frame in (0, 4, 11, 17, 29):
        pictures.append(np.array(Image.open(project / f"f{frame}.png").convert("RGBA"))[::-1])
        for flags in ((), ("--no-short-cuts", "--batching", "optimized")):
            assert (project.picture(scene, "--frame", frame, *flags) == pictures[-1]).all(), (frame, flags)
    assert len({picture.tobytes() for picture in pictures}) == len(pictures)


@pytest.mark.parametrize("backend", ["auto", "cpu"])
@pytest.mark.parametrize("platform", ["web", "native"])
def test_a_clip_can_add_characters_to_the_char_cache(project, backend, platform):
    def scene(text, *animation):
        style = {"_fontSize": 16, "_lineHeight": 16, "N_cacheMode": 2}
        still = node("still", component("Label", _string="ab", **style), at=(0, 16))
        return fire(project, still, node("score", component("Label", _string=text, **style), *animation, at=(0, -16)))

    flags = ("--backend", backend, "--platform", platform)
    before, after = (project.picture(scene(text), *flags) for text in ("1", "234"))
    played = scene("1", clip(project, comps={"cc.Label": {"string": keys((0, "1"), (0.1, "234"))}}))
    project.run("render", played, "--frames", "0:10", "-o", "f%d.png", *flags)
    for frame, expected in ((0, before), (9, after)):
        assert (project.picture(played, "--frame", frame, *flags) == expected).all(), frame
        assert (np.array(Image.open(project / f"f{frame}.png").convert("RGBA"))[::-1] == expected).all(), frame


def test_convert_freezes_the_frame_and_says_so(project):
    scene = busy(project)
    said = project.run("convert", scene, "--frame", 7, "-o", "frozen.json").stderr
    assert 'frozen as they are in frame 7; in the game, "move" would go on looping' in said
    assert (project.picture("frozen.json") == project.picture(scene, "--frame", 7)).all()


def test_convert_does_not_say_that_a_clip_with_an_end_loops(project):
    said = project.run("convert", fading_in(project), "-o", "frozen.json").stderr
    assert "frozen" in said and "looping" not in said


def test_a_prefab_that_flies_in_is_framed_as_it_ends(project):
    inner = node("inner", picture_of(), clip(project, x=keys((0, 5000), (0.5, 0))))
    file = prefab(project, "toast", node("toast", inner))
    left, _, right, _ = covered(project.picture(file))
    assert right - left == 8


def test_a_missing_frame_that_a_clip_shows_later_is_skipped(project):
    frames = {"cc.Sprite": {"spriteFrame": keys((0, asset("tile")), (0.2, asset("gone")))}}
    scene = fire(project, node("a", picture_of(), clip(project, comps=frames)))
    for flags in ((), ("--frame", 0)):
        assert "gone" in project.run("stats", scene, "--json", *flags).stdout


def test_a_property_that_is_not_played_is_named(project):
    scene = fire(project, node("a", picture_of(), clip(project, comps={"cc.Camera": {"zoomRatio": keys((0, 2))}})))
    assert "stays as it was saved: Camera.zoomRatio [animation-not-played]" in project.run("stats", scene).stderr


@pytest.mark.parametrize("content", ["{", "[]", '{"__type__": "cc.Prefab"}'])
def test_a_damaged_clip_is_a_warning_that_names_it(project, content):
    scene = fading_in(project)
    project.write("assets/move.anim", content)
    said = project.run("stats", scene).stderr
    assert "move.anim" in said and "[missing-clip]" in said
    assert project.stats(scene)["drawCalls"] == 1


def test_a_path_with_too_many_samples_is_refused(project):
    path = keys((0, [0, 0]), (1e9, [9, 9]))
    path[0]["motionPath"] = [[1, 1, 1, 1, 1, 1]]
    error = project.error(fire(project, node("a", clip(project, position=path))))
    assert "move.anim" in error and "keys of a clip" in error


def test_a_state_plays_a_clip_by_its_name(project):
    animation = {**clip(project, "slide", x=keys((0, 0), (0.1, 20))), "playOnLoad": False}
    scene = fire(project, node("a", picture_of(), animation))
    assert covered(project.picture(scene))[0] == 28
    state = project.write("s.json", {"open": scene, "steps": [{"node": "/Canvas/a", "play": "slide"}]})
    assert covered(project.picture(state))[0] == 48
    project.write("s.json", {"open": scene, "steps": [{"node": "/Canvas/a", "play": "slid"}]})
    assert 'did you mean "slide"' in project.error(state)


def test_numbers_that_the_editor_saved_as_texts_count(project):
    scene = fire(project, node("a", picture_of(), clip(project, x=keys((0, 0), (1, 24)))))
    saved = json.loads((project / "assets/move.anim").read_text())
    project.write("assets/move.anim", saved | {"wrapMode": "22", "speed": "2", "sample": "20"})
    # It is half of the way back, as it goes to and fro at twice the speed.
    assert covered(project.picture(scene, "--frame", 45))[0] == 28 + 12


def test_frames_that_share_their_texels_keep_their_own_offsets(project):
    """A packer stores equal pictures once, even if they were trimmed from different places."""
    meta = json.loads((project / "assets/tile.png.meta").read_text())
    meta["subMetas"] = {
        name: meta["subMetas"]["tile"] | {"uuid": name, "rawWidth": 24, "offsetX": offset}
        for name, offset in (("left", -8), ("right", 8))
    }
    project.write("assets/tile.png.meta", meta)
    frames = {"cc.Sprite": {"spriteFrame": keys((0, asset("left")), (0.2, asset("right")))}}
    scene = fire(project, node("a", picture_of("left", _sizeMode=2, _isTrimmedMode=False), clip(project, comps=frames)))
    assert [covered(project.picture(scene, "--frame", frame))[0] for frame in (0, 20)] == [20, 36]


@pytest.mark.parametrize("moved, left", [("rig/camera", 18), ("rig", 18), ("stage", 28)])
def test_a_camera_follows_the_node_that_a_clip_moves(project, moved, left):
    rig = node("rig", node("camera", component("Camera", _clearFlags=7)))
    slide = {"props": {"x": keys((0, 0), (0.5, 10))}}
    path = moved if moved == "stage" else f"stage/{moved}"
    scene = fire(project, clip(project, paths={path: slide}), node("stage", rig, node("a", picture_of())))
    assert covered(project.picture(scene, "--frame", 0))[0] == 28
    assert covered(project.picture(scene))[0] == left
    project.run("convert", scene, "-o", "frozen.json")
    assert covered(project.picture("frozen.json"))[0] == left


@pytest.mark.parametrize("switch", ["active", "enabled"])
def test_a_clip_switches_from_one_camera_to_another(project, switch):
    def track(first):
        steps = keys((0, first), (0.25, not first))
        return {"props": {"active": steps}} if switch == "active" else {"comps": {"cc.Camera": {"enabled": steps}}}

    near = node("near", component("Camera", _clearFlags=7))
    far_camera = component("Camera", _clearFlags=7, _enabled=switch != "enabled")
    far = node("far", far_camera, at=(10, 0), _active=switch != "active")
    animation = clip(project, paths={"near": track(True), "far": track(False)})
    scene = fire(project, animation, near, far, node("a", picture_of()))
    for frame, left in ((0, 28), (10, 28), (20, 18)):
        assert covered(project.picture(scene, "--frame", frame))[0] == left
        assert project.stats(scene, "--frame", frame)["drawCalls"] == 1
        project.run("convert", scene, "--frame", frame, "-o", "frozen.json")
        assert covered(project.picture("frozen.json"))[0] == left


def test_a_clip_reaches_what_follows_its_node_from_elsewhere(project):
    grow = clip(project, width=keys((0, 4), (0.5, 40)))
    follower = node("follower", picture_of(), component("Widget", _alignFlags=32, _target="#grown", alignMode=2))
    scene = fire(project, node("grown", grow), node("other", follower))
    assert covered(project.picture(scene))[2] == 32 + 20


def test_a_clip_deep_in_a_container_moves_the_container_s_neighbours(project):
    inner = node(
        "inner", component("Layout", N_layoutType=1, _resize=1), node("a", clip(project, width=keys((0, 4), (0.5, 24))))
    )
    row = node("row", component("Layout", N_layoutType=1), inner, node("b", picture_of()), size=(64, 8))
    assert covered(project.picture(fire(project, row)))[0] == 24
