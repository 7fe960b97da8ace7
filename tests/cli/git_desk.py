"""Puts a desk under git, and reads what `compare` says of it."""

import json
import os
import subprocess

GIT_ENV = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{role}_{key}": "test" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")},
}


def git(desk, *words):
    done = subprocess.run(
        ["git", *words], cwd=desk.folder, env={**os.environ, **GIT_ENV}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def commit(desk):
    if not (desk / ".git").exists():
        git(desk, "init", "-q", "-b", "main")
    git(desk, "add", "-A")
    git(desk, "commit", "-q", "--allow-empty", "-m", "step")
    return git(desk, "rev-parse", "HEAD")


def compare(desk, *words, code=0, against="HEAD"):
    """The cases, by name."""
    results = json.loads(desk.run("compare", against, *words, "--json", code=code, env=GIT_ENV).stdout)
    return {case["name"]: case for case in results["cases"]}


def changes(cases):
    """What became of each case that is not unchanged."""
    return {name: case["change"] for name, case in cases.items() if case["change"] != "unchanged"}


def drawn(cases):
    return {name for name, case in cases.items() if case["drawCalls"] is not None}
