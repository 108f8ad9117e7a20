"""Plants faults in a log of force and filament speed at 5 Hz."""
import numpy as np
import pandas as pd

FAULTS = {
    "force doubles": "clog",
    "force rises by 10% a minute": "friction",
    "speed falls by 30%": "slip",
    "force falls to zero": "run_out",
    "force freezes": "dead_sensor",
    "speed freezes": "dead_sensor",
}


def plant(log: pd.DataFrame, fault: str, start: int) -> pd.DataFrame:
    log = log.iloc[:, :2].copy()
    values = log.iloc[start:, 1 if fault.startswith("speed") else 0].to_numpy()
    factors = {"doubles": 2, "minute": 1 + np.arange(len(values)) / 3000, "30%": 0.7, "zero": 0}
    last_word = fault.split()[-1]
    planted = values[0] if last_word == "freezes" else values * factors[last_word]
    log.iloc[start:, 1 if fault.startswith("speed") else 0] = planted
    return log
