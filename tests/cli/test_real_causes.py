"""Reports name the real cause, and commands keep to the files that are theirs."""

import pytest
from conftest import sprite
from creator_files import component, fire, node, picture_of
from git_desk import GIT_ENV, commit


def test_a_label_with_a_new_text_is_no_added_draw(project):
    def write(word, *more):
        fire(project, *(node(f"line{i}", component("Label", _string=f"{word} {i}")) for i in range(12)), *more)

    write("old")
    project.run("check", "assets/main.fire", "--baseline", "baseline.json", "--update")
    commit(project)
    write("new", node("buy", picture_of()))
    for command in ["check", "assets/main.fire", "--baseline", "baseline.json"], ["compare", "HEAD"]:
        lines = project.run(*command, code=1, env=GIT_ENV).stdout.splitlines()
        assert [line.split()[-1] for line in lines if line.strip().startswith("+")] == ["/Canvas/buy"]


@pytest.mark.parametrize("count", [10, 12])
def test_annotations_stay_within_what_github_shows(desk, count):
    for i in range(count):
        desk.scene(sprite("r.png"), sprite("g.png"), name=f"{i}.json")
    lines = desk.run("check", ".", "--max-draw-calls", 1, "--github", code=1).stdout.splitlines()
    errors = [line for line in lines if line.startswith("::error")]
    assert len(errors) == 10 and ("and 3 more errors, of 12 in all" in errors[-1]) == (count == 12)


@pytest.mark.parametrize("flag", ["--markdown", "--html", "--junit", "--results"])
def test_a_run_that_fails_removes_only_its_own_report(desk, flag):
    desk.write("NOTES.md", "## quadshot is what we use\n")
    desk.run("check", "nope.json", flag, "NOTES.md", code=2)
    desk.run("check", desk.scene(sprite()), "--max-draw-calls", 1, flag, "report")
    desk.run("check", "nope.json", flag, "report", code=2)
    assert (desk / "NOTES.md").exists() and not (desk / "report").exists()


def test_a_search_passes_over_node_modules_and_what_git_ignores(desk):
    def check(path, code=0):
        return desk.run("check", path, "--max-draw-calls", 1, code=code, env=GIT_ENV).stdout

    desk.scene(sprite())
    desk.write("server/node_modules/broken.json", "{")
    check(".")
    desk.write(".gitignore", "out/\n*.tmp.json\n")
    commit(desk)
    desk.write("server/a.tmp.json", "{")
    desk.write("out/deep/broken.json", "{")
    check(".")
    assert "broken.json" in check("out", code=2) and "broken.json" in check("out/deep", code=2)
    desk.write("server/new.json", "{")
    check(".", code=2)


def test_goldens_that_differ_only_in_case_are_kept_apart(project):
    scene = fire(project, *(node(name, picture_of(), _active=False) for name in ("Panel", "panel")))
    project.run("test", scene, "--hidden", "--update")
    assert len({file.name.lower() for file in (project / "golden").rglob("*.png")}) == 3
    for file in list((project / "golden").rglob("*%50*")):
        file.rename(file.with_name(file.name.replace("%50", "P")))
    project.run("test", scene, "--hidden")


def test_scenes_that_differ_only_in_case_cannot_have_goldens(desk):
    scenes = [desk.scene(sprite(), name=name) for name in ("Shop.json", "shop.json")]
    assert "differ only in case" in desk.run("test", *scenes, "--update", code=2).stdout
