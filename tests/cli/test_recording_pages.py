"""These tests cover the engine's picture and count, in the gallery and the frame debugger."""

import pytest
from browser import PHONE
from conftest import GREEN, RED
from conftest import sprite as shown
from creator3_files import node, scene, sprite, start_project
from dump_files import Game
from selenium.webdriver.support.ui import Select
from test_gallery import gallery, pictures_on

RECORDING = "recordings/shop.json"


@pytest.fixture
def game(desk):
    return Game(start_project(desk), scene(desk, node("a", sprite(), size=(32, 32))))


def debugger(desk, *flags):
    desk.run("explain", RECORDING, "--html", "frame.html", *flags)
    return desk / "frame.html"


def test_the_gallery_shows_both_pictures_and_that_they_match(game, desk, page):
    game.record(1, shown(scale=4))
    page.open(gallery(desk, "recordings"), scripts=False)
    assert page.texts("figcaption") == ["quadshot", "engine"] and page.text("h1") == "1 screen; counted for web"
    assert page.text(".engine.good") == "Creator 3.8.8 drew 1 draw call too; the picture matches"


def test_the_gallery_finds_the_screens_that_are_unlike_the_engine(game, desk, page):
    game.record(3, shown("g.png", scale=4), code=1)
    page.open(gallery(desk, "recordings", "assets"), width=PHONE)
    assert page.text("h1") == "2 screens, 1 unlike the engine; counted for web" and not page.scrolls_sideways()
    Select(page.find("#only")).select_by_value("differs")
    assert page.texts(".name") == ["shop.json"]
    assert page.text(".engine.bad").startswith("Creator 3.8.8 drew 3 draw calls; the picture differs in the ")
    assert [picture.getpixel((0, 63)) for picture in pictures_on(page)].count(GREEN) == 1


def test_recordings_come_first_in_the_gallery(game, desk, page):
    game.record(1, shown(scale=4))
    desk.scene(shown(), shown("g.png"), name="costly.json")
    file = gallery(desk, "costly.json", "recordings")
    order = ["Recordings", "shop.json", "Other screens", "costly.json"]
    assert page.open(file, scripts=False).texts(".heading, .name") == order
    Select(page.open(file).find("#order")).select_by_value("name")
    assert page.texts(".heading, .name") == order


def test_the_debugger_lays_the_engines_picture_over_ours(game, desk, page):
    game.record(1, shown("g.png", scale=4), code=1)
    page.open(debugger(desk))
    assert page.text("#recorded .bad").startswith("Creator 3.8.8 drew 1 draw call too; the picture differs")
    assert pictures_on(page)[0].getpixel((0, 63)) == GREEN and not page.shown("#engine-picture")
    page.click("#overlay input")
    assert page.box("#engine-picture") == page.box("#frame")


def test_without_its_picture_the_count_is_still_compared(game, desk, page):
    game.record(1, shown(scale=4))
    desk.write("recordings/shop.engine.png", "damaged")
    page.open(gallery(desk, "recordings"))
    assert page.text(".engine").endswith("1 draw call too; its picture cannot be read")
    assert [picture.getpixel((0, 63)) for picture in pictures_on(page)] == [RED]


@pytest.mark.parametrize(
    "flags",
    [("--size", "32x32"), ("--frame", 5), ("--batching", "off"), ("--no-dynamic-atlas",), ("--show", "/Canvas/a")],
)
def test_a_flag_that_changes_the_frame_ends_the_comparison(game, desk, flags):
    game.record(1, shown(scale=4))
    assert "Creator 3.8.8 drew" in debugger(desk).read_text()
    assert "Creator 3.8.8 drew" not in debugger(desk, *flags).read_text()


def test_an_edit_to_the_project_ends_the_comparison(game, desk, page):
    game.record(1, shown(scale=4))
    scene(desk, node("a", sprite("g"), size=(32, 32)))
    assert "Creator 3.8.8 drew" not in gallery(desk, "recordings").read_text()
    page.open(debugger(desk))
    assert not page.shown("#recorded") and not page.shown("#overlay")
