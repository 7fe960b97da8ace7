"""These tests cover RichText, where the two versions of Creator have rules that no reference picture holds."""

import json
import shutil

import creator3_files as three
import numpy as np
import pytest
from conftest import ROOT
from creator_files import component, fire, node
from PIL import Image
from test_clips import clip, keys

RED, GREEN, WHITE = (255, 0, 0), (0, 255, 0), (255, 255, 255)


def in_creator2(desk, text, *parts, **fields):
    return fire(desk, node("text", component("RichText", N_string=text, **fields), *parts))


def in_creator3(desk, text, **fields):
    return three.scene(three.start_project(desk), three.node("text", three.part("RichText", _string=text, **fields)))


def colors(desk, scene, *flags):
    return {tuple(map(int, pixel)) for pixel in desk.picture(scene, *flags)[..., :3].reshape(-1, 3)}


def brightest(desk, scene):
    return max(colors(desk, scene), key=sum)


def size_of_text(desk, scene):
    nodes = json.loads(desk.run("tree", scene, "--json").stdout)["nodes"]
    return next(each["contentSize"] for each in nodes if each["path"] == "/Canvas/text")


@pytest.mark.parametrize(
    "written, second, third",
    [
        ("#00ff00", GREEN, GREEN),
        ("#0f0", (15, 0, 0), GREEN),
        ("#ff000050", RED, (80, 0, 0)),
        ("#f008", (240, 8, 0), (136, 0, 0)),
        ("#ff00f", (255, 0, 15), (0, 1, 14)),
        ("Yellow", (255, 235, 4), (255, 255, 0)),
        ("orange", (255, 127, 0), (0, 0, 0)),
        ("'#ff0000'", GREEN, (0, 0, 0)),
    ],
)
def test_each_version_reads_a_colour_in_its_own_way(project, written, second, third):
    text = f"<b><color={written}>H</color></b>"
    assert brightest(project, in_creator2(project, text)) == second
    (project / "project.json").unlink()
    shutil.rmtree(project / "assets")
    assert brightest(project, in_creator3(project, text)) == pytest.approx(third, abs=1)


@pytest.mark.parametrize("listens, settled", [(True, {RED}), (False, {WHITE, GREEN})])
def test_a_clip_on_the_nodes_colour_reaches_every_piece(project, listens, settled):
    blush = clip(project, color=keys((0, {"r": 255, "g": 255, "b": 255}), (0.5, {"r": 255, "g": 0, "b": 0})))
    scene = in_creator2(project, "<b>I<color=#00ff00>I</color></b>", blush, handleTouchEvent=listens)
    assert colors(project, scene, "--frame", 0) & {RED, GREEN, WHITE} == {WHITE, GREEN}
    assert colors(project, scene) & {RED, GREEN, WHITE} == settled


def test_a_clip_that_starts_with_another_colour_replaces_the_tags_at_once(project):
    scene = in_creator2(project, "<color=#00ff00>H</color>", clip(project, color=keys((0, {"r": 255, "g": 0, "b": 0}))))
    assert colors(project, scene, "--frame", 0) & {RED, GREEN} == {RED}


@pytest.mark.parametrize("write", [in_creator2, in_creator3])
def test_an_image_takes_the_next_closing_tag(desk, write):
    desk.write("project.json", {})
    scene = write(desk, "<color=#ff0000><img src='gem'/></color>H<b></b>")
    assert brightest(desk, scene) == RED


def test_creator_3_cuts_a_line_that_is_wider_than_a_texture(desk):
    scene = in_creator3(desk, "Tonight: " + "double gems in every chest, " * 10, _fontSize=24)
    width, height = size_of_text(desk, scene)
    assert 1900 < width < 2048 and height // 40 == 2 and desk.stats(scene)["drawCalls"] == 2


def test_creator_2_leaves_such_a_line_whole(project):
    scene = in_creator2(project, "double gems in every chest, " * 10, N_fontSize=24)
    assert size_of_text(project, scene)[0] > 2048 and project.stats(scene)["drawCalls"] == 1


def test_a_bitmap_font_wraps_by_the_width_of_whole_runs(desk):
    """Creator 3.8.8 drew expected.png."""
    shutil.copytree(ROOT / "tests/data/rich-text/bitmap-font", desk.folder, dirs_exist_ok=True)
    expected = np.array(Image.open(desk / "expected.png").convert("RGBA"))[::-1].astype(int)
    assert abs(desk.picture("assets/scene.scene") - expected)[expected[..., 3] > 0].max() <= 2
