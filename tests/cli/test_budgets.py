import json

from conftest import sprite

TWO_CALLS = [sprite(name="a"), sprite("b.png", name="b")]


def test_a_budget_is_inclusive_and_a_failure_is_at_its_line(desk):
    desk.run("check", desk.scene(*TWO_CALLS, budget={"drawCalls": 2}))
    log = desk.run("check", desk.scene(*TWO_CALLS, budget={"drawCalls": 1}), code=1).stdout
    line = (desk / "scene.json").read_text().splitlines().index('  "drawCalls": 1') + 1
    assert f"scene.json:{line}:16: error: drawCalls is 2, over the budget of 1" in log
    assert "texture r.png -> b.png at /b" in log


def test_any_statistic_can_be_held(desk):
    budget = {"vertices": 11, "textureBytes": 511, "overdraw": 0.03, "breaks": {"texture": 0}, "nodes": 3}
    log = desk.run("check", desk.scene(*TWO_CALLS, budget=budget), code=1).stdout
    assert log.count("over the budget") == 4 and "nodes 3/3" in log


def test_a_budget_holds_on_its_worst_frame(desk):
    flash = [
        {"type": "DelayTime", "duration": 0.45},
        {"type": "Show"},
        {"type": "DelayTime", "duration": 0.1},
        {"type": "Hide"},
    ]
    late = sprite("b.png", visible=False, actions=[{"type": "Sequence", "actions": flash}])
    scene = desk.scene(sprite(), late, budget={"drawCalls": 1, "frames": "0:60:10"})
    assert "is 2 in frame 30" in desk.run("check", scene, code=1).stdout
    desk.run("check", scene, "--frame", 0)


def test_subtree_budgets_in_a_scene_and_in_the_config(desk):
    row = {"name": "row", "children": TWO_CALLS, "repeat": {"count": 3}}
    desk.run("check", desk.scene(row | {"budget": {"drawCalls": 2}}))
    assert (
        "drawCalls of /row[0] is 2" in desk.run("check", desk.scene(row | {"budget": {"drawCalls": 1}}), code=1).stdout
    )
    desk.write("quadshot.json", {"scenes": [{"match": "*", "nodes": {"/row[1]": {"drawCalls": 1}}}]})
    assert "drawCalls of /row[1] is 2" in desk.run("check", desk.scene(row), code=1).stdout
    assert "no node at" in desk.run("check", desk.scene(*TWO_CALLS), code=2).stdout


def test_flags_win_over_the_scene_and_that_over_the_last_entry(desk):
    desk.write("quadshot.json", {"scenes": [{"match": "**", "budget": {"drawCalls": n}} for n in (7, 6)]})
    assert "2/6" in desk.run("check", desk.scene(*TWO_CALLS)).stdout
    assert "2/5" in desk.run("check", desk.scene(*TWO_CALLS, budget={"drawCalls": 5})).stdout
    assert "2/4" in desk.run("check", "scene.json", "--max-draw-calls", 4).stdout


def test_scenes_with_no_budget_are_listed_and_a_run_of_only_those_fails(desk):
    desk.scene(*TWO_CALLS, name="free.json")
    assert "no scene has a budget" in desk.run("check", ".", code=1).stdout
    for shard in (1, 2):
        desk.run("check", ".", "--shard", f"{shard}/2", "--results", f"{shard}.result")
    desk.run("report", "1.result", "2.result", code=1)
    desk.scene(budget={"drawCalls": 0})
    assert "no budget free.json  2 draw calls" in desk.run("check", ".").stdout


def test_a_baseline_fails_on_a_rise_and_names_its_nodes(desk):
    desk.scene(*TWO_CALLS)
    desk.scene(name="gone.json")
    check = ("check", ".", "--baseline", "calls.json")
    assert "--update" in desk.run(*check, code=2).stderr
    desk.run(*check, "--update")
    desk.scene(sprite(name="a"))
    desk.run(*check)
    desk.scene(*TWO_CALLS, sprite("g.png", name="new"))
    log = desk.run(*check, code=1).stdout
    assert "drawCalls 2 -> 3" in log and "b.png -> g.png at /new" in log and "--baseline calls.json --update" in log
    desk.run("check", "scene.json", *check[2:], "--update")
    assert set(json.loads((desk / "calls.json").read_text())["scenes"]) == {"scene", "gone"}
    (desk / "gone.json").unlink()
    desk.run(*check, "--update")
    assert set(json.loads((desk / "calls.json").read_text())["scenes"]) == {"scene"}


def test_skipped_nodes_fail_a_budget_and_only_new_ones_a_baseline(desk):
    spine = {"name": "spine", "skipped": "not drawn"}
    assert "/spine: not drawn" in desk.run("check", desk.scene(spine), "--max-draw-calls", 9, code=1).stdout
    desk.run("check", "scene.json", "--max-draw-calls", 9, "--allow-skipped")
    check = ("check", "scene.json", "--baseline", "calls.json")
    desk.run(*check, "--update")
    desk.run(*check)
    desk.scene(spine, spine | {"name": "mesh"})
    log = desk.run(*check, code=1).stdout
    assert "/mesh" in log and "/spine" not in log
