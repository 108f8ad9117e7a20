"""Includes point only downward through the layers of docs/architecture.md."""
import graphlib
import re

import pytest
from conftest import ROOT

LAYERS = re.search(r"set\(BEADWISE_LAYERS ([^)]*)\)", (ROOT / "CMakeLists.txt").read_text())[1].split() + ["app"]
WITHIN_CASES = ["calculix", "workflows", "reports", "sweep", "commands", "deck"]
# These do the work of the process as a whole, which belongs to the program that links the library.
PROCESS_WIDE = re.compile(r"\b(signal|sigaction|raise|setlocale|setenv|chdir|exit|abort|omp_set_\w+)\(")


def sources():
    paths = (path for layer in LAYERS for path in (ROOT / layer).rglob("*.[ch]pp") if "examples" not in path.parts[-3:])
    return {str(path.relative_to(ROOT)): path.read_text("utf-8") for path in paths}


def includes(text):
    return re.findall(r'^#include "([^"]+\.hpp)"', text, re.MULTILINE)


def fault_of(source, header):
    """Why the one may not include the other, or None."""
    (layer, folder, *_), (other, other_folder, *_) = source.split("/"), header.split("/")
    if LAYERS.index(other) > LAYERS.index(layer):
        return "it points upward"
    if other == "ingest" and layer not in ("ingest", "cases"):
        return "only cases/ may include ingest/"
    if layer == other == "cases" and WITHIN_CASES.index(other_folder) > WITHIN_CASES.index(folder):
        return "it points upward within cases/"
    if layer == "envelope" and other == "learn" and not folder.startswith("predicted_card"):
        return "an envelope needs no model"
    return None


def test_includes_point_only_downward():
    pairs = [(source, header) for source, text in sources().items() for header in includes(text)]
    assert len(pairs) > 500
    assert [(*pair, fault) for pair in pairs if (fault := fault_of(*pair))] == []


@pytest.mark.parametrize(
    "source, header",
    [
        ("core/text.cpp", "io/node.hpp"),
        ("learn/model_fit.hpp", "ingest/gcode/gcode_file.hpp"),
        ("app/main.cpp", "ingest/fea/results.hpp"),
        ("cases/workflows/fit.cpp", "cases/commands/session.hpp"),
        ("envelope/check/outcome.cpp", "learn/model/model.hpp"),
    ],
)
def test_a_wrong_include_is_found(source, header):
    assert fault_of(source, header)


def test_no_files_of_io_need_each_other():
    needs = {}
    for source, text in sources().items():
        if source.startswith("io/"):
            needs.setdefault(source[:-4], set()).update({header[:-4] for header in includes(text)} - {source[:-4]})
    graphlib.TopologicalSorter(needs).prepare()


def test_only_the_program_acts_on_the_whole_process():
    code = {source: re.sub(r"//.*", "", text) for source, text in sources().items() if not source.startswith("app/")}
    found = {(source, call) for source, text in code.items() for call in re.findall(f"::{PROCESS_WIDE.pattern}", text)}
    assert found == {("io/child_process.cpp", "chdir")}, "that one is in the child, after the fork"
