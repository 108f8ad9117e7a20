"""The peak stress that `check` finds in CalculiX results, against beam and plate theory."""
import meshio
import numpy as np
import pytest
import vtk
from solids import CARD, MATERIAL, MODULUS, STRENGTH, TYPES, box, static
from solids import cantilever, clamped_cantilever, clamped_plate, plane_cantilever, plate, plate_with_hole

STRESS = 10.0
LOCKING = [*TYPES[:3], "CPS3", "CPS4"]


@pytest.fixture
def solve(beadwise, ccx):
    beadwise.write("card.toml", CARD)

    def run(deck):
        beadwise.write("job.inp", deck)
        ccx("job")

    return run


def check(beadwise, results="job.dat", *words):
    """The report, and the share by which the stress is above `STRESS`."""
    report = beadwise.json("check", "card.toml", results, "-o", "out.vtu", *words)
    return report, STRENGTH / report["reserve_factor"] / STRESS - 1


@pytest.mark.parametrize(
    "shape, kind",
    [(shape, kind) for shape in (cantilever, plate) for kind in TYPES]
    + [(plane_cantilever, kind) for kind in ("CPS3", "CPS4", "CPS4R", "CPS6", "CPS8", "CPS8R")],
)
def test_bending_is_within_seven_percent_or_not_passed(beadwise, solve, shape, kind):
    row = []
    for layers in range(1, 7):
        solve(shape(kind, layers, STRESS))
        for results in ("job.frd", "job.dat"):
            report, error = check(beadwise, results)
            if report["verdict"] == "holds":
                assert abs(error) < 0.07, (layers, results)
                continue
            assert kind in LOCKING or (kind in ("C3D8R", "CPS4R") and layers == 1)
            text = beadwise("check", "card.toml", results, "-o", "out.csv", "--min-reserve", "0.01", status=1)
            assert "NOT SHOWN" in text and "Holds" not in text
        row.append(f"{100 * error:+.0f}" + ("" if report["verdict"] == "holds" else " (not passed)"))
    print(shape.__name__, kind, *row, sep=" | ")


@pytest.mark.parametrize("kind", TYPES[3:])
@pytest.mark.parametrize("shape", [clamped_cantilever, clamped_plate])
def test_a_coarse_mesh_at_a_clamp_is_not_passed_with_too_low_a_stress(beadwise, solve, shape, kind):
    for cells in (3, 6, 10, 20):
        solve(shape(kind, cells, 2, STRESS))
        for results in ("job.frd", "job.dat"):
            report, error = check(beadwise, results)
            assert report["verdict"] != "holds" or report["assured_reserve_factor"] <= STRENGTH / STRESS
        assert report["verdict"] != "holds" or -0.07 < error < 0.2
    assert report["verdict"] == "holds" or kind == "C3D8R"


def test_fine_first_order_bricks_pass_and_flat_reduced_ones_do_not(beadwise, solve):
    solve(cantilever("C3D8", 4, STRESS, cells=90))
    report, error = check(beadwise)
    assert report["verdict"] == "holds" and abs(error) < 0.03
    # The hourglass control of these carries half of the plate's load.
    flat = box("C3D8R", (40, 40, 2), (10, 10, 5))
    supports = "*BOUNDARY\nX0,1\nY0,2\nX1,2,3\nY1,1\nY1,3\n"
    solve(flat.mesh() + MATERIAL + supports + static(flat.pressure(2, 1, STRESS / (6 * 0.0479 * 1600))))
    report, error = check(beadwise)
    assert report["verdict"] == "not shown" and error < -0.3


@pytest.mark.parametrize("kind", ["C3D8", "C3D8R", "C3D8I", "C3D10", "C3D15", "C3D20R"])
def test_a_hole_converges_to_its_stress_concentration(beadwise, solve, kind):
    errors = []
    for divisions in (4, 8, 16, 32):
        solve(plate_with_hole(kind, divisions, STRESS))
        report, error = check(beadwise)
        assert not report["at_support"] and error + report["mesh_error"] > 0
        errors.append(error)
    print(kind, *(f"{3 * (1 + error):.2f}" for error in errors), sep=" | ")
    # The plate is 20 diameters wide, which raises the factor to 3.02.
    assert abs(errors[-1] - 0.007) < 0.01 and abs(errors[-1] - errors[-2]) < 0.02


@pytest.mark.parametrize("kind, layers", [("C3D8I", 1), ("C3D8I", 2), ("C3D8R", 4), ("C3D20R", 1), ("C3D15", 1)])
def test_shear_peaks_in_the_middle_of_a_wall(beadwise, solve, kind, layers):
    beadwise.write("card.toml", CARD.replace('S13 = "30.0', 'S13 = "1.0'))
    beam = box(kind, (24, 1, 4), (12, 2, layers))
    supports = f"*BOUNDARY\nX0,1\n1,2,3\n{beam.labels[0, 4, 0]},3\n"
    solve(beam.mesh() + MATERIAL + supports + static(beam.traction(0, 0, 3, 1) + beam.traction(0, 1, 3, -1)))
    report = beadwise.json("check", "card.toml", "job.dat", "-o", "out.csv")
    assert 1 / report.get("worst_elsewhere", report)["reserve_factor"] == pytest.approx(1.5 / 4, rel=0.07)


def test_reduced_bricks_are_not_corrected_under_a_given_displacement(beadwise, solve):
    beam = box("C3D8R", (60, 10, 4), (30, 4, 3))
    deflection = STRESS * 60**2 / (1.5 * MODULUS * 4)
    supports = f"*BOUNDARY\nX0,1\nX0,3\n1,2\n{beam.labels[60, 0, 0]},2\n"
    solve(beam.mesh() + MATERIAL + supports + static(f"*BOUNDARY\nX1,3,3,{deflection}\n"))
    report, error = check(beadwise)
    assert abs(error) < 0.07 and report["largest_displacement"] == pytest.approx(deflection, rel=0.01)


def test_a_clamp_is_named_with_the_worst_place_elsewhere(beadwise, solve):
    beam = box("C3D20R", (60, 10, 4), (20, 4, 2))
    solve(beam.mesh() + MATERIAL + "*BOUNDARY\nX0,1,3\n" + static(beam.traction(0, 1, 3, STRESS * 160 / 6 / 60)))
    report, _ = check(beadwise)
    elsewhere = report["worst_elsewhere"]
    assert report["at_support"] and report["worst"][0]["position"][0] < 3 < elsewhere["position"][0] < 6
    assert STRENGTH / elsewhere["reserve_factor"] == pytest.approx(STRESS * 57 / 60, rel=0.07)
    text = beadwise("check", "card.toml", "job.dat", "-o", "out.csv")
    for words in ("edge of a support", "Buckling was not checked.", "short load at room temperature.\n"):
        assert words in text
    result = meshio.read(beadwise.folder / "out.vtu")
    tip = STRESS * 60**2 / (1.5 * MODULUS * 4)
    assert result.point_data["displacement"][:, 2].max() == pytest.approx(tip, rel=0.03)
    assert abs(result.cell_data["stress"][0][:, 0]).max() == pytest.approx(STRENGTH / report["reserve_factor"])


def test_a_reserve_within_the_error_of_the_mesh_is_not_shown(beadwise, solve):
    solve(cantilever("C3D8R", 2, STRENGTH / 1.1))
    report = beadwise.json("check", "card.toml", "job.dat", "-o", "out.csv", "--min-reserve", "1", status=1)
    assert report["verdict"] == "not shown" and report["reserve_factor"] > 1 and report["mesh_error"] > 0.1


@pytest.mark.parametrize("layers", [1, 2, 5])
def test_cell_stresses_of_a_vtk_file_are_carried_to_the_surface(beadwise, layers):
    beam = box("C3D8", (60, 10, 4), (6, 2, layers))
    points = np.array(list(beam.places.values()))
    cells = np.array([[beam.labels[node] - 1 for node in cell] for cell in beam.cells])
    x, _, z = points[cells].mean(axis=1).T
    stresses = np.zeros((len(cells), 9))
    stresses[:, 0] = STRESS * (0.2 + 0.8 * (1 - x / 60) * (z / 2 - 1))
    meshio.Mesh(points, [("hexahedron", cells)], cell_data={"stress": [stresses]}).write(beadwise.folder / "a.vtu")
    beadwise.write("card.toml", CARD)
    report, error = check(beadwise, "a.vtu", "--frame", "material")
    assert report["verdict"] == "not shown" if layers == 1 else abs(error) < 1e-6


@pytest.mark.parametrize("kind", ["C3D6", "C3D15"])
@pytest.mark.parametrize("results", ["job.dat", "job.frd"])
def test_wedges_have_a_positive_volume(beadwise, solve, kind, results):
    solve(cantilever(kind, 1, STRESS))
    check(beadwise, results)
    reader, sizes = vtk.vtkXMLUnstructuredGridReader(), vtk.vtkCellSizeFilter()
    reader.SetFileName(str(beadwise.folder / "out.vtu"))
    sizes.SetInputConnection(reader.GetOutputPort())
    sizes.Update()
    assert sizes.GetOutput().GetCellData().GetArray("Volume").GetRange() == pytest.approx((15, 15))
