import json
import os
import plistlib
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pytest
from browser import Page, start_chromium
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("QUADSHOT", ROOT / "build/quadshot")).resolve()
SANITIZED = os.environ.get("QUADSHOT_SANITIZE") == "1"
ASSETS = ROOT / "tests/conformance/assets"
RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255,) * 4, (0, 0, 0, 255)
# This name would do harm in any report that did not keep it as text.
ODD = "</script><img src=x onerror=alert(1)> a|b ##[error] `@me`\n::error::\x1b[31m"


def sprite(image="r.png", at=(0, 0), **keys):
    return {"type": "Sprite", "image": image, "position": list(at), "anchorPoint": [0, 0], **keys}


def layer(color="#fff", **keys):
    return {"type": "LayerColor", "color": color, **keys}


def clip(rect, *children, **keys):
    stencil = {"type": "DrawNode", "shapes": [{"type": "rect", "rect": list(rect)}]}
    return {"type": "ClippingNode", "stencil": stencil, "children": list(children), **keys}


def particle_plist(**values):
    """Describes white particles that live for a second, unless `values` say otherwise."""
    colors = {f"{end}Color{name}": 1 for end in ("start", "finish") for name in ("Red", "Green", "Blue", "Alpha")}
    return plistlib.dumps(dict(particleLifespan=1, startParticleSize=8, finishParticleSize=-1) | colors | values)


def covered(picture):
    """Gives the box [x0, y0, x1, y1] around all that is not black, with y up."""
    rows, columns = np.nonzero(picture[..., :3].any(2))
    return [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]


class Desk:
    """This is a folder to work in as a user would, with three plain images of 8 x 8 in it."""

    def __init__(self, folder):
        self.folder = folder
        for name, color in (("r", RED), ("g", GREEN), ("b", BLUE)):
            Image.new("RGBA", (8, 8), color).save(folder / f"{name}.png")

    def __truediv__(self, name):
        return self.folder / name

    def borrow(self, *names):
        for name in names:
            shutil.copy(ASSETS / name, self.folder)

    def write(self, name, content):
        path = self / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, str | bytes):
            content = json.dumps(content, indent=1, ensure_ascii=False)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def scene(self, *children, name="scene.json", **keys):
        return self.write(name, {"size": [64, 64], "root": {"children": list(children)}, **keys})

    def run(self, *arguments, code=0, env=None, text=True, **options):
        done = subprocess.run(
            [BINARY, *map(str, arguments)],
            cwd=self.folder,
            capture_output=True,
            text=text,
            env={**os.environ, **(env or {})},
            timeout=300,
            **options,
        )
        assert done.returncode == code, (done.stdout, done.stderr)
        return done

    def stats(self, scene, *flags):
        return json.loads(self.run("stats", scene, "--json", *flags).stdout)["frames"][0]

    def picture(self, scene, *flags, **options):
        """The picture is indexed [y, x], with y up as in a scene."""
        self.run("render", scene, "-o", "out.png", *flags, **options)
        return np.array(Image.open(self / "out.png").convert("RGBA"))[::-1]

    def error(self, scene, *flags):
        return self.run("stats", scene, *flags, code=2).stderr


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


@pytest.fixture
def project(desk):
    """This is tests/data/project, whose frame "tile" is 8 x 8, red on the left and green on the right."""
    shutil.copytree(ROOT / "tests/data/project", desk.folder, dirs_exist_ok=True)
    return desk


@pytest.fixture
def game(desk):
    """Gives a project with a web build, for `record`."""
    from pretend_game import Game  # The module pretend_game imports this file.

    with tempfile.TemporaryDirectory() as scratch:
        yield Game(desk, Path(scratch))


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    with start_chromium(tmp_path_factory.mktemp("profile")) as driver:
        yield driver


@pytest.fixture
def page(chromium):
    """A test fails if its page logs an error."""
    yield Page(chromium)
    assert not chromium.get_log("browser")
