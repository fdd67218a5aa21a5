"""report on the paper's release, against pandas only reading its files."""

import sys
from pathlib import Path

import published
from measure import PEERS, Figure, in_turn, ours


def run(folder: Path) -> list[Figure]:
    release = published.path("dml/traces")
    page = folder / "report.html"
    report, runs, pandas = in_turn(
        ours("report", release, "-o", page),
        ours("runs", release, "--format", "csv"),
        (sys.executable, PEERS / "pandas_read.py", release),
        times=7,
    )
    return [
        Figure(f"pandas, reading {int(pandas.output):,} rows: seconds", pandas.seconds),
        Figure("runs: seconds", runs.seconds),
        Figure("report: seconds", report.seconds),
        Figure("  times as long as pandas", report.seconds / pandas.seconds, at_most=1),
        Figure("  megabytes of HTML", page.stat().st_size / 1e6, at_most=8),
    ]
