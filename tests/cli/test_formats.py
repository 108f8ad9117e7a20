"""What each format version stored must open in every later build. Never write the files in tests/formats again."""
import pandas as pd
import pytest
from conftest import ROOT


@pytest.mark.parametrize("folder", sorted((ROOT / "tests/formats").iterdir()), ids=lambda path: path.name)
def test_stored_files_give_what_they_gave(beadwise, tmp_path, examples, folder):
    beadwise("run", folder / "deck.toml", "-o", "out")
    beadwise("check", folder / "card.toml", folder / "stresses.csv", "-o", "check.csv")
    for found, stored in (("out/sweep/cases.csv", "expected_cases.csv"), ("check.csv", "expected_check.csv")):
        expected = pd.read_csv(folder / stored)
        pd.testing.assert_frame_equal(pd.read_csv(tmp_path / found)[expected.columns], expected, rtol=1e-3)
    beadwise("fit", examples / "synthetic_coupons.csv", "--material", folder / "polymer.toml", "-o", "m.json")
