"""Each export is read back by a small reader written from the solver's field tables, or compiled and run."""
import json
import shutil
import subprocess

import numpy as np
import pytest
from fea import CARD, COMPLIANCE, CORNERS, SIX_COMPONENTS, about_z, ssic, strain_of

MPA = {"mm-N-MPa": 1, "m-N-Pa": 1e6, "mm-kN-GPa": 1e-3, "in-lbf-psi": 145.0377377}
STRESSES = np.random.default_rng(0).normal(size=(20000, 6)) * [40, 35, 20, 20, 10, 15]
PLANE = STRESSES * [1, 1, 0, 1, 0, 0]


@pytest.fixture(params=MPA)
def units(request):
    return request.param


@pytest.fixture
def export(beadwise):
    def run(target, units="mm-N-MPa"):
        report = beadwise.json(
            "export", beadwise.write("c.toml", CARD), "--to", target, "--units", units, "-o", "m.txt"
        )
        return (beadwise.folder / "m.txt").read_text("utf-8").splitlines(), report

    return run


def compliance(e1, e2, e3, nu12, nu13, nu23, g12, g13, g23):
    matrix = np.diag(1 / np.array([e1, e2, e3, g12, g23, g13]))
    matrix[[0, 0, 1], [1, 2, 2]] = matrix[[1, 2, 2], [0, 0, 1]] = [-nu12 / e1, -nu13 / e1, -nu23 / e2]
    return matrix


def assert_inside(report, stresses, units, tension, compression, shears, couplings):
    """Of a Tsai-Wu surface with positive strengths and the couplings f* of planes 12, 23 and 13."""
    tension, compression, s = np.array(tension), np.array(compression), stresses * MPA[units]
    x = s[:, :3] / np.sqrt(tension * compression)
    a = (
        (x**2).sum(axis=1)
        + ((s[:, 3:] / shears) ** 2).sum(axis=1)
        + 2 * (x[:, [0, 1, 0]] * x[:, [1, 2, 2]]) @ couplings
    )
    b = s[:, :3] @ (1 / tension - 1 / compression)
    ratio = ssic(stresses) / ((b + np.sqrt(b * b + 4 * a)) / 2)
    assert 0.97 < ratio.max() <= 1
    assert 1 - ratio.min() == pytest.approx(report["greatest_loss"], abs=0.04)


def large_fields(lines):
    cells = [line.ljust(72)[8 + 16 * k : 24 + 16 * k].strip() for line in lines if line[0] != "$" for k in range(4)]
    assert all(len(line) <= 80 for line in lines) and all("." in cell for cell in cells[1:] if cell)
    return [float(cell or "nan") for cell in cells]


def test_abaqus(export, units):
    lines, report = export("abaqus", units)
    elastic, fail = lines.index("*ELASTIC,TYPE=ENGINEERING CONSTANTS"), lines.index("*FAIL STRESS")
    constants = map(float, ",".join(lines[elastic + 1 : fail]).split(","))
    assert compliance(*constants) * MPA[units] == pytest.approx(COMPLIANCE)
    xt, xc, yt, yc, s, coupling = map(float, lines[fail + 1].split(","))
    assert_inside(report, PLANE, units, [xt, yt, 1], [-xc, -yc, 1], [s, 1, 1], [coupling, 0, 0])


def test_ansys(export, units):
    lines, report = export("ansys", units)
    mp = {line.split(",")[1]: float(line.split(",")[3]) for line in lines if line.startswith("MP,")}
    constants = (mp[label] for label in "EX EY EZ PRXY PRXZ PRYZ GXY GXZ GYZ".split())
    assert compliance(*constants) * MPA[units] == pytest.approx(COMPLIANCE)
    table = np.array([line.split(",")[2:] for line in lines if line.startswith("TBDATA,")], float).ravel()
    assert np.all(table[9:] != 0)
    assert_inside(report, STRESSES, units, table[0:6:2], -table[1:6:2], table[6:9], table[9:] / 2)


def test_nastran(export, units):
    stiffness = np.zeros((6, 6))
    stiffness[np.triu_indices(6)] = large_fields(export("nastran-mat9", units)[0])[1:22]
    assert np.linalg.inv(stiffness + np.triu(stiffness, 1).T) * MPA[units] == pytest.approx(COMPLIANCE, abs=1e-10)
    lines, report = export("nastran-mat8", units)
    fields = large_fields(lines)
    assert np.divide(fields[1:7], MPA[units]) == pytest.approx([3000, 2000, 0.35 / MPA[units], 800, 600, 400])
    xt, xc, yt, yc, s = fields[11:16]
    assert_inside(
        report, PLANE, units, [xt, yt, 1], [xc, yc, 1], [s, 1, 1], [fields[17] * (xt * xc * yt * yc) ** 0.5, 0, 0]
    )


def test_ls_dyna(export, units):
    lines = [line for line in export("ls-dyna", units)[0] if line[0] not in "$*"]
    first, second, third, fourth = ([float(line[k : k + 10]) for k in range(0, len(line), 10)] for line in lines)
    ea, eb, ec, ba, ca, cb = first[2:]
    matrix = compliance(ea, eb, ec, ba * ea / eb, ca * ea / ec, cb * eb / ec, second[0], second[2], second[1])
    assert matrix * MPA[units] == pytest.approx(COMPLIANCE, rel=1e-5)
    assert (second[3], third[3:], fourth[3:]) == (2, [1, 0, 0], [0, 1, 0])
    tonne_per_mm3 = {"mm-N-MPa": 1, "m-N-Pa": 1e12, "mm-kN-GPa": 1e3, "in-lbf-psi": 93572.5}[units]
    assert first[1] == pytest.approx(1.2e-9 * tonne_per_mm3, rel=1e-4)


def test_json(export, units):
    material = json.loads("\n".join(export("json", units)[0]))
    assert np.linalg.inv(material["stiffness"]) * MPA[units] == pytest.approx(COMPLIANCE, abs=1e-10)
    assert material["ssic"]["F1313"] == pytest.approx((16 * MPA[units]) ** -2)


@pytest.mark.parametrize("target", ["calculix", "abaqus", "ansys", "nastran-mat8", "nastran-mat9", "ls-dyna", "json"])
def test_impossible_stiffness_is_refused(beadwise, target):
    card = beadwise.write("c.toml", CARD.replace("nu12 = 0.35", "nu12 = 1.35"))
    assert "not positive definite" in beadwise("export", card, "--to", target, "-o", "m", status=2)


DRIVER = """
program driver
  implicit real*8 (a-h, o-z)
  character*80 name
  common /point/ s(6)
  dimension uvar(3), direct(3,3), t(3,3), time(2), coord(3), j(9)
  name = 'ALL_DISTINCT'
  do
    read (*, *, iostat=io) ndi, nshr, s
    if (io /= 0) exit
    call uvarm(uvar, direct, t, time, 1d0, name, name, 3, 1, 1, 1, 1, 1, 1, ndi, nshr, coord, j, j, 0, 0)
    print '(3es26.17)', uvar
  end do
end
subroutine getvrm(key, array, jarray, flags, jrcd, jmac, jmatyp, matlayo, laccfla)
  implicit real*8 (a-h, o-z)
  common /point/ s(6)
  dimension array(15)
  array(1:6) = s
  if (all(s == 0)) jrcd = 1
end
"""


def test_uvarm_equals_our_index(beadwise, export, tmp_path):
    export("abaqus")
    beadwise.write("ABA_PARAM.INC", "      IMPLICIT REAL*8(A-H,O-Z)\n")
    subprocess.run(
        ["gfortran", "m_uvarm.f", beadwise.write("driver.f90", DRIVER), "-o", "driver"], cwd=tmp_path, check=True
    )
    stresses = np.r_[STRESSES[:500], PLANE[:100], np.zeros((1, 6))]
    text = "".join(f"{'3 3' if s[2] else '2 1'} {' '.join(map(repr, s[[0, 1, 2, 3, 5, 4]]))}\n" for s in stresses)
    output = subprocess.run([tmp_path / "driver"], input=text, capture_output=True, text=True, check=True).stdout
    index, reserve, mode = np.loadtxt(output.splitlines()).T
    np.savetxt(tmp_path / "s.csv", stresses, delimiter=",", header="s11,s22,s33,s12,s23,s13", comments="")
    beadwise("check", "c.toml", "s.csv", "-o", "out.csv")
    ours = np.genfromtxt(tmp_path / "out.csv", delimiter=",", names=True, dtype=None, encoding="utf8")
    assert index == pytest.approx(ours["failure_index"], abs=1e-10)
    assert index == pytest.approx(ssic(stresses), abs=1e-10)
    assert [["none", "bead", "between beads", "between layers", "shear"][int(m)] for m in mode] == list(ours["mode"])
    assert reserve[-1] == -1


@pytest.mark.skipif(not shutil.which("mystran"), reason="MYSTRAN is optional; conda-forge has it")
def test_mystran_solves_mat9_to_the_closed_form(beadwise, export, tmp_path):
    axes, forces = about_z(30), (2 * CORNERS - 1) @ SIX_COMPONENTS / 4
    deck = ["SOL 101", "CEND", "SPC=1", "LOAD=1", "DISP=ALL", "BEGIN BULK", *export("nastran-mat9")[0]]
    deck += [f"GRID,{i + 1},,{x}.,{y}.,{z}.,,456" for i, (x, y, z) in enumerate(CORNERS)]
    deck += ["CHEXA,1,1,1,2,3,4,5,6,+H", "+H,7,8", "PSOLID,1,1,5,2,,FULL", "CORD2R,5,,0.,0.,0.,0.,0.,1.,+C"]
    deck += [f"+C,{axes[0, 0]:.6f},0.5,0.", "SPC1,1,123,1", "SPC1,1,23,2", "SPC1,1,3,4"]
    deck += [f"FORCE,1,{i + 1},,1.,{x},{y},{z}" for i, (x, y, z) in enumerate(forces)]
    subprocess.run(["mystran", beadwise.write("cube.bdf", "\n".join([*deck, "ENDDATA", ""]))], cwd=tmp_path, check=True)
    table = (tmp_path / "cube.F06").read_text("utf-8").split("D I S P L A C E M E N T S")[1].splitlines()
    gradient = np.array([row.split()[2:5] for row in table if row.split()[:1] in (["2"], ["4"], ["5"])][:3], float)
    assert (gradient + gradient.T) / 2 == pytest.approx(strain_of(SIX_COMPONENTS, axes), rel=2e-6)
