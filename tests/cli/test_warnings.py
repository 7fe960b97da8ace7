"""Warnings have names and levels, and reach every report."""

import json
import re
from xml.etree import ElementTree

import pytest
from conftest import ROOT, sprite

CHECK = ["check", ".", "--max-draw-calls", 9]
TYPO = 'unknown key "postion" in Sprite; did you mean "position"?'


def label(family="No Such Font"):
    return {"type": "CreatorLabel", "text": "a", "fontFamily": family}


def test_the_docs_list_every_warning():
    catalogue = (ROOT / "core/base/warnings.h").read_text()
    names = dict(re.findall(r'\{"([a-z-]+)", Warning::(\w+)\}', catalogue))
    assert sorted(names.values()) == sorted(re.findall(r"^    (\w+),$", catalogue, re.MULTILINE))
    table = (ROOT / "docs/warnings.md").read_text().split("## Names")[1]
    assert sorted(re.findall(r"^\| `([a-z-]+)` \| .{20}", table, re.MULTILINE)) == sorted(names)


@pytest.mark.parametrize("command", [["stats", "scene.json"], CHECK])
@pytest.mark.parametrize(
    "is_note, level, strict, shown",
    [
        (False, None, False, "warning"),
        (False, None, True, "error"),
        (False, "off", True, None),
        (False, "warn", True, "error"),
        (False, "error", False, "error"),
        (True, None, True, "note"),
        (True, "off", False, None),
        (True, "warn", False, "warning"),
        (True, "warn", True, "error"),
        (True, "error", False, "error"),
    ],
)
def test_levels(desk, command, is_note, level, strict, shown):
    name = "substituted-font" if is_note else "unknown-key"
    desk.scene(label() if is_note else sprite(postion=1))
    desk.write("quadshot.json", {"warnings": {name: level} if level else {}})
    done = desk.run(*command, *["--strict"] * strict, code=2 if shown == "error" else 0)
    assert re.findall(rf": (\w+): .* \[{name}\]", done.stdout + done.stderr) == ([shown] if shown else [])


def test_an_entry_wins_over_the_top_and_a_later_entry_over_an_earlier(desk):
    for name in "abc":
        desk.scene(sprite(postion=1), name=f"{name}.json")
    entries = [
        {"match": ["b.json", "c.json"], "warnings": {"unknown-key": "warn"}},
        {"match": "c.json", "warnings": {"unknown-key": "off"}},
    ]
    desk.write("quadshot.json", {"warnings": {"unknown-key": "error"}, "scenes": entries})
    cases = json.loads(desk.run(*CHECK, "--json", code=2).stdout)["cases"]
    assert [case["verdict"] for case in cases] == ["error", "passed", "passed"]
    assert [[warning["level"] for warning in case["warnings"]] for case in cases] == [["error"], ["warning"], []]
    assert cases[0]["findings"][0]["name"] == "unknown-key"


@pytest.mark.parametrize(
    "levels, words",
    [
        ({"unknwon-key": "off"}, 'unknown warning "unknwon-key"; did you mean "unknown-key"?'),
        ({"unknown-key": "eror"}, 'unknown level "eror"; did you mean "error"?'),
        ({"unknown-key": None}, '"level" must be text'),
        (["unknown-key"], "must be an object"),
    ],
)
def test_a_wrong_name_or_level_is_an_error(desk, levels, words):
    for config in ({"warnings": levels}, {"scenes": [{"match": "*", "warnings": levels}]}):
        desk.write("quadshot.json", config)
        assert words in desk.error(desk.scene(sprite()))


def test_a_level_holds_past_the_cap_on_repeats(desk):
    desk.write("quadshot.json", {"warnings": {"unknown-key": "error"}})
    lines = desk.error(desk.scene(*[sprite(postion=1)] * 100)).splitlines()
    assert len(lines) == 21 and lines[-1].count("further ones") == 1


def test_a_warning_reaches_every_report_also_through_shards(desk):
    desk.scene(sprite(postion=1))
    for shard in (1, 2):
        desk.run(*CHECK, "--shard", f"{shard}/2", "--results", f".{shard}")
    done = desk.run("report", ".1", ".2", "--github", "--junit", "j.xml", "--markdown", "m.md", "--results", ".all")
    line = f"warning: /Sprite: {TYPO} [unknown-key]"
    assert line in done.stderr and line in (desk / "m.md").read_text()
    assert line in ElementTree.parse(desk / "j.xml").find("testsuite/testcase/system-out").text
    assert re.search(r"^::warning file=scene.json,line=\d\d,title=unknown-key::/Sprite: unknown key", done.stdout, re.M)
    warning = json.loads((desk / ".all").read_text())["cases"][0]["warnings"][0]
    assert [warning[key] for key in ("name", "level", "message", "isNote")] == ["unknown-key", "warning", TYPO, False]


def test_the_page_shows_warnings_and_filters_by_their_names(desk, page):
    desk.scene(sprite(), name="clean.json")
    desk.scene(sprite(postion=1, name="<img src=x>"), name="typo.json")
    desk.run(*CHECK, "--html", "report.html")
    page.open(desk / "report.html")
    assert f"/<img src=x>: {TYPO} [unknown-key]" in page.text("#warnings")
    page.find("#filter").send_keys("unknown-key")
    rows = page.texts(".case")
    assert len(rows) == 1 and "typo.json" in rows[0] and "1 warning" in rows[0]


def test_a_long_green_run_is_short(desk):
    for index in range(60):
        desk.scene(label("Other Font" if index == 59 else "No Such Font"), sprite(postion=1), name=f"{index:02}.json")
    done = desk.run(*CHECK, "--results", ".all")
    assert done.stdout == "60 scenes: 60 passed\n"
    notes = [line for line in done.stderr.splitlines() if ": note: " in line]
    assert len(notes) == 2 and "(59 scenes have" in notes[0] and "Other Font" in notes[1]
    assert done.stderr.count(TYPO) == 3 and "57 more of this kind" in done.stderr
    assert (desk / ".all").read_text().count('"unknown-key"') == 60
