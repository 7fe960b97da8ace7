"""Fonts are part of a golden, and a project can bring its own."""

import json
import shutil
import subprocess

import numpy as np
import pytest
from conftest import ASSETS
from creator_files import component, fire, node


def label(desk, text="Buy", **keys):
    return desk.scene(
        {"type": "CreatorLabel", "text": text, "fontSize": 20, "position": [32, 32], **keys}, engine="creator-2"
    )


def installed(pattern):
    return subprocess.run(["fc-match", "--format=%{file}", pattern], capture_output=True, text=True, check=True).stdout


@pytest.fixture
def fonts(desk):
    shutil.copy(ASSETS / "sans.ttf", desk / "own.ttf")
    shutil.copy(installed("Liberation Serif:bold"), desk / "heavy.ttf")
    (desk / "chinese.ttc").symlink_to(installed("WenQuanYi Micro Hei"))
    return desk


def files_used(desk, scene):
    shutil.rmtree(desk / "golden", ignore_errors=True)
    desk.run("test", scene, "--update")
    (record,) = (desk / "golden").rglob("*.stats.json")
    return {font["file"] for font in json.loads(record.read_text())["fonts"]}


def test_a_failure_names_the_fonts_only_if_they_differ(fonts):
    fonts.run("test", label(fonts), "--update")
    assert "font" not in fonts.run("test", label(fonts, "Sell"), code=1).stdout
    fonts.write("quadshot.json", {"fonts": {"Arial": "own.ttf"}})
    log = fonts.run("test", label(fonts), code=1).stdout
    assert "made with the font Liberation Sans Regular" in log and "(own.ttf, " in log
    fonts.run("test", "scene.json", "--update")
    assert "font" not in fonts.run("test", label(fonts, "Sell"), code=1).stdout


def test_another_file_of_the_same_name_is_another_font_but_alone_fails_nothing(fonts):
    fonts.write("quadshot.json", {"fonts": {"Arial": "own.ttf"}})
    fonts.run("test", label(fonts), "--update")
    fonts.write("own.ttf", (fonts / "own.ttf").read_bytes() + bytes(4))
    assert "1 passed" in fonts.run("test", "scene.json", "--update").stdout
    assert fonts.run("test", label(fonts, "Sell"), code=1).stdout.count("(own.ttf, ") == 2


def test_a_family_is_painted_with_its_file(fonts):
    expected = fonts.picture(label(fonts, font="own.ttf"))
    assert not np.array_equal(fonts.picture(label(fonts)), expected)
    fonts.write("quadshot.json", {"fonts": {"arial": "own.ttf"}})
    assert np.array_equal(fonts.picture(label(fonts)), expected)
    assert fonts.run("stats", "scene.json").stderr == ""


@pytest.mark.parametrize(
    "keys, expected",
    [
        ({}, {"own.ttf"}),
        ({"bold": True}, {"heavy.ttf"}),
        ({"bold": True, "italic": True}, {"heavy.ttf"}),
        ({"italic": True}, {"own.ttf"}),
        ({"text": "Buy \u5546"}, {"own.ttf", "chinese.ttc"}),
        ({"fontFamily": "Verdana"}, {"chinese.ttc"}),
    ],
)
def test_styles_and_fallbacks(fonts, keys, expected):
    fonts.write(
        "quadshot.json", {"fonts": {"Arial": {"regular": "own.ttf", "bold": "heavy.ttf"}, "*": ["chinese.ttc"]}}
    )
    assert files_used(fonts, label(fonts, **keys)) == expected


def test_a_creator_scene_uses_them_too(project):
    shutil.copy(ASSETS / "sans.ttf", project / "own.ttf")
    project.write("quadshot.json", {"fonts": {"Arial": "own.ttf"}})
    assert files_used(project, fire(project, node("price", component("Label", N_string="Buy", _string="Buy")))) == {
        "own.ttf"
    }


def test_a_font_file_has_to_exist_inside_the_asset_root(fonts):
    fonts.scene(name="game/scene.json")
    fonts.write("game/quadshot.json", {"fonts": {"Arial": "../own.ttf"}})
    fonts.run("stats", "game/scene.json")
    assert "outside --asset-root" in fonts.error("game/scene.json", "--asset-root", "game")
    for given in ("gone.ttf", [], {"bold": "../own.ttf"}, 4):
        fonts.write("game/quadshot.json", {"fonts": {"Arial": given}})
        assert "quadshot.json:" in fonts.error("game/scene.json")
