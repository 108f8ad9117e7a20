"""Against G. Mazzei Capote's measurements of printed MG94 ABS."""
import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR


def test_default_envelope_leaves_every_torsion_failure_outside(beadwise, data, tmp_path):
    def torsion_indices(recipe):
        beadwise.write("card.toml", f'recipe = "{recipe}"\n[strength]\nXt = "40.29 MPa"\nYt = "31.13 MPa"')
        beadwise("check", "card.toml", data / "failure/mg94_132.csv", "-o", "out.csv")
        out = pd.read_csv(tmp_path / "out.csv")
        return out.failure_index[out.t12_mpa != 0]

    assert len(torsion_indices("safe")) == 55
    assert torsion_indices("safe").min() >= 1
    assert torsion_indices("study").max() < 1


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


@pytest.mark.parametrize("factor", ["Layer Height [mm]", "Nozzle Diameter [mm]", "Print Speed [mm/min]"])
def test_beats_the_studys_svr_on_a_level_it_never_saw(beadwise, data, tmp_path, factor):
    table = pd.read_csv(data / "coupons/mg94_476.csv", encoding="latin1")
    ratio = table.iloc[:, 5] / (table.iloc[:, 1:4].prod(axis=1) / 60 / (np.pi * 1.75**2 / 4))
    inputs = np.c_[table.iloc[:, :4], ratio]
    outputs = {"force_N": (table.iloc[:, 6], 0.00980665), "strength_MPa": (table.iloc[:, 8], 1)}
    squares = {name: np.zeros(2) for name in outputs}
    for level in table[factor].unique():
        held = (table[factor] == level).values
        table[~held].to_csv(tmp_path / "train.csv", index=False)
        table[held].iloc[:, :6].to_csv(tmp_path / "test.csv", index=False)
        beadwise("fit", "train.csv", "--material", "abs", "-o", "model.json")
        beadwise("predict", "model.json", "test.csv", "-o", "out.csv")
        ours = pd.read_csv(tmp_path / "out.csv")
        for name, (truth, unit) in outputs.items():
            svr = make_pipeline(StandardScaler(), SVR(C=1000, gamma=0.1)).fit(inputs[~held], truth[~held])
            both = np.c_[ours[name] / unit, svr.predict(inputs[held])]
            squares[name] += ((both - truth[held].values[:, None]) ** 2).sum(axis=0)
    assert all(own < peer for own, peer in squares.values()), squares
