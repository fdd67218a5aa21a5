"""report and runs on the paper's traces, against pandas and polars only reading them."""

import sys
from pathlib import Path

import published
from measure import PEERS, Figure, in_turn, ours


def run(folder: Path) -> list[Figure]:
    traces = published.path("dml/traces")
    page = folder / "report.html"
    report, pandas, runs, polars = in_turn(
        ours("report", traces, "-o", page),
        (sys.executable, PEERS / "pandas_read.py", traces),
        ours("runs", traces, "--format", "csv"),
        (sys.executable, PEERS / "polars_read.py", traces),
        times=5,
    )
    return [
        Figure(f"pandas, reading {int(pandas.output):,} rows: seconds", pandas.seconds),
        Figure("report: seconds", report.seconds),
        Figure("  times as long", report.seconds / pandas.seconds, at_most=0.9),
        Figure("  megabytes of HTML", page.stat().st_size / 1e6),
        Figure(f"polars, reading {int(polars.output):,} rows: seconds", polars.seconds),
        Figure("runs: seconds", runs.seconds),
        Figure("  times as long", runs.seconds / polars.seconds, at_most=1.5),
    ]
