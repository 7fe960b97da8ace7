"""These tests cover Cocos Studio's files.

tests/references/studio compares their pictures and counts with the engine's.
"""

import json
import plistlib
import shutil
import struct

import pytest
from conftest import BLACK, BLUE, GREEN, RED, ROOT, covered
from git_desk import commit, compare

MADE = ROOT / "tests/references/studio/made"


def element(tag, *inner, **attributes):
    spelt = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f"<{tag}{spelt}>\n{chr(10).join(inner)}\n</{tag}>" if inner else f"<{tag}{spelt} />"


def node(kind, name, *children, at=(0, 0), size=(8, 8), file=None, more=(), **attributes):
    inner = [element("Size", X=size[0], Y=size[1]), element("Position", X=at[0], Y=at[1]), *more]
    inner += [element("FileData", Type="Normal", Path=file)] * (file is not None)
    inner += [element("Children", *children)] * bool(children)
    return element("AbstractNodeData", *inner, Name=name, ctype=f"{kind}ObjectData", **attributes)


def screen(desk, *children, name="main.csd", size=(64, 64), timeline=(), more=(), **attributes):
    inner = [element("Size", X=size[0], Y=size[1]), *more, element("Children", *children)]
    root = element("ObjectData", *inner, Name="Scene", **attributes)
    return desk.write(name, element("GameFile", element("Content", element("Content", *timeline, root))))


def sheet(desk, name, image, frame, **keys):
    entry = {"textureRect": "{{0,0},{8,8}}", "spriteOffset": "{0,0}", "spriteSize": "{8,8}", **keys}
    metadata = {"format": 3, "textureFileName": image}
    desk.write(name, plistlib.dumps({"frames": {frame: {**entry, "spriteSourceSize": "{8,8}"}}, "metadata": metadata}))


def frame_of(tag, sheet, frame):
    return element(tag, Type="PlistSubImage", Path=frame, Plist=sheet)


def slide(desk, name, speed=1):
    """Makes a red square that moves one pixel a frame from 0 to 40. Its clip "open" is from 10 to 30."""
    keys = [element("PointFrame", FrameIndex=x, X=x, Y=0) for x in (0, 40)]
    track = element("Timeline", *keys, ActionTag=7, Property="Position")
    clips = element("AnimationList", element("AnimationInfo", Name="open", StartIndex=10, EndIndex=30))
    timeline = [element("Animation", track, Duration=40, Speed=speed), clips]
    return screen(desk, node("Sprite", "square", file="r.png", ActionTag=7), name=name, timeline=timeline)


def skipped(desk, scene, *flags):
    return json.loads(desk.run("stats", scene, "--json", *flags).stdout)["skipped"]


def text(name, words, **keys):
    return node("Text", name, LabelText=words, FontSize=12, **keys)


@pytest.fixture
def made(desk):
    shutil.copytree(MADE, desk / "made")
    return desk


def test_the_resource_root_is_the_nearest_folder_with_the_most_files(desk):
    sprites = node("Sprite", "a", file="r.png"), node("Sprite", "b", file="g.png", at=(8, 0))
    scene = screen(desk, *sprites, name="ui/menus/main.csd")
    shutil.copy(desk / "b.png", desk / "ui/r.png")
    assert tuple(desk.picture(scene, "--strict")[0, 0]) == RED
    assert tuple(desk.picture(scene, "--resource-root", "ui")[0, 0]) == BLUE
    desk.write("ui/menus/quadshot.json", {"resourceRoot": ".."})
    assert tuple(desk.picture(scene)[0, 0]) == BLUE
    assert "is not a folder" in desk.error(scene, "--resource-root", "nowhere")


def test_a_missing_image_is_skipped_by_name_and_costs_what_it_does_in_the_engine(desk):
    scene = screen(desk, node("ImageView", "logo", file="gone.png"))
    [entry] = skipped(desk, scene)
    assert entry["path"] == "/Scene/logo" and '"gone.png" is missing' in entry["reason"]
    assert desk.stats(scene)["drawCalls"] == 1
    desk.run("check", scene, "--max-draw-calls", 9, code=1)


def test_the_editors_own_art_is_blank_or_has_a_stand_in(desk):
    scene = screen(desk, node("ImageView", "a", file="Default/ImageFile.png"))
    assert "--stand-ins" in desk.run("stats", scene, "--strict").stderr and not skipped(desk, scene)
    assert tuple(desk.picture(scene)[4, 4]) == BLACK
    assert covered(desk.picture(scene, "--stand-ins")) == [0, 0, 8, 8]


def test_a_class_that_is_not_drawn_is_skipped(desk):
    assert skipped(desk, screen(desk, node("ArmatureNode", "hero")))[0]["reason"] == "ArmatureNode is not drawn"


@pytest.mark.parametrize(
    "content, words",
    [
        (b"Cocostudio\0\0\0\0\0\0\0\0", "Cocos Studio 1.x"),
        (b"\x0a\x00\x12\x04Node\x1a\x00", "Cocos Studio 2.0"),
        (b"", "damaged or cut short"),
        ((MADE / "Lists.csb").read_bytes()[:900], "damaged or cut short"),
    ],
    ids=["1.x", "2.0", "empty", "cut"],
)
def test_a_binary_that_cannot_be_read_is_refused_by_name(desk, content, words):
    error = desk.error(desk.write("old.csb", content))
    assert error.startswith("old.csb: error:") and words in error


def test_a_wrong_number_is_refused_at_its_line(desk):
    scene = screen(desk, node("Sprite", "a", at=("1,5", 0)))
    line = (desk / scene).read_text().splitlines().index('<Position X="1,5" Y="0" />') + 1
    assert desk.error(scene).startswith(f'main.csd:{line}:1: error: "X" must be a number')


def test_layout_numbers_that_are_not_used_may_be_nonsense(desk):
    share = [element("PrePosition", X="1e30", Y="x")]
    assert covered(desk.picture(screen(desk, node("Sprite", "a", file="r.png", more=share)))) == [0, 0, 8, 8]


def test_an_infinite_number_in_a_binary_counts_as_0(made):
    saved = (made / "made/Edges.csb").read_bytes()
    half = struct.pack("<f", 0.5)
    assert half in saved
    made.write("made/zero.csb", saved.replace(half, struct.pack("<f", 0)))
    made.write("made/infinite.csb", saved.replace(half, struct.pack("<f", float("inf"))))
    assert (made.picture("made/infinite.csb") == made.picture("made/zero.csb")).all()


def test_the_root_of_an_early_layer_file_is_a_plain_node(desk):
    assert not skipped(desk, screen(desk, node("Sprite", "a", file="r.png"), ctype="LayerObjectData"))


def test_all_sheets_of_a_source_are_loaded_first(desk):
    sheet(desk, "ui.plist", "g.png", "ok.png")
    button = node("Button", "b", at=(32, 32), more=[frame_of("PressedFileData", "ui.plist", "ok.png")])
    assert tuple(desk.picture(screen(desk, node("ImageView", "a", file="ok.png"), button))[4, 4]) == GREEN


def test_a_sheet_without_its_image_has_no_frames(desk):
    sheet(desk, "old.plist", "gone.png", "ok.png")
    sheet(desk, "new.plist", "g.png", "ok.png")
    old, new = (node("Sprite", name, more=[frame_of("FileData", f"{name}.plist", "ok.png")]) for name in ("old", "new"))
    assert "gone.png" in skipped(desk, screen(desk, old))[0]["reason"]
    assert tuple(desk.picture(screen(desk, old, new), "--strict")[4, 4]) == GREEN


def test_a_picture_key_sets_the_anchor_of_its_frame_or_leaves_a_blank(desk):
    sheet(desk, "ui.plist", "g.png", "ok.png", anchor="{1,1}")
    pictures = [frame_of("TextureFile", "ui.plist", "ok.png"), element("TextureFile", Path="Default/Sprite.png")]
    keys = [element("TextureFrame", picture, FrameIndex=i) for i, picture in enumerate(pictures)]
    timeline = [element("Animation", element("Timeline", *keys, ActionTag=7, Property="FileData"))]
    scene = screen(desk, node("Sprite", "a", file="r.png", at=(8, 8), ActionTag=7), timeline=timeline)
    assert covered(desk.picture(scene, "--frame", 0)) == [0, 0, 8, 8]
    assert not desk.picture(scene, "--frame", 1)[..., :3].any()


def test_a_nested_file_keeps_the_class_of_its_root(desk):
    red = [element("SingleColor", R=255, G=0, B=0)]
    screen(desk, name="row.csd", more=red, ctype="PanelObjectData", ComboBoxIndex=1)
    screen(desk, node("Sprite", "a", file="g.png"), name="plain.csd")
    rows = [node("ProjectNode", name, file=f"{name}.csd", size=(16, 8)) for name in ("plain", "row")]
    scene = screen(desk, node("ListView", "list", *rows, size=(64, 64), DirectionType="Vertical"))
    assert covered(desk.picture(scene)) == [0, 56, 16, 64]


@pytest.mark.parametrize("kind", ["Panel", "PageView"])
@pytest.mark.parametrize("inside", [[], [node("Panel", "a", VisibleForFrame=False)]], ids=["empty", "hidden"])
def test_clipping_costs_two_draw_calls_with_nothing_inside(desk, kind, inside):
    counts = desk.stats(screen(desk, node(kind, "clip", *inside, ClipAble=True)))
    assert (counts["drawCalls"], counts["vertices"]) == (2, 10)


def test_the_inner_node_of_a_view_does_not_shrink_with_it(desk):
    pinned = node("Sprite", "a", file="r.png", HorizontalEdge="RightEdge")
    sizes = [element("InnerNodeSize", Width=8, Height=8), element("PreSize", X=0.5)]
    view = node("ScrollView", "view", pinned, size=(48, 8), more=sizes, PercentWidthEnabled=True)
    assert covered(desk.picture(screen(desk, view))) == [40, 0, 48, 8]


def test_the_cells_of_an_atlas_with_no_first_character_are_numbered_from_0(desk):
    def vertices(**keys):
        image = [element("LabelAtlasFileImage_CNB", Path="r.png")]
        label = node("TextAtlas", "a", more=image, LabelText="01", CharWidth=4, CharHeight=8, **keys)
        return desk.stats(screen(desk, label))["vertices"]

    assert (vertices(StartChar="0"), vertices()) == (12, 0)


def test_files_that_hold_each_other_are_named(desk):
    screen(desk, node("ProjectNode", "back", file="main.csd"), name="inner.csd")
    assert "main.csd -> inner.csd -> main.csd" in desk.error(screen(desk, node("ProjectNode", "in", file="inner.csd")))


def test_nested_files_that_multiply_meet_a_limit(desk):
    for level in range(8):
        screen(desk, *[node("ProjectNode", "in", file=f"{level + 1}.csd")] * 10, name=f"{level}.csd")
    assert "limit" in desk.error("0.csd")


def test_both_forms_of_a_screen_have_their_own_goldens(made):
    made.run("test", "made", "--update")
    assert {"States.csb.png", "States.csd.png"} <= {path.name for path in made.folder.rglob("golden/**/*.png")}
    made.run("test", "made")


def test_a_frame_of_a_timeline_is_the_same_alone_in_a_range_and_converted(made):
    made.run("render", "made/Keys.csb", "--frames", "1:62:15", "-o", "f%d.png")
    for frame in (16, 31, 61):
        made.run("render", "made/Keys.csb", "--frame", frame, "-o", "alone.png")
        made.run("convert", "made/Keys.csb", "--frame", frame, "-o", "copy.json")
        made.run("render", "copy.json", "-o", "copy.png")
        assert len({(made / name).read_bytes() for name in ("alone.png", "copy.png", f"f{frame}.png")}) == 1
    assert (made / "f16.png").read_bytes() != (made / "f31.png").read_bytes()


def test_keys_show_a_hidden_node_and_change_the_order_of_nodes(desk):
    def track(name, kind, *values):
        frames = [element(kind, FrameIndex=10 * i, Tween=False, Value=value) for i, value in enumerate(values)]
        return element("Timeline", *frames, ActionTag=7, Property=name)

    tracks = track("VisibleForFrame", "BoolFrame", False, True), track("ZOrder", "IntFrame", 0, 0, -1, 0)
    nodes = node("Sprite", "a", file="r.png"), node("Sprite", "b", file="g.png", ActionTag=7)
    scene = screen(desk, *nodes, timeline=[element("Animation", *tracks)])
    assert [tuple(desk.picture(scene, "--frame", frame)[4, 4]) for frame in (0, 10, 20, 30)] == [RED, GREEN] * 2


def test_a_key_is_mixed_in_floats_and_rounded_down(desk):
    def red_at(frame, first, last):
        colors = [element("Color", R=red, G=0, B=0) for red in (first, last)]
        keys = [element("ColorFrame", color, FrameIndex=10 * i) for i, color in enumerate(colors)]
        timeline = [element("Animation", element("Timeline", *keys, ActionTag=7, Property="CColor"))]
        scene = screen(desk, node("Sprite", "a", file="r.png", ActionTag=7), timeline=timeline)
        return desk.picture(scene, "--frame", frame)[4, 4, 0]

    # In doubles, a float's weight of 0.8 would leave the first just below 51.
    assert [red_at(8, 255, 0), red_at(5, 0, 255)] == [51, 127]


def test_a_value_that_is_set_after_layout_wins_over_a_key(desk):
    steps = [{"node": "/Scene/square", "position": [4, 0], "afterLayout": True}]
    state = desk.write("s.json", {"open": slide(desk, "main.csd"), "steps": steps})
    assert [covered(desk.picture(state, "--frame", frame))[0] for frame in (0, 20)] == [4, 4]


def test_particles_run_up_to_the_frame_that_is_asked_for(made):
    scene = screen(made, node("Particle", "fx", file="made/art/fountain.plist", at=(32, 8)))
    assert [made.stats(scene, *flags)["drawCalls"] for flags in ((), ("--frame", 30), ("--frame", 0))] == [1, 1, 0]
    assert made.stats(scene, "--no-clips")["drawCalls"] == 0


def test_particles_run_while_a_timeline_plays_but_not_when_it_jumps(made):
    keys = [element("PointFrame", FrameIndex=x, X=x, Y=8) for x in (0, 40)]
    timeline = [
        element("Animation", element("Timeline", *keys, ActionTag=7, Property="Position"), Duration=40, Speed=1)
    ]
    scene = screen(made, node("Particle", "fx", file="made/art/fountain.plist", ActionTag=7), timeline=timeline)
    state = made.write("s.json", {"open": scene, "steps": [{"node": "/Scene", "play": "-- ALL --"}]})
    assert [made.stats(file, "--frame", 30)["drawCalls"] for file in (scene, state)] == [0, 1]
    made.run("render", state, "--frames", "0:31:10", "-o", "f%d.png")
    made.run("render", state, "--frame", 30, "-o", "alone.png")
    assert (made / "f30.png").read_bytes() == (made / "alone.png").read_bytes() != (made / "f20.png").read_bytes()


def test_a_state_fills_a_list_with_a_nested_file_and_sets_its_texts(desk):
    row = node("Panel", "back", node("Sprite", "icon", file="r.png"), text("title", "a", at=(10, 0)), size=(64, 16))
    screen(desk, row, name="row.csd", size=(0, 0))
    scene = screen(desk, node("ListView", "list", size=(64, 64), DirectionType="Vertical", ItemMargin=4))
    each = [{"node": "back/title", "text": "Item {n}"}, {"node": "back/icon", "sprite": ["r.png", "g.png"]}]
    steps = [{"add": "row.csd", "to": "/Scene/list", "count": 3, "each": each}]
    state = desk.write("full.json", {"open": scene, "steps": steps})
    picture = desk.picture(state, "--strict")
    assert [tuple(picture[y, 4]) for y in (52, 32, 12)] == [RED, GREEN, RED]
    assert "Item 3" in desk.run("tree", state).stdout
    assert "use one bitmap font" in desk.run("explain", state).stdout


def test_a_state_sets_the_controls(desk):
    tick = [element("NormalBackFileData", Path="b.png"), element("NodeNormalFileData", Path="g.png")]
    pages = [node("Panel", name, node("Sprite", "s", file=f"{name}.png")) for name in "rg"]
    scene = screen(
        desk,
        node("CheckBox", "box", more=tick),
        node("LoadingBar", "bar", at=(0, 16), size=(40, 8), more=[element("ImageFileData", Path="r.png")]),
        node("PageView", "pages", *pages, at=(0, 32), size=(32, 8), ClipAble=True),
    )
    steps = [{"node": "**/box", "checked": True}, {"node": "**/bar", "progress": 0.5}, {"node": "**/pages", "page": 1}]
    before, after = desk.picture(scene), desk.picture(desk.write("s.json", {"open": scene, "steps": steps}), "--strict")
    points = [(4, 4), (20, 24), (36, 4)]
    assert [tuple(before[point]) for point in points] == [BLUE, RED, RED]
    assert [tuple(after[point]) for point in points] == [GREEN, BLACK, GREEN]


def test_a_state_plays_a_clip_of_the_timeline_once(desk):
    def left_edge(clip, *flags):
        state = desk.write("s.json", {"open": "main.csd", "steps": [{"node": "/Scene", "play": clip}]})
        return covered(desk.picture(state, "--strict", *flags))[0]

    slide(desk, "main.csd", speed=0.5)
    assert [left_edge("open", "--frame", frame) for frame in (0, 9, 500)] == [10, 14, 30]
    assert [left_edge("open"), left_edge("open", "--no-clips"), left_edge("-- ALL --")] == [30, 0, 40]
    desk.run("render", "s.json", "--frames", "0:71:70", "-o", "f%d.png")
    desk.run("render", "s.json", "--frame", 70, "-o", "alone.png")
    assert (desk / "f70.png").read_bytes() == (desk / "alone.png").read_bytes()


def test_a_state_plays_a_clip_of_a_nested_file_at_the_speed_of_its_node(desk):
    slide(desk, "door.csd")
    screen(desk, node("ProjectNode", "door", file="door.csd", InnerActionSpeed=2))

    def state(path, clip):
        return desk.write("s.json", {"open": "main.csd", "steps": [{"node": path, "play": clip}]})

    assert covered(desk.picture(state("/Scene/door", "open"), "--frame", 3))[0] == 16
    assert 'timeline has no clip "disappear"; it has -- ALL --, open' in desk.error(state("/Scene/door", "disappear"))
    assert "or a timeline, which /Scene does not have" in desk.error(state("/Scene", "open"))


def test_a_value_that_the_layout_pass_overrules_is_a_warning(desk):
    scene = screen(desk, node("Sprite", "a", file="r.png", HorizontalEdge="LeftEdge"))
    state = desk.write("s.json", {"open": scene, "steps": [{"node": "/Scene/a", "position": [9, 0]}]})
    assert "the layout pass overrules its position" in desk.run("stats", state).stderr


def test_tree_and_hidden_panels(desk):
    dialog = node(
        "Panel", "dialog", node("ImageView", "face", file="r.png", at=(2, 2)), at=(10, 20), VisibleForFrame=False
    )
    scene = screen(desk, node("Sprite", "back", file="b.png"), dialog)
    listed = {each["path"]: each for each in json.loads(desk.run("tree", scene, "--json").stdout)["nodes"]}
    assert listed["/Scene/dialog/face"]["components"] == ["ImageView"]
    assert listed["/Scene/dialog/face"]["box"] == [12, 22, 8, 8]
    results = json.loads(desk.run("check", scene, "--max-draw-calls", 9, "--hidden", "--coverage", "--json").stdout)
    assert [case["drawCalls"] for case in results["cases"]] == [1, 2]
    assert "100%" in desk.run("check", scene, "--max-draw-calls", 9, "--hidden", "--coverage").stdout


def test_a_longer_text_that_leaves_the_screen_is_a_warning(desk):
    scene = screen(desk, text("title", "Good day", at=(4, 4)))
    assert "[text-cut-off]" in desk.run("stats", scene, "--language", "pseudo").stderr


def test_compare_sees_a_value_that_is_not_drawn(desk):
    file = screen(desk, node("Sprite", "icon", file="r.png", CallBackName="buy"))
    commit(desk)
    (desk / file).write_bytes((desk / file).read_bytes().replace(b"\n", b"\r\n  "))
    assert compare(desk, ".")["main.csd"]["change"] == "unchanged"
    screen(desk, node("Sprite", "icon", file="r.png", CallBackName="sell"))
    assert "a value that is not drawn" in compare(desk, ".")["main.csd"]["changes"][0]


def test_compare_names_the_change_and_follows_a_nested_file(desk):
    screen(desk, node("Sprite", "icon", file="r.png"), name="badge.csd", size=(0, 0))
    screen(desk, node("ProjectNode", "badge", file="badge.csd"))
    screen(desk, node("Sprite", "other", file="b.png"), name="other.csd")
    commit(desk)
    screen(desk, node("Sprite", "icon", file="g.png"), name="badge.csd", size=(0, 0))
    cases = compare(desk, ".")
    assert {name for name, case in cases.items() if case["change"] == "changed"} == {"badge.csd", "main.csd"}
    assert "r.png -> g.png" in json.dumps(cases["main.csd"])


def test_fix_orders_the_siblings_of_a_source_and_touches_nothing_else(desk):
    def write(order):
        sprites = [node("Sprite", f"s{i}", file="rg"[i % 2] + ".png", at=(10 * i, 0)) for i in order]
        panel = node("Panel", "panel", *sprites, size=(64, 8), Tag="a/>b")
        return (desk / screen(desk, "<!-- <a> -->", panel)).read_bytes().replace(b"\n", b"\r\n")

    wanted = write([0, 2, 1, 3])
    desk.write("main.csd", write(range(4)))
    assert "4 -> 2 draw calls" in desk.run("fix", "main.csd", "--with", "order").stdout
    assert (desk / "main.csd").read_bytes() == wanted
    assert "nothing to fix" in desk.run("fix", "main.csd", "--with", "order").stdout


def test_fix_sets_blend_factors_that_change_nothing(desk):
    def write(source):
        blend = [element("BlendFunc", Src=source, Dst=771)]
        sprites = [node("Sprite", f"s{i}", file="r.png", at=(4 * i, 0), more=blend * (i == 1)) for i in range(3)]
        return (desk / screen(desk, *sprites)).read_bytes()

    wanted = write(1)
    write(770)
    assert "3 -> 1 draw call" in desk.run("fix", "main.csd", "--with", "blend").stdout
    assert (desk / "main.csd").read_bytes() == wanted


def test_fix_leaves_a_published_file_alone(made):
    assert "cannot write this kind of file" in made.run("fix", "made/Lists.csb", code=2).stderr


def test_advice_packs_no_image_that_the_engine_makes_in_its_code(desk):
    buttons = (node("Button", f"b{index}") for index in range(2))
    scene = screen(
        desk,
        node("Sprite", "r", file="r.png"),
        *buttons,
        node("Sprite", "g", file="g.png"),
        node("Sprite", "again", file="r.png"),
    )
    advice = json.loads(desk.run("explain", scene, "--json").stdout)["advice"]
    packings = {change["text"] for each in advice for change in each["changes"] if change["kind"] == "atlas"}
    assert packings == {"pack r.png, g.png into one atlas"}


def test_coverage_gives_no_line_in_a_binary_file(desk):
    shutil.copytree(MADE, desk / "ui")
    lines = desk.run("check", "ui/States.csb", "--max-draw-calls", "999", "--coverage", code=0).stdout.splitlines()
    assert "not drawn ui/States.csb  /Scene/LoadingBar_1017" in lines
