import json
import re
from xml.etree import ElementTree

import pytest
from conftest import ODD, sprite


@pytest.fixture
def failing(desk):
    desk.scene(sprite(), name="good.json")
    desk.scene(sprite(), name="odd|<b>,.json", budget={"drawCalls": 1})
    desk.run("test", ".", "--update")
    desk.scene(sprite(), sprite("b.png", (9, 9), name=ODD), name="odd|<b>,.json", budget={"drawCalls": 1})
    return desk


def test_names_stay_text_in_the_terminal_and_in_annotations(failing):
    log = failing.run("check", ".", "--github", code=1).stdout
    assert "\x1b" not in log and "##[" not in log
    commands = [line for line in log.splitlines() if line.lstrip().startswith("::")]
    assert len(commands) == 1 and re.match(
        r"::error file=odd\|<b>%2C\.json,line=\d\d,title=[^:]+::drawCalls is 2", commands[0]
    )


def test_junit(failing):
    failing.write("broken.json", "{")
    suite = ElementTree.fromstring(failing.run("test", ".", "--junit", "-", code=2).stdout)[0]
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert len({case.get("name") for case in suite}) == 3
    assert all(re.fullmatch(r"\d+\.\d+", case.get("time")) and ".json" not in case.get("classname") for case in suite)
    failure = suite.find("testcase/failure")
    assert (
        "64 pixels differ" in failure.get("message")
        and failure.get("message") in failure.text
        and "<img src=x" in failure.text
    )


def test_markdown(failing):
    lines = failing.run("test", ".", "--markdown", "-", code=1).stdout.splitlines()
    table = [line for line in lines if line.startswith("|")]
    assert {line.count("|") for line in table} == {4} and "**failed**" in table[2] and "passed" in table[3]
    assert all(line.startswith("    ") for line in lines if "<" in line or "`" in line)


def test_markdown_fits_in_a_comment_however_much_one_scene_fails(desk):
    desk.scene(*[sprite(budget={"drawCalls": 0})] * 3000, name="a.json")
    desk.scene(sprite(name="last", budget={"drawCalls": 0}), name="b.json")
    text = desk.run("check", ".", "--markdown", "-", code=1).stdout
    assert len(text) < 65_536 and "more did not fit" in text
    assert "drawCalls of /Sprite[0] is 1" in text and "drawCalls of /last is 1" in text


def test_results_come_back_whole_through_report(failing):
    failing.run("test", ".", "--results", ".first", code=1)
    assert json.loads(failing.run("report", ".first", "--json", code=1).stdout) == json.loads(
        (failing / ".first").read_text()
    )
