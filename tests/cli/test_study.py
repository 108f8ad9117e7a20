"""`study`, and models with regressors, on tables of every shape."""

import re

import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def table(examples):
    return pd.read_csv(examples / "synthetic_coupons.csv", skiprows=1).set_axis(
        "angle layer nozzle speed filament_speed force modulus strength print specimen".split(), axis=1
    )


SHAPES = {
    "one angle": lambda t: t.query("angle == 0 and print == 1"),
    "one nozzle, constant modulus": lambda t: t.query("nozzle == 0.4 and specimen == 1").assign(modulus=2400),
    "one setting": lambda t: t[:6],
    "no replicates": lambda t: t.query("print == 1 and specimen == 1").drop(columns=["filament_speed", "force"]),
    "two rows": lambda t: t.iloc[[0, -1]],
    "one row": lambda t: t[:1],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_poor_table_gives_a_smaller_study_and_never_nan(beadwise, table, tmp_path, shape):
    SHAPES[shape](table).to_csv(tmp_path / "t.csv", index=False)
    text = beadwise("study", "t.csv", "--material", "abs", "--folds", "2", "-o", "out")
    text += "".join(path.read_text("utf-8") for path in (tmp_path / "out").iterdir())
    assert "Shapley" in text and not re.search(r"(?i)(?<![a-z])(nan|inf)(?![a-z])", text)


def test_a_study_is_the_same_at_any_thread_count_and_as_a_deck_step(beadwise, table, tmp_path):
    table.query("specimen < 3").to_csv(tmp_path / "t.csv", index=False)
    text = beadwise("study", "t.csv", "--material", "abs", "--hold-out", "nozzle", "-o", "one", threads=1)
    assert "Validating: 14 of 14" in text
    deck = beadwise.write("deck.toml", '[study]\ncoupons = "t.csv"\nmaterial = "abs"\nhold_out = "nozzle"')
    beadwise("run", deck, "-o", ".", threads=3)
    for path in (tmp_path / "one").iterdir():
        assert path.read_bytes() == (tmp_path / "study" / path.name).read_bytes(), path.name
    assert len(pd.read_csv(tmp_path / "one/scores.csv").dropna(subset="strength_rmse_MPa")) == 22


def test_held_out_scores_come_from_models_that_never_saw_those_rows(beadwise, table, tmp_path):
    table.to_csv(tmp_path / "t.csv", index=False)
    svr = ["--material", "abs", "--regressor", "svr"]
    scores = beadwise.json("study", "t.csv", *svr, "--hold-out", "nozzle", "-o", "out")["scores"]
    for name, words in (("physics + grouped process (default)", svr[:2]), ("physics + svr", svr)):
        errors = []
        for nozzle in (0.4, 0.6):
            table[table.nozzle != nozzle].to_csv(tmp_path / "train.csv", index=False)
            table[table.nozzle == nozzle].to_csv(tmp_path / "test.csv", index=False)
            beadwise("fit", "train.csv", *words, "-o", "m.json")
            beadwise("predict", "m.json", "test.csv", "-o", "p.csv")
            errors += list(pd.read_csv(tmp_path / "p.csv").eval("strength - strength_MPa"))
        assert scores[name]["strength"]["rmse"] == pytest.approx(np.sqrt(np.mean(np.square(errors))), rel=1e-4)


def test_confounded_and_absent_factors_are_named(beadwise, table, tmp_path):
    table.assign(bead_width=table.nozzle + 0.05).drop(columns="filament_speed").to_csv(tmp_path / "t.csv", index=False)
    words = ["study", "t.csv", "--material", "abs", "--regressor", "none", "-o", "."]
    assert "nozzle is confounded with width_over_nozzle" in beadwise(*words)
    assert "nozzle" in set(pd.read_csv(tmp_path / "anova.csv").effect)
    assert "two or more levels" in beadwise(*words, "--hold-out", "speed_ratio", status=2)


def test_a_regressor_never_raises_the_allowable_far_from_the_data(beadwise, examples, synthetic_model):
    setting = ["--layer-height", "0.35mm", "--nozzle", "0.4mm", "--speed", "90mm/s", "-o", "out"]
    beadwise(
        "fit",
        examples / "synthetic_coupons.csv",
        "--material",
        "abs",
        "--regressor",
        "tree",
        "--no-physics",
        "-o",
        "m.json",
    )
    tree, default = (
        beadwise.json("envelope", model, *setting)["card"]["strength"] for model in ("m.json", synthetic_model)
    )
    assert all(float(tree[name].split()[0]) <= float(default[name].split()[0]) for name in ("Xt", "Yt"))
