"""Regressors against scikit-learn, and statistics against statsmodels, on synthetic tables."""

import itertools
import math

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import RandomForestRegressor
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import Matern, WhiteKernel
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, RobustScaler, StandardScaler
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor

pytestmark = pytest.mark.filterwarnings("ignore")
INPUTS = ["layer_height", "nozzle", "speed", "angle"]


def coupons(seed, count, replicates=1):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.uniform([0.1, 0.3, 20, 0], [0.3, 0.8, 60, 90], (count, 4)), columns=INPUTS).round(4)
    table = table.loc[table.index.repeat(replicates)].reset_index(drop=True)
    mean = 40 - table.angle / 6 - 12 * table.layer_height / table.nozzle + 3 * np.sin(table.speed / 8)
    return table.assign(strength=mean + rng.normal(0, 0.7, len(table)))


def both(beadwise, train, peer, words, scaler=StandardScaler):
    test = coupons(99, 300)
    train.to_csv(beadwise.folder / "train.csv", index=False)
    test.to_csv(beadwise.folder / "test.csv", index=False)
    beadwise("fit", "train.csv", "--material", "abs", "--no-physics", "--regressor", *words.split(), "-o", "m.json")
    beadwise("predict", "m.json", "test.csv", "-o", "out.csv")
    model = TransformedTargetRegressor(make_pipeline(scaler(), peer), transformer=StandardScaler())
    theirs = model.fit(train[INPUTS], train.strength).predict(test[INPUTS])
    return pd.read_csv(beadwise.folder / "out.csv").strength_MPa.values, theirs, test.strength.values


GP = GaussianProcessRegressor(1.0 * Matern([1.0] * 4, (0.3, 1e3), nu=1.5) + WhiteKernel(0.1))
SVR_WORDS = "svr --tuning gamma=0.1 --tuning c="


@pytest.mark.parametrize(
    "words, peer, replicates, tolerance",
    [
        ("response-surface", make_pipeline(PolynomialFeatures(2), LinearRegression()), 3, 1e-4),
        ("neighbours --tuning k=7", KNeighborsRegressor(7), 1, 1e-4),
        ("tree --tuning depth=3", DecisionTreeRegressor(max_depth=3), 3, 1e-4),
        ("kernel-ridge --tuning gamma=0.1 --tuning lambda=0.01", KernelRidge(0.01, kernel="rbf", gamma=0.1), 3, 1e-4),
        (SVR_WORDS + "10", SVR(C=10, gamma=0.1, tol=1e-6), 1, 0.03),
        (SVR_WORDS + "100", SVR(C=100, gamma=0.1, tol=1e-6), 3, 0.03),
        ("gaussian-process", GP, 3, 0.01),
    ],
)
@pytest.mark.parametrize("name, scaler", [("standard", StandardScaler), ("robust", RobustScaler)])
def test_deterministic_regressors_agree(beadwise, words, peer, replicates, tolerance, name, scaler):
    ours, theirs, _ = both(beadwise, coupons(1, 90, replicates), peer, f"{words} --scaler {name}", scaler)
    assert ours == pytest.approx(theirs, abs=tolerance)


@pytest.mark.parametrize(
    "words, peer",
    [
        ("forest", RandomForestRegressor(200, random_state=0)),
        (
            "network --tuning units=64 --tuning rate=0.003 --tuning dropout=0 --tuning patience=0",
            MLPRegressor((64, 64), batch_size=20, learning_rate_init=0.003, max_iter=30, random_state=0),
        ),
    ],
)
def test_random_regressors_score_alike(beadwise, words, peer):
    ours, theirs, truth = both(beadwise, coupons(2, 500), peer, words)
    assert np.sqrt(np.mean((ours - truth) ** 2) / np.mean((theirs - truth) ** 2)) == pytest.approx(1, abs=0.15)


def test_statistics_agree_with_statsmodels(beadwise, examples, tmp_path):
    table = pd.read_csv(examples / "synthetic_coupons.csv", skiprows=1).sample(frac=0.9, random_state=0)
    table[~(table.iloc[:, :4] == [90, 0.1, 0.4, 20]).all(axis=1)].to_csv(tmp_path / "t.csv", index=False)
    report = beadwise.json("study", "t.csv", "--material", "abs", "--regressor", "none", "-o", ".")
    used = pd.read_csv(tmp_path / "coupons_used.csv").set_axis("line h D U r a force y E".split(), axis=1)
    assert pd.read_csv(tmp_path / "correlation.csv", index_col=0).values == pytest.approx(
        used.iloc[:, 1:].corr().values
    )

    surface = smf.ols("y ~ (h + D + U + r + a)**2 + I(h**2) + I(U**2) + I(r**2)", used).fit()
    press = (surface.get_influence().resid_press ** 2).sum()
    expected = [surface.rsquared, surface.rsquared_adj, 1 - press / surface.centered_tss]
    assert list(report["response_surface"]["strength"].values()) == pytest.approx(expected)
    coefficients = pd.read_csv(tmp_path / "response_surface.csv").query("response == 'strength_MPa'").coefficient
    assert coefficients.values == pytest.approx(surface.params.values, rel=1e-5)

    anova = pd.read_csv(tmp_path / "anova.csv").query("response == 'strength_MPa' and effect != 'error'")
    full = "y ~ C(h, Sum) * C(D, Sum) * C(U, Sum)"
    theirs = sm.stats.anova_lm(smf.ols(full, used[used.a == 0]).fit(), typ=3).iloc[1:-1]
    ours = anova.query("angle_deg == 0")
    assert ours.F.values == pytest.approx(theirs.F.values) and ours.p.values == pytest.approx(theirs["PR(>F)"], 1e-4)
    # With an empty cell, each effect is the gain over the model of all that do not contain it.
    across, ours = used[used.a == 90], anova.query("angle_deg == 90").set_index("effect")
    without, including = (smf.ols(f"y ~ C(D) * C(U){h}", across).fit().ssr for h in ("", " + C(h)"))
    assert ours.sum_of_squares["layer_height"] == pytest.approx(without - including)
    assert ours.freedom["layer_height * nozzle * speed"] == 3 and set(ours.type) == {2}


def test_shapley_values_match_enumeration(beadwise, synthetic_model, tmp_path):
    background = coupons(3, 6)[INPUTS]
    background.to_csv(tmp_path / "s.csv", index=False)
    subsets = [set(chosen) for size in range(5) for chosen in itertools.combinations(INPUTS, size)]
    mixed = pd.concat(background.assign(**{name: background[name][0] for name in subset}) for subset in subsets)
    mixed.to_csv(tmp_path / "mixed.csv", index=False)
    beadwise("predict", synthetic_model, "mixed.csv", "-o", "out.csv")
    beadwise("explain", synthetic_model, "s.csv", "-o", "exact")
    beadwise("explain", synthetic_model, "s.csv", "--orders", "400", "-o", "sampled")
    exact, sampled = (pd.read_csv(tmp_path / f"{name}/shapley.csv") for name in ("exact", "sampled"))
    first = exact.query("line == 2 and response == 'strength_MPa'").set_index("factor")
    for column, part in (("strength_MPa", "shapley"), ("strength_physics_MPa", "physics")):
        means = pd.read_csv(tmp_path / "out.csv")[column].values.reshape(len(subsets), -1).mean(axis=1)
        for name in INPUTS:
            gains = [(means[subsets.index(s | {name})] - means[subsets.index(s)], s) for s in subsets if name not in s]
            expected = sum(gain / (4 * math.comb(3, len(s))) for gain, s in gains)
            assert first[part][name] == pytest.approx(expected, abs=1e-4)
    scores = ((sampled.shapley - exact.shapley) / sampled.standard_error)[exact.factor != "baseline"]
    assert 0.7 < scores.std() < 1.3
