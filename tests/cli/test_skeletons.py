"""These tests cover skeletons in JSON scenes.

tests/references/creator2 compares their poses and colour with the engine.
"""

import json

import numpy as np
import pytest
from conftest import BLACK, BLUE, GREEN, RED, covered, sprite
from PIL import Image
from skeleton_files import ATLAS, SEEDS, armature, armature_data, dbbin, mesh, region, skeleton, skeleton_data


def draw(desk, data, frame=0, **keys):
    return desk.picture(desk.scene(skeleton(desk, data, **keys), engine="creator-3"), "--frame", frame)


def box(desk, data, frame=0, **keys):
    return covered(draw(desk, data, frame, **keys))


def explain(desk, *nodes):
    return desk.run("explain", desk.scene(*nodes, engine="creator-2"), "--verify").stdout


def seed(desk, name, **keys):
    """The seeds for fuzzing use every feature, and are one skeleton in three forms."""
    node = skeleton(desk, (SEEDS / name).read_bytes() if "binary" in name else (SEEDS / name).read_text(), **keys)
    return node | {"position": [8, 8], "loop": True}


def test_a_weighted_point_is_between_its_bones(desk):
    points = [1, 0, 0, 0, 1, 2, 0, 8, 0, 0.75, 1, 8, 0, 0.25, 2, 0, 8, 8, 0.75, 1, 8, 8, 0.25, 1, 0, 0, 8, 1]
    assert box(desk, skeleton_data(mesh(points), bones=[{"name": "far", "x": 40}])) == [0, 0, 18, 8]


def test_a_deform_moves_its_mesh_and_those_linked_to_it(desk):
    go = {"deform": {"default": {"s0": {"a": [{}, {"time": 1, "offset": 2, "vertices": [20, 0, 20]}]}}}}
    linked = {"type": "linkedmesh", "path": "g", "parent": "a"}
    skins = [
        {"name": name, "attachments": {"s0": {"a": linked | {"deform": name == "follows"}}}}
        for name in ("follows", "stays")
    ]
    data = skeleton_data(mesh(), go=go, skins=skins)
    assert box(desk, data, 30) == box(desk, data, 30, skin="follows") == [0, 0, 18, 8]
    stays = draw(desk, data, 30, skin="stays")
    assert covered(stays) == [0, 0, 8, 8] and tuple(stays[4, 4]) == GREEN


def test_a_concave_clip_lasts_through_its_end_slot(desk):
    corners = [0, 0, 0, 30, 10, 30, 10, 10, 30, 10, 30, 0]
    clip = {"type": "clipping", "end": "s1", "vertexCount": 6, "vertices": corners}
    picture = draw(desk, skeleton_data(clip, region(x=20, y=20, width=40, height=40), region("g", x=50, y=50)))
    assert (picture == RED).all(2).sum() == 30 * 10 + 10 * 20
    assert [tuple(picture[at, at]) for at in (5, 20, 50)] == [RED, BLACK, GREEN]


@pytest.mark.parametrize("constant_speed, x", [(True, 12), (False, 8)])
def test_a_bone_goes_along_a_path(desk, constant_speed, x):
    """The handles lie on the ends, so that a quarter of the parameter is 5/32 of the way."""
    line = {
        "type": "path",
        "vertexCount": 6,
        "vertices": [0, 20] * 3 + [50, 20] * 3,
        "lengths": [50, 100],
        "constantSpeed": constant_speed,
    }
    along = {"name": "p", "bones": ["car"], "target": "s0", "position": 0.245 if constant_speed else 0.25}
    data = skeleton_data(line, (region(), {"bone": "car"}), bones=[{"name": "car"}], path=[along])
    assert box(desk, data) == [x, 20, x + 8, 28]


def test_a_bone_of_a_skin_is_left_out_in_other_skins(desk):
    data = skeleton_data(
        region(),
        (region(), {"bone": "hat"}),
        bones=[{"name": "hat", "y": 20, "skin": True}],
        skins=[{"name": "tall", "bones": ["hat"]}],
    )
    assert (box(desk, data), box(desk, data, skin="tall")) == ([0, 0, 8, 8], [0, 0, 8, 28])


def test_a_node_follows_a_bone_through_other_followers(desk):
    bones = [{"name": "arm", "x": 20, "rotation": 90, "scaleX": 2}, {"name": "hand", "x": 40, "y": 30}]
    go = {"bones": {"hand": {"translate": [{}, {"time": 1, "y": 20}]}}}
    children = [sprite("g.png", bone="arm", children=[sprite("b.png", bone="hand")])]
    picture = draw(desk, skeleton_data(bones=bones, go=go), 30, children=children)
    assert covered(picture * (picture == GREEN).all(2)[..., None]) == [12, 0, 20, 16]
    assert covered(picture * (picture == BLUE).all(2)[..., None]) == [40, 40, 48, 48]


def test_spine_4_turns_the_long_way_and_has_a_curve_for_each_channel(desk):
    turn = {"rotate": [{}, {"time": 1, "value": 360}], "translatex": [{"value": 30}], "translatey": [{"value": 30}]}
    assert box(desk, skeleton_data(region(), go={"bones": {"root": turn}}, version="4.1.24"), 30) == [22, 22, 30, 30]
    arc = {"translate": [{"curve": [1 / 3, 0, 2 / 3, 0, 1 / 3, 40, 2 / 3, 40]}, {"time": 1, "x": 16}]}
    assert box(desk, skeleton_data(region(), go={"bones": {"root": arc}}, version="4.2.7"), 30) == [2, 30, 10, 38]


def test_spine_4_plays_a_sequence(desk):
    go = {"attachments": {"default": {"s0": {"a": {"sequence": [{"mode": "loop", "delay": 0.1}, {"time": 9}]}}}}}
    node = skeleton(desk, skeleton_data(region("f", sequence={"count": 2, "digits": 2}), go=go, version="4.1.24"))
    desk.write("hero.atlas", "r.png\n\tpma: true\nf01\n\tbounds: 0, 0, 8, 8\n\nb.png\nf02\n\tbounds: 0, 0, 8, 8\n")
    assert [tuple(desk.picture(desk.scene(node), "--frame", frame)[4, 4]) for frame in (0, 7, 13)] == [RED, BLUE, RED]


def test_the_binary_form_draws_as_the_json_does(desk):
    for frame in (0, 20, 50):
        pictures = [
            desk.picture(desk.scene(seed(desk, name, useTint=True, skin="other")), "--frame", frame).astype(int)
            for name in ("spine-json/spine3", "spine-binary/spine3")
        ]
        assert pictures[0][..., :3].any() and np.abs(pictures[0] - pictures[1]).max() <= 1


@pytest.mark.parametrize("engine", ["cocos2d-x-3", "creator-2", "creator-3"])
def test_a_frame_is_the_same_however_it_is_reached(desk, engine):
    follower = sprite(bone="lower")
    nodes = [
        seed(desk, "spine-json/spine3", enableBatch=True, timeScale=speed, cached=speed == 5, children=[follower])
        for speed in (3, 4, 5)
    ]
    scene = desk.scene(*nodes, engine=engine)
    desk.run("render", scene, "--frames", "0:25", "-o", "f%d.png")
    counts = json.loads(desk.run("stats", scene, "--frames", "0:25", "--json").stdout)["frames"]
    assert (desk / "f9.png").read_bytes() != (desk / "f24.png").read_bytes()
    for frame, flags in ((9, []), (17, ["--no-short-cuts"]), (24, ["--batching", "optimized"])):
        desk.run("render", scene, "--frame", frame, "-o", "alone.png", *flags)
        assert (desk / "alone.png").read_bytes() == (desk / f"f{frame}.png").read_bytes()
        assert desk.stats(scene, "--frame", frame) == counts[frame]


def test_explain_names_the_slot_that_costs_a_draw(desk):
    text = explain(
        desk, skeleton(desk, skeleton_data(region(), region("g"), region(), (region(), {"blend": "additive"})))
    )
    for words in (
        'atlas page r.png -> g.png for slot "s1" at',
        'blend mode normal -> additive for slot "s3" at',
        "on one page instead of 3",
        "the normal blend mode",
    ):
        assert words in text


def test_advice_turns_batching_on(desk):
    crowd = skeleton(desk, skeleton_data(region()), repeat={"count": 5, "step": [9, 0]})
    text = " ".join(explain(desk, crowd).split())
    assert "the skeleton has batching off at" in text and "4 1 turn on Enable Batch" in text and "no pixel does" in text
    assert desk.stats(desk.scene(crowd, sprite()))["drawCalls"] == 1


def test_a_missing_region_is_a_warning_and_the_rest_is_drawn(desk):
    done = desk.run("stats", desk.scene(skeleton(desk, skeleton_data(region("gone"), region()))), "--json")
    assert '"hero.atlas" lacks "gone"' in done.stderr and json.loads(done.stdout)["frames"][0]["vertices"] == 6


@pytest.mark.parametrize(
    "atlas",
    [
        "\ufeff" + ATLAS.lstrip(),
        ATLAS.replace("\n", "\r\n"),
        ATLAS.replace("\n", " \r"),
        ATLAS.replace("  ", "\t") + "\n\n",
    ],
)
def test_an_atlas_may_be_saved_in_any_editor(desk, atlas):
    scene = desk.scene(skeleton(desk, skeleton_data(region("b"))))
    desk.write("hero.atlas", atlas)
    assert tuple(desk.picture(scene, "--strict")[4, 4]) == BLUE


@pytest.mark.parametrize(
    "data, words",
    [
        (skeleton_data(version="4.3.1"), "hero.json:3:12: error: it is from Spine 4.3.1"),
        (b"\1\2\3\4\5\6\7\1\0074.1.24", "a binary file of Spine 4.1.24"),
        (b"\2h\0073.8.99\0\0", "hero.skel: error: at byte 9: the file ends too soon"),
        ({"frames": {}}, "not a Spine skeleton"),
        (skeleton_data((region(), {"bone": "gone"})), 'there is no bone "gone"'),
        (skeleton_data(region(x="4")), '"x" must be a number'),
        (skeleton_data(mesh(triangles=[0, 1, 4])), "has the point 4, but there are only 4"),
        (skeleton_data(mesh([1, 7, 0, 0, 1])), "names bone 7"),
        (skeleton_data({"type": "linkedmesh", "parent": "a"}), 'no mesh "a"'),
        (skeleton_data(go={"bones": {"root": {"rotate": [{"time": 1}, {}]}}}), "not in the order of their times"),
        (skeleton_data(animations={"goo": {}}), 'did you mean "goo"'),
        (skeleton_data(region(sequence={"count": 10**6})), '"pictures of a skeleton"'),
        (skeleton_data(bones=[{"name": "b"}] * 10_000), '"parts of a skeleton"'),
        (
            skeleton_data({"type": "clipping", "vertexCount": 1001, "vertices": [0] * 2002}),
            "corners of a skeleton's clip",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_skeleton_is_refused_with_its_cause(desk, data, words):
    assert words in desk.error(desk.scene(skeleton(desk, data)))


def test_too_large_a_crowd_is_refused_before_it_is_posed(desk):
    data = skeleton_data(bones=[{"name": f"b{i}"} for i in range(1000)])
    assert '"work of posing"' in desk.error(desk.scene(skeleton(desk, data, repeat={"count": 20_000})))


def test_the_vertices_that_clipping_makes_count_for_each_copy(desk):
    """Each triangle covers the star, and so is cut into about 100 parts."""
    angles = np.arange(100) * np.pi / 50
    corners = np.stack([np.cos(angles), np.sin(angles)], 1) * np.tile([[9], [10]], (50, 1))
    star = {"type": "clipping", "vertexCount": 100, "vertices": corners.ravel().tolist()}
    data = skeleton_data(star, mesh([-99, -99, 99, -99, 0, 99, 0, 0], triangles=[0, 1, 2] * 100))
    crowd = skeleton(desk, data, repeat={"count": 1000})
    assert desk.error(desk.scene(crowd)).startswith('hero.json: error: over the limit "vertices"')


def test_the_keys_of_the_drawing_order_count_as_work(desk):
    data = skeleton_data(region(), go={"drawOrder": [{"offsets": [{"slot": "s0"}] * 3000}]})
    assert '"work of posing"' in desk.error(desk.scene(skeleton(desk, data, repeat={"count": 10_000})))


def test_the_timelines_of_an_armature_count_as_work(desk):
    data = armature_data([{"name": "a"}], {"slot": [{"name": "a", "displayFrame": [{}]}] * 3000})
    assert '"work of posing"' in desk.error(desk.scene(armature(desk, data, repeat={"count": 10_000})))


SLOTS = [{"name": "a"}, {"name": "glow", "blendMode": "add"}, {"name": "b"}]


def counts_of(desk, node, *frames):
    return [desk.stats(desk.scene(node, engine="creator-2"), "--frame", frame)["drawCalls"] for frame in frames]


def test_an_armature_costs_a_call_for_each_change_of_blend_mode(desk):
    hide = [{"name": "glow", "displayFrame": [{"duration": 5}, {"duration": 5, "value": -1}, {}]}]
    order = {"frame": [{"duration": 15}, {"zOrder": [1, 1]}]}
    data = armature_data(SLOTS, {"slot": hide, "zOrder": order})
    assert counts_of(desk, armature(desk, data), 0, 7, 12, 17, 27) == [3, 1, 3, 2, 2]
    assert counts_of(desk, armature(desk, data, playTimes=0), 27) == [1]
    keys = {"offset": [0, 0, 0], "slot": {"glow": [20, 0]}, "zOrder": 8}
    frames = [0, 0, 5, -1, 10, 0, 0, 0, 15, 3, 0, 2, 1]
    binary = dbbin(armature_data(SLOTS, keys), frames, [100, 0, 3, 0, 0, 0, 2, 4, 100, 0, 2, 0, 0, 6, 8])
    assert counts_of(desk, armature(desk, binary), 0, 7, 12, 17) == [3, 1, 3, 2]


def test_an_armature_warns_of_a_picture_that_its_atlas_lacks(desk):
    def said(*slots, others=()):
        return desk.run("stats", desk.scene(armature(desk, armature_data(slots, others=others)))).stderr

    lost = {"name": "a", "display": [{"name": "lost"}]}
    inner = armature_data([lost])["armature"][0] | {"name": "inner"}
    holder = {"name": "b", "display": [{"type": "armature", "name": "inner"}]}
    assert '"torch_tex.json" lacks "lost"' in said(*SLOTS[1:], lost)
    assert '"torch_tex.json" lacks "lost"' in said(holder, others=[inner])
    assert "missing-in-skeleton" not in said(*SLOTS[1:], lost | {"displayIndex": -1})


def test_armatures_share_a_call_only_if_they_batch(desk):
    crowd = armature(desk, armature_data(SLOTS[:1]), position=[32, 32], repeat={"count": 3})
    assert counts_of(desk, crowd, 0) + counts_of(desk, crowd | {"enableBatch": True}, 0) == [3, 1]


def test_an_armature_inside_a_slot_takes_its_place(desk):
    inner = armature_data(SLOTS)["armature"][0] | {"name": "inner"}
    outer = [{"name": "x", "blendMode": "screen"}, {"name": "y", "display": [{"type": "armature", "name": "inner"}]}]
    assert counts_of(desk, armature(desk, armature_data(outer, others=[inner])), 0) == [2]
    assert counts_of(
        desk, armature(desk, armature_data([outer[0], outer[1] | outer[0] | {"name": "y"}], others=[inner])), 0
    ) == [1]
    outer[1]["display"][0]["name"] = "torch"
    assert '"nested armatures"' in desk.error(desk.scene(armature(desk, armature_data(outer))))


@pytest.mark.parametrize(
    "engine, batches, calls", [("creator-2", False, 1), ("creator-3", False, 3), ("creator-3", True, 1)]
)
def test_creator_3_ends_a_call_after_an_armature_inside_a_slot(desk, engine, batches, calls):
    inner = armature_data(SLOTS[:1])["armature"][0] | {"name": "inner"}
    holder = {"display": [{"type": "armature", "name": "inner"}]}
    slots = [{"name": str(index), **(holder if index % 2 else {})} for index in range(5)]
    robot = armature(desk, armature_data(slots, others=[inner]), enableBatch=batches)
    assert desk.stats(desk.scene(robot, engine=engine))["drawCalls"] == calls


@pytest.mark.parametrize("version, x", [("3.8.99", 8), ("4.2.43", 40)])
def test_from_spine_4_a_bone_stays_constrained_when_its_parent_is(desk, version, x):
    bones = [{"name": "body"}, {"name": "arm", "parent": "body", "x": 8}, {"name": "aim", "x": 40}]
    idle = dict.fromkeys(["rotateMix", "translateMix", "scaleMix", "shearMix", "mixRotate", "mixX", "mixScaleX"], 0)
    transform = [
        {"name": "reach", "order": 0, "bones": ["arm"], "target": "aim"},
        {"name": "sit", "order": 1, "bones": ["body"], "target": "aim", **idle},
    ]
    data = skeleton_data((region(), {"bone": "arm"}), bones=bones, version=version, transform=transform)
    assert box(desk, data) == [x, 0, x + 8, 8]


@pytest.mark.parametrize("engine, red", [("creator-2", 255), ("creator-3", 128)])
def test_in_creator_3_a_screened_slot_takes_its_alpha(desk, engine, red):
    data = skeleton_data((region(), {"blend": "screen", "color": "ffffff80"}))
    picture = desk.picture(desk.scene(skeleton(desk, data, premultipliedAlpha=False), engine=engine))
    assert picture[4, 4, 0] == red


@pytest.mark.parametrize("engine, right", [("creator-2", GREEN), ("creator-3", RED)])
def test_creator_3_places_a_region_by_the_size_that_its_page_states(desk, engine, right):
    node = skeleton(desk, skeleton_data(region()))
    Image.fromarray(np.array([[RED] * 4 + [GREEN] * 4] * 8, np.uint8)).save(desk / "r.png")
    desk.write("hero.atlas", ATLAS.replace("r.png\n", "r.png\nsize: 16,16\n"))
    picture = desk.picture(desk.scene(node, engine=engine))
    assert (tuple(picture[4, 1]), tuple(picture[4, 6])) == (RED, right)


@pytest.mark.parametrize("version", ["2.1.27", "3.4.02"])
def test_json_from_before_spine_3_5_is_drawn_without_what_the_engine_ignores(desk, version):
    data = skeleton_data(region(), version=version, go={"bones": {"root": {"translate": [{"time": 0, "x": 8}]}}})
    data["skins"] = {"default": data["skins"][0]["attachments"]}
    scene = desk.scene(skeleton(desk, data), engine="creator-2")
    assert covered(desk.picture(scene, "--strict")) == [8, 0, 16, 8]

    data["animations"]["go"]["ffd"] = {"default": {}}
    skeleton(desk, data)
    assert 'without its "ffd" keys' in desk.run("stats", scene).stderr
    assert covered(desk.picture(scene)) == [8, 0, 16, 8]
