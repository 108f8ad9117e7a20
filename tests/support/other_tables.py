#!/usr/bin/python3
"""Prints the held-out strength error on other labs' tables beside scikit-learn's, and what `suggest` gains.

tests/support/other_tables.py DATA/coupons
"""
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.gaussian_process import GaussianProcessRegressor, kernels
from sklearn.preprocessing import StandardScaler

PROGRAM = Path(__file__).resolve().parents[2] / "build/beadwise"
# Words in the headers of each table's factors and of its strength, and that strength's unit in MPa.
TABLES = {
    "aktepe_500.xlsx": ("material|printer|layer|infill|speed", "stress", 1e-3),
    "carter_378.csv": ("spool|material|axis|printer|layer|extrusion", "uts", 1.0),
    "selcuk_50.csv": ("layer|wall|infill|temperature|speed|material", "tension", 1.0),
}


def run(program: Path, folder: str, command: str, **tables: pd.DataFrame) -> None:
    for name, table in tables.items():
        table.to_csv(Path(folder, name + ".csv"), index=False)
    done = subprocess.run([program, *command.split()], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)


def predictions(program: Path, train: pd.DataFrame, test: pd.DataFrame, options: str = "") -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as folder:
        run(program, folder, "fit train.csv -o m.json" + options, train=train)
        run(program, folder, "predict m.json test.csv -o out.csv", test=test)
        return pd.read_csv(Path(folder, "out.csv")).set_index(test.index)


def held_out(path: Path, program: Path = PROGRAM) -> dict[str, float]:
    """The RMSE in MPa over five folds of whole conditions, and the share within our 90% intervals.

    A row whose material has no other fold is not scored, as a model gives no strength for a polymer that it lacks.
    """
    table = pd.read_excel(path) if path.suffix == ".xlsx" else pd.read_csv(path)
    factor_words, strength_word, unit = TABLES[path.name]
    factors = table.filter(regex="(?i)" + factor_words)
    strength = unit * table.filter(regex="(?i)" + strength_word).iloc[:, 0]
    condition = table.groupby(list(factors), dropna=False).ngroup()
    fold = np.random.RandomState(0).permutation(condition.max() + 1)[condition] % 5
    inputs = StandardScaler().fit_transform(pd.get_dummies(factors))
    kernel = kernels.ConstantKernel() * kernels.Matern(3.0, nu=1.5) + kernels.WhiteKernel(0.1)
    peers = {
        "forest": RandomForestRegressor(200, random_state=0),
        "gp": GaussianProcessRegressor(kernel, normalize_y=True),
    }
    material = table.filter(regex="(?i)material").iloc[:, 0].str.lower()
    scored = [(fold == k) & material.isin(material[fold != k]) for k in range(5)]
    ours = pd.concat(predictions(program, table[fold != k], factors[scored[k]]) for k in range(5)).sort_index()
    errors = {"beadwise": ours.strength_MPa - strength[ours.index]}
    for name, peer in peers.items():
        errors[name] = pd.concat(
            peer.fit(inputs[fold != k], strength[fold != k]).predict(inputs[scored[k]]) - strength[scored[k]]
            for k in range(5)
        )
    covered = strength[ours.index].between(ours.strength_low_MPa, ours.strength_high_MPa).mean()
    return {name: float(np.sqrt(np.mean(own**2))) for name, own in errors.items()} | {
        "covered": float(covered),
        "rows": len(ours),
    }


def replay(path: Path, draws: int, program: Path = PROGRAM) -> pd.DataFrame:
    """The RMSE on all other conditions after printing 12: suggested at once, suggested in rounds of 4, or random."""
    table = pd.read_csv(path, encoding="latin1")
    settings = table.iloc[:, :4]
    condition = table.groupby(list(settings)).ngroup()

    def suggested(count: int, rounds: int) -> pd.Series:
        printed = pd.Series(False, table.index)
        with tempfile.TemporaryDirectory() as folder:
            for done in range(rounds):
                if done:
                    run(program, folder, "fit train.csv --material abs -o m.json", train=table[printed])
                source = "m.json" if done else "--material abs"
                command = f"suggest {source} --candidates rest.csv --count {count} -o plan.csv"
                run(program, folder, command, rest=settings[~printed].drop_duplicates())
                plan = pd.read_csv(Path(folder, "plan.csv")).iloc[:, [3, 0, 1, 2]] * [1, 1, 1, 60]
                printed |= np.isclose(settings.values[:, None], plan.values).all(axis=2).any(axis=1)
        return printed

    def errors(printed: pd.Series) -> np.ndarray:
        rest = table[~printed]
        found = predictions(program, table[printed], settings[~printed], " --material abs")
        misses = np.c_[found.force_N - 0.00980665 * rest.iloc[:, 6], found.strength_MPa - rest.iloc[:, 8]]
        return np.asarray(np.sqrt(np.mean(misses**2, axis=0)))

    draw = np.random.RandomState(0)
    random = [errors(condition.isin(draw.choice(condition.max() + 1, 12, replace=False))) for _ in range(draws)]
    rows = {
        "at once": errors(suggested(12, 1)),
        "in rounds": errors(suggested(4, 3)),
        "random": np.mean(random, axis=0),
    }
    return pd.DataFrame(rows, index=["force_N", "strength_MPa"])


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for table_name in TABLES:
        print(table_name, held_out(Path(sys.argv[1], table_name)), flush=True)
    print(replay(Path(sys.argv[1], "mg94_476.csv"), 100))
