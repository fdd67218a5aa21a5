"""report on job logs whose jobs were all submitted at once, so that the queue is as long as can be."""

from pathlib import Path

import job_traces
from measure import Figure, in_turn, ours


def run(folder: Path) -> list[Figure]:
    commands = []
    for jobs in (2_000, 20_000):
        log = folder / f"sacct-{jobs}.txt"
        log.write_text(job_traces.submitted_at_once(jobs), encoding="ascii")
        command = ("report", log, "-o", log.with_suffix(".html"))
        commands.append(ours(*command))
    few, many = in_turn(*commands)
    return [
        Figure("report on 2,000 jobs: CPU seconds", few.cpu_seconds),
        Figure("report on 20,000 jobs: CPU seconds", many.cpu_seconds),
        Figure("  times as many", many.cpu_seconds / few.cpu_seconds, at_most=10),
    ]
