import json

import pytest
from conftest import ROOT, clip, sprite
from PIL import Image


def explain(desk, scene, *flags):
    return json.loads(desk.run("explain", scene, "--json", *flags).stdout)


def advice(desk, scene, *kinds, text=""):
    found = [
        piece
        for piece in explain(desk, scene, "--verify")["advice"]
        if {change["kind"] for change in piece["changes"]} == set(kinds) and text in piece["changes"][0]["text"]
    ]
    assert found and found[0]["saving"] == desk.stats(scene)["drawCalls"] - found[0]["drawCalls"] > 0
    assert found[0]["pictureCouldChange"] or found[0]["pixelsChanged"] == 0
    return found[0]


def rows(**keys):
    row = sprite(name="row", repeat={"count": 5, "step": [0, 10]}, children=[sprite("b.png", (2, 0))])
    return {"name": "list", "children": [row], **keys}


def labels(**keys):
    return [{"type": "CreatorLabel", "text": text, "fontSize": 12, "position": [20, 20], **keys} for text in "abc"]


def test_every_reason_is_given_with_both_values(desk):
    draws = explain(desk, desk.scene(sprite(name="a"), sprite(name="b"), sprite("b.png", name="c", blend="additive")))[
        "frames"
    ][0]["draws"]
    assert [(draw["nodes"], draw["texture"], draw["vertices"], draw["reasons"]) for draw in draws] == [
        (["/a", "/b"], "r.png", 12, []),
        (["/c"], "b.png", 6, ["texture", "blend"]),
    ]
    assert (
        "texture r.png -> b.png, blend ONE,ONE_MINUS_SRC_ALPHA -> SRC_ALPHA,ONE at /c"
        in desk.run("explain", "scene.json").stdout
    )


def test_a_long_list_fits_on_one_screen(desk):
    text = desk.run("explain", ROOT / "scenes/list.json").stdout
    assert "403 draw calls" in text and "with --batching optimized" in text and text.count("\n") < 45
    assert "   400    15000  /view/content\n" in text
    assert desk.run("explain", ROOT / "scenes/list.json", "--all").stdout.count("\n") > 403


def test_against_shows_what_changed(desk):
    desk.scene(sprite(name="a"), sprite(name="c"), name="old.json")
    text = desk.run(
        "explain", desk.scene(sprite(name="a"), sprite("b.png", name="b"), sprite(name="c")), "--against", "old.json"
    ).stdout
    assert "1 -> 3 draw calls" in text and "+ draw 2: texture r.png -> b.png at /b" in text


def test_advice_to_pack_an_atlas(desk):
    promised = advice(desk, desk.scene(sprite(), sprite("b.png"), sprite()), "atlas")
    assert sorted(promised["changes"][0]["textures"]) == ["b.png", "r.png"]
    Image.new("RGBA", (16, 8)).save(desk / "both.png")
    assert (
        desk.stats(desk.scene(*(sprite("both.png", rect=[x, 0, 8, 8]) for x in (0, 8, 0))))["drawCalls"]
        == promised["drawCalls"]
    )


def test_advice_to_turn_on_the_dynamic_atlas(desk):
    promised = advice(desk, desk.scene(rows(), engine="creator-2"), "dynamicAtlas")
    assert desk.stats("scene.json", "--dynamic-atlas")["drawCalls"] == promised["drawCalls"]


def test_advice_to_layer(desk):
    promised = advice(desk, desk.scene(rows()), "layer")
    assert promised["changes"][0]["nodes"] == ["/list"] and not promised["pictureCouldChange"]
    assert desk.stats(desk.scene(rows(layeredBatching=True)))["drawCalls"] == promised["drawCalls"] == 2


@pytest.mark.parametrize("mode", ["bitmap", "char"])
def test_advice_to_change_a_cache_mode(desk, mode):
    keys = {"engine": "creator-2", "dynamicAtlas": True}
    promised = advice(desk, desk.scene(*labels(), **keys), "label", text=mode)
    assert desk.stats(desk.scene(*labels(cacheMode=mode), **keys))["drawCalls"] == promised["drawCalls"]


def test_advice_to_use_a_bitmap_font(desk):
    desk.borrow("sans.ttf", "font.fnt", "font.png")
    promised = advice(desk, desk.scene(*labels(type="Label", font="sans.ttf")), "label")
    assert desk.stats(desk.scene(*labels(type="Label", font="font.fnt")))["drawCalls"] == promised["drawCalls"]


def test_advice_to_make_blends_agree(desk):
    promised = advice(
        desk, desk.scene(sprite(), sprite(name="odd", blend="none", opacity=9), sprite(at=(9, 0))), "blend"
    )
    assert promised["changes"][0]["nodes"] == ["/odd"] and promised["pixelsChanged"] == 64
    assert desk.stats(desk.scene(sprite(), sprite(opacity=9), sprite(at=(9, 0))))["drawCalls"] == promised["drawCalls"]


def test_advice_to_use_a_rectangle_clip(desk):
    promised = advice(desk, desk.scene(clip((2, 2, 4, 4), sprite())), "scissor")
    scissor = {"type": "ClippingRectangleNode", "region": [2, 2, 4, 4], "children": [sprite()]}
    assert desk.stats(desk.scene(scissor))["drawCalls"] == promised["drawCalls"]
    assert not explain(desk, desk.scene(clip((2, 2, 4, 4), sprite(), rotation=10)))["advice"]


def test_advice_to_hide(desk):
    promised = advice(desk, desk.scene(sprite(), sprite("b.png", name="ghost", opacity=0), sprite()), "hide")
    assert promised["changes"][0]["nodes"] == ["/ghost"]
    assert (
        desk.stats(desk.scene(sprite(), sprite("b.png", visible=False), sprite()))["drawCalls"] == promised["drawCalls"]
    )


def test_changes_that_save_nothing_alone_are_tried_together(desk):
    promised = advice(desk, desk.scene(*labels(shadow={}), engine="creator-2"), "dynamicAtlas", "label")
    assert len(explain(desk, "scene.json")["advice"]) == 1
    assert (
        desk.stats(desk.scene(*labels(shadow={}, cacheMode="bitmap"), engine="creator-2", dynamicAtlas=True))[
            "drawCalls"
        ]
        == promised["drawCalls"]
    )
