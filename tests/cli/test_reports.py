import json
import os
import re
import shutil
from xml.etree import ElementTree

import pytest
from conftest import sprite
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

ODD = "</script><img src=x onerror=alert(1)> a|b ##[error] `@me`\n::error::\x1b[31m"


@pytest.fixture
def failing(desk):
    desk.scene(sprite(), name="good.json")
    desk.scene(sprite(), name="odd|<b>,.json", budget={"drawCalls": 1})
    desk.run("test", ".", "--update")
    desk.scene(sprite(), sprite("b.png", (9, 9), name=ODD), name="odd|<b>,.json", budget={"drawCalls": 1})
    return desk


@pytest.fixture
def browser(tmp_path):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = """headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update
               disable-sync disable-dev-shm-usage"""
    for flag in [
        *flags.split(),
        f"user-data-dir={tmp_path}/.profile",
        "window-size=1300,800",
        *["no-sandbox"] * (os.geteuid() == 0),
    ]:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with webdriver.Chrome(
        service=webdriver.chrome.service.Service(shutil.which("chromedriver")), options=options
    ) as driver:
        yield driver
        assert not driver.get_log("browser")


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


def test_results_come_back_whole_through_report(failing):
    failing.run("test", ".", "--results", ".first", code=1)
    assert json.loads(failing.run("report", ".first", "--json", code=1).stdout) == json.loads(
        (failing / ".first").read_text()
    )


def test_the_html_report(failing, browser):
    failing.run("test", ".", "--html", "report.html", code=1)
    browser.get((failing / "report.html").as_uri())

    def find(selector):
        return browser.find_element(By.CSS_SELECTOR, selector)

    def shown(selector):
        return [each for each in browser.find_elements(By.CSS_SELECTOR, selector) if each.is_displayed()]

    assert [name.text for name in shown(".name")] == ["odd|<b>,.json", "good.json"]
    assert "<img src=x" in find(".case pre").text and "drawCalls 2 / budget 1" in [each.text for each in shown(".over")]
    assert [image.get_attribute("alt") for image in shown("img")] == ["expected", "actual", "difference"]

    find("[data-mode=slider]").click()
    Select(find("select")).select_by_visible_text("4")
    find("input[type=range]").send_keys(Keys.HOME, Keys.RIGHT)
    WebDriverWait(browser, 30).until(lambda _: [image.size["width"] for image in shown("img")] == [256, 256])
    assert "1%" in find("img + img").get_attribute("style")

    find("#filter").send_keys("GOOD")
    assert [name.text for name in shown(".name")] == ["good.json"]
    find("#only-bad").click()
    assert not shown(".name")


def test_the_frame_debugger(desk, browser):
    desk.run(
        "explain",
        desk.scene(sprite(contentSize=[30, 30]), sprite("b.png", name=ODD, contentSize=[20, 20])),
        "--html",
        "frame.html",
    )
    browser.get((desk / "frame.html").as_uri())

    def find(name):
        return browser.find_element(By.ID, name)

    def pixel():
        return browser.execute_script("return [...canvas.getImageData(10, 54, 1, 1).data.slice(0, 3)]")

    WebDriverWait(browser, 30).until(lambda _: find("position").text == "2 / 2")
    assert find("reasons").text == "texture r.png -> b.png" and "<img src=x" in find("nodes").text
    assert pixel() != [0, 0, 255]
    find("highlight").click()
    assert pixel() == [0, 0, 255]
    find("previous").click()
    assert (find("nodes").text, pixel()) == ("/Sprite", [255, 0, 0])
    find("previous").send_keys(Keys.LEFT)
    assert (find("position").text, pixel()) == ("0 / 2", [0, 0, 0])
