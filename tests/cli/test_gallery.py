"""These tests cover `quadshot gallery`, and its page."""

import base64
import io
import json
import shlex
import shutil

import pytest
from browser import PHONE
from conftest import RED, ROOT, layer, sprite
from creator_files import SCRIPT, asset, component, fire, node, picture_of, prefab
from PIL import Image
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select


def gallery(desk, *words, code=0):
    desk.run("gallery", *words, "--html", "gallery.html", code=code)
    return desk / "gallery.html"


def pictures_on(page, part="body"):
    sources = page.run("return [...document.querySelectorAll(arguments[0])].map(image => image.src)", f"{part} img")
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
    command = shlex.split(page.copied("dialog .to-debugger .copy"))[1:]
    explained = json.loads(desk.run(*command[:-2], "--json").stdout)
    assert explained["size"] == [32, 16] and explained["frames"][0]["drawCalls"] == 2
    desk.run(*command)
    assert "my scene.json" in page.open(desk / "frame.html").text("h1")


def test_the_filter_puts_matches_by_name_first(desk, page):
    desk.scene(layer(), name="draw.json")
    desk.scene(sprite("../r.png"), sprite("../g.png"), name="drawer/open.json")
    desk.scene(sprite(drawn=1), sprite("g.png"), sprite("b.png"), name="typo.json")
    desk.scene(sprite(), name="other.json")
    page.open(gallery(desk, ".")).find("#filter").send_keys("draw")
    assert page.texts(".heading, .name") == [
        *("By name", "draw.json"),
        *("By folder", "open.json"),
        *("By a warning or a subtree", "typo.json"),
    ]
    page.find("#filter").send_keys(Keys.BACKSPACE * 4)
    assert page.texts(".heading, .name") == ["typo.json", "open.json", "draw.json", "other.json"]


def test_the_filter_finds_a_note_by_its_name_and_not_by_its_prose(project, page):
    page.open(gallery(project, fire(project, node("a", picture_of(), component(SCRIPT)))))
    assert "drawn as it was saved" in page.find(".more").get_attribute("textContent")
    for query, count in (("draw", 0), ("scripts-not-run", 1)):
        page.find("#filter").clear()
        page.find("#filter").send_keys(query)
        assert len(page.shown(".screen")) == count


def test_the_subtrees_are_not_one_chain_of_ancestors(desk, page):
    def group(name, *children, pairs=0):
        return {"name": name, "children": [*children, *[sprite(), sprite("g.png")] * pairs]}

    rows = group("list", group("view", group("content", *[group("row", pairs=1)] * 10)))
    desk.scene(group("canvas", group("ui", group("shop", rows, pairs=1), group("hud", pairs=8)), group("map", pairs=3)))
    page.open(gallery(desk, ".")).click(".screen button")
    assert page.texts("dialog .subtrees tr")[1:] == [
        "20 120 /canvas/ui/shop/list/view/content",
        "16 96 /canvas/ui/hud",
        "6 36 /canvas/map",
    ]


def test_back_or_a_click_outside_closes_the_dialog(screens, page):
    def wait_for(names, anchor):
        page.wait(lambda: page.texts("dialog h2") == names and page.run("return location.hash") == anchor)

    page.open(screens).click(".screen button")
    page.click("#next")
    wait_for(["a<b>.json"], "#screen=ui%2Fa%3Cb%3E.json")
    page.driver.back()
    wait_for([], "")
    page.driver.forward()
    page.point_at("dialog", 0.002).click().perform()
    wait_for(["a<b>.json"], "#screen=ui%2Fa%3Cb%3E.json")
    page.point_at("dialog", 0.5, 1).move_by_offset(0, 12).click().perform()
    wait_for([], "")
    page.driver.back()
    assert page.driver.current_url == "about:blank"

    page.open(screens, anchor="#screen=ui%2Fbusy.json")
    wait_for(["busy.json"], "#screen=ui%2Fbusy.json")
    page.press(Keys.ESCAPE)
    wait_for([], "")


def test_a_studio_source_and_its_binary_are_one_card(desk, page):
    made = ROOT / "tests/references/studio/made"
    shutil.copytree(made, desk / "made")
    for name in ("a/cocosstudio/ui/Badge.csd", "a/res/ui/Badge.csb", "a/res/old/Badge.csb", "a/res/Other.csb"):
        desk.write(name, (made / f"Badge{name[-4:]}").read_bytes())
    page.open(gallery(desk, "a", "made/Badge.csb", "made/Badge.csd"))
    Select(page.find("#order")).select_by_value("name")
    assert page.text("h1").startswith("4 screens")
    assert page.texts(".screen h2") == ["Badge.csb", "Other.csb", "Badge.csb + .csd", "Badge.csb + .csd"]
    page.find("#filter").send_keys("cocosstudio")
    page.click(".screen button")
    assert [command.split()[2] for command in page.texts("dialog .command code")] == [
        "a/res/ui/Badge.csb",
        "a/cocosstudio/ui/Badge.csd",
    ]


def test_a_large_frame_is_scaled_down(desk, page):
    (picture,) = pictures_on(page.open(gallery(desk, desk.scene(layer("#f00"), size=[2560, 100]))))
    assert picture.size == (1280, 50) and picture.getpixel((9, 9)) == pytest.approx(RED, abs=4)


def test_a_small_subject_is_cropped_to(desk, page):
    scene = desk.scene(layer("#f00", contentSize=[200, 300], position=[500, 100]), size=[1280, 720])
    (picture,) = pictures_on(page.open(gallery(desk, scene)))
    assert picture.size == (232, 332) and picture.getpixel((16, 16)) == RED != picture.getpixel((15, 15))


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


def test_a_painted_image_with_damaged_pixels_skips_its_node(project):
    fire(project, node("torn", picture_of()))
    whole = (project / "assets/tile.png").read_bytes()
    project.write("assets/tile.png", whole[: whole.index(b"IDAT") + 8])
    text = gallery(project, "assets").read_text()
    assert "/Canvas/torn" in text and "skipped" in text and "cannot be read" in text


def test_a_broken_reference_names_its_file_alike_for_every_screen_that_reaches_it(project):
    prefab(project, "row", node("row", picture_of(_materials=[asset("gone")])))
    prefab(project, "list", node("list", component(SCRIPT, row=asset("row"))))
    text = gallery(project, ".", "--jobs", 1).read_text()
    assert "assets/row.prefab:" in text and "./assets/row.prefab" not in text
