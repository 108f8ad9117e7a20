"""What a user would write instead of beadwise: peers.py FUNCTION FILE... Each imports only what it needs."""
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
    models = [GaussianProcessRegressor(kernel, normalize_y=True).fit(means[:, :4], own) for own in means.T[4:]]
    Path("peer.pickle").write_bytes(pickle.dumps(models))


def predict(source: str) -> None:
    import pandas as pd

    table = pd.read_csv(source)
    for k, model in enumerate(pickle.loads(Path("peer.pickle").read_bytes())):
        mean, deviation = model.predict(table.to_numpy()[:, :4], return_std=True)
        table[[f"mean{k}", f"low{k}", f"high{k}"]] = mean[:, None] + np.outer(deviation, [0, -1.645, 1.645])
    table.to_csv("peer.csv", index=False, float_format="%.6g")


def allowable(source: str) -> None:
    import pandas as pd
    from scipy import stats

    groups = pd.read_csv(source).groupby("group")["strength [MPa]"].agg(["mean", "std", "size"])
    root = np.sqrt(groups["size"])
    print(groups["mean"] - groups["std"] * stats.nct.ppf(0.95, root**2 - 1, stats.norm.ppf(0.9) * root) / root)


def gcode(source: str) -> None:
    """Only the filament, of relative moves."""
    with open(source) as lines:
        print(sum(float(line.rsplit("E", 1)[1]) for line in lines if line.startswith("G1") and "E" in line))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
