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


def with_entries(desk, *matches, **keys):
    for name in ("scenes/ui/a.json", "scenes/game/b.json", "scenes/old/c.json"):
        desk.scene(layer(), name=name)
    desk.write("scenes/data.json", {"size": 10})
    entries = [{"match": match, "budget": {"drawCalls": 5}} for match in ("**", *matches)]
    desk.write("quadshot.json", {"exclude": "scenes/old", "scenes": entries, **keys})


@pytest.mark.parametrize(
    "pattern", ["scenes/UI/**", "scenes/shop.json", "**/shop.json", "ui", "../*.json", "scenes/data.json"]
)
def test_a_pattern_that_fits_no_scene_is_named(desk, pattern):
    with_entries(desk, ["scenes/ui/a.json", pattern])
    warning = f'"{pattern}" matches no scene'
    assert desk.run("check", "scenes").stderr.count(warning) == 1
    assert warning in desk.run("check", "scenes", "--strict", code=2).stdout
    for shard in (1, 2):
        desk.run("check", "scenes", "--shard", f"{shard}/2", "--results", f"{shard}.part")
    desk.run("report", "1.part", "2.part", "--markdown", "report.md")
    assert "matches no scene" in (desk / "report.md").read_text()


@pytest.mark.parametrize("run", [["scenes"], ["scenes/ui"], ["scenes/ui/a.json"], ["scenes", "--shard", "1/9"]])
def test_a_pattern_may_fit_a_scene_that_the_run_leaves_out(desk, run):
    with_entries(desk, "scenes/game", "scenes/game/b.json", "**/b.json", "scenes/old/*")
    assert "matches no" not in said(desk.run("check", *run, "--strict"))


def test_an_unmatched_pattern_has_a_level(desk):
    with_entries(desk, "gone.json", warnings={"unmatched-entry": "error"})
    desk.run("check", "scenes", code=2)
    with_entries(desk, "gone.json", [], warnings={"unmatched-entry": "off"})
    desk.run("check", "scenes", "--strict")


def test_the_page_lists_the_unmatched_patterns_that_the_log_only_counts(desk):
    with_entries(desk, *(f"gone{index}.json" for index in range(25)))
    assert "5 more of this kind" in desk.run("check", "scenes", "--html", "report.html").stderr
    page = (desk / "report.html").read_text()
    assert all(f"gone{index}.json" in page for index in range(25))


def test_an_entry_that_a_nearer_config_shadows_is_named(desk):
    with_entries(desk, "scenes/ui/**")
    desk.write("scenes/ui/quadshot.json", {})
    assert '"scenes/ui/**" matches no scene' in desk.run("check", "scenes").stderr


def test_a_config_that_is_a_broken_link_is_an_error(desk):
    (desk / "quadshot.json").symlink_to("moved.json")
    assert "quadshot.json" in said(desk.run("check", desk.scene(budget={"vertices": 9}), code=2))


@pytest.mark.parametrize("link", ["link.png", "scenes", "scenes/b.json", "quadshot.json"])
def test_asset_root_does_not_tell_what_is_outside(desk, link):
    desk.write("outside/file", "{}")
    desk.write("outside/folder/private-name.json", "")
    desk.scene({"type": "Sprite", "image": "../link.png"}, name="project/more/a.json")
    path = desk / "project" / link
    if link != "scenes":
        (desk / "project/scenes").mkdir()
    logs = set()
    for target in ("file", "folder", "absent", "file/below"):
        path.unlink(missing_ok=True)
        path.symlink_to(desk / "outside" / target)
        logs.add(said(desk.run("check", "project/scenes", "project/more", "--asset-root", "project", code=2)))
    (log,) = logs
    assert "outside --asset-root" in log and "private-name" not in log


def test_two_projects_may_link_to_one_config(desk):
    desk.write("common.json", {"scenes": [{"match": "*.json", "budget": {"drawCalls": 1}}]})
    for project in ("one", "two"):
        desk.scene(layer(repeat={"count": 2}), name=f"{project}/a.json")
        (desk / project / "quadshot.json").symlink_to("../common.json")
    assert "2 failed" in desk.run("check", "one", "two", code=1).stdout
