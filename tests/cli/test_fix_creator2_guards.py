"""These tests cover what `fix` leaves alone in Creator 2, and what it sees in clips and around a CHAR label."""

import json

import numpy as np
import pytest
from creator_files import SCRIPT, component, fire, node, picture_of
from test_clips import clip, keys


@pytest.fixture
def game(project):
    project.write("quadshot.json", {"platform": "minigame"})
    return project


def script(game, source, **properties):
    game.write("assets/Fancy.ts", f"export default class Fancy extends cc.Component {{ run() {{ {source} }} }}")
    return component(SCRIPT, **properties)


def label(name, *, text="Ab", at=(0, 0), **fields):
    return node(name, component("Label", _string=text, _fontSize=8, _lineHeight=8, **fields), at=at)


def changes(game, scene, *flags):
    before = (game / scene).read_bytes()
    game.run("fix", scene, *flags)
    return (game / scene).read_bytes() != before


def reorders(game, *on_panel, right=(), name="right"):
    """Tells whether the third of three sprites moves up to the first, which lies under one with another blend."""
    middle = node("middle", picture_of(_dstBlendFactor=1), component("Button"), at=(-4, 0))
    panel = node(
        "panel", *on_panel, node("left", picture_of(), at=(-8, 0)), middle, node(name, picture_of(), *right, at=(20, 0))
    )
    return changes(game, fire(game, panel), "--with", "order")


def test_order_never_passes_a_sibling_of_the_same_name(game):
    assert reorders(game)
    assert not reorders(game, name="middle")


@pytest.mark.parametrize(("width", "moves"), [(8, True), (60, False)])
def test_order_never_passes_a_sibling_that_takes_touches_in_the_same_place(game, width, moves):
    assert reorders(game, right=[node("area", component("Button"), size=(width, 8))]) == moves


def test_order_never_passes_a_sibling_that_a_clip_moves(game):
    assert reorders(game, right=[clip(game, opacity=keys((0, 100), (0.5, 255)))])
    assert not reorders(game, right=[clip(game, x=keys((0, 20), (0.5, 24)))])


@pytest.mark.parametrize(("source", "moves"), [("", True), ("this.node.children[1].active = false", False)])
def test_order_leaves_the_children_that_a_script_indexes(game, source, moves):
    assert reorders(game, script(game, source, node="#panel")) == moves


@pytest.mark.parametrize(("source", "cached"), [("", 3), ("cc.find('Canvas/score')", 2)])
def test_a_label_that_a_script_names_gets_no_cache(project, source, cached):
    labels = (label(name, at=(0, y)) for name, y in (("one", -16), ("two", 0), ("score", 16)))
    scene = fire(project, *labels, node("logic", script(project, source)))
    project.run("fix", scene)
    assert [each.get("_N$cacheMode") for each in json.loads((project / scene).read_text())].count(1) == cached


@pytest.mark.parametrize(("lift", "is_layered"), [(0, True), (6, False)])
def test_rows_that_overlap_only_in_the_middle_of_a_clip_get_no_passes(game, lift, is_layered):
    def row(i, *animation):
        glow = node("glow", picture_of(_dstBlendFactor=1), *animation, at=(4, 0), size=(8, 4))
        return node(f"row{i}", picture_of(), glow, at=(0, 6 * i - 28), size=(8, 4))

    hop = clip(game, x=keys((0, -4)), y=keys((0, 0), (0.2, 0), (0.25, lift), (0.3, 0)))
    scene = fire(game, node("list", row(0, hop), *map(row, range(1, 10))))
    game.run("fix", scene, "--with", "layer")
    # Passes for a panel can leave the hopping part out, so they are right either way.
    assert any(each.get("passes") for each in json.loads((game / scene).read_text())) == is_layered


def test_the_char_cache_moves_pixels_only_inside_its_labels(game):
    labels = (label("name", text="AVAV", at=(0, y)) for y in (10, 22))
    scene = fire(game, node("icon", picture_of(), at=(0, -16)), *labels)
    before = game.picture(scene)
    assert changes(game, scene, "--with", "label")
    rows = np.nonzero((game.picture(scene) != before).any(axis=(1, 2)))[0]
    assert len(rows) > 0
    assert set(rows) <= {*range(37, 47), *range(49, 59)}
