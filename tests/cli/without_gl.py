"""For a build with QUADSHOT_GL=OFF. The file's name keeps pytest from running it with the others."""

import pytest
from conftest import sprite


def test_counting_works(desk):
    scene = desk.scene(sprite(), sprite("g.png"))
    assert desk.stats(scene)["drawCalls"] == 2
    assert "texture r.png -> g.png" in desk.run("explain", scene).stdout
    desk.run("check", scene, "--max-draw-calls", 2)
    desk.run("check", scene, "--max-draw-calls", 1, code=1)


@pytest.mark.parametrize(
    "command", ["render scene.json -o x.png", "test scene.json", "explain scene.json --verify", "doctor"]
)
def test_drawing_says_that_there_is_no_back_end(desk, command):
    desk.scene(sprite())
    assert "this build has no back end" in desk.run(*command.split(), code=3).stderr
