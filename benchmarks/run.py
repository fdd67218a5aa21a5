#!/usr/bin/env python3
"""Runs benchmarks one after another, prints their figures, and exits with 1 if one misses a target."""

import argparse
import importlib
import os
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True

# Each is a module with run(folder), which returns a list of measure.Figure.
BENCHMARKS = [
    "bulk-size",
    "bulk-speed",
    "calibration",
    "curves-size",
    "event-log-speed",
    "impact-accuracy",
    "impact-speed",
    "job-log-size",
    "latency-speed",
    "queue-size",
    "replay-speed",
    "report-size",
    "report-speed",
    "scaling-accuracy",
    "scaling-speed",
    "search-accuracy",
    "spark-advice",
    "spark-causes",
    "store-speed",
    "suggest-front",
    "suggest-regret",
    "suggest-speed",
    "workloads-speed",
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=[*BENCHMARKS, "all"])
    names = parser.parse_args().names
    met = True
    for name in BENCHMARKS if "all" in names else names:
        os.environ.pop("JAVA_OPTS", None)
        module = importlib.import_module(name.replace("-", "_"))
        with tempfile.TemporaryDirectory(prefix="tunelens-benchmark-") as folder:
            figures = module.run(Path(folder))
        print(f"== {name}", *figures, sep="\n", flush=True)
        met &= all(figure.met for figure in figures)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
