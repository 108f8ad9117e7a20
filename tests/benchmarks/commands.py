#!/usr/bin/python3
"""Times beadwise as a whole process beside a script that does the same, on synthetic inputs.

    tests/benchmarks/commands.py [--cells N]
"""
import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import VTK_HEXAHEDRON, vtkCellArray, vtkUnstructuredGrid
from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridWriter

HERE = Path(__file__).resolve().parent
PROGRAM = str(HERE.parent.parent / "build/beadwise")
CARD = "abs-mg94"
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


def measure(words: list[str], folder: str) -> tuple[float, float]:
    """The best of three runs, and the peak memory in MB."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        done = subprocess.run(["/usr/bin/time", "-f", "%M", *words], cwd=folder, capture_output=True, check=True)
        times.append(time.perf_counter() - start)
    return min(times), int(done.stderr.split()[-1]) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cells", type=int, default=1_000_000)
    cells = parser.parse_args().cells
    with tempfile.TemporaryDirectory() as folder:
        write_vtu(Path(folder, "in.vtu"), cells)
        write_dat(Path(folder, "in.dat"), cells)
        names = "s11,s22,s33,s12,s23,s13"
        np.savetxt(Path(folder, "in.csv"), RANDOM.normal(size=(cells, 6)), "%.6g", ",", header=names, comments="")
        for source, target in (("vtu", "out.vtu"), ("vtu", "raw.vtu"), ("dat", "out.csv"), ("csv", "out.csv")):
            ours = measure([PROGRAM, "check", CARD, f"in.{source}", "--frame", "material", "-o", target], folder)
            peer = measure([sys.executable, str(HERE / "check_peers.py"), f"in.{source}", "peer_" + target], folder)
            print(
                f"check {source} to {target:8} beadwise {ours[0]:6.3f} s {ours[1]:5.0f} MB   "
                f"script {peer[0]:6.3f} s {peer[1]:5.0f} MB   {peer[0] / ours[0]:5.1f}x"
            )


if __name__ == "__main__":
    main()
