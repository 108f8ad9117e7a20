"""What each format version stored must open in every later build. Never write the files in tests/formats again."""
import pandas as pd
import pytest
from conftest import ROOT

FORMATS = ROOT / "tests/formats"


def stored(name):
    """The folders of the versions in which this file changed."""
    return pytest.mark.parametrize("folder", sorted(p.parent for p in FORMATS.glob("*/" + name)), ids=lambda p: p.name)


def assert_same_table(found, expected):
    expected = pd.read_csv(expected)
    pd.testing.assert_frame_equal(pd.read_csv(found)[expected.columns], expected, rtol=1e-3)


@stored("deck.toml")
def test_stored_decks_and_models_give_what_they_gave(beadwise, tmp_path, folder):
    beadwise("run", folder / "deck.toml", "-o", "out")
    assert_same_table(tmp_path / "out/sweep/cases.csv", folder / "expected_cases.csv")


@stored("card.toml")
def test_stored_cards_give_what_they_gave(beadwise, tmp_path, folder):
    beadwise("check", folder / "card.toml", FORMATS / "1/stresses.csv", "-o", "check.csv")
    assert_same_table(tmp_path / "check.csv", folder / "expected_check.csv")


@stored("extrapolated_card.toml")
def test_a_stored_card_stays_extrapolated(beadwise, tmp_path, folder):
    deck = beadwise.write("deck.toml", f'[envelope]\nsource = "{folder / "extrapolated_card.toml"}"\n')
    assert beadwise.json("run", deck, "-o", "out")["envelope"]["card"]["extrapolated"] is True
    assert "lies outside the calibrated range" in (tmp_path / "out/report.html").read_text("utf-8")
    assert beadwise.json("envelope", folder / "card.toml", "-o", "within")["card"]["extrapolated"] is False


@stored("polymer.toml")
def test_stored_polymers_open(beadwise, examples, folder):
    beadwise("fit", examples / "synthetic_coupons.csv", "--material", folder / "polymer.toml", "-o", "m.json")
