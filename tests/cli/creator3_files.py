"""Writes the projects, scenes and prefabs of Creator 3."""

import shutil

from conftest import ASSETS
from creator_files import asset, flatten

UI_LAYER = 1 << 25


def start_project(desk):
    """Makes a design of 64 x 64, with the desk's three images as the frames "r", "g" and "b"."""
    desk.write("package.json", {"uuid": "project", "creator": {"version": "3.8.8"}})
    desk.write("settings/v2/packages/project.json", {"general": {"designResolution": {"width": 64, "height": 64}}})
    for name in "rgb":
        sizes = {"width": 8, "height": 8, "rawWidth": 8, "rawHeight": 8}
        parts = {"6c48a": {"uuid": f"{name}@6c48a"}, "f9941": {"uuid": f"{name}@f9941", "userData": sizes}}
        desk.write(f"assets/{name}.png.meta", {"importer": "image", "uuid": name, "subMetas": parts})
        shutil.copy(desk / f"{name}.png", desk / "assets")
    return desk


def with_font(desk):
    """Adds a TrueType font with the uuid "sans"."""
    shutil.copy(ASSETS / "sans.ttf", desk / "assets")
    desk.write("assets/sans.ttf.meta", {"importer": "ttf-font", "uuid": "sans"})
    return desk


def tick(desk, *modules):
    """Ticks these modules, besides those of every game with a user interface."""
    chosen = {"includeModules": ["base", "2d", "ui", "graphics", "mask", "rich-text", *modules]}
    desk.write("settings/v2/packages/engine.json", {"modules": {"configs": {"own": chosen}, "globalConfigKey": "own"}})


def part(kind, **fields):
    return {"__type__": kind if "." in kind or len(kind) == 23 else f"cc.{kind}", **fields}


def sprite(image="r", **fields):
    return part("Sprite", **{"_spriteFrame": asset(f"{image}@f9941"), "_sizeMode": 0, **fields})


def node(name, *parts, at=(0, 0), size=(8, 8), **fields):
    """`parts` are its components and its children. It is anchored at its bottom left."""
    box = part("UITransform", _contentSize={"width": size[0], "height": size[1]}, _anchorPoint={"x": 0, "y": 0})
    return {
        "__type__": "cc.Node",
        "_name": name,
        "_layer": UI_LAYER,
        "_lpos": {"x": at[0], "y": at[1], "z": 0},
        "_components": [box, *(each for each in parts if each["__type__"] != "cc.Node")],
        "_children": [each for each in parts if each["__type__"] == "cc.Node"],
        **fields,
    }


def camera(name="Camera", **fields):
    lens = {"_projection": 0, "_orthoHeight": 32, "_far": 2000, "_color": {"r": 0, "g": 0, "b": 0, "a": 255}}
    return node(name, part("Camera", **{**lens, **fields}), _lpos={"x": 32, "y": 32, "z": 1000})


def scene(desk, *children, cameras=None, **fields):
    """The children are placed from the bottom left of the frame."""
    canvas = node("Canvas", part("Canvas", _alignCanvasWithScreen=False), *children, size=(64, 64))
    root = part("Scene", _children=[canvas, *(cameras or [camera(_visibility=UI_LAYER)])], **fields)
    return desk.write("assets/main.scene", flatten(part("SceneAsset", scene=root)))


def prefab(desk, name, root):
    desk.write(f"assets/{name}.prefab.meta", {"uuid": name, "ver": "1.1.50", "userData": {}})
    return desk.write(f"assets/{name}.prefab", flatten(part("Prefab", data=root)))


def instance(uuid):
    return part("Node", _prefab=part("PrefabInfo", asset=asset(uuid), instance=part("PrefabInstance", fileId=uuid)))
