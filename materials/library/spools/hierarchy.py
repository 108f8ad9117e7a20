"""A normal hierarchical model of one property of spools.

    value = mean + lab + family + filler + grade + series + spool

A grade is a family with a filler, and a series is the spools that one lab tested together. Each term after the mean is
normal about zero, with a variance of its own. The terms are integrated out, and the variances are the mode of their
posterior. Values must be on a scale where 0.1 is a difference of about 10%.
"""
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import linalg, optimize

LEVELS = ["lab", "family", "filler", "grade", "series"]
# The prior of each standard deviation is a gamma distribution of shape 2 (Chung et al. 2013, Psychometrika 78), which
# keeps a level with two or three members from collapsing to zero. Its mode is a chosen value.
PRIOR_MODE = 0.15
# Wide enough for the prior of the mean to be flat.
MEAN_VARIANCE = 100.0


def shared_levels(first: pd.DataFrame, second: pd.DataFrame) -> np.ndarray:
    """For each level, whether each spool of `first` has the same member as each of `second`."""
    return np.array([first[level].to_numpy()[:, None] == second[level].to_numpy() for level in LEVELS], float)


def covariance(shared: np.ndarray, deviations: np.ndarray) -> np.ndarray:
    levels = np.tensordot(deviations[:-1] ** 2, shared, 1)
    return MEAN_VARIANCE + levels + deviations[-1] ** 2 * np.eye(len(levels))


@dataclass
class Hierarchy:
    spools: pd.DataFrame  # With the columns of LEVELS, and `value`.
    deviations: np.ndarray  # The standard deviation of each of LEVELS, and last that of the spools.
    precision: np.ndarray  # The inverse of the covariance of the spools' values.

    def predict(self, family: str, filler: str) -> tuple[float, float]:
        """The mean of a grade in a new series of a new lab, and its variance. The spool's own term is left out."""
        new = pd.DataFrame([dict(lab=None, family=family, filler=filler, grade=f"{family}-{filler}", series=None)])
        variances = self.deviations[:-1] ** 2
        cross = MEAN_VARIANCE + variances @ shared_levels(new, self.spools)[:, 0]
        weights = self.precision @ cross
        return float(weights @ self.spools.value), float(MEAN_VARIANCE + variances.sum() - weights @ cross)

    def fitted(self) -> np.ndarray:
        """The value of each spool without its own term."""
        values = self.spools.value.to_numpy()
        return values - self.deviations[-1] ** 2 * self.precision @ values


def fit_hierarchy(spools: pd.DataFrame, value: pd.Series) -> Hierarchy:
    """Fits the spools whose value is known."""
    spools = spools[LEVELS].assign(value=value).dropna(subset="value")
    shared = shared_levels(spools, spools)

    def negative_log_posterior(logarithms: np.ndarray) -> float:
        deviations = np.exp(logarithms)
        factor = linalg.cholesky(covariance(shared, deviations), lower=True)
        misfit = linalg.solve_triangular(factor, spools.value.to_numpy(), lower=True)
        prior = np.sum(deviations / PRIOR_MODE - logarithms)
        return float(misfit @ misfit / 2 + np.log(np.diag(factor)).sum() + prior)

    start = np.full(len(LEVELS) + 1, np.log(PRIOR_MODE))
    bounds = [np.log([0.005, 2])] * len(start)
    deviations = np.exp(optimize.minimize(negative_log_posterior, start, jac="3-point", bounds=bounds).x)
    return Hierarchy(spools, deviations, linalg.inv(covariance(shared, deviations)))
