"""These tests cover the page that explain --html writes."""

import json
import shlex

import numpy as np
import pytest
from browser import PHONE
from conftest import ODD, clip, layer, sprite
from creator_files import component, fire, node, picture_of
from PIL import Image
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
    """The y axis points up, as in a scene."""
    return page.run(f"return [...frame.getContext('2d').getImageData({x}, {63 - y}, 1, 1).data.slice(0, 3)]")


def outlined(page, layer="node"):
    """Gives [x, y, width, height], with y up."""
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
    assert page.texts("#tip div") == ["draw 2 /coin", "draw 1 /back (covered)"] and outlined(page) == [8, 8, 16, 16]
    point_at(page, 50, 50).click().perform()
    assert page.texts("#found .node") == ["/gem draw 2"]
    page.click("#found .node")
    assert page.text("#draw-title") == "Draw 2"


def first_names(page):
    """Gives the first line of the tip for each pixel, indexed [y, x] with y up."""
    script = """
        const box = frame.getBoundingClientRect();
        const nameAt = (x, y) => {
          const pixel = box.width / 64;
          const place = {clientX: box.left + (x + 0.5) * pixel, clientY: box.bottom - (y + 0.5) * pixel};
          document.querySelector('.stage').dispatchEvent(new PointerEvent('pointermove', place));
          return tip.firstChild?.textContent.replace(/^draw \\d+ /, '') ?? 'the background';
        };
        return Array.from({length: 64}, (_, y) => Array.from({length: 64}, (_, x) => nameAt(x, y)));"""
    return np.array(page.run(script))


def test_pointing_names_first_the_node_whose_colour_is_at_each_pixel(desk, debug):
    across, down = np.mgrid[-7.5:8, -7.5:8]
    ring = np.full((16, 16, 4), 255, np.uint8)
    ring[..., 3] *= (np.hypot(across, down) < 8) & (np.hypot(across + 2, down + 1) > 4)
    Image.fromarray(ring).save(desk / "ring.png")
    Image.fromarray(ring * ring[..., 3:].astype(bool) | np.uint8([0, 0, 0, 255])).save(desk / "glow.png")
    colors = {
        "/back": "#400000",
        "/ring": "#00ff00",
        "/turned": "#0000ff",
        "/holed/inverted": "#ffff00",
        "/shaped/inner/nested": "#00ffff",
        "/glow": "#ff00ff",
        "the background": "#000000",
    }
    nested = clip([0, 44, 64, 20], layer(colors["/shaped/inner/nested"], name="nested"), name="inner")
    hole = {"type": "DrawNode", "shapes": [{"type": "polygon", "points": [[40, 40], [62, 44], [48, 60]]}]}
    scene = desk.scene(
        layer(colors["/back"], name="back", contentSize=[30, 64]),
        sprite("ring.png", (4, 4), name="ring", color=colors["/ring"]),
        sprite("ring.png", (10, 18), name="turned", color=colors["/turned"], rotation=30, scale=[1.5, 1]),
        clip(
            [],
            layer(colors["/holed/inverted"], name="inverted", position=[38, 38], contentSize=[26, 26]),
            name="holed",
            stencil=hole,
            inverted=True,
        ),
        clip([], nested, name="shaped", stencil=sprite("ring.png", (4, 38)), alphaThreshold=0.5),
        sprite("glow.png", (22, 20), name="glow", color=colors["/glow"], blend="additive"),
        layer(name="unseen", opacity=0),
    )
    picture = desk.picture(scene)[..., :3]
    names = first_names(debug(scene))
    judged = 0
    for name, color in colors.items():
        has_color = (picture == list(bytes.fromhex(color[1:]))).all(2)
        assert has_color.sum() > 50 and set(names[has_color]) == {name}
        judged += has_color.sum()
    assert judged > 0.95 * 64 * 64


def test_pointing_follows_shaders_render_textures_and_the_clears_of_cameras(desk, debug):
    desk.write(
        "half.frag",
        "varying vec2 v_texCoord; void main() { if (v_texCoord.x > 0.5) discard; gl_FragColor = vec4(1.0); }",
    )
    scene = desk.scene(
        sprite(name="back", contentSize=[64, 64]),
        sprite(name="half", contentSize=[16, 16], shader={"fragment": "half.frag"}),
        dict(type="RenderTexture", name="copy", textureSize=[16, 16], position=[40, 8], content=[sprite("g.png")]),
        dict(type="Camera", depth=1, viewport=[0, 0.5, 1, 0.5], clear={"color": "#00f", "viewportOnly": True}),
    )
    names = first_names(debug(scene))
    assert list(names[4, [4, 12, 36, 44]]) == ["/half", "/back", "/copy/@sprite", "/back"]
    assert names[40, 4] == "the background"


def test_a_click_lists_the_nodes_that_are_not_seen_last_with_the_reason(desk, debug):
    Image.new("RGBA", (64, 64)).save(desk / "clear.png")
    page = debug(desk.scene(BACK, COIN, layer(name="veil", opacity=100), sprite("clear.png", name="glass")))
    point_at(page, 16, 16).click().perform()
    assert page.texts("#found .node") == [
        "/veil draw 3",
        "/coin draw 2",
        "/glass transparent here draw 4",
        "/back covered draw 1",
    ]
    page.press(Keys.LEFT, Keys.LEFT, Keys.LEFT)
    point_at(page, 17, 17).perform()
    assert page.texts("#tip div") == ["draw 1 /back"]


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


def test_search_finds_texts_images_and_what_is_not_drawn_with_the_reason(project, debug):
    scene = fire(
        project,
        node("dialog", node("title", component("Label", _string="Daily gift")), _active=False),
        node("ghost", node("wisp", picture_of()), _opacity=0),
        node("price", component("Label", _string="99 gems")),
        node("shelf", node("icon", picture_of())),
        node("empty", component("Sprite")),
        node("lost", picture_of("gone")),
    )
    page = debug(scene)
    page.press(Keys.TAB)
    assert page.shown("#search:focus")

    def found(words):
        page.find("#search").send_keys(Keys.CONTROL, "a", Keys.NULL, words)
        return [row.replace("/Canvas", "") for row in page.texts("#found .node")]

    assert found("dialog") == ["/dialog inactive", "/dialog/title inside /dialog, which is inactive"]
    assert page.text("#found-title") == "0 drawn nodes, 2 not drawn"
    assert found("GIFT") == ["/dialog/title “Daily gift” inside /dialog, which is inactive"]
    assert found("99 gem") == ["/price “99 gems” draw 1"]
    assert found("tile.png") == [
        "/shelf/icon tile.png draw 2",
        "/ghost/wisp tile.png inside /ghost, whose opacity is 0",
    ]
    assert found("empty") == ["/empty its Sprite has no image"]
    assert found("lost") == [page.text("#skipped li").replace("/Canvas/lost:", "/lost skipped:")]
    assert found("shelf") == ["/shelf draws nothing itself", "/shelf/icon draw 2"]
    page.press(Keys.TAB)
    assert outlined(page) == [28, 28, 8, 8]


def test_a_long_list_of_nodes_opens_further(desk, debug):
    page = debug(desk.scene(sprite(name="dot", repeat={"count": 520})))
    page.find("#search").send_keys("r.png")
    assert len(page.shown("#found .node")) == 500
    page.click("#found .more")
    assert len(page.shown("#found .node")) == 520 and page.text(":focus") == "/dot[500] r.png draw 1"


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


def test_advice_is_whole_with_what_verify_found(desk, debug):
    page = debug(desk.scene(ROWS), "--verify")
    advice = json.loads(desk.run("explain", "scene.json", "--verify", "--json").stdout)["advice"]
    advice.sort(key=lambda piece: -piece["saving"] if piece["inPlan"] else 0)
    cards = page.texts(".piece")
    assert len(cards) == len(advice) > 1 and page.texts("#findings h2")[0] == "Advice"
    for card, piece in zip(cards, advice, strict=True):
        texts = [change["text"] for change in piece["changes"]] + piece["risks"]
        assert all(" ".join(text.split()) in card for text in texts) and f"Saves {piece['saving']}" in card
        assert f"Verified: {piece['pixelsChanged'] or 'no'} pixel" in card


def test_it_shows_warnings_and_what_changed(desk, debug):
    page = debug(desk.scene(BACK, {**COIN, "postion": 1}), "--against", desk.scene(BACK, name="old.json"))
    assert "[unknown-key]" in page.text("#warnings li")
    assert page.text("#against h2") == "Since old.json: 1 → 2 draw calls"
    change, edit = page.texts("#against li")
    assert "draw 2" in change and "/coin" in change and edit == "1 node added under /: coin"


def test_the_command_of_advice_is_copied_whole_and_runs(project, debug):
    rows = [
        node(f"row{i}", picture_of(), node("text", component("Label", _string=str(i))), at=(8 * i, 0)) for i in range(3)
    ]
    (project / fire(project, *rows)).rename(project / "assets/it's a scene.fire")
    page = debug("assets/it's a scene.fire", "--no-clips")
    command = shlex.split(page.copied(".piece .copy"))
    assert command[:5] == ["quadshot", "fix", "assets/it's a scene.fire", "--no-clips", "--advice"]
    project.run(*command[1:])


def test_the_picture_the_warnings_and_the_changes_are_on_the_first_screen_at_any_width(desk, debug):
    misspelt = [{**GEM, f"key{i}": 1} for i in range(30)]
    page = debug(desk.scene(ROWS, *misspelt), "--against", desk.scene(BACK, name="old.json"))
    for width in (1400, 1000, PHONE):
        wait_for_start(page.open(desk / "frame.html", width=width, height=700))
        assert all(page.box(part)["y"] < 500 for part in ("#frame", "#warnings li", "#against li"))
        assert not page.scrolls_sideways()
    page.click("#to-advice")
    assert 0 <= page.box("#advice")["y"] < 600

    def shows_the_picture():
        return page.box("#frame")["top"] >= 0 and page.box("#frame")["bottom"] <= 700

    page.run("location.hash = 'draw=3'")
    page.wait(shows_the_picture)
    wait_for_start(page.open(desk / "frame.html", width=PHONE, height=700, anchor="#draw=5"))
    assert shows_the_picture() and page.text("#position") == "5 / 17"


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
    page.tab_to("#search")
    page.press("gem", Keys.TAB)
    assert page.text(":focus") == "/gem draw 17" and outlined(page) == [44, 44, 16, 16]
