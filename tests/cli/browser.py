"""This gives one Chromium for all the tests of a process, and a short way to talk to its page."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

FLAGS = """headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update
           disable-sync disable-dev-shm-usage"""
PHONE = 390


def start_chromium(profile):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in [
        *FLAGS.split(),
        f"user-data-dir={profile}",
        "window-size=1400,1100",
        *["no-sandbox"] * (os.geteuid() == 0),
    ]:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=webdriver.chrome.service.Service(shutil.which("chromedriver")), options=options)


class Page:
    def __init__(self, driver):
        self.driver = driver

    def open(self, file, *, anchor="", width=1300, height=800, scheme="light", motion="no-preference", scripts=True):
        self.driver.get("about:blank")
        command = self.driver.execute_cdp_cmd
        command(
            "Emulation.setDeviceMetricsOverride",
            {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False},
        )
        features = {"prefers-color-scheme": scheme, "prefers-reduced-motion": motion}
        command("Emulation.setEmulatedMedia", {"features": [{"name": key, "value": features[key]} for key in features]})
        command("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        self.driver.get(file.as_uri() + anchor)
        return self

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def wait(self, condition):
        WebDriverWait(self.driver, 20, poll_frequency=0.05).until(lambda _: condition())

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def shown(self, selector):
        return self.run(
            "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())", selector
        )

    def texts(self, selector):
        """Gives the texts of the elements that are shown, each on one line."""
        script = (
            "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility()).map(e => e.innerText)"
        )
        return [" ".join(text.split()) for text in self.run(script, selector)]

    def text(self, selector):
        (text,) = self.texts(selector)
        return text

    def box(self, selector):
        """Gives the box of the first element that is shown."""
        return self.run("return arguments[0].getBoundingClientRect().toJSON()", self.shown(selector)[0])

    def click(self, selector):
        self.shown(selector)[0].click()

    def act(self):
        return ActionChains(self.driver, duration=0)

    def point_at(self, selector, across=0.5, down=0.5):
        """Begins an action at a place in an element, given as shares of its size."""
        element = self.shown(selector)[0]
        self.run("arguments[0].scrollIntoView({block: 'nearest'})", element)
        box = self.box(selector)
        return self.act().move_to_element_with_offset(
            element, round((across - 0.5) * box["width"]), round((down - 0.5) * box["height"])
        )

    def press(self, *keys):
        self.act().send_keys(*keys).perform()

    def tab_to(self, selector):
        for _ in range(60):
            if self.run("return document.activeElement.matches(arguments[0])", selector):
                return
            self.press("\t")
        raise AssertionError(f"Tab does not reach {selector}")

    def takes_key(self, selector, key, **modifiers):
        """Tells whether the page keeps a key from the browser."""
        script = "return !arguments[0].dispatchEvent(new KeyboardEvent('keydown', arguments[1]))"
        return self.run(script, self.find(selector), {"key": key, "bubbles": True, "cancelable": True, **modifiers})

    def copied(self, selector):
        """Gives what a button puts on the clipboard, as a paste shows."""
        self.click(selector)
        self.wait(lambda: self.texts(selector)[0] == "Copied")
        self.run("addEventListener('paste', event => window.pasted = event.clipboardData.getData('text'))")
        self.act().key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()
        return self.run("return window.pasted")

    def scrolls_sideways(self):
        return self.run("return document.documentElement.scrollWidth > document.documentElement.clientWidth")

    def is_dark(self):
        style = self.run(
            "const {backgroundColor, color} = getComputedStyle(document.body); return [backgroundColor, color]"
        )
        back, ink = (max(map(int, color[4:-1].split(","))) for color in style)
        return back < 64 and ink > 192
