#!/usr/bin/env python3
"""Writes the synthetic example data beside this file. The formulas are invented and describe no real polymer."""
import itertools
import math
import random
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
FILAMENT_AREA = math.pi * 1.75**2 / 4


def coupon_rows(rng: random.Random, angle: int, layer: float, nozzle: float, speed: int) -> list[str]:
    """Two prints of three coupons."""
    commanded = layer * nozzle * speed / FILAMENT_AREA
    ratio = 0.99 - (0.02 if angle == 0 else 0.07) * (speed / 60) ** 2 - 0.002 * commanded**2
    force = 0.4 + 1.1 * (commanded / nozzle**3) ** 0.4 + 0.5 * commanded**1.6
    along = 42 * ratio * (1 - 0.15 * (layer / nozzle) ** 2)
    across = 31 * ratio**2.5 * (1 - 0.05 * nozzle / layer)
    strength, modulus, scatter = (along, 2400 * ratio, 0.7) if angle == 0 else (across, 2250 * ratio, 1.2)
    rows = []
    for run in (1, 2):
        force_of_print = force * rng.lognormvariate(0, 0.08)
        strength_of_print = strength + rng.gauss(0, scatter)
        for specimen in (1, 2, 3):
            rows.append(
                f"{angle},{layer},{nozzle},{speed},{commanded * rng.gauss(ratio, 0.004):.3f},"
                f"{force_of_print * rng.lognormvariate(0, 0.05):.2f},{modulus * rng.lognormvariate(0, 0.04):.0f},"
                f"{strength_of_print + rng.gauss(0, scatter):.2f},{run},{specimen}"
            )
    return rows


def write_coupons() -> None:
    rng = random.Random(1)
    lines = [
        "SYNTHETIC coupons from make_synthetic_data.py. Not measurements: do not design with them.",
        "Raster angle [deg],Layer height [mm],Nozzle [mm],Print speed [mm/s],Filament speed [mm/s],"
        "Extrusion force [N],Modulus [MPa],Tensile strength [MPa],Print,Specimen",
    ]
    for setting in itertools.product((0, 90), (0.1, 0.2, 0.3), (0.4, 0.6), (20, 40, 60)):
        lines += coupon_rows(rng, *setting)
    (FOLDER / "synthetic_coupons.csv").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    write_coupons()
