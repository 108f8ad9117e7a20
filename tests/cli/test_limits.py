"""Past each limit of docs/files.md the program refuses, within 1 GB and 20 s of processor time."""
import resource
import subprocess
import zipfile

import pytest

SWEEP = "sweep abs-mg94 --levels nozzle=0.4mm --levels speed=20mm/s..60mm/s:{0} --levels layer_height=0.1mm..0.3mm:{0}"
CASES = {
    "deep deck": ("f.toml", "a = " + "[" * 5000 + "]" * 5000, "run f.toml", "10,000 bytes"),
    "nested deck": ("f.toml", "a = " + "[" * 100 + "]" * 100, "run f.toml", "32 deep"),
    "long deck": ("f.toml", "# comment\n" * 200_000, "run f.toml", "1 MiB"),
    "deep model": ("f.json", "[" * 1_000_000, "envelope f.json", "32 deep"),
    "open quote": ("f.csv", 's11,s22,s12\n"' + "1" * 5_000_000, "check abs-mg94 f.csv", "1 MiB"),
    "long line": ("f.gcode", "G1 " * 2_000_000, "gcode f.gcode", "1 MiB"),
    "many coupons": ("f.csv", "UTS [MPa]\n" + "30\n" * 1_000_001, "fit f.csv --material abs", "million"),
    "own include": ("f.inp", "*INCLUDE,INPUT=f.inp\n", "check abs-mg94 f.inp", "16 deep"),
    "huge set": ("f.inp", "*ELSET,ELSET=A,GENERATE\n1,900000000\n", "check abs-mg94 f.inp", "200 million"),
    "wide sweep": ("f", "", SWEEP.format(4000), "ten million"),
    "fine sweep": ("f", "", SWEEP.format(10**12), "ten million"),
}


def refusal(beadwise, command):
    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
        # The address sanitizer reserves terabytes.
        if "sanitize" not in str(beadwise.path):
            resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))

    words = [beadwise.path, *command.split(), "-o", "out.csv"]
    done = subprocess.run(words, cwd=beadwise.folder, preexec_fn=cap, capture_output=True, encoding="utf-8")
    assert done.returncode == 2, done.stderr
    return done.stderr


@pytest.mark.parametrize("case", CASES)
def test_a_limit_is_named(beadwise, case):
    name, text, command, message = CASES[case]
    beadwise.write(name, text)
    assert message in refusal(beadwise, command)


def test_a_workbook_that_unpacks_to_too_much(beadwise, tmp_path):
    with zipfile.ZipFile(tmp_path / "f.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/_rels/workbook.xml.rels", bytes(300 << 20))
    assert "256 MiB" in refusal(beadwise, "fit f.xlsx")
