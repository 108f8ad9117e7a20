#!/usr/bin/env python3
"""Writes a SYNTHETIC lab folder for lab.toml: make_lab.py FOLDER. Its planted constants describe no polymer."""
import itertools
import math
import random
import shutil
import sys
from pathlib import Path

FILAMENT_AREA = math.pi * 1.75**2 / 4
FLOW_CURVE = {"viscosity": 4000.0, "shear_thinning_index": 0.35, "relaxation_time": 0.02, "wlf_c1": 5.5}
FEED_GAIN, ACCELERATION = 0.97, 900.0
ZERO, SPECIMENS = 1.3, 3
PRINTS = list(itertools.product((0, 90), (0.1, 0.2, 0.3), (20, 40, 60)))


def planted(angle: int, layer: float, speed: int, specimen: int) -> dict[str, float]:
    """What the logs and tests of one specimen hold, under the headers of the joined table."""
    commanded = layer * 0.4 * speed / FILAMENT_AREA
    ratio = FEED_GAIN / (1 + speed**2 / (ACCELERATION * (100 if angle == 0 else 25)))
    own = 1 + 0.015 * (specimen - 2)
    return {
        "extrusion_force_N": (0.5 + 3.5 * commanded**0.5) * own,
        "filament_speed_mm_s": commanded * ratio,
        "strength_MPa": (42 - 10 * layer if angle == 0 else 32 * ratio**2) * own,
        "modulus_MPa": (2400 if angle == 0 else 2200) * ratio * own,
    }


def sensor_log(rng: random.Random, specimens: list[dict[str, float]]) -> str:
    """Ten samples a second from an encoder and a load cell with an offset, with pauses and spikes."""
    lines, length = ["Time [s],Encoder length [mm],Force [N],Temperature [°C]"], 0.0
    for values in specimens:
        for tick in range(480):
            moving = tick >= 80
            length += values["filament_speed_mm_s"] / 10 * moving
            force = ZERO + values["extrusion_force_N"] * moving + rng.gauss(0, 0.05) + 60 * (tick == 300)
            lines.append(f"{len(lines) / 10:.1f},{length:.4f},{force:.3f},{rng.gauss(230, 0.3):.1f}")
    return "\n".join(lines) + "\n"


def tensile_test(values: dict[str, float]) -> str:
    """Linear to 0.8 of the strength, then bending over to it, on a section of 10 x 4 mm."""
    strength, modulus = values["strength_MPa"], values["modulus_MPa"]
    lines = ["Strain [%];Load [kN]"]
    for step in range(400):
        elastic = modulus * step * 1e-4 / strength
        share = elastic if elastic < 0.8 else 0.8 + 0.2 * math.tanh((elastic - 0.8) / 0.2)
        lines.append(f"{step / 100:.2f};{share * strength * 40 / 1000:.5f}".replace(".", ","))
    return "\n".join(lines + ["4,00;0,00000"]) + "\n"


def rheometer(rng: random.Random) -> str:
    """Cross's law with a WLF shift around 230 °C."""
    lines = ["Temperature [°C],Shear rate [1/s],Viscosity [Pa s]"]
    rest, index, time, c1 = FLOW_CURVE.values()
    for temperature, step in itertools.product((210, 230, 250), range(16)):
        rate, shift = 10 ** (step / 3 - 1), 10 ** (-c1 * (temperature - 230) / (200.9 + temperature - 230))
        viscosity = shift * rest / (1 + (time * shift * rate) ** (1 - index)) * rng.lognormvariate(0, 0.01)
        lines.append(f"{temperature},{rate:.5g},{viscosity:.5g}")
    return "\n".join(lines) + "\n"


def write_lab(folder: Path) -> None:
    rng = random.Random(1)
    files = {"rheometer.csv": rheometer(rng)}
    sheet = ["SYNTHETIC prints from make_lab.py", "Print,Raster angle [deg],Layer height [mm],Speed [mm/s]"]
    for number, setting in enumerate(PRINTS, 1):
        sheet.append(f"P{number}," + ",".join(map(str, setting)))
        specimens = [planted(*setting, specimen + 1) for specimen in range(SPECIMENS)]
        files[f"logs/2026-03-09_p{number:02}.csv"] = sensor_log(rng, specimens)
        for specimen, values in enumerate(specimens, 1):
            files[f"tensile/P{number}_specimen_{specimen}.csv"] = tensile_test(values)
    files["prints.csv"] = "\n".join(sheet) + "\n"
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    shutil.copy(Path(__file__).with_name("lab.toml"), folder)


if __name__ == "__main__":
    write_lab(Path(sys.argv[1]))
