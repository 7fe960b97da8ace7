"""Times processes in turn, and prints the results as tables."""

from __future__ import annotations

import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

Argument = str | Path
Row = dict[str, str | float]


class Cost(NamedTuple):
    milliseconds: float
    peak_megabytes: float = 0.0  # This is the peak of the largest process.
    exit_code: float = 0


Measure = Callable[[], Cost]
Job = Callable[[Path], Cost]  # A job takes the path of the binary.


def output(*command: Argument) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def process(*arguments: Argument, codes: Sequence[int] = (0,), folder: Path | None = None) -> Job:
    def run(binary: Path) -> Cost:
        start = time.perf_counter()
        child = subprocess.Popen([binary, *arguments], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        code = os.waitstatus_to_exitcode(status)
        if code not in codes:
            raise SystemExit(f"failed: {binary} {' '.join(map(str, arguments))}")
        return Cost((time.perf_counter() - start) * 1000, usage.ru_maxrss / 1024, code)

    return run


def medians(rounds: int, measures: Sequence[Measure]) -> list[Cost]:
    """The measures take turns, so that a machine whose speed drifts treats them alike."""
    samples = [[measure() for measure in measures] for _ in range(rounds)]
    return [Cost(*(statistics.median(column) for column in zip(*series))) for series in zip(*samples)]


def table(title: str, rows: Iterable[Row]) -> None:
    for index, row in enumerate(rows):
        if index == 0:
            print(f"\n## {title}\n")
            print("|", " | ".join(row), "|\n|" + " --- |" * len(row))
        cells = (
            cell if isinstance(cell, str) else f"{cell:.{0 if cell >= 100 else 1 if cell >= 3 else 2}f}"
            for cell in row.values()
        )
        print("|", " | ".join(cells), "|", flush=True)
