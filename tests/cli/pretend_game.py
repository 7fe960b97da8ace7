"""This is a Creator 2 project with a web build, whose engine is the small one in tests/data/pretend_game."""

import json
import shutil
from pathlib import Path

from conftest import ROOT, WHITE
from creator_files import component, flatten, node
from PIL import Image

WIDTH, HEIGHT = 200, 120
BUILD = "build/web-desktop"
SCENES = ["title", "menu", "level"]
PRELUDE = "const { button, launch, node } = pretend;\n"
# A node's name is the simplest way for a game to say something that reaches the dump.
TELL = "const tell = (root, value) => root.add(node('told:' + JSON.stringify(value), { color: [255, 0, 0] }));\n"


class Game:
    def __init__(self, desk, scratch):
        self.desk, self.scratch = desk, scratch
        desk.write("project.json", {})
        for number, name in enumerate(SCENES):
            size = component("Canvas", _designResolution={"width": WIDTH, "height": HEIGHT})
            canvas = node("Canvas", size, at=(WIDTH / 2, HEIGHT / 2), size=(WIDTH, HEIGHT))
            scene = {"__type__": "cc.SceneAsset", "scene": {"__type__": "cc.Scene", "_children": [canvas]}}
            desk.write(f"assets/{name}.fire", flatten(scene))
            desk.write(f"assets/{name}.fire.meta", {"uuid": f"11111111-0000-4000-8000-00000000000{number}"})
        Image.new("RGBA", (8, 8), WHITE).save(desk / "assets/white.png")
        texture, frame = (f"22222222-0000-4000-8000-00000000000{number}" for number in (1, 2))
        sides = {"width": 8, "height": 8, "rawWidth": 8, "rawHeight": 8}
        white = {"uuid": frame, "rawTextureUuid": texture, "trimX": 0, "trimY": 0, **sides}
        desk.write("assets/white.png.meta", {"uuid": texture, "type": "sprite", "subMetas": {"white": white}})
        shutil.copytree(ROOT / "tests/data/pretend_game", desk / BUILD)
        self.script("launch('menu').add(node('logo', { color: [255, 0, 0] }));")

    def script(self, text):
        self.desk.write(f"{BUILD}/game.js", PRELUDE + TELL + text)

    def steps(self, **moments):
        listed = [{"name": name, "steps": steps} for name, steps in moments.items()]
        return "--steps", self.desk.write("steps.json", {"moments": listed})

    def record(self, *flags, game=BUILD, env=None, **options):
        """Each run must also leave nothing behind."""
        env = {"TMPDIR": str(self.scratch), **(env or {})}
        done = self.desk.run("record", game, "--keep-dumps", "dumps", *flags, env=env, **options)
        assert self.leftovers() == []
        return done

    def dump(self, name):
        return json.loads((self.desk / f"dumps/{name}.dump.json").read_text())

    def told(self, name):
        names = [entry.get("_name", "") for entry in self.dump(name)["entries"]]
        return [json.loads(name.removeprefix("told:")) for name in names if name.startswith("told:")]

    def recordings(self):
        return {file.name: file.read_bytes() for file in (self.desk / "recordings").rglob("*") if file.is_file()}

    def names(self):
        return sorted(file.stem for file in (self.desk / "recordings").glob("*.json"))

    def processes(self):
        """Lists the driver's and the browser's processes, which all have the temporary folder in their command."""
        commands = []
        for file in Path("/proc").glob("[0-9]*/cmdline"):
            try:
                commands.append(file.read_text(errors="replace"))
            except OSError:
                continue
        return [command for command in commands if str(self.scratch) in command]

    def leftovers(self):
        return [*self.scratch.iterdir(), *self.processes()]

    def headless_browser(self):
        """--play needs this, as the tests have no display."""
        script = f'#!/bin/sh\nexec {shutil.which("chromium")} --headless --use-angle=swiftshader "$@"\n'
        (self.desk / self.desk.write("browser", script)).chmod(0o755)
        return "--browser", "browser"
