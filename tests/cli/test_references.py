"""What newly broke in the graph of references fails `compare`, `check` and `test`, whoever holds it."""

import json
import shutil

import pytest
from creator_files import SCRIPT, asset, component, fire, node, picture_of, prefab
from git_desk import GIT_ENV, commit, compare
from test_creator_effects import write_effect
from test_creator_skeletons import add_assets, hero
from test_studio import element, screen
from test_studio import node as studio_node

GEM = "0a1b2c3d-0000-4000-8000-000000000001"
BUILTIN_SKY = "d032ac98-05e1-4090-88bb-eb640dcb5fc1"
SHOP = "export default class Fancy extends cc.Component {\n  // onSell() is gone\n  onBuy() {}\n}\n"


@pytest.fixture
def shop(project):
    """Makes a project with a script, and with an image that nothing draws."""
    (project / "assets/sample.fire").unlink()
    (project / "assets/Fancy.ts").write_text(SHOP)
    shutil.copy(project / "assets/tile.png", project / "assets/gem.png")
    project.write("assets/gem.png.meta", {"uuid": GEM})
    return project


def holder(**fields):
    return node("shop", picture_of(), component(SCRIPT, **fields))


def button(handler="onBuy", target="#shop"):
    event = component("ClickEvent", target=target, _componentId=SCRIPT, handler=handler)
    return node("buy", component("Button", clickEvents=[event]))


def remove(desk, name):
    (desk / "assets" / name).unlink()
    (desk / "assets" / f"{name}.meta").unlink()


def failure(desk):
    done = desk.run("compare", "HEAD", code=1, env=GIT_ENV)
    return done.stdout + done.stderr


def clip(desk):
    keys = [{"frame": 0, "value": asset(GEM)}]
    desk.write("assets/blink.anim", {"curveData": {"comps": {"cc.Sprite": {"spriteFrame": keys}}}})
    desk.write("assets/blink.anim.meta", {"uuid": "blink"})


def by_script(desk):
    fire(desk, holder(icons=[asset(GEM)]))


def by_inactive_button(desk):
    fire(desk, node("buy", component("Button", N_pressedSprite=asset(GEM)), _active=False))


def by_prefab_of_script(desk):
    prefab(desk, "row", node("row", component(SCRIPT, icon=asset(GEM))))
    fire(desk, holder(row=asset("row")))


def by_clip(desk):
    clip(desk)
    fire(desk, holder(clips=[asset("blink")]))


def by_material(desk):
    desk.write("assets/fx.mtl", {"_props": {"noise": asset(GEM)}})
    desk.write("assets/fx.mtl.meta", {"uuid": "fx"})
    fire(desk, holder(look=asset("fx")))


def by_font(desk):
    (desk / "assets/score.fnt").write_text("info size=8\n")
    desk.write("assets/score.fnt.meta", {"uuid": "score", "textureUuid": GEM})
    fire(desk, holder(font=asset("score")))


HOLDERS = [by_script, by_inactive_button, by_prefab_of_script, by_clip, by_material, by_font]


@pytest.mark.parametrize("hold", HOLDERS)
def test_a_deleted_image_fails_whoever_holds_it_but_only_once(shop, hold):
    hold(shop)
    commit(shop)
    compare(shop)
    remove(shop, "gem.png")
    assert f'a reference newly broke: no asset in the project has the uuid "{GEM}"' in failure(shop)
    commit(shop)
    compare(shop)


def test_a_clip_that_is_only_loaded_by_name_fails_the_suite(shop):
    clip(shop)
    fire(shop, holder())
    commit(shop)
    remove(shop, "gem.png")
    assert "blink.anim" in failure(shop)
    compare(shop, "--fail-on", "none")


@pytest.mark.parametrize("name", ["gem.png", "gem.png.meta", "Fancy.ts", "Fancy.ts.meta"])
def test_conflict_markers_in_an_asset_that_is_not_drawn_fail(shop, name):
    by_script(shop)
    commit(shop)
    file = shop / "assets" / name
    file.write_bytes(b"<<<<<<< HEAD\n" + file.read_bytes() + b"\n>>>>>>> topic\n")
    assert name in failure(shop)


def test_conflict_markers_are_named(shop):
    by_script(shop)
    scene = shop / "assets/main.fire"
    scene.write_text("[\n<<<<<<< HEAD\n" + scene.read_text()[1:])
    assert "main.fire:2:1" in (said := shop.run("stats", "assets/main.fire", code=2).stderr)
    assert "conflict markers" in said


def test_a_script_whose_meta_is_spelled_in_another_case_is_not_broken(shop):
    by_script(shop)
    commit(shop)
    (shop / "assets/Fancy.ts").rename(shop / "assets/fancy.ts")
    assert compare(shop)["assets/main.fire"]["findings"] == []


def test_a_deleted_script_fails(shop):
    by_script(shop)
    commit(shop)
    remove(shop, "Fancy.ts")
    assert "no script in the project" in failure(shop)


def test_renames_and_the_assets_of_the_editor_and_of_extensions_pass(shop):
    prefab(shop, "row", node("row", component(SCRIPT, icon=asset("gone-long-ago"))))
    fire(shop, holder(row=asset("row"), icon=asset(GEM)))
    commit(shop)
    for old, new in ("row.prefab", "line.prefab"), ("gem.png", "ruby.png"):
        for ending in "", ".meta":
            (shop / f"assets/{old}{ending}").rename(shop / f"assets/{new}{ending}")
    shop.write("packages/tool/art/icon.png.meta", {"uuid": "of-a-package"})
    fire(shop, holder(row=asset("row"), icon=asset(GEM), sky=asset(BUILTIN_SKY), tool=asset("of-a-package")))
    compare(shop)


def test_a_handler_has_to_reach_its_method(shop):
    fire(shop, holder(), node("other"), button(), button(handler="", target=None))
    commit(shop)
    for changed, cause in (
        (button("onSell"), "has no such method"),
        (button(target=None), "it has no target node"),
        (button(target="#other"), 'its target "other" has no "Fancy.ts"'),
    ):
        fire(shop, holder(), node("other"), changed)
        assert cause in failure(shop)

    fire(shop, holder(), node("other"), button())
    (shop / "assets/Fancy.ts").write_text(SHOP.replace("onBuy", "onPurchase"))
    assert '"onBuy" is never called' in failure(shop)
    (shop / "assets/Fancy.ts").write_text("export default class Fancy extends Base {}\n")
    (shop / "assets/Base.ts").write_text(SHOP.replace("Fancy", "Base"))
    shop.write("assets/Base.ts.meta", {"uuid": "0a1b2c3d-0000-4000-8000-000000000002"})
    compare(shop)


def test_an_id_that_a_merge_shifted_is_warned_of_and_fails(shop):
    fire(shop, node("coin", picture_of()), node("badge", _parent="#Canvas"))
    commit(shop)
    fire(shop, node("coin", picture_of()), node("badge", _parent="#coin"))
    assert "[broken-reference]" in shop.run("stats", "assets/main.fire").stderr
    assert failure(shop).count("a reference newly broke") == 1


@pytest.mark.parametrize("gate", [("check", "assets", "--baseline", "base.json"), ("test", "assets")])
def test_the_gates_fail_on_what_broke_since_their_update(shop, gate):
    by_clip(shop)
    shop.run(*gate, "--update")
    remove(shop, "gem.png")
    assert "a reference newly broke" in shop.run(*gate, code=1).stdout
    shop.run(*gate, "--update")
    shop.run(*gate, "--strict")


def test_a_baseline_from_before_references_were_stored_fails_on_none(shop):
    by_clip(shop)
    remove(shop, "gem.png")
    shop.run("check", "assets", "--baseline", "base.json", "--update")
    baseline = json.loads((shop / "base.json").read_text())
    for entry in baseline["scenes"].values():
        del entry["brokenReferences"]
    shop.write("base.json", baseline)
    shop.run("check", "assets", "--baseline", "base.json")


def test_an_update_gives_the_references_to_a_golden_that_lacks_them(shop):
    by_clip(shop)
    shop.run("test", "assets", "--update")
    golden = next((shop / "golden").rglob("main*.json"))
    golden.write_text(golden.read_text().replace('"brokenReferences"', '"other"'))
    shop.run("test", "assets", "--update")
    remove(shop, "gem.png")
    assert "a reference newly broke" in shop.run("test", "assets", code=1).stdout


def test_explain_and_gallery_list_what_is_broken_today(shop):
    by_clip(shop)
    remove(shop, "gem.png")
    assert GEM in shop.run("explain", "assets/main.fire").stderr
    shop.run("gallery", ".", "--html", "all.html")
    assert GEM in (shop / "all.html").read_text()


def test_the_pressed_image_of_a_studio_button_counts(desk):
    pressed = element("PressedFileData", Type="Normal", Path="g.png")
    screen(desk, studio_node("Sprite", "coin", file="r.png"), studio_node("Button", "buy", more=[pressed]))
    commit(desk)
    (desk / "g.png").unlink()
    assert "g.png" in failure(desk)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("hero.json", '"go"', '"run"'), ("hero.json", "3.8.99", "4.1.20"), ("hero.atlas.txt", "\nr\n", "\nq\n")],
)
def test_a_skeleton_that_loses_what_the_scene_needs_fails(shop, name, old, new):
    fire(add_assets(shop), hero(defaultAnimation="go"))
    commit(shop)
    file = shop / "assets" / name
    file.write_text(file.read_text().replace(old, new))
    assert "a reference newly broke" in failure(shop)


def test_an_effect_that_is_gone_or_does_not_compile_fails(shop):
    write_effect(shop, "gl_FragColor = vec4(1.0);")
    commit(shop)
    write_effect(shop, "gl_FragColor = oops;")
    assert "a reference newly broke" in failure(shop)
    write_effect(shop, "gl_FragColor = vec4(1.0);", properties="}}")
    assert "a reference newly broke" in failure(shop)
    remove(shop, "fx.effect")
    assert 'the uuid "fx"' in failure(shop)


def test_conflict_markers_in_the_settings_fail(shop):
    by_script(shop)
    shop.write("settings/project.json", {})
    commit(shop)
    shop.write("settings/project.json", "<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> topic\n")
    assert "conflict markers" in failure(shop)
