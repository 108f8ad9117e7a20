"""The installed program and library, and the program on an old processor."""
import platform
import subprocess
import tomllib

import pandas as pd
import pytest
from conftest import ROOT
from printing import pulled_bricks, raster_box


def run(*words, **options):
    done = subprocess.run(words, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def plain_build(beadwise):
    if not (beadwise.path.parent / "CPackConfig.cmake").exists():
        pytest.skip("this build is not one to install")
    return beadwise.path.parent


def test_the_packages_hold_a_program_and_a_library_that_work(plain_build, beadwise, tmp_path):
    run("cpack", "--config", plain_build / "CPackConfig.cmake", "-B", tmp_path)
    for package in tmp_path.glob("*.deb"):
        run("dpkg", "-x", package, tmp_path / "root")
    prefix = tmp_path / "root/usr"
    examples = prefix / "share/beadwise/examples"
    run(prefix / "bin/beadwise", "run", examples / "synthetic.toml", "-o", tmp_path / "out")
    assert "\\-\\-layer\\-height" in (prefix / "share/man/man1/beadwise.1").read_text()
    ask = f". {prefix}/share/bash-completion/completions/beadwise; COMP_WORDS=(beadwise export); COMP_CWORD=3"
    answers = run("bash", "-c", ask + "; for w in 'an --to' '--un card'; do _beadwise b $w; echo $COMPREPLY; done")
    assert answers.split() == ["ansys", "--units"]

    run("cmake", "-G", "Ninja", "-S", examples / "library", "-B", tmp_path / "user", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path / "user")
    printed = run(tmp_path / "user/example", examples / "synthetic_coupons.csv")
    checked = beadwise.json("check", "out/card.toml", beadwise.write("s.csv", "s11,s22,s12\n10,5,2\n"), "-o", "c.csv")
    assert float(printed.split()[-1]) == pytest.approx(checked["reserve_factor"], rel=1e-5)

    # A bar with its beads along a pull breaks at their mean strength times its section.
    size = (12, 8, 1.6)
    part = beadwise.write("p.gcode", raster_box(size, [0])), beadwise.write("p.inp", pulled_bricks(size, (3, 2, 2)))
    printed = run(tmp_path / "user/breaking_load", examples / "synthetic_coupons.csv", *part, cwd=tmp_path)
    strength = tomllib.loads((tmp_path / "out/card_mean.toml").read_text("utf-8"))["strength"]["Xt"]
    assert float(printed.split()[-1]) == pytest.approx(float(strength.split()[0]) * size[1] * size[2], rel=0.02)

    # All of the library can go into a shared one, as a module for another language needs.
    archives = sorted(prefix.rglob("libbeadwise_*.a"))
    assert len(archives) == 12
    run("c++", "-shared", "-o", tmp_path / "all.so", "-Wl,--whole-archive", *archives, "-Wl,--no-whole-archive")


@pytest.mark.skipif(platform.machine() != "x86_64", reason="only x86-64 has versions by processor")
def test_a_processor_without_avx_gives_the_same_answers(plain_build, beadwise, tmp_path):
    for name, emulator in (("new", []), ("old", ["qemu-x86_64", "-cpu", "qemu64"])):
        run(
            *emulator,
            beadwise.path,
            "run",
            ROOT / "cases/examples/synthetic.toml",
            "--no-report",
            "-o",
            tmp_path / name,
        )
    for table in ("predictions.csv", "check.csv", "raster_angle.csv"):
        pd.testing.assert_frame_equal(*(pd.read_csv(tmp_path / name / table) for name in ("new", "old")), rtol=1e-4)
