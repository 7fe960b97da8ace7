"""These tests cover how DragonBones armatures look. In their files y is down, and here each stands at (32, 32)."""

import math

import pytest
from conftest import covered
from skeleton_files import ARMATURE_ATLAS, SEEDS, armature, armature_data, dbbin

ROOT = {"name": "root"}
SQUARE = {"type": "mesh", "name": "r", "vertices": [0, 0, 8, 0, 8, 8, 0, 8], "uvs": [0, 0, 1, 0, 1, 1, 0, 1]}
SQUARE["triangles"] = [0, 1, 2, 2, 3, 0]


def bone(name, parent="root", flags=None, **transform):
    return {"name": name, "parent": parent, "transform": transform, **(flags or {})}


def rig(*bones, go=None, displays=({"name": "r"},), slot=None, **keys):
    """The slot "a" is on the last bone."""
    own = {"name": "a", "parent": (ROOT, *bones)[-1]["name"], "display": list(displays), **(slot or {})}
    return armature_data([own], go, bone=[ROOT, *bones], **keys)


def scene_of(desk, data, engine="creator-3", **keys):
    return desk.scene(armature(desk, data, position=[32, 32], **keys), engine=engine)


def box(desk, data, frame=0, **keys):
    return [side - 32 for side in covered(desk.picture(scene_of(desk, data, **keys), "--frame", frame, "--strict"))]


def centre(desk, data, frame=0, **keys):
    left, bottom, right, top = box(desk, data, frame, **keys)
    return (left + right) / 2, (bottom + top) / 2


def slide(first=None, **keys):
    """The root goes 20 to the right in 20 frames."""
    frames = [{"duration": 20, "tweenEasing": 0, **(first or {})}, {"x": 20}]
    return {"bone": [{"name": "root", "translateFrame": frames}], **keys}


@pytest.mark.parametrize(
    "flags, expected",
    [
        ({}, [2, -28, 18, -12]),
        ({"inheritScale": False}, [6, -18, 14, -10]),
        ({"inheritRotation": False}, [14, -16, 30, 0]),
        ({"inheritScale": 0, "inheritRotation": "false"}, [12, -12, 20, -4]),
        ({"inheritScale": False, "inheritTranslation": False}, [0, -10, 8, -2]),
    ],
)
def test_a_bone_inherits_what_its_flags_say(desk, flags, expected):
    arm = bone("arm", x=10, skX=90, skY=90, scX=2, scY=2)
    data = rig(arm, bone("hand", "arm", flags, x=4), displays=[{"name": "r", "transform": {"x": 6}}])
    assert box(desk, data) == expected


def test_a_number_in_quotes_is_that_number(desk):
    plain = rig(bone("arm", x=6, scY=2), go=slide())
    quoted = rig(bone("arm", x="6", scX="NaN", scY="2"), go=slide({"duration": "20"}))
    assert box(desk, quoted, 15) == box(desk, plain, 15) != box(desk, rig(go=slide()), 15)


def test_a_trimmed_picture_keeps_its_place(desk):
    scene = scene_of(desk, rig())
    trimmed = {"frameX": -2, "frameY": -10, "frameWidth": 20, "frameHeight": 20, **ARMATURE_ATLAS["SubTexture"][0]}
    desk.write("torch_tex.json", ARMATURE_ATLAS | {"SubTexture": [trimmed]})
    assert covered(desk.picture(scene)) == [24, 24, 32, 32]


@pytest.mark.parametrize(
    "tween, x",
    [
        ({}, 10),
        ({"tweenEasing": None}, 0),
        ({"tweenEasing": -1}, 5),
        ({"tweenEasing": 1}, 15),
        ({"tweenEasing": 0.4}, 12),
        ({"curve": [1 / 3, 0, 2 / 3, 0.2]}, 4),
    ],
)
def test_a_key_eases_to_the_next(desk, tween, x):
    assert centre(desk, rig(go=slide(tween)), 10) == (x, 0)


@pytest.mark.parametrize(
    "go, keys, x",
    [
        ({}, {}, 20),
        ({"playTimes": 0}, {}, 5),
        ({}, {"playTimes": 3}, 5),
        ({"playTimes": 0}, {"playTimes": 2}, 20),
        ({"scale": 3}, {}, 15),
        ({}, {"timeScale": 0.2}, 9),
        ({"playTimes": 0}, {"timeScale": -1}, 15),
        ({}, {"cached": True, "startTime": 0.5 / 60}, 6),
        ({}, {"cached": True, "playTimes": 2}, 20),
    ],
)
def test_how_often_and_how_fast_it_plays(desk, go, keys, x):
    assert centre(desk, rig(go=slide(**go)), 45, **keys) == (x, 0)


def test_the_last_key_leads_back_to_the_first_only_if_a_round_follows(desk):
    frames = [{"duration": 10}, {"duration": 10, "x": 20, "tweenEasing": 0}]
    data = rig(go={"bone": [{"name": "root", "translateFrame": frames}]})
    assert [centre(desk, data, 15, playTimes=times)[0] for times in (1, 2)] == [20, 10]


@pytest.mark.parametrize("turns, y", [(0, -20), (1, -20), (-1, 20)])
@pytest.mark.parametrize("is_old", [False, True])
def test_a_rotation_goes_the_way_that_its_key_says(desk, turns, y, is_old):
    first = {"duration": 20, "tweenEasing": 0, "tweenRotate" if is_old else "clockwise": turns}
    last = {"transform": {"skX": 180, "skY": 180}} if is_old else {"rotate": 180}
    go = {"bone": [{"name": "root", "frame" if is_old else "rotateFrame": [first, last]}]}
    assert centre(desk, rig(bone("arm", x=20), go=go), 10) == (0, y)


@pytest.mark.parametrize("frames, color", [("colorFrame", "value"), ("frame", "color")])
def test_a_slots_colour_is_keyed(desk, frames, color):
    keys = [{"duration": 20, "tweenEasing": 0}, {color: {"rM": 20}}]
    scene = scene_of(desk, rig(go={"slot": [{"name": "a", frames: keys}]}))
    assert desk.picture(scene, "--frame", 5)[32, 32, 0] == pytest.approx(204, abs=1)


@pytest.mark.parametrize("engine, green", [("creator-2", 128), ("creator-3", 0)])
def test_in_creator_3_a_premultiplied_slot_darkens_instead_of_fading(desk, engine, green):
    node = armature(desk, rig(slot={"color": {"aM": 50}}), position=[32, 32], premultipliedAlpha=True)
    picture = desk.picture(desk.scene({"type": "LayerColor", "color": "#0f0"}, node, engine=engine))
    assert tuple(picture[32, 32, :2]) == pytest.approx((127, green), abs=1)


@pytest.mark.parametrize("bends, elbow", [(True, (12, 16)), (False, (12, -16))])
def test_a_chain_of_two_bones_reaches_its_target(desk, bends, elbow):
    bones = [bone("aim", x=24), bone("arm"), bone("hand", "arm", {"length": 20}, x=20)]
    ik = [{"bone": "hand", "target": "aim", "chain": 1, "bendPositive": bends}]
    assert centre(desk, rig(*bones, ik=ik)) == elbow
    assert centre(desk, rig(*bones, bone("finger", "hand", x=20), ik=ik)) == (24, 0)


def test_one_bone_turns_to_its_target_by_the_keyed_weight(desk):
    bones = [bone("arm"), bone("aim", x=-10, y=10), bone("hand", "arm", x=20)]
    go = {"ik": [{"name": "look", "frame": [{"duration": 30, "weight": 0, "tweenEasing": 0}, {}]}], "duration": 30}
    assert centre(desk, rig(*bones, go=go, ik=[{"name": "look", "bone": "arm", "target": "aim"}]), 20) == (0, -20)


def test_a_mesh_is_deformed(desk):
    keys = [{"duration": 20, "tweenEasing": 0}, {"offset": 2, "vertices": [12, 0, 12]}]
    data = rig(displays=[SQUARE], go={"ffd": [{"name": "r", "slot": "a", "frame": keys}]})
    assert box(desk, data, 10) == [0, -8, 14, 0]


def weighted():
    """The right side of the square is half on a bone that was bound at x = 8 and a quarter turn, and is now at 20."""
    left, right = [1, 0, 1], [2, 0, 0.5, 1, 0.5]
    poses = {"slotPose": [1, 0, 0, 1, 0, 0], "bonePose": [0, 1, 0, 0, 1, 0, 0, 1, 0, 1, -1, 0, 8, 0]}
    return SQUARE | poses | {"weights": left + right + right + left}


def test_a_weighted_point_is_between_its_bones(desk):
    go = {"ffd": [{"name": "r", "slot": "a", "frame": [{"duration": 5}, {"offset": 2, "vertices": [4, 0, 4]}]}]}
    data = rig(bone("arm", x=20, skX=90, skY=90), displays=[weighted()], go=go)
    assert [box(desk, data, frame) for frame in (0, 10)] == [[0, -8, 14, 0], [0, -8, 18, 0]]


def binary_rig():
    """A square is on the bone "arm", which turns a quarter, while the square's second point moves and its red fades."""
    go = {"offset": [0, 0, 0], "bone": {"arm": [12, 0]}, "slot": {"a": [21, 7, 22, 14]}}
    data = rig(bone("arm", x=4), displays=[{"type": "mesh", "name": "r", "offset": 0}], go=go)
    mesh, weights = [4, 2, 0, 10, *SQUARE["triangles"]], [1, 16, 1, *[1, 0] * 4]
    influences = [1, 0, 0, 1, 8, 0, 1, 8, 8, 1, 0, 8]
    return dbbin(
        data,
        frames=[0, 1, 20, 0],
        timelines=[100, 0, 2, 2, 0, 0, 2] + [100, 0, 2, 1, 0, 0, 2] + [100, 0, 2, 2, 4, 0, 2],
        integers=mesh + weights + [100, 100, 100, 100, 100, 20, 100, 100],
        floats=SQUARE["vertices"] + SQUARE["uvs"] + influences,
        key_integers=[21, 25, 0, 8, 3, 2, 10],
        key_floats=[0, 0, math.pi, 0] + [0, 0, 0, 12, 0, 12] + [0] * 5,
    )


def test_the_binary_form_has_weights_and_keys(desk):
    assert box(desk, binary_rig(), 10) == [-4, -14, 4, 0]
    assert desk.picture(scene_of(desk, binary_rig()), "--frame", 10)[28, 32, 0] == pytest.approx(153, abs=1)


def nested(go=None, display=None, **keys):
    """The inner armature rises in "up", which is its default, and slides in "go"."""
    inner = rig()["armature"][0] | {"name": "inner", "defaultActions": [{"gotoAndPlay": "up"}]}
    rise = {"bone": [{"name": "root", "translateFrame": [{"duration": 20, "tweenEasing": 0}, {"y": -20}]}]}
    inner["animation"] = [{"name": name, "duration": 20, **own} for name, own in (("go", slide()), ("up", rise))]
    displays = [{"type": "armature", "name": "inner", **(display or {})}, {"name": "r"}]
    return rig(bone("arm", x=-10), displays=displays, go=go, others=[inner], **keys)


def shows(*frames):
    return {"slot": [{"name": "a", "displayFrame": list(frames)}]}


@pytest.mark.parametrize(
    "data, animation, expected",
    [
        (nested(), "go", (0, 0)),
        (nested({"name": "rest"}), "rest", (-10, 10)),
        (nested({"name": "rest"}, {"actions": [{"gotoAndPlay": "go"}]}), "rest", (0, 0)),
        (nested(shows({"duration": 4, "value": 1}, {})), "go", (-10, 6)),
        (nested(shows({"duration": 7}, {"actions": [{"gotoAndPlay": "up"}]})), "go", (-10, 3)),
    ],
)
def test_what_an_armature_inside_a_slot_plays(desk, data, animation, expected):
    assert centre(desk, data, 10, animation=animation) == expected


@pytest.mark.parametrize("form", ["json", "binary"])
def test_a_frame_alone_equals_that_frame_of_a_range(desk, form):
    scene = scene_of(desk, (SEEDS / "dragonbones" / form).read_bytes(), playTimes=0)
    desk.run("render", scene, "--frames", "0:28", "-o", "all-%d.png")
    desk.run("render", scene, "--frame", 27, "-o", "one.png")
    assert (desk / "one.png").read_bytes() == (desk / "all-27.png").read_bytes() != (desk / "all-0.png").read_bytes()


@pytest.mark.parametrize(
    "data, cause",
    [
        (rig(bone("a", "b"), bone("b", "a")), "a bone depends on itself"),
        (rig(bone("arm"), ik=[{"bone": "root", "target": "arm"}]), "a bone depends on itself"),
        (rig(displays=[SQUARE | {"triangles": [0, 1, 4]}]), "a triangle has a vertex that the mesh lacks"),
        (rig(displays=[weighted()]), "bound to a bone that the armature lacks"),
        (rig(displays=[weighted() | {"weights": [9, 0, 1]}]), "weights end too soon"),
        (binary_rig()[:-2], "the file ends too soon"),
    ],
    ids=range(6),
)
def test_a_damaged_file_is_an_error(desk, data, cause):
    assert cause in desk.error(scene_of(desk, data))


def test_keys_that_would_fill_the_memory_are_refused(desk):
    large = SQUARE | {"vertices": [0] * 20_000}
    data = rig(displays=[large], go={"ffd": [{"name": "r", "slot": "a", "frame": [{}] * 401}]})
    assert '"values of a binary skeleton"' in desk.error(scene_of(desk, data))


def test_a_surface_causes_a_warning(desk):
    assert "has surfaces" in desk.run("stats", scene_of(desk, rig(bone("cloth", flags={"type": "surface"})))).stderr
