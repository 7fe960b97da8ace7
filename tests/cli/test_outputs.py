"""An output never replaces a scene, an input or another output."""

import re

import pytest
from conftest import ROOT, layer


@pytest.mark.parametrize(
    "words",
    [
        "check --html a.json b.json",
        "check --results a.json . --max-draw-calls 1",
        "test --junit a.json b.json",
        "gallery --html a.json b.json",
        "explain b.json --html a.json",
        "check b.json --markdown main.prefab",
        "check b.json --markdown state.json",
    ],
)
def test_a_report_does_not_replace_a_scene(desk, words):
    names = [desk.scene(layer(), name=name) for name in ("a.json", "b.json")]
    names += [desk.write("main.prefab", "[]"), desk.write("state.json", {"open": "main.prefab"})]
    before = [(desk / name).read_bytes() for name in names]
    assert "is a scene, and would be overwritten" in desk.run(*words.split(), code=2).stderr
    assert [(desk / name).read_bytes() for name in names] == before


@pytest.mark.parametrize(
    "words",
    [
        "check --html kept a.json kept",
        "check a.json --baseline kept --results kept",
        "explain a.json --against kept --html ./kept",
        "report kept --junit kept",
    ],
)
def test_a_report_does_not_replace_an_input(desk, words):
    desk.scene(layer(), name="a.json")
    desk.write("kept", "text")
    assert "is an input, and would be overwritten" in desk.run(*words.split(), code=2).stderr
    assert (desk / "kept").read_text() == "text"


def test_a_report_does_not_replace_the_settings(desk):
    desk.run("check", "--html", desk.write("quadshot.json", "{}"), desk.scene(layer()), code=2)
    assert (desk / "quadshot.json").read_text() == "{}"


@pytest.mark.parametrize(
    "words, message",
    [
        ("render scene.json -o a --stats ./a", '-o and --stats cannot both go to "./a"'),
        ("check scene.json --results a --junit a", '--results and --junit cannot both go to "a"'),
        ("check scene.json --baseline a --update --results a", '--results and --baseline cannot both go to "a"'),
        ("test scene.json --json --junit -", "--json and --junit cannot both go to standard output"),
        ("explain scene.json --json --html /dev/stdout", "--json and --html cannot both go to standard output"),
    ],
)
def test_two_outputs_do_not_share_a_place(desk, words, message):
    desk.scene(layer())
    assert message in desk.run(*words.split(), code=2).stderr


def test_outputs_may_be_discarded_or_replace_other_files(desk):
    scene = desk.scene(layer(), budget={"drawCalls": 1})
    desk.run("check", scene, "--results", "/dev/null", "--junit", "/dev/null", "--markdown", "")
    for older in ("", "{", "{}"):
        desk.run("check", scene, "--results", desk.write("results.json", older))


@pytest.mark.parametrize("words", ["render -o", "convert -o", "gallery --html"])
def test_a_required_output_needs_a_name(desk, words):
    assert "the name is empty" in desk.run(*words.split(), "", desk.scene(layer()), code=2).stderr


def test_a_suggested_command_repeats_only_the_flags_that_were_on(desk):
    log = desk.run("test", desk.scene(layer()), "--strict=false", "--no-clips", "--no-clips", code=1).stdout
    assert "to accept: quadshot test scene.json --no-clips --update" in log
    desk.run("gallery", ROOT / "scenes/shop/assets/bag.prefab", "--hidden", "--hidden", "--html", "page")
    suggested = re.findall("quadshot explain [^<]*", (desk / "page").read_text())
    assert len(suggested) == 2 and "--hidden" not in "".join(suggested)
