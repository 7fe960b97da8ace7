"""The page that explain --html writes."""

import json

import pytest
from browser import PHONE
from conftest import ODD, clip, sprite
from selenium.webdriver.common.keys import Keys

BACK = sprite(name="back", contentSize=[40, 40])
COIN = sprite("b.png", (8, 8), name="coin", contentSize=[16, 16])
GEM = sprite("b.png", (44, 44), name="gem", contentSize=[16, 16])
ROWS = {
    "name": "list",
    "children": [
        {"name": "row", "children": [sprite(at=(0, 8 * i), name="icon"), sprite("g.png", (9, 8 * i), name="text")]}
        for i in range(8)
    ],
}


@pytest.fixture
def debug(desk, page):
    def open_debugger(scene, *flags, **options):
        desk.run("explain", scene, "--html", "frame.html", *flags)
        return wait_for_start(page.open(desk / "frame.html", **options))

    return open_debugger


def wait_for_start(page):
    page.wait(lambda: page.find("#position").text)
    return page


def pixel(page, x, y):
    """With y up, as in a scene."""
    return page.run(f"return [...frame.getContext('2d').getImageData({x}, {63 - y}, 1, 1).data.slice(0, 3)]")


def outlined(page, layer="node"):
    """[x, y, width, height], with y up."""
    box = page.run(
        f"const b = document.querySelector('#{layer}-outline').getBBox(); return [b.x, b.y, b.width, b.height]"
    )
    return [box[0], 64 - box[1] - box[3], *box[2:]] if box[2] else None


def point_at(page, x, y):
    return page.point_at("#frame", x / 64, 1 - y / 64)


def test_it_steps_through_the_draws(desk, debug):
    page = debug(desk.scene(BACK, {**COIN, "name": ODD}))
    assert page.text("#position") == "2 / 2" and page.text("#reasons") == "texture r.png -> b.png"
    assert "<img src=x" in page.text("#nodes") and pixel(page, 10, 10) == [0, 0, 255]
    assert outlined(page, "draw") == [8, 8, 16, 16]
    page.click("#previous")
    assert (page.text("#nodes"), pixel(page, 10, 10)) == ("/back", [255, 0, 0])
    page.click("#highlight")
    assert not outlined(page, "draw")
    page.press(Keys.LEFT)
    assert (page.text("#position"), pixel(page, 10, 10)) == ("0 / 2", [0, 0, 0])


def test_the_picture_tells_the_nodes_and_draws_under_the_pointer(desk, debug):
    page = debug(
        desk.scene(BACK, COIN, GEM, clip([0, 50, 8, 8], sprite("g.png", name="clipped", contentSize=[64, 64])))
    )
    point_at(page, 16, 16).perform()
    assert page.texts("#tip div") == ["draw 2 /coin", "draw 1 /back"] and outlined(page) == [8, 8, 16, 16]
    point_at(page, 50, 50).click().perform()
    assert page.texts("#found .node") == ["/gem draw 2"]
    page.click("#found .node")
    assert page.text("#draw-title") == "Draw 2"


def test_a_node_in_a_list_lights_up_its_own_outline(desk, debug):
    page = debug(desk.scene(BACK, COIN, GEM))
    page.point_at("#nodes .node + .node").perform()
    assert outlined(page) == [44, 44, 16, 16] and outlined(page, "draw") == [8, 8, 52, 52]
    page.point_at("h1").perform()
    assert not outlined(page)


def test_search_finds_nodes_by_name(desk, debug):
    page = debug(desk.scene(BACK, COIN, GEM))
    page.find("#search").send_keys("COI", Keys.LEFT)
    assert page.texts("#found .node") == ["/coin draw 2"] and outlined(page) == [8, 8, 16, 16]
    assert page.text("#position") == "2 / 2"


def test_picking_follows_the_zoom(desk, debug):
    page = debug(desk.scene(BACK, COIN, GEM))
    fitted = page.box("#frame")["width"]
    point_at(page, 50, 50).click().perform()
    page.click("[data-zoom=in]")
    assert page.box("#frame")["width"] > 1.4 * fitted
    page.point_at(".stage").perform()
    assert page.texts("#tip div") == ["draw 2 /gem"]


def test_it_shows_the_texture_and_the_sources_of_an_atlas_page(desk, debug):
    page = debug(desk.scene(BACK, COIN))
    assert page.text("#texture") == "b.png 8 × 8, 1 KiB"
    page.wait(lambda: page.find("#texture img").get_property("naturalWidth") == 8)

    page = debug(desk.scene(BACK, COIN, sprite("g.png", blend="additive"), dynamicAtlas=True), anchor="#draw=1")
    assert page.texts("#texture p") == ["(atlas page 1)", "2048 × 2048, 16.0 MiB"]
    assert page.texts("#texture .node") == ["r.png 8 × 8", "b.png 8 × 8"]
    page.click("#texture summary")
    assert page.texts("#texture .node")[2:] == ["g.png 8 × 8"]
    page.point_at("#texture .node").perform()
    assert page.box("#texture i")["width"] == pytest.approx(8, abs=0.5)


def test_advice_comes_first_and_whole_with_what_verify_found(desk, debug):
    page = debug(desk.scene(ROWS), "--verify")
    advice = json.loads(desk.run("explain", "scene.json", "--verify", "--json").stdout)["advice"]
    advice.sort(key=lambda piece: -piece["saving"] if piece["inPlan"] else 0)
    cards = page.texts(".piece")
    assert len(cards) == len(advice) > 1 and page.texts("main h2")[0] == "Advice"
    for card, piece in zip(cards, advice, strict=True):
        texts = [change["text"] for change in piece["changes"]] + piece["risks"]
        assert all(" ".join(text.split()) in card for text in texts) and f"Saves {piece['saving']}" in card
        assert f"Verified: {piece['pixelsChanged'] or 'no'} pixel" in card


def test_it_shows_warnings_and_what_changed(desk, debug):
    page = debug(desk.scene(BACK, {**COIN, "postion": 1}), "--against", desk.scene(BACK, name="old.json"))
    assert "[unknown-key]" in page.text("#warnings li")
    assert page.text("#against h2") == "Since old.json: 1 → 2 draw calls" and "/coin" in page.text("#against li")


def test_repeats_are_folded_and_the_keys_open_them(desk, debug):
    page = debug(desk.scene(ROWS), anchor="#draw=3")
    assert page.texts("#draws .index") == ["0", "1", "2", "3", "16"]
    assert page.text("#draws summary") == "× 7, up to draw 15"
    page.tab_to(".draw")
    page.press(Keys.DOWN)
    assert len(page.shown(".draw")) == 17 and page.text(".draw:focus .index") == "4"


def test_draws_that_change_no_pixel_are_marked(desk, debug):
    outside = clip([0, 0, 8, 8], sprite("g.png", (30, 30), name="outside"))
    page = debug(desk.scene(BACK, sprite("b.png", name="clear", opacity=0), outside, GEM))
    assert [row.get_attribute("title") for row in page.shown(".draw:has(.idle)")] == ["/clear", "/ClippingNode/outside"]
    page.click(".draw:has(.idle)")
    assert "It changes no pixel" in page.text("#facts")


def test_the_step_is_in_the_address_and_adds_no_history(desk, debug):
    page = debug(desk.scene(BACK, COIN))
    entries = page.run("return history.length")
    page.click("#previous")
    page.wait(lambda: page.driver.current_url.endswith("#draw=1"))
    page.driver.refresh()
    assert wait_for_start(page).text("#position") == "1 / 2" and page.run("return history.length") == entries
    page.run("location.hash = 'draw=99'")
    page.wait(lambda: page.text("#position") == "2 / 2")


def test_the_keys_of_the_browser_are_left_alone(desk, debug):
    page = debug(desk.scene(BACK, COIN))
    for modifier in ("altKey", "ctrlKey", "metaKey", "shiftKey"):
        assert not page.takes_key("body", "ArrowLeft", **{modifier: True})
    assert not any(page.takes_key("body", key) for key in ("Home", "End", "ArrowUp", "ArrowDown", " ", "/"))
    assert page.text("#position") == "2 / 2" and page.takes_key("body", "ArrowLeft")


def test_an_empty_frame(desk, debug):
    assert debug(desk.scene()).text("#facts") == "The frame is cleared."


def test_by_keyboard_on_a_phone_in_the_dark(desk, debug):
    page = debug(desk.scene(ROWS, COIN, GEM), width=PHONE, scheme="dark")
    assert page.is_dark() and not page.scrolls_sideways() and page.box("#frame")["width"] > 340
    assert page.box("#advice")["y"] < page.box("#picture")["y"]
    page.tab_to("#search")
    page.press("gem", Keys.TAB)
    assert page.text(":focus") == "/gem draw 17" and outlined(page) == [44, 44, 16, 16]
