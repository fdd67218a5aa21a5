"""report on the paper's traces, against pandas only reading them, and against the last release."""

import sys
from pathlib import Path

import last_release
import published
from measure import PEERS, Figure, in_turn, ours, plain


def run(folder: Path) -> list[Figure]:
    traces = published.path("dml/traces")
    page, old_page = folder / "report.html", folder / "old.html"
    report, jar, runs, before, pandas = in_turn(
        ours("report", traces, "-o", page),
        plain("report", traces, "-o", page),
        ours("runs", traces, "--format", "csv"),
        last_release.command("report", traces, "-o", old_page),
        (sys.executable, PEERS / "pandas_read.py", traces),
        times=5,
    )
    return [
        Figure(f"pandas, reading {int(pandas.output):,} rows: seconds", pandas.seconds),
        Figure("the last release's report: seconds", before.seconds),
        Figure("  megabytes of HTML", old_page.stat().st_size / 1e6),
        Figure("runs: seconds", runs.seconds),
        Figure("report: seconds", report.seconds),
        Figure(
            "  times as long as pandas", report.seconds / pandas.seconds, at_most=0.9
        ),
        Figure("  the same under java -jar", jar.seconds / pandas.seconds),
        Figure(
            "  times as long as the last release",
            report.seconds / before.seconds,
            at_most=1,
        ),
        Figure(
            "  megabytes of HTML",
            page.stat().st_size / 1e6,
            at_most=old_page.stat().st_size / 1e6,
        ),
    ]
