"""Time a default `semgauge check` of each example, from the command line and from Python."""

import subprocess
import sys
import time
from pathlib import Path

from semgauge.conformance import REFERENCE, assert_conforms

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
SEMGAUGE = [sys.executable, "-m", "semgauge"]
COMMANDS = {
    "semgauge serve": [*SEMGAUGE, "serve"],
    "scikit-learn example": [sys.executable, str(EXAMPLES / "sklearn_implementation.py")],
    "JavaScript example": ["node", str(EXAMPLES / "javascript" / "main.mjs")],
}

if __name__ == "__main__":
    for name, command in COMMANDS.items():
        start = time.perf_counter()
        subprocess.run([*SEMGAUGE, "check", "--", *command], check=True, stdout=subprocess.DEVNULL)
        print(f"{name:24}{time.perf_counter() - start:6.1f} s")
    start = time.perf_counter()
    assert_conforms(REFERENCE)
    print(f"{'reference, in-process':24}{time.perf_counter() - start:6.1f} s")
