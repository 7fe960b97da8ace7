"""`compare` plays the clips of both versions, and its page shows them."""

import base64
import io

import numpy as np
import pytest
from browser import PHONE
from creator_files import fire, node, picture_of
from git_desk import GIT_ENV, changes, commit, compare
from PIL import Image
from selenium.webdriver.common.keys import Keys
from test_clips import clip, keys

MAIN = "assets/main.fire"


def hop(desk, height, wrap=1):
    """The node leaves the ground after frame 6, and is back in frame 18."""
    path = keys((0, 0), (0.1, 0), (0.2, height), (0.3, 0), (0.5, 0))
    return fire(desk, node("a", picture_of(), clip(desk, wrap=wrap, y=path)))


@pytest.fixture
def hopping(project):
    hop(project, 0)
    commit(project)
    hop(project, 24)
    return project


@pytest.mark.parametrize("wrap", [1, 2])
def test_an_edit_that_shows_only_in_the_middle_of_a_clip_is_told_with_its_frames(project, wrap):
    hop(project, 0, wrap)
    commit(project)
    hop(project, 24, wrap)
    case = compare(project)[MAIN]
    assert case["change"] == "changed"
    assert case["changes"][0] == "changed files that it uses: assets/move.anim"
    assert case["changes"][1].startswith("while clips play, the picture differs in frames 7 to 17; in frame 8, 128 pix")
    (pictures,) = case["pictures"]
    shown = Image.open(io.BytesIO(base64.b64decode(pictures["actual"]))).convert("RGBA")
    assert np.array_equal(np.array(shown)[::-1], project.picture(MAIN, "--frame", 8))


def test_such_an_edit_fails_on_pixels_beyond_the_tolerance(hopping):
    assert compare(hopping, "--fail-on", "pixels", code=1)[MAIN]["findings"][0]["message"].startswith("frame 7: ")
    compare(hopping, "--fail-on", "pixels", "--max-pixels", 128)


@pytest.mark.parametrize("flags", [["--no-clips"], ["--frame", 3]])
def test_clips_are_not_played_through_if_frames_are_asked_for(hopping, flags):
    assert "film" not in compare(hopping, "--fail-on", "pixels", *flags)[MAIN]


def test_a_change_of_the_scene_can_show_only_while_its_clip_plays(project):
    fading = clip(project, opacity=keys((0, 255), (0.25, 0), (0.5, 0)))
    fire(project, node("still", picture_of(), at=(20, 20)), node("a", picture_of(), fading))
    commit(project)
    fire(project, node("still", picture_of(), at=(20, 20)), node("a", picture_of(), fading, at=(-9, 0)))
    assert "the picture differs in frames 0 to 14; in frame 0," in compare(project)[MAIN]["changes"][-1]


def test_a_loop_goes_on_for_as_long_as_that_of_the_other_version(project):
    def turns(count):
        path = keys(*[(index / 4, 16 * (index % 2)) for index in range(2 * count + 1)])
        fire(project, node("a", picture_of(), clip(project, duration=count / 2, wrap=2, x=path)))

    turns(1)
    commit(project)
    turns(2)
    assert "film" not in compare(project, "--fail-on", "pixels", "--tolerance", 1)[MAIN]


def test_the_settled_picture_does_not_take_the_place_of_frame_0(project):
    fire(project, node("a", picture_of(), clip(project, x=keys((0, 0), (0.5, 0)))))
    commit(project)
    clip(project, x=keys((0, 20), (0.5, 1)))
    assert [each["label"] for each in compare(project)[MAIN]["pictures"]] == ["frame 0", "frame 0 of the clips"]


def test_a_longer_rest_at_the_end_of_a_loop_is_a_change(project):
    path = keys((0, 0), (0.1, 9), (0.2, 0))
    fire(project, node("a", picture_of(), clip(project, wrap=2, y=path)))
    commit(project)
    clip(project, duration=1, wrap=2, y=path)
    assert changes(compare(project)) == {MAIN: "changed"}


def test_a_clip_that_is_saved_again_is_no_change(hopping):
    commit(hopping)
    hopping.write("assets/move.anim", (hopping / "assets/move.anim").read_text() + "\n")
    assert changes(compare(hopping)) == {}


def test_the_film_of_a_long_clip_is_bounded(project):
    def drift(to):
        fire(project, node("a", picture_of(), clip(project, duration=50, x=keys((0, 0), (50, to)))))

    drift(100)
    commit(project)
    drift(-100)
    stills = compare(project)[MAIN]["film"]["stills"]
    assert 50 < len(stills) <= 62 and (stills[0]["frame"], stills[-1]["frame"]) == (0, 600)


def report_of(desk):
    """The page is made from stored results, as that of several shards is."""
    desk.run("compare", "HEAD", "--results", "results.json", env=GIT_ENV)
    desk.run("report", "results.json", "--html", "report.html")
    return desk / "report.html"


def tops_shown(page):
    """Gives the first row that is not dark, in the picture of each version."""
    files = [base64.b64decode(image.get_attribute("src").split(",")[1]) for image in page.shown(".film img")]
    return [np.nonzero(np.array(Image.open(io.BytesIO(file)).convert("RGB")).max((1, 2)) > 99)[0][0] for file in files]


def position_after_a_while(page):
    page.run("return new Promise(done => setTimeout(done, 200))")
    return page.text(".position")


def test_the_page_plays_both_versions_until_it_is_paused(hopping, page):
    page.open(report_of(hopping))
    page.wait(lambda: page.text(".position") == "frame 18, the same")
    page.wait(lambda: page.text(".position") != "frame 18, the same")
    assert page.text(".play") == "Pause"
    page.click(".play")
    assert page.text(".play") == "Play" and page.text(".position") == position_after_a_while(page)

    page.tab_to(".film input")
    page.press(Keys.HOME, *[Keys.RIGHT] * 6)
    assert page.text(".position") == "frame 12, differs" and tops_shown(page) == pytest.approx([28, 4], abs=1)
    page.press(Keys.END)
    assert tops_shown(page) == pytest.approx([28, 28], abs=1)


def test_with_reduced_motion_the_page_waits_at_the_frame_that_differs_most(hopping, page):
    page.open(report_of(hopping), motion="reduce", width=PHONE)
    assert position_after_a_while(page) == "frame 8, differs" and not page.scrolls_sideways()
    page.click(".play")
    page.wait(lambda: page.text(".position") != "frame 8, differs")


def test_without_scripts_the_page_has_that_frame_and_no_player(hopping, page):
    page.open(report_of(hopping), scripts=False)
    assert not page.shown(".film") and page.text(".viewer code") == "frame 8 of the clips"
