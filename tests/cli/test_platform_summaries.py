"""Each summary says which platform it counted for."""

import json

import creator3_files as c3
import pytest


@pytest.fixture
def scene(desk):
    c3.start_project(desk)
    return c3.scene(desk, *(c3.node(name, c3.sprite(name)) for name in "rgb"))


@pytest.mark.parametrize(
    "command",
    [
        "gallery --html page.html",
        "fix",
        "render -o out.png",
        "stats",
        "explain",
        "check --max-draw-calls 9",
        "test --update",
    ],
)
def test_a_summary_names_the_platform(desk, scene, command):
    name, *flags = command.split()
    assert " web" in desk.run(name, scene, *flags).stdout
    assert " minigame" in desk.run(name, scene, *flags, "--platform", "minigame").stdout


def test_with_no_platform_there_is_the_count_without_the_dynamic_atlas(desk, scene, page):
    assert "\n3 draw calls without the dynamic atlas" in desk.run("explain", scene, "--html", "frame.html").stdout
    explained = json.loads(desk.run("explain", scene, "--json").stdout)
    assert (explained["frames"][0]["drawCalls"], explained["drawCallsWithoutDynamicAtlas"]) == (1, 3)
    page.open(desk / "frame.html")
    assert "3 without the dynamic atlas" in page.text("#summary")
    desk.run("gallery", scene, "--html", "page.html")
    assert "3 without the dynamic atlas" in (desk / "page.html").read_text()


def test_a_platform_that_is_set_has_one_count(desk, scene):
    desk.write("quadshot.json", {"platform": "web"})
    desk.run("gallery", scene, "--html", "page.html")
    assert "without the dynamic" not in desk.run("explain", scene).stdout + (desk / "page.html").read_text()
