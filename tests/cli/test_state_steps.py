"""These tests cover the steps of a state that make, move and order nodes, and that set any property."""

import pytest
from conftest import BLUE, GREEN, RED, covered
from creator3_files import node, part, scene, sprite, start_project


@pytest.fixture
def state(desk):
    start_project(desk)
    pinned = node("pinned", sprite("b"), part("Widget", _alignFlags=33), _active=False)
    scene(desk, node("a", sprite("r")), node("b", sprite("g")), node("box", at=(16, 16)), pinned)
    return lambda *steps, **keys: desk.write("state.json", {"open": "assets/main.scene", "steps": steps, **keys})


def test_a_made_node_has_components_and_children(desk, state):
    dot = {"make": "dot", "components": ["Sprite"], "sprite": "assets/b.png", "anchorPoint": [0, 0]}
    made = state({"remove": "/Canvas/*"}, {"make": "row", "to": "/Canvas", "position": [8, 16], "steps": [dot]})
    assert covered(desk.picture(made, "--strict")) == [8, 16, 16, 24]


def test_a_list_gives_each_copy_any_value_and_null_leaves_it(desk, state):
    each = [{"node": ".", "position": [[8, 0], None, [24, 0]], "Sprite.grayscale": [False, False, True]}]
    picture = desk.picture(state({"copy": "/Canvas/a", "count": 3, "each": each}))
    assert [tuple(picture[0, x]) for x in (0, 8, 24)] == [RED, RED, (54, 54, 54, 255)]


def test_order_and_move(desk, state):
    assert tuple(desk.picture(state({"node": "/Canvas", "order": ["b", "a"]}))[0, 0]) == RED
    assert tuple(desk.picture(state({"move": "/Canvas/b", "to": "/Canvas/box"}))[16, 16]) == GREEN
    assert "into itself" in desk.error(state({"move": "/Canvas", "to": "/Canvas/box"}))


def test_after_layout_wins_over_a_widget(desk, state):
    step = {"node": "/Canvas/pinned", "active": True, "position": [8, 8]}
    assert "its Widget overrules" in desk.run("stats", state(step)).stderr
    assert tuple(desk.picture(state({**step, "afterLayout": True}), "--strict")[8, 8]) == BLUE


def test_a_frame_is_cut_from_any_image(desk, state):
    step = {"node": "/Canvas/b", "Sprite.sizeMode": "raw", "sprite": {"image": "b.png", "rect": [0, 0, 4, 2]}}
    picture = desk.picture(state({"remove": "/Canvas/a"}, step))
    assert covered(picture) == [0, 0, 4, 2] and tuple(picture[0, 0]) == BLUE


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"node": "/Canvas/a", "Sprite.type": "slised"}, 'did you mean "sliced"'),
        ({"node": "/Canvas/a", "Label.fontSize": 3}, "needs a Label"),
        ({"node": "/Canvas/a", "Sprite.blend": "ONE"}, "two blend factors"),
        ({"make": "x", "to": "/Canvas", "components": ["Sprit"]}, 'did you mean "Sprite"'),
        ({"add": "assets/main.scene", "part": "/Canvas/c", "to": "/Canvas"}, 'has no node "/Canvas/c"'),
        ({"node": "/Canvas", "order": ["box", "nope"]}, 'no node "nope"'),
    ],
)
def test_a_bad_step_names_its_cause(desk, state, step, cause):
    assert cause in desk.error(state(step))


def test_a_misspelt_property_gets_a_hint(desk, state):
    said = desk.run("stats", state({"node": "/Canvas/a", "x": 1, "Sprite.filRange": 1})).stderr
    assert 'did you mean "Sprite.fillRange"' in said
