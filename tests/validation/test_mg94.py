"""Against G. Mazzei Capote's measurements of printed MG94 ABS."""
import accuracy
import pandas as pd
import pytest


def test_default_envelope_leaves_every_torsion_failure_outside(beadwise, data, tmp_path):
    def torsion_indices(recipe):
        beadwise.write("card.toml", f'recipe = "{recipe}"\n[strength]\nXt = "40.29 MPa"\nYt = "31.13 MPa"')
        beadwise("check", "card.toml", data / "failure/mg94_132.csv", "-o", "out.csv")
        out = pd.read_csv(tmp_path / "out.csv")
        return out.failure_index[out.t12_mpa != 0]

    assert len(torsion_indices("safe")) == 55
    assert torsion_indices("safe").min() >= 1
    assert torsion_indices("study").max() < 1


@pytest.mark.parametrize("polymer", ["", 'polymer = "abs"\nbasis = "mean"'])
def test_default_envelope_leaves_the_biaxial_failures_outside(beadwise, data, tmp_path, polymer):
    beadwise.write("card.toml", polymer + '\n[strength]\nXt = "40.29 MPa"\nYt = "31.13 MPa"')
    beadwise("check", "card.toml", data / "failure/mg94_132.csv", "-o", "out.csv")
    out = pd.read_csv(tmp_path / "out.csv")
    stresses = out.filter(regex="_mpa$")
    combined = out[((stresses != 0).sum(axis=1) > 1) | (stresses < 0).any(axis=1)]
    assert len(combined) > 37 and combined.failure_index.min() >= 1


def test_real_deck_runs_on_the_table_as_published(beadwise, data, examples):
    report = beadwise.json(
        "run", examples / "mg94.toml", "--set", f"fit.coupons={data}/coupons/mg94_476.csv", "-o", "out"
    )
    assert report["fit"]["input"]["coupons"] == 476
    assert {231, 324} <= {finding["line"] for finding in report["fit"]["input"]["findings"]}
    coupons = pd.read_csv(data / "coupons/mg94_476.csv", encoding="latin1")
    here = coupons[(coupons.iloc[:, 1:4] == [0.2, 0.4, 2400]).all(axis=1)]
    for name, angle in (("Xt", 0), ("Yt", 90)):
        measured = here[here.iloc[:, 0] == angle].iloc[:, 8]
        mean, allowable = (
            float(report["envelope"][card]["strength"][name].split()[0]) for card in ("mean_card", "card")
        )
        assert mean == pytest.approx(measured.mean(), rel=0.08)
        assert allowable < measured.min()


@pytest.mark.parametrize("split", accuracy.SPLITS[1:])
def test_beats_the_studys_svr_with_honest_intervals(beadwise, data, split):
    table = pd.read_csv(data / "coupons/mg94_476.csv", encoding="latin1")
    ours = accuracy.scores(table, split, accuracy.beadwise(6, beadwise.path))
    for output, (error, _) in accuracy.scores(table, split, accuracy.peer("svr")).items():
        assert ours[output][0] < 0.9 * error and 0.82 <= ours[output][1] <= 0.97, output


def test_anova_of_force_along_the_beads_matches_statsmodels(beadwise, data, tmp_path):
    beadwise("study", data / "coupons/mg94_476.csv", "--material", "abs", "--regressor", "none", "-o", ".")
    found = pd.read_csv(tmp_path / "anova.csv").query("response == 'force_N' and angle_deg == 0").F.dropna()
    assert found.values == pytest.approx([314.68, 351.03, 206.92, 17.38, 40.33, 2.24, 5.50], abs=0.005)
