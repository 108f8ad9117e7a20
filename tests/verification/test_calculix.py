"""Exported cards, solved by CalculiX, against the closed form."""
import numpy as np
import pytest

CARD = """name = "all distinct"
[strength]
Xt = "40 MPa"
Yt = "30 MPa"
[elastic]
E1 = "3000 MPa"
E2 = "2000 MPa"
E3 = "1000 MPa"
nu12 = 0.35
nu13 = 0.30
nu23 = 0.25
G12 = "800 MPa"
G13 = "600 MPa"
G23 = "400 MPa"
"""
CORNERS = np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0], [0, 0, 1], [1, 0, 1], [1, 1, 1], [0, 1, 1]])


def about_z(degrees):
    """Rows are the material axes."""
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[c, s, 0], [-s, c, 0], [0, 0, 1]])


def strain_of(stress, axes):
    local = axes @ stress @ axes.T
    compliance = np.array([[1 / 3000, -0.35 / 3000, -0.30 / 3000], [-0.35 / 3000, 1 / 2000, -0.25 / 2000],
                           [-0.30 / 3000, -0.25 / 2000, 1 / 1000]])
    strain = local / (2 * np.array([[1, 800, 600], [800, 1, 400], [600, 400, 1]]))
    np.fill_diagonal(strain, compliance @ np.diag(local))
    return axes.T @ strain @ axes


def cube_deck(stress, axes):
    """A unit cube under uniform stress, held only against moving as a whole."""
    forces = (2 * CORNERS - 1) @ stress / 4
    return "\n".join([
        "*NODE,NSET=NALL", *(f"{i + 1},{x},{y},{z}" for i, (x, y, z) in enumerate(CORNERS)),
        "*ELEMENT,TYPE=C3D8,ELSET=EALL", "1,1,2,3,4,5,6,7,8", "*INCLUDE,INPUT=material.inp",
        "*ORIENTATION,NAME=RASTER", ",".join(f"{v:.12e}" for v in axes[:2].flat),
        "*SOLID SECTION,ELSET=EALL,MATERIAL=all_distinct,ORIENTATION=RASTER",
        "*BOUNDARY", "1,1,3", "2,2,3", "4,3,3", "*STEP", "*STATIC", "*CLOAD",
        *(f"{i + 1},{k + 1},{forces[i, k]:.12e}" for i in range(8) for k in range(3)),
        "*NODE PRINT,NSET=NALL", "U", "*END STEP", ""])


@pytest.mark.parametrize("stress", [np.diag([10.0, 0, 0]), np.array([[1.0, 4, 5], [4, 2, 6], [5, 6, 3]])])
def test_cube_at_30_degrees_matches_the_closed_form(beadwise, ccx, tmp_path, stress):
    beadwise("export", beadwise.write("card.toml", CARD), "--to", "calculix", "-o", "material.inp")
    beadwise.write("cube.inp", cube_deck(stress, about_z(30)))
    ccx("cube")
    moves = np.loadtxt(tmp_path / "cube.dat", skiprows=3)[:, 1:]
    gradient = moves[[1, 3, 4]]
    assert (gradient + gradient.T) / 2 == pytest.approx(strain_of(stress, about_z(30)), rel=2e-6, abs=1e-9)
    if stress[1, 1] == 0:
        assert moves[1, 0] == pytest.approx(4.093750e-3, rel=1e-6)


def test_a_name_cannot_add_a_keyword(beadwise, tmp_path):
    card = CARD.replace('"all distinct"', '"a,b=c\\n*BOUNDARY\\n1,1,3"')
    beadwise("export", beadwise.write("card.toml", card), "--to", "calculix", "-o", "material.inp")
    keywords = [line for line in (tmp_path / "material.inp").read_text().splitlines()
                if line.startswith("*") and not line.startswith("**")]
    assert keywords == ["*MATERIAL,NAME=a_b_c_BOUNDARY_1_1_3", "*ELASTIC,TYPE=ENGINEERING CONSTANTS"]
