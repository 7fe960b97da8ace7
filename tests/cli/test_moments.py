"""These tests cover what a scene can say of a running game: triangles, moments, the sky, and what is packed where."""

import json
import shutil

import numpy as np
import pytest
from conftest import BLACK, BLUE, GREEN, RED, ROOT, WHITE, covered, sprite
from PIL import Image
from skeleton_files import armature, armature_data, mesh, region, skeleton, skeleton_data

SQUARE = {"color": "#f00", "fill": [8, 8, 24, 8, 24, 24, 8, 24]}
SLANT = {"color": "#fc38", "stroke": [2, 12, 6, 2, 56, 60, 60, 50]}


def graphics(*shapes, buffers=1, **keys):
    return {"type": "Graphics", "mesh": {"shapes": list(shapes), "buffers": buffers}, **keys}


def calls(desk, *nodes, engine="creator-3", frame=0, **keys):
    return desk.stats(desk.scene(*nodes, engine=engine, **keys), "--strict", "--frame", frame)["drawCalls"]


def draw(desk, *nodes, frame=0, flags=()):
    return desk.picture(desk.scene(*nodes, engine="creator-3"), "--strict", "--frame", frame, *flags)


@pytest.mark.parametrize("backend", ["cpu", "egl"])
def test_a_stroke_fades_over_its_last_pixel_and_a_fill_does_not(desk, backend):
    band = {"stroke": [0, 40, 0, 32, 64, 40, 64, 32]}
    half = SQUARE | {"color": "#ff000080"}
    picture = draw(desk, graphics(band, half, opacity=9, color="#00f"), flags=("--backend", backend))
    assert np.abs(picture[31:41, 30, 0] - np.array([0, 128, *[255] * 6, 128, 0])).max() <= 1
    assert covered(picture[:30]) == [8, 8, 24, 24] and (picture[8:24, 8:24] == (128, 0, 0, 255)).all()


def test_graphics_are_the_same_at_each_vector_width_and_close_to_gl(desk):
    shaded = {"fill": [0, 30, 30, 30, 9, 60], "colors": ["#f00", "#0f04", "#00f"]}
    scene = desk.scene(graphics(SQUARE, SLANT, shaded, rotation3D=[10, 20, 5]), engine="creator-3")
    widest = desk.picture(scene, "--backend", "cpu")
    for lanes in "14":
        assert (desk.picture(scene, "--backend", "cpu", env={"QUADSHOT_CPU_LANES": lanes}) == widest).all()
    assert np.abs(desk.picture(scene, "--backend", "egl").astype(int) - widest).max() <= 2


@pytest.mark.parametrize("engine, expected", [("creator-2", [2, 2, 2, 1, 2]), ("creator-3", [1, 3, 2, 2, 2])])
def test_graphics_cost_what_each_engine_counts(desk, engine, expected):
    cases = [
        [sprite(), {"type": "Graphics"}, sprite()],
        [sprite(), graphics(), sprite()],
        [graphics(SQUARE), graphics(SQUARE)],
        [graphics(SQUARE, SLANT, buffers=2)],
        [graphics(SQUARE, SLANT | {"buffer": 1})],
    ]
    assert [calls(desk, *nodes, engine=engine) for nodes in cases] == expected


@pytest.mark.parametrize("backend", ["cpu", "egl"])
def test_a_graphics_is_a_stencil_even_if_it_is_clear(desk, backend):
    clip = {"type": "ClippingNode", "stencil": graphics(SQUARE | {"color": "#fff0"}), "children": [sprite(scale=8)]}
    assert covered(draw(desk, clip, flags=("--backend", backend))) == [8, 8, 24, 24]
    assert calls(desk, clip) == 3


@pytest.mark.parametrize(
    "shape, said",
    [
        (SQUARE | {"indices": [0, 1, 4]}, '"indices"'),
        (SQUARE | {"indices": [0, 1]}, "three points for each triangle"),
        ({"fill": [], "indices": [0, 0, 0]}, '"indices"'),
        ({"fill": [1, 2, 3]}, "an x and a y"),
        (SQUARE | {"across": [1]}, "one for each point"),
        (SQUARE | {"colors": []}, "one for each point"),
        (SQUARE | SLANT, 'either "fill" or "stroke"'),
        (SQUARE | {"buffer": 1000}, '"buffer"'),
    ],
)
def test_a_bad_shape_is_refused(desk, shape, said):
    assert said in desk.error(desk.scene(graphics(shape)))


def walker(desk, moment=None, **keys):
    """ "go" takes the bone 30 to the right in a second, and "rise" 30 up."""
    data = skeleton_data(region(), region("g", x=12))
    data["animations"] = {
        name: {"bones": {"root": {"translate": [{}, {"time": 1, axis: 30}]}}}
        for name, axis in (("go", "x"), ("rise", "y"))
    }
    data["animations"]["grow"] = {"bones": {"root": {"scale": [{}, {"time": 1, "y": 3}]}}}
    data["skins"].append({"name": "blue", "attachments": {"s0": {"a": region("b", name="cap")}}})
    return skeleton(desk, data, moment=moment, **keys)


def test_each_track_has_its_own_clock(desk):
    tracks = [{"animation": "go", "time": 1.5, "loop": True}, {"animation": "grow", "time": 0.5, "timeScale": 2}]
    node = walker(desk, {"tracks": tracks}, animation="rise")
    assert covered(draw(desk, node)) == [15, 0, 31, 16]
    assert covered(draw(desk, node, frame=42)) == [6, 0, 22, 24]
    assert covered(draw(desk, node | {"timeScale": 0}, frame=42)) == [15, 0, 31, 16]


def test_a_cached_moment_shows_its_sample(desk):
    node = walker(desk, {"tracks": [{"animation": "go", "time": 19.5 / 60}], "cached": True})
    assert covered(draw(desk, node)) == [10, 0, 26, 8]


def test_a_start_time_is_where_an_animation_begins(desk):
    assert (draw(desk, walker(desk, startTime=0.5), frame=6) == draw(desk, walker(desk), frame=36)).all()
    hidden = {"slot": [{"name": "a", "displayFrame": [{"duration": 10}, {"duration": 10, "value": -1}]}]}
    data = armature_data([{"name": "a"}], hidden)
    assert [calls(desk, armature(desk, data, startTime=time)) for time in (0, 0.2)] == [1, 0]


def test_what_the_tracks_do_not_give_lasts_where_they_have_no_key(desk):
    node = walker(desk, {"tracks": [{"animation": "go"}], "bones": {"root": {"x": 40, "scaleY": 2}}})
    assert covered(draw(desk, node)) == [40, 0, 56, 16]
    assert covered(draw(desk, node, frame=20)) == [10, 0, 26, 16]


def test_a_moment_deforms_a_mesh_in_the_lengths_of_the_game(desk):
    def box(shape, deform, **keys):
        moment = {"slots": {"s0": {"deform": deform}}, "bones": {"root": {"y": 4}}}
        return covered(draw(desk, skeleton(desk, skeleton_data(shape), moment=moment, **keys)))

    wide = [0, 0, 30, 0, 30, 8, 0, 8]
    assert box(mesh(), wide) == box(mesh(), wide, dataScale=2) == [0, 4, 30, 12]
    assert box(mesh(), wide[:6]) == [0, 4, 8, 12]
    weighted = mesh([1, 0, 0, 0, 1, 1, 0, 8, 0, 1, 1, 0, 8, 8, 1, 1, 0, 0, 8, 1])
    assert box(weighted, [0, 0, 5, 0, 5, 0, 0, 0]) == [0, 4, 13, 12]


def test_a_moment_sets_skin_slots_and_order(desk):
    def colors(**moment):
        picture = draw(desk, walker(desk, moment))
        return [tuple(picture[4, x]) for x in (4, 12)]

    assert colors() == [RED, GREEN]
    assert colors(skin="blue") == colors(slots={"s0": {"attachment": "cap"}}) == [BLUE, GREEN]
    assert colors(slots={"s0": {"attachment": ""}, "s1": {"color": "#008000"}}) == [BLACK, (0, 128, 0, 255)]
    stacked = skeleton(desk, skeleton_data(region(), region("g")), moment={"drawOrder": ["s1", "s0"]})
    assert tuple(draw(desk, stacked)[4, 4]) == RED


@pytest.mark.parametrize(
    "moment",
    [
        {"tracks": [{"animation": "gone"}]},
        {"skin": "gone"},
        {"slots": {"gone": {}}},
        {"slots": {"s0": {"attachment": "gone"}}},
        {"bones": {"gone": {"x": 1}}},
        {"drawOrder": ["gone"]},
    ],
)
def test_a_name_that_has_gone_is_a_warning(desk, moment):
    scene = desk.scene(walker(desk, moment), engine="creator-3")
    assert '"gone", which its moment names [missing-in-skeleton]' in desk.run("stats", scene).stderr
    assert covered(desk.picture(scene)) == [0, 0, 16, 8]


def sparks(moment=None, **keys):
    return {"type": "CreatorParticles", "image": "g.png", "position": [20, 20], "moment": moment, **keys}


@pytest.mark.parametrize("mode", [{}, {"positionType": "relative"}, {"positionType": "grouped"}, {"radiusMode": True}])
def test_particles_are_where_their_moment_has_them(desk, mode):
    node = sparks({"emitting": False, "particles": [[10, -6, 8, 90, "#00800080", 0.1]]}, startRadius=30, **mode)
    picture = draw(desk, node)
    assert covered(picture) == [26, 10, 34, 18] and tuple(picture[14, 30]) == (0, 64, 0, 255)
    assert [calls(desk, node, frame=frame) for frame in (0, 5, 7)] == [1, 1, 0]


@pytest.mark.parametrize("engine, expected", [("creator-2", [2, 2, 1]), ("creator-3", [3, 3, 1])])
def test_a_system_with_no_particle_costs_what_each_engine_counts(desk, engine, expected):
    moments = [{}, {"waiting": True}, {"emitting": False}]
    assert [calls(desk, sprite(), sparks(moment), sprite(), engine=engine) for moment in moments] == expected


def test_a_system_goes_on_from_its_time(desk):
    brief = {"duration": 1, "life": 0.1, "emissionRate": 100}
    assert [calls(desk, sparks({"time": time}, **brief), frame=20) for time in (0, 0.9)] == [1, 0]
    assert (draw(desk, sparks(startTime=0.5, **brief)) == draw(desk, sparks(**brief), frame=30)).all()
    assert "work of a state" in desk.error(desk.scene(sparks(startTime=1e8)))


def test_a_trail_fades_towards_its_tail(desk):
    Image.new("RGBA", (8, 8), WHITE).save(desk / "w.png")
    moment = {"color": "#0f0", "trail": [[0, 20, 0, 10, 0], [50, 20, 50, 10, 1]]}
    streak = {"type": "MotionStreak", "image": "w.png", "moment": moment}
    picture = draw(desk, streak)
    assert covered(picture) == [0, 10, 50, 20] and abs(picture[15, 24] - np.array([0, 125, 0, 255])).max() <= 1
    assert [calls(desk, streak, streak), calls(desk, streak | {"moment": {"trail": []}})] == [1, 0]
    bare = desk.scene(streak | {"image": None})
    assert desk.stats(bare)["drawCalls"] == 1 and "its trail is not drawn" in desk.run("stats", bare).stderr


def test_the_sky_is_the_first_call_of_its_camera(desk):
    camera = {"type": "Camera", "name": "eye", "flag": 1, "sky": True, "clear": {"color": "#00f"}}
    scene = desk.scene(sprite(renderRoot=0), camera, engine="creator-3", defaultCamera=False)
    said = desk.run("explain", scene, "--verify").stdout
    assert desk.stats(scene)["drawCalls"] == 2 and "draws the sky" in said and "sky, which is never batched" in said
    assert (desk.picture(scene) == BLUE).all()


def test_known_pages_override_the_rules_of_the_dynamic_atlas(desk):
    Image.new("RGBA", (600, 8), WHITE).save(desk / "wide.png")

    def count(*images, on=True, **pages):
        textures = {f"{name}.png": {"atlasPage": page, "packable": False} for name, page in pages.items()}
        return calls(desk, *(sprite(f"{name}.png") for name in images), dynamicAtlas=on, textures=textures)

    assert [count("r", "wide"), count("r", "wide", wide=1), count("r", "wide", wide=1, on=False)] == [2, 1, 2]
    assert [count("r", "g", r=0), count("r", "g", r=1, g=2), count("r", "g", r=2, g=2)] == [2, 2, 1]
    assert [count("r", "b", r=1, g=2), count("g", "b", r=1, g=2)] == [2, 1]


def test_a_known_page_grows_to_hold_all_that_is_on_it(desk):
    for name, color in (("big", BLUE), ("huge", WHITE)):
        Image.new("RGBA", (1100, 1100), color).save(desk / f"{name}.png")
    shutil.copy(ROOT / "scenes/assets/sans.ttf", desk.folder)
    label = {"type": "CreatorLabel", "font": "sans.ttf", "text": "a", "position": [50, 50], "atlasPage": 1}
    textures = {name: {"atlasPage": 1} for name in ("big.png", "huge.png")}
    nodes = sprite("big.png"), sprite("huge.png", at=(32, 0)), label
    assert calls(desk, *nodes, dynamicAtlas=True, textures=textures) == 1
    assert [tuple(desk.picture("scene.json")[4, x]) for x in (4, 40)] == [BLUE, WHITE]


def test_a_packed_page_can_be_on_a_known_page(desk):
    frames = [{"image": "r.png", "rect": [0, 0, 8, 8], "at": [1, 1]}]
    pages = [[{"name": "auto", "size": [16, 16], "frames": frames, "atlasPage": page}] for page in (0, 1)]
    assert [calls(desk, sprite(), sprite("g.png"), dynamicAtlas=True, packedPages=each) for each in pages] == [2, 1]


def test_known_buffers_override_the_order_of_loading(desk):
    crowd = sprite(repeat={"count": 1100})
    assert [calls(desk, crowd), calls(desk, crowd, buffersAreKnown=True)] == [2, 1]
    assert calls(desk, sprite(), sprite(vertexBuffer=1), sprite(), buffersAreKnown=True) == 3
    advice = json.loads(desk.run("explain", "scene.json", "--json").stdout)["advice"]
    assert (advice[0]["changes"][0]["kind"], advice[0]["drawCalls"]) == ("vertexBuffer", 1)
