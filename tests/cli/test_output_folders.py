"""No command loses a file of the user's, or mixes results of different settings."""
import shlex
import shutil

import pytest
from conftest import Program
from printing import pulled_bricks, raster_box
from test_docs import desk  # noqa: F401 - a fixture

SETTING = "--layer-height 0.2mm --nozzle 0.4mm --speed"
SWEEP = "sweep abs-mg94 --levels layer_height=0.2mm --levels nozzle=0.4mm --levels speed="
LOADS = "cases/examples/loads --build-direction z"
COMMANDS = [
    "run cases/examples/synthetic.toml -o out",
    "run cases/examples/synthetic.toml cases/examples/batch.toml -o out",
    "suggest model.json -o out/plan.csv",
    "sensor logs --filtered -o out",
    "tensile specimen_1.csv --area 10mm2 -o out",
    "join prints.csv --logs logs --tests tensile --width 5mm --thickness 2mm -o out/coupons.csv",
    "calibrate --material pla --nozzle 0.4mm --sweep sweeps/a.csv -o out",
    "audit coupons.csv --material abs -o out",
    "fit coupons.csv --material abs -o out/model.json",
    "study coupons.csv --material abs --regressor none -o out",
    "predict model.json settings.csv -o out/predicted.csv",
    "explain model.json settings.csv -o out",
    "allowable strengths.csv -o out/allowable.csv",
    "fit-envelope points.csv -o out",
    f"envelope model.json {SETTING} 40mm/s -o out",
    "laminate card.toml --raster 45/-45 -o out",
    "export card.toml --to abaqus -o out/material.inp",
    "check card.toml job.dat -o out/checked.vtu --picture out/part.svg",
    "orient card.toml job.dat -o out/ranking.csv",
    f"optimize abs-mg94 {LOADS} -o out",
    f"{SWEEP}30mm/s,40mm/s -o out",
    "gcode part.gcode --model model.json --log print.csv -o out",
    "part model.json part.gcode part.inp -o out",
]


@pytest.fixture
def beadwise(desk, tmp_path):  # noqa: F811
    return Program(shutil.copytree(desk, tmp_path / "desk", symlinks=True))


def outputs(folder):
    return sorted(path for path in folder.rglob("[!.]*") if path.is_file())


def test_every_command_that_writes_is_listed(beadwise):
    listed = {command.split()[0] for command in COMMANDS}
    names = {line.split()[0] for line in beadwise("--help").splitlines() if line.startswith("  ") and line[2] != " "}
    assert {name for name in names - listed if name[0].isalpha()} - {"beadwise"} == {"materials", "monitor"}


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.split()[0])
def test_foreign_and_edited_files_are_kept(beadwise, command):
    out, words = beadwise.folder / "out", shlex.split(command)
    beadwise(*words)
    results = {path: path.read_bytes() for path in outputs(out)}
    assert results and ".bak" not in beadwise(*words) and outputs(out) == list(results)

    shutil.rmtree(out)
    foreign = {path: f"foreign {path}".encode() for path in results}
    edited = {path: content + f"edited {path}".encode() for path, content in results.items()}
    for planted in (foreign, edited):
        for path, content in planted.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        assert ".bak" in beadwise(*words)
    assert {*foreign.values(), *edited.values()} <= {path.read_bytes() for path in outputs(out)}
    assert {path: path.read_bytes() for path in results} == results


def test_a_result_displaces_an_earlier_one_as_a_whole(beadwise):
    out = beadwise.folder / "out"
    beadwise(*f"envelope abs-mg94 {SETTING} 40mm/s -o out".split())
    beadwise.write("out/notes.txt", "mine")
    beadwise.write("out/card_mean.toml", "edited")
    assert "Removed" in beadwise(*f"optimize abs-mg94 {LOADS} -o out".split())
    kept = {"notes.txt", "card_mean.toml.1.bak"}
    assert {path.name for path in outputs(out)} == kept | {"card.toml", "trade_off.csv", "trade_off.svg"}
    beadwise("envelope", "card.toml", "-o", "out")
    names = {path.name for path in outputs(out)}
    assert kept <= names and not names & {"trade_off.csv", "envelope_mean.vtp"}


def test_a_deck_supersedes_the_last_one_unless_it_builds_on_it(beadwise):
    envelope = '[envelope]\nsource = "card.toml"\n'
    beadwise("run", beadwise.write("a.toml", envelope + '[check]\nstresses = "job.dat"\n'), "-o", "out")
    beadwise("run", beadwise.write("b.toml", envelope), "-o", "out")
    assert not (beadwise.folder / "out/check.vtu").exists()
    beadwise("run", beadwise.write("c.toml", '[check]\ncard = "out/card.toml"\nstresses = "job.dat"\n'), "-o", "out")
    assert (beadwise.folder / "out/envelope.vtp").exists()


def test_a_sweep_removes_only_its_own_unchanged_folders(beadwise):
    out = beadwise.folder / "out"
    (mine := out / "cases-0123456789abcdef").mkdir(parents=True)
    (mine / "notes.txt").write_text("mine")
    beadwise(*f"{SWEEP}30mm/s -o out".split())
    beadwise(*f"{SWEEP}40mm/s -o out".split())
    assert len(list(out.glob("cases-*"))) == 2
    next(out.rglob("1.vtp")).write_text("edited")
    assert ".bak" in beadwise(*f"{SWEEP}50mm/s -o out".split())
    assert {b"mine", b"edited"} <= {path.read_bytes() for path in outputs(out)}


def test_part_never_replaces_a_file_that_its_deck_includes(beadwise):
    mesh = pulled_bricks((12, 8, 1.6), (3, 2, 1))
    files = beadwise.write("p.gcode", raster_box((12, 8, 1.6), [0])), beadwise.write("p.inp", "*INCLUDE,INPUT=part.inp")
    beadwise.write("part.inp", mesh)
    assert "would replace an input" in beadwise("part", "abs-mg94", *files, "-o", ".", status=2)
    assert (beadwise.folder / "part.inp").read_text() == mesh
