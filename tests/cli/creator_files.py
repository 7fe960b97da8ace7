"""Writes the scenes and prefabs of Creator 2."""

from conftest import covered

SCRIPT = "12345AAAB//BAAAAAAAAABB"


def asset(uuid):
    return {"__uuid__": uuid}


def component(kind, **fields):
    return {
        "__type__": kind if kind == SCRIPT or "." in kind else f"cc.{kind}",
        **{key.replace("N_", "_N$"): value for key, value in fields.items()},
    }


def picture_of(frame="tile", **fields):
    return component("Sprite", **{"_spriteFrame": asset(frame), "_sizeMode": 0, **fields})


def node(name, *parts, at=(0, 0), size=(8, 8), **fields):
    """`parts` are its components and its children. A field that is a name after "#" refers to that node."""
    return {
        "__type__": "cc.Node",
        "_name": name,
        "_trs": {"array": [*at, 0, 0, 0, 0, 1, 1, 1, 1]},
        "_contentSize": {"width": size[0], "height": size[1]},
        "_components": [part for part in parts if part["__type__"] != "cc.Node"],
        "_children": [part for part in parts if part["__type__"] == "cc.Node"],
        **fields,
    }


def flatten(root):
    entries, ids = [], {}

    def add(value):
        if isinstance(value, list):
            return [add(item) for item in value]
        if not isinstance(value, dict) or "__type__" not in value:
            return value
        index = ids[f"#{value.get('_name')}"] = len(entries)
        entries.append({})
        entries[index].update({key: add(item) for key, item in value.items()})
        return {"__id__": index}

    add(root)
    return [
        {
            key: {"__id__": ids[value]} if isinstance(value, str) and value in ids else value
            for key, value in entry.items()
        }
        for entry in entries
    ]


def fire(desk, *children, **canvas):
    root = node(
        "Canvas",
        component("Canvas", _designResolution={"width": 64, "height": 64}, **canvas),
        component("Widget", _alignFlags=45),
        *children,
        at=(32, 32),
        size=(64, 64),
    )
    return desk.write(
        "assets/main.fire",
        flatten({"__type__": "cc.SceneAsset", "scene": {"__type__": "cc.Scene", "_children": [root]}}),
    )


def prefab(desk, name, root):
    desk.write(f"assets/{name}.prefab.meta", {"uuid": name})
    return desk.write(f"assets/{name}.prefab", flatten({"__type__": "cc.Prefab", "data": root}))


def stub(name, uuid, **fields):
    return node(name, _prefab=component("PrefabInfo", asset=asset(uuid), sync=True), **fields)


def box(desk, *children, flags=(), **canvas):
    return covered(desk.picture(fire(desk, *children, **canvas), *flags))
