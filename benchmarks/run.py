#!/usr/bin/env python3
"""Runs one benchmark, prints its figures, and exits with 1 if it misses a target."""

import argparse
import importlib
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True

# Each is a module with run(folder), which returns a list of measure.Figure.
BENCHMARKS = [
    "event-log-speed",
    "impact-accuracy",
    "impact-speed",
    "job-log-size",
    "replay-speed",
    "report-size",
    "scaling-accuracy",
    "scaling-speed",
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=BENCHMARKS)
    module = importlib.import_module(parser.parse_args().name.replace("-", "_"))
    with tempfile.TemporaryDirectory(prefix="tunelens-benchmark-") as folder:
        figures = module.run(Path(folder))
    for figure in figures:
        print(figure)
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
