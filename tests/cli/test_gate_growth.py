"""Work grows no faster than the job. At these sizes, work that grew with its square would run into a time limit."""

import json

from conftest import layer


def test_many_node_budgets_fail(desk):
    count = 20_000
    scene = desk.scene(*[layer(budget={"drawCalls": 0})] * count)
    log = desk.run("check", scene, code=1).stdout
    assert log.count("over the budget of 0") == count and f"at /LayerColor[{count - 1}]" in log


def test_many_node_budgets_in_the_config(desk):
    count = 30_000
    nodes = {f"/LayerColor[{i}]": {"drawCalls": 1} for i in range(count)}
    desk.write("quadshot.json", {"scenes": [{"match": "**", "nodes": nodes}]})
    done = desk.run("check", desk.scene(layer(repeat={"count": count})), "--json")
    assert len(json.loads(done.stdout)["cases"][0]["measures"]) == count


def test_an_entry_for_each_of_many_scenes(desk):
    names = [desk.scene(layer(), name=f"scenes/scene{i:05}.json") for i in range(4000)]
    desk.write("quadshot.json", {"scenes": [{"match": name, "budget": {"drawCalls": 3}} for name in names]})
    assert "4000 scenes: 4000 passed" in desk.run("check", "scenes", "--strict").stdout


def test_the_time_limit_covers_parsing(desk):
    desk.write("big.json", '{"size": [8, 8], "root": {}, "data": [' + "0," * 2_000_000 + "}")
    # Had it been parsed to its end, the error would be the missing bracket.
    assert "timed out" in desk.run("check", ".", "--timeout", 0.001, code=2).stdout


def test_an_error_found_while_a_large_file_is_searched_keeps_its_own_file(project):
    state = {"open": "broken.json", "steps": []}
    project.write("large.json", json.dumps(state) + " " * 3_000_000)
    project.write("broken.json", '{"open":\n\n,}')
    assert "broken.json:3:2: error" in project.run("check", "large.json", "--hidden", code=2).stdout


def test_the_time_limit_covers_naming_the_goldens(desk):
    for i in range(30):
        desk.scene(name=f"scenes/{i}.json", golden={"frames": "0:1000000"})
    log = desk.run("test", "scenes", "--timeout", 0.05, "--asset-root", ".", code=2).stdout
    assert log.count("timed out") == 30


def test_a_first_update_does_not_list_the_goldens_for_each_new_one(desk):
    (desk / "golden").mkdir()
    for i in range(10_000):
        (desk / f"golden/{i:090}.txt").touch()
    scene = desk.scene(layer(), name=f"{'a' * 80}.json", size=[16, 16], golden={"frames": "0:1500"})
    desk.run("test", scene, "--update")
    assert len(list((desk / "golden").glob("*.png"))) == 1500
