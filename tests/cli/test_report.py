"""The HTML report in headless Chromium, and users' text in all that a run writes."""
import json
import os
import shutil

import pandas as pd
import pytest
from printing import pulled_bricks, raster_box
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

NAME = '=1+1 <script>document.title="hacked"</script> "a" \'b\'\n*STEP'
QUIET = "--headless --disable-background-networking --disable-component-update --disable-sync --window-size=1366,900"


@pytest.fixture(params=["--enable-unsafe-swiftshader", "--disable-3d-apis"], ids=["webgl", "svg"])
def browser(request):
    options = webdriver.ChromeOptions()
    for word in [*QUIET.split(), request.param] + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(word)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


@pytest.fixture
def results(beadwise, examples):
    beadwise.write("p.gcode", raster_box((12, 8, 1.6), [0, 90]))
    beadwise.write("p.inp", pulled_bricks((12, 8, 1.6), (6, 4, 2)))
    beadwise.write("=<b>.csv", "s11,s22,s12\n5,1,2\n")
    deck = f"""name = {json.dumps(NAME)}
    fit = {{ coupons = "{examples}/synthetic_coupons.csv", material = "abs" }}
    envelope = {{ layer_height = "0.2 mm", nozzle = "0.4 mm", speed = "40 mm/s" }}
    sweep = {{ stresses = "=<b>.csv", levels = {{ layer_height = "0.2 mm", nozzle = "0.4 mm", speed = "40 mm/s" }} }}
    optimize = {{ stresses = "=<b>.csv", nozzles = "0.4 mm" }}
    part = {{ gcode = "p.gcode", mesh = "p.inp" }}
    """
    beadwise("run", beadwise.write("deck.toml", deck), "-o", "out")
    return beadwise.folder / "out"


def test_the_report_works_offline_and_its_envelope_turns(browser, results):
    browser.get((results / "report.html").as_uri())
    assert browser.title == NAME.replace("\n", " ")
    assert browser.find_element("css selector", "h1 + p").get_attribute("class").startswith("verdict")
    text = browser.find_element("tag name", "body").text
    for words in ("creep", "Held-out accuracy", "std. error", "Shapley", "assumed", "σ11 [MPa]", "measured failure"):
        assert words in text
    plots, scenes = (browser.find_elements("css selector", f"figure.{kind} > div") for kind in ("plot", "scene"))
    assert len(plots) >= 9 and len(scenes) == 2 and all(figure.size["height"] > 200 for figure in plots + scenes)
    assert browser.execute_script("return document.body.scrollWidth <= innerWidth")

    browser.execute_script("arguments[0].scrollIntoView()", scenes[0])
    picture = "const own = arguments[0].firstChild; return own.toDataURL ? own.toDataURL() : own.innerHTML"
    before = browser.execute_script(picture, scenes[0])
    webdriver.ActionChains(browser).drag_and_drop_by_offset(scenes[0], 120, 40).perform()
    assert len(before) > 20_000 and browser.execute_script(picture, scenes[0]) != before

    assert [entry for entry in browser.get_log("browser") if entry["level"] == "SEVERE"] == []
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    asked = {event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"}
    assert {url for url in asked if not url.startswith("data:")} == {browser.current_url}


def test_names_stay_text_in_tables_and_cards(results):
    case = pd.read_csv(results / "sweep/cases.csv").iloc[0]
    assert case.model == "'" + NAME and case.load_case == "'=<b>.csv"
    keywords = [line for line in (results / "material.inp").read_text().splitlines() if line[0] == "*" != line[1]]
    assert [line.split(",")[0] for line in keywords] == ["*MATERIAL", "*ELASTIC", "*DENSITY"]
