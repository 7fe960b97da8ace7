"""The examples and tables of the manual agree with the program and the schema."""

import json
import re
import shutil

import jsonschema
import pytest
from conftest import ROOT, layer, sprite
from help_text import choices_of, commands, flags_of, help_of

SCENE_PAGES = ["scene-format.md", "node-types.md", "actions.md"]
SCHEMA = json.loads((ROOT / "docs/scene.schema.json").read_text())
DEFINITIONS = SCHEMA["$defs"]
STATE_SCHEMA = json.loads((ROOT / "docs/state.schema.json").read_text())
MAN_PAGE = re.sub(r"\\f[BR]", "", (ROOT / "docs/quadshot.1").read_text()).replace("\\-", "-")


def sections_of(page):
    """Gives each second-level heading, with its text. The text above the first one has the page's title."""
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


def flags_in(text):
    return set(re.findall(r"--[a-z][a-z-]*", text))


def found_in_source(pattern, *globs):
    return {name for glob in globs for file in ROOT.glob(glob) for name in re.findall(pattern, file.read_text())}


def keys_read_in(*globs):
    return found_in_source(r'\.(?:read|find|need|list|integer|flag)\(\s*"(\w+)"', *globs)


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


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in (ROOT / "docs").glob("*.md") if f"](docs/{page.name}) |" not in readme] == []


def test_the_command_line_page_gives_each_command_its_flags():
    sections = sections_of("cli.md")
    assert re.findall(r"^\| `([a-z]+)", sections["Commands"], re.MULTILINE) == commands()
    own = {command: set() for command in commands()}
    owners = []
    for names, flags in re.findall(r"^\| ([^|]*)\| (`-.*?) \| ", sections["Flags of each command"], re.MULTILINE):
        owners = re.findall(r"\w+", names) or owners
        for command in owners:
            own[command] |= flags_in(flags)
    shared = flags_in(sections["Flags for running a scene"])
    assert shared <= flags_of("render")
    assert own == {command: flags_of(command) - shared - {"--help"} for command in commands()}


def test_the_man_page_gives_each_command_its_flags():
    parts = re.split(r"^\.SH (.*)\n", MAN_PAGE, flags=re.MULTILINE)
    sections = dict(zip(parts[1::2], parts[2::2], strict=True))
    usages = dict(re.findall(r"^\.TP\n(?:\.B )?(\w+)(.*)", sections["COMMANDS"], re.MULTILINE))
    assert list(usages) == commands()
    shared = flags_in(sections["FLAGS FOR RUNNING A SCENE"])
    assert shared <= flags_of("render")
    for command, usage in usages.items():
        own = flags_in(usage).union(
            *(flags_in(text) for heading, text in sections.items() if command.upper() in re.findall(r"\w+", heading))
        )
        assert own == flags_of(command) - shared - {"--help"}, command


def test_every_value_of_a_flag_is_described():
    choices = {f"{flag} {'|'.join(values)}" for command in commands() for flag, values in choices_of(command).items()}
    assert len(choices) > 5
    for text in (MAN_PAGE, (ROOT / "docs/cli.md").read_text().replace("\\|", "|")):
        assert [choice for choice in choices if choice not in text] == []


def test_every_kind_of_scene_file_is_described():
    extensions = found_in_source(r'"(\.[a-z]+)"', "core/import/*/*_importer.cpp") - {".meta"}
    assert len(extensions) > 5
    for text in (help_of("render"), MAN_PAGE, sections_of("cli.md")["Commands"]):
        assert not extensions - set(re.findall(r"\.[a-z]+", text))


def test_every_key_of_the_settings_file_is_described():
    keys = keys_read_in("core/import/config.cpp", "core/import/settings.cpp") - {*keys_of("golden"), "breaks"}
    assert len(keys) > 30
    assert not missing_from(sections_of("cli.md")["quadshot.json"], keys)


def test_the_state_schema_and_its_page_have_the_keys_that_are_read():
    # A unit test does the same for the properties.
    step_keys = keys_read_in("core/import/state/steps.cpp", "core/import/state/properties.cpp")
    top_keys = keys_read_in("core/import/state/state_importer.cpp", "core/import/state/live_keys.cpp")
    assert len(step_keys) > 15 and step_keys <= set(STATE_SCHEMA["$defs"]["step"]["properties"])
    assert set(STATE_SCHEMA["properties"]) - top_keys == {"$schema", "version", "dynamicAtlas", "budget", "golden"}
    assert not missing_from(
        sections_of("states.md")["The file"], {*step_keys, *STATE_SCHEMA["properties"]} - {"$schema"}
    )


def test_the_keys_of_budgets_and_goldens_are_described():
    assert not missing_from(sections_of("cli.md")["Statistics"], set(keys_of("budget")) - {"frames"})
    assert not missing_from(sections_of("draw-calls.md")["What ends a batch"], keys_of("breaks"))
    assert not missing_from(sections_of("ci.md")["Goldens"], keys_of("golden"))


def test_every_key_of_the_list_of_nodes_is_described(desk):
    listing = json.loads(desk.run("tree", ROOT / "scenes/shop/assets/row.prefab", "--json").stdout)
    assert not missing_from(sections_of("cli.md")["The list of nodes"], set(listing).union(*listing["nodes"]))


UNKNOWN = "?" * 20
LABEL = {"type": "CreatorLabel", "text": "a"}


@pytest.mark.parametrize(
    "place, keys",
    [
        ("document/properties/engine", {"engine": UNKNOWN}),
        ("texture/properties/pixelFormat", {"textures": {"r.png": {"pixelFormat": UNKNOWN}}}),
        ("filter", {"root": sprite(filter=UNKNOWN)}),
        ("blend/anyOf/0", {"root": layer(blend=UNKNOWN)}),
        ("blend/anyOf/1/items", {"root": layer(blend=[UNKNOWN, "ONE"])}),
        ("fill/properties/type", {"root": sprite(fill={"type": UNKNOWN})}),
        ("shape/properties/type", {"root": {"type": "DrawNode", "shapes": [{"type": UNKNOWN}]}}),
        ("component/properties/type", {"root": {"components": [{"type": UNKNOWN}]}}),
        ("Camera/properties/projection", {"root": {"type": "Camera", "projection": UNKNOWN}}),
        (
            "CreatorParticles/properties/positionType",
            {"root": {"type": "CreatorParticles", "image": "r.png", "positionType": UNKNOWN}},
        ),
        *[
            (f"CreatorLabel/properties/{key}", {"root": {**LABEL, key: UNKNOWN}})
            for key in ("align", "verticalAlign", "overflow", "cacheMode")
        ],
    ],
)
def test_the_schema_has_the_values_that_are_read(desk, place, keys):
    schema = DEFINITIONS
    for step in place.split("/"):
        schema = schema[int(step) if step.isdigit() else step]
    expected = re.search("expected one of (.*)", desk.error(desk.scene(**keys)))
    assert set(expected[1].split(", ")) == set(schema["enum"])
