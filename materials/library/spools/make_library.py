#!/usr/bin/python3 -B
"""Prints the library of spools: make_library.py DATA_FOLDER > spools.toml

docs/theory.md gives the method, and docs/validation.md the layout of the folder.
"""
import json
import sys
import tomllib
from pathlib import Path
from typing import Any, Callable

import measurements
import numpy as np
import pandas as pd
from hierarchy import fit_hierarchy

FAMILIES = ["pla", "petg", "abs", "asa", "pc", "pa", "pet"]
FILLERS = ["none", "cf", "gf"]
# The modulus of solid printed material over that of the polymer. A chosen value, for a few percent of voids.
PRINTED_SHARE = 0.92
# The usual number of coupons behind a spool's mean: two in one lab, and five in the other.
USUAL_COUPONS = 3

# The estimate for a family and filler, and the standard deviation of the logarithm of a new spool's mean.
Predictor = Callable[[str, str], tuple[float, float]]


def root_mean_square(values: "pd.Series | np.ndarray") -> float:
    return float(np.sqrt(np.mean(np.square(values))))


def scatter_of(coupons: pd.DataFrame) -> dict[str, float]:
    """The scatter of the logarithm of strength within a print, and between the prints of one spool and printer."""
    prints = coupons.groupby(["spool", "printer", "block"]).log_strength.agg(["mean", "std", "count"])
    within = prints["std"].mean()
    between = root_mean_square(prints["mean"].groupby(["spool", "printer"]).std().dropna())
    return dict(coupon=within, print=np.sqrt(between**2 - within**2 / prints["count"].median()))


def strength_predictor(spools: pd.DataFrame, value: pd.Series, scatter: dict[str, float]) -> Predictor:
    """Strengths are about symmetric on a linear scale, so their means are fitted on that. Their logarithms have a long
    lower tail, so the spread of the spools is taken from those that lie below their mean."""
    model = fit_hierarchy(spools, value / value.mean())
    shortfalls = np.log(model.spools.value / model.fitted())
    noise = scatter["print"] ** 2 + scatter["coupon"] ** 2 / USUAL_COUPONS
    spool_variance = root_mean_square(shortfalls[shortfalls < 0]) ** 2 - noise

    def predict(family: str, filler: str) -> tuple[float, float]:
        mean, variance = model.predict(family, filler)
        return mean * value.mean(), np.sqrt(spool_variance + np.log1p(variance / mean**2))

    return predict


def modulus_predictor(spools: pd.DataFrame) -> Predictor:
    """The bend tests include the compliance of their rig, so they give only the ratios between grades. The level is
    that of the handbook moduli in the polymer files."""
    model = fit_hierarchy(spools, np.log(spools.flexural_modulus))
    offsets = []
    for family in FAMILIES:
        if (path := Path(__file__).parents[1] / f"{family}.toml").exists():
            handbook = float(tomllib.loads(path.read_text("utf-8"))["modulus"].removesuffix("MPa"))
            offsets.append(np.log(PRINTED_SHARE * handbook) - model.predict(family, "none")[0])

    def predict(family: str, filler: str) -> tuple[float, float]:
        mean, variance = model.predict(family, filler)
        return np.exp(mean + np.mean(offsets)), np.sqrt(variance + model.deviations[-1] ** 2)

    return predict


def ratio_of(ratios: pd.Series) -> dict[str, float]:
    """The geometric mean of the known ratios, and the standard deviation of the logarithm of a new one."""
    logarithms = np.log(ratios.dropna())
    return dict(estimate=np.exp(logarithms.mean()), uncertainty=logarithms.std() * np.sqrt(1 + 1 / len(logarithms)))


def shear_predictor(spools: pd.DataFrame, upright_ratio: Predictor) -> Predictor:
    """Shear between layers over the flat strength. Its estimate follows the upright ratio, which rests on far more
    spools. The shear tests alone understate its spread, as none is of a spool with bad welds. The upright ratio
    overstates it, as shear does not open a bad weld. So the spread is the geometric mean of the two."""
    direct = strength_predictor(spools, spools.shear / spools.flat, dict(coupon=0.0, print=0.0))
    over_upright = ratio_of(spools.shear / spools.upright)

    def predict(family: str, filler: str) -> tuple[float, float]:
        ratio, uncertainty = upright_ratio(family, filler)
        through_upright = np.hypot(uncertainty, over_upright["uncertainty"])
        return ratio * over_upright["estimate"], np.sqrt(direct(family, filler)[1] * through_upright)

    return predict


def sheet_errors(data: Path) -> dict[str, float]:
    """How far a user's print lies from an honest data sheet. Sheets of polyamides, which are of dry bars, stay out."""
    pairs = measurements.spools_with_sheets(data).query("family != 'pa'")
    coupons = measurements.carter_coupons(data).query("axis == 'z'")
    by_printer = coupons.groupby(["spool", "printer"]).log_strength.mean().groupby("spool")
    groups = [np.log(measurements.printer_means(data))] + [means for _, means in by_printer]
    squares = sum(((means - means.mean()) ** 2).sum() for means in groups)
    return dict(
        flat=root_mean_square(np.log(pairs.flat / pairs.sheet_flat)),
        upright=np.sqrt(squares / sum(len(means) - 1 for means in groups)),
    )


def library_of(spools: pd.DataFrame, data: Path, lender: pd.DataFrame | None = None) -> dict[str, Any]:
    """The library from these spools. Scatter and data sheets come from the whole of `data`."""
    spools = spools.query("not annealed")
    coupons = measurements.carter_coupons(data)
    flat_scatter, upright_scatter = (scatter_of(coupons[coupons.axis == axis]) for axis in ("xy", "z"))
    # Only one lab has shear and bend tests, so a library without that lab borrows them.
    others = spools if lender is None else lender
    upright_ratio = strength_predictor(spools, spools.upright / spools.flat, upright_scatter)
    predictors = dict(
        flat=strength_predictor(spools, spools.flat, flat_scatter),
        upright_ratio=upright_ratio,
        shear_ratio=shear_predictor(others, upright_ratio),
        modulus=modulus_predictor(others),
    )
    library: dict[str, Any] = {
        "shear_over_upright": ratio_of(others.shear / others.upright),
        "bending_over_tension": ratio_of(others.bending / others.flat),
        "flat_scatter": flat_scatter,
        "upright_scatter": upright_scatter,
        "sheet_error": sheet_errors(data),
    }
    for family, filler in [(family, filler) for family in FAMILIES for filler in FILLERS] + [("other", "other")]:
        relatives = spools[spools.family == family] if family in FAMILIES else spools
        entry: dict[str, Any] = dict(
            spools=int((relatives.filler == filler).sum()),
            family_spools=len(relatives),
            sources=sorted(set(relatives.lab)),
        )
        for name, predict in predictors.items():
            entry[name] = dict(zip(("estimate", "uncertainty"), predict(family, filler)))
        library[f"grades.{family}" + (f"-{filler}" if filler in ("cf", "gf") else "")] = entry
    return library


def toml_value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml_value(item)}" for key, item in value.items()) + " }"
    return json.dumps(float(f"{value:.3g}") if isinstance(value, float) else value)


def toml_text(library: dict[str, Any]) -> str:
    text = "# From make_library.py. Stresses are in MPa, and uncertainties are standard deviations of logarithms.\n"
    for table, entries in library.items():
        text += f"\n[{table}]\n" + "".join(f"{key} = {toml_value(value)}\n" for key, value in entries.items())
    return text


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    print(toml_text(library_of(measurements.all_spools(folder), folder)), end="")
