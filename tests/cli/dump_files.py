"""Writes dumps as the capture script does, for scenes of creator3_files and creator_files."""

import base64
import copy
import io
import json

from creator_files import flatten
from PIL import Image


def png(color, size=(8, 8)):
    data = io.BytesIO()
    Image.new("RGBA", size, color).save(data, "PNG")
    return base64.b64encode(data.getvalue()).decode()


def frame(texture, size=(8, 8), **facts):
    return {"texture": texture, "rect": [0, 0, *size], "offset": [0, 0], "sourceSize": size, "insets": [0] * 4, **facts}


def find(root, path):
    for name in path.split("/"):
        root = next(child for child in root["_children"] if child["_name"] == name)
    return root


def component(node, kind):
    return next(each for each in node["_components"] if each["__type__"] == f"cc.{kind}")


class Game:
    """This is a running game. A test changes `scene` as scripts would, and then records it."""

    def __init__(self, desk, scene, engine="3.8.8"):
        self.desk, self.engine, self.files = desk, engine, []
        self.textures = [{"uuid": f"{name}@6c48a", "size": [8, 8]} for name in "rgb"]
        self.frames = {f"{name}@f9941": frame(number, atlasPage=1) for number, name in enumerate("rgb")}
        desk.write(f"{scene}.meta", {"uuid": "main"})
        self.scene = self.load(scene, "main")

    def load(self, file, uuid):
        """Loads the file's tree, in which each node knows where it came from."""
        entries = json.loads((self.desk / file).read_text())
        built = {"uuid": uuid, "nodes": []}
        self.files.append(built)

        def expand(reference, parent):
            node = copy.deepcopy(entries[reference["__id__"]])
            node["_components"] = [copy.deepcopy(entries[each["__id__"]]) for each in node.get("_components", [])]
            fields = {key: value for each in node["_components"] for key, value in each.items()}
            at = node["_trs"]["array"] if "_trs" in node else list(node.get("_lpos", {"x": 0, "y": 0}).values())
            number = len(built["nodes"])
            shown = fields.get("_spriteFrame", {}).get("__uuid__", "")
            built["nodes"].append([parent, node.get("_name", ""), *at[:2], shown, fields.get("_string", "")])
            node["__live"] = {"from": [len(self.files) - 1, number]}
            node["_children"] = [expand(child, number) for child in node.get("_children", [])]
            node.pop("_prefab", None)
            return node

        return expand(entries[0].get("scene") or entries[0]["data"], -1)

    def instantiate(self, name):
        return self.load(f"assets/{name}.prefab", name)

    def __getitem__(self, path):
        return find(self.scene, path)

    def dump(self, draw_calls, expected=None, **keys):
        """`expected` is a file that draws what the engine would."""
        entries = flatten({"__type__": "cc.SceneAsset", "scene": self.scene})
        for entry in entries:
            shown = [entries[each["__id__"]].get("_spriteFrame") for each in entry.get("_components", [])]
            if "_name" in entry:
                entry["__live"] = {"frames": [each["__uuid__"] for each in shown if each], **entry.get("__live", {})}
        picture = png("black", (64, 64))
        if expected:
            self.desk.run("render", expected, "--backend", "cpu", "-o", "expected.png")
            picture = base64.b64encode((self.desk / "expected.png").read_bytes()).decode()
        top = {
            "dump": 1,
            "name": "shop",
            "engine": self.engine,
            "scene": "main",
            "size": [64, 64],
            "dynamicAtlas": True,
        }
        parts = {"entries": entries, "files": self.files, "frames": self.frames, "textures": self.textures}
        return self.desk.write("dump.json", {**top, "drawCalls": draw_calls, **parts, "picture": picture, **keys})

    def record(self, draw_calls, *expected, code=0, **keys):
        """`expected` are the nodes of a JSON scene with the engine's picture. Returns the recording."""
        scene = self.desk.scene(*expected, name="expected.json")
        self.done = self.desk.run("record", "--from", self.dump(draw_calls, scene, **keys), code=code)
        file = self.desk / "recordings/shop.json"
        return json.loads(file.read_text()) if file.exists() else None
