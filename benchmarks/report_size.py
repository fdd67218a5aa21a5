"""How a report's size and time grow with the number of runs and of workloads."""

import os
from pathlib import Path

import searches
from measure import Figure, tunelens
from workloads_speed import write_workloads


def run(folder: Path) -> list[Figure]:
    page = folder / "report.html"
    seconds = []
    for runs in (10_000, 100_000):
        file = searches.write(folder / "trials.csv", searches.ishigami, runs)
        seconds.append(
            tunelens("report", file, "--minimize", "value", "-o", page).seconds
        )
    megabytes = page.stat().st_size / 1e6
    os.environ["JAVA_OPTS"] = "-Xmx256m"
    many = tunelens("report", write_workloads(folder / "many.csv", 1000), "-o", page)
    return [
        Figure("report, 1,000 workloads, under -Xmx256m: seconds", many.seconds),
        Figure("report, 10,000 x 12: seconds", seconds[0]),
        Figure("report, 100,000 x 12: seconds", seconds[1]),
        Figure("  times as long", seconds[1] / seconds[0], at_most=12),
        Figure("  megabytes", megabytes, at_most=15),
    ]
