"""`tensile` on a synthetic curve: a toe of 0.3%, a modulus of 2000 MPa, a plateau at 40 MPa, and a break at 5%."""

import numpy as np
import pytest

STRAIN = np.linspace(0, 0.06, 601)
STRESS = np.where(STRAIN > 0.05301, 0.5, np.clip(2000 * (STRAIN - 0.003), 0, 40))


def rows(*columns, separator=",", mark="."):
    return "".join(separator.join(f"{x:.6f}".replace(".", mark) for x in row) + "\n" for row in zip(*columns))


GERMAN = "Probenbreite;10;mm\nProbendicke;4;mm\n\nKraft;Dehnung\n[kN];[%]\n"
LAYOUTS = {
    "stress and strain": ("Strain [%],Stress [MPa]\n" + rows(100 * STRAIN, STRESS), ["--area", "40mm2"], 1),
    "german": (GERMAN + rows(STRESS * 0.04, 100 * STRAIN, separator=";", mark=","), [], 1),
    "one after another": (2 * (GERMAN + rows(STRESS * 0.04, 100 * STRAIN, separator=";")), [], 2),
    "side by side": (
        "load_N,strain_%,load_N,strain_%\n" + rows(*2 * [40 * STRESS, 100 * STRAIN]),
        ["--area", "40mm2"],
        2,
    ),
    "under one header": ("Load (N),Strain (mm/mm)\n" + 2 * rows(40 * STRESS, STRAIN), ["--area", "40mm2"], 2),
    "one strain for all": ("Strain [-],A (N/mm2),B (N/mm2)\n" + rows(STRAIN, STRESS, STRESS), ["--area", "40mm2"], 2),
    "other sizes and channels": (
        "Width,10,mm\nThickness,4,mm\nLayer thickness,0.2,mm\nFinal width,9,mm\n"
        "Humidity (%),True stress (MPa),Load (N),Strain (%)\n"
        + rows(40 + STRAIN, 2 * STRESS, 40 * STRESS, 100 * STRAIN),
        [],
        1,
    ),
    "spikes": (
        "Load [N],Extensometer [mm]\n" + rows(40 * STRESS + 900 * np.isin(np.arange(601), [400, 570]), 50 * STRAIN),
        ["--area", "40mm2", "--gauge-length", "50mm"],
        1,
    ),
    "no header": (
        rows(STRAIN * 4, 40 * STRESS / 4.4482216, separator="\t"),
        "--column-units in,lbf --width 10mm --thickness 4mm --grip-distance 4in".split(),
        1,
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_planted_values(beadwise, layout):
    text, options, count = LAYOUTS[layout]
    specimens = beadwise.json("tensile", beadwise.write("t.csv", text), *options, "-o", "out")
    assert len(specimens) == count
    for found in specimens:
        values = [found[key] for key in ("max_force_N", "strength_MPa", "modulus_MPa", "strain_at_break")]
        assert values == pytest.approx([1600, 40, 2000, 0.05], rel=1e-4)
        assert ("apparent" in found["modulus_method"]) == (layout == "no header")


def test_no_area_is_guessed_and_no_reading_is_skipped(beadwise):
    text = "Force [N],Travel [mm]\n" + rows(40 * STRESS, 100 * STRAIN)
    found = beadwise.json("tensile", beadwise.write("t.csv", text))[0]
    assert (found["max_force_N"], found["strength_MPa"], found["modulus_MPa"]) == (1600, None, None)
    lines = text.splitlines()
    for place in (5, 300, 598):
        broken = "\n".join([*lines[:place], "#VALUE!,3.0", *lines[place:]])
        assert "t.csv:" in beadwise("tensile", beadwise.write("t.csv", broken), status=2)
