import json

import pytest
from conftest import BLACK, GREEN, RED, covered
from creator_files import SCRIPT, asset, box, component, fire, node, picture_of, prefab, stub


@pytest.mark.parametrize(
    "fields",
    [
        {"_trs": {"array": [8, 4, 0, 0, 0, 0, 0, 2, 1, 1]}, "_eulerAngles": {"z": 90}},
        {"_trs": {"array": [7, 8, 4, 0, 0, 0, 0, 0, 2, 1, 1]}, "_eulerAngles": {"z": 90}},
        {"_trs": None, "_position": {"x": 8, "y": 4}, "_scale": {"x": 2, "y": 1}, "_rotationX": -90},
        {"_trs": None, "_position": {"x": 8, "y": 4}, "_scaleX": 2, "_scaleY": 1, "_rotationX": -90},
    ],
)
def test_each_generation_of_node_fields(project, fields):
    picture = project.picture(fire(project, node("a", picture_of(), **fields)))
    assert covered(picture) == [36, 28, 44, 44] and (tuple(picture[29, 40]), tuple(picture[42, 40])) == (RED, GREEN)


def test_children_are_placed_from_the_anchor_and_opacity_multiplies(project):
    parent = node(
        "a",
        picture_of(),
        node("b", picture_of(), at=(20, 0), _opacity=128),
        _anchorPoint={"x": 1, "y": 1},
        _opacity=128,
    )
    picture = project.picture(fire(project, parent))
    assert covered(picture) == [24, 24, 56, 36] and tuple(picture[32, 49]) == (64, 0, 0, 255)


@pytest.mark.parametrize(
    "width, height, expected",
    [
        (False, True, [96, 0, 128, 32]),
        (True, False, [64, 0, 128, 64]),
        (True, True, [64, 0, 96, 32]),
        (False, False, [64, 0, 128, 32]),
    ],
)
def test_canvas_fitting(project, width, height, expected):
    corner = node("a", picture_of(), component("Widget", _alignFlags=32 + 4), size=(32, 32))
    assert box(project, corner, flags=("--size", "128x64"), _fitWidth=width, _fitHeight=height) == expected


@pytest.mark.parametrize(
    "fields, expected",
    [
        ({"_alignFlags": 8 + 1, "_left": 2, "_top": 4}, [2, 52, 10, 60]),
        (
            {"_alignFlags": 8 + 32 + 2, "_left": 0.25, "_isAbsLeft": False, "_right": 8, "_verticalCenter": 10},
            [16, 38, 56, 46],
        ),
        ({"_alignFlags": 16 + 4, "_target": "#Canvas"}, [28, 0, 36, 8]),
    ],
)
def test_widget(project, fields, expected):
    inner = node("a", picture_of(), component("Widget", **fields))
    assert box(project, node("holder", inner, at=(9, 9)) if "_target" in fields else inner) == expected


@pytest.mark.parametrize(
    "fields, expected",
    [
        ({"N_layoutType": 1, "N_paddingLeft": 2, "N_spacingX": 1}, [24, 28, 50, 36]),
        ({"N_layoutType": 1, "N_padding": 5, "N_horizontalDirection": 1}, [18, 28, 42, 36]),
        ({"N_layoutType": 2, "_resize": 1, "N_spacingY": 2}, [28, 18, 36, 46]),
        ({"N_layoutType": 2, "_resize": 2, "N_paddingTop": 2}, [28, 22, 36, 40]),
        ({"N_layoutType": 3}, [22, 26, 38, 42]),
        (
            {"N_layoutType": 3, "_resize": 2, "N_startAxis": 1, "N_cellSize": {"width": 4, "height": 10}},
            [22, 22, 30, 42],
        ),
    ],
)
def test_layout(project, fields, expected):
    items = [node("item", picture_of(), _active=i != 1) for i in range(4)]
    assert box(project, node("list", component("Layout", **fields), *items, size=(20, 20))) == expected


@pytest.mark.parametrize("height, handle", [(20, [4, 32, 8, 42]), (30, [4, 27, 8, 42]), (40, [4, 30, 8, 34])])
def test_a_scroll_view_pulls_its_content_back_and_sizes_its_bar_by_its_own_node(project, height, handle):
    view = node("view", component("Mask"), node("content", picture_of(), at=(0, -30), size=(20, 40)), size=(20, 20))
    bar = node(
        "bar",
        component("Scrollbar", enableAutoHide=False, N_handle="#handle"),
        node("handle", picture_of(), size=(4, 4)),
        at=(20, 0),
        size=(4, 20),
    )
    picture = project.picture(
        fire(
            project,
            node(
                "scroll",
                component("ScrollView", N_content="#content", N_verticalScrollBar="#bar"),
                view,
                bar,
                size=(20, height),
            ),
        )
    )
    assert covered(picture[:, :46]) == [22, 22, 42, 42] and covered(picture[:, 46:]) == handle


@pytest.mark.parametrize("direction, anchor, bottom", [(1, 1, 26), (1, 0, 42), (1, 0.5, 34), (0, 1, 22), (0, 0, 22)])
def test_a_grid_measures_a_cells_anchor_from_the_near_edge_of_its_row(project, direction, anchor, bottom):
    cell = node("cell", picture_of(), _anchorPoint={"x": 0.5, "y": anchor})
    grid = node("grid", component("Layout", N_layoutType=3, N_verticalDirection=direction), cell, size=(20, 20))
    assert box(project, grid) == [22, bottom, 30, bottom + 8]


def test_a_container_wraps_its_active_descendants(project):
    inner = [node("far", at=(16, 0)), node("asleep", at=(0, 20), _active=False)]
    panel = node("panel", picture_of(), component("Layout", _resize=1), node("child", *inner), size=(1, 1))
    assert box(project, panel) == [28, 28, 52, 36]


def test_a_slider_moves_its_handle(project):
    assert box(
        project,
        node(
            "slider",
            component("Slider", N_handle="#handle", N_progress=0.75),
            node("handle", picture_of()),
            size=(40, 4),
        ),
    ) == [38, 28, 46, 36]


@pytest.mark.parametrize(
    "fields, color",
    [
        ({"transition": 1, "N_normalColor": {"r": 100, "g": 0, "b": 0}}, (100, 0, 0, 255)),
        ({"N_interactable": False, "N_enableAutoGrayEffect": True}, (54, 54, 54, 255)),
        ({"N_transition": 2, "N_normalSprite": asset("a23235d1-15db-4b95-8439-a2e005bfff91")}, (255, 255, 255, 255)),
    ],
)
def test_button(project, fields, color):
    assert (
        tuple(project.picture(fire(project, node("a", picture_of(), component("Button", **fields))))[32, 29]) == color
    )


@pytest.mark.parametrize(
    "fields, expected",
    [
        ({"_sizeMode": 1}, [28, 28, 36, 36]),
        ({"_type": 3, "_fillType": 0, "_fillStart": 0.5, "_fillRange": -0.25}, [24, 16, 32, 48]),
        ({"_type": 3, "_fillType": 2, "_fillCenter": {"x": 0.5, "y": 0.5}, "_fillRange": 0.25}, [32, 32, 48, 48]),
    ],
)
def test_sprite(project, fields, expected):
    assert box(project, node("a", picture_of(**fields), size=(32, 32))) == expected


def test_a_tiled_sprite_repeats_and_costs_a_draw_even_with_no_size(project):
    row = project.picture(fire(project, node("a", picture_of(_type=2), size=(20, 8))))[32]
    assert [tuple(pixel) for pixel in row[24:48:4]] == [RED, GREEN, RED, GREEN, RED, BLACK]
    assert project.stats(fire(project, node("a", picture_of(_type=2), size=(0, 8))))["drawCalls"] == 1


@pytest.mark.parametrize(
    "middle, calls",
    [
        (node("off screen", picture_of(), at=(900, 0)), 1),
        (node("mask", component("Mask"), node("in", picture_of())), 5),
        (node("empty", component("Graphics")), 2),
        (node("no text", component("Label", _string="")), 1),
        (node("faded", component("Mask"), _opacity=0), 1),
        (node("group", picture_of(), _groupIndex=1), 3),
        (node("material", picture_of(_materials=[asset("glow")])), 3),
        (node("text", component("Label", _string="a")), 3),
        (node("cached", component("Label", _string="a", N_cacheMode=1)), 1),
        (node("font", component("Label", _string="01", N_file=asset("digits"))), 1),
    ],
)
def test_what_a_node_between_two_sprites_costs(project, middle, calls):
    assert project.stats(fire(project, node("a", picture_of()), middle, node("b", picture_of())))["drawCalls"] == calls


def test_the_dynamic_atlas_is_on_unless_refused(project):
    scene = fire(
        project, node("a", picture_of()), node("b", picture_of("9bbda31e-ad49-43c9-aaf2-f7d9896bac69"), at=(20, 0))
    )
    assert (project.stats(scene)["drawCalls"], project.stats(scene, "--no-dynamic-atlas")["drawCalls"]) == (1, 2)
    assert (project.picture(scene) == project.picture(scene, "--no-dynamic-atlas")).all()


def test_cameras_see_their_groups(project):
    cameras = [
        node("main", component("Camera", _cullingMask=1)),
        node("zoomed", component("Camera", _cullingMask=2, _zoomRatio=2, _depth=1)),
    ]
    assert box(project, *cameras, node("a", picture_of(), _groupIndex=1)) == [24, 24, 40, 40]
    assert project.stats("assets/main.fire")["drawCalls"] == 1


def test_a_synced_prefab_keeps_its_stubs_place(project):
    item = prefab(project, "item", node("item", picture_of(), at=(-9, -9), size=(4, 4)))
    assert box(project, stub("copy", "item", at=(10, 10))) == [40, 40, 44, 44]
    assert covered(project.picture(item)) == [469, 309, 473, 313]


def test_cycles_are_named(project):
    prefab(project, "a", node("a", stub("b", "b")))
    prefab(project, "b", node("b", stub("a", "a")))
    assert "a.prefab -> b.prefab -> a.prefab" in project.error(fire(project, stub("x", "a")))
    assert "cycle: one of its children is /Canvas" in project.error(fire(project, node("a", _children=[{"__id__": 2}])))


def test_prefabs_that_multiply_meet_a_limit(project):
    for i in range(30):
        prefab(project, f"p{i}", node("p", *[stub("next", f"p{i + 1}")] * 2))
    assert '"Creator nodes"' in project.error("assets/p0.prefab")


def test_nothing_is_dropped_in_silence(project):
    scene = fire(
        project,
        node("film", component("VideoPlayer")),
        node("spine", component("sp.Skeleton", N_skeletonData=asset("nowhere"))),
        node("asleep", component("VideoPlayer"), _active=False),
        node("fancy", picture_of() | {"__type__": SCRIPT}),
        node("lost", picture_of("nowhere"), _children=[None, {"__id__": 999}]),
        node("dance", component("Animation", playOnLoad=True, _defaultClip=asset("clip"))),
        node("glow", picture_of(_materials=[asset("glow")])),
    )
    done = project.run("stats", scene, "--json", "--no-scripts-as-classes")
    assert [entry["path"] for entry in json.loads(done.stdout)["skipped"]] == [
        "/Canvas/spine",
        "/Canvas/fancy",
        "/Canvas/lost",
    ]
    for words in (
        "1 script not run",
        "Fancy.ts extends Sprite",
        "/Canvas/lost: skipped: no sprite frame",
        "null reference",
        "entry 999",
        "/Canvas/dance: no clip in the project",
        '/Canvas/glow: the material "glow.mtl"',
    ):
        assert words in done.stderr


@pytest.mark.parametrize("name", ["Fancy", "Fancy.ts", SCRIPT])
def test_a_script_can_be_drawn_as_what_it_extends(project, name):
    project.write("quadshot.json", {"scripts": {name: "Sprite"}, "scriptsAsClasses": False})
    assert box(project, node("fancy", picture_of() | {"__type__": SCRIPT}), flags=["--strict"]) == [28, 28, 36, 36]


def test_system_text_is_drawn_and_a_substitute_reported(project):
    scene = fire(
        project, node("a", component("Label", _string="H好", _fontSize=20, _lineHeight=20, N_fontFamily="No Such Font"))
    )
    left, _, right, _ = covered(project.picture(scene))
    assert (
        28 < right - left < 38 and '"No Such Font" is not installed' in project.run("stats", scene, "--strict").stderr
    )


def test_a_creator_file_under_another_name_is_named(project):
    assert "its name has to end in" in project.error(project.write("new.json", [{"__type__": "cc.Prefab"}]))


def test_convert_renders_the_same_from_another_folder(project):
    scene = "assets/sample.fire"
    project.run("convert", scene, "-o", "far/away/scene.json", "--size", "200x100")
    assert project.stats("far/away/scene.json", "--strict") == project.stats(scene, "--size", "200x100")
    assert (project.picture("far/away/scene.json") == project.picture(scene, "--size", "200x100")).all()


@pytest.mark.parametrize("path", ["/Canvas/list", "Canvas/list", "/Canvas/list[0]/"])
def test_convert_and_render_agree_on_what_is_layered(project, path):
    rows = [node("row", picture_of(), node("text", component("Label", _string="a"))) for _ in range(3)]
    scene = fire(project, node("list", *rows))
    project.run("convert", scene, "-o", "layered.json", "--layered", path)
    assert project.stats("layered.json") == project.stats(scene, "--layered", path)
    assert (project.stats("layered.json")["drawCalls"], project.stats(scene)["drawCalls"]) == (4, 6)


def test_only_a_projects_assets_are_searched_and_windows_files_are_read(project):
    project.write("library/import.json", "{")
    clean = project.run("check", ".", "--max-draw-calls", 99).stdout
    for path in [*(project / "assets").glob("*.meta"), project / "assets/sample.fire"]:
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert (
        project.run("check", ".", "--max-draw-calls", 99, "--strict").stdout == clean and "1 scene: 1 passed" in clean
    )


@pytest.mark.parametrize(
    "saved, allows_none, expected",
    [
        ((True, True), False, [28, 28, 36, 36]),
        ((True, False), False, [28, 28, 36, 36]),
        ((False, False), False, [28, 28, 36, 36]),
        ((False, True), True, [44, 28, 52, 36]),
    ],
)
def test_a_toggle_container_leaves_one_toggle_checked(project, saved, allows_none, expected):
    toggles = [
        node(
            "toggle",
            component("Toggle", N_isChecked=checked, checkMark=f"#mark{i}"),
            node(f"mark{i}", picture_of(), _active=checked or (i > 0 and saved[0])),
            at=(16 * i, 0),
        )
        for i, checked in enumerate(saved)
    ]
    assert box(project, node("tabs", component("ToggleContainer", allowSwitchOff=allows_none), *toggles)) == expected


def test_the_colour_of_a_rich_text_tag_has_no_opacity(project):
    text = component("RichText", N_string="<color=transparent>a</color>")
    assert project.stats(fire(project, node("a", text)))["drawCalls"] == 1


def test_a_state_shows_the_check_mark_of_an_unchecked_toggle(project):
    mark = node("mark", picture_of(), _active=False)
    prefab(project, "option", node("option", component("Toggle", N_isChecked=False, checkMark="#mark"), mark))
    added = {"add": "assets/option.prefab", "to": "/Canvas"}

    def draw_calls(*steps):
        return project.stats(project.write("state.json", {"open": fire(project), "steps": steps}))["drawCalls"]

    assert draw_calls(added) == 0
    assert draw_calls(added, {"node": "/Canvas/option/mark", "active": True}) == 1
    assert draw_calls(added, {"node": "/Canvas/option", "checked": True}) == 1


@pytest.mark.parametrize("text, shown", [("", [32, 28, 40, 36]), ("abc", [24, 28, 32, 36])])
def test_an_edit_box_shows_its_text_or_its_placeholder_whatever_was_saved(project, text, shown):
    parts = [node("text", picture_of(), at=(-4, 0), _active=False), node("hint", picture_of(), at=(4, 0))]
    edit_box = component("EditBox", _string=text, N_textLabel="#text", N_placeholderLabel="#hint")
    assert box(project, node("box", edit_box, *parts)) == shown
