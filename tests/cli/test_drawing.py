import io
import json

import numpy as np
import pytest
from conftest import BLACK, BLUE, GREEN, RED, ROOT, WHITE, clip, covered, layer, sprite
from PIL import Image

TINT = "uniform vec3 tint;\nvoid main() { gl_FragColor = vec4(tint, 1.0); }"


def test_forty_quads_at_one_global_z_keep_tree_order(desk):
    scene = desk.scene(*(sprite(at=(i, 0), color=[50 + 5 * i, 0, 0], globalZOrder=10) for i in range(40)))
    assert list(desk.picture(scene)[4, :40, 0]) == [50 + 5 * i for i in range(40)]


def test_a_child_with_another_global_z_escapes_its_clip_with_a_warning(desk):
    scene = desk.scene(clip((0, 0, 8, 8), layer(name="wide", globalZOrder=1), name="clip"))
    assert covered(desk.picture(scene)) == [0, 0, 64, 64]
    assert "/clip/wide: its globalZOrder 1" in desk.run("stats", scene).stderr


def test_an_inverted_clip_inside_a_clip(desk):
    inner = clip((16, 0, 32, 64), layer(), inverted=True)
    picture = desk.picture(desk.scene(clip((0, 0, 32, 64), inner, layer("#f00", contentSize=[64, 8]))))
    assert covered(picture[8:]) == [0, 0, 16, 56]
    assert covered(picture[:8]) == [0, 0, 32, 8]


def test_eight_clips_nest_and_a_ninth_is_refused(desk):
    node = layer()
    for depth in range(8):
        node = clip((depth, 0, 64, 64), node)
    assert covered(desk.picture(desk.scene(node))) == [7, 0, 64, 64]
    assert "nested clips" in desk.error(desk.scene(clip((0, 0, 9, 9), node)))


def test_a_rectangle_clip_follows_its_parent(desk):
    scissor = {"type": "ClippingRectangleNode", "region": [0, 0, 8, 8], "children": [layer(position=[-20, -20])]}
    assert covered(desk.picture(desk.scene({"position": [20, 10], "scale": 2, "children": [scissor]}))) == [
        20,
        10,
        36,
        26,
    ]


def test_two_spellings_of_a_file_are_one_texture(desk):
    stats = desk.stats(desk.scene(*[sprite("r.png"), sprite("./r.png")] * 50))
    assert (stats["textures"], stats["drawCalls"]) == (1, 1)


def test_uniforms_belong_to_their_node(desk):
    desk.write("tint.frag", TINT)
    colors = [RED, GREEN, BLUE, WHITE]
    nodes = [
        sprite(at=(8 * i, 0), shader={"fragment": "tint.frag"}, uniforms={"tint": [c / 255 for c in color[:3]]})
        for i, color in enumerate(colors)
    ]
    assert desk.stats(desk.scene(*nodes))["drawCalls"] == 4
    assert [tuple(pixel) for pixel in desk.picture("scene.json")[4, 4:32:8]] == colors


def test_a_pass_of_an_effect_merges_a_list_of_maps(desk):
    effect = """CCEffect %{
programs: &programs {vert: place, frag: paint}
green: &green {properties: {tint: {value: [0, 1, 0]}}}
blue: &blue {properties: {tint: {value: [0, 0, 1]}}}
techniques: [{passes: [{<<: [*programs, *green, *blue]}]}]
}%
CCProgram place %{
#include <cc-global>
in vec3 a_position;
void main() { gl_Position = cc_matViewProj * vec4(a_position, 1.0); }
}%
"""
    desk.write("a.effect", effect + "CCProgram paint %{" + TINT + " }%")
    assert tuple(desk.picture(desk.scene(sprite(effect={"file": "a.effect"})))[4, 4]) == GREEN


def test_a_shader_error_is_at_its_own_line(desk):
    desk.write("bad.frag", "#version 100\nvoid main() {\n  gl_FragColor = missing;\n}\n")
    error = desk.run("render", desk.scene(sprite(shader={"fragment": "bad.frag"})), "-o", "x.png", code=2).stderr
    assert error.startswith("bad.frag:3:") and "missing" in error
    assert not (desk / "x.png").exists()


def test_a_shader_that_reads_the_time_moves_in_a_still_scene(desk):
    desk.write("clock.frag", "void main() { gl_FragColor = vec4(CC_Time.y, 0.0, 0.0, 1.0); }")
    desk.run("render", desk.scene(sprite(shader={"fragment": "clock.frag"}), fps=5), "--frames", "0:3", "-o", "f%d.png")
    assert [Image.open(desk / f"f{i}.png").getpixel((0, 63))[0] for i in range(3)] == [0, 51, 102]


@pytest.mark.parametrize("count, calls", [(11_000, 1), (16_384, 1), (16_385, 2)])
def test_the_vertex_buffer_limit(desk, count, calls):
    dots = sprite(contentSize=[1, 1], repeat={"count": count, "columns": 200, "step": [1, 0], "rowStep": [0, 1]})
    scene = desk.scene(dots, size=[200, 100])
    assert desk.stats(scene)["drawCalls"] == calls
    assert (desk.picture(scene)[..., 0] == 255).sum() == count


def test_a_transparent_frame_has_straight_alpha(desk):
    Image.new("RGBA", (8, 8), (255, 0, 0, 128)).save(desk / "half.png")
    assert tuple(desk.picture(desk.scene(sprite("half.png"), clearColor="#00000000"))[4, 4]) == (255, 0, 0, 128)


@pytest.mark.parametrize("width, calls", [(8, 2), (40, 3)])
def test_optimized_moves_a_sprite_only_past_what_it_does_not_overlap(desk, width, calls):
    left = 16 if width == 8 else 0
    scene = desk.scene(sprite(), sprite("b.png", (left, 4), contentSize=[width, 8]), sprite(at=(32, 0)))
    assert desk.stats(scene, "--batching", "optimized")["drawCalls"] == calls
    assert (desk.picture(scene, "--batching", "optimized", "--no-short-cuts") == desk.picture(scene)).all()


def test_optimized_takes_the_benchmark_list_to_five_draws(desk):
    scene = ROOT / "tests/bench/list-1k.json"
    assert (desk.stats(scene)["drawCalls"], desk.stats(scene, "--batching", "optimized")["drawCalls"]) == (235, 5)


def test_layering_takes_the_example_list_to_five_draws_and_the_same_picture(desk):
    scene, layered = ROOT / "scenes/list.json", ("--layered", "/view/content", "--strict")
    assert (desk.stats(scene)["drawCalls"], desk.stats(scene, *layered)["drawCalls"]) == (403, 5)
    assert (desk.picture(scene) == desk.picture(scene, *layered)).all()


def test_a_frame_is_the_same_alone_and_in_a_sequence(desk):
    desk.borrow("fountain.plist", "spark.png")
    busy = [
        {"type": "ParticleSystem", "file": "fountain.plist", "position": [32, 8]},
        sprite(actions=[{"type": "MoveBy", "duration": 3, "position": [50, 50], "ease": "SineOut"}]),
    ]
    scene = desk.scene(*busy, scenes=[{"atFrame": 40, "root": {"children": [layer("#234"), *busy]}}])
    alone = json.loads(desk.run("render", scene, "--frame", 90, "-o", "alone.png", "--stats", "-").stdout)
    every = json.loads(desk.run("render", scene, "--frames", "0:100", "-o", "out/f%04d.png", "--stats", "-").stdout)
    assert alone["frames"] == every["frames"][90:91]
    assert (
        (desk / "alone.png").read_bytes()
        == (desk / "out/f0090.png").read_bytes()
        != (desk / "out/f0089.png").read_bytes()
    )


def test_frames_stream_to_standard_output(desk):
    scene = desk.scene(sprite(components=[{"type": "Velocity", "velocity": [60, 0]}]))
    stream = desk.run("render", scene, "--frames", "0:9:4", "-o", "-", text=False).stdout
    frames = [np.array(Image.open(io.BytesIO(b"\x89PNG" + part))) for part in stream.split(b"\x89PNG")[1:]]
    assert [covered(frame)[0] for frame in frames] == [0, 4, 8]


def test_the_overlay_is_drawn_and_not_counted(desk):
    scene = desk.scene(layer("#00f"), displayStats=True)
    assert desk.stats(scene)["drawCalls"] == 1
    assert {tuple(pixel) for pixel in desk.picture(scene)[:32].reshape(-1, 4)} >= {WHITE, BLACK}


def test_views(desk):
    scene = desk.scene(sprite(), sprite(at=(4, 0)), sprite("b.png", (20, 0)))
    heat = desk.picture(scene, "--view", "overdraw")[4]
    assert tuple(heat[2]) == tuple(heat[22]) != tuple(heat[6]) != tuple(heat[40]) == BLACK
    tints = desk.picture(scene, "--view", "batches")[4]
    assert tuple(tints[2]) == tuple(tints[10]) != tuple(tints[22])
    bounds = desk.picture(scene, "--view", "bounds")[4]
    assert tuple(bounds[20]) != tuple(bounds[22]) == BLUE
