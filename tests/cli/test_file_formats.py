"""The binary layouts of .vtu files, and damaged workbooks."""
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
import vtk
from vtk.util.numpy_support import numpy_to_vtk

CHECK = "check abs-mg94 a.vtu --frame material -o out.csv".split()


def write_vtu(path, settings):
    source = vtk.vtkCellTypeSource()
    source.SetBlocksDimensions(2048, 1, 1)
    source.SetCellType(vtk.VTK_HEXAHEDRON)
    source.Update()
    stress = numpy_to_vtk(np.random.default_rng(3).normal(size=(2048, 6)), deep=True)
    stress.SetName("stress")
    source.GetOutput().GetCellData().SetTensors(stress)
    writer = vtk.vtkXMLUnstructuredGridWriter()
    for setting in settings.split():
        getattr(writer, setting)()
    writer.SetInputData(source.GetOutput())
    writer.SetFileName(str(path))
    writer.Write()


@pytest.mark.parametrize("compressor", ["None", "ZLib", "LZMA"])
@pytest.mark.parametrize(
    "layout",
    [
        "SetDataModeToBinary SetHeaderTypeToUInt64",
        "SetDataModeToAppended SetByteOrderToBigEndian",
        "EncodeAppendedDataOff SetHeaderTypeToUInt64 SetByteOrderToBigEndian",
    ],
)
def test_a_binary_vtu_reads_as_its_text_form_unless_it_is_cut_off(beadwise, tmp_path, layout, compressor):
    path = tmp_path / "a.vtu"
    write_vtu(path, "SetDataModeToAscii")
    beadwise(*CHECK)
    expected = pd.read_csv(tmp_path / "out.csv")
    write_vtu(path, f"{layout} SetCompressorTypeTo{compressor}")
    beadwise(*CHECK)
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "out.csv"), expected)
    path.write_bytes(path.read_bytes()[:-3000])
    assert "cut off" in beadwise(*CHECK, status=2)


def test_a_damaged_number_in_a_workbook_is_not_zero(beadwise, tmp_path):
    book = openpyxl.Workbook()
    for row in (["s11", "s22", "s12"], [1, 777, 3]):
        book.active.append(row)
    book.save(tmp_path / "whole.xlsx")
    with zipfile.ZipFile(tmp_path / "whole.xlsx") as whole, zipfile.ZipFile(tmp_path / "s.xlsx", "w") as damaged:
        for name in whole.namelist():
            damaged.writestr(name, whole.read(name).replace(b">777<", b">x77<"))
    assert "x77" in beadwise("check", "abs-mg94", "s.xlsx", "-o", "c.csv", status=2)
