"""The commands, flags and values that the program's own help lists."""

import re
import subprocess
from functools import cache

from conftest import BINARY


@cache
def help_of(*command):
    return subprocess.run([BINARY, *command, "--help"], check=True, capture_output=True, text=True, timeout=300).stdout


def commands():
    names = re.findall(r"^  ([a-z]+) ", help_of().split("Subcommands:")[1], re.MULTILINE)
    assert len(names) > 10
    return names


def flags_of(command):
    return set(re.findall(r"^  (?:-\w,)?(--[a-z-]+)", help_of(command), re.MULTILINE))


def choices_of(command):
    """The values of each flag that takes one of a few words."""
    rows = re.findall(r"^  (--[a-z-]+) ([^\sA-Z]+\|\S+)", help_of(command), re.MULTILINE)
    return {flag: values.split("|") for flag, values in rows}
