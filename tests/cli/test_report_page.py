"""These tests cover the page that --html writes for a suite."""

import base64
import io
import shlex
import shutil

import numpy as np
import pytest
from browser import PHONE
from conftest import GREEN, ODD, RED, ROOT, layer, sprite
from git_desk import GIT_ENV, commit
from PIL import Image
from selenium.webdriver.common.keys import Keys
from test_gallery import pictures_on

DOTS = [(300, 200), (1500, 900)]


def report(desk, *words, code=1):
    desk.run(*words, "--html", "report.html", code=code)
    return desk / "report.html"


def rows(count):
    return {
        "name": "list",
        "children": [{"name": "row", "children": [sprite(name="icon"), sprite("g.png", name="text")]}] * count,
    }


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=1)
    return base64.b64encode(file.getvalue()).decode()


def results(desk, cases, **keys):
    named = [{"name": f"{index:03}.json", "file": f"{index:03}.json", **case} for index, case in enumerate(cases)]
    return desk.write(
        "results.json", {"version": 1, "command": "test", "shard": [1, 1], "suite": "0", "cases": named, **keys}
    )


def compared(desk, *words, code=0):
    """The page is made from stored results, so that they are known to hold all that it shows."""
    desk.run("compare", "HEAD", *words, "--results", ".results", env=GIT_ENV, code=code)
    return report(desk, "report", ".results", code=code)


def middle(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture
def failing(desk):
    for name in ("good.json", "odd<b>.json", "other.json"):
        desk.scene(sprite(), name=name)
    desk.run("test", ".", "--update")
    desk.scene(sprite(), sprite("b.png", (9, 9), name=ODD), name="odd<b>.json")
    desk.scene(sprite("g.png"), name="other.json")
    return report(desk, "test", ".")


@pytest.fixture
def dotted(desk):
    """Makes a frame of 1920 x 1080 in which two places of four pixels each have changed."""
    desk.scene(size=[1920, 1080])
    desk.run("test", ".", "--update")
    desk.scene(
        *[layer(name=f"dot{x}", position=[x, 1080 - y - 2], contentSize=[2, 2]) for x, y in DOTS], size=[1920, 1080]
    )
    return report(desk, "test", ".")


def test_it_opens_on_a_list_of_the_failures_and_filters_it(failing, page):
    page.open(failing)
    assert page.texts(".name") == ["odd<b>.json", "other.json", "good.json"]
    assert all("64 pixels differ" in line for line in page.texts(".headline")) and not page.shown(".viewer")
    assert [image.get_attribute("alt") for image in page.shown("img")] == ["Golden", "Actual"] * 2
    assert [
        picture.getpixel((2, picture.height - 3))[:3] for picture in pictures_on(page, ".case + .case summary")
    ] == [pytest.approx(color[:3], abs=60) for color in (RED, GREEN)]
    page.click("#open-all")
    assert len(page.shown("img")) == 6 and "<img src=x" in page.texts(".finding")[0]
    page.find("#filter").send_keys("GOOD")
    assert page.texts(".name") == ["good.json"] and page.text("#shown") == "1 of 3 shown"


def test_it_shows_its_failures_with_scripts_blocked(failing, page):
    page.open(failing, scripts=False)
    assert page.texts(".name")[:2] == ["odd<b>.json", "other.json"] and len(page.texts(".headline")) == 2
    assert len(page.shown(".thumbnails img")) == 4
    page.click(".case summary")
    assert [image.get_attribute("alt") for image in page.shown(".viewer img")] == ["Golden", "Actual", "Difference"]
    assert page.box("img")["width"] > 100 and len(page.shown(".ring")) == 3 and not page.shown("button")


def test_a_ring_marks_each_cluster_and_zoom_goes_there_and_stays(dotted, page):
    page.open(dotted)
    page.click("[data-view=actual]")
    sheet = page.box(".sheet")
    rings = [page.run("return arguments[0].getBoundingClientRect().toJSON()", ring) for ring in page.shown(".ring")]
    scale = sheet["width"] / 1920
    assert all(ring["width"] >= 24 for ring in rings)
    assert np.allclose(
        [middle(ring) for ring in rings],
        [(sheet["x"] + (x + 1) * scale, sheet["y"] + (y + 1) * scale) for x, y in DOTS],
        atol=1,
    )

    def pixel_in_the_middle():
        sheet, (x, y) = page.box(".sheet"), middle(page.box(".stage"))
        zoom = sheet["width"] / 1920
        assert zoom >= 1
        return round((x - sheet["x"]) / zoom) - 1, round((y - sheet["y"]) / zoom) - 1

    page.click("[data-zoom=in]")
    assert pixel_in_the_middle() == DOTS[0]
    page.click("[data-zoom=fit]")
    page.shown(".ring")[1].click()
    for view in ("actual", "slider", "difference", "all", "expected"):
        page.click(f"[data-view={view}]")
        assert pixel_in_the_middle() == DOTS[1] and page.box(".sheet")["width"] >= 8 * 1920
    page.click(".next-change")
    assert pixel_in_the_middle() == DOTS[0]
    zoom = round(page.box(".sheet")["width"] / 1920)
    page.point_at(".stage").click_and_hold().move_by_offset(5 * zoom, 0).release().perform()
    assert pixel_in_the_middle() == (DOTS[0][0] - 5, DOTS[0][1])


def test_a_ring_zooms_in_every_view(dotted, page):
    page.open(dotted)
    for view in ("all", "slider", "expected", "actual", "difference"):
        page.click(f"[data-view={view}]")
        page.click("[data-zoom=fit]")
        page.point_at(".ring + .ring").click().perform()
        assert page.text(".next-change") == "Change 2 of 2" and page.box(".sheet")["width"] >= 4 * 1920
        assert middle(page.box(".ring + .ring")) == pytest.approx(middle(page.box(".stage")), abs=1)
    assert page.find(".divider").get_attribute("aria-valuenow") == "50"


def test_a_ring_that_fills_the_view_zooms_to_the_click(desk, page):
    desk.run("test", desk.scene(layer("#f00"), size=[640, 360]), "--update")
    page.open(report(desk, "test", desk.scene(layer("#00f"), size=[640, 360])))
    page.point_at("[data-pane=actual] .sheet", 0.25, 0.75).click().perform()
    sheet, (x, y) = page.box(".sheet"), middle(page.box(".stage"))
    assert sheet["width"] > page.box(".stage")["width"]
    assert ((x - sheet["x"]) / sheet["width"], (y - sheet["y"]) / sheet["height"]) == pytest.approx(
        (0.25, 0.75), abs=0.02
    )


def test_drawn_there_names_the_nodes_under_each_cluster(desk, page):
    def scene(coin, *more):
        desk.scene(sprite(name="coin", at=coin), sprite("g.png", (28, 28), name="between"), *more)

    scene((0, 0))
    desk.run("test", ".", "--update")
    commit(desk)
    scene((56, 56))
    page.open(compared(desk))
    assert page.texts(".drawn-there ol > li") == ["1 /coin", "2 /coin (before)"]
    page.shown(".drawn-there button")[1].click()
    assert page.text(".next-change") == "Change 2 of 2"

    scene((56, 56), sprite("g.png", name="leaf"))
    page.open(report(desk, "test", "."))
    assert page.texts(".drawn-there ol > li") == ["1 /coin", "2 /leaf"]
    assert page.texts(".finding li")[0] == "drawn there: /coin, /leaf"


def test_a_list_that_is_cut_short_can_be_opened(desk, page):
    desk.scene(sprite(name="first"))
    commit(desk)
    desk.scene(
        sprite(name="first"), *[sprite("gb"[i % 2] + ".png", name=f"new{i}", **{f"typo{i}": 1}) for i in range(30)]
    )
    page.open(compared(desk, code=1)).click("#warnings summary")
    for part, last in (
        (".finding:not(.changes)", "+ draw 31: texture g.png -> b.png at /new29"),
        (".changes", "new29"),
        (".drawn-there", "/new0"),
        ("#warnings", '"typo19"'),
    ):
        assert last not in page.texts(part)[0]
        page.click(f"{part} .rest summary")
        assert last in page.texts(part)[0]


def test_every_limit_has_a_gauge_in_the_open_case(desk, page):
    measures = [{"subject": f"drawCalls of /{i}", "value": 2, "limit": 1, "source": "budget"} for i in range(6)]
    case = {"verdict": "failed", "findings": [{"message": "over"}], "measures": measures}
    page.open(report(desk, "report", results(desk, [case], command="check"))).click(".gauges summary")
    assert len(page.shown(".gauges .gauge.bad")) == 6


def test_a_rename_is_called_one(desk, page):
    desk.scene(sprite(), name="old.json")
    commit(desk)
    (desk / "old.json").rename(desk / "new.json")
    page.open(compared(desk))
    assert page.text(".notable .verdict") == "renamed" and page.text(".title") == "new.json renamed from old.json"
    assert page.text("h1").endswith("1 scene compared with HEAD: 1 renamed")


def test_fewer_draw_calls_after_a_lost_image_are_not_green(desk, page):
    shutil.copytree(ROOT / "scenes/shop", desk / "shop")
    desk.scene(sprite(), sprite("g.png"), name="tidied.json")
    commit(desk)
    desk.scene(sprite(), name="tidied.json")
    (desk / "shop/assets/art/sky.png").unlink()
    for words, code in (((), 1), (("--fail-on", "none"), 0)):
        page.open(compared(desk, "shop/assets/main.scene", "tidied.json", "--no-dynamic-atlas", *words, code=code))
        assert page.texts(".counts .good") == ["2 → 1 draw call"]
        assert page.texts(".counts")[0].endswith("draw calls but something is missing")


def test_the_slider_drags_on_the_picture(failing, page):
    page.open(failing).click(".case summary")
    page.click("[data-view=slider]")

    def version_at(share):
        box = page.box(".stage")
        script = "return document.elementFromPoint(...arguments).closest('figure').dataset.pane"
        return page.run(script, box["x"] + share * box["width"], box["y"] + 20)

    assert [version_at(0.4), version_at(0.6)] == ["expected", "actual"]
    page.point_at(".stage", 0.6).click_and_hold().move_by_offset(
        round(0.2 * page.box(".stage")["width"]), 0
    ).release().perform()
    assert [version_at(0.75), version_at(0.85)] == ["expected", "actual"]


def test_two_sizes_are_shown_to_scale(desk, page):
    desk.run("test", desk.scene(sprite(), size=[100, 50]), "--update")
    page.open(report(desk, "test", desk.scene(sprite(), size=[50, 100])))
    golden, actual = page.box("[alt=Golden]"), page.box("[alt=Actual]")
    assert golden["width"] == pytest.approx(2 * actual["width"], abs=1)
    assert actual["height"] == pytest.approx(2 * golden["height"], abs=1)
    assert page.texts("figcaption") == ["Golden 100 × 50", "Actual 50 × 100"]


@pytest.mark.parametrize("limit", [["--max-draw-calls", 5], ["--baseline", ".baseline"]])
def test_a_budget_failure_gives_every_draw_and_the_cost_of_each_subtree(desk, page, limit):
    desk.run("check", desk.scene(rows(1)), "--baseline", ".baseline", "--update")
    desk.run("check", desk.scene(rows(20)), *limit, "--results", ".results", code=1)
    page.open(report(desk, "report", ".results"))
    assert page.texts(".subtrees tr")[1:] == ["40 240 /list", "2 12 /list/row[0] and 19 like it"]
    assert "× 19, up to draw 39" in page.texts(".draws tr")
    page.click(".unfolded summary")
    draws = page.texts(".unfolded tr")[1:]
    assert len(draws) == 40 and draws[-1] == "40 6 /list/row[19]/text texture r.png -> g.png"


def test_gauges_agree_with_the_verdict(desk, page):
    for name in ("fewer.json", "repainted.json"):
        desk.scene(sprite(), sprite("g.png"), name=name)
    desk.scene(sprite(), sprite("g.png"), name="unchecked.json", budget={"drawCalls": 1})
    desk.run("test", ".", "--update")
    desk.scene(sprite("g.png"), name="fewer.json")
    desk.scene(sprite(), sprite("b.png"), name="repainted.json")
    page.open(report(desk, "test", "."))
    assert page.texts(".gauge.bad") == page.texts(".notable .gauge.bad") == ["drawCalls 1 / golden 2"]
    assert not page.shown(".notable .gauge.good") and page.texts(".gauge.good") == ["drawCalls 2 / golden 2"]
    assert "drawCalls 2 / budget 1 (only check enforces it)" in page.texts(".gauge")
    assert page.open(report(desk, "check", ".")).texts(".gauge.bad") == ["drawCalls 2 / budget 1"]


def test_the_copied_command_clears_the_failure(desk, failing, page):
    page.open(failing).click(".case summary")
    desk.run(*shlex.split(page.copied(".case .copy"))[1:])
    desk.run("test", "odd<b>.json")


def test_a_command_is_offered_only_where_it_would_clear_the_failure(desk, page):
    names = ["a.json", "b.json", "over.json", "strict.json"]
    for name in names:
        desk.scene(sprite(), name=name)
    desk.run("check", ".", "--baseline", ".baseline", "--update")
    desk.run("test", ".", "--update")
    for name in names:
        desk.scene(sprite(), sprite("g.png"), name=name, budget={"drawCalls": 1 if name == "over.json" else 2})
    page.open(report(desk, "check", ".", "--baseline", ".baseline")).click("#open-all")
    assert [command.split()[2] for command in page.texts(".command code")] == ["a.json", "b.json", "strict.json", "."]
    assert page.texts(".command span")[-1] == "To accept 3 of the 4 failures"

    # This warning arises while the scene is checked, after the comparison has failed.
    desk.scene(sprite("g.png"), sprite(), name="strict.json", golden={"tolerance": 255})
    page.open(report(desk, "test", "strict.json", "--strict", code=2))
    assert len(page.texts(".finding")) == 2 and not page.shown(".command")


def test_it_stays_under_25_mb_and_every_failure_keeps_its_picture(desk, page):
    noise = np.random.default_rng(1).integers(0, 200, (256, 256, 3), dtype=np.uint8)
    changed, difference = noise.copy(), np.full_like(noise, 200)
    changed[100, 100], difference[100, 100] = 255, (230, 0, 40)
    pictures = [{"label": "golden.png", "expected": png(noise), "actual": png(changed), "difference": png(difference)}]
    file = results(desk, [{"verdict": "failed", "findings": [{"message": "differs"}], "pictures": pictures}] * 60)
    assert (desk / file).stat().st_size > 30e6
    assert report(desk, "report", file).stat().st_size < 25e6
    page.open(desk / "report.html")
    assert page.run("return document.querySelectorAll('.viewer').length") == 60
    assert page.run("return [...document.querySelectorAll('.case')].map(e => !!e.querySelector('.reduced'))")[::59] == [
        False,
        True,
    ]
    close_up = page.find(".case:last-child [data-pane=actual] img + img").get_attribute("src")
    assert np.array_equal(Image.open(io.BytesIO(base64.b64decode(close_up.split(",")[1]))), changed[76:125, 76:125])


def test_long_findings_do_not_crowd_out_a_failure(desk):
    file = results(
        desk, [{"verdict": "failed", "findings": [{"message": "differs", "details": ["<" * 1000] * 100}]}] * 70
    )
    text = report(desk, "report", file).read_text()
    assert len(text) < 25e6 and text.count('<details class="case"') == 70 and "did not fit" in text


def test_of_too_many_findings_the_first_are_shown(desk):
    findings = [{"message": f"finding {index} " + "x" * 200} for index in range(10_000)]
    text = report(desk, "report", results(desk, [{"verdict": "failed", "findings": findings}])).read_text()
    assert "finding 100 " in text and "more findings did not fit" in text


def test_a_damaged_picture_in_results_does_not_stop_the_page(desk, page):
    case = {"verdict": "failed", "findings": [{"message": "differs"}], "pictures": [{"actual": "AAAA"}]}
    assert "A picture cannot be shown" in page.open(report(desk, "report", results(desk, [case]))).text(".body")


def test_a_comparison_has_before_and_after_and_nothing_to_accept(desk, page):
    black, white = (png(np.full((8, 8, 3), level, np.uint8)) for level in (0, 255))
    moved = ["/buy moved by (0, -300)", 'text "Buy" -> "<b>"']
    cases = [
        {"change": "unchanged"},
        {
            "change": "changed",
            "changes": moved,
            "drawCalls": 2,
            "drawCallsBefore": 3,
            "pictures": [{"expected": black, "actual": white}],
        },
        {"change": "added", "drawCalls": 1, "pictures": [{"actual": white}]},
        {"change": "removed", "drawCallsBefore": 4, "pictures": [{"expected": black}]},
    ]
    file = results(desk, [{"verdict": "passed", **case} for case in cases], command="compare", against="main")
    page.open(report(desk, "report", file, code=0))
    assert page.texts(".case .verdict") == ["changed", "added", "removed", "unchanged"]
    assert page.texts(".counts") == ["3 → 2 draw calls", "1 draw call", "had 4 draw calls", ""]
    page.click("#open-all")
    assert page.texts(".changes li") == moved and not page.shown(".command")
    assert [image.get_attribute("alt") for image in page.shown("img")] == ["Before", "After", "After", "Before"]


def test_by_keyboard_on_a_phone_in_the_dark(failing, page):
    page.open(failing, width=PHONE, scheme="dark").tab_to(".case summary")
    page.press(Keys.ENTER)
    assert page.is_dark() and not page.scrolls_sideways() and page.box("img")["width"] > 280
    page.tab_to("[data-view=slider]")
    page.press(Keys.ENTER)
    page.tab_to(".stage")
    fitted = page.box(".sheet")
    page.press("+")
    zoomed = page.box(".sheet")
    page.press(Keys.RIGHT)
    assert zoomed["width"] > fitted["width"] and page.box(".sheet")["x"] == pytest.approx(zoomed["x"] - 60, abs=1)
    page.tab_to(".divider")
    page.press(Keys.HOME, Keys.RIGHT)
    assert page.find(".divider").get_attribute("aria-valuenow") == "2"
    assert not page.takes_key(".stage", "+", ctrlKey=True) and not page.takes_key(".divider", "ArrowLeft", altKey=True)
