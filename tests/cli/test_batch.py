"""Sweeps, batches of decks, and `optimize`. All loads and coupons here are synthetic."""
import fcntl
import hashlib
import json
import os
import resource
import signal
import subprocess
import time
import tomllib
import xml.etree.ElementTree as xml

import numpy as np
import pandas as pd
import pytest

LOADS = {
    "pull": "sxx,syy,sxy\n10,0,0\n",
    "skew": "sxx,syy,sxy\n6,2,4\n-8,3,1\n",
    "both": "sxx,syy,sxy\n5,5,0\n0,0,6\n",
    "solid": "sxx,syy,szz,sxy,syz,sxz\n3,-9,1,2,0.3,0.1\n",
}
SWEEP = """[sweep]
models = "abs-mg94"
samples = 1500
stresses = ["pull.csv", "skew.csv"]
build_direction = "z"
levels = { layer_height = "0.1mm..0.3mm", nozzle = "0.4 mm", speed = "20mm/s..60mm/s", angle = ["0°", "30°"] }
"""


@pytest.fixture
def deck(beadwise):
    for name, text in LOADS.items():
        beadwise.write(name + ".csv", text)
    return beadwise.write("deck.toml", SWEEP)


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): hashlib.sha1(path.read_bytes()).hexdigest() for path in files}


def test_a_case_equals_envelope_and_check(beadwise, deck, tmp_path):
    words = (
        "--levels layer_height=0.1mm..0.3mm:3 --levels nozzle=0.4mm --levels speed=40mm/s --levels angle=0deg,-30deg"
    )
    words += " --criterion ssic --criterion hashin --stresses pull.csv --stresses skew.csv --build-direction z"
    beadwise("sweep", "abs-mg94", *words.split(), "-o", "out")
    cases = pd.read_csv(tmp_path / "out/cases.csv")
    assert len(cases) == 24 and cases.error.isna().all()
    case = cases.set_index(["layer_height [mm]", "angle [°]", "criterion", "load_case"]).loc[
        0.2, -30, "hashin", "skew.csv"
    ]
    beadwise(*"envelope abs-mg94 --layer-height 0.2mm --nozzle 0.4mm --speed 40mm/s -o one".split())
    checked = beadwise.json(
        *"check one/card.toml skew.csv --criterion hashin --build-direction z --raster=-30 -o c.csv".split()
    )
    assert case.reserve_factor == pytest.approx(checked["reserve_factor"], rel=1e-5)
    steps = xml.parse(tmp_path / "out/envelopes.pvd").findall(".//DataSet")
    assert len(steps) == 12 and all((tmp_path / "out" / step.get("file")).exists() for step in steps)


def test_a_hypercube_has_one_sample_in_each_slice(beadwise, deck, tmp_path):
    beadwise("run", deck, "--set", "sweep.samples=40", "-o", "out")
    cases = pd.read_csv(tmp_path / "out/sweep/cases.csv").query("load_case == 'pull.csv'")[:40]
    slices = ((cases[["layer_height [mm]", "speed [mm/s]"]] - [0.1, 20]) / [0.005, 1]).astype(int)
    assert (np.sort(slices, axis=0).T == np.arange(40)).all() and abs(slices.corr().iloc[0, 1]) < 0.5


def test_a_bad_case_is_recorded_and_the_rest_go_on(beadwise, tmp_path):
    beadwise.write("s.csv", "layer height [mm];nozzle [mm]\n0,2;0,4\n1,5;0,4\nthin;0,4\n0,3;0,6\n")
    beadwise(*"sweep abs-mg94 --settings s.csv --levels speed=40mm/s -o out".split(), status=1)
    cases = pd.read_csv(tmp_path / "out/cases.csv")
    assert list(cases.Xt_MPa.notna()) == [True, False, False, True]
    assert "twice the nozzle" in cases.error[1] and "s.csv:4" in cases.error[2]


def test_threads_and_processes_change_no_byte(beadwise, deck, examples, tmp_path):
    fit = f'[fit]\ncoupons = "{examples}/synthetic_coupons.csv"\nmaterial = "abs"\n'
    beadwise.write(deck, fit + SWEEP.replace('models = "abs-mg94"', "").replace("1500", "150"))
    for threads in (1, 2):
        beadwise("run", deck, "-o", f"out{threads}", threads=threads)
    mpirun = "mpirun -n 2 --oversubscribe --mca btl self,vader".split() + ["--allow-run-as-root"] * (os.geteuid() == 0)
    mpirun += ["-x", "ASAN_OPTIONS=detect_leaks=0"]  # Open MPI leaks.
    subprocess.run([*mpirun, beadwise.path, "run", deck, "-o", "mpi"], cwd=tmp_path, check=True, timeout=120)
    assert tree(tmp_path / "out1") == tree(tmp_path / "out2") == tree(tmp_path / "mpi")


def test_a_batch_killed_twenty_times_ends_as_a_whole_one(beadwise, deck, tmp_path):
    (tmp_path / "decks").mkdir()
    for seed in range(4):
        beadwise.write(
            f"decks/{seed}.toml", SWEEP.replace('"pull', '"../pull').replace('"skew', '"../skew') + f"seed = {seed}"
        )
    start = time.perf_counter()
    beadwise("run", "decks", "-o", "whole")
    for delay in np.random.RandomState(0).uniform(0, (time.perf_counter() - start) / 8, 20):
        run = subprocess.Popen([beadwise.path, "run", "decks", "-o", "killed"], cwd=tmp_path, stderr=subprocess.DEVNULL)
        time.sleep(delay)
        run.kill()
        run.wait()
    finished = {path: path.stat().st_mtime_ns for path in (tmp_path / "killed").glob("*/sweep/*/*[0-9]/cases.json")}
    beadwise("run", "decks", "-o", "killed")
    assert tree(tmp_path / "killed") == tree(tmp_path / "whole")
    assert finished and all(path.stat().st_mtime_ns == stamp for path, stamp in finished.items())


def test_a_changed_input_is_never_reused(beadwise, deck, tmp_path):
    beadwise.write("other.toml", SWEEP.replace("1500", "3"))
    beadwise.write("broken.toml", "[envelope]\nsped = 3")
    reserves = []
    for stress in (10, 20):
        beadwise.write("pull.csv", f"sxx,syy,sxy\n{stress},0,0\n")
        assert "broken.toml:2" in beadwise("run", "broken.toml", "other.toml", "-o", "out", status=2)
        reserves.append(pd.read_csv(tmp_path / "out/other/sweep/cases.csv").reserve_factor[0])
    assert reserves[0] == pytest.approx(2 * reserves[1], rel=1e-5)
    assert list(pd.read_csv(tmp_path / "out/decks.csv").exit_status) == [2, 0]
    assert len(list((tmp_path / "out/other/sweep").glob("cases-*"))) == 1
    record = json.loads((tmp_path / "out/other/run.json").read_text())
    assert record["inputs"]["pull.csv"] == hashlib.sha256((tmp_path / "pull.csv").read_bytes()).hexdigest()
    assert record["deck"]["sweep"]["seed"] == "0" and record["program"].startswith("beadwise ")


def test_a_failed_write_and_a_second_run_lose_nothing(beadwise, deck, tmp_path):
    def cramp():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    beadwise("run", deck, "--set", "sweep.samples=5", "-o", "out")
    before = tree(tmp_path / "out")
    done = subprocess.run(
        [beadwise.path, "run", deck, "-o", "out"], cwd=tmp_path, preexec_fn=cramp, capture_output=True
    )
    assert done.returncode == 1 and b"cannot write" in done.stderr
    folder = os.open(tmp_path / "out", os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX)
    assert "another run" in beadwise("run", deck, "-o", "out", status=1)
    assert before.items() <= tree(tmp_path / "out").items()


def test_a_dry_run_writes_nothing_and_finds_a_missing_file(beadwise, deck, tmp_path):
    assert "3000 settings" in beadwise("run", deck, "--dry-run", "-o", "out") and not (tmp_path / "out").exists()
    (tmp_path / "skew.csv").unlink()
    assert "skew.csv" in beadwise("run", deck, "--dry-run", "-o", "out", status=2)


@pytest.mark.parametrize("load", LOADS)
def test_optimize_is_as_good_as_a_dense_grid(beadwise, deck, tmp_path, load):
    grid = "layer_height=0.1mm..0.48mm:20 nozzle=0.4mm,0.6mm speed=20mm/s..60mm/s:13 angle=0deg..175deg:36".split()
    words = [word for level in grid for word in ("--levels", level)]
    beadwise(
        "sweep",
        "abs-mg94",
        *words,
        *f"--stresses {load}.csv --build-direction z --divisions 0 -o grid".split(),
        status=None,
    )
    cases = pd.read_csv(tmp_path / "grid/cases.csv")
    layer, nozzle, speed = (cases[name] for name in ("layer_height [mm]", "nozzle [mm]", "speed [mm/s]"))
    cases = cases.assign(flow=layer * nozzle * speed)[cases.extrapolated.eq(False) & (layer <= 0.8 * nozzle)]
    words = f"optimize abs-mg94 {load}.csv --build-direction z --nozzle 0.4mm --nozzle 0.6mm -o out".split()
    best = beadwise.json(*words)["best"]
    assert best["reserve_factor"] >= cases.reserve_factor.max()

    wanted = 0.85 * best["reserve_factor"]
    report = beadwise.json(*words, "--min-reserve", wanted)
    quick = report["best"]
    flow = quick["layer_height_mm"] * quick["nozzle_mm"] * quick["speed_mm_s"]
    assert quick["reserve_factor"] >= wanted - 1e-5 and flow >= cases[cases.reserve_factor >= wanted].flow.max() * (
        1 - 1e-9
    )
    checked = beadwise.json(
        "check", "out/card.toml", load + ".csv", "--build-direction", "z", "--raster", quick["raster"], "-o", "c.csv"
    )
    assert checked["reserve_factor"] == pytest.approx(quick["reserve_factor"], rel=1e-5)
    assert "extrapolated" not in str(tomllib.loads((tmp_path / "out/card.toml").read_text())["notes"])
    assert (pd.DataFrame(report["trade_off"])[["time_s_cm3", "reserve_factor"]].diff().dropna() >= 0).all(axis=None)


def test_optimize_misses_no_stress_of_a_field_and_keeps_the_force_limit(beadwise, tmp_path):
    stresses = np.random.RandomState(0).normal(0, [4, 2, 0.1, 1, 0.1, 0.1], (50_000, 6))
    pd.DataFrame(stresses, columns="sxx syy szz sxy syz sxz".split()).to_csv(tmp_path / "s.csv", index=False)
    words = "optimize abs-mg94 s.csv --build-direction z --raster 0/90 --nozzle 0.4mm --max-force 8N -o out".split()
    best = beadwise.json(*words)["best"]
    checked = beadwise.json(
        "check", "out/card.toml", "s.csv", "--build-direction", "z", "--raster", best["raster"], "-o", "c.csv"
    )
    assert checked["reserve_factor"] == pytest.approx(best["reserve_factor"], rel=1e-5) and best["force_high_N"] <= 8
    assert "NO SETTING" in beadwise(*words, "--min-reserve", "50", status=1)


def test_no_raster_is_guessed_or_passed_over(beadwise, deck):
    words = "sweep abs-mg94 --levels layer_height=0.2mm --levels nozzle=0.4mm --levels speed=40mm/s -o out".split()
    words += ["--build-direction", "z", "--stresses"]
    assert "how the beads lie" in beadwise(*words, "pull.csv", status=2)
    beadwise.write("turned.csv", "sxx,syy,sxy,raster\n20,0,0,90\n")
    assert "each row a raster" in beadwise(*words, "turned.csv", "--levels", "angle=0deg", status=2)
    assert "layup" in beadwise(*words, "pull.csv", "--settings", beadwise.write("s.csv", "raster\n0/90\n"), status=1)


def test_a_batch_makes_lost_files_again_and_gives_the_lowest_reserve_factor(beadwise, deck, tmp_path):
    beadwise.write("a.toml", SWEEP.replace("1500", "60"))
    beadwise("run", "a*.toml", "-o", "out")
    whole = tree(tmp_path / "out")
    next((tmp_path / "out").rglob("7.vtp")).unlink()
    next((tmp_path / "out").rglob("51/cases.json")).write_text("[{")
    assert "51.1.bak" in beadwise("run", "a*.toml", "-o", "out")
    assert {name: sha for name, sha in tree(tmp_path / "out").items() if "/51.1.bak/" not in name} == whole
    lowest = pd.read_csv(tmp_path / "out/a/sweep/cases.csv").reserve_factor.min()
    assert pd.read_csv(tmp_path / "out/decks.csv").reserve_factor[0] == pytest.approx(lowest, rel=1e-5)


@pytest.mark.parametrize("text", [SWEEP.replace("layer_height", "layer_hieght"), '[check]\nstresses = "pull.csv"'])
def test_a_dry_run_finds_what_cannot_run(beadwise, deck, text):
    beadwise("run", beadwise.write(deck, text), "--dry-run", "-o", "out", status=2)


@pytest.mark.parametrize("step", ['[gcode]\ngcode = "p.gcode"', '[suggest]\nmaterial = "abs"'])
def test_a_dry_run_asks_no_model_of_a_step_that_needs_none(beadwise, step):
    beadwise.write("p.gcode", "M83\nG1 Z0.2 F600\nG1 X10 E0.4\n")
    assert "would run" in beadwise("run", beadwise.write("deck.toml", step), "--dry-run", "-o", "out")
