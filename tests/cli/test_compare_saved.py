"""`compare` tells each saved value that changed, and nothing that the editor rewrites by itself."""

import json

import creator3_files as c3
import pytest
from creator_files import SCRIPT, asset, component, fire, node, picture_of, prefab, stub
from git_desk import changes, commit, compare

CLIP = {"__type__": "cc.AnimationClip", "_name": "slide", "_duration": 1, "wrapMode": 2}


def told(desk, name="assets/main.fire"):
    return [line for line in compare(desk)[name]["changes"] if line != "the picture is the same"]


def click(handler="buy", target="#shop"):
    return component("ClickEvent", target=target, _componentId=SCRIPT, handler=handler)


def shop(desk, *parts, clicks=None, name="shop", **fields):
    script = component(SCRIPT, **{"price": 5, "panel": f"#{name}", "icon": asset("tile"), **fields})
    button = component("Button", clickEvents=[click(target=f"#{name}")] if clicks is None else clicks)
    return fire(desk, node(name, script, node("buy", button, *parts)), node("other", component(SCRIPT)))


@pytest.mark.parametrize(
    "parts, edit, line",
    [
        ([], {"price": 5.0001}, "/Canvas/shop Fancy.ts price 5 -> 5.0001"),
        ([], {"panel": "#other"}, "/Canvas/shop Fancy.ts panel shop -> other"),
        ([], {"panel": None}, "/Canvas/shop Fancy.ts panel shop -> none"),
        ([], {"levels": [1, 2]}, "/Canvas/shop Fancy.ts levels added"),
        ([], {"clicks": []}, "/Canvas/shop/buy Button clickEvents removed"),
        ([], {"clicks": [click("sell")]}, '/Canvas/shop/buy Button clickEvents[0].handler "buy" -> "sell"'),
        ([], {"clicks": [click(target="#other")]}, "/Canvas/shop/buy Button clickEvents[0].target shop -> other"),
        ([component("BlockInputEvents")], {}, "/Canvas/shop/buy BlockInputEvents added"),
    ],
)
def test_a_value_that_is_not_drawn_is_told_at_its_node(project, parts, edit, line):
    shop(project)
    commit(project)
    shop(project, *parts, **edit)
    assert told(project) == [line]


def test_renaming_a_node_does_not_change_what_refers_to_it(project):
    shop(project)
    commit(project)
    shop(project, name="store")
    assert told(project) == ['/Canvas/store renamed from "shop"']


def test_new_ids_and_another_order_of_entries_are_no_change(project):
    name = shop(project)
    commit(project)
    entries = json.loads((project / name).read_text())

    def renumbered(value):
        if isinstance(value, list):
            return [renumbered(each) for each in value]
        if not isinstance(value, dict):
            return value
        if "__id__" in value:
            return {"__id__": len(entries) - value["__id__"]}
        return {key: renumbered(value[key]) for key in reversed(value)}

    saved = renumbered([entries[0], *reversed(entries[1:])])
    project.write(name, [{**each, "_id": f"new{i}", "_objFlags": 0} for i, each in enumerate(saved)])
    assert changes(compare(project)) == {}


def test_a_value_in_a_prefab_is_told_in_the_scene_that_uses_it(project):
    prefab(project, "row", node("row", component(SCRIPT, price=1)))
    fire(project, stub("first", "row"))
    commit(project)
    prefab(project, "row", node("row", component(SCRIPT, price=2)))
    assert told(project) == ["/Canvas/first Fancy.ts price 1 -> 2", "changed files that it uses: assets/row.prefab"]


@pytest.mark.parametrize("kind, field", [("Button", "duration"), ("RigidBody2D", "type")])
def test_an_override_of_a_prefab_is_told(desk, kind, field):
    def write(value):
        target = c3.part("TargetInfo", localID=["b"])
        override = c3.part("cc.CCPropertyOverrideInfo", targetInfo=target, propertyPath=[f"_{field}"], value=value)
        row = c3.instance("row")
        row["_prefab"]["instance"]["propertyOverrides"] = [override]
        c3.scene(desk, row)

    c3.start_project(desk)
    c3.prefab(desk, "row", c3.node("row", c3.part(kind, **{"__prefab": c3.part("CompPrefabInfo", fileId="b")})))
    write(1)
    commit(desk)
    write(2)
    assert told(desk, "assets/main.scene") == [f"/Canvas/row override of row {kind} {field} 1 -> 2"]


def test_objects_that_hold_each_other_are_compared(project):
    def write(number):
        fire(project, node("a", component(SCRIPT, ring=component("my.Link", _name="ring", next="#ring", n=number))))

    write(1)
    commit(project)
    write(2)
    assert told(project)[0].endswith("ring.n 1 -> 2")


@pytest.mark.parametrize("file", ["fx.effect", "fx.mtl", "fly.anim"])
def test_an_edited_clip_effect_or_material_changes_its_users(desk, file):
    c3.start_project(desk)
    contents = {
        "fx.effect": {},
        "fx.mtl": {"__type__": "cc.Material", "_effectAsset": asset("fx.effect")},
        "fly.anim": CLIP,
    }
    for name, content in contents.items():
        desk.write(f"assets/{name}", content)
        desk.write(f"assets/{name}.meta", {"uuid": name})
    c3.prefab(desk, "other", c3.node("other", c3.sprite()))
    clips = c3.part("Animation", _clips=[asset("fly.anim")])
    c3.scene(desk, c3.node("bird", c3.sprite(_customMaterial=asset("fx.mtl")), clips))
    commit(desk)
    desk.write(f"assets/{file}", json.dumps(contents[file]) + "\n")
    assert file == "fx.effect" or changes(compare(desk)) == {}
    desk.write(f"assets/{file}", {**contents[file], "speed": 2})
    assert changes(compare(desk)) == {"assets/main.scene": "changed"}


def sliding(desk):
    keys = [{"frame": 0, "value": 0}, {"frame": 1, "value": 20}]
    desk.write("assets/slide.anim", {**CLIP, "curveData": {"props": {"x": keys}}})
    desk.write("assets/slide.anim.meta", {"uuid": "slide"})
    animation = component("Animation", _defaultClip=asset("slide"), _clips=[asset("slide")], playOnLoad=True)
    return fire(desk, node("a", picture_of(), animation))


def test_a_preview_setting_is_no_change(project):
    sliding(project)
    project.write("settings/project.json", {})
    commit(project)
    project.write("settings/project.json", {"preview-port": 7457})
    assert changes(compare(project)) == {}


def test_an_edited_clip_that_only_a_script_holds_is_told(project):
    sliding(project)
    fire(project, node("a", component(SCRIPT, clips=[asset("slide")])))
    commit(project)
    project.write("assets/slide.anim", CLIP)
    assert "changed files that it uses: assets/slide.anim" in told(project)


def test_convert_says_that_it_drops_a_clip_that_loops(project):
    assert "[animation-not-played]" in project.run("convert", sliding(project), "-o", "out.json").stderr


def test_a_font_is_told_once_and_a_built_in_image_is_not_called_missing(project):
    fire(project, node("a", component("Label", _string="a", N_file=asset("one")), component("Button")))
    commit(project)
    pressed = asset("e9ec654c-97a2-4787-9325-e6a10375219a")
    fire(
        project,
        node("a", component("Label", _string="a", N_file=asset("two")), component("Button", hoverSprite=pressed)),
    )
    lines = compare(project, "--fail-on", "none")["assets/main.fire"]["changes"]
    assert [line for line in lines if line.startswith("/Canvas/a ")] == [
        "/Canvas/a Label font one (missing) -> two (missing)",
        "/Canvas/a Button hoverSprite none -> e9ec654c-97a2-4787-9325-e6a10375219a (built in)",
    ]
