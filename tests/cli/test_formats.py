"""What each format version stored must open in every later build. Never write the files in tests/formats again."""
import tomllib

import pandas as pd
import pytest
from conftest import ROOT

FORMATS = ROOT / "tests/formats"


def stored(name):
    """The folders of the versions in which this file changed."""
    return pytest.mark.parametrize("folder", sorted(p.parent for p in FORMATS.glob("*/" + name)), ids=lambda p: p.name)


def assert_same_table(found, expected, apart_from=()):
    expected = pd.read_csv(expected).drop(columns=list(apart_from))
    pd.testing.assert_frame_equal(pd.read_csv(found)[expected.columns], expected, rtol=1e-3)


@stored("deck.toml")
def test_stored_decks_and_models_give_what_they_gave(beadwise, tmp_path, folder):
    beadwise("run", folder / "deck.toml", "-o", "out")
    # A model does not store the strengths that are assumed beside it. They come from today's library.
    assumed = ("Zt_MPa", "S12_MPa", "reserve_factor", "mode", "governed_by")
    assert_same_table(tmp_path / "out/sweep/cases.csv", folder / "expected_cases.csv", assumed)


@stored("card.toml")
def test_stored_cards_give_what_they_gave(beadwise, tmp_path, folder):
    beadwise("check", folder / "card.toml", FORMATS / "1/stresses.csv", "-o", "check.csv")
    assert_same_table(tmp_path / "check.csv", folder / "expected_check.csv")


@stored("datasheet_card.toml")
def test_a_stored_card_keeps_its_allowables_and_estimates(beadwise, folder):
    kept = tomllib.loads((folder / "datasheet_card.toml").read_text("utf-8"))
    report = beadwise.json("envelope", folder / "datasheet_card.toml", "-o", "out")
    assert {key: report["card"][key] for key in kept.keys() - {"version"}} | {"version": kept["version"]} == kept
    for name, value in report["mean_card"]["strength"].items():
        assert value == kept["statistics"][name]["estimate"]


@stored("extrapolated_card.toml")
def test_a_stored_card_stays_extrapolated(beadwise, tmp_path, folder):
    deck = beadwise.write("deck.toml", f'[envelope]\nsource = "{folder / "extrapolated_card.toml"}"\n')
    assert beadwise.json("run", deck, "-o", "out")["envelope"]["card"]["extrapolated"] is True
    assert "lies outside the calibrated range" in (tmp_path / "out/report.html").read_text("utf-8")
    assert beadwise.json("envelope", folder / "card.toml", "-o", "within")["card"]["extrapolated"] is False


@stored("polymer.toml")
def test_stored_polymers_open(beadwise, examples, folder):
    beadwise("fit", examples / "synthetic_coupons.csv", "--material", folder / "polymer.toml", "-o", "m.json")
