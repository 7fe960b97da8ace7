"""Memory follows what differs in a run, and not how many scenes or copies it has."""

import os
import re
import subprocess

import numpy as np
import pytest
from conftest import BINARY, RED, covered, sprite
from creator_files import asset, component, fire, node
from PIL import Image
from skeleton_files import region, skeleton_data
from test_creator_skeletons import add_assets


def peak_megabytes(desk, *arguments):
    with subprocess.Popen([BINARY, *map(str, arguments)], cwd=desk.folder, stdout=subprocess.DEVNULL) as run:
        _, status, usage = os.wait4(run.pid, 0)
    assert status == 0
    return usage.ru_maxrss / 1024


def growth_with_copies(desk, original, count):
    fire(desk, original)
    peaks = []
    for copies in 1, count:
        steps = [{"copy": f"/Canvas/{original['_name']}", "count": copies}]
        state = desk.write("state.json", {"open": "assets/main.fire", "steps": steps})
        peaks.append(peak_megabytes(desk, "stats", state))
    return peaks[1] - peaks[0]


def test_a_suite_does_not_keep_the_images_of_all_its_scenes(desk):
    Image.new("RGBA", (1024, 1024), RED).save(desk / "large.png")
    peaks = []
    for count in 8, 64:
        for i in range(count):
            desk.write(f"scenes/{i}.png", (desk / "large.png").read_bytes())
            desk.scene(sprite(f"{i}.png"), name=f"scenes/{i}.json")
        peaks.append(peak_megabytes(desk, "gallery", "scenes", "--jobs", 1, "--backend", "cpu", "--html", "page.html"))
    assert peaks[1] - peaks[0] < 40  # The added images have 224 MB.


def test_a_large_frame_is_freed_before_its_picture_is_encoded(desk):
    scenes = [desk.scene(sprite(), size=[side, side], name=f"{side}.json") for side in (64, 4096)]
    small, large = (peak_megabytes(desk, "render", scene, "-o", "out.png", "--backend", "egl") for scene in scenes)
    # The picture has 64 MB, and its encoder takes 96. OpenGL's colour and depth would add 128.
    assert large - small < 230
    assert covered(desk.picture(scenes[1], "--backend", "egl")) == covered(desk.picture(scenes[0]))


def test_a_large_golden_is_tested_with_little_more_than_its_pixels(desk):
    peaks = []
    for side in 64, 4096:
        scene = desk.scene(sprite(), size=[side, side], name=f"{side}.json")
        desk.run("test", scene, "--update", "--backend", "egl")
        peaks.append(peak_megabytes(desk, "test", scene, "--backend", "egl"))
    # The picture has 64 MB, and the golden's decoder takes 96.
    assert peaks[1] - peaks[0] < 176


def test_the_debugger_encodes_no_large_picture_of_one_colour(desk):
    scenes = [desk.scene(sprite(), size=[side, side], name=f"{side}.json") for side in (64, 4096)]
    small, large = (peak_megabytes(desk, "explain", scene, "--html", "page.html") for scene in scenes)
    # The frame, the picture so far and its changed part have 64 MB each. An encoder would add 96.
    assert large - small < 230


def test_the_debugger_stops_its_exact_pictures_once_their_room_is_spent(desk):
    for seed in 0, 1:
        noise = np.random.default_rng(seed).integers(256, size=(1000, 1000, 3), dtype=np.uint8)
        Image.fromarray(noise).save(desk / f"{seed}.png")
    scene = desk.scene(*(sprite(f"{i % 2}.png") for i in range(10)), size=[1000, 1000])
    desk.run("explain", scene, "--html", "page.html")
    # Each has 3 MB, so three spend the room, and the finished frame is a fourth.
    urls = re.findall(r"data:image/png;base64,([^\"]*)", (desk / "page.html").read_text())
    assert sum(len(url) > 3_000_000 for url in urls) == 4


def shrinking(name, text, **keys):
    return node(name, component("Label", _string=text, _fontSize=40, _lineHeight=40, N_overflow=2), **keys)


def test_equal_labels_share_their_fitted_text(project):
    assert growth_with_copies(project, shrinking("note", "lorem " * 2000, size=(60, 60)), 1000) < 100


def test_equal_texts_in_other_boxes_are_fitted_apart(project):
    large = shrinking("large", "HH", at=(0, 12), size=(60, 36))
    small = shrinking("small", "HH", at=(0, -20), size=(16, 12))
    alone = covered(project.picture(fire(project, small)))
    assert covered(project.picture(fire(project, large, small))[:22]) == alone


def test_equal_skeletons_share_their_pose(project):
    add_assets(project).write(
        "assets/hero.json", skeleton_data(region(), bones=[{"name": f"b{i}"} for i in range(2000)])
    )
    hero = node("hero", component("sp.Skeleton", N_skeletonData=asset("hero")))
    assert growth_with_copies(project, hero, 1000) < 50


@pytest.mark.parametrize("scales", [(0, 1), (1, 0)])
def test_skeletons_at_other_speeds_keep_their_own_poses(project, scales):
    def hero(scale, y):
        fields = {"N_skeletonData": asset("hero"), "defaultAnimation": "go", "timeScale": scale}
        return node(f"hero{y}", component("sp.Skeleton", **fields), at=(-20, y))

    scene = fire(add_assets(project), hero(scales[0], -20), hero(scales[1], 10))
    picture = project.picture(scene, "--frame", 30)
    assert [covered(half)[0] for half in (picture[:32], picture[32:])] == [12 + 10 * scale for scale in scales]
