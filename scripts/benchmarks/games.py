"""Times each command on real games, through the build for Linux and the npm package."""

from __future__ import annotations

import json
import shutil
import subprocess
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .measure import Argument, Job, Row, medians, process

# A real game may have a screen that fails a check or does not open.
FINISHED = (0, 1, 2)
NO_BUDGET = ["--max-draw-calls", "1000000"]


class Programs(NamedTuple):
    build: Path
    other_build: Path | None
    package: Path | None
    other_package: Path | None


def most_expensive_screen(build: Path, game: Path) -> tuple[Path, int]:
    """Gives its file, and the number of screens."""
    done = subprocess.run([build, "check", game, *NO_BUDGET, "--json"], capture_output=True, text=True, check=False)
    if not done.stdout:
        raise SystemExit(done.stderr)
    cases = json.loads(done.stdout)["cases"]
    return Path(max(cases, key=lambda case: case.get("drawCalls") or 0)["file"]).resolve(), len(cases)


def earlier_version(game: Path, screen: Path, folder: Path) -> Path:
    """Makes a copy of the game that lacks one screen, so that `compare` has something to draw."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(game, folder, symlinks=True, ignore=shutil.ignore_patterns(".git", "library", "temp", "build"))
    (folder / screen.relative_to(game)).unlink()
    return folder


def jobs_on(game: Path, screen: Path, scratch: Path) -> dict[str, Job]:
    def on_game(*words: Argument) -> Job:
        return process(*words, codes=FINISHED, folder=game)

    def with_stored(command: str, flag: str, *flags: str) -> Job:
        """Each program has goldens and a baseline of its own."""
        return lambda program: on_game(command, ".", flag, scratch / f"{command}{game.name}{hash(program)}", *flags)(
            program
        )

    page, picture = scratch / "page.html", scratch / "picture.png"
    return {
        "gallery": on_game("gallery", ".", "--html", page),
        "check": on_game("check", ".", *NO_BUDGET),
        "check --baseline --update": with_stored("check", "--baseline", "--update"),
        "check --baseline": with_stored("check", "--baseline"),
        "test --update": with_stored("test", "--golden", "--update"),
        "test": with_stored("test", "--golden"),
        "compare": on_game("compare", earlier_version(game, screen, scratch / "earlier"), "."),
        "fix --dry-run": on_game("fix", ".", "--dry-run"),
        "explain --html": on_game("explain", screen, "--html", page),
        "render": on_game("render", screen, "-o", picture),
        "render --backend cpu": on_game("render", screen, "-o", picture, "--backend", "cpu"),
        "stats": on_game("stats", screen),
        "convert": on_game("convert", screen, "-o", scratch / "scene.json"),
    }


def measure_pair(job: Job, rounds: int, own: Path | None, other: Path | None, name: str) -> Row:
    if not own:
        return {}
    costs = medians(rounds, [partial(job, program) for program in (own, other) if program])
    row: Row = {f"{name}, ms": costs[0].milliseconds, f"{name}, MB": costs[0].peak_megabytes}
    if other:
        # An older version that refuses the command has done no work to compare with.
        is_refused = costs[1].exit_code > max(costs[0].exit_code, 1)
        row[f"other {name} / this"] = "" if is_refused else costs[1].milliseconds / costs[0].milliseconds
    return row


def real_games(scratch: Path, games: Path | None, programs: Programs, rounds: int, only: list[str]) -> Iterable[Row]:
    """Each folder in `games` is a project. Nothing is written there."""
    for game in sorted(path.resolve() for path in games.iterdir() if path.is_dir()) if games else []:
        screen, screens = most_expensive_screen(programs.build, game)
        for command, job in jobs_on(game, screen, scratch).items():
            if only and command.split()[0] not in only:
                continue
            yield {
                "game": f"{game.name} ({screens} screens)",
                "command": f"`{command}`",
                **measure_pair(job, rounds, programs.build, programs.other_build, "build"),
                **measure_pair(job, rounds, programs.package, programs.other_package, "package"),
            }
