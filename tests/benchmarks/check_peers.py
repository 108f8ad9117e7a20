"""What a user would write instead of `beadwise check`: check_peers.py INPUT OUTPUT."""
import sys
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


if __name__ == "__main__":
    (check_vtu if sys.argv[1].endswith(".vtu") else check_table)(*sys.argv[1:])
