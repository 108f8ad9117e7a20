"""Reads the published measurements of spools. docs/validation.md says where each table is from."""
import re
from pathlib import Path

import numpy as np
import pandas as pd

MY_TECH_FUN = "My Tech Fun"
CARTER = "J. Carter"
KILOGRAM_FORCE = 9.80665
# My Tech Fun's bend bars, in mm.
SPAN, WIDTH, THICKNESS = 50.0, 10.0, 4.0


def with_grades(spools: pd.DataFrame, names: pd.Series) -> pd.DataFrame:
    """Adds the family and filler of names such as "PA6-CF20". PCTG and PC-ABS are families of their own."""
    names = names.str.lower()
    family = names.map(lambda name: re.split(r"\d| |-[cg]f", name)[0])
    filler = names.str.extract(r"-([cg]f)", expand=False).fillna("none")
    return spools.assign(family=family, filler=filler, grade=family + "-" + filler)


def my_tech_fun(data: Path) -> pd.DataFrame:
    """A row for each spool and treatment, with its mean strengths and its flexural modulus in MPa."""
    table = pd.read_csv(data / "spools/mytechfun.csv")
    # The slope between two loads leaves out the slack of the rig.
    stiffness = 2.5 * KILOGRAM_FORCE / (table["bend_mm_at_5kgf"] - table["bend_mm_at_2.5kgf"])
    spools = pd.DataFrame(
        dict(
            lab=MY_TECH_FUN,
            series=table.workbook,
            name=table.filament,
            annealed=table.note == "annealed",
            flat=table.flat_MPa,
            upright=table.upright_MPa,
            shear=table.pin_shear_upright_MPa,
            bending=1.5 * table.bend_max_kgf * KILOGRAM_FORCE * SPAN / (WIDTH * THICKNESS**2),
            flexural_modulus=stiffness * SPAN**3 / (4 * WIDTH * THICKNESS**3),
        )
    )
    return with_grades(spools, table.polymer)


def carter_coupons(data: Path) -> pd.DataFrame:
    """A row for each coupon. The coupons of one `block` of a spool were printed together."""
    table = pd.read_csv(data / "coupons/carter_378.csv")
    return table.assign(printer=table.printer.fillna(""), log_strength=np.log(table.uts_MPa))


def carter(data: Path) -> pd.DataFrame:
    """A row for each spool, as from `my_tech_fun`. A series is the spools of one maker."""
    means = carter_coupons(data).pivot_table("uts_MPa", ["spool", "material"], "axis").reset_index()
    spools = pd.DataFrame(
        dict(
            lab=CARTER,
            series=means.spool.str.split("_").str[0].str.lower(),
            name=means.spool,
            annealed=means.material.str.contains("annealed"),
            flat=means.xy,
            upright=means.z,
        )
    )
    return with_grades(spools, means.material)


def all_spools(data: Path) -> pd.DataFrame:
    return pd.concat([my_tech_fun(data), carter(data)], ignore_index=True)


def printer_means(data: Path) -> pd.Series:
    """The upright strength of one filament on each of twelve printers."""
    table = pd.read_csv(data / "spools/mytechfun_process.csv")
    return table.upright_MPa[table.workbook == "10-prt-layer.xlsx"]


# Products that have both a data sheet and a measurement, as a pattern for their names in the labs' tables. The
# matches are model-labelled.
SHEET_PRODUCTS = {
    ("Bambu Lab", "Bambu ASA"): "Bambu ASA$",
    ("Bambu Lab", "Bambu ASA-CF"): "Bambu ASA-CF",
    ("Bambu Lab", "Bambu PC"): "Bambu PC ",
    ("Bambu Lab", "Bambu PET-CF"): "Bambu PET-CF",
    ("Polymaker", "PC-ABS"): "Polymaker PC-ABS",
    ("Polymaker", "PolyMide CoPA dry"): "Polymaker CoPA",
    ("Polymaker", "Fiberon PA6-CF20 dry"): "Polymaker.PA6-CF",
    ("Polymaker", "Fiberon PA12-CF10 dry"): "Polymaker PA12-CF",
    ("Prusament", "PLA"): "Prusament PLA",
    ("Prusament", "PETG"): "Prusament PETG|Prusa_PETG",
    ("Prusament", "ASA"): "Prusament ASA",
}


def spools_with_sheets(data: Path) -> pd.DataFrame:
    """The spools, as printed, whose maker's data sheet is known, with its `sheet_flat` and `sheet_upright`."""
    spools = all_spools(data).query("not annealed")
    sheets = pd.read_csv(data / "spools/vendor_sheets.csv")
    matches = []
    for (vendor, product), pattern in SHEET_PRODUCTS.items():
        sheet = sheets[(sheets.vendor == vendor) & (sheets["product"] == product)].iloc[0]
        measured = spools[spools.name.str.match(pattern)]
        matches.append(measured.assign(sheet_flat=sheet.xy_MPa, sheet_upright=sheet.z_MPa))
    return pd.concat(matches)
