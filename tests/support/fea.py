"""A test material and closed forms for it, written without beadwise."""
import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

CARD = """name = "all distinct"
[strength]
Xt = "40 MPa"
Xc = "47 MPa"
Yt = "30 MPa"
Yc = "58 MPa"
Zt = "14 MPa"
Zc = "35 MPa"
S12 = "23 MPa"
S23 = "11 MPa"
S13 = "16 MPa"
[interaction]
f12 = -0.2
f23 = 0.1
mu1112 = -0.03
mu2212 = -0.2
mu2223 = -0.05
mu3323 = -0.12
mu1113 = 0.04
mu3313 = -0.25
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
SIX_COMPONENTS = np.array([[1.0, 4, 5], [4, 2, 6], [5, 6, 3]])
CORNERS = np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0], [0, 0, 1], [1, 0, 1], [1, 1, 1], [0, 1, 1]])
ROWS, COLUMNS = [0, 1, 2, 0, 1, 0], [0, 1, 2, 1, 2, 2]
COMPLIANCE = np.diag(1 / np.array([3000, 2000, 1000, 800, 400, 600]))
COMPLIANCE[[0, 0, 1], [1, 2, 2]] = COMPLIANCE[[1, 2, 2], [0, 0, 1]] = [-0.35 / 3000, -0.30 / 3000, -0.25 / 2000]


def six(tensor: Array) -> Array:
    """11, 22, 33, 12, 23, 13."""
    return tensor[..., ROWS, COLUMNS]


def about_z(degrees: float) -> Array:
    """Rows are the material axes."""
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[c, s, 0], [-s, c, 0], [0, 0, 1]])


def strain_of(stress: Array, axes: Array) -> Array:
    strain = np.zeros((3, 3))
    strain[ROWS, COLUMNS] = COMPLIANCE @ six(axes @ stress @ axes.T) / 2
    return axes.T @ (strain + strain.T) @ axes


def ssic(stress: Array) -> Array:
    """The index of CARD for rows of six components in material axes."""
    tension, compression, shears = np.array([40, 30, 14]), np.array([47, 58, 35]), [23, 11, 16]
    linear, root = (1 / tension - 1 / compression) / 2, (1 / tension + 1 / compression) / 2
    square = ((stress[..., :3] * root) ** 2).sum(axis=-1)
    planes = [(0, 1, -0.2, -0.03, -0.2), (1, 2, 0.1, -0.05, -0.12), (0, 2, None, 0.04, -0.25)]
    for p, (i, j, normalised, mu_i, mu_j) in enumerate(planes):
        a, b, t = stress[..., i], stress[..., j], abs(stress[..., 3 + p]) / shears[p]
        scale, both = (tension[i] * compression[i] * tension[j] * compression[j]) ** -0.5, linear[i] * linear[j]
        unknown = [0, -0.5 * root[i] * root[j], both, both - 0.5 * scale]
        couplings = unknown if normalised is None else [both + normalised * scale]
        square = square + t * t + 2 * np.max([coupling * a * b for coupling in couplings], axis=0)
        square = square - 2 * t * ((linear[i] + mu_i / shears[p]) * a + (linear[j] + mu_j / shears[p]) * b)
    return stress[..., :3] @ linear + np.sqrt(square)


def vectors(axes: Array) -> str:
    return ",".join(f"{value:.12e}" for value in axes[:2].flat)


def cubes_deck(count: int, orientation: str, loads: list[Array], output: str) -> str:
    """Separate unit cubes under uniform stress, each held only against moving as a whole. A step for each load."""
    lines = ["*NODE,NSET=NALL"]
    lines += [f"{8 * c + i + 1},{x + 2 * c},{y},{z}" for c in range(count) for i, (x, y, z) in enumerate(CORNERS)]
    lines += ["*ELEMENT,TYPE=C3D8,ELSET=EALL"]
    lines += [",".join(map(str, [10 * (c + 1), *range(8 * c + 1, 8 * c + 9)])) for c in range(count)]
    lines += ["*INCLUDE,INPUT=material.inp", orientation]
    lines += ["*SOLID SECTION,ELSET=EALL,MATERIAL=all_distinct" + (",ORIENTATION=RASTER" if orientation else "")]
    lines += ["*BOUNDARY", *(f"{8 * c + 1},1,3\n{8 * c + 2},2,3\n{8 * c + 4},3,3" for c in range(count))]
    for stress in loads:
        forces = np.tile((2 * CORNERS - 1) @ stress / 4, (count, 1))
        lines += ["*STEP", "*STATIC", "*CLOAD", *(f"{i + 1},{k + 1},{f:.12e}" for (i, k), f in np.ndenumerate(forces))]
        lines += [output, "*END STEP"]
    return "\n".join(lines) + "\n"
