"""Cards solved by CalculiX, and its results checked, against the closed form."""
import os
import subprocess

import meshio
import numpy as np
import pandas as pd
import pytest
from fea import CARD, SIX_COMPONENTS, about_z, cubes_deck, six, ssic, strain_of, vectors
from scipy.spatial.transform import Rotation

TILTED = Rotation.from_euler("zxz", [30, 50, -20], degrees=True).as_matrix()
PRINT = "*EL PRINT,ELSET=EALL\nS"


@pytest.fixture
def solve(beadwise, ccx):
    beadwise("export", beadwise.write("card.toml", CARD), "--to", "calculix", "-o", "material.inp")

    def run(count, orientation, loads, output):
        beadwise.write("job.inp", cubes_deck(count, orientation, loads, output))
        ccx("job")

    return run


def oriented(axes):
    return f"*ORIENTATION,NAME=RASTER\n{vectors(axes)}"


def index_in(axes, stress=SIX_COMPONENTS):
    return ssic(six(axes @ stress @ axes.T))


def solved_strain(path):
    gradient = np.loadtxt(path, skiprows=3)[[1, 3, 4], 1:]
    return (gradient + gradient.T) / 2


def checked(beadwise, *words):
    beadwise("check", "card.toml", *words, "-o", "out.csv")
    return pd.read_csv(beadwise.folder / "out.csv")


@pytest.mark.parametrize("stress, axes", [(np.diag([10.0, 0, 0]), about_z(30)), (SIX_COMPONENTS, TILTED)])
def test_cube_deforms_as_the_closed_form_says(solve, tmp_path, stress, axes):
    solve(1, oriented(axes), [stress], "*NODE PRINT,NSET=NALL\nU")
    strain = solved_strain(tmp_path / "job.dat")
    assert strain == pytest.approx(strain_of(stress, axes), rel=2e-6, abs=1e-9)
    assert stress[1, 1] != 0 or strain[0, 0] == pytest.approx(4.093750e-3, rel=1e-6)


def test_laminate_card_of_one_angle_equals_the_turned_material(beadwise, solve, tmp_path):
    beadwise("laminate", "card.toml", "--raster", "30", "-o", ".")
    (tmp_path / "laminate.inp").replace(tmp_path / "material.inp")
    solve(1, "", [SIX_COMPONENTS], "*NODE PRINT,NSET=NALL\nU")
    assert solved_strain(tmp_path / "job.dat") == pytest.approx(strain_of(SIX_COMPONENTS, about_z(30)), rel=2e-6)


@pytest.mark.parametrize("frame", ["YES", "NO"])
@pytest.mark.parametrize("results, tolerance", [("job.dat", 2e-6), ("job.frd", 1e-4)])
def test_either_file_in_either_frame_gives_the_closed_form(beadwise, solve, frame, results, tolerance):
    output = f"*EL PRINT,ELSET=EALL,GLOBAL={frame}\nS\n*EL FILE,GLOBAL={frame}\nS"
    solve(1, oriented(TILTED) + "\n3,25.", [SIX_COMPONENTS], output)
    assert checked(beadwise, results).failure_index.values == pytest.approx(index_in(about_z(25) @ TILTED), tolerance)
    turned = checked(beadwise, results, "--build-direction", "z", "--raster", "70deg")
    assert turned.failure_index.values == pytest.approx(index_in(about_z(70)), tolerance)


def test_each_element_has_its_own_axes_and_its_worst_load_case(beadwise, solve, tmp_path):
    all_axes = [TILTED, about_z(90), np.eye(3)]
    distribution = f"*DISTRIBUTION,NAME=D\n,{vectors(np.eye(3))}\n10,{vectors(TILTED)}\n20,{vectors(about_z(90))}"
    loads = [SIX_COMPONENTS, np.diag([0, 24.0, 0])]
    solve(3, distribution + "\n*ORIENTATION,NAME=RASTER\nD", loads, PRINT + "\n*EL FILE\nS")
    expected = np.array([[index_in(axes, load) for load in loads] for axes in all_axes])
    assert len(set(expected.argmax(axis=1))) == 2
    assert checked(beadwise, "job.frd").failure_index.values == pytest.approx(expected.max(axis=1), 1e-4)
    beadwise("check", "card.toml", "job.inp", "job.dat", "-o", "out.vtu")
    cells = {name: values[0].ravel() for name, values in meshio.read(tmp_path / "out.vtu").cell_data.items()}
    assert cells["reserve_factor"] == pytest.approx(1 / expected.max(axis=1), 2e-6)
    assert list(cells["load_case"]) == list(expected.argmax(axis=1)) and list(cells["element"]) == [10, 20, 30]


def test_no_frame_is_guessed(beadwise, solve, tmp_path):
    solve(1, "", [SIX_COMPONENTS], PRINT + "\n*EL FILE\nS")
    for results in ("job.dat", "job.frd"):
        assert "--build-direction" in beadwise("check", "card.toml", results, "-o", "out.csv", status=2)
    (tmp_path / "job.inp").unlink()
    lay = ["--build-direction", "z", "--raster", "0"]
    assert "--frame global" in beadwise("check", "card.toml", "job.frd", *lay, "-o", "out.csv", status=2)
    index = checked(beadwise, "job.frd", *lay, "--frame", "global").failure_index.values
    assert index == pytest.approx(index_in(np.eye(3)), 1e-4)


@pytest.mark.parametrize("results", ["job.dat", "job.frd"])
def test_damaged_results_never_give_a_number(beadwise, solve, tmp_path, results):
    solve(2, oriented(np.eye(3)), [SIX_COMPONENTS, 2 * SIX_COMPONENTS], PRINT + "\n*EL FILE\nS")
    whole = (tmp_path / results).read_text("utf-8")

    def refusal(text):
        beadwise.write(results, text)
        return beadwise("check", "card.toml", results, "-o", "out.csv", status=2)

    line_ends = [i + 1 for i, c in enumerate(whole.rstrip()) if c == "\n"]
    for end in line_ends[::3] + list(range(7, len(whole.rstrip()) - 1, 211)):
        assert results in refusal(whole[:end])
    number = "4.000000E+00" if results == "job.dat" else whole.split(" -4  STRESS")[1].splitlines()[7][13:25]
    head, _, tail = whole.partition("stresses" if results == "job.dat" else " -4  STRESS")
    assert "not a finite number" in refusal(head + _ + tail.replace(number, "NaN".rjust(len(number)), 1))
    beadwise.write("job.inp", (tmp_path / "job.inp").read_text("utf-8").replace("\n20,9,", "\n21,9,"))
    assert "do not match" in refusal(whole)
    assert not (tmp_path / "out.csv").exists()


def test_a_name_cannot_add_a_keyword(beadwise, tmp_path):
    card = CARD.replace('"all distinct"', '"a,b=c\\n*BOUNDARY\\n1,1,3"')
    beadwise("export", beadwise.write("card.toml", card), "--to", "calculix", "-o", "material.inp")
    lines = (tmp_path / "material.inp").read_text("utf-8").splitlines()
    keywords = [line for line in lines if line.startswith("*") and not line.startswith("**")]
    assert keywords == ["*MATERIAL,NAME=a_b_c_BOUNDARY_1_1_3", "*ELASTIC,TYPE=ENGINEERING CONSTANTS"]


def test_bracket_example(beadwise, examples, tmp_path):
    path = f"{beadwise.path.parent}:{os.environ['PATH']}"
    subprocess.run([examples / "bracket/run.sh", tmp_path], env=os.environ | {"PATH": path}, check=True)
    assert "WARNING" not in (tmp_path / "ccx.log").read_text("utf-8")
    report = beadwise.json("check", "card.toml", "bracket.dat", "-o", "out.csv", "--min-reserve", "2", status=1)
    x, _, z = report["worst"][0]["position"]
    assert 5 < x < 12 and 4 < z < 11 and report["assumed"]
    # On its side, the bracket bends within its layers.
    best = pd.read_csv(tmp_path / "orientations.csv").iloc[0]
    assert best.build_y == 1 and best.reserve_factor > report["reserve_factor"]


def test_a_job_that_stopped_early_is_refused(beadwise, solve, tmp_path):
    solve(1, oriented(np.eye(3)), [SIX_COMPONENTS], PRINT)
    deck = (tmp_path / "job.inp").read_text("utf-8")
    beadwise.write("job.inp", deck.replace("*STEP\n*STATIC", "*STEP,NLGEOM,INC=3\n*STATIC,DIRECT\n0.1,1."))
    subprocess.run(["ccx", "-i", "job"], cwd=tmp_path, capture_output=True)
    assert "stop at time 0.3" in beadwise("check", "card.toml", "job.dat", "-o", "out.csv", status=2)


@pytest.mark.parametrize("first", ["", "*EL PRINT,ELSET=ONE\nS\n"])
def test_a_step_or_element_without_stresses_fails_min_reserve(beadwise, solve, ccx, tmp_path, first):
    solve(2, "*ELSET,ELSET=ONE\n10\n" + oriented(np.eye(3)), [99 * SIX_COMPONENTS, 0.01 * SIX_COMPONENTS], PRINT)
    beadwise.write("job.inp", (tmp_path / "job.inp").read_text("utf-8").replace(PRINT + "\n", first, 1))
    ccx("job")
    assert "NOT CHECKED" in beadwise("check", "card.toml", "job.dat", "-o", "o.csv", "--min-reserve", "1e-6", status=1)


def test_cylindrical_axes_are_read_from_the_dat_file_only(beadwise, solve):
    cylinder = "*ORIENTATION,NAME=RASTER,SYSTEM=CYLINDRICAL\n0.,-1e7,0.,0.,-1e7,1."
    solve(1, cylinder, [SIX_COMPONENTS], PRINT + "\n*EL FILE,GLOBAL=NO\nS")
    assert checked(beadwise, "job.dat").failure_index.values == pytest.approx(index_in(about_z(90)), 1e-5)
    lay = ["--build-direction", "x", "--raster", "0"]
    assert "cylindrical" in beadwise("check", "card.toml", "job.frd", *lay, "-o", "out.csv", status=2)
