"""What is not drawn is skipped, so that no check passes on a count that is too low."""

import json

import pytest
from creator_files import SCRIPT, asset, component, fire, node, picture_of, prefab, stub


def skipped(project, scene):
    return {
        entry["path"]: entry["reason"] for entry in json.loads(project.run("stats", scene, "--json").stdout)["skipped"]
    }


def conflict(path):
    path.write_text("<<<<<<< HEAD\n" + path.read_text())


@pytest.mark.parametrize(
    "damage, words",
    [
        (lambda image: image.unlink(), '"tile.png" has a .meta, but the file is missing'),
        (lambda image: image.rename(image.with_name("Tile.PNG")), '"Tile.PNG" is spelled in another case'),
        (lambda image: image.write_text("not a picture"), 'the image "tile.png" cannot be read'),
        (lambda image: conflict(image.with_name("tile.png.meta")), 'the meta "tile.png.meta" cannot be read: line 1'),
        (lambda image: image.with_name("tile.png.meta").unlink(), "no sprite frame in the project has the uuid"),
    ],
)
def test_a_node_with_no_image_is_skipped_and_fails_a_budget(project, damage, words):
    scene = fire(
        project,
        node("a", picture_of()),
        node("mask", component("Mask", _type=2, _spriteFrame=picture_of()["_spriteFrame"])),
        node("asleep", picture_of(), _active=False),
        node("whole", picture_of("9bbda31e-ad49-43c9-aaf2-f7d9896bac69")),
    )
    project.run("check", scene, "--max-draw-calls", 9)
    damage(project / "assets/tile.png")
    found = skipped(project, scene)
    assert list(found) == ["/Canvas/a", "/Canvas/mask"] and words in found["/Canvas/a"]
    assert words in project.run("check", scene, "--max-draw-calls", 9, code=1).stdout
    assert project.picture(scene)[32, 32, 0] == 0xF2


def test_damaged_pixels_skip_their_node_when_the_scene_is_painted(project):
    image = project / "assets/tile.png"
    data = image.read_bytes()
    start = data.index(b"IDAT") + 4
    image.write_bytes(data[:start] + bytes(8) + data[start + 8 :])
    done = project.run("render", fire(project, node("a", picture_of())), "-o", "out.png", "--stats", "-")
    assert "the image is damaged" in json.loads(done.stdout)["skipped"][0]["reason"]


@pytest.mark.parametrize("name", ["bad.ttf", "bad.fnt"])
def test_a_label_with_no_font_is_skipped(project, name):
    project.write(f"assets/{name}.meta", {"uuid": "font"})
    scene = fire(project, node("a", component("Label", _string="a", N_file=asset("font"))))
    assert f'"{name}" has a .meta, but the file is missing' in skipped(project, scene)["/Canvas/a"]
    project.write(f"assets/{name}", "not a font")
    assert f'the font "{name}" cannot be read' in skipped(project, scene)["/Canvas/a"]


@pytest.mark.parametrize("text", [None, "[{", "[]"])
def test_a_prefab_that_cannot_be_filled_in_is_skipped(project, text):
    item = project / prefab(project, "item", node("item", picture_of()))
    item.unlink() if text is None else item.write_text(text)
    assert '"item.prefab"' in skipped(project, fire(project, stub("copy", "item")))["/Canvas/copy"]


@pytest.mark.parametrize(
    "fields, words",
    [
        ({"_N$skeletonData": None, "_materials": []}, "extends Skeleton"),
        ({"_N$dragonAsset": asset("x")}, "extends ArmatureDisplay"),
        ({"_N$imageAtlas": None, "_N$horizontalAlign": 0}, "extends"),
        ({"_custom": False, "totalParticles": 9, "_spriteFrame": asset("x")}, "extends cc.ParticleSystem"),
        ({"_tmxFile": asset("x")}, "extends cc.TiledMap"),
        ({"_miterLimit": 10}, "extends Graphics"),
        ({"_materials": []}, "extends cc.RenderComponent"),
        ({"__type__": "cc.Hologram"}, "cc.Hologram is not a component that quadshot knows"),
    ],
)
def test_a_script_that_is_left_out_is_skipped_if_it_extends_any_renderer(project, fields, words):
    project.write("quadshot.json", {"scriptsAsClasses": False})
    assert words in skipped(project, fire(project, node("a", {"__type__": SCRIPT} | fields)))["/Canvas/a"]


def test_a_script_whose_class_is_not_drawn_is_skipped_by_its_name(project):
    (project / "assets/Fancy.ts").write_text("export default class Fancy extends cc.RenderComponent {}\n")
    scene = fire(project, node("a", {"__type__": SCRIPT, "_materials": []}))
    assert "Fancy.ts extends cc.RenderComponent, which is not drawn" in skipped(project, scene)["/Canvas/a"]


def test_what_cannot_draw_is_not_skipped(project):
    harmless = [component(name) for name in ("PhysicsBoxCollider", "RevoluteJoint", "AudioSource", "BlockInputEvents")]
    assert skipped(project, fire(project, node("a", *harmless, {"__type__": SCRIPT, "totalParticles": 3}))) == {}


def test_a_missing_material_or_clip_and_a_shared_uuid_are_warnings(project):
    for ending in ("", ".meta"):
        project.write(f"assets/twin.png{ending}", (project / f"assets/tile.png{ending}").read_bytes())
    scene = fire(
        project, node("a", picture_of(_materials=[asset("gone")]), component("Animation", _clips=[asset("lost")]))
    )
    done = project.run("check", scene, "--max-draw-calls", 1)
    for words in ("no material in the project", "no clip in the project", 'twin.png" have the same uuid'):
        assert words in done.stderr


def test_an_unknown_class_in_scripts_is_an_error(project):
    project.write("quadshot.json", {"scripts": {"Fancy": "Sprit"}})
    assert 'no class "Sprit"; did you mean "Sprite"?' in project.error(fire(project))


def test_a_project_needs_no_project_json(project):
    scene = fire(project, node("a", picture_of()))
    (project / "project.json").unlink()
    assert project.stats(scene)["drawCalls"] == 1
    assert "1 passed" in project.run("check", scene, "--max-draw-calls", 1).stdout
    assert "not inside a Creator project" in project.error(project.write("loose.fire", (project / scene).read_text()))


def test_a_material_over_a_limit_is_an_error(project):
    project.write("assets/glow.mtl", "[" * 4000 + "]" * 4000)
    assert "JSON nesting" in project.error(fire(project, node("a", picture_of(_materials=[asset("glow")]))))


@pytest.mark.parametrize("name", ["glow.mtl", "move.anim"])
def test_a_material_or_a_clip_outside_the_asset_root_is_refused(project, tmp_path_factory, name):
    outside = tmp_path_factory.mktemp("outside") / name
    outside.write_text("{}")
    project.write("assets/move.anim.meta", {"uuid": "move"})
    (project / "assets" / name).unlink(missing_ok=True)
    (project / "assets" / name).symlink_to(outside)
    parts = picture_of(_materials=[asset("glow")]), component("Animation", _clips=[asset("move")])
    assert "outside --asset-root" in project.error(fire(project, node("a", *parts)), "--asset-root", ".")
