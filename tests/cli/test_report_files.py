"""What a run leaves for CI to read is about that run."""

import json
import os
import re
import subprocess
from xml.etree import ElementTree

import pytest
from conftest import BINARY, layer, sprite

REPORTS = ["--results", ".r", "--junit", ".j", "--markdown", ".m", "--html", ".h"]


def test_report_does_not_pass_on_the_results_of_an_earlier_run(desk):
    for name in "abcd":
        desk.scene(layer(), name=f"scenes/{name}.json")
    desk.run("check", "scenes", "--baseline", "baseline.json", "--update")
    desk.write("conflicted.json", "<<<<<<< HEAD\n")
    for baseline, code in (("baseline.json", 0), ("conflicted.json", 2)):
        for shard in (1, 2):
            desk.run("check", "scenes", "--baseline", baseline, "--shard", f"{shard}/2", "--results", shard, code=code)
        desk.run("report", 1, 2, "--junit", "j.xml", code=code)
        assert (ElementTree.parse(desk / "j.xml").find("*/testcase/error") is None) == (code == 0)


@pytest.mark.parametrize(
    "words", ["check nowhere", "test nowhere", "check . --shard 0/2", "check . --no-such-flag", "check", "report"]
)
def test_a_run_that_ends_early_leaves_no_older_report(desk, words):
    desk.run("check", desk.scene(layer()), "--max-draw-calls", 1, *REPORTS)
    desk.run(*words.split(), *REPORTS, code=2)
    assert not list(desk.folder.glob(".?"))


def test_an_input_is_not_taken_for_an_older_report(desk):
    desk.run("check", "--junit", desk.scene(layer()), code=2)
    desk.run("check", "scene.json", "--max-draw-calls", 1, "--results", ".r")
    desk.run("report", ".r", "--results", ".r")


@pytest.mark.parametrize("name", ["a\ufffe", "a\uffff", "a\x00\x01\x0b\x7f]]>&"])
def test_junit_is_well_formed(desk, name):
    desk.scene(layer(name=name, **{name: 1}), name=name.replace("\0", "") + "\udcff.json")
    suite = ElementTree.fromstring(desk.run("check", ".", "--max-draw-calls", 0, "--junit", "-", code=1).stdout)
    assert "/a\\" in suite.find("*/testcase/failure").text and "/a\\" in suite.find("*/testcase/system-out").text


def test_markdown_is_added_to_the_step_summary_and_replaces_any_other_file(desk):
    env = {"GITHUB_STEP_SUMMARY": str(desk / desk.write("summary", "earlier"))}
    for file in ("summary", "other") * 2:
        desk.run("check", desk.scene(layer()), "--max-draw-calls", 1, "--markdown", file, env=env)
    desk.run("check", "nowhere", "--markdown", "summary", env=env, code=2)
    assert (desk / "summary").read_text() == "earlier" + ("\n" + (desk / "other").read_text()) * 2


def test_annotations_are_relative_to_the_workspace(desk):
    desk.scene(layer(colour=1), name="client/s.json", budget={"drawCalls": 0})
    env = {**os.environ, "GITHUB_WORKSPACE": str(desk.folder)}
    command = [BINARY, "check", "s.json", "--github", "--results", "../.r"]
    from_subfolder = subprocess.run(command, cwd=desk / "client", env=env, capture_output=True, text=True)
    for log in (from_subfolder.stdout, desk.run("report", ".r", "--github", env=env, code=1).stdout):
        assert re.findall(r"^::(\w+) file=([^,]+)", log, re.M) == [
            ("error", "client/s.json"),
            ("warning", "client/s.json"),
        ]


@pytest.mark.parametrize(
    "command, changed",
    [
        (["test"], sprite(at=(30, 31), name="changed")),
        (["test"], sprite("b.png", (30, 30), name="changed")),
        (["check", "--baseline", ".b"], sprite("b.png", (30, 30), name="changed")),
        (["check", "--baseline", ".b"], sprite(at=(30, 30), name="changed", skipped="a reason")),
    ],
)
def test_an_annotation_points_at_the_node_that_changed(desk, command, changed):
    def write(node):
        nodes = ",\n".join(map(json.dumps, [layer("#333"), sprite(), node, sprite(at=(50, 50))]))
        return desk.write("scene.json", '{"size": [64, 64], "root": {"children": [\n' + nodes + "]}}")

    desk.run(*command, write(sprite(at=(30, 30), name="changed")), "--update")
    log = desk.run(*command, write(changed), "--github", code=1).stdout
    assert set(re.findall(r"^::error file=scene.json,line=(\d+),", log, re.M)) == {"4"}


def test_sharded_ctest_writes_one_junit_file_also_when_a_shard_fails(desk):
    def run(*command):
        return subprocess.run(command, cwd=desk.folder, capture_output=True).returncode

    for name in "abcdef":
        desk.scene(layer(), name=f"scenes/{name}.json")
    desk.write(
        "CMakeLists.txt",
        """cmake_minimum_required(VERSION 3.22)
project(game NONE)
find_package(quadshot REQUIRED)
enable_testing()
quadshot_add_tests(NAME b PATHS scenes SHARDS 3 BUDGETS ARGS --junit ${CMAKE_BINARY_DIR}/j.xml --max-draw-calls 1)
""",
    )
    assert run("cmake", "--install", BINARY.parent, "--prefix", desk / "prefix") == 0
    assert run("cmake", "-S", ".", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={desk / 'prefix'}") == 0
    for flags in (["-j", "4"], ["-R", "^b$"]):
        for failures in (0, 1):
            desk.scene(layer(repeat={"count": 1 + failures}), name="scenes/f.json")
            assert (run("ctest", "--test-dir", "build", *flags) != 0) == (failures > 0)
            suite = ElementTree.parse(desk / "build/j.xml").getroot()[0]
            assert (suite.get("tests"), suite.get("failures")) == ("6", str(failures))
