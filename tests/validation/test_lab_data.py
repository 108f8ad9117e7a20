"""Against other labs' sensor logs, extrusion tests and coupon tables."""
import json
import subprocess

import other_tables
import pandas as pd
import pytest


def test_sensor_logs_give_their_known_medians(beadwise, data):
    names = ("mg94_print_trace.csv", "rig_200C.csv", "rig_180C.csv")
    trace, hot, cold = beadwise.json("sensor", *(data / "sensors" / name for name in names))
    assert trace["samples"] == 17433 and trace["spikes"] >= 8
    assert trace["coupons"][0]["median_force_N"] == pytest.approx(4.68, abs=0.005)
    assert trace["coupons"][0]["force_sd_N"] < 1
    for log, force, slip in ((hot, 23.1, 0.030), (cold, 39.5, 0.153)):
        assert log["coupons"][0]["median_force_N"] == pytest.approx(force, abs=0.05)
        assert 1 - log["coupons"][0]["median_ratio"] == pytest.approx(slip, abs=0.001)


def test_nozzle_models_extrapolate_in_speed_better_than_a_power_law(beadwise, data):
    sweep = data / "sensors/abs_force_speed.csv"
    report = beadwise.json("calibrate", "--material", "abs", "--sweep", sweep, "--nozzle", "0.4mm", "-o", "out")
    errors = {row["model"]: row["rmse_N"] for row in report["held_out"]}
    assert "215 °C" in report["findings"][0]["message"]
    assert max(errors["combined"], errors["osswald"], errors["bellini"]) < errors["power law"]


def test_feed_limit_lies_where_the_flow_test_loses_a_tenth(beadwise, data):
    path = data / "sensors/pla_flow_mass.csv"
    table = pd.read_csv(path)
    report = beadwise.json("calibrate", "--material", "pla", "--flow-test", path, "--nozzle", "0.4mm", "-o", "out")
    assert len(report["feed_limits"]) == 3
    for limit in report["feed_limits"]:
        own = table[table.temp_C == limit["temperature_C"]]
        first_short = own.commanded_flow_mm3_s[own.extruded_mass_g < 0.9 * table.extruded_mass_g.max()].min()
        assert limit["cause"] == "slip" and first_short - 3 < limit["flow_mm3_s"] < first_short + 1


@pytest.mark.parametrize(
    "table, expected",
    [
        (
            "mg94_476.csv",
            [
                "231: filament_speed -0.1",
                "324: modulus 12542",
                "126: the sensor values repeat those of line 122",
                "129: the sensor values repeat",
                "lacks layer_height 0.4 mm, nozzle 0.3 mm, speed 20 mm/s, angle 90°",
                "temperature is confounded with nozzle",
                "label repeats",
                '"Notes"',
                "gram-force",
            ],
        ),
        ("aktepe_500.xlsx", ["zero-width space", "256: load over section is 0.84"]),
        ("carter_378.csv", [f"{line}: the 5 strengths of this setting scatter" for line in (17, 52, 149, 235, 305)]),
        (
            "selcuk_50.csv",
            ["fan_speed is confounded with bed_temperature", "speed is confounded with layer_height", "strenght"],
        ),
    ],
)
def test_audit_finds_the_known_faults(beadwise, data, table, expected):
    report = beadwise.json("audit", data / "coupons" / table, "--material", "abs")
    found = "\n".join(f"{finding['line']}: {finding['message']}" for finding in report["findings"])
    assert [words for words in expected if words not in found] == []


def test_audit_gives_the_known_contrasts(beadwise, data):
    def contrast(table, factor, among):
        rows = beadwise.json("audit", data / "coupons" / table, "--material", "abs")["contrasts"]
        return next(row for row in rows if (row["factor"], row["among"]) == (factor, among))

    upright = contrast("carter_378.csv", "upright", "")
    shares = [upright[key] for key in ("lowest", "tenth", "median", "highest")]
    assert upright["pairs"] == 30 and shares == pytest.approx([0.13, 0.18, 0.32, 0.76], abs=0.007)
    assert contrast("aktepe_500.xlsx", "printer", "PLA+")["median"] == pytest.approx(1.3, abs=0.05)
    assert contrast("aktepe_500.xlsx", "layer_height", "PLA+")["median"] > 1
    assert contrast("mg94_476.csv", "layer_height", "0°")["median"] < 1


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("table", other_tables.TABLES)
def test_other_tables_are_predicted_as_well_as_by_scikit_learn(beadwise, data, table):
    scores = other_tables.held_out(data / "coupons" / table, beadwise.path)
    assert scores["beadwise"] <= min(scores["forest"], scores["gp"])
    assert 0.82 <= scores["covered"] <= 0.97


def test_suggested_conditions_beat_random_ones(beadwise, data):
    errors = other_tables.replay(data / "coupons/mg94_476.csv", 30, beadwise.path)
    assert (errors["at once"] < errors["random"]).all() and (errors["in rounds"] < errors["random"]).all()


def test_built_in_model_is_the_fit_of_the_published_table(beadwise, data, examples):
    script = examples.parent.parent / "materials/library/models/make_abs_mg94.py"
    made = subprocess.run([script, beadwise.path, data / "coupons/mg94_476.csv"], check=True, capture_output=True)
    beadwise.write("fresh.json", json.dumps(json.loads(made.stdout)))
    for model in ("fresh.json", "abs-mg94"):
        beadwise("predict", model, examples / "settings.csv", "-o", model + ".csv")
    fresh, built_in = (pd.read_csv(beadwise.folder / name) for name in ("fresh.json.csv", "abs-mg94.csv"))
    pd.testing.assert_frame_equal(fresh, built_in, rtol=1e-3, atol=1e-2)
