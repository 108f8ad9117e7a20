"""`check` and `orient` on VTK files and tables that other programs wrote."""
import meshio
import numpy as np
import pandas as pd
import pytest
import vtk
from fea import CARD, CORNERS, about_z, six, ssic
from vtk.util.numpy_support import numpy_to_vtk

TENSORS = np.random.default_rng(1).normal(size=(3, 3, 3)) * 3
TENSORS += TENSORS.transpose(0, 2, 1)
POINTS = np.concatenate([CORNERS + [2.0 * c, 0, 0] for c in range(3)])
LAY = ["--build-direction", "z", "--raster", "30"]


@pytest.fixture(autouse=True)
def card(beadwise):
    beadwise.write("card.toml", CARD)


def index_at(degrees, tensors=TENSORS):
    return ssic(six(about_z(degrees) @ tensors @ about_z(degrees).T))


def write(beadwise, name, arrays, point_arrays=None, **options):
    cell_data = {key: [value] for key, value in arrays.items()}
    mesh = meshio.Mesh(POINTS, [("hexahedron", np.arange(24).reshape(3, 8))], point_arrays, cell_data)
    mesh.write(beadwise.folder / name, **options)
    return name


def indices(beadwise, *words):
    beadwise("check", "card.toml", *words, "-o", "out.csv")
    return pd.read_csv(beadwise.folder / "out.csv").failure_index.values


def refusal(beadwise, *words):
    return beadwise("check", "card.toml", *words, "-o", "out.csv", status=2)


@pytest.mark.parametrize("name, binary", [("a.vtu", True), ("a.vtu", False), ("a.vtk", True), ("a.vtk", False)])
def test_vtk_files_whole_and_cut_off(beadwise, name, binary):
    write(beadwise, name, {"stress": TENSORS.reshape(3, 9)}, binary=binary)
    assert indices(beadwise, name, *LAY) == pytest.approx(index_at(30))
    whole = (beadwise.folder / name).read_bytes()
    for end in range(50, len(whole) - 2, 97):
        (beadwise.folder / name).write_bytes(whole[:end])
        assert name in refusal(beadwise, name, *LAY)


def test_neither_frame_nor_order_is_guessed(beadwise):
    write(beadwise, "a.vtu", {"S": six(TENSORS)[:, [0, 1, 2, 3, 5, 4]]})
    assert "--frame material" in refusal(beadwise, "a.vtu")
    assert "--order" in refusal(beadwise, "a.vtu", "--frame", "material")
    assert "build_direction" in refusal(beadwise, "a.vtu", "--raster", "0")
    assert indices(beadwise, "a.vtu", "--frame", "material", "--order", "xx,yy,zz,xy,xz,yz") == pytest.approx(
        index_at(0)
    )


def test_component_names_are_trusted(beadwise, tmp_path):
    names = ["XX", "XY", "XZ", "YY", "YZ", "ZZ"]
    values = six(TENSORS)[:, [0, 3, 5, 1, 4, 2]].copy()
    write(beadwise, "scalars.vtu", {f"Stress_{name.lower()}": values[:, k] * 1e6 for k, name in enumerate(names)})
    assert indices(beadwise, "scalars.vtu", *LAY, "--stress-unit", "Pa") == pytest.approx(index_at(30))
    image = vtk.vtkImageData()
    image.SetDimensions(4, 2, 2)
    array = numpy_to_vtk(values)
    array.SetName("S")
    for k, name in enumerate(names):
        array.SetComponentName(k, name)
    image.GetCellData().AddArray(array)
    writer = vtk.vtkDataSetWriter()
    writer.SetInputData(image)
    writer.SetFileName(str(tmp_path / "named.vtk"))
    writer.Write()
    assert indices(beadwise, "named.vtk", *LAY) == pytest.approx(index_at(30), rel=1e-8)


def test_orientation_per_cell_with_stresses_at_points(beadwise):
    angles = np.array([0.0, 40, 100])
    expected = [index_at(angle)[cell] for cell, angle in enumerate(angles)]
    beads = np.array([about_z(angle)[0] for angle in angles])
    write(beadwise, "a.vtu", {"angle": angles, "bead": beads}, {"stress": TENSORS.reshape(3, 9).repeat(8, axis=0)})
    for array in ("angle", "bead"):
        assert indices(beadwise, "a.vtu", "--build-direction", "z", "--bead-array", array) == pytest.approx(expected)


def test_several_files_and_arrays_are_load_cases(beadwise):
    write(beadwise, "a.vtu", {"stress up": TENSORS.reshape(3, 9), "stress down": -TENSORS.reshape(3, 9)})
    write(beadwise, "b.vtu", {"stress": TENSORS[::-1].reshape(3, 9), "strain": 99 * TENSORS.reshape(3, 9)})
    expected = np.max([index_at(30, tensors) for tensors in (TENSORS, -TENSORS, TENSORS[::-1])], axis=0)
    assert indices(beadwise, "a.vtu", "b.vtu", *LAY) == pytest.approx(expected)


def test_a_stress_array_left_out_fails_min_reserve_unless_one_is_chosen(beadwise):
    write(beadwise, "a.vtu", {"S": TENSORS.reshape(3, 9)}, {"S": 5 * TENSORS.reshape(3, 9).repeat(8, axis=0)})
    words = ["check", "card.toml", "a.vtu", *LAY, "--min-reserve", "0.01", "-o", "out.csv"]
    assert "NOT CHECKED" in beadwise(*words, status=1)
    assert beadwise.json(*words, "--array", "S at points")["failure_index"] == pytest.approx(5 * index_at(30).max())


def test_faulty_fields_are_errors(beadwise, tmp_path):
    broken = TENSORS.reshape(3, 9).copy()
    broken[1, 4] = np.nan
    assert "cell 1" in refusal(beadwise, write(beadwise, "nan.vtu", {"stress": broken}), *LAY)
    write(beadwise, "a.vtu", {"stress": TENSORS.reshape(3, 9)}, binary=False)
    beadwise.write(
        "short.vtu", (tmp_path / "a.vtu").read_text("utf-8").replace('NumberOfCells="3"', 'NumberOfCells="4"')
    )
    assert "short.vtu" in refusal(beadwise, "short.vtu", *LAY)
    mesh = meshio.read(tmp_path / "a.vtu")
    mesh.points += 1
    mesh.write(tmp_path / "moved.vtu")
    assert "another mesh" in refusal(beadwise, "a.vtu", "moved.vtu", *LAY)


def test_tables_in_global_axes_and_several_load_cases(beadwise, tmp_path):
    table = pd.DataFrame(six(TENSORS), columns="sxx syy szz sxy syz szx".split())
    (-table).to_csv(tmp_path / "down.csv", index=False)
    table.assign(raster=[0, 30, 30]).to_csv(tmp_path / "up.csv", index=False)
    assert "--build-direction" in refusal(beadwise, "up.csv")
    assert indices(beadwise, "up.csv", "--build-direction", "z") == pytest.approx([index_at(0)[0], *index_at(30)[1:]])
    assert indices(beadwise, "up.csv", "down.csv", *LAY, "--column", "raster=none") == pytest.approx(
        np.maximum(index_at(30), index_at(30, -TENSORS))
    )
    table[:2].to_csv(tmp_path / "short.csv", index=False)
    assert "different numbers of rows" in refusal(beadwise, "down.csv", "short.csv", *LAY)


def test_min_reserve_sets_the_exit_status_and_still_writes(beadwise, tmp_path):
    words = ["check", "card.toml", beadwise.write("s.csv", "id,s11,s22,s12\n=cmd,20,0,0\nb,0,0,0\n"), "-o", "out.csv"]
    assert "not design allowables" in beadwise(*words, "--min-reserve", "1.99")
    report = beadwise.json(*words, "--min-reserve", "2.01", status=1)
    assert (report["reserve_factor"], report["mode"], report["worst"][0]["line"]) == (pytest.approx(2), "bead", 2)
    assert list(pd.read_csv(tmp_path / "out.csv").id) == ["'=cmd", "b"]


def test_alternating_layers_fail_as_the_laminate_does(beadwise):
    first = beadwise.json("laminate", "card.toml", "--raster", "±45")["first_layer_failure"]["tension_x"]
    pull = beadwise.write("s.csv", "sxx,syy,sxy\n1,0,0\n")
    assert 1 / indices(beadwise, pull, "--build-direction", "z", "--raster", "45/-45") == pytest.approx(
        first["strength_MPa"]
    )


def test_orient_puts_the_beads_along_the_pull(beadwise):
    report = beadwise.json("orient", "card.toml", beadwise.write("s.csv", "sxx,syy,sxy\n5,5,5\n"))
    best = report["ranking"][0]
    assert (best["build_direction"], best["raster_deg"]) == ([0, 0, 1], [45])
    assert best["reserve_factor"] == pytest.approx(4) and "held fixed" in report["note"]


@pytest.mark.parametrize("mode", ["Binary", "Appended"])
@pytest.mark.parametrize("compressor", ["None", "ZLib", "LZ4"])
def test_every_encoding_of_a_large_array(beadwise, tmp_path, mode, compressor):
    stresses = np.random.default_rng(2).normal(size=(5003, 6))
    source = vtk.vtkCellTypeSource()
    source.SetBlocksDimensions(len(stresses), 1, 1)
    source.SetCellType(vtk.VTK_HEXAHEDRON)
    source.Update()
    array = numpy_to_vtk(stresses)
    array.SetName("stress")
    source.GetOutput().GetCellData().SetTensors(array)
    writer = vtk.vtkXMLUnstructuredGridWriter()
    getattr(writer, f"SetDataModeTo{mode}")()
    getattr(writer, f"SetCompressorTypeTo{compressor}")()
    writer.SetInputData(source.GetOutput())
    writer.SetFileName(str(tmp_path / "a.vtu"))
    writer.Write()
    assert indices(beadwise, "a.vtu", "--frame", "material") == pytest.approx(ssic(stresses))


@pytest.mark.parametrize(
    "table, options, cause",
    [
        ("sxx,syy,sxy,Shear YZ\n1,1,1,9", LAY, "out of the plane"),
        ("s11 [ksi],s22,s12\n1,1,1", [], "may or may not hold"),
        ("s11 [MPa],s22 [MPa],s12 [MPa]\n1,1,1", ["--stress-unit", "Pa"], "contradicts"),
        ("sxx,syy,sxy,raster\n1,1,1,90", LAY, "both by a column"),
        ("sxx,syy,sxy\n1,1,1", ["--frame", "material"], "global axes"),
        ("id,s11,s22,s12\n2,1,1,1", ["other.csv"], "another place"),
    ],
)
def test_doubtful_tables_are_refused(beadwise, table, options, cause):
    beadwise.write("other.csv", "id,s11,s22,s12\n1,1,1,1")
    assert cause in refusal(beadwise, beadwise.write("s.csv", table), *options)


def test_stresses_that_are_plainly_in_pascals_ask_for_their_unit(beadwise):
    names = [f"Stress {name} component" for name in ("xx", "yy", "zz", "xy", "yz", "xz")]
    write(beadwise, "a.vtu", dict(zip(names, 1e6 * six(TENSORS).T)))
    table = beadwise.write("s.csv", "sxx,syy,sxy\n2e7,0,0\n")
    for stresses in ("a.vtu", table):
        assert "--stress-unit Pa" in refusal(beadwise, stresses, *LAY)
    assert indices(beadwise, "a.vtu", *LAY, "--stress-unit", "Pa") == pytest.approx(index_at(30))


def test_strengths_that_are_plainly_in_psi_ask_for_their_unit(beadwise):
    strengths = "".join(f"{5800 + 10 * k}\n" for k in range(12))
    assert "[psi]" in beadwise("allowable", beadwise.write("s.csv", "strength\n" + strengths), status=2)
    points = beadwise.write("p.csv", "s11,s22\n" + strengths.replace("\n", ",0\n"))
    assert "[psi]" in beadwise("fit-envelope", points, "-o", "out", status=2)
    assert "40.3" in beadwise("allowable", beadwise.write("s.csv", "strength [psi]\n" + strengths))


def test_a_load_case_without_any_stress_is_an_error(beadwise):
    loaded, empty = beadwise.write("a.csv", "s11,s22,s12\n1,0,0\n"), beadwise.write("b.csv", "s11,s22,s12\n0,0,0\n")
    for tables in ([empty], [loaded, empty], [empty, loaded]):
        assert "b.csv: every stress is zero" in refusal(beadwise, *tables)
