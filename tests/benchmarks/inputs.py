"""Synthetic inputs of the benchmark, at any size."""
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from vtkmodules.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import VTK_HEXAHEDRON, vtkCellArray, vtkUnstructuredGrid
from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridWriter

sys.path.append(str(Path(__file__).resolve().parent.parent / "support"))
from printing import FILAMENT_AREA, brick_mesh, pulled_bricks  # noqa: E402

RANDOM = np.random.default_rng(0)


def block_mesh(cells: int) -> tuple[np.ndarray, np.ndarray]:
    n = round(cells ** (1 / 3))
    ids = np.arange((n + 1) ** 3).reshape(n + 1, n + 1, n + 1)
    corners = [(i, j, k) for k in (0, 1) for i, j in ((0, 0), (1, 0), (1, 1), (0, 1))]
    hexes = np.stack([ids[i : n + i, j : n + j, k : n + k].ravel() for i, j, k in corners], axis=1)
    return np.argwhere(ids >= 0).astype(float), hexes


def write_vtu(path: Path, cells: int) -> None:
    places, hexes = block_mesh(cells)
    points, connectivity, grid = vtkPoints(), vtkCellArray(), vtkUnstructuredGrid()
    points.SetData(numpy_to_vtk(places, deep=True))
    connectivity.SetData(8, numpy_to_vtkIdTypeArray(hexes.ravel(), deep=True))
    grid.SetPoints(points)
    grid.SetCells(VTK_HEXAHEDRON, connectivity)
    stress = numpy_to_vtk(RANDOM.normal(size=(len(hexes), 6)), deep=True)
    stress.SetName("stress")
    grid.GetCellData().SetTensors(stress)
    writer = vtkXMLUnstructuredGridWriter()
    writer.SetInputData(grid)
    writer.SetFileName(str(path))
    writer.Write()


def write_dat(path: Path, lines: int) -> None:
    places, hexes = block_mesh(lines // 8)
    with path.with_suffix(".inp").open("w") as deck:
        np.savetxt(deck, np.c_[1 : len(places) + 1, places], "%d", ",", header="*NODE", comments="")
        heading = "*ELEMENT,TYPE=C3D8,ELSET=E"
        np.savetxt(deck, np.c_[1 : len(hexes) + 1, hexes + 1], "%d", ",", header=heading, comments="")
        deck.write("*ORIENTATION,NAME=OR\n1,0,0,0,1,0\n*SOLID SECTION,ELSET=E,MATERIAL=M,ORIENTATION=OR\n")
    labels = np.argwhere(np.ones((len(hexes), 8))) + 1
    heading = "\n stresses (elem, integ.pnt.,sxx,syy,szz,sxy,sxz,syz) for set E and time  0.1000000E+01\n"
    rows = np.c_[labels, RANDOM.normal(size=(len(labels), 6))]
    np.savetxt(path, rows, "%10d%4d" + "%14.6E" * 6 + " OR", header=heading, comments="")


def write_log(path: Path, samples: int) -> None:
    draw = np.random.RandomState(0)
    moving = np.arange(samples) % 60_000 > 2000
    columns = {
        "time [s]": np.arange(samples) / 100,
        "force [N]": 5 * moving + draw.normal(0, 0.2, samples) + 50 * (draw.rand(samples) < 1e-4),
        "filament speed [mm/s]": moving * draw.normal(1.3, 0.05, samples),
        "temperature [C]": draw.normal(230, 0.3, samples),
    }
    pd.DataFrame(columns).round(3).to_csv(path, index=False)


def box_gcode(side: int, layers: int) -> str:
    """A solid square box, `side` mm wide, whose layers cross at right angles and are printed in moves of 2 mm."""
    lines = ["; nozzle_diameter = 0.4", "M83", "G1 F2400", ";TYPE:Solid infill"]
    for layer in range(layers):
        lines.append(f"G1 Z{0.2 * (layer + 1):.2f}")
        a, b = ("X", "Y") if layer % 2 else ("Y", "X")
        for across in np.arange(0.2, side, 0.4):
            lines.append(f"G0 {a}100 {b}{100 + across:.3f}")
            lines += [
                f"G1 {a}{100 + k:.3f} {b}{100 + across:.3f} E{0.16 / FILAMENT_AREA:.5f}" for k in range(2, side + 1, 2)
            ]
    return "\n".join(lines) + "\n"


def settings(count: int) -> pd.DataFrame:
    columns = {
        "layer height [mm]": RANDOM.uniform(0.1, 0.3, count),
        "nozzle [mm]": RANDOM.choice([0.4, 0.6], count),
        "speed [mm/s]": RANDOM.uniform(20, 60, count),
        "angle [deg]": RANDOM.choice([0, 90], count),
    }
    return pd.DataFrame(columns).round(3)


def coupons(count: int) -> pd.DataFrame:
    """A table of `count` coupons, with ten replicates of each setting."""
    table = settings(count // 10)
    table = table.loc[table.index.repeat(10)]
    layer, nozzle, speed, angle = table.to_numpy().T
    results = {
        "force [N]": 1 + 0.8 * (layer * speed / nozzle**2) ** 0.5,
        "strength [MPa]": (44 - angle / 7) * (1 - 0.2 * layer / nozzle) - speed / 30,
        "modulus [MPa]": 2400 - 2 * angle,
    }
    return table.assign(**{name: mean * RANDOM.normal(1, 0.04, count) for name, mean in results.items()}).round(3)


def write_lab(folder: Path, prints: int) -> None:
    (folder / "tests").mkdir()
    settings(prints).assign(print=[f"P{k}" for k in range(prints)]).to_csv(folder / "prints.csv", index=False)
    strain = np.linspace(0, 6, 5000)
    for k in range(prints):
        stress = np.minimum(20 * strain, RANDOM.normal(40, 2)) * (strain < 5.5) + RANDOM.normal(0, 0.02, len(strain))
        np.savetxt(
            folder / f"tests/P{k}_1.csv",
            np.c_[strain, stress],
            "%.4f",
            ",",
            header="Strain [%],Stress [MPa]",
            comments="",
        )
    feed = RANDOM.uniform(0.3, 3, 10 * prints)
    sweep = {"filament speed [mm/s]": feed, "force [N]": (1 + 5 * feed**0.7) * RANDOM.normal(1, 0.03, len(feed))}
    pd.DataFrame(sweep).to_csv(folder / "sweep.csv", index=False)


def write_inputs(folder: Path, scale: int) -> None:
    """Writes the inputs of every job, at `scale` times the usual size."""
    write_vtu(folder / "in.vtu", 100_000 * scale)
    write_dat(folder / "in.dat", 100_000 * scale)
    stresses = RANDOM.normal(size=(100_000 * scale, 6))
    np.savetxt(folder / "in.csv", stresses, "%.6g", ",", header="s11,s22,s33,s12,s23,s13", comments="")
    write_log(folder / "log.csv", 1_000_000 * scale)
    write_lab(folder, 20 * scale)
    coupons(500 * scale).to_csv(folder / "coupons.csv", index=False)
    settings(10_000 * scale).to_csv(folder / "settings.csv", index=False)
    settings(10 * scale).to_csv(folder / "few.csv", index=False)
    rays = RANDOM.normal(size=(100 * scale, 3))
    points = rays / np.linalg.norm(rays, axis=1)[:, None] * [40, 30, 20] * RANDOM.normal(1, 0.05, (len(rays), 1))
    np.savetxt(folder / "points.csv", points, "%.3f", ",", header="s11,s22,s12", comments="")
    strengths = {"group": np.arange(300 * scale) // 30, "strength [MPa]": RANDOM.normal(40, 2, 300 * scale)}
    pd.DataFrame(strengths).to_csv(folder / "strengths.csv", index=False)
    stream = RANDOM.normal([5.5, 1.3], [0.2, 0.1], (18_000 * scale, 2))
    np.savetxt(folder / "stream.csv", stream, "%.3f", ",", header="force [N],speed [mm/s]", comments="")
    (folder / "load.csv").write_text("s11,s22,s12\n10,5,2\n")
    (folder / "part.gcode").write_text(box_gcode(100, 8 * scale))
    (folder / "mesh.inp").write_text(brick_mesh((100, 100, 1.6 * scale), (158, 158, 4 * scale)))
    if scale == 1:
        (folder / "loaded.inp").write_text(pulled_bricks((100, 100, 1.6), (158, 158, 4)))
    deck = '[fit]\ncoupons = "coupons.csv"\nmaterial = "abs"\n[envelope]\nlayer_height = "0.2mm"\nnozzle = "0.4mm"\n'
    (folder / "deck.toml").write_text(deck + 'speed = "40mm/s"\n')
