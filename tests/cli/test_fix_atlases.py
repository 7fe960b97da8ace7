"""`quadshot fix` writes auto atlases."""

import json
import re
import shutil

import creator3_files as v3
import creator_files as v2
import numpy as np
import pytest
from PIL import Image
from test_clips import clip, keys


class Game:
    """This is a mini-game of either editor. An image's uuid is its file's name."""

    def __init__(self, desk, version):
        self.desk, self.is3 = desk, version == 3
        if self.is3:
            v3.start_project(desk)
        else:
            desk.write("project.json", {"engine": "cocos-creator-js", "version": "2.4.13"})
        desk.write("quadshot.json", {"platform": "minigame"})
        self.count = 0

    def image(self, path, *, wraps=False, trim=0, side=8):
        name = path.split("/")[-1]
        inner = side - 2 * trim
        keys = {"trimX": trim, "trimY": trim, "width": inner, "height": inner, "rawWidth": side, "rawHeight": side}
        if self.is3:
            sampler = {key: "repeat" if wraps else "clamp-to-edge" for key in ("wrapModeS", "wrapModeT")}
            parts = {
                "6c48a": {"uuid": f"{name}@6c48a", "userData": sampler},
                "f9941": {"uuid": f"{name}@f9941", "userData": {**keys, "packable": True}},
            }
            meta = {"importer": "image", "uuid": name, "subMetas": parts, "userData": {}}
        else:
            part = {"uuid": f"{name}@f9941", "rawTextureUuid": name, **keys}
            meta = {"uuid": name, "wrapMode": "repeat" if wraps else "clamp", "subMetas": {name: part}}
        self.desk.write(f"assets/{path}.png.meta", meta)
        picture = Image.new("RGBA", (side, side))
        picture.paste((255, 37 * sum(name.encode()) % 256, 0, 255), (trim, trim, side - trim, side - trim))
        picture.save(self.desk / f"assets/{path}.png")
        return name

    def sprite(self, image, *parts, size=(8, 8), **fields):
        self.count += 1
        if self.is3:
            return v3.node(image, v3.sprite(image, **fields), *parts, at=(self.count * 6, 20), size=size)
        picture = v2.picture_of(f"{image}@f9941", **fields)
        return v2.node(image, picture, *parts, at=(self.count * 6 - 30, 0), size=size)

    def row(self, *paths):
        """Makes sprites that take these images in turn, twice over."""
        return [self.sprite(image) for image in [self.image(path) for path in paths] * 2]

    def scene(self, *children):
        return (v3.scene if self.is3 else v2.fire)(self.desk, *children)

    def fix(self, *flags):
        done = self.desk.run("fix", *flags)
        return done.stdout + done.stderr

    def atlases(self):
        assets = self.desk / "assets"
        return sorted(each.parent.relative_to(assets).as_posix() for each in assets.rglob("*.pac"))

    def files(self):
        return {each: each.read_bytes() for each in (self.desk / "assets").rglob("*") if each.is_file()}

    def draw_calls(self, scene, *flags):
        return self.desk.stats(scene, *flags)["drawCalls"]


@pytest.fixture(params=[2, 3])
def game(desk, request):
    return Game(desk, request.param)


def test_an_atlas_joins_the_draw_calls_and_keeps_the_picture_and_the_files(game):
    scene = game.scene(*game.row("art/one", "art/two"))
    before, picture = game.files(), game.desk.picture(scene)
    assert game.draw_calls(scene) == 4
    assert re.search(r"pack 2 images into 1 page of \d+ \w*B", game.fix())
    assert game.atlases() == ["art"]
    assert game.draw_calls(scene) == 1
    assert np.array_equal(game.desk.picture(scene), picture)
    once = game.files()
    assert before.items() < once.items()
    game.fix()
    assert game.files() == once


def test_the_files_have_the_editors_form_and_two_runs_agree(game):
    game.scene(*game.row("art/one", "art/two"))
    game.fix()
    once = game.files()
    atlas, meta_file = sorted((game.desk / "assets/art").glob("*.pac*"))
    meta = json.loads(meta_file.read_text())
    assert json.loads(atlas.read_text()) == {"__type__": "cc.SpriteAtlas"}
    assert re.fullmatch(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", meta["uuid"])
    assert {"maxWidth", "maxHeight", "padding", "algorithm"} <= set(meta["userData"] if game.is3 else meta)
    atlas.unlink()
    meta_file.unlink()
    game.fix()
    assert game.files() == once


@pytest.mark.parametrize("flags", [("--dry-run",), ("--skip", "atlas")])
def test_nothing_is_written_if_that_is_asked_for(game, flags):
    game.scene(*game.row("art/one", "art/two"))
    game.fix(*flags)
    assert game.atlases() == []


def test_bundles_stay_apart(game):
    scene = game.scene(*game.row("packs/town/one", "packs/town/two", "packs/shop/three", "packs/shop/four"))
    for name in "town", "shop":
        keys = {"userData": {"isBundle": True}} if game.is3 else {"isBundle": True}
        game.desk.write(f"assets/packs/{name}.meta", {"uuid": name, **keys})
    game.fix()
    assert game.atlases() == ["packs/shop", "packs/town"]
    assert game.draw_calls(scene) == 4


def wrapping(game, path):
    return game.sprite(game.image(path, wraps=True))


def shaded(game, path):
    material = v2.asset("lost")
    keys = {"_customMaterial": material} if game.is3 else {"_materials": [material]}
    return game.sprite(game.image(path), **keys)


def scripted(game, path, source, **fields):
    game.desk.write("assets/Brush.ts", source)
    game.desk.write("assets/Brush.ts.meta", {"uuid": "12345000-001f-ff04-0000-000000000041"})
    return game.sprite(game.image(path), v2.component(v2.SCRIPT, **fields))


def held(game, path):
    name = path.split("/")[-1]
    return scripted(game, path, "", canvas=v2.asset(f"{name}@6c48a" if game.is3 else name))


def read_by_script(game, path):
    return scripted(game, path, "this.getComponent(Sprite).spriteFrame.getTexture();", node="#odd")


def seamed(game, path):
    return game.sprite(game.image(path, trim=2), size=(16, 16))


@pytest.mark.parametrize("odd", [wrapping, shaded, held, read_by_script, seamed])
def test_an_image_that_needs_its_own_texture_is_left_out_by_its_folder(game, odd):
    scene = game.scene(*game.row("art/ui/one", "art/ui/two"), odd(game, "art/other/odd"))
    picture = game.desk.picture(scene)
    game.fix()
    assert game.atlases() == ["art/ui"]
    assert np.array_equal(game.desk.picture(scene), picture)


@pytest.mark.parametrize("odd", [wrapping, held, seamed])
def test_in_one_folder_only_creator_3_can_leave_an_image_out(game, odd):
    scene = game.scene(*game.row("art/one", "art/two"), odd(game, "art/odd"))
    game.fix()
    assert game.atlases() == (["art"] if game.is3 else [])
    assert game.draw_calls(scene) == (2 if game.is3 else 5)


def test_a_seam_that_only_a_clip_shows_keeps_its_image_out(desk):
    game = Game(desk, 2)
    swelling = clip(desk, scaleX=keys((0, 1), (0.25, 4), (0.5, 1)))
    odd = v2.node("odd", v2.picture_of(game.image("art/other/odd", trim=2) + "@f9941"), swelling, size=(4, 4))
    game.scene(*game.row("art/ui/one", "art/ui/two"), odd)
    game.fix()
    assert game.atlases() == ["art/ui"]


def test_no_platform_gains_a_draw_call(desk):
    """A page that is too large for the dynamic atlas would part images that share it in a browser."""
    game = Game(desk, 2)
    (desk / "quadshot.json").unlink()
    large = [game.image(f"hud/{name}", side=400) for name in ("one", "two")]
    small = game.image("odd/three")
    desk.write("assets/odd.meta", {"uuid": "odd", "isBundle": True})
    scene = game.scene(*(game.sprite(image) for image in [*large, small] * 2))
    v2.prefab(desk, "map", v2.node("map", *game.row("map/four", "map/five"), size=(64, 64)))
    game.fix()
    assert game.atlases() == ["map"]
    assert game.draw_calls(scene, "--platform", "web") == 1
    assert game.draw_calls("assets/map.prefab", "--platform", "minigame") == 1


def test_a_page_that_costs_more_memory_than_it_is_worth_is_not_made(game):
    game.scene(*game.row("art/one", "art/two"))
    for i in range(4):
        game.image(f"art/unseen{i}", side=500)
    shutil.move(game.desk / "assets/art", game.desk / "assets/resources")
    game.fix()
    scene = next((game.desk / "assets").glob("main.*"))
    assert game.desk.stats(scene)["textureBytes"] < 1.5 * 2**20


def test_an_atlas_is_compared_only_on_the_screens_that_read_from_its_folder(desk):
    game = Game(desk, 2)
    game.scene(*game.row("art/one", "art/two"))
    v2.prefab(desk, "near", game.sprite(game.image("art/inner/three")))
    v2.prefab(desk, "far", game.sprite(game.image("artist/four")))
    compared = json.loads(desk.run("fix", "--json").stdout)["compared"]
    assert game.atlases() == ["art"]
    assert [name for name in ("near", "far") if any(name in each for each in compared)] == ["near"]


def test_an_edited_scene_is_not_compared_with_screens_that_only_share_its_atlas(desk):
    game = Game(desk, 2)
    desk.write("assets/art/all.pac", "{}")
    desk.write("assets/art/all.pac.meta", {"uuid": "all", "filterUnused": True, "subMetas": {}})
    image = game.image("art/one")
    game.scene(
        game.sprite(image, size=(2, 2)),
        game.sprite(game.image("art/two"), _dstBlendFactor=1, size=(2, 2)),
        game.sprite(game.image("art/three")),
    )
    v2.prefab(desk, "far", game.sprite(image))
    report = json.loads(desk.run("fix", "--json", "--with", "order").stdout)
    assert report["edits"]
    assert not any("far" in each for each in report["compared"])


def test_an_atlas_that_pays_only_after_the_char_cache_and_passes_comes_in_the_same_run(desk):
    game = Game(desk, 3)
    v3.with_font(desk)
    look = {"_font": v2.asset("sans"), "_isSystemFontUsed": False, "_fontSize": 8, "_lineHeight": 8, "_cacheMode": 0}

    def row(name, y):
        text = v3.node("text", v3.part("Label", _string="AV", **look), at=(12, 0))
        return v3.node(name, v3.sprite(game.image(f"icons/{name}")), text, at=(0, y))

    scene = game.scene(*(row(name, 14 * i) for i, name in enumerate("wxyz")))
    desk.run("fix", "--with", "label", "--with", "layer")
    assert desk.stats(scene)["drawCalls"] == 2
