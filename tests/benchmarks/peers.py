"""What a user would write instead of beadwise: peers.py FUNCTION FILE... Each imports only what it needs."""
import math
import pickle
import sys
from pathlib import Path
from typing import Any

import numpy as np

TENSION, COMPRESSION = np.array([40, 30, 14, 23, 11, 16.0]), np.array([47, 58, 35, 23, 11, 16.0])


def judge(stress: Any) -> dict[str, Any]:
    linear = (1 / TENSION - 1 / COMPRESSION) / 2
    quadratic = np.diag((1 / TENSION + 1 / COMPRESSION) ** 2 / 4) + 1e-5
    folded = np.c_[stress[:, :3], abs(stress[:, 3:])]
    index = folded @ linear + np.sqrt(np.einsum("ij,ij->i", folded @ quadratic, folded))
    mode = np.maximum(stress / TENSION, -stress / COMPRESSION).argmax(axis=1).clip(max=3)
    return {"failure_index": index, "reserve_factor": 1 / index, "mode": mode}


def check_vtu(source: str, target: str) -> None:
    from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
    from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridReader, vtkXMLUnstructuredGridWriter

    reader = vtkXMLUnstructuredGridReader()
    reader.SetFileName(source)
    reader.Update()
    cells = reader.GetOutput().GetCellData()
    for name, values in judge(vtk_to_numpy(cells.GetArray("stress"))).items():
        array = numpy_to_vtk(values, deep=True)
        array.SetName(name)
        cells.AddArray(array)
    cells.RemoveArray("stress")
    writer = vtkXMLUnstructuredGridWriter()
    if "raw" in target:
        writer.SetCompressorTypeToNone()
        writer.EncodeAppendedDataOff()
    writer.SetInputData(reader.GetOutput())
    writer.SetFileName(target)
    writer.Write()


def check_table(source: str, target: str) -> None:
    import pandas as pd

    if source.endswith(".csv"):
        table = pd.read_csv(source)
        table.assign(**judge(table.values)).to_csv(target, index=False)
        return
    table = pd.read_csv(source, sep=r"\s+", skiprows=3, header=None, usecols=range(8))
    results = pd.DataFrame({"element": table[0], **judge(table[[2, 3, 4, 5, 7, 6]].values)})
    results.loc[results.groupby("element").failure_index.idxmax()].to_csv(target, index=False)


def sensor(source: str) -> None:
    import pandas as pd
    from scipy import ndimage, signal

    log = pd.read_csv(source).set_axis(["time", "force", "speed", "temperature"], axis=1)
    median = ndimage.median_filter(log.force.values, 5)
    log["force"] = np.where(abs(log.force - median) > 3, median, log.force) - log.force[:1000].median()
    for name in ("force", "speed"):
        log[name] = signal.sosfiltfilt(signal.butter(4, 2, fs=100, output="sos"), log[name])
    moving = log.speed > 0.3
    log[moving].groupby((moving != moving.shift(fill_value=False)).cumsum()[moving]).agg(["mean", "std"])


def tensile(folder: str) -> None:
    for path in sorted(Path(folder).iterdir()):
        strain, stress = np.loadtxt(path, delimiter=",", skiprows=1).T
        window = (strain >= 0.05) & (strain <= 0.25)
        print(stress.max(), 100 * np.polyfit(strain[window], stress[window], 1)[0])


def fit(source: str) -> None:
    """A Gaussian process for each output, on the means of the settings."""
    import pandas as pd
    from sklearn.gaussian_process import GaussianProcessRegressor, kernels

    table = pd.read_csv(source)
    means = table.groupby(list(table.columns[:4]), as_index=False).mean().to_numpy()
    kernel = kernels.ConstantKernel() * kernels.Matern(means[:, :4].std(axis=0), nu=2.5) + kernels.WhiteKernel()
    models = [GaussianProcessRegressor(kernel, normalize_y=True).fit(means[:, :4], y) for y in means.T[4:]]
    Path("peer.pickle").write_bytes(pickle.dumps(models))


def predict(source: str) -> None:
    import pandas as pd

    table = pd.read_csv(source)
    for k, model in enumerate(pickle.loads(Path("peer.pickle").read_bytes())):
        mean, deviation = model.predict(table.to_numpy()[:, :4], return_std=True)
        table[[f"mean{k}", f"low{k}", f"high{k}"]] = mean[:, None] + np.outer(deviation, [0, -1.645, 1.645])
    table.to_csv("peer.csv", index=False, float_format="%.6g")


def explain(source: str, coupons: str) -> None:
    """Exact Shapley values of the models of `fit`, against the same 100 background rows that beadwise takes."""
    rows, table = (np.loadtxt(path, delimiter=",", skiprows=1, usecols=range(4)) for path in (source, coupons))
    count, width = min(len(table), 100), rows.shape[1]
    background, repeats = np.unique(table[np.arange(count) * len(table) // count], axis=0, return_counts=True)
    present = (np.arange(2**width)[:, None] >> np.arange(width) & 1).astype(bool)  # By coalition and factor.
    mixtures = np.where(present[:, None], rows[:, None, None], background)  # By row, coalition and background row.

    # Factors have few levels, so many mixtures repeat. Each is predicted once, in batches that fit the cache.
    keys = mixtures.reshape(-1, width).view(f"V{8 * width}").ravel()
    distinct, inverse = np.unique(keys, return_inverse=True)
    batches = np.array_split(distinct.view(float).reshape(-1, width), len(distinct) // 500 + 1)

    # A coalition's mean counts for each factor in it, and against each other factor.
    others = present.sum(axis=1)[:, None] - present
    weights = np.where(present, 1, -1) / np.array([width * math.comb(width - 1, k) for k in range(width)])[others]
    columns = []
    for model in pickle.loads(Path("peer.pickle").read_bytes()):
        predicted = np.concatenate([model.predict(batch) for batch in batches])
        means = predicted[inverse].reshape(mixtures.shape[:3]) @ repeats / count
        columns += [means[:, :1], means @ weights]  # The baseline, and the Shapley value of each factor.
    np.savetxt("peer.csv", np.hstack(columns), "%.9g", ",")


def allowable(source: str) -> None:
    import pandas as pd
    from scipy import stats

    groups = pd.read_csv(source).groupby("group")["strength [MPa]"].agg(["mean", "std", "size"])
    root = np.sqrt(groups["size"])
    print(groups["mean"] - groups["std"] * stats.nct.ppf(0.95, root**2 - 1, stats.norm.ppf(0.9) * root) / root)


def gcode(source: str) -> None:
    """Only adds up the filament length, and assumes relative extrusion."""
    with open(source) as lines:
        print(sum(float(line.rsplit("E", 1)[1]) for line in lines if line.startswith("G1") and "E" in line))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
