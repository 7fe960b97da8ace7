"""State files and the tree command. tests/references/states compares their pictures with the engines'."""

import json
import shutil

import jsonschema
import pytest
from conftest import ROOT, covered
from creator_files import component, fire, node, picture_of, prefab

CONTENT = "/Canvas/list/content"


@pytest.fixture
def game(project):
    content = node("content", component("Layout", N_layoutType=2, _resize=1), size=(8, 0))
    title = node("title", component("Label", _string="Shop"), _active=False)
    fire(project, node("list", content), title, node("coin", picture_of(), at=(-20, 0)))
    prefab(project, "row", node("row", picture_of(), node("name", component("Label", _string="Row"))))
    return project


def state(desk, *steps, name="state.json", **keys):
    return desk.write(name, {"open": "assets/main.fire", "steps": list(steps), **keys})


def rows(count, **keys):
    return {"add": "assets/row.prefab", "to": CONTENT, "count": count, **keys}


def tree(desk, scene, *flags):
    return {each["path"]: each for each in json.loads(desk.run("tree", scene, "--json", *flags).stdout)["nodes"]}


def test_each_copy_takes_its_number_and_the_next_item(game):
    nodes = tree(game, state(game, rows(3, each=[{"node": "name", "text": ["a{i}", "b{n}"]}])))
    assert [nodes[f"{CONTENT}/row[{i}]/name"]["text"] for i in range(3)] == ["a0", "b2", "a2"]
    assert nodes[CONTENT]["contentSize"] == [8, 24]


def test_tree_lists_inactive_nodes_with_their_components(game):
    title = tree(game, "assets/main.fire")["/Canvas/title"]
    assert (title["active"], title["components"], title["text"]) == (False, ["Label"], "Shop")
    assert tree(game, "assets/main.fire")["/Canvas/coin"]["box"] == [8, 28, 8, 8]
    lines = [line.split() for line in game.run("tree", "assets/main.fire").stdout.splitlines()]
    assert ["/Canvas/title", "inactive"] in [line[:2] for line in lines]


def test_tree_lists_a_json_scene(desk):
    assert "/a/b" in tree(desk, desk.scene({"name": "a", "children": [{"name": "b"}]}))


@pytest.mark.parametrize(
    "step, message",
    [
        ({"node": "/Canvas/titel", "active": True}, 'did you mean "/Canvas/title"?'),
        ({"node": "/Canvas/content", "active": True}, f'did you mean "{CONTENT}"?'),
        ({"node": "/Canvas/coin[1]", "active": True}, "counted from 0"),
        ({"node": "/Canvas/coin", "text": "a"}, "needs a Label"),
        ({"node": "/Canvas/title", "text": ["a", "b"]}, 'only inside "each"'),
        ({"nod": "/Canvas"}, 'did you mean "node"?'),
        ({"add": "assets/row.prefab", "to": "/Canvas/*"}, "fits 3 nodes"),
        ({"add": "assets/main.fire", "to": "/Canvas"}, "is not a prefab"),
        ({"add": "assets/gone.prefab", "to": "/Canvas"}, "gone.prefab"),
        ({"node": "/Canvas/coin", "sprite": "r.png"}, "no asset of the project"),
        (rows(1_000_000), "Creator nodes"),
    ],
)
def test_an_error_points_at_its_step(game, step, message):
    game.write("state.json", '{"open": "assets/main.fire",\n"steps": [\n' + json.dumps(step) + "]}")
    error = game.error("state.json")
    assert "state.json:3:" in error and message in error


def test_copies_of_copies_meet_the_limit(game):
    steps = [{"copy": "/Canvas/list", "to": "/Canvas/list", "name": f"list{i}"} for i in range(40)]
    assert "limit" in game.error(state(game, *steps))


def test_states_that_open_each_other_are_named(game):
    game.write("a.json", {"open": "b.json"})
    game.write("b.json", {"open": "a.json"})
    assert "a.json -> b.json -> a.json" in game.error("a.json")


def test_a_state_inherits_the_size_but_not_the_budget(game):
    state(game, rows(2), name="base.json", size=[32, 48], budget={"drawCalls": 0})
    game.write("more.json", {"open": "base.json", "steps": [{"remove": f"{CONTENT}/row[0]"}]})
    assert game.picture("more.json").shape[:2] == (48, 32)
    assert f"{CONTENT}/row" in tree(game, "more.json")
    game.run("check", "base.json", code=1)
    assert "no budget" in game.run("check", "more.json", code=1).stdout


def test_a_value_that_the_engine_overrules_is_a_warning(game):
    assert "[overruled-value]" in game.run("stats", state(game, rows(1, position=[0, 20]))).stderr
    assert "[overruled-value]" not in game.run("stats", state(game, {"node": "**/coin", "position": [0, 20]})).stderr
    assert covered(game.picture("state.json")) == [28, 48, 36, 56]


def test_the_screen_overrules_the_position_of_the_root(game):
    done = game.run("stats", state(game, {"node": "/", "position": [10, 10]}))
    assert "the screen overrules its position" in done.stderr


@pytest.mark.parametrize("keys", [{"open": "../main.fire"}, {"steps": [{"add": "../row.prefab", "to": "/Canvas"}]}])
def test_a_state_stays_inside_the_asset_root(game, keys):
    game.write("inner/project.json", {})
    shutil.copytree(game / "assets", game / "inner/assets")
    for name in ("main.fire", "row.prefab"):
        shutil.copy(game / "assets" / name, game.folder)
    assert "outside" in game.error(state(game, name="inner/state.json", **keys), "--asset-root", "inner")


def test_a_search_finds_states_beside_the_assets_but_not_a_games_data(game):
    game.write("states/full.json", {"open": "../assets/main.fire", "steps": []})
    game.write("assets/door.json", {"open": True})
    game.run("test", ".", "--update")
    assert (game / "golden/states/full.png").exists() and not list(game.folder.glob("golden/**/door*"))


def test_a_converted_state_renders_the_same(game):
    game.run("convert", state(game, rows(3)), "-o", "flat.json")
    assert (game.picture("flat.json") == game.picture("state.json")).all()


def test_every_state_in_the_repository_fits_the_schema():
    schema = json.loads((ROOT / "docs/state.schema.json").read_text())
    resolver = jsonschema.RefResolver((ROOT / "docs/state.schema.json").as_uri(), schema)
    validator = jsonschema.Draft202012Validator(schema, resolver=resolver)
    paths = [*ROOT.glob("scenes/shop/states/*.json"), *ROOT.glob("tests/references/states/v*.json")]
    assert len(paths) > 20
    assert not [error.message for path in paths for error in validator.iter_errors(json.loads(path.read_text()))]
    assert not validator.is_valid({"open": "a", "steps": [{"node": "a", "remove": "a"}]})


def test_the_guide_shows_the_example_as_it_is(desk):
    guide = (ROOT / "docs/states.md").read_text()
    assert (ROOT / "scenes/shop/states/bag.json").read_text() in guide
    assert desk.run("tree", ROOT / "scenes/shop/assets/bag.prefab").stdout in guide
