#!/usr/bin/env python3
"""Times the G-code reader beside md5sum, and the mapping beside ccx: printing_peers.py PROGRAM"""
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).parent.parent / "support"))
from printing import FILAMENT_AREA, brick_mesh, pulled_bricks  # noqa: E402


def box_gcode(side: int, layers: int) -> str:
    """Crossed layers in beads of 2 mm."""
    lines = ["; nozzle_diameter = 0.4", "M83", "G1 F2400", ";TYPE:Solid infill"]
    for layer in range(layers):
        lines.append(f"G1 Z{0.2 * (layer + 1):.2f}")
        a, b = "XY" if layer % 2 else "YX"
        for across in np.arange(0.2, side, 0.4):
            lines.append(f"G0 {a}100 {b}{100 + across:.3f}")
            lines += [
                f"G1 {a}{100 + k:.3f} {b}{100 + across:.3f} E{0.16 / FILAMENT_AREA:.5f}" for k in range(2, side + 1, 2)
            ]
    return "\n".join(lines) + "\n"


def timed(command: str, runs: int = 1) -> None:
    best = np.inf
    for _ in range(runs):
        start = time.perf_counter()
        done = subprocess.run(
            ["time", "-f%M", *command.split()], cwd=folder, capture_output=True, text=True, check=True
        )
        best = min(best, time.perf_counter() - start)
    print(f"{best:8.2f} s {int(done.stderr.split()[-1]) // 1024:5} MB  {command}", flush=True)


program = Path(sys.argv[1]).resolve()
with tempfile.TemporaryDirectory() as folder:
    for tenths in (1, 10):
        Path(folder, f"{tenths}.gcode").write_text(box_gcode(100, 8 * tenths))
        Path(folder, f"{tenths}.inp").write_text(brick_mesh((100, 100, 1.6 * tenths), (158, 158, 4 * tenths)))
        timed(f"md5sum {tenths}.gcode", 5)
        timed(f"{program} gcode {tenths}.gcode", 5)
        timed(f"{program} part abs-mg94 {tenths}.gcode {tenths}.inp -o out{tenths}")
    Path(folder, "loaded.inp").write_text(pulled_bricks((100, 100, 1.6), (158, 158, 4)))
    timed(f"{program} part abs-mg94 1.gcode loaded.inp --no-solve -o .")
    timed("ccx -i part")
