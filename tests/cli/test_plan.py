"""These tests cover the plan that `explain` starts with, and the commands that it prints."""

import json
import os
import re
import shlex
import subprocess

import pytest
from conftest import BINARY, ROOT, sprite
from PIL import Image
from test_fix import game, list_of, usual_row  # noqa: F401


def numbers_in(text):
    return [int(number) for number in re.findall(r"^ *(\d+) +\d+ +\d+  \S", text, re.M)]


def test_the_plan_comes_before_the_draws_and_has_no_two_pieces_that_save_the_same_draws(desk):
    scene = ROOT / "scenes/list.json"
    advice = json.loads(desk.run("explain", scene, "--json").stdout)["advice"]
    top, rest = desk.run("explain", scene).stdout.split("why it began")
    plan, others = numbers_in(top), numbers_in(rest.split("other advice")[1])
    assert sorted(plan + others) == list(range(1, len(advice) + 1))
    assert sorted(plan) == [number for number, piece in enumerate(advice, 1) if piece["inPlan"]]
    savings = [advice[number - 1]["saving"] for number in plan]
    assert savings[0] == max(piece["saving"] for piece in advice)
    assert sum(savings) < desk.stats(scene)["drawCalls"] < sum(piece["saving"] for piece in advice)


def test_a_piece_that_packs_images_can_list_them_all(desk):
    images = [f"image{number:02}.png" for number in range(12)]
    for image in images:
        Image.new("RGBA", (8, 8), "red").save(desk / image)
    scene = desk.scene(*map(sprite, images))
    plan = desk.run("explain", scene, "--all").stdout.split("why it began")[0]
    assert all(image in plan for image in images)


@pytest.mark.parametrize("where", ["terminal", "page"])
def test_a_printed_command_runs_as_printed(game, request, where):  # noqa: F811
    scene, flags = "-it's `my` $bag.json", ["--platform", "minigame", "--background", "#808080"]
    (game / list_of(game, usual_row(), 3)).rename(game / scene)
    explain = ["explain", f"./{scene}", *flags, "--all", "--verify"]
    advice = json.loads(game.run(*explain, "--json").stdout)["advice"]
    commands = re.findall(r"quadshot fix .*", game.run(*explain, "--html", "frame.html").stdout)
    if where == "page":
        page = request.getfixturevalue("page").open(game / "frame.html")
        page.wait(lambda: page.texts(".command"))
        commands = page.texts(".command code")
    assert len(commands) == sum(piece["fixable"] for piece in advice) > 0
    script = f'quadshot() {{ "$BINARY" "$@"; }}; {commands[0]}'
    subprocess.run(["sh", "-c", script], cwd=game.folder, env={**os.environ, "BINARY": str(BINARY)}, check=True)
    assert game.stats(f"./{scene}", *flags)["drawCalls"] == advice[int(commands[0].split()[-1]) - 1]["drawCalls"]


def test_check_points_to_explain_with_the_flags_that_it_takes(desk):
    nodes = [sprite(f"{'rgb'[i * i % 7 % 3]}.png", name=f"n{'x' * i}", blend="additive") for i in range(40)]
    flags = ["--size", "40x30", "--batching", "off"]
    text = desk.run("check", desk.scene(*nodes, name="my list.json"), *flags, "--max-draw-calls", 1, code=1).stdout
    command = shlex.split(re.findall(r"quadshot (explain .*)", text)[0])
    assert sorted(command) == sorted(["explain", "my list.json", *flags])
    assert "40 draw calls" in desk.run(*command).stdout
