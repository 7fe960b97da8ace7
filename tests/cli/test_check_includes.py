import subprocess

import pytest
from conftest import ROOT


@pytest.mark.parametrize(
    "file, header, problem",
    [
        ("core/scene/a.h", '"core/draw/b.h"', None),
        ("core/draw/a.h", '"core/scene/b.h"', "core/draw comes before core/scene"),
        ("core/draw/a.h", '"../scene/b.h"', "by its path from the root"),
        ("core/check/a.cpp", '"gl/executor.h"', "core/check comes before gl"),
        ("cli/backends.cpp", '"gl/backends.h"', None),
        ("cli/render.cpp", '"gl/backends.h"', "may include a back end"),
        ("core/platform/a.cpp", "<unistd.h>", None),
        ("gl/a.cpp", "<unistd.h>", "only core/platform"),
        ("cli/a.cpp", "<sys/wait.h>", "only core/platform"),
        ("core/import/importers.cpp", '"core/import/json/b.h"', None),
        ("core/import/json/a.cpp", '"core/import/json/b.h"', None),
        ("core/import/creator2/a.cpp", '"core/import/creator/b.h"', None),
        ("core/import/creator/a.cpp", '"core/import/creator2/b.h"', "may include an importer"),
        ("core/import/loader.cpp", '"core/import/json/b.h"', "may include an importer"),
        ("core/check/a.cpp", '"core/import/creator/b.h"', "may include an importer"),
        ("core/new/a.cpp", "<vector>", "has no place in the order"),
    ],
)
def test_the_rules_of_including(desk, file, header, problem):
    desk.write(file, f"#include {header}\n")
    done = subprocess.run([ROOT / "scripts/check-includes", desk.folder], capture_output=True, text=True)
    assert done.returncode == (1 if problem else 0)
    assert (problem or "clean") in done.stdout


@pytest.mark.parametrize(
    "line, is_refused",
    [
        ("return std::sin(x);", True),
        ("return 1 + powf(x, 2);", True),
        ("return ::atan2(y, x);", True),
        ("return glm::cos(angles);", True),
        ("return glm::rotate(matrix, angle, axis);", True),
        ("return glm::quat(Vec3(x, y, z));", True),
        ("std::uniform_real_distribution<float> spread;", True),
        ("return math::sin(x) + std::sqrt(x) + std::floor(x);", False),
        ("return glm::quat(w, x, y, z);  // not std::sin(x)", False),
        ('history.log("cos(x)");', False),
    ],
)
def test_what_differs_between_machines_is_refused(desk, line, is_refused):
    desk.write("core/scene/a.cpp", line)
    done = subprocess.run([ROOT / "scripts/check-includes", desk.folder], capture_output=True, text=True)
    assert (done.returncode, "differs between machines" in done.stdout) == (is_refused, is_refused)
