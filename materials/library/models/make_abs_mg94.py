#!/usr/bin/env python3
"""Prints the built-in model abs-mg94: make_abs_mg94.py PROGRAM mg94_476.csv > abs-mg94.json"""
import json
import subprocess
import sys
import tempfile
from pathlib import Path

with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "model.json")
    subprocess.run([sys.argv[1], "fit", sys.argv[2], "--material", "abs", "-o", path], check=True, capture_output=True)
    model = json.loads(path.read_text(encoding="utf-8"))
model["polymer"] |= {"name": "abs-mg94", "description": "Cycolac MG94 ABS, calibrated on G. Mazzei Capote's coupons"}
model["input"] |= {"file": "G. Mazzei Capote's dissertation", "findings": []}
print(json.dumps(model, ensure_ascii=False, separators=(",", ":")))
