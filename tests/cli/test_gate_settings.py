"""A setting that does nothing is said, and no scene drops out of a run in silence."""

import pytest
from conftest import layer


def said(done):
    return done.stdout + done.stderr


@pytest.mark.parametrize(
    "budget, message",
    [
        ({"vertices": 1000, "drawcalls": 5}, 'did you mean "drawCalls"'),
        ({"vertices": 1000, "drawCalls": None}, '"drawCalls" is null'),
        ({"vertices": 1000, "frames": None}, '"frames" is null'),
        ({"vertices": 1000, "breaks": {"textrue": 0}}, 'did you mean "texture"'),
        ({"vertices": 1000, "breaks": {"blend": None}}, '"blend" is null'),
    ],
)
@pytest.mark.parametrize("place", ["scene", "node", "entry", "nodes"])
def test_an_unknown_or_null_key_in_a_budget_is_an_error(desk, place, budget, message):
    desk.scene(layer(budget=budget) if place == "node" else layer(), budget=budget if place == "scene" else {})
    entry = {"entry": {"budget": budget}, "nodes": {"nodes": {"/": budget}}}.get(place, {})
    desk.write("quadshot.json", {"scenes": [{"match": "**", **entry}]})
    assert message in said(desk.run("check", ".", code=2))


def test_a_flag_that_loosens_a_budget_is_a_warning(desk):
    scene = desk.scene(layer(repeat={"count": 50}), budget={"drawCalls": 5})
    assert "--max-draw-calls 100 loosens this budget of 5" in desk.run("check", scene, "--max-draw-calls", 100).stderr
    desk.run("check", scene, "--max-draw-calls", 100, "--strict", code=2)
    assert "loosens" not in said(desk.run("check", scene, "--max-draw-calls", 5, code=1))

    desk.write("quadshot.json", {"scenes": [{"match": "**", "budget": {"drawCalls": 7}}]})
    assert "loosens this budget of 7" in desk.run("check", desk.scene(layer()), "--max-draw-calls", 8).stderr
    assert "loosens" not in said(desk.run("check", desk.scene(budget={"drawCalls": 9}), "--max-draw-calls", 8))


@pytest.mark.parametrize(
    "data",
    [
        {"size": 10},
        {"size": "large"},
        {"size": [3, 3], "cells": [1, 2], "loot": {"type": "gold"}},
        {"size": {"w": 3, "h": 3}, "budget": 100},
        {"root": "C", "size": 4},
        {"root": {"type": "Selector", "children": []}},
    ],
)
def test_a_games_own_json_is_not_a_scene(desk, data):
    desk.scene(layer())
    desk.write("level1.json", data)
    assert "1 scene: 1 passed" in desk.run("check", ".", "--max-draw-calls", 9, "--strict").stdout


@pytest.mark.parametrize(
    "scene",
    [
        {"size": [8, 8], "rooot": {}},
        {"size": [8, 8], "tree": {"children": [layer()]}},
        {"size": [8, 8], "children": [layer()]},
        {"size": [8, 8], "root": None},
        {"size": "8x8", "Root": layer()},
        {"Size": [8, 8], "Root": layer()},
        {"szie": [8, 8], "root": {"type": "Sprit"}},
        {"size": 8, "root": layer()},
        {"root": layer()},
    ],
)
def test_a_scene_with_a_mistake_is_still_taken(desk, scene):
    desk.scene(layer())
    desk.write("typo.json", scene)
    assert "2 scenes: 1 passed, 1 error" in desk.run("check", ".", "--max-draw-calls", 9, code=2).stdout
