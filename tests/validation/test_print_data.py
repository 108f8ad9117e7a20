"""Real slicers' files, and the trace of a real print: see docs/validation.md."""
import json

import meshio
import numpy as np
import pandas as pd
import pytest
from faults import FAULTS, plant
from printing import brick_mesh

SETTING = "--layer-height 0.2mm --nozzle 0.4mm --speed 40mm/s".split()
FILAMENT = {
    "cura_bar": 1818.46,
    "cura_bar_with_gap": 1818.46,
    "prusa_arcs": 1645.00,
    "prusa_absolute_e": 715.23,
    "orca_cube": 229.97,
    "bambu_arcs": 325.49,
}


@pytest.mark.parametrize("name", FILAMENT)
def test_filament_is_the_known_length(beadwise, data, name):
    report = beadwise.json("gcode", data / f"gcode/{name}.gcode")
    assert report["filament_mm"] == pytest.approx(FILAMENT[name], rel=1e-4)
    assert report["bead_width_mm"] == pytest.approx(0.8 if "cura" in name else 0.4, rel=0.15)
    assert 190 <= report["temperature_C"][0] <= 270


def test_binary_gcode_is_refused_with_the_way_to_text(beadwise, data):
    assert "Convert binary G-code" in beadwise("gcode", data / "gcode/prusa_binary.bgcode", status=2)


def test_the_gap_in_a_bead_shows_where_it_is(beadwise, data, tmp_path):
    beadwise.write("p.inp", brick_mesh((6, 20, 1.92), (15, 40, 6)))
    fields = []
    for name in ("cura_bar", "cura_bar_with_gap"):
        words = "p.inp --nozzle 0.8mm --temperature 230C --offset 107mm,100mm,0mm -o out".split()
        beadwise("part", "abs-mg94", data / f"gcode/{name}.gcode", *words)
        mesh = meshio.read(tmp_path / "out/part.vtu")
        fields.append(np.stack([mesh.cell_data[key][0] for key in ("fill", "Xt_MPa")]))
    centres = mesh.points[mesh.cells[0].data].mean(axis=1) + [107, 100, 0]
    fill, strength = fields[1] / fields[0]
    assert np.all(abs(centres[fill.argmin()] - [110.8, 111, 0.8]) < [0.4, 1, 0.16])
    assert fill.min() < 0.9 and strength[fill.argmin()] < 0.85
    assert fill[np.linalg.norm(centres - [110.8, 111, 0.8], axis=1) > 3].min() > 0.95


def alarms(beadwise, log):
    log.to_csv(beadwise.folder / "log.csv", index=False)
    output = beadwise("monitor", "abs-mg94", "log.csv", *SETTING, status=None)
    return [json.loads(line) for line in output.splitlines()][:-1]


def test_a_normal_print_raises_no_alarm(beadwise, data):
    beadwise("fit", data / "coupons/mg94_476.csv", "--material", "abs", "-o", "m.json")
    assert '"alarms": 0' in beadwise("monitor", "m.json", data / "sensors/mg94_print_trace.csv", *SETTING)


def test_further_noise_and_spikes_raise_no_alarm(beadwise, data):
    trace = pd.read_csv(data / "sensors/mg94_print_trace.csv").iloc[:, :2]
    raised = []
    for seed in range(40):
        draw = np.random.RandomState(seed)
        log = trace * draw.normal(1, 0.05, trace.shape) * [draw.uniform(0.8, 1.2), 1]
        log.iloc[draw.randint(len(log), size=50), 0] = 300
        raised += alarms(beadwise, log)
    assert raised == []


@pytest.mark.parametrize("fault", FAULTS)
def test_each_planted_fault_is_named_in_time(beadwise, data, fault):
    trace = pd.read_csv(data / "sensors/mg94_print_trace.csv")
    found = []
    for seed in range(40):
        start = np.random.RandomState(seed).randint(750, len(trace) - 3500)
        first = alarms(beadwise, plant(trace, fault, start)[: start + 3500])[0]
        found.append((first["event"], first["time_s"] - start / 5, start))
    print(fault, "median and longest delay:", np.percentile([own[1] for own in found], [50, 100]))
    longest = 700 if FAULTS[fault] == "friction" else 10
    assert [own for own in found if own[0] != FAULTS[fault] or not 0 < own[1] <= longest] == []
