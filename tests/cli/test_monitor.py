"""The monitor on synthetic streams."""
import json
import os
import select
import subprocess
import termios
import time

import numpy as np
import pandas as pd
import pytest
from faults import plant
from printing import raster_box

SETTING = "--layer-height 0.2mm --nozzle 0.4mm --speed 40mm/s".split()


def steady(samples, seed=0):
    noise = np.random.RandomState(seed).normal(1, [0.04, 0.1], (samples, 2))
    return pd.DataFrame(noise * [5.5, 1.3], columns=["force [N]", "speed [mm/s]"])


def start(beadwise, source, *words, **pipes):
    words = [beadwise.path, "monitor", "abs-mg94", source, *SETTING, *words]
    return subprocess.Popen(words, cwd=beadwise.folder, stdout=subprocess.PIPE, text=True, **pipes)


def events(beadwise, log, *words, status):
    log.to_csv(beadwise.folder / "log.csv", index=False)
    return [json.loads(line) for line in beadwise("monitor", "abs-mg94", "log.csv", *words, status=status).splitlines()]


def test_a_serial_device_with_garbage_and_a_disconnect(beadwise, tmp_path):
    master, device = os.openpty()
    monitor = start(beadwise, os.ttyname(device), "--on-alarm", "echo $BEADWISE_EVENT >> paused")
    while termios.tcgetattr(device)[3] & termios.ECHO:
        time.sleep(0.01)
    os.write(master, b"\xff\x00boot\r\ntime [ms];force [g];speed [mm/s]\r\n")
    for i, (force, speed) in enumerate(plant(steady(400), "force doubles", 300).to_numpy()):
        line = f"{200 * i};{force / 0.00981:.1f};{speed:.2f}\r\n".replace(".", ",")
        os.write(master, line.encode() + (b"ok T:230\xfe\r\n12;\n" if i % 100 == 0 else b""))
    alarm = json.loads(monitor.stdout.readline())
    assert alarm["event"] == "clog" and 60 < alarm["time_s"] < 70 and alarm["speed_factor"] < 0.7
    assert json.loads(monitor.stdout.readline())["status"] == 0
    assert not select.select([master], [], [], 0.3)[0], "nothing may be sent to the printer"
    os.close(master)
    rest = [json.loads(line) for line in monitor.stdout]
    assert "disconnected" in rest[0]["evidence"] and rest[-1]["garbage_lines"] == 9 and monitor.wait() == 1
    assert (tmp_path / "paused").read_text().split() == ["clog", "dead_sensor"]


def test_a_silent_pipe_is_a_dead_sensor(beadwise):
    monitor = start(beadwise, "-", "--silence", "0.2s", stdin=subprocess.PIPE)
    assert json.loads(monitor.stdout.readline())["event"] == "dead_sensor"
    monitor.communicate("5,1.3\n")


def test_a_print_that_is_wrong_from_its_start_is_caught_by_the_model(beadwise):
    assert events(beadwise, steady(500) * [5, 1], *SETTING, status=1)[0]["event"] == "friction"
    assert events(beadwise, steady(500) * [1, 0.4], *SETTING, status=1)[0]["event"] == "slip"


def test_gcode_tells_a_slow_feature_from_slip(beadwise):
    layers = raster_box((100, 20, 1.6), [0]).split("G1 Z")
    beadwise.write("p.gcode", "G1 Z".join(layers[:5]) + "G1 F1200\nG1 Z" + "G1 Z".join(layers[5:]))
    log = pd.concat([steady(2550), steady(5000, 1) * [0.7, 0.5]])
    assert events(beadwise, log, *SETTING, status=1)[0]["event"] == "slip"
    assert len(events(beadwise, log, "--gcode", "p.gcode", status=0)) == 1
    alarm = events(beadwise, plant(log, "speed falls by 30%", 5000), "--gcode", "p.gcode", status=1)[0]
    assert alarm["event"] == "slip" and alarm["time_s"] == pytest.approx(1005, abs=5)


def test_a_filament_that_never_moves_is_a_fault(beadwise):
    jammed = steady(500) * [5, 0]
    assert "never moved" in events(beadwise, jammed, *SETTING, status=1)[0]["evidence"]
    assert events(beadwise, jammed.assign(**{"commanded speed [mm/s]": 1.3}), *SETTING, status=1)[0]["time_s"] < 60
    assert events(beadwise, steady(500) * [1, -1], *SETTING, status=1)[0]["time_s"] < 60


@pytest.mark.parametrize("period, stalled, speed", [(5, 2, -1), (50, 17, 0)])
def test_a_drive_that_skips_is_slip(beadwise, period, stalled, speed):
    log = steady(2000)
    log.iloc[(log.index > 1000) & (log.index % period < stalled), 1] = speed
    alarm = events(beadwise, log, *SETTING, status=1)[0]
    assert alarm["event"] == "slip" and 200 < alarm["time_s"] < 240


def test_a_glitch_does_not_lose_the_place_in_the_gcode(beadwise):
    log = steady(2000)
    log.iloc[500, 1], log.iloc[1500:] = 65535, 0
    beadwise.write("p.gcode", raster_box((100, 20, 1.6), [0]))
    assert events(beadwise, log, "--gcode", "p.gcode", status=1)[0]["event"] == "run_out"
