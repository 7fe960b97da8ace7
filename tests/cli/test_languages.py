import json

import pytest
from creator_files import SCRIPT, component, fire, node

LONG = "a much longer text"


def label(name, text, *parts, at=(0, 0), size=(30, 12), **fields):
    return node(
        name, component("Label", _string=text, _fontSize=10, _lineHeight=10, **fields), *parts, at=at, size=size
    )


def translate(desk, table, *labels, **config):
    desk.write("de.json", table)
    desk.write("quadshot.json", {"languages": {"de": "de.json"}, **config})
    return fire(desk, *labels)


def texts(desk, scene, language):
    nodes = json.loads(desk.run("tree", scene, "--json", "--language", language).stdout)["nodes"]
    return [each["text"] for each in nodes if "text" in each]


def test_a_key_is_a_scripts_property_or_else_the_text(project):
    labels = label("a", "Buy"), label("b", "x", component(SCRIPT, N_dataID="shop.sell")), label("c", "42")
    scene = translate(project, {"Buy": "Kauf", "shop": {"sell": "Ab"}}, *labels, textKeys={"Fancy": "dataID"})
    assert texts(project, scene, "de") == ["Kauf", "Ab", "42"]
    project.write("de.json", {})
    assert "[missing-translation]" in project.run("stats", scene, "--language", "de").stderr


def test_pseudo_is_two_fifths_longer_and_leaves_markup_whole(project):
    scene = fire(project, label("a", "0123456789"), node("b", component("RichText", N_string="<b>abcde</b>")))
    assert texts(project, scene, "pseudo")[:2] == ["01234567890123", "<b>abcdeab</b>"]


@pytest.mark.parametrize(
    "text, warning, labels",
    [
        (LONG, "text-cut-off", [label("a", "Hi", N_overflow=1, _enableWrapText=False)]),
        (LONG, "text-cut-off", [label("a", "Hi")]),
        (LONG, "text-shrunk", [label("a", "Hi", N_overflow=2, _enableWrapText=False)]),
        ("Hello you", "text-overlap", [label("a", "Hi"), label("b", "Yo", at=(20, 0))]),
        ("\U000f0000", "missing-glyph", [label("a", "Hi")]),
    ],
)
def test_text_that_no_longer_fits_is_named_at_its_node(project, text, warning, labels):
    scene = translate(project, {"Hi": text}, *labels)
    lines = project.run("stats", scene, "--language", "de").stderr.splitlines()
    assert any("/Canvas/a:" in line and f"[{warning}]" in line for line in lines)
    project.write("de.json", {"Hi": "Ho"})
    project.run("stats", scene, "--language", "de", "--strict")


def test_languages_and_sizes_multiply_the_cases(project):
    entry = {"match": "**", "languages": ["saved", "de"], "sizes": [[64, 64], [80, 64]], "budget": {"drawCalls": 1}}
    scene = translate(project, {}, label("a", "Hi"), scenes=[entry])
    names = {
        case["name"].removeprefix(scene) for case in json.loads(project.run("check", scene, "--json").stdout)["cases"]
    }
    assert names == {"@64x64", "@80x64", "@lang=de@64x64", "@lang=de@80x64"}


def test_an_unknown_language_or_a_damaged_table_is_an_error(project):
    scene = translate(project, '{"Hi":\n}', label("a", "Hi"))
    assert 'did you mean "pseudo"' in project.error(scene, "--language", "psuedo")
    assert "de.json:2:1" in project.error(scene, "--language", "de")


@pytest.mark.parametrize(
    "file, module",
    [
        ("de.js", "// It's German.\nmodule.exports = {shop: {buy: 'K\\u00e4uf' + \"e\",},};"),
        ("de.js", "// Its lines end with CR alone.\rmodule.exports = {'shop.buy': 'Käufe'};\r"),
        ("de.ts", "const de: {[key: string]: string} = {/* */ 'shop.buy': `Käufe`} as const\nexport default de"),
        (
            "de.js",
            "if (!window.i18n) { window.i18n = {languages: {}} }\nwindow.i18n.languages['de'] = {'shop.buy': 'Käufe'}",
        ),
        ("de.ts", "const w = window as any;\nexport const all = {shop: {buy: 'Käufe'}};\nw.all = {};\nw.all.de = all;"),
    ],
)
def test_a_table_may_be_a_module(project, file, module):
    project.write("quadshot.json", {"languages": {"de": project.write(file, module)}})
    assert texts(project, fire(project, label("a", "shop.buy")), "de") == ["Käufe"]


@pytest.mark.parametrize(
    "module, error",
    [
        ("module.exports = {a: ", "de.js:1:22: error: the file ends inside the table"),
        ("export default {\n a: name()}", "de.js:2:5: error: expected a text"),
        ("a = {a: 'b'}\nb = {a: 'b'}", "de.js:2:5: error: a second table"),
        ("run()", "has no table"),
    ],
)
def test_a_module_that_is_no_plain_table_is_an_error(project, module, error):
    project.write("quadshot.json", {"languages": {"de": project.write("de.js", module)}})
    assert error in project.error(fire(project, label("a", "a")), "--language", "de")


def test_a_key_that_a_table_has_lost_is_missing(project):
    project.write("en.json", {"Buy": "Buy"})
    labels = label("a", "Buy"), label("b", "shop.sell"), label("c", "1.5")
    scene = translate(project, {"shop": {"name": "Laden"}}, *labels, languages={"de": "de.json", "en": "en.json"})
    said = project.run("stats", scene, "--language", "de").stderr
    assert 'the key "Buy"' in said and 'the key "shop.sell"' in said and 'the key "1.5"' not in said
