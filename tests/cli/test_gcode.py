"""The G-code reader against closed forms. All files here are synthetic."""
import meshio
import numpy as np
import pytest
from printing import FILAMENT_AREA, raster_box

START = "; nozzle_diameter = 0.4\n;TYPE:Perimeter\nM104 S230\nG1 Z0.2 F1800\n"
CORNER = {
    "absolute": "G1 X25.4 E1.27\nG1 E0.27\nG1 E1.27\nG1 Y25.4 E2.54",
    "relative E": "M83\nG1 X25.4 E1.27\nG1 E-1\nG1 E1\nG1 Y25.4 E1.27",
    "relative": "G91\nG1 X25.4 E1.27\nG10\nG11\nG1 Y25.4 E1.27",
    "reset": "G1 X25.4 E1.27\nG1 E0\nG1 E1.27\nG92 E0 X0\nG1 X0 Y25.4 E1.27",
    "inches": "G20\nG1 X1 E0.05\nG1 E0\nG1 E0.05\nG1 Y1 E.1",
    "terse": "n1 g01x25.4e1.27*55\nG1E0\nM117 X9 E9\nG1E1.27\n G1 (turn) Y+25.4 E2.54 ; X0",
}


def beads(beadwise, text, *words):
    report = beadwise.json("gcode", beadwise.write("p.gcode", text), "-o", "out", *words)
    mesh = meshio.read(beadwise.folder / "out/toolpath.vtu")
    return report, mesh.points[mesh.cells[0].data], {name: data[0] for name, data in mesh.cell_data.items()}


@pytest.mark.parametrize("dialect", CORNER)
def test_each_dialect_lays_the_same_beads(beadwise, dialect):
    report, ends, fields = beads(beadwise, START + CORNER[dialect])
    assert report["filament_mm"] == pytest.approx(2.54) and report["retractions"] == 1
    np.testing.assert_allclose(ends[:, 1], [[25.4, 0, 0.1], [25.4, 25.4, 0.1]], atol=1e-5)
    expected = {"width_mm": 0.05 * FILAMENT_AREA / 0.2, "height_mm": 0.2, "speed_mm_s": 30, "temperature_C": 230}
    assert {name: fields[name][1] for name in expected} == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(
    "arc, quarters",
    [("G3 X0 Y10 I-10", 1), ("G2 X0 Y10 I-10", 3), ("G3 X0 Y10 R10", 1), ("G2 X0 Y10 R-10", 3), ("G2 I-10 J0", 4)],
)
def test_an_arc_follows_its_circle(beadwise, arc, quarters):
    _, ends, _ = beads(beadwise, START + f"G0 X10\n{arc} E2")
    np.testing.assert_allclose(np.hypot(ends[..., 0], ends[..., 1]), 10, rtol=1e-5)
    assert np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1).sum() == pytest.approx(5 * np.pi * quarters, rel=1e-3)


def test_overrides_and_tools_reach_the_beads(beadwise):
    _, _, fields = beads(beadwise, START + "M83\nM104 T1 S250\nG1 X9 E1\nM220 S50\nM221 S90\nT1\nT255\nG1 X18 E1")
    assert list(fields["speed_mm_s"]) == [30, 15] and list(fields["temperature_C"]) == pytest.approx([230, 250])
    assert fields["width_mm"][1] / fields["width_mm"][0] == pytest.approx(0.9)


def test_fast_beads_exceed_the_limits_and_slow_ones_get_the_predicted_force(beadwise, tmp_path):
    report, _, fields = beads(
        beadwise, raster_box((20, 2, 0.4), [0]) + "G1 X140 E0.665 F30000\n", "--model", "abs-mg94"
    )
    assert fields["over_melt_limit"].sum() == fields["extrapolated"].sum() == 1 == fields["over_melt_limit"][-1]
    assert report["exceeded"][0]["first_line"] == fields["line"][-1]
    beadwise.write("s.csv", "layer height [mm],nozzle [mm],speed [mm/s],angle\n0.2,0.4,40,0\n")
    beadwise("predict", "abs-mg94", "s.csv", "-o", "p.csv")
    assert fields["force_N"][0] == pytest.approx(
        np.genfromtxt(tmp_path / "p.csv", delimiter=",", names=True)["force_N"], rel=1e-3
    )


@pytest.mark.parametrize(
    "text, message",
    [
        ("GCDE\1\0\0\0", "binary G-code"),
        ("G28\n", "extrudes nothing"),
        ("G1 X1,5 E1\n", "p.gcode:1"),
        ("G1 X1e9\nG1 X99999999", "100 m"),
    ],
)
def test_what_cannot_be_read_is_refused(beadwise, text, message):
    assert message in beadwise("gcode", beadwise.write("p.gcode", text), status=2)
