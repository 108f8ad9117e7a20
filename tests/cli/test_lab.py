"""From a lab's raw files to a polymer and an envelope. All data here are synthetic."""
import sys
import tomllib

import numpy as np
import openpyxl
import pandas as pd
import pytest
from conftest import ROOT
from scipy import signal

sys.path.append(str(ROOT / "cases/examples/lab"))
import make_lab  # noqa: E402

JOIN = "join prints.csv --logs logs --tests tensile --width 10mm --thickness 4mm -o joined.csv".split()
SETTING = "--layer-height 0.2mm --nozzle 0.4mm --speed 40mm/s".split()


@pytest.fixture
def lab(tmp_path):
    make_lab.write_lab(tmp_path)
    return tmp_path


def strengths(path):
    return {key: float(text.split()[0]) for key, text in tomllib.loads(path.read_text())["strength"].items()}


def test_one_deck_returns_what_was_planted(beadwise, lab):
    report = beadwise.json("run", "lab.toml", "-o", "out")
    assert report["join"]["unmatched"] == []
    planted = pd.DataFrame(make_lab.planted(*setting, k) for setting in make_lab.PRINTS for k in (1, 2, 3))
    np.testing.assert_allclose(pd.read_csv(lab / "out/coupons.csv")[planted.columns], planted, rtol=0.01)
    found = {row["constant"]: row["value"] for row in report["calibrate"]["constants"]}
    assert found == pytest.approx(make_lab.FLOW_CURVE, rel=0.03)
    ratio = report["fit"]["constants"]["speed_ratio"]
    assert ratio["feed_gain"]["value"] == pytest.approx(make_lab.FEED_GAIN, rel=0.005)
    assert ratio["acceleration"]["value"] == pytest.approx(make_lab.ACCELERATION, rel=0.05)
    card = strengths(lab / "out/card_mean.toml")
    for name, angle in (("Xt", 0), ("Yt", 90)):
        assert card[name] == pytest.approx(make_lab.planted(angle, 0.2, 40, 2)["strength_MPa"], rel=0.015)
    beadwise("fit", "out/coupons.csv", "--material", "out/calibration/polymer.toml", "-o", "again.json")


def test_join_lists_what_does_not_match_and_keeps_the_rest_in_place(beadwise, lab):
    (lab / "logs/2026-03-09_p02.csv").rename(lab / "logs/spare.csv")
    (lab / "tensile/P1_specimen_2.csv").unlink()
    unmatched = str(beadwise.json(*JOIN)["unmatched"])
    assert "spare.csv" in unmatched and '"P2" has no log' in unmatched and 'specimen 2 of "P1" has no test' in unmatched
    third = pd.read_csv(lab / "joined.csv").iloc[2]
    planted = make_lab.planted(*make_lab.PRINTS[0], 3)
    assert third[list(planted)].to_dict() == pytest.approx(planted, rel=0.005)


def test_join_takes_each_section_from_a_sheet_of_specimens(beadwise, lab):
    beadwise.write("prints.csv", "Print;Specimen;Width (mm);Thickness (mm)\nP1;2;10;2,0\nP1;1;10;4,0\nP1;3;10;4,0\n")
    beadwise("join", "prints.csv", "--tests", "tensile/P1_*", "-o", "joined.csv")
    assert list(pd.read_csv(lab / "joined.csv").strength_MPa) == pytest.approx([40.385, 82, 41.615], rel=1e-3)
    beadwise.write("prints.csv", "Print,Layer height [mm]\nP1,0.1\n")
    assert "no section area" in beadwise("join", "prints.csv", "--tests", "tensile/P1_*", "-o", "j.csv", status=2)


def test_sensor_finds_the_zero_the_spikes_and_the_pauses(beadwise, lab):
    (log,) = beadwise.json("sensor", "logs/2026-03-09_p01.csv")
    assert log["zero_N"] == pytest.approx(make_lab.ZERO, abs=0.02) and log["spikes"] == 3
    assert [coupon["start_s"] for coupon in log["coupons"]] == pytest.approx([8, 56, 104], abs=0.2)


def test_filter_matches_scipy(beadwise, tmp_path):
    time = np.arange(5000) / 50
    force = 10 + 3 * np.sin(time) + np.random.RandomState(0).uniform(-1, 1, time.size)
    pd.DataFrame({"time [s]": time, "force [N]": force}).to_csv(tmp_path / "log.csv", index=False)
    beadwise("sensor", "log.csv", "--cutoff", "1.5Hz", "--zero", "0N", "--filtered", "-o", "out")
    expected = signal.sosfiltfilt(signal.butter(4, 1.5, fs=50, output="sos"), force)
    np.testing.assert_allclose(pd.read_csv(tmp_path / "out/log_filtered.csv").force_N, expected, rtol=1e-7)


def test_a_stepped_log_calibrates_as_its_plateaus_do(beadwise, tmp_path):
    speeds = np.array([0.5, 1, 1.5, 2, 2.5, 3])
    points = pd.DataFrame({"filament speed [mm/s]": speeds, "force [N]": 1 + 5 * speeds**0.7})
    points.to_csv(tmp_path / "points.csv", index=False)
    points.loc[points.index.repeat(200)].assign(time_s=np.arange(1200) / 10).to_csv(tmp_path / "log.csv", index=False)
    words = "calibrate --material abs --nozzle 0.4mm --temperature 230C -o out --sweep".split()
    from_points, from_log = (beadwise.json(*words, name)["feed_limits"][0] for name in ("points.csv", "log.csv"))
    assert from_log["feed_mm_s"] == pytest.approx(from_points["feed_mm_s"], rel=0.01)


def test_a_long_free_length_buckles_at_eulers_load(beadwise, tmp_path):
    speeds = np.linspace(0.3, 3, 10)
    pd.DataFrame({"filament speed [mm/s]": speeds, "force [N]": 1 + 5 * speeds**0.7}).to_csv(tmp_path / "p.csv")
    words = "calibrate --material abs --nozzle 0.4mm --temperature 230C -o out --sweep p.csv --free-length 40mm"
    (limit,) = beadwise.json(*words.split())["feed_limits"]
    assert limit["cause"] == "buckling"
    assert 1 + 5 * limit["feed_mm_s"] ** 0.7 == pytest.approx(np.pi**3 * 2450 * 1.75**4 / 64 / 40**2, rel=0.06)


def test_a_workbook_fits_as_its_csv_does(beadwise, examples, tmp_path):
    table = pd.read_csv(examples / "synthetic_coupons.csv", skiprows=1)
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        pd.DataFrame({"notes": ["synthetic"]}).to_excel(book, sheet_name="About")
        table.to_excel(book, sheet_name="Coupons", startrow=2, startcol=27, index=False)
    fits = [
        beadwise.json("fit", name, "--material", "abs", "-o", "m.json")
        for name in ("book.xlsx", examples / "synthetic_coupons.csv")
    ]
    assert fits[0]["constants"] == fits[1]["constants"]


def test_means_with_deviations_give_the_allowable_of_their_specimens(beadwise, examples, tmp_path):
    table = pd.read_csv(examples / "synthetic_coupons.csv", skiprows=1)
    keys = [*table.columns[:4], "Print"]
    table[[*keys, "Tensile strength [MPa]"]].to_csv(tmp_path / "each.csv", index=False)
    means = table.groupby(keys)["Tensile strength [MPa]"].agg(**{"UTS [MPa]": "mean", "SD": "std", "n": "size"})
    means.to_csv(tmp_path / "means.csv")
    for name in ("each", "means"):
        beadwise("fit", name + ".csv", "--material", "abs", "-o", "m.json")
        beadwise("envelope", "m.json", *SETTING, "-o", name)
    assert strengths(tmp_path / "means/card.toml") == pytest.approx(strengths(tmp_path / "each/card.toml"), rel=0.01)


def test_upright_coupons_and_a_second_polymer_reach_the_card(beadwise, tmp_path):
    draw = np.random.RandomState(0)
    rows = [
        (material, layer, direction, scale * strength * draw.normal(1, 0.02), scale * 60 * strength)
        for material, scale in (("PLA", 1.4), ("PETG", 1.0))
        for layer in (0.1, 0.2, 0.3)
        for direction, strength in (("0", 40), ("90", 30), ("upright", 15))
        for _ in range(4)
    ]
    header = ["Material", "Layer (mm)", "Orientation", "UTS (MPa)", "Modulus (MPa)"]
    pd.DataFrame(rows, columns=header).to_csv(tmp_path / "t.csv", index=False)
    beadwise("fit", "t.csv", "-o", "m.json")
    assert "material is missing" in beadwise("envelope", "m.json", "--layer-height", "0.2mm", "-o", "out", status=2)
    beadwise("envelope", "m.json", "--layer-height", "0.2mm", "--factor", "material=petg", "-o", "out")
    card = tomllib.loads((tmp_path / "out/card_mean.toml").read_text())
    assert [strengths(tmp_path / "out/card_mean.toml")[key] for key in ("Xt", "Yt", "Zt")] == pytest.approx(
        [40, 30, 15], rel=0.06
    )
    assert card["provenance"]["Zt"] == card["provenance"]["E3"] == "predicted"
    beadwise("predict", "m.json", "t.csv", "-o", "p.csv")
    assert "force_N" not in pd.read_csv(tmp_path / "p.csv")


def test_a_blend_is_predicted_between_its_compositions(beadwise, tmp_path):
    rows = [
        f"{share},{angle},{(50 - angle / 6 - share / 4) * own}"
        for share in (0, 20, 60, 80)
        for angle in (0, 90)
        for own in (0.99, 1, 1.01)
    ]
    beadwise(
        "fit",
        beadwise.write("t.csv", "\n".join(["Composition [%],Angle,UTS [MPa]", *rows])),
        "--material",
        "pc",
        "-o",
        "m.json",
    )
    beadwise("predict", "m.json", beadwise.write("s.csv", "Composition [%],Angle\n40,0\n100,0\n"), "-o", "p.csv")
    predicted = pd.read_csv(tmp_path / "p.csv")
    assert predicted.strength_MPa[0] == pytest.approx(40, rel=0.03) and list(predicted.extrapolated) == [False, True]


def test_built_in_material_gives_an_envelope_without_data(beadwise, tmp_path):
    beadwise("envelope", "abs-mg94", "-o", "measured")
    beadwise("envelope", "abs-mg94", *SETTING, "-o", "predicted")
    measured, predicted = (strengths(tmp_path / name / "card.toml") for name in ("measured", "predicted"))
    assert measured["Xt"] == 40.29 and all(predicted[key] < measured[key] for key in ("Xt", "Yt", "Xc", "Yc", "S12"))


def test_suggestions_go_where_the_coupons_are_not(beadwise, synthetic_model):
    plan = beadwise.json(
        "suggest", synthetic_model, "--levels", "nozzle=0.4mm, 0,6mm, 1mm", "--count", "2", "-o", "plan.csv"
    )
    assert [row["nozzle [mm]"] for row in plan["settings"]] == [1, 1]
    assert plan["settings"][1]["doubt_left_MPa"] < plan["doubt_MPa"]
    beadwise("predict", synthetic_model, "plan.csv", "-o", "p.csv")


def two_kinds(beadwise, column, first, second):
    """The second kind was pulled only along its beads."""
    kinds = [(first, 0, 50), (first, 90, 40), (first, "upright", 20), (second, 0, 60)]
    rows = [f"{kind},{angle},{strength * own}" for kind, angle, strength in kinds for own in (0.98, 1, 1.01, 1.02)]
    beadwise.write("t.csv", "\n".join([f"{column},Orientation,UTS [MPa]", *rows]))
    beadwise("fit", "t.csv", "--material", "pla", "-o", "m.json")


@pytest.mark.parametrize("column, first, second", [("material", "PLA", "PLA-CF"), ("pattern", "lines", "gyroid")])
def test_a_card_borrows_no_direction_from_other_coupons(beadwise, tmp_path, column, first, second):
    two_kinds(beadwise, column, first, second)
    words = ["envelope", "m.json", "--factor", f"{column}={second}", "-o", "out"]
    assert "Yt cannot be predicted" in beadwise(*words, status=2)
    beadwise(*words, "--measured", "Yt=25MPa")
    assert tomllib.loads((tmp_path / "out/card.toml").read_text())["provenance"]["Zt"] == "assumed"


def test_coupons_on_edge_or_crossed_give_no_strength_across_flat_beads(beadwise, tmp_path):
    rows = [f"{kind},{40 * own}" for kind in ("flat,0", "XZ,90") for own in (0.98, 1, 1.02)]
    beadwise.write("t.csv", "\n".join(["Build direction,Raster,UTS [MPa]", *rows]))
    beadwise("fit", "t.csv", "--material", "abs", "-o", "m.json")
    assert "Yt cannot be predicted" in beadwise("envelope", "m.json", "-o", "out", status=2)
    beadwise.write("t.csv", "Raster,Infill,UTS [MPa]\n±45,solid,39\n45/-45,100,40\n+/-45,100%,41\n")
    beadwise("fit", "t.csv", "--material", "abs", "-o", "m.json")
    beadwise("envelope", "m.json", "-o", "out")
    assert strengths(tmp_path / "out/card_mean.toml")["Xt"] == pytest.approx(40, rel=0.03)
    # Koch et al. (2017) measured 13 MPa across beads of ABS, on coupons without the loops at their edges.
    assert strengths(tmp_path / "out/card.toml")["Yt"] < 13


SPREADS = {
    "UTS (MPa),n,SD": "{mean},4,{sd}",
    "UTS (MPa),UTS (MPa) SD,n": "{mean},{sd},4",
    "UTS (MPa),+/-,n": "{mean},{sd},4",
    "UTS (MPa),CV [%],n": "{mean},15,4",
    "UTS (MPa),SD %,n": "{mean},15,4",
    "UTS (MPa),SEM,n": "{mean},{half},4",
    "UTS [MPa],n": "{mean} ± 15%,4",
    "UTS,n": "{mean} ({sd}),4",
}


def card_of_means(beadwise, header, row):
    rows = [f"{a},{row.format(mean=m, sd=0.15 * m, half=0.075 * m)}" for a, m in ((0, 40), (0, 42), (90, 30), (90, 32))]
    beadwise("fit", beadwise.write("t.csv", "\n".join(["Angle," + header, *rows])), "--material", "abs", "-o", "m.json")
    beadwise("envelope", "m.json", "-o", "out")
    return beadwise.folder / "out/card.toml"


@pytest.mark.parametrize("header", SPREADS)
def test_each_spelling_of_a_deviation_gives_the_same_allowable(beadwise, header):
    expected = strengths(card_of_means(beadwise, "UTS [MPa],SD,n", "{mean},{sd},4"))
    assert strengths(card_of_means(beadwise, header, SPREADS[header])) == pytest.approx(expected, rel=1e-3)


def test_a_card_says_that_means_had_no_deviation(beadwise):
    assert "no standard deviation" in card_of_means(beadwise, "UTS [MPa],n", "{mean},4").read_text()


def test_coupons_that_often_fall_apart_are_not_screened_out(beadwise, tmp_path):
    def fit(weak, status=0):
        rows = [f"{a},{weak if (a, k % 5) == (90, 0) else 30 + k / 10}" for a in (0, 90) for k in range(20)]
        beadwise.write("t.csv", "\n".join(["Angle,UTS [MPa]", *rows]))
        return beadwise("fit", "t.csv", "--material", "abs", "-o", "m.json", status=status)

    assert "fell apart" in fit(0, status=2)
    fit(2)
    beadwise("envelope", "m.json", "-o", "out")
    assert strengths(tmp_path / "out/card.toml")["Yt"] < 15


@pytest.mark.parametrize(
    "sheet, names, joined",
    [
        ("Print,Specimen\nP1,1\nP1,2", ["P1_1", "P1_4"], [10, None]),
        ("Print\n1.0\n2.0", ["4_1", "Print7_Specimen2", "specimen1_print2"], [None, 30]),
        ("Print\nPLA\nPLA+", ["PLA-CF_2", "PLA+_1", "tensile_PLA_1"], [30, 20]),
        ("Print\nP1", ["P1_0", "P1_1", "P1_2"], [10, 20, 30]),
        ("Specimen\nA1\nB1", ["A1 (2)", "B1 - Copy", "A1", "B1"], [30, 40]),
    ],
)
def test_a_file_joins_only_the_row_that_it_names(beadwise, tmp_path, sheet, names, joined):
    (tmp_path / "tests").mkdir()
    for k, name in enumerate(names, 1):
        rows = [f"{i / 100},{10 * k * min(i / 40, 1) * (i < 50)}" for i in range(52)]
        beadwise.write(f"tests/{name}.csv", "\n".join(["Extension [mm],Force [N]", *rows]))
    beadwise("join", beadwise.write("s.csv", sheet), *"--tests tests --width 1mm --thickness 1mm -o j.csv".split())
    np.testing.assert_allclose(pd.read_csv(tmp_path / "j.csv").strength_MPa, np.array(joined, dtype=float))


def test_merged_cells_and_a_header_of_two_rows_are_read(beadwise, tmp_path):
    book = openpyxl.Workbook()
    rows = [["Angle", "UTS (MPa)", None, "n"], [None, "Mean", "SD"]]
    rows += [[a, m, 0.15 * m, 4] for a, m in ((0, 40), (None, 42), (90, 30), (None, 32))]
    for row in rows:
        book.active.append(row)
    for cells in ("A1:A2", "B1:C1", "D1:D2", "A3:A4", "A5:A6"):
        book.active.merge_cells(cells)
    book.save(tmp_path / "t.xlsx")
    expected = strengths(card_of_means(beadwise, "UTS [MPa],SD,n", "{mean},{sd},4"))
    beadwise("fit", "t.xlsx", "--material", "abs", "-o", "m.json")
    beadwise("envelope", "m.json", "-o", "book")
    assert strengths(tmp_path / "book/card.toml") == expected


def test_no_slip_limit_lies_below_a_speed_that_was_measured(beadwise, tmp_path):
    speeds = np.linspace(0.5, 4, 8)
    pd.DataFrame({"filament speed [mm/s]": speeds, "force [N]": 14 * speeds**0.3}).to_csv(tmp_path / "p.csv")
    report = beadwise.json(*"calibrate --material pla --nozzle 0.4mm --temperature 220C -o out --sweep p.csv".split())
    assert report["feed_limits"][0]["feed_mm_s"] >= 4
    assert {row["constant"]: row["value"] for row in report["constants"]}["stall_force"] >= 14 * 4**0.3


def test_a_frequency_in_hertz_is_an_angular_one(beadwise, tmp_path):
    rates = np.logspace(-1, 3, 20)
    fits = []
    for header, values in (("Angular frequency [rad/s]", rates), ("Frequency [Hz]", rates / 2 / np.pi)):
        pd.DataFrame({header: values, "Viscosity [Pa s]": 5e3 / (1 + (0.1 * rates) ** 0.7)}).to_csv(tmp_path / "r.csv")
        report = beadwise.json(*"calibrate --material abs --temperature 230C -o out --rheometer r.csv".split())
        fits.append([row["value"] for row in report["constants"]])
    assert fits[1] == pytest.approx(fits[0], rel=1e-4)


def test_a_twelve_hour_clock_passes_one_o_clock(beadwise):
    times = pd.date_range("2026-01-05 12:59:00", periods=120, freq="1s").strftime("%I:%M:%S %p")
    beadwise.write("log.csv", "\n".join(["time,force [N],speed [mm/s]", *(f"{t},5,1" for t in times)]))
    assert beadwise.json("sensor", "log.csv")[0]["coupons"][0]["end_s"] == pytest.approx(119)


def test_upright_coupons_can_be_suggested(beadwise, synthetic_model):
    plan = beadwise.json("suggest", synthetic_model, "--levels", "build_orientation=flat,upright", "--count", "2")
    assert plan["settings"][0]["build_orientation"] == "upright"
