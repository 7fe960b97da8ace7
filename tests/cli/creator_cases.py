"""These are more checks on real Creator projects, which are not in the repository.

CREATOR_CASES lists the folders of their indexes.
"""

import json
import os
from pathlib import Path

import pytest
from conftest import Desk

CASES = {
    f"{index.parent.name}/{name}": case | {"scene": index.parent / case["scene"]}
    for folder in os.environ["CREATOR_CASES"].split(":")
    for index in Path(folder).resolve().glob("expected*.json")
    for name, case in json.loads(index.read_text()).items()
}
ATLAS = ["--dynamic-atlas", "--no-dynamic-atlas"]


@pytest.mark.parametrize("atlas", ATLAS)
@pytest.mark.parametrize("name", sorted(CASES))
def test_converting_and_optimizing_change_no_pixel(tmp_path, name, atlas):
    desk, scene = Desk(tmp_path), CASES[name]["scene"]
    flags = ["--size", "{}x{}".format(*CASES[name]["size"]), atlas]
    stats, picture = desk.stats(scene, *flags), desk.picture(scene, *flags, "--no-short-cuts")
    desk.run("convert", scene, *flags, "-o", "converted.json")
    assert desk.stats("converted.json") == stats and (desk.picture("converted.json") == picture).all()
    flags += ["--batching", "optimized", "--no-short-cuts"]
    assert (
        desk.stats(scene, *flags)["drawCalls"] <= stats["drawCalls"] and (desk.picture(scene, *flags) == picture).all()
    )


@pytest.mark.parametrize("atlas, layered, optimized", list(zip(ATLAS, (7, 409), (30, 55))))
def test_the_list_of_a_hundred(tmp_path, atlas, layered, optimized):
    desk, scene = Desk(tmp_path), CASES["creator/list-100"]["scene"]
    # The engine drew this scene without the project's scripts, one of which extends Sprite.
    plain = [atlas, "--no-scripts-as-classes"]
    layers = [*plain, "--layered", "/Canvas/ScrollView/view/content"]
    assert (desk.stats(scene, *plain)["drawCalls"], desk.stats(scene, *layers)["drawCalls"]) == (509, layered)
    assert abs(desk.picture(scene, *plain).astype(int) - desk.picture(scene, *layers)).max() <= 1
    assert desk.stats(scene, *plain, "--batching", "optimized")["drawCalls"] <= optimized
