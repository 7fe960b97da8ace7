"""The examples and tables of the manual agree with the program and the schema."""

import json
import re
import shutil

import jsonschema
import pytest
from conftest import ROOT

SCENE_PAGES = ["scene-format.md", "node-types.md", "actions.md"]
SCHEMA = json.loads((ROOT / "docs/scene.schema.json").read_text())
DEFINITIONS = SCHEMA["$defs"]


def sections_of(page):
    """Each second-level heading, with its text. The text above the first one has the page's title."""
    parts = re.split(r"^##? (.*)\n", (ROOT / "docs" / page).read_text(), flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def examples_in(text):
    return re.findall(r"^```json\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def types_of(definition):
    return DEFINITIONS[definition]["properties"]["type"]["enum"]


def keys_of(definition):
    return list(DEFINITIONS.get(definition, {}).get("properties", {}))


def missing_from(text, names):
    return [name for name in names if f"`{name}`" not in text]


def node_types_in(node):
    return {node.get("type", "Node")}.union(*map(node_types_in, node.get("children", [])))


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


EXAMPLES = [
    pytest.param(example, id=f"{page}-{heading}-{index}")
    for page in SCENE_PAGES
    for heading, text in sections_of(page).items()
    for index, example in enumerate(examples_in(text))
]


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_draws_something_without_a_warning(desk, example):
    for assets in ("scenes/assets", "tests/conformance/assets"):
        shutil.copytree(ROOT / assets, desk / assets)
    jsonschema.Draft202012Validator(SCHEMA).validate(json.loads(example))
    scene = desk.write("scenes/example.json", example)
    assert desk.stats(scene, "--strict", "--frame", 60)["drawCalls"] > 0


@pytest.mark.parametrize("node_type", types_of("node"))
def test_a_node_type_has_a_section_with_its_keys_and_an_example(node_type):
    sections = sections_of("node-types.md")
    assert node_type in sections
    text = sections[node_type]
    assert not missing_from(text, keys_of("node" if node_type == "Node" else node_type))
    assert any(node_type in node_types_in(json.loads(example)["root"]) for example in examples_in(text))


@pytest.mark.parametrize("kind, heading", [("action", "Actions"), ("component", "Components")])
def test_every_action_and_component_is_described(kind, heading):
    names = types_of(kind) + [key for name in [kind, *types_of(kind)] for key in keys_of(name)]
    assert not missing_from(sections_of("actions.md")[heading], names)


def test_every_top_level_key_is_described():
    assert not missing_from((ROOT / "docs/scene-format.md").read_text(), keys_of("document"))


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"


def test_the_architecture_names_files_that_exist():
    names = re.findall(r"`(\w+/[\w/]+\.(?:cpp|h))`", (ROOT / "docs/architecture.md").read_text())
    assert len(names) > 20
    assert [name for name in names if not (ROOT / name).exists() and not (ROOT / "core" / name).exists()] == []
