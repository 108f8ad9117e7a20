"""Each step of evidence, through each command that takes a material. All coupons here are synthetic."""
import tomllib

import numpy as np
import pandas as pd
import pytest
from printing import pulled_bricks, raster_box

SETTING = "--layer-height 0.2mm --nozzle 0.4mm --speed 40mm/s".split()
SHEET = 'name = "spool"\npolymer = "ABS"\n[datasheet]\nflat = "42 MPa"\nupright = "14 MPa"\nmodulus = "2300 MPa"\n'
# The test, the build orientation, the raster, the strength that they give, and its mean.
TESTS = [
    ("tension", "flat", 0, "Xt", 42),
    ("tension", "flat", 90, "Yt", 28),
    ("tension", "upright", 0, "Zt", 14),
    ("compression", "flat", 0, "Xc", 47),
    ("compression", "flat", 90, "Yc", 55),
    ("compression", "upright", 0, "Zc", 39),
    ("shear", "flat", 0, "S12", 22),
    ("shear", "upright", 0, "S13", 11),
    ("shear 23", "upright", 0, "S23", 9),
]


def coupons(tests=TESTS, header="test type", spread=0.03):
    rows = [
        f"ABS,{test},{build},{angle},{mean * (1 + k * spread):.4f}"
        for test, build, angle, _, mean in tests
        for k in (-1, 0, 1)
    ]
    return "\n".join([f"material,{header},build orientation,raster,strength [MPa]", *rows])


def values(card):
    return {name: float(text.split()[0]) for name, text in card["strength"].items()}


@pytest.fixture(params=["name", "datasheet", "coupons", "model"])
def step(request, beadwise, synthetic_model):
    """The step's name, its material, and the options that make one card of it."""
    material = {
        "name": "Abs",
        "datasheet": beadwise.write("sheet.toml", SHEET),
        "coupons": beadwise.write("own.csv", coupons()),
        "model": synthetic_model,
    }
    return request.param, material[request.param], SETTING if request.param == "model" else []


def test_commands_of_one_card_agree_on_each_step(beadwise, tmp_path, step):
    evidence, material, setting = step
    report = beadwise.json("envelope", material, *setting, "-o", "out")
    allowables, estimates = values(report["card"]), values(report["mean_card"])
    assert report["card"]["evidence"] == evidence and all(allowables[k] < estimates[k] for k in allowables)
    assert report["card"]["basis"] == ("B" if evidence == "model" else "provisional B")
    assert values(tomllib.loads((tmp_path / "out/card_mean.toml").read_text("utf-8"))) == estimates

    pull = beadwise.write("pull.csv", "s11,s22,s33,s12,s23,s13\n0,0,2,0,0,0\n")
    for given in ([material, *setting], ["out/card.toml"]):
        checked = beadwise.json("check", given[0], pull, *given[1:], "-o", "checked.csv")
        assert checked["reserve_factor"] == pytest.approx(allowables["Zt"] / 2) and checked["evidence"] == evidence
        assert evidence == "coupons" or checked["next_test"]["strength"] == "Zt"
    mean = ["--basis", "mean"]
    for given in ([material, *setting, *mean], ["out/card_mean.toml"], ["out/card.toml", *mean]):
        checked = beadwise.json("check", given[0], pull, *given[1:], "-o", "checked.csv")
        assert checked["reserve_factor"] == pytest.approx(estimates["Zt"] / 2, rel=1e-3)

    beadwise("export", material, *setting, "--to", "calculix", "-o", "material.inp")
    assert (tmp_path / "material.inp").read_text() == (tmp_path / "out/material.inp").read_text()
    laminate = beadwise.json("laminate", material, *setting, "--raster", "0")["first_layer_failure"]
    assert next(iter(laminate.values()))["strength_MPa"] == pytest.approx(allowables["Xt"])
    beadwise.write("global.csv", "sxx,syy,szz,sxy,syz,sxz\n0,0,2,0,0,0\n")
    best = beadwise.json("orient", material, "global.csv", *setting)["ranking"][0]
    assert best["reserve_factor"] == pytest.approx(allowables["Xt"] / 2)


def test_commands_of_many_settings_take_each_step_and_measured_values(beadwise, tmp_path, step):
    _, material, setting = step
    measured = ("--measured", "Zt=9MPa,sd=1MPa,n=6")
    allowables = values(beadwise.json("envelope", material, *setting, *measured, "-o", "out")["card"])
    pull = beadwise.write("pull.csv", "s11,s22,s33,s12,s23,s13\n0,0,2,0,0,0\n")
    levels = "--levels layer_height=0.2mm --levels nozzle=0.4mm --levels speed=40mm/s".split()
    swept = beadwise.json("sweep", material, *levels, *measured, "--stresses", pull, "-o", "sweep")
    assert swept["reserve_factor"] == pytest.approx(allowables["Zt"] / 2, rel=1e-3) and 5 < allowables["Zt"] < 7
    best = beadwise.json("optimize", material, pull, *measured)
    assert best["reserve_factor"] == pytest.approx(allowables["Zt"] / 2, rel=1e-3)


def test_a_part_breaks_at_the_estimate_and_is_allowed_the_allowable(beadwise, step):
    _, material, setting = step
    card = beadwise.json("envelope", material, *setting, "-o", "card")
    size = (20, 8, 0.8)
    files = beadwise.write("p.gcode", raster_box(size, [0])), beadwise.write("p.inp", pulled_bricks(size, (4, 2, 1)))
    report = beadwise.json("part", material, *files, "-o", "out")
    assert report["reserve_factor"] == pytest.approx(values(card["card"])["Xt"], rel=0.02)
    breaking = report["breaking_factor"]
    assert breaking["mean"] == pytest.approx(values(card["mean_card"])["Xt"], rel=0.02)
    assert report["reserve_factor"] < breaking["low"] < breaking["mean"] < breaking["high"]


def test_a_part_refuses_another_polymer_and_predicts_no_break_from_allowables(beadwise):
    size = (20, 8, 0.8)
    gcode = beadwise.write("p.gcode", "; filament_type = PA6-CF\n" + raster_box(size, [0]))
    files = gcode, beadwise.write("p.inp", pulled_bricks(size, (4, 2, 1))), "-o", "out"
    assert "sliced for PA6-CF" in beadwise("part", "petg", *files, status=2)
    beadwise("part", "pa-cf", *files)
    card = beadwise.write("b.toml", 'basis = "B"\n[strength]\nXt = "30 MPa"\nYt = "20 MPa"\n[elastic]\nE1 = "2 GPa"')
    report = beadwise.json("part", card, *files)
    assert report["reserve_factor"] == pytest.approx(30, rel=0.02) and "breaking_factor" not in report


def test_measured_values_fall_at_settings_weaker_than_theirs(beadwise, tmp_path):
    levels = "--levels layer_height=0.2mm --levels nozzle=0.4mm,0.8mm --levels speed=40mm/s".split()

    def upright(*words):
        beadwise("sweep", "abs-mg94", *levels, "--measured", "Zt=12MPa", *words, "-o", "out")
        return pd.read_csv(tmp_path / "out/cases.csv").Zt_MPa.values

    usual, wide = upright()
    assert wide < 0.8 * usual
    assert upright("--measured-at", "nozzle=0.8mm") == pytest.approx(usual, rel=1e-3)


@pytest.mark.parametrize("header", ["test type", "Test", "Prüfart"])
def test_each_test_gives_its_own_strength_in_a_card_and_in_a_model(beadwise, header):
    beadwise.write("own.csv", coupons(header=header).replace("compression,upright,0,", "Druck,z,0,-"))
    beadwise("fit", "own.csv", "-o", "model.json")
    for material in ("own.csv", "model.json"):
        report = beadwise.json("envelope", material, "-o", "out")
        assert values(report["mean_card"]) == pytest.approx({name: mean for *_, name, mean in TESTS}, rel=0.05)
        assert "assumed" not in [report["card"]["provenance"][name] for *_, name, _ in TESTS]


def test_each_test_keeps_its_own_scatter(beadwise):
    def allowables(spread):
        wide = coupons([TESTS[5]], spread=spread).split("\n", 1)[1]
        beadwise.write("own.csv", coupons(TESTS[:5]) + "\n" + wide)
        beadwise("fit", "own.csv", "-o", "model.json")
        return [values(beadwise.json("envelope", source, "-o", "out")["card"]) for source in ("own.csv", "model.json")]

    for narrow, wide in zip(allowables(0.02), allowables(0.25)):
        assert wide["Zc"] < 0.7 * narrow["Zc"] and wide["Xc"] == narrow["Xc"]


def test_bend_tests_are_converted_and_unknown_tests_are_reported(beadwise):
    tests = [TESTS[0], ("3-point bending", "upright", 0, "Zt", 30), TESTS[1], ("Charpy", "flat", 0, "", 3)]
    beadwise.write("own.csv", coupons(tests))
    assert "Charpy" in beadwise("fit", "own.csv", "-o", "model.json")
    for material in ("own.csv", "model.json"):
        report = beadwise.json("envelope", material, "-o", "out")
        assert 30 / 2.2 < values(report["mean_card"])["Zt"] < 30 / 1.2
        assert report["card"]["provenance"]["Zt"] == "predicted"
    assert "own.csv:11" in beadwise("envelope", "own.csv", "-o", "out")


def test_coupons_of_several_settings_need_a_model(beadwise, examples):
    assert "beadwise fit" in beadwise("envelope", examples / "synthetic_coupons.csv", "-o", "out", status=2)
    beadwise.write("crushed.csv", coupons(TESTS[3:6]))
    assert "tested in tension" in beadwise("fit", "crushed.csv", "-o", "m.json", status=2)


def test_two_rows_make_no_basis_value(beadwise, tmp_path):
    beadwise.write("two.csv", "angle,strength [MPa]\n0,40\n90,30\n")
    beadwise("fit", "two.csv", "--material", "abs", "-o", "two.json")
    beadwise.write("thin.csv", "angle,strength [MPa]\n90,30\n" + "".join(f"0,{40 + k / 9}\n" for k in range(20)))
    beadwise("fit", "thin.csv", "--material", "abs", "-o", "thin.json")
    for material in ("two.csv", "two.json", "thin.json"):
        assert "provisional" in beadwise("envelope", material, "-o", "out")
        assert not any(b"B-basis" in path.read_bytes() for path in (tmp_path / "out").iterdir())


def test_no_polymer_gets_the_density_or_modulus_of_another(beadwise):
    rng = np.random.default_rng(0)
    means = {"PLA": 55, "PA6-CF20": 65, "PP": 25}
    rows = [f"{name},{a},{rng.normal(mean - a / 9, 1):.1f}" for name, mean in means.items() for a in (0, 90) * 4]
    beadwise("fit", beadwise.write("t.csv", "\n".join(["material,angle,strength [MPa]", *rows])), "-o", "m.json")
    cards = {name: beadwise.json("envelope", "m.json", "--factor", f"material={name}", "-o", "out") for name in means}
    library = beadwise.json("materials", "pa-cf")["card"]["elastic"]
    assert cards["PA6-CF20"]["card"]["elastic"] == library != cards["PLA"]["card"]["elastic"]
    assert not cards["PP"]["card"]["elastic"] and "no density or stiffness" in str(cards["PP"]["card"]["notes"])


def test_the_library_lists_its_sources_and_refuses_other_names(beadwise, tmp_path, examples):
    entries = {entry["name"]: entry for entry in beadwise.json("materials")}
    families = "PLA PETG ABS ASA PC PA PET PA12".split()
    assert entries.keys() == {family + filler for family in families for filler in ("", "-CF", "-GF")}
    assert entries["PLA"]["spools"] > 30 and all(entry["sources"] for entry in entries.values())
    assert "beadwise materials" in beadwise("envelope", "tpu", "-o", "out", status=2)
    beadwise("fit", examples / "synthetic_coupons.csv", "--material", "ASA", "-o", "m.json")
    (tmp_path / "decks").mkdir()
    deck = beadwise.write("decks/d.toml", '[envelope]\nsource = "PA6-CF"\n[export]\nto = "ansys"\n')
    assert beadwise.json("run", deck, "-o", "out")["envelope"]["card"]["polymer"] == "PA-CF"


def test_other_readers_of_strengths_keep_the_tests_apart(beadwise):
    beadwise.write("own.csv", coupons([TESTS[1], TESTS[4]]))
    assert len(beadwise.json("allowable", "own.csv")["groups"]) == 2
    beadwise.write("own.csv", coupons([*TESTS[:2], *TESTS[3:5]]))
    fitted = values(beadwise.json("fit-envelope", "own.csv", "--basis", "mean", "-o", "out")["card"])
    assert (fitted["Yt"], fitted["Yc"]) == pytest.approx((28, 55), rel=0.02)


def test_a_polymer_or_a_scatter_turns_typed_means_into_allowables(beadwise):
    means = '[strength]\nXt = "40 MPa"\nYt = "30 MPa"\n'
    beadwise.write("means.toml", means)

    def card(*words):
        return beadwise.json("envelope", *words, "-o", "out")["card"]

    named = card(beadwise.write("named.toml", 'polymer = "abs"\n' + means))
    assert values(card("means.toml", "--polymer", "abs")) == values(named) and values(named)["Xt"] < 35
    assert values(card("means.toml", "--measured", "Zt=12MPa"))["Zt"] == 12
    for material in ("means.toml", "abs-mg94"):
        assert values(card(material, "--measured", "Zt=12MPa,sd=1MPa,n=5"))["Zt"] < 9
        assert card(material, "--basis", "B")["basis"] == "provisional B"


@pytest.mark.parametrize(
    "header, row, strength",
    [
        ("specimen,axis,strength [MPa]", "compression {k},z,{value}", "Zc"),
        ("axis,Compressive Strength (MPa)", "z,{value}", "Zc"),
        ("axis,strength [MPa],failure mode", "z,{value},shear", "Zt"),
        ("axis,test type,strength [MPa]", "z,,{value}", "Zt"),
    ],
)
def test_the_test_is_found_in_labels_and_headers_but_not_in_how_it_broke(beadwise, header, row, strength):
    beadwise.write("own.csv", "\n".join([header, *(row.format(k=k, value=30 + k) for k in (-1, 0, 1))]))
    provenance = beadwise.json("envelope", "own.csv", "--polymer", "petg", "-o", "out")["card"]["provenance"]
    assert [name for name, source in provenance.items() if source == "measured"] == [strength]


def test_doubtful_coupons_are_refused_with_a_remedy_that_works(beadwise):
    words = "envelope", "own.csv", "--polymer", "petg", "-o", "out"
    beadwise.write("own.csv", "axis,Rm [MPa],notes\nz,20,\nz,21,\nz,22,\nz,24,compression set aside\n")
    assert "--coupon-column strength=" in beadwise(*words, status=2)
    words += ("--coupon-column", "strength=Rm [MPa]")
    assert "own.csv:5" in beadwise(*words, status=2)
    beadwise(*words, "--coupon-column", "test_type=none")
    beadwise.write("own.csv", "axis,Rm [MPa]\nz,20\nz,210\nz,22\n")
    assert "own.csv:3" in beadwise(*words, status=2)


def test_later_steps_of_a_deck_keep_the_measured_values(beadwise, synthetic_model):
    beadwise.write("pull.csv", "s11,s22,s33,s12,s23,s13\n0,0,1,0,0,0\n")
    setting = 'layer_height = "0.2 mm", nozzle = "0.4 mm", speed = "40 mm/s"'
    deck = f"""envelope = {{ source = "{synthetic_model}", measured = {{ Zt = "4 MPa" }}, {setting} }}
        check = {{ stresses = "pull.csv" }}
        sweep = {{ stresses = "pull.csv", levels = {{ {setting} }} }}
        optimize = {{ stresses = "pull.csv" }}"""
    report = beadwise.json("run", beadwise.write("deck.toml", deck), "-o", "out")
    factors = [report[step]["reserve_factor"] for step in ("check", "sweep", "optimize")]
    assert factors == pytest.approx([factors[0]] * 3, rel=1e-3) and factors[0] < 3
