"""Trials that are too heavy for the tests, on real servers on loopback with scratch stores. For Linux; best compiled.

    python bench/stress.py [--seed N] [--scale SHARE] [GROUP ...]

Each trial prints what it did. The exit status is 1 if any found a fault. `api` needs `schemathesis` on the PATH.
"""

import argparse
import inspect
import math
import sys
import tempfile
import traceback
from importlib import import_module
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

# Each trial and its module, which is imported late, as every server's process runs this file again. A trial takes a
# scratch folder, a Random and perhaps a number of `times`. It yields what it did, and raises at a fault.
TRIALS = {
    "kills": "kills",
    **dict.fromkeys(("full", "unusable", "damaged", "shared"), "stores"),
    **dict.fromkeys(("workers", "crowd", "api"), "strain"),
    **dict.fromkeys(("rules", "tables"), "random_play"),
    "seats": "seats",
    "files": "files",
    "fuzz": "fuzzing",
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{', '.join(TRIALS)}; all if left out")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1.0, metavar="SHARE", help="0.1 does a tenth of the usual work")
    given, faulty = parser.parse_args(), False
    if unknown := set(given.groups) - set(TRIALS):
        parser.error(f"there is no group {unknown.pop()}")
    for name in given.groups or TRIALS:
        trial = getattr(import_module(f"trials.{TRIALS[name]}"), name)
        usual = inspect.signature(trial).parameters.get("times")
        size = {"times": math.ceil(usual.default * given.scale)} if usual else {}
        with tempfile.TemporaryDirectory() as folder:
            try:
                for line in trial(Path(folder), Random(given.seed), **size):
                    print(f"{name}: {line}", flush=True)
            except Exception:
                print(f"{name}: FAULT\n{traceback.format_exc()}", flush=True)
                faulty = True
    return int(faulty)


if __name__ == "__main__":
    sys.exit(main())
