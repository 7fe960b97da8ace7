"""Writes the files of Spine and DragonBones, whose pictures are the desk's three images."""

import json
import struct

from conftest import ROOT

SEEDS = ROOT / "tests/fuzz/inputs"
ATLAS = "".join(f"\n{name}.png\nfilter: Nearest,Nearest\n{name}\n  xy: 0, 0\n  size: 8, 8\n" for name in "rgb")
ARMATURE_ATLAS = {"imagePath": "r.png", "SubTexture": [{"name": "r", "width": 8, "height": 8}]}
SQUARE_UVS = {"uvs": [0, 1, 1, 1, 1, 0, 0, 0], "triangles": [0, 1, 2, 2, 3, 0]}


def region(path="r", **keys):
    """The region runs from (0, 0) to (8, 8) of its bone."""
    return {"path": path, "x": 4, "y": 4, "width": 8, "height": 8, **keys}


def mesh(vertices=(0, 0, 8, 0, 8, 8, 0, 8), **keys):
    return {"type": "mesh", "path": "r", "vertices": list(vertices), **SQUARE_UVS, **keys}


def skeleton_data(*shown, bones=(), go=None, version="3.8.99", skins=(), **keys):
    """Slot "s0", "s1" and so on shows each attachment, or each pair of an attachment and the slot's own keys."""
    pairs = [each if isinstance(each, tuple) else (each, {}) for each in shown]
    return {
        "skeleton": {"spine": version},
        "bones": [{"name": "root"}, *({"parent": "root", **bone} for bone in bones)],
        "slots": [{"name": f"s{i}", "bone": "root", "attachment": "a", **own} for i, (_, own) in enumerate(pairs)],
        "skins": [
            {"name": "default", "attachments": {f"s{i}": {"a": each} for i, (each, _) in enumerate(pairs)}},
            *skins,
        ],
        "animations": {"go": go or {}},
        **keys,
    }


def skeleton(desk, data, name="hero", **keys):
    """Writes the files, and returns a node that plays "go" once."""
    desk.write(f"{name}.atlas", ATLAS)
    file = desk.write(f"{name}.skel" if isinstance(data, bytes) else f"{name}.json", data)
    return {"type": "Skeleton", "file": file, "animation": "go", "loop": False, **keys}


def armature_data(slots, animation=None, others=(), **keys):
    """Each slot shows the picture "r", unless it has displays of its own."""
    skin = [{"name": slot["name"], "display": slot.get("display", [{"name": "r"}])} for slot in slots]
    torch = {
        "name": "torch",
        "slot": slots,
        "skin": [{"slot": skin}],
        "animation": [{"name": "go", "duration": 20, **(animation or {})}],
        **keys,
    }
    return {"version": "5.5", "frameRate": 60, "armature": [torch, *others]}


def dbbin(data, frames, timelines, integers=(), floats=(), key_integers=(), key_floats=()):
    arrays = zip("hfhfhH", (integers, floats, key_integers, key_floats, frames, timelines), strict=True)
    body, offsets = b"", []
    for code, numbers in arrays:
        packed = struct.pack(f"<{len(numbers)}{code}", *numbers)
        offsets += [len(body), len(packed)]
        body += packed
    header = json.dumps(data | {"offset": offsets}).encode()
    return b"DBDT\0\0\0\2" + struct.pack("<I", len(header)) + header + body


def armature(desk, data, **keys):
    desk.write("torch_tex.json", ARMATURE_ATLAS)
    file = desk.write("torch.dbbin" if isinstance(data, bytes) else "torch_ske.json", data)
    return {"type": "Armature", "file": file, "atlas": "torch_tex.json", "armature": "torch", "animation": "go", **keys}
