"""Synthetic G-code, meshes and decks of boxes, written without beadwise."""
import subprocess
from pathlib import Path

import numpy as np
from fea import CORNERS

FILAMENT_AREA = np.pi / 4 * 1.75**2
Size = tuple[float, float, float]


def raster_box(size: Size, angles: list[int], spacing: float = 0.4, feature: str = "Solid infill") -> str:
    """Beads of 0.4 x 0.2 mm at 40 mm/s, along x for 0 and along y for 90. The box starts at X100 Y50."""
    lines = ["; nozzle_diameter = 0.4", "M83", "G1 F2400", f";TYPE:{feature}"]
    for layer in range(round(size[2] / 0.2)):
        lines.append(f"G1 Z{0.2 * (layer + 1):.2f}")
        along = 0 if angles[layer % len(angles)] == 0 else 1
        for k, across in enumerate(np.arange(spacing / 2, size[1 - along], spacing)):
            ends = [(0, across), (size[along], across)][:: -1 if k % 2 else 1]
            (x0, y0), (x1, y1) = (end[:: -1 if along else 1] for end in ends)
            lines.append(f"G0 X{100 + x0:.3f} Y{50 + y0:.3f}")
            lines.append(f"G1 X{100 + x1:.3f} Y{50 + y1:.3f} E{size[along] * 0.08 / FILAMENT_AREA:.5f}")
    return "\n".join(lines) + "\n"


def brick_mesh(size: Size, counts: tuple[int, int, int], axis: int = 0) -> str:
    """C3D8 elements, with the node sets LOW and HIGH at the ends of an axis. Node 1 is the origin."""
    numbers = np.arange(np.prod(np.add(counts, 1))).reshape(np.add(counts, 1)) + 1
    places = np.indices(numbers.shape).reshape(3, -1).T * np.divide(size, counts)
    x, y, z = counts
    cells = np.stack([numbers[i : i + x, j : j + y, k : k + z].ravel() for i, j, k in CORNERS], axis=1)
    lines = ["*NODE", *(f"{n},{p[0]:.6g},{p[1]:.6g},{p[2]:.6g}" for n, p in enumerate(places.tolist(), 1))]
    lines += ["*ELEMENT,TYPE=C3D8,ELSET=PART", *(f"{n},{str(c)[1:-1]}" for n, c in enumerate(cells.tolist(), 1))]
    for name, end in (("LOW", 0), ("HIGH", -1)):
        lines += [f"*NSET,NSET={name}", *map(str, numbers.take(end, axis).ravel())]
    return "\n".join(lines) + "\n"


def pulled_bricks(size: Size, counts: tuple[int, int, int], axis: int = 0) -> str:
    """Under a mean stress of 1 MPa along an axis, with both ends kept flat and free to contract."""
    numbers = np.arange(np.prod(np.add(counts, 1))).reshape(np.add(counts, 1)) + 1
    first, second = (k for k in range(3) if k != axis)
    beside = numbers[tuple(-1 if k == first else 0 for k in range(3))]
    lead, *rest = numbers.take(-1, axis).ravel()
    lines = ["*EQUATION", *(f"2\n{node},{axis + 1},1.,{lead},{axis + 1},-1." for node in rest)]
    lines += ["*BOUNDARY", f"LOW,{axis + 1}", f"1,{first + 1}", f"1,{second + 1}", f"{beside},{second + 1}"]
    lines += ["*STEP", "*STATIC", "*CLOAD", f"{lead},{axis + 1},{size[first] * size[second]:.6f}", "*END STEP"]
    return brick_mesh(size, counts, axis) + "\n".join(lines) + "\n"


def slice_bar(folder: Path, size: Size, options: str) -> None:
    """Has gmsh and PrusaSlicer make bar.gcode, of ABS at 40 mm/s, centred on X100 Y100."""
    (folder / "solid.geo").write_text(f'SetFactory("OpenCASCADE");\nBox(1) = {{0, 0, 0, {str(size)[1:-1]}}};\n')
    subprocess.run("gmsh -2 solid.geo -o bar.stl".split(), cwd=folder, check=True, capture_output=True)
    profile = Path(__file__).resolve().parents[2] / "cases/examples/bracket/slicer.ini"
    words = "prusa-slicer -g bar.stl -o bar.gcode --center 100,100 --datadir slicer " + options
    subprocess.run([*words.split(), "--load", profile], cwd=folder, check=True, capture_output=True)
