"""These tests cover what advice and `fix` leave alone, because the running game uses it."""

import json

import creator_files as v2
import pytest
from creator3_files import instance, node, part, prefab, scene, sprite, start_project, tick, with_font

SCRIPT = "aaaaaAAAAAAAAAAAAAAAAAA"
MAIN = "assets/main.scene"


@pytest.fixture
def game(desk):
    return with_font(start_project(desk))


def script(game, source="", **properties):
    (game / "assets/Own.ts").write_text(f"export class Own extends Component {{ run() {{ {source} }} }}")
    game.write("assets/Own.ts.meta", {"importer": "typescript", "uuid": "aaaaa000-0000-0000-0000-000000000000"})
    return part(SCRIPT, **properties)


def label(name, x, *parts, **fields):
    look = {"_font": v2.asset("sans"), "_isSystemFontUsed": False, "_fontSize": 8, "_lineHeight": 8}
    return node(name, part("Label", _string="Ab", _cacheMode=0, **look, **fields), *parts, at=(x, 0))


def pieces(game, kind, file=MAIN):
    advice = json.loads(game.run("explain", file, "--json").stdout)["advice"]
    return [piece for piece in advice if piece["fixable"] and kind in [change["kind"] for change in piece["changes"]]]


def cached_by_plain_fix(game, target=MAIN, saved=MAIN):
    game.run("fix", target)
    entries = json.loads((game / saved).read_text())
    return [
        each["_name"]
        for each in entries
        if any(entries[own["__id__"]].get("_cacheMode") for own in each.get("_components", []))
    ]


def three_labels(*parts):
    return [label("one", 0), label("two", 16), label("tally1", 32, *parts)]


@pytest.mark.parametrize(
    ("source", "properties", "cached"),
    [
        ("", {}, ["one", "two", "tally1"]),
        ("// find('tally1')\n", {}, ["one", "two", "tally1"]),
        ("", {"shown": "#tally1"}, ["one", "two"]),
        ("", {"rows": [part("own.Row", shown="#tally1")]}, ["one", "two"]),
        ("find('Canvas/tally1')", {}, ["one", "two"]),
        ("find(`Canvas/tally${i}`)", {}, ["one", "two"]),
    ],
)
def test_a_label_that_a_script_holds_or_names_gets_no_cache(game, source, properties, cached):
    scene(game, *three_labels(), node("logic", script(game, source, **properties)))
    assert cached_by_plain_fix(game) == cached


def test_a_label_that_its_own_script_sets_gets_no_cache(game):
    scene(game, *three_labels(script(game, "this.getComponent(Label).string = now()", node="#tally1")))
    assert cached_by_plain_fix(game) == ["one", "two"]


def test_a_label_of_a_prefab_that_a_scene_holds_gets_no_cache(game):
    labels = three_labels()
    labels[2]["_prefab"] = part("PrefabInfo", fileId="third")
    row = prefab(game, "row", node("row", *labels))
    target = part("TargetInfo", localID=["third"])
    held = part("TargetOverrideInfo", source=script(game), propertyPath=["shown"], targetInfo=target)
    scene(game, instance("row"), _prefab=part("PrefabInfo", targetOverrides=[held]))
    game.write("assets/main.scene.meta", {"importer": "scene", "uuid": "main"})
    assert cached_by_plain_fix(game, row, "assets/row.prefab") == ["one", "two"]


def test_what_a_recording_saw_of_a_label_decides(game):
    scene(game, *three_labels(), node("logic", script(game, shown="#one")))
    recorded = {"engine": "3.8.8", "drawCalls": 3, "changes": {"labels": ["/Canvas/tally1"], "orders": []}}
    game.write("recordings/main.json", {"open": "../assets/main.scene", "live": True, "recorded": recorded})
    assert cached_by_plain_fix(game, "recordings/main.json") == ["one", "two"]


def test_a_text_that_never_rests_gets_no_bitmap_cache_even_when_asked(game):
    scene(game, *three_labels())
    recorded = {"engine": "3.8.8", "drawCalls": 3, "changes": {"restless": ["/Canvas/tally1"]}}
    game.write("recordings/main.json", {"open": "../assets/main.scene", "live": True, "recorded": recorded})
    game.run("fix", "recordings/main.json", "--with", "label")
    modes = [each["_cacheMode"] for each in json.loads((game / MAIN).read_text()) if "_cacheMode" in each]
    assert modes[:2] != [0, 0] and modes[2] != 1


def clip(game, path, key, values):
    steps = part("cc.animation.TrackPath", _paths=[part("cc.animation.HierarchyPath", path=path), key])
    curve = part("RealCurve", _times=[0, 1], _values=[{"value": value} for value in values])
    track = part(
        "cc.animation.VectorTrack",
        _binding=part("cc.animation.TrackBinding", path=steps),
        _channels=[part("cc.animation.Channel", _curve=curve)],
        _nComponents=3,
    )
    game.write("assets/fly.anim", v2.flatten(part("AnimationClip", _name="fly", _duration=1, _tracks=[track])))
    game.write("assets/fly.anim.meta", {"importer": "animation-clip", "uuid": "fly"})
    return part("Animation", _clips=[v2.asset("fly")])


def reorders(game, *on_panel, middle=(), right=(), name="right"):
    """Tells whether advice moves the third of three sprites up to the first, past one with another blend."""
    # The first lies under the second, so it cannot move down instead.
    second = node("middle", sprite("g", _dstBlendFactor=1), *middle, at=(20, 0))
    children = [node("left", sprite(), at=(14, 0)), second, node(name, sprite(), *right, at=(40, 0))]
    scene(game, node("panel", *on_panel, *children))
    return bool(pieces(game, "order"))


def test_order_never_passes_a_sibling_of_the_same_name(game):
    assert reorders(game)
    assert not reorders(game, name="middle")


@pytest.mark.parametrize("kind", ["Button", "BlockInputEvents"])
def test_order_never_passes_a_sibling_that_takes_touches_in_the_same_place(game, kind):
    def area(width):
        return [node("area", part(kind, node="#area"), size=(width, 8))]

    assert reorders(game, middle=area(8), right=[part("Button")])
    assert not reorders(game, middle=area(40), right=[part("Button")])


def test_order_never_passes_a_label_that_can_grow_into_it(game):
    assert reorders(game, script(game, price="#price"), middle=[label("price", 0, _overflow=1)])
    assert not reorders(game, script(game, price="#price"), middle=[label("price", 0, _overflow=0)])


def test_order_never_passes_a_sibling_that_a_clip_moves(game):
    assert reorders(game, clip(game, "left", "position", [0, 9]))
    assert not reorders(game, clip(game, "right", "position", [40, 20]))


@pytest.mark.parametrize(
    ("source", "moves"),
    [
        ("this.hero.active = this.hero.position.x == 0; this.other.x = 3", False),
        ("this.hero.setPosition(1, 2)", True),
        ("this.hero.x -= 2", True),
        ("this.hero.y++", True),
        ("--this.hero.y", True),
        ("let node = this.hero; node.x += 1", True),
        ("Utils.move(speed, this.hero)", True),
        ("if (this.hero) find('x', this.hero)", False),
        ("tween(this.hero)\n  .to(1, {})", True),
        ("const who = this.hero;\nconst body = who;\nbody.angle = 9", True),
        ("this.hero.forEach((each) => {\n each.y += 1 })", True),
        ("const who = find('panel/right')\nwho.scale = big", True),
        ("const who = find('panel/right')\nother.scale = big", False),
    ],
)
def test_order_never_passes_a_sibling_that_a_script_moves(game, source, moves):
    assert reorders(game, script(game, source, hero="#right")) != moves


def test_order_never_passes_a_sibling_that_moves_itself(game):
    assert not reorders(game, right=[script(game, "this.node.translate(step)", node="#right")])
    assert not reorders(game, right=[part("RigidBody2D", node="#right")])


def test_order_never_passes_a_skipped_or_hidden_part(game):
    assert reorders(game, right=[node("tip", sprite(), at=(8, 0), _active=False)])
    assert not reorders(game, right=[node("tip", sprite(), at=(-20, 0), _active=False)])
    assert not reorders(game, right=[node("tip", sprite("missing"), at=(8, 0))])


@pytest.mark.parametrize("source", ["this.node.children[1].active = false", "this.node.insertChild(child, 0)"])
def test_order_leaves_the_children_that_a_script_indexes(game, source):
    assert reorders(game, script(game, node="#panel"))
    assert not reorders(game, script(game, source, node="#panel"))


def test_order_leaves_the_siblings_of_a_node_that_sorts_itself(game):
    assert not reorders(game, middle=[script(game, "this.node.setSiblingIndex(0)", node="#middle")])


def write_list(game, *on_view, after=(), icon="r"):
    def row(i):
        return node(f"row{i}", sprite("b"), node("icon", sprite(icon if i == 0 else "r")), at=(0, 9 * i))

    for image in "rgb":
        meta = json.loads((game / f"assets/{image}.png.meta").read_text())
        meta["subMetas"]["6c48a"]["userData"] = {"minfilter": "nearest", "magfilter": "nearest"}
        game.write(f"assets/{image}.png.meta", meta)
    scene(game, node("view", *on_view, node("list", *map(row, range(7))), *after, size=(64, 64)))


def has_sorting_after(game, *flags):
    game.run("fix", MAIN, "--skip", "atlas", *flags)
    return "cc.Sorting2D" in (game / MAIN).read_text()


def test_a_plain_fix_adds_sorting_only_where_a_mask_ends_with_the_list(game):
    tick(game, "sorting-2d")
    write_list(game)
    assert not has_sorting_after(game)
    write_list(game, part("Mask"), after=[node("dialog", sprite(), at=(40, 0), _active=False)])
    assert not has_sorting_after(game)
    write_list(game, part("Mask"), icon="missing")
    assert not has_sorting_after(game)
    write_list(game, part("Mask"))
    assert has_sorting_after(game)


def test_the_module_of_sorting_is_ticked_only_on_request(game):
    tick(game)
    write_list(game, part("Mask"))
    assert not has_sorting_after(game)
    assert has_sorting_after(game, "--with", "modules")
    modules = json.loads((game / "settings/v2/packages/engine.json").read_text())["modules"]
    assert modules["configs"]["own"]["includeModules"][-2:] == ["rich-text", "sorting-2d"]


def test_an_image_that_an_effect_of_another_file_reads_is_not_made_packable(game):
    meta = json.loads((game / "assets/g.png.meta").read_text())
    meta["subMetas"]["f9941"]["userData"]["packable"] = False
    game.write("assets/g.png.meta", meta)
    scene(game, node("a", sprite()), node("b", sprite("g"), at=(20, 0)))
    assert pieces(game, "packable")
    prefab(game, "portrait", node("portrait", sprite("g", _customMaterial=v2.asset("unknown"))))
    assert not pieces(game, "packable")


def test_advice_for_a_prefab_heeds_the_other_files_that_hold_it(game):
    row = prefab(game, "row", node("row", node("fixed", label("one", 0), label("two", 16)), label("tally", 32)))

    def offers():
        return [piece["changes"][0]["nodes"] for piece in pieces(game, "label", row)]

    staying = ["/row/fixed/one", "/row/fixed/two"]
    source = "instantiate(this.row).children[1].getComponent(Label).string = now()"
    prefab(game, "list", node("list", script(game, source)))
    assert offers() and staying not in offers()
    prefab(game, "list", node("list", script(game, source, row=v2.asset("row"))))
    assert staying in offers()
