"""These tests cover where `compare` gets the earlier version from: git in its many shapes, or another folder."""

import hashlib
import os
import shutil

import pytest
from conftest import BINARY, Desk, sprite
from git_desk import GIT_ENV, changes, commit, compare, drawn, git

SCENE = "game/scene.json"


def desk_at(folder):
    there = Desk.__new__(Desk)
    there.folder = folder
    return there


@pytest.fixture
def repo(tmp_path):
    (tmp_path / "repo").mkdir()
    desk = Desk(tmp_path / "repo")
    desk.scene(sprite("../r.png"), name=SCENE)
    commit(desk)
    return desk


def repaint(desk, name="r.png"):
    shutil.copy(desk / "g.png", desk / name)


def contents(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()}


def refusal(desk, *words, code=2, env=None):
    done = desk.run("compare", *words, code=code, env={**GIT_ENV, **(env or {})})
    return done.stdout + done.stderr


def test_nothing_is_written_even_if_the_index_is_out_of_date(repo):
    os.utime(repo / "r.png", (1, 1))
    assert drawn(compare(repo)) == set()
    repaint(repo)
    os.utime(repo / SCENE, (1, 1))
    before = contents(repo.folder)
    assert changes(compare(repo)) == {SCENE: "changed"}
    assert contents(repo.folder) == before


@pytest.mark.parametrize("mark", ["--assume-unchanged", "--skip-worktree"])
def test_a_file_that_git_is_told_to_overlook(repo, mark):
    git(repo, "update-index", mark, "r.png")
    repaint(repo)
    assert changes(compare(repo)) == {SCENE: "changed"}


def test_from_a_sub_folder_from_outside_and_in_a_worktree(repo):
    git(repo, "worktree", "add", "-q", "../second")
    second = desk_at(repo / "../second")
    repaint(second)
    assert changes(compare(desk_at(second / "game"), against="main")) == {"scene.json": "changed"}
    assert changes(compare(desk_at(repo.folder.parent), "second/game", against="main")) == {
        "second/" + SCENE: "changed"
    }
    assert changes(compare(repo, against="second")) == {}


def test_odd_names_and_a_file_that_became_a_folder(repo):
    name = 'a "b"\n\u00e9.png'
    shutil.copy(repo / "r.png", repo / name)
    repo.scene(sprite(name), name="odd.json")
    commit(repo)
    os.utime(repo / name, (1, 1))
    assert drawn(compare(repo)) == set()
    repaint(repo, name)
    (repo / "b.png").unlink()
    repo.write("b.png/new.json", {"size": [8, 8], "root": {}})
    shutil.rmtree(repo / "game")
    assert changes(compare(repo)) == {"odd.json": "changed", "b.png/new.json": "added", SCENE: "removed"}


def leave_main_behind(repo):
    git(repo, "branch", "topic")
    repaint(repo)
    commit(repo)
    git(repo, "checkout", "-q", "topic")
    commit(repo)


def test_what_the_other_branch_did_since_is_left_out(repo):
    leave_main_behind(repo)
    assert changes(compare(repo, against="main..")) == {SCENE: "changed"}
    for name in "main", "main...", "main...HEAD":
        assert changes(compare(repo, against=name)) == {}


def test_a_shallow_clone_uses_the_tip_and_says_so(repo):
    leave_main_behind(repo)
    git(repo, "clone", "-q", "--depth=1", "--no-single-branch", f"file://{repo.folder}", "../clone")
    done = desk_at(repo / "../clone").run("compare", "origin/main", "--strict", env=GIT_ENV)
    assert "1 changed" in done.stdout and "this shallow clone cannot tell where HEAD left" in done.stderr
    assert "shallow" not in repo.run("compare", "main", env=GIT_ENV).stderr


@pytest.mark.parametrize("name", ["main", "master", "trunk"])
def test_the_default_branch_may_have_any_name(repo, name):
    git(repo, "branch", "-M", name)
    git(repo, "clone", "-q", ".", "../clone")
    for desk, found in (repo, name), (desk_at(repo / "../clone"), f"origin/{name}"):
        git(desk, "checkout", "-q", "-b", "topic")
        repaint(desk)
        commit(desk)
        assert f"compared with {found}: 1 changed" in desk.run("compare", env=GIT_ENV).stdout


def test_a_default_branch_is_not_guessed(repo):
    git(repo, "branch", "topic")
    git(repo, "clone", "-q", "--single-branch", "--branch=topic", ".", "../clone")
    git(repo, "branch", "master")
    for desk in repo, desk_at(repo / "../clone"):
        assert "cannot tell which branch is the default one" in refusal(desk)


def test_as_a_hook_in_a_worktree_with_a_submodule(repo):
    (repo / "art").mkdir()
    commit(Desk(repo / "art"))
    commit(repo)
    git(repo, "worktree", "add", "-q", "../second")
    second = desk_at(repo / "../second")
    git(second, "clone", "-q", repo / "art", "art")
    hook = repo / ".git/hooks/pre-commit"
    hook.write_text(f'#!/bin/sh\ncd game && "{BINARY}" compare HEAD --asset-root .. > "{repo.folder}/../said"\n')
    hook.chmod(0o755)
    for desk in repo, second:
        repaint(desk)
        git(desk, "commit", "-qam", "step")
        assert "1 changed" in (repo / "../said").read_text()


def test_a_file_that_a_filter_stores_in_another_form(repo):
    git(repo, "config", "filter.packed.clean", "gzip -n")
    git(repo, "config", "filter.packed.smudge", "gzip -d")
    repo.write(".gitattributes", "*.json filter=packed\n")
    git(repo, "add", "--renormalize", ".")
    commit(repo)
    assert changes(compare(repo)) == {}
    repo.scene(sprite("../r.png"), sprite("../g.png"), name=SCENE)
    assert "draw calls rose from 1 to 2" in str(compare(repo, code=1))
    git(repo, "config", "filter.packed.smudge", "false")
    done = repo.run("compare", "HEAD", code=3, env=GIT_ENV)
    assert "filter failed" in done.stdout + done.stderr


def test_a_submodule_that_lacks_its_commit_matters_only_where_it_is_used(repo):
    (repo / "art").mkdir()
    art = Desk(repo / "art")
    commit(art)
    repo.scene(sprite("../art/r.png"), name="uses/scene.json")
    commit(repo)
    shutil.rmtree(art / ".git")
    repaint(art)
    commit(art)
    assert changes(compare(repo, "game")) == {}
    assert "lacks the commit" in str(compare(repo, "uses", code=2))
    assert "lacks the commit" in refusal(repo, "HEAD")


@pytest.mark.parametrize("missing", ["origin/main", "main", "HEAD~1", "origin/main..."])
def test_in_a_shallow_clone_the_message_has_the_command_that_helps(repo, missing):
    git(repo, "checkout", "-q", "-b", "topic")
    repaint(repo)
    commit(repo)
    git(repo, "clone", "-q", "--depth=1", f"file://{repo.folder}", "../clone")
    clone = desk_at(repo / "../clone")
    program, *words = refusal(clone, missing).split("`")[1].split()
    assert program == "git"
    git(clone, *words)
    assert changes(compare(clone, against=missing)) == {SCENE: "changed"}


def test_what_is_no_revision(repo, tmp_path):
    assert 'did you mean "main"' in refusal(repo, "mian")
    assert "name one revision" in refusal(repo, "main..HEAD")
    assert "no revision" in refusal(repo, "--", "--output=x")
    assert "the name is empty" in refusal(repo, "")
    assert "outside the repository" in refusal(repo, "HEAD", "game", tmp_path)
    assert "no git repository" in refusal(
        desk_at(tmp_path), "HEAD", env={"GIT_CEILING_DIRECTORIES": str(tmp_path.parent)}
    )
    assert "cannot run git" in refusal(repo, "HEAD", code=3, env={"PATH": str(tmp_path)})


def test_git_lfs(repo):
    red = (repo / "r.png").read_bytes()
    digest = hashlib.sha256(red).hexdigest()
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize {len(red)}\n"
    repo.write("r.png", pointer)
    commit(repo)
    repo.scene(sprite("../r.png", at=(1, 1)), name=SCENE)
    assert "r.png: error: the file is only a Git LFS pointer; run `git lfs pull`" in refusal(repo, "HEAD")
    repaint(repo)
    assert "run `git lfs fetch origin HEAD`" in refusal(repo, "HEAD")
    repo.write(f".git/lfs/objects/{digest[:2]}/{digest[2:4]}/{digest}", red)
    assert compare(repo)[SCENE]["drawCallsBefore"] == 1


def test_an_ignored_file_is_the_same_in_both_versions_and_says_so(repo):
    repo.write(".gitignore", "made/\n")
    repo.write("made/a.png", (repo / "r.png").read_bytes())
    repo.scene(sprite("../made/a.png"), name=SCENE)
    commit(repo)
    case = compare(repo)[SCENE]
    assert case["change"] == "unchanged"
    assert [(each["name"], each["file"]) for each in case["warnings"]] == [("not-compared", "made/a.png")]


def test_art_in_a_submodule(repo):
    (repo / "art").mkdir()
    art = Desk(repo / "art")
    commit(art)
    repo.scene(sprite("../art/r.png"), name=SCENE)
    commit(repo)
    assert drawn(compare(repo)) == set()
    repaint(art)
    assert changes(compare(repo)) == {SCENE: "changed"}
    commit(art)
    commit(repo)
    assert changes(compare(repo)) == {}
    assert changes(compare(repo, against="HEAD~1")) == {SCENE: "changed"}


def test_another_folder(repo, tmp_path):
    shutil.rmtree(repo / ".git")
    repo.scene(sprite("../b.png"), name="game/still.json")
    shutil.copytree(repo.folder, tmp_path / "old")
    repaint(repo)
    for where, against, paths, name in (
        (repo.folder, "../old", [], SCENE),
        (repo.folder, "../old", ["game"], SCENE),
        (repo / "game", "../../old", [], "scene.json"),
        (repo / "game", "../../old/game", [], "scene.json"),
        (tmp_path, "old", ["repo"], "repo/" + SCENE),
        (tmp_path, "old/game", ["repo/game"], "repo/" + SCENE),
    ):
        cases = compare(desk_at(where), *paths, against=against)
        assert changes(cases) == {name: "changed"} and drawn(cases) == {name}
    (tmp_path / "old").rename(repo / "old")
    assert changes(compare(repo, against="old")) == {SCENE: "changed"}
    assert "compared with itself" in refusal(repo, ".")
    assert "no name in common" in refusal(repo, "game")
