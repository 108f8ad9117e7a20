"""Against published failure points and basis values."""
import pytest


@pytest.mark.parametrize("name, published", [("mg94_132", 0.084), ("wwfe_ly556", 0.076), ("wwfe_my750", 0.043)])
def test_fit_is_no_worse_than_the_published_slopes(beadwise, data, name, published):
    assert beadwise.json("fit-envelope", data / f"failure/{name}.csv", "-o", "out")["rms"] <= published


def test_abs_points_show_no_interaction_and_no_winner(beadwise, data):
    points = data / "failure/mg94_132.csv"
    report = beadwise.json("fit-envelope", points, "-o", "out")
    slope = report["fitted"]["mu2212"]
    assert abs(slope["value"] + 0.16) < 0.05 and not slope["significant"]
    assert 2 * slope["standard_error"] == pytest.approx(0.23, abs=0.03)
    assert not report["criteria"]["ssic"]["significantly_worse"]
    assert not report["criteria"]["tsai-wu"]["significantly_worse"]
    assert "f12" not in report["fitted"] and report["card"]["provenance"]["Zt"] == "assumed"
    assert beadwise.json("check", "out/card.toml", points, "-o", "out.csv")["failing"] >= 0.9 * 132


def test_basis_values_match_cmstatr(beadwise, data):
    found = beadwise.json("allowable", data / "failure/basis_sample.csv")["groups"][0]
    published = {
        "normal": (129.290, 120.355),
        "lognormal": (129.664, 121.710),
        "weibull": (125.441, 109.150),
        "nonparametric": (124.156, 99.651),
    }
    for name, values in published.items():
        # The published lognormal values use approximate tolerance factors.
        tolerance = 0.02 if name == "lognormal" else 0.002
        assert (found[name]["B_MPa"], found[name]["A_MPa"]) == pytest.approx(values, abs=tolerance), name
