"""These tests cover advice on a state or a recording, where scripts have a say in what the files hold."""

import json

import pytest
from creator3_files import UI_LAYER, camera, node, part, prefab, scene, sprite, start_project, with_font
from creator_files import asset


def label(name, x):
    look = {"_font": asset("sans"), "_isSystemFontUsed": False, "_fontSize": 8, "_lineHeight": 8}
    return node(name, part("Label", _string="Ab", _cacheMode=0, **look), at=(x, 20))


@pytest.fixture
def game(desk):
    return with_font(start_project(desk))


def advise(game, kind, *steps, **keys):
    """Gives the pieces that have only a change of that kind."""
    game.write("state.json", {"open": "assets/main.scene", "live": True, "steps": steps, **keys})
    advice = json.loads(game.run("explain", "state.json", "--json").stdout)["advice"]
    return [piece for piece in advice if [change["kind"] for change in piece["changes"]] == [kind]]


def script_note(piece):
    assert piece["needsScript"] and not piece["fixable"]
    return piece["caveats"][0].removesuffix(", so this needs a change in the script")


def test_a_value_that_a_script_sets_is_named_and_the_rest_is_fixed_in_its_prefab(game):
    prefab(game, "row", label("row", 0))
    scene(game, label("score", 40))
    steps = [
        {"add": "assets/row.prefab", "to": "/Canvas", "count": 3, "step": [12, 0]},
        {"node": "/Canvas/score", "Label.cacheMode": "none"},
    ]
    by_editor, whole = (piece for piece in advise(game, "label", *steps) if "BITMAP" in piece["changes"][0]["text"])
    assert (by_editor["drawCalls"], by_editor["files"], by_editor["needsScript"]) == (2, ["assets/row.prefab"], False)
    assert whole["drawCalls"] == 1 and script_note(whole) == "a script makes or sets /Canvas/score"

    kept = [(game / name).read_bytes() for name in ("assets/main.scene", "state.json")]
    assert "4 -> 2 draw calls" in game.run("fix", "state.json").stdout
    assert [(game / name).read_bytes() for name in ("assets/main.scene", "state.json")] == kept


def test_a_node_that_a_script_makes_is_not_fixed(game):
    made = {"make": "spark", "to": "/Canvas", "components": ["Sprite"], "sprite": "assets/g.png", "layer": 1 << 30}
    scene(game, node("a", sprite()), node("b", sprite()), cameras=[camera(_visibility=UI_LAYER | 1 << 30)])
    (piece,) = advise(game, "cameraLayer", made)
    assert script_note(piece) == "a script makes or sets /Canvas/spark"
    assert "nothing to fix" in game.run("fix", "state.json").stdout


@pytest.mark.parametrize(
    "step",
    [
        {"node": "/Canvas", "order": ["b", "text", "a"]},
        {"copy": "/Canvas/a", "position": [50, 50]},
        {"add": "assets/coin.prefab", "to": "/Canvas"},
    ],
)
def test_an_order_that_a_script_decides_is_not_fixed(game, step):
    prefab(game, "coin", node("coin", sprite(), at=(50, 50)))
    scene(game, node("a", sprite()), label("text", 20), node("b", sprite(), at=(40, 0)))
    assert [piece["fixable"] for piece in advise(game, "order")] == [True]
    assert [script_note(piece) for piece in advise(game, "order", step)] == ["a script orders the children of /Canvas"]


def test_packable_is_fixed_in_the_image_even_for_a_node_that_a_script_makes(game):
    meta = json.loads((game / "assets/g.png.meta").read_text())
    meta["subMetas"]["f9941"]["userData"]["packable"] = False
    game.write("assets/g.png.meta", meta)
    scene(game, node("a", sprite()))
    made = {"make": "spark", "to": "/Canvas", "components": ["Sprite"], "sprite": "assets/g.png"}
    (piece,) = advise(game, "packable", made, atlasPages={"assets/r.png": 2})
    assert (piece["drawCalls"], piece["files"]) == (1, ["assets/g.png.meta"])


def test_an_image_that_the_game_keeps_out_of_the_dynamic_atlas_can_still_be_packed_by_hand(game):
    scene(game, node("a", sprite()), node("b", sprite("g")))
    pages = {"atlasPages": {"assets/g.png": 0}}
    assert advise(game, "packable", **pages) == []
    assert [piece["drawCalls"] for piece in advise(game, "atlas", **pages)] == [1]


def test_larger_buffers_are_advised_though_a_recording_cannot_confirm_them(game):
    scene(game, node("a", sprite()), node("b", sprite()))
    (piece,) = advise(game, "vertexBuffer", {"node": "/Canvas/b", "vertexBuffer": 1})
    assert (piece["drawCalls"], piece["fixable"], piece["needsScript"]) == (1, False, False)
    assert "record it again" in piece["caveats"][0]
