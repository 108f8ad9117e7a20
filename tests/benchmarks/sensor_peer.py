#!/usr/bin/python3
"""Times `beadwise sensor` beside pandas and SciPy on a synthetic log of ten million samples."""
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import ndimage, signal

PROGRAM = Path(__file__).resolve().parents[2] / "build/beadwise"


def write_log(path: Path, samples: int) -> None:
    draw = np.random.RandomState(0)
    moving = np.arange(samples) % 60_000 > 2000
    columns = {
        "time [s]": np.arange(samples) / 100,
        "force [N]": 5 * moving + draw.normal(0, 0.2, samples) + 50 * (draw.rand(samples) < 1e-4),
        "filament speed [mm/s]": moving * draw.normal(1.3, 0.05, samples),
        "temperature [C]": draw.normal(230, 0.3, samples),
    }
    pd.DataFrame(columns).round(3).to_csv(path, index=False)


def reduce_with_pandas(path: Path) -> pd.DataFrame:
    log = pd.read_csv(path).set_axis(["time", "force", "speed", "temperature"], axis=1)
    median = ndimage.median_filter(log.force.values, 5)
    log["force"] = np.where(abs(log.force - median) > 3, median, log.force) - log.force[:1000].median()
    for name in ("force", "speed"):
        log[name] = signal.sosfiltfilt(signal.butter(4, 2, fs=100, output="sos"), log[name])
    moving = log.speed > 0.3
    return log[moving].groupby((moving != moving.shift(fill_value=False)).cumsum()[moving]).agg(["mean", "std"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        log_path = Path(folder, "log.csv")
        write_log(log_path, 10_000_000)
        for _ in range(3):
            start = time.perf_counter()
            subprocess.run([PROGRAM, "sensor", log_path, "-o", Path(folder, "out")], check=True, capture_output=True)
            middle = time.perf_counter()
            reduce_with_pandas(log_path)
            ours, peer = middle - start, time.perf_counter() - middle
            print(f"beadwise {ours:.2f} s, pandas and SciPy {peer:.2f} s: {peer / ours:.1f}x")
