"""quadshot gallery, and its page."""

import base64
import io
import json
import shlex
import shutil

import pytest
from browser import PHONE
from conftest import RED, ROOT, layer, sprite
from PIL import Image
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select


def gallery(desk, *words, code=0):
    desk.run("gallery", *words, "--html", "gallery.html", code=code)
    return desk / "gallery.html"


def pictures_on(page):
    sources = page.run("return [...document.images].map(image => image.src)")
    return [Image.open(io.BytesIO(base64.b64decode(source.split(",")[1]))).convert("RGBA") for source in sources]


@pytest.fixture
def screens(desk):
    desk.scene(sprite(), sprite("g.png"), sprite("b.png"), name="ui/costly.json")
    desk.scene(*[sprite()] * 9, name="ui/busy.json")
    desk.scene(sprite(postion=1), sprite("g.png"), name="ui/a<b>.json")
    for image in ("r.png", "g.png", "b.png"):
        shutil.copy(desk / image, desk / "ui")
    return gallery(desk, "ui")


def test_each_screen_has_a_thumbnail_its_cost_and_its_warnings(screens, page):
    page.open(screens)
    assert page.text("h1") == "3 screens, 1 with warnings"
    assert page.texts(".name") == ["costly.json", "a<b>.json", "busy.json"]
    assert page.texts(".draw-calls") == ["3 draw calls", "2 draw calls", "1 draw call"]
    assert page.texts("summary") == ["No warnings", "1 warning", "No warnings"]
    assert page.texts(".facts")[2].startswith("Vertices 54") and pictures_on(page)[2].getpixel((0, 63)) == RED


def test_it_sorts_and_filters(screens, page):
    page.open(screens)
    for order, first in (("vertices", "busy.json"), ("name", "a<b>.json"), ("memory", "costly.json")):
        Select(page.find("#order")).select_by_value(order)
        assert page.texts(".name")[0] == first
    Select(page.find("#only")).select_by_value("warnings")
    assert page.texts(".name") == ["a<b>.json"] and page.text("#shown") == "1 of 3 shown"
    Select(page.find("#only")).select_by_value("")
    for query, found in (("UI/BUSY", "busy.json"), ("unknown-key", "a<b>.json")):
        page.find("#filter").clear()
        page.find("#filter").send_keys(query)
        assert page.texts(".name") == [found]


def test_it_needs_no_scripts_to_be_read(screens, page):
    page.open(screens, scripts=False).shown("summary")[1].click()
    assert len(page.shown("img")) == 3 and "[unknown-key]" in page.text(".more li")


def test_by_keyboard_on_a_phone_in_the_dark(screens, page):
    page.open(screens, width=PHONE, scheme="dark").tab_to(".screen button")
    assert page.is_dark() and not page.scrolls_sideways()
    page.press(Keys.ENTER, Keys.RIGHT)
    assert page.text("dialog h2") == "a<b>.json" and "[unknown-key]" in page.text("dialog li")
    assert page.box("dialog")["width"] < PHONE
    page.press(Keys.ESCAPE)
    page.wait(lambda: page.texts(":focus") == ["a<b>.json"])


def test_the_command_of_a_screen_explains_that_case(desk, page):
    desk.write("quadshot.json", {"scenes": [{"match": "*.json", "sizes": [[32, 16]]}]})
    desk.scene(sprite(), sprite(), name="my scene.json")
    page.open(gallery(desk, ".", "--hidden", "--batching", "off")).point_at(".picture").click().perform()
    explained = json.loads(desk.run(*shlex.split(page.copied("dialog .copy"))[1:], "--json").stdout)
    assert explained["size"] == [32, 16] and explained["frames"][0]["drawCalls"] == 2


def test_a_large_frame_is_scaled_down(desk, page):
    (picture,) = pictures_on(page.open(gallery(desk, desk.scene(layer("#f00"), size=[2560, 100]))))
    assert picture.size == (1280, 50) and picture.getpixel((9, 9)) == pytest.approx(RED, abs=4)


def test_a_broken_scene_is_shown_and_does_not_stop_the_others(desk, page):
    desk.scene(sprite())
    desk.write("broken.json", "{")
    page.open(gallery(desk, ".", code=2))
    assert page.texts(".name") == ["scene.json", "broken.json"] and page.texts("summary")[1] == "1 error"


def test_it_refuses_an_empty_folder_and_writing_over_a_scene(desk):
    assert "no scene was found" in desk.run("gallery", ".", "--html", "gallery.html", code=2).stderr
    assert "would be overwritten" in desk.run("gallery", desk.scene(), "--html", "scene.json", code=2).stderr
    assert "standard input" in desk.run("gallery", "-", "--html", "gallery.html", input="{}", code=2).stderr


def test_skipped_nodes_show_in_the_gallery_and_the_debugger(desk, page):
    shutil.copytree(ROOT / "scenes/shop", desk / "shop")
    (desk / "shop/assets/art/sky.png").unlink()
    assert "1 skipped node" in page.open(gallery(desk, "shop/assets/main.scene")).text("summary")
    desk.run("explain", "shop/assets/main.scene", "--html", "frame.html")
    page.open(desk / "frame.html").wait(lambda: page.shown("#skipped"))
    assert "sky" in page.text("#skipped li")
