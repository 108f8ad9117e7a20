"""Fixtures of the tests that drive the program from outside."""
import json
import locale
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


class Program:
    """Runs beadwise in a scratch folder."""

    path = Path(os.environ.get("BEADWISE_PROGRAM", ROOT / "build/beadwise")).resolve()

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *words, status=0, threads=None):
        env = os.environ | ({"OMP_NUM_THREADS": str(threads)} if threads else {})
        done = subprocess.run(
            [self.path, *map(str, words)], cwd=self.folder, capture_output=True, encoding="utf-8", env=env
        )
        assert done.returncode in ((0, 1) if status is None else (status,)), done.stdout + done.stderr
        return done.stdout + done.stderr

    def json(self, *words, status=0):
        return json.loads(self(*words, "--json", status=status))

    def part(self, gcode, deck, *words, status=0):
        """The report of `part` on these texts, or its message if it is to fail."""
        files = self.write("p.gcode", gcode), self.write("p.inp", deck)
        return (self if status == 2 else self.json)("part", "abs-mg94", *files, "-o", "out", *words, status=status)

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return name


@pytest.fixture(autouse=True)
def utf8_locale():
    """Importing VTK sets the locale to C, in which Python reads text as ASCII."""
    locale.setlocale(locale.LC_CTYPE, "C.UTF-8")


@pytest.fixture
def beadwise(tmp_path):
    return Program(tmp_path)


@pytest.fixture(scope="session")
def examples():
    return ROOT / "cases/examples"


@pytest.fixture(scope="session")
def data():
    """Other people's measurements, which are not part of the project: see docs/validation.md."""
    folder = Path(os.environ.get("BEADWISE_DATA", ROOT.parent / "shared/data")).resolve()
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no measured data; set BEADWISE_DATA to its folder")
    return folder


@pytest.fixture(scope="session")
def synthetic_model(tmp_path_factory, examples):
    program = Program(tmp_path_factory.mktemp("model"))
    program("fit", examples / "synthetic_coupons.csv", "--material", "abs", "-o", "model.json")
    return program.folder / "model.json"


@pytest.fixture
def ccx(tmp_path):
    """Solves NAME.inp with CalculiX, which reports many faults only as warnings."""

    def solve(name):
        done = subprocess.run(["ccx", "-i", name], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0 and "WARNING" not in done.stdout and "ERROR" not in done.stdout, done.stdout

    return solve
