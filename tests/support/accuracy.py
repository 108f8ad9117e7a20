#!/usr/bin/python3
"""Prints the held-out error of `beadwise fit` and `predict` on the 476 MG94 coupons, beside scikit-learn's.

tests/support/accuracy.py COUPONS.csv
"""
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.gaussian_process import GaussianProcessRegressor, kernels
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

PROGRAM = Path(__file__).resolve().parents[2] / "build/beadwise"
SPLITS = ["random", "setting", "nozzle", "layer", "speed", "few"]
# The column of each output in the table, and the size of that column's unit in the output's.
OUTPUTS = {"force_N": (6, 0.00980665), "strength_MPa": (8, 1.0)}
KERNEL = kernels.ConstantKernel() * kernels.Matern(np.ones(5), (0.3, 1e3), nu=1.5) + kernels.WhiteKernel(0.1)
PEERS = {
    "svr": SVR(C=1000, gamma=0.1),
    "forest": RandomForestRegressor(200, random_state=0),
    "gp": GaussianProcessRegressor(KERNEL, normalize_y=True),
}
Predictor = Callable[[pd.DataFrame, pd.DataFrame], pd.DataFrame]


def partitions(table: pd.DataFrame, split: str) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
    draw = np.random.RandomState(0)
    settings = table.groupby(list(table.columns[:4]))
    setting = settings.ngroup()
    if split == "few":
        for _ in range(10):
            angles = setting.groupby(table.iloc[:, 0])
            printed = setting.isin([n for _, own in angles for n in draw.choice(own.unique(), 6, replace=False)])
            yield table[printed & (settings.cumcount() < 4)], table[~printed]
        return
    if split in ("random", "setting"):
        fold = draw.permutation(len(table)) % 5 if split == "random" else draw.permutation(len(settings))[setting] % 10
    else:
        fold = table.iloc[:, ["layer", "nozzle", "speed"].index(split) + 1].values
    for held in np.unique(fold):
        yield table[fold != held], table[fold == held]


def beadwise(columns: int, program: Path = PROGRAM) -> Predictor:
    """It is given the first `columns` columns of each test row: 4 for the settings alone, 6 with the sensors."""

    def predict(train: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
        with tempfile.TemporaryDirectory() as folder:
            train.to_csv(Path(folder, "train.csv"), index=False)
            test.iloc[:, :columns].to_csv(Path(folder, "test.csv"), index=False)
            for words in ("fit train.csv --material abs -o m.json", "predict m.json test.csv -o out.csv"):
                subprocess.run([program, *words.split()], cwd=folder, check=True, capture_output=True)
            return pd.read_csv(Path(folder, "out.csv"))

    return predict


def peer(name: str) -> Predictor:
    def inputs(rows: pd.DataFrame) -> np.ndarray:
        commanded = rows.iloc[:, 1:4].prod(axis=1) / 60 / (np.pi * 1.75**2 / 4)
        return np.c_[rows.iloc[:, 1:4], rows.iloc[:, 5] / commanded, rows.iloc[:, 0]]

    def predict(train: pd.DataFrame, test: pd.DataFrame) -> pd.DataFrame:
        model = make_pipeline(StandardScaler(), PEERS[name])
        return pd.DataFrame(
            {
                output: unit * model.fit(inputs(train), train.iloc[:, column]).predict(inputs(test))
                for output, (column, unit) in OUTPUTS.items()
            }
        )

    return predict


def scores(table: pd.DataFrame, split: str, predictor: Predictor) -> dict[str, tuple[float, float]]:
    """For each output: the RMSE, and the share of coupons within the 90% interval if there is one."""
    pairs = list(partitions(table, split))
    truth = pd.concat(test for _, test in pairs)
    predicted = pd.concat(predictor(*pair) for pair in pairs)
    result = {}
    for output, (column, unit) in OUTPUTS.items():
        measured = unit * truth.iloc[:, column].values
        ends = predicted.reindex(columns=[output.replace("_", "_low_"), output.replace("_", "_high_")]).values
        inside = (ends[:, 0] <= measured) & (measured <= ends[:, 1])
        result[output] = (float(np.sqrt(np.mean((predicted[output].values - measured) ** 2))), float(inside.mean()))
    return result


def main() -> None:
    warnings.simplefilter("ignore")
    table = pd.read_csv(sys.argv[1], encoding="latin1")
    predictors = {"with sensors": beadwise(6), "settings alone": beadwise(4)} | {name: peer(name) for name in PEERS}
    print("| held out | output | " + " | ".join(predictors) + " |")
    for split in SPLITS:
        found = [scores(table, split, predictor) for predictor in predictors.values()]
        for output in OUTPUTS:
            cells = [f"{own[output][0]:.2f}" + (f" ({own[output][1]:.0%})" if own[output][1] else "") for own in found]
            print(f"| {split} | {output} | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
