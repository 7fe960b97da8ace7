"""Tools that write .meta files may put numbers in quotes."""

import re

import creator3_files as c3
import numpy as np
import pytest
from creator_files import fire, node, picture_of


@pytest.fixture(params=["creator 2", "creator 3"])
def scene(request, desk):
    if request.param == "creator 2":
        return fire(request.getfixturevalue("project"), node("tile", picture_of()))
    return c3.scene(c3.start_project(desk), c3.node("r", c3.sprite(_sizeMode=1)))


def replace_in_metas(desk, pattern, replacement):
    for meta in (desk / "assets").rglob("*.png.meta"):
        meta.write_text(re.sub(pattern, replacement, meta.read_text()))


def test_they_give_the_same_picture(desk, scene):
    before = desk.picture(scene)
    replace_in_metas(desk, r": (\d+)", r': "\1"')
    assert before[..., :3].any() and np.array_equal(desk.picture(scene), before)


def test_other_text_is_reported(desk, scene):
    replace_in_metas(desk, r'"width": \d+', '"width": "wide"')
    assert '"width" must be a number' in desk.run("stats", scene).stderr
