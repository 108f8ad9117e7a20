"""The library of polymers against measured spools. With -s, the tests print the figures of docs/validation.md."""
import json
import subprocess
import tomllib

import make_library
import measurements
import numpy as np
import pandas as pd
import pytest
from conftest import ROOT, Program

MEASURED = {"Zt": "upright", "S13": "shear", "Xt": "flat"}


def megapascals(text):
    return float(text.removesuffix(" MPa"))


def polymer_of(spool):
    return spool.grade.removesuffix("-none")


def cards_of(library, spools, folder):
    """For each spool, the statistics of its card from its flat strength and from its name alone."""
    (folder / "library.toml").write_text(make_library.toml_text(library))
    rows = []
    for spool in spools.itertuples():
        # A polymer that the library lacks has no card by name.
        flats = {"flat": spool.flat, "name": 0} if spool.family in make_library.FAMILIES else {"flat": spool.flat}
        rows += [(spool, given, flat) for given, flat in flats.items()]
    lines = subprocess.run(
        [Program.path.parent / "tests/held_out_cards", folder / "library.toml"],
        input="".join(f"{polymer_of(spool)} {flat}\n" for spool, _, flat in rows),
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout.split("\n")
    for (spool, given, _), line in zip(rows, filter(None, lines), strict=True):
        for strength, column in MEASURED.items():
            known = json.loads(line)["statistics"][strength]
            yield given, strength, getattr(spool, column), *(megapascals(known[k]) for k in ("estimate", "allowable"))


def scores(data, folder, lab, held_out):
    spools = measurements.all_spools(data).dropna(subset="flat")
    rows = []
    for value in spools[held_out][spools.lab == lab].unique():
        is_held_out = spools[held_out] == value
        rest = measurements.all_spools(data).query(f"{held_out} != @value")
        library = make_library.library_of(rest, data, spools if held_out == "lab" else None)
        rows += cards_of(library, spools[is_held_out], folder)
    table = pd.DataFrame(rows, columns=["given", "strength", "measured", "estimate", "allowable"]).dropna()
    table = table.assign(
        error=np.abs(np.log(table.estimate / table.measured)),
        below=table.measured < table.allowable,
        margin=table.measured / table.allowable,
    )
    result = table.groupby(["given", "strength"]).agg(
        spools=("error", "size"), error=("error", "mean"), below=("below", "mean"), margin=("margin", "median")
    )
    print(f"\n{lab}, holding out each {held_out}\n{result.round(3)}")
    return result


def test_the_built_in_library_is_what_its_script_makes(data):
    made = tomllib.loads(make_library.toml_text(make_library.library_of(measurements.all_spools(data), data)))
    kept = tomllib.loads((ROOT / "materials/library/spools/spools.toml").read_text())
    made, kept = (pd.json_normalize(library).iloc[0] for library in (made, kept))
    assert made.index.equals(kept.index)
    for key in kept.index:
        assert made[key] == (kept[key] if key.endswith("sources") else pytest.approx(kept[key], rel=0.01)), key


def test_spools_of_a_held_out_workbook_are_predicted_safely_and_closely(data, tmp_path):
    result = scores(data, tmp_path, measurements.MY_TECH_FUN, "series")
    assert result.spools["flat", "Zt"] == 64 and result.error["flat", "Zt"] <= 0.36
    assert result.below.max() <= 0.1
    assert result.margin["flat", "Zt"] <= 3.3 and result.margin["flat", "S13"] <= 3.5
    assert result.margin["name", "Zt"] <= 3.5 and result.margin["name", "Xt"] <= 2


@pytest.mark.parametrize(
    "lab, held_out",
    [(measurements.CARTER, "series"), (measurements.CARTER, "lab"), (measurements.MY_TECH_FUN, "lab")],
)
def test_allowables_hold_for_other_makers_and_labs(data, tmp_path, lab, held_out):
    assert scores(data, tmp_path, lab, held_out).below.max() <= 0.1


def sheet_card(beadwise, polymer, **values):
    lines = "".join(f'{key} = "{value} MPa"\n' for key, value in values.items())
    card = beadwise.write("sheet.toml", f'polymer = "{polymer}"\n[datasheet]\n{lines}')
    beadwise("export", card, "--to", "json", "-o", "card.json")
    exported = json.loads((beadwise.folder / "card.json").read_text("utf-8"))
    return {name: entry["value"] for name, entry in exported["values"].items()}


def test_allowables_from_makers_sheets_lie_below_independent_measurements(beadwise, data):
    spools = measurements.spools_with_sheets(data)
    cards = pd.DataFrame(
        sheet_card(beadwise, polymer_of(spool), flat=spool.sheet_flat, upright=spool.sheet_upright)
        for spool in spools.itertuples()
    )
    for strength in ("Xt", "Zt"):
        margins = spools[MEASURED[strength]].to_numpy() / cards[strength]
        print(f"\n{strength}: {(margins < 1).sum()} of {len(margins)} below; median margin {margins.median():.2f}")
        assert (margins < 1).mean() <= 0.1 and margins.median() < 3


def test_compression_across_layers_is_near_the_flat_strength_and_below_kholils(beadwise, data):
    kholil = pd.read_csv(data / "spools/compression.csv").groupby("polymer").yield_mean_MPa.min()
    for entry in beadwise.json("materials"):
        allowable = megapascals(beadwise.json("materials", entry["name"])["card"]["strength"]["Zc"])
        assert 0.45 * entry["Xt_MPa"] <= allowable < kholil.get(entry["name"], np.inf), entry["name"]
    for spool in measurements.my_tech_fun(data).query("family in @make_library.FAMILIES").itertuples():
        allowable = sheet_card(beadwise, polymer_of(spool), flat=spool.flat)["Zc"]
        assert 0.45 * spool.flat <= allowable < kholil.get(polymer_of(spool).upper(), np.inf), spool.name


def test_the_assumed_strength_across_beads_holds_for_abs_from_usual_nozzles(beadwise, data):
    """The starved beads of the 0.8 mm nozzle are weaker than the library expects; docs/materials.md says so."""
    coupons = pd.read_csv(data / "coupons/mg94_476.csv", encoding="latin1")
    angle, *setting = coupons.columns[:4]
    means = coupons.pivot_table(coupons.columns[8], setting, angle).dropna()
    margins = np.array([across / sheet_card(beadwise, "abs", flat=along)["Yt"] for along, across in means.values])
    print(f"\nYt: {(margins < 1).sum()} of {len(margins)} below; median margin {np.median(margins):.2f}")
    assert margins[means.index.get_level_values(1) < 0.5].min() > 1


def test_own_coupons_give_allowables_that_the_next_print_meets(beadwise, data):
    """The scatter of these prints is the prior, so this is no independent check of it."""
    coupons = measurements.carter_coupons(data)
    margins = []
    for (_, axis), spool in coupons.groupby(["spool", "axis"]):
        for block, first in spool.groupby("block"):
            if (spool.block == block).all():
                continue
            first[["axis", "uts_MPa"]].to_csv(beadwise.folder / "own.csv", index=False)
            card = beadwise.json("envelope", "own.csv", "--polymer", "petg", "-o", "out")["card"]
            allowable = megapascals(card["strength"]["Zt" if axis == "z" else "Xt"])
            margins += list(spool.uts_MPa[spool.block != block] / allowable)
    print(f"\n{np.mean(np.less(margins, 1)):.3f} of {len(margins)} below; median margin {np.median(margins):.2f}")
    assert np.mean(np.less(margins, 1)) <= 0.1
