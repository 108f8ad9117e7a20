"""Decks of beams and plates in every solid element of CalculiX, and their closed forms, written without beadwise."""
import itertools
from collections.abc import Callable

import numpy as np
from fea import CORNERS, Array

MODULUS, POISSON = 2400.0, 0.3
TYPES = ["C3D4", "C3D6", "C3D8", "C3D8R", "C3D8I", "C3D10", "C3D15", "C3D20", "C3D20R"]
NODES = {"C3D4": 4, "C3D6": 6, "C3D8": 8, "C3D10": 10, "C3D15": 15, "C3D20": 20}
# By the number of corners: the pieces of a brick, and their edges and faces in the order of CalculiX.
PIECES = {4: "0126 0236 0376 0746 0456 0516", 6: "012456 023467", 8: "01234567"}
EDGES = {4: "01 12 20 03 13 23", 6: "01 12 20 34 45 53 03 14 25", 8: "01 12 23 30 45 56 67 74 04 15 26 37"}
FACES = {4: "012 031 132 230", 6: "012 345 0143 1254 2035", 8: "0123 4765 0451 1562 2673 3740"}
MATERIAL = f"""*MATERIAL,NAME=M\n*ELASTIC\n{MODULUS},{POISSON}\n*ORIENTATION,NAME=R\n1,0,0,0,1,0
*SOLID SECTION,ELSET=PART,MATERIAL=M,ORIENTATION=R
"""
OUTPUT = "*NODE PRINT,NSET=ALL\nU\n*EL PRINT,ELSET=PART\nS\n*NODE FILE\nU\n*EL FILE\nS\n"
STRENGTH = 30.0
CARD = 'criterion = "max-stress"\n[elastic]\nE1 = "2400 MPa"\n[strength]\n' + "".join(
    f'{name} = "{STRENGTH} MPa"\n' for name in "Xt Xc Yt Yc Zt Zc S12 S23 S13".split()
)
Index = tuple[int, ...]


def groups(text: str) -> list[list[int]]:
    return [[int(digit) for digit in word] for word in text.split()]


class Solid:
    """A grid of bricks over the unit cube, cut into elements of one type and moved into place."""

    def __init__(self, kind: str, counts: tuple[int, int, int], place: Callable[[Array], Array]) -> None:
        self.kind, self.ends = kind, 2 * np.array(counts)
        nodes = NODES[kind.rstrip("RI")]
        self.corners = {10: 4, 15: 6, 20: 8}.get(nodes, nodes)
        self.second_order = nodes > self.corners
        # Nodes are named by their place on a grid of half the spacing.
        self.cells: list[list[Index]] = []
        for origin, piece in itertools.product(np.ndindex(counts), groups(PIECES[self.corners])):
            at = 2 * (CORNERS[piece] + origin)
            middles = [(at[a] + at[b]) // 2 for a, b in groups(EDGES[self.corners]) if self.second_order]
            self.cells.append([tuple(node) for node in [*at, *middles]])
        self.labels = {node: i + 1 for i, node in enumerate(sorted({node for cell in self.cells for node in cell}))}
        self.places = {node: place(np.array(node) / self.ends) for node in self.labels}

    def mesh(self) -> str:
        lines = ["*NODE,NSET=ALL"]
        lines += [f"{self.labels[node]},{x:.9g},{y:.9g},{z:.9g}" for node, (x, y, z) in self.places.items()]
        lines.append(f"*ELEMENT,TYPE={self.kind},ELSET=PART")
        for number, cell in enumerate(self.cells, 1):
            fields = [str(number), *(str(self.labels[node]) for node in cell)]
            lines.append(",\n".join(",".join(fields[first : first + 16]) for first in range(0, len(fields), 16)))
        for (axis, letter), (name, end) in itertools.product(enumerate("XYZ"), (("0", 0), ("1", 1))):
            lines.append(f"*NSET,NSET={letter}{name}")
            lines += [str(label) for node, label in self.labels.items() if node[axis] == end * self.ends[axis]]
        return "\n".join(lines) + "\n"

    def faces(self, axis: int, end: int) -> list[tuple[int, int, list[Index]]]:
        """The element, face number and corners of each face on one side of the cube."""
        return [
            (number, face, [cell[k] for k in corners])
            for number, cell in enumerate(self.cells, 1)
            for face, corners in enumerate(groups(FACES[self.corners]), 1)
            if all(cell[k][axis] == end * self.ends[axis] for k in corners)
        ]

    def pressure(self, axis: int, end: int, value: float) -> str:
        return "*DLOAD\n" + "".join(f"{number},P{face},{value:.9g}\n" for number, face, _ in self.faces(axis, end))

    def traction(self, axis: int, end: int, freedom: int, total: float) -> str:
        """The consistent nodal forces of a uniform traction on a side that is cut evenly."""
        faces, lines = self.faces(axis, end), ["*CLOAD"]
        for _, _, corners in faces:
            at_corner = {3: 0, 4: -1 / 12}[len(corners)] if self.second_order else 1 / len(corners)
            shares = [(node, at_corner) for node in corners]
            if self.second_order:
                edges = zip(corners, corners[1:] + corners[:1])
                shares += [(tuple(np.add(a, b) // 2), 1 / 3) for a, b in edges]
            lines += [f"{self.labels[node]},{freedom},{total * share / len(faces):.9g}" for node, share in shares]
        return "\n".join(lines) + "\n"


def box(kind: str, size: tuple[float, float, float], counts: tuple[int, int, int]) -> Solid:
    return Solid(kind, counts, lambda unit: unit * size)


def static(loads: str) -> str:
    return f"*STEP\n*STATIC\n{loads}{OUTPUT}*END STEP\n"


def cantilever(kind: str, layers: int, stress: float, cells: int = 20) -> str:
    """60 x 10 x 4 mm, with this bending stress at its root, which stays plane and may contract, as in beam theory."""
    solid = box(kind, (60, 10, 4), (cells, 4, layers))
    force = stress * 10 * 4**2 / 6 / 60
    supports = f"*BOUNDARY\nX0,1\n1,2,3\n{solid.labels[0, 8, 0]},3\n"
    return solid.mesh() + MATERIAL + supports + static(solid.traction(0, 0, 3, force) + solid.traction(0, 1, 3, -force))


def plane_cantilever(kind: str, layers: int, stress: float) -> str:
    """The cantilever in plane stress, 1 mm thick and bent along y."""
    solids = {"CPS3": "C3D6", "CPS4": "C3D8", "CPS4R": "C3D8", "CPS6": "C3D15", "CPS8": "C3D20", "CPS8R": "C3D20"}
    solid = box(solids[kind], (60, 4, 1), (20, layers, 1))
    lines = ["*NODE,NSET=ALL"]
    lines += [f"{solid.labels[node]},{x:.9g},{y:.9g}" for node, (x, y, z) in solid.places.items() if z == 0]
    lines.append(f"*ELEMENT,TYPE={kind},ELSET=PART")
    for number, cell in enumerate(solid.cells, 1):
        lines.append(",".join(map(str, [number, *(solid.labels[node] for node in cell if node[2] == 0)])))
    root, tip = ([label for node, label in solid.labels.items() if node[::2] == (x, 0)] for x in (0, 40))
    force = stress * 4**2 / 6 / 60 / len(tip)
    supports = "".join(f"{node},1\n" for node in root) + "1,2\n"
    loads = "".join(f"{a},2,{force:.9g}\n{b},2,{-force:.9g}\n" for a, b in zip(root, tip))
    return "\n".join(lines) + f"\n{MATERIAL}1.\n*BOUNDARY\n{supports}" + static("*CLOAD\n" + loads)


def plate(kind: str, layers: int, stress: float) -> str:
    """A quarter of a simply supported square plate under pressure, with this stress at its middle (Timoshenko)."""
    cells = 24 if kind in TYPES[:4] else 8
    solid = box(kind, (40, 40, 2), (cells, cells, layers))
    pressure = stress / (6 * 0.0479 * (80 / 2) ** 2)
    supports = "*BOUNDARY\nX0,1\nY0,2\nX1,2,3\nY1,1\nY1,3\n"
    return solid.mesh() + MATERIAL + supports + static(solid.pressure(2, 1, pressure))


def clamped_plate(kind: str, cells: int, layers: int, stress: float) -> str:
    """The same, clamped, with this stress at the middle of its edges."""
    solid = box(kind, (40, 40, 2), (cells, cells, layers))
    pressure = stress / (6 * 0.0513 * (80 / 2) ** 2)
    return solid.mesh() + MATERIAL + "*BOUNDARY\nX0,1\nY0,2\nX1,1,3\nY1,1,3\n" + static(solid.pressure(2, 1, pressure))


def clamped_cantilever(kind: str, cells: int, layers: int, stress: float) -> str:
    solid = box(kind, (60, 10, 4), (cells, 4, layers))
    return solid.mesh() + MATERIAL + "*BOUNDARY\nX0,1,3\n" + static(solid.traction(0, 1, 3, stress * 160 / 6 / 60))


def plate_with_hole(kind: str, divisions: int, stress: float) -> str:
    """An eighth of a wide plate under a third of this stress, which its hole raises threefold (Kirsch)."""

    def place(unit: Array) -> Array:
        angle = unit[1] * np.pi / 2
        outer = 20 / max(np.cos(angle), np.sin(angle))
        radius = outer ** unit[0]
        return np.array([radius * np.cos(angle), radius * np.sin(angle), unit[2] * 0.1])

    solid = Solid(kind, (2 * divisions, divisions, 1), place)
    pulled = [face for face in solid.faces(0, 1) if all(2 * node[1] <= solid.ends[1] for node in face[2])]
    pull = "*DLOAD\n" + "".join(f"{number},P{face},{-stress / 3:.9g}\n" for number, face, _ in pulled)
    return solid.mesh() + MATERIAL + "*BOUNDARY\nY0,2\nY1,1\nZ0,3\n" + static(pull)


def euler_load(size: tuple[float, float, float], modulus: float) -> float:
    """Of a strut along x that is clamped at one end."""
    return np.pi**2 * modulus * max(size[1:]) * min(size[1:]) ** 3 / 12 / (2 * size[0]) ** 2
