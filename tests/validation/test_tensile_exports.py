"""Against real exports, and the results that their machines state."""

import pytest


@pytest.mark.parametrize(
    "name, expected",
    [
        ("zwick.csv", {"strength_MPa": [37.9483], "modulus_MPa": [1127.12]}),
        ("bluehill3.csv", {"strength_MPa": [188.438], "modulus_MPa": [178383]}),
        ("bluehill_universal.csv", {"max_force_N": [285.30], "strength_MPa": [2.33], "modulus_MPa": [143.72]}),
        ("bluehill_four_specimens.csv", {"max_force_N": [3196.23, 3051.67, 2886.57, 2991.39]}),
        ("bluehill_decimal_comma.csv", {"max_force_N": [173], "strength_MPa": [None]}),
        ("bluehill_polish.csv", {"max_force_N": [7746.6], "strength_MPa": [7746.6 / 6.66 / 2.46]}),
        ("mts793.dat", {"max_force_N": [725.18]}),
        ("mts_testsuite.csv", {"max_force_N": [1169.4]}),
        ("shimadzu.csv", {"max_force_N": [8341.1], "modulus_MPa": [None]}),
    ],
)
def test_machine_exports(beadwise, data, name, expected):
    specimens = beadwise.json("tensile", data / "tensile" / name)
    for key, values in expected.items():
        assert [found[key] for found in specimens] == pytest.approx(values, rel=0.01 if key == "modulus_MPa" else 0.001)


def test_toe_correction_of_a_crosshead_curve(beadwise, data):
    options = "--column-units N,mm --width 13mm --thickness 3mm --grip-distance 100mm".split()
    found = beadwise.json("tensile", data / "tensile/headerless_pla.csv", *options)[0]
    assert found["strength_MPa"] == pytest.approx(39.74, rel=0.001)
    assert found["modulus_MPa"] == pytest.approx(1130, abs=31) and "apparent" in found["modulus_method"]
