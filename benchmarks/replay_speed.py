"""How long a replay of Philly's 82,247 passed jobs takes, against reading and summing them up."""

import os
from pathlib import Path

from measure import LAUNCHER, Figure, tunelens


def run(_: Path) -> list[Figure]:
    data = LAUNCHER.parent / os.environ.get("TUNELENS_TEST_DATA", "../shared/data")
    log = data / "job-logs/philly/passed-jobs.csv"
    jobs = tunelens("jobs", log).cpu_seconds
    figures = [Figure("jobs, 82,247 jobs: CPU seconds", jobs)]
    for policy in ("fifo", "sjf", "backfill", "las", "themis"):
        seconds = tunelens("replay", log, "--gpus", 1024, "--policy", policy).cpu_seconds
        figures.append(Figure(f"  {policy} on 1,024 GPUs: times as long", seconds / jobs, at_most=10))
    # On average the jobs ask for more than this pool has, so the queue grows long.
    crowded = tunelens("replay", log, "--gpus", 256, "--policy", "themis").cpu_seconds
    return [*figures, Figure("  themis on 256 GPUs: times as long", crowded / jobs)]
