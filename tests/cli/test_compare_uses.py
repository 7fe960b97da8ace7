"""`compare` finds every case that a changed file has a part in, and draws no other."""

import json
import shutil

import creator3_files as c3
import creator_files as c2
import pytest
from conftest import ASSETS, sprite
from git_desk import changes, commit, compare, drawn
from PIL import Image

MAIN, ROW, OTHER, STATE = "assets/main.scene", "assets/row.prefab", "assets/other.prefab", "states/full.json"


@pytest.fixture
def game(desk):
    """The scene and the state use the row, which uses the red image. The other prefab uses the green one."""
    c3.start_project(desk)
    c3.prefab(desk, "row", c3.node("row", c3.sprite("r")))
    c3.prefab(desk, "other", c3.node("other", c3.sprite("g")))
    c3.scene(desk, c3.instance("row"), c3.node("dialog", c3.sprite("b"), _active=False))
    desk.write(MAIN + ".meta", {"uuid": "main", "ver": "1.1.50"})
    desk.write(
        STATE, {"open": "../" + MAIN, "steps": [{"add": "../" + ROW, "to": "/Canvas", "count": 3, "step": [9, 0]}]}
    )
    commit(desk)
    return desk


def edit(desk, name, old, new):
    text = (desk / name).read_text()
    assert old in text
    desk.write(name, text.replace(old, new))


def repaint(desk, name):
    Image.new("RGBA", Image.open(desk / name).size, (9, 99, 199, 255)).save(desk / name)


CHANGES_TO_THE_ROW = {
    "image": lambda game: repaint(game, "assets/r.png"),
    "prefab": lambda game: c3.prefab(game, "row", c3.node("row", c3.sprite("r"), size=(4, 4))),
    "meta": lambda game: edit(game, "assets/r.png.meta", '"rawWidth"', '"borderLeft": 2, "rawWidth"'),
}


# One process serves all scenes from its caches, which must not hide a change from the later ones.
@pytest.mark.parametrize("flags", [["--in-process"], ["--jobs", "3"]])
@pytest.mark.parametrize("kind", CHANGES_TO_THE_ROW)
def test_all_users_of_a_file_are_changed(game, kind, flags):
    CHANGES_TO_THE_ROW[kind](game)
    cases = compare(game, *flags)
    assert set(changes(cases)) == drawn(cases) == {MAIN, ROW, STATE}


def test_files_that_nothing_uses_bring_in_nothing(game):
    for name in ("r.png", "r.png.meta"):
        game.write("assets/new" + name, (game / "assets" / name).read_bytes().replace(b'"r', b'"new'))
    game.write("README.md", "words")
    assert drawn(compare(game, "--in-process")) == set()


def test_a_setting_reaches_every_scene(game):
    edit(game, "settings/v2/packages/project.json", '"width": 64', '"width": 80')
    assert set(changes(compare(game, "--in-process"))) == {MAIN, ROW, OTHER, STATE}
    commit(game)
    game.write("quadshot.json", {"scenes": [{"match": OTHER, "background": "#888"}]})
    assert set(changes(compare(game, "--in-process"))) == {OTHER}


@pytest.mark.parametrize("gone", [["r.png"], ["r.png", "r.png.meta"], ["row.prefab", "row.prefab.meta"]])
def test_a_reference_that_newly_broke_fails_once(game, gone):
    for name in gone:
        (game / "assets" / name).unlink()
    cases = compare(game, "--in-process", code=1)
    for name in (MAIN, STATE):
        assert "a reference newly broke" in cases[name]["findings"][0]["message"]
    commit(game)
    edit(game, MAIN, '"dialog"', '"popup"')
    assert changes(compare(game, MAIN)) == {MAIN: "changed"}


def test_a_reference_can_break_in_an_inactive_node(game):
    (game / "assets/b.png.meta").unlink()
    assert compare(game, code=1)[MAIN]["findings"][0]["node"] == "/Canvas/dialog"


@pytest.mark.parametrize("file", ["rock.glb", "rock.mtl", "g.png"])
def test_the_assets_of_a_skipped_node_count(game, file):
    material = {"__type__": "cc.Material", "_props": [{"mainTexture": c2.asset("g@6c48a")}]}
    for name, contents in (("rock.glb", "a mesh"), ("rock.mtl", material)):
        game.write(f"assets/{name}", contents)
        game.write(f"assets/{name}.meta", {"uuid": name})
    rock = c3.part("MeshRenderer", _mesh=c2.asset("rock.glb"), _materials=[c2.asset("rock.mtl")])
    c3.scene(game, c3.node("rock", rock))
    commit(game)
    repaint(game, "assets/b.png")
    assert drawn(compare(game, MAIN)) == set()
    if file == "g.png":
        repaint(game, "assets/g.png")
    else:
        game.write(f"assets/{file}", {**material, "_techIdx": 1})
    assert compare(game, MAIN)[MAIN]["changes"][:2] == [
        "its files changed, and a change in its 1 skipped node would not be seen",
        f"changed files that it uses: assets/{file}",
    ]


def test_moved_files_are_known_by_their_uuids(game):
    (game / "assets/ui").mkdir()
    for old, new in (("other.prefab", "ui/shop.prefab"), ("g.png", "ui/leaf.png")):
        for ending in ("", ".meta"):
            (game / f"assets/{old}{ending}").rename(game / f"assets/{new}{ending}")
    cases = compare(game, "--fail-on", "pixels")
    assert changes(cases) == {} and cases["assets/ui/shop.prefab"]["renamedFrom"] == OTHER
    assert changes(compare(game, "assets/ui")) == {}


def test_another_sprite_is_named(game):
    c3.prefab(game, "other", c3.node("other", c3.sprite("b")))
    assert compare(game)[OTHER]["changes"][0] == "/other sprite g.png -> b.png"


def test_hidden_subtrees_and_coverage(game):
    repaint(game, "assets/b.png")
    assert changes(compare(game)) == {MAIN: "changed", "states/full.json": "changed"}
    cases = compare(game, MAIN, "--hidden", "--in-process")
    assert changes(cases) == {MAIN + "@show=Canvas~dialog": "changed"}
    for flags in ([], ["--hidden"]):
        own, checked = (
            json.loads(game.run(*words, "--coverage", "--json", *flags).stdout)["coverage"]
            for words in (["compare", "HEAD"], ["check", ".", "--max-draw-calls", "99"])
        )
        assert own == checked and own["drawn"] > 0


def test_sizes_languages_tables_and_fonts(project):
    scene = c2.fire(project, c2.node("t", c2.component("Label", _string="buy", _fontSize=12)))
    fonts = sorted(ASSETS.parent.parent.parent.glob("scenes/assets/*.ttf"))
    shutil.copy(fonts[0], project / "font.ttf")
    for language in ("de", "fr"):
        project.write(f"i18n/{language}.json", {"buy": language})
    entry = {"match": scene, "languages": ["de", "fr"], "sizes": ["64x64"]}
    config = {"fonts": {"*": "font.ttf"}, "languages": {"de": "i18n/de.json", "fr": "i18n/fr.json"}, "scenes": [entry]}
    project.write("quadshot.json", config)
    commit(project)
    german, french = (f"{scene}@lang={language}@64x64" for language in ("de", "fr"))

    project.write("i18n/fr.json", {"buy": "oui"})
    cases = compare(project, "--in-process")
    assert drawn(cases) == {french} and cases[french]["changes"][0] == '/Canvas/t text "fr" -> "oui"'
    commit(project)
    project.write("font.ttf", fonts[0].read_bytes() + b"\0" * 4)
    assert drawn(compare(project, "--in-process")) == {german, french}
    commit(project)
    entry["sizes"] = ["32x64"]
    entry["languages"] = ["de"]
    project.write("quadshot.json", config)
    assert changes(compare(project)) == {german: "removed", french: "removed", f"{scene}@lang=de@32x64": "added"}


def test_a_creator_2_scene_reaches_prefabs_only_by_its_design_resolution(project):
    prefab = c2.prefab(project, "row", c2.node("row", c2.picture_of()))
    scene = c2.fire(project)
    project.write(scene + ".meta", {"uuid": "main"})
    commit(project)
    c2.fire(project, c2.node("new"))
    assert drawn(compare(project, "--in-process")) == {scene}
    edit(project, scene, '"width": 64', '"width": 96')
    assert set(changes(compare(project, "--in-process"))) == {scene, prefab}


def test_a_link_that_leads_elsewhere_now(desk):
    for folder, image in (("summer", "g.png"), ("winter", "b.png")):
        desk.write(f"{folder}/tree.png", (desk / image).read_bytes())
    (desk / "season").symlink_to("summer")
    desk.scene(sprite("season/tree.png"))
    commit(desk)
    (desk / "season").unlink()
    (desk / "season").symlink_to("winter")
    compare(desk, "--fail-on", "pixels", code=1)
    commit(desk)
    assert drawn(compare(desk)) == set()
    repaint(desk, "winter/tree.png")
    compare(desk, "--fail-on", "pixels", code=1)
