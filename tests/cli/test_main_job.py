"""From coupons to an envelope and a card, through the command line."""
import base64
import collections
import hashlib
import json
import re
import tomllib
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

SETTING = ["--layer-height", "0.2mm", "--nozzle", "0.4mm", "--speed", "40mm/s"]


def read_vtp(path):
    """Points and triangles, read from the format's description and without VTK."""

    def array(element):
        raw = base64.b64decode(element.text.strip())
        assert int.from_bytes(raw[:4], "little") == len(raw) - 4
        return np.frombuffer(raw[4:], element.get("type").lower())

    piece = ElementTree.parse(path).find("PolyData/Piece")
    connectivity, offsets = map(array, piece.find("Polys"))
    assert np.all(np.diff(offsets) == 3)
    return array(piece.find("Points/DataArray")).reshape(-1, 3), connectivity.reshape(-1, 3)


def strengths(path):
    return {
        name: float(text.removesuffix(" MPa"))
        for name, text in tomllib.loads(path.read_text("utf-8"))["strength"].items()
    }


def default_ssic(card, s1, s2, shear):
    """The failure index in the layer without a measured interaction, as docs/theory.md gives it."""
    xt, xc, yt, yc = (card[name] for name in ("Xt", "Xc", "Yt", "Yc"))
    f1, f2, g1, g2 = (1 / xt - 1 / xc) / 2, (1 / yt - 1 / yc) / 2, (1 / xt + 1 / xc) / 2, (1 / yt + 1 / yc) / 2
    biaxial = ((2**0.5 - f1 * xt - f2 * yt) ** 2 - (g1 * xt) ** 2 - (g2 * yt) ** 2) / (2 * xt * yt)
    couplings = (0, -g1 * g2 / 2, f1 * f2, f1 * f2 - 0.5 / np.sqrt(xt * xc * yt * yc), max(biaxial, 0))
    worst = np.max([2 * coupling * s1 * s2 for coupling in couplings], axis=0)
    return f1 * s1 + f2 * s2 + np.sqrt((g1 * s1) ** 2 + (g2 * s2) ** 2 + (shear / card["S12"]) ** 2 + worst)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*")}


def test_example_envelope_is_watertight_and_is_the_surface_of_its_card(beadwise, examples, tmp_path):
    beadwise("run", examples / "synthetic.toml", "-o", "out")
    for suffix in ("", "_mean"):
        points, triangles = read_vtp(tmp_path / f"out/envelope{suffix}.vtp")
        edges = collections.Counter((t[k], t[(k + 1) % 3]) for t in triangles for k in range(3))
        assert all(count == 1 and (b, a) in edges for (a, b), count in edges.items())
        card = strengths(tmp_path / f"out/card{suffix}.toml")
        assert default_ssic(card, *points.T) == pytest.approx(1, abs=1e-9)
    for picture in (tmp_path / "out").glob("*.svg"):
        assert "MPa" in "".join(ElementTree.parse(picture).getroot().itertext())


def test_every_surface_of_a_full_card_has_index_one(beadwise, examples, tmp_path):
    beadwise("envelope", "abs-mg94", "--triple", "s33,s12,s22", "-o", "out")
    surfaces = list((tmp_path / "out").glob("envelope*.vtp"))
    surfaces.remove(tmp_path / "out/envelope_mean.vtp")
    assert len(surfaces) == 6
    for path in surfaces:
        table = pd.DataFrame(read_vtp(path)[0], columns=path.stem.split("_")[1:] or ["s11", "s22", "s12"])
        table.reindex(columns=["s11", "s22", "s33", "s12", "s23", "s13"], fill_value=0).to_csv(tmp_path / "p.csv")
        beadwise("check", "out/card.toml", "p.csv", "-o", "checked.csv")
        assert pd.read_csv(tmp_path / "checked.csv").failure_index.values == pytest.approx(1, abs=1e-9)


def test_a_deck_and_single_commands_agree_at_any_thread_count(beadwise, examples, synthetic_model, tmp_path):
    beadwise("run", examples / "synthetic.toml", "-o", "one", threads=1)
    beadwise("run", examples / "synthetic.toml", "-o", "three", threads=3)
    assert contents(tmp_path / "one") == contents(tmp_path / "three")
    beadwise("envelope", synthetic_model, *SETTING, "--name", "synthetic ABS", "-o", "single")
    assert contents(tmp_path / "single").items() <= contents(tmp_path / "one").items()


def test_a_model_records_its_input(examples, synthetic_model):
    model = json.loads(synthetic_model.read_text("utf-8"))
    assert model["input"]["sha256"] == hashlib.sha256((examples / "synthetic_coupons.csv").read_bytes()).hexdigest()
    assert (model["version"], model["input"]["settings"], model["input"]["prints"]) == (1, 36, 72)


def test_predictions_have_parts_intervals_and_a_flag(beadwise, examples, synthetic_model, tmp_path):
    beadwise("predict", synthetic_model, examples / "settings.csv", "-o", "out.csv")
    out = pd.read_csv(tmp_path / "out.csv")
    assert list(out.extrapolated) == [False, False, False, True]
    for name, unit in (("force", "N"), ("strength", "MPa"), ("modulus", "MPa")):
        value, low, high, physics, residual = (
            out[f"{name}{part}_{unit}"].values for part in ("", "_low", "_high", "_physics", "_residual")
        )
        assert np.all((0 <= low) & (low < value) & (value < high))
        assert physics + residual == pytest.approx(value, rel=1e-4)
    # The generator's formula at the first setting gives 40.5 MPa.
    assert out.strength_MPa[0] == pytest.approx(40.5, abs=1)


def test_a_card_from_a_model_is_an_allowable_with_provenance(beadwise, synthetic_model):
    report = beadwise.json("envelope", synthetic_model, *SETTING, "--measured", "Zt=14MPa", "-o", "out")
    card, mean = report["card"], report["mean_card"]
    assert (card["basis"], mean["basis"], mean["strength"]["Zt"]) == ("B", "mean", "14 MPa")
    assert [card["provenance"][name] for name in ("Xt", "Zt", "S12")] == ["predicted", "measured", "assumed"]
    allowable, means = strengths(beadwise.folder / "out/card.toml"), strengths(beadwise.folder / "out/card_mean.toml")
    assert all(0 < allowable[name] < means[name] for name in means)


def test_no_strength_is_predicted_in_an_untested_direction(beadwise, examples, tmp_path):
    lines = (examples / "synthetic_coupons.csv").read_text("utf-8").splitlines(keepends=True)
    beadwise.write("along.csv", "".join(line for line in lines if not line.startswith("90,")))
    beadwise("fit", "along.csv", "--material", "abs", "-o", "model.json")
    assert "Yt cannot be predicted" in beadwise("envelope", "model.json", *SETTING, "-o", "out", status=2)
    beadwise("envelope", "model.json", *SETTING, "--measured", "Yt=20MPa", "-o", "out")


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ('speed = "2400 mm/min"', 'sped = "2400 mm/min"', 'unknown key "sped"'),
        ('speed = "2400 mm/min"', 'speed = "2400 mm"', "not a unit of speed"),
        ('speed = "2400 mm/min"', 'speed = "2400 mm/s"', "impossible"),
        ('nozzle = "0.4 mm"', "nozzle = 0.4", "no unit"),
        ("[check]", "[chek]", 'unknown key "chek"'),
    ],
)
def test_a_faulty_deck_is_refused_at_its_line(beadwise, examples, old, new, cause):
    text = (examples / "synthetic.toml").read_text("utf-8")
    message = beadwise("run", beadwise.write("deck.toml", text.replace(old, new)), "-o", "out", status=2)
    assert f"deck.toml:{text.splitlines().index(old) + 1}:" in message and cause in message


def test_a_failed_run_leaves_earlier_output_whole(beadwise, examples, tmp_path):
    beadwise("run", examples / "synthetic.toml", "-o", "out")
    before = contents(tmp_path / "out")
    beadwise.write("bad.csv", "s11,s22,s12\n1,nan,0\n")
    message = beadwise(
        "run",
        examples / "synthetic.toml",
        "-o",
        "out",
        "--set",
        "envelope.speed=30mm/s",
        "--set",
        "check.stresses=bad.csv",
        status=2,
    )
    assert "bad.csv:2" in message and contents(tmp_path / "out") == before


def test_a_new_envelope_leaves_no_card_of_the_old_one(beadwise, synthetic_model, tmp_path):
    beadwise("envelope", synthetic_model, *SETTING, "-o", "out")
    weak = beadwise.write("weak.toml", 'basis = "B"\n[strength]\nXt = "9 MPa"\nYt = "5 MPa"')
    beadwise("envelope", weak, "-o", "out")
    assert not {"material.inp", "card_mean.toml", "envelope_mean.vtp"} & contents(tmp_path / "out").keys()
    assert "would replace an input" in beadwise("envelope", "out/card.toml", "-o", "out", status=2)


def test_every_command_explains_itself(beadwise):
    names = re.findall(r"^  ([a-z]+)  ", beadwise("--help"), re.MULTILINE)
    assert {"run", "fit", "predict", "envelope", "check", "export"} <= set(names)
    for name in names:
        assert f"  beadwise {name} " in beadwise(name, "--help")
        assert name == "materials" or "is missing" in beadwise(name, status=2)
    assert "Choose from" in beadwise("fti", status=2)


def test_another_cards_values_never_pass_as_allowables_here(beadwise, synthetic_model):
    other = beadwise.json("envelope", synthetic_model, "--layer-height", "0.1mm", *SETTING[2:], "-o", "other")["card"]
    own = beadwise.json("envelope", synthetic_model, *SETTING, "-o", "own")["card"]
    mixed = beadwise.json("envelope", synthetic_model, *SETTING, "--measured-card", "other/card.toml", "-o", "mixed")
    assert mixed["card"]["strength"] == own["strength"] != other["strength"]
    added = beadwise.json("envelope", "own/card.toml", "--measured", "Zt=12MPa", "-o", "x")["card"]["strength"]
    assert 4 < float(added["Zt"].split()[0]) < 8 and added["Xt"] == own["strength"]["Xt"]


def test_off_axis_coupons_alone_leave_the_interactions_assumed(beadwise):
    """Synthetic coupons from the published MG94 surface, which has 32.41 MPa at 45° and a shear strength of 23.35."""
    rng = np.random.default_rng(0)
    means = {0: 40.29, 45: 32.41, 90: 31.13}
    rows = "".join(f"{angle},{mean * rng.normal(1, 0.02)}\n" for angle, mean in means.items() for _ in range(8))
    report = beadwise.json("fit-envelope", beadwise.write("p.csv", "angle,strength\n" + rows), "-o", "out")
    assert set(report["fitted"]) == {"Xt", "Yt", "S12"} and report["fitted"]["S12"]["value"] < 23.35
    assert float(report["card"]["strength"]["S12"].split()[0]) < 0.97 * report["fitted"]["S12"]["value"]
    shear_at_45 = beadwise.write("s.csv", "s11,s22,s12\n-20.8,20.8,0\n")
    assert beadwise.json("check", "out/card.toml", shear_at_45, "-o", "o.csv")["reserve_factor"] < 1


def test_an_a_value_is_never_above_the_b_value(beadwise):
    found = beadwise.json("allowable", beadwise.write("s.csv", "strength\n30\n30.2\n29.8\n18\n17\n"))["groups"][0]
    assert 0 <= found["A_MPa"] <= found["B_MPa"] < 17


@pytest.mark.parametrize("material", ["pla", "petg", "pc", "pa12"])
def test_coupons_overrule_the_priors_of_any_polymer(beadwise, examples, tmp_path, material):
    beadwise("fit", examples / "synthetic_coupons.csv", "--material", material, "-o", "model.json")
    beadwise("predict", "model.json", examples / "settings.csv", "-o", "out.csv")
    assert pd.read_csv(tmp_path / "out.csv").strength_MPa[0] == pytest.approx(40.5, abs=1.5)
    polymer = json.loads((tmp_path / "model.json").read_text("utf-8"))["polymer"]
    assert polymer["sources"].keys() == polymer.keys() - {"version", "name", "description", "sources"}


def test_every_step_of_a_deck_builds_on_those_before(beadwise, examples, tmp_path):
    deck = f"""
        [check]
        stresses = ["{examples}/synthetic_stresses.csv"]
        min_reserve = 5
        [export]
        to = "abaqus"
        [laminate]
        raster = [0, 90]
        [envelope]
        source = "abs-mg94"
        measured = {{ Zt = "12 MPa" }}
    """
    report = beadwise.json("run", beadwise.write("deck.toml", deck), "-o", "out", status=1)
    assert report["laminate"]["first_layer_failure"]["tension_z"]["strength_MPa"] == pytest.approx(12)
    assert {"export.inp", "export_uvarm.f", "check.csv", "laminate.inp"} <= contents(tmp_path / "out").keys()


def test_an_error_names_a_parameter_as_the_user_would_type_it(beadwise):
    beadwise.write("s.csv", "sxx,syy,sxy\n1,2,3\n")
    assert "--build-direction z" in beadwise("check", "abs-mg94", "s.csv", "-o", "c.csv", status=2)
    deck = beadwise.write("deck.toml", '[check]\ncard = "abs-mg94"\nstresses = "s.csv"\n')
    message = beadwise("run", deck, "-o", "out", status=2)
    assert 'build_direction = "z"' in message and "--" not in message
