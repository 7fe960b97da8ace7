"""These tests cover what is installed: the schema, the completion and the CMake package."""

import json
import re
import shlex
import shutil
import subprocess

import jsonschema
import pytest
from conftest import BINARY, ROOT, sprite
from help_text import choices_of, commands, flags_of


def shell(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def test_every_scene_in_the_repository_fits_the_schema():
    validator = jsonschema.Draft202012Validator(json.loads((ROOT / "docs/scene.schema.json").read_text()))
    documents = {
        path: json.loads(path.read_text()) for folder in ("scenes", "tests") for path in (ROOT / folder).rglob("*.json")
    }
    scenes = {path: document for path, document in documents.items() if "root" in document}
    assert len(scenes) > 135
    assert not {path: error.message for path, scene in scenes.items() for error in validator.iter_errors(scene)}
    assert not validator.is_valid({"size": [8, 8], "root": sprite(blend="ad")})


def test_the_commands_of_the_readme_run_as_written(desk):
    for folder in ("scenes", "golden"):
        shutil.copytree(ROOT / folder, desk / folder)
    lines = re.findall(r"^scripts/run (.*)", (ROOT / "README.md").read_text(), re.MULTILINE)
    assert len(lines) > 3
    for line in lines:
        desk.run(*shlex.split(line, comments=True))


def completions(*words):
    script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _quadshot "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}" """
    return shell("bash", "-c", script, ROOT / "scripts/completion.bash", BINARY, *words).split()


@pytest.mark.parametrize(
    "words, offered",
    [
        ("re", "render record report"),
        ("--v", "--version"),
        ("test --pr", "--prune"),
        ("check --in", "--in-process"),
        ("stats --batching o", "off optimized"),
        ("compare --fail-on d", "draw-calls"),
    ],
)
def test_completion(words, offered):
    assert completions(*words.split()) == offered.split()


def test_completion_offers_every_command_flag_and_value():
    assert completions("") == commands()
    for command in commands():
        assert set(completions(command, "--")) == flags_of(command)
        for flag, values in choices_of(command).items():
            assert completions(command, flag, "") == values


def test_the_installed_package_adds_ctest_tests(desk):
    shell("cmake", "--install", BINARY.parent, "--prefix", desk / "prefix")
    assert re.fullmatch(r"quadshot \d+\.\d+\.\d+\n", shell(desk / "prefix/bin/quadshot", "--version"))
    assert not list((desk / "prefix").rglob("*.a"))
    installed = {path.name for path in (desk / "prefix/share").rglob("*") if path.is_file()}
    assert installed >= {"scene.schema.json", "state.schema.json", "quadshot.1", "quadshot"}
    desk.write(
        "CMakeLists.txt",
        """cmake_minimum_required(VERSION 3.22)
project(game CXX)
find_package(quadshot REQUIRED)
enable_testing()
quadshot_add_tests(NAME pictures PATHS scenes SHARDS 2)
quadshot_add_tests(NAME budgets PATHS scenes BUDGETS ARGS --max-draw-calls 1)
""",
    )
    desk.run("test", desk.scene(sprite("../r.png"), name="scenes/a.json"), "--update")
    shell("cmake", "-S", desk.folder, "-B", desk / "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={desk / 'prefix'}")
    assert "0 tests failed out of 5" in shell("ctest", "--test-dir", desk / "build")
    desk.scene(sprite("../b.png"), name="scenes/a.json")
    with pytest.raises(subprocess.CalledProcessError):
        shell("ctest", "--test-dir", desk / "build", "-R", "pictures")
