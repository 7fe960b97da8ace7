"""One run reports all the errors of a scene, and none that only follows from another."""

import json
import re

import pytest
from conftest import layer, sprite

FAULTY = """{"size": [8, 8], "root": {"children": [
{"type": "Sprite", "image": "missing.png",
 "opacity": 300,
 "children": [{"type": "Sprit", "image": "r.png", "children": [
   {"scale": "big"}]}]},
7,
{"template": "none", "image": "r.png"},
{"type": "Sprite", "image": "r.png", "flipX": 1,
 "blend": "ad",
 "actions": [{"type": "Jump"},
   {"type": "MoveBy", "duration": -1, "by": [1, 1]}]}]},
"fps": 0,
"budget": {"drawCalls": "few"}}"""


@pytest.mark.parametrize("command", [["stats"], ["check"], ["test"]])
def test_every_error_is_reported_once(desk, command):
    done = desk.run(*command, desk.write("a.json", FAULTY), code=2)
    text = done.stdout + done.stderr
    assert sorted(map(int, re.findall(r"a\.json:(\d+):\d+: error", text))) == list(range(2, 14))
    assert "a.json:5:14: error: /Sprite[0]/Sprit/Node: " in text and "warning" not in text


def test_the_error_of_a_template_is_reported_once(desk):
    scene = desk.scene(*[{"template": "t"}] * 200, layer(opacity=-1), templates={"t": sprite("missing.png")})
    assert len(desk.error(scene).splitlines()) == 2


def test_a_missing_atlas_is_not_reported_again_for_each_frame(desk):
    animate = {"type": "Animate", "frames": ["b.png"], "delay": 1}
    scene = desk.scene({"type": "Sprite", "frame": "a.png", "actions": [animate]}, atlases=["missing.plist"])
    assert len(desk.error(scene).splitlines()) == 1


def test_the_number_of_errors_is_bounded(desk):
    scene = desk.scene(*[layer(opacity=-1)] * 500)
    findings = json.loads(desk.run("check", scene, "--json", code=2).stdout)["cases"][0]["findings"]
    assert len(findings) == 51 and "too many errors" in findings[-1]["message"]


def test_a_size_limit_ends_the_reading(desk):
    lines = desk.error(desk.scene(layer(opacity=-1), layer(repeat={"count": 1e8}), layer(opacity=-2))).splitlines()
    assert len(lines) == 2 and "over the limit" in lines[1]
